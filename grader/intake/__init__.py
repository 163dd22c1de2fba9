"""Paths in, essays out. The readers load on first use."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.domain.essay import Essay
    from grader.intake.scans import Scan


@dataclass(frozen=True)
class Intake:
    essays: "list[Essay]"  # in input order; one that cannot be read has a problem and no text
    notes: list[str]  # for the teacher, such as which files were passed over
    scans: "dict[str, Scan]" = field(default_factory=dict)  # the unread pictures, by essay id


def find_essays(
    paths: Sequence[str | Path],
    *,
    id_column: str | None = None,
    text_column: str | None = None,
    known: "Sequence[Essay]" = (),
    parts: Sequence[str] = (),
) -> Intake:
    """Read files, folders, ZIPs, sheets and `-`. Essays in `known` keep the ids that they have.

    `parts` names the parts of an exam, which a sheet may have as columns.
    """
    from grader.files.prose import tidy
    from grader.intake.finding import Search

    search = Search(id_column, text_column, parts)
    essays = search.run(paths, known)
    return Intake(essays, [tidy(note) for note in search.notes], search.scans.of(essays))


def essay_from_text(text: str, essay_id: str | None = None) -> "Essay":
    """An essay that is already a string. Without an id, it is named by a hash of its words."""
    from grader.intake.essays import from_text

    return from_text(text, essay_id)
