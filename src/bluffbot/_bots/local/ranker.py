"""Says how well a line will read, with weights fitted on blind ratings by eval/fit/ranker.py."""

import functools
import hashlib
import json
import math
from pathlib import Path
from typing import Any

import numpy as np

from bluffbot._bots.screening import key_words, repeats_in
from bluffbot._models.embedded.networks import Floats

FITTED = Path(__file__).with_name("ranker.json")
_LAYERS = (14, 16, 18, 20, 22)  # Of 32. The middle ones knew most about sense.


def surface_clues(bluff: str, log_probabilities: Floats) -> Floats:
    """What any model gives. The last log-probability is that of the line's end."""
    said, ending = log_probabilities[:-1], log_probabilities[-1]
    # The first word was drawn for it, so its chance says little.
    later = said[1:] if len(said) > 1 else said
    clues = [later.mean(), later.min(), ending, math.log(len(said)), repeats_in(bluff)]
    return np.array(clues, np.float32)


def inner_clues(values: Floats) -> Floats:
    """The mean state of the model while it wrote a line. The batch has that already."""
    state: Floats = values[:, _LAYERS].mean(axis=0)
    return state.ravel()


def quality(bluff: str, log_probabilities: Floats, values: Floats | None) -> float:
    """In points of a reader's rating from 1 to 5. Only gaps between one question's lines count.

    `values` must be the default model's, with its adapter. Those of any other mean nothing here.
    """
    clues = surface_clues(bluff, log_probabilities)
    if values is None:
        return float(clues @ _weights()["any model"])
    return float(np.concatenate([clues, inner_clues(values)]) @ _weights()["default model"])


def staleness(bluff: str, category: str) -> float:
    """What a line loses for a word that the model overuses. A rater of one line cannot know."""
    costs: dict[str, float] = _fitted()["habits"].get(category, {})
    return max((costs.get(word, 0) for word in key_words(bluff)), default=0)


@functools.cache
def _fitted() -> Any:
    return json.loads(FITTED.read_bytes())


@functools.cache
def _weights() -> dict[str, Floats]:
    return {name: np.array(weights, np.float32) for name, weights in _fitted()["weights"].items()}


@functools.cache
def ranker_digest() -> str:
    return hashlib.sha256(FITTED.read_bytes().strip()).hexdigest()[:16]
