"""Rubrics in every format and layout, and the checks that keep a misreading from being written."""

import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from grader.cli import rubric as commands
from grader.files.disk import bundled
from grader.rubric import check_rubric, load_rubric
from tests.support.documents import line, pdf
from tests.support.rubric_files import run, samples

FILES = Path(__file__).parents[1] / "fixtures" / "rubrics"
LAYOUTS = samples("layouts.txt")
# Read rightly, though nothing in them shows it.
UNCONFIRMED = {"numbered-criteria.txt", "run-in-names.txt", "sections-by-sums.txt"}
GRID = """| | Strong (3) | Secure (2) | Weak (1) |
|-|-|-|-|
| Thesis | Argues a claim | Makes a claim | Names a topic |
| Facts | Gives many facts | Gives some facts | Gives no facts |
"""
OTHER_GRID = GRID.replace("Thesis", "Request").replace("Facts", "Reasons")
STYLE = "| Style | Reads well | Reads plainly | Reads badly |\n"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def imported(path, *options):
    run("import", path, "--output", "r.yaml", *options)
    return load_rubric("r.yaml")


def written(text, name="rubric.md"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def scores(rubric):
    return {each.name: [level.score for level in each.levels] for each in rubric.dimensions}


@pytest.mark.parametrize(
    ("name", "out_of", "expected"),
    [
        (
            "unequal-rows.docx",
            6,
            {
                "Thesis": [1, 0],
                "Evidence and Commentary": [4, 3, 2, 1, 0],
                "Sophistication": [1, 0],
            },
        ),
        (
            "group-headings.docx",
            12,
            {n: [3, 2, 1] for n in ("Ideas", "Evidence", "Grammar", "Spelling")},
        ),
        ("two-row-header.csv", 100, {"Thesis": [3, 2, 1], "Grammar": [3, 2, 1]}),
        ("table-for-each.docx", 35, {"Thesis": [15, 7, 0], "Evidence": [20, 10, 0]}),
        ("same-name.csv", 6, {n: [2, 1, 0] for n in ("Reflection", "Reflection 2", "Clarity")}),
        ("zero-credit.csv", 10, {"Thesis": [2, 1, 0], "Evidence": [2, 1, 0]}),
        ("table.md", 6, {"Thesis": [3, 2, 1], "Evidence": [3, 2, 1]}),
        ("grid.pdf", 6, {"Thesis": [3, 2, 1], "Evidence": [3, 2, 1]}),
        ("holistic-prose.docx", 4, {"Overall": [4, 3, 2, 1]}),
        (
            "description-points-pairs.tsv",
            35,
            {"Use of sources": [25, 20, 10], "Communication": [10, 8, 5]},
        ),
    ],
)
def test_documents(name, out_of, expected):
    rubric = imported(FILES / name)
    assert (rubric.out_of, scores(rubric)) == (out_of, expected)


@pytest.mark.parametrize("kind", ["html", "docx", "odt", "rtf", "pdf"])
def test_every_format_gives_the_same_rubric(kind):
    rubric = imported(FILES / f"merged.{kind}")
    assert rubric.title == "River essay"
    assert rubric.topic == "Explain why the town floods, and what should be done."
    assert [each.weight for each in rubric.dimensions] == [40, 50, 10]
    assert scores(rubric) == {"Thesis": [3, 2, 1], "Facts": [3, 2, 1], "Grammar": [2, 1]}
    best = rubric.dimensions[0].levels[0]
    assert best.name == "Strong"
    assert best.descriptor == "Argues a claim that a thoughtful reader could well disagree with"


@pytest.mark.parametrize("name", LAYOUTS)
def test_layouts(name):
    key, text = LAYOUTS[name]
    if key == ["refused"]:
        assert "--model" in run("import", written(text, name), "--output", "r.yaml", expect=2)
        return
    weights, levels = zip(*(map(int, each.split(":")) for each in key), strict=True)
    rubric = imported(written(text, name), "--accept-doubts")
    doubts = re.findall("# Check this: (?!The reading is)(.*)", Path("r.yaml").read_text("utf-8"))
    assert bool(doubts) == (name in UNCONFIRMED)
    assert all(doubt.startswith("Unconfirmed") for doubt in doubts)
    assert tuple(max(1, len(each.levels)) for each in rubric.dimensions) == levels
    shares = [weight / sum(weights) for weight in weights]
    assert list(map(rubric.share, rubric.dimensions)) == pytest.approx(shares)


def test_points_in_a_heading_are_read_or_refused_but_never_replaced():
    heads = "| Criteria & points | Strong 19-20 A | Fair 16-18 B | Weak 0-15 C |\n"
    grid = heads + GRID.split("\n", 1)[1]
    assert scores(imported(written(grid)))["Thesis"] == [20, 18, 15]
    unclear = written(re.sub(r" [ABC] ", " or so ", grid))
    assert "seems to give points" in run("import", unclear, "--output", "no.yaml", expect=2)


def test_pasted_text():
    pasted = "Criteria\tGood (2)\tPoor (1)\nThesis\tA claim\tA topic\nFacts\tMany\tFew\n"
    done = CliRunner().invoke(commands.app, ["import", "-", "-o", "river.yaml"], input=pasted)
    assert done.exit_code == 0
    rubric = load_rubric("river.yaml")
    assert (rubric.title, scores(rubric)) == ("river", {"Thesis": [2, 1], "Facts": [2, 1]})


def test_two_samples_are_not_added_together():
    name = written(f"Sample 1\n\n{GRID}\nSample 2\n\n{OTHER_GRID}")
    assert list(scores(imported(name))) == ["Thesis", "Facts"]


@pytest.mark.parametrize(
    "text",
    [
        "Thesis (2 pts)\nFacts (2 pts)\n- Fewer than three -2 pts",
        "Criteria Ratings Pts\nThesis\n2 pts Argues a claim\n0 pts Has no claim\n"
        "Facts\n2 pts Gives many facts\n0 pts Gives no facts",
    ],
)
def test_a_line_beside_a_criterion_does_not_take_its_name(text):
    assert list(scores(imported(written(text)))) == ["Thesis", "Facts"]


def test_the_second_of_two_rubrics():
    name = written(LAYOUTS["two-rubrics.md"][1])
    assert "several rubrics" in run("import", name, "--output", "first.yaml")
    assert list(scores(imported(name, "--name", "argument rubric"))) == [
        "Claim",
        "Evidence",
        "Grammar",
    ]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (f"{GRID}\nTotal: 9 points", "add up to 6, and it says 9"),
        ("Thesis: 40%\nFacts: 40%", "add up to 80%"),
        ("# Essay (50 points)\n- Thesis (10 points)\n- Facts (20 points)", "add up to 30"),
        (
            f"{GRID}\n| Oak | Elm |\n|-|-|\n| Voice (5 points) | Tone (5 points) |",
            "could not be read",
        ),
        (GRID.replace("Facts", "Facts<br>Give up to 9 points for this"), "speaks of other points"),
        (f"{GRID}\nRough draft: 10 points", "has no points beside its name"),
        (f"Story\n\n{GRID}{STYLE}\nLetter\n\n{OTHER_GRID}{STYLE}", "separate rubrics"),
        (
            "2 = Clearly shown\n1 = Partly shown\n0 = Not shown\n\n"
            "| Takes a side | yes |\n| Quotes the reading | yes |\n| Ends with force | yes |",
            "could not be read",
        ),
        ("Rubric\nTHREE: Argues well\nTWO: Argues in part\nONE: Retells", "may be a level"),
        ("1. Thesis (2 marks)\nCite them all. (8 marks)\n2. Style (2 marks)", "is worth more than"),
        (
            GRID.replace("Facts", "Facts (10 points)<br>Give 7 points for two quotations"),
            "speaks of other points",
        ),
        ("Value: 3\nValue: 2\nValue: 1", "have the same name"),
        (f"The facts are weighted more heavily than the rest.\n\n{GRID}", "was not used"),
    ],
)
def test_a_reading_that_fails_a_check_is_written_only_on_request(text, says):
    assert says in run("import", written(text), "--output", "r.yaml", expect=2)
    assert not Path("r.yaml").exists()
    imported("rubric.md", "--accept-doubts")
    assert re.search(f"# Check this: .*{says}", Path("r.yaml").read_text("utf-8"))


