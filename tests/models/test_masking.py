"""What a model's server receives holds no known name, and what the student gets back does."""

import csv
import json
import re

import pytest

import grader
from grader import Settings
from grader.domain.essay import Essay
from grader.domain.mark import Mark
from grader.domain.masking import Mask, Roster
from grader.domain.rubric import Rubric
from grader.store import Store
from tests.support.classroom import ESSAY
from tests.support.pupils import story
from tests.support.scripted import Reply

JULIET = "Juliet defies her father. Juliet trusts the friar, and so Juliet dies in the tomb."


def sent(server):
    return "\n".join(json.dumps(call.body, ensure_ascii=False) for call in server.calls)


def write_rows(path, *rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def test_no_name_leaves_in_grading_or_feedback(classroom):
    # The name is in the words that get advice, as praise gives way to the teacher's comment.
    signed = f"It was a wet year, so the wall fell in. I, Mira Okafor, saw it with Tomas. {ESSAY}"
    classroom.hand_in("Mira Okafor", signed)
    classroom.hand_in("lindqvisttomas_48377_9917955_essay", f"Tomas Lindqvist, 48377\n\n{story(1)}")
    sheet = classroom.essays / "form.csv"
    write_rows(sheet, ("id", "text"), ("Jana Mueller", f"By Jana Müller. {story(2)}"))
    sheet = classroom.essays / "more.csv"
    write_rows(sheet, ("id", "text"), ("rue.bellamy@x.edu", f"Rue Bellamy wrote it. {story(3)}"))
    classroom.run(reviewer_model="openai:scripted")
    said = "Mira, ask Jana Müller or rue.bellamy@x.edu."
    with Store(classroom.out) as store:
        store.save_marks({"Mira Okafor": Mark(score=50, summary=said), "48377": Mark(score=90)})
    classroom.run(anchors=True)
    assert not grader.feedback(classroom.out).failed

    assert classroom.server.of("Tutor") and "Another essay" in sent(classroom.server)
    names = r"mira\b|okafor|tomas|lindqvist|48377|jana|m(ü|ue)ller|\brue\b|bellamy|x\.edu"
    assert not re.findall(names, sent(classroom.server), re.IGNORECASE)
    results = {each.id: each for each in grader.load_results(classroom.out)}
    assert results["Mira Okafor"].essay.text == signed
    assert "I, Mira Okafor, saw it with" in [note.quote for note in results["Mira Okafor"].margin]
    assert "[Name" not in json.dumps([each.to_json(trace=True) for each in results.values()])


def test_no_name_leaves_in_a_long_essays_look_ups(classroom):
    def script(call):
        is_first = call.role == "Student" and call.body.get("tools") and len(call.messages) == 1
        return Reply(None, tool=("read_paragraph", {"number": 1})) if is_first else None

    classroom.server.script = script
    paragraphs = ["Okafor is my name, and this is my account.", *map(story, range(60))]
    classroom.hand_in("Mira Okafor", "\n\n".join(paragraphs))
    [result] = classroom.run(context_tokens=4096).results()
    observed = [m for call in classroom.server.calls for m in call.messages if m["role"] == "tool"]
    assert result.status == "graded" and "[Name] is my name" in str(observed)
    assert "Okafor" not in sent(classroom.server)


@pytest.mark.parametrize("in_topic", [True, False])
def test_a_name_that_is_the_subject_is_read_or_the_grade_is_held(classroom, in_topic):
    if in_topic:
        classroom.edit_rubric("topic: Why", "topic: What does Juliet want? Why")
    rows = ("id", "name", "text"), ("7", "Juliet Park", f"Juliet Park\n\n{JULIET}")
    write_rows(classroom.essays / "class.csv", *rows)
    [result] = classroom.run().results()
    assert "Park" not in sent(classroom.server)
    assert (JULIET in sent(classroom.server)) == in_topic != ("name_masked" in result.held)


def test_the_built_in_engine_reads_the_students_own_words(classroom):
    scores = set()
    for name in ("Juliet Park", "Omar Voss"):
        sheet = classroom.folder / f"{name}.csv"
        write_rows(sheet, ("id", "name", "text"), ("7", name, f"{JULIET} {ESSAY}"))
        run = grader.grade(sheet, "argumentative", out=sheet.with_suffix(""), settings=Settings())
        [result] = run.results()
        assert result.essay.text.startswith(JULIET)
        scores.add(result.score)
    assert len(scores) == 1


@pytest.mark.parametrize(
    ("essay_id", "student", "text", "hidden"),
    [
        ("1", "Mira Okafor", "OKAFOR, MIRA wrote Mira's essay.", "* wrote *'s essay."),
        ("1", "Mira Okafor", "By mira j. okafor. I admire it.", "By *. I admire it."),
        ("1", "Will Long", "Will it take long? Ask Will Long.", "Will it take long? Ask *."),
        ("1", "Will Long", "Good. Will, see me.", "Good. *, see me."),
        ("1", "Seán O'Neil", "Sean O’Neil, o my.", "*, o my."),
        ("1", "Jana Müller", "Mueller, or Muller.", "*, or *."),
        ("1", "Ana de la Cruz", "Ana de la Cruz saw la mer.", "* saw la mer."),
        ("1", "王小明", "我是王小明。", "我是*。"),
        ("1", "delacruzana", "Ana de la Cruz is Ana.", "* de la * is *."),
        ("1", "longwill", "Will Long\n\nWill it take long?", "*\n\nWill it take long?"),
        ("1", "hallmark", "By Mark Hall", "By *"),
        ("1", "washingtonann", "Ann was here.", "* was here."),
        ("1", "romeroana", "In Rome, to Rome, of Rome: Ana.", "In Rome, to Rome, of Rome: *."),
        ("48213", "theakerben", "The end, says Ben (48213).", "The end, says * (*)."),
        ("mokafor@x.edu", None, "Okafor is mokafor@x.edu.", "* is *."),
        ("p1/MiraOkafor_essay", None, "This Essay is Mira Okafor's.", "This Essay is *'s."),
        ("macbeth", None, "Macbeth lies, Macbeth kills, and so Macbeth dies.", None),
        ("Climate Change", None, "A warmer climate is a change. Climate matters.", None),
        ("1", None, "The King of France met Sam King.", "The King of France met *."),
    ],
)
def test_a_name_is_told_from_a_word(essay_id, student, text, hidden):
    essay = Essay(essay_id, text, student=student)
    mask = Mask(Roster([essay, Essay("2", "", student="Sam King")], Rubric("", (), ())), essay)
    assert re.sub(r"\[Name( \d+)?\]", "*", mask.hide(text)) == (hidden or text)
    assert mask.restore(mask.hide(text)) == text


def test_a_name_that_the_class_writes_about_is_its_subject():
    essays = [
        Essay(str(n), f"{n}. {JULIET}", student=name)
        for n, name in enumerate(["Juliet Park", "", ""])
    ]
    mask = Mask(Roster(essays, Rubric("", (), ())), essays[0])
    assert mask.hide(f"Juliet Park: {JULIET}") == f"[Name]: {JULIET}"
