import json
import os
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import GraderError
from grader.intake import find_essays
from tests.support.documents import ESSAY, PARAGRAPHS, docx, read_all, save, zipped
from tests.support.pupils import story

SIGNED = f"Mira Okafor\n\n{ESSAY}"
CANVAS = {
    "okaformira_48213_9917402_River essay.txt": SIGNED,
    "okaformira_48213_9917403_notes_2_1.txt": PARAGRAPHS[0],
    "lindqvisttomas_LATE_48377_9917955_essay-1.docx": docx(),
    "duarteinês_48190_text.html": "<html><title>Rivers: Inês Duarte</title>"
    "<h1>Rivers: Inês Duarte</h1><div><p>I, Ines, like rivers.</p></div></html>",
    "bellamyrue_LATE_48455_link.html": "<html><a href='https://example.com'>Click here</a></html>",
    "LATE_anon_Zp41x_9917001_Mira.txt": ESSAY,
    "marshjo_48500_9917500_work.zip": zipped(
        {"work/essay.txt": ESSAY, "work/plot.png": b"\x89PNG"}
    ),
}


def download(folder, files):
    save(folder, {"download.zip": zipped(files)})
    return {essay.id: essay for essay in find_essays([folder / "download.zip"]).essays}


def receipt(name, typed="There is no student submission text data for this assignment."):
    return (
        f"Name: {name}\r\nAssignment: River_Essay\r\nCurrent Grade: Needs Grading\r\n\r\n"
        f"Submission Field:\r\n{typed}\r\n\r\nComments:\r\nPlease be kind.\r\n\r\nFiles:\r\n"
    )


def test_canvas(tmp_path):
    essays = download(tmp_path, CANVAS)
    assert {key: (each.student, each.late, each.text) for key, each in essays.items()} == {
        "48213": ("okaformira", False, SIGNED),
        "48377": ("lindqvisttomas", True, ESSAY),
        "48190": ("Inês Duarte", False, "I, Ines, like rivers."),
        "48455": ("bellamyrue", True, ""),
        "48500": ("marshjo", False, ESSAY),
        "anon_Zp41x": (None, True, ESSAY),
    }
    assert {essay.lms for essay in essays.values()} == {"canvas"}
    assert "link" in essays["48455"].problem
    assert essays["48213"].source.endswith("River essay.txt")
    assert essays["48213"].notes == (
        "Graded River essay.txt. Also handed in, and not graded: notes_2_1.txt (35 words).",
    )


def test_a_download_reads_alike_zipped_unpacked_or_file_by_file(tmp_path):
    files = {name: content for name, content in CANVAS.items() if not name.endswith(".zip")}
    zipped_up = [(each.id, each.text) for each in download(tmp_path, files).values()]
    folder = save(tmp_path / "unpacked", files)
    for paths in ([folder], sorted(folder.iterdir()), [folder, *folder.iterdir()]):
        assert sorted((each.id, each.text) for each in find_essays(paths).essays) == sorted(
            zipped_up
        )


def test_moodle(tmp_path):
    essays = download(
        tmp_path,
        {
            "Mira Okafor_5521_assignsubmission_file/drafts/essay.txt": SIGNED,
            "Mira Okafor_5521_assignsubmission_onlinetext/onlinetext.html": "<p>See the file.</p>",
            "Ines Duarte_5522_assignsubmission_onlinetext_onlinetext.html": "<p>Rivers flood.</p>",
            "Ines Duarte_5522_assignsubmission_onlinetext_map.png": b"\x89PNG",
            "Participant_5523_assignsubmission_file_/essay.docx": docx(),
            "Default group_assignsubmission_file_essay.txt": ESSAY,
            "Rue Bellamy_5524_assignsubmission_file/essay.pages": zipped({"Index/a.iwa": "x"}),
            "Rue Bellamy_5524_assignsubmission_onlinetext/onlinetext.html": "<p>Sorry, late!</p>",
        },
    )
    assert {key: (each.student, each.text) for key, each in essays.items()} == {
        "5521": ("Mira Okafor", SIGNED),
        "5522": ("Ines Duarte", "Rivers flood."),
        "5523": (None, ESSAY),
        "5524": ("Rue Bellamy", ""),  # the covering note is not graded in the essay's place
        "Default group": ("Default group", ESSAY),
    }
    assert "Pages" in essays["5524"].problem


