import json

import pytest
from typer.testing import CliRunner

import grader
from grader.cli import app
from grader.store import Store
from tests.support.exams import CAUSES, OTHER_CAUSES, REMEDIES, sit, write_exam, write_sheet
from tests.support.gradebooks import rows_of
from tests.support.scripted import Reply, block

ANN = ("1", "Ann Lee", CAUSES, REMEDIES)
BO = ("2", "Bo Lind", OTHER_CAUSES, "")


@pytest.fixture
def exam(classroom):
    write_exam(classroom.folder)
    write_sheet(classroom.essays / "answers.csv", ANN, BO)
    return classroom


def totals(folder):
    return {each.id: each.score for each in grader.load_results(folder)}


def run(*arguments):
    done = CliRunner().invoke(app, list(map(str, arguments)), env={"COLUMNS": "200"})
    assert done.exit_code == 0, done.output or done.exception
    return done.stdout


def test_each_answer_is_examined_alone_and_a_blank_earns_the_lowest_score_unasked(exam):
    assert "2 essays found: 2 to grade" in run(
        "grade", exam.essays, "--rubric", exam.folder / "paper.yaml", "--dry-run"
    )
    done = sit(exam)
    assert (done.examined, done.usage.calls) == (3, len(exam.server.calls))
    assert not any("Farmers" in call.text and "wall" in call.text for call in exam.server.calls)
    ann, bo = map(json.loads, run("show", exam.out, "--json").splitlines())
    assert (ann["score"], ann["out_of"], ann["status"]) == (15, 20, "graded")
    parts = [(n, of["score"], of["out_of"], of["blank"]) for n, of in bo["parts"].items()]
    assert (bo["score"], parts) == (9, [("Q1", 6, 8, False), ("Q2", 3, 12, True)])
    assert "Q2 blank" in run("show", exam.out)
    assert "Q2: blank, 3 out of 12.\nTotal: 9/20" in run("show", exam.out, "2")
    header, _, row = rows_of(exam.out / "scores.csv")
    assert [row[header.index(key)] for key in ("score", "Q1", "Q2", "blank")] == [
        "9",
        "6",
        "3",
        "Q2",
    ]


def test_an_answer_that_failed_or_was_not_found_leaves_no_total(exam):
    (exam.essays / "cy.txt").write_text("Question 1\n\nThe dam upstream broke in the night.")
    exam.server.script = lambda call: Reply("") if "next village" in call.text else None
    ann, bo, cy = sit(exam).results()
    assert [(each.status, each.score) for each in (ann, cy)] == [
        ("failed", None),
        ("skipped", None),
    ]
    assert (ann.parts["Q1"].score, bo.score) == (6, 9)
    assert cy.error.startswith('Q2: No heading "Q2"')
    assert list(grader.rank(exam.out).unranked) == ["1", "cy"]
    exam.server.script = lambda call: None
    assert sit(exam).examined == 1
    assert totals(exam.out) == {"1": 15, "2": 9, "cy": None}


def test_only_what_changed_is_graded_again_and_an_old_answer_never_counts(exam):
    sit(exam)
    write_sheet(exam.essays / "answers.csv", (*ANN[:3], f"{REMEDIES} Plant trees."), BO)
    part = exam.folder / "Q1.yaml"
    part.write_text(part.read_text().replace("out_of: 8", "out_of: 4"))
    # A wrong key stops the run in the first part, so the second still holds Ann's old answer.
    exam.server.script = lambda call: Reply(status=401)
    with pytest.raises(grader.GraderError):
        sit(exam)
    assert totals(exam.out) == {"1": None, "2": 9}
    exam.server.script = lambda call: None
    done = sit(exam)
    assert (done.examined, done.rubric_changes[-1]) == (3, "Q1: Total: out of 8 → 4")
    assert totals(exam.out) == {"1": 12, "2": 6}
    assert sit(exam).usage.calls == 0


def test_drafts_are_compared_part_by_part_and_a_blank_is_one(exam):
    sit(exam)
    write_sheet(exam.essays / "answers.csv", (*ANN[:3], ""), (*BO[:3], REMEDIES))
    sit(exam)
    shown = map(json.loads, run("show", exam.out, "--drafts", "--json").splitlines())
    moves = {(each["id"], each["part"]): each["revision"]["total"] for each in shown}
    assert {key: (each["before"], each["after"]) for key, each in moves.items()} == {
        ("1", "Q2"): (9, 3),
        ("2", "Q2"): (3, 9),
    }
    assert run("show", exam.out).count("draft 2") == 2
    shown = run("show", exam.out, "2", "--drafts")
    assert "0 removed" in shown and shown.endswith("Draft 1: 9/20\nDraft 2: 15/20\n")
    first = json.loads(run("show", exam.out, "--drafts", "--json").splitlines()[0])
    assert [each["score"] for each in first["exam_totals"]] == [15, 9]


def test_an_edit_to_a_part_that_regrades_nothing_reaches_the_exams_own_files(exam):
    sit(exam)
    with (exam.folder / "Q1.yaml").open("a") as part:
        part.write("round_to: 5\n")
    done = sit(exam)
    assert done.examined == 0 and [(m.before, m.after) for m in done.moves] == [(15, 14), (9, 8)]
    assert ",graded,14," in (exam.out / "scores.csv").read_text()


