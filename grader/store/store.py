"""A results folder, open. Only `forget` deletes a grade or a mark.

A grade or mark belongs to one essay id, one text (by its digest) and one setup.
"""

import json
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from grader.domain.essay import Essay, Flags, digest
from grader.domain.exam import ExamResult
from grader.domain.feedback import Feedback
from grader.domain.grade import Grade
from grader.domain.mark import Calibration, ClassCheck, Mark
from grader.domain.result import Result
from grader.domain.rubric import Rubric
from grader.domain.setup import Setup
from grader.errors import GraderError
from grader.store.database import Database, encode
from grader.store.erasing import erase
from grader.store.folder import (
    DATABASE,
    SCORES,
    exam_folder,
    locked,
    make_folder,
    part_folder,
    results_folder,
)
from grader.store.migrations import upgraded_calibration, without_shared_rows
from grader.store.origins import StoredEssay
from grader.store.results import ATTEMPTS, STANDING_GRADE, ResultReader
from grader.store.setups import digest_for, edited_prompts, setup_at

_PRESENT_DRAFT = """essays JOIN submissions
    ON submissions.essay = essays.id AND submissions.digest = essays.digest"""
# The names of the folder's settings
_ACCEPTED, _FAILED_FIT, _REWORDED = "class accepted", "failed fit", "reworded notes"


