"""run.py, on systems that are simulated."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import run
from grader.text.display import command


@pytest.mark.parametrize(
    ("arguments", "target"),
    [
        ("grade local --rubric local", "."),
        ("grade essays --model local", ".[local]"),
        ("grade e --model=openai:a --evaluator-model Ollama:b", ".[ollama]"),
        ("grade e --model local:a.gguf --reviewer-model=gemini:b", ".[gemini,local]"),
    ],
)
def test_the_extra_of_a_named_model_is_installed(arguments, target):
    assert run.target_for(arguments.split()) == target


def test_with_no_arguments_it_opens_the_page(monkeypatch):
    monkeypatch.setattr(run, "install", lambda target: None)
    for starter in ("os.execv", "subprocess.call"):
        monkeypatch.setattr(starter, lambda *given: given[-1])
    assert run.main([])[1:] == ["-m", "grader", "open"]


@pytest.mark.parametrize(
    ("system", "release", "machine", "newest"),
    [
        ("Linux", "", "x86_64", 14),
        ("Darwin", "15.1", "arm64", 14),
        ("Darwin", "15.1", "x86_64", 13),
        ("Darwin", "13.6.1", "arm64", 13),
        ("Darwin", "12.7", "x86_64", 12),
    ],
)
def test_a_python_that_is_too_new_is_refused_by_name(monkeypatch, system, release, machine, newest):
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("platform.mac_ver", lambda: (release,))
    monkeypatch.setattr("platform.machine", lambda: machine)
    monkeypatch.setattr(sys, "version_info", (3, newest, 9))
    run.check_python()
    monkeypatch.setattr(sys, "version_info", (3, newest + 1, 0))
    with pytest.raises(SystemExit, match=rf"3\.{newest} run\.py"):
        run.check_python()


def test_on_windows_ctrl_c_lets_the_grader_finish_saving(tmp_path):
    (tmp_path / "grader.py").write_text("""
import time
try:
    print("Ready", flush=True)
    for _ in range(600):  # one long sleep misses a signal that comes just before it
        time.sleep(0.1)
except KeyboardInterrupt:
    time.sleep(0.6)
    print("Saved")
    raise SystemExit(130)
""")
    program = f"""
import signal, sys, types
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.path.append({str(Path(run.__file__).parent)!r})
import run
run.os = types.SimpleNamespace(name="nt", environ={{}})
run.install, run.PYTHON = lambda target: None, sys.executable
sys.exit(run.main(["review"]))
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, "-c", program], cwd=tmp_path, start_new_session=True, **pipes
    ) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=30) == ("Saved\n", "")
    assert process.returncode == 130


@pytest.mark.parametrize(
    ("system", "folder", "written"),
    [
        ("linux", "Year 7", "'Year 7'"),
        ("win32", r"results\7b", r"results\7b"),
        ("win32", r"C:\Year 7\O'Brien", '"C:\\Year 7\\O\'Brien"'),
        ("win32", "Q&A", '"Q&A"'),
    ],
)
def test_a_suggested_command_suits_the_shell(monkeypatch, system, folder, written):
    monkeypatch.setattr(sys, "platform", system)
    assert command("review", folder) == f"grader review {written}"
