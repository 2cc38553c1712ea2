"""What all resources' schemas share."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints

from tacit_engine.model import Model

LONGEST_NAME = 200

Id = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{16}$")]
Name = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True, min_length=1, max_length=LONGEST_NAME, pattern=r"^[^\x00-\x1f]*$"
    ),
]


class Naming(Model):
    name: Name


class Reply(BaseModel):
    """A response body, which can be read off a database row."""

    model_config = ConfigDict(
        from_attributes=True,
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
    )
