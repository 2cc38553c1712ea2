"""The hyperparameters' one declaration, in the form that forms, axes and sweeps read."""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from typing import Literal, TypeAlias

from pydantic import ValidationError

from tacit_engine.errors import InputError
from tacit_engine.model import Model
from tacit_engine.words.hyperparameters import Hyperparameters, Scale

Value: TypeAlias = bool | int | float | str


class HyperparameterInfo(Model):
    name: str
    type: Literal["string", "boolean", "integer", "number"]
    choices: list[Value] | None
    """Every value of one that is not a number."""
    low: float | None
    high: float | None
    low_excluded: bool
    high_excluded: bool
    default: Value
    scale: Scale
    usual: list[Value]
    help: str


@cache
def describe_hyperparameters() -> list[HyperparameterInfo]:
    return [
        HyperparameterInfo(
            name=name,
            type=field["type"],
            choices=[False, True] if field["type"] == "boolean" else field.get("enum"),
            low=field.get("minimum", field.get("exclusiveMinimum")),
            high=field.get("maximum", field.get("exclusiveMaximum")),
            low_excluded="exclusiveMinimum" in field,
            high_excluded="exclusiveMaximum" in field,
            default=field["default"],
            scale=field["scale"],
            usual=field["usual"],
            help=field["description"],
        )
        for name, field in Hyperparameters.model_json_schema()["properties"].items()
    ]


def declared(name: str) -> HyperparameterInfo:
    known = {info.name: info for info in describe_hyperparameters()}
    if name not in known:
        close = get_close_matches(name.lower(), known, n=1)
        remedy = f"Did you mean “{close[0]}”?" if close else f"Choose from {', '.join(known)}."
        raise InputError(f"There is no hyperparameter “{name}”. {remedy}")
    return known[name]


def hyperparameters(values: Mapping[str, Value]) -> Hyperparameters:
    """The values with the defaults, or an InputError that names the one at fault."""
    try:
        return Hyperparameters.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        where = f"{fault['loc'][0]} cannot be {fault['input']!r}: " if fault["loc"] else ""
        raise InputError(f"{where}{reason}.") from error
