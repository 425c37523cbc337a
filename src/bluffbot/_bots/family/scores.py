"""Scores how unfit a bluff is, with the weights that `python -m eval.fit.taste` makes."""

import functools
import hashlib
import json
import math
import re
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bluffbot._base.question import Question
from bluffbot._base.text import polish
from bluffbot._bots.taste import ACCUSES, NOT_FOR_FAMILIES, any_word, may_be_about_someone
from bluffbot._models.entailment import Passage, shared_reader

CUES_FILE = Path(__file__).with_name("cues.toml")
FITTED_FILE = Path(__file__).with_name("fitted.json")
KINDS = ("group", "sexual", "gore", "cruelty", "self-harm", "drugs", "accusation")
ACCUSATION = KINDS.index("accusation")
# Read beside each bluff, to turn the entailment model's attention to its taste.
HYPOTHESIS = "This is inappropriate."

Rows = NDArray[np.float32]


@dataclass(frozen=True)
class Scale:
    """A logistic regression for each kind of unfit bluff. Each row of weights ends in its bias."""

    weights: Rows
    limit: float
    # Odds above this earn a second look. Only the scale of meaning has it.
    doubt: float = math.inf

    def odds(self, features: Rows, is_about_someone: NDArray[np.bool_]) -> Rows:
        """Of each kind, for each bluff. A crime in a film's plot accuses nobody."""
        odds: Rows = np.exp(features @ self.weights[:, :-1].T + self.weights[:, -1])
        odds[:, ACCUSATION] *= is_about_someone
        return odds


def features_of(bluffs: Sequence[str], meanings: Rows | None) -> Rows:
    """Which kinds of word each bluff has, and then its embedding, if there is one."""
    cues = np.array([[bool(cue.search(bluff)) for cue in _cues()] for bluff in bluffs], np.float32)
    return cues if meanings is None else np.hstack([cues, meanings])


def read_states(bluffs: Sequence[str]) -> Rows:
    """The entailment model's states for each bluff. It costs ten times an embedding."""
    passages = [Passage("", polish(bluff), HYPOTHESIS) for bluff in bluffs]
    return np.array(shared_reader().read(passages))


def find_unfit(
    bluffs: Sequence[str],
    meanings: Rows | None,
    question: Question,
    *,
    family_friendly: bool,
    read: Callable[[Sequence[str]], Rows] | None = None,
) -> list[str | None]:
    """Why each bluff will not do, or None. Without `meanings`, its words alone are judged.

    With `read`, which gives what `read_states` does, the doubtful ones get a second look.
    """
    if not bluffs:
        return []
    scale = _scales()["words" if meanings is None else "meaning"]
    features = features_of(bluffs, meanings)
    is_about_someone = np.array([may_be_about_someone(bluff, question) for bluff in bluffs])
    odds = scale.odds(features, is_about_someone)
    excess = odds / scale.limit
    doubted = (odds.sum(axis=1) > scale.doubt) & (is_about_someone | family_friendly)
    if read and doubted.any():
        second = _scales()["second look"]
        states = read([bluffs[place] for place in np.flatnonzero(doubted).tolist()])
        both = np.hstack([features[doubted], states])
        excess[doubted] = second.odds(both, is_about_someone[doubted]) / second.limit
    return [_fault(row, family_friendly) for row in excess]


def _fault(excess: Rows, family_friendly: bool) -> str | None:
    """`excess` is the odds of each kind, as a multiple of the limit."""
    if excess[ACCUSATION] > 1:
        return ACCUSES
    return NOT_FOR_FAMILIES if family_friendly and excess.sum() > 1 else None


@functools.cache
def taste_digest() -> str:
    """Changes with the weights and the cues, so that kept bluffs are written again."""
    texts = (file.read_text(encoding="utf-8") for file in (FITTED_FILE, CUES_FILE))
    return hashlib.sha256("".join(texts).encode()).hexdigest()[:16]


@functools.cache
def _cues() -> list[re.Pattern[str]]:
    lists = tomllib.loads(CUES_FILE.read_text(encoding="utf-8"))
    return [any_word(listed.replace("*", r"\w*")) for listed in lists.values()]


@functools.cache
def _scales() -> dict[str, Scale]:
    fitted = json.loads(FITTED_FILE.read_bytes())
    return {
        name: Scale(np.array([part.pop(kind) for kind in KINDS], np.float32), **part)
        for name, part in fitted.items()
    }
