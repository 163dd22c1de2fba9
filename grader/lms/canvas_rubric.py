"""Canvas's rubric assessment CSV: points, a rating and a comment for each criterion."""

from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path

from grader.domain.essay import Essay
from grader.domain.result import Result
from grader.domain.rubric import Dimension, Rubric, level_reached
from grader.errors import GraderError
from grader.files.decoding import Dialect
from grader.files.sheets import never_a_formula
from grader.lms.canvas import Canvas
from grader.lms.comments import in_words
from grader.lms.gradebook import ExportJob, Gradebook, NumberStyle, Unchanged, final_mark, scaled
from grader.lms.receipt import who
from grader.lms.system import Cells, Student, Template, find, read_template
from grader.text.display import number

EXPECTED = "Give Canvas's rubric assessment CSV, or its gradebook CSV, as --template."

_PARTS = ("Rating", "Points", "Comments")
_ADJUSTMENT = "Adjustment"  # a criterion of no points, for whatever the rows do not add up to
_CURE = (
    f'Send the grade with --to canvas; or add a criterion "{_ADJUSTMENT}", worth 0 points, to '
    "Canvas's rubric, and give its assessment CSV as --template."
)


class CanvasRubric(Gradebook):
    lms = Canvas()
    dialect = Dialect()  # Canvas reads this file only with commas and no BOM

    def __init__(self, path: Path | None, job: ExportJob) -> None:
        self._receipt = job.receipt
        self._tops = _criterion_points(job.rubric, job.points)
        template = read_template(path, _is_header, EXPECTED) if path else None
        if template and not self.lms.is_header(template.header):
            header, self.students = template.header, _assessed(template)
        else:
            criteria = (
                f"{each.name} - {part}" for each in job.rubric.dimensions for part in _PARTS
            )
            header = ("Student Id", "Student Name", *criteria)
            self.students = self.lms.students(template) if template else _from_zip(job.essays)
        self._from_scratch = template is None or header is not template.header
        self.head = [header]
        self._places = {each: _places(header, each) for each in job.rubric.dimensions}
        tops = ", ".join(f"{each.name} {number(float(top))}" for each, top in self._tops.items())
        job.receipt.notes.append(f"Check that Canvas's rubric has these top points: {tops}.")
        self._adjustment = _columns(header, _ADJUSTMENT)
        if "Points" not in self._adjustment or self._adjustment in self._places.values():
            self._adjustment = {}
        if job.rubric.round_to and not self._adjustment:
            job.receipt.notes.append(
                "The points add up to the unrounded total. --to canvas sends the rounded mark."
            )
        self._others = _other_criteria(header, [*self._places.values(), self._adjustment])
        self._warn_of_names()

    def fill(self, student: Student, result: Result) -> Cells:
        self._require_right_sum(student, result)
        cells = list(student.cells)
        if self._from_scratch:
            cells = [student.key, never_a_formula(student.name), *[""] * (len(self.head[0]) - 2)]
        for dimension, places in self._places.items():
            values = self._values(dimension, result)
            for part, place in places.items():
                cells[place] = values[part] or (cells[place] if part == "Comments" else "")
        for part, place in self._adjustment.items():
            cells[place] = self._adjusted(result)[part]
        earlier = () if self._from_scratch else student.cells
        if any(old.strip() and old != new for old, new in zip(earlier, cells, strict=False)):
            self._receipt.warnings.append(f"{who(result.essay)}: replaces an earlier assessment.")
        return tuple(cells)

    def _require_right_sum(self, student: Student, result: Result) -> None:
        """Canvas posts the sum of the criteria as the grade."""
        if any(each.id not in result.scores for each in self._places):
            raise Unchanged(
                "It has a total, but not a score for every dimension. Score them in "
                "`grader review`, or send the total with --to canvas."
            )
        if result.rubric_score != result.score and not self._adjustment:
            raise Unchanged(
                f"Canvas would post the sum of the rows, which is not the grade. {_CURE}"
            )
        if result.penalty and not self._adjustment:
            raise Unchanged(f"Canvas would post the sum, without the late penalty. {_CURE}")
        for dimension, places in self._places.items():
            named = {each.score for each in dimension.levels if each.name}
            if "Points" not in places and result.scores[dimension.id] not in named:
                raise Unchanged(
                    f"This rubric hides its points, and {dimension.name} is not at a named level. "
                    "Choose a level in `grader review`."
                )
        if unscored := [name for name, at in self._others.items() if not student.cells[at].strip()]:
            raise Unchanged(
                f"Canvas would post a lower grade, with no points for {', '.join(unscored)}. "
                "Score that in Canvas and download the template again, or add it to your rubric."
            )

    def _points(self, dimension: Dimension, result: Result) -> Decimal:
        return scaled(result.scores[dimension.id], dimension.top, self._tops[dimension])

    def _adjusted(self, result: Result) -> dict[str, str]:
        grade = scaled(
            final_mark(result), result.rubric.out_of, sum(self._tops.values(), Decimal())
        )
        rest = grade - sum(self._points(each, result) for each in self._places)
        why = "\n".join(filter(None, [result.working, result.penalty_note]))
        return {"Rating": "", "Points": NumberStyle().write(rest), "Comments": why}

    def _values(self, dimension: Dimension, result: Result) -> dict[str, str]:
        found = result.dimensions[dimension.id]
        level, handout = level_reached(dimension, found.score), result.handout
        # The teacher's comment is the row's next step too, and would stand twice in one box.
        steps = [] if handout.rows[dimension.id].by_teacher else handout.steps
        lines = [
            result.provisional_note if dimension == result.rubric.dimensions[0] else "",
            found.reason,
            *(in_words(note) for note in handout.margin if note.dimension == dimension.id),
            *(step.text for step in steps if step.dimension == dimension.id),
        ]
        return {
            "Rating": never_a_formula(level.name) if level else "",
            "Points": NumberStyle().write(self._points(dimension, result)),
            "Comments": never_a_formula("\n".join(lines).strip()),
        }

    def _warn_of_names(self) -> None:
        """Canvas finds criteria and ratings by exact name, and posts the sum of what it finds."""
        warnings = self._receipt.warnings
        if self._from_scratch:
            names = ", ".join(f'"{each.name}"' for each in self._places)
            warnings.append(
                f"Canvas's rubric must have exactly these criteria, capitals included: {names}. "
                "Any other gets no points, so the upload would lower or clear the grades. "
                "To have that checked, give Canvas's rubric assessment CSV as --template."
            )
        if rated := [each for each, places in self._places.items() if "Points" not in places]:
            levels = dict.fromkeys(f'"{each.name}"' for row in rated for each in row.levels)
            warnings.append(
                "Canvas's rubric hides its points, so its ratings must have exactly these names, "
                f"or the upload will lower the grades: {', '.join(levels)}."
            )
        if self._others:
            warnings.append(
                f"Not in your rubric, so left as in the template: {', '.join(self._others)}."
            )


