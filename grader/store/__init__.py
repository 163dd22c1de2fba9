"""Results on disk: `grades.db` is the one source of truth."""

from grader.store.store import Store

__all__ = ["Store"]
