"""Finding students in the files that lie in a results folder."""

import io
import re
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from html import unescape
from pathlib import Path

from grader.domain.essay import Essay
from grader.files import archives
from grader.files.kinds import identify
from grader.files.limits import Unreadable
from grader.files.sheets import grids_in, heading_key, plain_id
from grader.text.runs import word_runs
from grader.text.words import words_of

_PASSAGE = 8  # words in a row
_SHEETS = (".csv", ".tsv")
_ID_HEADING = re.compile(r".*id|identifier|username|essay|student|name|file")
_OUR_SHEET = re.compile(rb'(\xef\xbb\xbf)?"?id"?[,;\t]"?student"?[,;\t]"?(source|status)')
# What every release has written into its pages and its workbook.
_OUR_MARKS = ("default-src 'none'; style-src 'unsafe-inline'", "share of total")


@dataclass(frozen=True)
class Traces:
    """What tells some students from the rest of their class."""

    ids: frozenset[str]
    names: frozenset[tuple[str, ...]]  # the words of each, sorted
    passages: frozenset[tuple[str, ...]]

    @staticmethod
    def of(drafts: Sequence[Essay], classmates: Sequence[Essay]) -> "Traces":
        names = {_name(each.student) for each in drafts if each.student}
        names -= {(), *(_name(each.student) for each in classmates if each.student)}
        passages = {run for each in drafts for run in word_runs(each.text, _PASSAGE)}
        for each in classmates:
            passages -= word_runs(each.text, _PASSAGE)
        return Traces(frozenset(each.id for each in drafts), frozenset(names), frozenset(passages))

    def named_in(self, text: str) -> bool:
        return any(
            tuple(sorted(run)) == name
            for name in self.names
            for run in word_runs(text, len(name))
            if run[0] in name
        )

    def found_in(self, text: str, *, shortest_id: int = 3) -> bool:
        """An id such as 7 would be found anywhere."""
        ids = (each for each in self.ids if len(each) >= shortest_id)
        return (
            any(re.search(rf"(?<![^\W_]){re.escape(each)}(?![^\W_])", text, re.I) for each in ids)
            or self.named_in(text)
            or self.quoted_in(text)
        )

    def quoted_in(self, text: str) -> bool:
        return not self.passages.isdisjoint(word_runs(text, _PASSAGE))


def _name(text: str) -> tuple[str, ...]:
    return tuple(sorted(words_of(text)))


def is_sheet(path: Path) -> bool:
    return path.suffix.lower() in _SHEETS


def is_our_sheet(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(_OUR_SHEET.match(file.read(100)))


def is_our_export(text: str) -> bool:
    return any(mark in text for mark in _OUR_MARKS)


def rows_without(path: Path, traces: Traces) -> list[list[str]] | None:
    """The sheet's other rows, or None if none of its rows is theirs."""
    try:
        rows = grids_in(identify(path.read_bytes(), path.name))[0].rows
    except Unreadable:
        return None
    id_places: list[int] = []
    kept = []
    for row in rows:
        ids = {plain_id(row[place].strip()).removeprefix("#") for place in id_places}
        if traces.ids.isdisjoint(ids) and not any(_name(cell) in traces.names for cell in row):
            kept.append(row)
        id_places = id_places or [
            place for place, cell in enumerate(row) if _ID_HEADING.fullmatch(heading_key(cell))
        ]
    return kept if len(kept) < len(rows) else None


def text_in(data: bytes, depth: int = 2) -> str:
    """All that can be read in a file, through ZIPs such as a workbook or a ZIP of documents."""
    if not (depth and zipfile.is_zipfile(io.BytesIO(data))):
        return unescape(data.decode("utf-8", "ignore"))
    parts = []
    with suppress(Unreadable), archives.open_zip(io.BytesIO(data)) as archive:
        for entry in archive.filelist:
            parts += [entry.filename, text_in(archives.read_entry(archive, entry), depth - 1)]
    return "\n".join(parts)
