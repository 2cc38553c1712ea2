"""Read a lexicon of synonyms for retrofitting, in the format of Faruqui et al."""

import re

import pyarrow as pa

from tacit_engine.errors import InputError
from tacit_engine.words.files.word_lists import read_lines

_MARK, _SPACE = re.compile("[,;]"), re.compile(" ")
_HEADERS = (["word", "synonym"], ["word", "synonyms"], ["word1", "word2"])


def read_lexicon(content: bytes) -> pa.Table:
    """Distinct rows of `word` and `synonym`, from lines of a word and then its neighbours."""
    rows = [line.cells for line in read_lines(content)]
    if rows[0] in _HEADERS:
        del rows[0]
    # Neighbours may share one cell. Spaces part them only where nothing else does.
    has_marks = any(len(row) > 2 or _MARK.search(row[-1]) for row in rows)
    between = _MARK if has_marks or 4 * sum(" " in row[-1] for row in rows) < len(rows) else _SPACE
    pairs = dict.fromkeys(
        (word, synonym)
        for word, *cells in rows
        for cell in cells
        for listed in between.split(cell)
        if word and (synonym := listed.strip()) and synonym != word
    )
    if not pairs:
        raise InputError("The lexicon has no synonyms. Give each line a word, then its neighbours.")
    return pa.table(list(zip(*pairs, strict=True)), names=["word", "synonym"])
