"""A loopback server that speaks each provider's protocol, and one call made as an agent would."""

import asyncio
import json
import math
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from ag2 import Context
from ag2.events import ModelRequest, TextInput
from ag2.stream import MemoryStream
from fast_depends.pydantic import PydanticSerializer

from grader.models.calls import CallOptions
from grader.models.service import connect
from grader.models.spec import parse_spec

SPECS = {
    "openai": "openai:gpt-4o-mini",
    "anthropic": "anthropic:claude-haiku-4-5",
    "gemini": "gemini:gemini-2.5-flash",
    "ollama": "ollama:llama3.2",
}


@dataclass
class Says:
    """A model's reply, which the server puts into the provider's form."""

    text: str = "Yes."
    reason: str | None = None
    tool: tuple[str, dict] | None = None
    odds: dict[str, float] = field(default_factory=dict)
    read: int | None = None


@dataclass
class Raw:
    status: int | None  # None drops the connection
    body: object = ""
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Seen:
    path: str
    headers: dict[str, str]
    body: dict
    port: int

    @property
    def options(self):
        return {
            **self.body,
            **self.body.get("options", {}),
            **self.body.get("generationConfig", {}),
        }

    @property
    def system(self):
        given = self.body.get("system") or self.body.get("systemInstruction", {}).get("parts")
        return _text(
            given or [m["content"] for m in self.body["messages"] if m["role"] == "system"]
        )

    @property
    def messages(self):
        return [
            {
                "role": {"model": "assistant"}.get(each["role"], each["role"]),
                "content": _text(each.get("content") or each.get("parts") or ""),
            }
            for each in self.body.get("messages") or self.body["contents"]
            if each["role"] != "system"
        ]


def _text(parts):
    if isinstance(parts, str):
        return parts
    return "\n".join(part if isinstance(part, str) else part.get("text", "") for part in parts)


def _logprobs(says):
    top = [{"token": token, "logprob": math.log(p)} for token, p in says.odds.items()]
    return [{**top[0], "top_logprobs": top}] if top else None


def _openai(says, read):
    message = {"role": "assistant", "content": says.text}
    if says.tool:
        function = {"name": says.tool[0], "arguments": json.dumps(says.tool[1])}
        message["tool_calls"] = [{"id": "call_1", "type": "function", "function": function}]
    choice = {"index": 0, "message": message, "finish_reason": says.reason or "stop"}
    return {
        "id": "chatcmpl-1",
        "model": "m",
        "choices": [{**choice, "logprobs": {"content": _logprobs(says)}}],
        "usage": {
            "prompt_tokens": read,
            "completion_tokens": 20,
            "total_tokens": read + 20,
            "prompt_tokens_details": {"cached_tokens": read // 2},
        },
    }


def _anthropic(says, read):
    content = [{"type": "text", "text": says.text}]
    if says.tool:
        name, arguments = says.tool
        content.append({"type": "tool_use", "id": "toolu_1", "name": name, "input": arguments})
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": "m",
        "content": content,
        "stop_reason": says.reason or "end_turn",
        "usage": {
            "input_tokens": read - read // 2 - read // 4,
            "cache_read_input_tokens": read // 2,
            "cache_creation_input_tokens": read // 4,
            "output_tokens": 20,
        },
    }


def _gemini(says, read):
    parts = [{"text": says.text}]
    if says.tool:
        parts.append({"functionCall": {"name": says.tool[0], "args": says.tool[1]}})
    candidate = {
        "content": {"role": "model", "parts": parts},
        "finishReason": says.reason or "STOP",
    }
    if top := [{"token": token, "logProbability": math.log(p)} for token, p in says.odds.items()]:
        places = {"chosenCandidates": top[:1], "topCandidates": [{"candidates": top}]}
        candidate["logprobsResult"] = places
    return {
        "candidates": [candidate],
        "usageMetadata": {
            "promptTokenCount": read,
            "cachedContentTokenCount": read // 2,
            "candidatesTokenCount": 5,
            "thoughtsTokenCount": 15,
        },
    }


def _ollama(says, read):
    message = {"role": "assistant", "content": says.text}
    if says.tool:
        message["tool_calls"] = [{"function": {"name": says.tool[0], "arguments": says.tool[1]}}]
    return {
        "model": "m",
        "message": message,
        "done": True,
        "done_reason": says.reason or "stop",
        "prompt_eval_count": read,
        "eval_count": 20,
        "logprobs": _logprobs(says),
    }


_FORMS = {
    "/chat/completions": _openai,
    "/v1/messages": _anthropic,
    ":generateContent": _gemini,
    "/api/chat": _ollama,
}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        sent = self.rfile.read(int(self.headers["Content-Length"]))
        headers = {name.lower(): value for name, value in self.headers.items()}
        seen = Seen(self.path, headers, json.loads(sent), self.client_address[1])
        self.server.seen.append(seen)
        reply = self.server.script(seen)
        if isinstance(reply, Says):
            form = next(f for end, f in _FORMS.items() if self.path.split("?")[0].endswith(end))
            reply = Raw(200, form(reply, reply.read or len(sent) // 4))
        if reply.status is None:
            self.close_connection = True
            return
        is_page = isinstance(reply.body, str)
        body = (reply.body if is_page else json.dumps(reply.body)).encode()
        self.send_response(reply.status)
        self.send_header("Content-Type", "text/html" if is_page else "application/json")
        for name, value in {"Content-Length": len(body), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Provider(ThreadingHTTPServer):
    """`script` is given each request as a Seen, and returns a Says or a Raw."""

    def __init__(self, script=lambda seen: Says()):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.seen = script, []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def call(
    service, text="Is it so?", *, system="Be brief.", after=(), tools=(), schema=None, **options
):
    return service.call(
        [ModelRequest([TextInput(text)]), *after],
        Context(MemoryStream(), prompt=[system]),
        CallOptions(**{"reply_tokens": 100, **options}),
        tools=tools,
        response_schema=schema,
        serializer=PydanticSerializer(),
    )


def using(spec, url, work=call, *, context_tokens=None):
    """Connect, await `work(service)`, and close."""

    async def run():
        service = connect(
            parse_spec(spec), base_url=url, context_tokens=context_tokens, timeout=None
        )
        try:
            return await work(service)
        finally:
            await service.close()

    return asyncio.run(run())
