"""What to teach next: the class's commonest weaknesses, who has them, and who does it well."""

from collections import defaultdict
from dataclasses import dataclass, field

from grader.domain.result import Result
from grader.domain.rubric import Dimension, Rubric, is_upper_half
from grader.text.display import clipped, one_line

MOST_LESSONS = 3
MOST_EXAMPLES = 3
_PASSAGE_WIDTH = 400


@dataclass(frozen=True)
class Model:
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
    model: Model | None = None


@dataclass
class Errors:
    makers: list[int] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)


class Lessons:
    def __init__(self, rubric: Rubric) -> None:
        self._lessons = {each.id: Lesson(each) for each in rubric.dimensions}
        self._errors: dict[str, Errors] = defaultdict(Errors)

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

    def errors(self) -> list[tuple[str, Errors]]:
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
            model = Model(place, passage, strong, bool(praised), score)
            if lesson.model is None or model.merit > lesson.model.merit:
                lesson.model = model
