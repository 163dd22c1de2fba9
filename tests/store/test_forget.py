"""After `forget`, no file in the folder holds a byte of the student, and the class is unharmed."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

import grader
from grader import GraderError, Settings, load_results
from grader.cli import app
from grader.domain.feedback import Feedback
from grader.domain.mark import Mark
from grader.measurement.marking_sheet import write_sheet
from grader.store import Store
from tests.support.pupils import mark_by_text, story, to_canvas, worth
from tests.support.sunday_library import essay, fill, grade
from tests.support.traces import found

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"
SECRET = "My aunt keeps a xylophone under the stairs in her cottage."


def standing(folder, but):
    return [(each.id, each.status, each.score) for each in load_results(folder) if each.id != but]


def test_every_byte_goes_and_the_classmates_keep_their_grades(classroom):
    out, sheet = classroom.out, classroom.folder / "class.csv"
    rows = {f"s{n},Pupil {'ABC'[n - 1]}": worth(n, n) for n in (1, 2, 3)}

    def run(text, **settings):
        lines = [
            f'{who},"{each}"' for who, each in {**rows, "zq7731,Quilla Vantongeren": text}.items()
        ]
        sheet.write_text("\n".join(["id,name,text", *lines]))
        chosen = Settings(model="openai:scripted", base_url=classroom.server.url, **settings)
        return grader.grade(sheet, classroom.rubric, out=out, settings=chosen)

    def quoting_the_anchor(call):
        reply = mark_by_text(call)
        is_shown = call.role == "Evaluator" and SECRET in call.text
        return reply.replace("A fair attempt.", f"Weaker than: {SECRET}") if is_shown else reply

    classroom.server.script = quoting_the_anchor
    run(worth(4, 0).replace("The ", "The quokka ", 1))
    copied = f"{worth(3, 3)} {SECRET}"
    run(copied)
    with Store(out) as store:
        write_sheet(store, store.ids(), out / "marks.csv", force=False)
        marks = {"s1": Mark(score=20), "s2": Mark(score=45, summary="Ask Quilla Vantongeren.")}
        store.save_marks(marks | {"zq7731": Mark(score=90, summary="Marzipan.")})
    run(copied, anchors=True)
    with Store(out) as store:
        theirs = store.result("zq7731").essay
        store.attach(theirs, "page-1", b"photograph-of-a-page")
        store.save_feedback(theirs, Feedback("Tutored tangerine."))
        store.save_matches("canvas", {"zq7731": "gradebook-key"})
    for to, name in (("xlsx", "class.xlsx"), ("feedback", "pages.zip"), ("xlsx", "../sent.xlsx")):
        grader.export(out, to, out / name, include_flagged=True)
    (out / ".report.html.1234.part").write_text(SECRET)
    words = ["zq7731", "quokka", "xylophone", "marzipan", "photograph-of", "tangerine"]
    words += ["gradebook-key", theirs.digest]
    assert {word for _, word in found(out, words)} == set(words)
    before = standing(out, but="zq7731")

    done = grader.forget(out, "zq7731")

    assert found(out, words) == set()
    assert standing(out, but=None) == before
    assert [path.name for path in done.remaining] == ["sent.xlsx"]
    assert "no longer flagged as a copy: s3" in done.notes[0] and "of s2" in done.notes[1]
    assert len((out / "marks.csv").read_text().splitlines()) == 4
    rows["s4,Pupil D"] = worth(2, 4)
    sheet.write_text("\n".join(["id,name,text", *(f'{k},"{v}"' for k, v in rows.items())]))
    assert grader.grade(sheet, classroom.rubric, out=out).examined == 1


def test_a_folder_of_format_1_loses_the_replies_that_it_never_tied_to_an_essay(tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "old")
    (folder / "shown.jsonl").unlink()
    grader.export(folder, "feedback", tmp_path / "pages.html")
    shutil.move(tmp_path / "pages.html", folder)
    (folder / "mine.csv").write_bytes(b"Year 9\r\nid;score\r\neli;55\r\nann;80\r\n")
    words = ["pay the farmers", "woods upstream", '"eli"', "eli.txt", "eli;"]
    before = standing(folder, but="eli")
    assert {word for _, word in found(folder, words)} == set(words)
    grader.forget(folder, ["eli"])
    assert found(folder, words) == set() and standing(folder, but=None) == before
    assert (folder / "mine.csv").read_bytes().endswith(b"id;score\r\nann;80\r\n")
    with closing(sqlite3.connect(folder / "grades.db")) as db:
        replies = " ".join(record for (record,) in db.execute("SELECT record FROM replies"))
    assert "under the high street" in replies and "Why did the river flood?" in replies


@pytest.fixture
def folder(tmp_path):
    graded = [(essay(key, student=key.title()), grade(3, 2)) for key in ("ann", "bob")]
    fill(tmp_path / "results", *graded).close()
    return tmp_path / "results"


def command(folder, *words, typed=""):
    return CliRunner().invoke(app, ["forget", str(folder), *words], typed, catch_exceptions=False)


@pytest.mark.parametrize(
    ("words", "typed", "message"),
    [
        (["ann"], "n\n", "Nothing was removed"),
        (["ann"], "", "Nothing was removed"),
        (["ann", "anne", "--yes"], "", "no essay 'anne'"),
    ],
)
def test_nothing_goes_without_a_yes_or_with_a_wrong_id(folder, words, typed, message):
    with pytest.raises(GraderError, match=message):
        command(folder, *words, typed=typed)
    assert len(load_results(folder)) == 2


def test_the_whole_class_can_go(folder):
    to_canvas(folder, ["ann", "bob"])
    said = command(folder, "ann", "bob", typed="y\n").output
    assert "Removed 2 essays" in said and "upload.csv" in said and load_results(folder) == []


def test_the_teachers_own_files_are_listed_and_left(folder, monkeypatch):
    monkeypatch.chdir(folder)
    Path("register.csv").write_text("id,present\nann,yes\n")
    Path("ann.txt").write_text(story(1))
    assert [path.name for path in grader.forget(".", "ann").remaining] == [
        "ann.txt",
        "register.csv",
    ]
    assert "ann" in Path("register.csv").read_text()


def test_a_second_hand_in_goes_too_but_not_another_student_with_that_id(tmp_path):
    second = {"flags": {"duplicate_id": "Two have this id."}}
    essays = [
        essay("7", student="Quilla Vantongeren"),
        essay("7#2", student="Quilla Vantongeren", **second),
        essay("7#3", student="Omar Voss", **second),
    ]
    fill(tmp_path / "results", *((each, grade(3, 2)) for each in essays)).close()
    grader.forget(tmp_path / "results", "7")
    assert [each.id for each in load_results(tmp_path / "results")] == ["7#3"]
    assert found(tmp_path / "results", ["Vantongeren"]) == set()
