"""One assignment's grades, marks and calibration. Only `forget` deletes a grade or a mark.

A grade or mark belongs to one essay id, one text (by its digest) and one setup.
"""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import fields, replace
from datetime import UTC, datetime
from pathlib import Path

from grader.domain.drafts import Draft
from grader.domain.essay import Essay, Flags, digest
from grader.domain.exam import ExamResult, interval_of, standing_part
from grader.domain.feedback import Feedback
from grader.domain.grade import Grade
from grader.domain.house_rules import lateness_flags
from grader.domain.mark import Calibration, ClassCheck, Mark
from grader.domain.result import Result
from grader.domain.rubric import Rubric
from grader.domain.setup import Setup
from grader.store.database import encode
from grader.store.essays import PRESENT_DRAFT, EssayStore
from grader.store.folder import exam_folder, part_folder
from grader.store.rescaling import rescaled
from grader.store.upgrade import upgraded, upgraded_calibration, upgraded_mark

_ATTEMPTS = "FROM grades WHERE essay = essays.id AND digest = submissions.digest AND setup = :setup"
# A failed attempt never takes the place of a grade of the same text under the same setup.
_STANDING_GRADE = f"(SELECT id {_ATTEMPTS} ORDER BY status = 'graded' DESC, id DESC LIMIT 1)"
_RESULT = f"""
    SELECT submissions.record AS essay, draft, class_flags, withdrawn, penalty_waived,
        grades.record AS grade, adjusted.scores, adjusted.interval, adjusted.scale,
        feedback.record AS feedback,
        EXISTS (SELECT 1 FROM grades WHERE essay = essays.id AND digest = submissions.digest
                AND status = 'graded') AS graded_before,
        marks.record AS mark, marks.setup AS mark_setup, marks.digest != submissions.digest AS stale
    FROM essays JOIN submissions ON submissions.essay = essays.id
        AND submissions.digest = coalesce(:earlier, essays.digest)
    LEFT JOIN grades ON grades.id = {_STANDING_GRADE}
    LEFT JOIN adjusted ON adjusted.grade = grades.id
    LEFT JOIN feedback ON (feedback.essay, feedback.digest, feedback.setup)
        = (essays.id, submissions.digest, :setup)
    LEFT JOIN marks ON marks.id = (SELECT max(id) FROM marks
        WHERE essay = essays.id AND digest = coalesce(:earlier, digest))
    WHERE essays.id = :essay"""
# Each other text, and the setup that it was last graded with.
_EARLIER = """
    SELECT digest, (SELECT setup FROM grades WHERE essay = ?1 AND digest = submissions.digest
                    ORDER BY status = 'graded' DESC, id DESC LIMIT 1)
    FROM submissions WHERE essay = ?1 AND draft != ?2 ORDER BY draft"""
_TEAMS_MARK = """
    SELECT marks.record, setup FROM marks JOIN submissions USING (essay, digest)
    WHERE digest = ? AND json_extract(submissions.record, '$.team') = ?
    ORDER BY (SELECT min(id) FROM marks AS own WHERE (essay, digest) = (marks.essay, marks.digest)),
        marks.id DESC LIMIT 1"""
# The teacher's last word on each text under each setup, newest first.
_LAST_WORDS = """
    SELECT record, setup, marks.digest != essays.digest FROM marks JOIN essays ON essay = essays.id
    WHERE marks.id IN (SELECT max(id) FROM marks WHERE essay = ? GROUP BY digest, setup)
    ORDER BY marks.id DESC"""
_ACCEPTED, _FAILED_FIT = "class accepted", "failed fit"  # the names of the folder's settings


