"""HTML and Markdown, read as a browser shows them. Nothing that they link to is fetched."""

import math
import re
from dataclasses import replace
from typing import Any

from cssselect2 import ElementWrapper
from lxml import etree

from grader.files import limits
from grader.files.formats import css, ink
from grader.files.formats.equations import on_one_line
from grader.files.formats.ink import Flow, Look
from grader.files.formats.lengths import points
from grader.files.formats.quotations import DECLARED
from grader.files.kinds import Identified
from grader.files.limits import Unreadable
from grader.files.outline import Mark, span
from grader.files.package import Element
from grader.files.prose import Document

_BLOCKS = re.compile(
    "p|div|h[1-6]|li|[oud]l|d[td]|t[rdh]|table|caption|blockquote|pre|hr|section|article|aside"
    "|header|footer|main|nav|figure|figcaption|address|center|details|summary|form|fieldset"
)
_NOT_TEXT = re.compile("head|title|script|style|template|noscript|iframe|object|svg|select|xml")
# The numbers that word processors put at both ends of a link to a footnote.
_NOTE_LINK = re.compile(r"#(sd(foot|end)note\d|_?(ftn|edn|ftnt)_?(ref)?\d)")
_OLD_ATTRIBUTES = {
    "bgcolor": "background",
    "color": "color",
    "text": "color",
    "face": "font-family",
}
_BROWSERS_OWN = {
    **{name: {"text-decoration": "line-through"} for name in ("s", "strike", "del")},
    "sup": {"vertical-align": "super"},
}
_FRONT_MATTER = re.compile(r"---\n\w+:.*\n(?:(?:[\w-]+:|[ -] ).*\n){0,50}?(?:---|\.\.\.)\n")
_COMMENT = re.compile(r"<!--(?!\[)((?:(?!<!--|-->).)*+)-->", re.DOTALL)
_ICON_POINTS = 18
_DEEPEST = 1000


def read_page(file: Identified) -> Document:
    return read_html(file.text)


def read_markdown(file: Identified) -> Document:
    from markdown_it import MarkdownIt

    limits.check_length(len(file.text))
    text = re.sub(r"\r{0,2}\n|\r", "\n", file.text).replace("\0", "")
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
    # Students indent paragraphs, and do not mean them as code.
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
    if not re.search(r"[.!?\"”] *\n\s*\n.", text):
        parser.options["breaks"] = True  # no blank lines part the paragraphs, so the line ends do
    return read_html(parser.render(text))


def read_html(text: str, *, without_heading: bool = False) -> Document:
    root = parse_html(text)
    _spell_out(root)
    flow = Flow()
    if without_heading and (heading := root.find(".//h1")) is not None:
        heading.tag = "title"
    sheet = css.StyleSheet((each.text or "" for each in root.iter("style")), text.count("<"))
    _walk(ElementWrapper.from_html_root(root), sheet, flow)
    # Editors leave short comments of their own, such as StartFragment.
    comments = (found.strip() for found in _COMMENT.findall(text))
    flow.hidden += [[each] for each in comments if each.count(" ") > 2 and "{" not in each]
    return flow.document()


def parse_html(text: str) -> Element:
    limits.check_markup_size(len(text), text.count("<") - text.count("</"))
    # A browser shows whatever follows these closing tags; lxml drops it.
    text = re.sub(r"</(body|html)\s*>|\0", "", text, flags=re.IGNORECASE)
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True
    )
    root: Element | None = etree.fromstring(text.encode("utf-8", "replace"), parser)
    return etree.Element("html") if root is None else root


def _spell_out(root: Element) -> None:
    """Turn into text what a browser draws: equations, and the marks around a quotation."""
    for element in root.iter("q"):
        element.text = f"“{element.text or ''}"
        etree.SubElement(element, "span").text = "”"
    for element in list(root.iter("math", "img")):
        # Canvas keeps an equation as a picture, with its LaTeX beside it.
        if words := element.get("data-equation-content") or on_one_line(element):
            element.tag, element.text, element[:] = "span", words, []


def _walk(root: Any, sheet: css.StyleSheet, flow: Flow) -> None:
    """Without recursion, as pasted text can leave hundreds of tags unclosed."""
    # For each open element: itself, its children to come, its look, and whether it keeps newlines.
    stack = [(root, iter([root]), Look(colour=ink.BLACK), False)]
    while len(stack) < _DEEPEST:
        parent, children, look, keeps_lines = stack[-1]
        node = next(children, None)
        if node is None:
            stack.pop()
            if not stack:
                return
            if _BLOCKS.fullmatch(parent.etree_element.tag):
                flow.end_paragraph()
                flow.outline += _closing(parent.etree_element)
            _write(parent.etree_element.tail, flow, *stack[-1][2:])
            continue
        element = node.etree_element
        style = _old_style(element) | sheet.style_of(node)
        if _is_left_out(element, style):
            _write(element.tail, flow, look, keeps_lines)
            continue
        look = css.look_of(style, look)
        if element.tag == "blockquote" or "quot" in element.get("class", "").lower():
            look = replace(look, indent=DECLARED) if _BLOCKS.fullmatch(element.tag) else look
        elif element.tag == "li":
            look = replace(look, indent=0)
        if css.may_cover(style):
            flow.doubts.append(ink.MAY_HIDE)
        keeps_lines |= element.tag == "pre" or style.get("white-space", "").startswith("pre")
        _open(element, flow, look)
        _write(element.text, flow, look, keeps_lines)
        stack.append((node, node.iter_children(), look, keeps_lines))
    raise Unreadable(f"Its tags are nested over {_DEEPEST:,} deep. Copy the essay into a new file.")


def _old_style(element: Element) -> css.Style:
    style = {
        name: element.get(old, "").lower()
        for old, name in _OLD_ATTRIBUTES.items()
        if element.get(old)
    }
    style |= _BROWSERS_OWN.get(element.tag, {})
    return style if element.get("hidden") is None else style | {"display": "none"}


def _is_left_out(element: Element, style: css.Style) -> bool:
    running = ("header", "footer")  # as LibreOffice and Word mark a page's
    return bool(
        _NOT_TEXT.fullmatch(element.tag)
        or (element.tag == "a" and _NOTE_LINK.match(element.get("href", "")))
        or (element.tag == "div" and (element.get("title") or element.get("type")) in running)
        or style.get("mso-element") in running
    )


def _open(element: Element, flow: Flow, look: Look) -> None:
    if element.tag == "br":
        flow.write("\n", look)
    elif element.tag == "img":
        flow.pictures.append(0)
        if not look.vanished and (points(element.get("width")) or math.inf) > _ICON_POINTS:
            flow.doubts.append(ink.PICTURED_WRITING)  # it is never fetched, so could be anything
    elif _BLOCKS.fullmatch(element.tag):
        flow.end_paragraph()
        flow.outline += _opening(element)


def _opening(element: Element) -> list[Mark]:
    if element.tag == "li":
        return [Mark("item", len(list(element.iterancestors("ul", "ol"))))]
    if element.tag[1:].isdigit():
        return [Mark("heading", int(element.tag[1:]))]
    return [Mark("table")] if element.tag == "table" else []


def _closing(element: Element) -> list[Mark]:
    if element.tag in ("td", "th"):
        return [Mark("cell", span(element.get("colspan")) or 1, span(element.get("rowspan")))]
    return [Mark("row")] if element.tag == "tr" else [Mark("end")] if element.tag == "table" else []


def _write(text: str | None, flow: Flow, look: Look, keeps_lines: bool) -> None:
    if text:
        flow.write(text if keeps_lines else re.sub(r"\s+", " ", text), look)
