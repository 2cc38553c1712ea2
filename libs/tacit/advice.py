"""The answers to an experiment's questions, as frames."""

from typing import TYPE_CHECKING, Any

from tacit.frames import frame_from

if TYPE_CHECKING:
    import pandas as pd


def answer_frame(answer: dict[str, Any], rows: str, columns: list[str]) -> "pd.DataFrame":
    """The answer's list of `rows`, with the rest of the answer in the frame's `attrs`."""
    frame = frame_from(answer[rows], columns)
    frame.attrs.update({name: value for name, value in answer.items() if name != rows})
    return frame
