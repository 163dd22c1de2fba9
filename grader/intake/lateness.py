"""Lateness in a sheet: beside each essay, or in a list that comes with them."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from grader.domain.essay import Essay
from grader.errors import GraderError
from grader.files.prose import tidy
from grader.files.sheets import Sheet, SheetRow, plain_id
from grader.text.display import clipped
from grader.text.lateness import days_late, lateness_in_status
from grader.text.names import Name

_SAYS_LATE = re.compile(r"(?<![a-z])(late(ness)?|overdue)(?![a-z])|^(days|hours|is)late$")
_NOT_HOW_LATE = re.compile(r"penalt|deduct|reason|why|excus|explain|pass|token|allow|left|%")
_LONGEST_HEADING = 8  # words; more, and it is a question about something else


def with_lateness(essay: Essay, table: Sheet, row: SheetRow, texts: Collection[int] = ()) -> Essay:
    """Several columns may speak of it, as `late` beside `days late`, and must agree."""
    said = []
    for place, heading in enumerate(map(str.lower, table.header)):
        if heading == "status" and (status := lateness_in_status(row.cells[place])):
            said.append((status, "day"))
        elif is_lateness(heading) and place not in texts:
            unit = re.search("hour|minute|week", heading)
            said.append((row.cells[place], unit[0] if unit else "day"))
    if not said:
        return essay
    said = [each for each in said if each[0]]
    with suppress(ValueError):
        found = {days_late(*each) for each in said} or {0}
        if 0 not in found or found == {0}:
            days = max(found, key=lambda each: each or 0)
            return replace(essay, late=days != 0, days_late=days)
    return replace(essay, late_unclear=clipped(tidy(", ".join(cell for cell, _ in said))))


def is_lateness(heading: str) -> bool:
    heading = heading.lower()
    is_short = len(heading.split()) <= _LONGEST_HEADING
    return is_short and bool(_SAYS_LATE.search(heading)) and not _NOT_HOW_LATE.search(heading)


def as_listed(essays: Sequence[Essay], late_list: Sequence[Essay]) -> list[Essay]:
    """Each entry of the list has an id or a name, and a lateness, but no text."""
    found = list(essays)
    for entry in late_list:
        fits = [at for at, each in enumerate(essays) if plain_id(entry.id) == each.id]
        name = Name.of(entry.student or "")
        fits = fits or [
            at for at, e in enumerate(essays) if name.same_as(Name.of(e.student or e.id))
        ]
        if len(fits) == 1:
            found[fits[0]] = essays[fits[0]].as_late_as(entry)
        elif entry.late or entry.late_unclear:
            raise GraderError(
                f"{entry.source}: {len(fits)} of these essays are by {entry.id!r}. Give the "
                "essay's id as --dry-run lists it, or take the row out."
            )
    return found
