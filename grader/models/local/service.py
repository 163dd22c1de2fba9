"""A model on this machine: llama.cpp's server, which speaks OpenAI's protocol."""

import hashlib
import json
import os
import secrets
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any

import httpx2
from ag2 import Context
from ag2.events import BaseEvent, ModelMessage, ModelResponse

from grader.errors import GraderError
from grader.models.calls import CallOptions, Completion
from grader.models.local.weights import find_weights
from grader.models.prices import context_size
from grader.models.providers.openai import OpenAIService
from grader.models.service import Parameters
from grader.models.spec import Key, Spec
from grader.models.transport import Body


class LocalService(OpenAIService):
    slots: int | None = 1
    usual_timeout = 3600.0  # a full context, read at three tokens a second
    settings = frozenset({"temperature", "seed", "logprobs", "tools", "schema"})
    when_unreachable = "The local model has stopped; run the same command again."
    alternatives = 40  # probabilities are taken before the grammar, so a level may lie far down

    def __init__(
        self, spec: Spec, base_url: str | None, context_tokens: int | None, timeout: float | None
    ) -> None:
        threads, wanted = _thread_counts(), context_tokens or context_size(spec)
        weights = find_weights(spec.name)
        self._llama = llama = LlamaServer(weights, wanted, threads)
        super().__init__(spec, f"{llama.address}/v1", min(wanted, llama.context_tokens), timeout)
        self.server = f"llama.cpp {_fingerprint(weights)}"  # the port changes with every run
        if not llama.takes_tools:
            self._refused.add("tools")

    def _find_key(self) -> Key:
        return Key("the key", self._llama.key)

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

    def _amended(self, parameters: Parameters, body: Body) -> Body:
        amended = body | {"chat_template_kwargs": {"enable_thinking": False}}
        if parameters.grammar and "tools" not in parameters.settings:  # tools bring their own
            amended["grammar"] = parameters.grammar
        return amended


class LlamaServer:
    """`worker.py` in a child process, on a loopback port that needs a key."""

    def __init__(self, weights: Path, context_tokens: int, threads: tuple[int, int]) -> None:
        self.key = secrets.token_urlsafe(32)
        self._process = subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("worker.py")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,  # Ctrl-C is for the parent, which then ends the child
        )
        try:
            self.address = self._load(weights, context_tokens, threads)
            headers = {"Authorization": f"Bearer {self.key}"}
            with httpx2.Client(headers=headers, trust_env=False, timeout=120) as http:
                facts = http.get(f"{self.address}/props").json()
        except BaseException:
            self.stop()
            raise
        self.context_tokens: int = facts["default_generation_settings"]["n_ctx"]
        self.takes_tools: bool = facts["chat_template_caps"]["supports_tools"]

    def stop(self) -> None:
        with self._process:
            self._process.kill()

    def _load(self, weights: Path, context_tokens: int, threads: tuple[int, int]) -> str:
        """The server's address, once it is ready."""
        orders, answers = self._process.stdin, self._process.stdout
        assert orders and answers
        settings = {
            "weights": str(weights),
            "key": self.key,
            "context_tokens": context_tokens,
            "threads": threads,
        }
        with suppress(OSError):  # it has ended already
            orders.write(json.dumps(settings).encode() + b"\n")
        # Read on another thread, as Ctrl-C cannot break into a read from a pipe on Windows.
        lines = (line.decode().strip() for line in answers if line.startswith(b"http://"))
        if address := _interruptibly(lambda: next(lines, "")):
            return address
        if self._process.wait() == -signal.SIGILL:
            raise GraderError(
                "This processor is too old for this build of llama.cpp. "
                "Use --model builtin, or ollama:NAME."
            )
        raise GraderError(
            f"llama.cpp could not load {weights}. If it is damaged, delete it and fetch it "
            "again; if memory is short, lower --context-tokens or use a smaller model."
        )


def _interruptibly(read: Callable[[], str]) -> str:
    pool = ThreadPoolExecutor(1)
    reading = pool.submit(read)
    pool.shutdown(wait=False)
    while not wait([reading], timeout=0.2).done:
        continue
    return reading.result()


def _thread_counts() -> tuple[int, int]:
    """Threads for reading a prompt, and for writing the reply."""
    if setting := os.environ.get("GRADER_THREADS", "").strip():
        if not setting.isdecimal() or not 1 <= int(setting) <= 512:
            raise GraderError("GRADER_THREADS must be a whole number from 1 to 512, such as 4.")
        return int(setting), int(setting)
    affinity = getattr(os, "sched_getaffinity", None)
    cores = min(len(affinity(0)) if affinity else os.cpu_count() or 1, 16)
    # Writing threads wait for each other at every token, so one busy core would stall them all.
    return cores, max(1, cores // 2)


def _fingerprint(weights: Path) -> str:
    """Tells a file from another that has taken its name, without reading gigabytes."""
    size = weights.stat().st_size
    digest = hashlib.sha256(str(size).encode())
    with weights.open("rb") as file:
        for sample in range(64):
            file.seek(size * sample // 64)
            digest.update(file.read(16384))
    return digest.hexdigest()[:16]
