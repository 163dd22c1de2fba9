"""Which assignment, which student and which attempt a grade belongs to."""

import shutil
import zipfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

import grader
from grader import GraderError, Settings, load_results
from grader.cli import app
from grader.domain.mark import Mark
from grader.store import Store
from tests.support.pupils import mark_by_text, story, to_canvas, worth

NAMES = ["ann", "bob", "cat"]
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"


@pytest.fixture
def grade(classroom, monkeypatch):
    monkeypatch.chdir(classroom.folder)
    classroom.server.script = mark_by_text

    def run(*paths, out=None, **settings):
        chosen = Settings(model="openai:scripted", base_url=classroom.server.url, **settings)
        return grader.grade(paths, classroom.rubric, out=out, settings=chosen)

    return run


def download(path, week, names=NAMES, points=3):
    Path(path).parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name in names:
            archive.writestr(f"{name}.txt", worth(points, (week, name)))
    return path


def hand_in(classroom, names=NAMES):
    for name in names:
        classroom.hand_in(name, worth(3, name))


def withdrawn(folder):
    return [each.id for each in load_results(folder) if each.to_json()["withdrawn"]]


def sent(folder):
    return to_canvas(Path(folder).absolute(), NAMES, include_flagged=True)[0]


@pytest.mark.parametrize("second", ["week1/submissions.zip", "week2/submissions.zip"])
def test_another_assignment_lands_in_a_folder_only_when_asked(grade, second):
    folder = grade(download("week1/submissions.zip", 1)).folder
    with Store(folder) as store:
        store.save_marks({"ann": Mark(score=10)})
    download(second, 2, ["ann", "bob"], points=1)
    with pytest.raises(GraderError, match=r"another assignment(?s:.*)--out .*submissions-2"):
        grade(second)
    assert sent(folder) == {"ann": 10, "bob": 75, "cat": 75}
    elsewhere = second.startswith("week2")
    if elsewhere:
        with pytest.raises(GraderError, match="--replace"):
            grade(second, out=folder)
    assert "another assignment" in grade(second, out=folder, replace=elsewhere).notes[0]
    assert (sent(folder), withdrawn(folder)) == ({"bob": 25}, ["cat"])
    assert grade(download("week1/submissions.zip", 1), out=folder, replace=elsewhere).examined == 0
    assert sent(folder) == {"ann": 10, "bob": 75, "cat": 75}


def test_another_class_does_not_take_over_the_ids_of_this_one(grade):
    for period, names in (("period1", ["Ann Lee", "Bob Ray"]), ("period2", ["Cy Lee", "Di Fox"])):
        Path(period).mkdir()
        rows = [f'{n},{name},"{worth(2, name)}"' for n, name in enumerate(names, 1)]
        Path(period, "essays.csv").write_text("\n".join(["id,name,text", *rows]))
    folder = grade("period1/essays.csv").folder
    with pytest.raises(GraderError, match="another assignment or class"):
        grade("period2/essays.csv")
    with pytest.raises(GraderError, match=r"by Ann Lee.*by Cy Lee"):
        grade("period2/essays.csv", out=folder)
    sheet = Path("period1/essays.csv")
    sheet.write_text(sheet.read_text().rpartition("\n")[0])
    grade(sheet)
    assert withdrawn(folder) == ["2"]


def test_late_work_and_second_drafts_need_no_asking(grade, classroom):
    hand_in(classroom, ["ann", "bob"])
    folder = grade("class").folder
    Path("cat.txt").write_text(worth(1, "cat"))
    grade("cat.txt", out=folder)
    Path("cat.txt").unlink()
    for name in ("ann", "bob"):
        classroom.hand_in(name, f"{worth(4, name)} {story('more', 2)}")
    assert "still counted in these results: cat (cat.txt)" in grade("class").notes[0]
    assert sent(folder) == {"ann": 100, "bob": 100, "cat": 25}


