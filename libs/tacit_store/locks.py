"""Rows are locked from the top down: project, dataset, experiment, and then jobs and models.

A deletion cascades in that order, so PostgreSQL would deadlock on any other. SQLite has one writer
at a time, and ignores these locks.
"""

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from tacit_store.tables.datasets import Dataset
from tacit_store.tables.experiments import Experiment
from tacit_store.tables.people import Project

# FOR KEY SHARE, which only a deletion waits for.
_DATASET = (
    select(Project.id)
    .join(Dataset)
    .where(Dataset.id == bindparam("id"))
    .with_for_update(read=True, key_share=True)
)
# FOR NO KEY UPDATE, which one holds at a time.
_EXPERIMENT = select(Experiment.id).filter_by(id=bindparam("id")).with_for_update(key_share=True)


def hold(db: Session, dataset_id: str, experiment_id: str | None = None) -> None:
    """Until `db` commits, keep a dataset from being deleted and an experiment from changing."""
    db.execute(_DATASET, {"id": dataset_id})
    if experiment_id:
        db.execute(_EXPERIMENT, {"id": experiment_id})
