"""Listing the files under a path, through folders and ZIPs, without reading them yet."""

import os
import re
import shutil
import stat
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import IO
from zipfile import ZipFile, ZipInfo

from grader.files import archives, limits
from grader.files.disk import File, suffix_of
from grader.files.kinds import is_archive
from grader.files.limits import Unreadable

_SYSTEM = re.compile(
    r"\..*|~\$.*|.*~|~.*\.tmp|__macosx|thumbs\.db|desktop\.ini|icon\r|\$recycle\.bin|__pycache__",
    re.IGNORECASE | re.DOTALL,
)
_PLACEHOLDER = re.compile(r"\.(.+)\.icloud")
_EMPTY = "The ZIP holds no files. Ask the student to hand the essay in again."
_BUNDLE = "It is an Apple Pages or TextEdit bundle. Open it, and export it to Word or PDF."
_BUNDLES = (".pages", ".rtfd")  # folders that a Mac shows as one file


class _TooMuch(Unreadable):
    """A ZIP and those inside it pass a limit between them."""


def _unreadable(parts: tuple[str, ...], source: str, problem: str | Unreadable) -> File:
    def refuse() -> bytes:
        raise Unreadable(str(problem))

    return File(parts, source, refuse)


def _clean(name: str) -> str:
    """A name that the disk holds in an old encoding comes to Python as lone surrogates."""
    if re.search("[\udc80-\udcff]", name):
        name = os.fsencode(name).decode("cp1252", "replace")
    return unicodedata.normalize("NFC", name)


def natural_order(name: str) -> list[tuple[int, str]]:
    runs = re.split(r"([0-9]{1,30})", name.casefold())
    return [(int(run), "") if place % 2 else (0, run) for place, run in enumerate(runs)]


