"""A sound rubric to alter, and ways to check one or run `grader rubric` in this process."""

import os
import re
from pathlib import Path
from unittest.mock import patch

import pytest
from typer.testing import CliRunner

from grader.cli import rubric
from grader.errors import GraderError
from grader.rubric import check_rubric

GOOD = """\
title: Rivers
questions:
  - text: What is the claim?
    dimensions: [TH]
  - Which facts support it?
dimensions:
  - id: TH
    name: Thesis
    weight: 60
    description: Makes a claim.
    levels:
      2: Arguable.
      1: Vague.
  - id: EV
    name: Evidence
    weight: 40
"""


def samples(name):
    """A fixture that holds many documents, each under a line of @@, its name and its key."""
    text = (Path(__file__).parents[1] / "fixtures" / "rubrics" / name).read_text("utf-8")
    found = re.findall(r"^@@ (\S+) (.*)\n((?:(?!@@).*\n)*)", text, re.M)
    return {name: (key.split(), text) for name, key, text in found}


def checker(folder):
    def checked(text):
        path = folder / "r.yaml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return check_rubric(path)

    return checked


def refusal(check, text):
    with pytest.raises(GraderError) as caught:
        check(text)
    return str(caught.value)


def lines_named(message):
    return [int(line) for line in re.findall(r"r\.yaml:(\d+): (?!warning)", message)]


def run(*arguments, expect=0):
    """Everything that the command prints, on either stream."""
    with patch.dict(os.environ, COLUMNS="160"):
        result = CliRunner().invoke(rubric.app, list(map(str, arguments)))
    if isinstance(result.exception, GraderError):
        assert expect == 2, result.exception
        return result.output + str(result.exception)
    if result.exception and not isinstance(result.exception, SystemExit):
        raise result.exception
    assert result.exit_code == expect, result.output
    return result.output
