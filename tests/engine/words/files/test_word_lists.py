import gzip

import pytest

from tacit_engine.errors import InputError
from tacit_engine.words import params
from tacit_engine.words.files.labels import Pair, read_labels, write_labels
from tacit_engine.words.files.lexicon import read_lexicon
from tacit_engine.words.files.word_tests import read_word_test

TRIPLES = "anchor\tsynonym\tantonym\nGood\tfine\tbad\nnaïve\tgreen\twise\n"
PAIRS = [
    Pair(anchor="good", word="fine", kind="synonym"),
    Pair(anchor="good", word="bad", kind="antonym"),
    Pair(anchor="naïve", word="green", kind="synonym"),
    Pair(anchor="naïve", word="wise", kind="antonym"),
]
SAVED = {
    "as it is": str.encode,
    "CSV": lambda text: text.replace("\t", ", ").encode("utf-8-sig"),
    "semicolons": lambda text: text.replace("\t", ";").replace("\n", ";;\r\n").encode("cp1252"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "spaces": lambda text: text.replace("\t", "  ").encode(),
    "no-break spaces": lambda text: text.replace("\t", "\xa0").encode(),
    "no header": lambda text: text.partition("\n")[2].encode(),
    "titled": lambda text: f"My list\n\n# by me, in May\n{text}\n\n".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("text", [TRIPLES, write_labels(PAIRS).decode("utf-8-sig")])
def test_labels_are_read_as_people_save_them(form, text):
    assert read_labels(SAVED[form](text)) == PAIRS


def test_the_header_gives_the_order_and_a_triple_may_be_partial():
    content = b"Antonyms,Word,Synonyms,Held out\nbad,good,,TRUE\nbad,good,,yes\n"
    assert read_labels(content) == [Pair(anchor="good", word="bad", kind="antonym", held_out=True)]


@pytest.mark.parametrize(
    "content",
    [
        b"anchor,positive,negative\ngood,fine,bad",
        b"word 1,word 2,relation\ngood,fine,Synonym\ngood,bad,antonyms",
    ],
)
def test_other_usual_headers_are_understood(content):
    assert read_labels(content) == PAIRS[:2]


def test_a_label_may_use_the_words_of_a_header():
    assert len(read_labels(b"positive,upbeat,negative\nkind,gentle,cruel")) == 4


def test_the_word_anchor_can_be_labelled():
    assert read_labels(b"anchor,moor,synonym") == [
        Pair(anchor="anchor", word="moor", kind="synonym")
    ]


def test_labels_round_trip_and_are_never_formulas():
    words = ["=1+1", "+a", "-b", "@c", "'=d", "'tis", "# e", '"f"', "g,h;i", "мир"]
    pairs = [Pair(anchor=word, word=word, kind=word, held_out=True) for word in words]
    pairs.append(Pair(anchor="a", word="b", kind="Same Topic"))
    content = write_labels(pairs)
    assert read_labels(content) == pairs
    assert not any(cell[0] in "=+-@" for cell in content.decode().split())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"anchor,word,kind\n", "no labels"),
        (b"anchor,kind,held_out\na,synonym,no\n", "header that lacks"),
        (b"a,b,related\nc,d,related\ne,f,related\n", "kinds or antonyms"),
        (b"good,fine\n", "Line 1 .* lacks"),
        (b"anchor,word,kind\ngood,,synonym\n", "Line 2 .* lacks"),
        (b"good,fine,synonym,maybe\n", "“maybe” for held_out"),
        (b"anchor,synonym,antonym\na,b,c\na,b,c,d\n", "Line 3 .* more than 3"),
        (b'a,b,c\n"d,e,f\n', "quote after line 1"),
        (bytes(range(256)), "not text"),
    ],
)
def test_bad_labels_are_refused_with_their_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read_labels(content)


@pytest.mark.parametrize("form", SAVED)
def test_a_similarity_test_is_read(form):
    kind, table = read_word_test(SAVED[form]("word1\tword2\tscore\nCafé\tbar\t7.5\nsun\tcup\t1\n"))
    assert kind == "similarity"
    assert table.to_pydict() == {"a": ["café", "sun"], "b": ["bar", "cup"], "score": [7.5, 1]}


@pytest.mark.parametrize(
    "content",
    [b"old;new;1,5", b"old new 1,5", b"old\tnew\tA\t1.5\t2.7", b",a,b,score\n0,old,new,1.5"],
)
def test_the_score_is_the_first_number_after_the_words(content):
    assert read_word_test(content)[1].to_pylist() == [{"a": "old", "b": "new", "score": 1.5}]


@pytest.mark.parametrize("form", SAVED)
def test_an_analogy_test_is_read(form):
    text = ": capitals\nAthens\tGreece\tOslo\tNorway\nman\twoman\tking\tqueen\n"
    kind, table = read_word_test(SAVED[form](text))
    assert kind == "analogy"
    assert table.to_pylist()[0] == {"a": "athens", "b": "greece", "c": "oslo", "d": "norway"}
    assert len(table) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a b 1\nc d 2\ne f high\n", "Line 3"),
        (b"a b n/a\nc d 2\ne f 3\n", "Line 1"),
        (b"a b score\na b n/a\nc d 2\ne f 3\n", "Line 2"),
        (b"e f g h\ni j k l\nm n o\n", "Line 3"),
        (TRIPLES.encode(), "not a word test"),
        (b": section\n", "not a word test"),
    ],
)
def test_a_bad_word_test_is_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        read_word_test(content)


@pytest.mark.parametrize(
    "content",
    [
        b"Big large huge big large\nalone\nsmall tiny\n",
        gzip.compress(b"big large huge\r\nsmall tiny"),
        b"word,synonym\nbig,large\nbig,huge\nsmall,tiny\n",
        b"big\tlarge, huge\nsmall\ttiny\n",
        b"big\tlarge huge\nsmall\ttiny\n",
    ],
)
def test_a_lexicon_becomes_distinct_pairs(content):
    assert read_lexicon(content).to_pydict() == {
        "word": ["big", "big", "small"],
        "synonym": ["large", "huge", "tiny"],
    }


def test_a_lexicon_needs_neighbours():
    with pytest.raises(InputError, match="no synonyms"):
        read_lexicon(b"big\nsmall\n")


def test_a_list_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit of 32 MB"):
        read_lexicon(gzip.compress(b" " * (params.MAX_LIST_BYTES + 1), 1))


def test_published_lists_are_read_in_full(data):
    def content(name):
        return (data / "words" / name).read_bytes()

    assert len(read_labels(content("triples_train.tsv"))) == 40
    assert len(read_word_test(content("wordsim353.tsv"))[1]) == 353
    assert len(read_word_test(content("questions-words.txt"))[1]) == 19_544
    lexicon = content("wordnet-synonyms.txt.gz")
    lines = gzip.decompress(lexicon).splitlines()
    assert len(read_lexicon(lexicon)) == sum(len(line.split()) - 1 for line in lines)
