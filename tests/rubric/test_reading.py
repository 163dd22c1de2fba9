"""Rubric files as teachers write them, and what is forgiven."""

import re

import pytest
from docx import Document

from grader.domain.rubric import Band, Level
from grader.rubric import bundled_rubrics, check_rubric, load_rubric
from grader.rubric.changes import describe_changes
from tests.support.rubric_files import GOOD, checker, lines_named, refusal


@pytest.fixture
def check(tmp_path):
    return checker(tmp_path)


def weighted(*weights):
    return "dimensions:\n" + "".join(
        f"  - name: D{place}\n    weight: {weight}\n" for place, weight in enumerate(weights)
    )


@pytest.mark.parametrize(
    ("weights", "shares"),
    [
        (("25", "25%", "0.25", "0,25"), [0.25] * 4),
        (("0.25", "75 %"), [0.25, 0.75]),
        ((".07", "0.93"), [0.07, 0.93]),
        (("0.5", "1.5"), [0.25, 0.75]),
        (("0.5", "0.5", "1"), [0.25, 0.25, 0.5]),
        (("0.5", "99.5"), [0.005, 0.995]),
        (("010", "30 points"), [0.25, 0.75]),
    ],
)
def test_weights_in_any_style(check, weights, shares):
    checked = check(weighted(*weights))
    assert list(map(checked.rubric.share, checked.rubric.dimensions)) == pytest.approx(shares)
    assert checked.warnings == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_windows_files_and_keys_in_any_case(check, encoding):
    text = GOOD.replace("Rivers", "Café – “rivers”") + "out_of: 20\n"
    typed = text.replace("weight", "WEIGHT").replace("title", "Title").replace("out_of", "Out of")
    typed = typed.replace("[TH]", "th").replace("    name", "\xa0\xa0\xa0\xa0Name")
    assert check(typed.replace("\n", "\r\n").encode(encoding)).rubric == check(text).rubric


@pytest.mark.parametrize("word", ["No", "1:30", "010", "1.10", "2026-13-45"])
def test_text_stays_text(check, word):
    rubric = check(re.sub("Rivers|Vague.|TH", word, GOOD)).rubric
    thesis = rubric.dimensions[0]
    assert rubric.title == thesis.id == thesis.levels[1].descriptor == word


@pytest.mark.parametrize(
    "levels",
    [
        "Weak (0-4): Thin.\n  Strong (5–10 points): Full.",
        "5-10 Strong: Full.\n  4 to 0 (Weak): Thin.",
        "Strong: {points: 5-10, description: Full.}\n"
        "  Weak:\n    Range: [0, 4]\n    descriptor: Thin.",
        "- {name: Strong, score: 5-10, description: Full.}\n  - Weak 0-4: Thin.",
    ],
)
def test_named_levels_with_ranges_in_a_holistic_rubric(check, levels):
    (overall,) = check(f"levels:\n  {levels}\n").rubric.dimensions
    assert overall.levels == (Level(10, "Full.", "Strong", 5), Level(4, "Thin.", "Weak", 0))


def test_a_name_can_stand_before_its_points(check):
    checked = check("dimensions:\n  - name: All\n    levels:\n      Band 2: 7,5\n      Band 1: 3\n")
    assert checked.rubric.dimensions[0].levels == (Level(7.5, "", "Band 2"), Level(3, "", "Band 1"))
    assert checked.warnings == []


@pytest.mark.parametrize("bullet", "–•")
def test_pasted_bullets_are_dashes(check, bullet):
    assert check(GOOD.replace("- ", f"{bullet} ")).rubric == check(GOOD).rubric


def test_weighted_criteria_are_the_dimensions(check):
    text = (
        "criteria:\n- {name: Use of Évidence, weight: 3, look_for: Quotes}\n"
        "- {name: Score, weight: 1}"
    )
    rubric = check(text).rubric
    assert [each.id for each in rubric.dimensions] == ["use_of_évidence", "score_points"]
    assert rubric.criteria[0].look_for == ("Quotes",)
    assert [each.dimensions for each in rubric.questions] == [(d.id,) for d in rubric.dimensions]


def test_levels_can_be_shared(check):
    aliased = GOOD.replace("levels:", "levels: &scale") + "    levels: *scale\n"
    outer = GOOD + "levels:\n  2: Arguable.\n  1: Vague.\n"
    merged = GOOD.replace("- id: TH", "- &first\n    id: TH") + "    <<: *first\n"
    for text in aliased, outer, merged:
        first, second = check(text).rubric.dimensions
        assert (second.levels, second.weight) == (first.levels, 40)


def test_sources_are_read_from_beside_the_rubric(check, tmp_path):
    (tmp_path / "reading.txt").write_text("The river rose.")
    template = Document()
    template.add_paragraph("Write your claim here.")
    template.save(tmp_path / "template.docx")
    sources = check(GOOD + "sources: [reading.txt, template.docx]").rubric.sources
    assert [each.text for each in sources] == ["The river rose.", "Write your claim here."]
    assert 'Did you mean "reading.txt"' in refusal(check, GOOD + "sources: readng.txt")
    (tmp_path / "reading.txt").write_text("")
    assert lines_named(refusal(check, GOOD + "sources: reading.txt")) == [17]


def test_bands_follow_the_rounded_mark(check):
    rubric = check(GOOD + "out_of: 20\nround_to: 0,5\nbands: {F: 0, A: 90%, B: 15-17.5}").rubric
    assert rubric.bands == (Band("A", 18), Band("B", 15), Band("F", 0))
    assert (rubric.rounded(17.75), rubric.band(17.75), rubric.band(17.74)) == (18, "A", "B")


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("weight: 60", "weight: 10", "Thesis: weight 60 → 10 (60% → 20% of the total)"),
        ("name: Thesis", "name: Claim", "Claim: renamed from Thesis"),
        ("id: EV", "id: FA", "Evidence: id EV → FA"),
        ("Vague.", "Thin.", "Thesis: edited level 1"),
        ("[TH]", "[TH, EV]", "Question 1: informs TH → TH, EV"),
        ("facts", "figures", 'Question 2: "Which facts support it?" → "Which figures support it?"'),
        ("  - Which facts support it?\n", "", 'Removed question "Which facts support it?"'),
        ("40\n", "40\n  - {name: Style, weight: 25}\n", "Added dimension Style (20%)"),
        ("40\n", "40\nbands: {P: 50, F: 0}", "Bands: none → P 50, F 0"),
        ("40\n", "40\ncriteria: [Ethics]", "Added criterion Ethics"),
    ],
)
def test_an_edit_is_described_in_one_line(check, old, new, line):
    assert describe_changes(check(GOOD).rubric, check(GOOD.replace(old, new)).rubric) == [line]


def test_the_bundled_rubrics_are_clean():
    assert len(bundled_rubrics()) == 5
    assert [check_rubric(name).warnings for name in bundled_rubrics()] == [[]] * 5
    weights = {each.id: each.weight for each in load_rubric("ai-grading").dimensions}
    assert weights == {"PU": 20, "EI": 25, "SP": 20, "ED": 20, "BA": 15}


def test_a_change_of_kind_alone_is_reported(check):
    before = check(GOOD).rubric
    after = check(GOOD.replace("weight: 60", "weight: 60\n    kind: content")).rubric
    assert describe_changes(before, after) == ["Thesis: kind from its wording → content"]
