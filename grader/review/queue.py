"""The order in which essays come up. It holds still while the teacher works through it."""

import math
import re
from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass
from statistics import NormalDist

from grader.domain.essay import digest
from grader.domain.mark import MarkKind
from grader.domain.result import Result, Status
from grader.domain.rubric import Rubric
from grader.measurement.model import Z
from grader.outputs.holds import concerns
from grader.review.marking import made_unaided, written
from grader.text.display import number
from grader.text.names import Name

BAND_WEIGHT = 2.0  # how much more an error matters if it is sure to change the band
LEAST_CERTAIN = 0.1  # the share of the class that is labelled so
MOST_COMMENTS = 500  # that a page is sent to offer again


@dataclass(frozen=True, order=True, slots=True)
class Uncertainty:
    size: float  # roughly, a share of full marks
    reason: str


def uncertainty(result: Result, step: float) -> Uncertainty:
    """`step` is the one that the teacher marks in."""
    if result.shown_interval and result.score is not None:
        return from_interval(
            result.rubric, result.score, result.shown_interval, step, result.penalty
        )
    result = result.for_machine
    if result.verdict is None or not result.verdict.dimensions:
        return Uncertainty(0.0, "")
    rubric, judged = result.rubric, result.verdict.dimensions
    spreads = [
        rubric.share(each) * spread / each.top
        for each in rubric.dimensions
        if (spread := judged[each.id].spread) is not None
    ]
    if spreads:
        return Uncertainty(sum(spreads), "The model wavered between levels.")
    proxies = _proxies(result)
    return Uncertainty(sum(each.size for each in proxies), max(proxies).reason)


def from_interval(
    rubric: Rubric, score: float, interval: tuple[float, float], step: float, penalty: float = 0.0
) -> Uncertainty:
    """The error to be expected, counted for more where it may change the band."""
    (low, high), step = interval, max(step, rubric.round_to or 0.0)
    mark = NormalDist((low + high) / 2, max(high - low, 0.01) / (2 * Z))
    error = _expected_error(mark, rubric.mark(score), step) / rubric.out_of
    size = error * (1 + BAND_WEIGHT * _chance_of_another_band(rubric, score, mark, step, penalty))
    reason = f"Your mark would probably be between {number(low)} and {number(high)}"
    bands = dict.fromkeys(band for end in interval if (band := rubric.band(end, penalty)))
    return Uncertainty(
        size, reason + (f", which runs from {' to '.join(bands)}." if len(bands) > 1 else ".")
    )


def _expected_error(mark: NormalDist, given: float, step: float) -> float:
    """A score halfway between two of the teacher's steps is bound to be wrong by half a step."""
    step = max(step, mark.stdev / 4)
    nearest, reach = round(mark.mean / step), math.ceil(4 * mark.stdev / step)
    return sum(
        abs(n * step - given) * (mark.cdf((n + 0.5) * step) - mark.cdf((n - 0.5) * step))
        for n in range(nearest - reach, nearest + reach + 1)
    )


def _chance_of_another_band(
    rubric: Rubric, score: float, mark: NormalDist, step: float, penalty: float
) -> float:
    def edge(minimum: float) -> float:
        """Marks are rounded to the step, so a band begins half a step early."""
        return (
            (math.ceil((minimum + penalty) / step - 1e-9) - 0.5) * step
            if step
            else minimum + penalty
        )

    given, starts = rubric.mark(score, penalty), [each.minimum for each in rubric.bands]
    below = max((edge(each) for each in starts if 0 < each <= given), default=-math.inf)
    above = min((edge(each) for each in starts if each > given), default=math.inf)
    return 1 - (mark.cdf(above) - mark.cdf(below))


def _proxies(result: Result) -> list[Uncertainty]:
    """Stand-ins, for an engine that gives no probabilities."""
    rubric, scores = result.rubric, result.machine_scores
    total = (result.machine_score or 0.0) / rubric.out_of
    uneven = unsupported = 0.0
    for each in rubric.dimensions:
        earned = scores[each.id] / each.top
        uneven += rubric.share(each) * abs(earned - total)
        if each.judge_from == "answers" and not result.dimensions[each.id].quotes:
            unsupported += rubric.share(each) * (earned - each.bottom / each.top)
    return [
        Uncertainty(uneven, "Its dimensions are scored far apart."),
        Uncertainty(unsupported, "It earned points with no quotation to show for them."),
    ]


@dataclass(frozen=True, slots=True)
class QueuedEssay:
    """No machine score is here, so reading the list leaves every essay open to blind marking."""

    id: str
    student: str | None
    searchable: str
    status: Status
    problem: str | None  # why its file could not be graded
    judged: bool  # the machine has scored it
    concerns: tuple[str, ...]
    held: tuple[str, ...]
    working: str  # the rubric’s points beside her mark
    uncertainty: Uncertainty
    kind: MarkKind | None  # None until the teacher's mark is whole, and newer than every flag
    mark: float | None
    comments: tuple[tuple[str, str], ...]
    unaided: bool  # so its comments cannot be the machine's, reworded
    penalty: float