def test_the_parts_share_one_budget(exam):
    whole = sit(exam).usage
    budget = (whole.input_tokens + whole.output_tokens) * 3 // 4
    done = sit(exam, fresh=True, max_tokens=budget)
    assert done.paused
    assert 0 < done.usage.input_tokens + done.usage.output_tokens <= budget


def test_a_student_is_withdrawn_from_and_forgotten_by_every_part(exam):
    sit(exam)
    write_sheet(exam.essays / "answers.csv", ANN)
    sit(exam)
    with Store(exam.out) as store:
        assert [each.ids() for each in (store, *store.parts.values())] == [["1"]] * 3
    grader.forget(exam.out, "2")
    files = [path.read_bytes() for path in exam.out.rglob("*") if path.is_file()]
    assert not any(b"frozen fields" in data or b"Lind" in data for data in files)


def test_an_exam_and_an_essay_never_share_a_folder(exam):
    sit(exam)
    with pytest.raises(grader.GraderError, match="holds an exam"):
        exam.run()
    with pytest.raises(grader.GraderError, match="one part of an exam"):
        grader.grade(exam.essays, exam.rubric, out=exam.out / "parts" / "Q1")


def test_one_sheet_of_marks_calibrates_each_part_that_it_can(exam):
    more = [
        "Heavy storms had soaked the hills for a week.",
        "Leaves blocked most of the drains beside the market.",
        "An old bridge narrowed the channel, so water backed up behind it.",
        "Nobody had dredged the riverbed since the mill closed.",
        "Melting snow added to the flow overnight.",
        "A high tide kept the flood from reaching the sea.",
        "Woods that once slowed the runoff were felled last spring.",
        "Finally the bank gave way near our school.",
    ]
    rows = [(str(n), "", " ".join([CAUSES, *more[:n]]), REMEDIES) for n in range(9)]
    write_sheet(exam.essays / "answers.csv", *rows)
    sit(exam)
    with Store(exam.out) as store:
        for part in store.parts.values():  # they are near copies, whose marks would teach nothing
            part.save_class_flags({})
    sheet = exam.folder / "marks.csv"
    chosen = run("calibrate", exam.out, sheet, "--suggest", "7").split()
    assert rows_of(sheet)[0][-3:] == ["score", "Q1", "Q2"]
    marks = [(key, 2 + int(key) / 2, 12 if key == chosen[0] else "") for key in chosen]
    done = grader.calibrate(exam.out, write_sheet(sheet, *marks, header=("id", "Q1", "Q2")))
    assert (done.parts["Q1"].calibration.marks, done.parts["Q2"].calibration) == (7, None)
    found = {each.id: each for each in grader.load_results(exam.out)}
    assert (found[chosen[0]].score, found[chosen[0]].basis) == (marks[0][1] + 12, "teacher")
    assert (found[chosen[1]].score, found[chosen[1]].basis) == (marks[1][1] + 9, "model")
    assert [row[3] for row in rows_of(exam.out / "scores.csv")[1:]] == [
        f"{each.score:g}" for each in found.values()
    ]
    standard = exam.folder / "standard.json"
    grader.calibrate(exam.out, save=standard)
    first, exam.out = exam.out, exam.folder / "next year"
    write_sheet(exam.essays / "answers.csv", ANN)
    done = sit(exam, standard=standard)
    assert [each.basis for each in next(done.results()).parts.values()] == ["calibrated", "model"]
    assert "The standard has nothing for Q2." in done.notes
    exam.out = exam.folder / "essays"
    with pytest.raises(grader.GraderError, match="an exam with the parts Q1"):
        exam.run(standard=standard)

    exam.out = first
    for cells, message in (("14", "", ""), "cannot be shared"), (("14", "4", "4"), "add up to 8"):
        write_sheet(sheet, ("1", *cells), header=("id", "score", "Q1", "Q2"))
        with pytest.raises(grader.GraderError, match=message):
            grader.calibrate(exam.out, sheet)
    run("calibrate", exam.out, "--undo")
    assert {each.parts["Q1"].basis for each in grader.load_results(exam.out)} == {
        "teacher",
        "model",
    }


def test_the_tutor_writes_for_each_answer_that_has_a_text(exam):
    sit(exam)
    planned = grader.feedback(exam.out, dry_run=True)
    assert (planned.to_write, planned.unscored, planned.usage.calls) == (["1", "2"], [], 3)


def test_a_part_may_have_a_marking_scheme_or_a_row_that_waits_for_the_teacher(exam):
    (exam.folder / "Q1.yaml").write_text(
        "out_of: 8\ndimensions:\n  - {name: Causes, key_points: [It rained., The marsh went.]}\n"
    )
    (exam.folder / "Q2.yaml").write_text(
        "out_of: 12\ndimensions:\n  - {name: Plan}\n  - {name: Map, judge_from: teacher}\n"
    )
    exam.server.script = lambda call: (
        block({"causes#1": 1, "causes#2": 0})
        if call.role == "Evaluator" and "causes#1" in call.text
        else None
    )
    ann, bo = sit(exam).results()
    assert (ann.parts["Q1"].score, ann.score, ann.status, bo.score) == (4, None, "pending", 4)
    assert ann.error.startswith("Q2: It needs your score for Map.")
    sheet = write_sheet(exam.folder / "maps.csv", ("1", "100"), header=("id", "Map"))
    grader.calibrate(exam.out / "parts" / "Q2", sheet)
    assert totals(exam.out)["1"] == 4 + 4.5 + 6
