"""An essay's feedback as the comment that goes beside its grade."""

import html
import re

from grader.domain.exam import BLANK
from grader.domain.feedback import Note
from grader.domain.handout import HandoutRow
from grader.domain.result import Result
from grader.lms.gradebook import final_mark
from grader.text.display import clipped, number, one_line, printable

# Marks where our part of a comment starts, so that a second export replaces only that part.
HEADING = "Rubric feedback:"
_OUR_PART = re.compile(rf"(<p>)?{HEADING}.*", re.DOTALL)


def comment(result: Result, existing: str) -> str:
    """HTML. What the teacher has already written in the LMS stays, above the new comment."""
    paragraphs = [*filter(None, [result.provisional_note]), *_paragraphs(result)]
    return without_our_part(existing) + as_html([HEADING, *paragraphs] if paragraphs else [])


def without_our_part(existing: str) -> str:
    return _OUR_PART.sub("", existing)


def as_html(paragraphs: list[str]) -> str:
    return "".join(f"<p>{_escaped(each)}</p>" for each in paragraphs if each)


def _paragraphs(result: Result) -> list[str]:
    # The grade column takes only a number, so the band goes here.
    band = f"{result.band} ({_mark(result)})" if result.band else ""
    lines = [band, result.working, result.penalty_note]
    if result.parts:
        for name, part in result.parts.items():
            mark = f"{name}: {_mark(part)}"
            lines += [f"{mark}. {BLANK}"] if part.left_blank else [mark, *_paragraphs(part)]
        return list(filter(None, lines))
    handout = result.handout
    names = {key: f"{row.dimension.name}. " for key, row in handout.rows.items()}
    steps = [names.get(step.dimension or "", "") + step.text for step in handout.steps]
    lines = [
        *lines,
        result.flags.get("word_limit", ""),
        handout.summary,
        *map(_row, handout.rows.values()),
        "\n".join(["Next steps", *steps]) if steps else "",
        "\n".join(["On your words", *map(in_words, handout.margin)]) if handout.margin else "",
    ]
    return [line.strip() for line in lines if line.strip()]


def _row(row: HandoutRow) -> str:
    name = row.dimension.name
    if row.score is None:
        return row.reason and f"{name}: {row.reason}"
    level = f" ({row.level_name})" if row.level_name else ""
    return f"{name}, {number(row.score)} of {number(row.dimension.top)}{level}. {row.reason}"


def in_words(note: Note) -> str:
    """A comment has no margin, so the note is given with its place."""
    if note.kind == "correction" and note.by == "machine":
        return note.text
    return f"“{clipped(one_line(note.quote))}” {note.text}"


def _mark(result: Result) -> str:
    return f"{number(final_mark(result))} out of {number(result.rubric.out_of)}"


def _escaped(text: str) -> str:
    return html.escape(printable(text), quote=False).replace("\n", "<br>")
