import csv
import io
import json
import sys

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from openpyxl import Workbook

from grader.errors import GraderError
from grader.files.kinds import identify
from grader.files.sheets import grids_in, read_table
from grader.intake import find_essays
from grader.text.numbers import parse_number
from tests.support.documents import ESSAY, PARAGRAPHS, save

ONE, TWO, THREE = PARAGRAPHS


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def essays_of(folder, content, name="a.csv", **options):
    content = as_csv(content) if isinstance(content, list) else content
    return find_essays([save(folder, {name: content}) / name], **options).essays


def pairs(essays):
    return [(essay.id, essay.text) for essay in essays]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_an_untidy_sheet(tmp_path, separator, encoding):
    rows = [
        ["Year 9, rivers"],
        [],
        [" Student_ID ", "TEXT"],
        ["007", ESSAY],
        ["", ""],
        ["12E45", "Zoë;"],
    ]
    essays = essays_of(tmp_path, as_csv(rows, separator).encode(encoding))
    assert pairs(essays) == [("007", ESSAY), ("12E45", "Zoë;")]
    assert essays[1].source.endswith("a.csv, row 6")


def test_a_cell_in_the_wrong_encoding_is_held(tmp_path):
    save(tmp_path, {"a.csv": "id,text\n1,The cafÃ© floods."})
    assert "UTF-8" in find_essays([tmp_path]).essays[0].flags["garbled"]


def test_a_workbook_is_read_as_it_is_shown(tmp_path):
    book = Workbook()
    book.active.append(["Read me first"])
    tab = book.create_sheet("Essays")
    for row in (["Rivers"], [], ["id", "text", "weight"], [7, ESSAY, 0.4], [12.0, TWO, 2.5]):
        tab.append(row)
    tab["A4"].number_format, tab["C4"].number_format = "000", "0%"
    book.save(tmp_path / "a.xlsx")
    assert pairs(find_essays([tmp_path / "a.xlsx"]).essays) == [("007", ESSAY), ("12", TWO)]
    table = read_table(tmp_path / "a.xlsx", ["weight"])
    assert [(row.number, row.cells[2]) for row in table.rows] == [(4, "40%"), (5, "2.5")]


def test_json_lines_keep_their_ids_as_written(tmp_path):
    lines = (
        f'{{"id": 1.10, "text": {json.dumps(ESSAY)}}}\n\n{{"text": "\\ud800Two.", "id": "007"}}\n'
    )
    assert pairs(essays_of(tmp_path, lines, "a.jsonl")) == [("1.10", ESSAY), ("007", "Two.")]
    assert len(essays_of(tmp_path, f"```json\n// essays\n{lines}```\n", "a.jsonl")) == 2
    with pytest.raises(GraderError, match="Line 4"):
        essays_of(tmp_path, lines + '{"id": ', "a.jsonl")


def test_a_fault_in_a_json_array_is_placed(tmp_path):
    with pytest.raises(GraderError, match="Line 3"):
        essays_of(tmp_path, '[\n{"id": 1, "text": "One."},\n{"id": 2 "text": "Two."}]', "a.json")


def test_google_forms_with_a_second_response(tmp_path):
    header = ["Timestamp", "Email Address", "Score", "Your name", "Paste your essay"]
    rows = [
        ["3/8/2026", "m@x.edu", "0 / 10", "Mira Okafor", f"{text} Mira, m@x.edu"]
        for text in (ONE, TWO)
    ]
    first, second = essays_of(tmp_path, [header, *rows])
    assert (first.id, first.student, first.text) == (
        "m@x.edu",
        "Mira Okafor",
        f"{ONE} Mira, m@x.edu",
    )
    assert (second.id, list(second.flags)) == ("m@x.edu#2", ["duplicate_id"])


@pytest.mark.parametrize(
    ("email", "expected"), [("m@x.edu", "m@x.edu"), ("anonymous", "Mira Okafor")]
)
def test_microsoft_forms_response_numbers_are_not_ids(tmp_path, email, expected):
    header = ["ID", "Start time", "Completion time", "Email", "Name", "Name2", "Your essay"]
    (essay,) = essays_of(tmp_path, [header, ["1", "9:00", "9:30", email, "", "Mira Okafor", ONE]])
    assert (essay.id, essay.student) == (expected, "Mira Okafor")


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        (["First Name", "Last Name"], ["Mira", "Okafor"]),
        (["Name", "Surname"], ["Mira", "Okafor"]),
        (["Your teacher's last name", "Your first and last name"], ["Holt", "Mira Okafor"]),
        (["Name", "Name2"], ["Mira Okafor", "Mimi"]),
    ],
)
def test_the_whole_name_is_the_id_and_every_name_is_kept(tmp_path, headings, cells):
    (essay,) = essays_of(tmp_path, [[*headings, "Essay"], [*cells, f"By {cells[1]}."]])
    assert (essay.id, essay.student) == ("Mira Okafor", "Mira Okafor")
    assert cells[1] in " ".join([essay.student, *essay.aliases])


@pytest.mark.parametrize(
    "cell",
    [
        "<b>One.</b><br>Two.",
        "One.<br /><br />Two.",
        "&lt;p&gt;One.&lt;/p&gt;&lt;p&gt;Two.&lt;/p&gt;",
    ],
)
def test_typed_in_html_loses_its_tags(tmp_path, cell):
    assert essays_of(tmp_path, [["id", "text"], ["1", cell]])[0].text == "One.\n\nTwo."


