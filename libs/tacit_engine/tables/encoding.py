"""A text file's encoding, as charset-normalizer detects it."""

import math
import re
from itertools import takewhile
from pathlib import Path
from typing import TextIO, get_args

import charset_normalizer

from tacit_engine.tables.params import Encoding

CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")
"""Text has next to none of these."""
_SAMPLE_BYTES = 1 << 16
_LONGEST_LINE = 1 << 21
_UTF_8_TAILS = range(0x80, 0xC0)


def open_text(path: Path, encoding: str) -> TextIO:
    return path.open(encoding="utf_8_sig" if encoding == "utf_8" else encoding)


def encoding_of(path: Path) -> str | None:
    """None when the file is not text in any usual encoding."""
    usual = list(get_args(Encoding))
    matches = charset_normalizer.from_bytes(
        _telling_sample(path), steps=64, threshold=math.inf, cp_isolation=usual
    )
    # Text is never valid UTF-8 by accident. Of code pages that fit equally, take the commonest.
    fitting = [
        (name != "utf_8", match.chaos, usual.index(name), name)
        for match in matches
        for name in match.could_be_from_charset
        if name in usual
    ]
    return min(fitting)[-1] if fitting else None


def _telling_sample(path: Path) -> bytes:
    """The first lines that are not plain ASCII, which are all that tells encodings apart."""
    with path.open("rb") as file:
        while block := file.read(_SAMPLE_BYTES) + file.readline(_LONGEST_LINE):
            if b"\n\0" in block or b"\0\n" in block or b"\r\0" in block:
                # UTF-16, where the read may have stopped between a line feed's two bytes.
                return block + file.read(len(block) % 2)
            if not block.isascii():
                # A very long line may have been cut inside a character.
                if not block.endswith(b"\n"):
                    block += bytes(takewhile(lambda byte: byte in _UTF_8_TAILS, file.read(3)))
                return b"".join(line for line in block.splitlines(True) if not line.isascii())
    return b""
