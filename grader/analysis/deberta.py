"""DeBERTa-v3, quantised, on ONNX Runtime: xsmall encodes paragraphs, and base is the reader's body.

The graphs are made from the published safetensors at each start.
Its arithmetic is that of He and others (2021), "DeBERTa": attention adds up content to content,
content to relative position, and relative position to content.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from grader.analysis.encoder import Vectors, load_session, load_tokenizer, token_ids
from grader.analysis.quantising import Array, Linear, coarse
from grader.files.models import PinnedFile, PinnedModel, fetch

WEIGHTS = PinnedFile(
    "model.safetensors",
    283_353_172,
    "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
)
TOKENIZER = PinnedFile(
    "tokenizer.json", 8_656_624, "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964"
)
MODEL = PinnedModel(
    "cross-encoder/nli-deberta-v3-xsmall",
    "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    (WEIGHTS, TOKENIZER),
)
LAYERS = 12
ENCODER_LAYERS = 9  # the last ones serve the task that the model was tuned for
WIDTH = 384
HEAD = 64  # the width of each attention head
LONGEST = 256  # tokens read at a time, with the two that mark the ends
OPENING = 3  # tokens
STATE = 3 * WIDTH  # of a sentence: the mean of its tokens, that of its opening, and their peak

START, END, UNKNOWN = 1, 2, 3
_BUCKETS, _POSITIONS, _EPSILON = 256, 512, 1e-7
_SCALE = (3 * HEAD) ** -0.5

_HEADER = '<ir_version: 10, opset_import: ["": 20, "com.microsoft": 1]>'
_EMBEDDING = """embedding (float[N, W] tokens) => (float[N, W] states) {
    states = LayerNormalization<epsilon = 1e-7>(tokens, gain, shift)
}"""
# `near` picks the relative positions that a text of this length has; `apart` is each pair's.
_LAYER = """layer (float[N, $width] tokens, int64[1] near, int64[1] far, int64[H, N, N] apart)
=> (float[N, $width] states) {
    $qkv
    cut = Reshape(qkv, by_head)
    turned = Transpose<perm = [1, 0, 2]>(cut)
    q, k, v = Split<axis = 0, num_outputs = 3>(turned)
    pk = Slice(position_keys, near, far, last_axis)
    pq = Slice(position_queries, near, far, last_axis)
    c2c = com.microsoft.FusedMatMul<transB = 1>(q, k)
    qp = MatMul(q, pk)
    c2p = GatherElements<axis = 2>(qp, apart)
    kp = MatMul(k, pq)
    pc = GatherElements<axis = 2>(kp, apart)
    p2c = Transpose<perm = [0, 2, 1]>(pc)
    scores = Sum(c2c, c2p, p2c)
    shares = Softmax<axis = -1>(scores)
    seen = MatMul(shares, v)
    back = Transpose<perm = [1, 0, 2]>(seen)
    joined = Reshape(back, by_token)
    $out
    added = Add(out, tokens)
    mid = LayerNormalization<epsilon = 1e-7>(added, mid_gain, mid_shift)
    $up
    bent = com.microsoft.Gelu(up)
    $down
    summed = Add(down, mid)
    states = LayerNormalization<epsilon = 1e-7>(summed, gain, shift)
}"""


class Deberta:
    """Safe to share between threads. Each call uses one core."""

    def __init__(
        self, model: PinnedModel, layers: int, linear: Linear, changes: Mapping[str, Array]
    ) -> None:
        """`changes` are what fine-tuning added: to a matrix, its `.up` times its `.down`."""
        path = fetch(model) / WEIGHTS.name

        def tensor(name: str) -> Array:
            # Opened each time, so that what has been read does not stay in memory.
            found = np.asarray(open_weights(path).get_tensor(name), np.float32)
            if f"{name}.up" in changes:
                found += changes[f"{name}.up"].astype(np.float64) @ changes[f"{name}.down"]
            return found

        # The embeddings, 197 MB, stay on the disk, and a row is read when it is needed.
        table = open_weights(path).get_slice("deberta.embeddings.word_embeddings.weight")
        self._row = lru_cache(maxsize=4096)(lambda token: table[token : token + 1])
        gain, shift = (tensor(f"deberta.embeddings.LayerNorm.{p}") for p in ("weight", "bias"))
        self._embedding = _session(_EMBEDDING, {"gain": gain, "shift": shift})
        # A session for each layer, as making one takes several copies of its weights.
        positions = relative_positions(tensor)
        self._layers = [_layer(tensor, at, positions, linear) for at in range(layers)]

    def encode(self, ids: Sequence[int]) -> Array:
        """A row for each token."""
        rows = np.concatenate([self._row(each) for each in ids], dtype=np.float32)
        [states], distances = self._embedding.run(None, {"tokens": rows}), _distances(*rows.shape)
        for layer in self._layers:
            [states] = layer.run(None, {"tokens": states, **distances})
        return np.asarray(states)

    def states(self, paragraph: Sequence[str]) -> Vectors:
        """A row for each sentence. Nothing outside its paragraph can change it."""
        sentences = [tokens_of(each) for each in paragraph]
        tokens = [token for each in sentences for token in each]
        ends = np.cumsum([len(each) for each in sentences])
        rows, waiting, done = [], np.zeros((0, WIDTH), np.float32), 0
        for window in _windows(ends):
            waiting = np.concatenate([waiting, self.encode([START, *tokens[window], END])[1:-1]])
            while done < len(ends) and ends[done] <= window.stop:
                its, waiting = np.split(waiting, [len(sentences[done])])
                rows.append(np.hstack([its.mean(0), its[:OPENING].mean(0), its.max(0)]))
                done += 1
        return np.array(rows, np.float32)


@cache
def load_deberta() -> Deberta:
    fetch(MODEL)
    with ThreadPoolExecutor(1) as beside:
        beside.submit(_tokenizer)  # half a second, which needs no lock of Python's
        return Deberta(MODEL, ENCODER_LAYERS, coarse, {})


def open_weights(path: Path) -> Any:
    from safetensors import safe_open

    return safe_open(path, "np")


def tokens_of(text: str) -> list[int]:
    return token_ids(_tokenizer(), text) or [UNKNOWN]


@cache
def _tokenizer() -> Any:
    return load_tokenizer(fetch(MODEL) / TOKENIZER.name)


def _windows(ends: Array) -> Iterator[slice]:
    """As few as will do, of about the same size, and cut between sentences where that can be."""
    start, room = 0, LONGEST - 2
    while left := ends[-1] - start:
        even = start + left / -(-left // room)
        cuts = ends[(ends > start) & (ends <= start + room)]
        end = int(cuts[abs(cuts - even).argmin()] if len(cuts) else even)
        yield slice(start, end)
        start = end


def _session(graph: str, numbers: Mapping[str, Array]) -> Any:
    from onnx import numpy_helper, parser

    model = parser.parse_model(_HEADER + graph)
    model.graph.initializer.extend(numpy_helper.from_array(v, k) for k, v in numbers.items())
    with TemporaryDirectory() as folder:  # a session that is made from bytes keeps a copy of them
        (path := Path(folder, "layer.onnx")).write_bytes(model.SerializeToString())
        return load_session(path)


def _distances(length: int, width: int) -> dict[str, Array]:
    places = np.arange(length, dtype=np.int64)
    apart = places[:, None] - places + length - 1
    return {
        "near": np.array([LONGEST - length], np.int64),
        "far": np.array([LONGEST + length - 1], np.int64),
        "apart": np.tile(apart, (width // HEAD, 1, 1)),
    }


def relative_positions(tensor: Callable[[str], Array]) -> Array:
    """A row for each distance, from 1 - LONGEST up. Far distances share rows, on a log scale."""
    distance, half = np.arange(1 - LONGEST, LONGEST), _BUCKETS // 2
    size = np.maximum(abs(distance), half)
    logged = np.ceil(np.log(size / half) / np.log((_POSITIONS - 1) / half) * (half - 1)) + half
    bucket = np.where(abs(distance) <= half, distance, np.sign(distance) * logged).astype(int)
    rows = tensor("deberta.encoder.rel_embeddings.weight")[bucket + _BUCKETS]
    rows = (rows - rows.mean(1, keepdims=True)) / np.sqrt(rows.var(1, keepdims=True) + _EPSILON)
    gain, shift = (tensor(f"deberta.encoder.LayerNorm.{part}") for part in ("weight", "bias"))
    return np.asarray(rows * gain + shift, np.float32)


def _layer(tensor: Callable[[str], Array], number: int, positions: Array, linear: Linear) -> Any:
    def part(name: str) -> tuple[Array, Array]:
        stem = f"deberta.encoder.layer.{number}.{name}"
        return tensor(f"{stem}.weight").T, tensor(f"{stem}.bias")

    def by_head(weight: Array, bias: Array) -> Array:
        # In single precision the sums depend on numpy's threads, and quantising magnifies that.
        rows = (positions.astype(np.float64) @ weight + bias).astype(np.float32)
        return np.asarray(rows.T.reshape(-1, HEAD, len(rows)))

    query, key, value = (part(f"attention.self.{each}_proj") for each in ("query", "key", "value"))
    query = (query[0] * _SCALE, query[1] * _SCALE)
    weights, biases = zip(query, key, value, strict=True)
    nodes = {
        "qkv": linear("qkv", "tokens", np.hstack(weights), np.hstack(biases)),
        "out": linear("out", "joined", *part("attention.output.dense")),
        "up": linear("up", "mid", *part("intermediate.dense")),
        "down": linear("down", "bent", *part("output.dense")),
    }
    width = positions.shape[1]
    numbers = {name: each for _, own in nodes.values() for name, each in own.items()} | {
        "by_head": np.array([-1, 3 * width // HEAD, HEAD], np.int64),
        "by_token": np.array([-1, width], np.int64),
        "last_axis": np.array([2], np.int64),
        "position_keys": by_head(*key),
        "position_queries": by_head(*query)[:, :, ::-1],
    }
    numbers["mid_gain"], numbers["mid_shift"] = part("attention.output.LayerNorm")
    numbers["gain"], numbers["shift"] = part("output.LayerNorm")
    texts = {name: text for name, (text, _) in nodes.items()}
    return _session(Template(_LAYER).substitute(texts, width=width), numbers)
