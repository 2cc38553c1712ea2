"""More users for a deployment, made without the cost of a password."""

import secrets

from tacit_api.auth import credentials
from tacit_store.tables.people import Membership, User


def add_user(deployment, project_id=None, role=None, **columns):
    """Returns the user's token."""
    with deployment.store.transaction() as db:
        db.add(user := User(**{"name": secrets.token_hex()} | columns))
        db.flush()
        if role:
            db.add(Membership(user_id=user.id, project_id=project_id, role=role))
        return credentials.issue(db, user.id, "token", None, "Tests")


def bearer(token):
    return {"Authorization": f"Bearer {token}"}
