"""The SQLite connection: transactions, records as JSON, and failures put in plain words."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter, ValidationError

from grader.errors import GraderError
from grader.store.migrations import migrate, needs_migration

T = TypeVar("T")

_FULL = (
    "could not be written: the disk is full or failing. Free some space and run this again. "
    "Everything saved so far is safe."
)
_DAMAGED = (
    "is damaged, and was left as it is. Restore it from a backup, or grade into another folder "
    "with --out; scores.csv and report.html beside it still hold the last scores."
)
_TROUBLES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: _FULL,
    sqlite3.SQLITE_BUSY: "is held by another program. Close that program and try again.",
    sqlite3.SQLITE_READONLY: "is read-only. Copy the results folder to a place you can write to.",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check its permissions and the free disk space.",
}


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def encode(record: object, *, defaults: bool = True) -> str:
    kind: type = type(record)
    return _adapter(kind).dump_json(record, exclude_defaults=not defaults).decode()


def _connect(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(path, isolation_level=None, check_same_thread=False)


class Database:
    """Safe to share between threads. The rollback journal keeps everything in the one file."""

    def __init__(self, path: Path, *, used: bool) -> None:
        """`used` says that results were saved here once, so an empty file has lost them."""
        if used and path.is_file() and path.stat().st_size == 0:
            raise GraderError(f"{path} {_DAMAGED}")
        self.path = path
        self._lock = threading.RLock()
        self.decode_cached = lru_cache(maxsize=8)(self.decode)  # for a record that is read often
        with self._explained():
            self._db = _connect(path)
        try:
            with self._explained():
                self._db.execute("PRAGMA synchronous = FULL")
                if needs_migration(self._db, path):
                    self._migrate()
        except GraderError:
            self.close()
            raise

    def _migrate(self) -> None:
        """An old folder that cannot be written to is still read, from a copy in memory."""
        read_only = not all(os.access(each, os.W_OK) for each in (self.path, self.path.parent))
        if read_only:
            with closing(self._db) as on_disk:
                self._db = _connect(":memory:")
                on_disk.backup(self._db)
        with self.transaction():
            migrate(self._db)
        self._db.execute(f"PRAGMA query_only = {read_only}")

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @property
    def revision(self) -> tuple[int, int]:
        """Changes with every save, by any process. The file's date can miss a quick one."""
        with self._lock:
            return self.run("PRAGMA data_version")[0][0], self._db.total_changes

    def check(self) -> None:
        """Look for damage before any work is paid for or anything is written."""
        if self.run("PRAGMA quick_check(1)")[0][0] != "ok":
            raise GraderError(f"{self.path} {_DAMAGED}")

    def run(self, sql: str, *values: object, **named: object) -> list[Any]:
        """Each row is a `sqlite3.Row`, which unpacks as a tuple does and has its columns' names."""
        with self._explained():
            cursor = self._db.execute(sql, values or named)
            return [sqlite3.Row(cursor, row) for row in cursor.fetchall()]

    def decode(self, kind: type[T], record: str) -> T:
        try:
            decoded: T = _adapter(cast(Any, kind)).validate_json(record)
        except ValidationError as error:
            raise GraderError(f"{self.path} {_DAMAGED}") from error
        return decoded

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._explained():
            self._db.execute("BEGIN IMMEDIATE")
            with self._db:
                yield

    @contextmanager
    def _explained(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except sqlite3.DatabaseError as error:
                primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
                raise GraderError(f"{self.path} {_TROUBLES.get(primary_code, _DAMAGED)}") from error
