"""OpenAI's chat completions: at OpenAI, on Azure, or on any compatible server."""

import re
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from ag2.config import LLMClient
from ag2.config.openai import OpenAIConfig

from grader.errors import EssayError
from grader.models.calls import Ending
from grader.models.service import (
    ALTERNATIVES,
    SEED,
    Parameters,
    Reply,
    Service,
    listed_tokens,
)
from grader.models.spec import Key, find_key, is_usual_server

_ENDINGS: dict[str, Ending] = {"length": "cut_off", "content_filter": "refused"}
_OLLAMA_WINDOWS = {2**power + less for power in range(11, 19) for less in (0, -1)}
_AZURE_HOST = re.compile(r"\.(azure\.(com|us|cn)|azure-api\.net)$")


class OpenAIService(Service):
    settings = Service.settings | {"store"}
    when_unknown = "Check the model's name, and that any --base-url is whole: most end in /v1."
    alternatives = ALTERNATIVES

    def _find_key(self) -> Key:
        variables = ["AZURE_OPENAI_API_KEY"] * self._is_azure + ["OPENAI_API_KEY"]
        return find_key(self.spec, *variables, required=self._is_official)

    @cached_property
    def _is_official(self) -> bool:
        """OpenAI's or Azure's own server, and not a compatible one."""
        host = urlsplit(self._url).hostname or ""
        return bool(_AZURE_HOST.search(host)) or is_usual_server(self._model, self._url)

    @cached_property
    def _is_azure(self) -> bool:
        """Azure itself, or a gateway with an address of its form."""
        parts = urlsplit(self._url)
        on_azure = _AZURE_HOST.search(parts.hostname or "")
        return bool(
            on_azure or "api-version" in parts.query or "/openai/deployments/" in parts.path
        )

    def _allowed(self) -> frozenset[str]:
        # OpenAI has retired max_tokens, while many compatible servers ignore its successor.
        limits = ["max_tokens", "max_completion_tokens"][:: -1 if self._is_official else 1]
        return super()._allowed() | set([name for name in limits if name not in self._refused][:1])

    def _client(self, parameters: Parameters) -> LLMClient:
        parts, azure = urlsplit(self._url), self._is_azure
        path = parts.path.removesuffix("/chat/completions")
        if azure and not path:
            path = f"/openai/deployments/{self._model.name}" if parts.query else "/openai/v1"
        alternatives = 5 if azure else self.alternatives  # Azure's older versions allow no more
        return OpenAIConfig(
            self._model.name,
            api_key=self._key.for_sdk,
            base_url=parts._replace(path=path, query="").geturl(),
            default_query=dict(parse_qsl(parts.query)),
            default_headers={"api-key": self._key.for_sdk} if azure else None,
            max_retries=0,
            http_client=self._http,
            **parameters.only_if("temperature", temperature=0),
            **parameters.only_if("seed", seed=SEED),
            **parameters.only_if("store", store=False),  # or a project's setting may log essays
            **parameters.only_if("logprobs", logprobs=True, top_logprobs=alternatives),
            **parameters.only_if("max_tokens", max_tokens=parameters.limit),
            **parameters.only_if("max_completion_tokens", max_completion_tokens=parameters.limit),
        ).create()

    def _read(self, payload: dict[str, Any], parameters: Parameters) -> Reply:
        read = (payload.get("usage") or {}).get("prompt_tokens")
        # At its OpenAI-compatible address Ollama cuts a prompt to its own window, a power of two.
        if payload.get("system_fingerprint") == "fp_ollama" and read in _OLLAMA_WINDOWS:
            raise EssayError(
                f"Ollama read only {read:,} tokens of the prompt, so its reply was not used. "
                f"Use --model ollama:{self._model.name}, which sets the context size."
            )
        return _read_completion(payload)


def _read_completion(payload: dict[str, Any]) -> Reply:
    filters = payload.get("prompt_filter_results") or ()
    if not payload["choices"] and "'filtered': True" in str(filters):
        return Reply("refused")
    choice = payload["choices"][0]
    message, reason = choice["message"], choice.get("finish_reason")
    if reason in ("error", "abort", "insufficient_system_resource"):
        raise ValueError("the server broke off")
    text = message.get("content")
    if isinstance(text, list):  # Mistral's reasoning models answer in parts
        text = "".join(part["text"] for part in text if part["type"] == "text")
    counted = (payload.get("usage") or {}).get("prompt_tokens_details") or {}
    return Reply(
        "refused" if message.get("refusal") else _ENDINGS.get(reason, "finished"),
        listed_tokens((choice.get("logprobs") or {}).get("content")),
        thought=bool(message.get("reasoning") or message.get("reasoning_content")),
        text=text,
        cache_writes=int(counted.get("cache_write_tokens") or 0),
    )
