from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from tacit_api.arrow import ArrowResponse
from tacit_api.dependencies import Me, TheStore, calling
from tacit_api.experiments import access
from tacit_api.jobs.schemas import AnyJob
from tacit_api.jobs.service import find_job, result_blob
from tacit_api.labels.schemas import Word
from tacit_api.queries import service
from tacit_api.queries.schemas import (
    HeatmapOut,
    HeatmapQuery,
    LayoutOut,
    LayoutQuery,
    NewAtlas,
    WordCard,
)
from tacit_api.schemas import Id
from tacit_engine.words.jobs import AtlasParams
from tacit_engine.words.queries.neighbours import Activation, Neighbour, activations, neighbours
from tacit_engine.words.queries.parsing import parse_query
from tacit_engine.words.queries.spelling import completions

router = APIRouter(tags=["queries"])


@router.post("/experiments/{experiment_id}/heatmap", response_model=HeatmapOut)
def get_heatmap(
    experiment_id: Id, body: HeatmapQuery, request: Request, store: TheStore
) -> Response:
    """How near each model puts the active model's neighbours, and the labelled words."""
    # All on this thread: each hand-over to another would cost a tenth of the whole.
    with calling(request, store) as me:
        found = service.heatmap_of(me, experiment_id, body)
    return Response(found.model_dump_json(), media_type="application/json")


@router.post("/models/{model_id}/layout")
def get_layout(model_id: Id, body: LayoutQuery, me: Me) -> LayoutOut:
    """A settled t-SNE of the query, its neighbours and the labelled words."""
    return service.layout_of(me, access.finished_model(me, model_id), body)


@router.get("/models/{model_id}/neighbours")
def get_neighbours(
    model_id: Id, query: str, me: Me, k: Annotated[int, Query(ge=1, le=100_000)] = 15
) -> list[Neighbour]:
    """The nearest words of each side of the query, nearest first."""
    return neighbours(service.vectors_of(me, model_id), parse_query(query), k)


@router.get("/models/{model_id}/activations")
def get_activations(model_id: Id, query: str, me: Me) -> list[Activation]:
    """The hidden units of each term of the query, and of the result of its arithmetic."""
    return activations(service.vectors_of(me, model_id), parse_query(query))


@router.get("/models/{model_id}/completions")
def get_completions(
    model_id: Id, prefix: Word, me: Me, count: Annotated[int, Query(ge=1, le=100)] = 8
) -> list[str]:
    """The model's commonest words that start with the prefix."""
    vectors = service.vectors_of(me, model_id)
    return completions(vectors.vocabulary, prefix, count, len(vectors))


@router.get("/models/{model_id}/card")
def get_word_card(model_id: Id, word: Word, me: Me) -> WordCard:
    """A word's frequency and examples in the corpus, and why the model lacks it if it does."""
    return service.card_of(me, access.finished_model(me, model_id), word)


@router.post("/models/{model_id}/atlases", status_code=202)
def create_atlas(model_id: Id, body: NewAtlas, me: Me) -> AnyJob:
    """Lay out the whole vocabulary, which `/atlases/{job_id}` then serves."""
    return AnyJob.model_validate(service.start_atlas(me, access.finished_model(me, model_id), body))


@router.get("/atlases/{job_id}", response_class=ArrowResponse)
def get_atlas(job_id: Id, me: Me) -> ArrowResponse:
    """`word`, `x` and `y`, commonest word first, with a root-mean-square radius of 1."""
    job, _ = find_job(me, job_id, AtlasParams)
    return ArrowResponse(me.blobs.table(result_blob(job)))
