"""Word documents (.docx), read in order with every tracked change accepted."""

from collections import ChainMap
from dataclasses import dataclass, field, replace

from grader.files.formats import ink
from grader.files.formats.ink import (
    Backdrop,
    Banner,
    Colour,
    Flow,
    Look,
    filled,
    hex_colour,
    points,
)
from grader.files.formats.notation import on_one_line
from grader.files.kinds import Identified
from grader.files.limits import DAMAGED, Unreadable
from grader.files.outline import Marker, span
from grader.files.package import Element, Package, amount, attributes, below, child, has, tag
from grader.files.prose import QUOTATION_STYLE, Document

_CHANGES = ("ins", "del", "moveFrom", "moveTo")
_NOT_TEXT = frozenset({"del", "moveFrom", "pPr", "rPr", "sdtPr", "sectPr", "tblPr", "tcPr", "rt"})
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTES = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_WRAPS = ("Square", "Tight", "Through", "TopAndBottom")  # the text keeps clear of the shape
_UNREAD = ("OLEObject", "relIds", "contentPart")  # an old equation, SmartArt, and a pen's ink
_SHAPES = frozenset({"wsp", "shape", "rect", "roundrect", "oval"})

_Settings = dict[str, dict[str, str]]  # "color" -> {"val": "FFFFFF"}

_EMU_PER_POINT = 12_700
_TWIPS_PER_POINT = 20
_OFF = ("0", "false", "off")
_DEEPEST_STYLE = 30
_HIGHLIGHTS = {
    "black": "000000",
    "white": "FFFFFF",
    "red": "FF0000",
    "green": "00FF00",
    "blue": "0000FF",
    "yellow": "FFFF00",
    "cyan": "00FFFF",
    "magenta": "FF00FF",
    "darkRed": "800000",
    "darkGreen": "008000",
    "darkBlue": "000080",
    "darkYellow": "808000",
    "darkCyan": "008080",
    "darkMagenta": "800080",
    "darkGray": "808080",
    "lightGray": "C0C0C0",
}


@dataclass(frozen=True)
class _Place:
    """Where the walk has got to, and what the text there inherits."""

    flow: Flow
    backdrop: Backdrop
    vanished: bool = False
    run: _Settings = field(default_factory=dict)
    indent: float = 0


def read_word(file: Identified) -> Document:
    return _WordReader(file.package, file.package.main_part or "").read()


def _is_worded(shape: Element) -> bool:
    return any((text.text or "").strip() for text in below(shape, "t"))


def _value_at(element: Element, *path: str) -> str | None:
    return attributes(child(element, *path)).get("val")


def _opening(element: Element, name: str) -> list[Marker]:
    if name == "tr" and (skipped := span(_value_at(element, "trPr", "gridBefore"), 0)):
        return [Marker("cell", skipped)]
    return [Marker("table")] if name == "tbl" else []


def _closing(element: Element, name: str) -> list[Marker]:
    if name == "tc":
        return [Marker("cell", span(_value_at(element, "tcPr", "gridSpan")))]
    return [Marker("row")] if name == "tr" else [Marker("end")] if name == "tbl" else []


def _heading_and_item(paragraph: Element, own: _Settings) -> list[Marker]:
    """Every paragraph has both markers, or an empty heading would pass its own to the next."""
    level = span(_value(own, "outlineLvl"), 9) + 1  # 9 is ordinary text
    listed = "numPr" in own and _value_at(paragraph, "pPr", "numPr", "numId") != "0"
    depth = span(_value_at(paragraph, "pPr", "numPr", "ilvl"), 0) + 1 if listed else 0
    return [Marker("heading", level % 10), Marker("item", depth)]


