"""Running `grader rubric` in this process, which is quick enough for many cases."""

import os
from unittest.mock import patch

from typer.testing import CliRunner

from grader.cli import rubric
from grader.errors import GraderError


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
