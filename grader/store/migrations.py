"""All that reads what an earlier release stored: its tables, records, standards and texts.

Tables are migrated once, when the folder is opened. Records are upgraded each time they are read.
"""

import json
import math
import re
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.domain.essay import Essay, digest
from grader.domain.grade import DimensionScore, Grade, Judged
from grader.domain.mark import Calibration, Mark
from grader.domain.rubric import Dimension, Rubric, floor, on_a_level
from grader.domain.setup import Setup
from grader.errors import GraderError
from grader.text.names import spellings

# Tables

APPLICATION_ID = 0x45475244  # "EGRD"

# STEPS[n] takes format n to format n + 1. A released step is never edited: add another.
# Each `record` is the JSON of a class in domain/.
STEPS: tuple[tuple[str, ...], ...] = (
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        # The current setup is the one whose `used` is highest.
        """CREATE TABLE setups (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE,
           used INTEGER NOT NULL, record TEXT NOT NULL)""",
        # An essay's generation rises when it is to be graded afresh, past every stored reply.
        """CREATE TABLE essays (position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
           digest TEXT NOT NULL, class_flags TEXT NOT NULL DEFAULT '{}',
           generation INTEGER NOT NULL DEFAULT 0)""",
        """CREATE TABLE submissions (essay TEXT NOT NULL, digest TEXT NOT NULL,
           record TEXT NOT NULL, PRIMARY KEY (essay, digest))""",
        """CREATE TABLE grades (id INTEGER PRIMARY KEY, essay TEXT NOT NULL, digest TEXT NOT NULL,
           setup INTEGER NOT NULL, generation INTEGER NOT NULL, status TEXT NOT NULL,
           saved_at TEXT NOT NULL, record TEXT NOT NULL)""",
        "CREATE INDEX grades_by_essay ON grades (essay, digest, setup, status)",
        """CREATE TABLE marks (id INTEGER PRIMARY KEY, essay TEXT NOT NULL, digest TEXT NOT NULL,
           setup INTEGER NOT NULL, record TEXT NOT NULL)""",
        "CREATE INDEX marks_by_essay ON marks (essay)",
        "CREATE TABLE calibration (setup INTEGER NOT NULL, record TEXT NOT NULL)",
        "CREATE TABLE adjusted (grade INTEGER PRIMARY KEY, scores TEXT NOT NULL)",
        "CREATE TABLE replies (request TEXT PRIMARY KEY, record TEXT NOT NULL)",
    ),
    (
        "ALTER TABLE essays ADD COLUMN origin TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE essays ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE essays ADD COLUMN penalty_waived INTEGER NOT NULL DEFAULT 0",
        # The digest of the text that a marking sheet last asked for.
        "ALTER TABLE essays ADD COLUMN on_sheet TEXT",
        "ALTER TABLE submissions ADD COLUMN draft INTEGER NOT NULL DEFAULT 1",
        """UPDATE submissions SET draft = (SELECT count(*) FROM submissions AS earlier
           WHERE earlier.essay = submissions.essay AND earlier.rowid <= submissions.rowid)""",
        "ALTER TABLE adjusted ADD COLUMN interval TEXT",
        # What is about one student has a column called `essay`, which is how `forget` finds it.
        "ALTER TABLE replies ADD COLUMN essay TEXT",
        """CREATE TABLE feedback (essay TEXT NOT NULL, digest TEXT NOT NULL, setup INTEGER NOT NULL,
           record TEXT NOT NULL, PRIMARY KEY (essay, digest, setup))""",
        """CREATE TABLE attachments (essay TEXT NOT NULL, digest TEXT NOT NULL, name TEXT NOT NULL,
           data BLOB NOT NULL, PRIMARY KEY (essay, digest, name))""",
        """CREATE TABLE matches (essay TEXT NOT NULL, lms TEXT NOT NULL, key TEXT NOT NULL,
           PRIMARY KEY (essay, lms))""",
        """CREATE TABLE exports (essay TEXT NOT NULL, path BLOB NOT NULL,
           PRIMARY KEY (path, essay))""",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, record TEXT NOT NULL)",
    ),
    (
        # Beside each essay's levels, so that an earlier draft keeps the grade that it was given.
        "ALTER TABLE adjusted ADD COLUMN scale TEXT NOT NULL DEFAULT '[]'",
    ),
)
FORMAT = len(STEPS)