@pytest.mark.parametrize("essay", sorted(bundled("essays").glob("*.*")), ids=lambda path: path.name)
def test_an_essay_about_grading_is_no_rubric(essay):
    assert "No rubric" in run("import", essay, "--output", "r.yaml", expect=2)


def test_a_table_that_runs_over_two_pages_under_a_running_header():
    def row(y, *cells):
        return "".join(
            line(cell, y, x=72 + 130 * place, size=10) for place, cell in enumerate(cells)
        )

    header = row(760, "Year 8", "", "River essay")
    first = row(700, "Criteria", "Strong (3)", "Secure (2)", "Weak (1)")
    first += row(670, "Thesis", "Argues a claim that", "Makes a claim", "Names a topic")
    second = row(700, "", "could be disputed") + row(
        670, "Facts", "Many facts", "Some facts", "No facts"
    )
    Path("grid.pdf").write_bytes(pdf(header + first, header + second))
    thesis, facts = imported("grid.pdf").dimensions
    assert thesis.levels[0].descriptor == "Argues a claim that could be disputed"
    assert [level.descriptor for level in facts.levels] == ["Many facts", "Some facts", "No facts"]


@pytest.mark.parametrize(
    "above", ["6 Traits of Writing", "Unit: 3\nWeek: 4", "- 12 point font\n- 5 pages", "Essay (2)"]
)
def test_other_numbers_above_a_grid_are_no_weights(above):
    rubric = imported(written(f"{above}\n\n{GRID}"))
    assert (rubric.out_of, list(scores(rubric))) == (6, ["Thesis", "Facts"])


