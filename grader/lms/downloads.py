"""Who handed each file in, as the names in an LMS's download tell it."""

from dataclasses import replace
from pathlib import PurePath

from grader.files.disk import File
from grader.lms import systems
from grader.lms.system import Handed, Label


def recognise(files: list[File]) -> Handed:
    """The files that an LMS named, each with its label."""
    handed = [(file, label) for file in files if (label := _label(file))]
    return [
        confirmed
        for lms in systems().values()
        for confirmed in lms.confirm([each for each in handed if each[1].writer.lms == lms.name])
    ]


def group_by_student(handed: Handed) -> list[Handed]:
    groups: dict[object, Handed] = {}
    for file, label in handed:
        key = (label.folder, label.writer.lms, label.writer.id, label.owner)
        groups.setdefault(key, []).append((file, label))
    return list(groups.values())


def _label(file: File) -> Label | None:
    """The outermost part of the path that an LMS named decides; it may be the folder given."""
    path = PurePath(file.source).parts
    given = max(0, len(path) - len(file.parts) - 1)
    for place in range(given, len(path)):
        part, rest = path[place][:400], path[place + 1 :]
        for lms in systems().values():
            if label := lms.label(part, rest, given=place == given):
                name = "/".join(filter(None, (label.file, *rest)))
                return replace(label, file=name, folder=path[:place])
    return None
