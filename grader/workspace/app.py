"""The addresses: `views` show the steps, `actions` are their buttons, and the rest review."""

from collections.abc import Callable
from functools import partial

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.types import Receive, Scope, Send

from grader.errors import GraderError
from grader.files.limits import ZIP_ENTRIES
from grader.review.pages import explain
from grader.workspace.actions import ACTIONS
from grader.workspace.desk import Desk, Visit
from grader.workspace.views import LARGEST_UPLOAD, VIEWS


def application(desk: Desk) -> Starlette:
    async def review(scope: Scope, receive: Receive, send: Send) -> None:
        assignment = desk.assignment(Request(scope).query_params.get("in", ""))
        await desk.review(assignment)(scope, receive, send)

    views = [Route(path, partial(_show, desk, view)) for path, view in VIEWS.items()]
    posts = [Route(path, partial(_do, desk, do), methods=["POST"]) for path, do in ACTIONS.items()]
    return Starlette(
        routes=[*views, *posts, Mount("", review)],
        exception_handlers={GraderError: explain, OSError: _explain_disk},
        max_body_size=LARGEST_UPLOAD,
    )


def _show(desk: Desk, view: Callable[[Visit], Response], request: Request) -> Response:
    return view(Visit(desk, request, request.query_params))


async def _do(desk: Desk, action: Callable[[Visit], str], request: Request) -> Response:
    """An action returns the address to go to next."""

    def act(visit: Visit) -> str:
        with desk.changing:
            return action(visit)

    async with request.form(max_files=ZIP_ENTRIES) as form:
        said = {key: value for key, value in form.items() if isinstance(value, str)}
        files = [each for each in form.getlist("files") if isinstance(each, UploadFile)]
        uploads = [(each.filename, each.file) for each in files if each.filename]
        visit = Visit(desk, request, dict(request.query_params) | said, list(uploads))
        return JSONResponse({"go": await run_in_threadpool(act, visit)})


def _explain_disk(request: Request, error: Exception) -> Response:
    cause = getattr(error, "strerror", None) or error
    return explain(request, GraderError(f"A file could not be read or written: {cause}."))
