"""The one tokeniser, for corpora, labels and queries.

It has two steps. `spaced` cheaply cuts text into pieces, and `words_in` finds the words of one
piece. A corpus takes the same steps as `tokenise`, but the second only once per distinct piece.
"""

import html
import re
import unicodedata
from functools import cache

_TAG_NAMES = (
    "a|b|blockquote|body|br|code|div|em|font|h[1-6]|hr|html|i|img|li|ol|p|pre|span|strong|sub|sup"
    "|table|tbody|td|th|thead|tr|u|ul"
)
_ATTRIBUTE = r"""\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+)"""
_TAG = re.compile(rf"</?(?i:{_TAG_NAMES})(?:{_ATTRIBUTE})*\s*/?>".encode())
_ENTITY = re.compile(r"&#?\w{1,32};")

_NEVER_IN_A_WORD = bytes(
    code for code in range(128) if not chr(code).isalnum() and chr(code) not in "'`-_&#;"
)
_SPACING = bytes.maketrans(_NEVER_IN_A_WORD, b" " * len(_NEVER_IN_A_WORD))

_PLAIN_FORMS = str.maketrans(
    # U+0092 is a curly apostrophe from Windows that was read as Latin-1.
    dict.fromkeys("‘’ʼ´`′\x92", "'")
    | dict.fromkeys("\u2010\u2011", "-")
    | dict.fromkeys("\xad\u200e\u200f\u2060\ufe0e\ufe0f\ufeff", "")
    | {"İ": "i", "™": " "}
)
_JOINERS = "'_\u0f0b\u200c\u200d-"
"""These stay inside a word. U+0F0B parts Tibetan syllables; U+200C and U+200D shape letters."""
_LAST_PLANE_WITH_MARKS = 0x1FFFF


def tokenise(text: str) -> list[str]:
    """The words of a text, in lower case: “It’s<br />well-made!” gives it's and well-made."""
    return [word for piece in spaced(text).split() for word in words_in(piece)]


def normalise(word: str) -> str:
    """A word or phrase spelt as the tokeniser spells it, but neither split nor trimmed of signs."""
    if word.isascii() and word.isalnum():
        return word.lower()
    plain = unicodedata.normalize("NFKC", word.translate(_PLAIN_FORMS)).translate(_PLAIN_FORMS)
    return " ".join(unicodedata.normalize("NFKC", plain.lower()).split())


def spaced(text: str) -> bytes:
    """The text in UTF-8, with spaces for its HTML tags and most ASCII punctuation."""
    return _TAG.sub(b" ", text.encode(errors="replace")).translate(_SPACING)


def words_in(piece: bytes) -> list[str]:
    """The words in a stretch of `spaced` text that has no spaces."""
    if piece.isalnum():
        return [piece.decode().lower()]
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), piece.decode())
    return _word_pattern().findall(normalise(text))


@cache
def _word_pattern() -> re.Pattern[str]:
    # Python's \w leaves out combining marks, which are the vowels of Indic scripts.
    characters = map(chr, range(_LAST_PLANE_WITH_MARKS))
    marks = "".join(mark for mark in characters if unicodedata.category(mark)[0] == "M")
    run = rf"[^\W_]+(?:(?![\0-\x7f])[{marks}]+[^\W_]*)*"
    return re.compile(rf"{run}(?:[{_JOINERS}]{run})*")
