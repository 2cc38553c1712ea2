from fastapi import APIRouter

from tacit_api.dependencies import Me
from tacit_api.examples.catalogue import CSV_OF, EXAMPLES, Example, Slug
from tacit_api.schemas import Id
from tacit_api.tables.schemas import IngestJob
from tacit_api.tables.service import add_table
from tacit_engine.tables.params import ReadOptions

router = APIRouter(tags=["examples"])


@router.get("/examples")
def list_examples(_: Me) -> list[Example]:
    return EXAMPLES


@router.post("/projects/{project_id}/examples/{slug}", status_code=202)
def add_example(project_id: Id, slug: Slug, me: Me) -> IngestJob:
    """Add an example's table to a project, as if it had been uploaded."""
    with me.blobs.draft() as draft:
        draft.write_bytes(CSV_OF[slug]())
        source = me.blobs.put(draft)
    name = next(example.name for example in EXAMPLES if example.slug == slug)
    return add_table(me, project_id, name, source, ReadOptions(), slug)
