"""The numbers that were fitted to people's labels. `benchmarks/fit.py` makes them.

There are five sets, each fitted without a fifth of the prompts. Grading uses them all, and a
benchmark uses only the one that never saw its essays. data/NOTICE gives the corpora's terms.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

FILE = Path(__file__).parent / "data" / "models.npz"


@dataclass(frozen=True, eq=False)
class FittedModels:
    arrays: Mapping[str, NDArray[np.float32]]  # the first axis of each counts the sets
    _means: dict[str, NDArray[np.float64]] = field(default_factory=dict)

    def only(self, member: int) -> "FittedModels":
        return FittedModels({name: each[member : member + 1] for name, each in self.arrays.items()})

    def mean(self, name: str) -> NDArray[np.float64]:
        if name not in self._means:
            self._means[name] = np.asarray(self.arrays[name].mean(axis=0), np.float64)
        return self._means[name]

    def predict(self, name: str, values: ArrayLike) -> NDArray[np.float64]:
        """A weighted sum along the last axis. The last weight is the constant."""
        weights = self.mean(name)
        return np.asarray(np.asarray(values) @ weights[:-1] + weights[-1])


@cache
def load_models() -> FittedModels:
    with np.load(FILE) as saved:
        return FittedModels({name: saved[name] for name in saved.files})


@cache
def models_digest() -> str:
    """Of every file of fitted numbers."""
    fitted = b"".join(each.read_bytes() for each in sorted(FILE.parent.glob("*.npz")))
    return hashlib.sha256(fitted).hexdigest()[:12]
