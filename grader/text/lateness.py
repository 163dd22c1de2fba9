"""How late a piece of work is, as a sheet's cell or an LMS's status says it."""

import math
import re

from grader.text.display import one_line
from grader.text.words import folded

_ON_TIME = re.compile(r"|no?|false|none|n/?a|on ?time|not late|early|[-–—✗✘❌☐]|-[\d.,:]+.*")
_LATE = re.compile(r"y(es)?|true|x|late|[✓✔✅☑]\ufe0f?")
_LATE_ABROAD = re.compile(r"\b(zu spät|verspätet|en retard|tarde|después)\b", re.IGNORECASE)
_FILLER = re.compile(r"^y(es)?\b|\b(late|by|and)\b|[();]|,(?!\d)|(?<!\d),|[-–:] ")
_CLOCK = re.compile(r"(\d+):(\d\d)(?::(\d\d(?:\.\d+)?))?")
_AMOUNT = re.compile(r" *(\d{1,6}(?:[.,]\d+)?) *([a-z]*)\.?")
_DAY = 86_400
_SECONDS = {
    **dict.fromkeys(("s", "sec", "second"), 1),
    **dict.fromkeys(("m", "min", "minute"), 60),
    **dict.fromkeys(("h", "hr", "hour"), 3600),
    **dict.fromkeys(("d", "day"), _DAY),
    **dict.fromkeys(("w", "wk", "week"), 7 * _DAY),
}


def days_late(said: str, unit: str = "day") -> int | None:
    """Each day or part of one, or None for late by an unknown time. `unit` is a bare number's.

    Raises ValueError where the words do not say whether it is late.
    """
    said = one_line(folded(said))
    if _ON_TIME.fullmatch(said):
        return 0
    if _LATE.fullmatch(said):
        return None
    spelt = _CLOCK.sub(lambda at: f"{at[1]}h {at[2]}m {at[3] or 0}s", _FILLER.sub(" ", said))
    amounts = _AMOUNT.findall(spelt)
    units = [_SECONDS.get(name.removesuffix("s") or name or unit, 0) for _, name in amounts]
    has_bare_number = any(not name for _, name in amounts)
    if _AMOUNT.sub("", spelt).strip() or 0 in units or (len(units) != 1 and has_bare_number):
        raise ValueError(said)
    seconds = (float(n.replace(",", ".")) * per for (n, _), per in zip(amounts, units, strict=True))
    return math.ceil(sum(seconds) / _DAY) if amounts else None


def lateness_in_status(status: str) -> str:
    """The part that says so: "2 days late" of Moodle's "Submitted - 2 days late - Graded"."""
    found = re.search(r"\b(?:\d+ [a-z]+ )*(?<!not )late\b", status.lower())
    return found[0] if found else "late" * bool(_LATE_ABROAD.search(status))
