"""The review page's addresses, and what each one answers."""

import math
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pydantic import TypeAdapter, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import (
    HTMLResponse,
    JSONResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
)
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from grader.errors import GraderError
from grader.outputs.feedback import own_page
from grader.review.marking import Change
from grader.review.pages import PRIVATE, explain, link, page, render
from grader.review.session import ReviewSession
from grader.review.whole_class import NAMED_MOVES, preview, unchecked
from grader.store import Store
from grader.text.display import printable, quoted
from grader.text.names import Name

PAGE_SIZE = 200
_CHANGE = TypeAdapter(Change)


class ReviewApp:
    """One class's pages. Each part of an exam is reviewed as an assignment is."""

    def __init__(self, store: Store, say: Callable[[str], None]) -> None:
        self.store, self._say = store, say
        self._sessions: dict[Path, ReviewSession] = {}
        self._lock = threading.Lock()
        self.sessions()  # with nothing graded this fails, before anything listens

    def sessions(self) -> dict[str, ReviewSession]:
        """By the name of the part, which is empty where there are none."""
        store = self.store
        if store.rubric.parts and not store.parts:
            raise GraderError(f"No part of {store.folder} is graded yet. Run `grader grade` again.")
        return {name: self._session(each) for name, each in (store.parts or {"": store}).items()}

    def _session(self, store: Store) -> ReviewSession:
        with self._lock:
            if store.folder not in self._sessions:
                self._sessions[store.folder] = ReviewSession(store, self._say)
            return self._sessions[store.folder]

    def close(self) -> None:
        for session in self._sessions.values():
            session.writer.close()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        sessions = self.sessions()
        part = Request(scope).query_params.get("part") or next(iter(sessions))
        gone = PlainTextResponse("The exam has no such part now. Open it again.", 404)
        app: ASGIApp = _APP if part in sessions else gone
        await app({**scope, "part": part, "sessions": sessions}, receive, send)


