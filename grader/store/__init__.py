"""Results on disk: `grades.db` is the one source of truth."""

from grader.store.database import StoreError
from grader.store.store import Store, results_folder

__all__ = ["Store", "StoreError", "results_folder"]
