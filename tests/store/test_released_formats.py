"""What a user stored opens whole. The files in fixtures/format-N are never remade."""

import json
import os
import shutil
import sqlite3
from dataclasses import replace
from pathlib import Path

import pytest
from pydantic import TypeAdapter
from typer.testing import CliRunner

from grader import GraderError, load_results, load_rubric
from grader.cli import app
from grader.engines.llm.guard import Outcome
from grader.store import Store, migrations

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "old")


def holds(now, then):
    """Later releases may add fields, but every old one keeps its value."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def run(*words):
    done = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def test_every_essay_shows_as_it_did(folder):
    shown = map(json.loads, run("show", folder, "--json", "--trace").splitlines())
    stored = [*map(json.loads, (folder / "shown.jsonl").read_text(encoding="utf-8").splitlines())]
    assert {each["status"] for each in stored} == {"graded", "failed", "skipped", "stale"}
    for now, then, result in zip(shown, stored, load_results(folder), strict=True):
        # A remark that was written for a score which has since moved is kept, but may not be shown.
        moved = [key for key, score in result.model_scores.items() if result.scores[key] != score]
        for key in moved:
            reason = then["dimensions"][key].pop("reason")
            assert reason == (
                result.dimensions[key].reason or result.verdict.dimensions[key].reason
            )
        if moved:
            assert then.pop("summary") in (result.summary, result.verdict.summary)
        assert holds(now, then), now


def test_marks_calibration_and_rubric_are_kept(folder):
    with Store(folder) as store:
        assert [each.kind for each in store.mark_history("ann")] == ["independent", "edited"]
        assert store.result("eli").mark.stale
        assert store.calibration().marks == 3
        assert store.rubric == load_rubric(folder / "flood.yaml")
    run("export", folder, "--to", "xlsx", "--output", folder / "class.xlsx")
    run("calibrate", folder)
    calibrated = [each.id for each in load_results(folder) if each.basis == "calibrated"]
    assert calibrated == ["dev", "eli"]


def test_stored_replies_are_still_understood(folder):
    with sqlite3.connect(folder / "grades.db") as db:
        keys = [key for (key,) in db.execute("SELECT request FROM replies")]
    with Store(folder) as store:
        outcomes = [TypeAdapter(Outcome).validate_json(store.recall(key)) for key in keys]
    assert outcomes and all(each.text for each in outcomes)


def test_a_migration_that_fails_changes_nothing(folder, monkeypatch):
    broken = ("DELETE FROM marks", "ALTER TABLE missing ADD COLUMN note")
    monkeypatch.setattr(migrations, "STEPS", (*migrations.STEPS, broken))
    monkeypatch.setattr(migrations, "FORMAT", migrations.FORMAT + 1)
    with pytest.raises(GraderError):
        Store(folder)
    assert (folder / "grades.db").read_bytes() == (FORMAT_1 / "grades.db").read_bytes()


def test_format_2_opens_whole(tmp_path):
    folder = shutil.copytree(FORMAT_1.with_name("format-2"), tmp_path / "old")
    stored = (folder / "shown.jsonl").read_text(encoding="utf-8").splitlines()
    for now, then in zip(run("show", folder, "--json").splitlines(), stored, strict=True):
        assert holds(json.loads(now), json.loads(then)), now
    with Store(folder) as store:
        ann = store.result("ann")
        assert [each.score for each in ann.drafts] == [30, 40]
        assert store.attached(ann.essay, "page-1") == b"a picture"
        assert (ann.tutored.summary, store.matches("canvas")) == ("Better.", {"ann": "48213"})
        assert store.exports(["ann"]) == [folder.resolve() / "class.xlsx"]
        assert len(store.graded_versions(store.setup)) == 6


@pytest.mark.parametrize("name", ["plain", "whole", "own"])
def test_totals_that_format_2_shared_among_the_rows_move_no_score(tmp_path, name):
    """The rubrics are an ordinary one, one with whole levels, and one with a teacher's row."""
    folder = shutil.copytree(FORMAT_1.with_name("format-2-totals") / name, tmp_path / "old")
    stored = (folder / "shown.jsonl").read_text(encoding="utf-8").splitlines()
    with Store(folder) as store:
        for result, then in zip(store.results(), stored, strict=True):
            assert holds(result.to_json(), json.loads(then)), result.id
        assert store.result("gus").held.keys() - {"teacher_row"} == {"stale_mark"}
        assert store.check().agreed
        # Such rows are nobody's judgement, so they are ticked only once she gives another total.
        assert store.result("bob").handout.rows["CL"].level is None
        store.save_marks({"bob": replace(store.result("bob").mark, score=72)})
        assert (
            store.result("bob").handout.rows["CL"].score == store.result("bob").machine_scores["CL"]
        )


def test_format_1_opens_where_it_cannot_be_written(folder, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # no permission stops the root user
    assert len(load_results(folder)) == 9
    with Store(folder) as store, pytest.raises(GraderError, match="read-only"):
        store.waive_penalty("ann", True)
    assert (folder / "grades.db").read_bytes() == (FORMAT_1 / "grades.db").read_bytes()
