"""Training the network in grader/analysis/argument.py. fit.py runs this."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from labelled import POSITION
from torch import nn
from torch.nn import functional

DENSE, HIDDEN = 128, 64
EPOCHS, BATCH = 5, 16
LEARNING_RATE, DECAY = 2.5e-3, 0.1
DROPOUT = 0.3
CHOICE = 2.0  # the weight of picking the thesis out of its essay, beside one sentence's labels


@dataclass(frozen=True)
class Example:
    states: np.ndarray
    places: np.ndarray
    labels: np.ndarray


class Network(nn.Module):
    def __init__(self, states: int, places: int, roles: int) -> None:
        super().__init__()
        self.dense = nn.Linear(states, DENSE)
        self.gru = nn.GRU(DENSE + places, HIDDEN, batch_first=True, bidirectional=True)
        self.out = nn.Linear(2 * HIDDEN + DENSE, roles)

    def forward(self, states: torch.Tensor, places: torch.Tensor) -> torch.Tensor:
        kept = (torch.rand(len(states), 1, states.shape[2]) > DROPOUT) / (1 - DROPOUT)
        dense = functional.dropout(torch.relu(self.dense(states * kept)), DROPOUT)
        context, _ = self.gru(torch.cat([dense, places], 2))
        return self.out(torch.cat([context, dense], 2))


def train(examples: Sequence[Example], seed: int) -> dict[str, np.ndarray]:
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    chance = np.random.default_rng(seed)
    sample = np.vstack([each.states for each in examples[::5]]).astype(np.float32)
    mean, deviation = sample.mean(axis=0), sample.std(axis=0)
    first = examples[0]
    network = Network(len(mean), first.places.shape[1], first.labels.shape[1])
    batches = [batch for _ in range(EPOCHS) for batch in _batches(examples, chance)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, total_steps=len(batches), pct_start=0.15
    )
    for batch in batches:
        states, places, labels = (
            torch.from_numpy(np.stack([getattr(each, name) for each in batch])).float()
            for name in ("states", "places", "labels")
        )
        states = states.sub_(torch.from_numpy(mean)).div_(torch.from_numpy(deviation))
        optimiser.zero_grad()
        _loss(network(states, places), labels).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2)
        optimiser.step()
        schedule.step()
    return _numbers(network, mean, deviation)


def _batches(examples: Sequence[Example], chance: np.random.Generator) -> list[list[Example]]:
    """Each holds essays of one length, so that none needs padding."""
    alike = defaultdict(list)
    for at in chance.permutation(len(examples)):
        alike[len(examples[at].labels)].append(examples[at])
    found = [each[at : at + BATCH] for each in alike.values() for at in range(0, len(each), BATCH)]
    return [found[at] for at in chance.permutation(len(found))]


def _loss(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    loss = functional.binary_cross_entropy_with_logits(logits, labels, reduction="sum")
    thesis = labels[..., POSITION] > 0
    chosen = logits[..., POSITION].log_softmax(1).masked_fill(~thesis, -1e4).logsumexp(1)
    return (loss - CHOICE * chosen[thesis.any(1)].sum()) / (20 * BATCH)


def _numbers(network: Network, mean: np.ndarray, deviation: np.ndarray) -> dict[str, np.ndarray]:
    found = {name: each.detach().numpy().T for name, each in network.named_parameters()}
    dense = found["dense.weight"] / deviation[:, None]
    numbers = {
        "dense": dense,
        "dense_bias": found["dense.bias"] - mean @ dense,
        "out": found["out.weight"],
        "out_bias": found["out.bias"],
    }
    for way, ending in (("forward", "l0"), ("backward", "l0_reverse")):
        for name, short in (("in", "ih"), ("state", "hh")):
            numbers[f"{way}_{name}"] = found[f"gru.weight_{short}_{ending}"]
            numbers[f"{way}_{name}_bias"] = found[f"gru.bias_{short}_{ending}"]
    return numbers
