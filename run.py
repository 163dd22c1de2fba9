"""Run essay-grader from a fresh clone. It makes .venv and installs what it needs there.

python3 run.py                                      the whole job, in your browser
python3 run.py grade essays --rubric ai-grading     any `grader` command
python3 run.py install EXTRA...                     an optional part, such as ocr
python3 run.py test [PYTEST OPTIONS]                the tests
python3 run.py lint                                 ruff, mypy and import-linter
"""

import compileall
import hashlib
import os
import platform
import re
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def newest_python():
    """The last minor version of Python 3 for which ONNX Runtime has a build on this machine."""
    if platform.system() != "Darwin":
        return 14
    macos = macos_version()
    if macos < 13:
        return 12
    return 13 if macos == 13 or platform.machine() == "x86_64" else 14


def macos_version():
    return int(platform.mac_ver()[0].split(".")[0])


def check_python():
    newest = newest_python()
    if sys.maxsize < 2**32:
        sys.exit("essay-grader needs a 64-bit Python. Install one from python.org.")
    if platform.system() == "Darwin" and macos_version() < 12:
        sys.exit("essay-grader needs macOS 12 or later, as ONNX has no build for an earlier one.")
    if sys.version_info[:2] > (3, newest):
        name = f"py -3.{newest}" if os.name == "nt" else f"python3.{newest}"
        sys.exit(
            f"On this machine essay-grader needs Python 3.11 to 3.{newest}, as ONNX Runtime has "
            f"no build for a later one. Install 3.{newest} from python.org, and start with: "
            f"{name} run.py"
        )


def install(target):
    """Once for each version of the dependency files."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"installed-{hashlib.sha256(wanted + target.encode()).hexdigest()[:16]}"
    if stamp.exists():
        return
    if "local" in target and platform.system() == "Darwin" and macos_version() < 13:
        sys.exit("--model local needs macOS 13 or later. The built-in engine works without it.")
    if not (PYTHON.parent / ("pip.exe" if os.name == "nt" else "pip")).exists():
        check_python()
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    print("Installing into .venv; this happens once.", file=sys.stderr)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--constraint", "constraints.txt"]
    pip += ["--prefer-binary", "--only-binary", "xllamacpp"]  # few teachers have a compiler
    if subprocess.call([*pip, "--editable", target], cwd=ROOT, stdout=sys.stderr):
        sys.exit(
            "The installation failed, and pip says why above. If it could not connect, check your "
            "connection and run this again. If not, see docs/installing.md."
        )
    # pip compiles the libraries, but not an editable project. Where Python may not cache what it
    # compiles (PYTHONDONTWRITEBYTECODE), every command would spend a second or two on that.
    compileall.compile_dir(ROOT / "grader", quiet=2)
    stamp.touch()


def extras():
    import tomllib  # not at the top, where an old Python would fail before it is told why

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return set(project["optional-dependencies"]) - {"dev"}


def target_with(names):
    if unknown := set(names) - extras() - {"dev"}:
        sys.exit(f"There is no extra {min(unknown)}. Choose from {', '.join(sorted(extras()))}.")
    return f".[{','.join(sorted(names))}]" if names else "."


def target_for(arguments):
    """The project, with the extra of each provider that the command names."""
    command = " ".join([*arguments, "--model", os.environ.get("GRADER_MODEL", "")]).lower()
    return target_with(extras() & set(re.findall(r"--(?:\w+-)?model[ =]+(\w+)", command)))


def run_tools(*commands):
    install(".[dev]")
    return max(subprocess.call([PYTHON.parent / tool, *rest], cwd=ROOT) for tool, *rest in commands)


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is run before anything is installed
        sys.exit("essay-grader needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        return run_tools(["pytest", "-n", "2", "--dist", "worksteal", *arguments[1:]])
    if arguments[:1] == ["install"]:
        return install(target_with(arguments[1:]))
    if arguments == ["lint"]:
        ruff = (["ruff", "check"], ["ruff", "format", "--check"])
        return run_tools(*ruff, ["mypy"], ["lint-imports", "--no-cache"])
    install(target_for(arguments))
    command = [str(PYTHON), "-m", "grader", *(arguments or ["open"])]
    if os.name == "nt":
        # Ctrl-C reaches both processes. Were this one to stop, it would kill the grader mid-save.
        signal.signal(signal.SIGINT, lambda *_: None)
        return subprocess.call(command)
    return os.execv(PYTHON, command)  # so that Ctrl-C reaches the grader itself


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
