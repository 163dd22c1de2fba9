import sys

import pytest

from grader.errors import GraderError
from grader.models.prices import context_size, cost
from grader.models.service import connect
from grader.models.spec import Spec, check_base_url, parse_spec, server_url

LOOPBACK = "http://127.0.0.1:8000/v1"


def test_specs():
    assert parse_spec("builtin") == Spec("builtin")
    assert str(parse_spec("Local")) == "local:HuggingFaceTB/SmolLM3-3B"
    assert parse_spec(" Ollama:qwen3:8b ") == Spec("ollama", "qwen3:8b")
    assert str(parse_spec(r"local:C:\My models\a.gguf")) == r"local:C:\My models\a.gguf"


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ("", "Write builtin"),
        ("gpt-4o", "openai:gpt-4o"),
        ("antropic:claude-x", "anthropic:claude-x"),
        ("azure:marker", "openai:marker"),
        ("built-in", "mean builtin"),
        ("openai:", "names no model"),
        ("openai:sk-" + "a" * 30, "looks like a key"),
    ],
)
def test_a_wrong_spec_gets_the_cure(text, cure):
    with pytest.raises(GraderError, match=cure):
        parse_spec(text)


@pytest.mark.parametrize(
    "url",
    [
        "localhost:8000/hunter2",
        "ftp://localhost/hunter2",
        "http:///hunter2",
        "http://localhost:hunter2",
        "http://[::1/hunter2",
        "http://local..host/hunter2",
        "http://me:hunter2@localhost",
        "http://localhost/v1?key=hunter2",
        "http://localhost/v1?api-version=1&code=hunter2",
        "http://localhost/v1#hunter2",
        "http://localhost/sk-hunter2hunter2hunter2/v1",
    ],
)
def test_a_malformed_or_secret_address_is_refused_and_not_repeated(url):
    with pytest.raises(GraderError, match="--base-url") as caught:
        check_base_url(url)
    assert "hunter2" not in str(caught.value)


def test_an_address_is_stored_in_one_form():
    assert check_base_url(f" {LOOPBACK}/ ") == LOOPBACK


@pytest.mark.parametrize(
    "host", ["localhost", ":11434", "localhost:11434", "http://localhost:11434/"]
)
def test_ollamas_short_addresses(monkeypatch, host):
    monkeypatch.setenv("OLLAMA_HOST", host)
    assert server_url(parse_spec("ollama:a"), None) == "http://localhost:11434"


def test_context_sizes():
    specs = ["openai:gpt-4o-mini", "anthropic:claude-to-come", "openai:house-model", "local:a.gguf"]
    assert [context_size(parse_spec(spec)) for spec in specs] == [128_000, 200_000, 8192, 8192]


def test_a_gateways_context_is_the_one_that_it_lists():
    assert context_size(parse_spec("openai:deepseek-chat"), "https://api.deepseek.com") > 60_000
    assert context_size(parse_spec("openai:anthropic/claude-to-come"), LOOPBACK) == 200_000


def test_prices():
    mini = parse_spec("openai:gpt-4o-mini")  # $0.15 a million read, half if cached; $0.60 written
    assert cost(mini, None, 10_000, 1000, 4000) == pytest.approx(0.0009 + 0.0003 + 0.0006)
    assert cost(mini, LOOPBACK, 10_000, 0) == pytest.approx(0.0015)
    assert cost(parse_spec("openai:house-model"), LOOPBACK, 10, 10) is None
    assert cost(parse_spec("ollama:a"), None, 10, 10) == cost(Spec("local", "a"), None, 9, 9) == 0
    claude = parse_spec("anthropic:claude-haiku-4-5")
    assert cost(claude, None, 1000, 0, 0, 1000) == pytest.approx(1.25 * cost(claude, None, 1000, 0))


@pytest.mark.parametrize("provider", ["openai", "anthropic", "gemini"])
def test_a_missing_key_is_named_before_any_call(provider):
    with pytest.raises(GraderError, match=f"Set {provider.upper()}_API_KEY"):
        connect(Spec(provider, "m"), base_url=None, context_tokens=None, timeout=None)


def test_a_key_pasted_with_a_typographic_quote(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "“hunter2”")
    with pytest.raises(GraderError, match=r"^OPENAI_API_KEY holds [^2]*$"):
        connect(Spec("openai", "m"), base_url=LOOPBACK, context_tokens=None, timeout=None)


@pytest.mark.parametrize(
    ("provider", "module"),
    [
        ("anthropic", "anthropic"),
        ("gemini", "google.genai"),
        ("ollama", "ollama"),
        ("local", "xllamacpp"),
    ],
)
def test_a_missing_extra_is_named(monkeypatch, provider, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(GraderError, match=rf'pip install "\.\[{provider}\]"'):
        connect(Spec(provider, "m"), base_url=LOOPBACK, context_tokens=None, timeout=None)
