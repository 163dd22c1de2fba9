"""Any file to paragraphs and tables."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from markdown_it import MarkdownIt

from grader.files.documents import document_in
from grader.files.formats.pdf import PdfReader
from grader.files.formats.web import read_html
from grader.files.kinds import Identified, identify
from grader.files.limits import Scanned, Unreadable
from grader.files.outline import Block, Paragraph, Table, blocks_of
from grader.files.sheets import grids_in
from grader.rubric_import.drafts import BULLET
from grader.rubric_import.totals import is_total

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
_LISTED = re.compile(r"\s*([-*+•]|\d{1,2}[.)])\s")


@dataclass(frozen=True)
class Page:
    """A document, or one tab of a workbook."""

    blocks: list[Block]
    tab: str = ""


def pages_in(data: bytes, name: str) -> list[Page]:
    file = identify(data, name)
    if file.kind in _CANNOT_BE_READ:
        raise Unreadable(_CANNOT_BE_READ[file.kind])
    named = file.suffix in (".csv", ".tsv") and file.kind == "text"
    if named or file.kind in ("workbook", "archive", "data"):
        return [Page([Table(_with_commas_mended(tab.rows))], tab.name) for tab in grids_in(file)]
    if file.kind in ("text", "markdown") and not file.format.refusal:
        return [Page(_as_sheet(file) or _typed_blocks(file.text))]
    with closing(PdfReader()) as pdfs:
        try:
            outline = pdfs.outline(data) if file.kind == "pdf" else document_in(file, pdfs).outline
        except Scanned:
            raise Unreadable(_SCANNED) from None
    return [Page(blocks_of(outline))]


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
        in_prose = (
            separator in ",;"
            and spaced
            and (width < 3 or how_many < len(rows) or ":" in rows[0][0])
        )
        # Only a spreadsheet quotes its cells, or gives a title's row its tabs too.
        from_a_page = separator == "\t" and how_many < len(rows) and '\t"' not in file.text
        if (
            separator != "|"
            and not from_a_page
            and width > 1
            and how_many > max(1, len(rows) / 2)
            and not in_prose
        ):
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
        for has_cells, group in groupby(lines, lambda line: len(_cells(line)) > 1):
            alike = list(group)
            if has_cells and len(alike) > 1 and not is_ragged:
                yield Table(list(map(_cells, alike)))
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


def _cells(line: str) -> list[str]:
    """A tab may also indent a line, or follow its bullet or number."""
    if _BAR.search(line):
        return [_shown(cell) for cell in _BAR.split(re.sub(r"^\s*[|│]|[|│]\s*$", "", line))]
    first, *rest = line.strip().split("\t")
    is_item = len(rest) == 1 and _ITEM.fullmatch(f"{first} ")
    has_cells = (rest and not is_item) or line.endswith("\t\t")
    return [_shown(cell) for cell in line.split("\t")] if has_cells else [line]


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("strikethrough")


def _shown(text: str) -> str:
    """Without the marks for emphasis and links, and without HTML tags."""
    parts = []
    for token in (
        _markdown().parseInline(re.sub("_{3,}", r"\\_\\_", text.strip()))[0].children or ()
    ):
        if token.type == "html_inline":
            parts.append("\n" if _BREAKS.match(token.content) else "")
        elif token.type in ("text", "code_inline"):
            parts.append(token.content.replace("**", ""))
    return re.sub(r"^\[[ xX]\] *", "", "".join(parts)).strip()
