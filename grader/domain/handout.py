"""What a student is shown, given the scores that stand. Every page and comment is made from it.

Nothing here may go against the teacher. So a machine's remark goes when she moves the score that it
was written for by a level, or comments on its dimension.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from grader.domain.feedback import Feedback, NextStep, Note
from grader.domain.grade import Verdict
from grader.domain.levels import level_to_aim_at, nearest_level
from grader.domain.rubric import Dimension, Level
from grader.domain.standing import Standing
from grader.text.citations import without_citations
from grader.text.display import clipped, number, one_line

MOST_STEPS = 3
MOST_NOTES = 6  # of the machine's praise and advice
_FEWEST_WORDS = 6  # a shorter descriptor, like "Does this fully.", means nothing by itself

Remark = TypeVar("Remark", Note, NextStep)


@dataclass(frozen=True)
class Row:
    dimension: Dimension
    score: float | None  # None where nobody has scored it
    reason: str
    by_teacher: bool  # the reason is the teacher's comment

    @property
    def level(self) -> Level | None:
        return None if self.score is None else nearest_level(self.dimension, self.score)

    @property
    def level_name(self) -> str | None:
        return (self.level.name or None) if self.level else None


@dataclass(frozen=True)
class Handout:
    text: str  # the essay's
    standing: Standing
    verdict: Verdict
    tutored: Feedback | None
    corrections: tuple[Note, ...]
    reworded: dict[str, str] = field(default_factory=dict)  # an empty text removes a note

    @cached_property
    def rows(self) -> dict[str, Row]:
        """One for each dimension, by id and in the rubric's order."""
        scores, comments = self.standing.shown_scores, self.standing.mark.comments
        return {
            key: Row(each, scores.get(key), comments.get(key, self.reason(key)), key in comments)
            for key, each in self.standing.dimensions.items()
        }

    @property
    def summary(self) -> str:
        teachers = self.standing.mark.summary
        return self.machine_summary if teachers is None else teachers

    @cached_property
    def margin(self) -> list[Note]:
        """In the essay's order, each with its `start`."""
        mark = self.standing.mark
        machines = [*self._notes()[:MOST_NOTES], *self.corrections]
        machines += self.tutored.corrections if self.tutored else ()
        machines = [
            replace(note, text=text)
            for note in machines
            if (text := self.reworded.get(note.text, note.text))
        ]
        placed = [
            replace(note, start=span[0])
            for note in (*mark.notes, *(each for each in machines if each.key not in mark.removed))
            if (span := note.span(self.text))
        ]
        return sorted(placed, key=lambda note: note.start or 0)

    @property
    def steps(self) -> list[NextStep]:
        """The first is the priority."""
        teachers = self.standing.mark.steps
        return self.machine_steps if teachers is None else [NextStep(text) for text in teachers]

    def is_unread(self, key: str) -> bool:
        """Its score is a guess from the essay's general quality, so nothing can be said of it."""
        found = self.verdict.dimensions.get(key)
        guessed = found is not None and found.judged == "estimated" and not found.quotes
        return guessed and key not in self.standing.mark.dimensions

    # The machine's part, which is also what the teacher's boxes hold until they are edited

    def reason(self, key: str) -> str:
        tutored = self.tutored or Feedback("")
        if key in tutored.reasons and not self.standing.moved(key, tutored.scores[key]):
            faulted = any(step.dimension == key for step in tutored.steps)
            return "" if faulted and self.standing.at_top(key) else tutored.reasons[key]
        found = self.verdict.dimensions.get(key)
        if found is None or self.standing.moved(key, found.score):
            return ""
        at_top = self.standing.at_top(key)
        faulted = any(step.dimension == key for step in self.verdict.steps)
        if at_top and (faulted or found.score < self.standing.mark.dimensions.get(key, 0)):
            return ""  # it says why the score was lower
        return without_citations(found.reason, self.text)

    @cached_property
    def machine_summary(self) -> str:
        for source in self._sources:
            # A summary ends on the priority, which may since have been settled.
            settled = source.steps and not self.standing.takes_advice(source.steps[0].dimension)
            if not (settled or self.standing.outdates(source) or self._is_overruled(source)):
                return source.summary or self._plain_summary()
        return self._plain_summary()

    @cached_property
    def machine_steps(self) -> list[NextStep]:
        written = [
            [s for s in self._holding(each.steps, each) if self.standing.takes_advice(s.dimension)]
            for each in self._sources
        ]
        steps = next(filter(None, written), [])
        covered = {step.dimension for step in steps}
        # The rubric's own words stand in where nothing was written for the score that now stands.
        keys = [key for key in self.standing.dimensions if not steps or self._rescored(key)]
        plain: list[NextStep] = []
        for key in sorted(keys, key=lambda key: -self.standing.to_gain(key)):
            if key not in covered and (step := self._plain_step(key, [*steps, *plain])):
                plain.append(step)
        if plain:
            steps = sorted([*steps, *plain], key=self._precedence)
        return steps[:MOST_STEPS]

    def _precedence(self, step: NextStep) -> tuple[bool, float]:
        """A row that only the teacher scores has no place in the essay to name, and comes last."""
        is_teachers = any(each.id == step.dimension for each in self.standing.rubric.for_teacher)
        return is_teachers, -self.standing.to_gain(step.dimension)

    @cached_property
    def _sources(self) -> list[Feedback]:
        """The Tutor's remarks come before the engine's."""
        verdict = self.verdict
        scores = {key: each.score for key, each in verdict.dimensions.items()}
        still_ranked = scores == self.standing.uncalibrated
        said = f"{verdict.summary} {verdict.ranking if still_ranked else ''}"
        summary = without_citations(said, self.text)
        whole = scores.keys() == self.standing.dimensions.keys()
        total = self.standing.rubric.total(scores) if whole else verdict.stated_total
        engines = Feedback(summary, verdict.notes, verdict.steps, scores, total)
        return [self.tutored, engines] if self.tutored else [engines]

    def _holding(self, remarks: Iterable[Remark], source: Feedback) -> list[Remark]:
        def holds(remark: Remark) -> bool:
            if (key := remark.dimension) is None:
                return not self.standing.outdates(source)
            then = source.scores.get(key) if remark.score is None else remark.score
            commented = key in self.standing.mark.comments
            return not commented and then is not None and not self.standing.moved(key, then)

        return list(filter(holds, remarks))

    def _notes(self) -> list[Note]:
        for source in self._sources:
            notes = [
                note
                for note in self._holding(source.notes, source)
                if note.kind != "advice" or self.standing.takes_advice(note.dimension)
            ]
            if notes:
                return notes
        return []

    def _rescored(self, key: str) -> bool:
        """Since the newest remarks were written."""
        then = self._sources[0].scores.get(key)
        return then is None or self.standing.moved(key, then)

    def _is_overruled(self, source: Feedback) -> bool:
        """A summary may touch on any dimension, whether or not it names it."""
        return not self.standing.mark.comments.keys() <= set(source.commented)

    def _plain_step(self, key: str, others: list[NextStep]) -> NextStep | None:
        standing, found = self.standing, self.verdict.dimensions.get(key)
        if key not in standing.scores or not standing.takes_advice(key) or self.is_unread(key):
            return None
        score, quote = standing.scores[key], found.quotes[0] if found and found.quotes else ""
        if quote and any(step.quote == quote for step in others):
            return None
        if (
            found
            and found.judged == "read"
            and found.advice
            and not standing.moved(key, found.score)
        ):
            aim = without_citations(found.advice, self.text)
        else:
            aim = _aim(standing.dimensions[key], score)
        words = clipped(one_line(quote), 70).rstrip(".,;:")
        place = f"Look again at “{words}”. " if words else ""
        return NextStep(place + aim, key, score, quote) if aim else None

    def _plain_summary(self) -> str:
        shares = {
            row.dimension.name: row.score / row.dimension.top
            for row in self.rows.values()
            if row.score is not None and not row.by_teacher
        }
        first = self.steps[0].dimension if self.steps and len(self.rows) > 1 else None
        priority = self.rows[first].dimension.name if first else ""
        best = max(shares, key=shares.__getitem__, default="")
        stands_out = best and shares[best] >= max(0.6, min(shares.values()) + 0.1)
        said = [f"You did well on {best}."] if stands_out and best != priority else []
        if priority:
            said.append(f"Work first on {priority}.")
        return " ".join(said)


def _aim(dimension: Dimension, score: float) -> str:
    """The rubric's own words for a level to aim at."""
    level = level_to_aim_at(dimension, score)
    if level is None or (len(level.descriptor.split()) < _FEWEST_WORDS and dimension.description):
        return f"Aim for this: {dimension.description}" if dimension.description else ""
    named = level != nearest_level(dimension, score)  # which the page has ticked
    target = f"To reach {level.name or number(level.score)} in {dimension.name}"
    return f"{target if named else 'Aim for this'}: {level.descriptor}"
