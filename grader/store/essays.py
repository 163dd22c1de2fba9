"""What each student handed in, draft by draft, and what else is kept under their id."""

import os
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from grader.domain.essay import Essay, Flags
from grader.errors import GraderError
from grader.store.database import StoreError, encode
from grader.store.erasing import erase
from grader.store.origins import StoredEssay
from grader.store.setups import SetupStore
from grader.text.display import command

PRESENT_DRAFT = """essays JOIN submissions
    ON submissions.essay = essays.id AND submissions.digest = essays.digest"""


class EssayStore(SetupStore):
    def add_essays(
        self,
        essays: Iterable[Essay],
        *,
        origins: Mapping[str, str] | None = None,
        withdraw: Collection[str] = (),
        renamed: Mapping[str, str] | None = None,
    ) -> None:
        """A known id is a resubmission: its earlier text and grades are kept, but do not count."""
        with self._db.transaction():
            for essay in essays:
                self._add(essay, (origins or {}).get(essay.id, ""))
            for essay_id in withdraw:
                self._db.run("UPDATE essays SET withdrawn = 1 WHERE id = ?", essay_id)
            for new, old in (renamed or {}).items():
                self._carry_over(old, new)

    def _carry_over(self, old: str, new: str) -> None:
        """The teacher's marks on this text, its feedback and a waived penalty."""
        its = "WHERE essay = ?1 AND digest = (SELECT digest FROM essays WHERE id = ?2)"
        for statement in (
            f"""INSERT INTO marks SELECT NULL, ?2, digest, setup, record FROM marks {its}
                ORDER BY id""",
            f"REPLACE INTO feedback SELECT ?2, digest, setup, record FROM feedback {its}",
            """UPDATE essays SET penalty_waived = EXISTS (
                   SELECT 1 FROM essays WHERE id = ?1 AND penalty_waived) WHERE id = ?2""",
        ):
            self._db.run(statement, old, new)

    def _add(self, essay: Essay, origin: str) -> None:
        version = (essay.id, essay.digest)
        self._db.run(
            """REPLACE INTO submissions (essay, digest, record, draft) VALUES (?1, ?2, ?3, coalesce(
                   (SELECT draft FROM submissions WHERE essay = ?1 AND digest = ?2),
                   (SELECT count(*) + 1 FROM submissions WHERE essay = ?1)))""",
            *(*version, encode(essay)),
        )
        # The newest mark is the one that stands, so a text that comes back brings its own again.
        self._db.run(
            """INSERT INTO marks SELECT NULL, essay, digest, setup, record FROM marks
               WHERE id = (SELECT max(id) FROM marks WHERE essay = ?1 AND digest = ?2)
               AND id < (SELECT max(id) FROM marks WHERE essay = ?1)
               AND ?2 != (SELECT digest FROM essays WHERE id = ?1)""",
            *version,
        )
        self._db.run(
            """INSERT INTO essays (id, digest, origin) VALUES (?, ?, ?) ON CONFLICT (id)
               DO UPDATE SET digest = excluded.digest, origin = excluded.origin, withdrawn = 0""",
            *(*version, origin),
        )

    def amend(self, essay: Essay) -> None:
        """Change what is known of a draft, other than its text."""
        query = "UPDATE submissions SET record = ? WHERE essay = ? AND digest = ?"
        self._db.run(query, encode(essay), essay.id, essay.digest)

    def ids(self, *, withdrawn: bool = False) -> list[str]:
        """In the order in which they were first handed in. Withdrawn ones only if asked for."""
        query = "SELECT id FROM essays WHERE ? OR NOT withdrawn ORDER BY position"
        return [key for (key,) in self._db.run(query, withdrawn)]

    def holds(self, essay_id: str) -> bool:
        return bool(self._db.run("SELECT 1 FROM essays WHERE id = ?", essay_id))

    def withdrawn_ids(self) -> list[str]:
        query = "SELECT id FROM essays WHERE withdrawn ORDER BY position"
        return [key for (key,) in self._db.run(query)]

    def essays(self, *, withdrawn: bool = False) -> list[Essay]:
        query = f"SELECT record FROM {PRESENT_DRAFT} WHERE ? OR NOT withdrawn ORDER BY position"
        return [self._db.decode(Essay, record) for (record,) in self._db.run(query, withdrawn)]

    def held(self) -> list[StoredEssay]:
        found = []
        query = f"SELECT id, draft, origin, withdrawn FROM {PRESENT_DRAFT} ORDER BY position"
        for key, number, origin, withdrawn in self._db.run(query):
            drafts = tuple(self.submissions(key).values())
            earlier, present, later = drafts[: number - 1], drafts[number - 1], drafts[number:]
            found.append(StoredEssay(present, origin, bool(withdrawn), earlier, later))
        return found

    def submission(self, essay_id: str, version: str) -> Essay:
        """One version of an essay, by its digest, even if another has replaced it."""
        [(record,)] = self._db.run(
            "SELECT record FROM submissions WHERE essay = ? AND digest = ?", essay_id, version
        )
        return self._db.decode(Essay, record)

    def submissions(self, essay_id: str) -> dict[int, Essay]:
        """Every version, by the number of its draft."""
        query = "SELECT draft, record FROM submissions WHERE essay = ? ORDER BY draft"
        return {n: self._db.decode(Essay, record) for n, record in self._db.run(query, essay_id)}

    def _unknown(self, essay_id: str) -> GraderError:
        return GraderError(
            f"There is no essay {essay_id!r} here. `{command('show', self.folder)}` lists the ids."
        )

    def save_class_flags(self, flags: Mapping[str, Flags]) -> None:
        with self._db.transaction():
            self._db.run("UPDATE essays SET class_flags = '{}'")
            for key, found in flags.items():
                self._db.run("UPDATE essays SET class_flags = ? WHERE id = ?", encode(found), key)

    def put_on_sheet(self, essay_ids: Iterable[str]) -> None:
        """Note which draft of each the teacher has been asked to mark."""
        with self._db.transaction():
            for key in essay_ids:
                self._db.run("UPDATE essays SET on_sheet = digest WHERE id = ?", key)

    def draft_on_sheet(self, essay_id: str) -> int | None:
        """The draft that the last marking sheet asked for, until a later one has been marked."""
        rows = self._db.run(
            """SELECT draft FROM essays JOIN submissions
               ON essay = essays.id AND submissions.digest = on_sheet WHERE essays.id = ?
               AND NOT EXISTS (SELECT 1 FROM marks
                               WHERE essay = essays.id AND digest = essays.digest)""",
            essay_id,
        )
        return int(rows[0][0]) if rows else None

    def matches(self, lms: str) -> dict[str, str]:
        """The gradebook key that the teacher chose for each essay."""
        return dict(self._db.run("SELECT essay, key FROM matches WHERE lms = ?", lms))

    def save_matches(self, lms: str, keys: Mapping[str, str]) -> None:
        """These take the place of all the earlier ones for this LMS."""
        with self._db.transaction():
            self._db.run("DELETE FROM matches WHERE lms = ?", lms)
            for essay_id, key in keys.items():
                self._db.run("INSERT INTO matches VALUES (?, ?, ?)", essay_id, lms, key)

    def waive_penalty(self, essay_id: str, waived: bool) -> None:
        self._db.run("UPDATE essays SET penalty_waived = ? WHERE id = ?", waived, essay_id)

    def attach(self, essay: Essay, name: str, data: bytes) -> None:
        """Keep something, such as a page's picture, with this draft of the essay."""
        self._db.run(
            "REPLACE INTO attachments VALUES (?, ?, ?, ?)", essay.id, essay.digest, name, data
        )

    def attached(self, essay: Essay, name: str) -> bytes | None:
        rows = self._db.run(
            "SELECT data FROM attachments WHERE essay = ? AND digest = ? AND name = ?",
            *(essay.id, essay.digest, name),
        )
        return bytes(rows[0][0]) if rows else None

    def note_export(self, path: Path, essay_ids: Iterable[str]) -> None:
        """So that `forget` can find it. A folder that is read-only can still be exported from."""
        path, home = path.resolve(), self.folder.resolve()
        place = os.fsencode(path.relative_to(home) if path.is_relative_to(home) else path)
        with suppress(StoreError), self._db.transaction():
            self._db.run("DELETE FROM exports WHERE path = ?", place)
            for key in essay_ids:
                self._db.run("REPLACE INTO exports VALUES (?, ?)", key, place)

    def exports(self, essay_ids: Collection[str]) -> list[Path]:
        """Where any of these essays has been exported to."""
        rows = self._db.run("SELECT essay, path FROM exports")
        home = self.folder.resolve()
        return sorted({home / os.fsdecode(path) for key, path in rows if key in essay_ids})

    def erase(self, essay_ids: Collection[str], class_flags: Mapping[str, Flags]) -> None:
        essays = self.essays(withdrawn=True)
        for gone in (each for each in essays if each.id in essay_ids and each.team):
            for mate in (each for each in essays if each.id not in essay_ids):
                is_marked = self._db.run("SELECT 1 FROM marks WHERE essay = ?", mate.id)
                if (mate.team, mate.digest) == (gone.team, gone.digest) and not is_marked:
                    self._carry_over(gone.id, mate.id)  # a team's mark outlives its member
        erase(self._db, essay_ids, class_flags)
        self._setups.clear()

    def recall(self, request: str) -> str | None:
        """A reply that a language model has already given."""
        rows = self._db.run("SELECT record FROM replies WHERE request = ?", request)
        return str(rows[0][0]) if rows else None

    def remember(self, request: str, reply: str, essay_id: str | None = None) -> None:
        """`essay_id` is empty for a reply about no essay, and None where that is not known."""
        self._db.run("REPLACE INTO replies VALUES (?, ?, ?)", request, reply, essay_id)
