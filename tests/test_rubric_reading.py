"""Rubric files as teachers write them: what is forgiven, refused and warned of."""

import re

import pytest
from docx import Document
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import GraderError
from grader.rubric import bundled_rubrics, check_rubric, load_rubric
from grader.rubric.changes import describe_changes
from grader.rubric.model import Band, Level

GOOD = """\
title: Rivers
questions:
  - text: What is the claim?
    dimensions: [TH]
  - Which facts support it?
dimensions:
  - id: TH
    name: Thesis
    weight: 60
    description: Makes a claim.
    levels:
      2: Arguable.
      1: Vague.
  - id: EV
    name: Evidence
    weight: 40
"""


@pytest.fixture
def check(tmp_path):
    def checked(text):
        path = tmp_path / "r.yaml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return check_rubric(path)

    return checked


def refusal(check, text):
    with pytest.raises(GraderError) as caught:
        check(text)
    return str(caught.value)


def lines_named(message):
    return [int(line) for line in re.findall(r"r\.yaml:(\d+): (?!warning)", message)]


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


@pytest.mark.parametrize(
    ("old", "new", "line", "says"),
    [
        ("weight: 40", "weight: 40\n    Weight: 4", 17, "already on line 16"),
        ("1: Vague", "2.0: Vague", 13, "overlap"),
        ("1: Vague", "2: Vague", 13, "Duplicate key"),
        ("weight: 40", "wieght: 40", 16, 'Did you mean "weight"?'),
        ("\ndimensions:", "\ndimentions:", 6, 'Did you mean "dimensions"?'),
        ("- text:", "- question:", 3, 'Did you mean "text"?'),
        ("id: EV", "id: th", 14, "Duplicate id"),
        ("id: EV", "id: E|V", 14, "such as e_v"),
        ("id: EV", "id: =EV", 14, "cannot head a column"),
        ("id: EV", "id: score-end", 14, "verdict"),
        ("id: EV", "id: Score", 14, "already a column"),
        ("weight: 40", "weight: -40", 16, "negative"),
        ("weight: 40", "weight: .nan", 16, "finite"),
        ("weight: 40", "weight: inf", 16, "finite"),
        ("weight: 40", "weight: 1e999", 16, "finite"),
        ("weight: 40", "weight:", 16, "finite"),
        ("weight: 40", "weight: 0.1", 16, "the same way"),
        ("    weight: 40\n", "", 14, "no weight"),
        ("[TH]", "[THS]", 4, 'Did you mean "TH"?'),
        ("    weight: 60", "\tweight: 60", 9, "tab"),
        ("weight: 60", "weight:\t60", 9, "tab"),
        ("weight: 60", "weight:60", 9, "Write: weight: 60"),
        ("    weight: 60", "     weight: 60", 9, "4 spaces, not 5"),
        ("    weight: 60", "   weight: 60", 9, "4 spaces, not 3"),
        ("Makes a claim.", "Claim: clear", 10, 'description: "Claim: clear"'),
        ("Makes a claim.", '"Quoted" words', 10, """'"Quoted" words'"""),
        ("Makes a claim.", '"Never closed', 10, "never closed"),
        ("Makes a claim.", "*Bold* claim", 10, '"*Bold* claim"'),
        ("Makes a claim.", "!Important claim", 10, '"!Important claim"'),
        ("Makes a claim.", r'"\U99999999"', 10, "backslash"),
        ("[TH]", "[TH", 4, "never closed"),
        ("Which facts support it?", "Facts: which?", 5, '"Facts: which?"'),
        ("Which facts support it?", "what is the claim?", 5, "Duplicate question"),
        ("1: Vague", "Weak: Vague", 13, "Weak (3)"),
        ("1: Vague", "-1: Vague", 13, "0 or more"),
        ("weight: 40", "weight: 40\n    judge_from: esay", 17, 'Did you mean "essay"?'),
        ("title: Rivers", "out_of: 0", 1, "more than 0"),
        ("title: Rivers", "out_of: 1,000", 1, "finite number"),
        ("title: Rivers", "round_to: 500", 1, "whole mark"),
        ("title: Rivers", "out_of: 20\nbands: {A: 90, F: 0}", 2, "write 90%"),
        ("title: Rivers", "bands: {A: 90, B: 90}", 1, "Duplicate band"),
        ("title: Rivers", "sources: [gone.txt]", 1, "no source file"),
        ("weight: 40\n", "weight: 40\n---\ntitle: More\n", 17, "one rubric"),
    ],
)
def test_one_slip_gives_one_problem_with_its_line_and_fix(check, old, new, line, says):
    text = GOOD.replace(old, new)
    message = refusal(check, text)
    assert lines_named(message) == [line], message
    assert says in message
    assert text.split("\n")[line - 1].replace("\t", "→") in message


