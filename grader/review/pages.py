"""What every page of the server shares: its addresses, its headers and its way with messages."""

import re
import secrets
from collections.abc import Callable, Mapping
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
_SENTENCE = re.compile(r"(\S.*?(?:[.?!](?=\s)|$))", re.MULTILINE)
# What a message asks for in a terminal's words, and the same in the words of `grader open`.
_IN_WORKSPACE = {
    r"\brun (the (same )?)?(`grader grade` )?(command |on this essay )?again": "grade again",
    r"\brun the same command\b": "grade again",
    r"\badd --transcribe-model( with a vision model)?": "let a hosted model read scans",
    r"--base-url": "server address",
    r" \((see )?--[a-z-]+\)|: add --model": "",
}


def link(request: Request, path: str, **query: object) -> str:
    """An address with the token. Unless told otherwise, it keeps the class, part and mode."""
    asked = request.query_params
    kept: dict[str, object] = {key: asked.get(key) for key in ("in", "blind", "only")}
    kept |= {"part": request.scope.get("part"), **query, "token": asked["token"]}
    given = {key: 1 if value is True else value for key, value in kept.items() if value}
    return f"{path}?{urlencode(given)}"


def without_sentences(pattern: str, message: str) -> str:
    """The whole message, if nothing else would be left."""
    kept = _SENTENCE.sub(lambda each: "" if re.search(pattern, each[0]) else each[0], message)
    return message if kept == message else re.sub(r"(?<=\S)  +", " ", kept).strip() or message


def for_review(message: str) -> str:
    """Messages are written for a terminal. The page has buttons for marking and calibrating."""
    message = message.replace(" in `grader review`", "")
    return without_sentences(r"`grader (review|show|calibrate(?! RESULTS --undo))", message)


def for_workspace(message: str) -> str:
    """Under `grader open` grading has a button too, and no option can be typed."""
    for pattern, words in _IN_WORKSPACE.items():
        message = re.sub(pattern, words, message)
        message = re.sub(pattern, words.capitalize(), message, flags=re.IGNORECASE)
    return without_sentences(r"`grader |(?<![\w-])--[a-z]", for_review(message))


def _rewording(request: Request) -> Callable[[str], str]:
    is_workspace = "in" in request.query_params or "sessions" not in request.scope
    return for_workspace if is_workspace else for_review


def render(request: Request, name: str, values: Mapping[str, object]) -> str:
    found = template(name, _rewording(request))
    return found.render(values, link=partial(link, request), query=request.query_params)


def page(request: Request, name: str, values: Mapping[str, object], status: int = 200) -> Response:
    nonce = secrets.token_urlsafe()
    policy = (
        f"default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; "
        "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    )
    html = render(request, name, {**values, "nonce": nonce})
    return HTMLResponse(html, status, PRIVATE | {"Content-Security-Policy": policy})


def explain(request: Request, error: Exception) -> Response:
    if request.method == "POST":
        return JSONResponse({"error": _rewording(request)(str(error))}, 400)
    return page(request, "review_error.html", {"message": str(error)}, 400)
