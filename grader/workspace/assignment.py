"""An assignment's folder: its results, and beside them whatever the teacher has dropped in."""

import json
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import count as counting
from pathlib import Path
from typing import IO, Any

from grader.domain.rubric import Rubric
from grader.errors import GraderError
from grader.files.disk import inside, replacing
from grader.grading.plan import Plan, make_plan
from grader.grading.settings import Settings
from grader.intake.walking import Walk, natural_order
from grader.outputs.uploads import CHOICES, HANDED_IN
from grader.rubric import parse_rubric, read_text
from grader.store import Store
from grader.store.folder import DATABASE, make_folder
from grader.text.display import printable

RUBRIC, STANDARD = "rubric.yaml", "standard.json"
DEEPEST = 2  # not counting results/, under which `grader grade` makes RUBRIC/ESSAYS
_ASKED = ("id_column", "text_column", "replace")  # the settings that a `Choice` may be about
Upload = tuple[str, IO[bytes]]  # a name, which may have folders in it, and the content


@dataclass(frozen=True)
class Assignment:
    root: Path  # nothing outside it is read or written
    name: str  # its path from there

    @property
    def folder(self) -> Path:
        return self.inside(self.root / self.name)

    @property
    def label(self) -> str:
        return self.name.removeprefix("results/") if self.name != "." else self.root.name

    def inside(self, path: Path) -> Path:
        return inside(self.root, path)

    def file(self, name: str) -> Path:
        return self.inside(self.folder / name)

    @contextmanager
    def results(self) -> Iterator[Store | None]:
        """None until grading has begun."""
        with ExitStack() as stack:
            store = stack.enter_context(Store(self.folder)) if Store.exists(self.folder) else None
            yield store if store and store.has_setup else None

    # What she has answered, by the step that asked

    def choices(self, step: str) -> dict[str, Any]:
        return dict(self._choices().get(step, {}))

    def choose(self, step: str, choices: dict[str, Any]) -> None:
        write(self.file(CHOICES), json.dumps(self._choices() | {step: choices}))

    def _choices(self) -> dict[str, Any]:
        with suppress(OSError, TypeError, ValueError):  # without them she is only asked again
            return dict(json.loads(self.file(CHOICES).read_bytes()))
        return {}

    # Essays. Each batch has a folder of its own, as late work has on the command line.

    @property
    def tray(self) -> Path:
        """The folder of the batch that has not been taken into the results yet."""
        taken = [each.name.rpartition("-")[2] for each in self.folder.glob(f"{HANDED_IN}*")]
        last = max((int(each) for each in taken if each.isdecimal()), default=1)
        with self.results() as store:
            origins = [Path(each.origin) for each in store.held()] if store else []
        name = f"{HANDED_IN}{last}"
        is_taken = self.choices("taken").get("tray") == name or any(
            name in o.parts for o in origins
        )
        return self.file(f"{HANDED_IN}{last + is_taken}")

    def mark_taken(self, tray: Path) -> None:
        """What was chosen for this batch does not hold for the next."""
        if tray.exists():
            self.choose("taken", {"tray": tray.name})
        self.choose("essays", {})
        self.choose("standard", {})

    @property
    def waiting(self) -> list[Path]:
        return sorted(self.tray.glob("[!.]*"), key=lambda each: natural_order(each.name))

    def hand_in(self, uploads: Sequence[Upload]) -> None:
        """Two students' files of one name are both kept."""
        tray, answers = self.tray, self.choices("essays")
        answers.pop("replace", None)  # she agreed to that for the files that she had seen
        self.choose("essays", answers)
        for name, content in uploads:
            if parts := safe_parts(name):
                path, data = self.inside(tray.joinpath(*parts)), content.read()
                if not (path.is_file() and path.read_bytes() == data):
                    write(unused(path), data)

    def take_out(self, name: str) -> None:
        for path in (each for each in self.waiting if each.name == name):
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
        if not self.waiting:
            self.choose("essays", {})

    def remove_if_empty(self) -> bool:
        """One that was begun with the wrong files leaves nothing behind."""
        tray, choices = self.tray, self.file(CHOICES)
        if self.name == "." or self.waiting or {*self.folder.iterdir()} - {tray, choices}:
            return False
        shutil.rmtree(self.folder)
        return True

    def original(self, essay_id: str) -> tuple[str, bytes]:
        """The name and content of the file that an essay was read from, even within a ZIP."""
        with self.results() as store:
            held = store.held() if store else []
        origin = Path(next((each.origin for each in held if each.essay.id == essay_id), ""))
        on_disk = next((each for each in (origin, *origin.parents) if each.is_file()), None)
        with ExitStack() as cleanup:
            for file in Walk(cleanup, []).files(self.inside(on_disk)) if on_disk else ():
                if Path(file.source) == origin:
                    return file.name, file.read()
        raise GraderError("This essay has no file of its own, or the file has been moved.")

    # The rubric

    def read(self, text: str) -> tuple[Rubric, list[str]]:
        return parse_rubric(text, self.file(RUBRIC), within=self.root)

    def rubric(self) -> Rubric | None:
        """Results from the command line have no file here until she edits theirs."""
        if self.file(RUBRIC).exists():
            return self.read(read_text(self.file(RUBRIC)))[0]
        with self.results() as store:
            return store.rubric if store else None

    # Grading

    def settings(self, **chosen: Any) -> Settings:
        answers = {key: value for key, value in self.choices("essays").items() if key in _ASKED}
        standard = self.file(STANDARD) if self.choices("standard") else None
        return Settings(**answers, standard=standard, **chosen)

    def plans(self, settings: Settings) -> list[Plan]:
        """For the new files, and for the essays that are here already but need grading."""
        if (rubric := self.rubric()) is None:
            raise GraderError("Choose a rubric first.")
        waiting = [self.inside(each) for each in self.waiting]
        plans = [make_plan(waiting, rubric, self.folder, settings)] if waiting else []
        settled = {key for p in plans for key in (*(e.id for e in p.essays), *p.arrival.withdraw)}
        with self.results() as store:
            held = [each for each in store.held() if not each.withdrawn] if store else []
        if rest := [each for each in held if each.essay.id not in settled]:
            plan = make_plan([each.essay for each in rest], rubric, self.folder, settings)
            origins = {each.essay.id: each.origin for each in rest}
            plans.append(replace(plan, arrival=replace(plan.arrival, origins=origins, notes=())))
        if not plans:
            raise GraderError("Add the essays first.")
        return plans


