"""`--model local` and `local:NAME`, with a scripted server. The essays are model-written."""

import math

import pytest

from grader.engines.llm import client
from grader.models.service import connect
from grader.models.spec import parse_spec
from tests.support.classroom import ESSAY
from tests.support.scripted import Reply

SCHEME = """\
topic: Why did the river flood?
out_of: 4
dimensions:
  - name: Causes
    key_points: [Roads stop rain from soaking into the ground., Snow melted early.]
"""
ANSWER = "All the new tarmac means the rain cannot sink in. Everybody was very upset."


def one_token(chances):
    top = [{"token": token, "logprob": math.log(p)} for token, p in chances.items()]
    return Reply(top[0]["token"], logprobs=[{**top[0], "top_logprobs": top}])


def says(yes):
    return one_token({" Yes": yes, " No": 1 - yes})


@pytest.fixture
def local(classroom, monkeypatch):
    """Grades one essay, with a function from each call to the model's reply."""
    options = {"base_url": classroom.server.url, "context_tokens": None, "timeout": None}

    def load(*_, **__):
        grade.loads += 1
        return connect(parse_spec("openai:scripted"), **options)

    def grade(script, text=ESSAY, **settings):
        classroom.server.script = script
        return classroom.grade_one(text, **{"model": "local", "base_url": None, **settings})

    grade.loads = 0
    monkeypatch.setattr(client, "connect", load)
    return grade


def test_a_point_is_met_where_both_readers_find_it_and_its_sentence_is_quoted(classroom, local):
    classroom.rubric.write_text(SCHEME)
    result = local(lambda call: says(0.95 if "Fact: Roads" in call.last else 0.05), ANSWER)
    roads, snow = result.dimensions["causes"].key_points
    assert (roads.met, snow.met, snow.quote, result.score) == (True, False, None, 2)
    assert roads.quote == "All the new tarmac means the rain cannot sink in."


def test_the_models_firm_no_outweighs_the_small_reader(classroom, local):
    classroom.rubric.write_text(SCHEME)
    assert local(lambda call: says(1e-5), ANSWER).score == 0


def test_the_writing_is_measured_as_it_is_without_the_model(classroom, local):
    with classroom.rubric.open("a") as file:
        file.write("  - {id: SPAG, name: Spelling, weight: 20, judge_from: essay}\n")
    found = local(lambda call: says(0.9)).dimensions
    assert [each.judged for each in found.values()] == ["read", "read", "measured"]
    assert found["SPAG"].score == local(None, model="builtin").dimensions["SPAG"].score


def test_a_model_that_says_neither_yes_nor_no_gives_no_grade(local):
    result = local(lambda call: "Perhaps")
    assert (result.status, result.score) == ("failed", None)


def test_the_model_is_not_loaded_where_no_row_needs_it(classroom, local):
    classroom.rubric.write_text("dimensions: [Thesis, Spelling]")
    assert local(None).status == "graded" and not local.loads


@pytest.mark.parametrize("yes", [0.9, 0.5])
def test_what_the_model_has_read_is_not_asked_again_after_an_edit_of_the_rubric(
    classroom, local, yes
):
    local(lambda call: says(yes))
    assert classroom.server.calls
    classroom.edit_rubric("weight: 75", "weight: 50")
    result = local(lambda call: says(yes))
    assert (result.status, result.grade.usage.calls) == ("graded", 0)


def test_a_small_evaluator_gives_the_expected_level_and_no_false_quotation(local):
    def script(call):
        if call.last.endswith("score: "):
            return one_token({"3": 0.75, "1": 0.25} if "Causes" in call.last else {"4": 1})
        return " cites 'a study by the board'." if call.last == "The essay" else " add a figure."

    result = local(script, model="builtin", evaluator_model="local:school/small")
    why, fix = result.verdict.dimensions.values()
    assert (why.score, why.spread, fix.score) == (2.5, 0.87, 4)
    assert (why.advice, fix.advice) == ("Next time, try to add a figure.", "")
    assert "study" not in why.reason + result.grade.transcript[-1].text
