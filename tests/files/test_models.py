import hashlib
import os

import pytest

from grader.errors import GraderError
from grader.files.models import PinnedFile, PinnedModel, fetch, sha256_of
from tests.support.hub import REVISION, UNKNOWN_REVISION, content, serving

NAME = "onnx/weights.onnx"
FILE = PinnedFile(NAME, 23_000_000, hashlib.sha256(content(NAME)).hexdigest())
MODEL = PinnedModel("school/encoder", REVISION, (FILE,))


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with serving(tmp_path, monkeypatch) as server:
        yield server


def test_the_pinned_revision_is_fetched_once_and_its_size_is_said(hub, capsys):
    assert (fetch(MODEL) / NAME).read_bytes() == content(NAME)
    assert "school/encoder (23 MB)" in capsys.readouterr().err
    assert all(REVISION in path for path in hub.asked)
    hub.asked.clear()
    fetch(MODEL)
    assert not hub.asked and not capsys.readouterr().err


def test_a_mirror_without_the_pinned_revision_gives_the_same_content_from_its_main_branch(hub):
    model = PinnedModel(MODEL.repository, UNKNOWN_REVISION, MODEL.files)
    hub.garbles = True
    with pytest.raises(GraderError, match="arrived damaged"):
        fetch(model)
    hub.garbles = False
    assert (fetch(model) / NAME).read_bytes() == content(NAME)
    hub.asked.clear()
    fetch(model)
    assert not hub.asked


def test_a_damaged_file_of_the_right_size_is_replaced(hub, capsys):
    (fetch(MODEL) / NAME).write_bytes(content(NAME).upper())
    assert (fetch(MODEL) / NAME).read_bytes() == content(NAME)
    assert "damaged" in capsys.readouterr().err


def test_a_download_that_arrives_damaged_is_not_used(hub):
    hub.garbles = True
    with pytest.raises(GraderError, match="arrived damaged"):
        fetch(MODEL)
    hub.garbles = False
    assert (fetch(MODEL) / NAME).read_bytes() == content(NAME)


def test_a_large_file_is_hashed_again_only_when_touched(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path))
    path = tmp_path / "weights"
    with path.open("wb") as file:
        file.truncate(60_000_000)
    first, dates = sha256_of(path), path.stat()
    with monkeypatch.context() as patch:
        patch.delattr(hashlib, "file_digest")
        assert sha256_of(path) == first
    with path.open("rb+") as file:
        file.write(b"x")
    os.utime(path, ns=(dates.st_atime_ns, dates.st_mtime_ns))
    assert sha256_of(path) != first
