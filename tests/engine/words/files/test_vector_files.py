import gzip
import pickle
import struct
import zipfile
from typing import get_args

import numpy as np
import pyarrow as pa
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import load_facebook_vectors, save_facebook_model

from tacit_engine.errors import InputError
from tacit_engine.words.files.vector_export import write_vectors
from tacit_engine.words.files.vector_import import read_vectors
from tacit_engine.words.params import SUFFIXES, VectorFormat
from tacit_engine.words.vectors import WordVectors
from tacit_engine.words.vocabulary import Vocabulary
from tests.engine.tables.files import zipped

FORMATS = get_args(VectorFormat)
WORDS = ["the", "Café", "42"]
MATRIX = np.array([[0.1, -2, 3e-5], [4, 5.5, 6], [7, 8, -9.25]], np.float32)
GLOVE = "the 0.1 -2 3e-05\nCafé 4 5.5 6\n42 7 8 -9.25\n"
BARE = "0.1\t-2\t3e-05\n4\t5.5\t6\n7\t8\t-9.25\n"
LABELS = "the\nCafé\n42\n"


@pytest.fixture
def read(tmp_path):
    def read(*contents):
        files = [(f"file {number}", tmp_path / str(number)) for number in range(len(contents))]
        for (_, path), content in zip(files, contents, strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_vectors(files)

    return read


@pytest.fixture
def export(tmp_path):
    def export(words, matrix, format):
        vectors = WordVectors.of(Vocabulary(pa.table({"word": words})), matrix)
        path = tmp_path / f"export{SUFFIXES[format]}"
        write_vectors(vectors, format, path)
        return path

    return export


@pytest.fixture(scope="module")
def fasttext(tmp_path_factory):
    sentences = [["the", "café", "was", "open"], ["мир", "was", "the", "word"]]
    model = FastText(sentences, vector_size=6, min_count=1, bucket=50, workers=1, seed=0)
    path = tmp_path_factory.mktemp("fasttext") / "model.bin"
    save_facebook_model(model, str(path))
    return path


def binary(words=(b"the", b"Caf\xc3\xa9", b"42"), count=3, after=b"\n"):
    rows = (word + b" " + row.tobytes() + after for word, row in zip(words, MATRIX, strict=False))
    return b"%d 3\n" % count + b"".join(rows)


FORMS = {
    "GloVe": [GLOVE],
    "trailing spaces": [GLOVE.replace("\n", "  \n")],
    "tabs": [GLOVE.replace(" ", "\t")],
    "word2vec text": ["3 3\n" + GLOVE],
    "saved on Windows": [f"3 3\n{GLOVE}\n".replace("\n", "\r\n").encode("utf-8-sig")],
    "UTF-16": [GLOVE.encode("utf-16")],
    "binary with newlines": [binary()],
    "binary without newlines": [binary(after=b"")],
    "gzip": [gzip.compress(binary())],
    "pair": [BARE, LABELS],
    "pair reversed": [LABELS, BARE],
    "pair with columns": [BARE, "count\tword\n9\tthe\n8\tCafé\n7\t42\n"],
    "pair with a needless header": [BARE, "word\n" + LABELS],
    "zipped pair": [zipped({"m.tsv": LABELS, "v.tsv": BARE, "projector_config.pbtxt": "x"})],
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_vectors(read, form):
    vectors, _ = read(*FORMS[form])
    assert vectors.vocabulary.words == WORDS
    assert vectors.vocabulary.table["count"].null_count == 3
    np.testing.assert_array_equal(vectors.matrix, MATRIX)


@pytest.mark.parametrize(
    "content",
    [binary([b"the", b"caf\xc3", b"42"]), GLOVE.encode().replace(b"Caf\xc3\xa9", b"caf\xc3")],
)
def test_a_word_cut_inside_a_character_is_loaded_and_counted(read, content):
    vectors, notes = read(content)
    assert vectors.vocabulary.words == ["the", "caf\ufffd", "42"]
    assert "Replaced a broken character with \ufffd in 1 word." in notes


def test_a_word_may_hold_spaces_and_a_repeat_is_skipped(read):
    vectors, notes = read("a 1 2\n. . . 3 4\nb 5 6\na 7 8\n\x85 9 0\n")
    assert vectors.vocabulary.words == ["a", ". . .", "b", "\x85"]
    assert vectors.matrix[:, 0].tolist() == [1, 3, 5, 9]
    assert "Skipped 1 vector whose word is blank or a repeat." in notes


REFUSED = {
    "short text": (["3 2\na 1 2\nb 3 4\n"], "has 3 vectors, but it has 2"),
    "long text": (["2 3\n" + GLOVE], "has 2 vectors, but it has 3"),
    "short binary": ([binary([b"a", b"b"])], "has 3 vectors, but it has 2"),
    "cut binary": ([binary()[:-3]], "has 3 vectors, but it has 2"),
    "long binary": ([binary(count=2)], "has 2 vectors, but it has 3"),
    "few labels": ([BARE, "a\nb\n"], "has 3 vectors, but .* has 2 labels"),
    "no labels": ([BARE], "metadata"),
    "short line": ([GLOVE + "x 1 2\n"], "2 numbers on line 4, instead of 3"),
    "long line": ([GLOVE + "x 0.5 1 2 3\n"], "4 numbers on line 4, instead of 3"),
    "decimal comma": ([GLOVE.replace("5.5", "5,5")], "“5,5” on line 2"),
    "NaN": ([GLOVE.replace("5.5", "nan")], "“Café”"),
    "huge header": ([binary(count=10**12)], "limit"),
    "two models": ([GLOVE, GLOVE], "one model at a time"),
    "prose": (["Just some words.\n"], "no lines of a word and its numbers"),
    "empty": ([""], "no lines of a word and its numbers"),
    "NumPy": ([b"\x93NUMPY\x01\0"], "NumPy"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(read, case):
    contents, cause = REFUSED[case]
    with pytest.raises(InputError, match=cause):
        read(*contents)


@pytest.mark.parametrize("protocol", range(6))
@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda content: zipped({"a.kv": content})])
def test_a_pickle_is_refused_with_the_way_to_export_it(read, protocol, pack):
    with pytest.raises(InputError, match=r"pickle.*save_word2vec_format"):
        read(pack(pickle.dumps(KeyedVectors(3), protocol)))


def test_fasttext_vectors_include_their_ngrams(read, fasttext):
    vectors, _ = read(fasttext.read_bytes())
    expected = load_facebook_vectors(str(fasttext))
    assert vectors.vocabulary.words == expected.index_to_key
    np.testing.assert_allclose(vectors.matrix, expected.vectors, atol=1e-6)


@pytest.mark.parametrize("length", [10, 95, 150, 400])
def test_a_cut_fasttext_model_is_refused(read, fasttext, length):
    with pytest.raises(InputError, match="cut short"):
        read(fasttext.read_bytes()[:length])


def test_a_supervised_fasttext_model_is_refused(read, fasttext):
    content = bytearray(fasttext.read_bytes())
    struct.pack_into("<i", content, 72, 2)
    with pytest.raises(InputError, match="supervised"):
        read(bytes(content))


@pytest.mark.parametrize("format", FORMATS)
def test_exports_round_trip_exactly_and_load_elsewhere(read, export, format):
    random = np.random.default_rng(0)
    matrix = np.float32(random.normal(size=(2000, 300)) * 10.0 ** random.integers(-9, 9, 300))
    words = ["7", "nan", "мир", '"', *(f"w{number}" for number in range(1996))]
    path = export([*words, "too-rare"], matrix, format)
    vectors, _ = read(path.read_bytes())
    assert vectors.vocabulary.words == words
    np.testing.assert_array_equal(vectors.matrix, matrix)
    if format == "projector":
        with zipfile.ZipFile(path) as archive:
            their_words = archive.read("metadata.tsv").decode().splitlines()
            their_matrix = np.loadtxt(archive.open("vectors.tsv"), np.float32, delimiter="\t")
    else:
        loaded = KeyedVectors.load_word2vec_format(
            str(path), binary=format == "word2vec-binary", no_header=format == "glove"
        )
        their_words, their_matrix = loaded.index_to_key, loaded.vectors
    assert their_words == words
    np.testing.assert_array_equal(their_matrix, matrix)


@pytest.mark.parametrize("format", FORMATS)
def test_a_word_with_a_space_imports_again(read, export, format):
    words = ["new york", "san jose", "san_jose"]
    vectors, _ = read(export(words, MATRIX, format).read_bytes())
    joined = ["new_york", "san_jose_", "san_jose"]
    assert vectors.vocabulary.words == (words if format == "projector" else joined)
    np.testing.assert_array_equal(vectors.matrix, MATRIX)


@pytest.mark.parametrize(
    "name",
    [
        "euclidean_vectors.bin",
        "lee_fasttext.vec",
        "lee_fasttext_new.bin",
        "test_glove.txt",
        "word2vec_pre_kv_c.txt",
    ],
)
def test_published_files_match_gensim(data, name):
    path = data / "vectors" / name
    if name == "lee_fasttext_new.bin":
        expected = load_facebook_vectors(str(path))
    else:
        expected = KeyedVectors.load_word2vec_format(
            str(path), binary=name.endswith(".bin"), no_header="glove" in name
        )
    vectors, _ = read_vectors([(name, path)])
    assert vectors.vocabulary.words == expected.index_to_key
    np.testing.assert_allclose(vectors.matrix, expected.vectors, atol=1e-6)


def test_a_published_projector_pair_matches_numpy(data):
    labels, numbers = sorted((data / "vectors").glob("projector_*"))
    vectors, _ = read_vectors([(path.name, path) for path in (labels, numbers)])
    assert vectors.vocabulary.words == labels.read_text().split("\n")[:9999]
    np.testing.assert_array_equal(vectors.matrix, np.loadtxt(numbers, np.float32))
