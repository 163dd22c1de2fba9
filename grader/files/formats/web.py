"""HTML and Markdown, read as a browser shows them. Nothing that they link to is fetched."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

import cssselect2
import tinycss2
from lxml import etree
from tinycss2.color4 import parse_color

from grader.files import limits
from grader.files.formats import ink
from grader.files.formats.ink import Backdrop, Colour, Flow, Look, points
from grader.files.formats.notation import on_one_line
from grader.files.kinds import Identified
from grader.files.limits import Unreadable
from grader.files.outline import Marker, span
from grader.files.package import Element
from grader.files.prose import QUOTATION_STYLE, Document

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

_Style = dict[str, str]

_MATTERS = re.compile(
    "display|visibility|opacity|color|-webkit-text-fill-color|background(-color|-image)?"
    "|font(-size|-family)?|left|top|right|margin-(left|top)|text-indent|(max-)?(height|width)|overflow"
    "|clip(-path)?|transform|mso-hide|mso-element|white-space|position"
    "|text-decoration(-line)?|vertical-align|margin|padding-left|mso-list"
)
_RENAMED = {
    "background-color": "background",
    "-webkit-text-fill-color": "color",
    "text-decoration-line": "text-decoration",
}
_NO_SIZE = re.compile(r"scale[xy]?\(0(\.0\d*)?[,)]|rect\(([01](px)?[, ]*){4}\)|inset\((50|100)%\)")
_COMPARISONS = 10_000_000  # of a rule with an element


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
    sheet = _StyleSheet((each.text or "" for each in root.iter("style")), text.count("<"))
    _walk(cssselect2.ElementWrapper.from_html_root(root), sheet, flow)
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


def _walk(root: Any, sheet: "_StyleSheet", flow: Flow) -> None:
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
        look = _look_of(style, look)
        if element.tag == "blockquote" or "quot" in element.get("class", "").lower():
            look = replace(look, indent=QUOTATION_STYLE) if _BLOCKS.fullmatch(element.tag) else look
        elif element.tag == "li":
            look = replace(look, indent=0)
        if _may_cover(style):
            flow.doubts.append(ink.MAY_HIDE)
        keeps_lines |= element.tag == "pre" or style.get("white-space", "").startswith("pre")
        _open(element, flow, look)
        _write(element.text, flow, look, keeps_lines)
        stack.append((node, node.iter_children(), look, keeps_lines))
    raise Unreadable(f"Its tags are nested over {_DEEPEST:,} deep. Copy the essay into a new file.")


def _old_style(element: Element) -> _Style:
    style = {
        name: element.get(old, "").lower()
        for old, name in _OLD_ATTRIBUTES.items()
        if element.get(old)
    }
    style |= _BROWSERS_OWN.get(element.tag, {})
    return style if element.get("hidden") is None else style | {"display": "none"}


def _is_left_out(element: Element, style: _Style) -> bool:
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


def _opening(element: Element) -> list[Marker]:
    if element.tag == "li":
        return [Marker("item", len(list(element.iterancestors("ul", "ol"))))]
    if element.tag[1:].isdigit():
        return [Marker("heading", int(element.tag[1:]))]
    return [Marker("table")] if element.tag == "table" else []


def _closing(element: Element) -> list[Marker]:
    if element.tag in ("td", "th"):
        return [Marker("cell", span(element.get("colspan")) or 1, span(element.get("rowspan")))]
    return (
        [Marker("row")]
        if element.tag == "tr"
        else [Marker("end")]
        if element.tag == "table"
        else []
    )


def _write(text: str | None, flow: Flow, look: Look, keeps_lines: bool) -> None:
    flow.write(text if keeps_lines else re.sub(r"\s+", " ", text or ""), look)


class _StyleSheet:
    """The part of CSS that decides whether text can be seen, and how it is to be read."""

    def __init__(self, sources: Iterable[str], elements: int) -> None:
        self._matcher = cssselect2.Matcher()
        self._rules = 0
        source = "\n".join(sources)
        limits.check_markup_size(20 * len(source))
        for rule in _rules(tinycss2.parse_stylesheet(source, skip_comments=True)):
            if declared := _declarations(rule.content):
                with suppress(cssselect2.SelectorError):  # a browser ignores that rule too
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        self._matcher.add_selector(selector, declared)
                        self._rules += 1
        limits.check_markup_size(0, self._rules * elements * limits.MARKUP_TAGS // _COMPARISONS)

    def style_of(self, element: Any) -> _Style:
        matches = self._matcher.match(element) if self._rules else []
        layers = [declared for _, _, pseudo, declared in matches if pseudo is None]
        layers.append(_inline(element.etree_element.get("style", "")[:4000]))
        declared = sorted((each for layer in layers for each in layer), key=lambda each: each[2])
        return {name: setting for name, setting, _ in declared}


def _rules(parsed: list[Any]) -> Iterator[Any]:
    for rule in parsed:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media":
            medium = tinycss2.serialize(rule.prelude).strip()
            if rule.content and medium in ("screen", "all"):
                yield from _rules(tinycss2.parse_rule_list(rule.content))


def _declarations(source: Any) -> list[tuple[str, str, bool]]:
    return [
        (
            _RENAMED.get(each.lower_name, each.lower_name),
            tinycss2.serialize(each.value).strip().lower()[:200],
            each.important,
        )
        for each in tinycss2.parse_blocks_contents(source, skip_comments=True)
        if each.type == "declaration" and _MATTERS.fullmatch(each.lower_name)
    ]


_inline = lru_cache(maxsize=256)(_declarations)


def _look_of(style: _Style, outer: Look) -> Look:
    if not style:
        return outer
    colour, opacity = _colour(style.get("color", "")) or (outer.colour, 1)
    size = points(style.get("font-size"), outer.points)
    if shorthand := re.search(r"(?<!\S)([\d.]+[a-z%]+|0)(?=[ /])", style.get("font", "")):
        size = points(shorthand[1], outer.points)
    if style.get("font-size", "").isalpha():  # small, medium, large
        size = 12
    return Look(
        colour=colour,
        backdrop=_backdrop(style, outer.backdrop),
        points=outer.points if size is None else size,
        font=style.get("font-family", outer.font),
        vanished=outer.vanished or opacity < 0.1 or _is_out_of_sight(style),
        struck=outer.struck or "line-through" in style.get("text-decoration", ""),
        raised=outer.raised or style.get("vertical-align") == "super",
        indent=outer.indent + _indent(style),
    )


def _indent(style: _Style) -> float:
    sides = style.get("margin", "").split() or [""]  # from the top, clockwise
    left = style.get("margin-left") or sides[{1: 0, 4: 3}.get(len(sides), 1)]
    lengths = (style.get("text-indent"), left, style.get("padding-left"))
    first, *rest = (points(each) or 0 for each in lengths)
    return 0 if "mso-list" in style else min(first, 0) + sum(rest)


def _may_cover(style: _Style) -> bool:
    return style.get("position") in ("absolute", "fixed") and _backdrop(style, ()) != ()


@lru_cache(maxsize=256)
def _colour(text: str) -> tuple[Colour, float] | None:
    """A colour and its opacity."""
    parsed = parse_color("black" if text == "windowtext" else text)
    if parsed is None or isinstance(parsed, str) or parsed.space not in ("srgb", "hsl", "hwb"):
        return None
    red, green, blue = (min(max(round(255 * part), 0), 255) for part in parsed.to("srgb")[:3])
    return (red, green, blue), parsed.alpha


def _backdrop(style: _Style, behind: Backdrop) -> Backdrop:
    background = style.get("background", "")
    if re.search(r"(url|gradient|var)\(", background + style.get("background-image", "")):
        return ink.PICTURE
    for part in re.findall(r"\w+\([^)]*\)|\S+", background):
        if (found := _colour(part)) and found[1] > 0.3:
            return (found[0],)
    return behind


def _is_out_of_sight(style: _Style) -> bool:
    offsets = ("left", "top", "right", "margin-left", "margin-top", "text-indent")
    sizes = [
        points(style.get(name), 500) for name in ("height", "width", "max-height", "max-width")
    ]
    return (
        style.get("display") == "none"
        or style.get("mso-hide") == "all"
        or style.get("visibility") in ("hidden", "collapse")
        or bool(re.fullmatch(r"0|0?\.0\d*|\d%", style.get("opacity", "")))
        or any(not -600 < (points(style.get(name), 900) or 0) < 3000 for name in offsets)
        or (style.get("overflow") == "hidden" and any(s is not None and s <= 1 for s in sizes))
        or any(_NO_SIZE.search(style.get(name, "")) for name in ("transform", "clip", "clip-path"))
    )
