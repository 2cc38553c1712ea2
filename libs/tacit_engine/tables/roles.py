"""The role that each column is first offered for. The user can change any of them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence, Set
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tacit_engine.tables.columns import numbers

if TYPE_CHECKING:
    from tacit_engine.tables.profile import ColumnProfile, Role

_ID_WORDS = {"id", "uuid", "guid", "rowid", "rownames", "idx"}
_SERIAL_NAMES = re.compile(
    r"index|key|row|no|nr|unnamed 0|(sample|row|record|case|serial) (no|number)"
)
_LABEL_WORDS = {"label", "class", "target", "cluster", "category", "group", "type", "code", "zip"}
_LABEL_NAMES = {"y", "digit", "outcome", "quality", "grade", "rating", "month", "weekday", "split"}
_NAME_WORDS = {"name", "title", "country", "word", "label"}
_MAX_LABEL_LEVELS = 200
_MAX_NAME_LENGTH = 60
_SERIES = 8
"""This many columns named alike, such as pixel1 to pixel784, are a series of measurements."""


def default_roles(table: pa.Table, profiles: Sequence[ColumnProfile]) -> dict[str, Role]:
    families = {profile.name: re.sub(r"\d+", "#", profile.name) for profile in profiles}
    sizes = Counter(families.values())
    series = {name for name, family in families.items() if sizes[family] >= _SERIES}
    series |= {profile.name for profile in profiles if profile.vector}
    roles = {profile.name: _role(profile, table, profile.name in series) for profile in profiles}
    features = [profile for profile in profiles if roles[profile.name] == "feature"]
    roles |= dict.fromkeys(_descriptive(features, series), "attribute")
    if identifier := _identifier(table, profiles):
        roles[identifier] = "identifier"
    if "feature" not in roles.values():
        # A survey of categories has nothing else to embed.
        usable = (p.name for p in profiles if roles[p.name] == "attribute" and p.type != "date")
        roles |= dict.fromkeys(usable, "feature")
    return roles


def _role(profile: ColumnProfile, table: pa.Table, in_series: bool) -> Role:
    if profile.vector:
        return "feature"
    if profile.distinct < 2 or profile.type == "text":
        return "unused"
    if profile.type != "number":
        return "attribute"
    if not profile.integer:
        return "feature"
    words = _words(profile.name)
    few = profile.distinct <= _MAX_LABEL_LEVELS and 2 * profile.distinct <= table.num_rows
    if _is_id(words):
        return "attribute" if few and not _SERIAL_NAMES.fullmatch(" ".join(words)) else "unused"
    if _counts_rows(profile, table):
        return "unused"
    is_label = " ".join(words) in _LABEL_NAMES or not _LABEL_WORDS.isdisjoint(words[-1:])
    if (is_label and profile.distinct <= _MAX_LABEL_LEVELS) or _is_year(profile, words):
        return "feature" if in_series else "attribute"
    return "feature"


def _descriptive(features: Sequence[ColumnProfile], series: Set[str]) -> list[str]:
    """The numbers that describe the rows, beside those that measure them.

    They are the few columns outside a long series, or else a minority of yes-or-no flags.
    """
    others = [profile for profile in features if profile.name not in series]
    if 4 * len(others) <= len(features):
        return [profile.name for profile in others]
    flags = [profile.name for profile in others if profile.distinct == 2 and profile.integer]
    return flags if len(features) - len(flags) > max(len(flags), 1) else []


def _identifier(table: pa.Table, profiles: Sequence[ColumnProfile]) -> str | None:
    """The column that best tells the rows apart: a name, before a code, before a numeric id."""
    candidates = [
        profile
        for profile in profiles
        if profile.type in ("text", "category")
        and profile.distinct >= max(2, 0.9 * table.num_rows)
        and _mean_length(table.column(profile.name)) <= _MAX_NAME_LENGTH
    ]

    def preference(profile: ColumnProfile) -> tuple[bool, bool]:
        words = _words(profile.name)
        return not _is_id(words) and "code" not in words, not _NAME_WORDS.isdisjoint(words)

    if candidates:
        return max(candidates, key=preference).name
    serials = (p for p in profiles if p.integer and p.distinct == table.num_rows > 1)
    return next((profile.name for profile in serials if _is_id(_words(profile.name))), None)


def _words(name: str) -> list[str]:
    """“CustomerID”, “customer_id” and “Customer id” all give customer and id."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def _is_id(words: Sequence[str]) -> bool:
    ends = [*words[:1], *words[-1:]]
    return not _ID_WORDS.isdisjoint(ends) or bool(_SERIAL_NAMES.fullmatch(" ".join(words)))


def _is_year(profile: ColumnProfile, words: Sequence[str]) -> bool:
    return "year" in words and 1000 <= (profile.minimum or 0) <= (profile.maximum or 0) <= 2200


def _counts_rows(profile: ColumnProfile, table: pa.Table) -> bool:
    """Whether the column goes up by one from row to row, other than as years do."""
    if profile.distinct < max(table.num_rows, 5) or _is_year(profile, _words(profile.name)):
        return False
    values = numbers(table.column(profile.name))
    return np.array_equal(values, values[0] + np.arange(len(values)))


def _mean_length(column: pa.ChunkedArray) -> float:
    return float(pc.mean(pc.utf8_length(column.cast(pa.string()))).as_py())
