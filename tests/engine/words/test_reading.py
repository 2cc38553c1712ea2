import csv
import gzip
import io
import json
import textwrap
from collections import Counter
from itertools import islice

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tacit_engine.errors import InputError
from tacit_engine.words import params
from tacit_engine.words.concordance import preview
from tacit_engine.words.params import ColumnChoiceError, CorpusOptions
from tacit_engine.words.reading import read_corpus
from tacit_engine.words.tokeniser import tokenise
from tests.engine.tables.files import zipped

ROWS = [
    {"text": 'A "fine" café,\nand more', "label": "pos", "split": "train"},
    {"text": "Dull; far too long", "label": "neg", "split": "test"},
    {"text": "Nobody moved at all", "label": None, "split": "unsup"},
]
EXPECTED = [
    ("a fine café and more", "pos", "train"),
    ("dull far too long", "neg", "test"),
    ("nobody moved at all", None, None),
]


@pytest.fixture
def read(tmp_path):
    def read(files, progress=lambda *_: None, **options):
        blobs = [(name, tmp_path / str(number)) for number, name in enumerate(files)]
        for (_, path), content in zip(blobs, files.values(), strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        corpus, profile = read_corpus(blobs, CorpusOptions(**options), progress)
        return corpus, profile.notes

    return read


def texts(corpus):
    return [" ".join(words) for words in preview(corpus, 10**6, 10**7)]


def documents(corpus):
    labels, splits = (corpus.documents[name].to_pylist() for name in ("label", "split"))
    return list(zip(texts(corpus), labels, splits, strict=True))


def delimited(rows, separator=","):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def json_lines(rows):
    return "\n".join(map(json.dumps, rows))


def parquet(rows):
    sink = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(rows), sink)
    return sink.getvalue()


TABLES = {
    "a.csv": delimited(ROWS),
    "semicolons.csv": delimited(ROWS, ";").encode("cp1252"),
    "titled.csv": "Reviews,,\n,,\n" + delimited(ROWS) + ",,\n",
    "a.tsv": delimited(ROWS, "\t").encode("utf-8-sig"),
    "excel.txt": delimited(ROWS, "\t").encode("utf-16"),
    "a.csv.gz": gzip.compress(delimited(ROWS).encode()),
    "a.jsonl": json_lines(ROWS),
    "jsonl": gzip.compress(json_lines(ROWS).encode()),
    "parquet": parquet(ROWS),
    "a.zip": zipped({"README.md": "About this.", "data/a.csv": delimited(ROWS)}),
}


@pytest.mark.parametrize("name", TABLES)
def test_every_form_of_a_table_gives_the_same_corpus(read, name):
    corpus, notes = read({name: TABLES[name]})
    assert documents(corpus) == EXPECTED
    assert "Took the text from “text”, the label from “label” and the split from “split”." in notes


def test_words_are_ordered_by_count_then_first_occurrence(read):
    corpus, _ = read({"a.txt": "pear Fig fig\n\n...\napple pear kiwi KIWI kiwi date\n"})
    assert corpus.vocabulary.words == ["kiwi", "pear", "fig", "apple", "date"]
    assert corpus.vocabulary.counts.tolist() == [3, 2, 2, 1, 1]
    assert corpus.tokens.tolist() == [1, 2, 2, 3, 1, 0, 0, 0, 4]
    assert corpus.offsets.tolist() == [0, 3, 9]
    assert corpus.documents["label"].null_count == corpus.documents["split"].null_count == 2


def test_a_long_line_keeps_its_last_word(read):
    corpus, _ = read({"a.txt": "word " * 11_999 + "finale"})
    assert corpus.offsets.tolist() == [0, 12_000]
    assert corpus.vocabulary.words[corpus.tokens[-1]] == "finale"


def test_an_endless_line_is_cut_between_words(read):
    corpus, _ = read({"text8": "anarchism originated " * 120_000})
    assert len(corpus.documents) == 3
    assert corpus.vocabulary.counts.tolist() == [120_000, 120_000]


@pytest.mark.parametrize(
    "line", ["It’s<br />one\x85line", "Привет, мир", "हिन्दी एक भाषा है।", "བོད་སྐད་ བཀྲ་ཤིས།"]
)
def test_a_corpus_has_the_tokens_of_a_query(read, line):
    assert preview(read({"a.txt": line})[0]) == [tokenise(line)]


