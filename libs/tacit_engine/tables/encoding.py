"""A text file's encoding, as chardet detects it."""

import codecs
import re
from pathlib import Path
from typing import TextIO, get_args

import chardet

from tacit_engine.tables.params import Encoding

CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")
"""Text has next to none of these."""
_SAMPLE_BYTES = 1 << 16
_WESTERN_HEAD_START = 0.01
"""A few accented names are slight evidence, and then the commonest code page is the best bet."""
_OTHER_ALPHABETS = ("cp1251", "cp1253")


def open_text(path: Path, encoding: str) -> TextIO:
    return path.open(encoding="utf_8_sig" if encoding == "utf_8" else encoding)


def encoding_of(path: Path) -> str | None:
    """None when the file is not text in any usual encoding."""
    sample = _telling_sample(path)
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        include_encodings=[*get_args(Encoding), "utf_8_sig"],
        # Words in another alphabet have such bytes side by side.
        exclude_encodings=None if re.search(rb"[\x80-\xff]{2}", sample) else _OTHER_ALPHABETS,
        compat_names=False,
    )
    best = max(
        guesses,
        key=lambda each: each["confidence"] + _WESTERN_HEAD_START * (each["encoding"] == "cp1252"),
    )["encoding"]
    return best and codecs.lookup(best).name.removesuffix("-sig").replace("-", "_")


def _telling_sample(path: Path) -> bytes:
    """The first lines that are not plain ASCII, which are all that tells encodings apart."""
    sample = b""
    with path.open("rb") as file:
        while len(sample) < _SAMPLE_BYTES and (block := file.read(_SAMPLE_BYTES)):
            if not sample and b"\0" in block and re.search(rb"\n\0|\0\n|\r\0", block):
                return block  # UTF-16.
            block += file.readline(_SAMPLE_BYTES)
            if not block.isascii():
                sample += b"".join(line for line in block.splitlines(True) if not line.isascii())
    return sample
