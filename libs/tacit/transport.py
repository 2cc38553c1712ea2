"""Requests to the REST API, with every failure turned into a `TacitError`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx
import pyarrow as pa
from pydantic_core import to_json

from tacit.errors import TacitError

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Transport:
    def __init__(self, url: str, token: str) -> None:
        self.url = url.rstrip("/")
        self._http = httpx.Client(
            base_url=f"{self.url}/api/v1",
            headers={"Authorization": f"Bearer {token}"},
            timeout=httpx.Timeout(300, connect=10),
            # A proxy could not reach this machine's server, and would see the token.
            trust_env=httpx.URL(url).host not in _LOOPBACK,
        )

    def json(self, method: str, path: str, body: object = None, **query: object) -> Any:
        with self._response(method, path, params=query, **_encoded(body)) as response:
            return response.json() if response.read() else None

    def arrow(self, method: str, path: str, body: object = None) -> pa.Table:
        with self._response(method, path, **_encoded(body)) as response:
            return pa.ipc.open_stream(response.read()).read_all()

    def upload(self, path: str, file: Path, **query: object) -> Any:
        given = {name: value for name, value in query.items() if value is not None}
        with (
            file.open("rb") as content,
            self._response("POST", path, params=given, content=content) as response,
        ):
            response.read()
            return response.json()

    def download(self, path: str, file: Path) -> None:
        with self._response("GET", path) as response, file.open("wb") as sink:
            sink.writelines(response.iter_bytes())

    def close(self) -> None:
        self._http.close()

    @contextmanager
    def _response(self, method: str, path: str, **options: Any) -> Iterator[httpx.Response]:
        if self._http.is_closed:
            raise TacitError("The lab has been closed. Fetch results inside its `with` block.")
        try:
            with self._http.stream(method, path, **options) as response:
                if response.is_success:
                    yield response
                elif response.headers.get("content-type") == "application/problem+json":
                    response.read()
                    raise TacitError.of(response.json())
                else:
                    raise TacitError(f"{self.url} answered {response.status_code}. Is it Tacit?")
        except httpx.TransportError as error:
            raise TacitError(f"Tacit at {self.url} cannot be reached: {error}") from error


def _encoded(body: object) -> dict[str, Any]:
    if body is None:
        return {}
    # NumPy's and pandas' scalars and arrays all have `tolist`.
    content = to_json(body, fallback=lambda value: value.tolist())
    return {"content": content, "headers": {"Content-Type": "application/json"}}
