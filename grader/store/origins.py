"""Where an essay came from, and whether a run reads that place again."""

import os
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.domain.essay import Essay


@dataclass(frozen=True)
class StoredEssay:
    """An essay's present draft, and where it came from."""

    essay: Essay
    origin: str = ""  # its source as an absolute path; empty if format 1 stored it, or it had none
    withdrawn: bool = False
    earlier: tuple[Essay, ...] = ()
    later: tuple[Essay, ...] = ()  # drafts that came after it, before it was handed in again

    @property
    def others(self) -> tuple[Essay, ...]:
        return *self.earlier, *self.later


def located(source: str | Path) -> str:
    """A source may go on into a ZIP or name a sheet's row, so only its folder is resolved."""
    folder, name = os.path.split(source)
    return unicodedata.normalize("NFC", str(Path(os.path.realpath(folder), name)))


def spellings_of(path: Path) -> list[str]:
    return [located(path), unicodedata.normalize("NFC", os.path.realpath(path))]


def _origin(held: StoredEssay) -> str:
    """Format 1 kept only the path as it was typed, most likely from where the teacher is now."""
    return held.origin or located(held.essay.source)


def within(held: StoredEssay, roots: Sequence[str]) -> bool:
    if not held.essay.has_file:
        return False
    origin = _origin(held)
    return any(origin == root or origin.startswith((root + os.sep, f"{root}, ")) for root in roots)


def roots_of(path: Path, present: Sequence[StoredEssay], continued: set[str]) -> list[str]:
    """The path itself, and where it was before it was moved with most of its essays."""
    name = Path(spellings_of(path)[-1]).name
    earlier = {
        origin[: origin.rindex(os.sep + name)] + os.sep + name
        for origin in map(_origin, present)
        if os.sep + name in origin
    }
    roots = spellings_of(path)
    for root in (each for each in earlier if not os.path.lexists(each)):
        there = {each.essay.id for each in present if within(each, [root])}
        if 2 * len(there & continued) >= len(there):
            roots.append(root)
    return roots


def folders_of_known_files(
    essays: Sequence[Essay], paths: Sequence[Path], present: Sequence[StoredEssay]
) -> set[Path]:
    """`class/*.txt` names the files one by one, but means the folder."""
    named, texts = set(map(located, paths)), {each.essay.text for each in present}
    known = (located(each.source) for each in essays if each.text in texts)
    return {Path(origin).parent for origin in known if origin in named}


def deleted_from(held: StoredEssay, folders: set[Path]) -> bool:
    origin = Path(_origin(held))
    is_file = origin.stem == held.essay.id or bool(held.essay.lms)
    return is_file and origin.parent in folders and not os.path.lexists(origin)