def is_assignment(folder: Path) -> bool:
    return any(os.path.isfile(folder / name) for name in (DATABASE, CHOICES))  # noqa: PTH113


def find_assignments(root: Path) -> list[Assignment]:
    """The one that was last worked on comes first."""
    found = []
    for folder, inner, _ in os.walk(root):
        place = Path(folder).relative_to(root)
        if is_one := is_assignment(Path(folder)):
            found.append(Assignment(root, place.as_posix()))
        depth = len(place.parts) - (place.parts[:1] == ("results",))
        is_end = depth == DEEPEST or (is_one and place.parts)
        inner[:] = [each for each in inner if not (is_end or each[0] == "." or each == "parts")]
    return sorted(found, key=lambda each: -each.folder.stat().st_mtime)


def new_assignment(root: Path, home: Path, name: str) -> Assignment:
    folder = unused(home / " ".join(safe_parts(name) or ["Essays"]), keep_suffix=False)
    assignment = Assignment(root, folder.relative_to(root).as_posix())
    make_folder(assignment.folder)
    assignment.choose("essays", {})
    return assignment


def safe_parts(name: str) -> list[str]:
    """A browser's name for a file, as a path that every system takes and that cannot climb."""
    parts = (re.sub(r'[<>:"|?*\n\t]', "_", each) for each in re.split(r"[/\\]", printable(name)))
    kept = [each.strip() for each in parts if each.strip(". ")]
    return [] if any(each.startswith(".") for each in kept) else kept


def unused(path: Path, *, keep_suffix: bool = True) -> Path:
    stem, suffix = (path.stem, path.suffix) if keep_suffix else (path.name, "")
    names = (path.with_name(f"{stem} ({n}){suffix}") if n > 1 else path for n in counting(1))
    return next(each for each in names if not os.path.lexists(each))


def write(path: Path, content: str | bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
