"""The reasons in `Result.held`, as a teacher is told them: for one essay, or once for the class."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from grader.domain.result import Result
from grader.measurement.calibration import agreement
from grader.store import Store
from grader.text.display import count, number

UNCHECKED = ("provisional", "failed_fit")  # what accepting the class settles
_OF_THE_CLASS = (*UNCHECKED, "teacher_row")
_NAMES = {
    "stale": "Stale grade",
    "instructs_grader": "Instructs the grader",
    "excerpted": "Read in excerpts",
    "teacher_row": "Waiting for your row",
}


@dataclass(frozen=True, slots=True)
class Concern:
    name: str
    reason: str


def flag_name(flag: str) -> str:
    return _NAMES.get(flag) or flag.replace("_", " ").capitalize()


def concerns(result: Result) -> tuple[Concern, ...]:
    """Why the teacher should look at this essay in particular."""
    if result.parts:
        return tuple(
            Concern(f"{name}: {each.name}", each.reason)
            for name, part in result.parts.items()
            for each in concerns(part)
        )
    return tuple(
        Concern(flag_name(result.status if name == "not_graded" else name), reason)
        for name, reason in result.held.items()
        if name not in _OF_THE_CLASS
    )


def rubric_points(result: Result) -> str:
    """For a column beside the grade: the rows' sum where it differs, or the subtotal meanwhile."""
    if subtotal := result.subtotal:
        return "{} of {}".format(*map(number, subtotal))
    points = result.rubric_score
    is_the_grade = points == result.score and not (result.scale or result.rubric.scale)
    return "" if points is None or is_the_grade else number(points)


def calibration_standing(store: Store) -> list[str]:
    """How far the machine's scores can be trusted, in the same words wherever it is said."""
    said = [
        f"{name}: {sentence}"
        for name, part in store.parts.items()
        for sentence in calibration_standing(part)
    ]
    if fit := store.calibration():
        said.append(" ".join([f"Calibrated to {fit.basis}.", agreement(fit), *fit.notes]).strip())
        if fit.scale and store.rubric.scale:
            said.append("The scale comes from your marks, in place of the rubric's `scale`.")
    elif store.calibration_outdated:
        said.append("The rubric or model has changed since the last `grader calibrate`.")
    if store.check().accepted:
        said.append("You have accepted the class as it stands.")
    return said


class Holds:
    """A tally of a class, kept one essay at a time."""

    def __init__(self, results: Iterable[Result] = ()) -> None:
        self.ready = 0  # the grades that a plain export would send
        self.essays: Counter[str] = Counter()  # by reason
        self._sentences: dict[str, str] = {}
        for result in results:
            self.add(result)

    def add(self, result: Result) -> None:
        held = result.held
        self.ready += not held
        self.essays.update(held.keys())
        self._sentences |= held

    @property
    def of_the_class(self) -> list[Concern]:
        return [
            Concern(
                f"Held ({flag_name(name).lower()}): {count(self.essays[name], 'essay')}",
                self._sentences[name],
            )
            for name in _OF_THE_CLASS
            if self.essays[name]
        ]
