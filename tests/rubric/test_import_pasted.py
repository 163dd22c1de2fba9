"""Tables as they arrive when copied, and shapes that give a misreading away. Model-written."""

import pytest

from grader.errors import GraderError
from grader.rubric_import import import_rubric
from tests.support.documents import pdf, picture

CLAIM = ["Takes a precise side.", "Takes a side.", "Takes no side."]
PROOF = ["Quotes the reading aptly.", "Quotes the reading.", "Does not quote."]
NAMES = ("Claim", "Proof", "Style")
GRID = {"Claim": [5, 3, 1], "Proof": [5, 3, 1]}
PARTS = {"Says what the river was": [10], "Says what it became": [5]}


def lines(*texts):
    return "\n".join(texts)


def both(form):
    return lines(form.format("Claim", *CLAIM), form.format("Proof", *PROOF))


def table(*rows):
    return lines(*("|" + "|".join(row) + "|" for row in rows))


@pytest.fixture
def read(tmp_path):
    def imported(text, **options):
        output = tmp_path / "r.yaml"
        return import_rubric(tmp_path / "-", output, pasted=text.encode(), force=True, **options)[0]

    return imported


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(
            table(
                ["", "5", "3", "1"],
                ["River essay", "Strong", "Fair", "Weak"],
                ["Claim", *CLAIM],
                ["Proof", *PROOF],
            ),
            GRID,
            id="a title in the header's second row",
        ),
        pytest.param(
            table(
                ["", "Always", "Sometimes", "Never"], ["Claim", "", "", ""], ["Proof", "", "", ""]
            ),
            {"Claim": [2, 1, 0], "Proof": [2, 1, 0]},
            id="how often",
        ),
        pytest.param(
            both("|{}|Strong- 5<br>{}|Fair- 3<br>{}|Weak- 1<br>{}|"),
            GRID,
            id="a level in each cell",
        ),
        pytest.param(
            lines("Key", "Strong: 5 points", "Fair: 3 points", "Weak: 1 point", "")
            + table(["", "Strong", "Fair", "Weak"], ["Claim", *CLAIM], ["Proof", *PROOF]),
            GRID,
            id="points in a key",
        ),
        pytest.param(
            table(["", "5", "3", "1"], *([n, "", "", ""] for n in ("IDEAS", "Claim", "Proof"))),
            GRID,
            id="a section in a grid to tick",
        ),
        pytest.param(
            table(["Part", "Scores"], ["Claim", "1<br>0.5<br>0"], ["Proof", "1<br>0.5<br>0"]),
            {"Claim": [1, 0.5, 0], "Proof": [1, 0.5, 0]},
            id="halves to circle",
        ),
        pytest.param(
            lines("A: Says what the river was. (10 pts)", "B: Says what it became 5 points ____"),
            PARTS,
            id="lettered criteria",
        ),
        pytest.param(
            lines("10 point response", CLAIM[0], "6 point response", CLAIM[1]),
            {"Overall": [10, 6]},
            id="a response for each score",
        ),
    ],
)
def test_read(read, text, expected):
    assert {e.name: [level.score for level in e.levels] for e in read(text).dimensions} == expected


SHREDS = lines(
    "Criteria Strong Fair Weak",
    *("Claim (5 points) Takes a", "precise", "side.", "Takes a", "side.", "Takes no", "side."),
    *("Proof (5 points) Quotes the", "reading", "aptly.", "Quotes the", "reading."),
)
UNUSUAL = "{}\nDazzling: {}\nGood: {}\nPoor: {}"
RANGES = "{}\n90-100: {}\n80-89: {}\n0-59: {}"
TOP_LOST = "{} (5 points)\n{}\n4 points: {}\n3 points: {}\n0 points: Nothing."


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (
            lines("Stage one (40 points)", *(f"{n} (10 points)" for n in (*NAMES, "Title"))),
            "it states no such total",
        ),
        (table(["", "90", "80", "70", "1"], ["Claim", *CLAIM, "Is blank."]), "more than one scale"),
        (
            lines(*(f"{n}. Has a fine {name}." for n, name in enumerate(NAMES, 1)))
            + lines("", "3 = Done well", "2 = Done in part", "1 = Not done"),
            "words were not used",
        ),
        (SHREDS, "lost its columns"),
        (
            lines(
                "Criteria\tStrong\n5 points\tFair\n3 points\tWeak\n1 point",
                "Claim\nWhat the essay argues for.\t" + "\t".join(CLAIM),
                "Proof\t" + "\t".join(PROOF),
            ),
            "lost its columns",
        ),
        (lines("Strong", "Fair", "Weak", "Claim", *CLAIM, "Proof", *PROOF), "lost its columns"),
        (both("{}\n5 points\n{}\n3 points\n{}\n1 point\n{}"), "Unconfirmed"),
        (both(UNUSUAL), '"Dazzling" is written like a level'),
        (both(RANGES), "leave room for a level"),
        (both(TOP_LOST), "leave room for a level"),
        (
            table(["", "1", "2", "3"], ["Claim", *CLAIM], ["Proof", *PROOF], ["Side", *CLAIM]),
            "most points describe the worst work",
        ),
        (
            table(
                ["", "70-100", "50-69", "0-49"],
                ["Bachelors", "Excellent", "Good", "Fail"],
                ["Masters", "Distinction", "Pass", "Fail"],
                ["Claim", *CLAIM],
            ),
            '"Masters" was read as a criterion',
        ),
        (
            table(["", "3", "2", "1"], ["Claim (40 points)", *CLAIM], ["Proof", *PROOF]),
            '"Proof" has no points beside its name',
        ),
        (
            lines("The essay: 30 points", "Claim: 10 points", "Proof: 15 points", "Total: 30"),
            "it says 30",
        ),
    ],
)
def test_refused(read, text, says):
    with pytest.raises(GraderError, match=says):
        read(text)


def test_a_multiplier_before_a_blank_is_a_weight(read):
    rows = (["Claim", "1", "2", "3", "x2=___"], ["Proof", "1", "2", "3", "x1=___"])
    rubric = read(table(["", "Weak", "Fair", "Strong", ""], *rows))
    assert [each.weight for each in rubric.dimensions] == [6, 3]


def test_a_report_is_ready_to_grade_with(read):
    rubric = read(
        lines(
            "The purpose of this assignment is to report on your test of the river's water.",
            "Hypothesis (5 points)",
            "Results (10 points)",
            "Accuracy (5 points): No slips of spelling.",
        )
    )
    assert "test of the river's water" in rubric.topic
    assert [e.dimensions for e in rubric.questions] == [("hypothesis",), ("results",)]
    assert rubric.dimensions[2].judge_from == "essay"


def test_a_scan_is_refused_with_the_cure(tmp_path):
    (tmp_path / "r.pdf").write_bytes(pdf(picture()))
    with pytest.raises(GraderError, match=r"photo or scan.*Import the file that was printed"):
        import_rubric(tmp_path / "r.pdf", tmp_path / "r.yaml")
