"""Whole deployments of real processes. Both kinds have `url`, `token`, `store` and `processes`."""

import os
import secrets
from contextlib import ExitStack, contextmanager, suppress

import httpx
from sqlalchemy import text

import tacit
from tacit_api.auth.service import admit_owner
from tacit_store import database, workers
from tacit_store.settings import Settings
from tacit_store.store import Store
from tests.commands import TACIT
from tests.lab.servers import Postgres, Redis, free_port, running
from tests.processes import Service, eventually, frozen, server_on

MODES = os.environ.get("MODES", "embedded,lab").split(",")


class Deployment(ExitStack):
    """`token` is that of the admin "owner", who has a project. `store` is a direct way in."""

    def connect(self, **options):
        return tacit.connect(self.url, self.token, **options)

    def http(self, token=None):
        headers = {"Authorization": f"Bearer {token or self.token}"}
        base = f"{self.url}/api/v1"
        return httpx.Client(base_url=base, headers=headers, timeout=120, trust_env=False)

    @contextmanager
    def held_still(self):
        """No job changes meanwhile, and no worker is in the middle of a write."""
        with self.store.transaction() as db:
            db.execute(text(self._LOCK))
            yield db

    @contextmanager
    def paused(self):
        """Jobs that are submitted meanwhile stay unfinished."""
        with ExitStack() as stack:
            with self.held_still():
                stack.enter_context(frozen(self.processes()))
            yield


class Embedded(Deployment):
    _LOCK = "BEGIN IMMEDIATE"

    def __init__(self, home, warm=True):
        super().__init__()
        self.home, self.blob_folder = home, home / "blobs"
        self.start(warm)
        self.store = Store(Settings.embedded(home))
        self.callback(self.store.engine.dispose)

    def start(self, warm=False):
        lab = self.enter_context(tacit.local(self.home, warm=warm))
        self.url, self.token, self.server = lab.url, lab.token, server_on(self.home)

    def processes(self):
        return self.server.children()


class Lab(Deployment):
    """It starts empty: call `add_api` and `add_worker`. Options are settings for every process."""

    _LOCK = "LOCK TABLE projects, jobs, workers IN EXCLUSIVE MODE"

    def __init__(self, folder, postgres=None, log=None, **options):
        super().__init__()
        self._log = log
        self.blob_folder = folder / "blobs"
        with ExitStack() as stack:
            self.postgres = postgres or stack.enter_context(running(Postgres))
            self.redis = stack.enter_context(running(Redis))
            self.options = {
                "database_url": self.postgres.new_database(),
                "broker_url": self.redis.url,
                "blob_url": self.blob_folder.as_uri(),
            } | options
            self.store = Store(Settings(**self.options))
            stack.callback(self.store.engine.dispose)
            database.migrate(self.store.engine)
            self.token = secrets.token_urlsafe()
            with self.store.transaction() as db:
                admit_owner(db, self.token)
            self.push(stack.pop_all())
        self.apis, self.workers = [], []

    @property
    def url(self):
        return self.apis[0].url

    def environment(self, **options):
        """What a `tacit` command needs to work on this lab."""
        settings = self.options | options
        return os.environ | {f"TACIT_{name.upper()}": str(settings[name]) for name in settings}

    def add_api(self, port=None, **options):
        api = Api(port or free_port(), env=self.environment(**options), stderr=self._log)
        self.apis.append(self.enter_context(api))
        return api

    def add_worker(self, *arguments, warm=False, **options):
        command = [TACIT, "worker", "--warm" if warm else "--no-warm", *arguments]
        before = self.worker_names()
        worker = Service(command, env=self.environment(**options), stderr=self._log)
        self.enter_context(worker)
        (worker.name,) = eventually(lambda: worker.check() or self.worker_names() - before)
        self.workers.append(worker)
        return worker

    def worker_names(self):
        with self.store.transaction() as db:
            return {worker.name for worker in db.scalars(workers.alive(self.store.settings))}

    def processes(self):
        return [process for worker in self.workers for process in worker.family()]


class Api(Service):
    def __init__(self, port, **options):
        self.url = f"http://127.0.0.1:{port}"
        super().__init__([TACIT, "api", "--port", str(port)], **options)

    def is_ready(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", trust_env=False, timeout=120)
