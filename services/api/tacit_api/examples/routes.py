from fastapi import APIRouter

from tacit_api.dependencies import Me
from tacit_api.examples import corpus
from tacit_api.examples.catalogue import CSV_OF, EXAMPLES, Example, Slug
from tacit_api.experiments import state
from tacit_api.experiments.schemas import ExperimentOut
from tacit_api.schemas import Id
from tacit_api.tables.schemas import IngestJob
from tacit_api.tables.service import add_table
from tacit_api.uploads.service import put_bytes
from tacit_engine.tables.params import ReadOptions

router = APIRouter(tags=["examples"])


@router.get("/examples")
def list_examples(_: Me) -> list[Example]:
    return EXAMPLES


@router.post("/projects/{project_id}/examples/{slug}", status_code=202)
def add_example(project_id: Id, slug: Slug, me: Me) -> IngestJob:
    """Add an example's table to a project, as if it had been uploaded."""
    source = put_bytes(me, project_id, CSV_OF[slug]())
    name = next(example.name for example in EXAMPLES if example.slug == slug)
    return add_table(me, project_id, name, source, ReadOptions(), slug)


@router.get("/experiment-example")
def get_experiment_example(_: Me) -> corpus.ExperimentExample:
    return corpus.STATE_OF_THE_UNION


@router.post("/projects/{project_id}/experiment-example", status_code=202)
def add_experiment_example(project_id: Id, me: Me) -> ExperimentOut:
    """Add the example corpus, and an experiment with its labels and a small sweep on its way."""
    return state.of_experiment(me, corpus.add(me, project_id))
