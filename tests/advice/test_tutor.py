"""`grader feedback` on stored scores, against the scripted server."""

import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

import grader
from grader import GraderError, Settings
from grader.cli import app
from grader.domain.feedback import Note
from grader.domain.mark import Mark
from grader.store import Store
from tests.support.scripted import Server, part
from tests.support.sunday_library import CLAIM, COST, RUBRIC, essay, fill, grade

PRAISE = f'PRAISE | Claim | "{CLAIM}" | You name the day, so the council knows what to decide.'
ADVICE = f'ADVICE | Evidence | "{COST}" | How little is not said. | Give the wage, with "about".'
SUMMARY = "SUMMARY | You ask for one clear thing. Now show that the town can pay for it."
GOOD = f"{PRAISE}\n{ADVICE}\n{SUMMARY}"


@pytest.fixture
def server():
    with Server() as running:
        yield running


@pytest.fixture
def folder(tmp_path):
    graded = [(essay(name), grade(4, 2)) for name in ("amy", "bo")]
    rubric = replace(RUBRIC, grade_level=7)
    fill(tmp_path / "out", *graded, (essay("late"), None), rubric=rubric).close()
    return tmp_path / "out"


@pytest.fixture
def tutor(folder, server):
    def run(*ids, **settings):
        settings = Settings(model="openai:scripted", base_url=server.url, **settings)
        return grader.feedback(folder, ids=ids or None, settings=settings)

    return run


def shown(folder, essay_id="amy"):
    with Store(folder) as store:
        return store.result(essay_id).to_json()


def test_the_command_writes_notes_a_summary_and_steps_and_moves_no_score(folder, server):
    server.script = lambda call: GOOD
    command = ["feedback", str(folder), "--model", "openai:scripted", "--base-url", server.url]
    dry = CliRunner().invoke(app, [*command, "--dry-run"])
    assert "2 essays to write for" in dry.stderr and not server.calls
    done = CliRunner().invoke(app, [*command, "--json"])
    amy = json.loads(done.stdout.splitlines()[0])
    assert (done.exit_code, amy["score"]) == (0, 75)
    assert amy["summary"] == SUMMARY.removeprefix("SUMMARY | ")
    assert [(note["quote"], note["kind"], note["dimension"]) for note in amy["margin"]] == [
        (CLAIM, "praise", "CL"),
        (COST, "advice", "EV"),
    ]
    assert amy["next_steps"] == [f'“{COST}” Give the wage, with "about".']
    assert "grade 7" in server.calls[0].text and "late" in done.stderr
    assert "can pay for it" in (folder / "scores.csv").read_text("utf-8-sig")
    assert grader.feedback(folder).up_to_date == ["amy", "bo"]
    assert len(server.calls) == 2


@pytest.mark.parametrize(
    "reply",
    [
        f"Here it is:\n```\n{GOOD}\n```\nI hope that helps!",
        f"1. **{PRAISE.replace(' |', '** |', 1)}\n- {ADVICE.replace('Evidence', 'ev')}\n{SUMMARY}",
        GOOD.replace("librarian would cost", "librarian will cost"),
        GOOD.replace("SUMMARY |", "Summary:").replace("show that", "show\nthat"),
    ],
)
def test_a_reply_is_read_however_it_is_dressed(tutor, folder, server, reply):
    server.script = lambda call: reply
    tutor("amy")
    assert (shown(folder)["summary"], len(server.calls)) == (SUMMARY[10:], 1)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (COST, "Librarians are cheap.", "is not in the essay"),
        ("How little", 'You say "it is free" but how little', "is not in the essay"),
        (SUMMARY, f"{SUMMARY} You say, 'It isn't dear to open on a Sunday'.", "not in the essay"),
        ("Now show", "It deserves 4 out of 4. Now show", "nothing of scores"),
        ("ADVICE | Evidence", "ADVICE | Claim", "ADVICE only for: Evidence"),
        ("PRAISE | Claim", "PRAISE | Evidence", "PRAISE only for: Claim"),
        ("You name the day, so the council knows what to decide", "Great job", "fit any essay"),
        (ADVICE.split('" | ')[1], "Make it clearer. | Add specific examples.", "fit any essay"),
        (SUMMARY, "", "no SUMMARY line"),
    ],
)
def test_a_faulty_draft_is_sent_back(tutor, folder, server, old, new, told):
    server.answer("Tutor", GOOD.replace(old, new), GOOD)
    assert tutor("amy").written == ["amy"]
    assert len(server.calls) == 2
    assert told in server.calls[1].last


