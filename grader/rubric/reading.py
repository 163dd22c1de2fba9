"""A rubric file to a Rubric: forgiving where the meaning is clear, exact where it is not."""

import re
from pathlib import Path

from yaml import MappingNode, Node

from grader.domain.rubric import Criterion, Dimension, Question, Rubric, Source
from grader.errors import GraderError
from grader.files.kinds import identify
from grader.rubric.audience import read_grade_level, read_whole_levels
from grader.rubric.bands import read_bands, read_scale
from grader.rubric.dimensions import DIMENSION_KEYS, Entry, entries, read_dimensions
from grader.rubric.exam import dimension_of, read_parts, total_of
from grader.rubric.fields import Fields, Reader, is_blank, items, line_of, written
from grader.rubric.house_rules import is_per_day, read_late_penalty, read_words
from grader.rubric.levels import read_levels
from grader.rubric.problems import Problems, closest
from grader.rubric.questions import read_questions
from grader.rubric.syntax import compose
from grader.text.numbers import exact

MAX_BYTES = 200_000
RUBRIC_KEYS = (
    *("title", "topic", "out_of", "questions", "criteria", "dimensions"),
    *("levels", "sources", "round_to", "bands", "words", "late_penalty"),
    *("grade_level", "whole_levels", "parts", "scale"),
)
CRITERION_KEYS = ("name", "look_for", "examples")
GRID_SUFFIXES = (".csv", ".tsv", ".xlsx", ".docx", ".odt", ".pdf", ".html")

_LINE_END = re.compile("\r\n|[\r\x85\u2028\u2029]")
_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def read_rubric(path: Path) -> tuple[Rubric, list[str]]:
    return parse_rubric(read_text(path), path)


def parse_rubric(
    text: str, path: Path, *, is_part: bool = False, within: Path | None = None
) -> tuple[Rubric, list[str]]:
    """The rubric and its warnings. `path` names it in messages and locates its sources.

    With `within`, it may name no file outside that folder.
    """
    problems = Problems(path, _NOT_TEXT.sub(" ", text))
    root = compose(problems)
    if not isinstance(root, MappingNode):
        message = "This file is empty." if is_blank(root) else "This is not a rubric."
        fix = 'A rubric has "title:" and "dimensions:"; `grader rubric new FILE` writes one.'
        problems.error(line_of(root) if root else 0, message, fix)
        raise problems.failure()
    reader = Reader(problems, within)
    fields = reader.fields(root, RUBRIC_KEYS, "a rubric")
    if "parts" in fields and is_part:
        raise GraderError("It has parts of its own. List them all in one exam.")
    rubric = (
        _exam(reader, fields, path) if "parts" in fields else _rubric(reader, root, fields, path)
    )
    if problems.errors():
        raise problems.failure()
    return rubric, problems.described()


def read_text(path: Path) -> str:
    if path.suffix.lower() in GRID_SUFFIXES:
        raise GraderError(
            f"{path} is not a YAML rubric. "
            "Convert it with `grader rubric import FILE --output rubric.yaml`."
        )
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise GraderError(f"Could not read {path}: {error.strerror}. Check the file.") from error
    if len(data) > MAX_BYTES:
        raise GraderError(
            f"{path} is too large for a rubric (over {MAX_BYTES // 1000} kB). "
            'Check that it is the right file, and list long readings under "sources".'
        )
    found = identify(data)
    if found.kind == "rtf":
        raise GraderError(
            f"{path} was saved as rich text. Save it as plain text; "
            "in TextEdit, choose Format > Make Plain Text."
        )
    if not found.decoded:
        raise GraderError(f"{path}:1: It is not text in a known encoding. Save it as UTF-8.")
    return _LINE_END.sub("\n", found.text)


def _exam(reader: Reader, fields: Fields, path: Path) -> Rubric:
    def read_part(file: Path) -> tuple[Rubric, list[str]]:
        return parse_rubric(read_text(file), file, is_part=True, within=reader.within)

    parts = read_parts(reader, fields, path.parent, read_part)
    if reader.problems.errors():
        raise reader.problems.failure()
    out_of = total_of(parts)
    return Rubric(
        title=reader.text(fields.get("title")) or path.stem,
        topic=reader.paragraphs(fields.get("topic")),
        out_of=out_of,
        questions=(),
        dimensions=tuple(map(dimension_of, parts)),
        round_to=_round_to(reader, fields, out_of),
        scale=read_scale(reader, fields.get("scale"), out_of),
        bands=read_bands(reader, fields.get("bands"), out_of),
        late_penalty=read_late_penalty(reader, fields.get("late_penalty"), out_of),
        late_per_day=is_per_day(fields.get("late_penalty")),
        parts=parts,
    )


