"""Results go to stdout and messages to stderr. Text is never read as markup or escapes."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from grader.text.display import command as command
from grader.text.display import printable

out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)

ResultsFolder = Annotated[
    Path, typer.Argument(metavar="RESULTS", help="The folder that `grader grade` wrote.")
]


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style=style)


def say(message: str, style: str = "") -> None:
    """A message on stderr, left unwrapped so that paths and commands can be copied."""
    err.print(plain(message, style), soft_wrap=True)


def warn(message: str) -> None:
    say(message, "yellow")


def print_json(value: object) -> None:
    sys.stdout.write(json.dumps(value, allow_nan=False) + "\n")
