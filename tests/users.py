"""More users for an embedded server, which has only its owner."""

import hashlib
import secrets

from tacit_store.settings import Settings
from tacit_store.store import Store
from tacit_store.tables.people import Credential, Membership, User


def add_user(home, project_id=None, role=None):
    """Returns the user's token."""
    store, token = Store(Settings.embedded(home)), secrets.token_hex()
    with store.transaction() as db:
        db.add(user := User(name=secrets.token_hex()))
        db.flush()
        digest = hashlib.sha256(token.encode()).hexdigest()
        db.add(Credential(user_id=user.id, kind="token", digest=digest))
        if role:
            db.add(Membership(user_id=user.id, project_id=project_id, role=role))
    store.engine.dispose()
    return token


def bearer(token):
    return {"Authorization": f"Bearer {token}"}