class _WordReader:
    def __init__(self, package: Package, main: str) -> None:
        self._root = package.xml(main)
        usual = [(kind, f"word/{kind}.xml") for kind in ("styles", "footnotes", "endnotes")]
        linked = [(kind, name) for _, kind, name in package.links(main)]
        related = [pair for pair in usual + linked if pair[1] in package]
        parts = dict(related)
        self._styles = _Styles(package.xml(parts["styles"]) if "styles" in parts else None)
        self._margins = [
            package.xml(name) for kind, name in related if kind in ("header", "footer")
        ]
        self._notes = {
            (tag(note), attributes(note).get("id")): note
            for kind in ("footnotes", "endnotes")
            for note in (package.xml(parts[kind]) if kind in parts else ())
        }
        self._paper = filled(
            hex_colour(attributes(child(self._root, "background")).get("color")), ink.PAPER
        )
        self._footnotes = Flow()
        self._banner = Banner()

    def read(self) -> Document:
        body, flow = child(self._root, "body"), Flow()
        if body is None:
            raise Unreadable(DAMAGED)
        if has(body, "altChunk"):
            raise Unreadable("Part of its text is an embedded file. Open it in Word and save it.")
        if has(body, *_CHANGES):
            flow.notes.append(ink.TRACKED_CHANGES)
        self._children(body, _Place(flow, self._paper))
        flow.add(self._footnotes)
        for margin in self._margins:
            running = Flow()
            self._children(margin, _Place(running, self._paper))
            flow.add(running, only_hidden=True)
        return flow.document()

    def _children(self, parent: Element, place: _Place) -> None:
        for element in parent:
            self._visit(element, place)

    def _visit(self, element: Element, place: _Place) -> None:
        name = tag(element)
        if name in _NOT_TEXT or (name == "tr" and child(element, "trPr", "del") is not None):
            return
        if name == "p":
            self._paragraph(element, place)
        elif name == "r":
            self._run(element, place)
        elif name == "oMath":
            first = next((each for each in below(element, "r") if each.findtext("{*}t")), element)
            apart = " " * len(list(element.iterancestors("{*}oMathPara")))  # on a line of its own
            place.flow.write(apart + on_one_line(element) + apart, self._look(first, place))
        elif name in _UNREAD:
            place.flow.doubts.append(ink.UNREAD_OBJECT)
        elif name == "AlternateContent":  # the same thing, written once for each version of Word
            for branch in list(element)[:1]:
                self._children(branch, place)
        elif name == "txbxContent":
            self._children(element, replace(place, flow=place.flow.text_box()))
        else:
            place.flow.outline += _opening(element, name)
            self._children(element, self._inside(element, place))
            place.flow.outline += _closing(element, name)

    def _inside(self, element: Element, place: _Place) -> _Place:
        name = tag(element)
        if name == "tbl":
            return replace(place, backdrop=self._styles.table(element, place.backdrop))
        if name == "tc":
            colour = _shade(attributes(child(element, "tcPr", "shd")))
            return replace(place, backdrop=filled(colour, place.backdrop))
        if name in ("anchor", "inline"):
            self._notice_drawing(element, place)
            return replace(place, vanished=place.vanished or _shape_is_hidden(element))
        if name in _SHAPES:
            self._notice_old_shape(element, place)
            hidden = place.vanished or _shape_is_hidden(element)
            fill = _shape_fill(element, place.backdrop)
            return replace(place, backdrop=fill, vanished=hidden)
        return place

    def _notice_drawing(self, drawing: Element, place: _Place) -> None:
        height = amount(attributes(child(drawing, "extent")).get("cy")) / _EMU_PER_POINT
        shapes = list(below(drawing, "wsp"))
        fills = [_shape_fill(shape, ink.PAPER) for shape in shapes]
        if has(drawing, "pic"):
            place.flow.pictures.append(height)
            fills.append(ink.PICTURE)
        behind = drawing.get("behindDoc") in ("1", "true")
        wrapped = any(child(drawing, f"wrap{way}") is not None for way in _WRAPS)
        if tag(drawing) == "anchor" and not wrapped:
            for fill in fills:
                self._banner.begin(fill, height)
            if not behind:
                place.flow.lay_over(
                    height,
                    worded=_is_worded(drawing),
                    filled=any(map(_is_filled, shapes)),
                    blank=len(fills) == len(shapes) > 0 and all(map(_is_blank, shapes)),
                )

    def _notice_old_shape(self, shape: Element, place: _Place) -> None:
        style = _vml_style(shape)
        height = points(style.get("height")) or 0
        pictured = child(shape, "imagedata") is not None
        if pictured:
            place.flow.pictures.append(height)
        if style.get("z-index", "").startswith("-"):
            fill = ink.PICTURE if pictured else _shape_fill(shape, ink.PAPER)
            self._banner.begin(fill, height)
        elif "z-index" in style and child(shape, "wrap") is None:
            blank = not pictured and _is_blank(shape)
            place.flow.lay_over(
                height, worded=_is_worded(shape), filled=_is_filled(shape), blank=blank
            )

    def _paragraph(self, paragraph: Element, place: _Place) -> None:
        own, run = self._styles.paragraph(paragraph)
        inside = _Place(
            place.flow,
            filled(_shade(own.get("shd")), place.backdrop),
            place.vanished or _is_off_page(own),
            run,
            self._styles.indent(paragraph),
        )
        place.flow.outline += _heading_and_item(paragraph, own)
        self._children(paragraph, inside)
        mark = _settings(child(paragraph, "pPr", "rPr"))
        is_drop_cap = own.get("framePr", {}).get("dropCap") in ("drop", "margin")
        if not ("del" in mark or "moveFrom" in mark or is_drop_cap):  # those run on into the next
            self._banner.pass_paragraph(place.flow.end_paragraph())

    def _look(self, run: Element, place: _Place) -> Look:
        own, behind = self._styles.run(run, place.run), self._banner.behind(place.backdrop)
        return _look_of(own, behind, vanished=place.vanished, indent=place.indent)

    def _run(self, run: Element, place: _Place) -> None:
        look = self._look(run, place)
        for element in run:
            name = tag(element)
            if name == "t":
                place.flow.write((element.text or "").replace("\n", " "), look)
            elif name in _CHARACTERS:
                place.flow.write(_CHARACTERS[name], look)
            elif name == "sym":
                found = attributes(element)
                place.flow.write_symbol(
                    int(found.get("char", "0"), 16), found.get("font", ""), look
                )
            elif name in _NOTES:
                note = self._notes.pop((_NOTES[name], attributes(element).get("id")), None)
                if note is not None and not look.struck:
                    self._children(note, _Place(self._footnotes, self._paper, look.vanished))
            elif name not in _NOT_TEXT:
                self._visit(element, replace(place, vanished=look.vanished))


