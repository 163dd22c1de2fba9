"""The review page's addresses, and what each one answers."""

import math
from functools import partial

from pydantic import TypeAdapter, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from grader.domain.mark import Calibration
from grader.errors import GraderError
from grader.measurement.calibration import agreement
from grader.outputs.feedback import own_page
from grader.review.marking import Change
from grader.review.pages import PRIVATE, link, page, render
from grader.review.session import ReviewSession
from grader.review.whole_class import unchecked
from grader.text.display import quoted
from grader.text.names import Name

PAGE_SIZE = 200
_CHANGE = TypeAdapter(Change)


def routes(session: ReviewSession) -> list[Route]:
    pages = Pages(session)
    return [
        Route("/", pages.start),
        Route("/next", pages.next_unmarked),
        Route("/essay", pages.essay),
        Route("/picture", pages.picture),
        Route("/student", pages.student),
        Route("/list", pages.queue),
        Route("/mark", pages.mark, methods=["POST"]),
        Route("/penalty", pages.penalty, methods=["POST"]),
        Route("/recalibrate", pages.recalibrate, methods=["POST"]),
        Route("/recalibrate/preview", pages.preview, methods=["POST"]),
        Route("/recalibrate/undo", pages.undo, methods=["POST"]),
        Route("/class/preview", pages.preview_class, methods=["POST"]),
        Route("/class/accept", pages.accept_class, methods=["POST"]),
        Route("/class/row", pages.score_everyone, methods=["POST"]),
        Route("/class/row/undo", pages.unscore_everyone, methods=["POST"]),
        Route("/class/note", pages.reword_note, methods=["POST"]),
    ]


class Pages:
    def __init__(self, session: ReviewSession) -> None:
        self._session = session

    def start(self, request: Request) -> Response:
        self._session.refresh()
        return self.next_unmarked(request)

    def next_unmarked(self, request: Request) -> Response:
        after, only = (request.query_params.get(key) for key in ("after", "only"))
        found = self._session.next_unmarked(after, blind=_is_blind(request), only=only)
        address = link(request, "/essay", id=found)
        if found is None and "in" in request.query_params:
            address = link(request, "/check", blind=None, only=None, part=None)
        elif found is None:
            address = link(request, "/list")
        return RedirectResponse(address, 303)

    def essay(self, request: Request) -> Response:
        blind = _is_blind(request)
        view = self._session.show(request.query_params.get("id", ""), blind=blind)
        queue = self._session.queue
        place = queue.place(view.result.id, blind=blind)
        return self._class_page(
            request,
            "review.html",
            view=view,
            place=place,
            previous=queue.at(place - 1, blind=blind),
            following=queue.at(place + 1, blind=blind),
        )

    def picture(self, request: Request) -> Response:
        asked = request.query_params
        found = self._session.picture(asked.get("id", ""), asked.get("name", ""))
        if found is None:
            raise GraderError("That picture is not kept with these results. Reload the page.")
        return Response(found, media_type="image/jpeg", headers={"Cache-Control": "no-store"})

    def student(self, request: Request) -> Response:
        """As it would be handed back."""
        result = self._session.as_handed_back(request.query_params.get("id", ""))
        policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"
        return HTMLResponse(own_page(result), headers=PRIVATE | {"Content-Security-Policy": policy})

    def queue(self, request: Request) -> Response:
        self._session.refresh()
        search = request.query_params.get("search", "").strip()
        wanted = Name.of(search).plain_words
        found = [
            (place, entry)
            for place, entry in enumerate(self._session.queue.entries(blind=_is_blind(request)), 1)
            if all(word in entry.searchable for word in wanted)
        ]
        pages = max(1, math.ceil(len(found) / PAGE_SIZE))
        asked = request.query_params.get("page", "")[:9]
        number = min(max(int(asked), 1), pages) if asked.isdecimal() else 1
        return self._class_page(
            request,
            "review_list.html",
            entries=found[(number - 1) * PAGE_SIZE : number * PAGE_SIZE],
            search=search,
            page=number,
            pages=pages,
            check=self._session.store.check(),
            folder=quoted(self._session.whole.folder),
        )

    async def mark(self, request: Request) -> Response:
        try:
            change = _CHANGE.validate_json(await request.body())
        except ValidationError as error:
            raise GraderError("The change could not be read. Reload the page.") from error
        return await run_in_threadpool(self._save, request, change)

    def _save(self, request: Request, change: Change) -> Response:
        blind, essay_id = _is_blind(request), request.query_params.get("id", "")
        notice = self._session.save(essay_id, change, blind=blind)
        view, facts = self._session.show(essay_id, blind=blind), self._class_facts(request)
        return JSONResponse(
            {"html": render("review_saved.html", view=view, **facts), "notice": notice}
        )

    def penalty(self, request: Request) -> Response:
        asked = request.query_params
        self._session.waive_penalty(asked.get("id", ""), asked.get("waived") == "1")
        return JSONResponse({})

    def preview(self, request: Request) -> Response:
        found, named = self._session.preview(blind=_is_blind(request))
        return self._outcome("preview", found.calibration, preview=found, named=found.moves[:named])

    def recalibrate(self, request: Request) -> Response:
        return self._outcome("applied", self._session.recalibrate())

    def undo(self, request: Request) -> Response:
        self._session.undo_recalibration()
        return self._outcome("undone", None)

    def preview_class(self, request: Request) -> Response:
        return self._decision("preview", unchecked=unchecked(self._session.store))

    def accept_class(self, request: Request) -> Response:
        accepted = request.query_params.get("undo") != "1"
        self._session.accept_class(accepted)
        return self._decision("accepted" if accepted else "withdrawn")

    def score_everyone(self, request: Request) -> Response:
        asked = request.query_params
        scored = self._session.score_everyone(
            asked.get("row", ""), asked.get("score", ""), overwrite="overwrite" in asked
        )
        return self._decision("scored", essays=scored)

    def unscore_everyone(self, request: Request) -> Response:
        self._session.unscore_everyone()
        return self._decision("unscored")

    def reword_note(self, request: Request) -> Response:
        asked = request.query_params
        self._session.reword_note(asked.get("note", ""), asked.get("text"))
        return JSONResponse({})

    def _decision(self, stage: str, **values: object) -> Response:
        rubric = self._session.store.rubric
        html = render("review_decision.html", stage=stage, rubric=rubric, **values)
        return JSONResponse({"html": html})

    def _outcome(self, stage: str, calibration: Calibration | None, **values: object) -> Response:
        html = render(
            "review_calibration.html",
            stage=stage,
            calibration=calibration,
            agreement=agreement(calibration) if calibration else "",
            rubric=self._session.store.rubric,
            can_undo=self._session.recalibrations.can_undo,
            **values,
        )
        return JSONResponse({"html": html})

    def _class_facts(self, request: Request) -> dict[str, object]:
        return {
            "link": partial(link, request),
            "query": request.query_params,
            "sample": self._session.sample,
            "blind": _is_blind(request),
            "part": request.scope["part"],
            "exam_parts": request.scope["parts"],
            "queue": self._session.queue,
            "rubric": self._session.store.rubric,
            "engine": self._session.store.setup.engine,
            "warnings": self._session.writer.warnings,
        }

    def _class_page(self, request: Request, template: str, **values: object) -> Response:
        return page(request, template, "grader.review", 200, **self._class_facts(request), **values)


def _is_blind(request: Request) -> bool:
    return request.query_params.get("blind") == "1"
