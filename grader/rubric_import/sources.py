"""Any file to paragraphs and tables: a paragraph for each line, a header for each grid."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from markdown_it import MarkdownIt

from grader.files.documents import document_in
from grader.files.formats.pdf import PdfReader
from grader.files.formats.web import read_html
from grader.files.kinds import Identified, identify
from grader.files.limits import Scanned, Unreadable
from grader.files.outline import Block, Paragraph, Table, blocks_of
from grader.files.prose import tidy
from grader.files.sheets import grids_in
from grader.rubric_import.drafts import BULLET, MAX_CRITERIA, NotARubric, RubricDraft
from grader.rubric_import.labels import (
    RANGE,
    UNIT,
    direction,
    heads_levels,
    is_level,
    is_to_fill_in,
    is_total,
    likeness_to_levels,
    names_level,
    read_level,
    role_of,
    split_weight,
)
from grader.rubric_import.layout import (
    Rows,
    starts_with_header,
    with_rows_joined,
    without_dates,
    without_empty_columns,
)
from grader.text.numbers import parse_points

# OCR would lose a grid's columns, and with them which descriptor earns which points.
_SCANNED = (
    "It is a photo or scan, with no text to read. Import the file that was printed, or type each "
    'criterion on a line, as in "Thesis (10 points): Takes a side.", and import that.'
)
_CANNOT_BE_READ = {
    "picture": _SCANNED,
    "pages": "It is an Apple file. Export it as docx, xlsx or PDF, and import that.",
    "old_office": "It is in an old Office format. Save it as docx or xlsx, and import that.",
}
_ITEM = re.compile(rf"\s*(?:{BULLET}|\w{{1,2}}[.)])\s*")
_BOLD = 21  # a bold line is a heading below every other

_HTML_TABLE = re.compile(r"(<table\b.*?</table\s*>)", re.I | re.S)
_FRONT_MATTER = re.compile(r"\A---\n(\w+:.*\n(?:.*\n){0,50}?)(?:---|\.\.\.)\n")
_UNSEEN = re.compile(r"<!--.*?-->|<(style|script)\b.*?</\1>|^ *(?:```|~~~)\w* *$", re.S | re.M)
_RULE = re.compile(r"[\s|:+=~_*─-╿-]*")
_BAR = re.compile(r"(?<!\\)[|│]")
_BREAKS = re.compile(r"</?(br|li|p|div|ul|ol|h\d)\b", re.I)
_MARKDOWN_READER = MarkdownIt("commonmark").enable("strikethrough")
_LISTED = re.compile(r"\s*([-*+•]|\d{1,2}[.)])\s")

MAX_ROWS = 10 * MAX_CRITERIA
MAX_CELL = 3000
MAX_BLOCKS = 1500
_EMPHASIS = re.compile(r"</?(b|i|u|p|em|strong|ul|li)>|\*\*", re.I)  # left in a sheet by an export
TOO_LONG = "It is too long to be a rubric. Check that it is the right file."
_MARKDOWN = re.compile(r"#+ |\*\*|[-*] \*\*|={3,}.*={3,}$")
_SCORE = re.compile(
    rf"(?:^|(?<=[,;.:] ))(?:(?:a )?(?:score|level|band)(?: of)? )?(?P<points>{RANGE})"
    rf"\s*(?:{UNIT}|[=:]|\s[–—-]\s)",
    re.I,
)
_NAMED = re.compile(rf"(?:^|(?<=[;.:] ))(?P<name>[A-Z][A-Za-z ]{{0,25}}?)(?: \({RANGE}[^)]*\))?:")
_CIRCLED_IN_LINE = re.compile(r"(.*?[^\d\s.]|.*(?= \())\.? \(?(\d{1,2}(?: \d{1,2}){2,})\)?")
_WEIGHT = re.compile(rf"\(\d+(?:\.\d+)? ?(?:%|{UNIT})\)", re.I)
_LEAD_IN = re.compile(r".*(?:\b(?:graded|marked|scored|assessed|evaluated|based) on\b:?|:) ", re.S)


@dataclass(frozen=True)
class SourcePage:
    """A document, or one tab of a workbook."""

    blocks: list[Block]
    tab: str = ""


def pages_in(data: bytes, name: str) -> list[SourcePage]:
    file = identify(data, name)
    if file.kind in _CANNOT_BE_READ:
        raise Unreadable(_CANNOT_BE_READ[file.kind])
    named = file.suffix in (".csv", ".tsv") and file.kind == "text"
    if named or file.kind in ("workbook", "archive", "data"):
        return [
            SourcePage([Table(_with_commas_mended(tab.rows))], tab.name) for tab in grids_in(file)
        ]
    if file.kind in ("text", "markdown") and not file.format.refusal:
        return [SourcePage(_as_sheet(file) or _typed_blocks(file.text))]
    with closing(PdfReader()) as pdfs:
        try:
            outline = pdfs.outline(data) if file.kind == "pdf" else document_in(file, pdfs).outline
        except Scanned:
            raise Unreadable(_SCANNED) from None
    return [SourcePage(blocks_of(outline))]


def _with_commas_mended(rows: list[list[str]]) -> list[list[str]]:
    """A CSV that was typed may leave "clear, precise" unquoted; the space gives it away."""
    mended = []
    for row in rows:
        cells: list[str] = []
        for cell in row:
            cells += [f"{cells.pop()},{cell}" if cells and cell.startswith(" ") else cell]
        mended.append(cells if len(row) > len(cells) == len(rows[0]) else row)
    return mended


def _as_sheet(file: Identified) -> list[Block]:
    """Pasted text may be cells, which then come to the same number in most rows."""
    with suppress(Unreadable):
        rows = [row for row in grids_in(file)[0].rows if any(row)]
        width, how_many = Counter(map(len, rows)).most_common(1)[0]
        separator = file.dialect.separator
        spaced = file.text.count(f"{separator} ") > file.text.count(separator) / 2
        is_uneven = how_many < len(rows)
        in_prose = separator in ",;" and spaced and (width < 3 or is_uneven or ":" in rows[0][0])
        # Only a spreadsheet quotes its cells, or gives a title's row its tabs too.
        from_a_page = separator == "\t" and is_uneven and '\t"' not in file.text
        are_cells = width > 1 and how_many > max(1, len(rows) / 2)
        if are_cells and separator != "|" and not (from_a_page or in_prose):
            return [Table(rows)]
    return []


def _typed_blocks(text: str) -> list[Block]:
    """A strict Markdown reader would lose the 4 of "4. Excellent", and a table with no dashes."""
    text = re.sub(r"\r{0,2}\n|\r", "\n", text)
    text = _UNSEEN.sub("", _FRONT_MATTER.sub(_title_line, text))
    blocks: list[Block] = []
    for place, part in enumerate(_HTML_TABLE.split(text)):
        blocks += blocks_of(read_html(part).outline) if place % 2 else _blocks(part)
    return blocks


def typed_paragraph(line: str) -> Paragraph:
    line = re.sub(r"^(\s*>)+ ?", "", line).expandtabs(4)
    line = re.sub(r"<h([1-6])[^>]*>", lambda tag: "#" * int(tag[1]), line.replace("<li>", "- "))
    if heading := re.fullmatch(r"\s*(#{1,6})(?!\d)\s*(.*?)[\s#]*", line):
        return Paragraph(_shown(heading[2]), len(heading[1]))
    if banner := re.fullmatch(r"\s*([=~-])\1{2,}\s*(\w.*?)\s*\1{3,}\s*", line):
        return Paragraph(_shown(banner[2]), 2)
    if re.fullmatch(r"(\*\*|__)[^*_]+\1:?\s*", line):
        return Paragraph(_shown(line), _BOLD)
    indent = len(line) - len(line.lstrip())
    listed = _LISTED.match(line)
    if listed and not listed[1][0].isdigit():
        return Paragraph("• " + _shown(line[listed.end() :]), depth=1 + indent // 2)
    return Paragraph(_shown(line), depth=1 + indent // 2 if listed or indent > 1 else 0)


def _title_line(front_matter: re.Match[str]) -> str:
    title = re.search(r"^title: *[\"']?(.*?)[\"']? *$", front_matter[1], re.M)
    return f"# {title[1]}\n" if title else ""


def _blocks(text: str) -> Iterator[Block]:
    text = re.sub(r"^([^\s|#*-][^|\n]*)\n([=~-])\2{2,} *$", _underlined, text, flags=re.M)
    text = re.sub(r"(?<=\|)\n\s*\n(?= *\|)(?!.*\n[ |:]*-)", "\n", text)  # double-spaced rows
    for part in re.split(r"\n *\n", text):
        lines = [line for line in part.split("\n") if not _RULE.fullmatch(line)]
        is_ragged = _is_ragged(lines)
        for has_cells, group in groupby(lines, lambda line: len(_typed_cells(line)) > 1):
            alike = list(group)
            if has_cells and len(alike) > 1 and not is_ragged:
                yield Table(list(map(_typed_cells, alike)))
            else:
                yield from (
                    typed_paragraph(e.replace("\t", " | ") if has_cells else e) for e in alike
                )


def _is_ragged(lines: list[str]) -> bool:
    """Where a copied cell has several lines, the tabs no longer show which row a line is in."""
    tabs = [line.count("\t") for line in lines if not is_total(line.split("\t"))]
    places = [at for at, many in enumerate(tabs) if many]
    return max(tabs, default=0) > 1 and len(set(tabs[places[0] : places[-1] + 1])) > 1


def _underlined(heading: re.Match[str]) -> str:
    return f"{'#' if heading[2] == '=' else '##'} {heading[1]}"


def _typed_cells(line: str) -> list[str]:
    """A tab may also indent a line, or follow its bullet or number."""
    if _BAR.search(line):
        return [_shown(cell) for cell in _BAR.split(re.sub(r"^\s*[|│]|[|│]\s*$", "", line))]
    first, *rest = line.strip().split("\t")
    is_item = len(rest) == 1 and _ITEM.fullmatch(f"{first} ")
    has_cells = (rest and not is_item) or line.endswith("\t\t")
    return [_shown(cell) for cell in line.split("\t")] if has_cells else [line]


def _shown(text: str) -> str:
    """Without the marks for emphasis and links, and without HTML tags."""
    parts = []
    with_blanks_kept = re.sub("_{3,}", r"\\_\\_", text.strip())
    for token in _MARKDOWN_READER.parseInline(with_blanks_kept)[0].children or ():
        if token.type == "html_inline":
            parts.append("\n" if _BREAKS.match(token.content) else "")
        elif token.type in ("text", "code_inline"):
            parts.append(token.content.replace("**", ""))
    return re.sub(r"^\[[ xX]\] *", "", "".join(parts)).strip()


def regular(blocks: list[Block], draft: RubricDraft) -> list[Block]:
    longest = max((len(each.text) for each in blocks if isinstance(each, Paragraph)), default=0)
    if len(blocks) > MAX_BLOCKS or longest > 2 * MAX_CELL:
        raise NotARubric(TOO_LONG)
    parts = [
        part
        for block in blocks
        for part in (_lines_of(block) if isinstance(block, Paragraph) else _tables(block, draft))
    ]
    kept: list[Block] = []
    for part in parts:
        if kept and (both := _joined(kept[-1], part)):
            kept[-1] = both
        else:
            kept.append(part)
    return kept


def _tables(table: Table, draft: RubricDraft) -> Iterator[Block]:
    rows = [[_tidy_cell(cell) for cell in row] for row in table.rows if any(row)]
    if len(rows) > MAX_ROWS or any(len(cell) > MAX_CELL for row in rows for cell in row):
        raise NotARubric(TOO_LONG)
    rows = without_dates(without_empty_columns([row for row in rows if any(row)]), draft)
    while rows and (title := _as_title(rows[0], rows[1:6])) is not None:
        yield from _lines_of(Paragraph(title))
        rows = rows[1:]
    end = len(rows)
    # In a grid to tick, a row with one cell is a criterion.
    has_body = any(any(row[1:]) and likeness_to_levels(row[1:]) < 0.6 for row in rows[1:])
    while has_body and _is_remark(rows[end - 1]):
        end -= 1
    if end:
        body = [row for row in rows[1:end] if row != rows[0]]  # each page may repeat the header
        yield from map(Table, _at_each_header(with_rows_joined([rows[0], *body], _is_cut_off, " ")))
    for row in rows[end:]:
        yield from _lines_of(Paragraph("".join(row)))


def _tidy_cell(text: str) -> str:
    text = _EMPHASIS.sub("", re.sub(r"(?i)<br ?/?>|</p>|</li>", "\n", text))
    text = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)
    text = re.sub(r"(?<=\d)--(?=\d)", "-", text)
    text = re.sub(r"(?<=\d) ?= ?_*$", "", text)  # "x2 = ___" has a blank for the product
    return "\n".join(filter(None, map(tidy, text.splitlines())))


def _as_title(row: list[str], below: Rows) -> str | None:
    """A row above the header, such as "Assignment: | River essay" or "River essay | Year 8"."""
    filled = list(dict.fromkeys(cell for cell in row if cell))
    if len(filled) == 1:
        lone = sum(sum(map(bool, each)) == 1 for each in below)
        headless = bool(below) and sum(map(bool, below[0])) > 1 and is_level(below[0][0])
        return None if headless and lone else filled[0]
    if len(filled) > 3 and all(re.search(r"\d", cell) for cell in filled[1:]):
        return None
    if any(role_of(cell) or is_level(cell) or heads_levels(cell) for cell in filled[1:]):
        return None
    if any(map(is_to_fill_in, filled)) or (len(filled) == 2 and filled[0].endswith(":")):
        return " ".join(filled) if len(filled) == 2 else "\n".join(filled)
    headers = (each for each in below if sum(map(bool, each)) > 2)
    if len(filled) == 2 and not (role_of(filled[0]) or heads_levels(filled[0])):
        return "\n".join(filled) if any(likeness_to_levels(h) > 0.5 for h in headers) else None
    return None


def _is_remark(row: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    return len(filled) == 1 and bool(row[0]) and not (is_total(row) or split_weight(row[0])[1])


def _is_cut_off(above: Rows, row: list[str]) -> bool:
    """A page's end cuts a row in mid-sentence."""
    pairs = [(start, cell) for start, cell in zip(above[-1], row, strict=True) if cell]
    cut = [start[-1:] not in ("", ".") and cell[0].islower() for start, cell in pairs]
    capitals = all(start[:1].isupper() for start, _ in pairs)
    return len(above) > 1 and capitals and 2 * sum(cut) > len(cut)


