"""Serving the review page on loopback until the teacher stops it."""

import secrets
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import uvicorn
from starlette.applications import Starlette

from grader.errors import GraderError
from grader.review.app import explain, routes
from grader.review.desk import Desk
from grader.review.guard import Guard
from grader.store import Store

LOOPBACK = "127.0.0.1"


class ReviewServer:
    """Listens from the moment it is made, so its address can be opened before `run` begins."""

    def __init__(self, store: Store, say: Callable[[str], None], port: int = 0) -> None:
        self.title = store.rubric.title  # with nothing graded this fails, before anything listens
        self._desk = Desk(store, say)
        self._socket = _listen(port)
        port, token = self._socket.getsockname()[1], secrets.token_urlsafe(24)
        self.address = f"http://{LOOPBACK}:{port}/?token={token}"
        app = Starlette(
            routes=routes(self._desk),
            exception_handlers={GraderError: explain},
            lifespan=self._lifespan,
        )
        # An access log would hold the token and the students' ids.
        config = uvicorn.Config(
            Guard(app, token, port),
            log_level="error",
            access_log=False,
            proxy_headers=False,
            ws="none",
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        with self._socket:
            self._server.run(sockets=[self._socket])

    def stop(self) -> None:
        self._server.should_exit = True

    @asynccontextmanager
    async def _lifespan(self, _: Starlette) -> AsyncIterator[None]:
        # Uvicorn raises the signal again once it has shut down, so this is the last safe moment.
        yield
        self._desk.writer.close()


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
