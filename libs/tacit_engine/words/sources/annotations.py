"""Documents' labels and splits, from the many ways in which people write them."""

import pyarrow as pa
import pyarrow.compute as pc

from tacit_engine.tables.cells.strings import NO_VALUE, is_one_of, matching, tidied
from tacit_engine.tables.notes import Notes, all_quoted
from tacit_engine.wording import counted

_SPLITS = pa.array(["train", "test"])
_TRAIN = r"(?i)tr|trn|train(ing)?([ _-]?(set|data))?"
_TEST = r"(?i)te|tst|test(ing)?([ _-]?(set|data))?"
_CODE = "[A-Z]{2}"


def tidy_labels(cells: pa.DictionaryArray) -> pa.DictionaryArray:
    """Null where blank. Case and padding do not part labels, and 1.0 is 1."""
    spellings = pc.replace_substring_regex(tidied(cells.dictionary), r"^(-?\d+)[.,]0+$", r"\1")
    # Among other two-letter codes, NA is North America or Namibia.
    are_codes = pc.sum(matching(spellings, _CODE), min_count=0).as_py() > 1
    missing = is_one_of(spellings, NO_VALUE - {"na"} if are_codes else NO_VALUE)
    lower = pc.utf8_lower(spellings)
    labels = pc.if_else(missing, None, spellings.take(pc.index_in(lower, lower)))
    encoded = labels.dictionary_encode()
    return pa.DictionaryArray.from_arrays(encoded.indices.take(cells.indices), encoded.dictionary)


def tidy_splits(cells: pa.DictionaryArray, labels: pa.Array, notes: Notes) -> pa.DictionaryArray:
    """Train, test or null. A null cell stands for a file without a split column."""
    spellings = tidied(cells.dictionary)
    train, test = matching(spellings, _TRAIN), matching(spellings, _TEST)
    known = pc.case_when(pc.make_struct(train, test), *pa.array([0, 1], pa.int32()))
    codes = known.take(cells.indices)
    if others := codes.null_count - cells.null_count:
        names = all_quoted(
            name or "blank" for name in spellings.filter(known.is_null()).to_pylist()
        )
        notes.add(
            f"The split is neither train nor test ({names}) in {counted(others, 'document')}. "
            "Such text trains the models, but does not count toward accuracy."
        )
    by_default = pc.and_(cells.is_null(), labels.is_valid())
    codes = pc.if_else(by_default, pa.scalar(0, pa.int32()), codes)
    return pa.DictionaryArray.from_arrays(codes, _SPLITS)
