"""Work that was paid for once is not paid for again, and marks outlive every change."""

import pytest

from grader import GraderError, load_results
from grader.domain.mark import Mark
from grader.store import Store
from tests.support.classroom import ESSAY, steps
from tests.support.scripted import Reply, block


def roles_called(classroom, **settings):
    classroom.server.calls.clear()
    classroom.run(**settings)
    return [call.role for call in classroom.server.calls]


def test_the_examiner_is_asked_once_for_the_whole_class_within_the_slots(classroom):
    classroom.fill(12)
    server = classroom.server
    server.latency = 0.05
    run = classroom.run(concurrency=3)
    assert len(server.of("Examiner")) == 3
    assert sum(result.grade.usage.calls for result in run.results()) == len(server.calls)
    in_flight = [
        sum(c.started <= at.started < c.ended for c in server.calls) for at in server.calls
    ]
    assert max(in_flight) <= 3 and server.connections <= 3


def test_running_again_makes_no_calls_unless_fresh(classroom):
    classroom.fill(2)
    first = roles_called(classroom)
    assert roles_called(classroom) == []
    assert sorted(roles_called(classroom, fresh=True)) == sorted(first)


def test_a_late_or_changed_essay_costs_only_itself(classroom):
    classroom.fill(2)
    classroom.run()
    classroom.hand_in("late", f"At last. {ESSAY}")
    assert roles_called(classroom) == ["Student", "Student", "Evaluator"]
    classroom.hand_in("s000", f"Second thoughts. {ESSAY}")
    classroom.server.answer("Evaluator", "No verdict.")
    assert roles_called(classroom, max_revisions=0) == ["Student", "Student", "Evaluator"]
    assert [result.score for result in load_results(classroom.out)] == [None, 75, 75]


def test_an_edited_rubric_repeats_no_student_call_and_shows_what_moved(classroom):
    classroom.server.answer("Evaluator", block({"WHY": 4, "FIX": 0}))
    classroom.grade_one()
    classroom.edit_rubric("weight: 75", "weight: 25")
    classroom.edit_rubric("A costed plan.", "A plan.")
    classroom.server.calls.clear()
    run = classroom.run()
    assert [call.role for call in classroom.server.calls] == ["Evaluator"]
    assert [(move.id, move.before, move.after) for move in run.moves] == [("ann", 75, 50)]
    assert run.rubric_changes


def test_a_failed_essay_resumes_at_the_turn_that_failed(classroom):
    classroom.server.answer("Student", 'It says "nothing true".', None, "", "", None)
    assert classroom.grade_one().status == "failed"
    assert roles_called(classroom) == ["Student", "Examiner", "Evaluator"]
    [result] = load_results(classroom.out)
    assert len(steps(result, "Student", "rejected")) == len(steps(result, "Student", "remembered"))
    assert "nothing true" not in result.grade.answers[0].text


def test_another_model_is_asked_afresh_and_leaves_other_essays_stale(classroom):
    classroom.fill(2)
    classroom.run()
    classroom.essays /= "s000.txt"
    assert len(roles_called(classroom, model="openai:other")) == 6
    standing = [(result.status, result.score) for result in load_results(classroom.out)]
    assert standing == [("graded", 75), ("stale", None)]


def test_the_results_remember_their_model_and_server(classroom, monkeypatch):
    classroom.grade_one()
    classroom.hand_in("late", f"At last. {ESSAY}")
    monkeypatch.setenv("GRADER_MODEL", "builtin")
    assert len(roles_called(classroom, model=None, base_url=None)) == 3


def test_a_mistyped_model_leaves_good_grades_standing(classroom):
    classroom.grade_one()
    classroom.server.script = lambda _: Reply("No such model.", status=404, code="model_not_found")
    with pytest.raises(GraderError, match="typo"):
        classroom.run(model="openai:typo")
    assert [result.score for result in load_results(classroom.out)] == [75]


def test_a_mark_survives_regrading_follows_the_scale_and_goes_stale_with_its_essay(classroom):
    classroom.grade_one()
    with Store(classroom.out) as store:
        store.save_marks({"ann": Mark(score=40)})
    result = classroom.grade_one(fresh=True)
    assert (result.score, result.basis) == (40, "teacher")
    classroom.edit_rubric("title: The flood", "title: The flood\nout_of: 20")
    assert classroom.grade_one().score == 8
    result = classroom.grade_one(f"Rewritten. {ESSAY}")
    assert (result.score, result.basis) == (15, "model")
    assert (result.mark.score, result.mark.stale) == (8, True)


def test_a_mark_follows_a_dimension_whose_id_changes(classroom):
    classroom.grade_one()
    with Store(classroom.out) as store:
        store.save_marks({"ann": Mark(dimensions={"WHY": 4, "FIX": 0}, comments={"FIX": "None?"})})
    classroom.rubric.write_text(classroom.rubric.read_text().replace("FIX", "CURE"))
    result = classroom.grade_one()
    assert (result.score, result.reviewed) == (75, True)
    assert result.dimensions["CURE"].reason == "None?"


@pytest.mark.parametrize("fresh", [True, False])
def test_a_fresh_run_that_is_cut_short_resumes(classroom, fresh):
    classroom.fill(4)
    whole = classroom.run().usage.calls
    begun = classroom.run(fresh=True, max_tokens=4500)
    assert begun.paused and 0 < begun.usage.calls < whole
    assert classroom.run(fresh=fresh).usage.calls == whole - begun.usage.calls


def test_one_essays_failed_examiner_turn_does_not_fail_those_that_waited_for_it(classroom):
    classroom.fill(4)
    classroom.server.answer("Examiner", Reply("", delay=0.5), "", None)
    assert sorted(each.status for each in classroom.run().results()) == ["failed", *["graded"] * 3]


def test_adding_a_reviewer_keeps_the_context_size_and_repeats_nothing(classroom):
    classroom.grade_one(context_tokens=4096)
    classroom.server.calls.clear()
    classroom.run(model=None, reviewer_model="openai:second")
    assert [call.role for call in classroom.server.calls] == ["Reviewer"]
    with Store(classroom.out) as store:
        assert store.setup.context_tokens == 4096


@pytest.mark.parametrize("name", ["bob.pdf", "bob_7_99_essay.pdf"])
def test_a_mark_on_an_unreadable_file_goes_stale_when_another_replaces_it(classroom, name):
    (classroom.essays / name).write_bytes(b"%PDF-1.4 first scan")
    [essay_id] = classroom.run().ids
    with Store(classroom.out) as store:
        store.save_marks({essay_id: Mark(score=40)})
    assert [result.score for result in classroom.run().results()] == [40]
    (classroom.essays / name).write_bytes(b"%PDF-1.4 second scan")
    assert [result.score for result in classroom.run().results()] == [None]
