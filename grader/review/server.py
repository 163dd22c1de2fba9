"""Serving the teacher's pages on loopback until the teacher stops it."""

import secrets
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.routing import Mount
from starlette.types import ASGIApp, Receive, Scope, Send

from grader.domain.essay import digest
from grader.errors import GraderError

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(20_000, 32_000)  # above those that browsers block, below those lent at random


class Server:
    """Listens from the moment it is made, so its address can be opened before `run` begins."""

    def __init__(self, app: ASGIApp, close: Callable[[], None], folder: Path, port: int) -> None:
        try:
            self._socket = _listen(port) if port else _listen_for(folder)
        except GraderError:
            close()
            raise
        port, token = self._socket.getsockname()[1], secrets.token_urlsafe(24)
        self.address = f"http://{LOOPBACK}:{port}/?token={token}"

        @asynccontextmanager
        async def lifespan(_: Starlette) -> AsyncIterator[None]:
            yield
            close()  # Uvicorn raises the signal again afterwards, so this is the last safe moment

        guarded = AccessControl(Starlette(routes=[Mount("", app)], lifespan=lifespan), token, port)
        # An access log would hold the token and the students' ids.
        config = uvicorn.Config(
            guarded, log_level="error", access_log=False, proxy_headers=False, ws="none"
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        with self._socket:
            self._server.run(sockets=[self._socket])

    def stop(self) -> None:
        self._server.should_exit = True


class AccessControl:
    """Only the teacher's own browser tab may read or change grades.

    The token stays in the address: a cookie would be sent to every other local port too.
    """

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app = app
        self._token = token.encode()
        suffix = "" if port == 80 else f":{port}"
        self._hosts = {f"127.0.0.1{suffix}", f"localhost{suffix}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (refusal := self._refusal(Request(scope))):
            await PlainTextResponse(refusal, 403)(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _refusal(self, request: Request) -> str | None:
        host = request.headers.get("host", "").lower()
        if host not in self._hosts:
            return "This page answers only at the address that the command printed."
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return "Requests from other sites are refused."
        if not secrets.compare_digest(request.query_params.get("token", "").encode(), self._token):
            return "Open the whole address that the command printed. It changes at each start."
        return None


def _listen_for(folder: Path) -> socket.socket:
    """The same port each time, if it is free: the browser keeps unsaved words by port."""
    usual = USUAL_PORTS[int(digest(str(folder.resolve())), 16) % len(USUAL_PORTS)]
    try:
        return _listen(usual)
    except GraderError:
        return _listen(0)


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise GraderError(
            f"Port {port} is in use or not allowed. Choose another, or leave out --port."
        ) from error
    # Without this, each reply waits about 40 ms between its headers and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
