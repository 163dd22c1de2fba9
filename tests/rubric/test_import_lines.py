"""Plain text that is easy to misread. The samples are model-written."""

import pytest

from grader.rubric import load_rubric
from tests.support.rubric_files import run

LOWER = "3 - The review gives a reason. 2 - The review retells the plot. 1 - The review is a list."
RATINGS = "3 pts {0} is strong throughout.\n2 pts {0} is uneven.\n1 pts {0} is hard to find.\n"
CLAIM, SUPPORT = RATINGS.format("The claim"), RATINGS.format("Support")
PARTS = "____ States a claim (40 points)\n____ Gives reasons ({} points)\n"
TOTAL = "____ TOTAL POINTS (out of 100)"


def run_import(folder, text, expect=0):
    (folder / "pasted.txt").write_text(text, encoding="utf-8")
    said = run("import", folder / "pasted.txt", "--output", folder / "r.yaml", expect=expect)
    assert (folder / "r.yaml").exists() == (expect == 0)
    return " ".join(said.split())


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (f"Book Review Rubric 4 - The review weighs the book. {LOWER}", '"4 - The review weighs'),
        (f"4 - The review weighs the book. {LOWER[:-1]} 0 - Nothing is there.", '"0 - Nothing'),
        (
            "Review Rubric Excellent: It weighs the book. Good: It gives a reason. "
            "Fair: It retells the plot. Poor: It is a list.",
            '"Excellent: It weighs',
        ),
        (f"Claim\nmastery: 2 pts\n{CLAIM}Support\n{SUPPORT}", "has no points beside its name"),
        ("River Essay (2)\nClaim (10 points)\nSupport (20 points)", "no such total"),
        (PARTS.format(50) + TOTAL, "add up to 90, and it says 100"),
    ],
)
def test_a_lost_level_or_a_false_criterion_is_refused(tmp_path, text, says):
    assert says in run_import(tmp_path, text, expect=2)


def test_a_total_is_no_criterion(tmp_path):
    run_import(tmp_path, PARTS.format(60) + TOTAL)
    weights = {e.name: e.weight for e in load_rubric(tmp_path / "r.yaml").dimensions}
    assert weights == {"States a claim": 40, "Gives reasons": 60}
