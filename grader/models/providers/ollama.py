"""Ollama's own API, the only one of its two that lets a request set the context size."""

import math
from typing import Any, cast

import httpx
from ag2.config import LLMClient
from ag2.config.ollama.ollama_client import CreateOptions, OllamaClient

from grader.errors import EssayError
from grader.models.service import (
    ALTERNATIVES,
    SEED,
    SELF_HOSTED_TIMEOUT,
    Parameters,
    Reply,
    Service,
    listed_tokens,
    most_tokens,
)
from grader.models.spec import Key, Spec, find_key
from grader.models.transport import Body

_FIRST_WINDOW = 8192


class OllamaService(Service):
    http_library = httpx
    usual_timeout = SELF_HOSTED_TIMEOUT  # on another machine too
    when_unreachable = "Start Ollama with `ollama serve`, or check --base-url."
    when_unknown = "Check the name, or fetch it with `ollama pull {}`."

    def __init__(
        self, spec: Spec, base_url: str | None, context_tokens: int | None, timeout: float | None
    ) -> None:
        super().__init__(spec, base_url, context_tokens, timeout)
        self._largest_window = context_tokens
        self._window = _FIRST_WINDOW

    def _find_key(self) -> Key:
        return find_key(self.spec, "OLLAMA_API_KEY", required=False)

    def _most_context(self) -> float:
        """The window can grow, so a model that thinks though told not to has room for it."""
        return self._largest_window or math.inf

    def _window_for(self, parameters: Parameters) -> int:
        """Each new size makes Ollama load the model again, so it only ever doubles."""
        while self._window < most_tokens(parameters.prompt) + parameters.limit:
            self._window *= 2
        return min(self._window, self._largest_window or self._window)

    def _client(self, parameters: Parameters) -> LLMClient:
        options = {
            "num_ctx": self._window_for(parameters),
            "num_predict": parameters.limit,
            # Its default of 1.1 makes a model reword its quotations, and shun a score just given.
            "repeat_penalty": 1.0,
            **parameters.only_if("temperature", temperature=0),
            **parameters.only_if("seed", seed=SEED),
        }
        return OllamaClient(
            self._model.name,
            host=self._url.removesuffix("/v1").removesuffix("/api"),
            create_options=cast(CreateOptions, options),
            api_key=self._key.value,
            http_client=self._http,
        )

    def _amended(self, parameters: Parameters, body: Body) -> Body:
        return {
            **body,
            # Otherwise Ollama drops what does not fit its context, and reports success.
            "truncate": False,
            "shift": False,
            # Left unsaid, a model that can think does so at length. gpt-oss cannot stop altogether.
            "think": "low" if "gpt-oss" in self._model.name.lower() else False,
            **parameters.only_if("logprobs", logprobs=True, top_logprobs=ALTERNATIVES),
        }

    def _read(self, payload: dict[str, Any], parameters: Parameters) -> Reply:
        if payload.get("done") is False:
            raise ValueError("the model stopped before it had finished")
        read = payload.get("prompt_eval_count") or 0
        if read and _truncated(read, parameters.prompt, self._window_for(parameters)):
            raise EssayError(
                f"{self.spec} read only {read:,} tokens of a longer prompt, so its reply was not "
                "used. Set --context-tokens to what the model can hold, or use a larger model."
            )
        return Reply(
            "cut_off" if payload.get("done_reason") == "length" else "finished",
            listed_tokens(payload.get("logprobs")),
            thought=bool(payload["message"].get("thinking")),
        )


def _truncated(read: int, prompt: str, window: int) -> bool:
    """An Ollama too old to know `truncate` cuts a prompt to its window, or to half of it."""
    letters_a_token = len(prompt) / read  # four to five for English prose, and fewer for others
    at_a_window = any(abs(read - 2**power) <= 8 for power in range(10, 21))
    return read >= window - 1 or letters_a_token > (5.2 if at_a_window else 7.5)
