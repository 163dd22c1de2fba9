"""Random sequences of a term's work. `benchmarks/sequences.py` runs a thousand of them."""

import pytest

import grader
from grader import Settings
from tests.support.pupils import mark_by_text, story, worth
from tests.support.term import Term


@pytest.mark.parametrize("seed", [1, 21, 32])
def test_no_sequence_exports_a_wrong_grade(tmp_path, seed):
    Term(tmp_path, seed).walk(15)


def test_nor_does_one_that_grades_files_with_a_model(classroom):
    def grade_with(folder, rubric, files, standard=None, failing=()):
        for path in classroom.essays.iterdir():
            path.unlink()
        for name, (seed, points) in files.items():
            classroom.hand_in(name, worth(points, seed))
        refused = [story(files[name][0]) for name in failing]
        classroom.server.script = lambda call: mark_by_text(call, refused)
        model = {"model": "openai:scripted", "base_url": classroom.server.url}
        settings = Settings(**model, fresh=bool(failing), standard=standard)
        grader.grade(classroom.essays, rubric, out=folder, settings=settings)

    term = Term(classroom.folder, 1, grade_with)
    steps = "mark_rows sample resubmit edit_scale edit_rubric override fail remove accept sample"
    for step in steps.split():
        getattr(term, step)()
        term.check()
