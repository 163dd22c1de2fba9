"""Turning what the teacher did on the page into a mark: her scores, her words, and its kind."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, cast, get_args

from grader.domain.feedback import Note, NoteKind
from grader.domain.mark import Mark, MarkKind
from grader.domain.result import Result
from grader.domain.rubric import Dimension, Rubric, on_a_level
from grader.errors import GraderError
from grader.text.display import number, printable

_NAME = re.compile(rf"(\d{{1,9}})-(\d{{1,9}})-({'|'.join(get_args(NoteKind))})(?:-(\d{{1,4}}))?")
_NUMBER = re.compile(r"\d+[.,]?\d*|[.,]\d+")


@dataclass(frozen=True)
class Margin:
    result: Result

    @cached_property
    def _visible(self) -> list[int]:
        text = self.result.essay.text
        return [n for n, c in enumerate(text) if printable(c.strip()) and c != "\ufeff"]

    @cached_property
    def boxes(self) -> dict[str, list[Note]]:
        """What the student would be shown, by name. Notes seldom share one."""
        boxes: dict[str, list[Note]] = {}
        for note in self.result.margin:
            boxes.setdefault(self.name(note), []).append(note)
        return boxes

    def name(self, note: Note) -> str:
        span = note.span(self.result.essay.text) or (0, 0)
        start, end = (bisect_left(self._visible, each) for each in span)
        ids = [each.id for each in self.result.rubric.dimensions]
        dimension = f"-{ids.index(note.dimension)}" if note.dimension in ids else ""
        return f"{start}-{end}-{note.kind}{dimension}"

    def teachers_note(self, name: str, text: str) -> Note:
        found, dimensions = _NAME.fullmatch(name), self.result.rubric.dimensions
        if not found or not int(found[1]) < int(found[2]) <= len(self._visible):
            raise GraderError("That note is on no words of this essay. Reload the page.")
        start, end = self._visible[int(found[1])], self._visible[int(found[2]) - 1] + 1
        dimension = next((e.id for n, e in enumerate(dimensions) if str(n) == found[4]), None)
        quote, kind = self.result.essay.text[start:end], cast(NoteKind, found[3])
        return Note(quote, kind, text, dimension, start=start, by="teacher")


@dataclass(frozen=True)
class TypedWords:
    comments: dict[str, str] = field(default_factory=dict)
    summary: str | None = None
    steps: str | None = None  # one to a line
    notes: dict[str, str] = field(default_factory=dict)  # by their names in the Margin
    restore_notes: bool = False
    base: str | None = None  # what the box held before; the page sends one box at a time


def _tidy(text: str) -> str:
    return printable(text).strip()


def _one_to_a_line(text: str) -> str:
    return "\n".join(filter(None, map(_tidy, text.splitlines())))


def with_words_of(other: Mark, mark: Mark) -> Mark:
    """`mark`'s scores, with everything that is written in the other."""
    return replace(
        mark,
        comments=other.comments,
        summary=other.summary,
        notes=other.notes,
        removed=other.removed,
        steps=other.steps,
    )


