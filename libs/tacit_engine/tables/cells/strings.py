"""Cells as people type them: stray spaces, and the many ways of writing “no value”."""

import pyarrow as pa
import pyarrow.compute as pc

NO_VALUE = frozenset(
    {"", "?", "na", "n/a", "n.a.", "nan", "<na>", "nat", "null", "\\n"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)
"""These mean “missing” in any column, in any letter case."""
NO_NUMBER = (
    NO_VALUE
    | {"-", "--", "–", "—", ".", "..", "...", "none", "missing", "n.d.", "-nan"}
    | {sign + infinity for sign in ("", "+", "-") for infinity in ("inf", "infinity", "∞")}
)
"""These mean “missing” among numbers or dates. Among words, “none” is an answer."""

_PROBE = 32


def tidied(cells: pa.StringArray) -> pa.StringArray:
    """Without padding, with ordinary spaces, and with each accent joined to its letter."""
    if pc.string_is_ascii(cells).false_count:
        cells = pc.utf8_normalize(cells, "NFC")
        cells = pc.replace_substring_regex(cells, "[\u00a0\u2009\u202f]", " ")
    return pc.utf8_trim(cells, " \t\r\n\0\u200b\u3000\ufeff")


def is_one_of(cells: pa.StringArray, spellings: frozenset[str]) -> pa.BooleanArray:
    return pc.is_in(pc.ascii_lower(cells), pa.array(sorted(spellings)))


def matching(cells: pa.StringArray, pattern: str) -> pa.BooleanArray:
    return pc.match_substring_regex(cells, f"^(?:{pattern})$")


def all_match(cells: pa.StringArray, pattern: str) -> bool:
    """Whether every cell that is not null matches in full. Most columns fail within a few cells."""
    parts = (cells[:_PROBE], cells[_PROBE:]) if len(cells) > 30 * _PROBE else (cells,)
    return all(matching(part, pattern).false_count == 0 for part in parts)
