"""Each provider through its real SDK, against a loopback server that speaks its protocol."""

import asyncio
import json
from functools import partial

import pytest
from ag2 import ResponseSchema, tool
from ag2.events import ToolResult, ToolResultEvent, ToolResultsEvent
from pydantic import BaseModel
from typer.testing import CliRunner

from grader.cli import app
from grader.errors import EssayError
from grader.files.disk import bundled
from tests.support.protocols import SPECS, Provider, Raw, Says, call, using
from tests.support.scripted import play

LIMITS = ("max_tokens", "max_completion_tokens", "maxOutputTokens", "num_predict")
each_provider = pytest.mark.parametrize("provider", SPECS)


def search_essay(query: str) -> str:
    """Find sentences."""
    return query


TOOLS = [tool(search_essay).schema]


def limit(seen):
    return next((seen.options[name] for name in LIMITS if name in seen.options), None)


async def twice(service, **options):
    return [await call(service, **options), await call(service, **options)]


@each_provider
def test_calls_are_repeatable_counted_and_share_a_connection(provider):
    with Provider(lambda seen: Says("It is.", read=1000)) as server:
        done, _ = using(SPECS[provider], server.url, twice)
    first, second = server.seen
    assert (done.response.content, done.ending) == ("It is.", "finished")
    assert (first.system, first.messages) == (
        "Be brief.",
        [{"role": "user", "content": "Is it so?"}],
    )
    assert first.options["temperature"] == 0
    assert ("seed" in first.options) == (provider != "anthropic")
    assert first.port == second.port
    assert (done.usage.calls, done.usage.input_tokens, done.usage.output_tokens) == (1, 1000, 20)
    assert done.usage.cached_tokens == (0 if provider == "ollama" else 500)
    assert (done.usage.cost > 0) == (provider != "ollama")


@pytest.mark.parametrize(
    ("provider", "reason", "ending"),
    [
        ("openai", "length", "cut_off"),
        ("openai", "content_filter", "refused"),
        ("anthropic", "max_tokens", "cut_off"),
        ("anthropic", "model_context_window_exceeded", "cut_off"),
        ("anthropic", "refusal", "refused"),
        ("gemini", "MAX_TOKENS", "cut_off"),
        ("gemini", "CONTINUATION", "cut_off"),
        ("gemini", "OTHER", "refused"),
        ("gemini", "SAFETY", "refused"),
        ("gemini", "RECITATION", "refused"),
        ("ollama", "length", "cut_off"),
    ],
)
def test_finish_reasons(provider, reason, ending):
    with Provider(lambda seen: Says(reason=reason)) as server:
        assert using(SPECS[provider], server.url).ending == ending


