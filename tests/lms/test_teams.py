"""A team's grade, and its feedback, reach each member."""

import zipfile

import grader
from grader.domain.mark import Mark
from grader.store import Store
from tests.support.gradebooks import exported
from tests.support.pupils import mark_by_text, worth

MEMBERS = {"Ida Fenn": "Red-A", "Mary-Jo Voss": "Red-A", "Lena Park": "Blue", "Theo Marsh": "Blue"}
WORK = {"Red-A": worth(3, "red"), "Blue": worth(2, "blue")}
WORKSHEET = "Identifier,Full name,Group,Grade,Maximum grade\n" + "".join(
    f"Participant {701 + n},{name},{team},,100\n" for n, (name, team) in enumerate(MEMBERS.items())
)
ANYWAY = {"provisional": True, "include_flagged": True}  # "I deserve" may be flagged


def sent(classroom):
    receipt, rows = exported(classroom.out, "moodle", WORKSHEET, **ANYWAY)
    assert not receipt.left_out
    return [float(row[3]) for row in rows[1:]]


def test_a_folder_for_each_team(classroom):
    classroom.server.script = mark_by_text
    for number, (team, text) in enumerate(WORK.items(), 703):
        classroom.hand_in(f"{team}_{number}_assignsubmission_file_report", text)
    classroom.run()
    assert sent(classroom) == [75, 75, 50, 50]
    pages, template = classroom.folder / "pages.zip", classroom.folder / "template.csv"
    grader.export(classroom.out, "feedback", pages, template=template, **ANYWAY)
    with zipfile.ZipFile(pages) as archive:
        assert {name.partition("_")[0] for name in archive.namelist()} == set(MEMBERS)


def test_a_folder_for_each_member(classroom):
    classroom.server.script = mark_by_text
    for number, (name, team) in enumerate(MEMBERS.items(), 701):
        classroom.hand_in(f"{team}-{name}_{number}_assignsubmission_file_report", WORK[team])
    found = list(classroom.run().results())
    assert {each.essay.student for each in found} == set(MEMBERS)
    assert not any("near_duplicate" in each.flags for each in found)
    assert sent(classroom) == [75, 75, 50, 50]
    with Store(classroom.out) as store:
        for key, score in ("701", 80), ("703", 60), ("704", 30):
            store.save_marks({key: Mark(score=score)})
    assert sent(classroom) == [80, 80, 60, 30]
    grader.forget(classroom.out, "701")
    assert sent(classroom) == [80, 60, 30]


def test_two_teams_with_one_text_are_still_copies(classroom):
    for number, (name, team) in enumerate(MEMBERS.items(), 701):
        classroom.hand_in(f"{team}-{name}_{number}_assignsubmission_file_report", WORK["Blue"])
    assert all("near_duplicate" in each.held for each in classroom.run().results())
