"""The teacher's words: putting what was typed into a mark, without losing any that were there."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from grader.domain.mark import Mark
from grader.domain.result import Result
from grader.domain.rubric import Dimension, Rubric
from grader.errors import GraderError
from grader.review.margin import Margin
from grader.text.display import printable


@dataclass(frozen=True)
class Typed:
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

    def __init__(self, result: Result, typed: Typed, *, blind: bool) -> None:
        self._result = result
        self._typed = typed
        self._blind = blind
        self.merged = False  # another tab had written in the same box

    def applied_to(self, mark: Mark) -> Mark:
        result, comments = self._result, dict(mark.comments)
        for key, typed in self._typed.comments.items():
            machine = result.machine_reason(dimension_of(result.rubric, key).id)
            if (text := self._text(typed, comments.pop(key, None), machine)) is not None:
                comments[key] = text
        if self._typed.summary is not None:
            summary = self._text(self._typed.summary, mark.summary, result.machine_summary)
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
