"""Rich Text Format, read with every tracked change accepted."""

import codecs
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace

from lxml import etree

from grader.files import limits
from grader.files.formats import ink
from grader.files.formats.ink import Backdrop, Banner, Colour, Flow, Look, filled
from grader.files.formats.notation import on_one_line, symbol_at
from grader.files.kinds import Identified
from grader.files.limits import DAMAGED, Unreadable
from grader.files.outline import Marker
from grader.files.package import Element
from grader.files.prose import QUOTATION_STYLE, Document
from grader.text.display import printable

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?"
    rb"|(?P<text>(?:[^\\{}]++|\\'[0-9a-fA-F]{2})++)|\\(?P<symbol>.)|(?P<brace>[{}])",
    re.DOTALL,
)
# Word writes an inserted symbol as a field whose result is empty.
_SYMBOL_FIELD = re.compile(
    rb'\{\\\*\\fldinst\s*SYMBOL (\d{1,5}) \\\\f "([^"{}]{1,40})"(?=[^{}]*\}\{\\fldrslt[\\\w]*\})'
)
_QUOTING_STYLE = re.compile(rb"\{\\s(\d{1,5})\\[^{};]{0,1000}[Qq]uot[\w ]{0,40};\}")
_ESCAPED_BYTE = re.compile(rb"\\'(..)")
_NOT_TEXT = re.compile(
    "info|stylesheet|pict|fldinst|listtext|pntext|shprslt|nonshppict|nonesttables|annotation"
    "|objdata|xe|tc|listtable|revtbl|mmathPict|(header|footer)[lrf]?"
)
_DEFINITIONS = ("fonttbl", "colortbl", "sn", "sv")
_OPTIONAL_BUT_READ = ("shpinst", "shppict", "footnote", "do", "moMath", "moMathPara")
_PARAGRAPH_ENDS = ("par", "cell", "nestcell", "row", "sect", "\n", "\r")
_CHARACTERS = {
    **{"line": "\n", "page": "\n", "tab": " ", "emspace": " ", "enspace": " ", "~": " "},
    **{"emdash": "—", "endash": "–", "_": "-", "bullet": "•", "\\": "\\", "{": "{", "}": "}"},
    **{"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"},
}
_CHARACTER_SETTINGS = (
    *("v", "deleted", "strike", "striked", "super"),
    *("cf", "cb", "chcbpat", "highlight", "fs", "f", "charscalex"),
)
_PARAGRAPH_SETTINGS = ("cbpat", "intbl", "li", "fi", "s", "dropcapli", "outlinelevel", "ls", "ilvl")
_SETTINGS = frozenset((*_CHARACTER_SETTINGS, *_PARAGRAPH_SETTINGS, "uc"))
_CODE_PAGES = {
    **{77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258},
    **{177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250},
}
_DEEPEST = 500
_NO_WRAP = 3  # the text runs on through the shape


@dataclass
class _Group:
    """What holds between a pair of braces."""

    flow: Flow
    holds: str = "text"  # or "nothing", or one of the _DEFINITIONS
    backdrop: Backdrop = ink.PAPER
    off_page: bool = False
    equation: Element | None = None  # the part of one that the group stands for
    settings: dict[str, int] = field(default_factory=dict)


@dataclass
class _Shape:
    """A floating shape or text box."""

    depth: int = 0  # of its group
    settings: dict[str, int] = field(default_factory=dict)  # its control words and properties

    def points(self, edge: str) -> float:
        return self.settings.get(f"shp{edge}", 0) / 20

    def paint(self, name: str, otherwise: Backdrop) -> Backdrop:
        if name not in self.settings:
            return otherwise
        red, green, blue = (self.settings[name] & 0xFFFFFF).to_bytes(3, "little")
        return ((red, green, blue),)

    def is_off_page(self) -> bool:
        left = self.points("left")
        return ink.is_off_page(left, self.points("top"), self.points("right") - left)

    def is_blank(self) -> bool:
        """Filled with white, and with no outline to show where it is."""
        setting = self.settings.get
        unlined = not setting("fLine", 1) or ink.is_paper(self.paint("lineColor", ink.PICTURE))
        white = ink.is_paper(self.paint("fillColor", ink.PICTURE))
        return unlined and white and bool(setting("fFilled", 1)) and "pib" not in self.settings