@pytest.mark.parametrize("padding", ["", " "])
def test_one_long_line_of_utf_8_is_recognised(read, padding):
    corpus, _ = read({"a.txt": padding + "привет " * 300_000})
    assert corpus.vocabulary.words == ["привет"]


def test_text_without_spaces_gets_a_warning(read):
    _, notes = read({"a.txt": "今天天气很好我们一起去公园散步。"})
    assert "segmenter" in notes[-1]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_hard_wrapped_text_is_read_by_paragraph(read, newline):
    paragraphs = ["chapter one", ("she walked to town " * 20).strip(), ("it rained " * 30).strip()]
    text = "\n\n".join(textwrap.fill(paragraph, 70) for paragraph in paragraphs)
    assert texts(read({"a.txt": text.replace("\n", newline)})[0]) == paragraphs


def test_sentences_on_lines_are_not_joined(read):
    lines = ["This is a sentence of a very usual length, all told."] * 5
    assert len(read({"a.txt": "\n".join([*lines, "", *lines])})[0].documents) == 10


def test_prose_with_commas_is_not_a_table(read):
    assert texts(read({"a.txt": "Text, sound, light\nand more"})[0])[0] == "text sound light"


def test_a_zip_gives_its_texts_and_names_what_it_skips(read, tmp_path):
    members = {
        "../a.txt": "first",
        "b/c.txt.gz": gzip.compress(b"second"),
        "__MACOSX/._a.txt": "junk",
        "b/.DS_Store": "junk",
        "cover.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)),
    }
    corpus, notes = read({"a.zip": zipped(members), "d.txt": "third"})
    assert texts(corpus) == ["first", "second", "third"]
    assert "Skipped “cover.png”, which held no documents." in notes
    assert sorted(path.name for path in tmp_path.iterdir()) == ["0", "1"]


def test_splits_have_many_spellings(read):
    splits = ["Train", " training ", "TEST", "test_set", "validation", "unsup", ""]
    rows = [{"text": "a", "label": "x", "split": split} for split in splits]
    found = read({"a.csv": delimited(rows)})[0].documents["split"].to_pylist()
    assert found == ["train", "train", "test", "test", None, None, None]


@pytest.mark.parametrize(
    ("given", "labels"),
    [
        ([1, 1.0, "1", 0, None, float("nan"), " "], ["1", "1", "1", "0", None, None, None]),
        (["Pos", "pos ", "neg", "NA"], ["Pos", "Pos", "neg", None]),
        (["EU", "NA", "AS"], ["EU", "NA", "AS"]),
    ],
)
def test_labels_are_tidied_and_are_for_training_by_default(read, given, labels):
    corpus, _ = read({"a.jsonl": json_lines({"text": "a", "label": label} for label in given)})
    assert documents(corpus) == [("a", label, label and "train") for label in labels]


def test_a_row_without_words_takes_its_label_with_it(read):
    corpus, notes = read({"a.csv": "text,label\n,x\ngood,y\n!!,z\nbad,w\n"})
    assert documents(corpus) == [("good", "y", "train"), ("bad", "w", "train")]
    assert corpus.documents["label"].chunk(0).dictionary.to_pylist() == ["y", "w"]
    assert "Skipped 2 documents without a word." in notes


@pytest.mark.parametrize(
    "table",
    [
        "id,Review\n1,it was very good\n2,bad\n",
        "who,said\nann,it was very good\nbob,bad bad bad bad\n",
        "said\nit was, very good\nbad\n",
        'id\ttext\n1\t"It was" very good\n2\tbad\n',
        "ham\tit was very good\nham\tbad bad bad bad\n",
    ],
)
def test_the_obvious_column_is_the_text(read, table):
    corpus, _ = read({"a.csv": table})
    assert texts(corpus)[0] == "it was very good"
    assert len(corpus.documents) == 2


