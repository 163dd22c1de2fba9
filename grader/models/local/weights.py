"""From what follows `local:` to a GGUF file on this machine."""

import math
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx2
import huggingface_hub as hub
from filelock import FileLock
from huggingface_hub import errors as hub_errors

from grader.errors import GraderError
from grader.files.disk import replacing
from grader.files.models import PinnedFile, PinnedModel, cache_folder, fetch, in_words, sha256_of
from grader.text.display import count

_PREFERRED = ("Q4_K_M", "Q5_K_M", "Q8_0", "Q4_0")
_HUB_NAME = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?:[:/](.+))?")
_PART = re.compile(r"-(\d{5})-of-\d{5}\.gguf$")
_CHOICES = "Give a GGUF file or a Hugging Face repository that holds one, or write just `local`."


@dataclass(frozen=True)
class Convertible:
    """A model that is converted from its publisher's weights, at a fixed revision."""

    source: PinnedModel
    quantisation: str
    size: int  # bytes, once converted

    @property
    def name(self) -> str:
        return self.source.repository.partition("/")[2]


_SMOLLM3 = PinnedModel(
    "HuggingFaceTB/SmolLM3-3B",
    "a07cc9a04f16550a088caea529712d1d335b0ac1",
    (
        PinnedFile(
            "config.json", 1915, "c72b1031274ff4626e434d0019e88e95a767460135db9ee492eb80652b786af1"
        ),
        PinnedFile(
            "tokenizer.json",
            17_208_819,
            "7b6a500b662a34eb3f0374db856ba4ad7de4c81040571d78dc0d357238930005",
        ),
        PinnedFile(
            "model-00001-of-00002.safetensors",
            4_966_315_264,
            "e5eed4113a925264c33e3cdf76cd9f547c06a207ef2270914a7274a2bf685ffd",
        ),
        PinnedFile(
            "model-00002-of-00002.safetensors",
            1_183_919_744,
            "6c3ad90646457295723e4da5ee8afac47006e20407b122df5174693dd8d68a43",
        ),
    ),
)
_SMOLLM2_TOKENIZER = (
    PinnedFile(
        "tokenizer.json",
        2_104_556,
        "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
    ),
    PinnedFile(
        "tokenizer_config.json",
        3764,
        "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
    ),
)


def _smollm2(
    parameters: str, revision: str, config: tuple[int, str], weights: tuple[int, str]
) -> Convertible:
    files = (PinnedFile("config.json", *config), PinnedFile("model.safetensors", *weights))
    repository = f"HuggingFaceTB/SmolLM2-{parameters}-Instruct"
    source = PinnedModel(repository, revision, files + _SMOLLM2_TOKENIZER)
    return Convertible(source, "Q8_0", round(weights[0] * 8.5 / 16))  # bits for each weight


_CATALOGUE = (
    # llama.cpp repacks Q4_0 for the CPU's vector instructions, which speeds up reading.
    Convertible(_SMOLLM3, "Q4_0", 1_870_000_000),
    _smollm2(
        "135M",
        "12fd25f77366fa6b3b4b768ec3050bf629380bac",
        (861, "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a"),
        (269_060_552, "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c"),
    ),
    _smollm2(
        "360M",
        "a10cc1512eabd3dde888204e902eca88bddb4951",
        (846, "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee"),
        (723_674_912, "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e"),
    ),
    _smollm2(
        "1.7B",
        "31b70e2e869a7173562077fd711b654946d38674",
        (908, "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea"),
        (3_422_777_952, "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8"),
    ),
)


def find_weights(name: str) -> Path:
    path = Path(os.path.expanduser(name))  # noqa: PTH111  (Path's own fails on an unknown ~user)
    if os.path.isfile(path):  # noqa: PTH113  (Path's own fails on a name that is too long)
        return _checked(path)
    for model in _CATALOGUE:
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
    folder = fetch(model.source)
    with replacing(target) as draft:
        convert(folder, model.quantisation, draft)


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
