"""From what follows `local:` to a GGUF file on this machine."""

import math
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx2
import huggingface_hub as hub
from filelock import FileLock
from huggingface_hub import errors as hub_errors

from grader.errors import GraderError
from grader.files.disk import replacing
from grader.files.models import cache_folder, fetch, in_words, sha256_of
from grader.models.local.catalogue import CATALOGUE, Convertible
from grader.text.display import count

_PREFERRED = ("Q4_K_M", "Q5_K_M", "Q8_0", "Q4_0")
_HUB_NAME = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?:[:/](.+))?")
_PART = re.compile(r"-(\d{5})-of-\d{5}\.gguf$")
_CHOICES = "Give a GGUF file or a Hugging Face repository that holds one, or write just `local`."


def find_weights(name: str) -> Path:
    path = Path(os.path.expanduser(name))  # noqa: PTH111  (Path's own fails on an unknown ~user)
    if os.path.isfile(path):  # noqa: PTH113  (Path's own fails on a name that is too long)
        return _checked(path)
    for model in CATALOGUE:
        if name.lower() in (model.source.repository.lower(), model.name.lower()):
            return _converted(model)
    match = _HUB_NAME.fullmatch(name)
    # A mistyped path is never sent to the hub.
    in_a_folder = not path.is_absolute() and os.path.isdir(path.parts[0] if path.parts else ".")  # noqa: PTH112
    if not match or in_a_folder or (name.endswith(".gguf") and not match[2]):
        raise GraderError(f"There is no model file at {name}. {_CHOICES}")
    return _checked(_downloaded(match[1], match[2] or ""))


def _checked(path: Path) -> Path:
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError as error:
        raise GraderError(f"Could not read {path}: {error.strerror}. {_CHOICES}") from error
    if magic != b"GGUF":
        raise GraderError(f"{path} is not a GGUF model. {_CHOICES}")
    return path


def _converted(model: Convertible) -> Path:
    target = cache_folder() / f"{model.name}-{model.quantisation}.gguf"
    record = target.with_suffix(".sha256")
    if _unchanged(target, record):
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{target}.lock"):
            # Another process may have made it meanwhile.
            if not _unchanged(target, record):
                _convert(model, target)
                _record(target, record)
    except OSError as error:
        raise GraderError(
            f"Could not write in {target.parent}: {error.strerror}. "
            "Set GRADER_CACHE to a folder with room for the model."
        ) from error
    return target


def _convert(model: Convertible, target: Path) -> None:
    from grader.models.local.convert import convert

    download = sum(file.size for file in model.source.files)
    minutes = count(math.ceil(download / 10e6 / 60), "minute")
    why = (
        "again, as the saved copy does not match its .sha256 file"
        if target.exists()
        else "once only"
    )
    print(
        f"Preparing {model.name}, {why}: a download of {in_words(download)} ({minutes} at "
        f"10 MB/s), then a minute or two to convert it to {in_words(model.size)} in "
        f"{target.parent}.",
        file=sys.stderr,
    )
    for left_by_a_kill in target.parent.glob(f".{target.name}.*.part"):
        left_by_a_kill.unlink()
    folder = fetch(model.source)
    with replacing(target) as draft:
        convert(model, folder, draft)


def _downloaded(repository: str, wanted: str) -> Path:
    # What was fetched before is used again, so that grading needs no network and stays the same.
    note = cache_folder() / "hub" / re.sub(r"[^\w.-]", "--", f"{repository}--{wanted}")
    known = [Path(line) for line in note.read_text("utf-8").splitlines()] if note.is_file() else []

    def record(part: Path) -> Path:
        return note.with_name(f"{note.name}--{part.name}.sha256")

    if known and all(_unchanged(part, record(part)) for part in known):
        return known[0]
    damaged = bool(known) and all(part.is_file() for part in known)
    with _fetching(repository):
        files = _choose(hub.list_repo_files(repository), repository, wanted)
        parts = [Path(hub.hf_hub_download(repository, f, force_download=damaged)) for f in files]
    for part in parts:
        _record(part, record(part))
    with replacing(note) as draft:
        draft.write_text("\n".join(map(str, parts)), encoding="utf-8")
    return parts[0]


def _unchanged(path: Path, record: Path) -> bool:
    return path.is_file() and record.is_file() and record.read_bytes() == sha256_of(path).encode()


def _record(path: Path, record: Path) -> None:
    with replacing(record) as draft:
        draft.write_bytes(sha256_of(path).encode())


def _choose(files: list[str], repository: str, wanted: str) -> list[str]:
    """The file that was asked for, or a usual quantisation; a large model comes in parts."""
    models: dict[str, list[str]] = {}
    for file in sorted(files):
        if file.endswith(".gguf") and "mmproj" not in file:
            models.setdefault(_PART.sub(".gguf", file), []).append(file)
    if not models:
        raise GraderError(f"{repository} holds no GGUF file. {_CHOICES}")
    if len(models) == 1 and not wanted:
        return next(iter(models.values()))
    for choice in [wanted] if wanted else _PREFERRED:
        ending = _PART.sub("", choice).removesuffix(".gguf")
        for model, parts in models.items():
            if re.search(rf"(^|[-._/]){re.escape(ending)}\.gguf$", model, re.IGNORECASE):
                return parts
    raise GraderError(
        f"Name one of the files in {repository}, as in local:{repository}:{next(iter(models))}. "
        f"It holds {', '.join(list(models)[:12])}."
    )


@contextmanager
def _fetching(repository: str) -> Iterator[None]:
    try:
        yield
    except hub_errors.GatedRepoError:
        raise GraderError(
            f"{repository} is gated. Accept its terms on Hugging Face, and set HF_TOKEN."
        ) from None
    except (hub_errors.RepositoryNotFoundError, hub_errors.HFValidationError):
        raise GraderError(
            f"There is no file or public repository named {repository}. {_CHOICES}"
        ) from None
    except (OSError, RuntimeError, httpx2.HTTPError) as error:
        raise GraderError(
            f"Could not download {repository} ({type(error).__name__}). Check its name, your "
            "connection and the free disk space, or give the path of a GGUF file."
        ) from None
