"""Grading through the whole product, but with only the fitted models that never saw the essays."""

from collections.abc import Mapping
from pathlib import Path
from unittest.mock import patch

import grader
from grader.analysis.fitted import load_models
from grader.domain.rubric import Rubric
from grader.intake import essay_from_text


def grade_unseen(texts: Mapping[str, str], rubric: Rubric, fold: int, out: Path) -> None:
    """What the folder already holds is not graded again."""
    essays = [essay_from_text(text, key) for key, text in texts.items()]
    with patch("grader.analysis.analyser.load_models", lambda: load_models().only(fold)):
        grader.grade(essays, rubric, out=out, settings=grader.Settings(model="builtin"))
