"""Mark schemes as exam boards and teachers write them, and rubrics that only look like one."""

import re
from pathlib import Path

import pytest

from grader.rubric import load_rubric
from tests.support.rubric_files import run, samples

FILES = Path(__file__).parents[1] / "fixtures" / "rubrics"
SCHEMES = samples("schemes.txt")


@pytest.fixture
def imported(tmp_path):
    def read(path):
        run("import", path, "--output", tmp_path / "r.yaml")
        return load_rubric(tmp_path / "r.yaml")

    return read


@pytest.mark.parametrize("name", SCHEMES)
def test_points_and_marks(imported, tmp_path, name):
    key, text = SCHEMES[name]
    (tmp_path / name).write_text(text, encoding="utf-8")
    rows = imported(tmp_path / name).dimensions
    assert [f"{e.weight:g}:{len(e.key_points)}:{e.needs or 0:g}" for e in rows] == key
    points = " | ".join(point for row in rows for point in row.points)
    assert not re.search(r"(?i)accept|allow(?! them)|ignore|reject|credit|owtte|\d|[(\[;]", points)


def test_a_table_of_marking_points(imported):
    rubric = imported(FILES / "scheme.docx")
    (row,) = rubric.dimensions
    assert (rubric.out_of, [each.marks for each in row.key_points]) == (6, [2, 1, 1, 1, 1])
    assert row.key_points[0].text == "A random mutation makes some bacteria resistant"
    assert rubric.topic.endswith("resistant to an antibiotic.")


def test_a_grid_that_counts_things(imported):
    rubric = imported(FILES / "scheme-grid.docx")
    assert [(len(row.key_points), row.top) for row in rubric.dimensions] == [(3, 3), (3, 3)]
    assert rubric.dimensions[0].key_points[2].text == "The answer involves inheritance."
    assert rubric.topic.startswith("Explain how a population")


SCENE = "A plant is left in the dark."
ASKED = f"{SCENE} Explain why it loses mass."
POINTS = "\n- It cannot photosynthesise\n- It still respires\n- Stored starch is used up"


@pytest.mark.parametrize(
    ("above", "topic"),
    [
        (f"1. {ASKED} (3 marks)", ASKED),
        (f"Question 1 (3 marks)\n{ASKED}", ASKED),
        (f"{SCENE}\nExplain why it loses mass. [3]", ASKED),
        (
            "Mark scheme\nAccount for a plant's loss of mass. [3]",
            "Account for a plant's loss of mass.",
        ),
        ("Task: Write about a plant in the dark.\nTotal: 3", "Write about a plant in the dark."),
    ],
)
def test_the_whole_question_goes_with_its_points(imported, tmp_path, above, topic):
    (tmp_path / "s.txt").write_text(above + POINTS)
    rubric = imported(tmp_path / "s.txt")
    assert (rubric.topic, rubric.out_of, len(rubric.dimensions[0].key_points)) == (topic, 3, 3)


def test_each_row_says_which_question_it_marks(imported, tmp_path):
    (tmp_path / "s.csv").write_text(
        "Question,Answer,Marks\nWhy does ice float?,It is less dense than water,1\n"
        "Why does salt melt ice?,It lowers the freezing point,1"
    )
    asked = [row.description for row in imported(tmp_path / "s.csv").dimensions]
    assert asked == ["Why does ice float?", "Why does salt melt ice?"]


def test_points_with_no_question_are_pointed_out(tmp_path):
    (tmp_path / "s.txt").write_text(f"Any two of:{POINTS}")
    said = run("import", tmp_path / "s.txt", "--output", tmp_path / "r.yaml")
    assert 'no question. Add it as "topic"' in said


def test_marks_that_its_points_cannot_earn_are_refused(tmp_path):
    (tmp_path / "s.txt").write_text(SCHEMES["no-heading.txt"][1].replace("5 marks", "7 marks"))
    said = run("import", tmp_path / "s.txt", "--output", tmp_path / "r.yaml", expect=2)
    assert "it says 7 marks, and they earn 5" in said