def test_a_grid_may_be_scaled_to_the_points_that_it_is_worth():
    assert imported(written(f"This essay is worth 50 points.\n\n{GRID}")).out_of == 50


def test_a_total_is_the_full_mark_though_a_row_has_that_percentage():
    grid = GRID.replace("Thesis", "Thesis (80%)").replace("Facts", "Facts (20%)")
    assert imported(written(f"{grid}\nTotal: 20 points")).out_of == 20


def test_it_is_ready_to_grade_with():
    rubric = imported(FILES / "state.docx")
    assert rubric.topic.startswith("Should drivers be allowed to use cell phones")
    assert check_rubric("r.yaml").warnings == []
    assert [each.judge_from for each in rubric.dimensions[3:]] == [
        "answers",
        "essay",
        "essay",
        "teacher",
    ]
    said = run("check", "r.yaml")
    for name in ("Claim", "Evidence", "Reasoning", "Counterclaim", "Organization", "Conventions"):
        assert re.search(rf"^{name} +\w+ +measured", said, re.M)
    assert re.search(r"^MLA Format +teacher +teacher", said, re.M)
    assert re.search(
        r"^Claim +argument +read", run("check", "r.yaml", "--model", "openai:any"), re.M
    )


def test_questions_are_the_teachers_own_or_made_from_their_words():
    text = """Causes (5 points): Clearly explains why the river floods.
        Remedies (5 points): What does it propose? Who would pay for it?
        Historical Context (5 points)"""
    rubric = imported(written(re.sub(r"\n +", "\n", text)))
    assert [each.text for each in rubric.questions] == [
        "What does the essay show for Causes? "
        "Look for this: Clearly explains why the river floods.",
        "What does it propose?",
        "Who would pay for it?",
        "What does the essay show for Historical Context?",
    ]


@pytest.mark.parametrize(
    "form",
    [
        "{}<br>A clear line.<br>Marks: {}%",
        "{}<br>Points: {}",
        "{}: a clear line. Worth {}% of the grade.",
    ],
)
def test_a_weight_in_the_criterions_cell(form):
    grid = GRID.replace("Thesis", form.format("Thesis", 70)).replace(
        "Facts", form.format("Facts", 30)
    )
    assert [(e.name, e.weight) for e in imported(written(grid)).dimensions] == [
        ("Thesis", 70),
        ("Facts", 30),
    ]


@pytest.mark.parametrize(
    ("text", "lost", "per_day"),
    [
        ("Thesis: 60%\nLate work loses 10%\nFacts: 40%", 10, False),
        ("Thesis (30 points)\nLate work: -5 points per day\nFacts (20 points)", 5, True),
        ("Thesis (30 points)\nLateness (10% per day)\nFacts (20 points)", 5, True),
        ("Thesis: 60%\nFacts: 40%\nLate policy\nYou lose 5% a day.", 5, True),
        ("Criterion,Points\nThesis,10\nLate submission,-2\nFacts,5", 2, False),
        (GRID.replace("| Facts", "| Lateness | 50% off for each day | | |\n| Facts"), 3, True),
    ],
)
def test_a_rule_for_late_work_becomes_the_late_penalty(text, lost, per_day):
    rubric = imported(written(text))
    assert [each.name for each in rubric.dimensions] == ["Thesis", "Facts"]
    assert (rubric.late_penalty, rubric.late_per_day) == (lost, per_day)


@pytest.mark.parametrize("rule", ["drops a letter grade per day", "loses 5% per hour"])
def test_a_rule_for_late_work_that_has_no_key_heads_the_file(rule):
    assert imported(written(f"Thesis: 60%\nLate work {rule}.\nFacts: 40%")).late_penalty == 0
    assert re.search(f"# Check this: Nothing will.*{rule}", Path("r.yaml").read_text("utf-8"))


def test_a_row_for_timeliness_is_a_criterion():
    rubric = imported(written(f"{GRID}| Timeliness | On time | A day late, -1 | Days late, -2 |"))
    assert (len(rubric.dimensions), rubric.late_penalty) == (3, 0)


def test_html_entities_left_in_a_sheet_are_read():
    Path("g.csv").write_text(",Good (2),Weak (1)\nQ&amp;A,Clear&nbsp;,Vague\nR&D,Apt,Thin")
    run("import", "g.csv", "--output", "r.yaml")
    first, second = load_rubric("r.yaml").dimensions
    assert (first.name, first.levels[0].descriptor, second.name) == ("Q&A", "Clear", "R&D")
