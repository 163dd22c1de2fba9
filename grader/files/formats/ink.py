"""Whether a reader could see a piece of text, and the sorting of text into seen and hidden."""

import re
from dataclasses import dataclass, replace

from grader.files import limits
from grader.files.formats.notation import RAISED, UNKNOWN_SYMBOL, as_drawn, symbol_at, with_powers
from grader.files.formats.plain import paragraphs_of
from grader.files.limits import Scanned, Unreadable
from grader.files.outline import Outline
from grader.files.prose import (
    Document,
    Doubt,
    Indented,
    compose,
    struck,
    unstruck,
    with_quotation_marks,
)

Colour = tuple[int, int, int]
# The colours that may lie behind some text. None at all means a picture, which could be any.
Backdrop = tuple[Colour, ...]

WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)
PAPER: Backdrop = (WHITE,)
PICTURE: Backdrop = ()

TINY_POINTS = 4.0
FAINT = 32  # of 255: colours closer than this in each of red, green and blue look the same
OFF_PAGE_POINTS = 850.0  # further than the long side of a page
_WIDEST_MARGIN_POINTS = 150
_RULE_POINTS = 6  # a shape no higher than this covers no line of text
_LARGE_PICTURE_POINTS = 280
_WORDS_OF_A_HEADING = 40

TRACKED_CHANGES = "It has tracked changes, and was read as if all were accepted."
PICTURED = "It holds a picture, which was not graded."
PICTURED_WRITING = Doubt(
    "unread",
    "It holds a picture that may be of writing, which was not graded. "
    "See in the file whether that is a part of the essay.",
)
UNREAD_OBJECT = Doubt(
    "unread",
    "It holds an equation, a diagram or ink whose words could not be read, and were not graded. "
    "Look at the file.",
)
MAY_HIDE = Doubt(
    "hidden_text",
    "Something lies over its text or is of the same colour, so words that a reader cannot see may "
    "have been graded. Look at the file, or save it as a PDF and grade that.",
)
_COVERED = (
    "A blank white shape lies in front of the text, and may hide words. "
    "Save it as a PDF and grade that: a PDF shows which words are covered."
)

_LENGTH = re.compile(r"([+-]?\d*\.?\d+)\s*([a-z%]*)")
_POINTS = {"pt": 1, "px": 0.75, "": 0.75, "in": 72, "cm": 28.35, "mm": 2.835, "pc": 12, "rem": 12}
_POINTS |= {"vw": 9, "vh": 6}  # on a usual screen
_SHARES = {"em": 1, "%": 0.01, "ex": 0.5, "ch": 0.5}


@dataclass(frozen=True)
class Look:
    colour: Colour | None = None  # None is automatic: whatever shows up on the backdrop
    backdrop: Backdrop = PAPER
    points: float = 12
    vanished: bool = False
    font: str = ""
    struck: bool = False
    raised: bool = False
    indent: float = 0  # of its paragraph, in points

    @property
    def hidden(self) -> bool:
        if self.vanished or self.points <= TINY_POINTS:
            return True
        if self.colour is None or not self.backdrop:
            return False
        return all(alike(self.colour, behind) for behind in self.backdrop)

    @property
    def may_be_hidden(self) -> bool:
        """What lies behind it is not known exactly, and may be of its colour."""
        colour = self.colour
        return colour is not None and any(alike(colour, each) for each in self.backdrop or PAPER)


def alike(one: Colour, other: Colour) -> bool:
    return all(abs(a - b) < FAINT for a, b in zip(one, other, strict=True))


def hex_colour(text: str | None) -> Colour | None:
    try:
        red, green, blue = bytes.fromhex((text or "").removeprefix("#")[:6])
    except ValueError:
        return None
    return red, green, blue


def filled(colour: Colour | None, otherwise: Backdrop) -> Backdrop:
    return (colour,) if colour else otherwise


def is_paper(fill: Backdrop) -> bool:
    return bool(fill) and all(alike(colour, WHITE) for colour in fill)


def is_off_page(left: float, top: float, width: float) -> bool:
    """For a floating shape, placed in points from the text that it belongs to."""
    return max(abs(left), abs(top)) > OFF_PAGE_POINTS or left + width < -_WIDEST_MARGIN_POINTS


