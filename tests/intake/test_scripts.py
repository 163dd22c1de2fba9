import pytest

import grader
from grader.intake import essay_from_text, find_essays
from grader.intake.scripts import cut_into_answers, heading_of, with_answers
from tests.support.exams import CAUSES, REMEDIES, TOPICS, write_exam, write_sheet


@pytest.fixture(scope="module")
def parts(tmp_path_factory):
    return grader.load_rubric(write_exam(tmp_path_factory.mktemp("exam"))).parts


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("Q1", ("Q1", "")),
        ("QUESTION 1:", ("Q1", "")),
        ("Answer to Q.1 – Rain fell.", ("Q1", "Rain fell.")),
        ("Q1 Rain fell.", ("Q1", "Rain fell.")),
        ("Q10.", ("Q10", "")),
        ("Question 2 (b)", ("2b", "")),
        ("Conclusion: It rained.", ("Conclusion", "It rained.")),
        ("Q1 asked about rain.", None),
        ("Q1.5", None),
        ("Q12", None),
        ("Conclusion Bay flooded.", None),
    ],
)
def test_a_heading_is_told_from_a_sentence(line, found):
    assert heading_of(line, ["Q1", "Q10", "2b", "Conclusion"]) == found


def test_a_printed_question_is_no_part_of_an_answer(parts):
    paper = (
        f"Ann\nQuestion 2 [12 marks]\n{TOPICS['Q2']}\nAnswer: ____\nQ1. {TOPICS['Q1']}\n{CAUSES}"
    )
    answers = with_answers(essay_from_text(paper.replace("\n", "\n\n")), parts).answers
    assert (answers["Q1"].text, answers["Q2"].blank) == (CAUSES, True)
    assert answers["Q1"].flags == answers["Q2"].flags == {}


def test_a_missing_heading_is_not_a_blank_and_casts_doubt_on_the_answer_before(parts):
    answers = with_answers(essay_from_text(f"Q1\n\n{CAUSES}\n\n{REMEDIES}"), parts).answers
    assert not answers["Q2"].blank
    assert 'No heading "Q2"' in answers["Q2"].problem
    assert "may run on" in answers["Q1"].flags["parts_unclear"]


def test_an_answer_in_two_places_is_joined_and_flagged(parts):
    text = "Q1\n\nRain.\n\nQ2\n\nWalls.\n\nQ1 (continued)\n\nRoads."
    answers = with_answers(essay_from_text(text), parts).answers
    assert [each.text for each in answers.values()] == ["Rain.\n\nRoads.", "Walls."]
    assert all("parts_unclear" in each.flags for each in answers.values())


@pytest.mark.parametrize(
    ("paragraphs", "held"),
    [
        (["Q1", "Q2", CAUSES, REMEDIES], ["Q1", "Q2"]),
        (["Q1", TOPICS["Q1"], "Q2", TOPICS["Q2"], f"{CAUSES} {REMEDIES}"], ["Q1", "Q2"]),
        ([CAUSES, "Q1", "Q2"], ["Q1"]),
        (["Q1", "What made the water rise?", "Q2", REMEDIES], ["Q1"]),
        (["Ann Lee", "Q1", CAUSES, "Q2"], []),
    ],
)
def test_a_layout_that_may_hide_an_answer_is_held(parts, paragraphs, held):
    [script] = cut_into_answers([essay_from_text("\n\n".join(paragraphs))], parts)
    assert [name for name, each in script.answers.items() if "parts_unclear" in each.flags] == held


def test_a_reworded_question_on_every_paper_is_held(parts):
    papers = [f"Q1\n\nExplain the causes of the flood.\n\nQ2\n\nPlan {n}." for n in range(3)]
    for script in cut_into_answers(list(map(essay_from_text, papers)), parts):
        assert [bool(each.flags) for each in script.answers.values()] == [True, False]


def test_a_total_is_no_student_and_an_answer_in_the_wrong_cell_is_no_blank(tmp_path, parts):
    rows = ("1", "Ann", f"{CAUSES}\n\nQ2: {REMEDIES}", ""), ("Total", "", "8", "12")
    [script] = find_essays([write_sheet(tmp_path / "exam.csv", *rows)], parts=list(TOPICS)).essays
    assert "parts_unclear" in with_answers(script, parts).answers["Q2"].flags


def test_a_sheets_cells_are_answers_whatever_they_hold(tmp_path, parts):
    sheet = write_sheet(
        tmp_path / "form.csv",
        ("Ann Lee", "Q2: see below", "Ann Lee says walls."),
        ("Bo", "https://example.org/mine", " - "),
        ("Cy", "", ""),
        header=("Your name", "Question 1: Why?", "q2"),
    )
    found = find_essays([sheet], parts=list(TOPICS)).essays
    ann, bo, cy = (with_answers(each, parts).answers for each in found)
    assert ann["Q1"].text == "Q2: see below"
    assert (ann["Q2"].text, ann["Q2"].student) == ("Ann Lee says walls.", "Ann Lee")
    assert (bo["Q1"].blank, bool(bo["Q1"].problem), bo["Q2"].blank) == (False, True, True)
    assert list(cy["Q1"].flags) == ["all_blank"]


@pytest.mark.parametrize(
    ("header", "names", "message"),
    [
        (("id", "Q1", "Q3"), ["Q1", "Q2"], 'No column could hold the part "Q2"'),
        (("id", "Causes", "Remedies"), ["Q1", "Q2"], "named after a part"),
        (("id", "Causes", "Remedies"), [], '"Causes", "Remedies".*`parts`'),
    ],
)
def test_a_sheet_that_does_not_fit_stops_and_asks(tmp_path, header, names, message):
    rows = ("a", CAUSES, REMEDIES), ("b", f"So. {CAUSES}", "")
    with pytest.raises(grader.GraderError, match=message):
        find_essays([write_sheet(tmp_path / "exam.csv", *rows, header=header)], parts=names)


def test_a_short_answer_beside_a_long_one_is_not_passed_over(tmp_path):
    rows = ("1", "Ann", CAUSES, "Build a wall."), ("2", "Bo", f"So. {CAUSES}", "Move away.")
    with pytest.raises(grader.GraderError, match='"Q1", "Q2"'):
        find_essays([write_sheet(tmp_path / "exam.csv", *rows)])