def _joined(above: Block, block: Block) -> Block | None:
    match above, block:
        case Table(rows=first), Table(rows=second) if len(first[0]) == len(second[0]) > 2:
            # A table with no header of its own carries on the one before it.
            return None if starts_with_header(second) else Table(first + second)
        case Paragraph() as start, Paragraph() as rest:
            return _joined_lines(start, rest)
    return None


def _at_each_header(rows: Rows) -> list[Rows]:
    """Several grids may be drawn as one table, each under levels and points of its own."""
    if len(rows) < 4:
        return [rows]
    named_in_headers = rows[0][0] and not (role_of(rows[0][0]) or rows[1][0])

    def is_header(row: list[str], below: list[str]) -> bool:
        cells = [cell for cell in row[1:] if cell and not role_of(cell)]
        labels = [read_level(cell) for cell in cells]
        strays = [name for name, _ in labels if name and not names_level(name)]
        if len(cells) < 2 or len(strays) > (1 if len(cells) > 3 else 0):
            return False
        if named_in_headers:
            return bool(row[0]) and not below[0]
        worded = all(name for name, _ in labels) and bool(below[0])
        return role_of(row[0]) == "name" or (worded and not heads_levels(row[0]))

    if not is_header(rows[0], rows[1]):
        return [rows]
    starts = [at for at in range(2, len(rows) - 1) if is_header(rows[at], rows[at + 1])]
    return [rows[start:end] for start, end in pairwise([0, *starts, len(rows)])]