class Store(EssayStore):
    def __init__(self, folder: Path | str, *, create: bool = False) -> None:
        super().__init__(folder, create=create)
        self._related: dict[Path, Store] = {}

    def close(self) -> None:
        for store in self._related.values():
            store.close()
        super().close()

    # An exam keeps whole scripts, and each of its parts is an assignment in a folder of its own.

    @property
    def parts(self) -> "dict[str, Store]":
        """By name, in the exam's order. A part that no run has reached has none."""
        found = {p.name: self._open(part_folder(self.folder, p)) for p in self.rubric.parts}
        return {name: store for name, store in found.items() if store}

    @property
    def exam(self) -> "Store | None":
        folder = exam_folder(self.folder)
        return self._open(folder) if folder else None

    def _open(self, folder: Path) -> "Store | None":
        if folder not in self._related and self.exists(folder):
            self._related[folder] = Store(folder)
        store = self._related.get(folder)
        return store if store and store.has_setup else None

    def _with_parts(self, whole: Result, doubts: Flags) -> ExamResult:
        """An exam is held through its parts, so they carry the `doubts` about the whole."""
        stores, parts = self.parts, {}
        for part in whole.rubric.parts:
            store = stores.get(part.name)
            stored = store.result(whole.id) if store and store.holds(whole.id) else None
            standing = standing_part(whole.essay, part, stored)
            parts[part.name] = replace(standing, essay=standing.essay.flagged(doubts))
        known = {each.name: getattr(whole, each.name) for each in fields(whole)}
        return replace(ExamResult(**known), interval=interval_of(parts), part_results=parts)

    # Grades

    def save_grade(self, essay: Essay, grade: Grade) -> None:
        self._db.run(
            """INSERT INTO grades SELECT NULL, id, ?, ?, generation, ?, ?, ?
               FROM essays WHERE id = ?""",
            *(essay.digest, self._setup_id(), grade.status, _now(), encode(grade), essay.id),
        )

    def graded_versions(self, setup: Setup) -> set[tuple[str, str]]:
        """The id and digest of each essay whose newest attempt under this setup gave a grade."""
        rows = self._db.run(
            """SELECT essay, grades.digest, status, max(grades.id) FROM grades
               JOIN essays ON essays.id = essay AND essays.generation = grades.generation
               WHERE setup = (SELECT id FROM setups WHERE digest = ?)
               GROUP BY essay, grades.digest""",
            self._digest_for(setup),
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
        rows = self._db.named(
            f"""SELECT essays.id, grades.record FROM {PRESENT_DRAFT}
                JOIN grades ON grades.id = (SELECT max(id) {_ATTEMPTS})
                WHERE grades.id != {_STANDING_GRADE}""",
            setup=self._setup_id(),
        )
        return {key: self._db.decode(Grade, record).error or "" for key, record in rows}

    def save_feedback(self, essay: Essay, feedback: Feedback) -> None:
        self._db.run(
            "REPLACE INTO feedback SELECT id, ?, ?, ? FROM essays WHERE id = ?",
            *(essay.digest, self._setup_id(), encode(feedback), essay.id),
        )

    # Results

    def results(
        self, ids: Iterable[str] | None = None, *, withdrawn: bool = False
    ) -> Iterator[Result]:
        """One at a time, so that a year group needs no more memory than a class."""
        setup_id, check = self._setup_id(), self.check()
        for essay_id in self.ids(withdrawn=withdrawn) if ids is None else ids:
            yield self._result(essay_id, setup_id, check)

    def result(self, essay_id: str) -> Result:
        return self._result(essay_id, self._setup_id(), self.check())

    def _result(
        self, essay_id: str, setup_id: int, check: ClassCheck, earlier: str | None = None
    ) -> Result:
        """`earlier` is the digest of a text to read in place of the present one."""
        rows = self._db.named(_RESULT, setup=setup_id, essay=essay_id, earlier=earlier)
        if not rows:
            raise self._unknown(essay_id)
        [row], setup, decode = rows, self._setup(setup_id), self._db.decode
        shows_drafts = earlier is None and not setup.rubric.parts
        essay = decode(Essay, row["essay"])
        mark = row["mark"] and self._mark(
            setup.rubric, row["mark"], row["mark_setup"], row["stale"]
        )
        if essay.team and (row["stale"] or not mark):
            mark = self._teams_mark(essay, setup.rubric) or mark
        doubts = {} if row["penalty_waived"] else lateness_flags(essay, setup.rubric)
        result = Result(
            essay=essay.flagged(doubts),
            rubric=setup.rubric,
            grade=upgraded(decode(Grade, row["grade"]), setup) if row["grade"] else None,
            graded_before=bool(row["graded_before"]),
            adjusted=json.loads(row["scores"] or "{}") or None,
            scale=tuple(map(tuple, json.loads(row["scale"] or "[]"))),
            # A run that was killed may have left a grade that the fit has not reached.
            check=check if row["scores"] else replace(check, agreed=False),
            reworded=self.rewordings(),
            interval=tuple(json.loads(row["interval"])) if row["interval"] else None,
            mark=mark,
            class_flags=json.loads(row["class_flags"]),
            tutored=decode(Feedback, row["feedback"]) if row["feedback"] else None,
            withdrawn=bool(row["withdrawn"]),
            penalty_waived=bool(row["penalty_waived"]),
            draft=row["draft"],
            earlier=self._drafts(essay_id, row["draft"]) if shows_drafts else (),
            earlier_mark=self._earlier_mark(essay_id) if row["mark"] and earlier is None else None,
        )
        return self._with_parts(result, doubts) if setup.rubric.parts else result

    def _drafts(self, essay_id: str, standing: int) -> tuple[Draft, ...]:
        present, drafts = self._setup_id(), []
        for version, graded_with in self._db.run(_EARLIER, essay_id, standing):
            setup_id = graded_with or present
            draft = self._result(essay_id, setup_id, ClassCheck(), version).drafts[-1]
            drafts.append(replace(draft, setup=0 if setup_id == present else setup_id))
        return tuple(each for each in drafts if each.essay.text or each.essay.blank)

    def _teams_mark(self, essay: Essay, rubric: Rubric) -> Mark | None:
        """The mark of the first member to be given one. It teaches calibration only once."""
        rows = self._db.run(_TEAMS_MARK, essay.digest, essay.team)
        return (
            replace(self._mark(rubric, rows[0][0], rows[0][1], 0), kind="accepted")
            if rows
            else None
        )

    def _earlier_mark(self, essay_id: str) -> Mark | None:
        marks = (self._mark(self.rubric, *row) for row in self._db.run(_LAST_WORDS, essay_id))
        return next((each for each in marks if each.stale and each.had_scores), None)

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
                    mark = self.result(essay_id).pinned(mark)
                self._db.run(
                    """INSERT INTO marks SELECT NULL, id, coalesce((SELECT digest FROM submissions
                           WHERE essay = essays.id AND draft = ?), digest), ?, ?
                       FROM essays WHERE id = ?""",
                    (drafts or {}).get(essay_id),
                    *(self._setup_id(), encode(replace(mark, saved_at=_now())), essay_id),
                )

    def marked_ids(self) -> list[str]:
        query = """SELECT id FROM essays WHERE NOT withdrawn
                   AND id IN (SELECT essay FROM marks) ORDER BY id"""
        return [key for (key,) in self._db.run(query)]

    def mark_history(self, essay_id: str) -> list[Mark]:
        """Oldest first."""
        rows = self._db.run(
            """SELECT record, setup, marks.digest != essays.digest
               FROM marks JOIN essays ON essay = essays.id WHERE essay = ? ORDER BY marks.id""",
            essay_id,
        )
        return [self._mark(self.rubric, *row) for row in rows]

    def _mark(self, rubric: Rubric, record: str, setup_id: int, other_text: int) -> Mark:
        mark = replace(self._db.decode(Mark, record), stale=False, changed=None)
        then = self._setup(setup_id).rubric
        mark = rescaled(upgraded_mark(mark, then), then, rubric)
        return replace(mark, stale=True, changed="essay") if other_text else mark

    # Calibration

    def calibration(self) -> Calibration | None:
        """The fit, if it was made with the current rubric and models."""
        rows = self._db.run("SELECT record FROM calibration WHERE setup = ?", self._setup_id())
        return upgraded_calibration(self._db.decode(Calibration, rows[0][0])) if rows else None

    @property
    def calibration_outdated(self) -> bool:
        return bool(self._db.run("SELECT 1 FROM calibration WHERE setup != ?", self._setup_id()))

    def adjustments(self) -> tuple[dict[str, dict[str, float]], dict[str, tuple[float, float]]]:
        """The calibrated scores and their intervals, as `save_calibration` takes them."""
        rows = self._db.named(
            f"""SELECT essays.id, scores, interval FROM {PRESENT_DRAFT}
                JOIN adjusted ON adjusted.grade = {_STANDING_GRADE}""",
            setup=self._setup_id(),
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
            setup_id = self._setup_id()
            if calibration:
                self._db.run("INSERT INTO calibration VALUES (?, ?)", setup_id, encode(calibration))
            for essay_id in {*adjusted, *(self.ids() if calibration else ())}:
                interval = (intervals or {}).get(essay_id)
                self._db.named(
                    f"""INSERT INTO adjusted SELECT grades.id, :scores, :interval, :scale
                        FROM {PRESENT_DRAFT} JOIN grades ON grades.id = {_STANDING_GRADE}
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
        self.save_setting(_FAILED_FIT, why and [self._setup_id(), why])

    def accept_class(self, accepted: bool = True) -> None:
        """The teacher takes the machine's grades as they stand, or takes that back."""
        for store in self.parts.values() or [self]:
            store.save_setting(_ACCEPTED, store._acceptable() if accepted else None)

    def _failure(self) -> str:
        setup_id, why = self.setting(_FAILED_FIT) or (None, "")
        return str(why) if setup_id == self._setup_id() else ""

    def _acceptable(self) -> str:
        """Stands for what she accepts, so that it lapses with another rubric, model or fit."""
        fit = self.calibration()
        return digest(
            repr((self._setup_id(), fit and (fit.marks, fit.qwk, fit.scale), self._failure()))
        )


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
