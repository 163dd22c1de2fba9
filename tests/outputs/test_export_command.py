from dataclasses import replace

import pytest
from typer.testing import CliRunner

from grader.cli import app
from grader.domain.mark import Mark
from grader.errors import GraderError
from grader.outputs.exporting import export
from tests.support.gradebooks import BRIGHTSPACE, handed_in, results, rows_of
from tests.support.sunday_library import essay, fill, grade

TO_BRIGHTSPACE = ("export", "results", "--to", "brightspace", "--template", "gradebook.csv")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "gradebook.csv").write_text(BRIGHTSPACE, "utf-8")
    return results(
        tmp_path,
        handed_in("1", "Mira Okafor", "brightspace", flags={"off_topic": "It is about cats."}),
        handed_in("2", "Sam Lee", "brightspace"),
        handed_in("3", "Rue \x1b[31mBellamy", "brightspace"),
    )


def test_the_command_lists_who_is_left_out_and_how_to_put_it_right(grader, folder, tmp_path):
    refused = grader(*TO_BRIGHTSPACE, "--output", "upload.csv", expect=2).stderr
    assert "--include-flagged:\n  Mira Okafor (1): off_topic\n" in refused
    assert "Sam Lee (2): Could be Sam Lee (0042119) or Sam Lee (0042120)." in refused
    assert "Bellamy (3): No row has this id or name." in refused
    assert "left as they are:\n  Inês Duarte (30417)" in refused
    assert "\x1b" not in refused
    assert not (tmp_path / "upload.csv").exists()

    cures = ("--include-flagged", "--match", "2=sam.lee2")
    done = grader(*TO_BRIGHTSPACE, "--output", "upload.csv", *cures)
    assert done.stdout == "Wrote 2 essays to upload.csv; 1 left out.\n"
    assert [row[0] for row in rows_of(tmp_path / "upload.csv")[1:]] == ["#0042117", "#0042120"]


def test_half_a_mark_is_not_a_review(tmp_path):
    flagged = (handed_in(key, flags={"off_topic": "It is about cats."}) for key in "ab")
    marks = {"a": Mark("edited", dimensions={"EV": 1}), "b": Mark(score=50)}
    receipt = export(results(tmp_path, *flagged, marks=marks), "feedback", tmp_path / "out.html")
    assert receipt.written == ["b"]


def test_a_file_is_overwritten_only_by_force(folder, tmp_path):
    output = tmp_path / "feedback.html"
    output.write_text("Mine")
    with pytest.raises(GraderError, match="--force"):
        export(folder, "feedback", output)
    assert output.read_text() == "Mine"
    export(folder, "feedback", output, force=True)
    assert "Sam Lee" in output.read_text("utf-8")


@pytest.mark.parametrize("output", ["gradebook.csv", "results/../gradebook.csv", "link.csv"])
def test_the_template_is_never_overwritten(folder, tmp_path, output):
    template = tmp_path / "gradebook.csv"
    (tmp_path / "link.csv").symlink_to(template)
    with pytest.raises(GraderError, match="is the template"):
        export(folder, "brightspace", tmp_path / output, template=template, force=True)
    assert template.read_text("utf-8") == BRIGHTSPACE


@pytest.mark.parametrize(
    ("to", "output", "options", "message"),
    [
        ("sakai", "out.csv", {}, "Choose .*canvas"),
        ("feedback", "out.pdf", {}, ".html or .zip"),
        ("canvas-rubric", "results/grades.db", {"force": True}, r"\.csv"),
        ("canvas-rubric", "results", {"force": True}, "is a folder"),
        ("canvas-rubric", "out.csv", {"points": float("nan")}, "--points"),
        ("xlsx", "out.xlsx", {"column": "Essay"}, "for gradebooks"),
        ("xlsx", "gradebook.csv/out.xlsx", {}, "Could not write"),
        ("xlsx", "x" * 300 + ".xlsx", {}, "too long"),
        ("feedback", "out.html", {"matches": {"1": "2"}}, "--template"),
        ("canvas", "out.csv", {"template": "missing.csv"}, "missing.csv"),
    ],
)
def test_bad_arguments_are_explained(folder, tmp_path, to, output, options, message):
    with pytest.raises(GraderError, match=message):
        export(folder, to, tmp_path / output, **options)


def test_an_export_names_what_was_only_estimated_until_the_teacher_scores_it(tmp_path):
    graded = grade(3, 2)
    rows = graded.verdict.dimensions
    rows["EV"] = replace(rows["EV"], judged="estimated")
    rows["CL"] = replace(rows["CL"], judged="measured")
    command = [
        "export",
        str(tmp_path),
        "--to",
        "xlsx",
        "--force",
        "--output",
        str(tmp_path / "a.xlsx"),
    ]
    with fill(tmp_path, (essay("ada"), graded)) as store:
        said = " ".join(CliRunner().invoke(app, command).stderr.split())
        assert "cannot judge it: Evidence." in said
        assert "--model local" in said and "judge_from: teacher" in said
        assert "estimated" in CliRunner().invoke(app, ["show", str(tmp_path), "ada"]).stdout
        store.save_marks({"ada": Mark(dimensions={"CL": 3, "EV": 4})})
        assert store.result("ada").to_json()["dimensions"]["EV"]["judged"] == "teacher"
    assert "estimated" not in CliRunner().invoke(app, command).stderr
