"""llama.cpp's server, in a child process, on a loopback port that needs a key."""

import json
import os
import secrets
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import httpx2

from grader.errors import GraderError


class LlamaServer:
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


def thread_counts() -> tuple[int, int]:
    """Threads for reading a prompt, and for writing the reply."""
    if setting := os.environ.get("GRADER_THREADS", "").strip():
        if not setting.isdecimal() or not 1 <= int(setting) <= 512:
            raise GraderError("GRADER_THREADS must be a whole number from 1 to 512, such as 4.")
        return int(setting), int(setting)
    affinity = getattr(os, "sched_getaffinity", None)
    cores = min(len(affinity(0)) if affinity else os.cpu_count() or 1, 16)
    # Writing threads wait for each other at every token, so one busy core would stall them all.
    return cores, max(1, cores // 2)
