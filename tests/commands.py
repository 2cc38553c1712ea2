"""Run the `tacit` command as a shell would."""

import os
import subprocess
import sys
from pathlib import Path

TACIT = Path(sys.executable).with_name("tacit")


def run_tacit(*arguments, expect=0, stdin=None, stdout=subprocess.PIPE, cwd=None, **environment):
    done = subprocess.run(
        [TACIT, *arguments],
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
        cwd=cwd,
        env=os.environ | environment,
        text=True,
    )
    assert done.returncode == expect, done.stderr
    assert "Traceback" not in done.stderr
    return done
