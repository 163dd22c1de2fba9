"""Anthropic's Messages API, with its prompt cache."""

from functools import cached_property
from typing import Any

from ag2.config import LLMClient
from ag2.config.anthropic import AnthropicConfig
from ag2.events import ModelResponse

from grader.models.calls import Ending
from grader.models.service import Parameters, Reply, Service
from grader.models.transport import Body

_ENDINGS: dict[str, Ending] = {
    "max_tokens": "cut_off",
    "model_context_window_exceeded": "cut_off",
    "pause_turn": "cut_off",
    "refusal": "refused",
}


class AnthropicService(Service):
    settings = frozenset({"temperature", "tools", "schema", "thinking_room"})
    key_variables = ("ANTHROPIC_API_KEY",)

    @cached_property
    def _thinking_turns(self) -> dict[str, list[Body]]:
        """Replies that thought and called a tool, by the id of each call."""
        return {}

    def _client(self, parameters: Parameters) -> LLMClient:
        return AnthropicConfig(
            self._model.name,
            api_key=self._key.for_sdk,
            base_url=self._url.removesuffix("/v1"),  # the SDK adds it
            timeout=self.timeout,  # without one, the SDK refuses a long reply unless it streams
            max_retries=0,
            http_client=self._http,
            prompt_caching=False,  # AG2's would pay to cache every message, which no call reads
            max_tokens=parameters.limit,
            **parameters.only_if("temperature", temperature=0),
        ).create()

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
