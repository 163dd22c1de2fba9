"""The sentence encoder: all-MiniLM-L6-v2 on ONNX Runtime, fetched once and then used offline."""

import os
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.files.models import PinnedFile, PinnedModel, fetch

WEIGHTS = PinnedFile(
    "onnx/model_quantized.onnx",
    22_972_370,
    "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
)
TOKENIZER = PinnedFile(
    "tokenizer.json", 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
)
MODEL = PinnedModel(
    "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9", (WEIGHTS, TOKENIZER)
)
WIDTH = 384
WINDOW = 126  # it was trained on 128 tokens, two of which mark the ends
RECENT = 2048  # texts whose vectors are kept, as the reader asks for each again and again

Vectors = NDArray[np.float32]


class Encoder:
    """Safe to share between threads. Each call uses one core."""

    def __init__(self) -> None:
        folder = fetch(MODEL)
        self._tokenizer = load_tokenizer(folder / TOKENIZER.name)
        self._session = load_session(folder / WEIGHTS.name)
        self._start, self._end = self._tokenizer.encode("", padding=None).ids
        self._recent = lru_cache(RECENT)(lambda text: self._encode(text))

    def encode(self, texts: Sequence[str]) -> Vectors:
        """A row of length one for each text.

        Texts go through one at a time: the quantised model scales a whole batch together,
        so in a batch each vector would depend on its neighbours.
        """
        return np.array([self._recent(text) for text in texts], np.float32).reshape(-1, WIDTH)

    def _encode(self, text: str) -> Vectors:
        tokens = token_ids(self._tokenizer, text)
        windows = np.array_split(np.array(tokens, np.int64), max(1, -(-len(tokens) // WINDOW)))
        return unit(np.sum([self._states(window).sum(axis=0) for window in windows], axis=0))

    def _states(self, tokens: NDArray[np.int64]) -> Vectors:
        ids = np.array([[self._start, *tokens, self._end]], np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        states: Vectors = self._session.run(None, inputs)[0][0]
        return states


def load_tokenizer(path: Path) -> Any:
    from tokenizers import Tokenizer

    return Tokenizer.from_file(str(path)).compile()


def load_session(model: Path) -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # each session would keep its own
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def token_ids(tokenizer: Any, text: str) -> list[int]:
    """A "[SEP]" that a student typed is text, like any other."""
    found = tokenizer.encode(
        text.encode("utf-8", "replace").decode(),
        add_special_tokens=False,
        encode_special_tokens=True,
        padding=None,
        truncation=None,
    )
    return list(found.ids)


@cache
def load_encoder() -> Encoder:
    return Encoder()


def unit(vector: Vectors) -> Vectors:
    return vector / max(float(np.linalg.norm(vector)), 1e-9)
