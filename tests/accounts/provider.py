"""An OpenID Connect provider on loopback, which vouches for whomever a test names."""

import base64
import hashlib
import json
import secrets
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import ECKey

CLIENT_ID, CLIENT_SECRET = "tacit", "client-secret"


def new_key():
    return ECKey.generate_key("P-256", {"kid": "current"})


def s256(verifier):
    """RFC 7636, section 4.2."""
    return base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).decode().rstrip("=")


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Endpoints)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.key, self.grants = new_key(), {}

    def approve(self, url, key=None, **claims):
        """Stand in for the sign-in page at `url`, and return where it sends the browser."""
        assert url.startswith(f"{self.url}/authorize?")
        asked, code = dict(parse_qsl(urlsplit(url).query)), secrets.token_hex()
        assert (asked["response_type"], asked["code_challenge_method"]) == ("code", "S256")
        now = int(time.time())
        usual = {"iss": self.url, "aud": CLIENT_ID, "iat": now, "exp": now + 600}
        claims = usual | {"nonce": asked["nonce"]} | claims
        id_token = jwt.encode({"alg": "ES256", "kid": "current"}, claims, key or self.key)
        self.grants[code, asked["code_challenge"], asked["redirect_uri"]] = id_token
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"


class Endpoints(BaseHTTPRequestHandler):
    def do_GET(self):
        url = self.server.url
        documents = {
            "/keys": {"keys": [self.server.key.as_dict(private=False)]},
            "/.well-known/openid-configuration": {
                "issuer": url,
                "authorization_endpoint": f"{url}/authorize",
                "token_endpoint": f"{url}/token",
                "jwks_uri": f"{url}/keys",
                "id_token_signing_alg_values_supported": ["ES256"],
            },
        }
        self.answer(200, documents[self.path])

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        client = base64.b64decode(self.headers["Authorization"].removeprefix("Basic ")).decode()
        grant = form["code"], s256(form["code_verifier"]), form["redirect_uri"]
        id_token = self.server.grants.pop(grant, None)
        if id_token and client == f"{CLIENT_ID}:{CLIENT_SECRET}":
            self.answer(200, {"access_token": "a", "token_type": "Bearer", "id_token": id_token})
        else:
            self.answer(400, {"error": "invalid_grant"})

    def answer(self, status, body):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass
