"""What a student is shown, given the scores that stand. Every page and comment is made from it.

Nothing here may go against the teacher. So a machine's remark goes when she moves the score that it
was written for by a level, or comments on its dimension. Once she has written an overall comment,
the praise is hers alone to give.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from grader.domain.feedback import Feedback, NextStep, Note
from grader.domain.grade import Verdict
from grader.domain.mark import Mark
from grader.domain.rubric import (
    Dimension,
    Level,
    Rubric,
    level_to_aim_at,
    moved_a_level,
    nearest_level,
    on_a_level,
)
from grader.text.display import clipped, number, one_line
from grader.text.quotes import without_citations
from grader.text.sentences import split_sentences
from grader.text.words import roots_of

MOST_STEPS = 3
MOST_NOTES = 6  # of the machine's praise and advice
MANY_SLIPS = 4
_ANY_ROW = roots_of("essay writing writer work use good make")
_PERCENT = Dimension("", "", 1)  # out of 100, with no levels

Remark = TypeVar("Remark", Note, NextStep)


@dataclass(frozen=True)
class Standing:
    """The scores that remarks are held to, and whether one has moved since a remark was written.

    Calibration and the scale find nothing new in an essay, so they outdate no remark.
    """

    rubric: Rubric
    mark: Mark
    scores: Mapping[str, float]  # the levels that stand
    total: float | None  # the grade
    uncalibrated: Mapping[str, float]  # the engine's levels, but for those that the teacher changed

    @cached_property
    def dimensions(self) -> dict[str, Dimension]:
        return {each.id: each for each in self.rubric.dimensions}

    @property
    def shown_scores(self) -> Mapping[str, float]:
        """The rows that format 2 shared a total among are nobody's judgement, and get no tick."""
        mark = self.mark
        is_shared = mark.under_total and mark.under_total | mark.dimensions != self.scores
        return mark.dimensions if is_shared and len(self.dimensions) > 1 else self.scores

    def _levels(self, key: str) -> tuple[float, float]:
        return self.scores[key], self.uncalibrated.get(key, self.scores[key])

    def moved(self, key: str, then: float) -> bool:
        if key not in self.dimensions or key not in self.scores:
            return True
        dimension = self.dimensions[key]
        if self.rubric.whole_levels:
            then = on_a_level(dimension, then)
        return all(moved_a_level(dimension, then, now) for now in self._levels(key))

    def at_top(self, key: str) -> bool:
        if key not in self.scores:
            return False
        dimension, (now, found) = self.dimensions[key], self._levels(key)
        return found >= dimension.top and not moved_a_level(dimension, found, now)

    def outdates(self, feedback: Feedback) -> bool:
        """Its summary, at least. Only one written with no dimension scores is held to the total."""
        if feedback.scores or feedback.total is None or self.mark.score is None:
            return any(self.moved(key, score) for key, score in feedback.scores.items())
        out_of = self.rubric.out_of
        then, now = 100 * feedback.total / out_of, 100 * self.mark.score / out_of
        return moved_a_level(_PERCENT, then, now)

    def takes_advice(self, key: str | None) -> bool:
        """A top score gets none, and nor does a dimension on which the teacher has spoken."""
        if key is None:
            return not all(map(self.at_top, self.dimensions))
        return not (key in self.mark.comments or self.at_top(key))

    def to_gain(self, key: str | None) -> float:
        """The share of the total that is still to be earned on this dimension."""
        if key is None or key not in self.scores:
            return 0.0
        dimension = self.dimensions[key]
        return self.rubric.share(dimension) * (1 - self._levels(key)[1] / dimension.top)


