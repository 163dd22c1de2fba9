"""`report.html`: the class and every essay, in one file that needs nothing else."""

import shutil
import statistics
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from grader.domain.essay import Flags
from grader.domain.mark import Basis
from grader.domain.result import Result, Status
from grader.domain.rubric import Dimension, Rubric, is_upper_half
from grader.files.disk import replacing
from grader.measurement.validation import stored_agreement
from grader.outputs.holds import Concern, Holds, calibration_standing, concerns, rubric_points
from grader.outputs.pages import template
from grader.store import Store
from grader.text.display import clipped, one_line

MOST_LESSONS = 3
MOST_EXAMPLES = 3
_PASSAGE_WIDTH = 400
BARS = 10
REPORT = "report.html"


@dataclass(frozen=True)
class Exemplar:
    """A strong passage, to show to the class."""

    place: int  # in the class list, from 0
    passage: str
    strong: bool  # or only the best that the class has
    praised: bool
    score: float

    @property
    def merit(self) -> tuple[bool, bool, float]:
        return self.strong, self.praised, self.score


@dataclass
class Lesson:
    dimension: Dimension
    weak: list[int] = field(default_factory=list)  # places in the class list
    scored: int = 0
    earned: float = 0.0  # the sum of their shares of the scale
    exemplar: Exemplar | None = None


@dataclass
class CommonError:
    makers: list[int] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)


class Lessons:
    def __init__(self, rubric: Rubric) -> None:
        self._lessons = {each.id: Lesson(each) for each in rubric.dimensions}
        self._errors: dict[str, CommonError] = defaultdict(CommonError)

    def add(self, result: Result, place: int) -> None:
        if result.score is None:
            return
        for key, score in result.handout.standing.scores.items():
            if key in self._lessons and not result.handout.is_unread(key):
                self._add_score(self._lessons[key], score, result, place)
        for note in result.margin:
            if note.topic and place not in (errors := self._errors[note.topic]).makers[-1:]:
                errors.makers.append(place)
                is_new = note.text.casefold() not in map(str.casefold, errors.examples)
                if is_new and len(errors.examples) < MOST_EXAMPLES:
                    errors.examples.append(note.text)

    def commonest(self) -> list[Lesson]:
        needed = [each for each in self._lessons.values() if each.weak]
        needed.sort(key=lambda each: (-len(each.weak), each.earned / each.scored))
        return needed[:MOST_LESSONS]

    def errors(self) -> list[tuple[str, CommonError]]:
        """One student's slip is no lesson."""
        shared = [(topic, each) for topic, each in self._errors.items() if len(each.makers) > 1]
        return sorted(shared, key=lambda pair: -len(pair[1].makers))[:MOST_LESSONS]

    def _add_score(self, lesson: Lesson, score: float, result: Result, place: int) -> None:
        dimension = lesson.dimension
        strong = is_upper_half(dimension, score)
        lesson.scored += 1
        lesson.earned += score / dimension.top
        if not strong:
            lesson.weak.append(place)
        praised = [
            note.quote
            for note in result.margin
            if (note.kind, note.dimension) == ("praise", dimension.id)
        ]
        found = result.dimensions.get(dimension.id)
        passages = praised or list(found.quotes if found else ())
        if passages and (result.flags.keys() <= {"word_limit"} or result.reviewed):
            passage = clipped(one_line(passages[0]), _PASSAGE_WIDTH)
            exemplar = Exemplar(place, passage, strong, bool(praised), score)
            if lesson.exemplar is None or exemplar.merit > lesson.exemplar.merit:
                lesson.exemplar = exemplar


@dataclass(frozen=True, slots=True)
class ListedEssay:
    """One line of the class list."""

    id: str
    student: str | None
    status: Status
    basis: Basis
    score: float | None
    scores: tuple[float | None, ...]
    concerns: tuple[Concern, ...]
    penalty: float
    rubric_score: str  # empty where it is the score
    held: Flags


@dataclass(frozen=True)
class Spread:
    mean: float
    deviation: float
    lowest: float
    lower_quartile: float
    median: float
    upper_quartile: float
    highest: float


@dataclass(frozen=True)
class Bar:
    start: float
    end: float
    essays: int


