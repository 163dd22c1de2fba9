"""Fine-tune the small reader, and write grader/analysis/data/reader.npz.

    python benchmarks/fit_reader.py CORPORA LABELLED [--passes 2] [--threads 2]

It needs PyTorch, which grading does not. reader_data.py says what is held out.
"""

import argparse
import random
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from reader_data import Example, examples
from remembering import remember_encodings
from sklearn.linear_model import LogisticRegression
from torch import nn
from torch.nn import functional

from grader.analysis import deberta
from grader.analysis.deberta import LAYERS, LONGEST
from grader.analysis.reader import FILE, MODEL, WEIGHTS, likeness, model_input
from grader.files.models import fetch
from grader.text.numbers import sigmoid

WIDTH, HEADS = 768, 12
FROZEN = 4  # layers, from the first
RANK = 16  # of the change to each matrix, as in Hu and others (2021), "LoRA"
RATES = {"head.pooler": 3e-5, "head.passage": 1e-4, "head": 1e-3, "deberta": 4e-4}  # first match
WARM_UP, BATCH = 0.02, 16
FOR_SENTENCES = 0.5  # the weight of their loss, beside the passage's
HALF = torch.cpu._is_avx512_bf16_supported()


class Model(nn.Module):
    """The arithmetic of analysis/deberta.py, for a batch."""

    def __init__(self) -> None:
        super().__init__()
        saved = deberta.open_weights(fetch(MODEL) / WEIGHTS.name)
        published = {name: torch.tensor(saved.get_tensor(name)).float() for name in saved.keys()}  # noqa: SIM118
        self.positions = torch.tensor(deberta.relative_positions(lambda n: published[n].numpy()))
        self.tuned = {name: nn.Parameter(each) for name, each in _start(published).items()}
        self.all = nn.ParameterList(self.tuned.values())
        self.weights = self.tuned | {
            name: each.bfloat16() if HALF and "LayerNorm" not in name else each
            for name, each in published.items()
        }

    def forward(self, ids: torch.Tensor, pooling: torch.Tensor) -> tuple[torch.Tensor, ...]:
        """The log odds for each passage, and for each of its sentences."""
        length = ids.shape[1]
        positions = self.positions[LONGEST - length : LONGEST + length - 1]
        padding = ((ids == 0)[:, None, :] * -1e4).bfloat16()
        x = self.weights["deberta.embeddings.word_embeddings.weight"][ids]
        x = self._norm("deberta.embeddings", x)
        for at in range(LAYERS):
            x = self._layer(f"deberta.encoder.layer.{at}", x, positions, padding)
        pooled = self._linear("head.pooler", x[:, 0])
        passage = self._linear("head.passage", pooled * torch.sigmoid(1.702 * pooled))
        return passage[:, 0].float(), self._linear("head.sentence", pooling @ x)[..., 0].float()

    def _layer(self, name, x, positions, padding):
        def by_head(part: str, rows: torch.Tensor) -> torch.Tensor:
            projected = self._linear(f"{name}.attention.self.{part}_proj", rows)
            return projected.unflatten(-1, (HEADS, -1)).movedim(-2, 0).contiguous()

        query, key, value = (by_head(part, x) for part in ("query", "key", "value"))
        to_position = _by_distance(query, by_head("key", positions.flip(0)))
        from_position = _by_distance(key, by_head("query", positions)).mT
        scores = (query @ key.mT + to_position + from_position) * (3 * WIDTH / HEADS) ** -0.5
        seen = ((scores + padding).softmax(-1) @ value).movedim(0, 2).flatten(2)
        x = self._norm(
            f"{name}.attention.output", x + self._linear(f"{name}.attention.output.dense", seen)
        )
        wide = functional.gelu(self._linear(f"{name}.intermediate.dense", x))
        return self._norm(f"{name}.output", x + self._linear(f"{name}.output.dense", wide))

    def _linear(self, name: str, x: torch.Tensor) -> torch.Tensor:
        rows = x.flatten(0, -2)
        found = functional.linear(
            rows, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        )
        if f"{name}.weight.up" in self.tuned:
            narrow = rows @ self.tuned[f"{name}.weight.down"].T
            found = torch.addmm(found, narrow, self.tuned[f"{name}.weight.up"].T)
        return found.unflatten(0, x.shape[:-1])

    def _norm(self, name: str, x: torch.Tensor) -> torch.Tensor:
        gain, shift = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(x, (WIDTH,), gain, shift, 1e-7)


