"""A language model's service: what every provider shares, and `connect`, which picks one."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

import httpx2
from ag2 import Context
from ag2.config import LLMClient
from ag2.events import BaseEvent, ModelMessage, ModelRequest, ModelResponse, ToolResultsEvent

from grader.domain.grade import Usage
from grader.errors import EssayError, GraderError
from grader.models import prices, transport
from grader.models.calls import CallOptions, Completion, Ending, Token
from grader.models.failures import (
    ErrorClassifier,
    is_cut_off,
    is_error,
    refused_setting,
)
from grader.models.prices import context_size
from grader.models.spec import (
    PROVIDERS,
    Key,
    Spec,
    find_key,
    is_loopback,
    is_usual_server,
    server_url,
)
from grader.text.tokens import tokens_in

SEED = 7
ALTERNATIVES = 20  # the most that OpenAI, Gemini and Ollama give for one token
THINKING_TOKENS = 8192
_THINKERS = re.compile(
    r"(^|/)(o\d|gpt-([5-9]|oss))|gemini-(?!1|2\.0)|claude-[a-z]+-[5-9]"
    r"|r1\b|qwq|qwen3|think|reason|magistral",
    re.IGNORECASE,
)
# Google advises against lowering the temperature from Gemini 3 on, as the model may then loop.
_OWN_TEMPERATURE = re.compile(r"gemini-(?![12]\.)", re.IGNORECASE)
SELF_HOSTED_TIMEOUT = 1800.0  # such a server queues calls, and may be running on a laptop's CPU


@dataclass(frozen=True)
class Parameters:
    settings: frozenset[str]  # the optional ones to send
    limit: int  # tokens for the reply and any thinking before it
    prompt: str  # all its text, for judging its size
    grammar: str | None = None
    system_recurs: bool = True

    def only_if(self, setting: str, **options: Any) -> dict[str, Any]:
        return options if setting in self.settings else {}


@dataclass(frozen=True)
class Reply:
    """What a reply says of itself, beyond what AG2 keeps."""

    ending: Ending
    tokens: tuple[Token, ...] = ()
    thought: bool = False
    text: str | None = None  # where AG2 keeps only a part of it
    cache_writes: int = 0  # tokens, where AG2 does not count them


class Service(ABC):
    """A provider says how to make AG2's client, and how to read its server's reply."""

    slots: int | None = None  # a limit of its own on calls in flight
    key_variables: tuple[str, ...] = ()
    http_library: ModuleType = httpx2
    usual_timeout = 180.0
    settings = frozenset({"temperature", "seed", "logprobs", "tools", "schema", "thinking_room"})
    when_unreachable = "Check your connection and --base-url, and that the server is running."
    when_unknown = "Check the model's name, and --base-url if you gave one."

    def __init__(
        self, spec: Spec, base_url: str | None, context_tokens: int | None, timeout: float | None
    ) -> None:
        self._model, self.spec = spec, str(spec)
        self._url = url = server_url(spec, base_url)
        self.server = url  # a part of every cache key
        self._key = self._find_key()
        self.context_tokens = context_tokens or context_size(spec, url)
        # A priced model at a loopback address is behind a gateway, and runs elsewhere.
        self.self_hosted = is_loopback(url) and not self.cost(1, 1)
        usual = max(self.usual_timeout, SELF_HOSTED_TIMEOUT if self.self_hosted else 0)
        self.timeout = timeout or usual
        self._http = transport.http_client(self.http_library, url)
        self._errors = ErrorClassifier(
            self.spec, url, self._key, self.when_unreachable, self.when_unknown.format(spec.name)
        )
        self._refused = {"temperature"} if _OWN_TEMPERATURE.search(spec.name) else set()
        self._thinks = bool(_THINKERS.search(spec.name))
        self._ever_answered = False

    def _find_key(self) -> Key:
        required = is_usual_server(self._model, self._url)
        return find_key(self.spec, *self.key_variables, required=required)

    @abstractmethod
    def _client(self, parameters: Parameters) -> LLMClient:
        """AG2's client for this request, on the shared HTTP client and with no retries."""

    @abstractmethod
    def _read(self, payload: dict[str, Any], parameters: Parameters) -> Reply:
        """Any error but an EssayError means that the payload is not a reply."""

    def _amended(self, parameters: Parameters, body: transport.Body) -> transport.Body:
        """The request, with what AG2's client cannot send."""
        return body

    async def call(
        self,
        messages: Sequence[BaseEvent],
        context: Context,
        options: CallOptions,
        **client_options: Any,
    ) -> Completion:
        """Make one attempt, or raise one of the errors in `calls.py` or an EssayError.

        The system prompt is `context.prompt`. `client_options` are the `tools`,
        `response_schema` and `serializer` that AG2 hands to every model client. A
        server that refuses the tools or the schema is asked without them.
        """
        tools = list(client_options.get("tools") or ())
        schema = client_options.get("response_schema")
        wanted = {"logprobs": options.probabilities, "tools": bool(tools), "schema": bool(schema)}
        prompt = "".join(texts_of(messages, context))
        while True:
            parameters = self._parameters(options, prompt, wanted)
            client = self._client(parameters)
            client_options["tools"] = tools if "tools" in parameters.settings else []
            client_options["response_schema"] = schema if "schema" in parameters.settings else None
            with transport.recording(partial(self._amended, parameters)) as exchange:
                try:
                    response = await client(messages, context, **client_options)
                    if not is_error(exchange):
                        return self._completion(response, exchange, parameters)
                except EssayError:
                    raise
                except Exception as error:
                    # `from None`: an SDK's own error may quote the key.
                    if exchange.status is None or not is_error(exchange):
                        raise self._classify(error, exchange) from None
            if is_cut_off(exchange):
                return self._spent_on_thinking(parameters)
            refused = refused_setting(exchange, set(parameters.settings))
            if refused is None:
                raise self._errors.of_error(exchange)
            self._refused.add(refused)

    def cost(self, input_tokens: int, output_tokens: int) -> float | None:
        return prices.cost(self._model, self._url, input_tokens, output_tokens)

    async def close(self) -> None:
        await self._http.aclose()

    def _parameters(self, options: CallOptions, prompt: str, wanted: dict[str, bool]) -> Parameters:
        spare = self._most_context() - most_tokens(prompt) - options.reply_tokens
        room = int(max(0, min(THINKING_TOKENS, spare))) if self._thinks else 0
        wanted = {**wanted, "thinking_room": room > 0}
        settings = frozenset(name for name in self._allowed() if wanted.get(name, True))
        limit = options.reply_tokens + (room if "thinking_room" in settings else 0)
        return Parameters(settings, limit, prompt, options.grammar, options.system_recurs)

    def _most_context(self) -> float:
        return self.context_tokens

    def _allowed(self) -> frozenset[str]:
        return self.settings - self._refused

    def _classify(self, error: Exception, exchange: transport.Exchange) -> Exception:
        if exchange.status is not None:
            return self._errors.of_malformed(exchange, ever_answered=self._ever_answered)
        if exchange.sent:
            return self._errors.of_connection(error)
        return EssayError(
            f"The request to {self.spec} could not be written ({type(error).__name__}). "
            "Run the same command again, or use another model."
        )

    def _completion(
        self, response: ModelResponse, exchange: transport.Exchange, parameters: Parameters
    ) -> Completion:
        reply = self._read(exchange.payload(), parameters)
        text = self._key.scrub_reply(reply.text or response.content or "")
        if text != (response.content or ""):
            response.message = ModelMessage(text)
        usage = self._usage(response, reply, parameters)
        # A model whose name did not give it away gets its room from the next call on.
        self._thinks |= reply.thought or "think>" in text or bool(response.usage.thinking_tokens)
        self._ever_answered = True
        return Completion(response, reply.ending, usage, reply.tokens)

    def _spent_on_thinking(self, parameters: Parameters) -> Completion:
        self._thinks = True
        read, written = tokens_in(parameters.prompt), parameters.limit
        usage = Usage(1, read, written, cost=self.cost(read, written))
        return Completion(ModelResponse(None), "cut_off", usage)

    def _counts(self, response: ModelResponse) -> tuple[float, float]:
        """All the tokens read, cached ones included, and all written, thinking included."""
        return response.usage.prompt_tokens or 0, response.usage.completion_tokens or 0

    def _usage(self, response: ModelResponse, reply: Reply, parameters: Parameters) -> Usage:
        read, written = self._counts(response)
        # Some servers count nothing, and a budget must hold all the same.
        read = int(read) if read > 0 else tokens_in(parameters.prompt)
        written = int(written) if written > 0 else tokens_in(response.content or "")
        cached = int(response.usage.cache_read_input_tokens or 0)
        stored = int(response.usage.cache_creation_input_tokens or reply.cache_writes)
        price = prices.cost(self._model, self._url, read, written, cached, stored)
        return Usage(1, read, written, cached, price)