def spread(scores: Sequence[float]) -> Spread | None:
    if not scores:
        return None
    if len(scores) == 1:
        return Spread(scores[0], 0.0, *[scores[0]] * 5)
    lower, median, upper = statistics.quantiles(scores, method="inclusive")
    mean, deviation = statistics.fmean(scores), statistics.stdev(scores)
    return Spread(mean, deviation, min(scores), lower, median, upper, max(scores))


def _gap(result: Result) -> float | None:
    mark, teacher, model = result.current_mark, result.teacher_score, result.model_score
    if mark is None or teacher is None or model is None:
        return None
    independent = mark.kind == "independent" and not mark.is_unfinished(result.rubric)
    return result.rubric.grade(model) - teacher if independent else None


class Overview:
    def __init__(self, rubric: Rubric) -> None:
        self.rubric = rubric
        self.rows: list[ListedEssay] = []
        self.bases: Counter[str] = Counter()
        self.holds = Holds()
        self.graded = 0
        self.bands: Counter[str | None] = Counter()
        self.gaps: list[float] = []  # the model's total less each independent mark
        self.lessons = Lessons(rubric)
        self.examined = 0
        self.unaddressed: Counter[str] = Counter()

    def add(self, result: Result) -> None:
        self.lessons.add(result, len(self.rows))
        shown = result.dimensions
        scores = tuple(
            shown[each.id].score if each.id in shown else None for each in self.rubric.dimensions
        )
        self.rows.append(
            ListedEssay(
                *(result.id, result.essay.student, result.status, result.basis, result.score),
                *(scores, concerns(result), result.penalty, rubric_points(result), result.held),
            )
        )
        self.holds.add(result)
        self.graded += result.is_graded
        if result.score is not None:
            self.bases[result.basis] += 1
            self.bands[result.band] += 1
        if (gap := _gap(result)) is not None:
            self.gaps.append(gap)
        if result.grade and result.verdict and result.grade.answers:
            self.examined += 1
            self.unaddressed.update(
                {answer.question for answer in result.grade.answers if not answer.addressed}
            )

    def totals(self) -> list[float]:
        return [row.score for row in self.rows if row.score is not None]

    def total_spread(self) -> Spread | None:
        return spread(self.totals())

    def dimension_spreads(self) -> list[tuple[Dimension, Spread | None]]:
        return [
            (each, spread([score for row in self.rows if (score := row.scores[place]) is not None]))
            for place, each in enumerate(self.rubric.dimensions)
        ]

    def bars(self) -> list[Bar]:
        """Each bar takes in its lower end, and the last one full marks too."""
        out_of = self.rubric.out_of
        bars = int(out_of) if out_of in range(4, BARS + 3) else BARS
        essays = Counter(
            min(int(total * bars / out_of + 1e-9), bars - 1) for total in self.totals()
        )
        return [Bar(out_of * n / bars, out_of * (n + 1) / bars, essays[n]) for n in range(bars)]


def write_report(store: Store) -> Path:
    path = store.folder / REPORT
    overview = Overview(store.rubric)
    # The overview comes first but is known last, so the essays wait on disk and not in memory.
    with replacing(path) as draft, tempfile.TemporaryFile(dir=store.folder) as essays:
        for place, result in enumerate(store.results(), start=1):
            overview.add(result)
            essays.write(_section(result, place).encode())
        opening = template("report.html")
        with draft.open("wb") as report:
            for piece in opening.generate(
                overview=overview,
                rubric=overview.rubric,
                engine=store.setup.engine,
                agreement=stored_agreement(store) if overview.gaps else None,
                calibration=store.calibration(),
                standing=calibration_standing(store),
                withdrawn=store.withdrawn_ids(),
                written=datetime.now().strftime("%Y-%m-%d %H:%M"),
            ):
                report.write(piece.encode())
            essays.seek(0)
            shutil.copyfileobj(essays, report)
            report.write(b"</main>\n</body>\n</html>\n")
    return path


def _section(result: Result, place: int) -> str:
    page = template("report_script.html" if result.parts else "report_essay.html")
    # Under the student's own heading, an answer goes by the name of its part.
    answers = [
        replace(each, essay=replace(each.essay, student=name))
        for name, each in result.parts.items()
    ]
    return page.render(result=result, place=place, answers=answers)