def _rubric(reader: Reader, root: Node, fields: Fields, path: Path) -> Rubric:
    weighted, criteria = _dimensions_and_criteria(reader, fields)
    shared_levels = read_levels(reader, fields.get("levels"))
    dimensions = read_dimensions(reader, weighted, shared_levels)
    if not dimensions and shared_levels:
        dimensions = (Dimension("overall", "Overall", 1.0, levels=shared_levels),)
        weighted = [Entry(fields["levels"], {})]
    elif not dimensions:
        fix = 'Add "dimensions:", each with a name and a weight, or give the criteria weights.'
        reader.error(fields.get("dimensions", root), "The rubric has no dimensions to score.", fix)
    questions = read_questions(reader, fields.get("questions"), dimensions)
    _check_informed(reader, weighted, dimensions, questions)
    _check_teachers(reader, weighted, Rubric("", questions, dimensions))
    out_of = _above_zero(reader, fields, "out_of", "100")
    return Rubric(
        title=reader.text(fields.get("title")) or path.stem,
        topic=reader.paragraphs(fields.get("topic")),
        out_of=out_of or 100.0,
        questions=questions,
        dimensions=dimensions,
        criteria=tuple(_criterion(reader, entry) for entry in criteria),
        sources=_sources(reader, fields.get("sources"), path.parent),
        round_to=_round_to(reader, fields, out_of or 100.0),
        scale=read_scale(reader, fields.get("scale"), out_of or 100.0),
        bands=read_bands(reader, fields.get("bands"), out_of or 100.0),
        words=read_words(reader, fields.get("words")),
        late_penalty=read_late_penalty(reader, fields.get("late_penalty"), out_of or 100.0),
        late_per_day=is_per_day(fields.get("late_penalty")),
        grade_level=read_grade_level(reader, fields.get("grade_level")),
        whole_levels=read_whole_levels(reader, fields.get("whole_levels")),
    )


def _dimensions_and_criteria(reader: Reader, fields: Fields) -> tuple[list[Entry], list[Entry]]:
    node = fields.get("criteria")
    if not is_blank(fields.get("dimensions")):
        return (
            entries(reader, fields["dimensions"], DIMENSION_KEYS, "a dimension", "weight"),
            entries(reader, node, CRITERION_KEYS, "a criterion beside dimensions", "look_for"),
        )
    # Most teachers call the rows of their rubric criteria.
    keys = (*DIMENSION_KEYS, "look_for", "examples")
    found = entries(reader, node, keys, "a criterion", "weight")
    if not any(
        entry.fields.keys() & {"weight", "levels", "key_points", "model_answer"} for entry in found
    ):
        return [], found
    return found, [entry for entry in found if entry.fields.keys() & {"look_for", "examples"}]


def _criterion(reader: Reader, entry: Entry) -> Criterion:
    name = reader.text(entry.fields.get("name")) or written(entry.fields.get("id"))
    if not name:
        reader.error(entry.place, "This criterion has no name.", 'Add a line like "name: Ethics".')
    look_for = reader.texts(entry.fields.get("look_for"))
    return Criterion(name, look_for, reader.texts(entry.fields.get("examples")))


def _check_informed(
    reader: Reader,
    found: list[Entry],
    dimensions: tuple[Dimension, ...],
    questions: tuple[Question, ...],
) -> None:
    for entry, dimension in zip(found, dimensions, strict=True):
        informed = any(question.informs(dimension) for question in questions)
        if dimension.judge_from == "answers" and not informed:
            message = f'No question informs "{dimension.name}", so it will have no evidence.'
            fix = f'Add a question with "dimensions: [{dimension.id}]".'
            reader.warn(entry.place, message, fix)


def _check_teachers(reader: Reader, found: list[Entry], rubric: Rubric) -> None:
    for entry, dimension in zip(found, rubric.dimensions, strict=True):
        if dimension.judge_from != "teacher":
            continue
        if not rubric.for_machine.dimensions:
            fix = 'Remove "judge_from: teacher" from at least one.'
            reader.error(entry.place, "Every dimension is left to the teacher.", fix)
            return
        if not rubric.for_machine.questions:
            fix = "Add a question for another dimension."
            reader.error(entry.place, "Every question is about what the teacher scores.", fix)
            return


def _above_zero(reader: Reader, fields: Fields, key: str, example: str) -> float | None:
    if is_blank(fields.get(key)):
        return None
    value = reader.number(fields[key], f'"{key}"', example)
    if value == 0:
        reader.error(fields[key], f'"{key}" must be more than 0.', f"Write, say, {example}.")
    return value or None


def _round_to(reader: Reader, fields: Fields, out_of: float) -> float | None:
    step = _above_zero(reader, fields, "round_to", "1 or 0.5")
    if step and step > out_of:
        message = f'"round_to" is more than the whole mark of {exact(out_of)}.'
        reader.error(fields["round_to"], message, "Write the step between marks, such as 1 or 0.5.")
    return step


def _sources(reader: Reader, node: Node | None, folder: Path) -> tuple[Source, ...]:
    sources = []
    for item in items(node):
        name = written(item) or reader.text(item)
        if source := _source(reader, item, name.replace("\\", "/"), folder):
            sources.append(source)
    return tuple(dict.fromkeys(sources))


def _source(reader: Reader, node: Node, name: str, folder: Path) -> Source | None:
    from grader.files.documents import read_document

    try:
        path = reader.named(folder / name)
        if not path.is_file():
            guess = closest(name, [each.name for each in folder.iterdir()])
            fix = f'Did you mean "{guess}"?' if guess else "Put it in the rubric's folder."
            reader.error(node, f'There is no source file "{name}" beside the rubric.', fix)
            return None
        text = read_document(path).text
    except (GraderError, OSError) as error:
        reader.error(node, f'The source "{name}" cannot be read.', str(error))
        return None
    if not text:
        reader.error(node, f'The source "{name}" has no text.', "Check that it was saved.")
    return Source(name, text)
