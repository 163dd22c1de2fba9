"""Replies as small models really write them, and --one-pass."""

import json

import pytest

from grader.engines.wording import verdict_block
from tests.support.classroom import ESSAY, QUESTIONS, steps
from tests.support.scripted import NOT_ADDRESSED, Reply, block

ROADS = "new roads left the rain nowhere to go"
TRUE = f'It blames roads: "{ROADS}".'
MARSH = 'It says "restore the marsh".'


@pytest.mark.parametrize(
    "answer",
    [
        'It says "The river overflowed because new roads left the rain nowhere to go".',
        f"It says '{ROADS}'.",
        f"It’s ‘{ROADS}’, in the writer’s words.",
        f"It says:\n> {ROADS}",
        f"Answer: The river flooded because {ROADS}.",
        "The river flooded since the rain had no place to go after roads were built.",
    ],
)
def test_the_essays_own_words_stand_in_with_no_further_call(classroom, answer):
    classroom.server.answer("Student", answer)
    result = classroom.grade_one()
    [quote] = result.dimensions["WHY"].quotes
    assert ROADS in quote and quote in ESSAY
    assert "overflowed" not in classroom.server.of("Evaluator")[0].text
    assert len(classroom.server.of("Student")) == 2 and not result.flags


def test_a_student_on_the_teachers_own_server_is_asked_last_which_sentences_answer(classroom):
    classroom.server.answer("Student", f'"{ROADS}"', "Not addressed")
    first, second = classroom.grade_one().grade.answers
    assert (first.quotes, second.addressed) == ((ROADS,), False)
    assert "Which sentences" in classroom.server.of("Student")[0].last.splitlines()[-1]


@pytest.mark.parametrize(
    "answer",
    [
        "It says 'engineers measured the flow'.",
        "It says:\n> engineers measured the flow",
        'It says "by 95% in".',
        'It says "marsh".',
    ],
)
def test_a_false_or_one_word_quotation_goes_back_with_the_nearest_sentence(classroom, answer):
    classroom.server.answer("Student", answer, TRUE)
    result = classroom.grade_one(f"{ESSAY} Prices fell by 9.5% in May.")
    assert "The nearest sentence is" in classroom.server.of("Student")[1].last
    assert result.dimensions["WHY"].quotes == (ROADS,)


@pytest.mark.parametrize(
    "answer",
    [
        f'{NOT_ADDRESSED} It never brings up "baroque keyboard music", or any composer.',
        f"{MARSH} {NOT_ADDRESSED}",
        "The essay does not name any composers. It is about a flood.",
    ],
)
def test_an_explained_not_addressed_is_taken_at_its_word(classroom, answer):
    classroom.edit_rubric(QUESTIONS[1], "Which composers wrote for the harpsichord?")
    classroom.edit_rubric("Proposes what the town should do.", "Names baroque composers.")
    classroom.server.answer("Student", TRUE, answer)
    result = classroom.grade_one()
    assert not result.dimensions["FIX"].quotes and not result.flags
    assert len(classroom.server.of("Student")) == 2


def test_a_student_that_gives_up_when_corrected_keeps_what_it_truly_quoted(classroom):
    mixed = f'"Engineers measured the flow."\n"{ROADS}"'
    classroom.server.answer("Student", mixed, NOT_ADDRESSED, MARSH)
    result = classroom.grade_one()
    assert result.dimensions["WHY"].quotes == (ROADS,) and not result.flags


def test_quotations_in_reasons_and_summaries_are_checked(classroom):
    summary = 'Well argued. You cite "a study by the water board". Try "however" more.'
    reason = "Says 'Farmers had also emptied the marsh that used to hold the water back'. "
    verdict = block({"WHY": 3, "FIX": 3}, summary=summary)
    classroom.server.answer("Evaluator", verdict.replace("Because", f"{reason}Because", 1))
    result = classroom.grade_one()
    assert result.summary == 'Well argued. Try "however" more.'
    assert '"Farmers had also drained the marsh' in result.dimensions["WHY"].reason
    said = result.grade.transcript[-1].text
    assert "WHY | 3" in said and "water board" not in said and "emptied" not in said


