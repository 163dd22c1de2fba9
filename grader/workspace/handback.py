"""Step 5: her gradebook, filled, and the students' feedback."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from grader.errors import GraderError
from grader.lms import gradebook_for
from grader.lms.receipt import Receipt
from grader.lms.system import read_template
from grader.outputs.exporting import export
from grader.outputs.uploads import GRADEBOOK
from grader.text.numbers import parse_number
from grader.workspace.assignment import Assignment, Upload, write

FILES = {
    "gradebook": "grades.csv",
    "print": "feedback.html",
    "feedback": "feedback.zip",
    "word": "feedback in Word.zip",
    "xlsx": "grades.xlsx",
}
_BY_HEADINGS = ("canvas", "moodle", "blackboard", "brightspace")  # the last takes nearly any


def take_gradebook(assignment: Assignment, upload: Upload) -> None:
    """The one before stays until this one is known to be a gradebook."""
    draft = assignment.file(f".{GRADEBOOK}")
    write(draft, upload[1].read())
    try:
        lms = _system_of(draft)
        draft.replace(assignment.file(GRADEBOOK))
    finally:
        draft.unlink(missing_ok=True)
    assignment.choose("handback", {})
    assignment.choose("gradebook", {"lms": lms, "name": upload[0]})


def _system_of(path: Path) -> str:
    for name in _BY_HEADINGS:
        with suppress(GraderError):
            lms = gradebook_for(name).lms
            read_template(path, lms.is_header, lms.expected)
            return name
    raise GraderError(
        "That is not a gradebook from Canvas, Moodle, Blackboard or Brightspace. Download it again "
        "as a CSV file, and give it unchanged. For any other system, take the spreadsheet below."
    )


def rehearse(assignment: Assignment, matches: Mapping[str, str]) -> Receipt:
    """Who would be in the gradebook. `matches` are remembered."""
    output = assignment.file(".rehearsal.csv")
    try:
        return _fill(assignment, output, matches)
    finally:
        output.unlink(missing_ok=True)


def hand_back(assignment: Assignment, what: str) -> Receipt:
    """Written afresh each time, so that no download is older than a mark."""
    if what not in FILES:
        raise GraderError("There is no such file to download.")
    output = assignment.file(f"hand-back/{FILES[what]}")
    if what == "gradebook":
        return _fill(assignment, output, {})
    lms = assignment.choices("gradebook").get("lms")
    has_names = what != "xlsx" and lms and gradebook_for(lms).lms.feedback_roster
    template = assignment.file(GRADEBOOK) if has_names else None
    to = "feedback" if what == "print" else what
    return export(assignment.folder, to, output, template=template, force=True)


def _fill(assignment: Assignment, output: Path, matches: Mapping[str, str]) -> Receipt:
    answers = assignment.choices("handback")
    return export(
        assignment.folder,
        assignment.choices("gradebook").get("lms", ""),
        output,
        template=assignment.file(GRADEBOOK),
        column=answers.get("column"),
        points=parse_number(answers.get("points", "")),
        matches=matches,
        force=True,
    )
