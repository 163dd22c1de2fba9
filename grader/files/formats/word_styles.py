"""How a Word document's styles, shading and shapes decide the look of its text."""

from collections import ChainMap

from grader.files.formats import ink
from grader.files.formats.ink import Backdrop, Colour, Look, filled, hex_colour
from grader.files.formats.lengths import points
from grader.files.formats.quotations import DECLARED
from grader.files.package import Element, amount, attributes, below, child, tag

Settings = dict[str, dict[str, str]]  # "color" -> {"val": "FFFFFF"}

EMU_PER_POINT = 12_700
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


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else list(below(root, "style"))
        self._styles = {attributes(style).get("styleId"): style for style in styles}
        self._normal = next(
            (
                name
                for name, style in self._styles.items()
                if attributes(style).get("type") == "paragraph"
                and attributes(style).get("default", "0") not in _OFF
            ),
            None,
        )
        self._defaults = settings(child(root, "docDefaults", "rPrDefault", "rPr"))
        self._known: dict[tuple[str | None, str], Settings] = {}
        self._fills: dict[str | None, Backdrop] = {}

    def paragraph(self, paragraph: Element) -> tuple[Settings, Settings]:
        """The paragraph's own settings, and those that its runs inherit."""
        own = settings(child(paragraph, "pPr"))
        name = value(own, "pStyle") or self._normal
        return self._inherited(name, "pPr") | own, self._defaults | self._inherited(name, "rPr")

    def indent(self, paragraph: Element) -> float:
        """In points. A style's id is in the writer's language, but its name is in English."""
        own = settings(child(paragraph, "pPr"))
        chain = self._chain(value(own, "pStyle") or self._normal)
        names = [value(own, "pStyle"), *(value(settings(style), "name") for style in chain)]
        if any("quot" in (name or "").lower() for name in names):
            return DECLARED
        layers = [own, *(settings(child(style, "pPr")) for style in chain)]
        if any("numPr" in layer for layer in layers):
            return 0
        found = ChainMap(*(layer.get("ind", {}) for layer in layers))
        left = amount(found.get("left") or found.get("start")) - amount(found.get("hanging"))
        return left / _TWIPS_PER_POINT

    def run(self, run: Element, inherited: Settings) -> Settings:
        # A run in an equation has two sets of properties, and the last is that of its text.
        own = settings(next(run.iterchildren("{*}rPr", reversed=True), None))
        return inherited | self._inherited(value(own, "rStyle"), "rPr") | own

    def table(self, table: Element, behind: Backdrop) -> Backdrop:
        """A table style may shade any row, so its text is judged against each of its shades."""
        own = settings(child(table, "tblPr"))
        name = value(own, "tblStyle")
        if name not in self._fills:
            shades = (
                shade(attributes(s)) for each in self._chain(name) for s in below(each, "shd")
            )
            self._fills[name] = tuple(set(filter(None, shades)))[:8]
        return filled(shade(own.get("shd")), behind and (*behind, *self._fills[name]))

    def _inherited(self, name: str | None, kind: str) -> Settings:
        if (name, kind) not in self._known:
            merged: Settings = {}
            for style in reversed(self._chain(name)):
                merged |= settings(child(style, kind))
            self._known[name, kind] = merged
        return self._known[name, kind]

    def _chain(self, name: str | None) -> list[Element]:
        chain: list[Element] = []
        while name and name in self._styles and len(chain) < _DEEPEST_STYLE:
            chain.append(self._styles[name])
            name = attributes(child(chain[-1], "basedOn")).get("val")
        return chain


def settings(properties: Element | None) -> Settings:
    if properties is None:
        return {}
    found = {tag(each): attributes(each) for each in properties}
    if (fill := child(properties, "textFill")) is not None and _is_clear(fill):
        outlined = child(properties, "textOutline", "solidFill") is not None
        found["unpainted"] = {"val": "0" if outlined else "1"}
    return found


