import pytest

import grader
from grader.intake import find_essays
from tests.support.documents import save
from tests.support.exams import write_sheet
from tests.support.pupils import story

CELLS = {
    0: ["", "0", "no", "00:00:00", "On time", "-2", "FALSE"],
    1: ["1d", "5 hours", "0.2", "24:00:00", "3 mins late"],
    2: ["2.0", "1.5", "1,5", "Yes, 2 days", "26:10:00", "1 day, 2:10:00", "Late (2 days)"],
    None: ["✓", "yes", "TRUE"],
}


def read(tmp_path, headings, *rows):
    rows = [(str(n), "An essay.", *cells) for n, cells in enumerate(rows)]
    return find_essays(
        [write_sheet(tmp_path / "a.csv", *rows, header=("id", "text", *headings))]
    ).essays


@pytest.mark.parametrize("days", CELLS)
def test_lateness_is_read_as_sheets_write_it(tmp_path, days):
    essays = read(tmp_path, ["days late"], *zip(CELLS[days]))
    assert {(e.late, e.days_late, e.late_unclear) for e in essays} == {(days != 0, days, "")}


@pytest.mark.parametrize(
    ("said", "days", "unclear"),
    [
        ({"Lateness (H:M:S)": "49:00:00"}, 3, ""),
        ({"Hours late": "30"}, 2, ""),
        ({"Late?": "yes", "days_late": "4"}, 4, ""),
        ({"Status": "Submitted - 2 days late", "Reason if late": "Ill."}, 2, ""),
        ({"late": "no", "days late": "2"}, None, "no, 2"),
        ({"late": "3/4/2026"}, None, "3/4/2026"),
    ],
)
def test_the_heading_gives_the_unit_and_a_doubt_is_kept(tmp_path, said, days, unclear):
    [essay] = read(tmp_path, said, said.values())
    assert (essay.days_late, essay.late_unclear) == (days, unclear)


@pytest.fixture
def grade(classroom):
    classroom.edit_rubric("questions:", "late_penalty: 10% per day\nquestions:")

    def run(*paths):
        settings = grader.Settings(model="openai:scripted", base_url=classroom.server.url)
        done = grader.grade(paths, classroom.rubric, out=classroom.out, settings=settings)
        return [(each.penalty, "lateness_unclear" in each.held) for each in done.results()]

    return run


def test_a_guess_at_the_penalty_is_held_until_a_list_gives_the_days(tmp_path, grade):
    canvas = save(tmp_path / "canvas", {"leeann_LATE_48213_991_a.txt": story(1)})
    assert grade(canvas) == [(10, True)]
    days = write_sheet(tmp_path / "late.csv", ("Ann Lee", "3"), header=("name", "days late"))
    assert grade(canvas, days) == [(30, False)] == grade(canvas)
    write_sheet(days, ("Anne Leigh", "3"), header=("name", "days late"))
    with pytest.raises(grader.GraderError, match=r"row 2.*Anne Leigh"):
        grade(canvas, days)


def test_the_same_text_neither_loses_nor_gains_a_penalty_unsaid(tmp_path, grade):
    header = ("id", "text", "late")
    rows = ("ann", story(1), "2"), ("bob", story(2), "maybe"), ("cat", story(3), "")
    sheet = write_sheet(tmp_path / "a.csv", *rows, header=header)
    assert grade(sheet) == [(20, False), (0, True), (0, False)]
    assert grade(save(tmp_path / "files", {"ann.txt": story(1)})) == [(20, False)]
    other = write_sheet(tmp_path / "b.csv", ("cat", story(3), "1"), header=header)
    assert grade(other) == [(10, True)] == grade(other)
    for name in ("jo_48500_991_a.txt", "jo_LATE_48500_992_a.txt"):
        assert grade(save(tmp_path / name, {name: story(4)}) / name) == [(0, False)]
