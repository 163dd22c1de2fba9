"""Every way in which a provider fails is passing, the essay's own, or the end of the run."""

import time
import traceback
from email.utils import formatdate

import pytest

from grader.errors import EssayError
from grader.models.calls import ServiceRefused, TransientError
from tests.support.protocols import SPECS, Provider, Raw, Says, call, using

KEY = "made-up-0123456789abcdef"
each_provider = pytest.mark.parametrize("provider", SPECS)


def error(status, message, /, **details):
    return Raw(status, {"error": {"message": message, **details}})


def fault(provider, reply, kind):
    with Provider(lambda seen: reply) as server, pytest.raises(kind) as caught:
        using(SPECS[provider], server.url)
    assert len(server.seen) == 1  # the harness retries, not the SDK
    assert "\n" not in str(caught.value)
    return caught.value


def google_quota(quota):
    details = [{"violations": [{"quotaId": quota, "quotaValue": "20"}]}, {"retryDelay": "17s"}]
    message = "You exceeded your current quota, please check your plan and billing details."
    return error(429, message, status="RESOURCE_EXHAUSTED", details=details)


@pytest.mark.parametrize(
    ("provider", "reply", "cure"),
    [
        ("openai", error(401, "Incorrect API key provided"), "OPENAI_API_KEY"),
        ("openai", error(429, "No funds", code="insufficient_quota"), "Add credit"),
        ("openai", error(402, "Insufficient Balance"), "Add credit"),
        ("openai", error(404, "The model `x` does not exist"), "model's name"),
        ("openai", error(400, "x is not a valid model ID"), "model's name"),
        ("openai", error(403, "Project does not have access"), "may use this model"),
        ("openai", Raw(301, "", {"Location": "/elsewhere"}), "--base-url"),
        ("anthropic", error(401, "invalid x-api-key"), "ANTHROPIC_API_KEY"),
        ("anthropic", error(400, "Your credit balance is too low"), "Add credit"),
        ("anthropic", error(404, "model: claude-x", type="not_found_error"), "model's name"),
        ("gemini", error(400, "API key not valid. Please pass a valid API key."), "GEMINI_API_KEY"),
        ("gemini", google_quota("GenerateRequestsPerDayPerProjectPerModel"), ", 20, is used up"),
        ("openai", error(429, f"{'Limit ' * 40}requests per day (RPD): Limit 200"), "Limit 200)"),
        ("openai", error(429, "Rate limit exceeded: free-models-per-day"), "--one-pass"),
        ("gemini", error(404, "models/x is not found for API version v1beta"), "model's name"),
        ("ollama", Raw(404, {"error": "model 'llama3.2' not found"}), "ollama pull llama3.2"),
        ("ollama", Raw(500, {"error": "model requires more system memory"}), "another model"),
    ],
)
def test_what_ends_the_run(provider, reply, cure):
    assert cure in str(fault(provider, reply, ServiceRefused))


@pytest.mark.parametrize(
    ("provider", "reply", "cure"),
    [
        ("openai", error(400, "Too many", code="context_length_exceeded"), "--context-tokens"),
        ("openai", error(429, "Request too large for gpt-4o on TPM"), "--context-tokens"),
        ("openai", error(400, "It was filtered", code="content_filter"), "content filter"),
        ("openai", error(400, "Something\nnew"), "Something new"),
        ("anthropic", error(400, "prompt is too long: 200251 tokens"), "--context-tokens"),
        ("gemini", error(400, "The input token count exceeds the maximum"), "--context-tokens"),
    ],
)
def test_what_fails_one_essay(provider, reply, cure):
    assert cure in str(fault(provider, reply, EssayError))


@each_provider
@pytest.mark.parametrize(
    "reply",
    [
        error(500, "Oops"),
        error(529, "Overloaded"),
        Raw(502, "<html>Bad gateway</html>"),
        Raw(None),
        Raw(200, "Cut", {"Content-Length": 999, "Connection": "close"}),
        Raw(200, ""),
        Raw(200, {}),
        Raw(200, [1]),
        Raw(200, {"choices": [], "candidates": [], "content": None, "message": None}),
        Raw(200, {"error": {"code": 503, "message": "Upstream is down"}}),
    ],
)
def test_what_may_pass(provider, reply):
    assert fault(provider, reply, TransientError).kind in ("failed", "overloaded")


@each_provider
def test_a_rate_limit_says_how_long_to_wait(provider):
    reply = Raw(429, {"error": {"message": "Slow down"}}, {"Retry-After": "3"})
    assert fault(provider, reply, TransientError).retry_after == 3


def test_other_ways_to_say_how_long():
    def wait(headers):
        return fault("openai", Raw(503, {}, headers), TransientError).retry_after

    assert wait({"retry-after-ms": "250", "Retry-After": "1"}) == 0.25
    assert 30 < wait({"Retry-After": formatdate(time.time() + 60, usegmt=True)}) <= 60
    assert wait({"Retry-After": "soon"}) is wait({"Retry-After": "inf"}) is None
    assert (
        fault("openai", error(429, "Please try again in 250ms."), TransientError).retry_after
        == 0.25
    )
    assert fault("gemini", google_quota("RequestsPerMinute"), TransientError).retry_after == 17


@each_provider
def test_a_server_that_has_gone(provider):
    with Provider() as server:
        pass
    with pytest.raises(TransientError, match="Could not reach") as caught:
        using(SPECS[provider], server.url)
    assert caught.value.kind == "unreachable"


@each_provider
def test_a_web_page_means_a_wrong_address_unless_the_server_has_answered(provider):
    page = Raw(200, "<!doctype html><title>Sign in</title>")
    replies = iter([page, Says(), page])

    async def verdicts(service):
        with pytest.raises(TransientError, match="web page") as before:
            await call(service)
        await call(service)
        with pytest.raises(TransientError, match="web page") as after:
            await call(service)
        return before.value.kind, after.value.kind

    with Provider(lambda seen: next(replies)) as server:
        assert using(SPECS[provider], server.url, verdicts) == ("unreachable", "failed")


@each_provider
@pytest.mark.parametrize("status", [400, 401, 500])
def test_an_echoed_key_is_never_shown(monkeypatch, provider, status):
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", f" {KEY}\n")
    echo = error(status, f"Not made-up-01****cdef. {'x' * 168} {KEY}")
    with Provider(lambda seen: echo) as server, pytest.raises(Exception, match="HTTP") as caught:
        using(SPECS[provider], server.url)
    assert KEY in str(server.seen[0].headers)
    assert "made-up" not in "".join(traceback.format_exception(caught.value))


def test_a_key_in_a_reply_is_not_kept(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with Provider(lambda seen: Says(f"You sent {KEY}.")) as server:
        assert using(SPECS["openai"], server.url).response.content == "You sent [key]."
