"""A new version of the built-in engine regrades what is free, and nothing that was paid for."""

from grader.engines.builtin import judge
from grader.store import Store


def test_a_paid_verdict_outlives_the_version(classroom, monkeypatch):
    classroom.hand_in()
    settings = {"model": "builtin", "evaluator_model": "openai:scripted"}
    run = classroom.run(**settings)
    with Store(run.folder) as store:
        assert store.setup.scorer == "1"  # as the first release stored it, so its folders match
        paid = store.setup
    monkeypatch.setattr(judge, "RULES", 99)
    assert classroom.run(**settings).usage.calls == 0
    with Store(run.folder) as store:
        assert store.setup == paid


def test_a_built_in_verdict_does_not(grader, classroom, monkeypatch):
    classroom.hand_in()
    command = ["grade", classroom.essays, "--rubric", classroom.rubric, "--out", classroom.out]
    assert "upgraded" not in grader(*command).stderr
    monkeypatch.setattr(judge, "RULES", 99)
    assert "engine has been upgraded" in grader(*command).stderr
    with Store(classroom.out) as store:
        assert store.setup.scorer.startswith("99.") and store.result("ann").status == "graded"


def test_a_paid_verdict_outlives_a_better_reading_of_its_source(classroom):
    source = classroom.folder / "reading.txt"
    source.write_text("The mayor said: the river rose 104 mm.")
    classroom.edit_rubric("questions:", "sources: [reading.txt]\nquestions:")
    classroom.grade_one()
    source.write_text("The mayor said: “the river rose 10^4 mm.”")
    assert classroom.run().usage.calls == 0
    source.write_text("The mayor said nothing.")
    assert classroom.run().usage.calls > 0
