"""Say why a job failed, as a problem document."""

import logging
import os

from obstore.exceptions import BaseError as ObjectStoreError

from tacit_engine.errors import InputError
from tacit_engine.tables.params import AmbiguityError
from tacit_engine.words.params import ColumnChoiceError
from tacit_store.tables.base import Json

logger = logging.getLogger(__name__)


def problem_of(error: Exception, job_id: str) -> Json:
    refusal = {"title": "Unusable input", "status": 422, "detail": str(error)}
    if isinstance(error, AmbiguityError):
        choices = [{"label": label, "options": read.model_dump()} for label, read in error.choices]
        return refusal | {"title": "Ambiguous file", "choices": choices}
    if isinstance(error, ColumnChoiceError):
        return refusal | {"title": "Choose the columns", "columns": error.columns}
    if isinstance(error, InputError):
        return refusal
    if not isinstance(error, MemoryError):
        logger.error("A job failed", exc_info=error)
    return {"title": "The job failed", "status": 500, "detail": _cause(error, job_id)}


def _cause(error: Exception, job_id: str) -> str:
    match error:
        case MemoryError():
            return "The worker ran out of memory. Try fewer rows or columns."
        case OSError(errno=int(number)):
            # The error's own text may hold a path on the server.
            return (
                f"The worker could not use its storage: {os.strerror(number)}. "
                "Try again once it has been put right."
            )
        case ObjectStoreError():
            return "The worker could not use the file store. Try again once it has been put right."
    return f"An internal error stopped this job. The server's log has it as {job_id}."
