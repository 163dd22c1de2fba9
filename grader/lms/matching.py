"""Finding each essay's row in a gradebook. Anything short of one clear answer is no match."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from grader.domain.essay import Essay
from grader.errors import GraderError
from grader.files.sheets import plain_id
from grader.lms import systems
from grader.lms.receipt import Why, who
from grader.lms.system import Lms, Student, names_clash
from grader.text.display import one_line
from grader.text.names import Name


@dataclass(frozen=True)
class NoMatch:
    why: Why
    reason: str


Rows = list[Student]  # a team's essay has several


@dataclass
class Matches:
    found: dict[str, Rows | NoMatch] = field(default_factory=dict)  # by essay id
    settled: dict[str, Rows] = field(default_factory=dict)  # by the teacher
    by_name: set[str] = field(default_factory=set)
    renamed: set[str] = field(default_factory=set)  # a sure id with another name, as for a group
    claimed: set[Student] = field(default_factory=set)  # rows that some essay may belong to


def match(
    essays: Sequence[Essay],
    students: Sequence[Student],
    lms: Lms,
    chosen: Mapping[str, str],
    earlier: Mapping[str, str],
) -> Matches:
    """Pass every essay, graded or not: one that is held back can still be a rival for a row.

    The teacher's choices are keys by essay id, with commas between those of a team.
    """
    roster = _RowIndex(students, lms, essays)
    claims: dict[Student, list[Essay]] = defaultdict(list)
    settled = _teachers_choices(chosen, essays, roster)
    taken = {row for rows in settled.values() for row in rows}
    recalled, elsewhere = _recalled(earlier, students, taken)
    settled |= recalled
    matches = Matches(settled=settled)
    for essay in essays:
        if essay.id in elsewhere:
            reason = f"You gave it to {earlier[essay.id]}, who is not in this template."
            rows: Rows | NoMatch = NoMatch("unmatched", reason)
        else:
            rows = settled.get(essay.id) or roster.team(essay) or _own_row(essay, roster, matches)
        matches.found[essay.id] = rows
        for row in [] if isinstance(rows, NoMatch) else rows:
            claims[row].append(essay)
    matches.claimed.update(claims)
    for essay in essays:
        if isinstance(rows := matches.found[essay.id], list):
            matches.found[essay.id] = _uncontested(essay, rows, claims, settled)
    return matches


def _own_row(essay: Essay, roster: "_RowIndex", matches: Matches) -> Rows | NoMatch:
    rows, by_name = roster.rows(essay)
    if isinstance(rows, NoMatch):
        return rows
    matches.claimed.update(rows)
    if len(rows) > 1:
        return NoMatch("ambiguous", f"Could be {' or '.join(map(str, rows))}.")
    if by_name:
        matches.by_name.add(essay.id)
    elif essay.lms == roster.lms.name and not roster.lms.same_person(essay, rows[0]):
        matches.renamed.add(essay.id)
    elif _is_numbered(essay) and not essay.student and roster.may_be_own_numbering:
        reason = "Its number may be one of your own, and it has no name to confirm the row."
        return NoMatch("ambiguous", reason)
    return rows


def _uncontested(
    essay: Essay, rows: Rows, claims: Mapping[Student, list[Essay]], settled: Mapping[str, Rows]
) -> Rows | NoMatch:
    winners = {row: [e for e in claims[row] if e.id in settled] or claims[row] for row in rows}
    for row in (each for each in rows if len(winners[each]) > 1):
        others = " and ".join(who(each) for each in claims[row] if each is not essay)
        return NoMatch("ambiguous", f"The row of {row} also fits {others}.")
    won = [row for row in rows if winners[row][0] is essay]
    return won or NoMatch("unmatched", f"You gave its row to {who(winners[rows[0]][0])}.")


def _teachers_choices(
    chosen: Mapping[str, str], essays: Sequence[Essay], roster: "_RowIndex"
) -> dict[str, Rows]:
    known = {essay.id for essay in essays}
    settled: dict[str, Rows] = {}
    for essay_id, keys in chosen.items():
        if essay_id not in known:
            raise GraderError(f"--match: there is no essay {essay_id!r}. `grader show` lists them.")
        for key in keys.split(","):
            rows = roster.with_key(key)
            rows = [row for row in rows if _key(row.key) == _key(key)] or rows
            if len(rows) != 1:
                raise GraderError(
                    f"--match: {len(rows)} rows of the template have the key {key!r}. "
                    "Give the id or username of one student."
                )
            settled[essay_id] = _distinct([*settled.get(essay_id, ()), *rows])
    return settled


def _recalled(
    earlier: Mapping[str, str], students: Sequence[Student], taken: set[Student]
) -> tuple[dict[str, Rows], set[str]]:
    """Earlier choices that still hold, and the essays whose chosen rows are in another file."""
    by_key = {_key(row.key): row for row in students}
    found = {
        essay: [by_key[key] for key in map(_key, keys.split(",")) if key in by_key]
        for essay, keys in earlier.items()
    }
    free = {essay: [row for row in rows if row not in taken] for essay, rows in found.items()}
    return {k: rows for k, rows in free.items() if rows}, {k for k in found if not found[k]}


class _RowIndex:
    def __init__(self, students: Sequence[Student], lms: Lms, essays: Sequence[Essay]) -> None:
        self.lms = lms
        self._grouped = [each for each in students if each.group]
        self._by_zip_id: dict[str, list[Student]] = defaultdict(list)
        self._by_key: dict[str, list[Student]] = defaultdict(list)
        self._by_name: dict[str, list[Student]] = defaultdict(list)
        for student in students:
            keys = (student.key, student.zip_id or "", *student.other_keys)
            for key in set(map(_key, keys)) - {""}:
                self._by_key[key].append(student)
            for spelling in Name.of(student.name).spellings:
                self._by_name[spelling].append(student)
            if student.zip_id:
                self._by_zip_id[_key(student.zip_id)].append(student)
        self._numbers_are_keys = any(_has_number(each) and self._agreed(each) for each in essays)
        # Essays 1 to 30 would fit a gradebook's ids by chance, and long numbers would not.
        numbered = {int(plain_id(e.claimed_id)): e for e in essays if _is_numbered(e)}
        is_stray = not all(map(self._keyed, numbered.values()))
        lowest = min(numbered, default=0)
        self.may_be_own_numbering = lowest <= 1 or (lowest < 1000 and is_stray)

    def team(self, essay: Essay) -> Rows:
        """The members of the group that the essay is named after, unless it is one student's."""
        name = Name.of(essay.student or essay.claimed_id)
        members = [row for row in self._grouped if name.same_as(Name.of(row.group))]
        is_a_students = members and (self._named(essay) if essay.student else self._keyed(essay))
        return [] if is_a_students else members

    def with_key(self, *keys: str) -> list[Student]:
        return _distinct(row for key in keys for row in self._by_key.get(_key(key), ()))

    def rows(self, essay: Essay) -> tuple[list[Student] | NoMatch, bool]:
        """The rows that may be this essay's, and whether only the name says so."""
        if essay.lms == self.lms.name and self._by_zip_id:
            return self._with_zip_id(essay), False
        if keyed := self._keyed(essay):
            reason = f"Its id is that of {keyed[0]}, who has another name."
            return self._agreed(essay) or NoMatch("ambiguous", reason), False
        named = self._named(essay)
        if named and self._numbers_are_keys and _has_number(essay):
            return NoMatch("ambiguous", f"{named[0]} has this name, but another id."), False
        return named or NoMatch("unmatched", "No row has this id or name."), True

    def _with_zip_id(self, essay: Essay) -> list[Student] | NoMatch:
        # No falling back on the name: that would find a namesake in another section.
        rows = self._by_zip_id.get(_key(essay.claimed_id), [])
        if not rows:
            return NoMatch("unmatched", "No row has this id.")
        if not self.lms.ids_are_unique and not self.lms.same_person(essay, rows[0]):
            return NoMatch(
                "ambiguous",
                f"Its number is that of {rows[0]}, but the name is not: it may be a team's work.",
            )
        return rows

    def _keyed(self, essay: Essay) -> list[Student]:
        if essay.lms is None:
            claimed = essay.claimed_id
            return self.with_key(claimed) or self.with_key(claimed.rpartition("/")[2])
        # An LMS's own id means nothing in any other file.
        return self.with_key(*_student_numbers(essay))

    def _agreed(self, essay: Essay) -> list[Student]:
        """The rows with this essay's id, unless the names say otherwise."""
        # A form may have asked for an e-mail address in place of a name.
        known_as = self.with_key(essay.student or "")
        return [row for row in self._keyed(essay) if row in known_as or not names_clash(essay, row)]

    def _named(self, essay: Essay) -> list[Student]:
        names = [Name.of(each) for each in _names(essay)]
        return _distinct(
            row
            for name in names
            for spelling in sorted(name.spellings)
            for row in self._by_name.get(spelling, ())
            if name.same_as(Name.of(row.name))
        )


def _names(essay: Essay) -> list[str]:
    if essay.student:
        return [essay.student]
    if essay.lms:
        return []
    # Google Classroom names a copy "Mira Okafor - River Essay", or the other way round.
    return essay.claimed_id.rpartition("/")[2].split(" - ")


def _is_numbered(essay: Essay) -> bool:
    return essay.lms is None and plain_id(essay.claimed_id).isdecimal()


def _has_number(essay: Essay) -> bool:
    return _is_numbered(essay) or bool(_student_numbers(essay))


def _student_numbers(essay: Essay) -> list[str]:
    lms = systems().get(essay.lms or "")
    return lms.student_numbers(essay) if lms else []


def _key(text: str) -> str:
    """Brightspace writes # before its keys."""
    return plain_id(one_line(text).removeprefix("#")).casefold()


def _distinct(rows: Iterable[Student]) -> list[Student]:
    return list(dict.fromkeys(rows))
