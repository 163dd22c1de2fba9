import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.domain.mark import Mark
from grader.errors import GraderError
from tests.support.gradebooks import CANVAS, MOODLE, exported, handed_in, left_out, results
from tests.support.sunday_library import essay

ROSTER = CANVAS + '"Văn, Hùng",48400,,,A,,,,\n"O\'Neil, Mary-Jane",48401,,,A,,,,\n'


def canvas_ids(folder, **options):
    receipt, rows = exported(folder, "canvas", ROSTER, column="Quiz", **options)
    return [row[1] for row in rows[3:]], left_out(receipt)


@pytest.mark.parametrize(
    ("essay_id", "student", "lms", "row"),
    [
        ("48213", None, None, "48213"),
        ("0042117", "Mira A. Okafor", None, "48213"),
        ("period 1/MOkafor", None, None, "48213"),
        ("okafor_mira", None, None, "48213"),
        ("Ines Duarte - River Essay", None, None, "48190"),
        ("x", "Ine\u0302s DUARTE", None, "48190"),
        ("Mary Jane O’Neil", None, None, "48401"),
        ("slee2", "Sam Lee", None, "48302"),
        ("48190", "Mira Okafor", "moodle", "48213"),
    ],
)
def test_an_essay_finds_its_row(tmp_path, essay_id, student, lms, row):
    assert canvas_ids(results(tmp_path, handed_in(essay_id, student, lms))) == ([row], {})


@pytest.mark.parametrize(
    ("essay_id", "student", "lms", "why"),
    [
        ("okafor", None, None, "unmatched"),
        ("42117", None, None, "unmatched"),
        ("Mira Okafur", None, None, "unmatched"),
        ("Hưng Văn", None, None, "unmatched"),
        ("99999", "okaformira", "canvas", "unmatched"),
        ("0042117", None, "canvas", "unmatched"),
        ("48213", None, "moodle", "unmatched"),
        ("Sam Lee", None, None, "ambiguous"),
        ("48213", "Inês Duarte", None, "ambiguous"),
    ],
)
def test_a_doubtful_essay_is_listed_and_not_guessed(tmp_path, essay_id, student, lms, why):
    assert canvas_ids(results(tmp_path, handed_in(essay_id, student, lms))) == ([], {essay_id: why})


def test_a_namesake_with_another_student_number_gets_no_row(tmp_path):
    folder = results(tmp_path, handed_in("0042118"), handed_in("0099999", "Mira Okafor"))
    assert canvas_ids(folder) == (["48190"], {"0099999": "ambiguous"})


def test_a_canvas_groups_grade_reaches_the_members_that_the_teacher_names(tmp_path):
    folder = results(tmp_path, handed_in("48213", "teamheron", "canvas"))
    receipt, _ = exported(folder, "canvas", CANVAS, column="77310")
    assert "--match 48213=48213,KEY" in receipt.warnings[0]
    team = (["48213", "48190", "48301"], {})
    assert (
        canvas_ids(folder, matches={"48213": "48213, iduarte,slee"}) == team == canvas_ids(folder)
    )


@pytest.mark.parametrize(("ids", "sent"), [("12", ""), ("29", ""), ("23", "23")])
def test_a_numbering_of_the_teachers_own_is_not_taken_for_the_gradebooks(tmp_path, ids, sent):
    template = "Student,ID,Section,Essay (7)\nPoints Possible,,,100\nA,1,,\nB,2,,\nC,3,,\n"
    receipt, _ = exported(results(tmp_path, *map(handed_in, ids)), "canvas", template)
    assert receipt.written == list(sent)


def test_two_essays_for_one_row_wait_for_the_teachers_choice(tmp_path):
    second = handed_in("48213#2", lms="canvas", flags={"duplicate_id": "Two have this id."})
    folder = results(tmp_path, handed_in("48213", lms="canvas"), second)
    assert canvas_ids(folder) == ([], {"48213": "ambiguous", "48213#2": "flagged"})
    chosen = canvas_ids(folder, matches={"48213#2": "mokafor"}, include_flagged=True)
    assert chosen == (["48213"], {"48213": "unmatched"})


