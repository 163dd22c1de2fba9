"""Serving the teacher's pages on loopback until the teacher stops it."""

import secrets
import socket
import threading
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
from grader.review.app import routes
from grader.review.pages import explain
from grader.review.session import ReviewSession
from grader.store import Store

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(20_000, 32_000)  # above those that browsers block, below those lent at random


class Server:
    """Listens from the moment it is made, so its address can be opened before `run` begins."""

    def __init__(self, app: ASGIApp, close: Callable[[], None], folder: Path, port: int) -> None:
        self._socket = _listen(port) if port else _listen_for(folder)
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


class Review:
    """One class's pages. Each part of an exam is reviewed as an assignment is."""

    def __init__(self, store: Store, say: Callable[[str], None]) -> None:
        self.store, self._say = store, say
        self._opened: dict[Path, tuple[ReviewSession, ASGIApp]] = {}
        self._lock = threading.Lock()
        self.sessions()  # with nothing graded this fails, before anything listens

    def sessions(self) -> dict[str, ReviewSession]:
        """By the name of the part, which is empty where there are none."""
        store = self.store
        if store.rubric.parts and not store.parts:
            raise GraderError(f"No part of {store.folder} is graded yet. Run `grader grade` again.")
        return {name: self._open(each)[0] for name, each in (store.parts or {"": store}).items()}

    def _open(self, store: Store) -> tuple[ReviewSession, ASGIApp]:
        with self._lock:
            if store.folder not in self._opened:
                session = ReviewSession(store, self._say)
                session.writer.start()
                app = Starlette(routes=routes(session), exception_handlers={GraderError: explain})
                self._opened[store.folder] = session, app
            return self._opened[store.folder]

    def close(self) -> None:
        for session, _ in self._opened.values():
            session.writer.close()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        sessions = self.sessions()
        part = Request(scope).query_params.get("part") or next(iter(sessions))
        app: ASGIApp = PlainTextResponse("The exam has no such part now. Open it again.", 404)
        if part in sessions:
            app = self._open(sessions[part].store)[1]
        await app({**scope, "part": part, "parts": list(filter(None, sessions))}, receive, send)


class ReviewServer(Server):
    def __init__(self, store: Store, say: Callable[[str], None], port: int = 0) -> None:
        review = Review(store, say)
        try:
            super().__init__(review, review.close, store.folder, port)
        except GraderError:
            review.close()
            raise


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
