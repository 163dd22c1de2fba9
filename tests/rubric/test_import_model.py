"""A language model reads what code cannot, and nothing that it says is taken on trust."""

import re

import pytest

from grader.files.outline import Paragraph
from grader.rubric import load_rubric
from grader.rubric_import.proposals import grammar
from tests.support.rubric_files import run
from tests.support.scripted import Server

PROSE = (
    "The essay is out of fifteen. The claim matters most, and I give it ten marks if a reader "
    "could disagree with it, but five marks if it only names the topic. The other five marks go "
    "to evidence, which should come from the reading."
)
RIGHT = """CRITERION | claim | 10 points | -
LEVEL | 10 | - | a reader could disagree with it
LEVEL | 5 | - | it only names the topic
CRITERION | evidence | 5 points | should come from the reading"""


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    (tmp_path / "r.txt").write_text(PROSE)
    with Server() as serving:
        yield serving


def ask(server, *replies, expect=0, options=()):
    waiting = list(replies)
    server.script = lambda call: waiting.pop(0) if len(waiting) > 1 else waiting[0]
    model = ("--model", "openai:reader", "--base-url", server.url)
    return run("import", "r.txt", "-o", "r.yaml", *model, *options, expect=expect)


def test_prose_is_read_once_the_model_has_been_corrected(server):
    assert "--model" in run("import", "r.txt", "-o", "r.yaml", expect=2)
    said = ask(server, RIGHT.replace("only names", "merely mentions"), f"```\n{RIGHT}\n```")
    rubric = load_rubric("r.yaml")
    claim, evidence = rubric.dimensions
    assert (rubric.out_of, claim.name, claim.weight, evidence.weight) == (15, "Claim", 10, 5)
    assert claim.levels[1].descriptor == "it only names the topic"
    assert "merely mentions the topic" in server.calls[1].last
    assert "Read by openai:reader" in said


@pytest.mark.parametrize(
    ("reply", "says"),
    [
        (RIGHT.replace("should come from", "is taken from"), "is not in the document"),
        (RIGHT.replace("LEVEL | 5", "LEVEL | 4"), "The number 4"),
        (RIGHT.rpartition("\n")[0], "add up to 10, and it says 15"),
        ("CRITERION | claim | 5 points | -\nCRITERION | evidence | 10 points | -", "beside"),
        (
            "CRITERION | claim | 10 points | a reader could disagree\n" + RIGHT.splitlines()[-1],
            'The 5 in "The claim matters most',
        ),
        ("It is about claims.", "CRITERION"),
    ],
)
def test_a_reading_that_stays_wrong_is_never_written(server, tmp_path, reply, says):
    assert says in ask(server, reply, expect=2)
    assert len(server.calls) == 3
    assert not (tmp_path / "r.yaml").exists()


def test_a_near_quotation_gives_way_to_the_documents_words(server):
    ask(server, RIGHT.replace("a reader could disagree", "a reader could well disagree") + "\nEND")
    best = load_rubric("r.yaml").dimensions[0].levels[0]
    assert (best.descriptor, len(server.calls)) == ("a reader could disagree with it", 1)


def test_invented_words_are_no_mere_doubt(server):
    reply = RIGHT.replace("should come from", "is taken from")
    assert "not in the document" in ask(server, reply, expect=2, options=["--accept-doubts"])


def test_a_model_that_sees_no_rubric_is_not_pressed(server):
    assert "no rubric either" in ask(server, "NONE", expect=2)
    assert len(server.calls) == 1


def test_nothing_is_sent_when_code_can_read_it(server, tmp_path):
    (tmp_path / "r.txt").write_text("Claim: 10 points\nEvidence: 5 points")
    ask(server, "NONE")
    assert (load_rubric("r.yaml").out_of, server.calls) == (15, [])


def test_an_unconfirmed_reading_goes_to_the_model_whose_own_is_not_silent(server, tmp_path):
    (tmp_path / "r.txt").write_text("Claim: 10 points\nTake a side.\nProof: 5 points\nQuote twice.")
    reply = "CRITERION | Claim | 10 points | Take a side.\nCRITERION | Proof | 5 points | -"
    said = " ".join(ask(server, reply).split())
    assert "Read by openai:reader" in said
    assert "The reading is unconfirmed. The criteria add up to 15" in said


def test_a_local_model_is_held_to_points_that_add_up_to_the_whole():
    held = grammar(
        [Paragraph("It is out of fifteen. Ten marks go to the claim, and 5 marks to proof.")]
    )
    assert re.findall(r"\| (\d+) points", held) == ["10", "5"]
    assert "level" not in held.splitlines()[0]
    assert "level" in grammar([Paragraph(PROSE)]).splitlines()[0]
