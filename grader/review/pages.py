"""What every page of the server shares: its addresses, its headers and its way with messages."""

import re
import secrets
from functools import partial
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from grader.outputs.pages import template

PRIVATE = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+")
_FOR_A_TERMINAL = re.compile(r"`grader |(?<![\w-])--[a-z]|\bcommand again|judge_from")


def link(request: Request, path: str, **query: object) -> str:
    """An address with the token. Unless told otherwise, it keeps the class, part and mode."""
    asked = request.query_params
    kept: dict[str, object] = {key: asked.get(key) for key in ("in", "blind", "only")}
    kept |= {"part": request.scope.get("part"), **query, "token": asked["token"]}
    given = {key: 1 if value is True else value for key, value in kept.items() if value}
    return f"{path}?{urlencode(given)}"


def for_page(message: str) -> str:
    """Without the sentences that name a command or an option, where the page has a button."""
    kept = [each for each in _SENTENCE_END.split(message) if not _FOR_A_TERMINAL.search(each)]
    return " ".join(kept) or message


def render(name: str, package: str = "grader.review", /, **values: object) -> str:
    return template(name, package).render(values, for_page=for_page)


def page(
    request: Request, name: str, package: str = "grader.review", status: int = 200, **values: object
) -> Response:
    nonce = secrets.token_urlsafe()
    policy = (
        f"default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; "
        "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    )
    shared = {"nonce": nonce, "link": partial(link, request), "query": request.query_params}
    html = render(name, package, **shared | values)
    return HTMLResponse(html, status, PRIVATE | {"Content-Security-Policy": policy})


def explain(request: Request, error: Exception) -> Response:
    if request.method == "POST":
        return JSONResponse({"error": str(error)}, 400)
    return page(request, "review_error.html", status=400, message=str(error))
