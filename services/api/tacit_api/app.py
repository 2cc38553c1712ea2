"""Put the application together."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from sqlalchemy.exc import SQLAlchemyError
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
from tacit_api.health.observer import Observer
from tacit_api.health.routes import router as health
from tacit_api.health.traffic import Traffic
from tacit_api.jobs.routes import router as jobs
from tacit_api.jobs.watching import read_jobs
from tacit_api.labels.routes import router as labels
from tacit_api.live.poller import Poller
from tacit_api.live.routes import router as live
from tacit_api.live.topics import topics_of
from tacit_api.members.routes import router as members
from tacit_api.models.routes import router as models
from tacit_api.problems import MEDIA_TYPE, Problem, answer_with_problems
from tacit_api.projects.routes import router as projects
from tacit_api.queries.routes import router as queries
from tacit_api.quotas.routes import router as quotas
from tacit_api.sessions.routes import router as sessions
from tacit_api.studies.routes import router as studies
from tacit_api.suggestions.routes import router as suggestions
from tacit_api.sweeps.routes import router as sweeps
from tacit_api.tables.routes import router as tables
from tacit_api.uploads.routes import router as uploads
from tacit_api.users.routes import router as users
from tacit_api.views.routes import router as views
from tacit_api.word_lists.routes import router as word_lists
from tacit_engine.words.shelf import shelf_of
from tacit_store import upkeep
from tacit_store.store import Store

logger = logging.getLogger(__name__)

PREFIX = "/api/v1"
SPA = Path(__file__).parent / "spa"
_COLLECT_SECONDS = 600
_TIDY_SECONDS = 60
_COUNT_SECONDS = 5
_JOB_POLL_SECONDS = 0.05
_PROJECT_POLL_SECONDS = 0.5


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """Add what FastAPI cannot tell: that a token is needed, and the media type of errors."""
        if self.openapi_schema:
            return self.openapi_schema
        schema = super().openapi()
        schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        schema["security"] = [{"token": []}]
        problem = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
        for operations in schema["paths"].values():
            for operation in operations.values():
                operation["responses"]["default"]["content"] = problem
        return schema


def create_app() -> FastAPI:
    """The application, whose `state.store` must be set before it is served."""
    app = _App(
        title="Tacit",
        version=version("tacit-workbench"),
        description="Send `Authorization: Bearer TOKEN` with every request.",
        openapi_url=f"{PREFIX}/openapi.json",
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        lifespan=_lifespan,
    )
    problem = {"model": Problem, "description": "An RFC 9457 problem."}
    of_studies = (tables, studies, views, suggestions)
    of_experiments = (uploads, corpora, experiments, queries, labels, word_lists, models, sweeps)
    of_projects = (projects, examples, findings, archives, jobs, live, quotas)
    of_people = (sessions, accounts, users, members)
    for router in (*of_people, *of_projects, *of_studies, *of_experiments, advice):
        app.include_router(router, prefix=PREFIX, responses={"default": problem})
    app.include_router(auth)
    app.include_router(health)
    answer_with_problems(app)
    return app


def serving(store: Store) -> FastAPI:
    app = create_app()
    app.state.store = store
    app.state.traffic = Traffic()
    app.add_middleware(Guard, hosts=store.settings.allowed_hosts)
    app.add_middleware(Observer, traffic=app.state.traffic)
    if SPA.exists():
        app.frontend("/", directory=SPA, fallback="index.html")
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    store: Store = app.state.store
    traffic: Traffic = app.state.traffic
    app.state.jobs = jobs = Poller(store, read_jobs, _JOB_POLL_SECONDS)
    app.state.projects = projects = Poller(store, topics_of, _PROJECT_POLL_SECONDS)
    if store.delivery:
        store.delivery.on_finish(jobs.nudge)
    chores = [
        jobs.run(),
        projects.run(),
        _repeat(upkeep.reap, store, store.settings.heartbeat_seconds),
        _repeat(upkeep.collect_garbage, store, _COLLECT_SECONDS),
        _repeat(_tidy, store, _TIDY_SECONDS),
        _repeat(traffic.save, store, _COUNT_SECONDS),
    ]
    tasks = [asyncio.create_task(chore) for chore in chores]
    # A request's products are small, and BLAS threads wait for each other when cores are busy.
    with threadpool_limits(1, "blas"):
        yield
    for task in tasks:
        task.cancel()
    with suppress(SQLAlchemyError):
        traffic.save(store)


def _tidy(store: Store) -> None:
    if upkeep.tidy_host(store):
        shelf_of.cache_clear()


async def _repeat(chore: Callable[[Store], None], store: Store, seconds: float) -> None:
    while True:
        try:
            await asyncio.to_thread(chore, store)
        except Exception:
            logger.exception("%s failed, and will be tried again", chore.__name__)
        await asyncio.sleep(seconds)
