from fastapi import APIRouter

from tacit_api.dependencies import Me, TheStore
from tacit_api.experiments import state
from tacit_api.schemas import Id
from tacit_api.sweeps import service
from tacit_api.sweeps.schemas import SweepEstimate, SweepFile, SweepOut
from tacit_store import workers
from tacit_store.tables.experiments import Experiment, Sweep

router = APIRouter(tags=["sweeps"])


@router.post("/experiments/{experiment_id}/sweep-estimates")
def estimate_sweep(experiment_id: Id, body: SweepFile, me: Me, store: TheStore) -> SweepEstimate:
    """Check a sweep as starting it would, and say what it will cost. It changes nothing."""
    experiment = me.find(Experiment, experiment_id)
    return service.estimate(me, experiment, body, workers.sweep_slots(me.db, store.settings))


@router.post("/experiments/{experiment_id}/sweeps", status_code=202)
def start_sweep(experiment_id: Id, body: SweepFile, me: Me) -> SweepOut:
    """Start a sweep. Its models join the experiment as their turns come."""
    experiment = me.find(Experiment, experiment_id, "editor")
    return state.of_sweep(me, service.start(me, experiment, body))


@router.get("/sweeps/{sweep_id}")
def get_sweep(sweep_id: Id, me: Me) -> SweepOut:
    return state.of_sweep(me, me.find(Sweep, sweep_id))


@router.post("/sweeps/{sweep_id}/pause")
def pause_sweep(sweep_id: Id, me: Me) -> SweepOut:
    """Begin no more trials. Those that have begun will finish."""
    return state.of_sweep(me, service.move(me, me.find(Sweep, sweep_id, "editor"), "paused"))


@router.post("/sweeps/{sweep_id}/resume")
def resume_sweep(sweep_id: Id, me: Me) -> SweepOut:
    return state.of_sweep(me, service.move(me, me.find(Sweep, sweep_id, "editor"), "running"))


@router.post("/sweeps/{sweep_id}/cancel")
def cancel_sweep(sweep_id: Id, me: Me) -> SweepOut:
    """Stop for good. The finished models stay."""
    return state.of_sweep(me, service.move(me, me.find(Sweep, sweep_id, "editor"), "cancelled"))
