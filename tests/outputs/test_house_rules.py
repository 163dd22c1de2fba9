from dataclasses import replace

import pytest
from openpyxl import load_workbook

import grader
from grader.domain.mark import Mark
from grader.domain.rubric import WordRange
from grader.outputs.refresh import write_outputs
from grader.store import Store
from tests.support.classroom import ESSAY
from tests.support.gradebooks import CANVAS, MOODLE, exported, handed_in, left_out, results, rows_of
from tests.support.sunday_library import RUBRIC, essay

STRICT = replace(RUBRIC, late_penalty=22)
NOTE = "Handed in late: 90 earned, less a penalty of 22, gives 68 out of 100."


def rubric_with(tmp_path, lines):
    path = tmp_path / "rules.yaml"
    path.write_text(f"title: T\nout_of: 20\ndimensions: {{Ideas: 1}}\n{lines}\n")
    return grader.load_rubric(path)


@pytest.mark.parametrize(
    ("written", "limit"),
    [
        ("400-600", (400, 600)),
        ("1,000 – 1,500 words", (1000, 1500)),
        ("[400, 600]", (400, 600)),
        ("at least 400", (400, None)),
        ("400+", (400, None)),
        ("up to 600 words", (0, 600)),
        ("600", (0, 600)),
    ],
)
def test_a_word_limit_is_read_as_teachers_write_it(tmp_path, written, limit):
    assert rubric_with(tmp_path, f"words: {written}").words == WordRange(*limit)


@pytest.mark.parametrize(("written", "points"), [("10%", 2), ("1.5", 1.5), ("3 points", 3)])
def test_a_penalty_is_a_share_or_points(tmp_path, written, points):
    assert rubric_with(tmp_path, f"late_penalty: {written}").late_penalty == points


@pytest.mark.parametrize("written", ["10% per day", "2 points a day", "10 %/day", "2 Each Day"])
def test_a_penalty_may_be_for_each_day(tmp_path, written):
    rubric = rubric_with(tmp_path, f"late_penalty: {written}")
    assert (rubric.late_penalty, rubric.late_per_day) == (2, True)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("words: 600-400", "smaller number first"),
        ("words: about two pages", "400-600"),
        ("late_penalty: 10% a week", "10% per day"),
        ("late_penalty: 25", "more than the whole mark of 20"),
        ("late_penalty: -2", "negative"),
    ],
)
def test_a_rule_that_is_unclear_is_refused(tmp_path, line, message):
    with pytest.raises(grader.GraderError, match=message):
        rubric_with(tmp_path, line)


def test_a_penalty_stands_apart_from_the_mark_earned_everywhere(tmp_path):
    folder = results(
        tmp_path,
        handed_in("48213", "Mira Okafor", "canvas", late=True),
        handed_in("48190", lms="canvas", late=True),
        handed_in("48301", lms="canvas", late=True),
        (essay("pending", late=True), None),
        marks={"48301": Mark(score=10)},
        rubric=STRICT,
    )
    with Store(folder) as store:
        store.waive_penalty("48190", True)
        write_outputs(store)
    keys = ("score", "penalty", "final_score", "band")
    expected = [(87.5, 22, 68, "Pass"), (87.5, 0, 90, "Merit"), (10, 10, 0, None)]
    found = [tuple(map(each.to_json().get, keys)) for each in grader.load_results(folder)]
    assert found == [*expected, (None, 0, None, None)]
    header, first, *_ = rows_of(folder / "scores.csv")
    assert [first[header.index(key)] for key in keys] == ["87.5", "22", "68", "Pass"]
    grader.export(folder, "xlsx", tmp_path / "class.xlsx")
    header, first, *_ = load_workbook(tmp_path / "class.xlsx")["Scores"].values
    assert tuple(first[header.index(key)] for key in keys) == expected[0]
    grader.export(folder, "feedback", tmp_path / "pages.html")
    assert NOTE in (tmp_path / "pages.html").read_text("utf-8")
    assert NOTE in (folder / "report.html").read_text("utf-8")

    receipt, rows = exported(folder, "canvas", CANVAS, column="77310")
    assert [row[-1] for row in rows[3:]] == ["34.00", "45.00", "0.00"]
    assert "off 2 grades. If Canvas has a late policy" in receipt.warnings[-1]
    assert NOTE in exported(folder, "moodle", MOODLE)[1][1][-1]
    receipt, _ = exported(folder, "canvas-rubric", None)
    assert (receipt.written, left_out(receipt)["48213"]) == (["48190"], "unchanged")


def test_lateness_that_only_moodles_worksheet_knows_of_is_penalised_everywhere(tmp_path):
    daily = replace(RUBRIC, late_penalty=10, late_per_day=True)
    folder = results(tmp_path, handed_in("5521", "Mira Okafor", "moodle"), rubric=daily)
    worksheet = MOODLE.replace("Submitted", "Submitted for grading - 1 day 2 hours late")
    row = exported(folder, "moodle", worksheet)[1][1]
    assert row[5] == "35.00" and "Handed in 2 days late" in row[-1]
    assert grader.load_results(folder)[0].final_score == 70


def test_a_draft_that_was_never_submitted_gets_only_the_teachers_grade(tmp_path):
    drafts = handed_in("5521", lms="moodle"), handed_in("5522", lms="moodle")
    folder = results(tmp_path, *drafts, marks={"5522": Mark(score=40)})
    receipt, _ = exported(folder, "moodle", MOODLE.replace("Submitted", "Draft (not submitted)"))
    assert (receipt.written, left_out(receipt)) == (["5522"], {"5521": "unchanged"})


def test_changing_a_rule_asks_the_model_nothing_and_moves_no_score(classroom):
    sheet = classroom.essays / "class.csv"
    sheet.write_text(f'id,text,late\nann,"{ESSAY}",yes\nbob,"{ESSAY[:250]}",no\n', "utf-8")
    before = [each.score for each in classroom.run().results()]
    classroom.edit_rubric("questions:", "words: 80-200\nlate_penalty: 10%\nquestions:")
    run = classroom.run()
    ann, bob = run.results()
    assert (run.examined, run.usage.calls, [ann.score, bob.score]) == (0, 0, before)
    assert run.rubric_changes == ["Length: any → 80 to 200 words", "Late penalty: 0 → 10 points"]
    assert (ann.final_score, bob.final_score) == (ann.score - 10, bob.score)
    assert "word_limit" not in ann.flags
    assert bob.flags["word_limit"].endswith("words, and the assignment asks for 80 to 200 words.")