class Commenting:
    """One save's worth of typing. A box that reads as it would with no comment holds none."""

    def __init__(self, result: Result, typed: TypedWords, *, blind: bool) -> None:
        self._result = result
        self._typed = typed
        self._blind = blind
        self.merged = False  # another tab had written in the same box

    def applied_to(self, mark: Mark) -> Mark:
        result, comments = self._result, dict(mark.comments)
        for key, typed in self._typed.comments.items():
            machine = result.handout.reason(dimension_of(result.rubric, key).id)
            if (text := self._text(typed, comments.pop(key, None), machine)) is not None:
                comments[key] = text
        if self._typed.summary is not None:
            summary = self._text(self._typed.summary, mark.summary, result.handout.machine_summary)
            mark = replace(mark, summary=summary)
        if self._typed.steps is not None:
            mark = self._with_steps(mark, self._typed.steps)
        for name, typed in self._typed.notes.items():
            mark = self._with_note(mark, name, typed)
        if self._typed.restore_notes:  # but not those that the teacher has rewritten
            rewritten = {note.key for note in mark.notes}
            mark = replace(mark, removed=tuple(key for key in mark.removed if key in rewritten))
        return replace(mark, comments=comments)

    def _with_steps(self, mark: Mark, typed: str) -> Mark:
        machine = "\n".join(step.text for step in self._result.handout.machine_steps)
        text = self._text(typed, "\n".join(mark.steps or ()), machine, _one_to_a_line)
        return replace(mark, steps=None if text is None else tuple(text.splitlines()))

    def _with_note(self, mark: Mark, name: str, typed: str) -> Mark:
        """The teacher's note takes the place of the machine's on the same words.

        An emptied box deletes both, unless she was blind to the machine's.
        """
        margin = Margin(replace(self._result, mark=replace(mark, notes=(), removed=())))
        machines = [] if self._blind else margin.boxes.get(name, [])
        own = [note for note in mark.notes if margin.name(note) == name]
        stored, machine = ("\n".join(note.text for note in each) for each in (own, machines))
        text = self._text(typed, stored, machine)
        notes = [note for note in mark.notes if note not in own]
        notes += [margin.teachers_note(name, text)] if text else []
        keys = dict.fromkeys(note.key for note in margin.boxes.get(name, []))
        removed = [key for key in mark.removed if key not in keys]
        removed += [] if text is None else keys
        return replace(mark, notes=tuple(notes), removed=tuple(removed))

    def _text(
        self, typed: str, stored: str | None, machine: str, tidy: Callable[[str], str] = _tidy
    ) -> str | None:
        text = typed = tidy(typed)
        if stored and self._typed.base is not None:
            text = _merge(tidy(self._typed.base), stored, typed)
            self.merged |= text != typed
        return None if text == ("" if self._blind else tidy(machine)) else text


def _merge(base: str, stored: str, typed: str) -> str:
    """Both tabs' words, where each has changed `base` in its own way."""
    if stored == base or stored in typed:
        return typed
    if typed in stored:
        return stored
    added = typed.removeprefix(base)
    return stored + added if added[:1].isspace() else f"{stored}\n{typed}"


def written(mark: Mark) -> list[tuple[str, str]]:
    """Each comment with the kind of box that it is in, for the comment bank."""
    found = [(f"comment {key}", text) for key, text in mark.comments.items()]
    found += [("summary", mark.summary or ""), *(("steps", each) for each in mark.steps or ())]
    found += [(note.kind, note.text) for note in mark.notes]
    return [(box, text) for box, text in found if text]


def dimension_of(rubric: Rubric, key: str) -> Dimension:
    for dimension in rubric.dimensions:
        if dimension.id == key:
            return dimension
    raise GraderError(f"The rubric has no dimension {key!r}. Reload the page.")


@dataclass(frozen=True, kw_only=True)
class Change(TypedWords):
    """Only the fields that were touched, as typed, so that two tabs never undo each other."""

    version: str
    scores: dict[str, str] = field(default_factory=dict)
    total: str | None = None
    action: Literal["accept", "clear", "keep"] | None = None
    restore: int | None = None  # a place in the history
    restore_words: int | None = None
    shown: str | None = None

    @property
    def scoring(self) -> bool:
        typed = bool(self.scores) or self.total is not None
        return typed or self.action is not None or self.restore is not None


def made_unaided(mark: Mark, rubric: Rubric) -> bool:
    """With the machine's scores in view a mark is saved whole, so half a mark was made without."""
    return mark.kind == "independent" or (mark.kind == "edited" and mark.is_unfinished(rubric))


def next_mark(
    result: Result,
    before: Mark,
    history: Sequence[Mark],
    change: Change,
    *,
    blind: bool,
    seen: bool,
) -> Mark:
    """`before`, with the change's scores. `seen` says that the machine's were shown, ever."""
    if change.restore is not None:  # only the scores go back: what is written since stays
        return with_words_of(before, earlier(history, change.restore))
    if change.action == "keep":
        return _kept(before, result, blind=blind)
    mark = with_scores(before, result.rubric, change.scores, change.total)
    if change.action == "clear" or (not blind and _takes_back(mark, before, result, change)):
        kind: MarkKind = "edited" if seen else "independent"
        kept = {} if change.action else replace(result, mark=mark).own_scores
        return replace(mark, kind=kind, score=None, dimensions=kept)
    settles = _gives_a_score(change) or not before.is_unfinished(result.rubric)
    if change.action == "accept":
        mark = _accepted(mark, result, blind=blind)
    elif (
        not (blind or mark.judges_only(result.rubric.for_teacher))
        and mark.score is None
        and settles
    ):
        # The scores left alone are fixed too: recalibrating must not move a reviewed grade.
        mark = replace(mark, dimensions=result.machine_scores | mark.dimensions)
    if mark.has_scores and (change.action or _gives_a_score(change)):
        mark = replace(mark, flags=tuple(result.flags))
    if before.has_scores and mark.same_scores(before):
        return mark
    return replace(mark, kind=_kind(mark, result, history, blind=blind, seen=seen))