def _start(published: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    """All that is trained, set so that it reads as the published model does."""
    tuned, start = tuple(f"deberta.encoder.layer.{at}." for at in range(FROZEN, LAYERS)), {}
    for name, each in published.items():
        if name.startswith(tuned) and each.ndim == 2:
            start[f"{name}.down"] = torch.randn(RANK, each.shape[1]) / each.shape[1] ** 0.5
            start[f"{name}.up"] = torch.zeros(each.shape[0], RANK)
    for part in ("weight", "bias"):
        entailed, not_entailed = published[f"classifier.{part}"]
        start[f"head.pooler.{part}"] = published[f"pooler.dense.{part}"]
        start[f"head.passage.{part}"] = (entailed - not_entailed)[None] / 2
    return start | {
        "head.sentence.weight": torch.zeros(1, WIDTH),
        "head.sentence.bias": torch.zeros(1),
        "head.likeness": torch.tensor([[1.5, 0.5, 0.3], [1.5, 0, 1]]),
        "head.sentence.likeness": torch.tensor([3.0]),
    }


def _by_distance(tokens: torch.Tensor, distances: torch.Tensor) -> torch.Tensor:
    """Each token against its distance to every other. Skewing the rows is quicker than a gather."""
    heads, batch, length, _ = tokens.shape
    every = (tokens.flatten(1, 2) @ distances.mT).view(heads, batch, -1)
    return every[..., length - 1 : -1].unflatten(-1, (length, -1))[..., :length]


def batches(found: list[Example], rng: random.Random) -> list[list[Example]]:
    """Of about one length each, as padding costs as much as text."""
    lengths = {each: len(_input(each)[0]) + 8 * rng.random() for each in found}
    ordered = sorted(found, key=lengths.get)
    cut = [ordered[at : at + BATCH] for at in range(0, len(ordered), BATCH)]
    return rng.sample(cut, len(cut))


def _input(example: Example) -> tuple[list[int], list[slice]]:
    return model_input([text for text, _ in example.sentences()], example.query)


def _likeness(example: Example) -> tuple[np.ndarray, np.ndarray]:
    return likeness([text for text, _ in example.sentences()], example.query)


def predict(model: Model, batch: list[Example]) -> tuple[torch.Tensor, ...]:
    inputs = [_input(each) for each in batch]
    length = -(-max(len(ids) for ids, _ in inputs) // 8) * 8  # few shapes, so kernels are reused
    ids = torch.tensor([ids + [0] * (length - len(ids)) for ids, _ in inputs])
    pooling = torch.zeros(len(batch), max(len(places) for _, places in inputs), length)
    for row, (_, places) in enumerate(inputs):
        for at, place in enumerate(places):
            pooling[row, at, place] = 1 / (place.stop - place.start)
    with torch.autocast("cpu", torch.bfloat16, HALF):
        passages, sentences = model(ids, pooling)
    alike = [_likeness(each) for each in batch]
    weights = model.tuned["head.likeness"][[int(each.query.is_point) for each in batch]]
    whole = (torch.tensor(np.array([each for each, _ in alike])) * weights).sum(1)
    each = nn.utils.rnn.pad_sequence([torch.tensor(each) for _, each in alike], batch_first=True)
    return passages + whole, sentences + each * model.tuned["head.sentence.likeness"]


def loss(model: Model, batch: list[Example]) -> torch.Tensor:
    passages, sentences = predict(model, batch)
    wanted, weights = torch.zeros_like(sentences), torch.zeros_like(sentences)
    for row, example in enumerate(batch):
        for at, (_, label) in enumerate(own := example.sentences()):
            if label is not None:
                wanted[row, at], weights[row, at] = label, FOR_SENTENCES / len(own) ** 0.5
    entropy = functional.binary_cross_entropy_with_logits
    whole = entropy(passages, torch.tensor([float(each.label) for each in batch]))
    return whole + entropy(sentences, wanted, weights, reduction="sum") / len(batch)


@torch.no_grad()
def log_odds_of(model: Model, found: list[Example]) -> dict[Example, float]:
    return {
        each: log_odds
        for batch in batches(found, random.Random(0))
        for each, log_odds in zip(batch, predict(model, batch)[0].tolist(), strict=True)
    }


def calibration(held_out: dict[Example, float], *, of_points: bool) -> np.ndarray:
    """Weights for the log odds and each likeness, and a constant."""
    found = [each for each in held_out if each.query.is_point == of_points]
    rows = [[held_out[each], *_likeness(each)[0]] for each in found]
    labels = np.array([each.label for each in found])
    # A label between 0 and 1 is part of a yes and part of a no.
    classes, shares = np.repeat([1, 0], len(found)), np.hstack([labels, 1 - labels])
    fit = LogisticRegression(C=10).fit(rows * 2, classes, sample_weight=shares)
    return np.append(fit.coef_[0], fit.intercept_)


def report(held_out: dict[Example, float]) -> None:
    pairs = defaultdict(list)
    for each, log_odds in held_out.items():
        pairs[each.source].append((each.label, sigmoid(log_odds)))
    for source, found in sorted(pairs.items()):
        labels, read = np.array(found).T
        r = np.corrcoef(labels, read)[0, 1] if labels.any() else np.nan
        print(
            f"{source}: {len(found)} pairs, r {r:.3f}; "
            f"of those labelled 0, {(read[labels == 0] > 0.25).mean():.0%} are read over 0.25"
        )


def save(model: Model, held_out: dict[Example, float], path: Path) -> None:
    both = [calibration(held_out, of_points=each) for each in (False, True)]
    arrays = {"head.calibration": np.array(both, np.float32)}
    arrays |= {name: each.detach().half().numpy() for name, each in model.tuned.items()}
    np.savez_compressed(path, **arrays)


def rates(model: Model, done: float) -> list[float]:
    """For each parameter, when this share of the training is done."""
    peaks = (next(r for k, r in RATES.items() if name.startswith(k)) for name in model.tuned)
    return [peak * min(done / WARM_UP, 1 - done) for peak in peaks]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("labelled", type=Path)
    parser.add_argument("--passes", type=int, default=2)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--output", type=Path, default=FILE)
    parser.add_argument("--cache", type=Path, default=":memory:", help="for the encoder's work")
    options, rng = parser.parse_args(), random.Random(0)
    remember_encodings(options.cache)
    torch.set_num_threads(options.threads)
    torch.manual_seed(0)
    model, folders, started = Model(), (options.corpora, options.labelled), time.monotonic()
    held_out = examples(*folders, rng, tuning=True)
    groups = [{"params": [each]} for each in model.tuned.values()]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
    for passes in range(options.passes):
        one_pass = batches(examples(*folders, rng, tuning=False), rng)
        for step, batch in enumerate(one_pass, 1):
            done = (passes + step / len(one_pass)) / options.passes
            for group, rate in zip(optimiser.param_groups, rates(model, done), strict=True):
                group["lr"] = rate
            loss(model, batch).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
            if step % 50 == 0:
                print(f"{done:.1%} done in {time.monotonic() - started:.0f} s", flush=True)
    read = log_odds_of(model, held_out)
    save(model, read, options.output)
    report(read)


if __name__ == "__main__":
    main()
