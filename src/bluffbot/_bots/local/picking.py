"""Picks a round's bluffs from the candidates."""

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bluffbot._base.categories import traits_of
from bluffbot._base.question import Question
from bluffbot._bots.prompts import Persona
from bluffbot._bots.screening import says_the_same
from bluffbot._bots.subject import nearness_to_theme
from bluffbot._models.embedded.networks import Floats
from bluffbot._models.embeddings import shared_embedder

# Cosines of sentence embeddings, from which a candidate is too like another bluff, or the belief.
TWIN_COSINE = 0.55
BELIEF_COSINE = 0.45
INITIALS_SLACK = 0.15
SLACK_PER_RETRY = 0.03
# On the ranker's scale. These say what was asked for, which a reader of one ballot cannot know.
OWN_VOICE_BONUS = 0.1
LENGTH_COST = 0.3
# For each unit of cosine by which a line is further from a deck's subject than its own cards are.
OFF_THEME_COST = 4.0


@dataclass(eq=False)
class Order:
    """One bluff that is wanted."""

    persona: Persona
    length: int  # In characters.
    bluff: str | None = None


@dataclass(frozen=True)
class Candidate:
    bluff: str
    quality: float
    order: Order


@dataclass(frozen=True)
class Picker:
    question: Question
    # What the model takes to be true, if bluffs are to steer away from it.
    belief: str | None
    retries: int
    # Takes a bluff and its embedding. It is slow, so it sees only those about to be picked.
    is_unfit: Callable[[str, Floats], bool]
    # The answers of the deck's other cards, if it is a user's own.
    theme: Sequence[str] = ()

    def fill(
        self, orders: Sequence[Order], candidates: Sequence[Candidate], picked: Sequence[str]
    ) -> None:
        """Gives each order the best fit candidate that says something new, while there is one."""
        avoided = dict.fromkeys(picked, TWIN_COSINE)
        if self.belief:
            avoided[self.belief] = BELIEF_COSINE
        texts = [*avoided, *(candidate.bluff for candidate in candidates)]
        meanings = dict(zip(texts, shared_embedder().embed(texts), strict=True))
        # Answers to a narrow question, such as "Q" or "What colour?", are bound to be alike.
        slack = INITIALS_SLACK * self._is_initials + SLACK_PER_RETRY * self.retries

        def is_new(bluff: str) -> bool:
            return not any(
                meanings[bluff] @ meanings[other] > limit + slack
                or says_the_same(bluff, other, self.question)
                for other, limit in avoided.items()
            )

        off_theme = self._off_theme(meanings)
        matches = sorted(
            itertools.product(orders, candidates),
            key=lambda match: off_theme.get(match[1].bluff, 0) - self._merit(*match),
        )
        unfit = set()
        for order, candidate in matches:
            bluff = candidate.bluff
            if order.bluff is not None or bluff in unfit or not is_new(bluff):
                continue
            if self.is_unfit(bluff, meanings[bluff]):
                unfit.add(bluff)
            else:
                order.bluff = bluff
                avoided[bluff] = TWIN_COSINE

    @property
    def _is_initials(self) -> bool:
        return traits_of(self.question.category).is_initials

    def _off_theme(self, meanings: Mapping[str, Floats]) -> dict[str, float]:
        """What each text loses. In a deck with no one subject, that is next to nothing."""
        if not self.theme or not meanings:
            return {}
        rows, cards = np.array(list(meanings.values())), shared_embedder().embed(self.theme)
        nearness, usual = nearness_to_theme(rows, cards)
        costs = OFF_THEME_COST * np.maximum(usual - nearness, 0)
        return dict(zip(meanings, costs.tolist(), strict=True))

    def _merit(self, order: Order, candidate: Candidate) -> float:
        merit = candidate.quality + OWN_VOICE_BONUS * (candidate.order is order)
        if self._is_initials:  # The letters all but settle its length.
            return merit
        return merit - LENGTH_COST * abs(math.log(len(candidate.bluff) / order.length))
