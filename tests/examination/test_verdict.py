"""The verdict parser and the totals."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.domain.grade import DimensionScore, Verdict
from grader.domain.rubric import Dimension, Level, Rubric
from grader.engines.llm.guard import without_reasoning
from grader.engines.llm.verdict import BadVerdict, parse_verdict
from grader.engines.wording import defuse, format_verdict, verdict_block
from tests.support.scripted import block

LEVELS = tuple(Level(score) for score in (4, 3, 2, 1))
RUBRIC = Rubric(
    "Flood", (), (Dimension("WHY", "Causes", 3, levels=LEVELS), Dimension("FIX", "Remedies", 1))
)
GOOD = block({"WHY": 3, "FIX": 60})
DRAFT = block({"WHY": 1, "FIX": 1})


def scores(reply):
    verdict = parse_verdict(without_reasoning(reply), RUBRIC)
    return {key: each.score for key, each in verdict.dimensions.items()}


@pytest.mark.parametrize(
    ("written", "score"),
    [("3", 3), ("3/4", 3), ("3.5", 3.5), ("3,5", 3.5), ("**3**", 3), ("**3,5** / 4", 3.5)],
)
def test_ways_to_write_a_score(written, score):
    assert scores(block({"WHY": written, "FIX": 0})) == {"WHY": score, "FIX": 0}


@pytest.mark.parametrize(
    "written", ["5", "0", "-3", "3/5", "2-3", "3 or 4", "nan", "", "75%", "3e0"]
)
def test_a_doubtful_score_is_refused(written):
    with pytest.raises(BadVerdict, match="WHY"):
        scores(block({"WHY": written, "FIX": 60}))


@pytest.mark.parametrize(
    "reply",
    [
        f"Certainly!\n```text\n{GOOD}\n```\nAnything else?",
        f"<think>{DRAFT}</think>{GOOD}",
        f"{DRAFT}</think>\n{GOOD}",
        f"I will use the EVALUATION-START block.\n{GOOD}",
        f"Your example was {block({'CAUSE': 3})}\n{GOOD}",
        GOOD.replace("### ", "**### ").replace(" ###", " ###**"),
        GOOD.replace("### ", "**").replace(" ###", "**"),
        GOOD.replace("WHY", "- **why**").replace("FIX", "| Remedies (FIX)"),
        GOOD.replace("\n", "\r\n"),
    ],
)
def test_the_block_is_found_in_its_wrapping(reply):
    assert scores(reply) == {"WHY": 3, "FIX": 60}
    assert parse_verdict(without_reasoning(reply), RUBRIC).summary == "A fair attempt."


@pytest.mark.parametrize(
    "rows",
    [
        "### WHY ###\n3\nIt does\nnot add up.\n### FIX ###\nScore: 60\nReason: Thin.",
        "WHY: 3/4 - It does\nnot add up.\n\n**Remedies (60)**: Thin.\nTotal: 71",
        "### dimensions-start ###\nWHY | 3 | It does\nnot add up.\nFIX | 60 | Thin.",
    ],
)
def test_rows_are_read_as_small_models_lay_them_out(rows):
    opening = GOOD.partition("### dimensions-start")[0]
    found = parse_verdict(f"{opening}{rows}\n### EVALUATION-END ###", RUBRIC).dimensions
    assert found == {
        "WHY": DimensionScore(3, "It does not add up."),
        "FIX": DimensionScore(60, "Thin."),
    }


HUNDREDS = Rubric("", (), tuple(Dimension(key, key, 20) for key in "ABCDE"))


@pytest.mark.parametrize(
    ("row", "total"), [("17", 85), ("4", 100), ("20 | 85", 85), ("100 | 30", 30), ("3", "")]
)
def test_rows_that_may_be_on_another_scale_or_in_another_column_are_not_taken(row, total):
    with pytest.raises(BadVerdict, match="another scale"):
        parse_verdict(block(dict.fromkeys("ABCDE", row), total), HUNDREDS)


@pytest.mark.parametrize(("row", "total"), [(85, 60), (85, 425), (17, 17), (4, 5)])
def test_a_slip_in_the_sum_is_no_reason_to_ask_again(row, total):
    verdict = parse_verdict(block(dict.fromkeys("ABCDE", row), total), HUNDREDS)
    assert {each.score for each in verdict.dimensions.values()} == {row}


SHARES = Rubric("", (), (Dimension("WHY", "Causes", 60), Dimension("FIX", "Remedies", 40)))


@pytest.mark.parametrize(
    ("rubric", "rows", "total"),
    [
        (
            RUBRIC,
            "| Id | Max | Score | Why |\n| WHY | 4 | 4 | Full. |\n| FIX | 100 | 80 | Thin. |",
            95,
        ),
        (RUBRIC, "| WHY | 4 | Weak. | 2 |\n| FIX | 100 | Thin. | 20 |", 43),
        (RUBRIC, "WHY | 4 | 2 (Developing) | Weak.\nFIX | 100 | 20 (Poor) | Thin.", 43),
        (RUBRIC, "WHY: 3 (out of 5) Fair.\nFIX: 2 (out of 5) Thin.", 50),
        (SHARES, "| WHY | 60 | 55 | Fair. |\n| FIX | 40 | 70 | Good. |", 61),
        (SHARES, "Causes (60): 85 - Good.\nRemedies (40): 90 - Good.", 87),
        (SHARES, "**Causes (60)**\nScore: 85\nGood.\n**Remedies (40)**\nScore: 90\nGood.", 87),
        (SHARES, "WHY | 50 | Good.\nFIX | 35 | Good.", "85%"),
        (SHARES, "WHY | 50 | Good.\nFIX | 35 | Good.", "**Total:** 85"),
        (SHARES, "WHY | 50 | Good.\nFIX | 35 | Good.", "50 + 35 = 85"),
        (SHARES, "WHY | 50 | Good.\nFIX | 35 | Good.\nTotal score: 85", ""),
        (SHARES, "WHY | 8 | Good.\nFIX | 9 | Good.", "8.4/10"),
        (SHARES, "WHY | 0.8 | Good.\nFIX | 0.9 | Good.", 84),
    ],
)
def test_a_weight_a_maximum_or_a_share_is_never_taken_for_the_score(rubric, rows, total):
    with pytest.raises(BadVerdict, match=r"another scale|more than one score"):
        parse_verdict(verdict_block("Fair.", [rows], str(total)), rubric)


def test_a_second_column_is_no_doubt_where_the_total_bears_the_first_out():
    assert scores(block({"WHY": "3 | 4", "FIX": "60 | 100"}, 71)) == {"WHY": 3, "FIX": 60}


def test_a_wrapped_reason_keeps_all_its_words_and_no_ruling():
    rows = [
        "WHY | 3 | 2 causes. The",
        "final one (Q2) does not",
        "hold.",
        "---",
        "FIX | 60 | Thin.",
    ]
    found = parse_verdict(verdict_block("Fair.", [*rows, "*" * 3000 + ":x"], "12"), RUBRIC)
    assert found.dimensions["WHY"] == DimensionScore(
        3, "2 causes. The final one (Q2) does not hold."
    )


@pytest.mark.parametrize("heading", ["### total ###", "**Total score:**", "## Notes"])
def test_a_heading_of_the_models_own_is_no_part_of_the_reason_above_it(heading):
    rows = ["WHY | 3 | Clear.", "FIX | 60 | Thin.", heading, "71"]
    assert parse_verdict(verdict_block("Fair.", rows, "71"), RUBRIC).dimensions["FIX"].reason == (
        "Thin."
    )


def test_a_key_points_row_needs_no_bars():
    rubric = Rubric(
        "", (), (Dimension("WHY#1", "Causes, point 1", 1, levels=(Level(1), Level(0))),)
    )
    found = parse_verdict(verdict_block("Fair.", ["**WHY#1**: 1 - Made."], "100"), rubric)
    assert found.dimensions == {"WHY#1": DimensionScore(1, "Made.")}


def test_a_draft_does_not_stand_in_for_a_faulty_last_block():
    with pytest.raises(BadVerdict, match="FIX"):
        scores(f"{DRAFT}\nOn reflection:\n{block({'WHY': 2, 'FIX': 'N/A'})}")


SECOND_PART = "### dimensions-start ###\nWHY | 1 | No.\nFIX | 1 | No.\n### score-start"


@pytest.mark.parametrize(
    "reply",
    [
        f"{DRAFT}\n{GOOD}",
        GOOD.replace("### score-start", SECOND_PART),
        GOOD.replace("FIX", "WHY | 2 | Or.\nFIX"),
    ],
)
def test_two_scores_for_one_dimension_are_not_guessed_between(reply):
    with pytest.raises(BadVerdict, match=r"different scores|more than one"):
        scores(reply)


prose = st.lists(st.one_of(st.text(max_size=12), st.sampled_from(DRAFT.splitlines(True)))).map(
    "".join
)


@given(st.integers(100, 400), st.integers(0, 10_000), prose, prose, prose)
def test_no_prose_changes_the_scores_of_a_block(why, fix, summary, reason, chatter):
    given_scores = {"WHY": why / 100, "FIX": fix / 100}
    dimensions = {key: DimensionScore(score, reason) for key, score in given_scores.items()}
    written = format_verdict(Verdict(summary, dimensions), RUBRIC)
    assert scores(f"{defuse(chatter)}\n{written}\n{defuse(chatter)}") == given_scores


@given(st.integers(0, len(GOOD)), st.integers(0, 30), st.text(max_size=5))
def test_a_damaged_block_is_refused_or_whole_and_in_range(start, length, junk):
    try:
        found = scores(GOOD[:start] + junk + GOOD[start + length :])
    except BadVerdict:
        return
    assert 1 <= found["WHY"] <= 4 and 0 <= found["FIX"] <= 100


parts = st.tuples(st.integers(1, 100), st.integers(1, 20), st.fractions(0, 1, max_denominator=20))


@given(st.lists(parts, min_size=1, max_size=8), st.integers(1, 200), st.sampled_from([1, 0.01]))
def test_the_total_is_the_weighted_sum_whatever_the_weights_unit(parts, out_of, unit):
    dimensions = tuple(
        Dimension(str(n), "", weight * unit, levels=(Level(top), Level(0)))
        for n, (weight, top, _) in enumerate(parts)
    )
    earned = {str(n): float(top * share) for n, (_, top, share) in enumerate(parts)}
    exact = out_of * sum(w * share for w, _, share in parts) / sum(w for w, _, _ in parts)
    total = Rubric("", (), dimensions, out_of=out_of).total(earned)
    assert abs(Fraction(str(total)) - exact) <= Fraction(1, 200)
