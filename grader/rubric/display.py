"""A rubric drawn for the terminal, as it was understood."""

from collections.abc import Iterator
from itertools import groupby

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from grader.domain.rubric import Dimension, Level, Rubric
from grader.rubric.levels import points_of
from grader.text.display import count, number, printable
from grader.text.numbers import exact

NARROWEST_COLUMN = 19


def draw(rubric: Rubric, width: int) -> Iterator[RenderableType]:
    yield _text(rubric.title, "bold")
    if rubric.topic:
        yield _text(rubric.topic)
    if rubric.parts:
        for part in rubric.parts:
            yield _text(f"\nPart {part.name}", "bold cyan")
            yield from draw(part.rubric, width)
        yield Text("\nThe exam's total", "bold")
        terms = [f"{part.name} ({exact(part.rubric.out_of)})" for part in rubric.parts]
        yield _text(f"total = {' + '.join(terms)}")
    else:
        yield from _grid(rubric, width)
        yield from _lists(rubric)
        yield Text("\nTotal", "bold")
        terms = [f"{percent_of(rubric, e)} × {e.id}/{exact(e.top)}" for e in rubric.dimensions]
        yield _text(f"total = {exact(rubric.out_of)} × ({' + '.join(terms)})")
    yield from map(_text, _marks(rubric))


def _grid(rubric: Rubric, width: int) -> Iterator[Table]:
    if all((len(each.levels) + 1) * NARROWEST_COLUMN <= width for each in rubric.dimensions):
        for _, alike in groupby(rubric.dimensions, lambda each: list(map(_label, each.levels))):
            yield _levels_across(rubric, list(alike))
    else:
        yield _levels_down(rubric)


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def _table(*headings: str) -> Table:
    table = Table(box=box.SQUARE, show_lines=True)
    for heading in headings:
        table.add_column(_text(heading), overflow="fold")
    return table


def _label(level: Level) -> str:
    return f"{level.name} ({points_of(level)})" if level.name else points_of(level)


def _heading(rubric: Rubric, dimension: Dimension) -> Text:
    facts = f"{dimension.id}, {percent_of(rubric, dimension)}"
    if dimension.judge_from == "essay":
        facts += ", judged from the essay"
    elif dimension.judge_from == "teacher":
        facts += ", scored by you"
    if marks := sum(each.marks for each in dimension.key_points):
        facts += (
            f", needs {exact(dimension.needs or marks)} of the key points' {exact(marks)} marks"
        )
    return Text("\n").join([_text(dimension.name, "bold"), _text(facts, "cyan")])


def _levels_across(rubric: Rubric, dimensions: list[Dimension]) -> Table:
    table = _table("Dimension", *(list(map(_label, dimensions[0].levels)) or ["Score"]))
    for dimension in dimensions:
        heading = _heading(rubric, dimension)
        if dimension.description:
            heading.append_text(_text(f"\n{dimension.description}"))
        cells = [level.descriptor for level in dimension.levels] or ["0 to 100"]
        table.add_row(heading, *map(_text, cells))
    return table


def _levels_down(rubric: Rubric) -> Table:
    table = _table("Dimension", "Levels")
    table.columns[0].max_width = 22
    for dimension in rubric.dimensions:
        levels = [(_label(level), level.descriptor) for level in dimension.levels]
        cell = Table.grid()
        if dimension.description:
            cell.add_row(_text(dimension.description, "italic"))
        cell.add_row(_hanging(levels or [("0 to 100", "")]))
        table.add_row(_heading(rubric, dimension), cell)
    return table


def _hanging(rows: list[tuple[str, str]]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="cyan", overflow="fold", max_width=24)
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*map(_text, row))
    return table


def _lists(rubric: Rubric) -> Iterator[RenderableType]:
    questions, criteria = [], []
    for place, question in enumerate(rubric.questions, start=1):
        informed = ", ".join(each.id for each in rubric.informed_by(question))
        questions.append((f"Q{place}", question.text + (f" [{informed}]" if informed else "")))
    for criterion in rubric.criteria:
        lines = [*criterion.look_for, *(f"For example: {each}" for each in criterion.examples)]
        criteria.append((criterion.name, "\n".join(f"• {line}" for line in lines)))
    sources = [(each.name, count(len(each.text.split()), "word")) for each in rubric.sources]
    for title, rows in ("Questions", questions), ("Criteria", criteria), ("Sources", sources):
        if rows:
            yield from (Text(f"\n{title}", "bold"), _hanging(rows))


def _lowest(rubric: Rubric) -> float:
    if rubric.parts:
        return sum(
            part.rubric.mark(part.rubric.grade(_lowest(part.rubric))) for part in rubric.parts
        )
    return rubric.total({each.id: each.bottom for each in rubric.dimensions})


def _marks(rubric: Rubric) -> Iterator[str]:
    yield f"Totals run from {number(_lowest(rubric))} to {exact(rubric.out_of)}."
    if rubric.scale:
        yield f"The grade is the total on this scale: {scale_in_words(rubric)}."
    if rubric.whole_levels:
        yield "Each dimension's score is put on its nearest level."
    if rubric.grade_level:
        yield f"Feedback is written for grade level {rubric.grade_level}."
    if rubric.round_to:
        yield f"The mark is rounded to the nearest {exact(rubric.round_to)}, with halves going up."
    if rubric.bands:
        yield "Bands: " + ", ".join(f"{b.name} from {exact(b.minimum)}" for b in rubric.bands)
    if rubric.words:
        yield f"An essay is flagged unless it has {rubric.words}."
    if rubric.late_penalty:
        lost = f"{exact(rubric.late_penalty)} of the {exact(rubric.out_of)}"
        yield f"A late essay loses {lost}{' for each day or part of one' * rubric.late_per_day}."


def scale_in_words(rubric: Rubric) -> str:
    points = (f"{number(100 * of)}% earns {number(rubric.out_of * to)}" for of, to in rubric.scale)
    return ", ".join(points) or "none"


def percent_of(rubric: Rubric, dimension: Dimension) -> str:
    return f"{number(100 * rubric.share(dimension))}%"
