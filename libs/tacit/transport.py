"""Requests to the REST API, with every failure turned into a `TacitError`."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import httpx
from pydantic_core import to_json

from tacit.errors import TacitError, UnavailableError
from tacit.files import written_whole
from tacit.progress import transferring

if TYPE_CHECKING:
    import pyarrow as pa

Content = TypeVar("Content")

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_AWAY = (502, 503, 504)
_RETRY_SECONDS = 0.5
_CHUNK_BYTES = 2**20


class Transport:
    def __init__(self, url: str, token: str) -> None:
        self.url = url.rstrip("/")
        self.patience = 0.0
        """For how many seconds a request that changes nothing waits out a server's restart."""
        if not self.url.startswith(("http://", "https://")):
            raise TacitError(f"“{url}” is no address. Begin it with https:// or http://.")
        try:
            self._http = httpx.Client(
                base_url=f"{self.url}/api/v1",
                headers={"Authorization": f"Bearer {token.strip()}".strip()},
                timeout=httpx.Timeout(300, connect=10),
                # A proxy could not reach this machine's server, and would see the token.
                trust_env=httpx.URL(url).host not in _LOOPBACK,
            )
        except (httpx.InvalidURL, UnicodeError):
            raise TacitError("The address or the token holds a character that it cannot.") from None

    def json(self, method: str, path: str, body: object = None, **query: object) -> Any:
        return self._request(method, path, _json_of, params=query, **_encoded(body))

    def arrow(self, method: str, path: str, body: object = None) -> "pa.Table":
        import pyarrow as pa

        content = self._request(method, path, httpx.Response.read, **_encoded(body))
        return pa.ipc.open_stream(content).read_all()

    def upload(self, path: str, file: Path, **query: object) -> Any:
        given = {name: value for name, value in query.items() if value is not None}
        if not file.is_file():
            raise TacitError(f"There is no file at {file}.")
        size = file.stat().st_size
        if size > _CHUNK_BYTES:
            # A refusal of the upload itself would be read only after all of it had been sent.
            self.json("GET", f"{path.rpartition('/')[0]}/room", size=size)
        with file.open("rb") as content:
            chunks = iter(partial(content.read, _CHUNK_BYTES), b"")
            with transferring(f"Uploading {given.get('name', file.name)}", chunks, size) as body:
                headers = {"Content-Length": str(size), "Content-Type": "application/octet-stream"}
                return self._request(
                    "POST", path, _json_of, params=given, content=body, headers=headers
                )

    def download(self, path: str, file: Path) -> None:
        def save(response: httpx.Response) -> None:
            size = int(response.headers.get("content-length", 0)) or None
            chunks = transferring(f"Saving {file.name}", response.iter_bytes(), size)
            with written_whole(file) as sink, chunks as body:
                sink.writelines(body)

        self._request("GET", path, save)

    def close(self) -> None:
        self._http.close()

    def _request(
        self, method: str, path: str, read: Callable[[httpx.Response], Content], **options: Any
    ) -> Content:
        deadline = None
        while True:
            try:
                return self._attempt(method, path, read, **options)
            except UnavailableError:
                deadline = deadline or time.monotonic() + self.patience
                if method != "GET" or time.monotonic() >= deadline:
                    raise
                time.sleep(_RETRY_SECONDS)

    def _attempt(
        self, method: str, path: str, read: Callable[[httpx.Response], Content], **options: Any
    ) -> Content:
        if self._http.is_closed:
            raise TacitError("The lab has been closed. Fetch results inside its `with` block.")
        try:
            with self._http.stream(method, path, **options) as response:
                if response.is_success:
                    return read(response)
                kind = UnavailableError if response.status_code in _AWAY else TacitError
                if response.headers.get("content-type") == "application/problem+json":
                    raise kind.of(_json_of(response))
                raise kind(f"{self.url} answered {response.status_code}. Is Tacit running there?")
        except httpx.TransportError as error:
            raise UnavailableError(f"Tacit at {self.url} cannot be reached: {error}") from error


def _json_of(response: httpx.Response) -> Any:
    try:
        return response.json() if response.read() else None
    except ValueError:
        raise TacitError(f"{response.url} did not answer with JSON. Is Tacit there?") from None


def _encoded(body: object) -> dict[str, Any]:
    if body is None:
        return {}
    # NumPy's and pandas' scalars and arrays all have `tolist`.
    content = to_json(body, fallback=lambda value: value.tolist())
    return {"content": content, "headers": {"Content-Type": "application/json"}}
