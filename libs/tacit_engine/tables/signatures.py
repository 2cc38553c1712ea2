"""What a file is, by its first bytes."""

import gzip
import lzma
import re
import zipfile
import zlib

GZIP = b"\x1f\x8b"
PARQUET = b"PAR1\x15"
"""The signature, and the first byte of a page header: a CSV's first column may be named PAR1."""
NUMPY = b"\x93NUMPY"
ZIP = b"PK\x03\x04"
DAMAGE = (
    gzip.BadGzipFile,
    zipfile.BadZipFile,
    EOFError,
    zlib.error,
    lzma.LZMAError,
    NotImplementedError,
)
"""What unpacking raises for a damaged file. The last is for a zip's unknown version."""
OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
JSON_COMMENT = r"[ \t]*(?://|#|```)"
"""How a line begins that people put around JSON."""
JSON = r'\s*(\{\s*["}]|\[\s*[\[\]{"]|\[[-+\d.,eE\s]+(\]\s*(\[|$)|$))'
_OTHER_FORMATS = {
    ZIP: "a workbook or a zip archive",
    OLD_WORKBOOK: "an Excel 97–2003 workbook",
    NUMPY: "a NumPy array",
    rb"\x80[\x02-\x05]": "a Python pickle, which is never opened because it can run code",
    rb"ARROW1\0": "an Arrow or Feather file",
    rb"SQLite format 3\0": "an SQLite database",
    rb"%PDF-": "a PDF document",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a": "a compressed archive",
    rb"(?s).{257}ustar": "a tar archive",
    rb"(\xef\xbb\xbf)?" + JSON.encode(): "JSON",
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)": "a web page or XML",
}


def other_format(opening: bytes) -> str | None:
    """What to call a file that is neither text in columns nor Parquet, if it is well known."""
    return next((name for mark, name in _OTHER_FORMATS.items() if re.match(mark, opening)), None)
