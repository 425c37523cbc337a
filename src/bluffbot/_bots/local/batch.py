"""What the lines of one batch share while the embedded model writes them.

Each line has a guide, which chooses its next token.
"""

import functools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from bluffbot._base.question import Question
from bluffbot._bots.forms import Form
from bluffbot._bots.screening import key_words
from bluffbot._bots.taste import is_defamatory, is_family_friendly, is_out_of_era
from bluffbot._models.embedded.model import Line, Prompt
from bluffbot._models.embedded.networks import Floats
from bluffbot._models.embedded.vocabulary import TokenSet, Vocabulary

Lines = Sequence[tuple[Line, Floats]]
Steps = list[tuple[Line, int]]


@dataclass(frozen=True)
class Plan:
    """What one candidate aims at."""

    prompt: Prompt
    topic: str | None
    form: Form
    seed: int


@dataclass
class Batch:
    """The question, the vocabulary, and the words that are already used."""

    question: Question
    vocabulary: Vocabulary
    family_friendly: bool = False
    # How much to hold back each key word, because another bluff or the belief has it.
    used_words: Counter[str] = field(default_factory=Counter)

    def likeliest(self, row: Floats, allowed: TokenSet, count: int) -> list[int]:
        tokens = np.flatnonzero(allowed)
        if len(tokens) > count:
            tokens = tokens[np.argpartition(row[tokens], -count)[-count:]]
        return sorted(tokens.tolist(), key=lambda token: (-row[token], token))

    def chance(self, row: Floats, pattern: str) -> float:
        return float(np.exp(row[self.vocabulary.matching(pattern)]).sum())

    def line_break(self, row: Floats) -> int:
        return self.likeliest(row, self.vocabulary.matching(r"\n+"), 1)[0]

    def stems(self, token: int) -> frozenset[str]:
        return _stems(self.vocabulary.pieces[token])

    def is_unfit(self, token: int) -> bool:
        """Whether a bluff with this word would only be thrown away."""
        piece = self.vocabulary.pieces[token]
        return bool(_stems(piece)) and _is_unfit(piece, self.question, self.family_friendly)


@functools.lru_cache(maxsize=20_000)
def _stems(piece: str) -> frozenset[str]:
    return frozenset(key_words(piece) if piece.startswith(" ") and len(piece) > 3 else ())


@functools.lru_cache(maxsize=4096)
def _is_unfit(word: str, question: Question, family_friendly: bool) -> bool:
    return (
        (family_friendly and not is_family_friendly(word, question))
        or is_defamatory(word, question)
        or is_out_of_era(word, question)
    )
