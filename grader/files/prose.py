"""One spelling of an essay's text, so that the format it came in cannot change its score."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from grader.files import limits
from grader.files.outline import Outline
from grader.text.display import clipped, one_line, printable

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_SPELLING = _LIGATURES | {0x2010: "-", 0x2011: "-"}
# Soft hyphens, zero-width marks, placeholders for pictures, and the invisible "tag" alphabet.
_NO_INK = re.compile(
    "[\xad\u034f\u180e\u200b\u200e\u200f\u2060-\u2064\ufeff\ufff9-\ufffc\ufffe\uffff"
    "\U000e0000-\U000e01ef]|(?<![^\x00-\u024f])[\u200c\u200d]+"
)
# Windows' quotation marks and dashes, after some program took them for Latin-1 control codes.
_MISPLACED = re.compile("[\x91-\x97]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_TAG_LETTERS = re.compile("(?<![\U0001f3f4\U000e0020-\U000e007e])[\U000e0020-\U000e007e]+")
# Some formats spell out a list's bullets and numbers and others only imply them, so all drop them.
LIST_MARKER = re.compile(
    r"\s*(?:[•◦▪▫‣⁃●○■□➢✓\uf0a7\uf0b7\uf0d8\uf0fc]\s*|(?:[·*\-]|\d{1,2}[.)]|[a-z]\))\s+)(?=\S)"
)
STROKE = "\u0336"  # Unicode's line through the character before it; every reader marks them so
_STRUCK = re.compile(f" *(?:.{STROKE}+ *)++(?=[.,;:!?](?!{STROKE}))|.{STROKE}+|{STROKE}", re.DOTALL)
# What a wrong encoding leaves: donâ€™t, cafÃ©, cafÈ, cafŽ, donít, ìquoted.î, or a lost letter.
_GARBLED = re.compile(
    r"â€|[a-z]Ã[\xa1-\xbf]|[a-z]{2}[À-ÖØ-ÞŽ]|^IÕ|\wnít\b|^[ìÒ]|[.,!?][îÓ]|\w\ufffd|\ufffd\w"
)

QUOTATION_STYLE = math.inf  # the indent of a paragraph that its format calls a quotation

_STEP = 14  # points: the least that shows as an indent
_MOST_QUOTED = 0.8  # of the text; beyond that, the indent is only how the essay is laid out
_CITED = re.compile(r"(?<=[.!?…\"”’'])\s*\([^()]{1,80}\)\.?$")
_LEADS_IN = re.compile(r"\S \S+ \S+[:,—]$")
_IN_MARKS = re.compile(r"[\"“‘'«].*[\"”’'»]\W?", re.DOTALL)
_INNER_MARKS = str.maketrans('“”"', "‘’'")


class Doubt(NamedTuple):
    """A reason to think that the text is not what a reader sees. It holds the grade."""

    flag: str
    reason: str


@dataclass(frozen=True)
class Document:
    text: str  # what a reader sees, with one blank line between paragraphs
    hidden_text: str = ""
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    outline: Outline = field(default_factory=list, compare=False, repr=False)


def tidy(text: str) -> str:
    """One line with single spaces, and nothing in it that a reader could not see."""
    text = text if text.isascii() else _MISPLACED.sub(_as_windows, text)
    plain = printable(one_line(_TERMINAL_COLOUR.sub("", text)))
    if not plain.isascii():
        plain = unicodedata.normalize("NFC", _NO_INK.sub("", plain).translate(_SPELLING))
    return one_line(plain)


def struck(text: str) -> str:
    return re.sub(r"(?<=\S)", STROKE, text)


def unstruck(text: str) -> str:
    """Without what is crossed out, or the space that it would leave before a stop."""
    return _STRUCK.sub("", text) if STROKE in text else text


def compose(
    paragraphs: Iterable[str],
    hidden: Iterable[str] = (),
    notes: Iterable[str] = (),
    doubts: Iterable[Doubt] = (),
) -> Document:
    kept, unseen = [], list(hidden)
    characters = words = strokes = 0
    for paragraph in paragraphs:
        characters += len(paragraph)
        strokes += paragraph.count(STROKE)
        limits.check_length(characters)
        unseen += [_from_tags(letters) for letters in _TAG_LETTERS.findall(paragraph)]
        if line := tidy(unstruck(paragraph)):
            marker = LIST_MARKER.match(line)
            line = line[marker.end() :] if marker else line
            words += line.count(" ") + 1
            limits.check_length(characters, words)
            kept.append(line)
    limits.check_length(sum(map(len, unseen)))
    # A white space or full stop left over from editing hides nothing.
    passages = [line for line in map(tidy, unseen) if any(map(str.isalnum, line))]
    text = "\n\n".join(kept)
    notes = [*notes, *["What is crossed out was not graded."] * bool(strokes)]
    doubts = [*doubts, *_doubts(text, strokes)]
    return Document(
        text, "\n\n".join(passages), tuple(dict.fromkeys(notes)), tuple(dict.fromkeys(doubts))
    )


def garbled(words: Sequence[str]) -> Doubt:
    return Doubt(
        "garbled",
        f"The file does not record every letter rightly, as in “{clipped(words[0], 30)}”, and that "
        "would count as misspelling. Ask for the original document, or save text as UTF-8.",
    )


def _doubts(text: str, strokes: int) -> Iterator[Doubt]:
    if strokes > len(text):
        reason = "Most of it is crossed out, and was not graded. Check that this was meant."
        yield Doubt("unread", reason)
    if not text.isascii() and (damaged := [each for each in text.split() if _GARBLED.search(each)]):
        yield garbled(damaged)


def _as_windows(code: re.Match[str]) -> str:
    return code[0].encode("latin-1").decode("cp1252")


def _from_tags(letters: str) -> str:
    return "".join(chr(ord(letter) - 0xE0000) for letter in letters)


class Indented(NamedTuple):
    text: str
    indent: float = 0  # points, of every line and not of the first alone


def with_quotation_marks(paragraphs: Sequence[Indented]) -> list[str]:
    """Block quotations are put in quotation marks, which is how every later step knows one."""
    filled = [Indented(text.strip(), indent) for text, indent in paragraphs if text.strip()]
    blocks = [list(run) for _, run in groupby(filled, lambda each: round(each.indent / _STEP, 0))]
    edged = [[Indented("")], *blocks, [Indented("")]]
    quoted = [
        _is_quotation(before[-1], block, after[0])
        for before, block, after in zip(edged, blocks, edged[2:], strict=False)
    ]
    marked = [(each.text, q) for block, q in zip(blocks, quoted, strict=True) for each in block]
    if sum(len(text) for text, q in marked if q) > _MOST_QUOTED * sum(len(t) for t, _ in marked):
        return [text for text, _ in marked]
    return [_in_marks(text) if is_quoted else text for text, is_quoted in marked]


def _is_quotation(before: Indented, block: list[Indented], after: Indented) -> bool:
    """Writers indent for other reasons too, so the text must also lead into it, or cite it."""
    indent = block[0].indent
    if indent == QUOTATION_STYLE:
        return True
    set_in = before.text and indent - max(before.indent, after.indent) >= _STEP
    return bool(set_in and (_LEADS_IN.search(before.text[-200:]) or _CITED.search(block[-1].text)))


def _in_marks(text: str) -> str:
    cited = _CITED.search(text)
    words, source = (text[: cited.start()], cited[0]) if cited else (text, "")
    return text if _IN_MARKS.fullmatch(words) else f"“{words.translate(_INNER_MARKS)}”{source}"