def _other_criteria(header: Cells, ours: Iterable[dict[str, int]]) -> dict[str, int]:
    """Each with the place of its points or, where those are hidden, of its rating."""
    taken = {place for places in ours for place in places.values()}
    split = {at: heading.rpartition(" - ") for at, heading in enumerate(header) if at not in taken}
    return {
        name: at
        for wanted in ("Rating", "Points")
        for at, (name, _, part) in split.items()
        if name and part.strip() == wanted
    }


def _is_header(row: Cells) -> bool:
    return find(row, "Student Id") is not None or CanvasRubric.lms.is_header(row)


def _assessed(template: Template) -> list[Student]:
    return [
        Student(key, template.cell(row, "Student Name"), zip_id=key, cells=row)
        for row in template.rows
        if (key := template.cell(row, "Student Id"))
    ]


def _from_zip(essays: list[Essay]) -> list[Student]:
    names = {
        essay.id: essay.student or ""
        for essay in essays
        if essay.lms == "canvas" and essay.id.isdigit()
    }
    if not names:
        raise GraderError(
            "These essays have no Canvas ids, as they did not come in Canvas's ZIP or were "
            f"anonymous there. {EXPECTED}"
        )
    return [Student(key, name, zip_id=key) for key, name in names.items()]


def _columns(header: Cells, *names: str) -> dict[str, int]:
    found = {part: find(header, *(f"{name} - {part}" for name in names)) for part in _PARTS}
    return {part: place for part, place in found.items() if place is not None}


def _places(header: Cells, dimension: Dimension) -> dict[str, int]:
    places = _columns(header, dimension.name, dimension.id)
    if not places.keys() & {"Points", "Rating"}:
        raise GraderError(
            f"The template has no points or rating for the criterion {dimension.name!r}. "
            "Give the criteria in Canvas the names that your rubric has, and download it again."
        )
    return places


def _criterion_points(rubric: Rubric, points: Decimal | None) -> dict[Dimension, Decimal]:
    """Canvas has no weights: a criterion's top points are its weight."""
    total = float(points or (rubric.top_points if rubric.in_points else rubric.out_of))
    return {each: Decimal(f"{rubric.share(each) * total:.6f}") for each in rubric.dimensions}


GRADEBOOK = CanvasRubric
