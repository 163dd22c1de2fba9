"""Each row's kind, and who judges it."""

import pytest
import yaml

from grader import GraderError
from tests.support.writing import ESSAY

GRAMMAR = {"name": "Spelling"}


@pytest.fixture
def check(grader, tmp_path):
    """The kind and the judge that `rubric check` shows for the first of these rows."""

    def shown(*rows, model="builtin", **keys):
        (tmp_path / "r.yaml").write_text(yaml.safe_dump({"dimensions": list(rows), **keys}))
        return (
            grader("rubric", "check", "r.yaml", "--model", model)
            .stdout.splitlines()[2]
            .split()[-2:]
        )

    return shown


@pytest.mark.parametrize(
    ("rubric", "kinds"),
    [
        ("ai-grading", "content content content content argument"),
        ("argumentative", "argument argument argument argument writing writing"),
        ("narrative", "content content content content writing writing"),
    ],
)
def test_the_bundled_rubrics(grader, rubric, kinds):
    lines = grader("rubric", "check", rubric).stdout.splitlines()[2:]
    assert [line.split()[-2] for line in lines[: len(kinds.split())]] == kinds.split()


@pytest.mark.parametrize("judge_from", ["answers", "essay"])
@pytest.mark.parametrize(
    ("name", "description", "shown"),
    [
        ("Thesis statement", "States a debatable claim in the introduction.", "argument measured"),
        ("Evidence and citations", "Backs each point with credible sources.", "argument measured"),
        ("Counterclaims", "", "argument measured"),
        ("Using counterarguments", "Answers an objection.", "argument measured"),
        ("Analysis", "Explains how the evidence supports the thesis.", "argument measured"),
        ("Grammar & Mechanics", "Few errors.", "writing measured"),
        ("Word choice", "Vivid and precise.", "writing measured"),
        ("Writing", "Clear, with no slips in grammar.", "writing measured"),
        ("Grammatical range and accuracy", "Accurate and flexible.", "writing measured"),
        ("Significance", "Explains why the event mattered.", "content read"),
        ("Sensory details", "Vivid and precise.", "content read"),
        ("Conclusion", "Says whether the results bear out the hypothesis.", "content read"),
        ("Overall", "Shows a full and accurate understanding.", "content read"),
        ("Causes of the war", "Explains alliances, imperialism and nationalism.", "content read"),
        ("Analysis", "Calculates enzyme reaction rates at each temperature.", "content read"),
        ("Voice", "It sparkles with wit.", "writing teacher"),
        ("Creativity", "Surprises the reader.", "writing teacher"),
        ("MLA Format", "Heading, citations and Works Cited are correct.", "teacher teacher"),
        ("APA style", "No errors in the references.", "teacher teacher"),
        ("Rough draft", "Handed in with the essay.", "teacher teacher"),
        ("Effort", "Shows care, with no spelling errors.", "teacher teacher"),
    ],
)
def test_a_teachers_own_row(check, name, description, shown, judge_from):
    row = {"name": name, "description": description, "judge_from": judge_from}
    assert check(row, GRAMMAR) == shown.split()


def test_a_question_about_a_subject_has_its_row_read(check):
    asked = [{"text": "What does it say about pollution and asthma?", "dimensions": ["evidence"]}]
    assert check({"name": "Evidence"}, questions=asked) == ["content", "read"]


def test_questions_on_the_parts_of_an_argument_have_their_row_measured(check):
    asked = ["What position does it take?", "Which examples support that?"]
    assert check({"name": "Understanding"}, questions=asked) == ["argument", "measured"]


def test_a_hosted_model_judges_all_but_the_teachers_rows(check):
    assert check({"name": "Voice"}, model="openai:any") == ["writing", "read"]
    assert check({"name": "MLA"}, GRAMMAR, model="openai:any") == ["teacher", "teacher"]


@pytest.mark.parametrize(
    ("kind", "judged"),
    [("writing", "measured"), ("argument", "measured"), ("content", "read"), ("teacher", None)],
)
def test_the_teacher_sets_the_kind_and_the_class_is_scored_anew(classroom, kind, judged):
    def graded(**row):
        classroom.rubric.write_text(
            yaml.safe_dump({"dimensions": [{"name": "Voice", **row}, GRAMMAR]})
        )
        return classroom.grade_one(ESSAY, model="builtin", base_url=None)

    assert [each.name for each in graded().awaited] == ["Voice"]
    voice = graded(kind=kind).dimensions.get("voice")
    assert (voice and voice.judged) == judged


def test_a_mistyped_kind_names_the_cure(grader, tmp_path):
    (tmp_path / "r.yaml").write_text("dimensions: [{name: Plot, kind: contnet}]")
    assert 'Did you mean "content"?' in grader("rubric", "check", "r.yaml", expect=2).stderr


def test_a_rubric_with_nothing_for_the_engine_is_refused(classroom):
    classroom.rubric.write_text("dimensions: [Voice, MLA format]")
    with pytest.raises(GraderError, match="kind: content"):
        classroom.grade_one(ESSAY, model="builtin", base_url=None)