class Store:
    def __init__(self, folder: Path | str, *, create: bool = False) -> None:
        self.folder = results_folder(folder)
        if create:
            make_folder(self.folder)
        elif not self.exists(self.folder):
            raise GraderError(
                f"There are no results in {self.folder}. "
                "Give the folder that `grader grade` named when it finished."
            )
        self._db = Database(self.folder / DATABASE, used=(self.folder / SCORES).is_file())
        self._related: dict[Path, Store] = {}  # the exam's folder, or its parts'

    @staticmethod
    def exists(folder: Path) -> bool:
        return (folder / DATABASE).is_file()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for store in self._related.values():
            store.close()
        self._db.close()

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Keep other grading and calibrating runs out, and look for damage first."""
        with locked(self.folder):
            self._db.check()
            yield

    @property
    def revision(self) -> tuple[int, int]:
        return self._db.revision

    # An exam keeps whole scripts, and each of its parts is an assignment in a folder of its own.

    @property
    def parts(self) -> "dict[str, Store]":
        """By name, in the exam's order. A part that no run has reached has none."""
        found = {p.name: self._open(part_folder(self.folder, p)) for p in self.rubric.parts}
        return {name: store for name, store in found.items() if store}

    @property
    def assignments(self) -> "list[Store]":
        """The folders that hold grades and marks: an exam's parts, or else this one."""
        return [*self.parts.values()] or [self]

    @property
    def exam(self) -> "Store | None":
        folder = exam_folder(self.folder)
        return self._open(folder) if folder else None

    def _open(self, folder: Path) -> "Store | None":
        if folder not in self._related and self.exists(folder):
            self._related[folder] = Store(folder)
        store = self._related.get(folder)
        return store if store and store.has_setup else None

    # Setups and settings

    @property
    def has_setup(self) -> bool:
        return bool(self._db.run("SELECT 1 FROM setups LIMIT 1"))

    @property
    def _setup_id(self) -> int:
        rows = self._db.run("SELECT id FROM setups ORDER BY used DESC LIMIT 1")
        if not rows:
            raise GraderError(f"Nothing has been graded in {self.folder}. Run `grader grade`.")
        return int(rows[0][0])

    @property
    def setup(self) -> Setup:
        return setup_at(self._db, self._setup_id)

    @property
    def rubric(self) -> Rubric:
        return self.setup.rubric

    def use_setup(self, setup: Setup) -> None:
        """Grades made with any other setup are stale from now on."""
        self._db.run(
            """INSERT INTO setups (digest, used, record)
               VALUES (?, (SELECT coalesce(max(used), 0) + 1 FROM setups), ?)
               ON CONFLICT (digest) DO UPDATE SET used = excluded.used, record = excluded.record""",
            digest_for(self._db, setup),
            encode(setup),
        )

    def as_graded(self, setup: Setup) -> Setup:
        """With the prompts that its grades were given under, so a late essay is judged alike."""
        rows = self._db.run(
            """SELECT id FROM setups WHERE digest = ?
               AND id IN (SELECT setup FROM grades WHERE status = 'graded')""",
            digest_for(self._db, setup),
        )
        then = setup_at(self._db, rows[0][0]) if rows else setup
        bundled = tuple(name for name in setup.prompts if name not in edited_prompts(setup))
        return replace(setup, prompts=then.prompts, bundled=bundled)

    def setting(self, name: str) -> Any:
        """A choice that holds for the whole folder, whatever its setup; None if there is none."""
        rows = self._db.run("SELECT record FROM settings WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else None

    def save_setting(self, name: str, value: object) -> None:
        """`forget` does not look here, so the value must say nothing of any student."""
        self._db.run("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    def rewordings(self) -> dict[str, str]:
        """The teacher's words for the machine's stock notes. An empty text removes one."""
        return dict(self.setting(_REWORDED) or {})

    def reword_note(self, note: str, text: str | None) -> None:
        """In every margin, late work's too. None brings the machine's words back."""
        kept = {old: new for old, new in self.rewordings().items() if old != note}
        self.save_setting(_REWORDED, kept if text in (None, note) else kept | {note: text})

    # Essays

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
        query = f"SELECT record FROM {_PRESENT_DRAFT} WHERE ? OR NOT withdrawn ORDER BY position"
        return [self._db.decode(Essay, record) for (record,) in self._db.run(query, withdrawn)]

    def held(self) -> list[StoredEssay]:
        found = []
        query = f"SELECT id, draft, origin, withdrawn FROM {_PRESENT_DRAFT} ORDER BY position"
        for key, number, origin, withdrawn in self._db.run(query):
            drafts = tuple(self.submissions(key).values())
            earlier, present, later = drafts[: number - 1], drafts[number - 1], drafts[number:]
            found.append(StoredEssay(present, origin, bool(withdrawn), earlier, later))
        return found

    def submissions(self, essay_id: str) -> dict[int, Essay]:
        """Every version, by the number of its draft."""
        query = "SELECT draft, record FROM submissions WHERE essay = ? ORDER BY draft"
        return {n: self._db.decode(Essay, record) for n, record in self._db.run(query, essay_id)}

    # What else is kept under an essay's id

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
        with suppress(GraderError), self._db.transaction():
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

    def recall(self, request: str) -> str | None:
        """A reply that a language model has already given."""
        rows = self._db.run("SELECT record FROM replies WHERE request = ?", request)
        return str(rows[0][0]) if rows else None

    def remember(self, request: str, reply: str, essay_id: str | None = None) -> None:
        """`essay_id` is empty for a reply about no essay, and None where that is not known."""
        self._db.run("REPLACE INTO replies VALUES (?, ?, ?)", request, reply, essay_id)

    # Grades

    def save_grade(self, essay: Essay, grade: Grade) -> None:
        self._db.run(
            """INSERT INTO grades SELECT NULL, id, ?, ?, generation, ?, ?, ?
               FROM essays WHERE id = ?""",
            *(essay.digest, self._setup_id, grade.status, _now(), encode(grade), essay.id),
        )

    def graded_versions(self, setup: Setup) -> set[tuple[str, str]]:
        """The id and digest of each essay whose newest attempt under this setup gave a grade."""
        rows = self._db.run(
            """SELECT essay, grades.digest, status, max(grades.id) FROM grades
               JOIN essays ON essays.id = essay AND essays.generation = grades.generation
               WHERE setup = (SELECT id FROM setups WHERE digest = ?)
               GROUP BY essay, grades.digest""",
            digest_for(self._db, setup),
        )
        return {(key, version) for key, version, status, _ in rows if status == "graded"}

    def start_afresh(self, essay_ids: Collection[str]) -> None:
        """Have these essays asked about again. A fresh start that left some out is carried on."""
        with self._db.transaction():
            rows = self._db.run(
                """SELECT id, generation, EXISTS (SELECT 1 FROM grades WHERE essay = essays.id
                   AND generation = essays.generation AND status != 'failed') FROM essays"""
            )
            unfinished = [at for key, at, done in rows if key in essay_ids and at and not done]
            generation = max(unfinished, default=max(at for _, at, _ in rows) + 1)
            for key in essay_ids:
                self._db.run("UPDATE essays SET generation = ? WHERE id = ?", generation, key)

    def generation(self, essay_id: str) -> int:
        return int(self._db.run("SELECT generation FROM essays WHERE id = ?", essay_id)[0][0])

    def failed_regrades(self) -> dict[str, str]:
        """Why the newest attempt failed, for each essay whose earlier grade therefore stands."""
        rows = self._db.run(
            f"""SELECT essays.id, grades.record FROM {_PRESENT_DRAFT}
                JOIN grades ON grades.id = (SELECT max(id) {ATTEMPTS})
                WHERE grades.id != {STANDING_GRADE}""",
            setup=self._setup_id,
        )
        return {key: self._db.decode(Grade, record).error or "" for key, record in rows}

    def save_feedback(self, essay: Essay, feedback: Feedback) -> None:
        self._db.run(
            "REPLACE INTO feedback SELECT id, ?, ?, ? FROM essays WHERE id = ?",
            *(essay.digest, self._setup_id, encode(feedback), essay.id),
        )

    # Results

    def results(
        self, ids: Iterable[str] | None = None, *, withdrawn: bool = False
    ) -> Iterator[Result]:
        """One at a time, so that a year group needs no more memory than a class."""
        reader = ResultReader(self._db, self._setup_id, self.check(), self.rewordings())
        for key in self.ids(withdrawn=withdrawn) if ids is None else ids:
            result = reader.result(key)
            if result.rubric.parts:
                parts = {name: s.result(key) for name, s in self.parts.items() if s.holds(key)}
                result = ExamResult.of(result, parts)
            yield result

    def result(self, essay_id: str) -> Result:
        return next(self.results([essay_id]))

    # The teacher's marks

    def save_marks(
        self, marks: Mapping[str, Mark], *, drafts: Mapping[str, int] | None = None
    ) -> None:
        """Save all or none, each for the present text unless `drafts` names an earlier one.

        The ids must be known, and the scores in range.
        """
        with self._db.transaction():
            for essay_id, mark in marks.items():
                if essay_id not in (drafts or {}):
                    result = self.result(essay_id)
                    mark = result.pinned(without_shared_rows(mark, result.current_mark or Mark()))
                self._db.run(
                    """INSERT INTO marks SELECT NULL, id, coalesce((SELECT digest FROM submissions
                           WHERE essay = essays.id AND draft = ?), digest), ?, ?
                       FROM essays WHERE id = ?""",
                    (drafts or {}).get(essay_id),
                    *(self._setup_id, encode(replace(mark, saved_at=_now())), essay_id),
                )

    def marked_ids(self) -> list[str]:
        query = """SELECT id FROM essays WHERE NOT withdrawn
                   AND id IN (SELECT essay FROM marks) ORDER BY id"""
        return [key for (key,) in self._db.run(query)]

    def mark_history(self, essay_id: str) -> list[Mark]:
        """Oldest first."""
        return ResultReader(self._db, self._setup_id).mark_history(essay_id)

    # Calibration

    def calibration(self) -> Calibration | None:
        """The fit, if it was made with the current rubric and models."""
        rows = self._db.run("SELECT record FROM calibration WHERE setup = ?", self._setup_id)
        return upgraded_calibration(self._db.decode(Calibration, rows[0][0])) if rows else None

    @property
    def calibration_outdated(self) -> bool:
        return bool(self._db.run("SELECT 1 FROM calibration WHERE setup != ?", self._setup_id))

    def adjustments(self) -> tuple[dict[str, dict[str, float]], dict[str, tuple[float, float]]]:
        """The calibrated scores and their intervals, as `save_calibration` takes them."""
        rows = self._db.run(
            f"""SELECT essays.id, scores, interval FROM {_PRESENT_DRAFT}
                JOIN adjusted ON adjusted.grade = {STANDING_GRADE}""",
            setup=self._setup_id,
        )
        scores = {key: json.loads(found) for key, found, _ in rows if found != "{}"}
        return scores, {key: tuple(json.loads(found)) for key, _, found in rows if found}

    def save_calibration(
        self,
        calibration: Calibration | None,
        adjusted: Mapping[str, dict[str, float]],
        intervals: Mapping[str, tuple[float, float]] | None = None,
    ) -> None:
        """Replace the fit and every adjusted score at once. None removes them."""
        with self._db.transaction():
            self._db.run("DELETE FROM calibration")
            # An earlier draft keeps the scores that it was given.
            self._db.run(
                """DELETE FROM adjusted WHERE ? OR grade IN (SELECT grades.id FROM grades
                   JOIN essays ON essays.id = essay AND essays.digest = grades.digest)""",
                calibration is None,
            )
            setup_id = self._setup_id
            if calibration:
                self._db.run("INSERT INTO calibration VALUES (?, ?)", setup_id, encode(calibration))
            for essay_id in {*adjusted, *(self.ids() if calibration else ())}:
                interval = (intervals or {}).get(essay_id)
                self._db.run(
                    f"""INSERT INTO adjusted SELECT grades.id, :scores, :interval, :scale
                        FROM {_PRESENT_DRAFT} JOIN grades ON grades.id = {STANDING_GRADE}
                        WHERE essays.id = :essay AND status = 'graded'""",
                    setup=setup_id,
                    scores=json.dumps(adjusted.get(essay_id, {})),
                    scale=json.dumps(calibration.scale if calibration else ()),
                    interval=json.dumps(interval) if interval else None,
                    essay=essay_id,
                )

    # Whether the class has been checked

    def check(self) -> ClassCheck:
        fit = self.calibration()
        accepted = self.setting(_ACCEPTED)
        is_accepted = accepted is not None and accepted == self._acceptable()
        return ClassCheck(bool(fit and fit.agrees), is_accepted, self._failure())

    def save_failed_fit(self, why: str | None) -> None:
        """It holds the class until a later fit passes None. `why` names no student."""
        self.save_setting(_FAILED_FIT, why and [self._setup_id, why])

    def accept_class(self, accepted: bool = True) -> None:
        """The teacher takes the machine's grades as they stand, or takes that back."""
        for store in self.assignments:
            store.save_setting(_ACCEPTED, store._acceptable() if accepted else None)

    def _failure(self) -> str:
        setup_id, why = self.setting(_FAILED_FIT) or (None, "")
        return str(why) if setup_id == self._setup_id else ""

    def _acceptable(self) -> str:
        """Stands for what is accepted, so that this lapses with another rubric, model or fit."""
        fit = self.calibration()
        accepted = (self._setup_id, fit and (fit.marks, fit.qwk, fit.scale), self._failure())
        return digest(repr(accepted))


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