def test_blackboard(tmp_path):
    first, second = "attempt_2026-03-08-21-14-05", "attempt_2026-03-09-08-00-00"
    essays = download(
        tmp_path,
        {
            f"River_Essay_m_okafor_{first}.txt": receipt("Mira Okafor (m_okafor)"),
            f"River_Essay_m_okafor_{first}_long.txt": ESSAY * 2,
            f"River_Essay_m_okafor_{second}.txt": receipt("Mira Okafor (m_okafor)"),
            f"River_Essay_m_okafor_{second}_my essay.txt": SIGNED,
            f"River_Essay_i.d@x.edu_{first}.txt": receipt(
                "Ines Duarte (i.d@x.edu)", "<p>Typed.</p>"
            ),
            f"River_Essay_rue_{first}.txt": receipt("Rue Bellamy (rue)"),
            f"River_Essay_jo_{first}_essay.docx": docx(),
        },
    )
    assert {key: (each.student, each.text) for key, each in essays.items()} == {
        "m_okafor": ("Mira Okafor", SIGNED),
        "i.d@x.edu": ("Ines Duarte", "Typed."),
        "rue": ("Rue Bellamy", ""),
        "jo": (None, ESSAY),
    }
    assert "my essay.txt from the latest of 2 attempts" in essays["m_okafor"].notes[0]


def test_brightspace(tmp_path):
    essays = download(
        tmp_path,
        {
            "index.html": "<html>Mira Okafor, Ines Duarte</html>",
            "30417-88215 - Mira Okafor - Mar 8, 2026 914 PM/essay.txt": ESSAY * 2,
            "30417-88215 - Mira Okafor - Mar 8, 2026 1005 PM/essay.txt": SIGNED,
            "30417-88215 - Mira Okafor - Mar 8, 2026 1230 AM/essay.txt": ESSAY * 2,
            "30418-88215 - Ana Diaz-Ruiz 0042117 - Feb 28, 2026 914 AM - a - b.docx": docx(),
        },
    )
    assert {key: (each.student, each.lms, each.text) for key, each in essays.items()} == {
        "30417": ("Mira Okafor", "brightspace", SIGNED),
        "30418": ("Ana Diaz-Ruiz", "brightspace", ESSAY),
    }


def test_a_later_attempt_that_only_adds_a_note_is_not_the_essay(tmp_path):
    essays = download(
        tmp_path,
        {
            "1-9 - Mira Okafor - Mar 8, 2026 914 PM/essay.txt": ESSAY,
            "1-9 - Mira Okafor - Mar 8, 2026 916 PM/works cited.txt": "Adams, Jo. Floods. 2020.",
            "2-9 - Jo Marsh - Mar 8, 2026 914 PM/essay.pages": zipped({"Index/a.iwa": "x"}),
            "2-9 - Jo Marsh - Mar 8, 2026 916 PM/sorry.txt": "Sorry that it is late.",
        },
    )
    assert essays["1"].text == ESSAY and "earlier attempt" in essays["1"].notes[0]
    assert "works cited.txt" in essays["1"].flags["several_files"]
    assert "Pages" in essays["2"].problem


def test_half_of_an_essay_in_parts_is_not_graded(tmp_path):
    files = {"jo_48500_9001_Part 1.txt": ESSAY, "jo_48500_9002_Part 2.txt": PARAGRAPHS[0]}
    assert "Join them" in download(tmp_path, files)["48500"].problem


def test_a_final_version_is_preferred_to_a_longer_draft(tmp_path):
    files = {"jo_48500_9001_draft.txt": f"{ESSAY} More.", "jo_48500_9002_final draft.txt": ESSAY}
    assert download(tmp_path, files)["48500"].text == ESSAY


@pytest.mark.parametrize(
    ("files", "graded", "held"),
    [
        ({"essay.txt": ESSAY, "peer review sheet.txt": story(1, 20)}, "essay.txt", False),
        ({"essay.txt": ESSAY, "thoughts.txt": story(1, 20)}, "essay.txt", True),
        ({"rivers.txt": ESSAY, "thoughts.txt": story(1, 20)}, "thoughts.txt", True),
        ({"rivers.txt": ESSAY, "lesson plan.txt": story(1, 20)}, "rivers.txt", True),
        (
            {"rivers.txt": ESSAY * 2, "floods.pages": zipped({"Index/a.iwa": "x"})},
            "rivers.txt",
            True,
        ),
        ({"rivers.docx": docx(), "rivers.txt": ESSAY}, "rivers.docx", False),
        ({"rivers.txt": ESSAY, "sorry.txt": "Sorry that it is late."}, "rivers.txt", False),
    ],
)
def test_a_choice_between_two_plausible_files_is_held(tmp_path, files, graded, held):
    named = {f"jo_48500_900{n}_{name}": files[name] for n, name in enumerate(files)}
    essay = download(tmp_path, named)["48500"]
    assert (essay.source.endswith(graded), "several_files" in essay.flags) == (True, held)


def test_names_that_only_look_like_canvas_keep_every_student(tmp_path):
    names = ["essay_2026_03_ann", "hw_101_700_ann", "hw_101_700_bob", "eng_101_555_x/cy"]
    names += ["art_101_01_ann", "art_101_02_bob", "Essay_101_5501_Ann", "Essay_101_5502_Bob"]
    assert list(read_all(tmp_path, {f"{name}.txt": ESSAY for name in names})) == sorted(
        names, key=str.lower
    )