def test_an_ungraded_namesake_still_makes_a_row_doubtful(tmp_path):
    scan = essay("b", student="Mira Okafor", problem="It is a scan."), None
    folder = results(tmp_path, handed_in("a", "Mira Okafor"), scan)
    assert canvas_ids(folder) == ([], {"a": "ambiguous", "b": "not_graded"})


@pytest.mark.parametrize("matches", [{"nobody": "48213"}, {"a": "nobody"}])
def test_a_mistyped_match_is_refused(tmp_path, matches):
    with pytest.raises(GraderError, match=r"--match.*'nobody'"):
        canvas_ids(results(tmp_path, handed_in("a")), matches=matches)


@pytest.mark.parametrize(
    ("team", "worksheet", "members"),
    [
        ("Heron", MOODLE, ["5521", "5522"]),
        ("Sam", MOODLE.replace("Heron", "Sam"), ["5521", "5522"]),
        ("Team Swan", MOODLE, []),
        ("Heron", "Identifier,Grade,Maximum grade\nParticipant 88,,50.00\n", []),
    ],
)
def test_a_moodle_teams_grade_goes_by_its_name_and_not_its_number(
    tmp_path, team, worksheet, members
):
    receipt, rows = exported(
        results(tmp_path, handed_in("88", team, "moodle")), "moodle", worksheet
    )
    assert [row[0].split()[1] for row in rows[1:]] == members
    assert left_out(receipt) == ({} if members else {"88": "ambiguous"})


NAMES = st.sampled_from(["Mira Okafor", "Sam Lee", "Lee Sam", "Inês Duarte", "Ines Duarte", "Sam"])


@settings(max_examples=25)
@given(st.lists(st.tuples(NAMES, st.booleans()), min_size=1, max_size=6))
def test_no_student_ever_gets_a_classmates_grade(students):
    template = "OrgDefinedId,Last Name,First Name,Essay Points Grade <Numeric MaxPoints:100>\n"
    template += "".join(f"{at},{name},,\n" for at, (name, _) in enumerate(students))
    # Each ZIP id is the next student's number, and each mark tells whose essay it was.
    writers = {str(at + 1): (at, name) for at, (name, wrote) in enumerate(students) if wrote}
    with tempfile.TemporaryDirectory() as scratch:
        folder = results(
            Path(scratch),
            *(handed_in(key, name, "brightspace") for key, (_, name) in writers.items()),
            marks={key: Mark(score=5 * at) for key, (at, _) in writers.items()},
        )
        receipt, rows = exported(folder, "brightspace", template)
    assert all(int(grade) == 5 * int(number) for number, grade, _ in rows[1:])
    assert sorted([*receipt.written, *left_out(receipt)]) == sorted(writers)


def test_a_match_is_remembered_until_it_is_changed_or_taken_back(tmp_path):
    folder = results(tmp_path, handed_in("a"), handed_in("b"), handed_in("mira", "Mira Okafor"))

    def sent(template=CANVAS, **matches):
        receipt, rows = exported(folder, "canvas", template, column="77310", matches=matches)
        return sorted(receipt.written), [row[1] for row in rows[3:]]

    assert sent(a="iduarte") == sent() == (["a", "mira"], ["48213", "48190"])
    assert sent(b="48190") == sent() == (["b", "mira"], ["48213", "48190"])
    assert sent(mira="slee") == (["b", "mira"], ["48190", "48301"])
    # In another section's file, her essay must not fall back on a namesake.
    assert sent(CANVAS.replace("48301", "9")) == (["b"], ["48190"])
    assert sent(mira="", b="") == sent() == (["mira"], ["48213"])