def test_the_user_chooses_between_two_columns_of_prose(read):
    files = {"a.csv": "question,answer,label\nwho goes there now,a friend of yours,x\n"}
    with pytest.raises(ColumnChoiceError) as caught:
        read(files)
    assert caught.value.columns == ["question", "answer", "label"]
    assert documents(read(files, text="Answer")[0]) == [("a friend of yours", None, None)]


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "parquet"])
@pytest.mark.parametrize("role", ["text", "label", "split"])
def test_a_wrong_column_name_lists_the_right_ones(read, name, role):
    with pytest.raises(ColumnChoiceError, match="no column “nope”") as caught:
        read({name: TABLES[name]}, **{role: "nope"})
    assert caught.value.columns == ["text", "label", "split"]


BAD_FILES = {
    "empty.txt": ("", "No words"),
    "header.csv": ("text,label\n", "No words"),
    "quote.csv": ('text,label\nfine,a\n"open,b\nmore,c\n', "line 3"),
    "wide.csv": ("text,label\nfine,a\nfine,b\nfine,a\nnot, fine,b\n", "Row 5 .* 3 cells"),
    "cut.jsonl": ('{"text": "a"}\n{"text": "b', "line 2"),
    "comment.jsonl": ('# exported in May\n{"text": "a"}', "line 1"),
    "ids.csv": ("id,label\n1,a\n2,b\n", "which column holds the text"),
    "list.json": ('[{"text": "a"}]', "JSON Lines"),
    "cut.gz": (gzip.compress(b"some words " * 99)[:-9], "cut short"),
    "cut.zip": (zipped({"a.txt": "words"})[:-9], "cut short"),
    "cut.parquet": (parquet(ROWS)[:-9], "cut short"),
    "a.docx": (zipped({"[Content_Types].xml": "<a/>"}), "workbook or a document"),
    "a.pdf": ("%PDF-1.7 and so on", "PDF"),
    "mixed.txt": ("é\n".encode() * 50_000 + b"\xe9\n", "UTF-8"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(read, name):
    content, cause = BAD_FILES[name]
    with pytest.raises(InputError, match=cause):
        read({name: content})


@pytest.mark.parametrize("limit", ["UNPACKED_BYTES", "FILES", "DOCUMENTS", "TOKENS", "WORDS"])
def test_limits_are_enforced(read, monkeypatch, limit):
    monkeypatch.setattr(params, f"MAX_{limit}", 1)
    with pytest.raises(InputError, match="limit"):
        read({"a.zip": zipped({"a.txt": "one", "b.txt": "two"})})


def test_progress_rises_and_can_cancel(read):
    files = {"a.txt.gz": gzip.compress(b"some more words\n" * 200_000)}
    fractions = []
    read(files, lambda fraction, _: fractions.append(fraction))
    assert fractions == sorted(fractions)
    assert len([fraction for fraction in fractions if 0.3 < fraction < 0.95]) > 1

    def cancel(fraction, stage):
        if fraction > 0.3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        read(files, cancel)


def test_imdb_matches_a_plain_reading(data):
    path = data / "corpora/imdb.csv.gz"
    corpus, _ = read_corpus([(path.name, path)], CorpusOptions())
    with gzip.open(path, "rt", newline="") as file:
        rows = list(islice(csv.DictReader(file), 8000))
    assert preview(corpus, 8000, 10**6) == [tokenise(row["text"]) for row in rows]
    splits = Counter(corpus.documents["split"].to_pylist())
    assert splits == {"train": 25_000, "test": 25_000, None: 50_000}


def test_austen_is_read_by_paragraph(data):
    files = [(path.name, path) for path in sorted((data / "corpora/austen").iterdir())]
    corpus, profile = read_corpus(files, CorpusOptions())
    assert profile.notes[0] == "Read each paragraph of 5 text files as a document."
    assert texts(corpus)[4].startswith("emma woodhouse handsome")
    assert texts(corpus)[4].endswith("to distress or vex her")


def test_the_profile_offers_the_tables_columns(tmp_path):
    (path := tmp_path / "blob").write_text("id,Review,sentiment\n1,a fine film,pos\n2,dull,neg\n")
    _, profile = read_corpus([("reviews.csv", path)], CorpusOptions())
    assert profile.columns == ["id", "Review", "sentiment"]
    assert profile.chosen == CorpusOptions(text="Review", label="sentiment")
