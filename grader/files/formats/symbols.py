"""Fonts that draw other signs in the places of letters: in Symbol, "a" is "α"."""

import re

from grader.files.prose import Doubt

_PRIVATE = 0xF000  # word processors keep such a font's signs at this offset
UNKNOWN_SIGN = Doubt(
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
_IN_SYMBOL = {_PRIVATE + code: sign for code, sign in _SYMBOL.items()}
_IN_WINGDINGS = {_PRIVATE + code: sign for code, sign in _WINGDINGS.items()}
_NAME = re.compile(
    r"""(?:[a-z]{6}\+)?['"]?(symbol|opensymbol|wingdings)(mt|-regular)?['"]?""", re.IGNORECASE
)


def as_drawn(text: str, font: str) -> str:
    named = _NAME.fullmatch(font)
    if not named:
        return text
    if named[1].lower() == "wingdings":
        return text.translate(_IN_WINGDINGS)
    # Whole words are left in that font by mistake, and most programs show them in another.
    if named[1].lower() == "symbol" and not re.search("[A-Za-z]{3}", text):
        text = text.translate(_SYMBOL)
    return text.translate(_IN_SYMBOL)


def sign(code: int, font: str) -> str:
    """One that was inserted by its number. Empty if it is not known."""
    private = chr(_PRIVATE + code % 0x100)
    drawn = as_drawn(private, font)
    if drawn != private:
        return drawn
    is_ordinary = 0x20 <= code < 0xD800 and "dings" not in font.lower()
    return chr(code) if is_ordinary else ""