def _lines_of(paragraph: Paragraph) -> Iterator[Paragraph]:
    """Several criteria or levels may run on in one paragraph."""
    for place, text in enumerate(filter(None, map(tidy, paragraph.text.splitlines()))):
        line = Paragraph(text, 0 if place else paragraph.heading, paragraph.depth)
        if _MARKDOWN.match(text):  # as it is when pasted into a word processor
            line = typed_paragraph(text)
        first, *rest = _run_on_levels(line.text) or _run_on_criteria(line.text) or [line.text]
        if first:
            yield replace(line, text=first)
        yield from (Paragraph(each, depth=line.depth + 1) for each in rest)


def _joined_lines(above: Paragraph, line: Paragraph) -> Paragraph | None:
    """The rest of a wrapped line belongs to it, and so does a weight that stands alone below."""
    start, rest = above.text, line.text
    if line.heading:
        return None
    if rest[0].islower() and rest[1:2].isalpha() and len(start) > 50 and start[-1] not in ".:)":
        is_item = line.depth > above.depth > 0 or re.search(rf"\d ?{UNIT}", rest[:15])
        is_marked = re.search(r"[(\[]1[)\]](?!:)|;$", start)  # a point in a mark scheme
        return None if is_item or is_marked else replace(above, text=f"{start} {rest}")
    remainder, weight = split_weight(rest)
    is_label = re.fullmatch(rf"(?i){RANGE} ?{UNIT}:", rest)
    if not weight or is_label or remainder.strip(" \n•:.") or split_weight(start)[1]:
        return None
    is_sentence = len(start) > 80 or (start[-1] == "." and not above.heading)
    if is_sentence and not rest.startswith("_"):  # a blank for its score
        return None
    return replace(above, text=f"{start} ({rest.strip('• ()[].')})")