def test_nested_folders_and_zips_without_their_clutter(tmp_path):
    clutter = ["__MACOSX/._a.txt", ".DS_Store", "~$a.docx", ".~lock.a.odt#", "Thumbs.db", ".git/x"]
    inner = zipped({"c.txt": ESSAY, **dict.fromkeys(clutter, "x")})
    files = {
        "10.txt": ESSAY,
        "9.txt": ESSAY,
        "J. Okafor": ESSAY,
        "set b/more.zip": zipped({"deep.zip": inner}),
        "results/grades.db": "x",
        "results/report.html": "<p>Report</p>",
        "marks.csv": "id,score\n9,3",
        "rubric.yaml": "title: Rivers",
        **dict.fromkeys(clutter, "x"),
    }
    found = find_essays([save(tmp_path, files)])
    assert [essay.id for essay in found.essays] == ["9", "10", "J. Okafor", "set b/more/deep/c"]
    assert ["marks.csv" in found.notes[0], "rubric.yaml" in found.notes[1]] == [True, True]


@pytest.mark.parametrize("stored", [unicodedata.normalize("NFD", "Zoë").encode(), b"Zo\x89"])
def test_names_in_a_zip_that_does_not_state_their_encoding(tmp_path, stored):
    stand_in = "Q" * len(stored)
    data = zipped({f"{stand_in}.txt": ESSAY}).replace(stand_in.encode(), stored)
    assert find_essays([save(tmp_path, {"a.zip": data}) / "a.zip"]).essays[0].id == "Zoë"


def test_odd_things_in_a_folder_stop_nothing(tmp_path):
    save(tmp_path, {"a.txt": ESSAY, os.fsdecode(b"Zo\xeb\x1b.txt"): ESSAY, ".b.docx.icloud": "x"})
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "gone.txt").symlink_to(tmp_path / "nowhere")
    os.mkfifo(tmp_path / "pipe.txt")
    essays = find_essays([tmp_path]).essays
    assert {essay.id: bool(essay.problem) for essay in essays} == {
        "a": False,
        "Zoë": False,
        "b": True,
        "gone": True,
        "pipe": True,
    }


def test_a_missing_path_or_an_empty_folder_is_an_error(tmp_path):
    with pytest.raises(GraderError, match="nowhere"):
        find_essays([tmp_path / "nowhere"])
    with pytest.raises(GraderError, match="No essays"):
        find_essays([tmp_path])


def test_an_id_stays_with_the_essay_stored_under_it(tmp_path):
    first = read_all(tmp_path, {"a.txt": "One."})
    second = read_all(tmp_path, {"a.md": "Two."}, known=list(first.values()))
    assert {key: each.text for key, each in second.items()} == {"a": "One.", "a#2": "Two."}
    assert list(second["a#2"].flags) == ["duplicate_id"]
    (tmp_path / "a.txt").unlink()
    third = read_all(tmp_path, {"a.md": "Two, revised."}, known=list(second.values()))
    assert list(third) == ["a#2"]


@given(st.lists(st.sampled_from(["a", "b", "a#2", "a#3"]), min_size=1, max_size=8), st.randoms())
def test_sorting_a_sheet_changes_no_id(tmp_path_factory, ids, chance):
    folder = tmp_path_factory.mktemp("ids")
    rows = [f"{key},Essay {number}.\n" for number, key in enumerate(ids)]
    first = read_all(folder, {"a.csv": "id,text\n" + "".join(rows)})
    chance.shuffle(rows)
    again = read_all(folder, {"a.csv": "id,text\n" + "".join(rows)}, known=list(first.values()))
    assert len(first) == len(ids)
    assert {key: each.text for key, each in again.items()} == {k: e.text for k, e in first.items()}


def test_a_dry_run_lists_a_download_and_standard_input(tmp_path, grader):
    save(tmp_path, {"canvas.zip": zipped(CANVAS)})
    done = grader(
        "grade", "canvas.zip", "-", "--rubric", "ai-grading", "--dry-run", "--json", stdin=ESSAY
    )
    listed = [json.loads(line) for line in done.stdout.splitlines()]
    assert [each["id"] for each in listed if each["status"] == "skipped"] == ["48455"]
    assert (len(listed), listed[-1]["words"]) == (7, len(ESSAY.split()))


def test_the_table_of_a_dry_run_fits_the_terminal(tmp_path, grader):
    save(tmp_path, {"a long name for a download.zip": zipped(CANVAS)})
    options = ("--rubric", "narrative", "--dry-run")
    done = grader("grade", "a long name for a download.zip", *options, env={"COLUMNS": "80"})
    table = done.stdout.partition("\n\n")[0].splitlines()
    assert len(table) == 7 and max(map(len, table)) <= 80
    assert any(row.startswith("48213") and row.endswith("River essay.txt") for row in table)