def connect(
    spec: Spec, *, base_url: str | None, context_tokens: int | None, timeout: float | None
) -> Service:
    """Calls no model. A `local:` model is fetched, converted and loaded here, if need be.

    That can take minutes, so connect outside the event loop, where Ctrl-C can break in.
    """
    provider = PROVIDERS[spec.provider]
    if not all(map(_installed, provider.modules)):
        raise GraderError(
            f"{spec} needs the {spec.provider} extra. In your clone of essay-grader, run: "
            f'pip install ".[{spec.provider}]"'
        )
    module, _, name = provider.service.partition(":")
    service_class = getattr(import_module(f"grader.models.{module}"), name)
    service: Service = service_class(spec, base_url, context_tokens, timeout)
    return service


def _installed(module: str) -> bool:
    try:
        return find_spec(module) is not None
    except ImportError:  # its parent package is missing too
        return False


def most_tokens(prompt: str) -> int:
    """The estimate, with a margin for a small vocabulary and for the chat template."""
    return tokens_in(prompt) * 6 // 5 + 64


def token(text: str, alternatives: Iterable[tuple[str, float | None]]) -> Token:
    """From log-probabilities. Two tokens of a vocabulary may have the same text."""
    chances: dict[str, float] = {}
    for other, logprob in alternatives:
        if logprob is not None:
            chances[other] = chances.get(other, 0.0) + math.exp(min(logprob, 0.0))
    return Token(text, chances)


def listed_tokens(places: list[dict[str, Any]] | None) -> tuple[Token, ...]:
    """Probabilities as OpenAI, llama.cpp and Ollama all list them."""
    return tuple(
        token(at["token"], ((t["token"], t.get("logprob")) for t in at.get("top_logprobs") or [at]))
        for at in places or ()
    )


def texts_of(messages: Sequence[BaseEvent], context: Context) -> list[str]:
    """The system prompt and each message, for judging the size of a request."""
    return [*context.prompt, *filter(None, map(_text, messages))]


def _text(event: BaseEvent) -> str:
    if isinstance(event, ModelResponse):
        calls = (f"{call.id} {call.name} {call.arguments}" for call in event.tool_calls.calls)
        return " ".join([event.content or "", *calls])
    parts = list(event.parts) if isinstance(event, ModelRequest) else []
    if isinstance(event, ToolResultsEvent):
        parts = [part for each in event.results for part in each.result.parts]
    return " ".join(getattr(part, "content", "") for part in parts)