class _Handler:
    """Answers one request. Each public method is an address in `_PAGES` or `_ACTIONS`."""

    def __init__(self, request: Request, body: bytes) -> None:
        self._request, self._body, self._query = request, body, request.query_params
        self._session: ReviewSession = request.scope["sessions"][request.scope["part"]]
        self._id, self._blind = self._query.get("id", ""), self._query.get("blind") == "1"

    def answer(self, method: "Callable[[_Handler], Response]") -> Response:
        with self._session.lock:
            return method(self)

    def start(self) -> Response:
        self._session.refresh()
        return self.next_unmarked()

    def next_unmarked(self) -> Response:
        after, only = self._query.get("after"), self._query.get("only")
        found = self._session.next_unmarked(after, blind=self._blind, only=only)
        address = link(self._request, "/essay", id=found)
        if found is None and "in" in self._query:
            address = link(self._request, "/check", blind=None, only=None, part=None)
        elif found is None:
            address = link(self._request, "/list")
        return RedirectResponse(address, 303)

    def essay(self) -> Response:
        view, queue = self._session.show(self._id, blind=self._blind), self._session.queue
        place = queue.place(view.result.id, blind=self._blind)
        previous, following = (queue.at(place + step, blind=self._blind) for step in (-1, 1))
        return self._page(
            "review.html", view=view, place=place, previous=previous, following=following
        )

    def picture(self) -> Response:
        store = self._session.whole
        found = store.attached(store.result(self._id).essay, self._query.get("name", ""))
        if found is None:
            raise GraderError("That picture is not kept with these results. Reload the page.")
        return Response(found, media_type="image/jpeg", headers={"Cache-Control": "no-store"})

    def student(self) -> Response:
        """As it would be handed back."""
        result = self._session.whole.result(self._id)
        if result.score is None:
            raise GraderError("This essay has no grade yet, so there is no page for it.")
        self._session.seen.add(self._id)
        policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"
        return HTMLResponse(own_page(result), headers=PRIVATE | {"Content-Security-Policy": policy})

    def class_list(self) -> Response:
        self._session.refresh()
        search = self._query.get("search", "").strip()
        wanted = Name.of(search).plain_words
        found = [
            (place, entry)
            for place, entry in enumerate(self._session.queue.entries(blind=self._blind), 1)
            if all(word in entry.searchable for word in wanted)
        ]
        pages = max(1, math.ceil(len(found) / PAGE_SIZE))
        asked = self._query.get("page", "")[:9]
        number = min(max(int(asked), 1), pages) if asked.isdecimal() else 1
        return self._page(
            "review_list.html",
            entries=found[(number - 1) * PAGE_SIZE : number * PAGE_SIZE],
            search=search,
            page=number,
            pages=pages,
            check=self._session.store.check(),
            folder=quoted(self._session.whole.folder),
        )

    def mark(self) -> Response:
        try:
            change = _CHANGE.validate_json(self._body)
        except ValidationError as error:
            raise GraderError("The change could not be read. Reload the page.") from error
        notice = self._session.save(self._id, change, blind=self._blind)
        view = self._session.show(self._id, blind=self._blind)
        html = render(self._request, "review_saved.html", self._class_facts() | {"view": view})
        return JSONResponse({"html": html, "notice": notice})

    def waive_penalty(self) -> Response:
        """This is no review of the essay, so it leaves the mark alone."""
        session = self._session
        session.whole.waive_penalty(self._id, self._query.get("waived") == "1")
        session.queue.update(session.store.result(self._id))
        session.writer.after_a_pause()
        return JSONResponse({})

    def reword_note(self) -> Response:
        """With no text, the machine's own words come back."""
        text = printable(self._query["text"]).strip() if "text" in self._query else None
        self._session.store.reword_note(self._query.get("note", ""), text)
        self._session.writer.after_a_pause()
        return JSONResponse({})

    def preview_fit(self) -> Response:
        found = preview(self._session.store)
        named = [] if self._blind else found.moves[:NAMED_MOVES]  # a move shows a machine's score
        self._session.seen.update(each.id for each in named)
        return self._dialog("fit_preview", preview=found, named=named)

    def recalibrate(self) -> Response:
        return self._rescored("fitted", calibration=self._session.decisions.recalibrate())

    def undo_recalibration(self) -> Response:
        self._session.decisions.undo_recalibration()
        return self._rescored("unfitted")

    def preview_accepting(self) -> Response:
        return self._dialog("accept_preview", unchecked=unchecked(self._session.store.results()))

    def accept_class(self) -> Response:
        accepted = self._query.get("undo") != "1"
        self._session.store.accept_class(accepted)
        return self._rescored("accepted" if accepted else "unaccepted")

    def score_row(self) -> Response:
        row, score = self._query.get("row", ""), self._query.get("score", "")
        scored = self._session.decisions.score_row(row, score, overwrite="overwrite" in self._query)
        return self._rescored("scored", essays=scored)

    def undo_row(self) -> Response:
        self._session.decisions.undo_row()
        return self._rescored("unscored")

    def _rescored(self, stage: str, **values: object) -> Response:
        self._session.rescored()
        return self._dialog(stage, **values)

    def _dialog(self, stage: str, **values: object) -> Response:
        values |= {"rubric": self._session.store.rubric, "decisions": self._session.decisions}
        html = render(self._request, "review_dialog.html", values | {"stage": stage})
        return JSONResponse({"html": html})

    def _page(self, name: str, **values: object) -> Response:
        return page(self._request, name, self._class_facts() | values)

    def _class_facts(self) -> dict[str, object]:
        session, scope = self._session, self._request.scope
        return {
            "sample": session.sample,
            "blind": self._blind,
            "part": scope["part"],
            "exam_parts": list(filter(None, scope["sessions"])),
            "queue": session.queue,
            "rubric": session.store.rubric,
            "engine": session.store.setup.engine,
            "warnings": session.writer.warnings,
        }


async def _answer(method: Callable[[_Handler], Response], request: Request) -> Response:
    return await run_in_threadpool(_Handler(request, await request.body()).answer, method)


_PAGES = {
    "/": _Handler.start,
    "/next": _Handler.next_unmarked,
    "/essay": _Handler.essay,
    "/picture": _Handler.picture,
    "/student": _Handler.student,
    "/list": _Handler.class_list,
}
_ACTIONS = {
    "/mark": _Handler.mark,
    "/penalty": _Handler.waive_penalty,
    "/recalibrate": _Handler.recalibrate,
    "/recalibrate/preview": _Handler.preview_fit,
    "/recalibrate/undo": _Handler.undo_recalibration,
    "/class/preview": _Handler.preview_accepting,
    "/class/accept": _Handler.accept_class,
    "/class/row": _Handler.score_row,
    "/class/row/undo": _Handler.undo_row,
    "/class/note": _Handler.reword_note,
}
_APP = Starlette(
    routes=[
        *(Route(path, partial(_answer, method)) for path, method in _PAGES.items()),
        *(Route(path, partial(_answer, do), methods=["POST"]) for path, do in _ACTIONS.items()),
    ],
    exception_handlers={GraderError: explain},
)