class _Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else list(below(root, "style"))
        self._styles = {attributes(style).get("styleId"): style for style in styles}
        defaults = (
            each.get("styleId")
            for each in map(attributes, styles)
            if each.get("type") == "paragraph" and each.get("default", "0") not in _OFF
        )
        self._normal = next(defaults, None)
        self._defaults = _settings(child(root, "docDefaults", "rPrDefault", "rPr"))
        self._known: dict[tuple[str | None, str], _Settings] = {}
        self._fills: dict[str | None, Backdrop] = {}

    def paragraph(self, paragraph: Element) -> tuple[_Settings, _Settings]:
        """The paragraph's own settings, and those that its runs inherit."""
        own = _settings(child(paragraph, "pPr"))
        name = _value(own, "pStyle") or self._normal
        return self._inherited(name, "pPr") | own, self._defaults | self._inherited(name, "rPr")

    def indent(self, paragraph: Element) -> float:
        """In points. A style's id is in the writer's language, but its name is in English."""
        own = _settings(child(paragraph, "pPr"))
        chain = self._chain(_value(own, "pStyle") or self._normal)
        names = [_value(own, "pStyle"), *(_value(_settings(style), "name") for style in chain)]
        if any("quot" in (name or "").lower() for name in names):
            return QUOTATION_STYLE
        layers = [own, *(_settings(child(style, "pPr")) for style in chain)]
        if any("numPr" in layer for layer in layers):
            return 0
        found = ChainMap(*(layer.get("ind", {}) for layer in layers))
        left = amount(found.get("left") or found.get("start")) - amount(found.get("hanging"))
        return left / _TWIPS_PER_POINT

    def run(self, run: Element, inherited: _Settings) -> _Settings:
        # A run in an equation has two sets of properties, and the last is that of its text.
        own = _settings(next(run.iterchildren("{*}rPr", reversed=True), None))
        return inherited | self._inherited(_value(own, "rStyle"), "rPr") | own

    def table(self, table: Element, behind: Backdrop) -> Backdrop:
        """A table style may shade any row, so its text is judged against each of its shades."""
        own = _settings(child(table, "tblPr"))
        name = _value(own, "tblStyle")
        if name not in self._fills:
            shades = (
                _shade(attributes(s)) for each in self._chain(name) for s in below(each, "shd")
            )
            self._fills[name] = tuple(set(filter(None, shades)))[:8]
        return filled(_shade(own.get("shd")), behind and (*behind, *self._fills[name]))

    def _inherited(self, name: str | None, kind: str) -> _Settings:
        if (name, kind) not in self._known:
            merged: _Settings = {}
            for style in reversed(self._chain(name)):
                merged |= _settings(child(style, kind))
            self._known[name, kind] = merged
        return self._known[name, kind]

    def _chain(self, name: str | None) -> list[Element]:
        chain: list[Element] = []
        while name and name in self._styles and len(chain) < _DEEPEST_STYLE:
            chain.append(self._styles[name])
            name = _value_at(chain[-1], "basedOn")
        return chain


def _settings(properties: Element | None) -> _Settings:
    if properties is None:
        return {}
    found = {tag(each): attributes(each) for each in properties}
    if (fill := child(properties, "textFill")) is not None and _is_clear(fill):
        outlined = child(properties, "textOutline", "solidFill") is not None
        found["unpainted"] = {"val": "0" if outlined else "1"}
    return found


def _is_clear(fill: Element) -> bool:
    """For text, Word's alpha is the transparency, in thousandths of a percent."""
    alphas = map(attributes, fill.iterfind("{*}solidFill/*/{*}alpha"))
    return child(fill, "noFill") is not None or any(amount(a.get("val")) > 90_000 for a in alphas)


def _value(found: _Settings, name: str) -> str | None:
    return found.get(name, {}).get("val")


