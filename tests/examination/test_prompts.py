"""What a model is told, what it may write to the student, and what a new prompt costs."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from grader import Settings, Watcher, grade
from grader.domain.essay import digest
from grader.domain.mark import Mark
from grader.files.disk import bundled
from grader.grading.plan import make_plan
from grader.store import Store
from tests.support.classroom import ESSAY
from tests.support.scripted import block, part

ROADS, WALL = "new roads left the rain nowhere to go", "A wall would be quicker"
PRAISE = f'PRAISE | WHY | "{ROADS}" | This shows how the roads did it.'
ADVICE = f'ADVICE | Remedies | "{WALL}" | No cost is given. | Add one. Try "This would cost about".'


def with_notes(*lines, scores=(3, 2), **options):
    notes = "\n".join(["### notes-start ###", *lines, "### notes-end ###", "### EVALUATION-END"])
    verdict = block(dict(zip(("WHY", "FIX"), scores, strict=True)), **options)
    return verdict.replace("### EVALUATION-END", notes)


def test_the_student_knows_the_assignment_and_the_evaluator_the_sources_and_the_age(classroom):
    (classroom.folder / "report.txt").write_text("The gauge at the bridge read four metres.")
    classroom.edit_rubric("questions:", "grade_level: 7\nsources: [report.txt]\nquestions:")
    classroom.grade_one()
    assert "what should be done?" in part("assignment", classroom.server.of("Student")[0].system)
    [call] = classroom.server.of("Evaluator")
    assert "four metres" in part("source", call.system) and "aged about 12" in call.system


def test_a_long_source_gives_way_to_the_essay(classroom):
    (classroom.folder / "novel.txt").write_text("It rained for days on the high moor. " * 1500)
    classroom.edit_rubric("questions:", "sources: [novel.txt]\nquestions:")
    classroom.edit_rubric("    weight: 25\n", "    weight: 25\n    judge_from: essay\n")
    result = classroom.grade_one()
    [call] = classroom.server.of("Evaluator")
    assert "high moor" in call.system and ESSAY in call.last and "excerpted" not in result.flags


def test_the_evaluator_can_credit_what_the_built_in_student_missed(classroom):
    reason = 'You recall that "Our grandparents kept sheep" (Q2).'
    verdict = block({"WHY": 3, "FIX": 3}).replace("FIX | 3 | Because", f"FIX | 3 | {reason} So")
    classroom.server.answer("Evaluator", verdict)
    result = classroom.grade_one(model="builtin", evaluator_model="openai:scripted")
    [call] = classroom.server.calls
    assert ESSAY in call.last and "credit only what answers them" in call.last
    assert result.dimensions["FIX"].quotes == ("Our grandparents kept sheep",)


def test_a_verdict_carries_notes_and_steps_at_no_further_call(classroom):
    classroom.server.answer("Evaluator", with_notes(PRAISE, ADVICE))
    result = classroom.grade_one()
    assert [(each.kind, each.dimension, each.quote, each.text) for each in result.margin] == [
        ("praise", "WHY", ROADS, "This shows how the roads did it."),
        ("advice", "FIX", WALL, "No cost is given."),
    ]
    assert result.next_steps == [f'“{WALL}” Add one. Try "This would cost about".']
    assert result.dimensions["FIX"].reason == "Because of the evidence."
    assert len(classroom.server.of("Evaluator")) == 1 and ADVICE in result.grade.transcript[-1].text


@pytest.mark.parametrize(
    "faulty",
    [
        'PRAISE | WHY | "engineers measured the flow" | A fine source.',
        f'PRAISE | FIX | "{WALL}" | You cite "a study by the water board".',
        f'PRAISE | Style | "{WALL}" | Brisk.',
        f'ADVICE | WHY | "{ROADS}" | It has full marks. | Do more.',
        "ADVICE | FIX",
        "FIX | 4 | Not a row.",
    ],
)
def test_a_faulty_note_is_left_out_and_costs_neither_a_call_nor_a_point(classroom, faulty):
    classroom.server.answer("Evaluator", with_notes(faulty, ADVICE, scores=(4, 2), total=87.5))
    result = classroom.grade_one()
    assert [each.text for each in result.margin] == ["No cost is given."]
    assert (result.score, len(classroom.server.of("Evaluator"))) == (87.5, 1)


def test_a_small_context_is_asked_for_no_notes(classroom):
    classroom.grade_one(context_tokens=4096)
    assert "ADVICE" not in classroom.server.of("Evaluator")[0].text


def test_anchors_bring_her_comments_and_no_classmates_words_reach_a_page(classroom):
    theirs = "My uncle lost his bakery and both delivery vans that night."
    classroom.hand_in("Mira Okafor", f"{theirs} {ESSAY}\n\nMira Okafor")
    classroom.hand_in("bo", f"This is my account of it. {ESSAY}")
    classroom.hand_in("cy", f"Here is what I saw. {ESSAY}")
    classroom.run()
    with Store(classroom.out) as store:
        [mira] = set(store.ids()) - {"bo", "cy"}
        said = Mark(score=90, summary="Okafor, you land the plane!")
        store.save_marks({mira: said, "bo": Mark(score=40, comments={"FIX": "So what?"})})
    summary = f'Clear. Try "both delivery vans" next. {theirs} Try "Some people might say".'
    classroom.server.answer("Evaluator", block({"WHY": 3, "FIX": 3}, summary=summary))
    classroom.server.calls.clear()
    results = {each.id: each for each in classroom.run(anchors=True).results()}
    voices = sorted(part("voice", call.system) for call in classroom.server.of("Evaluator"))
    assert sorted(("land the plane" in each, "So what?" in each) for each in voices) == [
        (False, True),
        (True, False),
        (True, True),
    ]
    assert not any("Okafor" in call.text for call in classroom.server.calls)
    assert results["cy"].summary == 'Clear. Try "Some people might say".'
    with Store(classroom.out) as store:
        store.save_marks({"bo": Mark(score=40, comments={"FIX": "And then?"})})
    assert classroom.run().usage.calls == 0


@pytest.mark.parametrize("release", ["format-1", "format-2"])
def test_todays_prompts_make_no_released_grade_stale(tmp_path, release):
    folder = shutil.copytree(Path(__file__).parents[1] / "fixtures" / release, tmp_path / "old")
    with Store(folder) as store:
        graded = [each.essay for each in store.results() if each.verdict]
        assert "Be strict" in store.setup.prompts["evaluator.md"]
        plan = make_plan(graded, store.rubric, folder, Settings())
        assert graded and plan.to_examine(store) == []
        fresh = make_plan(graded, store.rubric, folder, Settings(fresh=True))
        store.use_setup(fresh.setup)
        assert all(store.result(each.id).verdict for each in graded)


@pytest.mark.parametrize("release", ["format-1", "format-2"])
def test_the_questions_and_answers_that_a_release_stored_are_found_again(tmp_path, release):
    """With no budget, a turn that is not found pauses the run before anything is sent."""
    folder = shutil.copytree(Path(__file__).parents[1] / "fixtures" / release, tmp_path / "old")
    with Store(folder) as store:
        before, *_ = (each for each in store.results() if each.verdict)
        rubric = store.rubric
    with closing(sqlite3.connect(folder / "grades.db")) as db, db:
        db.execute("DELETE FROM grades WHERE essay = ?", (before.id,))
    watcher, turns = Watcher(), []
    watcher.turn = turns.append
    grade(before.essay, rubric, out=folder, settings=Settings(max_tokens=0), watcher=watcher)
    exchange = 2 * len(rubric.questions) + 1
    assert turns[:exchange] == list(before.grade.transcript[:exchange])


@pytest.mark.parametrize("edits_one", [False, True])
def test_a_new_bundled_prompt_costs_no_call_and_a_class_is_judged_alike(
    classroom, tmp_path, monkeypatch, edits_one
):
    own = shutil.copytree(bundled("prompts"), tmp_path / "own")
    (own / "student.md").write_text("You are the Student. Be brief.")
    classroom.grade_one(prompts=own if edits_one else None)
    newer = shutil.copytree(bundled("prompts"), tmp_path / "newer")
    (newer / "evaluator.md").write_text(f"Be wise. {(newer / 'evaluator.md').read_text()}")
    monkeypatch.setattr("grader.engines.llm.prompts.bundled", lambda _: newer)
    assert classroom.run().usage.calls == 0
    classroom.hand_in("late", f"This one came late. {ESSAY}")
    assert classroom.run().examined == 1
    assert "Be wise." not in classroom.server.of("Evaluator")[-1].system
    (own / "evaluator.md").unlink()
    classroom.run(fresh=True)
    assert "Be wise." in classroom.server.of("Evaluator")[-1].system


def test_the_teachers_own_edit_still_regrades(classroom, tmp_path):
    classroom.grade_one()
    (tmp_path / "evaluator.md").write_text("You are the Evaluator. Be severe.")
    assert classroom.grade_one(prompts=tmp_path).score == 75
    assert "Be severe." in classroom.server.of("Evaluator")[1].system


@pytest.mark.parametrize(
    ("name", "released"),
    [
        ("examiner", "300b7247"),
        ("student", "a974f869"),
        ("evaluator", "2e68be2c"),
        ("reviewer", "2e854d2b"),
        ("tutor", "57c4fec8"),
    ],
)
def test_the_reminders_that_complete_a_teachers_prompt_are_as_released(name, released):
    """To reword one would regrade for every teacher whose own prompt has none."""
    text = (bundled("prompts") / f"{name}.md").read_text(encoding="utf-8")
    assert digest(text.partition("--- reminder ---")[2])[:8] == released
