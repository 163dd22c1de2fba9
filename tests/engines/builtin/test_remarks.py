"""What the built-in engine says to the writer is about this essay, and true of it."""

import re
from dataclasses import replace

import pytest

from grader.rubric import load_rubric
from tests.engines.builtin.test_parts import ESSAY, REBUTTAL, SAFETY, SLEEP, THESIS
from tests.support.writing import examine, without

GENERAL = load_rubric("argumentative")
HALF_VAGUE = ESSAY.replace(
    SLEEP,
    " Tired pupils forget what they are taught, and they stare out of the window for most of the "
    "morning. When pupils are rested they bring more focus to every lesson. They ask better "
    "questions, finish their work sooner and get along with their teachers.",
)
VAGUE = HALF_VAGUE.replace(SAFETY, " Sleepy drivers react slowly, and dark roads hide walkers.")


def verdict(text, rubric=GENERAL):
    return examine(text, rubric).verdict


def advice(found, dimension):
    return [each for each in found.notes if each.kind == "advice" and each.dimension == dimension]


def test_a_reason_with_no_evidence_is_pointed_at():
    found = verdict(ESSAY.replace(SAFETY, ""))
    [note, *_] = advice(found, "evidence")
    assert note.quote == "A later start would also make the roads safer."
    assert any("roads safer" in each.text for each in found.steps)


def test_an_objection_that_is_left_is_pointed_at_and_one_that_is_answered_is_praised():
    [note] = advice(verdict(ESSAY.replace(REBUTTAL, "")), "counterargument")
    assert note.quote.startswith("Some parents") and "your reply" in note.text
    whole = verdict(ESSAY)
    assert not any("your reply?" in each.text for each in whole.notes)
    assert any(each.kind == "praise" and "Some parents" in each.quote for each in whole.notes)


@pytest.mark.parametrize("text", [HALF_VAGUE, VAGUE, ESSAY.replace(THESIS, "")])
def test_a_step_quotes_the_sentence_that_its_note_stands_beside(text):
    found = verdict(text)
    noted = [step for step in found.steps[:3] if advice(found, step.dimension)]
    assert noted
    for step in noted:
        assert advice(found, step.dimension)[0].quote == step.quote
        assert step.quote[-30:].rstrip(".") in step.text


@pytest.mark.parametrize(
    ("amount", "counts"),
    [("100% focus", False), ("focus 24/7", False), ("23% more focus", True)],
)
def test_a_manner_of_speaking_is_not_taken_for_a_figure(amount, counts):
    found = verdict(VAGUE.replace("more focus", amount))
    assert any(amount in each.quote for each in found.notes) == counts


def test_a_missing_position_is_the_first_step():
    assert verdict(ESSAY.replace(THESIS, "")).steps[0].dimension == "claim"


def said(found):
    reasons = [each.reason for each in found.dimensions.values()]
    return " ".join([found.summary, *reasons, *(each.text for each in found.notes + found.steps)])


def test_an_essay_that_ends_on_both_sides_is_not_praised_for_taking_one():
    found = verdict(f"{ESSAY}\n\nIn conclusion, a later start is both good and bad.")
    assert "state a position" not in said(found) and "where you stand" not in found.summary


def test_an_objection_in_the_writers_words_is_never_asked_for():
    opening = ESSAY.split("Some parents")[0]
    assert "other side's best reason" in said(verdict(opening))
    objection = "Some might say that the buses would cost more, but they would be wrong."
    assert "other side's best reason" not in said(verdict(opening + objection))


def test_a_study_with_no_name_is_asked_about():
    claim = " Studies show that tired pupils forget what they are taught."
    found = verdict(
        VAGUE.replace(" Tired pupils forget what they are taught, and", claim + " Then")
    )
    assert "You write “Studies show”" in said(found)


def test_all_capitals_are_the_first_step():
    assert "small letters" in verdict(VAGUE.upper()).steps[0].text


def test_an_essay_in_one_block_is_first_asked_for_paragraphs():
    first, second, *_ = verdict(" ".join(VAGUE.split())).steps
    assert "all in one paragraph" in first.text and second.dimension == "evidence"


def test_a_task_that_explains_is_not_asked_to_argue():
    task = replace(GENERAL, topic="Explain the advantages of a later start to the school day.")
    assert "other side" not in said(verdict(ESSAY.split("Some parents")[0], task))


def test_a_weak_essay_is_still_encouraged():
    assert verdict("school start late it true kids tired and bus is to early").summary[:4] == "You "


def test_the_summary_opens_on_a_strength_in_the_writers_words():
    assert re.match("You [^“.]*“([^”]+)”", verdict(ESSAY).summary)[1] in ESSAY


def test_a_task_on_a_text_asks_for_its_words_and_not_for_a_case_from_life():
    task = replace(GENERAL, topic="Should school start later? Use details from the article.")
    assert "the text's own words" in verdict(VAGUE, task).steps[0].text


def test_a_row_with_described_levels_is_not_described_again():
    assert "spelling" not in verdict(ESSAY).dimensions["conventions"].reason


def test_a_missing_subject_is_asked_for_and_a_mention_is_not_praised():
    found = examine(without("cost")).verdict
    assert found.steps[0].dimension == "cost" and "be paid for?" in found.steps[0].text
    assert "Funding" in found.summary
    assert not [each for each in found.notes if each.kind == "praise"]


@pytest.mark.parametrize("text", [ESSAY, ESSAY.replace(SAFETY, ""), without("cost")])
def test_remarks_quote_the_essay_and_hold_no_protocol(text):
    found = verdict(text)
    assert all(text.startswith(each.quote, each.start) for each in found.notes)
    said = [found.summary, *(each.reason for each in found.dimensions.values())]
    said += [each.text for each in (*found.notes, *found.steps)]
    for sentence in said:
        assert not re.search(r"\bQ\d|\d+ (?:sentences|words|questions)|[{}]", sentence)
        quoted = re.findall("“([^”]{12,})”", sentence)  # with a gap, it is a frame to fill in
        assert all(each.rstrip("…") in text for each in quoted if " …" not in each)
