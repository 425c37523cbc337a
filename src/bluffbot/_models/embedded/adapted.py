"""A model's weights with a low-rank adapter (LoRA) merged into them."""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from bluffbot._models.embedded.architectures import Weights
from bluffbot._models.embedded.graph import Floats


class AdaptedWeights(Weights):
    """The adapter holds NAME.up and NAME.down for each weight that it changes."""

    def __init__(self, folder: Path, adapter: Path) -> None:
        super().__init__(folder)
        self._factors = {name: part.astype(np.float32) for name, part in load_file(adapter).items()}

    def __getitem__(self, name: str) -> Floats:
        weight = super().__getitem__(name)
        if f"{name}.up" in self._factors:
            weight = weight + self._factors[f"{name}.up"] @ self._factors[f"{name}.down"]
        return weight
