"""Word documents (.docx), read in order with every tracked change accepted."""

from dataclasses import dataclass, field, replace

from grader.files.formats import ink
from grader.files.formats import word_styles as styling
from grader.files.formats.equations import on_one_line
from grader.files.formats.ink import Backdrop, Banner, Flow, Look, filled, hex_colour
from grader.files.formats.lengths import points
from grader.files.formats.word_styles import Settings, Styles
from grader.files.kinds import Identified
from grader.files.limits import DAMAGED, Unreadable
from grader.files.outline import Mark, span
from grader.files.package import Element, Package, amount, attributes, below, child, tag
from grader.files.prose import Document

_CHANGES = ("ins", "del", "moveFrom", "moveTo")
_NOT_TEXT = frozenset({"del", "moveFrom", "pPr", "rPr", "sdtPr", "sectPr", "tblPr", "tcPr", "rt"})
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTES = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_WRAPS = ("Square", "Tight", "Through", "TopAndBottom")  # the text keeps clear of the shape
_UNREAD = ("OLEObject", "relIds", "contentPart")  # an old equation, SmartArt, and a pen's ink
_SHAPES = frozenset({"wsp", "shape", "rect", "roundrect", "oval"})


@dataclass(frozen=True)
class _Place:
    """Where the walk has got to, and what the text there inherits."""

    flow: Flow
    backdrop: Backdrop
    vanished: bool = False
    run: Settings = field(default_factory=dict)
    indent: float = 0
    boxes: Flow = field(default_factory=Flow)  # text boxes wait for the end of their paragraph


def read_word(file: Identified) -> Document:
    return _Reader(file.package, file.package.main_part or "").read()


def _is_wordless(shape: Element) -> bool:
    return not any((text.text or "").strip() for text in below(shape, "t"))


def _value(element: Element, *path: str) -> str | None:
    return attributes(child(element, *path)).get("val")


def _opening(element: Element, name: str) -> list[Mark]:
    if name == "tr" and (skipped := span(_value(element, "trPr", "gridBefore"), 0)):
        return [Mark("cell", skipped)]
    return [Mark("table")] if name == "tbl" else []


def _closing(element: Element, name: str) -> list[Mark]:
    if name == "tc":
        return [Mark("cell", span(_value(element, "tcPr", "gridSpan")))]
    return [Mark("row")] if name == "tr" else [Mark("end")] if name == "tbl" else []


def _standing(paragraph: Element, own: Settings) -> list[Mark]:
    """Every paragraph has both marks, or an empty heading would pass its own to the next."""
    level = span(styling.value(own, "outlineLvl"), 9) + 1  # 9 is ordinary text
    listed = "numPr" in own and _value(paragraph, "pPr", "numPr", "numId") != "0"
    depth = span(_value(paragraph, "pPr", "numPr", "ilvl"), 0) + 1 if listed else 0
    return [Mark("heading", level % 10), Mark("item", depth)]


