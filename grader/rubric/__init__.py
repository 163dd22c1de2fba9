"""A YAML file to a Rubric: forgiving where the meaning is clear, exact where it is not."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from yaml import MappingNode, Node

from grader.domain.rubric import Criterion, Dimension, Level, Part, Rubric, Source
from grader.errors import GraderError
from grader.files.disk import bundled
from grader.files.kinds import identify
from grader.rubric.dimensions import (
    MAX_DIMENSIONS,
    MAX_ID_LENGTH,
    RESERVED_IDS,
    Definition,
    entries,
    name_of,
    read_dimensions,
)
from grader.rubric.fields import Fields, NodeReader, closest, is_blank, items, written
from grader.rubric.levels import read_levels
from grader.rubric.questions import read_questions
from grader.rubric.rules import with_rules
from grader.rubric.schema import CRITERION_KEYS, DIMENSION_KEYS, PART_KEYS, RUBRIC_KEYS
from grader.rubric.syntax import compose
from grader.text.numbers import exact, parse_number

MAX_BYTES = 200_000
GRID_SUFFIXES = (".csv", ".tsv", ".xlsx", ".docx", ".odt", ".pdf", ".html")

_LINE_END = re.compile("\r\n|[\r\x85\u2028\u2029]")
_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

EXAM_KEYS = ("title", "topic", "parts", "out_of", "scale", "round_to", "bands", "late_penalty")


@dataclass(frozen=True)
class CheckedRubric:
    rubric: Rubric
    warnings: list[str]
    path: Path


def load_rubric(path_or_name: str | Path) -> Rubric:
    """Read a rubric file, or a bundled rubric by name."""
    return check_rubric(path_or_name).rubric


def check_rubric(path_or_name: str | Path) -> CheckedRubric:
    """Read a rubric with its warnings, or raise one GraderError that lists every problem."""
    path = find_rubric(path_or_name)
    rubric, warnings = parse_rubric(read_text(path), path)
    return CheckedRubric(rubric, warnings, path)


def bundled_rubrics() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled("rubrics").glob("*.yaml"))}


def find_rubric(path_or_name: str | Path) -> Path:
    """The teacher's own file comes before a bundled rubric of the same name."""
    path = Path(path_or_name)
    names = bundled_rubrics()
    try:
        if path.exists() and not path.is_dir():
            return path
        if str(path).casefold() in names:
            return names[str(path).casefold()]
        if path.is_dir():
            raise GraderError(f"{path} is a folder. Give the rubric's own file, ending in .yaml.")
        neighbours = [str(each) for each in path.parent.glob("*.y*ml")]
    except OSError as error:
        raise GraderError(f"Could not open {path}: {error.strerror}. Check the path.") from error
    guess = closest(str(path), [*neighbours, *names], cutoff=0.8)
    cure = f"Did you mean {guess}?" if guess else f"Give a file, or one of: {', '.join(names)}."
    raise GraderError(f"There is no rubric called {path}. {cure}")


def parse_rubric(
    text: str, path: Path, *, is_part: bool = False, within: Path | None = None
) -> tuple[Rubric, list[str]]:
    """The rubric and its warnings. `path` names it in messages and locates its sources.

    With `within`, it may name no file outside that folder.
    """
    reader = NodeReader(path, _NOT_TEXT.sub(" ", text), within)
    root = compose(reader)
    if not isinstance(root, MappingNode):
        message = "This file is empty." if is_blank(root) else "This is not a rubric."
        fix = 'A rubric has "title:" and "dimensions:"; `grader rubric new FILE` writes one.'
        reader.stop(root or 0, message, fix)
    fields = reader.fields(root, RUBRIC_KEYS, "a rubric")
    if "parts" in fields and is_part:
        raise GraderError("It has parts of its own. List them all in one exam.")
    rubric = _exam(reader, fields) if "parts" in fields else _rubric(reader, root, fields)
    title, topic = reader.text(fields.get("title")), reader.paragraphs(fields.get("topic"))
    rubric = with_rules(reader, fields, replace(rubric, title=title or path.stem, topic=topic))
    if reader.errors():
        raise reader.failure()
    return rubric, reader.problems()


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


def _rubric(reader: NodeReader, root: Node, fields: Fields) -> Rubric:
    weighted, criteria = _dimensions_and_criteria(reader, fields)
    shared_levels = read_levels(reader, fields.get("levels"))
    dimensions = read_dimensions(reader, weighted, shared_levels)
    places = [entry.place for entry in weighted]
    if not dimensions and shared_levels:
        dimensions = (Dimension("overall", "Overall", 1.0, levels=shared_levels),)
        places = [fields["levels"]]
    elif not dimensions:
        fix = 'Add "dimensions:", each with a name and a weight, or give the criteria weights.'
        reader.error(fields.get("dimensions", root), "The rubric has no dimensions to score.", fix)
    sources = (_source(reader, item) for item in items(fields.get("sources")))
    rubric = Rubric(
        title="",
        questions=read_questions(reader, fields.get("questions"), dimensions),
        dimensions=dimensions,
        out_of=reader.above_zero(fields, "out_of", "100") or 100.0,
        criteria=tuple(_criterion(reader, entry) for entry in criteria),
        sources=tuple(dict.fromkeys(filter(None, sources))),
    )
    _check_questions(reader, places, rubric)
    return rubric


