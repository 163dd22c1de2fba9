"""Writing rubric files: the starter, a copy, or an imported rubric, each with the schema."""

import re
from pathlib import Path

from grader.domain.rubric import Rubric
from grader.errors import GraderError
from grader.files.disk import refuse_to_overwrite, replacing
from grader.rubric.editing import as_text, document
from grader.rubric.finding import find_rubric
from grader.rubric.reading import GRID_SUFFIXES, parse_rubric, read_text
from grader.rubric.schema import schema_text
from grader.text.display import one_line

SCHEMA_FILE = "rubric.schema.json"
_POINTER = "# yaml-language-server: $schema="
_NO_TOPIC = "# topic: The assignment as your students saw it."
_REWORD = "# Starter questions. Their answers are the evidence, so reword them for your assignment."


def new_rubric(path: Path, copy_of: str | None = None, *, force: bool = False) -> None:
    original = find_rubric(copy_of) if copy_of else Path(__file__).with_name("starter.yaml")
    text = read_text(original)
    parse_rubric(text, original)
    save_rubric(text, path, force=force)


def save_rubric(text: str, path: Path, *, force: bool) -> None:
    try:
        if path.is_dir() or path.suffix.lower() in GRID_SUFFIXES or path.name == SCHEMA_FILE:
            raise GraderError(f"{path} cannot hold a rubric. Give a file name that ends in .yaml.")
        refuse_to_overwrite(path, force=force)
    except OSError as error:
        raise GraderError(f"Could not write {path}: {error.strerror}. Check the path.") from error
    schema = path.with_name(SCHEMA_FILE)
    if force or not schema.exists():
        _write(schema, schema_text())
    body = re.sub(rf"\A{re.escape(_POINTER)}.*\n", "", text)
    _write(path, f"{_POINTER}./{SCHEMA_FILE}\n{body}")


def to_yaml(rubric: Rubric, notes: list[str]) -> str:
    """An imported rubric, under its notes as comments."""
    text = as_text(document(rubric)).replace("\ndimensions:\n", "\n\ndimensions:\n")
    text = text.replace("\nquestions:\n", f"\n\n{_REWORD}\nquestions:\n")
    if not rubric.topic:
        text = text.replace("\nout_of:", f"\n{_NO_TOPIC}\nout_of:")
    return "".join(f"# {one_line(note)}\n" for note in notes) + text


def _write(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")