class Walk:
    """The ZIPs that it opens stay open until `cleanup` is closed."""

    def __init__(self, cleanup: ExitStack, notes: list[str]) -> None:
        self._cleanup, self._notes = cleanup, notes
        self._entries = self._bytes = self._overflows = 0

    def files(self, path: Path) -> list[File]:
        if path.is_dir():
            if path.suffix.lower() not in _BUNDLES:
                return list(self._folder(path, ()))
            return [_unreadable((path.name,), str(path), _BUNDLE)]
        return list(self._file(path, (_clean(path.name),), is_given=True))

    def _folder(self, folder: Path, parts: tuple[str, ...]) -> Iterator[File]:
        try:
            paths = sorted(folder.iterdir(), key=lambda p: (natural_order(p.name), p.name))
        except OSError as error:
            yield _unreadable(parts or (folder.name,), str(folder), limits.cannot_open(error))
            return
        if any(path.name == "grades.db" for path in paths):
            # Results may have been written into the essays' own folder.
            ours = ("grades.db", "scores.csv", "report.html")
            paths = [] if parts else [path for path in paths if not path.name.startswith(ours)]
        for path in paths:
            yield from self._member(path, (*parts, _clean(path.name)))

    def _member(self, path: Path, parts: tuple[str, ...]) -> Iterator[File]:
        source = _clean(str(path))
        if remote := _PLACEHOLDER.fullmatch(parts[-1]):
            problem = "It is in iCloud, not on this computer. Download it in Finder."
            yield _unreadable((*parts[:-1], remote[1]), source, problem)
        elif _SYSTEM.fullmatch(path.name):
            return
        elif os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises without permission)
            if path.suffix.lower() in _BUNDLES:
                yield _unreadable(parts, source, _BUNDLE)
            elif path.is_symlink():
                self._notes.append(f"{source} is a link to a folder, and was not followed.")
            elif not _holds_a_pages_pictures(path):
                yield from self._folder(path, parts)
        elif os.path.isfile(path):  # noqa: PTH113
            yield from self._file(path, parts)
        else:
            yield _unreadable(
                parts, source, "It is a broken link, or no file. Copy the essay here."
            )

    def _file(
        self, path: Path, parts: tuple[str, ...], *, is_given: bool = False
    ) -> Iterator[File]:
        source = _clean(str(path))
        if not (path.is_file() and _is_zip_of_files(path)):
            yield File(parts, source, partial(limits.read_file, path))
            return
        self._entries = self._bytes = self._overflows = 0
        try:
            stream = self._cleanup.enter_context(path.open("rb"))
            inside = list(self._archive(stream, () if is_given else parts, source, 1))
            yield from inside or ([] if is_given else [_unreadable(parts, source, _EMPTY)])
        except Unreadable as error:
            yield _unreadable(parts, source, error)
        except OSError as error:
            yield _unreadable(parts, source, limits.cannot_open(error))

    def _archive(
        self, stream: IO[bytes], parts: tuple[str, ...], source: str, depth: int
    ) -> Iterator[File]:
        archive = archives.open_zip(stream)
        self._count(archive)
        named = [(archives.entry_name(entry), entry) for entry in archive.filelist]
        results = tuple(n.removesuffix("grades.db") for n, _ in named if n.endswith("/grades.db"))
        bundles = set()
        for name, entry in sorted(named, key=lambda pair: natural_order(pair[0])):
            inner = tuple(part for part in name.split("/") if part not in ("", ".", ".."))
            if name.endswith("/") or name.startswith(results) or not inner:
                continue
            if any(_SYSTEM.fullmatch(part) for part in inner):
                continue
            ends = [end for end in range(1, len(inner)) if suffix_of(inner[end - 1]) in _BUNDLES]
            inner = inner[: ends[0]] if ends else inner
            place = ((*parts, *inner), f"{source}/{'/'.join(inner)}")
            if not ends:
                whole = File(*place, partial(archives.read_entry, archive, entry))
                yield from self._entry(archive, entry, whole, depth)
            elif inner not in bundles:
                bundles.add(inner)
                yield _unreadable(*place, _BUNDLE)

    def _entry(self, archive: ZipFile, entry: ZipInfo, whole: File, depth: int) -> list[File]:
        parts, source = whole.parts, whole.source
        if stat.S_ISLNK(entry.external_attr >> 16):
            return [_unreadable(parts, source, "It is only a link. Ask for the file itself.")]
        if whole.suffix != ".zip":
            return [whole]
        before = (self._entries, self._bytes)
        try:
            if depth >= limits.ZIP_NESTING:
                raise Unreadable(
                    f"ZIPs lie inside each other past the limit of {limits.ZIP_NESTING} deep. "
                    "Unpack them, and grade the folder."
                )
            stream = self._unpack(archive, entry)
            if not is_archive(stream):
                return [whole]
            inside = list(self._archive(stream, parts, source, depth + 1))
            return inside or [_unreadable(parts, source, _EMPTY)]
        except _TooMuch as error:
            # One student's ZIP is refused alone. If it keeps happening, the whole download is.
            self._overflows += 1
            if depth > 1 or self._overflows > 2 * limits.ZIP_NESTING:
                raise
            self._entries, self._bytes = before
            return [_unreadable(parts, source, error)]
        except Unreadable as error:
            return [_unreadable(parts, source, error)]

    def _unpack(self, archive: ZipFile, entry: ZipInfo) -> IO[bytes]:
        """A ZIP inside a ZIP is copied to a nameless temporary file, as it must be searched."""
        if entry.file_size > 100 * entry.compress_size + limits.FILE_BYTES:
            limits.check_file_size(entry.file_size)  # a real ZIP is packed already
        copy = self._cleanup.enter_context(tempfile.SpooledTemporaryFile(limits.MB // 4))  # noqa: SIM115
        with limits.unreadable_on_error(), archives.open_entry(archive, entry) as packed:
            shutil.copyfileobj(packed, copy)
        return copy

    def _count(self, archive: ZipFile) -> None:
        entries = self._entries + len(archive.filelist)
        # An entry that is too large by itself is refused by itself, and never unpacked.
        size = self._bytes + sum(
            entry.file_size
            for entry in archive.filelist
            if entry.file_size <= limits.FILE_BYTES or entry.filename.lower().endswith(".zip")
        )
        if entries > limits.ZIP_ENTRIES:
            raise _TooMuch(str(archives.too_many_entries()))
        if size > limits.UNPACKED_BYTES:
            raise _TooMuch(
                f"The ZIP unpacks to more than the limit of "
                f"{limits.megabytes(limits.UNPACKED_BYTES)}. Download one assignment at a time."
            )
        self._entries, self._bytes = entries, size


def _holds_a_pages_pictures(folder: Path) -> bool:
    """Saving essay.html also makes essay_files, for its pictures."""
    page = folder.name.removesuffix("_files")
    return page != folder.name and any(
        folder.with_name(f"{page}.{e}").exists() for e in ("html", "htm")
    )


def _is_zip_of_files(path: Path) -> bool:
    try:
        with path.open("rb") as stream:
            if stream.read(2) != b"PK" or path.suffix.lower() == ".pages":
                return False
            return is_archive(stream)
    except Unreadable:
        return path.suffix.lower() == ".zip"  # so that the reason is reported
    except OSError:
        return False
