"""The rubrics, models and prompts that a folder has been graded with, each known by a digest."""

from dataclasses import replace

from grader.domain.essay import digest
from grader.domain.setup import Setup, deciding_part
from grader.errors import GraderError
from grader.store.database import Database, encode
from grader.store.migrations import was_bundled


def setup_digest(setup: Setup) -> str:
    """Fields at their defaults are left out, so that adding one makes no stored grade stale."""
    setup = replace(setup, prompts=edited_prompts(setup))
    return digest(encode(deciding_part(setup), defaults=False))


def _unrounded(setup: Setup) -> str:
    return setup_digest(replace(setup, rubric=replace(setup.rubric, round_to=None, bands=())))


def edited_prompts(setup: Setup) -> dict[str, str]:
    """Only these can make a grade stale, so that a better bundled prompt costs nothing."""
    return {
        name: text
        for name, text in setup.prompts.items()
        if setup.prompts_folder and name not in setup.bundled and not was_bundled(text)
    }


class Setups:
    """The `setups` table. Each row is decoded once, as every result needs one."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._decoded: dict[int, Setup] = {}
        self._last_used = 0

    def __getitem__(self, setup_id: int) -> Setup:
        decoded = self._decoded  # which another thread may replace
        if setup_id not in decoded:
            [(record,)] = self._db.run("SELECT record FROM setups WHERE id = ?", setup_id)
            decoded[setup_id] = self._db.decode(Setup, record)
        return decoded[setup_id]

    @property
    def current_id(self) -> int:
        rows = self._db.run("SELECT id, used FROM setups ORDER BY used DESC LIMIT 1")
        if not rows:
            folder = self._db.path.parent
            raise GraderError(f"Nothing has been graded in {folder}. Run `grader grade`.")
        [(setup_id, used)] = rows
        if used != self._last_used:  # another run may have changed a house rule in the same row
            self._decoded, self._last_used = {}, used
        return int(setup_id)

    def digest_for(self, setup: Setup) -> str:
        """Its own, or that of a stored one that differs only in bands, rounding or bundled prompts.

        Those change no grade, but are part of the digests that results folders already hold.
        """
        own, bare = setup_digest(setup), _unrounded(setup)
        stored = dict(self._db.run("SELECT digest, id FROM setups ORDER BY used DESC"))
        alike = (known for known, key in stored.items() if _unrounded(self[key]) == bare)
        return own if own in stored else next(alike, own)
