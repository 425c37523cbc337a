"""What a language model must do, and a converted one doing it in ONNX Runtime, on the CPU."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from bluffbot._models.embedded.convert import EMBEDDING_FILE, GRAPH_FILE
from bluffbot._models.embedded.shape import Shape

Floats = NDArray[np.float32]

# In a mask, for a token that may not be seen.
HIDDEN = -30_000.0


class Network(Protocol):
    """A cache has the axes (2 * layer + 0 for keys or 1 for values, head, token, channel)."""

    runtime: str
    # An empty cache, which gives the shape.
    blank: Floats
    token_count: int

    def run(
        self,
        tokens: Sequence[int],
        positions: Sequence[int],
        mask: Floats,
        cache: Sequence[Floats],
        wanted: Sequence[int],
    ) -> tuple[Floats, Sequence[Floats]]:
        """The logits after the `wanted` tokens, and what all the tokens add to the cache.

        `mask` is added to the attention scores: a row per token, a column per cached then new one.
        """


class OnnxNetwork:
    def __init__(self, folder: Path, shape: Shape) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        if hasattr(os, "sched_getaffinity") and len(os.sched_getaffinity(0)) <= 4:
            options.intra_op_num_threads = len(os.sched_getaffinity(0))
        # Idle threads would otherwise spin, and take the cores from whatever else is running.
        options.add_session_config_entry("session.intra_op.spin_duration_us", "100")
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.enable_mem_pattern = False
        # CUDA lacks the graph's integer product, and DirectML forbids calls from two threads.
        providers = ["CPUExecutionProvider"]
        self._session = onnxruntime.InferenceSession(folder / GRAPH_FILE, options, providers)
        self.runtime = f"onnxruntime int8 {self._session.get_providers()[0]}"
        self._embedding = np.load(folder / EMBEDDING_FILE, mmap_mode="r")
        self.token_count = len(self._embedding)
        self._cached = [f"{kind}_{n}" for n in range(shape.layers) for kind in ("keys", "values")]
        self._outputs = ["logits", *(f"new_{name}" for name in self._cached)]
        self.blank: Floats = np.zeros(
            (2 * shape.layers, shape.cached_heads, 0, shape.head_width), np.float32
        )

    def run(
        self,
        tokens: Sequence[int],
        positions: Sequence[int],
        mask: Floats,
        cache: Sequence[Floats],
        wanted: Sequence[int],
    ) -> tuple[Floats, Sequence[Floats]]:
        inputs = dict(zip(self._cached, cache, strict=True)) | {
            "embedded": self._embedding[list(tokens)].astype(np.float32),
            "positions": np.array(positions, np.int64),
            "mask": mask,
            "counts": np.array([cache[0].shape[1], len(tokens)], np.int64),
            "wanted": np.array(wanted, np.int64),
        }
        logits, *added = self._session.run(self._outputs, inputs)
        return logits, [part[0] for part in added]
