"""How far an assignment has come, and so which step is next."""

from dataclasses import dataclass
from pathlib import Path

from grader.domain.result import Result
from grader.errors import GraderError
from grader.grading.settings import Settings, choose_setup
from grader.outputs.concerns import UNCHECKED, Holds, concerns
from grader.text.display import count
from grader.workspace.assignment import RUBRIC, Assignment
from grader.workspace.jobs import Job

STEPS = {
    "essays": "Essays",
    "rubric": "Rubric",
    "grade": "Grade",
    "check": "Check",
    "handback": "Hand back",
}


@dataclass(frozen=True)
class Standing:
    step: str
    state: str
    action: str
    is_graded: bool = False  # there are results to check, whatever else is still to do


def standing(assignment: Assignment, job: Job | None) -> Standing:
    try:
        return _standing(assignment, job)
    except GraderError:
        return Standing("rubric", "Its rubric or results cannot be read", "See why")


def _standing(assignment: Assignment, job: Job | None) -> Standing:
    with assignment.results() as store:
        results = list(store.results()) if store else []
        graded_with = store.setup if store else None
        was_sent = bool(store and any(map(Path.is_file, store.exports(set(store.ids())))))
    begun, waiting = bool(results), assignment.waiting
    if job and job.running:
        return Standing("grade", "Being graded now", "Watch", begun)
    if not (results or waiting):
        return Standing("essays", "No essays yet", "Add the essays")
    if not (graded_with or assignment.file(RUBRIC).exists()):
        return Standing("rubric", "No rubric yet", "Choose a rubric")
    if assignment.choices("rubric").get("unseen"):
        return Standing("rubric", "The rubric needs a look", "Check the rubric", begun)
    if waiting:
        return Standing("grade", "New essays to grade", "Grade", begun)
    rubric = assignment.rubric()
    if (
        rubric
        and graded_with
        and choose_setup(rubric, Settings(), graded_with).rubric != graded_with.rubric
    ):
        return Standing("grade", "The rubric has changed", "Grade again", begun)
    if left := sum(map(_needs_grading, results)):
        return Standing("grade", f"{left} of {len(results)} still to grade", "Go on", begun)
    return _once_graded(results, was_sent)


def _needs_grading(result: Result) -> bool:
    pieces = result.parts.values() or [result]
    return any(each.status in ("pending", "stale") and not each.awaited for each in pieces)


def is_unchecked(results: list[Result]) -> bool:
    """Checking the class would let some grade out. Others need a look of their own in any case."""
    return any(each.held.keys() & UNCHECKED and not concerns(each) for each in results)


def _once_graded(results: list[Result], was_sent: bool) -> Standing:
    holds, essays = Holds(results), count(len(results), "essay")
    held = len(results) - holds.ready
    if is_unchecked(results):
        return Standing("check", f"{essays} graded, not checked", "Check", True)
    if held:
        return Standing("check", f"{holds.ready} ready, {held} held", "Check", True)
    if was_sent:
        return Standing("handback", f"{essays} handed back", "Open", True)
    return Standing("handback", f"{essays} ready", "Hand back", True)
