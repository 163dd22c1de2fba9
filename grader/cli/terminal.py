"""Results go to stdout and messages to stderr. Text is never read as markup or escapes."""

import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from grader.text.display import one_line, printable

out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)

_WIDEST = 40  # one very long id should not push every other row across the screen


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style=style)


def line(text: str, style: str = "") -> None:
    """A result on stdout, left unwrapped."""
    out.print(plain(text, style), soft_wrap=True)


def say(message: str, style: str = "") -> None:
    """A message on stderr, left unwrapped so that paths and commands can be copied."""
    err.print(plain(message, style), soft_wrap=True)


def warn(message: str) -> None:
    say(message, "yellow")


def print_json(value: object) -> None:
    sys.stdout.write(json.dumps(value, allow_nan=False) + "\n")


@dataclass(frozen=True)
class Column:
    heading: str
    right: bool = False


def print_rows(columns: Sequence[Column], rows: Sequence[Sequence[str]]) -> None:
    """Unlike Rich's table, this never cuts an id short, and is quick with thousands of rows."""
    table = [[column.heading for column in columns]]
    table += [[one_line(printable(cell)) for cell in row] for row in rows]
    used = [n for n in range(len(columns)) if any(row[n] for row in table[1:])]
    widths = {n: min(max(cell_len(row[n]) for row in table), _WIDEST) for n in used}
    for position, row in enumerate(table):
        cells = [_pad(row[n], widths[n], columns[n].right) for n in used]
        line("  ".join(cells).rstrip(), "" if position else "bold")
    out.print()


def _pad(cell: str, width: int, right: bool) -> str:
    gap = " " * (width - cell_len(cell))
    return gap + cell if right else cell + gap
