"""A reading that nothing in its document bears out is never silent. Model-written samples."""

import pytest

from tests.support.rubric_files import run

SCALE = (
    "3 points: The {0} is precise and holds from start to end.\n"
    "2 points: The {0} is plain to see but slips in places.\n"
    "1 point: The {0} is hard to find anywhere in the essay.\n"
)
CLAIM, PROOF = "Claim\n" + SCALE.format("claim"), "Proof\n" + SCALE.format("proof")
LONG_PROOF = PROOF + "0 points: The essay gives no proof of any kind.\n"
LIST = "Claim (10 points)\nTakes a side.\nProof ({} points)\nQuotes the reading.\n"
NOTICE = "Bring two printed copies to class on Monday, and leave one of them in the tray.\n"
GRID = (
    "Criteria,Strong (3),Fair (2),Weak (1)\nClaim,Precise,Plain,Absent\nProof,Apt,{},None given\n"
)


def run_import(folder, text, *options, expect=0):
    (folder / "r.txt").write_text(text, encoding="utf-8")
    said = run("import", folder / "r.txt", "-o", folder / "r.yaml", *options, expect=expect)
    assert (folder / "r.yaml").exists() == (expect == 0)
    return " ".join(said.split())


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (LIST.format(5), 'add the line "Total: 15 points"'),
        (CLAIM + LONG_PROOF, '"Claim" has 3 levels and "Proof" has 4'),
        (f"{CLAIM}{LONG_PROOF}Total: 6 points", '"Claim" has 3 levels and "Proof" has 4'),
        (CLAIM + PROOF.partition("1 point")[0], "it states no such total"),  # it is misread
        (f"{CLAIM}{PROOF}Style (4 points): Reads well.\nTotal: 10", 'found for "Style"'),
        (f"{CLAIM}\n# Reminder\n{NOTICE}\n# {PROOF}", "stands inside the rubric"),
        (NOTICE * 4 + CLAIM + PROOF, "of its words were not used"),
        (f"Claim (3 points)\n{SCALE.format('claim')}", '"Claim" is the only criterion'),
    ],
)
def test_unconfirmed_lines_are_written_only_on_request(tmp_path, text, says):
    said = run_import(tmp_path, text, expect=2)
    assert all(words in said for words in ("Unconfirmed", says, "--model", "--accept-doubts"))
    assert says in run_import(tmp_path, text, "--accept-doubts")


@pytest.mark.parametrize(
    "text",
    [
        LIST.format(5) + "Total: 15 points",
        LIST.format(90),
        "River essay\nClaim: 10 points\nProof: 5 points",
        CLAIM + PROOF,
        GRID.format("Thin"),
    ],
)
def test_a_total_or_a_regular_shape_confirms_a_reading(tmp_path, text):
    assert "unconfirmed" not in run_import(tmp_path, text).lower()


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (GRID.format(""), '"Proof"'),
        (SCALE.format("claim"), "One scale of 3 levels was read, from 3 to 1"),
    ],
)
def test_an_irregular_table_or_a_lone_scale_is_written_with_a_warning(tmp_path, text, says):
    warning = run_import(tmp_path, text).partition("The reading is unconfirmed.")[2]
    assert says in warning.partition("Compare each row")[0]
    assert "# Check this: The reading is unconfirmed" in (tmp_path / "r.yaml").read_text("utf-8")


@pytest.mark.parametrize(("heading", "warned"), [("Neat Work", True), ("Level", False)])
def test_a_column_that_was_taken_for_the_names_of_the_levels_is_named(tmp_path, heading, warned):
    grid = (
        f"|{heading}|Claim|Proof|Score|\n|-|-|-|-|\n"
        "|Excellent|Takes a precise side|Neat work with apt quotations|3|\n"
        "|Good|Takes a side|Quotes the reading|2|\n|Poor|Takes no side|Does not quote|1|\n"
    )
    assert ("Check this" in (said := run_import(tmp_path, grid))) == warned
    assert ('"Neat Work" was not read as a criterion' in said) == warned
