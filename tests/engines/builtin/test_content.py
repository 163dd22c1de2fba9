"""Rows of content, with the real reader. The answers are model-written, and it never saw them."""

from pathlib import Path

import pytest
import yaml

import grader
from grader.analysis.reader import Query, SmallReader, load_reader
from grader.engines.builtin import content
from grader.text.sentences import split_sentences
from tests.support.writing import ESSAY

CASES = Path(__file__).parents[2] / "fixtures"
POINTS = [
    "Resistance arises by random mutation before exposure to the antibiotic.",
    "The antibiotic kills susceptible bacteria while resistant bacteria survive.",
    "Survivors reproduce and pass on the resistance allele so its frequency rises.",
    "Resistance genes move between bacteria on plasmids by conjugation.",
]
TOPIC = "Explain how antibiotic resistance spreads through a bacterial population."
SCHEMES = {
    "key points": {"dimensions": [{"name": "Answer", "key_points": POINTS}]},
    "model answer": {"dimensions": [{"name": "Answer", "model_answer": " ".join(POINTS)}]},
    "questions": {
        "questions": [f"Does the answer say that {each.lower()[:-1]}?" for each in POINTS],
        "dimensions": ["Answer"],
    },
}


@pytest.fixture
def graded(tmp_path):
    def grade(essays, **rubric):
        (tmp_path / "r.yaml").write_text(yaml.safe_dump({"out_of": 1, **rubric}))
        run = grader.grade(essays, tmp_path / "r.yaml", out=tmp_path / "out")
        return {each.id: each for each in run.results()}

    return grade


@pytest.mark.parametrize(
    ("winner", "question", "quoted"),
    [
        ("hardship", "What hardship or financial obstacle has the applicant overcome?", "evicted"),
        ("research", "What scientific research has the applicant carried out?", "photometer"),
        ("service", "What has the applicant done for their community?", "deliver"),
    ],
)
def test_the_question_decides_who_wins(graded, winner, question, quoted):
    topic = "Tell us why you should receive this scholarship."
    found = graded(
        [CASES / "steering" / "applications"],
        topic=topic,
        questions=[question],
        dimensions=["Merit"],
    )
    best = found.pop(winner)
    assert best.score > 0.25 + max(each.score for each in found.values())
    assert found["generic"].score == 0 and not found["generic"].dimensions["merit"].quotes
    assert best.dimensions["merit"].judged == "read"
    assert quoted in " ".join(best.dimensions["merit"].quotes)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_right_answers_lead_and_keywords_denials_and_wrong_ones_earn_little(graded, scheme):
    found = graded([CASES / "scheme"], topic=TOPIC, **SCHEMES[scheme])
    scores = {key: each.score for key, each in found.items()}
    right = min(scores.pop("correct-brief"), scores.pop("correct-own-words"))
    assert right > scores.pop("half-right") > 0.25 >= max(scores.values())


def test_a_point_is_found_at_the_end_of_a_long_essay_and_only_its_sentence_is_quoted(graded):
    said = "The drug wipes out the ordinary germs, but the resistant ones live."
    essay = grader.Essay("ann", f"{ESSAY} {said}")
    [result] = graded([essay], topic=TOPIC, **SCHEMES["key points"]).values()
    assert [each.quote for each in result.dimensions["answer"].key_points] == [
        None,
        said,
        None,
        None,
    ]


def test_a_point_on_which_the_reader_is_torn_is_held_unless_it_cannot_matter(
    classroom, monkeypatch
):
    def unsure(text, needs):
        row = {"name": "Answer", "key_points": POINTS[:2], "needs": needs}
        classroom.rubric.write_text(yaml.safe_dump({"topic": TOPIC, "dimensions": [row]}))
        result = classroom.grade_one(text, model="builtin", base_url=None)
        assert ("unsure" in result.held) == bool(result.dimensions["answer"].unsure)
        return result.dimensions["answer"].unsure

    monkeypatch.setattr(content, "TORN", (0, 0.5))  # so that a point that is missing is in doubt
    assert unsure(POINTS[1], needs=2) == (POINTS[0],)
    assert unsure(POINTS[1], needs=1) == ()


@pytest.mark.parametrize(("weight", "held"), [(50, True), (10, False)])
def test_a_doubtful_question_holds_the_grade_if_much_hangs_on_it(graded, monkeypatch, weight, held):
    monkeypatch.setattr(content, "TORN_OVER_A_QUESTION", (0, 0.5))
    asked = "What does it say about the history of the bicycle?"
    rows = [
        {"id": "history", "name": "History", "kind": "content", "weight": weight},
        {"name": "Grammar", "weight": 100 - weight},
    ]
    questions = [{"text": asked, "dimensions": ["history"]}]
    [result] = graded([grader.Essay("ann", ESSAY)], questions=questions, dimensions=rows).values()
    assert (asked in result.held.get("unsure", "")) == held


def test_the_student_still_finds_the_answer_when_it_skims_for_a_hosted_evaluator(classroom):
    said = "Wheelchair users would get a permit, so that they can still drive to the door."
    rubric = {"questions": ["What is done for disabled people?"], "dimensions": ["Access"]}
    classroom.rubric.write_text(yaml.safe_dump(rubric))
    result = classroom.grade_one(f"{ESSAY}\n\n{said}", student_model="builtin")
    assert said in result.grade.answers[0].quotes


def test_quantising_leaves_the_readers_confidence_as_it_was(monkeypatch):
    """An older ONNX Runtime is given the exact weights."""
    monkeypatch.setattr("grader.analysis.quantising.version", lambda package: "1.19.2")
    readers = SmallReader(), load_reader()
    sentences = tuple(split_sentences(ESSAY))[:5]
    for asked in ("What harm do cars do?", "What is proposed?", "Who would pay?"):
        exact, quantised = (each.read(sentences, Query(asked)).passage for each in readers)
        assert 0 < abs(exact - quantised) < 0.06


def test_a_question_that_names_no_row_counts_for_the_nearest(graded):
    questions = [
        "How would the ban be paid for?",
        "What does it say about asthma and air pollution?",
    ]
    rows = [{"name": "Health", "kind": "content"}, {"name": "Funding", "kind": "content"}]
    [result] = graded([grader.Essay("ann", ESSAY)], questions=questions, dimensions=rows).values()
    assert [each.questions for each in result.dimensions.values()] == [(2,), (1,)]
