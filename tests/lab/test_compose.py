"""No Docker engine is needed: Compose resolves the file, and its commands run on this host."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack
from fnmatch import fnmatchcase
from pathlib import Path

import httpx
import pytest
from fastapi.routing import iter_route_contexts
from websockets.sync.client import connect

import tacit
from tacit_api.app import SPA, create_app
from tacit_store.settings import Settings
from tests.commands import TACIT
from tests.lab.servers import free_port, program
from tests.people import people_frame
from tests.processes import Service, eventually

ROOT = Path(__file__).parents[2]
SECRETS = {"POSTGRES_PASSWORD": secrets.token_hex(), "REDIS_PASSWORD": secrets.token_hex()}


def compose(**variables):
    command = [program("docker-compose"), "--env-file", "infra/example.env", "--profile", "gpu"]
    return subprocess.run(
        [*command, "config", "--format", "json"],
        cwd=ROOT,
        env=variables,
        capture_output=True,
        text=True,
    )


@pytest.fixture(scope="module")
def stack():
    public = f"http://127.0.0.1:{free_port()}"
    return json.loads(compose(TACIT_PUBLIC_URL=public, **SECRETS).stdout)


@pytest.mark.parametrize("name", [*SECRETS, "TACIT_PUBLIC_URL"])
def test_nothing_starts_without_its_own_passwords_and_address(name):
    variables = SECRETS | {"TACIT_PUBLIC_URL": "http://localhost"}
    del variables[name]
    refusal = compose(**variables)
    assert refusal.returncode != 0
    assert name in refusal.stderr


def test_only_the_proxy_is_published_and_nothing_runs_as_root(stack):
    dockerfile = (ROOT / "infra/Dockerfile").read_text()
    stages = {stage.split()[2]: stage for stage in re.split(r"(?m)^FROM", dockerfile)[1:]}
    for name, service in stack["services"].items():
        assert ("ports" in service) == (name == "proxy")
        assert ("healthcheck" in service) == (name != "migrate")
        if "build" in service:
            assert stages[service["build"]["target"]].strip().endswith("USER 10001")
        else:
            assert service["user"] == name


def test_every_variable_is_a_setting(stack):
    names = {name for each in stack["services"].values() for name in each["environment"]}
    ours = {name.removeprefix("TACIT_").lower() for name in names if name.startswith("TACIT_")}
    assert ours <= Settings.model_fields.keys()


class Host(ExitStack):
    """Runs the services' commands, with this host's addresses in place of the containers'."""

    def __init__(self, stack, postgres, folder):
        super().__init__()
        self._stack, self._folder = stack, folder
        redis, api, health = free_port(), free_port(), free_port()
        services = stack["services"]
        self.url = services["proxy"]["environment"]["TACIT_PUBLIC_URL"]
        self._places = {
            services["api"]["environment"]["TACIT_DATABASE_URL"]: postgres.new_database(),
            "@redis": f"@127.0.0.1:{redis}",
            "file:///blobs": (folder / "blobs").as_uri(),
            "/etc/redis.conf": str(folder / "redis.conf"),
            "0.0.0.0": "127.0.0.1",
            "8470": str(api),
            "8471": str(health),
        }
        listening = f"bind 127.0.0.1\nport {redis}\n"
        (folder / "redis.conf").write_text(stack["configs"]["redis"]["content"] + listening)
        self._redis_port = redis
        self._proxy = {
            "PROXY_ADDRESS": "127.0.0.1",
            "API_HOST": "127.0.0.1",
            "API_PORT": str(api),
            "HEALTH_PORT": str(health),
            "WEB_APP": str(SPA),
            "HOME": str(folder),
        }

    def start(self, name):
        if name == "proxy":
            command = [program("caddy"), "run", "--config", ROOT / "infra/Caddyfile"]
        else:
            command = self._command(name)
        options = {"env": self._environment(name), "cwd": self._folder}
        return self.enter_context(Service(command, **options))

    def run(self, name, *arguments, input=None):
        """As `docker compose run` does."""
        command = [TACIT, *arguments] if arguments else self._command(name)
        options = {"env": self._environment(name), "input": input, "text": True}
        return subprocess.check_output(command, **options)

    def is_healthy(self, name):
        _, first, *rest = map(self._here, self._stack["services"][name]["healthcheck"]["test"])
        if first == "redis-cli":
            rest = ["-p", str(self._redis_port), *rest]
        found = {"python": sys.executable, "tacit": TACIT}.get(first) or shutil.which(first)
        options = {"env": self._environment(name), "capture_output": True}
        return subprocess.run([found, *rest], **options).returncode == 0

    def _command(self, name):
        service = self._stack["services"][name]
        return [TACIT] * ("build" in service) + list(map(self._here, service["command"]))

    def _environment(self, name):
        given = self._stack["services"][name]["environment"]
        own = {key: self._here(value) for key, value in given.items() if value}
        return {"PATH": os.environ["PATH"]} | own | (self._proxy if name == "proxy" else {})

    def _here(self, text):
        pattern = "|".join(map(re.escape, self._places))
        return re.sub(pattern, lambda found: self._places[found[0]], text)


def test_the_same_commands_make_a_lab_behind_the_proxy(stack, postgres, tmp_path):
    with Host(stack, postgres, tmp_path) as host, httpx.Client(trust_env=False, timeout=60) as http:
        host.run("migrate")
        running = {name: host.start(name) for name in ("redis", "api", "proxy")}
        assert not host.is_healthy("batch")
        running |= {name: host.start(name) for name in ("interactive", "batch")}
        password = secrets.token_urlsafe()
        host.run("migrate", "user", "add", "admin", input=password)
        token = host.run("migrate", "user", "token", "admin").strip()
        for name in running:
            eventually(lambda name=name: running[name].check() or host.is_healthy(name))

        page, direct = (http.get(f"{host.url}{path}") for path in ("/studies/1", "/api/v1/me"))
        assert page.text == (SPA / "index.html").read_text()
        assert (page.headers["server"], direct.status_code) == ("Caddy", 401)
        for header in ("content-security-policy", "x-content-type-options", "referrer-policy"):
            assert page.headers[header] == direct.headers[header]

        with tacit.connect(host.url, token) as lab:
            study = lab.upload_table(people_frame()).study(["wine", "meat", "visits"])
            body, origin = {"name": "admin", "password": password}, {"Origin": host.url}
            http.post(f"{host.url}/api/v1/session", json=body, headers=origin).raise_for_status()
            cookie = {"Cookie": "; ".join(f"{k}={v}" for k, v in http.cookies.items())}
            job = study.project(wait=False)
            address = f"{host.url.replace('http', 'ws')}/api/v1/jobs/{job.id}/events"
            with connect(address, additional_headers=cookie | origin, proxy=None) as events:
                assert [json.loads(each) for each in events][-1]["state"] == "succeeded"

            running["api"].stop()
            assert http.get(host.url).text == page.text
            running["api"].start()
            assert job.wait().frame().shape == (300, 3)


def test_the_proxy_passes_on_every_route():
    caddyfile = (ROOT / "infra/Caddyfile").read_text()
    patterns = re.search(r"@api path (.*)", caddyfile)[1].split()
    routes = list(iter_route_contexts(create_app().routes))
    assert len(routes) > 50
    for route in routes:
        assert any(fnmatchcase(route.path, each) for each in patterns), route.path