def _is_clear(fill: Element) -> bool:
    """For text, Word's alpha is the transparency, in thousandths of a percent."""
    alphas = [
        amount(attributes(alpha).get("val")) for alpha in fill.iterfind("{*}solidFill/*/{*}alpha")
    ]
    return child(fill, "noFill") is not None or any(alpha > 90_000 for alpha in alphas)


def value(found: Settings, name: str) -> str | None:
    return found.get(name, {}).get("val")


def is_on(found: Settings, name: str) -> bool:
    return name in found and value(found, name) not in _OFF


def shade(shading: dict[str, str] | None) -> Colour | None:
    if not shading or shading.get("val") == "nil":
        return None
    if shading.get("val") == "solid":
        return hex_colour(shading.get("color")) or ink.BLACK
    return hex_colour(shading.get("fill"))


def look_of(run: Settings, behind: Backdrop, *, vanished: bool, indent: float) -> Look:
    highlight = hex_colour(_HIGHLIGHTS.get(value(run, "highlight") or ""))
    size = value(run, "sz") or "22"
    height = amount(size, 2 * (points(size) or 11)) / 2
    squeezed = amount((value(run, "w") or "").rstrip("%"), 100) <= 15
    piled_up = amount(value(run, "spacing")) / _TWIPS_PER_POINT <= -height / 2
    return Look(
        # Automatic colour turns white on dark shading, but not under a highlighter.
        colour=hex_colour(value(run, "color")) or (ink.BLACK if highlight else None),
        backdrop=filled(highlight or shade(run.get("shd")), behind),
        points=height,
        font=run.get("rFonts", {}).get("ascii", ""),
        vanished=vanished
        or is_on(run, "vanish")
        or is_on(run, "unpainted")
        or squeezed
        or piled_up,
        struck=is_on(run, "strike") or is_on(run, "dstrike"),
        raised=value(run, "vertAlign") == "superscript",
        indent=indent,
    )


def is_off_page(paragraph: Settings) -> bool:
    indent, frame = paragraph.get("ind", {}), paragraph.get("framePr", {})
    offsets = (indent.get("left"), indent.get("start"), frame.get("x"), frame.get("y"))
    return any(abs(amount(each)) > ink.OFF_PAGE_POINTS * _TWIPS_PER_POINT for each in offsets)


def shape_is_hidden(shape: Element) -> bool:
    """For a DrawingML `anchor`, or a shape in the older VML."""
    style = vml_style(shape)
    left, top, width = (
        points(style.get(old)) or amount(new) / EMU_PER_POINT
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


def vml_style(shape: Element) -> dict[str, str]:
    pairs = (part.partition(":") for part in shape.get("style", "").split(";"))
    return {name.strip(): setting.strip() for name, _, setting in pairs}


def shape_fill(shape: Element, behind: Backdrop) -> Backdrop:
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


def is_filled(shape: Element) -> bool:
    """A clear shape takes whatever colour is behind it."""
    return shape_fill(shape, ink.PAPER) == shape_fill(shape, ink.PICTURE)


def is_blank(shape: Element) -> bool:
    """Filled with white, and with no outline to show where it is."""
    if tag(shape) != "wsp":
        white = shape.get("strokecolor", "").lower().startswith(("white", "#fff"))
        outlined = shape.get("stroked") not in ("f", "false") and not white
    elif (line := child(shape, "spPr", "ln", "solidFill")) is not None:
        outlined = not ink.is_paper(_solid(line))
    else:
        themed = attributes(child(shape, "style", "lnRef")).get("idx", "0") != "0"
        outlined = themed and child(shape, "spPr", "ln", "noFill") is None
    return not outlined and ink.is_paper(shape_fill(shape, ink.PICTURE))


def _solid(fill: Element) -> Backdrop:
    for colour in fill:
        name = colour.get("val")
        if len(colour) == 0:  # not darkened or lightened
            return ink.PAPER if name in ("bg1", "lt1", "white") else filled(hex_colour(name), ())
    return ink.PICTURE
