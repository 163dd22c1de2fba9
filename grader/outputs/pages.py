"""The Jinja environment behind every page, and the essay cut into its quoted passages.

Whatever a template prints is escaped as text.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from jinja2 import (
    Environment,
    FileSystemLoader,
    StrictUndefined,
    Template,
)
from markupsafe import Markup, escape

from grader.domain.feedback import Note
from grader.domain.grade import DimensionScore
from grader.domain.mark import Mark
from grader.domain.rubric import Rubric, level_label
from grader.measurement.calibration import agreement
from grader.outputs.holds import flag_name
from grader.text.display import count, number, printable
from grader.text.language import direction

_PARAGRAPH = re.compile(r"\S(?:[^\n]|\n(?![^\S\n]*\n))*")
_LONGEST_TAG = 4
_WITH_TEMPLATES = ("outputs", "review", "workspace")


def template(name: str, reword: Callable[[str], str] = str) -> Template:
    """`reword` suits a message, which is written for a terminal, to the page's own buttons."""
    return _environment(reword).get_template(name)


@cache
def _environment(reword: Callable[[str], str]) -> Environment:
    package = Path(__file__).parents[1]
    pages = Environment(
        loader=FileSystemLoader([package / each / "templates" for each in _WITH_TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_without_controls,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    pages.filters.update(
        number=number,
        counted=count,
        flag_name=flag_name,
        reworded=reword,
        message=lambda text: _with_code(reword(text)),
        agreement=agreement,
        remark=_remark,
        direction=direction,
        level_label=level_label,
        percent="{:.0%}".format,
        hundredths="{:z.2f}".format,
    )
    pages.globals.update(highlighted=highlighted, tags=tags)
    pages.tests.update(unfinished=Mark.is_unfinished)
    return pages


def _with_code(message: str) -> Markup:
    """A command stands between backticks."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(printable(message)))))


def _remark(text: str) -> Markup:
    """A remark, and each quotation in it, runs in the direction of its own script."""
    quoted = re.sub("“([^“”]+)”", r"“<bdi>\1</bdi>”", str(escape(printable(text))))
    return Markup(f"<bdi>{quoted}</bdi>")


def _without_controls(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@dataclass(frozen=True)
class Segment:
    text: str
    places: tuple[int, ...] = ()  # in the rubric or the margin, from 0


@dataclass(frozen=True)
class _Quote:
    start: int
    end: int
    place: int


def tags(rubric: Rubric) -> list[str]:
    """A short label for each dimension, so that evidence is never told apart by colour alone."""
    ids = [each.id for each in rubric.dimensions]
    if all(len(key) <= _LONGEST_TAG for key in ids):
        return ids
    short = [_abbreviated(each.name) for each in rubric.dimensions]
    if all(short) and len(set(short)) == len(short):
        return short
    return [str(place) for place in range(1, len(ids) + 1)]


def _abbreviated(name: str) -> str:
    """Org for Organisation, and UE for Use of evidence."""
    words: list[str] = re.findall(r"\w+", name)
    if len(words) == 1:
        return words[0][:3]
    main_words = [word for word in words if len(word) > 3 or not word.islower()]
    return "".join(word[0] for word in main_words[:3]).upper()


def highlighted(
    text: str, rubric: Rubric, judged: Mapping[str, DimensionScore]
) -> list[list[Segment]]:
    """The paragraphs of the text. Quotations may overlap, and may run over a paragraph's end."""
    quotes = [
        _Quote(start, start + len(quote), place)
        for place, dimension in enumerate(rubric.dimensions)
        if dimension.id in judged
        for quote in judged[dimension.id].quotes
        if quote and (start := text.find(quote)) >= 0
    ]
    return _paragraphs(text, quotes)


def annotated(text: str, notes: Sequence[Note]) -> list[list[Segment]]:
    spans = ((note.span(text), place) for place, note in enumerate(notes))
    return _paragraphs(text, [_Quote(*span, place) for span, place in spans if span])


def _paragraphs(text: str, quotes: list[_Quote]) -> list[list[Segment]]:
    return [list(_passages(text, *found.span(), quotes)) for found in _PARAGRAPH.finditer(text)]


def _passages(text: str, start: int, end: int, quotes: list[_Quote]) -> Iterator[Segment]:
    near = [quote for quote in quotes if quote.start < end and quote.end > start]
    cuts = {cut for quote in near for cut in (quote.start, quote.end) if start < cut < end}
    for left, right in pairwise(sorted({start, end, *cuts})):
        covering = {quote.place for quote in near if quote.start <= left < quote.end}
        words = text[left:right]
        # A full stop that only one of two quotations takes in needs no tag of its own.
        alone = any((quote.start, quote.end) == (left, right) for quote in near)
        is_evidence = words.strip() and (alone or words.strip() not in (".", "?", "!"))
        yield Segment(words, tuple(sorted(covering)) if is_evidence else ())