def test_another_alphabet_in_an_old_encoding_is_not_read_as_nonsense(tmp_path):
    text = "Река разливается каждую весну. " * 5
    assert "UTF-8" in essays_of(tmp_path, text.encode("cp1251"), "a.txt")[0].problem
    with pytest.raises(GraderError, match="UTF-8"):
        essays_of(tmp_path, f"id,text\n1,{text}".encode("cp1251"))


def test_a_missing_library_is_not_blamed_on_the_file(tmp_path, monkeypatch):
    for module in ("grader.files.formats.web", "grader.files.workbooks"):
        monkeypatch.setitem(sys.modules, module, None)
    assert "Install" in essays_of(tmp_path, ESSAY, "a.md")[0].problem
    with pytest.raises(GraderError, match="Install"):
        essays_of(tmp_path, b"PK\x03\x04", "a.xlsx")


def test_unclear_columns_are_named_and_can_be_chosen(tmp_path):
    rows = [["Pupil", "Seat", "Draft", "Final"], ["a", "1", ONE, TWO], ["b", "2", TWO, THREE]]
    with pytest.raises(GraderError, match=r'"Draft", "Final".*--text-column'):
        essays_of(tmp_path, rows)
    with pytest.raises(GraderError, match=r'--id-column.*"Pupil", "Seat"'):
        essays_of(tmp_path, rows, text_column="final")
    with pytest.raises(GraderError, match='No column is called "desk"'):
        essays_of(tmp_path, rows, text_column="final", id_column="desk")
    essays = essays_of(tmp_path, rows, text_column="final", id_column="PUPIL")
    assert pairs(essays) == [("a", TWO), ("b", THREE)]


def test_a_row_that_cannot_be_trusted_is_skipped(tmp_path):
    essays = essays_of(tmp_path, "id,text\n1,Cut, by a comma\n2,\n3,https://x.example/a\n4,Whole.")
    assert [essay.text for essay in essays] == ["", "", "", "Whole."]
    for essay, reason in zip(essays, ["more cells", "empty", "link"], strict=False):
        assert reason in essay.problem


def test_a_stray_quotation_mark_swallows_no_rows(tmp_path):
    essays = essays_of(tmp_path, 'id\ttext\n1\t"No, he said\n2\t"Yes," she said\n', "a.tsv")
    assert pairs(essays) == [("1", '"No, he said'), ("2", '"Yes," she said')]
    with pytest.raises(GraderError, match="Line 2"):
        essays_of(tmp_path, 'id,text\n1,"No, he said\n2,"Yes."\n')


def test_rows_without_ids_are_named_by_their_text(tmp_path):
    forwards = pairs(essays_of(tmp_path, [["text"], [ONE], [TWO]]))
    assert pairs(essays_of(tmp_path, [["text"], [TWO], [ONE]])) == forwards[::-1]


def test_tabs_inside_essays_are_not_taken_for_the_separator(tmp_path):
    indented = "".join(f"\t{each}\n" for each in PARAGRAPHS * 3)
    (essay,) = essays_of(tmp_path, [["id", "text"], ["1", indented]])
    assert essay.text == "\n\n".join(PARAGRAPHS * 3)


def test_a_very_long_cell(tmp_path):
    assert essays_of(tmp_path, [["id", "text"], ["1", "word " * 40_000]])[0].words == 40_000


@pytest.mark.parametrize(
    ("text", "value"),
    [("3,5", 3.5), (" 7 ", 7), ("1.234,5", 1234.5), ("1,234.5", 1234.5), ("1\xa0234", 1234),
     ("−2", -2), ("", None), ("nan", None), ("1e999", None), ("1_0", None), ("3/4", None),
     ("1,000", None), ("1,250", 1.25), ("25 pts", 25), ("25%", 25)],
)  # fmt: skip
def test_numbers(text, value):
    assert parse_number(text) == value


cells = st.text('ab ,;\t|"\n\ré', max_size=8)


@example([["", "", "é"], ["", "", "é"], ["", "é", "é"], ["", ";;é", ";;;é"]], ",")
@given(st.lists(st.tuples(cells, cells, cells).map(list), max_size=6), st.sampled_from(",;\t|"))
def test_whatever_the_csv_module_writes_is_read_back(tmp_path_factory, rows, separator):
    rows = [["id", "name", "text"], *rows]
    folder = save(tmp_path_factory.mktemp("csv"), {"a.csv": as_csv(rows, separator)})
    assert grids_in(identify((folder / "a.csv").read_bytes()))[0].rows == rows


def test_an_oversized_sheet_stops_no_other_essay(tmp_path, monkeypatch):
    monkeypatch.setattr("grader.files.limits.SHEET_ROWS", 2)
    save(tmp_path, {"big.csv": as_csv([["id", "text"], ["1", ONE], ["2", TWO]]), "a.txt": ESSAY})
    big, other = find_essays([tmp_path / "big.csv", tmp_path / "a.txt"]).essays
    assert ("limit of 2 rows" in big.problem, other.text) == (True, ESSAY)
    with pytest.raises(GraderError, match="limit of 2 rows"):
        find_essays([tmp_path / "big.csv"])


@pytest.mark.parametrize("heading", ["Revised version", "Essay (continued)"])
def test_a_second_column_that_may_be_the_essay_is_asked_about(tmp_path, heading):
    with pytest.raises(GraderError, match="--text-column"):
        essays_of(tmp_path, [["id", "Essay", heading], ["1", ONE, TWO]])
