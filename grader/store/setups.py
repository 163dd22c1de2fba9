"""The rubrics, models and prompts that a folder has been graded with, each known by a digest."""

from dataclasses import replace
from typing import cast

from grader.domain.essay import digest
from grader.domain.setup import Setup, deciding_part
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


def setup_at(db: Database, setup_id: int) -> Setup:
    [(record,)] = db.run("SELECT record FROM setups WHERE id = ?", setup_id)
    return cast(Setup, db.decode_cached(Setup, record))


def digest_for(db: Database, setup: Setup) -> str:
    """Its own, or that of a stored one that differs only in bands, rounding or bundled prompts.

    Those change no grade, but are part of the digests that results folders already hold.
    """
    own, bare = setup_digest(setup), _unrounded(setup)
    stored = dict(db.run("SELECT digest, id FROM setups ORDER BY used DESC"))
    alike = (known for known, key in stored.items() if _unrounded(setup_at(db, key)) == bare)
    return own if own in stored else next(alike, own)