class Banner:
    """A shape that floats behind the text. The page is not laid out, so its reach is estimated."""

    def __init__(self) -> None:
        self._fill: Backdrop = PAPER
        self._points_left = 0.0

    def begin(self, fill: Backdrop, points: float) -> None:
        if fill != PAPER:
            self._fill, self._points_left = fill, points

    def behind(self, backdrop: Backdrop) -> Backdrop:
        if self._points_left <= 0 or not backdrop:
            return backdrop
        return self._fill and (*self._fill, *backdrop)

    def pass_paragraph(self, characters: int) -> None:
        self._points_left -= 12 * (1 + characters // 100)


class Flow:
    """Collects a document's text in reading order."""

    def __init__(self) -> None:
        self.paragraphs: list[Indented] = []
        self.outline: Outline = []  # the paragraphs as they were written, and their tables
        self.hidden: list[list[str]] = []
        self.notes: list[str] = []
        self.doubts: list[Doubt] = []
        self.pictures: list[float] = []  # the height of each, in points
        self.boxes: list[Flow] = []  # text boxes wait for the end of their paragraph
        self._faint_words = 0
        self._indent = 0.0
        self._covered = False
        self._pieces: list[str] = []
        self._hiding = False
        self._characters = 0

    def write(self, text: str | None, look: Look) -> None:
        """A newline in `text` is a line break within the paragraph."""
        if not text:
            return
        text = as_drawn(text, look.font) if look.font else text
        self._characters += len(text.strip())
        limits.check_length(self._characters)
        if text.isspace():
            self._pieces.append(text)
            if self._hiding:
                self.hidden[-1].append(" ")
        elif look.hidden:
            if not self._hiding:
                self.hidden.append([])
            self.hidden[-1].append(text)
            self._hiding = True
            # Ink that cannot be seen still takes up room; vanished text takes none.
            self._pieces.append("" if look.vanished else " ")
        else:
            self._faint_words += len(text.split()) * look.may_be_hidden
            text = struck(text) if look.struck else text
            self._pieces.append(RAISED + text + RAISED if look.raised else text)
            self._hiding, self._indent = False, look.indent

    def write_symbol(self, code: int, font: str, look: Look) -> None:
        symbol = symbol_at(code, font)
        self.write(symbol, replace(look, font=""))
        if not symbol:
            self.doubts.append(UNKNOWN_SYMBOL)

    def lay_over(self, height: float, *, worded: bool, filled: bool, blank: bool) -> None:
        """A shape in front of the text. A blank one with no words is there only to cover."""
        if height > _RULE_POINTS and (filled or not worded):
            self.doubts.append(MAY_HIDE)
            self._covered |= blank and not worded

    def text_box(self) -> "Flow":
        self.boxes.append(Flow())
        return self.boxes[-1]

    def end_paragraph(self) -> int:
        text = with_powers("".join(self._pieces))
        parts = paragraphs_of(text) if "\n" in text.strip() else [text]
        self.paragraphs += [Indented(part, self._indent) for part in parts]
        self.outline.append(unstruck(text))
        self._pieces, self._hiding = [], False
        while self.boxes:
            self.add(self.boxes.pop(0))
        return len(text)

    def add(self, other: "Flow", *, only_hidden: bool = False) -> None:
        """Take in a text box or the footnotes; or of a running header, only what it hides."""
        other.end_paragraph()
        self.hidden += other.hidden
        self._hiding = False
        if not only_hidden:
            self.paragraphs += other.paragraphs
            self.outline += other.outline
            self.notes += other.notes
            self.doubts += other.doubts
            self.pictures += other.pictures
            self._faint_words += other._faint_words
            self._covered |= other._covered

    def document(self, footnotes: "Flow | None" = None) -> Document:
        self.end_paragraph()
        self.add(footnotes or Flow())
        if self._covered:
            raise Unreadable(_COVERED)
        large = any(height > _LARGE_PICTURE_POINTS for height in self.pictures)
        if large:
            self.notes.append(PICTURED)
        if self._faint_words > _WORDS_OF_A_HEADING:  # more than a banner or a table's head holds
            self.doubts.append(MAY_HIDE)
        paragraphs = with_quotation_marks(self.paragraphs)
        document = compose(paragraphs, map("".join, self.hidden), self.notes, self.doubts)
        words = len(document.text.split(None, _WORDS_OF_A_HEADING))
        if (large and words < _WORDS_OF_A_HEADING) or (self.pictures and not words):
            raise Scanned("It holds a picture or scan in place of text.", len(self.pictures))
        return replace(document, outline=self.outline)


def points(text: str | None, relative_to: float = 12) -> float | None:
    """Of a length as CSS and OpenDocument write it."""
    found = _LENGTH.fullmatch((text or "")[:40].strip().lower())
    if not found:
        return None
    size, unit = float(found[1]), found[2]
    if unit in _SHARES:
        return size * _SHARES[unit] * relative_to
    return size * _POINTS[unit] if unit in _POINTS else None
