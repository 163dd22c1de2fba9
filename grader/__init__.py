"""Grade essays by examination. Names load on first use, so that the command starts quickly."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.api import Calibrated as Calibrated
    from grader.api import calibrate as calibrate
    from grader.api import grade as grade
    from grader.api import grade_text as grade_text
    from grader.api import load_results as load_results
    from grader.api import validate as validate
    from grader.batch.run import Run as Run
    from grader.batch.settings import Settings as Settings
    from grader.batch.watcher import Watcher as Watcher
    from grader.errors import GraderError as GraderError
    from grader.outputs.exporting import export as export
    from grader.records import Essay as Essay
    from grader.results import Result as Result
    from grader.rubric import load_rubric as load_rubric
    from grader.rubric.model import Rubric as Rubric
    from grader.validating import Validation as Validation

_HOMES = {
    "grade": "api",
    "grade_text": "api",
    "load_results": "api",
    "calibrate": "api",
    "Calibrated": "api",
    "validate": "api",
    "Validation": "validating",
    "Run": "batch.run",
    "Settings": "batch.settings",
    "Watcher": "batch.watcher",
    "GraderError": "errors",
    "export": "outputs.exporting",
    "Essay": "records",
    "Result": "results",
    "load_rubric": "rubric",
    "Rubric": "rubric.model",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    return getattr(import_module(f"grader.{_HOMES[name]}"), name)
