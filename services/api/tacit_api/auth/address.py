from starlette.requests import HTTPConnection

from tacit_store.settings import Settings


def public_address(request: HTTPConnection) -> str:
    """Where browsers reach the server, which behind a proxy is not where it listens."""
    settings: Settings = request.app.state.store.settings
    return (settings.public_url or str(request.base_url)).rstrip("/")
