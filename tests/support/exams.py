"""A two-part exam, out of 8 and 12. The scripted model gives three quarters of each."""

import csv

import grader
from grader import Settings
from tests.support.classroom import Classroom
from tests.support.commands import accept_class
from tests.support.scripted import Server

CAUSES = (
    "The river flooded because new roads left the rain nowhere to go. Farmers had also drained "
    "the marsh that used to hold the water back."
)
REMEDIES = (
    "The town should restore the marsh and stop building on the low ground. A wall would be "
    "quicker, but it would only push the water on to the next village."
)
OTHER_CAUSES = (
    "Heavy rain fell on frozen fields for three days, so none of it could soak in, and the river "
    "flooded the lower streets of the town."
)
TOPICS = {"Q1": "Why did the river flood the town?", "Q2": "What should the town do about floods?"}


def write_exam(folder, more=""):
    for name, out_of in ("Q1", 8), ("Q2", 12):
        (folder / f"{name}.yaml").write_text(
            f"title: {name}\ntopic: {TOPICS[name]}\nout_of: {out_of}\n"
            f"questions: ['{TOPICS[name]}']\n"
            "dimensions: {Ideas: 1}\nlevels: {4: Full., 3: Sound., 2: Partial., 1: Faint.}\n"
        )
    parts = "".join(f"  - {{name: {name}, rubric: {name}.yaml}}\n" for name in TOPICS)
    (folder / "paper.yaml").write_text(f"title: Paper 1\nparts:\n{parts}{more}")
    return folder / "paper.yaml"


def write_sheet(path, *rows, header=("student id", "name", "Q1", "Q2")):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def sit(classroom, **settings):
    """Grade what is in the classroom's folder against the exam beside it."""
    chosen = Settings(model="openai:scripted", base_url=classroom.server.url, **settings)
    paper = classroom.folder / "paper.yaml"
    return grader.grade(classroom.essays, paper, out=classroom.out, settings=chosen)


def sat(folder):
    """Results in which Mira was late, Inês left Q2 blank, and Sam's Q1 is flagged."""
    write_exam(folder, "late_penalty: 10%\n")
    with Server() as server:
        classroom = Classroom(folder, server)
        write_sheet(
            classroom.essays / "answers.csv",
            ("mokafor", "Mira Okafor", CAUSES, REMEDIES, "yes"),
            ("iduarte", "Inês Duarte", OTHER_CAUSES, "", ""),
            ("slee", "Sam Lee", "The river flooded in the rain.", "", ""),
            header=("id", "name", "Q1", "Q2", "late"),
        )
        return accept_class(sit(classroom).folder)
