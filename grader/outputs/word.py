"""A student's feedback as a Word document: their essay, with each note as a real comment."""

import re
from io import BytesIO

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import OxmlElement
from docx.shared import Inches, Pt
from docx.text.paragraph import Paragraph
from docx.text.run import Run

from grader.domain.handout import HandoutRow
from grader.domain.result import Result
from grader.domain.rubric import level_label
from grader.outputs.feedback import FeedbackPage, SinceLastDraft, page_for
from grader.text.display import number, printable_in_xml
from grader.text.language import RIGHT_TO_LEFT, direction

# Word orders such words rightly only in a run that is marked as theirs.
_RIGHT_TO_LEFT_RUN = re.compile(rf"([{RIGHT_TO_LEFT}]+(?:[\W\d]+[{RIGHT_TO_LEFT}]+)*)")


def word_document(result: Result) -> bytes:
    page, document = page_for(result), docx.Document()
    _set_up(document, page)
    for line in page.small_print:
        document.add_paragraph(line, "Caption")
    for each in (page, *page.parts):
        _overall(document, each)
        if each.since:
            _since_last_draft(document, each.since)
        _essay(document, each, "Your answer" if page.parts else "Your essay")
        if each.rows:
            document.add_heading("The rubric", 2)
        for row in each.rows:
            _row(document, row)
    saved = BytesIO()
    document.save(saved)
    return saved.getvalue()


def _set_up(document: Document, page: FeedbackPage) -> None:
    about = document.core_properties
    about.author, about.comments, about.title = (
        "",
        "",
        printable_in_xml(f"Feedback: {page.title}")[:255],
    )
    document.styles["Normal"].font.name, document.styles["Normal"].font.size = "Calibri", Pt(11)
    # python-docx gives comments these styles, which its template does not define.
    document.styles.add_style("CommentText", WD_STYLE_TYPE.PARAGRAPH).font.size = Pt(10)
    document.styles.add_style("CommentReference", WD_STYLE_TYPE.CHARACTER).font.size = Pt(8)
    section = document.sections[0]
    section.left_margin = section.right_margin = Inches(1)
    _write(section.header.paragraphs[0], f"{page.name} ({page.id})" if page.id else page.name)


def _overall(document: Document, page: FeedbackPage) -> None:
    _write(document.add_heading(level=1), page.title)
    mark = f"{number(page.mark)} out of {number(page.out_of)}"
    _write(document.add_paragraph(), f"{mark}: {page.band}" if page.band else mark, bold=True)
    for note in page.house_rules:
        _write(document.add_paragraph(), note)
    if page.summary:
        _labelled(document, "Your teacher:" if page.summary_by_teacher else "", page.summary)
    if page.steps:
        document.add_heading("Next steps", 2)
    for name, step in page.steps:
        _labelled(document, name and f"{name}.", step, "List Number")


def _since_last_draft(document: Document, since: SinceLastDraft) -> None:
    document.add_heading("Since your last draft", 2)
    for label, text in since.remarks:
        _labelled(document, label, text)


def _essay(document: Document, page: FeedbackPage, heading: str) -> None:
    if page.paragraphs:
        document.add_heading(heading, 2)
    covered: dict[int, list[Run]] = {}
    for passages in page.paragraphs:
        paragraph = document.add_paragraph()
        text, start = printable_in_xml("".join(passage.text for passage in passages)), 0
        _set_direction(paragraph, text)
        for passage in passages:
            runs = _runs(
                paragraph, text, start, start := start + len(printable_in_xml(passage.text))
            )
            for place in passage.places:
                covered.setdefault(place, []).extend(runs)
    for place, runs in sorted((place, runs) for place, runs in covered.items() if runs):
        note = page.notes[place]
        author = "Your teacher" if note.by == "teacher" else "Essay grader"
        comment = document.add_comment(runs, author=author, initials=author[0])
        label = "" if note.by == "teacher" else f"{page.labels[place]}: "
        _write(comment.paragraphs[0], label + note.text)


def _row(document: Document, row: HandoutRow) -> None:
    heading = row.dimension.name
    if row.score is not None:
        heading += f": {number(row.score)} out of {number(row.dimension.top)}"
    if row.level and not row.ticked:
        heading += f", nearest to level {level_label(row.level)}"
    _write(document.add_heading(level=3), heading)
    levels = [each for each in row.dimension.levels if each.descriptor or each == row.level]
    if any(each.descriptor for each in levels):
        table = document.add_table(0, 2, "Table Grid")
        table.autofit = False
        table.columns[0].width, table.columns[1].width = Inches(1.5), Inches(5)
        for level in levels:
            reached = level == row.ticked
            texts = (level_label(level) + (" ✓" if reached else ""), level.descriptor)
            for cell, text in zip(table.add_row().cells, texts, strict=True):
                _write(cell.paragraphs[0], text, bold=reached)
                cell.paragraphs[0].paragraph_format.keep_with_next = level != levels[-1]
    if row.reason:
        said = _labelled(document, "Your teacher:" if row.by_teacher else "", row.reason)
        said.paragraph_format.space_before = Pt(6)


def _labelled(document: Document, label: str, text: str, style: str | None = None) -> Paragraph:
    paragraph = document.add_paragraph(style=style)
    _set_direction(paragraph, text)
    for run in _runs(paragraph, label and f"{label} "):
        run.bold = True
    _runs(paragraph, text)
    return paragraph


def _write(paragraph: Paragraph, text: str, *, bold: bool = False) -> None:
    _set_direction(paragraph, text)
    for run in _runs(paragraph, text):
        run.bold = bold or None


def _set_direction(paragraph: Paragraph, text: str) -> None:
    if direction(text) == "rtl":
        paragraph.paragraph_format.element.get_or_add_pPr().append(OxmlElement("w:bidi"))


def _runs(paragraph: Paragraph, text: str, start: int = 0, end: int | None = None) -> list[Run]:
    """A part of the text. The whole decides which way a space at the part's edge runs."""
    text, runs, at = printable_in_xml(text), [], 0
    for place, whole in enumerate(_RIGHT_TO_LEFT_RUN.split(text)):
        piece = whole[max(start - at, 0) : None if end is None else max(end - at, 0)]
        at += len(whole)
        if piece:
            runs.append(paragraph.add_run(piece))
            runs[-1].font.rtl = bool(place % 2) or None
    return runs
