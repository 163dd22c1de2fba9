from dataclasses import replace
from pathlib import Path

import pytest

from grader.rubric import bundled_rubrics, parse_rubric
from grader.rubric.writing import as_text, document, edited

SHARED = """\
# For 7B.
Title: Rivers  # as on the board
dimensions:
  Causes: 60  # the main thing
  Style: 40
levels: {Good (2): Does it., Weak (1): Does not.}
"""


def read(text):
    return parse_rubric(text, Path("rubric.yaml"))[0]


def with_first_row(rubric, **changes):
    first, *others = rubric.dimensions
    return replace(rubric, dimensions=(replace(first, **changes), *others))


@pytest.mark.parametrize("path", bundled_rubrics().values(), ids=list(bundled_rubrics()))
def test_a_rubric_is_written_out_whole(path):
    rubric = read(path.read_text(encoding="utf-8"))
    assert read(as_text(document(rubric))) == rubric


def test_an_edit_changes_only_its_own_lines():
    text = Path("grader/rubric/starter.yaml").read_text(encoding="utf-8")
    new = with_first_row(read(text), name="Thesis: yours")
    assert edited(text, new, read) == text.replace("name: Claim", "name: 'Thesis: yours'")


def test_a_short_form_is_opened_up_and_no_comment_is_lost():
    rubric = read(SHARED)
    new = replace(with_first_row(rubric, levels=rubric.dimensions[0].levels[:1]), title="Floods")
    text = edited(SHARED, new, read)
    assert read(text) == new
    assert text.startswith("# For 7B.\nTitle: Floods  # as on the board")
    assert "# the main thing" in text
