from typing import Annotated

import pyarrow as pa
from fastapi import APIRouter, Query, Request

from tacit_api.arrow import ArrowResponse
from tacit_api.dependencies import Me
from tacit_api.schemas import Id, Naming
from tacit_api.tables import service
from tacit_api.tables.schemas import Excerpt, IngestJob, NewTable, TableOut, TableSummary
from tacit_api.uploads.body import FILE_BODY, take_file
from tacit_engine.tables.params import ReadOptions
from tacit_engine.tables.search import matching_rows
from tacit_store.tables.datasets import Dataset
from tacit_store.tables.people import Project

router = APIRouter(tags=["tables"])


@router.post("/projects/{project_id}/tables", status_code=202, openapi_extra=FILE_BODY)
async def upload_table(
    project_id: Id, new: Annotated[NewTable, Query()], request: Request
) -> IngestJob:
    """Store the body, a table in any usual format, and start reading it."""
    options = ReadOptions(**new.model_dump(exclude={"name"}))
    return await take_file(
        request,
        project_id,
        lambda me, source: service.add_table(me, project_id, new.name, source, options),
    )


@router.get("/projects/{project_id}/tables")
def list_tables(project_id: Id, me: Me) -> list[TableSummary]:
    """A project's tables, newest first."""
    tables = me.select(Dataset).filter_by(project_id=me.find(Project, project_id).id)
    found = me.db.scalars(tables.order_by(Dataset.created_at.desc()))
    return [TableSummary.model_validate(table) for table in found]


@router.get("/tables/{table_id}")
def get_table(table_id: Id, me: Me) -> TableOut:
    return service.describe(me, me.find(Dataset, table_id))


@router.patch("/tables/{table_id}")
def rename_table(table_id: Id, body: Naming, me: Me) -> TableSummary:
    dataset = me.find(Dataset, table_id, "editor")
    dataset.name = body.name
    return TableSummary.model_validate(dataset)


@router.delete("/tables/{table_id}", status_code=204)
def delete_table(table_id: Id, me: Me) -> None:
    """Delete a table with all its studies."""
    me.db.delete(me.find(Dataset, table_id, "editor"))


@router.post("/tables/{table_id}/readings", status_code=202)
def read_again(table_id: Id, options: ReadOptions, me: Me) -> IngestJob:
    """Read the uploaded file with other options. If that fails, the table stays as it was.

    A table that has studies never changes under them: the job then reads into a new table.
    """
    return service.read_again(me, me.find(Dataset, table_id, "editor"), options)


@router.post("/tables/{table_id}/excerpt", response_class=ArrowResponse)
def get_excerpt(table_id: Id, wanted: Excerpt, me: Me) -> ArrowResponse:
    """Some or all of the table's cells."""
    return ArrowResponse(service.excerpt(service.data_of(me, me.find(Dataset, table_id)), wanted))


@router.get("/tables/{table_id}/matches", response_class=ArrowResponse)
def search_table(
    table_id: Id, text: Annotated[str, Query(min_length=1, max_length=200)], me: Me
) -> ArrowResponse:
    """As `row`, the rows with the text in a category or text cell, or as their numeric id."""
    dataset = me.find(Dataset, table_id)
    identifiers = service.columns_for(dataset, "identifier")
    rows = matching_rows(service.data_of(me, dataset), text, identifiers)
    return ArrowResponse(pa.table({"row": pa.array(rows, pa.int32())}))
