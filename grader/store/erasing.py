"""Removing students from the database, down to its bytes."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

from grader.domain.essay import Essay, Flags
from grader.domain.mark import Calibration
from grader.domain.setup import Setup
from grader.store.database import Database, encode
from grader.store.migrations import untraced_replies
from grader.store.setups import setup_digest
from grader.text.runs import word_runs

_QUOTED = 6  # words in a row
_REMOVED = "[removed]"


def erase(db: Database, ids: Collection[str], class_flags: Mapping[str, Flags]) -> None:
    """`class_flags` are those of the class without them."""
    # Rows that were replaced long ago may linger in free pages. Those go first, so that a run
    # that is killed after the deletion has left nothing behind.
    db.run("PRAGMA secure_delete = ON")
    db.run("VACUUM")
    with db.transaction():
        _from_anchors(db, ids)
        _from_calibration(db, ids)
        for essay_id in ids:
            _own_rows(db, essay_id)
        if unowned := dict(db.run("SELECT request, record FROM replies WHERE essay IS NULL")):
            grades = (record for (record,) in db.run("SELECT record FROM grades"))
            for request in untraced_replies(unowned, grades):
                db.run("DELETE FROM replies WHERE request = ?", request)
        for (key,) in db.run("SELECT id FROM essays"):
            flags = json.dumps(class_flags.get(key, {}))
            db.run("UPDATE essays SET class_flags = ? WHERE id = ?", flags, key)
    db.run("VACUUM")


def _own_rows(db: Database, essay_id: str) -> None:
    db.run("DELETE FROM adjusted WHERE grade IN (SELECT id FROM grades WHERE essay = ?)", essay_id)
    db.run("DELETE FROM essays WHERE id = ?", essay_id)
    for (table,) in db.run(
        """SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS each
           WHERE tables.type = 'table' AND each.name = 'essay'"""
    ):
        db.run(f"DELETE FROM {table} WHERE essay = ?", essay_id)


def _from_calibration(db: Database, ids: Collection[str]) -> None:
    """The fitted weights stay, so that no classmate's score moves."""
    for row, record in db.run("SELECT rowid, record FROM calibration"):
        calibration = db.decode(Calibration, record)
        fit = dict(calibration.fit)
        if "held_out" in fit:
            fit["held_out"] = {key: each for key, each in fit["held_out"].items() if key not in ids}
        if "awaiting" in fit:
            fit["awaiting"] = [key for key in fit["awaiting"] if key not in ids]
        record = encode(replace(calibration, fit=fit))
        db.run("UPDATE calibration SET record = ? WHERE rowid = ?", record, row)


def _from_anchors(db: Database, ids: Collection[str]) -> None:
    """Classmates keep the grades that they were given beside these essays."""
    was_shown = False
    for key, record in db.run("SELECT id, record FROM setups ORDER BY used"):
        setup = db.decode(Setup, record)
        anchors = tuple(each for each in setup.anchors if each[0] not in ids)
        if anchors == setup.anchors:
            continue
        was_shown, setup = True, replace(setup, anchors=anchors)
        db.run("UPDATE setups SET record = ?1, digest = ?2 WHERE id = ?2", encode(setup), key)
        # Two setups may now be alike. The one that was used last takes the digest.
        db.run(
            """UPDATE setups SET digest = id
               WHERE digest = ? AND used < (SELECT used FROM setups WHERE id = ?)""",
            *(setup_digest(setup), key),
        )
        db.run("UPDATE OR IGNORE setups SET digest = ? WHERE id = ?", setup_digest(setup), key)
    if was_shown:
        _quotations_of(db, ids)


def _quotations_of(db: Database, ids: Collection[str]) -> None:
    """An Evaluator that was shown an essay as an example may have quoted it to a classmate."""
    theirs, others = set[tuple[str, ...]](), set[tuple[str, ...]]()
    for key, record in db.run("SELECT essay, record FROM submissions"):
        runs = word_runs(db.decode(Essay, record).text, _QUOTED)
        (theirs if key in ids else others).update(runs)
    theirs -= others

    def quotes(text: str) -> bool:
        return not theirs.isdisjoint(word_runs(text, _QUOTED))

    for table in ("grades", "feedback", "replies"):
        for row, record in db.run(f"SELECT rowid, record FROM {table}"):
            stored = json.loads(record)
            if (cleaned := _without(stored, quotes)) == stored:
                continue
            if table == "replies":
                db.run("DELETE FROM replies WHERE rowid = ?", row)
            else:
                db.run(f"UPDATE {table} SET record = ? WHERE rowid = ?", json.dumps(cleaned), row)


def _without(value: Any, unwanted: Callable[[str], bool]) -> Any:
    if isinstance(value, dict):
        return {key: _without(each, unwanted) for key, each in value.items()}
    if isinstance(value, list):
        return [_without(each, unwanted) for each in value]
    return _REMOVED if isinstance(value, str) and unwanted(value) else value