def needs_migration(db: sqlite3.Connection, path: Path) -> bool:
    version = _version(db)
    ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise GraderError(f"{path} belongs to another program. Choose another results folder.")
    if version > FORMAT:
        raise GraderError(
            f"{path} is in format {version}, and this release reads up to format {FORMAT}. "
            "Upgrade essay-grader to open it."
        )
    return version < FORMAT


def migrate(db: sqlite3.Connection) -> None:
    """Bring the database up to date. The caller holds one transaction around all of it."""
    for step in STEPS[_version(db) :]:
        for statement in step:
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {FORMAT}")


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


# Setups and replies

# Digests of the prompts that came with formats 1 and 2, whose setups have no `bundled`.
_OLD_PROMPTS = ("6d751cd752908928", "859430c052945939", "c6ae0f1672e2204a", "b53415a418b002b9")


def was_bundled(prompt: str) -> bool:
    return digest(prompt)[:16] in _OLD_PROMPTS


def untraced_replies(replies: Mapping[str, str], grades: Iterable[str]) -> list[str]:
    """Format 1 tied no reply to its essay. These say something that is in none of the grades."""
    traced = {step["text"] for record in grades for step in json.loads(record)["trace"]}
    return [request for request, record in replies.items() if not _said_in(record) <= traced]


def _said_in(reply: str) -> set[str]:
    try:
        outcome = json.loads(reply)
        return {step["text"] for step in outcome.get("steps") or [outcome]}
    except (ValueError, LookupError, AttributeError):
        return {reply}


# Grades

_ADVICE = re.compile(r" ?To go higher: .*?(?= Words taken from the assigned text|$)")
_RANKING = re.compile(r" ?(?:It is strongest in|Work first on) .*?\.(?= |$)")
_CITATION = re.compile(r"\bQ(\d{1,3})\b")


def upgraded_grade(grade: Grade, setup: Setup) -> Grade:
    """Format 1 wrote advice and question numbers into the sentences of a reason or summary."""
    verdict = grade.verdict
    if verdict is None or all(each.judged for each in verdict.dimensions.values()):
        return grade
    summary, advice = _cut(_ADVICE, verdict.summary)
    summary, ranking = _cut(_RANKING, summary)
    scores = {
        each.id: _score(verdict.dimensions[each.id], each, setup)
        for each in setup.rubric.dimensions
        if each.id in verdict.dimensions
    }
    verdict = replace(verdict, summary=summary, ranking=ranking, advice=advice, dimensions=scores)
    return replace(grade, verdict=verdict)


def _score(found: DimensionScore, dimension: Dimension, setup: Setup) -> DimensionScore:
    if found.judged:
        return found
    reason, advice = _cut(_ADVICE, found.reason)
    informing = setup.rubric.question_numbers(dimension)
    cited = [n for n in informing if str(n) in _CITATION.findall(reason)]
    judged: Judged = "read"
    if setup.models["Evaluator"] == "builtin":
        judged = "measured" if dimension.judge_from == "essay" else "estimated"
    questions = tuple(cited or informing)
    return replace(found, reason=reason, advice=advice, questions=questions, judged=judged)


def _cut(pattern: re.Pattern[str], text: str) -> tuple[str, str]:
    return pattern.sub("", text).strip(), "".join(pattern.findall(text)).strip()


# Calibrations and standards

_FAIR_QWK = 0.5


def upgraded_calibration(fit: Calibration) -> Calibration:
    """An earlier release applied every fit. One releases its class only if it did fairly well."""
    if fit.agrees is not None:
        return fit
    return replace(fit, agrees=bool(fit.inherited) or (fit.marks >= 5 and fit.qwk >= _FAIR_QWK))


def upgraded_fit(record: dict[str, Any]) -> dict[str, Any]:
    """A `Calibration.fit` of format 1 holds its one regression directly."""
    if "model" in record:
        return record
    term = {"share": 1, "essays": 0, "columns": record["columns"], "line": record["line"]}
    return record | {"model": {"terms": [term], "shift": 0, "marks": 0}}


def standard_agrees(agrees: bool | None, qwk: float) -> bool:
    """A standard's file of format 1 does not say whether it released its own class."""
    return qwk >= _FAIR_QWK if agrees is None else agrees


# Marks