class _Reader:
    def __init__(self, package: Package, main: str) -> None:
        self._root = package.xml(main)
        usual = [(kind, f"word/{kind}.xml") for kind in ("styles", "footnotes", "endnotes")]
        linked = [(kind, name) for _, kind, name in package.links(main)]
        related = [pair for pair in usual + linked if pair[1] in package]
        parts = dict(related)
        self._styles = Styles(package.xml(parts["styles"]) if "styles" in parts else None)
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
        if next(below(body, "altChunk"), None) is not None:
            raise Unreadable("Part of its text is an embedded file. Open it in Word and save it.")
        if any(next(below(body, change), None) is not None for change in _CHANGES):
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
            box = Flow()
            self._children(element, replace(place, flow=box))
            place.boxes.add(box)
        else:
            place.flow.outline += _opening(element, name)
            self._children(element, self._inside(element, place))
            place.flow.outline += _closing(element, name)

    def _inside(self, element: Element, place: _Place) -> _Place:
        name = tag(element)
        if name == "tbl":
            return replace(place, backdrop=self._styles.table(element, place.backdrop))
        if name == "tc":
            shade = styling.shade(attributes(child(element, "tcPr", "shd")))
            return replace(place, backdrop=filled(shade, place.backdrop))
        if name in ("anchor", "inline"):
            self._notice_drawing(element, place)
            return replace(place, vanished=place.vanished or styling.shape_is_hidden(element))
        if name in _SHAPES:
            self._notice_old_shape(element, place)
            hidden = place.vanished or styling.shape_is_hidden(element)
            fill = styling.shape_fill(element, place.backdrop)
            return replace(place, backdrop=fill, vanished=hidden)
        return place

    def _notice_drawing(self, drawing: Element, place: _Place) -> None:
        height = amount(attributes(child(drawing, "extent")).get("cy")) / styling.EMU_PER_POINT
        shapes = list(below(drawing, "wsp"))
        fills = [styling.shape_fill(shape, ink.PAPER) for shape in shapes]
        if next(below(drawing, "pic"), None) is not None:
            place.flow.pictures.append(height)
            fills.append(ink.PICTURE)
        behind = drawing.get("behindDoc") in ("1", "true")
        wrapped = any(child(drawing, f"wrap{way}") is not None for way in _WRAPS)
        if tag(drawing) == "anchor" and not wrapped:
            for fill in fills:
                self._banner.begin(fill, height)
            if not behind and _is_wordless(drawing):
                blank = len(fills) == len(shapes) > 0 and all(map(styling.is_blank, shapes))
                place.flow.lay_over(height, blank=blank)
            elif not behind and any(map(styling.is_filled, shapes)):
                place.flow.lay_over(height, blank=False)

    def _notice_old_shape(self, shape: Element, place: _Place) -> None:
        style = styling.vml_style(shape)
        height = points(style.get("height")) or 0
        pictured = child(shape, "imagedata") is not None
        if pictured:
            place.flow.pictures.append(height)
        if style.get("z-index", "").startswith("-"):
            fill = ink.PICTURE if pictured else styling.shape_fill(shape, ink.PAPER)
            self._banner.begin(fill, height)
        elif "z-index" in style and child(shape, "wrap") is None:
            if _is_wordless(shape):
                place.flow.lay_over(height, blank=not pictured and styling.is_blank(shape))
            elif styling.is_filled(shape):
                place.flow.lay_over(height, blank=False)

    def _paragraph(self, paragraph: Element, place: _Place) -> None:
        own, run = self._styles.paragraph(paragraph)
        inside = _Place(
            place.flow,
            filled(styling.shade(own.get("shd")), place.backdrop),
            place.vanished or styling.is_off_page(own),
            run,
            self._styles.indent(paragraph),
        )
        place.flow.outline += _standing(paragraph, own)
        self._children(paragraph, inside)
        mark = styling.settings(child(paragraph, "pPr", "rPr"))
        is_drop_cap = own.get("framePr", {}).get("dropCap") in ("drop", "margin")
        if not ("del" in mark or "moveFrom" in mark or is_drop_cap):  # those run on into the next
            self._banner.pass_paragraph(place.flow.end_paragraph())
        place.flow.add(inside.boxes)

    def _look(self, run: Element, place: _Place) -> Look:
        own, behind = self._styles.run(run, place.run), self._banner.behind(place.backdrop)
        return styling.look_of(own, behind, vanished=place.vanished, indent=place.indent)

    def _run(self, run: Element, place: _Place) -> None:
        look = self._look(run, place)
        for element in run:
            name = tag(element)
            if name == "t":
                place.flow.write((element.text or "").replace("\n", " "), look)
            elif name in _CHARACTERS:
                place.flow.write(_CHARACTERS[name], look)
            elif name == "sym":
                sign = attributes(element)
                place.flow.write_sign(int(sign.get("char", "0"), 16), sign.get("font", ""), look)
            elif name in _NOTES:
                note = self._notes.pop((_NOTES[name], attributes(element).get("id")), None)
                if note is not None and not look.struck:
                    self._children(note, _Place(self._footnotes, self._paper, look.vanished))
            elif name not in _NOT_TEXT:
                self._visit(element, replace(place, vanished=look.vanished))
