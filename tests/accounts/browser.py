import itertools
import secrets
import ssl

import httpx

PASSWORD = "a long enough password"

_addresses = (f"2001:db8::{number:x}" for number in itertools.count(1))
# Loading the usual certificates would take longer than most tests.
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Browser(httpx.Client):
    """It keeps cookies, and the lab's proxy seems to report an address of its own for it."""

    def __init__(self, url):
        headers = {"Origin": url, "X-Forwarded-For": next(_addresses)}
        super().__init__(
            base_url=f"{url}/api/v1",
            headers=headers,
            timeout=120,
            trust_env=False,
            verify=_NO_CERTIFICATES,
        )

    @property
    def me(self):
        return self.get("/session").json()["me"]

    def sign_in(self, name, password=PASSWORD):
        return self.post("/session", json={"name": name, "password": password})

    def accept(self, invitation, password=PASSWORD):
        body = {"invitation": secret_of(invitation), "password": password}
        return self.post("/invitations/accept", json=body)

    def invite(self, **choices):
        return self.post("/users", json={"name": secrets.token_hex(4)} | choices).json()

    def new_token(self, **choices):
        return self.post("/me/tokens", json={"name": "Notebook"} | choices).json()


def secret_of(invitation):
    return invitation["link"].partition("#")[2]
