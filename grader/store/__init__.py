"""Results on disk: `grades.db` is the one source of truth."""

from grader.store.database import StoreError
from grader.store.folder import results_folder
from grader.store.store import Store

__all__ = ["Store", "StoreError", "results_folder"]
