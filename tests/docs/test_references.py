"""What the manual names exists, and what users can set or call is in the manual."""

import re

import pytest
import typer.main

import tacit
from tacit.cli import app
from tacit_api.app import PREFIX, create_app
from tacit_store.settings import Settings
from tests.docs.pages import PAGES, ROOT

CODE = [code for page in PAGES.values() for code in page.code]
WORDS = set(re.findall(r"\w+", " ".join(CODE)))


def commands(name, command):
    """Each command's options, by the words that call it."""
    yield name, {"--help", *(o for p in command.params for o in (*p.opts, *p.secondary_opts))}
    for word, each in getattr(command, "commands", {}).items():
        yield from commands(f"{name} {word}", each)


COMMANDS = dict(commands("tacit", typer.main.get_command(app)))


@pytest.mark.parametrize("page", PAGES.values(), ids=str)
def test_links_lead_somewhere(page):
    missing = [
        f"{path}#{anchor}"
        for path, anchor in page.links
        if not path.exists() or (anchor and anchor not in PAGES[path].anchors)
    ]
    assert missing == []


def test_every_page_is_within_two_links_of_the_readme():
    reached = {ROOT / "README.md"}
    for _ in range(2):
        reached |= {path for each in reached & PAGES.keys() for path, _ in PAGES[each].links}
    assert PAGES.keys() - reached == set()


def test_source_files_exist():
    folders = ("benchmarks", "frontend/e2e", "frontend/src", "libs", "services", "tests")
    files = [file.as_posix() for folder in folders for file in (ROOT / folder).rglob("*")]
    named = {code for code in CODE if re.fullmatch(r"[\w/-]+\.(py|ts|svelte)", code)}
    assert {name for name in named if not any(f.endswith(f"/{name}") for f in files)} == set()


def test_commands_and_their_options_exist():
    calls = re.findall(r"(?m)(?:^|[\d.] )(tacit(?: user)? [a-z]+)(.*?)(?:[|#]|$)", "\n".join(CODE))
    assert len(calls) > len(COMMANDS)
    for command, rest in calls:
        assert set(re.findall(r"--[\w-]+", rest)) <= COMMANDS[command], command


def test_routes_exist():
    def shape(path):
        return re.sub(r"\{\w+\}|PROJECT", "*", path.removeprefix(PREFIX))

    paths = create_app().openapi()["paths"]
    routes = {(method.upper(), shape(path)) for path in paths for method in paths[path]}
    named = re.findall(r"(?m)^(GET|POST|PUT|PATCH|DELETE) (/[^\s?]+)", "\n".join(CODE))
    assert named
    assert {(method, shape(path)) for method, path in named} - routes == set()


def test_every_setting_and_command_is_documented():
    assert {f"TACIT_{name.upper()}" for name in Settings.model_fields} - WORDS == set()
    assert {command.split()[-1] for command in COMMANDS} - WORDS == set()


def test_every_public_member_of_the_client_is_documented():
    kinds = [kind for name in tacit.__all__ if isinstance(kind := getattr(tacit, name), type)]
    results = (kind for kind in kinds if not issubclass(kind, Exception))
    members = {name for kind in results for name in vars(kind) if not name.startswith("_")}
    assert members - WORDS == set()
