"""Put the application together."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import APIRouter, FastAPI
from threadpoolctl import threadpool_limits

from tacit_api.accounts.routes import router as accounts
from tacit_api.advice.routes import router as advice
from tacit_api.archives.routes import router as archives
from tacit_api.auth.routes import router as auth
from tacit_api.corpora.routes import router as corpora
from tacit_api.examples.routes import router as examples
from tacit_api.experiments.routes import router as experiments
from tacit_api.findings.routes import router as findings
from tacit_api.guard import Guard
from tacit_api.jobs.routes import router as jobs
from tacit_api.jobs.watcher import Watcher
from tacit_api.labels.routes import router as labels
from tacit_api.models.routes import router as models
from tacit_api.problems import MEDIA_TYPE, Problem, answer_with_problems
from tacit_api.projects.routes import router as projects
from tacit_api.queries.routes import router as queries
from tacit_api.studies.routes import router as studies
from tacit_api.suggestions.routes import router as suggestions
from tacit_api.sweeps.routes import router as sweeps
from tacit_api.tables.routes import router as tables
from tacit_api.uploads.routes import router as uploads
from tacit_api.views.routes import router as views
from tacit_api.word_lists.routes import router as word_lists
from tacit_store import upkeep
from tacit_store.store import Store

logger = logging.getLogger(__name__)

PREFIX = "/api/v1"
SPA = Path(__file__).parent / "spa"
_COLLECT_SECONDS = 600


def create_app() -> FastAPI:
    """The application, whose `state.store` must be set before it is served."""
    app = FastAPI(
        title="Tacit",
        version=version("tacit-workbench"),
        description="Send `Authorization: Bearer TOKEN` with every request.",
        openapi_url=f"{PREFIX}/openapi.json",
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        lifespan=_lifespan,
    )
    problem = {"model": Problem, "description": f"An RFC 9457 problem, as {MEDIA_TYPE}."}
    api = APIRouter(prefix=PREFIX, responses={"default": problem})
    of_studies = (tables, studies, views, suggestions)
    of_experiments = (uploads, corpora, experiments, queries, labels, word_lists, models, sweeps)
    of_projects = (projects, examples, findings, archives, jobs)
    for router in (accounts, *of_projects, *of_studies, *of_experiments, advice):
        api.include_router(router)
    app.include_router(api)
    app.include_router(auth)
    answer_with_problems(app)
    return app


def serving(store: Store) -> FastAPI:
    app = create_app()
    app.state.store = store
    app.add_middleware(Guard, hosts=store.settings.allowed_hosts)
    if SPA.exists():
        app.frontend("/", directory=SPA, fallback="index.html")
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    store: Store = app.state.store
    app.state.watcher = watcher = Watcher(store)
    if store.delivery:
        store.delivery.on_finish(watcher.nudge)
    tasks = [
        asyncio.create_task(watcher.run()),
        asyncio.create_task(_repeat(upkeep.reap, store, store.settings.lease_seconds / 4)),
        asyncio.create_task(_repeat(upkeep.collect_garbage, store, _COLLECT_SECONDS)),
    ]
    # A request's products are small, and BLAS threads wait for each other when cores are busy.
    with threadpool_limits(1, "blas"):
        yield
    for task in tasks:
        task.cancel()


async def _repeat(chore: Callable[[Store], None], store: Store, seconds: float) -> None:
    while True:
        try:
            await asyncio.to_thread(chore, store)
        except Exception:
            logger.exception("%s failed, and will be tried again", chore.__name__)
        await asyncio.sleep(seconds)
