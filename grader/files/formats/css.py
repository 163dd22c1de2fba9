"""The part of CSS that decides whether text can be seen, and how it is to be read."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import cssselect2
import tinycss2
from tinycss2.color3 import parse_color

from grader.files import limits
from grader.files.formats import ink
from grader.files.formats.ink import Backdrop, Colour, Look
from grader.files.formats.lengths import points

Style = dict[str, str]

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


class StyleSheet:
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

    def style_of(self, element: Any) -> Style:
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


def look_of(style: Style, outer: Look) -> Look:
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


def _indent(style: Style) -> float:
    sides = style.get("margin", "").split() or [""]  # from the top, clockwise
    left = style.get("margin-left") or sides[{1: 0, 4: 3}.get(len(sides), 1)]
    lengths = (style.get("text-indent"), left, style.get("padding-left"))
    first, *rest = (points(each) or 0 for each in lengths)
    return 0 if "mso-list" in style else min(first, 0) + sum(rest)


def may_cover(style: Style) -> bool:
    return style.get("position") in ("absolute", "fixed") and _backdrop(style, ()) != ()


@lru_cache(maxsize=256)
def _colour(text: str) -> tuple[Colour, float] | None:
    """A colour and its opacity."""
    # The newer notation, rgb(0 0 0 / 50%), is put into the older one.
    if found := re.fullmatch(r"(rgb|hsl)a?\((.*)\)", text):
        parts = re.split(r"[\s,/]+", found[2].strip())
        if len(parts) == 4 and parts[3].endswith("%"):
            parts[3] = str(points(parts[3], 1))
        text = f"{found[1]}{'a' * (len(parts) == 4)}({','.join(parts)})"
    parsed = parse_color("black" if text == "windowtext" else text)
    if parsed is None or isinstance(parsed, str):
        return None
    red, green, blue = (round(255 * part) for part in parsed[:3])
    return (red, green, blue), parsed.alpha


def _backdrop(style: Style, behind: Backdrop) -> Backdrop:
    background = style.get("background", "")
    if re.search(r"(url|gradient|var)\(", background + style.get("background-image", "")):
        return ink.PICTURE
    for part in re.findall(r"\w+\([^)]*\)|\S+", background):
        if (found := _colour(part)) and found[1] > 0.3:
            return (found[0],)
    return behind


def _is_out_of_sight(style: Style) -> bool:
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
