"""Results on disk: `grades.db` is the one source of truth."""

from grader.store.folder import results_folder
from grader.store.store import Store

__all__ = ["Store", "results_folder"]
