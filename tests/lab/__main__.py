"""`python -m tests.lab`: run a whole lab until standard input closes, or until interrupted.

It prints a line of JSON with the URL, the admin's credentials and the lab's environment, or with
the program that is `lacking`.
"""

import json
import secrets
import signal
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from pwdlib import PasswordHash
from sqlalchemy import update

from tacit_store.tables.people import User
from tests.deployments import Lab
from tests.lab.servers import program

try:
    program("postgres"), program("redis-server")
except pytest.skip.Exception as skip:
    print(json.dumps({"lacking": skip.msg}))
    sys.exit()

signal.signal(signal.SIGTERM, signal.default_int_handler)
with suppress(KeyboardInterrupt), TemporaryDirectory() as folder, Lab(Path(folder)) as lab:
    password = secrets.token_urlsafe()
    with lab.store.transaction() as db:
        db.execute(update(User).values(password_hash=PasswordHash.recommended().hash(password)))
    lab.add_api()
    lab.add_worker()
    own = {name: value for name, value in lab.environment().items() if name.startswith("TACIT_")}
    admin = {"name": "owner", "password": password, "token": lab.token}
    print(json.dumps({"url": lab.url, **admin, "environment": own}), flush=True)
    sys.stdin.read()
