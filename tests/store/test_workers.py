from sqlalchemy import select, update

from tacit_store import workers
from tacit_store.clock import Now
from tacit_store.tables.jobs import Worker


def test_a_sweeps_slots_follow_the_workers_that_are_alive(store):
    def report_in(name, slots):
        workers.report_in(db, Worker(name=name, host="h", queues=[], device="cpu", slots=slots))
        db.flush()

    def silence(name, seconds):
        db.execute(update(Worker).filter_by(name=name).values(seen_at=Now() - seconds))

    with store.transaction() as db:
        assert workers.sweep_slots(db, store.settings) == 1
        report_in("small", 2)
        report_in("large", 16)
        assert workers.sweep_slots(db, store.settings) == 18
        silence("large", store.settings.lease_seconds + 1)
        assert workers.sweep_slots(db, store.settings) == 2
        report_in("large", 16)
        assert workers.sweep_slots(db, store.settings) == 18
        silence("large", 2 * 86_400)
        report_in("small", 2)
        assert db.scalars(select(Worker.name)).all() == ["small"]
