"""Marking schemes, with a scripted model. Every answer here is model-written."""

import pytest

from grader import GraderError, load_rubric
from tests.support.scripted import NOT_ADDRESSED, block

SCHEME = """\
title: Rivers
topic: Why did the river flood?
out_of: 10
dimensions:
  - name: Causes
    weight: 8
    key_points:
      - Roads stop rain from soaking into the ground.
      - {text: The marsh that held water was drained., marks: 2}
      - Snow melted early.
    needs: 3
  - name: Remedy
    weight: 2
    model_answer: Bring back the marsh.
"""
ANSWERS = ['It says "new roads left the rain".', 'It says "drained the marsh".', NOT_ADDRESSED]


def examined(classroom, rows):
    classroom.rubric.write_text(SCHEME)
    classroom.server.script = lambda call: (
        block({f"causes#{n}": met for n, met in enumerate(rows, 1)} | {"remedy": 100})
        if call.role == "Evaluator"
        else None
    )
    classroom.server.answer("Student", *ANSWERS, 'It says "restore the marsh".')
    return classroom.grade_one(one_pass=False)


@pytest.mark.parametrize(
    ("rows", "met", "score"),
    [
        ((1, 1, 0), [True, True, False], 10),
        ((0, 1, 0), [False, True, False], 7.33),
        ((1, 0, 1), [True, False, False], 4.67),  # the snow has no quotation, so earns nothing
    ],
)
def test_the_score_is_the_share_of_the_needed_marks_that_was_earned(classroom, rows, met, score):
    result = examined(classroom, rows)
    points = result.to_json()["dimensions"]["causes"]["key_points"]
    assert [each["met"] for each in points] == [bool(each["quote"]) for each in points] == met
    assert result.score == score
    assert "Bring back the marsh." in classroom.server.of("Evaluator")[0].system


def test_the_report_shows_each_point_with_its_quotation(classroom):
    examined(classroom, (0, 1, 0))
    report = (classroom.out / "report.html").read_text("utf-8")
    assert 'The marsh that held water was drained. <q class="soft">drained the marsh' in report
    assert "Not met:</strong> Snow melted early." in report


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("needs: 3", "needs: 5", "at most the key points' 4 marks"),
        ("marks: 2", "marks: 0", "more than 0"),
        ("Snow melted early.", "Roads stop rain from soaking into the ground.", "listed twice"),
        ("weight: 2", "weight: 2\n    needs: 1", "there are none"),
        ("weight: 2", "weight: 2\n    judge_from: essay", "Remove"),
    ],
)
def test_a_scheme_that_makes_no_sense_is_refused(tmp_path, old, new, complaint):
    (path := tmp_path / "scheme.yaml").write_text(SCHEME.replace(old, new))
    with pytest.raises(GraderError, match=complaint):
        load_rubric(path)
