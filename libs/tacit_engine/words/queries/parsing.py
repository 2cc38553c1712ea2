"""The query language: a word, words side by side, or arithmetic."""

import re
from collections import Counter
from typing import Literal

from tacit_engine.errors import InputError
from tacit_engine.model import Model
from tacit_engine.words.tokeniser import tokenise

MAX_LENGTH = 500
MAX_SIDES = 6

_SIGNS = str.maketrans(
    dict.fromkeys("−–—", " - ") | dict.fromkeys("+＋", " + ") | dict.fromkeys("，、،", ",")
)
# A hyphen between two other characters belongs to a word.
_OPERATORS = re.compile(r"((?:\+|(?<!\S)-+|-+(?!\S))(?:\s*[+-])*)")


class Term(Model):
    word: str
    sign: Literal[1, -1] = 1


class Side(Model):
    """A point to measure from: the sum of its terms' unit vectors."""

    terms: tuple[Term, ...]

    @property
    def words(self) -> list[str]:
        return [term.word for term in self.terms]

    @property
    def label(self) -> str:
        """“king”, or “king − man + woman”."""
        signed = (f"{'+' if term.sign > 0 else '−'} {term.word}" for term in self.terms)
        return " ".join(signed).removeprefix("+ ")


class Query(Model):
    sides: tuple[Side, ...]

    @property
    def words(self) -> list[str]:
        return [word for side in self.sides for word in side.words]

    @property
    def label(self) -> str:
        """The query's plain form, which parses to the same query."""
        return ", ".join(side.label for side in self.sides)


def parse_query(text: str) -> Query:
    """Commas part the sides, and so does the space between exactly two plain words."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"A query can have {MAX_LENGTH} characters at most. Shorten it.")
    text = text.translate(_SIGNS)
    parts = text.split(",")
    if len(parts) == 1 and not _OPERATORS.search(text) and len(words := tokenise(text)) == 2:
        parts = words
    sides = dict.fromkeys(side for side in map(_side, parts) if side.terms)
    if not sides:
        raise InputError("The query has no words. Type a word, two words, or king - man + woman.")
    if len(sides) > MAX_SIDES:
        raise InputError(f"At most {MAX_SIDES} words fit side by side. Remove some.")
    return Query(sides=tuple(sides))


def _side(text: str) -> Side:
    first, *rest = _OPERATORS.split(text)
    terms = [Term(word=word) for word in tokenise(first)]
    for operator, operand in zip(rest[::2], rest[1::2], strict=True):
        if not (words := tokenise(operand)):
            raise InputError(f"No word follows “{operator}”. Add one, or remove the sign.")
        terms.append(Term(word=words[0], sign=-1 if "-" in operator else 1))
        terms += [Term(word=word) for word in words[1:]]
    side = Side(terms=tuple(terms))
    added, subtracted = (Counter(t.word for t in terms if t.sign == sign) for sign in (1, -1))
    if terms and added == subtracted:
        raise InputError(f"“{side.label}” cancels out. Change one of its words.")
    return side