@pytest.mark.parametrize("how", ["folder", "file by file", "moved"])
def test_a_renamed_file_is_withdrawn_and_no_copy_of_itself(grade, classroom, how):
    hand_in(classroom)
    grade("class", out="out")
    Path("class/cat.txt").rename("class/kat.txt")
    paths = sorted(Path("class").iterdir()) if how == "file by file" else ["class"]
    if how == "moved":
        Path("term").mkdir()
        paths = [shutil.move("class", "term")]
    run = grade(*paths, out="out")
    assert withdrawn("out") == ["cat"] and "Withdrawn" in run.notes[0]
    assert not any("near_duplicate" in each.flags for each in load_results("out"))
    grades, receipt = to_canvas(classroom.out, NAMES, include_flagged=True)
    assert "cat" not in grades and "not exported: cat" in receipt.warnings[-1]
    assert "cat" not in Path("out/scores.csv").read_text().split("kat")[0]
    assert "withdrawn" in CliRunner().invoke(app, ["show", "out"]).output


def test_a_mark_follows_a_renamed_file_but_not_a_copy(grade, classroom):
    hand_in(classroom)
    grade("class", out="out")
    with Store("out") as store:
        store.save_marks({"bob": Mark(score=30), "cat": Mark(score=40, summary="See me.")})
    Path("class/cat.txt").rename("class/kat.txt")
    shutil.copy("class/bob.txt", "class/dev.txt")
    run = grade("class", out="out")
    scores = {"ann": 75, "bob": 30, "dev": 75, "kat": 40}
    assert {each.id: each.score for each in run.results()} == scores
    assert list(run.results())[-1].summary == "See me." and "cat is now kat" in run.notes[1]
    assert [each.id for each in grader.forget("out", "kat").essays] == ["kat", "cat"]


def test_a_withdrawn_essay_is_not_fitted_or_compared(grade, classroom):
    for points, name in enumerate([*NAMES, "dev"], 1):
        classroom.hand_in(name, worth(points, name))
    classroom.run()
    (classroom.essays / "dev.txt").unlink()
    classroom.run()
    Path("marks.csv").write_text("id,score\nann,20\nbob,45\ncat,70\ndev,5\n")
    assert "Withdrawn, so marked but not fitted" in grader.calibrate("out", "marks.csv").notes[1]
    check = grader.validate("out", "marks.csv")
    assert len(check.pairs) == 3 and "Left out as withdrawn: dev." in check.notes


@pytest.mark.parametrize("where", ["class", "elsewhere/class"])
def test_a_folder_of_format_1_knows_what_has_gone(grade, classroom, where):
    classroom.server.script = lambda call: None
    folder = shutil.copytree(FORMAT_1, Path("results/flood/class"))
    Path(where).mkdir(parents=True, exist_ok=True)
    for name in NAMES:
        Path(where, f"{name}.txt").write_text(story(name))
    with pytest.raises(GraderError, match="another assignment"):
        grade(where)
    shutil.rmtree(where)
    Path(where).mkdir()
    for each in load_results(folder):
        if each.id != "dev":
            Path(where, f"{each.id}.txt").write_text(each.essay.text, encoding="utf-8")
    if where != "class":
        Path("class").rmdir()
    grade(where, max_tokens=0)
    assert withdrawn(folder) == ["dev"]


@pytest.mark.parametrize("again", [[], ["--fresh"]])
def test_a_failed_fresh_run_keeps_the_grade_and_the_retry_pays_for_one(grade, classroom, again):
    hand_in(classroom)
    classroom.run()
    classroom.server.script = lambda call: mark_by_text(call, failing=[story("bob")])
    done = CliRunner().invoke(app, list(map(str, classroom.command("--fresh"))))
    assert done.exit_code == 1 and "bob could not be graded afresh" in done.output
    assert sent("out") == dict.fromkeys(NAMES, 75)
    classroom.server.script = mark_by_text
    run = classroom.run(fresh=bool(again))
    assert (run.examined, run.not_regraded) == (1, {})
