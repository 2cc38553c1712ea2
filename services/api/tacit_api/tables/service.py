from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from tacit_api.dependencies import Caller
from tacit_api.jobs.service import submit
from tacit_api.problems import conflict
from tacit_api.quotas.service import require_room
from tacit_api.tables.schemas import Excerpt, IngestJob, TableOut, TableSummary
from tacit_engine.arrays import Rows
from tacit_engine.errors import InputError
from tacit_engine.jobs import IngestParams
from tacit_engine.row_set import RowSet
from tacit_engine.tables.columns import column_of
from tacit_engine.tables.params import ReadOptions
from tacit_engine.tables.profile import Role
from tacit_store import queue
from tacit_store.blobs import size_of
from tacit_store.tables.datasets import Dataset
from tacit_store.tables.jobs import UNFINISHED, Job
from tacit_store.tables.people import Project
from tacit_store.tables.studies import Study


def add_table(
    me: Caller,
    project_id: str,
    name: str,
    source: str,
    options: ReadOptions,
    example: str | None = None,
) -> IngestJob:
    project = me.find(Project, project_id, "editor")
    dataset = Dataset(project_id=project.id, name=name, source_blob=source, example=example)
    me.db.add(dataset)
    me.db.flush()
    return _read(me, dataset, options)


def read_again(me: Caller, dataset: Dataset, options: ReadOptions) -> IngestJob:
    if me.db.scalar(me.select(Study).filter_by(dataset_id=dataset.id).limit(1)):
        require_room(me, dataset.project_id, size_of(dataset.source_blob))
        name = f"{dataset.name[:180]} (read again)"
        return add_table(me, dataset.project_id, name, dataset.source_blob, options)
    return _read(me, dataset, options)


def _read(me: Caller, dataset: Dataset, options: ReadOptions) -> IngestJob:
    params = IngestParams(source=dataset.source_blob, options=options)
    # Of two editors' readings, the later request counts, whichever would end first.
    queue.cancel(me.db, Job.dataset_id == dataset.id, Job.kind == params.kind)
    return IngestJob.model_validate(submit(me, dataset, params))


def current_reading(me: Caller, dataset: Dataset) -> Job | None:
    """The latest attempt to read the file, while it runs or none has succeeded."""
    readings = me.select(Job).filter_by(dataset_id=dataset.id, kind=IngestParams.kind)
    if dataset.data_blob:
        readings = readings.where(Job.state.in_(UNFINISHED))
    return me.db.scalar(readings.order_by(Job.created_at.desc()).limit(1))


def describe(me: Caller, dataset: Dataset) -> TableOut:
    facts = TableSummary.model_validate(dataset).model_dump()
    if job := current_reading(me, dataset):
        facts |= {"reading": IngestJob.model_validate(job), "options": job.params["options"]}
    return TableOut.model_validate(facts | (dataset.profile or {}))


def data_key(dataset: Dataset) -> str:
    if dataset.data_blob is None:
        raise conflict(f"“{dataset.name}” has not been read yet. Wait for its job to succeed.")
    return dataset.data_blob


def data_of(me: Caller, dataset: Dataset) -> pa.Table:
    return me.blobs.table(data_key(dataset))


def columns_for(dataset: Dataset, role: Role) -> list[str]:
    """The columns that are offered for a role."""
    columns = dataset.profile["columns"] if dataset.profile else []
    return [column["name"] for column in columns if column["role"] == role]


def excerpt(table: pa.Table, wanted: Excerpt) -> pa.Table:
    if wanted.columns is not None:
        table = pa.table({name: column_of(table, name) for name in wanted.columns})
    return table if wanted.rows is None else table.take(positions(wanted.rows, table))


def positions(rows: Sequence[int] | RowSet, table: pa.Table) -> Rows:
    if isinstance(rows, RowSet):
        # Checked before it is unpacked, which may take 50 times the room.
        if (end := rows.end()) > table.num_rows:
            raise _no_row(end - 1, table)
        return rows.rows()
    for row in (min(rows), max(rows)) if rows else ():
        if not 0 <= row < table.num_rows:
            raise _no_row(row, table)
    return np.array(rows, np.int64)


def _no_row(row: int, table: pa.Table) -> InputError:
    return InputError(f"There is no row {row}. Rows are positions from 0 to {table.num_rows - 1}.")
