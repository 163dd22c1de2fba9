"""Equations, powers and symbols, as they would be typed on one line: 1/4, 10^4, √(x+1), α."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from grader.files.prose import Doubt

if TYPE_CHECKING:
    from grader.files.package import Element

RAISED = "\ufdd0"  # on both sides of raised text; Unicode keeps it for internal use

RAISED_TEXT = re.compile(f"{RAISED}([^{RAISED}]*){RAISED}")
_POWER = re.compile(r"(?!(?:st|nd|rd|th|er?|re|o|TM)$)[-−–+(]?\w[-−–+/.()\w]{0,8}(?<!\.)")
# A raised number after a longer word, or after a stop, points to a note.
_BASE = re.compile(r"(?:[\d)\]]|(?<![^\W\d])[^\W\d]{1,3})$")
_ONE_TERM = re.compile(r"[-−]?(?:[\d.,]+|[^\W\d]+)|\([^()]*\)|.?")
_NOT_SHOWN = re.compile(r".*Pr|del|moveFrom|annotation(?:-xml)?|m?phant(?:om)?")
# Office's and MathML's names for each layout, whose parts come in the same order in both.
_LAYOUTS = {
    **dict.fromkeys(("f", "mfrac"), "{0}/{1}"),
    **dict.fromkeys(("sSup", "msup"), "{0}^{1}"),
    **dict.fromkeys(("sSub", "msub", "limLow", "munder"), "{0}_{1}"),
    **dict.fromkeys(("sSubSup", "msubsup", "munderover"), "{0}_{1}^{2}"),
    **{"sPre": "_{0}^{1} {2}", "rad": "{0}√{1}", "mroot": "{1}√{0}"},
}
_BETWEEN = {"func": " ", "mr": ", ", "mtr": ", ", "m": "; ", "eqArr": "; ", "mtable": "; "}

_PRIVATE = 0xF000  # word processors keep a symbol font's characters at this offset
UNKNOWN_SYMBOL = Doubt(
    "garbled", "A sign from a font of symbols was left out. See in the file whether it matters."
)

_SYMBOL = {
    **dict(enumerate(" !∀#∃%&∋()∗+,−./0123456789:;<=>?", 0x20)),
    **dict(enumerate("≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_", 0x40)),
    **dict(enumerate("‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", 0x60)),
    **dict(enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…", 0xA0)),
    **dict(enumerate("ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑", 0xC0)),
    **{0xF1: "⟩", 0xF2: "∫"},
}
# Those that Word puts in the place of --> and :) as they are typed.
_WINGDINGS = {0x4A: "☺", 0x4C: "☹", 0xDF: "←", 0xE0: "→", 0xE7: "⇐", 0xE8: "⇒", 0xF3: "⇔"}
_IN_SYMBOL = {_PRIVATE + code: each for code, each in _SYMBOL.items()}
_IN_WINGDINGS = {_PRIVATE + code: each for code, each in _WINGDINGS.items()}
_SYMBOL_FONT = re.compile(
    r"""(?:[a-z]{6}\+)?['"]?(symbol|opensymbol|wingdings)(mt|-regular)?['"]?""", re.IGNORECASE
)


def with_powers(text: str) -> str:
    """From text whose raised parts are marked. The "th" of 19th is no power."""

    def power(raised: re.Match[str]) -> str:
        before = raised.string[max(0, raised.start() - 4) : raised.start()]
        words = raised[1].rstrip()
        if not (_BASE.search(before) and _POWER.fullmatch(words)):
            return raised[1]
        return f"^{_grouped(words)}{raised[1][len(words) :]}"

    return RAISED_TEXT.sub(power, text.replace(2 * RAISED, "")).replace(RAISED, "")


def on_one_line(element: "Element") -> str:
    """From Office Math or MathML."""
    name = _name(element)
    parts = [on_one_line(each) for each in element if not _NOT_SHOWN.fullmatch(_name(each))]
    if name in _LAYOUTS:
        terms = [*map(_grouped, parts), "", "", ""]
        if name in ("rad", "mroot") and terms[degree := int(name == "mroot")]:
            return f"{terms[1 - degree]}^(1/{terms[degree]})"
        return _LAYOUTS[name].format(*terms)
    if name == "msqrt":
        return "√" + _grouped("".join(parts))
    if name in ("d", "mfenced"):
        inside = _setting(element, "sepChr", "|" if name == "d" else ",").join(parts)
        return _setting(element, "begChr", "(") + inside + _setting(element, "endChr", ")")
    if name == "nary":  # a sum or an integral, its limits, and what it applies to
        limits = (f"{s}{_grouped(part)}" for s, part in zip("_^", parts[:-1], strict=False) if part)
        return f"{_setting(element, 'chr', '∫')}{''.join(limits)} {''.join(parts[-1:])}"
    if name in ("acc", "bar"):
        return "".join(parts) + _setting(element, "chr", "\u0302" if name == "acc" else "\u0305")
    own = element.text or ""
    if not parts:
        return own if name in ("t", "r", "mtext") else own.strip()
    return _BETWEEN[name].join(parts) if name in _BETWEEN else _side_by_side(parts)


def _side_by_side(parts: Iterable[str]) -> str:
    """Two and a half is not 21/2, nor is half of x 1/2x."""
    line = last = ""
    for part in filter(None, parts):
        is_laid_out = re.search(r"\S[/^_√]\S|^√", f"{last} {part}")
        touches = last[-1:].isalnum() and part[0].isalnum()
        is_coefficient = last[-1:].isdigit() and last.isalnum() and re.match(r"[^\W\d]+[\^_]", part)
        line += " " * bool(is_laid_out and touches and not is_coefficient) + (last := part)
    return line


def _grouped(part: str) -> str:
    return part.strip() if _ONE_TERM.fullmatch(part.strip()) else f"({part.strip()})"


def _name(element: "Element") -> str:
    return re.split("[}:]", element.tag)[-1]


def _setting(element: "Element", name: str, otherwise: str) -> str:
    """Word keeps it in an attribute, and Rich Text Format as text."""
    found = element.find(f"{{*}}{_name(element)}Pr/{{*}}{name}")
    return otherwise if found is None else str(next(iter(found.values()), found.text or ""))


def as_drawn(text: str, font: str) -> str:
    """Some fonts draw symbols in the places of letters: in Symbol, "a" is "α"."""
    named = _SYMBOL_FONT.fullmatch(font)
    if not named:
        return text
    if named[1].lower() == "wingdings":
        return text.translate(_IN_WINGDINGS)
    # Whole words are left in that font by mistake, and most programs show them in another.
    if named[1].lower() == "symbol" and not re.search("[A-Za-z]{3}", text):
        text = text.translate(_SYMBOL)
    return text.translate(_IN_SYMBOL)


def symbol_at(code: int, font: str) -> str:
    """A symbol that was inserted by its number. Empty if it is not known."""
    private = chr(_PRIVATE + code % 0x100)
    drawn = as_drawn(private, font)
    if drawn != private:
        return drawn
    is_ordinary = 0x20 <= code < 0xD800 and "dings" not in font.lower()
    return chr(code) if is_ordinary else ""
