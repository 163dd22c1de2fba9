"""Google's Gemini API."""

import re
from functools import cached_property
from typing import Any

from ag2.config import LLMClient
from ag2.config.gemini.gemini_client import GeminiClient
from ag2.events import ModelResponse
from google import genai

from grader.models.ag2_private import gemini_client
from grader.models.calls import Ending, Token
from grader.models.service import (
    ALTERNATIVES,
    SEED,
    Parameters,
    Reply,
    Service,
    token,
)

_ENDINGS: dict[str, Ending] = {
    "STOP": "finished",
    "MAX_TOKENS": "cut_off",
    "CONTINUATION": "cut_off",
}


class GeminiService(Service):
    key_variables = ("GEMINI_API_KEY", "GOOGLE_API_KEY")

    @cached_property
    def _sdk(self) -> genai.Client:
        return genai.Client(
            vertexai=False,
            api_key=self._key.for_sdk,
            http_options=genai.types.HttpOptions(
                base_url=re.sub(r"/v1(beta)?$", "", self._url),  # the SDK adds the version
                httpx_async_client=self._http,
                retry_options=genai.types.HttpRetryOptions(attempts=1),
            ),
        )

    def _client(self, parameters: Parameters) -> LLMClient:
        options = {
            "max_output_tokens": parameters.limit,
            "automatic_function_calling": {"disable": True},
            **parameters.only_if("temperature", temperature=0),
            **parameters.only_if("seed", seed=SEED),
            **parameters.only_if("logprobs", response_logprobs=True, logprobs=ALTERNATIVES),
        }
        return gemini_client(GeminiClient, self._sdk, self._model.name, options)

    def _read(self, payload: dict[str, Any], parameters: Parameters) -> Reply:
        if payload.get("promptFeedback", {}).get("blockReason"):
            return Reply("refused")
        candidate = payload["candidates"][0]
        # Whatever else stopped the model, the call is paid for, so it is no case for a retry.
        ending = _ENDINGS.get(candidate.get("finishReason", "STOP"), "refused")
        return Reply(ending, _tokens(candidate.get("logprobsResult") or {}))

    def _counts(self, response: ModelResponse) -> tuple[float, float]:
        read, written = super()._counts(response)
        return read, written + (response.usage.thinking_tokens or 0)  # billed, but counted apart


def _tokens(result: dict[str, Any]) -> tuple[Token, ...]:
    places = zip(result.get("chosenCandidates", ()), result.get("topCandidates", ()), strict=False)
    # Google's JSON leaves out a zero, which here means a certainty.
    return tuple(
        token(
            chosen.get("token", ""),
            ((t.get("token", ""), t.get("logProbability", 0.0)) for t in top["candidates"]),
        )
        for chosen, top in places
    )
