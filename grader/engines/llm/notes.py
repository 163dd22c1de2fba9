"""The lines in which a model writes to the student, whether it is the Evaluator or the Tutor."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from grader.domain.feedback import NextStep, Note
from grader.domain.rubric import Dimension, Rubric
from grader.engines.llm.verdict import named_dimension
from grader.text.display import clipped, one_line
from grader.text.quotes import EssayIndex, without_citations

_KIND = r"(PRAISE|ADVICE|REASON|FIX|SUMMARY)[*_ ]*[|:]"
_LINE = re.compile(rf"[\W\d]*{_KIND}(.*)", re.I)
# A remark that wraps onto another line belongs to the line before.
_BREAK = re.compile(rf"\n(?=[^\w\n]*\d*[^\w\n]*{_KIND.replace('(', '(?:')})|\n\s*\n", re.I)
_MARKS = '"“”„«»「」'


@dataclass(frozen=True)
class NoteLine:
    kind: str  # in lower case
    dimension: Dimension | None
    quote: str
    remarks: tuple[str, ...]  # a fix's first is the corrected words


def read_lines(reply: str, rubric: Rubric, index: EssayIndex) -> Iterator[NoteLine]:
    def plain(cells: Iterable[str]) -> tuple[str, ...]:
        said = (without_citations(each, index.text) for each in cells if each)
        return tuple(each[:1].upper() + each[1:] for each in said)

    for written in _BREAK.split(reply.replace("```", "\n\n")):
        if not (found := _LINE.match(one_line(written))):
            continue
        kind, cells = found[1].lower(), [cell.strip(" *") for cell in found[2].split("|")]
        first, second, *rest = [*cells, ""]
        # A key point's row stands for its dimension.
        dimension = named_dimension(first, rubric) or named_dimension(first.split("#")[0], rubric)
        if kind == "summary":
            yield NoteLine(kind, None, "", plain([" ".join(cells).strip()]))
        elif kind == "reason":
            yield NoteLine(kind, dimension, "", plain([" ".join(cells[1:]).strip()]))
        elif kind == "fix":
            yield NoteLine(kind, None, first.strip(_MARKS), (second.strip(_MARKS), *plain(rest)))
        else:
            yield NoteLine(kind, dimension, _as_written(second.strip(_MARKS), index), plain(rest))


def _as_written(quote: str, index: EssayIndex) -> str:
    """A model often mends the student's spelling as it copies."""
    return quote if index.find(quote) else index.nearest(quote) or quote


def notes_and_steps(
    lines: Iterable[NoteLine], index: EssayIndex
) -> tuple[list[Note], list[NextStep]]:
    """Of the praise and advice that has a place in the essay. A dimension has one step."""
    notes, steps = [], dict[str, NextStep]()
    for line in lines:
        places = index.find(line.quote)
        if line.kind not in ("praise", "advice") or not (
            line.dimension and places and line.remarks
        ):
            continue
        key, quote, (said, *to_do) = line.dimension.id, places[0], line.remarks
        if line.kind == "praise":
            notes.append(Note(quote, "praise", " ".join(line.remarks), key))
        elif key in steps or not to_do:
            notes.append(Note(quote, "advice", " ".join(line.remarks), key))
        else:
            notes.append(Note(quote, "advice", said, key))
            text = f"“{clipped(one_line(quote), 60)}” {' '.join(to_do)}"
            steps[key] = NextStep(text, key, quote=quote)
    return notes, list(steps.values())
