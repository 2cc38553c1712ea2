"""Embedded servers as they start, die and start again. Each test ends only its own."""

import os
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

import tacit
from tests.people import people_frame
from tests.processes import eventually, is_gone, server_on


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_up_serves_and_leaves_no_process_however_it_ends(tmp_path, ending):
    command = [sys.executable, "-c", "from tacit.cli import main; main()", "up", "--port", "0"]
    with psutil.Popen([*command, "--home", tmp_path], stdout=subprocess.PIPE, text=True) as up:
        try:
            url, token = re.search(r"(http\S+)/sign-in\?token=(\S+)", up.stdout.readline()).groups()
            with tacit.connect(url, token) as lab:
                assert lab.tables() == []
            workers = up.children(recursive=True)
            listening = [c.laddr.ip for c in up.net_connections() if c.status == "LISTEN"]
        finally:
            up.send_signal(ending)
        assert up.wait() == (-ending if ending == signal.SIGKILL else 0)
    assert workers
    assert listening == ["127.0.0.1"]
    eventually(lambda: all(map(is_gone, workers)))
    assert not any((tmp_path / name).stat().st_mode & 0o077 for name in ("token", "tacit.db"))


def test_a_server_ends_with_the_program_that_started_it(tmp_path):
    code = (
        "import sys, tacit; lab = tacit.local(sys.argv[1], warm=False); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with psutil.Popen([sys.executable, "-c", code, tmp_path], **pipes) as program:
        program.stdout.readline()
        [server] = program.children()
        program.kill()
    eventually(lambda: is_gone(server))


def test_a_lab_closes_while_another_process_holds_its_pipe(tmp_path):
    """As the children of `multiprocessing` do."""
    lab = tacit.local(tmp_path, warm=False)
    server = server_on(tmp_path)
    if not (child := os.fork()):
        signal.pause()
    try:
        lab.close()
        assert is_gone(server)
    finally:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


def test_work_survives_a_killed_worker_and_a_killed_server(tmp_path):
    def start_upload(lab, rows):
        """A cold worker's imports keep its job running for long enough to be caught at it."""
        job = lab.upload_table(people_frame(rows), wait=False)
        eventually(lambda: job.state == "running")
        return job

    with tacit.local(tmp_path, warm=False) as lab:
        server, token = server_on(tmp_path), lab.token
        job = start_upload(lab, 50)
        [worker] = server.children()
        worker.kill()
        study = job.wait().study(["wine", "meat"])
        study.split("town")[0].rename("Home")
        [worker] = server.children()
        worker.suspend()
        unread = lab.upload_table(people_frame(60), wait=False)
        server.kill()
        worker.kill()
    with closing(sqlite3.connect(tmp_path / "tacit.db")) as db:
        states = {row[0]: row[1:] for row in db.execute("SELECT id, state, attempt FROM jobs")}
    assert states == {job.id: ("succeeded", 2), unread.id: ("queued", 0)}

    with tacit.local(tmp_path, warm=False) as lab:
        assert lab.token == token
        assert [each.classes[0].name for each in lab.studies()] == ["Home"]
        eventually(lambda: [table.n_rows for table in lab.tables()] == [60, 50])
        assert lab.tables()[1].frame().wine.equals(people_frame(50).wine)
        family = [server := server_on(tmp_path), *server.children()]
    assert all(map(is_gone, family))


@pytest.mark.parametrize("deployment", ["embedded"], indirect=True)
def test_a_second_lab_on_a_running_home_joins_it(lab, deployment, people_table):
    with tacit.local(deployment.home) as second:
        assert (second.url, second.table(people_table.id).n_rows) == (lab.url, 300)
    assert lab.table(people_table.id).n_rows == 300


def test_a_home_that_cannot_be_used_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(tacit.TacitError, match="cannot be Tacit's folder"):
        tacit.local(tmp_path / "file")