def _entry(result: Result, step: float) -> QueuedEssay:
    whole = result.current_mark if result.reviewed else None
    return QueuedEssay(
        id=result.id,
        student=result.essay.student,
        searchable=" ".join(Name.of(f"{result.essay.student or ''} {result.id}").plain_words),
        status=result.status,
        problem=result.essay.problem,
        judged=result.verdict is not None,
        concerns=tuple(concern.name for concern in concerns(result)),
        held=tuple(result.held),
        working=result.working if whole else "",
        uncertainty=uncertainty(result, step),
        kind=whole.kind if whole else None,
        mark=result.score if whole else None,
        comments=tuple(written(result.mark)) if result.mark else (),
        unaided=result.mark is not None and made_unaided(result.mark, result.rubric),
        penalty=result.penalty if whole else 0.0,
    )


def _urgency(entry: QueuedEssay) -> tuple[int, float]:
    if entry.kind:
        return 4, 0.0
    if entry.status in ("pending", "stale") and not entry.judged:
        return 3, 0.0  # grading again settles these, and there may be thousands
    if entry.status != "graded":
        return 1, 0.0
    return (0 if entry.concerns else 2), -entry.uncertainty.size


def _shuffled(entry: QueuedEssay) -> tuple[bool, bool, str]:
    """A fair sample of the class, in an order that owes nothing to the machine's scores."""
    return entry.kind is not None, not entry.judged, digest(entry.id)


class Queue:
    def __init__(self, results: Iterable[Result], step: float) -> None:
        self._step = step
        self._entries = {result.id: _entry(result, step) for result in results}
        entries = self._entries.values()
        self._orders = {
            False: [each.id for each in sorted(entries, key=_urgency)],
            True: [each.id for each in sorted(entries, key=_shuffled)],
        }
        judged = sorted(
            (each for each in entries if each.judged), key=lambda e: -e.uncertainty.size
        )
        least = judged[: math.ceil(len(judged) * LEAST_CERTAIN)]
        self.least_certain = {
            each.id: each.uncertainty.reason for each in least if each.uncertainty.size
        }

    def __len__(self) -> int:
        return len(self._entries)

    def update(self, result: Result) -> None:
        if result.id not in self._entries:
            for order in self._orders.values():
                order.append(result.id)
        self._entries[result.id] = _entry(result, self._step)

    def entries(self, *, blind: bool) -> list[QueuedEssay]:
        return [self._entries[key] for key in self._orders[blind]]

    def marked(self, *kinds: MarkKind) -> int:
        return sum(each.kind in kinds for each in self._entries.values())

    def held(self, *reasons: str) -> int:
        return sum(any(name in each.held for name in reasons) for each in self._entries.values())

    def comment_bank(self, *, blind: bool) -> list[dict[str, str]]:
        """The teacher's comments on this class, the most used first."""
        entries = (each for each in self._entries.values() if each.unaided or not blind)
        used = Counter(comment for each in entries for comment in each.comments)
        return [{"box": box, "text": text} for (box, text), _ in used.most_common(MOST_COMMENTS)]

    def place(self, essay_id: str, *, blind: bool) -> int:
        return self._orders[blind].index(essay_id)

    def at(self, place: int, *, blind: bool) -> str | None:
        return self._orders[blind][place] if 0 <= place < len(self) else None

    def with_names(self, message: str) -> str:
        """A flag points to a classmate by id, which a teacher does not know her class by."""

        def named(found: re.Match[str]) -> str:
            entry = self._entries.get(found["id"] or found["listed"])
            if not (entry and entry.student):
                return found[0]
            return f"{entry.student}’s essay" if found["id"] else entry.student

        return re.sub(
            r"\bessay (?P<id>\S*\w)|(?<=[:,] )(?P<listed>\S*\w)(?=[,.](\s|$))", named, message
        )

    def marked_among(self, essay_ids: Iterable[str]) -> int:
        return sum(map(self.is_marked, essay_ids))

    def is_marked(self, essay_id: str) -> bool:
        return essay_id not in self._entries or self._entries[essay_id].kind is not None

    def next_unmarked(
        self, after: str | None, *, blind: bool, last: Container[str], only_held: bool = False
    ) -> str | None:
        """Go round the queue once. Essays in `last` come up only when no other is left."""
        order = self._orders[blind]
        start = order.index(after) + 1 if after in self._entries else 0
        waiting = [key for key in order[start:] + order[:start] if not self.is_marked(key)]
        if only_held:  # some cannot be settled here, so this does not go round
            waiting = [key for key in order[start:] if self._entries[key].concerns]
        return min((key for key in waiting if key != after), key=last.__contains__, default=None)
