"""The writes to an experiment that both the API and the workers make."""

from sqlalchemy import update
from sqlalchemy.orm import Session

from tacit_store import locks, queue
from tacit_store.clock import Now
from tacit_store.tables.base import Json
from tacit_store.tables.experiments import Experiment, WordModel
from tacit_store.tables.jobs import Job


def lock(db: Session, experiment_id: str) -> Experiment:
    """Mark an experiment as changed. Others who would change it wait until `db` commits."""
    locks.hold(db, db.get_one(Experiment, experiment_id).dataset_id)
    db.execute(update(Experiment).filter_by(id=experiment_id).values(updated_at=Now()))
    return db.get_one(Experiment, experiment_id, populate_existing=True)


def add_model(
    db: Session, experiment: Experiment, name: str | None = None, **columns: object
) -> WordModel:
    """Add a model, still without a job, to an experiment that is locked."""
    experiment.models_made += 1
    model = WordModel(
        project_id=experiment.project_id,
        experiment_id=experiment.id,
        number=experiment.models_made,
        name=name or f"Model {experiment.models_made}",
        **columns,
    )
    db.add(model)
    db.flush()
    return model


def submit(db: Session, experiment: Experiment, user_id: str, order: Json) -> Job:
    """Queue a job that goes when the experiment does. `order` holds the job's other columns."""
    job = Job(
        project_id=experiment.project_id,
        dataset_id=experiment.dataset_id,
        experiment_id=experiment.id,
        user_id=user_id,
        **order,
    )
    return queue.submit(db, job)
