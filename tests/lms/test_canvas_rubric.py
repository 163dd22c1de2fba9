from dataclasses import replace

import pytest

from grader.domain.mark import Mark
from grader.domain.rubric import Dimension, Level
from grader.errors import GraderError
from tests.support.gradebooks import (
    CANVAS,
    exported,
    left_out,
    results,
)
from tests.support.sunday_library import RUBRIC, essay, grade

NAMED = (Level(10, name="Strong"), Level(6, name="Fair", low=5), Level(0, name="Weak"))
IN_POINTS = replace(
    RUBRIC,
    dimensions=tuple(replace(each, levels=NAMED) for each in RUBRIC.dimensions),
    round_to=None,
)


def test_canvas_rubric_carries_ratings_points_and_comments(tmp_path):
    folder = results(
        tmp_path,
        (essay("48213", student="okaformira", lms="canvas"), grade(10, 3)),
        (essay("48190", lms="canvas"), grade(10, 3)),
        (essay("anon_k3Tq9", lms="canvas"), grade(10, 3)),
        marks={
            "48213": Mark(
                "edited", dimensions={"CL": 10, "EV": 5.5}, comments={"EV": "=See (Q2)."}
            ),
            "48190": Mark(score=12),
        },
        rubric=IN_POINTS,
    )
    receipt, (_, row) = exported(folder, "canvas-rubric", None)
    assert (tmp_path / "upload.csv").read_bytes().startswith(b"Student Id,Student Name,Claim - Rat")
    assert row[:5] == ["48213", "okaformira", "Strong", "10", "The machine saw a side taken."]
    assert row[5:] == ["Fair", "5.5", "'=See (Q2)."]
    assert left_out(receipt) == {"48190": "unchanged", "anon_k3Tq9": "unmatched"}


def test_canvas_rubric_turns_weights_into_points(tmp_path):
    weighted = (Dimension("CL", "Claim", 3), Dimension("EV", "Evidence", 1))
    graded = essay("mokafor"), grade(80, 40)
    folder = results(tmp_path, graded, rubric=replace(RUBRIC, dimensions=weighted))
    with pytest.raises(GraderError, match="no Canvas ids"):
        exported(folder, "canvas-rubric", None)
    receipt, rows = exported(folder, "canvas-rubric", CANVAS)
    assert (rows[1][0], rows[1][3], rows[1][6]) == ("48213", "60", "10")
    assert "Claim 75, Evidence 25" in receipt.notes[0]
    assert 'capitals included: "Claim", "Evidence". Any other gets no' in receipt.warnings[0]
    assert exported(folder, "canvas-rubric", CANVAS, points=20)[1][1][3::3] == ["12", "2"]


def test_canvas_rubric_follows_its_template(tmp_path):
    template = (
        "\ufeffStudent Id,Student Name,Evidence - Rating,Claim - Rating,Oral - Points\n"
        "1,Mira Okafor,,,7\n2,Sam Lee,Fair,Fair,5\n"
    )
    folder = results(
        tmp_path,
        (essay("1", student="okaformira", lms="canvas"), grade(10, 0)),
        (essay("2", lms="canvas"), grade(10, 8)),
        rubric=IN_POINTS,
    )
    receipt, rows = exported(folder, "canvas-rubric", template)
    assert rows[1:] == [["1", "Mira Okafor", "Weak", "Strong", "7"]]
    assert (tmp_path / "upload.csv").read_bytes().startswith(b"Student Id")
    assert left_out(receipt) == {"2": "unchanged"}
    ratings, others = receipt.warnings
    assert ratings.endswith('"Strong", "Fair", "Weak".')
    assert others == "Not in your rubric, so left as in the template: Oral."
    unscored = exported(folder, "canvas-rubric", template.replace(",7", ","))[0].left_out[0]
    assert unscored.id == "1" and "with no points for Oral" in unscored.reason
    with pytest.raises(GraderError, match="'Claim'"):
        exported(folder, "canvas-rubric", template.replace("Claim", "Thesis"))


def test_what_canvas_adds_up_is_the_grade_or_nothing_is_sent(tmp_path):
    folder = results(
        tmp_path,
        (essay("1", lms="canvas"), grade(10, 0)),
        (essay("2", lms="canvas", late=True), grade(10, 10)),
        (essay("3", lms="canvas"), grade(10, 10)),
        (essay("4", lms="canvas"), grade(10, 10)),
        marks={"3": Mark(score=40)},
        rubric=replace(IN_POINTS, scale=((0, 0.5), (1, 1)), late_penalty=10),
    )
    receipt, rows = exported(folder, "canvas-rubric", None)
    assert [row[0] for row in rows[1:]] == ["4"]
    assert all('"Adjustment"' in each.reason for each in receipt.left_out)

    head = "Student Id,Student Name,Claim - Points,Evidence - Points,Adjustment - Points\n"
    _, rows = exported(folder, "canvas-rubric", head + "".join(f"{n},,,,\n" for n in "1234"))
    assert [row[2:] for row in rows[1:]] == [
        ["10", "0", "5"],
        ["10", "10", "-2"],
        ["10", "10", "-12"],
        ["10", "10", "0"],
    ]


def test_a_hidden_rating_that_is_worth_more_than_the_score_is_not_sent(tmp_path):
    folder = results(tmp_path, (essay("1", lms="canvas"), grade(10, 5)), rubric=IN_POINTS)
    template = "Student Id,Student Name,Evidence - Rating,Claim - Rating\n1,,,\n"
    assert left_out(exported(folder, "canvas-rubric", template)[0]) == {"1": "unchanged"}
