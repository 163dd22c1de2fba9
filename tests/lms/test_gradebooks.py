from dataclasses import replace

import pytest

from grader.domain.grade import Grade
from grader.domain.mark import Mark
from grader.errors import GraderError
from tests.support.gradebooks import (
    BLACKBOARD,
    BRIGHTSPACE,
    CANVAS,
    MOODLE,
    exported,
    handed_in,
    left_out,
    results,
)
from tests.support.sunday_library import RUBRIC, essay

MIRA = handed_in("mira", "Mira Okafor")
ONE_ASSIGNMENT = "Student,ID,Section,Essay (7)\n    Points Possible,,,{}\nMira Okafor,1,,\n"
UNROUNDED = replace(RUBRIC, round_to=None)


def test_canvas_gets_only_the_chosen_column_and_the_graded_rows(tmp_path):
    failed = essay("48190", lms="canvas"), Grade("failed", error="The model timed out.")
    folder = results(
        tmp_path,
        handed_in("48213", "okaformira", "canvas"),
        failed,
        handed_in("48302", "leesam", "canvas"),
    )
    receipt, rows = exported(folder, "canvas", CANVAS, column="river essay")
    assert rows == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "River Essay (77310)"],
        ["", "", "", "", "", "Manual Posting"],
        ["    Points Possible", "", "", "", "", "50.00"],
        ["Okafor, Mira", "48213", "0042117", "mokafor", "A", "45.00"],
    ]
    assert left_out(receipt) == {"48190": "not_graded", "48302": "unchanged"}
    assert receipt.without_essay == ["Lee, Sam (48301)"]
    assert receipt.warnings == []


@pytest.mark.parametrize("column", ["77310", "River Essay (77310)"])
def test_a_column_is_chosen_by_id_or_header(tmp_path, column):
    _, rows = exported(results(tmp_path, MIRA), "canvas", CANVAS, column=column)
    assert rows[0][-1] == "River Essay (77310)"


@pytest.mark.parametrize("column", [None, "River", "Current Score"])
def test_a_column_is_never_guessed(tmp_path, column):
    with pytest.raises(GraderError, match=r'--column: "Quiz \(7\)", "River Essay \(77310\)"\.'):
        exported(results(tmp_path, MIRA), "canvas", CANVAS, column=column)


@pytest.mark.parametrize(
    ("points", "written"),
    [
        ("50", "43.75"),
        ("40", "35"),
        ("40.0", "35.0"),
        ('"20,00"', "17,50"),
        ("3", "2.63"),
        ('"1,000.00"', "875.00"),
        ('"1.000,00"', "875,00"),
    ],
)
def test_grades_are_scaled_and_follow_the_number_style(tmp_path, points, written):
    folder = results(tmp_path, MIRA, rubric=UNROUNDED)
    assert exported(folder, "canvas", ONE_ASSIGNMENT.format(points))[1][-1][-1] == written


@pytest.mark.parametrize("points", ["0.00", '"1,000"', "many"])
def test_doubtful_points_must_be_given(tmp_path, points):
    folder, template = results(tmp_path, MIRA), ONE_ASSIGNMENT.format(points)
    with pytest.raises(GraderError, match="--points"):
        exported(folder, "canvas", template)
    assert float(exported(folder, "canvas", template, points=1000)[1][-1][-1]) == 900


def test_points_that_are_missing_or_contradicted_are_never_silent(tmp_path):
    folder = results(tmp_path, MIRA)
    with pytest.raises(GraderError, match="--points 100"):
        exported(folder, "canvas", ONE_ASSIGNMENT.format(""))
    with pytest.raises(GraderError, match="out of 50"):
        exported(folder, "canvas", ONE_ASSIGNMENT.format("50"), points=20)


