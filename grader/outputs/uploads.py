"""Some students' files among the copies that `grader open` keeps: finding and removing them."""

import re
import shutil
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, suppress
from io import BytesIO
from pathlib import Path, PurePath
from typing import Literal
from zipfile import ZIP_DEFLATED, ZipFile

from grader.domain.essay import Essay
from grader.files import archives
from grader.files.disk import File, replacing
from grader.files.limits import Unreadable
from grader.intake.scans import pages_together
from grader.intake.walking import Walk, natural_order
from grader.lms.system import recognise
from grader.outputs.traces import Traces, is_sheet, rows_without, text_in

# What `grader open` keeps in a results folder: the teacher's answers, and what she dropped in.
CHOICES, HANDED_IN, GRADEBOOK = "grader-choices.json", "handed-in-", "gradebook.csv"


def batches(folder: Path) -> list[Path]:
    """The folders that hold the copies, oldest first."""
    found = folder.glob(f"{HANDED_IN}[0-9]*") if (folder / CHOICES).is_file() else ()
    return sorted((e for e in found if not e.is_symlink()), key=lambda e: natural_order(e.name))


def upload_of(source: str) -> str:
    """Its path from the results folder, which may have moved since. Empty if it is no upload."""
    found = re.search(rf"(?:^|/)({HANDED_IN}\d+/.*)", PurePath(source).as_posix())
    return found[1] if found else ""


def find_uploads(
    folder: Path, drafts: Sequence[Essay], classmates: Sequence[Essay], traces: Traces
) -> Iterator[tuple[Path, Literal["edit", "delete", "leave"]]]:
    """Each copy that holds the writers of `drafts`. Its path may go on into a ZIP."""
    theirs, others = _sources(drafts), _sources(classmates)
    graded = {each.partition("/")[0] for each in theirs | others}
    waiting = tuple(f"{e.name}/" for e in batches(folder)[-1:] if e.name not in graded)
    with ExitStack() as cleanup:
        walk = Walk(cleanup, [])
        dropped = (path for batch in batches(folder) for path in sorted(batch.glob("[!.]*")))
        files = [file for path in dropped for file in walk.files(path)]
        own, not_own = _handed_in(theirs, files), _handed_in(others, files)
        contents = {_read(file) for file in own - not_own} - {b""}
        for file in (each for each in files if each in own or each not in not_own):
            path, name, content = Path(file.source), upload_of(file.source), _read(file)
            has_their_row = any(each.startswith(f"{name}, ") for each in theirs)  # "a.xlsx, row 3"
            # Until it is graded, the same words under another name may be a classmate's hand-in.
            is_waiting = name.startswith(waiting)
            is_copy = content in contents and (not is_waiting or traces.found_in(file.name))
            if is_sheet(path) and path.is_file() and rows_without(path, traces):
                yield path, "edit"
            elif file in not_own:  # a team's
                yield path, "leave"
            elif file in own or is_copy or has_their_row:
                yield path, "delete"
            elif content in contents:
                yield path, "leave"
            elif traces.found_in(f"{file.name}\n{(text := text_in(content))}"):
                is_old_copy = traces.quoted_in(text) and not is_waiting
                yield path, "delete" if is_old_copy else "leave"


def _sources(drafts: Sequence[Essay]) -> set[str]:
    return {upload_of(each.source) for draft in drafts for each in (draft, *draft.answers.values())}


def _handed_in(sources: Collection[str], files: list[File]) -> set[File]:
    """Those files, with the other pages of a scan and all else that an LMS had from the student."""
    found = {file for file in files if upload_of(file.source) in sources}
    found |= {e for _, pages in pages_together(files) if found & set(pages) for e in pages}
    writers = {file: (label.writer.lms, label.writer.id) for file, label in recognise(files)}
    students = {writers[file] for file in found if file in writers}
    return found | {file for file, writer in writers.items() if writer in students}


def _read(file: File) -> bytes:
    with suppress(Unreadable):
        return file.read()
    return b""


def remove_uploads(batch: Path, uploads: Collection[Path]) -> None:
    """A ZIP is written again with only the other students' files."""
    for path in sorted(batch.rglob("*"), reverse=True):  # a folder comes after what it holds
        place = Path(unicodedata.normalize("NFC", str(path)))  # as `Walk` spells it
        if path.is_dir():
            with suppress(OSError):  # it is not empty
                path.rmdir()
        elif any(place.is_relative_to(each) for each in uploads):
            path.unlink()
        elif any(each.is_relative_to(place) for each in uploads):
            if rest := _zip_without(path.read_bytes(), place, uploads):
                with replacing(path) as draft:
                    draft.write_bytes(rest)
            else:
                path.unlink()


def _zip_without(data: bytes, place: Path, uploads: Collection[Path]) -> bytes:
    """Empty if nothing is left. Entries for folders, and a Mac's hidden ones, bear names too."""
    rest = BytesIO()
    with archives.open_zip(BytesIO(data)) as old, ZipFile(rest, "w", ZIP_DEFLATED) as new:
        for entry in old.filelist:
            name = archives.entry_name(entry)
            inner = place.joinpath(*(each for each in name.split("/") if each != ".."))
            if name.endswith("/") or "__MACOSX/" in name or any(map(inner.is_relative_to, uploads)):
                continue
            with suppress(Unreadable), archives.open_entry(old, entry) as content:
                if not any(each.is_relative_to(inner) for each in uploads):
                    with new.open(name, "w") as copy:
                        shutil.copyfileobj(content, copy)
                elif kept := _zip_without(content.read(), inner, uploads):
                    new.writestr(name, kept)
    return rest.getvalue() if new.filelist else b""
