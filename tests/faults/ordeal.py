"""A sweep that something goes wrong in, and what must hold afterwards."""

import itertools
import resource
import threading
from contextlib import ExitStack, suppress
from functools import partial

import httpx
import pytest
from sqlalchemy import func, select, text, update
from sqlalchemy.exc import OperationalError

import tacit
from tacit_store.tables.experiments import Label, WordModel
from tacit_store.tables.jobs import Job
from tests.experiment.samples import ENDLESS
from tests.processes import eventually, is_gone

SETTINGS = {"lease_seconds": 3, "max_attempts": 10}
"""On a busy machine so short a lease can run out with no fault, hence the spare attempts."""
SEEDS = [0, 1, 2, 3]
FIXED = {"size": 16, "epochs": 2, "sample": 0}

# The database itself notes each time that a job is ended or a model is given its vectors.
_WATCHED = {"jobs": "finished_at", "models": "vectors_blob"}
_NOTE = "INSERT INTO writes VALUES (NEW.id);"
_TRIGGER = "CREATE TRIGGER on_{0} AFTER UPDATE OF {1} ON {0} FOR EACH ROW {2}"


def note_writes(deployment):
    with deployment.store.transaction() as db:
        db.execute(text("CREATE TABLE writes (id text)"))
        action = f"BEGIN {_NOTE} END"
        if db.get_bind().dialect.name == "postgresql":
            body = f"LANGUAGE plpgsql AS 'BEGIN {_NOTE} RETURN NEW; END'"
            db.execute(text(f"CREATE FUNCTION note() RETURNS trigger {body}"))
            action = "EXECUTE FUNCTION note()"
        for table, column in _WATCHED.items():
            db.execute(text(_TRIGGER.format(table, column, action)))


def read(deployment, query):
    with deployment.store.transaction() as db:
        return db.scalars(query).all()


def trainers(processes):
    return [each for each in processes if not is_gone(each) and "trials" in each.cmdline()]


class Ordeal(ExitStack):
    """A sweep on two cores, while someone keeps adding labels to its experiment.

    Its first trials, whose jobs are `running`, cannot store their vectors until `go_on`.
    """

    def __init__(self, deployment, corpus_id, **fixed):
        super().__init__()
        self._deployment, self._read = deployment, partial(read, deployment)
        self.acknowledged, self.refusals = set(), []
        self._over = threading.Event()
        with ExitStack() as stack:
            self._gate = stack.enter_context(ExitStack())
            # The lock's connection is lost when the database restarts.
            self._gate.enter_context(suppress(OperationalError))
            eventually(lambda: self._gate.enter_context(deployment.store.blobs._lock.alone()))
            with deployment.connect() as lab:
                experiment = lab.corpus(corpus_id).experiment()
                sweep = experiment.sweep({"seed": SEEDS}, fixed=FIXED | fixed, wait=False)
            self._own, self._sweep_id = {"experiment_id": experiment.id}, sweep.id

            self._labeller = threading.Thread(target=self._label)
            self._labeller.start()
            stack.callback(self._stop_labelling)
            self.wait_for_a_label()
            trials = select(Job).filter_by(kind="trial", state="running", **self._own)
            self.running = eventually(lambda: len(jobs := self._read(trials)) == 2 and jobs)
            self.push(stack.pop_all())

    def go_on(self):
        self._gate.close()

    def wait_for_a_label(self):
        so_far = len(self.acknowledged)
        eventually(lambda: len(self.acknowledged) > so_far)

    def job(self, job):
        return self._read(select(Job).filter_by(id=job.id))[0]

    def survivors(self):
        """Wait for the end, check that nothing was lost or doubled, and return the models."""
        self.go_on()
        self.wait_for_a_label()
        with self._deployment.http() as http:
            route = f"/sweeps/{self._sweep_id}"
            eventually(lambda: http.get(route).json().get("state") == "finished")
        self._stop_labelling()

        own = self._own
        models = self._read(select(WordModel).filter_by(**own).order_by(WordModel.number))
        assert [model.hyperparameters["seed"] for model in models] == SEEDS
        writes = self._read(select(text("id FROM writes")))
        assert len(writes) == len(set(writes))
        for model in models:
            assert model.job_id in writes
            assert (model.id in writes, model.error is None) == (model.state == "succeeded",) * 2
        assert self._read(select(func.count(Job.id)).filter_by(kind="trial", **own)) == [len(SEEDS)]
        assert self.acknowledged <= set(self._read(select(Label.word).filter_by(**own)))
        return models

    def vectors(self):
        """The survivors' vectors, as the digests of their content."""
        return [model.vectors_blob for model in self.survivors()]

    def _stop_labelling(self):
        self._over.set()
        self._labeller.join()

    def _label(self):
        route = f"/api/v1/experiments/{self._own['experiment_id']}/labels"
        with self._deployment.http() as http:
            for number in itertools.count():
                label = {"anchor": "w0", "word": f"note{number}", "kind": "related"}
                url = self._deployment.url + route  # It changes when a server is replaced.
                try:
                    http.post(url, json={"labels": [label]}).raise_for_status()
                    self.acknowledged.add(label["word"])
                except httpx.HTTPError as error:
                    self.refusals.append(error)
                if self._over.wait(0.2):
                    return


def check_a_full_disk(deployment, corpus_id):
    """The system itself refuses the writes, through a limit on the size of a file."""
    # The vectors take 12 MB, and SQLite's log stays well under the limit.
    limit, unlimited = 10**7, resource.RLIM_INFINITY
    drafts = set(deployment.blob_folder.glob("draft-*"))
    with Ordeal(deployment, corpus_id, size=1000) as ordeal:
        for process in trainers(deployment.processes()):
            process.rlimit(resource.RLIMIT_FSIZE, (limit, unlimited))
            ordeal.callback(process.rlimit, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        models = ordeal.survivors()
    assert models[-1].state == "failed"
    for model in models:
        assert model.has_vectors or "storage: File too large" in model.error["detail"]
    assert set(deployment.blob_folder.glob("draft-*")) == drafts
    assert not ordeal.refusals


def check_a_deadly_job(deployment, corpus_id):
    """A training's process dies whenever it takes the job, as it would for lack of memory."""
    with deployment.connect() as lab:
        sweep = lab.corpus(corpus_id).experiment().sweep({"seed": [0]}, fixed=ENDLESS, wait=False)
        cap = deployment.store.settings.max_attempts
        for attempt in (1, cap):
            running = select(Job).filter_by(kind="trial", state="running", attempt=attempt)
            (job,) = eventually(partial(read, deployment, running))
            with deployment.held_still() as db:
                if attempt == 1:  # Each of those in between would only add a start-up.
                    db.execute(update(Job).filter_by(id=job.id).values(attempt=cap - 1))
                for process in trainers(deployment.processes()):
                    process.kill()
        with pytest.raises(tacit.TacitError, match="stopped in the middle"):
            sweep.wait()
        assert sweep.state == "finished"
