"""An exam's file: a rubric for each of its parts."""

from collections.abc import Callable
from pathlib import Path

from yaml import Node

from grader.domain.rubric import Dimension, Level, Part, Rubric
from grader.errors import GraderError
from grader.rubric.dimensions import MAX_DIMENSIONS, MAX_ID_LENGTH, RESERVED_IDS, Entry, entries
from grader.rubric.fields import Fields, Reader, is_blank, written
from grader.rubric.finding import bundled_rubrics, find_rubric
from grader.text.numbers import exact, parse_number

PART_KEYS = ("name", "rubric")
EXAM_KEYS = ("title", "topic", "parts", "out_of", "scale", "round_to", "bands", "late_penalty")

Read = Callable[[Path], tuple[Rubric, list[str]]]


def read_parts(reader: Reader, fields: Fields, folder: Path, read: Read) -> tuple[Part, ...]:
    for key, node in fields.items():
        if key not in EXAM_KEYS:
            reader.error(node, f'An exam has no "{key}" of its own.', "Move it to a part's rubric.")
    found = entries(reader, fields["parts"], PART_KEYS, "a part", "rubric")
    if not 0 < len(found) <= MAX_DIMENSIONS:
        fix = 'Write lines such as "- {name: Q1, rubric: q1.yaml}".'
        reader.error(fields["parts"], f"An exam has from 1 to {MAX_DIMENSIONS} parts.", fix)
        raise reader.problems.failure()
    parts: dict[str, Part] = {}
    for entry in found:
        if rubric := _rubric(reader, entry, folder, read):
            part = Part(reader.text(entry.fields.get("name")), rubric)
            _check_name(reader, entry.place, part, part.folder_name.casefold() in parts)
            parts[part.folder_name.casefold()] = part
    if not reader.problems.errors():
        _check_total(reader, fields.get("out_of"), total_of(tuple(parts.values())))
    return tuple(parts.values())


def total_of(parts: tuple[Part, ...]) -> float:
    return round(sum(part.rubric.out_of for part in parts), 6)


def dimension_of(part: Part) -> Dimension:
    out_of = part.rubric.out_of
    return Dimension(part.name, part.name, out_of, levels=(Level(out_of),))


def _rubric(reader: Reader, entry: Entry, folder: Path, read: Read) -> Rubric | None:
    name = written(entry.fields.get("rubric")).replace("\\", "/")
    if not name:
        reader.error(entry.place, "This part has no rubric.", 'Add, say, "rubric: q1.yaml".')
        return None
    is_bundled = name.casefold() in bundled_rubrics()
    try:
        path = find_rubric(
            bundled_rubrics()[name.casefold()] if is_bundled else reader.named(folder / name)
        )
        rubric, warnings = read(path)
    except GraderError as error:
        reader.error(entry.place, f'The rubric "{name}" cannot be used.', str(error))
        return None
    for warning in warnings:
        reader.warn(entry.place, f'The rubric "{name}" has a warning.', warning)
    if rubric.late_penalty:
        message = f'"{name}" has a late penalty, but a script is late as a whole.'
        reader.error(entry.place, message, 'Move "late_penalty" to this file.')
    return rubric


def _check_name(reader: Reader, place: Node, part: Part, is_taken: bool) -> None:
    fix = "Give each part the name of its column or heading, such as Q1."
    if not part.folder_name or len(part.name) > MAX_ID_LENGTH:
        reader.error(place, f"A part needs a name of up to {MAX_ID_LENGTH} characters.", fix)
    elif is_taken or part.name.casefold() in RESERVED_IDS:
        reader.error(place, f'The name "{part.name}" is taken.', fix)


def _check_total(reader: Reader, node: Node | None, total: float) -> None:
    if node is not None and not is_blank(node) and parse_number(written(node)) != total:
        message = f"The parts add up to {exact(total)}, not {written(node)}."
        reader.error(node, message, 'Check each part\'s "out_of": it is 100 if left out.')
