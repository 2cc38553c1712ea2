from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from tacit_api.dependencies import Caller
from tacit_api.jobs.service import submit
from tacit_api.problems import conflict
from tacit_api.tables.schemas import Excerpt, IngestJob, TableOut
from tacit_engine.arrays import Rows
from tacit_engine.errors import InputError
from tacit_engine.jobs import IngestParams
from tacit_engine.tables.columns import column_of
from tacit_engine.tables.params import ReadOptions
from tacit_engine.tables.profile import Role
from tacit_store.tables.datasets import Dataset
from tacit_store.tables.jobs import Job
from tacit_store.tables.people import Project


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
    return read(me, dataset, options)


def read(me: Caller, dataset: Dataset, options: ReadOptions) -> IngestJob:
    if dataset.data_blob:
        raise conflict("This table has been read already. Upload it again to read it another way.")
    params = IngestParams(source=dataset.source_blob, options=options)
    return IngestJob.model_validate(submit(me, dataset, params, f"read:{dataset.id}"))


def describe(me: Caller, dataset: Dataset) -> TableOut:
    table = TableOut.model_validate(dataset)
    if dataset.profile:
        return TableOut.model_validate(table.model_dump() | dataset.profile)
    latest = me.select(Job).filter_by(dataset_id=dataset.id).order_by(Job.created_at.desc())
    if job := me.db.scalar(latest.limit(1)):
        table.reading = IngestJob.model_validate(job)
    return table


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


def positions(rows: Sequence[int], table: pa.Table) -> Rows:
    for row in (min(rows), max(rows)) if rows else ():
        if not 0 <= row < table.num_rows:
            raise InputError(
                f"There is no row {row}. Rows are positions from 0 to {table.num_rows - 1}."
            )
    return np.array(rows, np.int64)
