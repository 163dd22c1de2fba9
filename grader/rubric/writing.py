"""Writing rubric files: a new one, or an edit that keeps the teacher's comments and layout."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.scalarstring import LiteralScalarString

from grader.domain.rubric import Dimension, Level, Rubric
from grader.errors import GraderError
from grader.files.disk import refuse_to_overwrite, replacing
from grader.rubric import GRID_SUFFIXES, find_rubric, parse_rubric, read_text
from grader.rubric.fields import plain_key
from grader.rubric.levels import points_of
from grader.rubric.schema import schema_text
from grader.text.display import one_line
from grader.text.numbers import exact, split_label

SCHEMA_FILE = "rubric.schema.json"
_POINTER = "# yaml-language-server: $schema="
_NO_TOPIC = "# topic: The assignment as your students saw it."
_REWORD = "# Starter questions. Their answers are the evidence, so reword them for your assignment."

Document = dict[str, Any]
_COMMENT = re.compile(r"(?:^|[ \t])(#.*\S)", re.MULTILINE)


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


def document(rubric: Rubric) -> Document:
    """All of a rubric, as its file would state it. An exam's parts are files of their own."""
    in_percent = abs(sum(each.weight for each in rubric.dimensions) - 100) < 1e-4
    keys = {
        "title": rubric.title,
        "topic": LiteralScalarString(rubric.topic) if "\n" in rubric.topic else rubric.topic,
        "out_of": _number(rubric.out_of),
        "sources": [each.name for each in rubric.sources],
        "parts": [{"name": p.name, "rubric": f"part-{p.folder_name}.yaml"} for p in rubric.parts],
        "questions": [
            filled({"text": each.text, "dimensions": _on_one_line(each.dimensions)})
            for each in rubric.questions
            if not each.point
        ],
        "criteria": [
            filled({"name": c.name, "look_for": list(c.look_for), "examples": list(c.examples)})
            for c in rubric.criteria
        ],
        "dimensions": [_row(each, in_percent) for each in rubric.dimensions if not rubric.parts],
        "scale": {f"{exact(100 * of)}%": _number(to * rubric.out_of) for of, to in rubric.scale},
        "round_to": _number(rubric.round_to or 0),
        "bands": {each.name: _number(each.minimum) for each in rubric.bands},
        "words": str(rubric.words or "").removesuffix(" words"),
        "late_penalty": _late_penalty(rubric),
        "grade_level": rubric.grade_level,
        "whole_levels": rubric.whole_levels,
    }
    return filled(keys)


def filled(keys: Document) -> Document:
    return {key: value for key, value in keys.items() if value}


def _row(row: Dimension, in_percent: bool) -> Document:
    keys = {
        "description": row.description,
        "kind": row.kind,
        "judge_from": "" if row.judge_from in ("answers", row.kind) else row.judge_from,
        "levels": dict(map(_level, row.levels)),
        "key_points": [
            each.text if each.marks == 1 else {"text": each.text, "marks": _number(each.marks)}
            for each in row.key_points
        ],
        "needs": _number(row.needs or 0),
        "model_answer": row.model_answer,
    }
    weight = f"{exact(row.weight)}%" if in_percent else _number(row.weight)
    return {"id": row.id, "name": row.name, "weight": weight} | filled(keys)


def _level(level: Level) -> tuple[object, object]:
    points = _number(level.score) if level.low is None else points_of(level)
    label = f"{level.name} ({points})" if level.name else points
    # The short form would read a descriptor that is only a number as the level's points.
    is_words = not level.descriptor or split_label(level.descriptor)[0]
    if split_label(str(label))[0] == level.name and is_words:
        return label, level.descriptor
    return points, filled({"name": level.name, "description": level.descriptor})


def _late_penalty(rubric: Rubric) -> str:
    if not rubric.late_penalty:
        return ""
    percent = round(100 * rubric.late_penalty / rubric.out_of, 6)
    amount = f"{exact(percent)}%" if percent % 5 == 0 else f"{exact(rubric.late_penalty)} points"
    return amount + " per day" * rubric.late_per_day


def _number(value: float) -> float:
    return int(value) if (value := round(value, 9)) == int(value) else value


def _on_one_line(ids: tuple[str, ...]) -> CommentedSeq:
    listed = CommentedSeq(ids)
    listed.fa.set_flow_style()
    return listed


def _yaml() -> YAML:
    yaml = YAML()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.preserve_quotes, yaml.width = True, 100_000
    return yaml


def as_text(keys: Document) -> str:
    text = io.StringIO()
    _yaml().dump(keys, text)
    return text.getvalue()


def edited(text: str, new: Rubric, read: Callable[[str], Rubric]) -> str:
    """The file's `text`, changed as little as will make it `read` as `new`.

    A comment whose line has gone is kept at the end.
    """
    result = as_text(document(new))
    for attempt in _attempts(text, new, read):
        with suppress(GraderError):
            if read(attempt) == new:
                result = attempt
                break
    lost = [each for each in _COMMENT.findall(text) if each not in result]
    return "\n".join([result, *lost, ""]) if lost else result


def _attempts(text: str, new: Rubric, read: Callable[[str], Rubric]) -> Iterator[str]:
    """A file may share levels, or leave questions to be made up, so a small edit can go wrong."""
    yield text
    after = document(new)
    with suppress(YAMLError, GraderError):
        before = document(read(text))
        yield (merged := as_text(_merged(_yaml().load(text), before, after)))
        with suppress(GraderError):
            yield as_text(_merged(_yaml().load(merged), document(read(merged)), after))
        yield as_text(
            _merged(_yaml().load(text), before | {"dimensions": 0, "questions": 0}, after)
        )


def _merged(node: Any, before: Any, after: Any) -> Any:
    """`node` is what the file has where `before` was read."""
    if before == after:
        return node
    for kind, merge in (dict, _merged_keys), (list, _merged_items):
        if all(isinstance(each, kind) for each in (node, before, after)):
            return merge(node, before, after)
    return after


def _merged_keys(node: Any, before: Any, after: Any) -> Any:
    own = {plain_key(str(key)): key for key in node}
    for key in before.keys() - after.keys():
        node.pop(own.get(plain_key(str(key))), None)
    place = 0
    for key, value in after.items():
        if (written := own.get(plain_key(str(key)))) in node:
            node[written] = _merged(node[written], before.get(key), value)
            place = list(node).index(written) + 1
        # An id that was left out is made from the name, and must outlive it.
        elif value != before.get(key) or (key == "id" and before["name"] != after["name"]):
            node.insert(place, key, value)
            place += 1
    return node


def _merged_items(node: Any, before: Any, after: Any) -> Any:
    if len(node) != len(before):
        return after
    old, new = ([repr(_name_of(each)) for each in side] for side in (before, after))
    for _, start, end, first, last in reversed(SequenceMatcher(None, old, new).get_opcodes()):
        paired = min(end - start, last - first)
        for n in range(paired):
            node[start + n] = _merged(node[start + n], before[start + n], after[first + n])
        for place in reversed(range(start + paired, end)):
            del node[place]
        for n in range(paired, last - first):
            node.insert(start + n, after[first + n])
    return node


def _name_of(item: Any) -> Any:
    return next(iter(item.values())) if isinstance(item, dict) else item
