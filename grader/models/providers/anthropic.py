"""Anthropic's Messages API, with its prompt cache."""

from typing import Any

from ag2.config import LLMClient
from ag2.config.anthropic import AnthropicConfig
from ag2.events import ModelResponse

from grader.models.calls import Ending
from grader.models.keys import find_key
from grader.models.service import Parameters, Reply, Service
from grader.models.spec import Spec, is_usual_server, server_url
from grader.models.transport import Body

_ENDINGS: dict[str, Ending] = {
    "max_tokens": "cut_off",
    "model_context_window_exceeded": "cut_off",
    "pause_turn": "cut_off",
    "refusal": "refused",
}


class AnthropicService(Service):
    settings = frozenset({"temperature", "tools", "schema", "thinking_room"})

    def __init__(
        self, spec: Spec, base_url: str | None, context_tokens: int | None, timeout: float | None
    ) -> None:
        url = server_url(spec, base_url)
        key = find_key(str(spec), "ANTHROPIC_API_KEY", required=is_usual_server(spec, url))
        super().__init__(spec, url, key, context_tokens, timeout)
        self._config = AnthropicConfig(
            spec.name,
            api_key=key.for_sdk,
            base_url=url.removesuffix("/v1"),  # the SDK adds it
            timeout=self.timeout,  # without one, the SDK refuses a long reply unless it streams
            max_retries=0,
            http_client=self._http,
            prompt_caching=False,  # AG2's would pay to write every message, which no call reads
        )
        self._thinking_turns: dict[str, list[Body]] = {}  # by the id of a tool call in each

    def _client(self, parameters: Parameters) -> LLMClient:
        sampling = parameters.only_if("temperature", temperature=0)
        return self._config.copy(max_tokens=parameters.limit, **sampling).create()

    def _amended(self, parameters: Parameters, body: Body) -> Body:
        amended = body | {"messages": list(map(self._with_thinking, body["messages"]))}
        if body.get("system") and parameters.system_recurs:
            cached = {
                "type": "text",
                "text": body["system"],
                "cache_control": {"type": "ephemeral"},
            }
            amended["system"] = [cached]
        return amended

    def _with_thinking(self, message: Body) -> Body:
        """A turn that called a tool must go back as it came, and AG2 drops its signed thinking."""
        blocks = message["content"] if isinstance(message["content"], list) else []
        turns = (self._thinking_turns.get(block.get("id")) for block in blocks)
        return message | {"content": next(filter(None, turns), message["content"])}

    def _read(self, payload: dict[str, Any], parameters: Parameters) -> Reply:
        blocks = payload["content"]
        thought = any("thinking" in block["type"] for block in blocks)
        if thought:
            self._thinking_turns |= {b["id"]: blocks for b in blocks if b["type"] == "tool_use"}
        return Reply(
            _ENDINGS.get(payload["stop_reason"], "finished"),
            thought=thought,
            text="".join(block["text"] for block in blocks if block["type"] == "text"),
        )

    def _counts(self, response: ModelResponse) -> tuple[float, float]:
        read, written = super()._counts(response)
        usage = response.usage  # Anthropic's count of the input leaves the cache out
        cache = (usage.cache_read_input_tokens or 0) + (usage.cache_creation_input_tokens or 0)
        return read + cache, written
