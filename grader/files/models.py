"""Model files: fetched once from Hugging Face, and checked against their hashes before use."""

import hashlib
import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import platformdirs

from grader.errors import GraderError

_ALWAYS_HASHED = 50_000_000  # bytes; a few hundredths of a second
_RECHECK_AFTER = 7 * 24 * 3600  # a failing disk changes a file without changing its dates


@dataclass(frozen=True)
class PinnedFile:
    name: str
    size: int
    sha256: str


@dataclass(frozen=True)
class PinnedModel:
    repository: str
    revision: str  # a commit's full hash
    files: tuple[PinnedFile, ...]


def fetch(model: PinnedModel) -> Path:
    """The folder that holds the model's files. Only a missing or damaged one needs the network.

    The hashes pin the content, so the main branch will do where a mirror has no other revision.
    """
    from huggingface_hub import try_to_load_from_cache

    revisions, damaged = (model.revision, "main"), set()
    for revision in revisions:
        found = {
            file: Path(path)
            for file in model.files
            if isinstance(
                path := try_to_load_from_cache(model.repository, file.name, revision=revision), str
            )
        }
        wrong = _damaged(found)
        if len(found) == len(model.files) and not wrong:
            return _folder(found)
        damaged |= wrong
    size = in_words(sum(file.size for file in damaged or model.files))
    why = "The saved copy is damaged." if damaged else "This happens only once."
    print(f"Downloading {model.repository} ({size}). {why}", file=sys.stderr)
    found = _download(model, revisions, again=damaged)
    if wrong := _damaged(found):
        raise GraderError(
            f"{wrong.pop().name} of {model.repository} arrived damaged, so it was not used. "
            "Run the command again; if this repeats, a filter on your network may be changing "
            "downloads."
        )
    return _folder(found)


def _download(
    model: PinnedModel, revisions: Sequence[str], again: set[PinnedFile]
) -> dict[PinnedFile, Path]:
    from huggingface_hub import hf_hub_download

    for revision in revisions:
        get = partial(hf_hub_download, model.repository, revision=revision)
        try:
            return {f: Path(get(f.name, force_download=f in again)) for f in model.files}
        except Exception as error:  # the hub, its HTTP library and the disk each raise their own
            failure = error
    raise GraderError(
        f"Could not download {model.repository} from huggingface.co ({type(failure).__name__}).\n"
        "Check the connection and the free disk space, and run the command again. It needs "
        "the network only this once. If that site is blocked, see docs/installing.md."
    ) from failure


def _damaged(found: dict[PinnedFile, Path]) -> set[PinnedFile]:
    return {file for file, path in found.items() if sha256_of(path) != file.sha256}


def _folder(found: dict[PinnedFile, Path]) -> Path:
    file, path = next(iter(found.items()))
    return path.parents[file.name.count("/")]


def sha256_of(path: Path) -> str:
    """A large file is read again only when it has been touched, or a week has passed."""
    try:
        facts = path.stat()
        if facts.st_size <= _ALWAYS_HASHED:
            return _hash(path)
        version = f"{path.resolve()} {facts.st_size} {facts.st_mtime_ns} {facts.st_ctime_ns}"
        note = cache_folder() / "hashes" / hashlib.sha256(os.fsencode(version)).hexdigest()
        with suppress(OSError):
            fresh = time.time() - note.stat().st_mtime < _RECHECK_AFTER
            if fresh and len(known := note.read_bytes().hex()) == 64:
                return known
        digest = _hash(path)
    except OSError as error:
        raise GraderError(
            f"Could not read {path}: {error.strerror}. Delete it, and run the command again."
        ) from error
    with suppress(OSError):  # with a read-only cache, every run hashes
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_bytes(bytes.fromhex(digest))
    return digest


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def cache_folder() -> Path:
    if folder := os.environ.get("GRADER_CACHE"):
        return Path(folder).expanduser()
    return platformdirs.user_cache_path("essay-grader", appauthor=False)


def in_words(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{max(size / 1e6, 1):.0f} MB"
