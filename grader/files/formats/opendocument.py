"""OpenDocument text (.odt), read in order with every tracked change accepted."""

import posixpath
import re
from dataclasses import replace

from grader.files.formats import ink
from grader.files.formats.ink import Backdrop, Banner, Flow, Look, filled, hex_colour, points
from grader.files.formats.notation import on_one_line
from grader.files.kinds import Identified
from grader.files.limits import DAMAGED, Unreadable
from grader.files.outline import Marker, span
from grader.files.package import Element, Package, attributes, below, child, has, tag
from grader.files.prose import QUOTATION_STYLE, Document

_NOT_TEXT = re.compile(
    "tracked-changes|annotation|note-citation|number|ruby-text|title|desc|forms|binary-data"
    "|script|covered-table-cell|.*-decls|.*-source"
)
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_SHAPES = frozenset({"frame", "custom-shape", "rect", "ellipse"})
_FAMILIES = {"p": "paragraph", "h": "paragraph", "span": "text", "a": "text"}
_CLOSING = {"table-cell": Marker("cell"), "table-row": Marker("row"), "table": Marker("end")}
_DEEPEST_STYLE = 30


def read_opendocument(file: Identified) -> Document:
    return _OpenDocumentReader(file.package).read()


class _OpenDocumentReader:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._content = package.xml("content.xml")
        shared = [package.xml("styles.xml")] if "styles.xml" in package else []
        self._styles = {
            (attributes(style).get("family"), attributes(style).get("name")): style
            for root in [*shared, self._content]
            for style in root.iter("{*}style", "{*}default-style")
        }
        self._known: dict[tuple[str, str | None], dict[str, str]] = {}
        pages = [
            _fill(attributes(page), ink.PAPER)
            for root in shared
            for page in below(root, "page-layout-properties")
        ]
        self._page = Look(backdrop=next((fill for fill in pages if fill != ink.PAPER), ink.PAPER))
        self._footnotes = Flow()
        self._banner = Banner()

    def read(self) -> Document:
        body, flow = child(self._content, "body", "text"), Flow()
        if body is None:
            raise Unreadable(DAMAGED)
        if has(body, "changed-region"):
            flow.notes.append(ink.TRACKED_CHANGES)
        self._children(body, flow, _apply(self._settings("paragraph", None), self._page))
        return flow.document(self._footnotes)

    def _children(self, parent: Element, flow: Flow, look: Look) -> None:
        self._write(parent.text, flow, look)
        for element in parent:
            self._visit(element, flow, look)
            self._write(element.tail, flow, look)

    def _write(self, text: str | None, flow: Flow, look: Look) -> None:
        if text:
            behind = self._banner.behind(look.backdrop)
            flow.write(text.replace("\n", " "), replace(look, backdrop=behind))

    def _visit(self, element: Element, flow: Flow, look: Look) -> None:
        name = tag(element)
        if name == "covered-table-cell":
            flow.outline.append(Marker("cell"))
        is_field = name == "title" and ":text:" in element.tag  # not a picture's alternative text
        if _NOT_TEXT.fullmatch(name) and not is_field:
            return
        look = self._look(element, look)
        if name in _CHARACTERS:
            flow.write(_CHARACTERS[name], look)
        elif name == "note":
            self._children(element, self._footnotes, replace(self._page, vanished=look.vanished))
        elif name == "frame" and (equation := self._equation(element)) is not None:
            flow.write(on_one_line(equation), look)
        elif name in _SHAPES:
            self._shape(element, flow, look)
        else:
            flow.outline += _opening(element, name)
            self._children(element, flow, look)
            flow.outline += [_CLOSING[name]] if name in _CLOSING else []
            if name in ("p", "h"):
                self._banner.pass_paragraph(flow.end_paragraph())

    def _equation(self, frame: Element) -> Element | None:
        """It stands in the frame, or in a document of its own."""
        held = child(frame, "object")
        part = posixpath.normpath(f"{attributes(held).get('href')}/content.xml")
        found = self._package.xml(part) if part in self._package else child(held, "math")
        return found if found is not None and tag(found) == "math" else None

    def _shape(self, shape: Element, flow: Flow, look: Look) -> None:
        found = attributes(shape)
        left, top, width, height = (
            points(found.get(name)) or 0 for name in ("x", "y", "width", "height")
        )
        style = self._settings("graphic", found.get("style-name"))
        pictured = child(shape, "image") is not None
        if pictured:
            flow.pictures.append(height)
        if child(shape, "object-ole") is not None:
            flow.doubts.append(ink.UNREAD_OBJECT)
        if style.get("wrap") == "run-through" and found.get("anchor-type") != "as-char":
            self._banner.begin(ink.PICTURE if pictured else look.backdrop, height)
            if style.get("run-through") != "background":
                flow.lay_over(
                    height,
                    worded=any(text.strip() for p in below(shape, "p") for text in p.itertext()),
                    filled=_fill(style, ink.PAPER) == _fill(style, ink.PICTURE),
                    blank=not pictured and _is_blank(style),
                )
        off_page = ink.is_off_page(left, top, width)
        inside = Look(backdrop=look.backdrop, vanished=look.vanished or off_page)
        self._children(shape, flow.text_box(), inside)

    def _look(self, element: Element, outer: Look) -> Look:
        name, found = tag(element), attributes(element)
        if name in _SHAPES:
            style = self._settings("graphic", found.get("style-name"))
            drawn = name != "frame" and style.get("fill") != "none"
            outer = replace(outer, backdrop=_fill(style, ink.PICTURE if drawn else outer.backdrop))
        elif "style-name" in found:
            outer = _apply(self._settings(_FAMILIES.get(name, name), found["style-name"]), outer)
        if name in ("p", "h"):
            outer = replace(outer, indent=self._indent(element))
        hidden = found.get("display") == "none" and name == "section"
        if hidden or found.get("is-hidden") == "true" or _hides_paragraph(element):
            return replace(outer, vanished=True)
        return outer

    def _indent(self, paragraph: Element) -> float:
        name = attributes(paragraph).get("style-name")
        style = self._settings("paragraph", name)
        if "quot" in f"{name} {style.get('lineage')}".lower():
            return QUOTATION_STYLE
        left, first = (points(style.get(each)) or 0 for each in ("margin-left", "text-indent"))
        return 0 if list(paragraph.iterancestors("{*}list")) else left + min(first, 0)

    def _settings(self, family: str, name: str | None) -> dict[str, str]:
        if (family, name) not in self._known:
            merged: dict[str, str] = {}
            style = self._styles.get((family, name))
            for _ in range(_DEEPEST_STYLE):
                if style is None:
                    break
                merged = _own_settings(style) | merged
                parent = attributes(style).get("parent-style-name")
                merged["lineage"] = f"{merged.get('lineage', '')} {parent}"
                style = self._styles.get((family, parent)) if parent else None
            self._known[family, name] = merged
        return self._known[family, name]


