"""Grade essays by examination. Names load on first use, so that the command starts quickly."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.api import calibrate as calibrate
    from grader.api import feedback as feedback
    from grader.api import grade as grade
    from grader.api import grade_text as grade_text
    from grader.api import load_results as load_results
    from grader.api import rank as rank
    from grader.api import suggest as suggest
    from grader.api import validate as validate
    from grader.domain.essay import Essay as Essay
    from grader.domain.result import Result as Result
    from grader.domain.rubric import Rubric as Rubric
    from grader.errors import GraderError as GraderError
    from grader.grading.progress import Calibrated as Calibrated
    from grader.grading.progress import FeedbackRun as FeedbackRun
    from grader.grading.progress import Run as Run
    from grader.grading.progress import Watcher as Watcher
    from grader.grading.settings import Settings as Settings
    from grader.measurement.validation import Validation as Validation
    from grader.outputs.exporting import export as export
    from grader.outputs.forgetting import forget as forget
    from grader.rubric import load_rubric as load_rubric

_HOMES = {
    "grade": "api",
    "grade_text": "api",
    "load_results": "api",
    "calibrate": "api",
    "Calibrated": "grading.progress",
    "suggest": "api",
    "feedback": "api",
    "FeedbackRun": "grading.progress",
    "validate": "api",
    "rank": "api",
    "Validation": "measurement.validation",
    "Run": "grading.progress",
    "Settings": "grading.settings",
    "Watcher": "grading.progress",
    "GraderError": "errors",
    "export": "outputs.exporting",
    "forget": "outputs.forgetting",
    "Essay": "domain.essay",
    "Result": "domain.result",
    "load_rubric": "rubric",
    "Rubric": "domain.rubric",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    return getattr(import_module(f"grader.{_HOMES[name]}"), name)