def upgraded_mark(mark: Mark, rubric: Rubric) -> Mark:
    """Earlier releases had no scale, and format 2 shared a typed total out among the rows."""
    if mark.score is None:
        return replace(mark, scale=()) if mark.scale is None and mark.is_whole(rubric) else mark
    if mark.levels or not mark.under_total:
        return mark
    return replace(mark, levels=_rows_under(mark.score, mark, rubric))


def without_shared_rows(mark: Mark, before: Mark) -> Mark:
    """Those shared-out rows last only until the teacher changes a score."""
    is_changed = mark.under_total and not mark.same_scores(before)
    return replace(mark, levels={}, under_total={}) if is_changed else mark


def _rows_under(total: float, mark: Mark, rubric: Rubric) -> dict[str, float]:
    scores = mark.under_total | mark.dimensions
    if all(each.id in scores for each in rubric.dimensions):
        before = rubric.total(scores)
        if total not in (before, rubric.rounded(before)):
            scores = _shared_out(rubric, total, scores, mark.dimensions)
    scores = {key: round(score, 2) for key, score in scores.items()}
    return _on_levels(rubric, total, scores, mark.dimensions) if rubric.whole_levels else scores


def _on_levels(
    rubric: Rubric, total: float, shared: Mapping[str, float], fixed: Mapping[str, float]
) -> dict[str, float]:
    """Shared-out scores, each on the level above or below it, to come nearest to the total."""
    free = [each for each in rubric.dimensions if each.id in shared and each.id not in fixed]
    scores = {each.id: on_a_level(each, shared[each.id]) for each in free} | dict(fixed)
    if len(scores) < len(rubric.dimensions):
        return scores
    # Those that rounding moved furthest are the first to be rounded the other way.
    for each in sorted(free, key=lambda each: -abs(scores[each.id] - shared[each.id]) / each.top):
        other = scores | {each.id: _other_side(each, shared[each.id])}
        if abs(rubric.total(other) - total) < abs(rubric.total(scores) - total):
            scores = other
    return scores


def _other_side(dimension: Dimension, score: float) -> float:
    nearest = on_a_level(dimension, score)
    ends = [end for level in dimension.levels for end in (floor(level), level.score)]
    stops = {on_a_level(dimension, each) for each in (*ends, math.floor(score), math.ceil(score))}
    beyond = (each for each in stops if (each - score) * (nearest - score) < 0)
    return min(beyond, key=lambda each: abs(each - score), default=nearest)


def _shared_out(
    rubric: Rubric, total: float, scores: Mapping[str, float], fixed: Mapping[str, float]
) -> dict[str, float]:
    """Each score is moved the same share of the way to its end, to give this total."""
    before = rubric.total(scores)
    ends = {each.id: each.top if total > before else each.bottom for each in rubric.dimensions}
    ends |= fixed
    room = rubric.total(ends) - before
    share = min((total - before) / room, 1) if room else 0
    return {
        key: score + share * (ends[key] - score) for key, score in scores.items() if key in ends
    }


# Essays' texts

_UNMARKED = re.compile(r"""[“”"^]|(?<!\w)['‘’]|['‘’](?!\w)|^> """, re.MULTILINE)


def in_stored_form(essay: Essay, drafts: Sequence[Essay]) -> Essay:
    """Earlier releases put [Name] for a name, and marked neither block quotations nor powers.

    Such a text, handed in again, keeps that form, and with it its grades, marks and paid replies.
    """
    for stored in drafts:
        if stored.text == essay.text:
            break
        if not stored.as_written and _reads_as(essay, stored):
            return replace(essay, text=stored.text, as_written=False)
    return essay


def _reads_as(essay: Essay, stored: Essay) -> bool:
    text = _UNMARKED.sub("", essay.text)
    first, *rest = _UNMARKED.sub("", stored.text).split("[Name]")
    if not (rest and text.startswith(first)):
        return text == first and not rest
    # Each name ends where the next piece first fits, so that no search can run long.
    pattern = "".join(f"(?>(.{{1,200}}?){re.escape(each)})" for each in rest[:-1])
    found = re.fullmatch(f"{pattern}(.{{1,200}}){re.escape(rest[-1])}", text[len(first) :])
    said = (essay.student, essay.id, *essay.aliases, stored.student, stored.id)
    known = " ".join(spellings(" ".join(filter(None, said))))
    return found is not None and all(
        len(word) == 1 or any(each in known for each in spellings(word))
        for name in found.groups()
        if not re.fullmatch(r"\S*[\d@]\S*", name)
        for word in re.findall(r"[^\W_]+", name)
    )
