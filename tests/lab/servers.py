"""PostgreSQL and Redis from the system's packages, on sockets in a folder, and a local S3."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psycopg
import pytest

from tests.processes import Service


def program(name):
    debian = map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
    if not (found := shutil.which(name, path=os.pathsep.join([*debian, os.environ["PATH"]]))):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"This test needs {name}; docs/development.md says where it comes from")
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Postgres(Service):
    # To SIGTERM it would wait for its clients to leave.
    stop_signal = signal.SIGINT

    def __init__(self, folder, fsync=False):
        self.folder = folder
        # It refuses to run as root.
        options = {"cwd": folder, "user": "nobody" if os.geteuid() == 0 else None}
        if options["user"]:
            shutil.chown(folder, options["user"])
        initdb = [program("initdb"), "--no-sync", "-A", "trust", "-U", "tacit", "-E", "UTF8"]
        subprocess.run([*initdb, "data"], check=True, stdout=subprocess.DEVNULL, **options)
        command = [
            program("postgres"),
            "-D",
            "data",
            "-k",
            folder,
            "-h",
            "",
            "-c",
            f"fsync={fsync}",
        ]
        super().__init__([*command, "-c", "log_min_messages=panic"], **options)

    def is_ready(self):
        return subprocess.call([program("pg_isready"), "-q", "-d", self._url("postgres")]) == 0

    def new_database(self):
        """The URL of an empty database."""
        name = f"tacit_{secrets.token_hex(4)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, database):
        return f"postgresql://tacit@/{database}?host={self.folder}"


class Redis(Service):
    def __init__(self, folder):
        self.path = Path(folder, "redis.sock")
        self.url = f"redis+socket://{self.path}"
        command = [program("redis-server"), "--port", "0", "--unixsocket", self.path, "--save", ""]
        super().__init__(command, cwd=folder, stdout=subprocess.DEVNULL)

    def is_ready(self):
        with socket.socket(socket.AF_UNIX) as client:
            return client.connect_ex(str(self.path)) == 0


class S3(Service):
    """moto's server, with one empty bucket."""

    url = "s3://tacit"

    def __init__(self, folder):
        port = free_port()
        self.endpoint = f"http://127.0.0.1:{port}"
        # With an endpoint and keys, no client looks for them anywhere else.
        self.environment = {
            "AWS_ENDPOINT": self.endpoint,
            "AWS_ALLOW_HTTP": "true",
            "AWS_REGION": "us-east-1",
            "AWS_ACCESS_KEY_ID": "testing",
            "AWS_SECRET_ACCESS_KEY": "testing",
        }
        command = [sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", str(port)]
        super().__init__(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def is_ready(self):
        with suppress(httpx.TransportError):
            return httpx.put(f"{self.endpoint}/tacit", timeout=120, trust_env=False).is_success


@contextmanager
def running(server, **options):
    """One of these servers, in a folder of its own."""
    # A socket's path has to be short, and other users cannot enter pytest's folders.
    with TemporaryDirectory() as folder, server(folder, **options) as started:
        yield started
