"""Small helpers for putting numbers and other people's text in front of a reader."""

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

# Control characters, lone surrogates and the marks that reverse the direction of a line.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def printable_in_xml(text: str) -> str:
    """For a Word or Excel file, which cannot hold these two either."""
    return re.sub("[\ufffe\uffff]", "", printable(text))


def one_line(text: str) -> str:
    return " ".join(text.split())


def clipped(text: str, width: int = 60) -> str:
    """At most `width` characters: cut between words where that is near, and ending in "…"."""
    if len(text) <= width:
        return text
    space = text.rfind(" ", max(width // 2, width - 20), width)
    return text[: space if space > 0 else width - 1].rstrip(" .,;:") + "…"


def number(value: float) -> str:
    """68.5 and 3, not 68.50 and 3.0."""
    return f"{value:.2f}".rstrip("0").rstrip(".")


def count(how_many: int, noun: str) -> str:
    return f"{how_many:,} {noun}{'' if how_many == 1 else 's'}"


def listed(names: Sequence[str], most: int = 10) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def dollars(cost: float | None) -> str:
    if cost is None:
        return "unknown"
    return f"${cost:.4f}" if 0 < cost < 0.1 else f"${cost:,.2f}"


def command(*words: str | Path) -> str:
    return " ".join(["grader", *map(quoted, words)])


def quoted(word: str | Path) -> str:
    word = str(word)
    if sys.platform != "win32":
        return shlex.quote(word)
    # cmd.exe keeps single quotes. Double ones suit it and PowerShell, and no file's name has one.
    return word if re.fullmatch(r"[\w.:\\/-]+", word) else f'"{word}"'