def _is_on(found: _Settings, name: str) -> bool:
    return name in found and _value(found, name) not in _OFF


def _shade(shading: dict[str, str] | None) -> Colour | None:
    if not shading or shading.get("val") == "nil":
        return None
    if shading.get("val") == "solid":
        return hex_colour(shading.get("color")) or ink.BLACK
    return hex_colour(shading.get("fill"))


def _look_of(run: _Settings, behind: Backdrop, *, vanished: bool, indent: float) -> Look:
    highlight = hex_colour(_HIGHLIGHTS.get(_value(run, "highlight") or ""))
    size = _value(run, "sz") or "22"
    height = amount(size, 2 * (points(size) or 11)) / 2
    squeezed = amount((_value(run, "w") or "").rstrip("%"), 100) <= 15
    piled_up = amount(_value(run, "spacing")) / _TWIPS_PER_POINT <= -height / 2
    return Look(
        # Automatic colour turns white on dark shading, but not under a highlighter.
        colour=hex_colour(_value(run, "color")) or (ink.BLACK if highlight else None),
        backdrop=filled(highlight or _shade(run.get("shd")), behind),
        points=height,
        font=run.get("rFonts", {}).get("ascii", ""),
        vanished=vanished
        or _is_on(run, "vanish")
        or _is_on(run, "unpainted")
        or squeezed
        or piled_up,
        struck=_is_on(run, "strike") or _is_on(run, "dstrike"),
        raised=_value(run, "vertAlign") == "superscript",
        indent=indent,
    )


def _is_off_page(paragraph: _Settings) -> bool:
    indent, frame = paragraph.get("ind", {}), paragraph.get("framePr", {})
    offsets = (indent.get("left"), indent.get("start"), frame.get("x"), frame.get("y"))
    return any(abs(amount(each)) > ink.OFF_PAGE_POINTS * _TWIPS_PER_POINT for each in offsets)


def _shape_is_hidden(shape: Element) -> bool:
    """For a DrawingML `anchor`, or a shape in the older VML."""
    style = _vml_style(shape)
    left, top, width = (
        points(style.get(old)) or amount(new) / _EMU_PER_POINT
        for old, new in (
            ("margin-left", shape.findtext("{*}positionH/{*}posOffset")),
            ("margin-top", shape.findtext("{*}positionV/{*}posOffset")),
            ("width", attributes(child(shape, "extent")).get("cx")),
        )
    )
    return (
        ink.is_off_page(left, top, width)
        or style.get("visibility") == "hidden"
        or attributes(child(shape, "docPr")).get("hidden", "0") not in _OFF
    )


def _vml_style(shape: Element) -> dict[str, str]:
    pairs = (part.partition(":") for part in shape.get("style", "").split(";"))
    return {name.strip(): setting.strip() for name, _, setting in pairs}


def _shape_fill(shape: Element, behind: Backdrop) -> Backdrop:
    """For a DrawingML `wsp`, or a shape in the older VML."""
    if tag(shape) != "wsp":
        colour = shape.get("fillcolor", "white").split(" ")[0]
        if shape.get("filled") in ("f", "false"):
            return behind
        return ink.PAPER if colour == "white" else filled(hex_colour(colour), ink.PICTURE)
    fills = {tag(each): each for part in shape.iterchildren("{*}spPr") for each in part}
    if "solidFill" in fills:
        return _solid(fills["solidFill"])
    themed = attributes(child(shape, "style", "fillRef")).get("idx", "0") != "0"
    painted = themed or bool(fills.keys() & {"gradFill", "blipFill", "pattFill", "grpFill"})
    return ink.PICTURE if painted and "noFill" not in fills else behind


def _is_filled(shape: Element) -> bool:
    """A clear shape takes whatever colour is behind it."""
    return _shape_fill(shape, ink.PAPER) == _shape_fill(shape, ink.PICTURE)


def _is_blank(shape: Element) -> bool:
    """Filled with white, and with no outline to show where it is."""
    if tag(shape) != "wsp":
        white = shape.get("strokecolor", "").lower().startswith(("white", "#fff"))
        outlined = shape.get("stroked") not in ("f", "false") and not white
    elif (line := child(shape, "spPr", "ln", "solidFill")) is not None:
        outlined = not ink.is_paper(_solid(line))
    else:
        themed = attributes(child(shape, "style", "lnRef")).get("idx", "0") != "0"
        outlined = themed and child(shape, "spPr", "ln", "noFill") is None
    return not outlined and ink.is_paper(_shape_fill(shape, ink.PICTURE))


def _solid(fill: Element) -> Backdrop:
    for colour in fill:
        name = colour.get("val")
        if len(colour) == 0:  # not darkened or lightened
            return ink.PAPER if name in ("bg1", "lt1", "white") else filled(hex_colour(name), ())
    return ink.PICTURE
