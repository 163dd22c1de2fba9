"""`grader grade` and `grader show`, as a teacher runs them."""

import csv
import json
import re
import subprocess
import sys

import pytest

import grader as api
from grader.files.disk import bundled
from tests.support.classroom import ESSAY
from tests.support.scripted import block

FIELDS = {"id", "student", "source", "words", "status", "error", "score", "out_of", "basis"}
FIELDS |= {"dimensions", "summary", "flags", "flag_reasons", "transcript", "usage"}


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_the_samples_grade_with_no_key_and_the_same_alone_as_in_a_class(grader_process, tmp_path):
    done = grader_process("grade", bundled("essays"), "--rubric", "ai-grading")
    folder = tmp_path / "results" / "ai-grading" / "essays"
    assert done.stderr.count("provisional") == 1 and "grader review" in done.stderr
    shown = {each["id"]: each for each in lines(grader_process("show", folder, "--json"))}
    with (folder / "scores.csv").open(encoding="utf-8-sig") as sheet:
        assert {row["id"]: float(row["score"]) for row in csv.DictReader(sheet)} == {
            key: each["score"] for key, each in shown.items()
        }
    assert {row["judged"] for each in shown.values() for row in each["dimensions"].values()} == {
        "read",
        "measured",
    }
    assert len(shown) == 6 and all(key in done.stdout for key in shown)
    assert all(each.keys() >= FIELDS and len(each["transcript"]) == 14 for each in shown.values())
    assert shown["okafor"]["score"] > shown["marsh"]["score"] > shown["tanaka"]["score"]
    [alone] = api.grade(bundled("essays") / "okafor.md", "ai-grading", out=tmp_path / "o").results()
    assert alone.to_json()["dimensions"] == shown["okafor"]["dimensions"]
    quotes = [quote for each in alone.dimensions.values() for quote in each.quotes]
    assert quotes and all(quote in alone.essay.text for quote in quotes)


def test_one_essay_from_stdin_shows_its_examination_and_stays_plain_text(grader, classroom):
    classroom.server.answer("Student", 'It says "[/bold] [red]Listen" \x1b[2J\x1b]0;title\x07.')
    classroom.server.answer("Evaluator", "A draft.", block({"WHY": 3, "FIX": 1}, summary="[/x]"))
    arguments = classroom.command()
    arguments[1] = "-"
    done = grader(*arguments, stdin=f"[/bold] [red]Listen. {ESSAY}")
    order = ["Examiner: Why", "Student: It says", "Causes (WHY): 3/4", "Total: 62.5/100", "[/x]"]
    positions = [done.stdout.index(text) for text in order]
    assert positions == sorted(positions)
    assert "“[/bold] [red]Listen”" in done.stdout and "\x1b" not in done.stdout
    assert re.search(r"7 calls, [\d,]+ tokens in \(0 cached\), \d+ out, cost unknown", done.stderr)
    trace = grader("show", classroom.out, "--trace").stdout
    assert "Evaluator (rejected)" in trace and "A draft." in trace and "\x1b" not in trace


def test_json_keeps_input_order_and_an_ungraded_essay_exits_1(grader, classroom):
    with (sheet := classroom.essays / "class.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("id", "text"), ("12E45", ESSAY), ("9", ""), ("007", ESSAY)])
    arguments = classroom.command("--json")
    arguments[1] = sheet
    found = lines(grader(*arguments, expect=1))
    assert [(each["id"], each["status"], each["score"]) for each in found] == [
        ("12E45", "graded", 75),
        ("9", "skipped", None),
        ("007", "graded", 75),
    ]
    assert found[1]["error"] and "near_duplicate" in found[2]["flags"]


def test_a_dry_run_lists_and_estimates_but_calls_and_saves_nothing(grader, classroom):
    classroom.fill(3)
    classroom.hand_in("blank", "")
    done = grader(*classroom.command("--dry-run", model="openai:gpt-4o-mini"))
    assert re.search(r"s002 +\d+ +to grade", done.stdout) and "would be skipped" in done.stdout
    assert classroom.server.calls == [] and not classroom.out.exists()
    calls, tokens = re.search(r"(\d+) calls, ([\d,]+) tokens in.*\$0\.\d+", done.stdout).groups()
    spent = classroom.run().usage
    assert spent.calls <= int(calls) == 12
    assert 1 <= int(tokens.replace(",", "")) / spent.input_tokens < 2


def test_the_built_in_engine_skips_other_languages_and_a_model_grades_them(classroom):
    french = (
        "La rivière a débordé parce que les nouvelles routes ne laissaient plus la pluie entrer "
        "dans le sol. La ville devrait donc restaurer le marais et ne plus construire en bas."
    )
    skipped = classroom.grade_one(french, model="builtin", base_url=None)
    assert (skipped.status, skipped.score) == ("skipped", None) and "--model" in skipped.error
    assert classroom.grade_one(french).score == 75


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere.txt", "--rubric", "ai-grading"], "nowhere.txt"),
        (["class", "--rubric", "ai-gradng"], "ai-grading"),
        (["class", "--rubric", "flood.yaml", "--model", "gpt-4o"], "openai:gpt-4o"),
        (["class", "--rubric", "flood.yaml", "--concurrency", "0"], "--concurrency"),
        (["class", "--rubric", "flood.yaml", "--prompts", "class"], "student.md"),
        (["class", "--rubric", "flood.yaml", "--out", "flood.yaml"], "--out"),
    ],
)
def test_a_bad_setting_gets_a_short_message(grader, classroom, arguments, message):
    classroom.hand_in()
    done = grader("grade", *arguments, expect=2)
    assert message in done.stderr and len(done.stderr.splitlines()) <= 2
    assert not (classroom.folder / "results").exists()


@pytest.mark.parametrize(
    "arguments", [["--help"], ["--version"], ["rubric", "check", "ai-grading"]]
)
def test_quick_commands_import_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "grader", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rsplit("|", 1)[-1].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported and not imported & {"ag2", "onnxruntime", "numpy"}


def test_grade_text_keeps_nothing_on_disk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = api.grade_text((bundled("essays") / "duarte.txt").read_text(), "ai-grading")
    assert result.status == "graded" and len(result.dimensions) == 5
    assert not list(tmp_path.iterdir())
