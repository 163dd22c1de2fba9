"""An essay's rows, put together as a `Result`."""

import json
from dataclasses import dataclass, field, replace

from grader.domain.drafts import Draft
from grader.domain.essay import Essay
from grader.domain.feedback import Feedback
from grader.domain.grade import Grade
from grader.domain.house_rules import lateness_flags
from grader.domain.mark import ClassCheck, Mark
from grader.domain.pairing import rescaled
from grader.domain.result import Result
from grader.errors import GraderError
from grader.store.database import Database
from grader.store.migrations import upgraded_grade, upgraded_mark
from grader.store.setups import setup_at
from grader.text.display import command

ATTEMPTS = "FROM grades WHERE essay = essays.id AND digest = submissions.digest AND setup = :setup"
# A failed attempt never takes the place of a grade of the same text under the same setup.
STANDING_GRADE = f"(SELECT id {ATTEMPTS} ORDER BY status = 'graded' DESC, id DESC LIMIT 1)"
_RESULT = f"""
    SELECT submissions.record AS essay, draft, class_flags, withdrawn, penalty_waived,
        grades.record AS grade, adjusted.scores, adjusted.interval, adjusted.scale,
        feedback.record AS feedback,
        EXISTS (SELECT 1 FROM grades WHERE essay = essays.id AND digest = submissions.digest
                AND status = 'graded') AS graded_before,
        marks.record AS mark, marks.setup AS mark_setup, marks.digest != submissions.digest AS stale
    FROM essays JOIN submissions ON submissions.essay = essays.id
        AND submissions.digest = coalesce(:earlier, essays.digest)
    LEFT JOIN grades ON grades.id = {STANDING_GRADE}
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
_MARKS = """
    SELECT record, setup, marks.digest != essays.digest FROM marks JOIN essays ON essay = essays.id
    WHERE essay = ?1"""
# The teacher's last word on each text under each setup, newest first.
_LAST_WORDS = f"""{_MARKS}
    AND marks.id IN (SELECT max(id) FROM marks WHERE essay = ?1 GROUP BY digest, setup)
    ORDER BY marks.id DESC"""


@dataclass(frozen=True)
class ResultReader:
    """Holds what is the same for the whole class, so that it is read only once."""

    db: Database
    setup_id: int
    check: ClassCheck = field(default_factory=ClassCheck)
    reworded: dict[str, str] = field(default_factory=dict)

    def result(self, essay_id: str, earlier: str | None = None) -> Result:
        """`earlier` is the digest of a text to read in place of the present one."""
        rows = self.db.run(_RESULT, setup=self.setup_id, essay=essay_id, earlier=earlier)
        if not rows:
            listing = command("show", self.db.path.parent)
            raise GraderError(f"There is no essay {essay_id!r} here. `{listing}` lists the ids.")
        [row], setup, decode = rows, setup_at(self.db, self.setup_id), self.db.decode
        shows_drafts = earlier is None and not setup.rubric.parts
        essay = decode(Essay, row["essay"])
        mark = row["mark"] and self._mark(row["mark"], row["mark_setup"], row["stale"])
        if essay.team and (row["stale"] or not mark):
            mark = self._teams_mark(essay) or mark
        doubts = {} if row["penalty_waived"] else lateness_flags(essay, setup.rubric)
        return Result(
            essay=essay.flagged(doubts),
            rubric=setup.rubric,
            grade=upgraded_grade(decode(Grade, row["grade"]), setup) if row["grade"] else None,
            graded_before=bool(row["graded_before"]),
            adjusted=json.loads(row["scores"] or "{}") or None,
            scale=tuple(map(tuple, json.loads(row["scale"] or "[]"))),
            # A run that was killed may have left a grade that the fit has not reached.
            check=self.check if row["scores"] else replace(self.check, agreed=False),
            reworded=self.reworded,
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

    def mark_history(self, essay_id: str) -> list[Mark]:
        return [self._mark(*row) for row in self.db.run(f"{_MARKS} ORDER BY marks.id", essay_id)]

    def _drafts(self, essay_id: str, standing: int) -> tuple[Draft, ...]:
        drafts = []
        for version, graded_with in self.db.run(_EARLIER, essay_id, standing):
            setup_id = graded_with or self.setup_id
            then = replace(self, setup_id=setup_id, check=ClassCheck())
            draft = then.result(essay_id, version).drafts[-1]
            drafts.append(replace(draft, setup=0 if setup_id == self.setup_id else setup_id))
        return tuple(each for each in drafts if each.essay.text or each.essay.blank)

    def _teams_mark(self, essay: Essay) -> Mark | None:
        """The mark of the first member to be given one. It teaches calibration only once."""
        rows = self.db.run(_TEAMS_MARK, essay.digest, essay.team)
        return replace(self._mark(*rows[0]), kind="accepted") if rows else None

    def _earlier_mark(self, essay_id: str) -> Mark | None:
        marks = (self._mark(*row) for row in self.db.run(_LAST_WORDS, essay_id))
        return next((each for each in marks if each.stale and each.had_scores), None)

    def _mark(self, record: str, setup_id: int, other_text: bool = False) -> Mark:
        mark = replace(self.db.decode(Mark, record), stale=False, changed=None)
        then, now = setup_at(self.db, setup_id).rubric, setup_at(self.db, self.setup_id).rubric
        mark = rescaled(upgraded_mark(mark, then), then, now)
        return replace(mark, stale=True, changed="essay") if other_text else mark