@pytest.mark.parametrize(
    "step",
    [
        'Ask yourself, "What would one librarian cost for a year?"',
        'Begin with "According to the figures that the council published".',
    ],
)
def test_a_quoted_question_or_opening_is_no_fault(tutor, folder, server, step):
    server.script = lambda call: GOOD.replace('Give the wage, with "about".', step)
    tutor("amy")
    assert (shown(folder)["next_steps"], len(server.calls)) == ([f"“{COST}” {step}"], 1)


def test_it_writes_each_rows_reason_which_lasts_while_that_score_does(tutor, folder, server):
    reasons = "REASON | Claim | You name the day.\nREASON | Evidence | The cost has no figure."
    server.script = lambda call: f"{GOOD}\n{reasons}"
    tutor("amy")
    rows = shown(folder)["dimensions"]
    assert [rows[key]["reason"] for key in rows] == ["You name the day.", "The cost has no figure."]
    with Store(folder) as store:
        store.save_marks({"amy": Mark(dimensions={"EV": 4})})
    assert shown(folder)["dimensions"]["EV"]["reason"] == ""
    server.script = lambda call: None
    tutor("amy")
    assert shown(folder)["dimensions"]["CL"]["reason"] == "You name the day."


SLIPS = (
    "The library have 3 rooms and they is full. The mayor said “it don't matter” last week. "
    "Their are desks, and their chairs is old. We can’t waits for them."
)


@pytest.mark.parametrize(
    ("written", "fix", "is_shown"),
    [
        ("The library have", "The library has", True),
        ("Their are", "There are", True),
        ("We can't waits", "We can't wait", True),
        ("The libary have", "The library has", False),
        ("and they is full", "all of which are always crowded", False),
        ("have 3 rooms", "has 4 rooms", False),
        ("it don't matter", "it doesn't matter", False),
        ("is", "are", False),
        ("last week", "last week", False),
    ],
)
def test_a_correction_is_small_and_of_the_writers_own_words(
    tmp_path, server, written, fix, is_shown
):
    amy = essay("amy")
    fill(tmp_path, (replace(amy, text=f"{amy.text} {SLIPS}"), grade(4, 2))).close()
    line = f'FIX | "{written}" | "{fix}" | A rule.'
    server.script = lambda call: f"{GOOD}\n{line}\n{line}"
    grader.feedback(tmp_path, settings=Settings(model="openai:x", base_url=server.url))
    notes = [note["text"] for note in shown(tmp_path)["margin"] if note["kind"] == "correction"]
    assert [each.replace("’", "'") for each in notes] == [
        f"“{written}” → “{fix}”. A rule."
    ] * is_shown
    assert len(server.calls) == 1


