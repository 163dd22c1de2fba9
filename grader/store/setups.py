"""The open results folder: its lock, and the rubric, models and prompts that it was graded with."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from grader.domain.essay import digest
from grader.domain.rubric import Rubric
from grader.domain.setup import Setup, deciding_part
from grader.errors import GraderError
from grader.store.database import Database, StoreError, encode
from grader.store.folder import DATABASE, make_folder, results_folder

_REWORDED = "reworded notes"


def setup_digest(setup: Setup) -> str:
    """Fields at their defaults are left out, so that adding one makes no stored grade stale."""
    setup = replace(setup, prompts=setup.edited_prompts)
    return digest(encode(deciding_part(setup), defaults=False))


def _unrounded(setup: Setup) -> str:
    return setup_digest(replace(setup, rubric=replace(setup.rubric, round_to=None, bands=())))


class SetupStore:
    def __init__(self, folder: Path | str, *, create: bool = False) -> None:
        self.folder = results_folder(folder)
        if create:
            make_folder(self.folder)
        elif not self.exists(self.folder):
            raise GraderError(
                f"There are no results in {self.folder}. "
                "Give the folder that `grader grade` named when it finished."
            )
        self._db = Database(self.folder / DATABASE, used=(self.folder / "scores.csv").is_file())
        self._setups: dict[int, Setup] = {}
        self._last_used = 0

    @staticmethod
    def exists(folder: Path) -> bool:
        return (folder / DATABASE).is_file()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Keep other grading and calibrating runs out. A killed process lets go by itself."""
        lock = FileLock(self.folder / ".lock", blocking=False)
        try:
            lock.acquire()
        except Timeout:
            raise StoreError(
                f"Another grader process is working on {self.folder}. "
                "Wait for it to finish, or choose another folder with --out."
            ) from None
        except OSError as error:
            raise StoreError(f"Cannot write in {self.folder}: {error.strerror}.") from error
        try:
            self._db.check()
            yield
        finally:
            lock.release()

    @property
    def revision(self) -> tuple[int, int]:
        return self._db.revision

    @property
    def has_setup(self) -> bool:
        return bool(self._db.run("SELECT 1 FROM setups LIMIT 1"))

    @property
    def setup(self) -> Setup:
        return self._setup(self._setup_id())

    @property
    def rubric(self) -> Rubric:
        return self.setup.rubric

    def use_setup(self, setup: Setup) -> None:
        """Grades made with any other setup are stale from now on."""
        self._db.run(
            """INSERT INTO setups (digest, used, record)
               VALUES (?, (SELECT coalesce(max(used), 0) + 1 FROM setups), ?)
               ON CONFLICT (digest) DO UPDATE SET used = excluded.used, record = excluded.record""",
            self._digest_for(setup),
            encode(setup),
        )

    def as_graded(self, setup: Setup) -> Setup:
        """With the prompts that its grades were given under, so a late essay is judged alike."""
        rows = self._db.run(
            """SELECT id FROM setups WHERE digest = ?
               AND id IN (SELECT setup FROM grades WHERE status = 'graded')""",
            self._digest_for(setup),
        )
        then = self._setup(rows[0][0]) if rows else setup
        bundled = tuple(name for name in setup.prompts if name not in setup.edited_prompts)
        return replace(setup, prompts=then.prompts, bundled=bundled)

    def _digest_for(self, setup: Setup) -> str:
        """Its own, or that of a stored one that differs only in bands, rounding or bundled prompts.

        Those change no grade, but are part of the digests that results folders already hold.
        """
        own, bare = setup_digest(setup), _unrounded(setup)
        stored = dict(self._db.run("SELECT digest, id FROM setups ORDER BY used DESC"))
        alike = (known for known, key in stored.items() if _unrounded(self._setup(key)) == bare)
        return own if own in stored else next(alike, own)

    def _setup_id(self) -> int:
        rows = self._db.run("SELECT id, used FROM setups ORDER BY used DESC LIMIT 1")
        if not rows:
            raise GraderError(f"Nothing has been graded in {self.folder}. Run `grader grade`.")
        [(setup_id, used)] = rows
        if used != self._last_used:  # another run may have changed a house rule in the same row
            self._setups, self._last_used = {}, used
        return int(setup_id)

    def _setup(self, setup_id: int) -> Setup:
        known = self._setups  # which another thread may replace
        if setup_id not in known:
            [(record,)] = self._db.run("SELECT record FROM setups WHERE id = ?", setup_id)
            known[setup_id] = self._db.decode(Setup, record)
        return known[setup_id]

    def setting(self, name: str) -> Any:
        """A choice that holds for the whole folder, whatever its setup; None if there is none."""
        rows = self._db.run("SELECT record FROM settings WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else None

    def save_setting(self, name: str, value: object) -> None:
        """`forget` does not look here, so the value must say nothing of any student."""
        self._db.run("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    def rewordings(self) -> dict[str, str]:
        """The teacher's words for the machine's stock notes. An empty text removes one."""
        return dict(self.setting(_REWORDED) or {})

    def reword_note(self, note: str, text: str | None) -> None:
        """In every margin, late work's too. None brings the machine's words back."""
        kept = {old: new for old, new in self.rewordings().items() if old != note}
        self.save_setting(_REWORDED, kept if text in (None, note) else kept | {note: text})
