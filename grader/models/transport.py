"""One HTTP client for a service, and a look at what its server really sent.

AG2 drops token probabilities and each SDK has errors of its own, so both are read from the wire.
What AG2 or an SDK has no way to ask for is added there.
"""

import json
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from types import ModuleType
from typing import Any

from grader.models.spec import is_loopback

Body = dict[str, Any]

# `retry.py` times the whole call; this only tells a dead address from a slow model.
_TIMEOUTS = {"connect": 10.0, "read": None, "write": None, "pool": None}


@dataclass
class Exchange:
    amend: Callable[[Body], Body]  # what is sent, from what the SDK wrote
    sent: bool = False
    status: int | None = None  # None until a whole reply has arrived
    headers: dict[str, str] = field(default_factory=dict)
    text: str = ""

    def payload(self) -> dict[str, Any]:
        try:
            value = json.loads(self.text)
        except ValueError:
            return {}
        if isinstance(value, list) and value:  # Google wraps some errors in a list
            value = value[0]
        return value if isinstance(value, dict) else {}


_current: ContextVar[Exchange] = ContextVar("exchange")


@contextmanager
def recording(amend: Callable[[Body], Body]) -> Iterator[Exchange]:
    """Record the request that this task makes, whatever other tasks are sending."""
    token = _current.set(exchange := Exchange(amend))
    try:
        yield exchange
    finally:
        _current.reset(token)


def http_client(library: ModuleType, url: str) -> Any:
    """`library` is httpx or its fork httpx2, whichever the SDK takes."""
    # Loading the certificates is slow. Plain HTTP on this machine needs none, so it trusts none.
    needs_none = is_loopback(url) and url.startswith("http://")
    return library.AsyncClient(
        verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if needs_none else True,
        limits=library.Limits(
            max_connections=None, max_keepalive_connections=None, keepalive_expiry=30
        ),
        trust_env=not is_loopback(url),  # an essay meant for this machine goes through no proxy
        event_hooks={"request": [partial(_on_request, library)], "response": [_on_response]},
    )


async def _on_request(library: ModuleType, request: Any) -> None:
    request.extensions["timeout"] = _TIMEOUTS
    exchange = _current.get()
    written = json.loads(request.content)
    if (amended := exchange.amend(written)) is not written:
        body = json.dumps(amended).encode()
        request.stream = library.ByteStream(body)
        request.headers["Content-Length"] = str(len(body))
    exchange.sent = True


async def _on_response(response: Any) -> None:
    await response.aread()
    exchange = _current.get()
    exchange.status = response.status_code
    exchange.headers = dict(response.headers)
    exchange.text = response.text
