"""Finding each essay's row in a gradebook. Anything short of one clear answer is no match."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from grader.domain.essay import Essay
from grader.errors import GraderError
from grader.files.cells import plain_id
from grader.lms import systems
from grader.lms.receipt import Why, who
from grader.lms.system import Lms, Student, names_clash
from grader.text.display import one_line
from grader.text.names import Name


@dataclass(frozen=True)
class NoMatch:
    why: Why
    reason: str


@dataclass
class Matches:
    found: dict[str, Student | NoMatch] = field(default_factory=dict)  # by essay id
    settled: dict[str, Student] = field(default_factory=dict)  # by the teacher
    by_name: set[str] = field(default_factory=set)
    renamed: set[str] = field(default_factory=set)  # a sure id with another name, as for a group
    by_number: set[str] = field(default_factory=set)  # not from the LMS, and with no name
    claimed: set[Student] = field(default_factory=set)  # rows that some essay may belong to


def match(
    essays: Sequence[Essay],
    students: Sequence[Student],
    lms: Lms,
    chosen: Mapping[str, str],
    earlier: Mapping[str, str],
) -> Matches:
    """Pass every essay, graded or not: one that is held back can still be a rival for a row."""
    roster = _Roster(students, lms, essays)
    claims: dict[Student, list[Essay]] = defaultdict(list)
    settled = _teachers_choices(chosen, essays, roster)
    recalled, elsewhere = _recalled(earlier, students, set(settled.values()))
    settled |= recalled
    matches = Matches(settled=settled)
    for essay in essays:
        if essay.id in elsewhere:
            reason = f"You gave it to {earlier[essay.id]}, who is not in this template."
            matches.found[essay.id] = NoMatch("unmatched", reason)
            continue
        rows, by_name = ([settled[essay.id]], False) if essay.id in settled else roster.rows(essay)
        if isinstance(rows, NoMatch):
            matches.found[essay.id] = rows
            continue
        matches.claimed.update(rows)
        if len(rows) > 1:
            either = " or ".join(map(str, rows))
            matches.found[essay.id] = NoMatch("ambiguous", f"Could be {either}.")
            continue
        claims[rows[0]].append(essay)
        if by_name:
            matches.by_name.add(essay.id)
        elif (
            essay.lms == lms.name
            and essay.id not in settled
            and not lms.same_person(essay, rows[0])
        ):
            matches.renamed.add(essay.id)
        elif _is_numbered(essay) and essay.id not in settled and not essay.student:
            matches.by_number.add(essay.id)
    for student, rivals in claims.items():
        matches.found.update(_settle(student, rivals, settled))
    return matches


def _settle(
    student: Student, rivals: list[Essay], settled: Mapping[str, Student]
) -> dict[str, Student | NoMatch]:
    winners = [essay for essay in rivals if essay.id in settled] or rivals
    found: dict[str, Student | NoMatch] = {}
    for essay in rivals:
        others = " and ".join(who(each) for each in rivals if each is not essay)
        if len(winners) > 1:
            found[essay.id] = NoMatch("ambiguous", f"The row of {student} also fits {others}.")
        elif essay is winners[0]:
            found[essay.id] = student
        else:
            found[essay.id] = NoMatch("unmatched", f"You gave its row to {who(winners[0])}.")
    return found


def _teachers_choices(
    chosen: Mapping[str, str], essays: Sequence[Essay], roster: "_Roster"
) -> dict[str, Student]:
    known = {essay.id for essay in essays}
    settled = {}
    for essay_id, key in chosen.items():
        if essay_id not in known:
            raise GraderError(f"--match: there is no essay {essay_id!r}. `grader show` lists them.")
        rows = roster.with_key(key)
        rows = [row for row in rows if _key(row.key) == _key(key)] or rows
        if len(rows) != 1:
            raise GraderError(
                f"--match: {len(rows)} rows of the template have the key {key!r}. "
                "Give the id or username of one student."
            )
        settled[essay_id] = rows[0]
    return settled


def _recalled(
    earlier: Mapping[str, str], students: Sequence[Student], taken: set[Student]
) -> tuple[dict[str, Student], set[str]]:
    """Earlier choices that still hold, and the essays whose chosen row is in another file."""
    rows = {_key(row.key): row for row in students}
    found = {essay: rows[_key(key)] for essay, key in earlier.items() if _key(key) in rows}
    return {essay: row for essay, row in found.items() if row not in taken}, earlier.keys() - found


class _Roster:
    def __init__(self, students: Sequence[Student], lms: Lms, essays: Sequence[Essay]) -> None:
        self._lms = lms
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

    def with_key(self, *keys: str) -> list[Student]:
        return _distinct(row for key in keys for row in self._by_key.get(_key(key), ()))

    def rows(self, essay: Essay) -> tuple[list[Student] | NoMatch, bool]:
        """The rows that may be this essay's, and whether only the name says so."""
        if essay.lms == self._lms.name and self._by_zip_id:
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
        if not self._lms.ids_are_unique and not self._lms.same_person(essay, rows[0]):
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
    return essay.lms is None and plain_id(essay.claimed_id).isdigit()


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
