"""The addresses, and what each button does. An action returns the address to go to next."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import PurePath

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.types import Receive, Scope, Send

from grader.errors import GraderError
from grader.files.disk import bundled
from grader.files.limits import ZIP_ENTRIES
from grader.grading.settings import BUILTIN, language_models
from grader.review.pages import explain, link
from grader.text.numbers import parse_number
from grader.workspace import handback, rubrics
from grader.workspace.assignment import safe_parts
from grader.workspace.desk import MODEL_FIELDS, Desk, Trial, Visit, grade_class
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


def start(visit: Visit) -> str:
    desk, uploads = visit.desk, visit.uploads
    if not uploads and not visit.get("samples"):
        raise GraderError("Choose the essays first.")
    dropped = {parts[0] for name, _ in uploads if (parts := safe_parts(name))}
    name = PurePath(dropped.pop()).stem if len(dropped) == 1 else "Essays" if uploads else "Samples"
    assignment = desk.new(visit.get("name") or name)
    assignment.hand_in(uploads)
    for sample in () if uploads else bundled("essays").iterdir():
        with sample.open("rb") as content:
            assignment.hand_in([(sample.name, content)])
    return link(visit.request, "/essays", **{"in": assignment.name})


def add_essays(visit: Visit) -> str:
    _refuse_while_grading(visit)
    visit.assignment.hand_in(visit.uploads)
    return link(visit.request, "/essays")


def take_out(visit: Visit) -> str:
    _refuse_while_grading(visit)
    assignment = visit.assignment
    assignment.take_out(visit.get("file"))
    return link(visit.request, "/" if assignment.remove_if_empty() else "/essays")


def answer(visit: Visit) -> str:
    """To the `Choice` of an error. With no option, it takes back the step's answers."""
    step = "handback" if visit.get("step") == "handback" else "essays"
    option, answers = visit.get("option"), visit.assignment.choices(step)
    value = json.loads(visit.said["chosen"]) if "chosen" in visit.said else visit.get("typed")
    visit.assignment.choose(step, answers | {option: value} if option else {})
    return ""


def choose_rubric(visit: Visit) -> str:
    assignment = visit.assignment
    if earlier := visit.get("earlier"):
        rubrics.reuse(assignment, visit.desk.assignment(earlier))
    elif name := visit.get("bundled"):
        rubrics.pick(assignment, name)
    elif name := visit.get("other"):
        rubrics.read_original(assignment, assignment.choices("rubric")["original"], name)
    else:
        rubrics.take(assignment, visit.uploads, visit.said.get("pasted", ""))
    return link(visit.request, "/rubric")


def save_rubric(visit: Visit) -> str:
    assignment, then = visit.assignment, visit.get("then")
    if visit.get("version") != rubrics.version(assignment):
        raise GraderError("The rubric has been changed elsewhere meanwhile. Reload the page.")
    if "text" in visit.said:
        text = visit.said["text"].replace("\r\n", "\n")
        assignment.read(text)
        rubrics.save(assignment, text)
    else:
        rubrics.save_form(assignment, json.loads(visit.get("form")), visit.uploads)
    if then not in ("grade", "try"):
        return link(visit.request, "/grade" if then == "model" else "/rubric")
    try:
        return _grade(visit, unasked=True) if then == "grade" else try_one(visit)
    except GraderError:  # the rubric is saved, and that step says what is wrong
        return link(visit.request, "/grade")


def undo_rubric(visit: Visit) -> str:
    (rubrics.go_back_to_graded if visit.get("graded") else rubrics.undo)(visit.assignment)
    return ""


def drop_standard(visit: Visit) -> str:
    visit.assignment.choose("standard", {})
    return ""


def grade(visit: Visit) -> str:
    return try_one(visit) if visit.get("then") == "try" else _grade(visit, unasked=False)


def _grade(visit: Visit, *, unasked: bool) -> str:
    """Nothing goes to a language model until she has seen what it costs."""
    assignment, limit = visit.assignment, visit.get("limit").removeprefix("$")
    if limit and parse_number(limit) is None:
        raise GraderError("Give the limit as a number of dollars, such as 2.50.")
    if not (visit.job and visit.job.running):
        plans = assignment.plans(assignment.settings(**visit.model, max_cost=parse_number(limit)))
        if unasked and language_models(plans[0].setup):
            return link(visit.request, "/grade")
        rubrics.note_seen(assignment)
        visit.desk.jobs[assignment.name] = grade_class(assignment, plans, visit.get("key"))
    return link(visit.request, "/grading")


def try_one(visit: Visit) -> str:
    assignment, trials = visit.assignment, visit.desk.trials
    if not (assignment.name in trials and trials[assignment.name].running):
        is_priced = visit.request.url.path == "/grade/start"
        plans = assignment.plans(
            assignment.settings(**visit.model if is_priced else {"model": BUILTIN})
        )
        trial = trials[assignment.name] = Trial(
            assignment, plans, visit.get("essay"), visit.get("key")
        )
        trial.chosen = {key: visit.get(key) for key in MODEL_FIELDS if visit.get(key)}
    return link(visit.request, "/trial")


def stop(visit: Visit) -> str:
    if visit.job:
        visit.job.stopping = True
    return ""


def take_gradebook(visit: Visit) -> str:
    if len(visit.uploads) != 1:
        raise GraderError("Give one file: the gradebook that you downloaded.")
    handback.take_gradebook(visit.assignment, visit.uploads[0])
    return ""


def match(visit: Visit) -> str:
    handback.rehearse(visit.assignment, {visit.said["essay"]: visit.get("row")})
    return ""


def _refuse_while_grading(visit: Visit) -> None:
    if visit.job and visit.job.running:
        raise GraderError("These essays are being graded. Wait for that to finish, or stop it.")


ACTIONS: dict[str, Callable[[Visit], str]] = {
    "/new": start,
    "/answer": answer,
    "/essays/add": add_essays,
    "/essays/remove": take_out,
    "/rubric/choose": choose_rubric,
    "/rubric/save": save_rubric,
    "/rubric/undo": undo_rubric,
    "/grade/start": grade,
    "/grade/stop": stop,
    "/grade/no-standard": drop_standard,
    "/trial/start": try_one,
    "/handback/gradebook": take_gradebook,
    "/handback/match": match,
}
