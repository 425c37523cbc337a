"""Converts a language model's safetensors to 8 bits."""

import hashlib
import json
from pathlib import Path
from typing import Any

import numpy as np

from bluffbot._base.console import make_console, progress_bar
from bluffbot._base.errors import ModelError
from bluffbot._models.copies import kept_copy
from bluffbot._models.embedded.shape import Shape, is_convertible

GRAPH_FILE = "graph.onnx"
EMBEDDING_FILE = "embedding.npy"


def read_config(source: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((source / "config.json").read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise ModelError(
            f"{source} has no readable config.json. Name a folder that holds a Hugging Face model."
        ) from error


def can_convert(source: Path) -> bool:
    return is_convertible(read_config(source)) and any(source.glob("model*.safetensors"))


def converted_folder(
    model: str, source: Path, adapter: Path | None = None, *, progress: bool
) -> Path:
    variant = f"-{hashlib.sha256(adapter.read_bytes()).hexdigest()[:8]}" if adapter else ""
    return kept_copy(
        model, source, lambda draft: _convert(model, source, adapter, draft, progress), variant
    )


def _convert(model: str, source: Path, adapter: Path | None, draft: Path, progress: bool) -> None:
    from bluffbot._models.embedded.adapted import AdaptedWeights
    from bluffbot._models.embedded.architectures import Gpt2, Llama, Weights
    from bluffbot._models.embedded.graph import WEIGHTS_FILE, Graph

    config = read_config(source)
    weights = AdaptedWeights(source, adapter) if adapter else Weights(source)
    family = Gpt2 if config["model_type"] == "gpt2" else Llama
    bar = progress_bar()
    bar.disable |= not progress
    if progress:
        what = f"{model} with its adapter" if adapter else model
        make_console(stderr=True).print(f"Converting {what} to 8 bits, just once.", soft_wrap=True)
    with bar, (draft / WEIGHTS_FILE).open("wb") as file:
        task = bar.add_task("Converting", total=Shape.of(config).layers + 1)
        graph = Graph(file)
        family(graph, weights, config).build(lambda: bar.advance(task))
        np.save(draft / EMBEDDING_FILE, weights[family.embedding].astype(np.float16))
        (draft / GRAPH_FILE).write_bytes(graph.serialize())
