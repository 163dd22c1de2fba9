"""What each step shows, and how far an assignment has come."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from starlette.responses import RedirectResponse, Response

from grader.analysis.kinds import kinds_of
from grader.domain.grade import Usage
from grader.domain.result import Result
from grader.errors import GraderError
from grader.files.limits import MB
from grader.grading.plan import Plan
from grader.grading.run import outlook
from grader.grading.settings import Settings, choose_setup, language_models
from grader.intake import find_essays
from grader.lms.receipt import Receipt
from grader.measurement.calibration import next_to_mark, propose
from grader.models.spec import PROVIDERS, is_loopback, parse_spec, server_url
from grader.outputs.holds import UNCHECKED, Holds, concerns, rubric_points
from grader.outputs.uploads import HANDED_IN
from grader.review.pages import PRIVATE, for_workspace, link, page, without_sentences
from grader.review.session import ReviewSession
from grader.review.whole_class import NAMED_MOVES, preview, stock_notes, unchecked
from grader.rubric import bundled_rubrics, load_rubric
from grader.rubric.changes import describe_changes
from grader.rubric.levels import points_of
from grader.rubric.writing import document
from grader.text.display import count, dollars
from grader.text.numbers import exact
from grader.workspace import handback, rubrics
from grader.workspace.assignment import RUBRIC, Assignment, find_assignments
from grader.workspace.desk import MODEL_FIELDS, GradingJob, Visit

STEPS = {
    "essays": "Essays",
    "rubric": "Rubric",
    "grade": "Grade",
    "check": "Check",
    "handback": "Hand back",
}
LARGEST_UPLOAD = 500 * MB


@dataclass(frozen=True)
class Stage:
    step: str
    state: str
    action: str
    is_graded: bool = False  # there are results to check, whatever else is still to do


def stage_of(assignment: Assignment, job: GradingJob | None) -> Stage:
    try:
        return _stage_of(assignment, job)
    except GraderError:
        return Stage("rubric", "Its rubric or results cannot be read", "See why")


def _stage_of(assignment: Assignment, job: GradingJob | None) -> Stage:
    with assignment.results() as store:
        results = list(store.results()) if store else []
        graded_with = store.setup if store else None
        was_sent = bool(store and any(map(Path.is_file, store.exports(set(store.ids())))))
    begun, waiting = bool(results), assignment.waiting
    if job and job.running:
        return Stage("grade", "Being graded now", "Watch", begun)
    if not (results or waiting):
        return Stage("essays", "No essays yet", "Add the essays")
    if not (graded_with or assignment.file(RUBRIC).exists()):
        return Stage("rubric", "No rubric yet", "Choose a rubric")
    if assignment.choices("rubric").get("unseen"):
        return Stage("rubric", "The rubric needs a look", "Check the rubric", begun)
    if waiting:
        return Stage("grade", "New essays to grade", "Grade", begun)
    rubric = assignment.rubric()
    if (
        rubric
        and graded_with
        and choose_setup(rubric, Settings(), graded_with).rubric != graded_with.rubric
    ):
        return Stage("grade", "The rubric has changed", "Grade again", begun)
    if left := sum(map(_needs_grading, results)):
        return Stage("grade", f"{left} of {len(results)} still to grade", "Go on", begun)
    return _once_graded(results, was_sent)


def _needs_grading(result: Result) -> bool:
    pieces = result.parts.values() or [result]
    return any(each.status in ("pending", "stale") and not each.awaited for each in pieces)


def _is_unchecked(results: list[Result]) -> bool:
    """Checking the class would let some grade out. Others need a look of their own in any case."""
    return any(each.held.keys() & UNCHECKED and not concerns(each) for each in results)


def _once_graded(results: list[Result], was_sent: bool) -> Stage:
    holds, essays = Holds(results), count(len(results), "essay")
    held = len(results) - holds.ready
    if _is_unchecked(results):
        return Stage("check", f"{essays} graded, not checked", "Check", True)
    if held:
        return Stage("check", f"{holds.ready} ready, {held} held", "Check", True)
    if was_sent:
        return Stage("handback", f"{essays} handed back", "Open", True)
    return Stage("handback", f"{essays} ready", "Hand back", True)


def _page(visit: Visit, name: str, **values: Any) -> Response:
    values = {"steps": STEPS, "largest_upload": LARGEST_UPLOAD, "error": None} | values
    if name != "home":
        assignment = visit.assignment
        # A path says nothing to someone who only dropped the file on a page.
        ours = re.compile(re.escape(str(assignment.folder)) + rf"[/\\]({HANDED_IN}\d+[/\\])?")
        values |= {
            "assignment": assignment,
            "stage": stage_of(assignment, visit.job),
            "short": lambda message: ours.sub("", str(message)),
            "say": lambda message: for_workspace(ours.sub("", str(message))),
        }
    return page(visit.request, f"{name}.html", values)


def _go(visit: Visit, path: str) -> Response:
    return RedirectResponse(link(visit.request, path), 303)


def home(visit: Visit) -> Response:
    desk = visit.desk
    found = [
        (each, stage_of(each, desk.jobs.get(each.name))) for each in find_assignments(desk.root)
    ]
    return _page(visit, "home", found=found, home=desk.home)


def essays(visit: Visit) -> Response:
    assignment = visit.assignment
    with assignment.results() as store:
        here = store.essays() if store else []
    rubric, waiting = None, assignment.waiting
    with suppress(GraderError):  # its own step says why
        rubric = assignment.rubric()
    shown: dict[str, Any] = {"here": here, "waiting": waiting, "new": [], "notes": [], "scans": {}}
    try:
        settings = assignment.settings()
        if waiting and here:  # late work may raise questions about what is here already
            plan = assignment.plans(settings)[0]
            notes = [*plan.notes, *plan.arrival.notes]
            shown |= {"new": plan.essays, "notes": notes, "scans": plan.transcription.scans}
        elif waiting:
            parts = [each.name for each in rubric.parts] if rubric else []
            found = find_essays(
                waiting, id_column=settings.id_column, text_column=settings.text_column, parts=parts
            )
            shown |= {"new": found.essays, "notes": found.notes, "scans": found.scans}
    except GraderError as error:
        shown["error"] = error
    return _page(visit, "essays", **shown)


def rubric(visit: Visit) -> Response:
    assignment = visit.assignment
    with assignment.results() as store:
        has_one = bool(store) or assignment.file(RUBRIC).exists()
    if visit.get("another") or not has_one:
        others = [each for each in find_assignments(assignment.root) if each != assignment]
        bundled = {name: load_rubric(path) for name, path in bundled_rubrics().items()}
        return _page(visit, "rubric_choice", bundled=bundled, earlier=rubrics.reusable(others))
    shown = {
        "text": rubrics.text_of(assignment),
        "version": rubrics.version(assignment),
        "origin": assignment.choices("rubric"),
        "original_pages": rubrics.original_pages(assignment),
        "can_undo": assignment.file(rubrics.BEFORE).exists(),
        "plain": rubrics.without_places,
        "for_grid": partial(without_sentences, "judge_from"),
    }
    try:
        found, warnings = assignment.read(rubrics.text_of(assignment))
    except GraderError as error:
        return _page(visit, "rubric_text", error=error, rubric=None, **shown)
    if found.parts or visit.get("as_text"):
        return _page(visit, "rubric_text", rubric=found, **shown)
    shown |= {"keys": document(found), "kinds": kinds_of(found), "warnings": warnings}
    return _page(visit, "rubric", rubric=found, points_of=points_of, exact=exact, **shown)


def grade(visit: Visit) -> Response:
    assignment, job = visit.assignment, visit.job
    if job and job.running:
        return _go(visit, "/grading")
    shown: dict[str, Any] = {"job": job, "providers": [n for n, p in PROVIDERS.items() if p.server]}
    try:
        plans = assignment.plans(assignment.settings(**visit.model))
        outlooks = [outlook(plan) for plan in plans]
    except GraderError as error:
        return _page(visit, "grade", error=error, plan=None, **shown)
    plan, usage = plans[0], sum((each[2] for each in outlooks), Usage())
    if plan.transcription.calls_a_model:
        usage += plan.transcription.estimate()
    before = plan.earlier.rubric if plan.earlier else plan.setup.rubric
    return _page(
        visit,
        "grade",
        plan=plan,
        to_grade=sum(len(each[1]) for each in outlooks),
        unreadable=sum(bool(why) for each in outlooks for why in each[0].values()),
        changes=describe_changes(before, plan.setup.rubric) if before != plan.setup.rubric else [],
        cost=dollars(usage.cost),
        models=sorted(set(language_models(plan.setup).values())),
        model_fields=MODEL_FIELDS,
        servers=_servers(plan),
        **shown,
    )


def _servers(plan: Plan) -> dict[str, bool]:
    """Each that the essays would go to, and whether it is on this computer."""
    specs = [parse_spec(each) for each in language_models(plan.setup).values()]
    urls = [server_url(s, plan.setup.base_url) for s in specs if PROVIDERS[s.provider].server]
    return {urlsplit(url).netloc: is_loopback(url) for url in urls}


def grading(visit: Visit) -> Response:
    job = visit.job
    if job and job.running:
        return _page(visit, "grading", job=job)
    return _go(visit, "/check" if job and not job.error else "/grade")


def trial(visit: Visit) -> Response:
    found = visit.desk.trials.get(visit.assignment.name)
    return _page(visit, "trial", trial=found) if found else _go(visit, "/rubric")


def check(visit: Visit) -> Response:
    assignment = visit.assignment
    if not stage_of(assignment, visit.job).is_graded:
        return _go(visit, "/grade")
    review = visit.desk.review(assignment)
    results, sessions = list(review.store.results()), review.sessions()
    tried, checked, parts = visit.desk.trials.get(assignment.name), not _is_unchecked(results), {}
    for name, session in sessions.items():
        with session.lock:
            session.seen.update([tried.essay.id] if tried else [])
            parts[name] = _to_check(session, show=checked)
    return _page(
        visit,
        "check",
        results=results,
        holds=Holds(results),
        checked=checked,
        rubric_points=rubric_points,
        parts=parts,
        notes=visit.job.notes if visit.job else [],
    )


def _to_check(session: ReviewSession, *, show: bool) -> dict[str, Any]:
    """Until the class is checked its grades are not listed, so that her own marks stay her own."""
    session.refresh()
    store, results = session.store, list(session.store.results())
    if show:
        session.seen.update(each.id for each in results)
    moves, why_not, to_mark = None, "", next_to_mark(store)
    # While she is half-way through a sample, a fit to that half would only distract.
    if session.queue.marked("independent", "edited") and not session.is_mid_sample:
        try:
            moves = preview(store)
        except GraderError:  # too few marks need no telling, but marks that cannot be fitted do
            why_not = propose(store).failure
    if moves and not moves.moves and moves.calibration.agrees == store.check().agreed:
        moves = None
    # Naming an essay's move shows its score, so that waits until no more need marking.
    named = moves.moves[:NAMED_MOVES] if moves and moves.calibration.agrees else []
    session.seen.update(each.id for each in named)
    return {
        "session": session,
        "queue": session.queue,
        "rubric": store.rubric,
        "check": store.check(),
        "to_mark": to_mark,
        "moves": moves,
        "named": named,
        "why_not": why_not,
        "unchecked": unchecked(results),
        "held": [(each, concerns(each)) for each in results if concerns(each)],
        "awaited": [row for each in results for row in each.awaited],
        "stock": stock_notes(store, results),
    }


def hand_back(visit: Visit) -> Response:
    assignment = visit.assignment
    if not stage_of(assignment, visit.job).is_graded:
        return _go(visit, "/grade")
    gradebook, receipt, error = assignment.choices("gradebook"), None, None
    try:
        with visit.desk.changing:
            receipt = handback.rehearse(assignment, {}) if gradebook else None
    except GraderError as asked:
        error = asked
    review = visit.desk.review(assignment)
    store, plain = review.store, Receipt()
    results = {each.id: each for each in store.results()}
    session = next(iter(review.sessions().values()))
    with session.lock:
        queue = session.queue
    return _page(
        visit,
        "handback",
        error=error,
        gradebook=gradebook,
        receipt=receipt,
        ready=sum(map(plain.releases, results.values())),
        left_out=(receipt or plain).left_out,
        results=results,
        concerns=concerns,
        with_names=queue.with_names,
        matches=store.matches(gradebook["lms"]) if gradebook else {},
    )


def download(visit: Visit) -> Response:
    with visit.desk.changing:
        path = handback.hand_back(visit.assignment, visit.get("what")).path
        if path is None:
            raise GraderError("No grade can go out yet. Check the class first.")
        return _attachment(f"{Path(visit.assignment.label).name} {path.name}", path.read_bytes())


def original(visit: Visit) -> Response:
    return _attachment(*visit.assignment.original(visit.said.get("id", "")))


def _attachment(name: str, content: bytes) -> Response:
    """Saved and never shown, so that nothing in a student's file can run as this page."""
    headers = PRIVATE | {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}",
        "Content-Security-Policy": "default-src 'none'; sandbox",
    }
    return Response(content, headers=headers, media_type="application/octet-stream")


VIEWS: dict[str, Callable[[Visit], Response]] = {
    "/": home,
    "/essays": essays,
    "/rubric": rubric,
    "/trial": trial,
    "/grade": grade,
    "/grading": grading,
    "/check": check,
    "/handback": hand_back,
    "/download": download,
    "/original": original,
}
