"""Storage quotas. A project counts for its holder: the one who has owned it longest.

Were it to count for every owner, anyone could use up another's quota by sharing a project.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from fastapi import HTTPException
from sqlalchemy import Select, func, select, union
from sqlalchemy.orm import Session, aliased

from tacit_api.dependencies import Caller
from tacit_api.problems import conflict
from tacit_store.blobs import size_of
from tacit_store.tables.base import blob_columns
from tacit_store.tables.experiments import Sweep, WordModel
from tacit_store.tables.jobs import Job
from tacit_store.tables.people import Membership, User

_OWNER = aliased(Membership)
_HOLDS = Membership.user_id == (
    select(_OWNER.user_id)
    .where(_OWNER.project_id == Membership.project_id, _OWNER.role == "owner")
    .order_by(_OWNER.since, _OWNER.user_id)
    .limit(1)
    .scalar_subquery()
)


def quota_of(me: Caller, user: User) -> int | None:
    return me.store.settings.quota_bytes if user.quota_bytes is None else user.quota_bytes


def holder_of(db: Session, project_id: str) -> User:
    return db.scalars(
        select(User).join(Membership).where(_HOLDS).filter_by(project_id=project_id)
    ).one()


def held_by(user_id: str) -> Select[str]:
    return select(Membership.project_id).filter_by(user_id=user_id).where(_HOLDS)


def used_by(db: Session, user_id: str) -> int:
    return used_in(db, held_by(user_id))


def used_in(db: Session, project_ids: Select[str] | list[str]) -> int:
    return _stored(db, project_ids) + _reserved(db, project_ids)


def _stored(db: Session, project_ids: Select[str] | list[str]) -> int:
    """Bytes of data. Jobs' results are left out, since they expire and viewers make them too."""
    keys = (
        select(column).where(column.table.c.project_id.in_(project_ids), column.is_not(None))
        for column in blob_columns()
        if column.table is not Job.__table__
    )
    return sum(map(size_of, db.scalars(union(*keys))))


def _reserved(db: Session, project_ids: Select[str] | list[str]) -> int:
    """Bytes that unfinished models and sweeps are expected to add."""
    models = select(WordModel.expected_bytes).filter_by(state="queued")
    ended = select(func.count()).where(WordModel.sweep_id == Sweep.id, WordModel.state != "queued")
    to_come = Sweep.planned - ended.scalar_subquery()
    sweeps = select(Sweep.expected_bytes * to_come // Sweep.planned).where(
        Sweep.state.in_(("running", "paused"))
    )
    return sum(db.scalars(models.where(WordModel.project_id.in_(project_ids)))) + sum(
        db.scalars(sweeps.where(Sweep.project_id.in_(project_ids)))
    )


@dataclass(frozen=True)
class Room:
    """What is left of a quota."""

    free: int
    quota: int
    holder: str
    """Whose it is, as a message says it."""

    def refusal(self, size: int) -> HTTPException:
        return HTTPException(
            413,
            f"That needs {_in_units(size)}, and {self.holder} storage quota of "
            f"{_in_units(self.quota)} has {_in_units(self.free)} left. Delete tables, corpora or "
            "models, or ask an admin for a larger quota.",
        )


def room_in(me: Caller, project_id: str | None) -> Room | None:
    """The quota on a project, or on a new one of the caller's, if there is any."""
    holder = holder_of(me.db, project_id) if project_id else me.user
    if (quota := quota_of(me, holder)) is None:
        return None
    whose = "your" if holder.id == me.user_id else f"the project owner {holder.name}’s"
    return Room(max(quota - used_by(me.db, holder.id), 0), quota, whose)


def require_room(me: Caller, project_id: str | None, size: int) -> None:
    """Refuse to add this many bytes if they would take the holder past their quota."""
    if (room := room_in(me, project_id)) and size > room.free:
        raise room.refusal(size)


@contextmanager
def handing_over(me: Caller, project_id: str) -> Iterator[None]:
    """Refuse a change of members that passes the project to an owner who has no room for it."""
    before = holder_of(me.db, project_id)
    yield
    heir = holder_of(me.db, project_id)
    quota = quota_of(me, heir)
    if heir is not before and quota is not None and used_by(me.db, heir.id) > quota:
        raise conflict(
            f"The project would then count against the storage quota of {heir.name}, which has no "
            "room for it. Delete some of its data, or ask an admin for a larger quota."
        )


def _in_units(size: int) -> str:
    power = min((len(str(size)) - 1) // 3, 4)
    return f"{size / 1000**power:.4g} {('bytes', 'kB', 'MB', 'GB', 'TB')[power]}"
