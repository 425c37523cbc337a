"""The Llama and GPT-2 families as graphs.

A graph takes a flat run of new tokens, their positions, a cache of earlier keys and values, and a
mask that says which of those each token may see. So many texts can share one copy of a prompt.
"""

import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  Teaches numpy the bfloat16 that most weights come in.
import numpy as np
from onnx import TensorProto
from safetensors import safe_open

from bluffbot._models.embedded.graph import Floats, Graph
from bluffbot._models.embedded.shape import Shape, has_rope, rope_settings


class Weights:
    """A folder's safetensors, by name, without the "model." or "transformer." in front."""

    def __init__(self, folder: Path) -> None:
        self._places: dict[str, tuple[Path, str]] = {}
        for path in sorted(folder.glob("model*.safetensors")):
            with safe_open(path, framework="np") as file:
                for key in list(file.keys()):
                    name = key.removeprefix("model.").removeprefix("transformer.")
                    self._places[name] = path, key

    def __getitem__(self, name: str) -> Floats:
        path, key = self._places[name]
        # Opened anew each time, or the whole file would stay mapped in memory.
        with safe_open(path, framework="np") as file:
            return np.asarray(file.get_tensor(key), dtype=np.float32)

    def get(self, name: str) -> Floats | None:
        return self[name] if name in self._places else None


class Decoder:
    """What the families share. `build` reports each finished layer to `advance`."""

    embedding: str

    def __init__(self, graph: Graph, weights: Weights, config: Mapping[str, Any]) -> None:
        self.graph, self.weights, self.config = graph, weights, config
        self.shape = Shape.of(config)
        self.positions = graph.input("positions", "new", kind=TensorProto.INT64)
        self.mask = graph.input("mask", "new", "all")
        # How many of the mask's columns are cached tokens, and how many new.
        self._counts = graph.input("counts", 2, kind=TensorProto.INT64)

    def start(self, rows: str) -> str:
        raise NotImplementedError

    def layer(self, rows: str, index: int) -> str:
        raise NotImplementedError

    def finish(self, rows: str, head: Floats) -> str:
        raise NotImplementedError

    def build(self, advance: Callable[[], None]) -> None:
        graph = self.graph
        rows = self.start(graph.input("embedded", "new", self.shape.width))
        for index in range(self.shape.layers):
            rows = self.layer(rows, index)
            advance()
        rows = graph.op("Gather", rows, graph.input("wanted", "count", kind=TensorProto.INT64))
        head = self.weights.get("lm_head.weight")
        head = self.weights[self.embedding] if head is None else head
        graph.output("logits", self.finish(rows, head))

    def heads(self, rows: str) -> list[str]:
        """Queries, keys and values, each as (1, head, token, channel)."""
        graph, shape = self.graph, self.shape
        counts = [shape.heads, shape.cached_heads, shape.cached_heads]
        by_token = graph.reshape(rows, 1, -1, sum(counts), shape.head_width)
        return graph.split(graph.op("Transpose", by_token, perm=[0, 2, 1, 3]), counts, axis=1)

    def attend(self, queries: str, keys: str, values: str, index: int) -> str:
        graph, shape, op = self.graph, self.shape, self.graph.op
        cached = (shape.cached_heads, "cached", shape.head_width)
        old_keys = graph.input(f"keys_{index}", *cached)
        old_values = graph.input(f"values_{index}", *cached)
        graph.output(f"new_keys_{index}", keys)
        graph.output(f"new_values_{index}", values)
        # The heads that share their keys are stacked, so the cache is read once and never copied.
        queries = graph.reshape(queries, 1, shape.cached_heads, -1, shape.head_width)
        scale = 1 / math.sqrt(shape.head_width)
        scores = [
            op("FusedMatMul", queries, seen, alpha=scale, transB=1, domain="com.microsoft")
            for seen in (old_keys, keys)
        ]
        shares = op("Softmax", op("Add", op("Concat", *scores, axis=3), self.mask))
        on_old, on_new = graph.ops("Split", 2, shares, self._counts, axis=3)
        mixed = op("Add", op("MatMul", on_old, old_values), op("MatMul", on_new, values))
        by_head = graph.reshape(mixed, shape.heads, -1, shape.head_width)
        by_token = op("Transpose", by_head, perm=[1, 0, 2])
        return graph.reshape(by_token, -1, shape.heads * shape.head_width)


