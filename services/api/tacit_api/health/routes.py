"""What a proxy, an orchestrator and Prometheus ask, at the addresses where they expect it."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from sqlalchemy import select

from tacit_api.dependencies import Me, TheStore
from tacit_api.health.metrics import Metrics
from tacit_store.tables.people import User

router = APIRouter(include_in_schema=False, default_response_class=PlainTextResponse)


@router.get("/healthz")
async def check_health() -> str:
    """The process answers. Restarting it would not bring back a database, so none is asked."""
    return "ok"


@router.get("/readyz")
def check_readiness(store: TheStore) -> str:
    """The database and the blobs answer. Without Redis jobs only wait, so it is not asked."""
    with store.transaction() as db:
        db.execute(select(User.id).limit(1))
    store.blobs.check()
    return "ok"


@router.get("/metrics")
def get_metrics(request: Request, me: Me) -> Response:
    request.app.state.traffic.save(me.store)
    text = generate_latest(Metrics(me.db, me.store.settings))
    return Response(text, media_type=CONTENT_TYPE_PLAIN_0_0_4)