@dataclass(frozen=True)
class HandoutRow:
    dimension: Dimension
    score: float | None  # None where nobody has scored it
    reason: str
    by_teacher: bool  # the reason is the teacher's comment
    by_code: bool = False  # the score is worked out by code, and the teacher has not confirmed it

    @property
    def level(self) -> Level | None:
        return None if self.score is None else nearest_level(self.dimension, self.score)

    @property
    def ticked(self) -> Level | None:
        """A tick says that the level's words are true of the essay, which code cannot know."""
        return None if self.by_code else self.level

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
    def rows(self) -> dict[str, HandoutRow]:
        """One for each dimension, by id and in the rubric's order."""
        scores, comments = self.standing.shown_scores, self.standing.mark.comments

        def row(key: str, dimension: Dimension) -> HandoutRow:
            by_code = self.verdict.by_code and key not in self.standing.mark.dimensions
            reason = comments.get(key, self.reason(key))
            return HandoutRow(dimension, scores.get(key), reason, key in comments, by_code)

        return {key: row(key, each) for key, each in self.standing.dimensions.items()}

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
        praised = any(n.kind == "praise" and n.dimension == key for n in self.verdict.notes)
        if self._teachers_words and (self._is_spoken_for(key) or praised):
            return ""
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
            settled = source.steps and not self._still_leads(source.steps[0].dimension)
            if not (settled or self.standing.outdates(source) or self._is_overruled(source)):
                return source.summary or self._plain_summary()
        return self._plain_summary()

    @cached_property
    def machine_steps(self) -> list[NextStep]:
        """What the teacher faulted comes first, and proofreading last."""
        written = [
            [s for s in self._holding(each.steps, each) if self.standing.takes_advice(s.dimension)]
            for each in self._sources
        ]
        steps = next(filter(None, written), [])
        first: list[NextStep] = []
        for key in self._faulted():
            own = next((step for step in steps if step.dimension == key), None)
            first += filter(None, [own or self._commented_step(key) or self._plain_step(key)])
        steps = [*first, *(step for step in steps if step not in first)]
        if not steps:
            keys = sorted(self.standing.scores, key=self.standing.to_gain, reverse=True)
            advised = filter(None, map(self._advised_step, keys))
            steps = list(advised) or list(filter(None, map(self._plain_step, keys)))[:1]
        last = self._proofreading()
        return [*steps[: MOST_STEPS - len(last)], *last]

    def _faulted(self) -> list[str]:
        """Her lowest row, and the other low ones that she commented on. Lowest first."""
        standing, mark = self.standing, self.standing.mark
        shares = {key: at / standing.dimensions[key].top for key, at in standing.scores.items()}
        # A row that only she scores, such as the layout, leads only if she has a word on it.
        scored = mark.dimensions.keys() - {each.id for each in standing.rubric.for_teacher}
        hers = mark.comments.keys() | (set() if mark.kind == "accepted" else scored)
        return [
            key
            for key in sorted(shares, key=lambda key: (shares[key], key not in mark.comments))
            if key in hers and not standing.at_top(key)
            if shares[key] == min(shares.values()) or (key in mark.comments and shares[key] <= 0.5)
        ]

    @cached_property
    def _teachers_words(self) -> set[str]:
        """The roots of her overall comment, without what she kept of the machine's."""
        said = split_sentences(self.standing.mark.summary or "")
        machines = " ".join(each.summary for each in self._sources)
        return roots_of(" ".join(each for each in said if each not in machines))

    def _is_spoken_for(self, key: str) -> bool:
        """By her comment on the row, or by an overall comment that touches on it."""
        row = self.standing.dimensions.get(key)
        about = roots_of(f"{row.name} {row.description}") - _ANY_ROW if row else set()
        return key in self.standing.mark.comments or bool(about & self._teachers_words)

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
            return not (then is None or self._is_spoken_for(key) or self.standing.moved(key, then))

        return list(filter(holds, remarks))

    def _notes(self) -> list[Note]:
        for source in self._sources:
            notes = [
                note
                for note in self._holding(source.notes, source)
                if note.kind != "advice" or self.standing.takes_advice(note.dimension)
                if note.kind != "praise" or not self._teachers_words
            ]
            if notes:
                return notes
        return []

    def _still_leads(self, key: str | None) -> bool:
        return self.standing.takes_advice(key) and self._faulted()[:1] in ([], [key])

    def _is_overruled(self, source: Feedback) -> bool:
        """A summary may touch on any dimension, whether or not it names it."""
        return not self.standing.mark.comments.keys() <= set(source.commented)

    def _commented_step(self, key: str) -> NextStep | None:
        comment = one_line(self.standing.mark.comments.get(key, ""))
        return NextStep(f"Act on your teacher’s comment: “{comment}”", key) if comment else None

    def _advised_step(self, key: str) -> NextStep | None:
        """A model's advice on the row, where it wrote no steps."""
        found = self.verdict.dimensions.get(key)
        if not (found and found.judged == "read" and found.advice and self._takes_step(key)):
            return None
        if self.standing.moved(key, found.score) or self._is_spoken_for(key):
            return None
        return self._placed(key, without_citations(found.advice, self.text))

    def _plain_step(self, key: str) -> NextStep | None:
        """Nothing was written for this score, so it can only send the writer to the rubric."""
        if not self._takes_step(key):
            return None
        dimension = self.standing.dimensions[key]
        level = level_to_aim_at(dimension, self.standing.scores[key])
        aim = f"{level.name or number(level.score)} in " if level else ""
        asked = f"Read what the rubric asks for {aim}{dimension.name}"
        return self._advised_step(key) or self._placed(key, f"{asked}, and revise one passage.")

    def _takes_step(self, key: str) -> bool:
        return self.standing.takes_advice(key) and not self.is_unread(key)

    def _placed(self, key: str, advice: str) -> NextStep:
        found = self.verdict.dimensions.get(key)
        quote = found.quotes[0] if found and found.quotes else ""
        place = f"Look again at “{_opening(quote)}”. " if quote else ""
        return NextStep(place + advice, key, self.standing.scores[key], quote)

    def _proofreading(self) -> list[NextStep]:
        """A language model chooses for itself whether this is worth a step."""
        slips = [each for each in self.corrections if each.key not in self.standing.mark.removed]
        by_code = self.verdict.by_code and not self.tutored
        if not by_code or len(slips) < MANY_SLIPS or not self.standing.takes_advice(None):
            return []
        [(topic, times)] = Counter(each.topic for each in slips).most_common(1)
        watch = f", watching for {topic.lower()}" if topic and times > 2 else ""
        return [NextStep(f"Fix the marked slips, then read it all aloud to find more{watch}.")]

    def _plain_summary(self) -> str:
        """From the praise and the first step that still stand."""
        praised = [each for each in self.margin if (each.kind, each.by) == ("praise", "machine")]
        said = [f"Well done on “{_opening(each.quote)}”. {each.text}" for each in praised[:1]]
        if first := self.steps[0].dimension if self.steps and len(self.rows) > 1 else None:
            said.append(f"Work first on {self.rows[first].dimension.name}.")
        return " ".join(said)


def _opening(quote: str) -> str:
    return clipped(one_line(quote), 70).rstrip(".,;:")