HEADED = """\
### Causes
It blames the roads.

Score: 3
Reason: One cause is explained.

**Remedies (25%):** 1
The marsh is only named.

### Total Score
Total: 4

**Summary:** Say what the plan would cost.
"""


def test_a_verdict_under_headings_is_taken_with_no_further_call(classroom):
    classroom.server.answer("Evaluator", HEADED)
    result = classroom.grade_one()
    found = [(each.score, each.reason) for each in result.dimensions.values()]
    assert found == [(3, "One cause is explained."), (1, "The marsh is only named.")]
    assert (result.summary, result.flags) == ("Say what the plan would cost.", {})
    assert len(classroom.server.of("Evaluator")) == 1


@pytest.mark.parametrize(
    ("reply", "in_essay"),
    [
        (HEADED.replace("Score: 3", "Score: 3\nScore: 2"), ""),
        (HEADED.replace("Score: 3", "Score: 3/5"), ""),
        (HEADED.replace("Remedies", "Style"), ""),
        (HEADED, "Remedies: 1 The marsh is only named."),
    ],
)
def test_a_doubtful_verdict_under_headings_goes_back(classroom, reply, in_essay):
    classroom.server.answer("Evaluator", reply, block({"WHY": 2, "FIX": 2}))
    assert classroom.grade_one(f"{ESSAY}\n\n{in_essay}").score == 50


@pytest.mark.parametrize(("label", "calls"), [("REMEDDIES", 1), ("Remarks", 2)])
def test_a_dimension_misspelt_by_one_letter_needs_no_further_call(classroom, label, calls):
    classroom.server.answer("Evaluator", block({"WHY": 2, label: 2}), block({"WHY": 2, "FIX": 2}))
    assert classroom.grade_one().score == 50
    assert len(classroom.server.of("Evaluator")) == calls


def test_a_reason_copied_from_the_example_or_another_level_is_not_shown(classroom):
    rows = "WHY | 1 | Explains fully.\nFIX | 2 | They need a reason to convince the town (Q2)."
    classroom.server.answer("Evaluator", verdict_block("Thin.", [rows], "31"))
    result = classroom.grade_one()
    assert [(each.score, each.reason) for each in result.dimensions.values()] == [(1, ""), (2, "")]


@pytest.mark.parametrize(("score", "disputed"), [(4, True), (1, False)])
def test_a_verdict_far_from_what_can_be_measured_is_held(classroom, score, disputed):
    classroom.rubric = "argumentative"
    rows = ("claim", "evidence", "reasoning", "counterargument", "organization", "conventions")
    classroom.server.answer("Evaluator", block(dict.fromkeys(rows, score), total=25 * score))
    classroom.hand_in()
    run = classroom.run()
    assert [(each.score, "disputed" in each.flags) for each in run.results()] == [
        (25 * score, disputed)
    ]


def test_a_correction_shows_the_lines_and_then_gives_a_schema(classroom):
    rows = {"WHY": {"score": 4, "reason": "Full."}, "FIX": {"score": 0, "reason": "None."}}
    as_json = json.dumps({"summary": "Half.", "dimensions": rows})
    classroom.server.answer("Evaluator", "A solid B.", "A solid B.", as_json)
    result = classroom.grade_one()
    first, second, third = classroom.server.of("Evaluator")
    assert "FIX | (a number from 0 to 4) | (reason)" in second.last
    assert "response_format" not in first.body | second.body
    assert '"score": 0' not in third.last  # a small model would copy it
    schema = third.body["response_format"]["json_schema"]["schema"]
    assert schema["properties"]["dimensions"]["required"] == ["WHY", "FIX"]
    assert (result.score, result.summary, result.flags) == (75, "Half.", {})


