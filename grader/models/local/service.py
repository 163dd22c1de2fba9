"""A model on this machine, called through AG2's OpenAI client."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ag2 import Context
from ag2.config import LLMClient
from ag2.config.openai import OpenAIConfig
from ag2.events import BaseEvent, ModelMessage, ModelResponse

from grader.models.calls import CallOptions, Completion
from grader.models.keys import Key
from grader.models.local.server import LlamaServer, thread_counts
from grader.models.local.weights import find_weights
from grader.models.prices import context_size
from grader.models.providers.openai import read_chat_completion
from grader.models.service import SEED, Parameters, Reply, Service
from grader.models.spec import Spec

# Probabilities are taken before the grammar, so a level may lie far down the list.
_ALTERNATIVES = 40


class LocalService(Service):
    slots: int | None = 1
    usual_timeout = 3600.0  # a full context, read at three tokens a second
    settings = frozenset({"logprobs", "tools", "schema"})
    when_unreachable = "The local model has stopped; run the same command again."

    def __init__(
        self, spec: Spec, base_url: str | None, context_tokens: int | None, timeout: float | None
    ) -> None:
        threads, wanted = thread_counts(), context_tokens or context_size(spec)
        weights = find_weights(spec.name)
        self._llama = LlamaServer(weights, wanted, threads)
        key = Key("the key", self._llama.key)
        context_tokens = min(wanted, self._llama.context_tokens)
        super().__init__(spec, self._llama.address, key, context_tokens, timeout)
        self.server = f"llama.cpp {_fingerprint(weights)}"  # the port changes with every run
        if not self._llama.takes_tools:
            self._refused.add("tools")

    async def call(
        self,
        messages: Sequence[BaseEvent],
        context: Context,
        options: CallOptions,
        **client_options: Any,
    ) -> Completion:
        """A last message that is the model's own is continued, and only the rest is returned."""
        completion = await super().call(messages, context, options, **client_options)
        if messages and isinstance(last := messages[-1], ModelResponse) and last.content:
            rest = (completion.response.content or "").removeprefix(last.content)
            completion.response.message = ModelMessage(rest)
        return completion

    async def close(self) -> None:
        self._llama.stop()
        await super().close()

    def _client(self, parameters: Parameters) -> LLMClient:
        extra: dict[str, Any] = {"chat_template_kwargs": {"enable_thinking": False}}
        if (
            parameters.grammar and "tools" not in parameters.settings
        ):  # tools bring their own grammar
            extra["grammar"] = parameters.grammar
        return OpenAIConfig(
            self._model.name,
            api_key=self._key.value,
            base_url=f"{self._url}/v1",
            max_retries=0,
            http_client=self._http,
            temperature=0,
            seed=SEED,
            max_tokens=parameters.limit,
            extra_body=extra,
            **parameters.only_if("logprobs", logprobs=True, top_logprobs=_ALTERNATIVES),
        ).create()

    def _read(self, payload: dict[str, Any], parameters: Parameters) -> Reply:
        return read_chat_completion(payload)


def _fingerprint(weights: Path) -> str:
    """Tells a file from another that has taken its name, without reply gigabytes."""
    size = weights.stat().st_size
    digest = hashlib.sha256(str(size).encode())
    with weights.open("rb") as file:
        for sample in range(64):
            file.seek(size * sample // 64)
            digest.update(file.read(16384))
    return digest.hexdigest()[:16]