def test_it_sees_how_the_teacher_writes_but_no_classmates_name_or_words(tmp_path, server):
    theirs = "My uncle lost his bakery last spring."
    bo = replace(essay("bo"), student="Will Okafor", text=f"{essay('bo').text} {theirs}")
    graded = grade(4, 2)
    drafted = Note(COST, "advice", "This needs a source.", "EV")
    graded = replace(graded, verdict=replace(graded.verdict, notes=(drafted,)))
    mark = Mark(
        summary='Will, I love "his bakery"! That your uncle lost his bakery moved me.',
        comments={"EV": "Says who, Okafor?"},
        notes=(replace(drafted, text="Receipts, please.", by="teacher"),),
        removed=(drafted.key,),
    )
    with fill(tmp_path, (essay("amy"), grade(4, 2)), (bo, graded)) as store:
        store.save_marks({"bo": mark})
    settings = Settings(model="openai:x", base_url=server.url)
    grader.feedback(tmp_path, ids=["amy"], settings=settings)
    assert part("voice", server.calls[0].system).splitlines()[1:] == [
        "Changed the note [This needs a source.] to: Receipts, please.",
        'Overall: (name), I love "…"! That your … moved me.',
        "On Evidence: Says who, (name)?",
    ]
    with Store(tmp_path) as store:
        store.save_marks({"bo": Mark(summary="Better.")})
    assert grader.feedback(tmp_path, ids=["amy"]).up_to_date == ["amy"]


def test_glowing_words_beside_a_low_score_are_sent_back(tutor, folder, server):
    with Store(folder) as store:
        store.save_marks({"amy": Mark(dimensions={"CL": 3, "EV": 1}, summary="See me.")})
    server.answer("Tutor", GOOD.replace("one clear", "one excellent"), GOOD)
    tutor("amy")
    assert "goes against the score" in server.calls[1].last
    assert "See me." in server.calls[0].text and shown(folder)["summary"] == "See me."


def test_when_no_draft_passes_the_engines_feedback_stays(tutor, folder, server):
    before = shown(folder)
    server.script = lambda call: "A lovely essay."
    run = tutor("amy")
    assert (list(run.failed), len(server.calls)) == (["amy"], 3)
    assert shown(folder) == before


def test_only_what_a_changed_score_outdated_is_written_again(tutor, folder, server):
    server.script = lambda call: GOOD
    tutor()
    with Store(folder) as store:
        store.save_marks({"amy": Mark(dimensions={"EV": 4}), "bo": Mark(dimensions={"EV": 2.3})})
    assert [note["dimension"] for note in shown(folder)["margin"]] == ["CL"]
    server.script = lambda call: None
    assert tutor().written == ["amy"]
    assert "PRAISE | Claim" not in server.calls[-1].last
    amy = shown(folder)
    assert {(note["dimension"], note["kind"]) for note in amy["margin"]} == {
        ("CL", "praise"),
        ("EV", "praise"),
    }
    assert amy["next_steps"] == []


def test_a_budget_pauses_the_run_and_the_next_one_finishes_it(tutor, server):
    one = tutor("amy").usage
    paused = tutor(max_tokens=one.input_tokens // 2)
    assert paused.paused and not paused.written
    assert (tutor().written, len(server.calls)) == (["bo"], 2)
    assert sorted(tutor(fresh=True).written) == ["amy", "bo"] and len(server.calls) == 4


def test_an_edited_prompt_is_followed_and_outdates_the_feedback(tutor, tmp_path, server):
    tutor("amy")
    (tmp_path / "tutor.md").write_text("You are the Tutor. Be brisk.")
    assert tutor("amy", prompts=tmp_path).written == ["amy"]
    assert "Be brisk." in server.calls[-1].system


def test_an_essay_in_spanish_gets_no_feedback_in_english(tmp_path, server):
    text = (
        "La biblioteca debería abrir los domingos porque muchas familias no tienen un lugar "
        "tranquilo para leer durante la semana, y el coste sería pequeño."
    )
    fill(tmp_path, (replace(essay("ana"), text=text), grade(4, 2))).close()
    run = grader.feedback(tmp_path, settings=Settings(model="openai:x", base_url=server.url))
    assert "language of the essay" in run.failed["ana"]


def test_with_no_language_model_the_error_names_the_cure(folder):
    with pytest.raises(GraderError, match="--model local"):
        grader.feedback(folder)