def read_rtf(file: Identified) -> Document:
    data = _SYMBOL_FIELD.sub(_as_unicode, file.data)
    limits.check_markup_size(0, data.count(b"{") + data.count(b"\\") // 4)
    return _RtfReader(is_utf8=bool(file.decoded and file.decoded.encoding == "utf_8")).read(data)


def _as_unicode(field: re.Match[bytes]) -> bytes:
    symbol = symbol_at(int(field[1]), field[2].decode("latin-1"))
    return rb"{\uc0\u%d}{\*\fldinst" % ord(symbol or " ")


class _RtfReader:
    def __init__(self, *, is_utf8: bool) -> None:
        self._is_utf8 = is_utf8
        self._body, self._footnotes = Flow(), Flow()
        self._groups = [_Group(self._body)]
        self._numbers: dict[str, int] = defaultdict(int)  # the latest of every control word
        self._colours: list[Colour | None] = []
        self._fonts: dict[int, int] = {}  # their code pages
        self._font_names: dict[int, str] = {}
        self._cells: list[int] = []  # the shading of each in this row
        self._edges: list[int] = []  # where each of its remaining cells ends
        self._in_table = False
        self._shape, self._banner = _Shape(), Banner()
        self._quoting: set[int] = set()  # the numbers of the styles for quotations
        self._property = ""
        self._stand_ins = 0  # characters after a \u, there for readers that lack Unicode
        self._half = ""  # of a surrogate pair

    def read(self, data: bytes) -> Document:
        self._quoting = {int(number) for number in _QUOTING_STYLE.findall(data)}
        position, optional = data.index(b"{"), False
        while token := _TOKEN.match(data, position):
            position = token.end()
            word = (token["word"] or token["symbol"] or b"").decode("latin-1")
            if word == "bin":
                position += max(0, int(token["number"] or 0))
            elif word:
                self._control(word, int(token["number"] or 1), optional=optional)
            elif token.lastgroup == "brace":
                self._brace(token[0])
                if len(self._groups) == 1:
                    return self._finish(data[position:])
            elif self._groups[-1].holds != "nothing":
                self._text(token[0])
            optional = word == "*"
        raise Unreadable(DAMAGED)

    def _finish(self, rest: bytes) -> Document:
        if b"\\par" in rest:  # a stray brace closed the document early
            raise Unreadable(DAMAGED)
        return self._body.document(self._footnotes)

    def _brace(self, brace: bytes) -> None:
        self._stand_ins = 0
        group = self._groups[-1]
        if brace == b"}":
            if len(self._groups) == self._shape.depth:
                self._end_shape(group.flow)
            self._groups.pop()
            if group.equation is not None and self._groups[-1].equation is None:
                self._write(on_one_line(group.equation.getroottree().getroot()))
            if group.flow is not self._groups[-1].flow:
                group.flow.end_paragraph()
        elif len(self._groups) > _DEEPEST:
            raise Unreadable(DAMAGED)
        else:
            self._groups.append(replace(group, settings=dict(group.settings)))

    def _end_shape(self, flow: Flow) -> None:
        shape, self._shape = self._shape, _Shape()
        setting = shape.settings.get
        worded, is_filled = bool(setting("worded")), bool(setting("fFilled", 1))
        if setting("shpwr") == _NO_WRAP and (is_filled or not worded):
            height = shape.points("bottom") - shape.points("top")
            fill = ink.PICTURE if "pib" in shape.settings else shape.paint("fillColor", ink.PAPER)
            self._banner.begin(fill, height)
            if not (setting("shpfblwtxt") or setting("fBehindDocument")):
                flow.lay_over(height, worded=worded, filled=is_filled, blank=shape.is_blank())

    def _control(self, word: str, number: int, *, optional: bool) -> None:
        group = self._groups[-1]
        if word == "pichgoal" and len(self._groups) > 1 and self._numbers.pop("pict", 0):
            group.flow.pictures.append(number / 20)
        if group.holds == "nothing":
            return
        self._numbers[word] = number
        if _NOT_TEXT.fullmatch(word) or (optional and word not in _OPTIONAL_BUT_READ):
            group.holds = "nothing"
        elif word == "moMath" or (word[0] == "m" and group.equation is not None):
            self._equation(word, group)
        elif word in _DEFINITIONS:
            group.holds = word
        elif word in _SETTINGS:
            group.settings[word] = number
        elif word in _CHARACTERS:
            self._write(_CHARACTERS[word])
        elif word == "u":
            self._unicode(number)
        else:
            self._structure(word, group)
            self._definition(word, number)

    def _equation(self, word: str, group: _Group) -> None:
        """A group's first word names a part of the equation as Word's XML does, after an "m"."""
        if group.equation is None:
            group.equation = etree.Element("oMath")
        elif group.equation is self._groups[-2].equation:
            group.equation = etree.SubElement(group.equation, word[1:] or "m")

    def _structure(self, word: str, group: _Group) -> None:
        if word in ("plain", "pard"):
            for name in _CHARACTER_SETTINGS if word == "plain" else _PARAGRAPH_SETTINGS:
                group.settings.pop(name, None)
        elif word in _PARAGRAPH_ENDS and not any(map(group.settings.get, ("deleted", "dropcapli"))):
            self._end_paragraph(word, group)
        elif word == "footnote":
            group.flow = self._footnotes
        elif word in ("shptxt", "dptxbxtext"):
            group.flow = self._body.text_box()
            group.backdrop = self._shape.paint("fillColor", ink.PAPER)
            group.off_page = self._shape.is_off_page()
        elif word in ("nosupersub", "sub"):
            group.settings.pop("super", None)
        elif word == "objemb":
            self._body.doubts.append(ink.UNREAD_OBJECT)
        elif word == "revised":
            self._body.notes.append(ink.TRACKED_CHANGES)

    def _end_paragraph(self, word: str, group: _Group) -> None:
        """A table has no start or end of its own: each paragraph says whether it is in one."""
        flow, setting = group.flow, group.settings.get
        in_table = word in ("cell", "row") or bool(setting("intbl"))
        if flow is self._body and in_table != self._in_table:
            self._in_table = in_table
            flow.outline.append(Marker("table" if in_table else "end"))
        flow.outline += [
            Marker("heading", (setting("outlinelevel", 9) + 1) % 10),  # 9 is ordinary text
            Marker("item", setting("ilvl", 0) + 1 if setting("ls") else 0),
        ]
        characters = flow.end_paragraph()
        if flow is self._body:
            self._banner.pass_paragraph(characters)
        if word == "cell":
            flow.outline.append(Marker("cell", edge=self._edges.pop(0) if self._edges else 0))
        elif word == "row":
            flow.outline.append(Marker("row"))

    def _definition(self, word: str, number: int) -> None:
        if word == "fcharset" and number in _CODE_PAGES:
            self._fonts[self._numbers["f"]] = _CODE_PAGES[number]
        elif word == "trowd":
            self._cells, self._edges = [], []
        elif word == "cellx" and len(self._cells) < 64:
            self._cells.append(self._numbers.pop("clcbpat", 0))
            self._edges.append(number)
        elif word == "shp":
            self._shape = _Shape(len(self._groups))
        elif word.startswith("shp"):
            self._shape.settings[word] = number

    def _unicode(self, number: int) -> None:
        letter = chr(number % 0x10000)
        self._stand_ins = self._groups[-1].settings.get("uc", 1)
        if "\ud800" <= letter <= "\udbff":
            self._half = letter
            return
        pair, self._half = (self._half + letter).encode("utf-16", "surrogatepass"), ""
        self._write(pair.decode("utf-16", "replace").replace("\u2028", "\n"))

    def _text(self, written: bytes) -> None:
        limits.check_length(len(written) // 4)
        raw = _ESCAPED_BYTE.sub(
            lambda found: bytes.fromhex(found[1].decode()), written.translate(None, b"\r\n")
        )
        raw, self._stand_ins = raw[self._stand_ins :], max(0, self._stand_ins - len(raw))
        # The format escapes bytes beyond ASCII, but some programs write UTF-8 as it is.
        escaped = written.isascii() or b"\\'" in written or self._encoding() != "cp1252"
        text = raw.decode("utf-8" if self._is_utf8 and not escaped else self._encoding(), "replace")
        holds = self._groups[-1].holds
        if holds == "colortbl":
            self._colours += [self._next_colour() for _ in range(text.count(";"))]
        elif holds == "fonttbl" and text.strip():
            self._font_names.setdefault(self._numbers["f"], text.strip(" ;"))
        elif holds == "sn":
            self._property = text.strip()
            if self._property == "pib":  # a picture, which is no number
                self._shape.settings["pib"] = 1
        elif holds == "sv" and re.fullmatch(r"\d{1,10}", text):
            self._shape.settings[self._property] = int(text)
        else:
            self._write(text)

    def _next_colour(self) -> Colour | None:
        red, green, blue = (self._numbers.pop(name, -1) for name in ("red", "green", "blue"))
        return None if red < 0 else (red, green, blue)

    def _encoding(self) -> str:
        font = self._groups[-1].settings.get("f", self._numbers["deff"])
        page = self._fonts.get(font) or self._numbers["ansicpg"]
        try:
            return codecs.lookup("mac-roman" if page == 10000 else f"cp{page}").name
        except LookupError:
            return "mac-roman" if self._numbers["mac"] else "cp1252"

    def _write(self, text: str) -> None:
        group = self._groups[-1]
        if group.holds == "text" and group.settings.get("deleted"):
            self._body.notes.append(ink.TRACKED_CHANGES)
        elif group.holds == "text" and group.equation is not None:
            group.equation.text = (group.equation.text or "") + printable(text)
        elif group.holds == "text":
            group.flow.write(text, self._look(group))
            if text.strip() and group.flow in self._body.boxes:
                self._shape.settings["worded"] = 1

    def _look(self, group: _Group) -> Look:
        setting, backdrop = group.settings.get, self._banner.behind(group.backdrop)
        if setting("intbl") and self._cells:
            backdrop = tuple(self._colour(shade) or ink.WHITE for shade in set(self._cells))
        for name in ("cbpat", "cb", "chcbpat", "highlight"):
            backdrop = filled(self._colour(setting(name, 0)), backdrop)
        off_page = group.off_page or abs(setting("li", 0)) / 20 > ink.OFF_PAGE_POINTS
        indent = (setting("li", 0) + min(setting("fi", 0), 0)) / 20
        return Look(
            colour=self._colour(setting("cf", 0)),
            backdrop=backdrop,
            points=setting("fs", 24) / 2,
            font=self._font_names.get(setting("f", -1), ""),
            vanished=bool(setting("v")) or off_page or 0 < setting("charscalex", 100) <= 15,
            struck=bool(setting("strike") or setting("striked")),
            raised=bool(setting("super")),
            indent=QUOTATION_STYLE
            if setting("s") in self._quoting
            else 0
            if setting("ls")
            else indent,
        )

    def _colour(self, place: int) -> Colour | None:
        return self._colours[place] if 0 < place < len(self._colours) else None
