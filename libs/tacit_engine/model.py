"""The base of the engine's parameter and result models."""

from pydantic import BaseModel, ConfigDict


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
