"""How believable a blind reader would find an answer. `python -m eval.fit.critic` fits it."""

import functools
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bluffbot._base.question import MAX_ANSWER_LENGTH, Question
from bluffbot._base.storage import require_version
from bluffbot._base.text import tidy
from bluffbot._bots.judging.light import wording_clues
from bluffbot._bots.judging.scales import Scales, shipped_fit
from bluffbot._bots.judging.wording import Wording
from bluffbot._models.entailment import Passage

VERSION = 1
BELIEF_FILE = Path(__file__).with_name("belief.npz")

Floats = NDArray[np.float32]


def passage_for(question: Question, answer: str) -> Passage:
    """The question and one answer, as a reader saw them on a ballot."""
    read_out = tidy(answer[:MAX_ANSWER_LENGTH], question.category)
    return Passage("", f"{question.ask} {question.title}", read_out)


@dataclass(frozen=True)
class Belief:
    """Weights that turn the entailment model's reading of a passage into log-odds."""

    shared: Floats
    # What each category that it was fitted on adds to those.
    by_category: Mapping[str, Floats]

    def log_odds(self, question: Question, reading: Floats) -> float:
        return float(reading @ (self.shared + self.by_category.get(question.category, 0)))

    def weigh(
        self, question: Question, answers: Sequence[str], readings: Sequence[Floats]
    ) -> list[float]:
        """An answer also loses weight for the faults that the light voter finds in it."""
        fit = shipped_fit()
        clues = [
            wording_clues(Wording.of(question, answer), fit.english)
            | {"belief": self.log_odds(question, reading)}
            for answer, reading in zip(answers, readings, strict=True)
        ]
        return Scales(fit.scales["light"].faults, {"belief": 1.0}).weigh(clues)


@functools.cache
def shipped_belief() -> Belief:
    with np.load(BELIEF_FILE) as stored:
        require_version(BELIEF_FILE, int(stored["version"]), VERSION)
        shared, *added = stored["weights"]
        return Belief(shared, dict(zip(stored["categories"].tolist(), added, strict=True)))


@functools.cache
def belief_digest() -> str:
    return hashlib.sha256(BELIEF_FILE.read_bytes()).hexdigest()[:16]