class Llama(Decoder):
    """Also SmolLM2, SmolLM3, Mistral, Qwen2 and Qwen3."""

    embedding = "embed_tokens.weight"

    def start(self, rows: str) -> str:
        graph, width = self.graph, self.shape.head_width
        group = self.shape.heads // self.shape.cached_heads
        self.mask = graph.op("Tile", self.mask, graph.constant([group, 1], np.int64))
        speeds = rope_settings(self.config)["rope_theta"] ** (-np.arange(0, width, 2) / width)
        steps = graph.reshape(graph.op("Cast", self.positions, to=TensorProto.FLOAT), -1, 1)
        angles = graph.op("Mul", steps, graph.constant(speeds))
        self._cos, self._sin = graph.op("Cos", angles), graph.op("Sin", angles)
        return rows

    def layer(self, rows: str, index: int) -> str:
        graph, op, at = self.graph, self.graph.op, f"layers.{index}"
        normed = self._norm(rows, self.weights[f"{at}.input_layernorm.weight"])
        projections = self._joined(*(f"{at}.self_attn.{part}_proj" for part in "qkv"))
        queries, keys, values = self.heads(graph.linear(normed, *projections))
        if has_rope(self.config, index):
            queries = self._place(queries, f"{at}.self_attn.q_norm")
            keys = self._place(keys, f"{at}.self_attn.k_norm")
        attended = self.attend(queries, keys, values, index)
        rows = op("Add", rows, graph.linear(attended, *self._joined(f"{at}.self_attn.o_proj")))
        normed = self._norm(rows, self.weights[f"{at}.post_attention_layernorm.weight"])
        rounded = graph.rounded(normed, self.shape.width)
        gate = graph.product(rounded, *self._joined(f"{at}.mlp.gate_proj"))
        up = graph.product(rounded, *self._joined(f"{at}.mlp.up_proj"))
        hidden = op("Mul", op("Mul", gate, op("Sigmoid", gate)), up)
        return op("Add", rows, graph.linear(hidden, *self._joined(f"{at}.mlp.down_proj")))

    def finish(self, rows: str, head: Floats) -> str:
        return self.graph.linear(self._norm(rows, self.weights["norm.weight"]), head)

    def _norm(self, rows: str, gain: Floats) -> str:
        epsilon = float(self.config.get("rms_norm_eps", 1e-6))
        scale = self.graph.constant(gain)
        return self.graph.op("SimplifiedLayerNormalization", rows, scale, axis=-1, epsilon=epsilon)

    def _joined(self, *projections: str) -> tuple[Floats, Floats | None]:
        """The weight and bias of the projections as one."""
        weight = np.concatenate([self.weights[f"{name}.weight"] for name in projections])
        biases = [self.weights.get(f"{name}.bias") for name in projections]
        present = [bias for bias in biases if bias is not None]
        return weight, np.concatenate(present) if present else None

    def _place(self, heads: str, norm: str) -> str:
        """Rotary position embedding, after the norm that Qwen3 puts on each head."""
        if (gain := self.weights.get(f"{norm}.weight")) is not None:
            heads = self._norm(heads, gain)
        # The angles are those of the new tokens alone, so the first token takes their first row.
        inputs = heads, self.graph.constant([0], np.int64), self._cos, self._sin
        return self.graph.op("RotaryEmbedding", *inputs, domain="com.microsoft")


class Gpt2(Decoder):
    embedding = "wte.weight"

    def start(self, rows: str) -> str:
        table = self.graph.constant(self.weights["wpe.weight"])
        return self.graph.op("Add", rows, self.graph.op("Gather", table, self.positions))

    def layer(self, rows: str, index: int) -> str:
        op, at = self.graph.op, f"h.{index}"
        projected = self._linear(self._norm(rows, f"{at}.ln_1"), f"{at}.attn.c_attn")
        queries, keys, values = self.heads(projected)
        attended = self.attend(queries, keys, values, index)
        rows = op("Add", rows, self._linear(attended, f"{at}.attn.c_proj"))
        hidden = self._linear(self._norm(rows, f"{at}.ln_2"), f"{at}.mlp.c_fc")
        hidden = op("FastGelu", hidden, domain="com.microsoft")
        return op("Add", rows, self._linear(hidden, f"{at}.mlp.c_proj"))

    def finish(self, rows: str, head: Floats) -> str:
        # A few channels of GPT-2's last norm are huge and add the same to every logit. Taking the
        # mean token out changes no probability, and moving the gain keeps them from the rounding.
        head = head - head.mean(axis=0)
        bias = head @ self.weights["ln_f.bias"]
        ones = self.graph.constant(np.ones(self.shape.width))
        rows = self.graph.op("LayerNormalization", rows, ones)
        return self.graph.linear(rows, head * self.weights["ln_f.weight"], bias)

    def _norm(self, rows: str, name: str) -> str:
        gain, shift = (self.graph.constant(self.weights[f"{name}.{x}"]) for x in ("weight", "bias"))
        epsilon = float(self.config.get("layer_norm_epsilon", 1e-5))
        return self.graph.op("LayerNormalization", rows, gain, shift, epsilon=epsilon)

    def _linear(self, rows: str, name: str) -> str:
        weights = self.weights
        return self.graph.linear(rows, weights[f"{name}.weight"].T, weights[f"{name}.bias"])