@pytest.mark.parametrize(("mended", "score"), [(True, 85), (False, 51)])
def test_a_verdict_on_another_scale_goes_back_and_is_flagged_if_it_stays(classroom, mended, score):
    classroom.rubric.write_text("title: Flood\ndimensions: {WHY: 75, FIX: 25}")
    slipped = block({"why": 61, "fix": 21}, total=82)
    classroom.server.answer(
        "Evaluator", slipped, block({"why": 85, "fix": 85}) if mended else slipped
    )
    result = classroom.grade_one()
    assert "another scale" in classroom.server.of("Evaluator")[1].last
    assert not any("response_format" in call.body for call in classroom.server.of("Evaluator"))
    assert (result.score, "unverified" in result.flags) == (score, not mended)


def test_one_pass_answers_every_question_in_one_call_and_the_chat_still_takes_turns(classroom):
    classroom.server.answer("Student", f"**Q1.** {QUESTIONS[0]}\n{TRUE}\n\nQ2: {MARSH}")
    result = classroom.grade_one(one_pass=True)
    [call] = classroom.server.of("Student")
    assert f"Q1. {QUESTIONS[0]}\nQ2. {QUESTIONS[1]}" in call.last
    assert [turn.text for turn in result.grade.transcript[:4]] == [
        QUESTIONS[0],
        TRUE,
        QUESTIONS[1],
        MARSH,
    ]
    assert classroom.run().usage.calls == 0


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        (f"{TRUE}\n\n(Note: " + "That is not in the essay, I think. " * 20, "graded"),
        (f"{TRUE}\n" * 20 + "It blames", "graded"),
        (f"{TRUE}\nIt goes on to say, in the second paragraph, that the town should", "failed"),
        ("That is not in the essay, I think. " * 20, "failed"),
    ],
)
def test_a_student_who_is_cut_off_is_heard_only_if_they_had_begun_to_repeat_themselves(
    classroom, reply, status
):
    classroom.server.answer("Student", Reply(reply, finish="length"))
    result = classroom.grade_one()
    assert result.status == status
    if status == "graded":
        first, _ = result.grade.answers
        assert first.quotes == (ROADS,) and set(first.text.splitlines()) == {TRUE}


def test_a_pass_that_is_cut_off_twice_gives_way_to_one_question_at_a_time(classroom):
    endless = Reply("Q1: and so on", finish="length")
    classroom.server.answer("Student", endless, endless, TRUE, MARSH)
    result = classroom.grade_one(one_pass=True)
    assert [each.text for each in result.grade.answers] == [TRUE, MARSH]


def test_one_pass_on_the_teachers_own_server_ends_by_asking_which_sentences_answer(classroom):
    classroom.grade_one(one_pass=True)
    [call] = classroom.server.of("Student")
    assert "For each question, which sentences" in call.last.splitlines()[-1]


@pytest.mark.parametrize(
    "lacking",
    [
        "Some might blame the weather. The essay does not go into this.",
        f"The text fails to say that the river flooded because {ROADS}.",
    ],
)
def test_a_student_who_finds_a_point_lacking_is_offered_no_sentence_to_quote(classroom, lacking):
    classroom.server.answer("Student", TRUE, lacking, "Not addressed")
    result = classroom.grade_one()
    assert "nearest sentence" not in classroom.server.of("Student")[2].last
    assert not result.grade.answers[1].addressed and not result.flags


@pytest.mark.parametrize("second", ["", 'Q2: It cites "a study by the water board".'])
def test_one_pass_asks_again_only_for_a_missing_or_faulty_answer(classroom, second):
    classroom.server.answer("Student", f"Q1: {TRUE}\n{second}", MARSH)
    result = classroom.grade_one(one_pass=True)
    _, again = classroom.server.of("Student")
    assert again.messages[0]["content"].startswith(f"Question: {QUESTIONS[1]}")
    assert [each.text for each in result.grade.answers] == [TRUE, MARSH]
    assert len(steps(result, "Student", "rejected")) == bool(second)