@pytest.mark.parametrize(
    ("encoding", "bom"),
    [
        ("utf-8", ""),
        ("utf-8", "\ufeff"),
        ("utf-16-le", "\ufeff"),
        ("utf-16-be", "\ufeff"),
        ("cp1252", ""),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_file_is_saved_as_the_template_was(tmp_path, encoding, bom, line_end):
    lines = ["Student;ID;Section;Essay (7)", "    Points Possible;;;25,00", "Duarte, Inês;1;;"]
    template = bom + line_end.join(lines)
    folder = results(tmp_path, handed_in("1", lms="canvas"))
    exported(folder, "canvas", (template + line_end).encode(encoding))
    assert (tmp_path / "upload.csv").read_bytes() == f"{template}22,50{line_end}".encode(encoding)


def test_a_title_and_empty_rows_do_not_reach_the_lms(tmp_path):
    template = "Year 9,,,\n,,,\n" + ONE_ASSIGNMENT.format("50") + ",,,\n"
    _, rows = exported(results(tmp_path, MIRA), "canvas", template)
    assert [row[0] for row in rows] == ["Student", "    Points Possible", "Mira Okafor"]


@pytest.mark.parametrize(
    ("to", "template", "message"),
    [
        ("canvas", MOODLE, "Grades > Export"),
        ("moodle", CANVAS, "grading worksheet"),
        ("blackboard", BRIGHTSPACE, "Work Offline"),
        ("brightspace", BLACKBOARD, "no assignment"),
        ("canvas", None, "--template"),
        ("canvas", "", "empty"),
        ("canvas", b"PK\x03\x04...", "workbook"),
        ("canvas", ONE_ASSIGNMENT.format(5) + "Lee, Sam,2,A,4\n", "row 4 has more cells"),
        ("moodle", MOODLE.replace("Maximum grade", "Scale"), "scale of words"),
        ("blackboard", BLACKBOARD.replace("50 Score", "50 Percentage"), "primary display"),
    ],
)
def test_an_unusable_template_is_explained(tmp_path, to, template, message):
    with pytest.raises(GraderError, match=message):
        exported(results(tmp_path, MIRA), to, template)


def test_the_teachers_mark_wins_and_releases_a_flagged_grade(tmp_path):
    flags = {"off_topic": "It is about cats."}
    folder = results(
        tmp_path,
        *(handed_in(key, lms="canvas", flags=flags) for key in ("48213", "48190", "48301")),
        marks={"48190": Mark(score=0), "48301": Mark("edited", summary="Only a comment.")},
    )
    receipt, rows = exported(folder, "canvas", CANVAS, column="77310")
    assert [(row[1], row[-1]) for row in rows[3:]] == [("48190", "0.00")]
    assert left_out(receipt) == {"48213": "flagged", "48301": "flagged"}
    assert receipt.warnings == ["48190: 0.00 replaces the gradebook's 31.00."]
    receipt, rows = exported(folder, "canvas", CANVAS, column="77310", include_flagged=True)
    assert [row[-1] for row in rows[3:]] == ["45.00", "0.00", "45.00"]


def test_moodle_keeps_dates_and_the_teachers_comment_and_skips_locked_grades(tmp_path):
    mark = Mark("edited", summary="=1 < 2 & <b>so</b>\non", comments={"EV": "Cite a figure."})
    folder = results(
        tmp_path,
        handed_in("5522", "Ines Duarte", "moodle"),
        handed_in("5524", "Rue Bellamy", "moodle"),
        marks={"5522": mark},
    )
    receipt, (header, row) = exported(folder, "moodle", MOODLE)
    assert ",".join(header) == MOODLE.splitlines()[0]
    assert row[5:9] == ["45.00", "50.00", "Yes", "Sunday, 8 March 2026, 9:14 PM"]
    assert row[9] == (
        "<p>See me.</p><p>Rubric feedback:</p><p>Merit (90 out of 100)</p>"
        "<p>=1 &lt; 2 &amp; &lt;b&gt;so&lt;/b&gt;<br>on</p>"
        "<p>Claim, 4 of 4. The machine saw a side taken.</p><p>Evidence, 3 of 4. Cite a figure.</p>"
        "<p>Next steps<br>Evidence. Act on your teacher’s comment: “Cite a figure.”</p>"
    )
    assert left_out(receipt) == {"5524": "unchanged"}
    assert exported(folder, "moodle", (tmp_path / "upload.csv").read_bytes())[1] == [header, row]


def test_a_mark_without_words_leaves_the_comment_alone(tmp_path):
    scan = essay("5522", lms="moodle", problem="It is a scan."), None
    below_every_band = {"5522": Mark(score=30)}
    _, rows = exported(results(tmp_path, scan, marks=below_every_band), "moodle", MOODLE)
    assert (rows[1][5], rows[1][9]) == ("15.00", "<p>See me.</p>")


def test_a_comment_gives_both_numbers_under_the_teachers_total(tmp_path):
    _, rows = exported(results(tmp_path, MIRA, marks={"mira": Mark(score=40)}), "moodle", MOODLE)
    assert rows[1][5] == "20.00"
    assert "40 out of 100" in rows[1][9]
    assert "Rubric 7 of 8 (87.5 of 100). Grade 40 of 100." in rows[1][9]
    assert "Claim, 4 of 4" in rows[1][9]


def test_a_blind_german_worksheet(tmp_path):
    template = (
        "ID,Bewertung,Bestwertung,Texteingabe online,Zuletzt geändert (Bewertung)\n"
        'Teilnehmer/in5521,,"15,00",=1+1,-\n'
    )
    receipt, rows = exported(
        results(tmp_path, handed_in("5521", "Teilnehmerin", "moodle")), "moodle", template
    )
    assert rows[1] == ["Teilnehmer/in5521", "13,50", "15,00", "'=1+1", "-"]
    assert "dates only in English" in receipt.warnings[0]


def test_blackboard_keeps_its_tabs_quotes_and_private_notes(tmp_path):
    folder = results(tmp_path, handed_in("MOkafor", "Mira Okafor", "blackboard"))
    template = BLACKBOARD.replace('","', '"\t"').encode("utf-16")
    _, (header, row) = exported(folder, "blackboard", template)
    assert header[2:4] == ["Username", "River Essay [Total Pts: 50 Score] |310442"]
    assert row[:6] == ["Okafor", "Mira", "mokafor", "45", "Private", "SMART_TEXT"]
    assert "The machine's summary." in row[6]
    assert row[7] == "SMART_TEXT"
    assert '"Mira"\t"mokafor"\t"45"' in (tmp_path / "upload.csv").read_text("utf-16")


def test_blackboard_never_overwrites_feedback_that_its_download_may_have_left_out(tmp_path):
    folder = results(tmp_path, MIRA, handed_in("i.duarte", "Inês Duarte", "blackboard"))
    receipt, rows = exported(folder, "blackboard", BLACKBOARD.replace("Needs Grading", "40"))
    assert [row[2] for row in rows[1:]] == ["i.duarte"]
    assert len(left_out(receipt)) == 1 and "unposted feedback" in str(receipt)


def test_blackboard_leaves_another_columns_comments_out(tmp_path):
    template = BLACKBOARD.replace("Total [Total Pts: up to 60", "Quiz [Total Pts: 10")
    _, rows = exported(results(tmp_path, MIRA), "blackboard", template, column="Quiz")
    assert rows[1] == ["Okafor", "Mira", "mokafor", "9"]


def test_blackboard_keeps_its_key_wherever_it_stands(tmp_path):
    template = "Essay [Total Pts: 10 Score] |4,Username\n,mira\n"
    assert exported(results(tmp_path, MIRA), "blackboard", template)[1][1] == ["9", "mira"]


def test_brightspace_goes_by_name_and_never_by_the_id_in_its_zip(tmp_path):
    folder = results(
        tmp_path,
        handed_in("30417", "Mira Okafor", "brightspace"),  # the student number of Inês
        handed_in("30418", "Sam Lee", "brightspace"),
        handed_in("30419", "Sam Lee", "brightspace", source="30419-8 - Sam Lee 0042120 - Mar 8"),
    )
    receipt, rows = exported(folder, "brightspace", BRIGHTSPACE)
    item = "River Essay Points Grade <Numeric MaxPoints:50 Weight:10>"
    assert rows == [
        ["OrgDefinedId", "Username", item, "End-of-Line Indicator"],
        ["#0042117", "#mira.okafor", "45", "#"],
        ["#0042120", "#sam.lee2", "45", "#"],
    ]
    assert left_out(receipt) == {"30418": "ambiguous"}


def test_a_canvas_column_with_no_id_or_points_is_filled_only_when_named(tmp_path):
    template = "Student,ID,Section,Essay 1\nPoints Possible,,,\nMira Okafor,1,7B,\n"
    folder = results(tmp_path, MIRA)
    with pytest.raises(GraderError, match=r'--column.*--points: "Essay 1"'):
        exported(folder, "canvas", template)
    receipt, rows = exported(folder, "canvas", template, column="essay 1", points=20)
    assert rows[-1] == ["Mira Okafor", "1", "7B", "18"]
    assert "exactly that title" in receipt.warnings[0]


def test_canvas_gets_its_columns_and_rows_back_in_the_order_that_it_reads(tmp_path):
    template = (
        "Essay (5),section,SIS User ID,ID,Student\n,7B,S1,1,Mira Okafor\n20,,,,Points Possible\n"
    )
    assert exported(results(tmp_path, MIRA), "canvas", template)[1] == [
        ["Student", "ID", "Section", "Essay (5)"],
        ["Points Possible", "", "", "20"],
        ["Mira Okafor", "1", "7B", "18"],
    ]


@pytest.mark.parametrize(("ours", "theirs"), [("101.0", "101"), ("101", "101.0")])
def test_an_id_is_the_same_with_a_spreadsheets_decimals(tmp_path, ours, theirs):
    template = f"Student,ID,Section,Essay (7)\nPoints Possible,,,10\nAda,{theirs},,\nBo,1010,,\n"
    _, rows = exported(results(tmp_path, handed_in(ours)), "canvas", template)
    assert rows[2:] == [["Ada", theirs, "", "9"]]


def test_a_comment_that_moodle_downloaded_as_text_goes_back_as_text(tmp_path):
    downloaded = "Add a <title> & a date.   See me.   Rubric feedback:   Last week's words.   "
    folder = results(tmp_path, handed_in("5522", "Ines Duarte", "moodle"))
    receipt, (_, row) = exported(folder, "moodle", MOODLE.replace("<p>See me.</p>", downloaded))
    assert row[9].startswith(
        "<p>Add a &lt;title&gt; &amp; a date.</p><p>See me.</p><p>Rubric feedback:</p><p>Merit"
    )
    assert "Last week" not in row[9]
    assert "without any links" in receipt.warnings[-1]
