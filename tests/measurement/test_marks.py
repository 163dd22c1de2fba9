import openpyxl
import pytest

from grader.domain.rubric import Dimension, Level, Rubric
from grader.errors import GraderError
from grader.measurement.marks import read_marks

LEVELS = (Level(4), Level(1))
RUBRIC = Rubric(
    "Rivers",
    (),
    (
        Dimension("ID1", "Big Ideas", 3, levels=LEVELS),
        Dimension("ST", "Style", 1, levels=LEVELS),
    ),
    out_of=20,
)
IDS = ["ann", "bob", "007", "12E45", "=sum", "zoë"]


def scores(sheet):
    return {key: mark.score for key, mark in sheet.marks.items()}


@pytest.fixture
def read(tmp_path):
    def run(text, **options):
        path = tmp_path / "marks.csv"
        path.write_text(text, encoding="utf-8")
        return read_marks(path, RUBRIC, IDS, **options)

    return run


@pytest.mark.parametrize(
    "text",
    [
        "id,score\nann,17\nbob,7.5\n",
        "\ufeff ID ; Score \r\nann;17\r\n\r\nbob;7,5\r\n",
        'Year 9 marks\n\nEssay ID,Mark,Comment\nann,17,good\nbob,"7,5",\n',
        "id\tscore\nann\t17/20\nbob\t7,5 / 20\n",
        "id,score\nann,85%\nbob,3.75 out of 10\n",
        "id,Score (out of 100)\nann,85\nbob,37.5\n",
        "id,Score (10 points)\nann,8.5\nbob,3.75\n",
        "id,Score (2024-25)\nann,17\nbob,7.5\n",
        "id,Mark (due 12/30)\nann,17\nbob,7.5\n",
        "id,score,My mark\nann,3,17\nbob,4,7.5\n",
        "id,score\nann,17\nbob,7.5\nann,17\n",
        "id,score\nann,17\nbob,7.5\nTotal,24.5\nClass average:,12.25\n",
        "id,student,score\nann,,17\nbob,,7.5\n,TOTAL,=SUM(C2:C3)\n",
        "id,Rater 1,Rater 2\nann,16,18\nbob,7,8\n",
    ],
)
def test_the_same_marks_however_they_are_written(read, text):
    assert scores(read(text)) == {"ann": 17, "bob": 7.5}


def test_ids_stay_text_and_our_formula_guard_is_undone(read):
    sheet = read("id,score\n007,1\n12E45,2\n'=sum,3\nzoe\u0308,0\n")
    assert scores(sheet) == {"007": 1, "12E45": 2, "=sum": 3, "zoë": 0}


def test_an_id_that_a_spreadsheet_made_a_number_of(tmp_path):
    (tmp_path / "marks.csv").write_text("id,score\n101.0,3\ntotal,4\n")
    sheet = read_marks(tmp_path / "marks.csv", RUBRIC, ["101", "total"])
    assert scores(sheet) == {"101": 3, "total": 4}


def test_dimensions_by_id_or_name_with_or_without_a_total(read):
    sheet = read("id,score,big ideas,st\nann,,4,2\nbob,9,1,\n")
    assert scores(sheet) == {"ann": None, "bob": 9}
    assert sheet.marks["ann"].dimensions == {"ID1": 4, "ST": 2}
    assert sheet.marks["bob"].dimensions == {"ID1": 1}


@pytest.mark.parametrize("heading", ["out_of", "Out of", "Max", "Points possible"])
def test_a_column_says_what_each_mark_is_out_of(read, heading):
    sheet = read(f"id,score,{heading}\nann,42,60\nbob,5,10\n007,,\n")
    assert scores(sheet) == {"ann": 14, "bob": 10}


def test_blank_marks_are_counted(read):
    sheet = read("id,score\nann,3\nbob,\n007,-\n12E45,4\n")
    assert (list(sheet.marks), sheet.blank) == (["ann", "12E45"], 2)


def test_raters_and_groups(read):
    sheet = read("id,score,rater1,rater2,Set\nann,8,4,4,A\nbob,5,2,,B\n", group="set")
    assert sheet.raters == {"ann": (4, 4)}
    assert sheet.groups == {"ann": "A", "bob": "B"}


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in (["id", "score"], ["007", 12.5], ["ann", 3]):
        book.active.append(row)
    book.save(tmp_path / "marks.xlsx")
    assert scores(read_marks(tmp_path / "marks.xlsx", RUBRIC, IDS)) == {"007": 12.5, "ann": 3}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,score\nann,3\nBobb,4\n", r"row 3: there is no essay 'Bobb'.*Did you mean 'bob'"),
        ("id,score\nann,3\n7,4\n", r"row 3: .*'007'\? Format the column as text"),
        ("id,score\nann,3\n,4\n", "row 3: there is a mark but no id"),
        ("id,score\nann,21\nbob,-1\n", r"row 2: score 21 is out of range.*0 to 20.\n1 more row.*3"),
        ("id,score,style\nann,3,5\n", "row 2: style 5 is out of range.*1 to 4"),
        ("id,score\nann,B+\n", "row 2: score 'B\\+' is not a number"),
        ("id,score\nann,nan\n", "row 2: .* is not a number"),
        ("id,score\nann,3/0\n", "row 2: .* is not a number"),
        ("id,score\nann,3\nbob,4\n007,7,5\n", "row 4: it has more cells"),
        ("id,score\nann,3\nann,4\n", "row 3: 'ann' has another mark in row 2"),
        ("id,ID1,ST\nann,3,\n", "row 2: there is no mark for ST"),
        ("id,score,out_of\nann,3,10\nbob,3,\n", "row 3: it does not say what the mark is out of"),
        ("id,score,out_of\nann,61,60\n", "row 2: score 61 is out of range.*0 to 60"),
        ("id,score\nann,\n", "has no marks yet"),
        ("id,effort\nann,3\n", "needs a `score` column.*id, effort"),
        ("pupil,score\nann,3\n", "has no `id` column"),
        ("id,score,Score\nann,3,4\n", "two columns called 'score'"),
    ],
)
def test_a_fault_names_its_row_or_cause(read, text, message):
    with pytest.raises(GraderError, match=message):
        read(text)