def _dimensions_and_criteria(
    reader: NodeReader, fields: Fields
) -> tuple[list[Definition], list[Definition]]:
    node = fields.get("criteria")
    if not is_blank(fields.get("dimensions")):
        return (
            entries(reader, fields["dimensions"], DIMENSION_KEYS, "a dimension", "weight"),
            entries(reader, node, CRITERION_KEYS, "a criterion beside dimensions", "look_for"),
        )
    # Most teachers call the rows of their rubric criteria.
    found = entries(reader, node, DIMENSION_KEYS | CRITERION_KEYS, "a criterion", "weight")
    if not any(
        entry.fields.keys() & {"weight", "levels", "key_points", "model_answer"} for entry in found
    ):
        return [], found
    return found, [entry for entry in found if entry.fields.keys() & {"look_for", "examples"}]


def _criterion(reader: NodeReader, entry: Definition) -> Criterion:
    look_for, examples = (reader.texts(entry.fields.get(key)) for key in ("look_for", "examples"))
    return Criterion(name_of(reader, entry, "criterion", "Ethics"), look_for, examples)


def _check_questions(reader: NodeReader, places: list[Node], rubric: Rubric) -> None:
    for place, dimension in zip(places, rubric.dimensions, strict=True):
        if dimension.judge_from == "answers" and not rubric.question_numbers(dimension):
            message = f'No question informs "{dimension.name}", so it will have no evidence.'
            reader.warn(place, message, f'Add a question with "dimensions: [{dimension.id}]".')
    if rubric.for_teacher:
        place = places[rubric.dimensions.index(rubric.for_teacher[0])]
        if not rubric.for_machine.dimensions:
            fix = 'Remove "judge_from: teacher" from at least one.'
            reader.error(place, "Every dimension is left to the teacher.", fix)
        elif not rubric.for_machine.questions:
            fix = "Add a question for another dimension."
            reader.error(place, "Every question is about what the teacher scores.", fix)


def _source(reader: NodeReader, node: Node) -> Source | None:
    from grader.files.documents import read_document

    name = (written(node) or reader.text(node)).replace("\\", "/")
    try:
        path = reader.named(name)
        if not path.is_file():
            guess = closest(name, [each.name for each in reader.path.parent.iterdir()])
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


def _exam(reader: NodeReader, fields: Fields) -> Rubric:
    """It has a dimension for each part, worth that part's full mark."""
    for key, node in fields.items():
        if key not in EXAM_KEYS:
            reader.error(node, f'An exam has no "{key}" of its own.', "Move it to a part's rubric.")
    found = entries(reader, fields["parts"], PART_KEYS, "a part", "rubric")
    if not 0 < len(found) <= MAX_DIMENSIONS:
        fix = 'Write lines such as "- {name: Q1, rubric: q1.yaml}".'
        reader.stop(fields["parts"], f"An exam has from 1 to {MAX_DIMENSIONS} parts.", fix)
    parts: list[Part] = []
    for entry in found:
        if rubric := _part_rubric(reader, entry):
            parts.append(Part(reader.text(entry.fields.get("name")), rubric))
            _check_name(reader, entry.place, *reversed(parts))
    if reader.errors():
        raise reader.failure()
    marks = {part.name: part.rubric.out_of for part in parts}
    total, stated = round(sum(marks.values()), 6), fields.get("out_of")
    if stated and not is_blank(stated) and parse_number(written(stated)) != total:
        message = f"The parts add up to {exact(total)}, not {written(stated)}."
        reader.stop(stated, message, 'Check each part\'s "out_of": it is 100 if left out.')
    dimensions = (Dimension(name, name, top, levels=(Level(top),)) for name, top in marks.items())
    return Rubric("", (), tuple(dimensions), out_of=total, parts=tuple(parts))


def _part_rubric(reader: NodeReader, entry: Definition) -> Rubric | None:
    name = written(entry.fields.get("rubric")).replace("\\", "/")
    if not name:
        reader.error(entry.place, "This part has no rubric.", 'Add, say, "rubric: q1.yaml".')
        return None
    try:
        path = bundled_rubrics().get(name.casefold()) or find_rubric(reader.named(name))
        rubric, warnings = parse_rubric(read_text(path), path, is_part=True, within=reader.within)
    except GraderError as error:
        reader.error(entry.place, f'The rubric "{name}" cannot be used.', str(error))
        return None
    for warning in warnings:
        reader.warn(entry.place, f'The rubric "{name}" has a warning.', warning)
    if rubric.late_penalty:
        message = f'"{name}" has a late penalty, but a script is late as a whole.'
        reader.error(entry.place, message, 'Move "late_penalty" to this file.')
    return rubric


def _check_name(reader: NodeReader, place: Node, part: Part, *earlier: Part) -> None:
    is_taken = part.folder_name.casefold() in (each.folder_name.casefold() for each in earlier)
    fix = "Give each part the name of its column or heading, such as Q1."
    if not part.folder_name or len(part.name) > MAX_ID_LENGTH:
        reader.error(place, f"A part needs a name of up to {MAX_ID_LENGTH} characters.", fix)
    elif is_taken or part.name.casefold() in RESERVED_IDS:
        reader.error(place, f'The name "{part.name}" is taken.', fix)
