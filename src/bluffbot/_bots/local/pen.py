"""A model as the writer uses it. The default one writes with an adapter, trained on the book."""

import functools
import hashlib
from dataclasses import dataclass
from pathlib import Path

from bluffbot._models import hub
from bluffbot._models.copies import fingerprint
from bluffbot._models.embedded.model import LanguageModel, load_model, prepare
from bluffbot._models.pins import LANGUAGE_MODEL

# Written by eval/fit/adapter.py.
ADAPTER = Path(__file__).with_name("adapter.safetensors")
# Of the default model, so that a copy of it in a folder gets the adapter too.
_FINGERPRINT = "d0f1d377da9a62c6"
# More lines give the ranker more to choose from. A large model needs fewer, and takes far longer.
_LINES_PER_BLUFF, _LINES_PER_BLUFF_IF_LARGE = 5, 2
_LARGE_BYTES = 2_000_000_000


@dataclass(frozen=True)
class Pen:
    model: LanguageModel
    is_adapted: bool
    lines_per_bluff: int


def prepare_pen(model: str) -> None:
    prepare(model, _adapter_for(model))


def load_pen(model: str) -> Pen:
    adapter = _adapter_for(model)
    source = hub.download(model, progress=False)
    files = [*source.glob("*.safetensors")] or [*source.glob("*.bin")]
    is_large = sum(path.stat().st_size for path in files) > _LARGE_BYTES
    lines = _LINES_PER_BLUFF_IF_LARGE if is_large else _LINES_PER_BLUFF
    return Pen(load_model(model, adapter), adapter is not None, lines)


def adapter_digest(model: str) -> str | None:
    """None for a model that writes without the adapter."""
    return _digest() if _adapter_for(model) else None


def _adapter_for(model: str) -> Path | None:
    is_default = (
        model == LANGUAGE_MODEL or fingerprint(hub.download(model, progress=False)) == _FINGERPRINT
    )
    return ADAPTER if is_default else None


@functools.cache
def _digest() -> str:
    return hashlib.sha256(ADAPTER.read_bytes()).hexdigest()[:16]
