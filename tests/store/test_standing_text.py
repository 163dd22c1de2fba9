"""Which text stands, as hand-ins come from several places in any order."""

from pathlib import Path

import pytest

import grader
from grader import GraderError, Settings, load_results
from grader.domain.essay import Essay
from grader.domain.mark import Mark
from grader.store import Store
from tests.support.documents import save
from tests.support.exams import CAUSES, OTHER_CAUSES, REMEDIES, write_exam, write_sheet
from tests.support.pupils import story

FIRST = story("ann")
SECOND = f"{FIRST} {story('more', 2)}"
HEADER = ("id", "text")


@pytest.fixture
def grade(classroom, monkeypatch):
    monkeypatch.chdir(classroom.folder)

    def run(*handed, rubric=classroom.rubric, **settings):
        chosen = Settings(model="openai:scripted", base_url=classroom.server.url, **settings)
        return grader.grade(handed, rubric, out="out", settings=chosen)

    return run


def folder(name, **texts):
    return save(Path(name), {f"{key}.txt": text for key, text in texts.items()})


def result(key):
    return next(each for each in load_results("out") if each.id == key)


def mark(key, score):
    with Store("out") as store:
        store.save_marks({key: Mark(score=score)})


@pytest.mark.parametrize("again", [["class"], ["class", "resub"]])
def test_grading_the_class_again_does_not_undo_a_resubmission(grade, again):
    grade(folder("class", ann=FIRST, bob=story("bob")))
    grade(folder("resub", ann=SECOND))
    mark("ann", 79)
    folder("class", cat=story("cat"))
    assert grade(*again).examined == 1
    ann = result("ann")
    assert (ann.essay.text, ann.score, ann.held, len(ann.drafts)) == (SECOND, 79, {}, 2)
    assert [each.id for each in load_results("out")] == ["ann", "bob", "cat"]

    assert grade("class/ann.txt", replace=True).examined == 0
    ann = result("ann")
    assert (ann.essay.text, [each.number for each in ann.drafts]) == (FIRST, [2, 1])
    assert "draft_unclear" not in ann.held
    grade("resub")
    assert result("ann").essay.text == SECOND and "draft_unclear" in result("ann").held


@pytest.mark.parametrize(("where", "text"), [("resub", FIRST), ("class", f"Now. {FIRST}")])
def test_a_text_that_may_be_the_older_one_is_held(grade, where, text):
    grade(folder("class", ann=FIRST))
    grade(folder("resub", ann=SECOND))
    for _ in range(2):
        grade(folder(where, ann=text))
        assert result("ann").essay.text == text and "draft_unclear" in result("ann").held


def test_an_lms_says_which_of_two_downloads_is_the_later(grade):
    grade(folder("new", leeann_48213_1002_essay=SECOND))
    assert "still stands" in grade(folder("old", leeann_48213_998_essay=FIRST)).notes[0]
    assert result("48213").essay.text == SECOND
    grade(folder("newer", leeann_48213_1007_essay=story("another")))
    assert "unrelated" in result("48213").held["draft_unclear"]


def test_another_students_essay_is_no_draft(grade):
    printed = story("the worksheet")
    rows = [(n, f"{printed} {story(n)}") for n in "123"]
    grade(folder("p1", Essay=FIRST), write_sheet(Path("class.csv"), *rows, header=HEADER))
    before = [each.to_json() for each in load_results("out")]
    late = write_sheet(Path("late.csv"), ("1", f"{printed} {story('late')}"), header=HEADER)
    for other in (folder("p2", Essay=story("bob")), late):
        with pytest.raises(GraderError, match=r"unrelated text(?s:.*)--replace"):
            grade(other)
    assert [each.to_json() for each in load_results("out")] == before
    grade("p2", replace=True)
    assert result("Essay").draft == 2


def test_two_essays_with_one_id_are_both_held(grade):
    grade(folder("p1", Essay=FIRST), folder("p2", Essay=story("bob")))
    assert all("duplicate_id" in each.held for each in load_results("out"))


def test_adding_a_name_column_makes_no_draft(grade):
    text = f"By Mira Okafor. {FIRST}"
    grade(write_sheet(Path("a.csv"), ("7", text), header=HEADER))
    mark("7", 40)
    run = grade(write_sheet(Path("a.csv"), ("7", text, "Mira Okafor"), header=(*HEADER, "name")))
    assert (run.usage.calls, result("7").draft, result("7").score) == (0, 1, 40)


@pytest.mark.parametrize(
    ("opening", "is_same"),
    [
        ("Juliet J. Park (j@x.edu)\n\nJuliet says “no” to 10^4.", True),
        ("Juliet Park (j@x.edu)\n\nRomeo says no to 104.", False),
        ("Juliet Park (j@x.edu)\n\nJuliet bravely says no to 104.", False),
    ],
)
def test_a_text_that_an_earlier_release_masked_is_still_known(grade, opening, is_same):
    masked = f"[Name] ([Name])\n\n[Name] says no to 104. {FIRST}"
    grade(Essay("7", masked, "a.csv, row 2", "Juliet Park"))
    mark("7", 40)
    row = ("7", f"{opening} {FIRST}", "Juliet Park")
    for _ in range(2):
        run = grade(write_sheet(Path("a.csv"), row, header=(*HEADER, "name")))
        assert (result("7").draft, result("7").score == 40) == (1 if is_same else 2, is_same)
    assert run.usage.calls == 0


def test_a_resit_of_one_question_keeps_the_other_answer(grade):
    paper = write_exam(Path())
    grade(write_sheet(Path("exam.csv"), ("1", "", CAUSES, OTHER_CAUSES)), rubric=paper)
    resit = write_sheet(Path("resit.csv"), ("1", "", "", REMEDIES))
    for sheet in (resit, resit, "exam.csv"):
        grade(sheet, rubric=paper)
        script = result("1")
        assert [each.essay.text for each in script.parts.values()] == [CAUSES, REMEDIES]
        assert script.score == 15 and "draft_unclear" in script.held
    grade(resit, rubric=paper, replace=True)
    assert result("1").score == 11 and result("1").parts["Q1"].essay.blank
