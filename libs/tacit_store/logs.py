"""Logs as one JSON object a line, each with the request or job that it came from."""

import json
import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from types import MappingProxyType

_subject: ContextVar[Mapping[str, object]] = ContextVar("subject", default=MappingProxyType({}))

# Libraries quote URLs and headers in their messages: passwords, bearer tokens and queries.
_SECRETS = re.compile(r"(?<=://)[^\s/]*(?=@)|(?<=Bearer )[^\s'\"]+|(?<=[\w/]\?)[^\s'\"]+")


def configure(level: int = logging.INFO) -> None:
    """Send all of this process's logs and warnings to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.captureWarnings(True)
    # Importing an archive migrates a scratch database, which would read as if it were the lab's.
    logging.getLogger("alembic").setLevel(logging.WARNING)


@contextmanager
def about(**fields: object) -> Iterator[None]:
    """Add fields to whatever is logged within the block."""
    token = _subject.set({**_subject.get(), **fields})
    try:
        yield
    finally:
        _subject.reset(token)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": _SECRETS.sub("***", record.getMessage()),
            **_subject.get(),
        }
        if record.exc_info:
            entry["exception"] = _SECRETS.sub("***", self.formatException(record.exc_info))
        return json.dumps(entry, default=str)
