import os
import random
import signal
from functools import cache, partial

import pytest
from hypothesis import settings

from grader.analysis.deberta import Deberta
from grader.analysis.encoder import Encoder
from grader.analysis.reader import SmallReader
from tests.support.classroom import Classroom
from tests.support.commands import in_a_new_process, in_this_process
from tests.support.scripted import Server

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# A shell's `&` ignores Ctrl-C, and the commands that the tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

SETTINGS = ("GRADER_", "OPENAI_", "AZURE_", "ANTHROPIC_", "GEMINI_", "GOOGLE_", "OLLAMA_")


@pytest.fixture(autouse=True)
def no_real_accounts(monkeypatch):
    for name in list(os.environ):
        if name.startswith(SETTINGS):
            monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def seeded_backoff():
    random.seed(0)


@pytest.fixture(autouse=True, scope="session")
def each_text_is_encoded_once():
    """The real models encode it, but hundreds of tests hand in the same few paragraphs."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Encoder, "_encode", cache(Encoder._encode))
        states = cache(Deberta.states)
        patch.setattr(Deberta, "states", lambda self, texts: states(self, tuple(texts)).copy())
        patch.setattr(SmallReader, "read", cache(SmallReader.read))
        yield


@pytest.fixture
def grader(tmp_path):
    return partial(in_this_process, tmp_path)


@pytest.fixture
def grader_process(tmp_path):
    return partial(in_a_new_process, tmp_path)


@pytest.fixture
def classroom(tmp_path):
    with Server() as server:
        yield Classroom(tmp_path, server)
