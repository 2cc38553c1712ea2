"""Storage quotas. A project's data counts in full for each of its owners."""

from dataclasses import dataclass

from fastapi import HTTPException
from sqlalchemy import Select, func, select, union
from sqlalchemy.orm import Session

from tacit_api.dependencies import Caller
from tacit_store.blobs import size_of
from tacit_store.tables.base import blob_columns
from tacit_store.tables.experiments import Sweep, WordModel
from tacit_store.tables.jobs import Job
from tacit_store.tables.people import Membership, User


def quota_of(me: Caller, user: User) -> int | None:
    return me.store.settings.quota_bytes if user.quota_bytes is None else user.quota_bytes


def used_by(db: Session, user_id: str) -> int:
    return used_in(db, select(Membership.project_id).filter_by(user_id=user_id, role="owner"))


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
    """The tightest quota on a project, or on a new one of the caller's, if there is any."""
    owners = select(User).join(Membership).filter_by(project_id=project_id, role="owner")
    rooms = [
        Room(
            max(quota - used_by(me.db, owner.id), 0),
            quota,
            "your" if owner.id == me.user_id else f"the project owner {owner.name}’s",
        )
        for owner in (me.db.scalars(owners).all() if project_id else [me.user])
        if (quota := quota_of(me, owner)) is not None
    ]
    return min(rooms, key=lambda room: room.free, default=None)


def require_room(me: Caller, project_id: str | None, size: int) -> None:
    """Refuse to add this many bytes if they would take an owner past their quota."""
    if (room := room_in(me, project_id)) and size > room.free:
        raise room.refusal(size)


def _in_units(size: int) -> str:
    power = min((len(str(size)) - 1) // 3, 4)
    return f"{size / 1000**power:.4g} {('bytes', 'kB', 'MB', 'GB', 'TB')[power]}"
