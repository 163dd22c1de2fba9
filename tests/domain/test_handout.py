"""What a student is shown, read from the JSON of stored results."""

from dataclasses import replace

import pytest

import grader
from grader import GraderError
from grader.domain.feedback import NextStep, Note
from grader.domain.mark import Mark
from grader.domain.rubric import Dimension, Level
from tests.support.classroom import ESSAY
from tests.support.sunday_library import CLAIM, COST, RUBRIC, essay, fill, grade

NAMED = (
    Level(4, "Leaves the reader with no doubt at all.", "Exceeds"),
    Level(3, "Is clear, and holds from start to end.", "Meets"),
    Level(2, "Is there, but wavers or is thin.", "Nearly"),
    Level(1, "Is hard to find.", "Beginning"),
)
LEVELLED = replace(RUBRIC, dimensions=tuple(replace(d, levels=NAMED) for d in RUBRIC.dimensions))
PRAISE = Note(CLAIM, "praise", "You take a side at once.", "CL")
ADVICE = Note(COST, "advice", "No figure follows.", "EV")
SLIP = Note("quiet", "correction", "“quiet” → “calm”.")
STEPS = (NextStep("Give the librarian's wage.", "EV"), NextStep("Say which hours.", "CL"))


@pytest.fixture
def shown(tmp_path):
    def show(mark=None, *, scores=(3.1, 2.06), adjusted=None, rubric=LEVELLED, said=None, **fields):
        graded = grade(*scores, corrections=(SLIP,), **fields)
        verdict = replace(graded.verdict, notes=(PRAISE, ADVICE), steps=STEPS)
        graded = replace(graded, verdict=replace(verdict, **said or {}))
        with fill(tmp_path, (essay("amy"), graded), rubric=rubric) as store:
            store.save_calibration(None, {"amy": adjusted} if adjusted else {})
            store.save_marks({"amy": mark} if mark else {})
            return store.result("amy").to_json()

    return show


def texts(result):
    return [note["text"] for note in result["margin"]]


def test_notes_come_in_the_essays_order_and_steps_in_the_engines(shown):
    result = shown()
    assert texts(result) == [PRAISE.text, SLIP.text, ADVICE.text]
    assert result["margin"][0] == {
        **{"quote": CLAIM, "kind": "praise", "dimension": "CL"},
        **{"text": PRAISE.text, "by": "machine", "start": 0},
    }
    assert result["next_steps"] == [step.text for step in STEPS]
    assert [each["level"] for each in result["dimensions"].values()] == ["Meets", "Nearly"]


@pytest.mark.parametrize(
    "change",
    [
        {"adjusted": {"CL": 1.5, "EV": 4}},
        {"adjusted": {"CL": 2, "EV": 3}, "mark": Mark("accepted", dimensions={"CL": 2, "EV": 3})},
        {"mark": Mark(dimensions={"CL": 3, "EV": 2.4})},
        {"mark": Mark(score=0)},
        {"mark": Mark(score=100)},
        {"rubric": replace(LEVELLED, scale=((0, 0.6), (0.5, 1)))},
    ],
)
def test_remarks_outlast_all_but_the_teachers_contradiction(shown, change):
    result = shown(**change)
    assert len(result["margin"]) == 3
    assert result["summary"] == "The machine's summary."
    assert result["next_steps"] == [step.text for step in STEPS]
    assert all(row["reason"] and row["level"] for row in result["dimensions"].values())


def test_a_remark_goes_when_the_teacher_moves_its_score_a_level(shown):
    result = shown(Mark(dimensions={"EV": 3}))
    assert texts(result) == [PRAISE.text, SLIP.text]
    assert result["dimensions"]["EV"]["reason"] == ""
    assert result["dimensions"]["CL"]["reason"] == "The machine saw a side taken."
    assert result["summary"].startswith(f"Well done on “{CLAIM[:-1]}”. {PRAISE.text}")
    assert result["next_steps"] == [
        f"Look again at “{COST[:-1]}”. Read what the rubric asks for Exceeds in Evidence, and "
        "revise one passage.",
        "Say which hours.",
    ]


def test_the_row_that_the_teacher_scored_lowest_is_the_first_step(shown):
    result = shown(Mark(dimensions={"CL": 2.9, "EV": 3.3}), scores=(3.1, 3.0))
    assert result["next_steps"] == [step.text for step in STEPS[::-1]]
    assert "Work first on Claim." in result["summary"]
    result = shown(Mark(dimensions={"CL": 1, "EV": 2}, comments={"CL": "Pick a side."}))
    assert result["next_steps"] == ["Act on your teacher’s comment: “Pick a side.”", STEPS[0].text]


