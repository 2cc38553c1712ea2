"""The base of the engine's parameter and result models."""

import re
import unicodedata

from pydantic import BaseModel, BeforeValidator, ConfigDict


class Model(BaseModel):
    """Immutable, and strict about names, so that a misspelt setting is an error."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        # Any limit makes pydantic decode a string, and so refuse half a surrogate pair.
        str_min_length=0,
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
    )


def _plain(typed: object) -> object:
    if not isinstance(typed, str):
        return typed
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed).lower())


AS_TYPED = BeforeValidator(_plain)
"""For a keyword that people type into a file: “Skip-gram” is skipgram."""