def _gives_a_score(change: Change) -> bool:
    return any(typed.strip() for typed in (*change.scores.values(), change.total or ""))


def _takes_back(mark: Mark, before: Mark, result: Result, change: Change) -> bool:
    """Emptying a box, so that no score of the teacher's own is left, accepts nothing."""
    if not change.scoring or change.action or _gives_a_score(change) or mark.score is not None:
        return False
    machine = result.machine_scores
    unchanged = machine | replace(result, mark=mark).own_scores
    return machine | mark.dimensions == unchanged and before.kind != "accepted"


def _kind(
    mark: Mark, result: Result, history: Sequence[Mark], *, blind: bool, seen: bool
) -> MarkKind:
    if mark.is_unfinished(result.rubric):
        return "edited"  # the machine's scores fill its gaps, so it cannot count as agreement
    if not seen:
        return "independent"
    if blind or not mark.has_scores:
        return "edited"
    for old in history:  # a slip of the finger, put right, leaves the mark what it was
        if not old.stale and old.kind != "edited" and mark.same_scores(old):
            return old.kind
    marked = replace(result, mark=mark)
    same_total = mark.score in (None, marked.machine_score)
    scores = {key: score for key, score in mark.dimensions.items() if key not in marked.own_scores}
    return "accepted" if same_total and scores in ({}, result.machine_scores) else "edited"


def _accepted(mark: Mark, result: Result, *, blind: bool) -> Mark:
    result = replace(result, mark=mark)
    if result.teacher_score is not None and not result.half_marked:
        return mark
    if result.awaited and not blind:
        raise GraderError(f"Give your score for {result.awaited[0].name} first.")
    if (blind and not result.essay.blank) or result.machine_score is None:
        raise GraderError("Give every dimension a score, or type a total.")
    if not result.machine_scores:
        return replace(mark, score=result.machine_score)
    return replace(mark, dimensions=result.machine_scores | mark.dimensions)


def earlier(history: Sequence[Mark], place: int) -> Mark:
    if not 0 <= place < len(history) or history[place].stale:
        raise GraderError("That mark was not given to this version of the essay.")
    return history[place]


def _kept(mark: Mark, result: Result, *, blind: bool) -> Mark:
    """The earlier draft's scores. Its comments stay behind: they may have been acted on."""
    old = result.earlier_mark
    if old is None or blind or old.changed != "essay" or old.is_unfinished(result.rubric):
        raise GraderError("There is no mark on an earlier draft to keep. Reload the page.")
    kind: MarkKind = "accepted" if old.kind == "accepted" else "edited"
    mark = replace(mark, flags=tuple(result.flags), scale=old.scale)
    return replace(mark, kind=kind, score=old.score, dimensions=result.own_scores | old.dimensions)


def with_scores(mark: Mark, rubric: Rubric, rows: dict[str, str], total: str | None = None) -> Mark:
    scores = dict(mark.dimensions)
    for key, typed in rows.items():
        dimension = dimension_of(rubric, key)
        score = _read_score(typed, dimension.name, dimension.bottom, dimension.top)
        if score is None:
            scores.pop(key, None)
        elif rubric.whole_levels and score != on_a_level(dimension, score):
            raise GraderError(f"{dimension.name} takes {_levels_of(dimension)}.")
        else:
            scores[key] = score
    if total is not None:
        mark = replace(mark, score=_read_score(total, "The total", 0, rubric.out_of))
    return replace(mark, dimensions=scores)


def _levels_of(dimension: Dimension) -> str:
    if len(dimension.levels) < 2 or any(each.low is not None for each in dimension.levels):
        return (
            "a whole number within one of its levels" if dimension.levels[1:] else "a whole number"
        )
    top, *lower = (number(each.score) for each in dimension.levels)
    return f"{', '.join(reversed(lower))} or {top}"


def _read_score(typed: str, name: str, bottom: float, top: float) -> float | None:
    typed = typed.strip()
    if not typed:
        return None
    if _NUMBER.fullmatch(typed) and bottom <= (score := float(typed.replace(",", "."))) <= top:
        return round(score, 2)
    raise GraderError(f"{name} takes a number from {number(bottom)} to {number(top)}.")