def test_every_problem_is_reported_at_once(check):
    text = GOOD.replace("Rivers", "Rivers: a study").replace("[TH]", "[XX]")
    text = text.replace("    name: Thesis", "\tname: Thesis").replace("description", "descripton")
    text = text.replace("Vague.", "Vague: thin").replace("id: EV", "id: TH").replace("40", "-4")
    assert lines_named(refusal(check, text)) == [1, 4, 8, 10, 13, 14, 16]


def test_a_file_indented_with_tabs_names_only_those_lines(check):
    text = GOOD.replace("  ", "\t")
    tabbed = [place for place, line in enumerate(text.split("\n"), start=1) if "\t" in line]
    assert lines_named(refusal(check, text)) == tabbed


@pytest.mark.parametrize(
    ("old", "new", "line", "says"),
    [
        ("Makes a claim.", "Uses source #2 well", 10, '"Uses source #2 well"'),
        ("Vague.", "The # of errors", 13, "cut off"),
        ("Vague.", "#1 fault", 13, "cut off"),
        ("Vague.", "&c and so on", 13, "&c"),
        ("weight: 40", "weight: 35", 9, "add up to 95"),
        ("weight: 40", "weight: 0", 16, "does not count"),
        ("  - Which facts support it?\n", "", 13, 'No question informs "Evidence"'),
        ("support it?", "support it?\n    - And why?", 6, "part of the one above"),
        ("title: Rivers", "bands: {Pass: 50}", 1, "below 50"),
    ],
)
def test_warnings(check, old, new, line, says):
    (warning,) = check(GOOD.replace(old, new)).warnings
    assert f"r.yaml:{line}: warning" in warning
    assert says in warning


def test_real_comments_draw_no_warning(check):
    text = GOOD.replace("Rivers", "Rivers   # optional").replace("60", "60 # most")
    assert check(text.replace("a claim.", "a claim. # for now")).warnings == []


BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30)
)


@pytest.mark.parametrize(
    "text",
    [BOMB, "title: &a [*a]", "title: " + "[" * 5000, "#" * 300_000, "a:\n" + "\tb: c\n" * 9000],
    ids=["bomb", "loop", "deep", "wide", "long"],
)
def test_oversized_files_are_refused(check, text):
    assert "too large" in refusal(check, text)


@pytest.mark.parametrize("text", ["", "# only a note", "An essay.", "- a", "title: x", b"\x89P\0"])
def test_files_that_are_not_rubrics(check, text):
    assert lines_named(refusal(check, text)) == [1]


def test_a_wrong_name_suggests_the_right_one():
    with pytest.raises(GraderError, match="Did you mean ai-grading"):
        load_rubric("ai-gradng")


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


SLIPS = st.sampled_from([*"\t\n :-#\"'[]{}&*!|>%,?0\\\x00é", ": ", "- ", "\n  ", "<<: ", ""])


@given(st.lists(st.tuples(st.integers(0, 400), SLIPS, st.integers(0, 6)), min_size=1, max_size=4))
def test_a_mistyped_file_names_a_line_or_gives_a_sound_rubric(tmp_path_factory, slips):
    text = GOOD + "round_to: 1\nbands:\n  P: 50\n  F: 0\n"
    path = tmp_path_factory.getbasetemp() / "r.yaml"
    path.write_text(text)
    before = load_rubric(path)
    for place, typed, dropped in slips:
        place %= len(text)
        text = text[:place] + typed + text[place + dropped :]
    path.write_text(text, encoding="utf-8")
    try:
        rubric = load_rubric(path)
    except GraderError as error:
        assert lines_named(str(error))
    else:
        assert rubric.total({each.id: each.top for each in rubric.dimensions}) == rubric.out_of
        assert bool(describe_changes(before, rubric)) == (before != rubric)


def test_the_bundled_rubrics_are_clean():
    assert len(bundled_rubrics()) == 5
    assert [check_rubric(name).warnings for name in bundled_rubrics()] == [[]] * 5
    weights = {each.id: each.weight for each in load_rubric("ai-grading").dimensions}
    assert weights == {"PU": 20, "EI": 25, "SP": 20, "ED": 20, "BA": 15}
