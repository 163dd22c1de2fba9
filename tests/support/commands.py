"""Running `grader` in a folder, and checking its exit code."""

import io
import os
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from unittest.mock import patch

import pytest

from grader.cli import main
from grader.store import Store


def in_this_process(folder, *arguments, expect=0, stdin="", env=None):
    """Saves the seconds that a new process spends on importing AG2 and loading the models."""
    argv, out, err = ["grader", *map(str, arguments)], io.StringIO(), io.StringIO()
    with (
        chdir(folder),
        patch.dict(os.environ, {"COLUMNS": "160", **(env or {})}),
        patch.multiple(sys, argv=argv, stdin=io.TextIOWrapper(io.BytesIO(stdin.encode()))),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    done = subprocess.CompletedProcess(argv, ended.value.code, out.getvalue(), err.getvalue())
    return _checked(done, expect)


def in_a_new_process(folder, *arguments, expect=0, stdin="", env=None):
    done = subprocess.run(
        [sys.executable, "-m", "grader", *map(str, arguments)],
        cwd=folder,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "COLUMNS": "160", **(env or {})},
        timeout=600,
        check=False,
    )
    return _checked(done, expect)


def _checked(done, expect):
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == expect, done.stdout + done.stderr
    return done


def accept_class(folder):
    """As the teacher does on the review page, so that the machine's grades can be exported."""
    with Store(folder) as store:
        store.accept_class()
    return folder