def test_nothing_is_praised_under_the_teachers_own_overall_comment(shown):
    result = shown(Mark(summary="I cannot tell what you think."))
    assert texts(result) == [SLIP.text, ADVICE.text]
    assert result["dimensions"]["CL"]["reason"] == ""
    result = shown(Mark(summary="The machine's summary. Superb evidence!"))
    assert result["next_steps"] == ["Say which hours."] and ADVICE.text not in texts(result)


def test_no_step_is_a_pasted_descriptor(shown):
    [step] = shown(said={"steps": ()})["next_steps"]
    assert not any(level.descriptor in step for level in NAMED)


def test_the_teachers_comment_is_the_only_word_on_its_dimension(shown):
    result = shown(Mark(comments={"EV": "Enough."}), said={"summary": "Give the wage."})
    assert texts(result) == [PRAISE.text, SLIP.text]
    assert result["next_steps"] == ["Act on your teacher’s comment: “Enough.”", "Say which hours."]
    assert "wage" not in result["summary"]


@pytest.mark.parametrize("notes", [{}, {"notes": ()}])
def test_a_summary_does_not_praise_what_the_teacher_has_commented_on(shown, notes):
    said = {"summary": "You take a side.", **notes}
    result = shown(Mark(comments={"CL": "Which side?"}), said=said)
    assert result["summary"] == "Work first on Evidence."


def test_top_scores_get_no_advice(shown):
    result = shown(Mark(dimensions={"CL": 4, "EV": 4}), scores=(3.8, 3.7))
    assert texts(result) == [PRAISE.text, SLIP.text]
    assert result["next_steps"] == []
    assert "machine" not in result["summary"] + result["dimensions"]["EV"]["reason"]


def test_a_row_that_only_the_teacher_scores_pushes_out_no_step_with_a_place(shown):
    layout = Dimension("MLA", "Layout", 100, judge_from="teacher", levels=NAMED)
    rubric = replace(LEVELLED, dimensions=(*LEVELLED.dimensions, layout))
    steps = shown(Mark(dimensions={"MLA": 1}), rubric=rubric)["next_steps"]
    assert steps == [step.text for step in STEPS]


def test_an_overruled_flag_leaves_no_trace(shown):
    flagged = {"flags": {"off_topic": "Far."}, "said": {"summary": "It is off the topic."}}
    assert (
        "topic" in shown(Mark("accepted", dimensions={"CL": 3.1, "EV": 2.06}), **flagged)["summary"]
    )
    result = shown(Mark(dimensions={"CL": 3.3, "EV": 2.3}), **flagged)
    assert "topic" not in result["summary"]
    assert [each["reason"] for each in result["dimensions"].values()] == ["", ""]


def test_the_teacher_deletes_and_adds_notes_and_replaces_the_steps(shown):
    own = Note("home", "advice", "Whose?", start=essay("amy").text.rindex("home"), by="teacher")
    result = shown(Mark(notes=(own,), removed=(ADVICE.key, SLIP.key), steps=("Read it aloud.",)))
    assert texts(result) == [PRAISE.text, "Whose?"]
    assert (result["margin"][1]["by"], result["margin"][1]["start"]) == ("teacher", own.start)
    assert result["next_steps"] == ["Read it aloud."]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("No cost is given (Q2).", "No cost is given."),
        ("The Q2 quotation misses [Q1, Q3].", "The Q2 quotation misses."),
        ('It says "sales (Q3) were slow" (Q1).', 'It says "sales (Q3) were slow".'),
    ],
)
def test_question_numbers_go_only_where_the_sentence_is_whole_without_them(shown, written, read):
    assert shown(said={"summary": written})["summary"] == read


def test_whole_levels_and_a_grade_level_regrade_nothing(classroom):
    classroom.server.script = lambda call: call.played().replace("| 3 |", "| 2.6 |")
    assert classroom.grade_one(f"{ESSAY} We left becuase of it.").score == 65
    classroom.edit_rubric("questions:", "whole_levels: yes\ngrade_level: 9th\nquestions:")
    run = classroom.run()
    [result] = run.results()
    assert (run.examined, result.rubric.grade_level) == (0, 9)
    assert (result.score, result.model_score, result.scores) == (75, 65, {"WHY": 3, "FIX": 3})
    assert [note.quote for note in result.margin] == ["becuase"]


@pytest.mark.parametrize(
    ("line", "cure"), [("grade_level: 13", "1 to 12"), ("whole_levels: 4", "true or false")]
)
def test_a_wrong_value_names_the_cure(classroom, line, cure):
    classroom.edit_rubric("questions:", f"{line}\nquestions:")
    with pytest.raises(GraderError, match=cure):
        grader.load_rubric(classroom.rubric)
