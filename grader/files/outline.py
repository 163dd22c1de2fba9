"""A document as paragraphs and tables: one form, whichever format it came in."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

MAX_SPAN = 64  # Word's own limit on a table's columns
_DEEPEST = 20
_SAME_EDGE = 60  # twentieths of a point


class Marker(NamedTuple):
    """What a format's reader leaves among the paragraphs.

    A table is opened by "table" and closed by "end"; "cell" and "row" follow what they hold.
    "heading" and "item" come before their paragraph.
    """

    kind: Literal["table", "cell", "row", "end", "heading", "item"]
    size: int = 1  # a cell's columns, a heading's level or a list item's depth
    down: int = 1  # a cell's rows, in a format that leaves out the cells that it covers
    edge: int = 0  # where a cell ends, in a format that does not count columns


@dataclass(frozen=True)
class Paragraph:
    text: str
    heading: int = 0  # from 1, the largest
    depth: int = 0  # in a list, from 1


@dataclass(frozen=True)
class Table:
    rows: list[list[str]]  # a merged cell's text stands in its first place, as in a spreadsheet


Block = Paragraph | Table
Outline = list[str | Marker | Block]  # a PDF's reader finds whole blocks
_Stream = Iterator[str | Marker | Block]


@dataclass
class _Cell:
    marker: Marker
    content: list[Block]


def blocks_of(outline: Outline) -> list[Block]:
    return _content(iter(outline), 0)[0]


def span(written: str | None, otherwise: int = 1) -> int:
    """A count of columns or rows, from an attribute that may hold anything."""
    digits = (written or "").strip()
    return min(int(digits), MAX_SPAN) if digits.isdecimal() and len(digits) < 9 else otherwise


def _content(outline: _Stream, depth: int) -> tuple[list[Block], Marker | None]:
    """The blocks up to the end of a cell, row or table, and the marker that ends them."""
    blocks: list[Block] = []
    heading = item = 0
    for each in outline:
        if isinstance(each, str):
            if each.strip():
                blocks.append(Paragraph(each.strip("\n"), heading, item))
                heading = item = 0
        elif not isinstance(each, Marker):
            blocks.append(each)
        elif each.kind == "heading":
            heading = each.size
        elif each.kind == "item":
            item = each.size
        elif each.kind == "table":
            blocks += _table(outline, depth + 1) if depth < _DEEPEST else []
        elif depth:
            return blocks, each
    return blocks, None


def _table(outline: _Stream, depth: int) -> list[Block]:
    rows: list[list[_Cell]] = [[]]
    captions: list[Block] = []
    while True:
        content, marker = _content(outline, depth)
        if marker and marker.kind == "cell":
            rows[-1].append(_Cell(marker, content))
            continue
        captions += content
        if marker is None or marker.kind == "end":
            break
        rows.append([])
    rows = [[each for cell in row for each in _opened(cell)] for row in rows if row]
    inside = [block for row in rows for cell in row for block in cell.content]
    # A table that holds others, or has one column, only lays out the page.
    if any(isinstance(block, Table) for block in inside) or all(len(row) < 2 for row in rows):
        return captions + inside
    return [*captions, Table(_placed(_with_spans(rows)))]


def _opened(cell: _Cell) -> list[_Cell]:
    """A criterion's ratings may be a table of one row inside its own."""
    match cell.content:
        case [Table(rows=[texts])]:
            return [_Cell(Marker("cell"), [Paragraph(text)]) for text in texts]
    return [cell]


def _with_spans(rows: list[list[_Cell]]) -> list[list[_Cell]]:
    """Rich Text Format says where each cell ends, and not how many columns it covers."""
    edges: list[int] = []
    for edge in sorted({cell.marker.edge for row in rows for cell in row} - {0}):
        if not edges or edge - edges[-1] > _SAME_EDGE:
            edges.append(edge)
    for row in rows if 0 < len(edges) <= MAX_SPAN else ():
        start = 0
        for cell in row:
            end = max(start + 1, sum(edge <= cell.marker.edge for edge in edges))
            cell.marker, start = Marker("cell", end - start), end
    return rows


def _placed(rows: list[list[_Cell]]) -> list[list[str]]:
    placed = []
    covered_until: dict[int, int] = {}  # for a column, the first row below a tall cell
    for number, row in enumerate(rows):
        texts: list[str] = []
        for cell in row:
            while covered_until.get(len(texts), 0) > number:
                texts.append("")
            text = "\n".join(each.text for each in cell.content if isinstance(each, Paragraph))
            for place in range(cell.marker.size):
                covered_until[len(texts)] = number + cell.marker.down
                texts.append("" if place else text)
        placed.append(texts)
    return placed