def _run_on_levels(text: str) -> list[str]:
    """ "Thesis: 3 = precise; 2 = clear; 1 = vague" """
    if circled := _CIRCLED_IN_LINE.fullmatch(text):
        numbers = circled[2].split()
        if direction(list(map(float, numbers))):
            return [circled[1], *(f"Score of {number}" for number in numbers)]
    found = list(_SCORE.finditer(text))
    scores = [points.score for each in found if (points := parse_points(each["points"]))]
    if len(found) < 3 or not direction(scores):
        found = [each for each in _NAMED.finditer(text) if names_level(each["name"])]
    if len(found) < (2 if found and found[0].re is _NAMED and not found[0].start() else 3):
        return []
    cuts = [0, *(each.start() for each in found), len(text)]
    return [text[start:end].strip(" ,;") for start, end in pairwise(cuts)]


def _run_on_criteria(text: str) -> list[str]:
    """ "It is marked on thesis (10 points), evidence (20 points) and grammar (5 points)." """
    ends = [found.end() for found in _WEIGHT.finditer(text)]
    if len(ends) < 2 or len(text[ends[-1] :].split()) > 25:
        return []
    lead_in = _LEAD_IN.match(text, 0, ends[0])
    cuts = [lead_in.end() if lead_in else 0, *ends]
    parts = [text[start:end] for start, end in pairwise(cuts)]
    if not all(re.match(r"[,;] | and ", part) for part in parts[1:]):
        return []
    names = [re.sub(r"^[,; ]*(and )?(your |the )?", "", part) for part in parts]
    return [text[: cuts[0]].strip(), *(name[:1].upper() + name[1:] for name in names)]