@pytest.mark.parametrize(
    ("provider", "body"),
    [
        ("openai", {"choices": [{"message": {"refusal": "No."}, "finish_reason": "stop"}]}),
        ("openai", {"choices": [], "prompt_filter_results": [{"hate": {"filtered": True}}]}),
        ("gemini", {"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}),
    ],
)
def test_a_refusal_without_a_finish_reason(provider, body):
    with Provider(lambda seen: Raw(200, body)) as server:
        assert using(SPECS[provider], server.url).ending == "refused"


@pytest.mark.parametrize("provider", ["openai", "gemini", "ollama"])
def test_probabilities_stay_with_their_own_call(provider):
    def script(seen):
        assert seen.options["logprobs"]
        chance = int(seen.messages[0]["content"]) / 10
        return Says("3", odds={"3": chance, "4": 1 - chance})

    async def together(service):
        return await asyncio.gather(*(call(service, str(n), probabilities=True) for n in (6, 7, 9)))

    with Provider(script) as server:
        done = using(SPECS[provider], server.url, together)
    assert [each.tokens[0].alternatives["4"] for each in done] == pytest.approx([0.4, 0.3, 0.1])


@each_provider
def test_a_tool_call_and_its_result_pass_through(provider):
    async def look_up(service):
        asked = (await call(service, tools=TOOLS)).response
        [wanted] = asked.tool_calls.calls
        found = ToolResultEvent(
            parent_id=wanted.id, name=wanted.name, result=ToolResult("Found it")
        )
        await call(service, tools=TOOLS, after=[asked, ToolResultsEvent([found])])
        return wanted

    with Provider(lambda seen: Says(tool=("search_essay", {"query": "bias"}))) as server:
        wanted = using(SPECS[provider], server.url, look_up)
    assert (wanted.name, json.loads(wanted.arguments)) == ("search_essay", {"query": "bias"})
    assert "Find sentences." in json.dumps(server.seen[0].body["tools"])
    assert "Found it" in json.dumps(server.seen[1].body)


@pytest.mark.parametrize(
    ("provider", "setting", "complaint"),
    [
        ("openai", "temperature", "Unsupported value: 'temperature' does not support 0."),
        ("openai", "seed", "Unrecognized request argument supplied: seed"),
        ("openai", "logprobs", "'top_logprobs' is not supported with this model."),
        ("openai", "tools", '"auto" tool choice requires --enable-auto-tool-choice'),
        ("anthropic", "temperature", "`temperature` is deprecated for this model."),
        ("gemini", "responseLogprobs", "Logprobs is not enabled for this model"),
        ("gemini", "tools", "Function calling is not enabled for models/gemma-3"),
        ("ollama", "tools", "registry.ollama.ai/library/gemma:latest does not support tools"),
    ],
)
def test_a_refused_setting_is_dropped_for_the_run(provider, setting, complaint):
    def sent(seen):
        return seen.options.get(setting, []) != []

    def script(seen):
        return Raw(400, {"error": {"message": complaint}}) if sent(seen) else Says()

    with Provider(script) as server:
        done = using(SPECS[provider], server.url, partial(twice, probabilities=True, tools=TOOLS))
    assert [each.response.content for each in done] == ["Yes.", "Yes."]
    assert [sent(seen) for seen in server.seen] == [True, False, False]


def test_max_tokens_gives_way_to_its_successor():
    complaint = (
        "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
    )

    def script(seen):
        return Raw(400, {"error": {"message": complaint}}) if "max_tokens" in seen.body else Says()

    with Provider(script) as server:
        using(SPECS["openai"], server.url, twice)
    assert [seen.body.get("max_completion_tokens") for seen in server.seen] == [None, 100, 100]


def test_a_reasoning_model_gets_room_within_the_context():
    with Provider() as server:
        using("openai:gpt-5-mini", server.url)
        using("openai:gpt-5-mini", server.url, context_tokens=4096)
    assert limit(server.seen[0]) > 8000
    assert 3000 < limit(server.seen[1]) < 4096


def test_a_model_that_is_seen_to_think_gets_room_next_time():
    with Provider(lambda seen: Says("<think>Let me see", reason="length")) as server:
        using("openai:house-model", server.url, twice)
    assert limit(server.seen[0]) == 100
    assert limit(server.seen[1]) > 4000


def test_a_cut_off_that_comes_as_an_error_is_paid_for_and_brings_room_to_think():
    said = "Could not finish the message because max_tokens or model output limit was reached."
    with Provider(lambda seen: Raw(400, {"error": {"message": said}})) as server:
        done, _ = using("openai:house-model", server.url, twice)
    assert (done.ending, done.usage.output_tokens) == ("cut_off", 100)
    assert [limit(seen) > 4000 for seen in server.seen] == [False, True]


def test_gemini_3_keeps_its_own_temperature():
    with Provider() as server:
        using("gemini:gemini-3-flash", server.url)
    assert "temperature" not in server.seen[0].options


class Verdict(BaseModel):
    passed_muster: bool


@each_provider
def test_a_schema_is_sent_until_the_server_refuses_it(provider):
    def script(seen):
        refusal = Raw(400, {"error": {"message": "json_schema is not supported"}})
        return refusal if "passed_muster" in str(seen.body) else Says()

    with Provider(script) as server:
        using(SPECS[provider], server.url, partial(twice, schema=ResponseSchema(Verdict)))
    assert ["passed_muster" in str(seen.body) for seen in server.seen] == [True, False, False]


def test_a_model_on_this_machine_gets_longer_than_one_behind_a_gateway():
    async def timeout(service):
        return service.timeout

    with Provider() as server:
        assert using("openai:house-model", server.url, timeout) == 1800
        assert using(SPECS["openai"], server.url, timeout) == 180
        assert using("openai:gpt-oss-20b", server.url, timeout) == 1800
        assert using("openai:gpt-oss-20b", server.url).usage.cost == 0


def test_room_that_the_model_lacks_is_given_up():
    refusal = {"error": {"message": "max_tokens is too large. It supports at most 4096 tokens."}}
    with Provider(lambda seen: Raw(400, refusal) if limit(seen) > 4096 else Says()) as server:
        using("openai:o1-mini", server.url)
    assert limit(server.seen[-1]) == 100


def test_tokens_are_estimated_when_the_server_counts_none():
    body = {"choices": [{"message": {"content": "word " * 40}}]}
    with Provider(lambda seen: Raw(200, body)) as server:
        usage = using("openai:house-model", server.url, partial(call, text="word " * 400)).usage
    assert (usage.input_tokens, usage.output_tokens, usage.cost) == (559, 56, None)


@pytest.mark.parametrize(
    ("ending", "path"),
    [
        ("?api-version=2024-10-21", "/openai/deployments/marker"),
        ("/openai/deployments/other?api-version=2024-10-21", "/openai/deployments/other"),
        ("/openai/deployments/a/chat/completions?api-version=2024-10-21", "/openai/deployments/a"),
    ],
)
def test_azure(monkeypatch, ending, path):
    monkeypatch.setenv("OPENAI_API_KEY", "for-openai")
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "for-azure")
    with Provider() as server:
        using("openai:marker", server.url + ending)
    [seen] = server.seen
    assert seen.path == f"{path}/chat/completions?api-version=2024-10-21"
    assert seen.headers["api-key"] == "for-azure"
    assert "for-openai" not in str(seen.headers)


def test_claude_keeps_its_prompt_cache_and_every_block_of_text():
    blocks = [{"type": "text", "text": "One, "}, {"type": "text", "text": "two."}]
    with Provider(lambda seen: Raw(200, {"content": blocks, "stop_reason": "end_turn"})) as server:
        done = using(SPECS["anthropic"], f"{server.url}/v1")
    assert done.response.content == "One, two."
    assert server.seen[0].path == "/v1/messages"
    assert server.seen[0].body["system"][0]["cache_control"] == {"type": "ephemeral"}


def test_claude_pays_to_cache_only_what_a_later_call_will_read():
    with Provider() as server:
        using(SPECS["anthropic"], server.url)
        using(SPECS["anthropic"], server.url, partial(call, system_recurs=False))
    assert [str(seen.body).count("cache_control") for seen in server.seen] == [1, 0]


def test_claudes_thinking_goes_back_with_its_tool_call():
    blocks = [
        {"type": "thinking", "thinking": "", "signature": "signed"},
        {"type": "tool_use", "id": "toolu_7", "name": "search", "input": {"query": "floods"}},
    ]

    async def look_up(service):
        first = (await call(service)).response
        found = ToolResultEvent.from_call(first.tool_calls.calls[0], "It floods.")
        await call(service, after=[first, ToolResultsEvent([found])])

    with Provider(lambda seen: Raw(200, {"content": blocks, "stop_reason": "tool_use"})) as server:
        using(SPECS["anthropic"], server.url, look_up)
    assert server.seen[1].body["messages"][1] == {"role": "assistant", "content": blocks}


def test_openai_is_asked_not_to_store_an_essay_unless_the_server_lacks_that_setting():
    refusal = Raw(400, {"error": {"message": 'Unknown name "store": Cannot find field.'}})
    with Provider(lambda seen: refusal if "store" in seen.body else Says()) as server:
        using(SPECS["openai"], server.url, twice)
    assert [seen.body.get("store") for seen in server.seen] == [False, None, None]


def test_openais_cache_writes_are_priced():
    def price(written):
        usage = {"prompt_tokens": 100_000, "completion_tokens": 1, "total_tokens": 100_001}
        usage["prompt_tokens_details"] = {"cache_write_tokens": written}
        body = {"choices": [{"message": {"content": "Yes."}}], "usage": usage}
        with Provider(lambda seen: Raw(200, body)) as server:
            return using("openai:gpt-6-sol", server.url).usage.cost

    assert price(100_000) == pytest.approx(1.25 * price(0), rel=0.001)


@pytest.mark.parametrize(("name", "think"), [("qwen3", False), ("gpt-oss:20b", "low")])
def test_a_thinking_model_on_ollama_has_room_beside_a_long_essay(name, think):
    long = partial(call, text="word " * 4800)
    with Provider() as server:
        using(f"ollama:{name}", server.url, long)
        using(f"ollama:{name}", server.url, long, context_tokens=10_000)
    free, bound = server.seen
    assert (free.body["think"], limit(free), free.options["num_ctx"]) == (think, 8292, 16384)
    assert limit(bound) < 2000 and bound.options["num_ctx"] == 10_000


def test_ollamas_context_fits_and_seldom_changes():
    async def growing(service):
        for words in (10, 3000, 9000, 10):
            await call(service, "word " * words)

    with Provider() as server:
        using(SPECS["ollama"], server.url, growing)
        using(SPECS["ollama"], server.url, context_tokens=4096)
    assert [seen.options["num_ctx"] for seen in server.seen] == [8192, 8192, 16384, 16384, 4096]
    assert {seen.options["repeat_penalty"] for seen in server.seen} == {1}


@pytest.mark.parametrize("words", ["नदी में बाढ़ आ गई ", "Река затопила город "])
def test_ollama_is_told_not_to_cut_and_other_scripts_are_not_taken_for_cut(words):
    with Provider(lambda seen: Says(read=520)) as server:
        assert using(SPECS["ollama"], server.url, partial(call, text=words * 130)).response.content
    assert server.seen[0].body["truncate"] is server.seen[0].body["shift"] is False


@pytest.mark.parametrize("read", [2050, 700])
def test_a_prompt_that_ollama_cut_short_is_distrusted(read):
    with Provider(lambda seen: Says(read=read)) as server, pytest.raises(EssayError, match="only"):
        using(SPECS["ollama"], server.url, partial(call, text="word " * 2400))


def test_a_prompt_that_ollama_cut_behind_its_compatible_address_is_distrusted():
    usage = {"prompt_tokens": 4096, "completion_tokens": 1, "total_tokens": 4097}
    body = {"choices": [{"message": {"content": "4"}}], "usage": usage}
    with (
        Provider(lambda seen: Raw(200, {**body, "system_fingerprint": "fp_ollama"})) as server,
        pytest.raises(EssayError, match="ollama:marker"),
    ):
        using("openai:marker", server.url)


@each_provider
def test_a_whole_examination(provider, tmp_path, monkeypatch):
    key = "made-up-0123456789abcdef"
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", key)
    essay = bundled("essays") / "okafor.md"
    with Provider(lambda seen: Says(play(seen.system, seen.messages))) as server:
        options = ["--model", SPECS[provider], "--base-url", server.url, "--out", str(tmp_path)]
        done = CliRunner().invoke(
            app, ["grade", str(essay), "--rubric", "ai-grading", "--json", *options]
        )
    assert done.exit_code == 0, done.output
    result = json.loads(done.stdout)
    assert (result["status"], result["score"]) == ("graded", 75)
    assert any("<essay>" in seen.system for seen in server.seen) == (provider == "anthropic")
    assert not any(key.encode() in path.read_bytes() for path in tmp_path.iterdir())
