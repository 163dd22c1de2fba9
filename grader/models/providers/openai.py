"""OpenAI's chat completions: at OpenAI, on Azure, or on any compatible server."""

import re
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from ag2.config import LLMClient
from ag2.config.openai import OpenAIConfig

from grader.errors import EssayError
from grader.models.calls import Ending
from grader.models.keys import find_key
from grader.models.service import (
    ALTERNATIVES,
    SEED,
    Parameters,
    Reply,
    Service,
    listed_tokens,
)
from grader.models.spec import Spec, is_usual_server, server_url

_ENDINGS: dict[str, Ending] = {"length": "cut_off", "content_filter": "refused"}
_OLLAMA_WINDOWS = {2**power + less for power in range(11, 19) for less in (0, -1)}
_AZURE_HOST = re.compile(r"\.(azure\.(com|us|cn)|azure-api\.net)$")


class OpenAIService(Service):
    settings = Service.settings | {"store"}
    when_unknown = "Check the model's name, and that any --base-url is whole: most end in /v1."

    def __init__(
        self, spec: Spec, base_url: str | None, context_tokens: int | None, timeout: float | None
    ) -> None:
        url = server_url(spec, base_url)
        parts = urlsplit(url)
        query: dict[str, object] = dict(parse_qsl(parts.query))
        on_azure = bool(_AZURE_HOST.search(parts.hostname or ""))
        azure = on_azure or "api-version" in query or "/openai/deployments/" in parts.path
        own = on_azure or is_usual_server(spec, url)
        variables = ["AZURE_OPENAI_API_KEY"] * azure + ["OPENAI_API_KEY"]
        key = find_key(str(spec), *variables, required=own)
        super().__init__(spec, url, key, context_tokens, timeout)

        path = parts.path.removesuffix("/chat/completions")
        if azure and not path:
            path = f"/openai/deployments/{spec.name}" if query else "/openai/v1"
        self._config = OpenAIConfig(
            spec.name,
            api_key=key.for_sdk,
            base_url=parts._replace(path=path, query="").geturl(),
            default_query=query,
            default_headers={"api-key": key.for_sdk} if azure else None,
            max_retries=0,
            http_client=self._http,
        )
        self._alternatives = 5 if azure else ALTERNATIVES  # Azure's older versions allow no more
        # OpenAI has retired max_tokens, while many compatible servers ignore its successor.
        self._limit_names = ["max_tokens", "max_completion_tokens"][:: -1 if own else 1]

    def _allowed(self) -> frozenset[str]:
        names = [name for name in self._limit_names if name not in self._refused]
        return super()._allowed() | set(names[:1])

    def _client(self, parameters: Parameters) -> LLMClient:
        return self._config.copy(
            **parameters.only_if("temperature", temperature=0),
            **parameters.only_if("seed", seed=SEED),
            **parameters.only_if("store", store=False),  # or a project's setting may log essays
            **parameters.only_if("logprobs", logprobs=True, top_logprobs=self._alternatives),
            **parameters.only_if("max_tokens", max_tokens=parameters.limit),
            **parameters.only_if("max_completion_tokens", max_completion_tokens=parameters.limit),
        ).create()

    def _read(self, payload: dict[str, Any], parameters: Parameters) -> Reply:
        read = (payload.get("usage") or {}).get("prompt_tokens")
        # Here Ollama takes no context size, and cuts a prompt to its own, a power of two.
        if payload.get("system_fingerprint") == "fp_ollama" and read in _OLLAMA_WINDOWS:
            raise EssayError(
                f"Ollama read only {read:,} tokens of the prompt, so its reply was not used. "
                f"Use --model ollama:{self._model.name}, which sets the context size."
            )
        return read_chat_completion(payload)


def read_chat_completion(payload: dict[str, Any]) -> Reply:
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