def _opening(element: Element, name: str) -> list[Marker]:
    if name in ("p", "h"):
        level = span(attributes(element).get("outline-level")) if name == "h" else 0
        return [
            Marker("heading", level),
            Marker("item", len(list(element.iterancestors("{*}list")))),
        ]
    return [Marker("table")] if name == "table" else []


def _own_settings(style: Element) -> dict[str, str]:
    own: dict[str, str] = {}
    for properties in style:
        found = attributes(properties)
        if tag(properties) == "text-properties" and "background-color" in found:
            found["highlight"] = found.pop("background-color")
        if "color" in found:
            found.setdefault("use-window-font-color", "false")
            found["ink-opacity"] = found.get("opacity", "100%")
        own |= found
    return own


def _hides_paragraph(element: Element) -> bool:
    field = child(element, "hidden-paragraph") if tag(element) in ("p", "h") else None
    return attributes(field).get("is-hidden") == "true"


def _fill(style: dict[str, str], behind: Backdrop) -> Backdrop:
    if style.get("fill") in ("bitmap", "gradient", "hatch"):
        return ink.PICTURE
    solid = hex_colour(style.get("fill-color")) if style.get("fill") != "none" else None
    return filled(solid or hex_colour(style.get("background-color")), behind)


def _is_blank(style: dict[str, str]) -> bool:
    """Filled with white, and with no outline to show where it is."""
    line = filled(hex_colour(style.get("stroke-color")), ink.PICTURE)
    unlined = "none" in (style.get("stroke"), style.get("border")) or ink.is_paper(line)
    opaque = style.get("opacity", "100%") == "100%"
    return unlined and opaque and ink.is_paper(_fill(style, ink.PICTURE))


def _apply(style: dict[str, str], outer: Look) -> Look:
    size = points(style.get("font-size"), outer.points)
    automatic = style.get("use-window-font-color") == "true"
    line, position = style.get("text-line-through-style"), style.get("text-position")
    return Look(
        struck=outer.struck if line is None else line != "none",
        raised=outer.raised if position is None else bool(re.match("super|[1-9]", position)),
        indent=outer.indent,
        colour=None if automatic else hex_colour(style.get("color")) or outer.colour,
        backdrop=filled(hex_colour(style.get("highlight")), _fill(style, outer.backdrop)),
        points=outer.points if size is None else size,
        font=style.get("font-name", outer.font),
        vanished=outer.vanished
        or style.get("display") == "none"
        or bool(re.fullmatch("[1-9]%", style.get("ink-opacity", "")))  # 0% is drawn solid
        or abs(points(style.get("margin-left")) or 0) > ink.OFF_PAGE_POINTS,
    )
