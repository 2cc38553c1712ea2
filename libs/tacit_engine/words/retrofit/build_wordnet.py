"""Rebuild the bundled lexicon and its licence from Debian's `wordnet-base`.

Run `python -m tacit_engine.words.retrofit.build_wordnet /usr/share/wordnet`.
"""

import gzip
import sys
from collections.abc import Iterator
from itertools import combinations, takewhile
from pathlib import Path

from tacit_engine.words.retrofit.lexicon import WORDNET_FILE
from tacit_engine.words.tokeniser import tokenise

_PARTS_OF_SPEECH = ("adj", "adv", "noun", "verb")
_LICENCE_INDENT = "  "


def synonym_pairs(line: str) -> Iterator[tuple[str, str]]:
    """The pairs of single words in a synset's line of a data file, as wndb(5WN) describes it."""
    _offset, _file, _type, count, *fields = line.split()
    # An adjective may carry its position in brackets, and underscores join a phrase.
    lemmas = {lemma.partition("(")[0].lower() for lemma in fields[: 2 * int(count, 16) : 2]}
    words = sorted(lemma for lemma in lemmas if "_" not in lemma and tokenise(lemma) == [lemma])
    return combinations(words, 2)


def build(folder: Path) -> None:
    lines = [
        line
        for part in _PARTS_OF_SPEECH
        for line in (folder / f"data.{part}").read_text("ascii").splitlines()
    ]
    synsets = (line for line in lines if not line.startswith(_LICENCE_INDENT))
    pairs = sorted({pair for synset in synsets for pair in synonym_pairs(synset)})
    text = "".join(f"{word}\t{synonym}\n" for word, synonym in [("word", "synonym"), *pairs])
    WORDNET_FILE.write_bytes(gzip.compress(text.encode(), mtime=0))

    numbered = takewhile(lambda line: line.startswith(_LICENCE_INDENT), lines)
    licence = "".join(line.strip().partition(" ")[2] + "\n" for line in numbered)
    WORDNET_FILE.with_name("WORDNET-LICENSE").write_text(licence, "ascii")


if __name__ == "__main__":
    build(Path(sys.argv[1]))
