"""Chores that any API process may do, as often as it likes."""

import logging

from sqlalchemy import delete, select, union
from sqlalchemy.orm import Session

from tacit_store import queue
from tacit_store.blobs import SIGNATURES
from tacit_store.clock import Now
from tacit_store.store import Store
from tacit_store.tables.base import blob_columns
from tacit_store.tables.datasets import Upload
from tacit_store.tables.jobs import Job
from tacit_store.tables.people import Credential, User

logger = logging.getLogger(__name__)

_SECONDS_PER_DAY = 86_400


def reap(store: Store) -> None:
    with store.transaction() as db:
        queue.recover(db, store.settings.max_attempts)


def named_blobs(db: Session) -> set[str]:
    return set(filter(None, db.scalars(union(*(select(column) for column in blob_columns())))))


def collect_garbage(store: Store) -> None:
    """Delete the blobs that no row names, then forget old results, sessions and staged files."""
    # In this order, a request that has just copied a key from an expiring row keeps its blob.
    if _has_blobs_to_itself(store):
        with store.transaction() as db:
            named = named_blobs(db)
        store.blobs.keep_only(named, store.settings.blob_grace_seconds)
    kept_since = Now() - store.settings.result_days * _SECONDS_PER_DAY
    with store.transaction() as db:
        db.execute(delete(Job).where(Job.finished_at < kept_since))
        db.execute(delete(Credential).where(Credential.expires_at < Now()))
        staged = delete(Upload).filter_by(dataset_id=None, model_id=None)
        db.execute(staged.where(Upload.created_at < Now() - _SECONDS_PER_DAY))


def _has_blobs_to_itself(store: Store) -> bool:
    """To a new or mistyped database, all of another's blobs would look like garbage.

    A deployment signs with the id of its first user, which a backup keeps.
    """
    with store.transaction() as db:
        users = db.scalars(select(User.id).order_by(User.invited, User.created_at)).all()
    if not users:
        return False
    for other in (others := store.blobs.sign(users[0]).difference(users)):
        logger.warning(
            "No blob is deleted, since another database has used them too. If that one is gone "
            "for good, delete the file %s/%s among the blobs.",
            SIGNATURES,
            other,
        )
    return not others


def tidy_host(store: Store) -> bool:
    """Let go of this host's copies of deleted blobs. Say whether this process had any mapped."""
    if store.blobs.are_remote:
        with store.transaction() as db:
            named = named_blobs(db)
        store.blobs.keep_copies_of(named, store.settings.blob_grace_seconds)
    return store.blobs.unmap_deleted()
