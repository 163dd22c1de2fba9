"""DeBERTa-v3-xsmall, quantised, on ONNX Runtime: the paragraph encoder, and the reader's body.

The graph is made from the published safetensors at each start, which takes a fraction of a second.
Its arithmetic is that of He and others (2021), "DeBERTa": attention adds up content to content,
content to relative position, and relative position to content.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.analysis.encoder import Vectors, load_session, load_tokenizer, token_ids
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
HEADS = 6
LONGEST = 256  # tokens read at a time, with the two that mark the ends
OPENING = 3  # tokens
STATE = 3 * WIDTH  # of a sentence: the mean of its tokens, that of its opening, and their peak

START, END, UNKNOWN = 1, 2, 3
_BUCKETS, _POSITIONS, _EPSILON = 256, 512, 1e-7
_SCALE = (3 * WIDTH / HEADS) ** -0.5

Array = NDArray[Any]

# `near` picks the relative positions that a text of this length has; `apart` is each pair's.
_GRAPH = """<ir_version: 10, opset_import: ["": 20, "com.microsoft": 1]>
deberta (float[N, {width}] tokens, int64[1] near, int64[1] far, int64[{heads}, N, N] apart)
=> (float[N, {width}] x{last}) {{
    x0 = LayerNormalization<epsilon = {epsilon}>(tokens, gain, shift)
    {layers}
}}"""
_LAYER = """
    qkv# = com.microsoft.DynamicQuantizeMatMul(IN, qkv_w#, qkv_s#, "", qkv_b#)
    cut# = Reshape(qkv#, by_head)
    turned# = Transpose<perm = [1, 0, 2]>(cut#)
    q#, k#, v# = Split<axis = 0, num_outputs = 3>(turned#)
    pk# = Slice(position_keys#, near, far, last_axis)
    pq# = Slice(position_queries#, near, far, last_axis)
    c2c# = com.microsoft.FusedMatMul<transB = 1>(q#, k#)
    qp# = MatMul(q#, pk#)
    c2p# = GatherElements<axis = 2>(qp#, apart)
    kp# = MatMul(k#, pq#)
    pc# = GatherElements<axis = 2>(kp#, apart)
    p2c# = Transpose<perm = [0, 2, 1]>(pc#)
    scores# = Sum(c2c#, c2p#, p2c#)
    shares# = Softmax<axis = -1>(scores#)
    seen# = MatMul(shares#, v#)
    back# = Transpose<perm = [1, 0, 2]>(seen#)
    joined# = Reshape(back#, by_token)
    out# = com.microsoft.DynamicQuantizeMatMul(joined#, out_w#, out_s#, "", out_b#)
    added# = Add(out#, IN)
    mid# = LayerNormalization<epsilon = EPSILON>(added#, mid_gain#, mid_shift#)
    up# = com.microsoft.DynamicQuantizeMatMul(mid#, up_w#, up_s#, "", up_b#)
    bent# = com.microsoft.Gelu(up#)
    down# = com.microsoft.DynamicQuantizeMatMul(bent#, down_w#, down_s#, "", down_b#)
    summed# = Add(down#, mid#)
    x# = LayerNormalization<epsilon = EPSILON>(summed#, gain#, shift#)
"""


class Deberta:
    """Safe to share between threads. Each call uses one core."""

    def __init__(self, layers: int, changes: Mapping[str, Array]) -> None:
        """`changes` are what fine-tuning added to the published weights."""
        weights = published_weights()

        def tensor(name: str) -> Array:
            return np.asarray(weights.get_tensor(name) + changes.get(name, 0), np.float32)

        # The 197 MB of embeddings stay on the disk, and a row is read when it is needed.
        table = weights.get_slice("deberta.embeddings.word_embeddings.weight")
        self._embedding = lru_cache(maxsize=4096)(lambda token: table[token : token + 1])
        self._session = load_session(_graph(tensor, layers))

    def encode(self, ids: Sequence[int]) -> Array:
        """A row for each token."""
        rows = [self._embedding(each) for each in ids]
        return np.asarray(self._session.run(None, _inputs(np.concatenate(rows)))[0])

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
        return Deberta(ENCODER_LAYERS, {})


def published_weights() -> Any:
    from safetensors import safe_open

    return safe_open(fetch(MODEL) / WEIGHTS.name, "np")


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


def _graph(tensor: Callable[[str], Array], last: int) -> bytes:
    from onnx import numpy_helper, parser

    layers = range(1, last + 1)
    steps = (_LAYER.replace("IN", f"x{at - 1}").replace("#", str(at)) for at in layers)
    model = parser.parse_model(
        _GRAPH.format(
            width=WIDTH,
            heads=HEADS,
            epsilon=_EPSILON,
            last=last,
            layers="".join(steps).replace("EPSILON", str(_EPSILON)),
        )
    )
    numbers = {
        "gain": tensor("deberta.embeddings.LayerNorm.weight"),
        "shift": tensor("deberta.embeddings.LayerNorm.bias"),
        "by_head": np.array([-1, 3 * HEADS, WIDTH // HEADS], np.int64),
        "by_token": np.array([-1, WIDTH], np.int64),
        "last_axis": np.array([2], np.int64),
    }
    positions = relative_positions(tensor)
    for at in layers:
        numbers |= {f"{name}{at}": each for name, each in _layer(tensor, at, positions).items()}
    model.graph.initializer.extend(numpy_helper.from_array(v, k) for k, v in numbers.items())
    return bytes(model.SerializeToString())


def _inputs(embedded: Array) -> dict[str, Array]:
    length = len(embedded)
    places = np.arange(length, dtype=np.int64)
    apart = places[:, None] - places + length - 1
    return {
        "tokens": embedded,
        "near": np.array([LONGEST - length], np.int64),
        "far": np.array([LONGEST + length - 1], np.int64),
        "apart": np.tile(apart, (HEADS, 1, 1)),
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


def _layer(tensor: Callable[[str], Array], number: int, positions: Array) -> dict[str, Array]:
    def part(name: str) -> tuple[Array, Array]:
        stem = f"deberta.encoder.layer.{number - 1}.{name}"
        return tensor(f"{stem}.weight").T, tensor(f"{stem}.bias")

    def by_head(weight: Array, bias: Array) -> Array:
        # In single precision the sums depend on numpy's threads, and quantising magnifies that.
        rows = (positions.astype(np.float64) @ weight + bias).astype(np.float32)
        return np.asarray(rows.T.reshape(HEADS, WIDTH // HEADS, -1))

    query, key, value = (part(f"attention.self.{each}_proj") for each in ("query", "key", "value"))
    query = (query[0] * _SCALE, query[1] * _SCALE)
    weights, biases = zip(query, key, value, strict=True)
    found = {
        "position_keys": by_head(*key),
        "position_queries": by_head(*query)[:, :, ::-1],
        **_quantised("qkv", np.hstack(weights), np.hstack(biases)),
        **_quantised("out", *part("attention.output.dense")),
        **_quantised("up", *part("intermediate.dense")),
        **_quantised("down", *part("output.dense")),
    }
    found["mid_gain"], found["mid_shift"] = part("attention.output.LayerNorm")
    found["gain"], found["shift"] = part("output.LayerNorm")
    return found


def _quantised(name: str, weight: Array, bias: Array) -> dict[str, Array]:
    """Seven bits, since with eight the sums overflow on processors that have only AVX2."""
    scale = abs(weight).max(axis=0) / 63
    whole = np.rint(weight / scale).astype(np.int8)
    return {f"{name}_w": whole, f"{name}_s": scale, f"{name}_b": bias}
