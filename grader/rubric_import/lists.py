"""Criteria that are written down the page: a line names each, and its text or scale follows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from grader.rubric_import.drafts import OVERALL, Draft, Row, Weight, as_sentences
from grader.rubric_import.labels import heads_levels, role_of, spans_levels
from grader.rubric_import.lines import PLAIN, Line
from grader.rubric_import.scales import Scale
from grader.rubric_import.sections import is_named_like
from grader.rubric_import.totals import ABOUT_GRADING
from grader.text.display import clipped
from grader.text.numbers import NUMBER, parse_number

IN_TABLE = 1000  # the style of a table's rows, which are below every line

_NAMES_NO_CRITERION = re.compile(
    r"\b(scale|key|levels|bands|grades|boundaries|descriptors|guide(lines)?|total"
    r"|holistic|overall (score|grade|rating)|final (score|grade))\b",
    re.I,
)
_EACH = re.compile(rf"\beach\b[^.]{{0,40}}?({NUMBER}) ?(points|marks)|({NUMBER}) ?\w+ each\b", re.I)

Piece = Line | Scale | list[Row]


@dataclass
class Entry:
    """A row, the style of the line that names it, and the lines that follow."""

    row: Row
    style: int
    lines: list[Line] = field(default_factory=list)


def entries_of(pieces: list[Piece]) -> tuple[list[Entry], list[Scale]]:
    """The criteria and sections in their order, and the scales that belong to none of them."""
    entries: list[Entry] = []
    shared: list[Scale] = []
    scales = sum(isinstance(piece, Scale) and not piece.is_a_key for piece in pieces)
    for waiting, piece in _with_lines_above(pieces):
        naming = _naming_line(waiting, scales) if isinstance(piece, Scale) else None
        named = _entries(waiting, naming)
        entries += named
        if isinstance(piece, list):
            if piece[1:] and all(any(is_named_like(r, e.row) for e in named) for r in piece):
                entries.append(Entry(Row(""), 0))  # those lines were its summary, not its sections
            entries += [Entry(replace(row), IN_TABLE + row.depth) for row in piece]
        elif naming and not piece.is_a_key:
            # Lines of points between a criterion and its scale are part of its description.
            next(e for e in reversed(named) if e.row.name == naming.name).row.levels = piece.levels
        else:
            shared.append(piece)
    _describe(entries)
    return _nested(entries), shared


def unweighted_list(pieces: list[Piece], draft: Draft) -> list[Row]:
    """Lines written alike, right below words that say that they are what is graded."""
    lines = [piece for piece in pieces if isinstance(piece, Line)]
    said = next((at for at, line in enumerate(lines) if _announces_criteria(line.text)), len(lines))
    lines = lines[said + 1 :]
    names = [line for line in lines if line.style == lines[0].style]
    are_named = all(_is_name(line.name) and line.description for line in names)
    if len(names) < 3 or (lines[0].style == PLAIN and not are_named):
        return []
    entries = [e for e in _entries(lines, *names) if e.row.name]
    _describe(entries)
    return with_points_each([entry.row for entry in entries], pieces, draft)


def _announces_criteria(text: str) -> bool:
    """An essay about grading speaks of rubrics too, but not in a title or before a list."""
    if len(text.split()) < 12 and re.search(r"(?i)\b(rubrics?|criteria|guidelines)\b", text):
        return not text.endswith(".")
    graded = re.search(r"(?i)\b(graded|marked|scored|assessed) (on|in|by|for)\b", text[:80])
    return bool(graded or (ABOUT_GRADING.search(text) and text.endswith(":")))


def with_points_each(rows: list[Row], pieces: list[Piece], draft: Draft) -> list[Row]:
    """ "Each criterion is worth 5 points." """
    texts = (piece.text for piece in pieces if isinstance(piece, Line) and len(piece.text) < 300)
    found = next(filter(None, map(_EACH.search, texts)), None)
    value = parse_number(found[1] or found[3]) if found else None
    if not found or not value or any(row.weight or row.levels for row in rows):
        return rows
    draft.left_out.append(found.string)
    return [replace(row, weight=Weight(value, "points")) for row in rows]


def with_weights_from_prose(rows: list[Row], pieces: list[Piece], draft: Draft) -> list[Row]:
    """ "The thesis counts double", or "Thesis 60%, grammar 40%", beside a grid that has none."""
    if any(row.weight for row in rows) or not all(row.has_scale for row in rows):
        return rows
    rows = [replace(row) for row in rows]
    for text in (piece.text for piece in pieces if isinstance(piece, Line)):
        for row in rows:
            name = rf"\b{re.escape(row.name)}\b"
            if share := re.search(rf"{name}(?:\W|is|worth|counts|for)*({NUMBER}) ?%", text, re.I):
                row.weight = Weight(parse_number(share[1]) or 0, "percent")
            elif re.search(
                rf"{name}[^.;]{{0,40}}\b(count|weigh|is|are)\w* (double|twice)", text, re.I
            ):
                row.weight = Weight(2, "times")
                draft.note(f'{row.name} counts twice, going by "{clipped(text)}".')
            else:
                continue
            draft.left_out.append(text)
    return rows


def holistic(scale: Scale) -> Row:
    return Row(OVERALL, levels=scale.levels)


def _is_name(name: str) -> bool:
    words = name.split()
    is_header = len(words) > 2 and all(map(_is_generic, words))  # "Criteria Ratings Pts"
    return 0 < len(words) <= 8 and not (_is_generic(name) or is_header)


def _is_generic(name: str) -> bool:
    return bool(role_of(name) or heads_levels(name) or spans_levels(name))


def _with_lines_above(pieces: list[Piece]) -> Iterator[tuple[list[Line], Scale | list[Row]]]:
    above: list[Line] = []
    for piece in [*pieces, []]:
        if isinstance(piece, Line):
            above.append(piece)
        else:
            yield above, piece
            above = []


def _naming_line(lines: list[Line], scales: int) -> Line | None:
    """Of the lines above a scale, the one that says what it scores."""
    lines = lines[-12:]
    start = max(
        (at for at, line in enumerate(lines) if line.is_heading and _is_name(line.name)), default=0
    )
    near = [line for line in lines[start:] if not heads_levels(line.name)]
    weighted = [line for line in near if line.weight and line.name]
    if len(weighted) > 1 and len({line.style for line in weighted}) == 1 and scales == 1:
        return None  # a list of criteria, and then one scale for them all
    short = [line for line in near if _is_name(line.name)]
    bare = [line for line in short if _is_bare(line)]
    outermost = [line for line in weighted if line.style == min(e.style for e in weighted)]
    if not short and near and near[-1].text[-1] != "." and not _is_generic(near[-1].name):
        short = near[-1:]  # a long name, right above its scale
    if near and near[-1].style > PLAIN and near[-1].text[-1] == "?" and not weighted:
        bare = short = near[-1:]
    choices = outermost or [line for line in short if line.is_heading] or bare or short
    line = choices[-1] if choices else None
    if line is None or (line.weight and (scales > 1 or len(line.name.split()) < 6)):
        return line
    if _NAMES_NO_CRITERION.search(line.name) or scales == 1:
        return None
    return line


def _is_bare(line: Line) -> bool:
    """Only a name, which may be in two parts, as in "Style - Tone"."""
    in_two_parts = " - " in line.text and len(line.description.split()) < 3
    return (in_two_parts or not line.description) and line.text[-1] not in ".?"


def _entries(lines: list[Line], *naming: Line | None) -> list[Entry]:
    entries: list[Entry] = []
    for line in lines:
        if (line.weight and line.name) or any(line is each for each in naming):
            entries.append(Entry(Row(line.name, line.description, [], line.weight), line.style))
        elif line.is_heading and not (entries and _only_introduces(line, entries[-1])):
            entries.append(Entry(Row(""), line.style))
        elif entries and (line.name or line.weight):
            entries[-1].lines.append(line)
    return entries


def _only_introduces(heading: Line, entry: Entry) -> bool:
    """Such as a bold "Look for:" below a criterion's own heading."""
    return bool(entry.row.name) and heading.style > entry.style


def _describe(entries: list[Entry]) -> None:
    """Text that is set no deeper than a criterion may be its description, or closing remarks."""
    named = [entry for entry in entries if entry.row.name]
    longest = max((len(entry.lines) for entry in named[:-1]), default=3)
    for entry in named:
        lines: list[str] = []
        for line in entry.lines:
            deeper = line.style > entry.style
            if not deeper and entry is named[-1] and len(lines) >= longest:
                break
            if line.style < entry.style and entry.style > PLAIN + 1:
                break
            lines.append(line.text)
        entry.row.description = as_sentences("\n".join([entry.row.description, *lines]))


def _nested(entries: list[Entry]) -> list[Entry]:
    """A style that has not been seen goes one deeper, and one that has goes back to its depth."""
    open_styles: list[int] = []
    for entry in entries:
        style = entry.style
        if style in open_styles:
            del open_styles[open_styles.index(style) :]
        open_styles = [
            each for each in open_styles if each < style or PLAIN <= style <= each <= PLAIN + 1
        ]
        entry.row.depth = len(open_styles)
        open_styles.append(style)
    return entries
