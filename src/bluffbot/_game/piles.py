"""The shuffled deck, as one pile per category (H12)."""

from collections.abc import Iterable, Set
from random import Random

from bluffbot._base.question import Fact
from bluffbot._base.seeds import derive_seed
from bluffbot._base.years import year_of
from bluffbot._game.ballot import wording
from bluffbot._game.chance import shuffled

_YEARS_IN_AN_ERA = 15


class Piles:
    """The same facts, seed and discards give the same piles.

    Facts whose ids are in `played_before` go to the bottom.
    """

    def __init__(
        self, facts: Iterable[Fact], seed: int, played_before: Set[str] = frozenset()
    ) -> None:
        self._facts: dict[str, list[Fact]] = {}
        for fact in facts:
            self._facts.setdefault(fact.question.category, []).append(fact)
        self._seed = seed
        self._played_before = played_before
        self._piles: dict[str, dict[str, Fact]] = {}
        self._shuffles = dict.fromkeys(self._facts, 0)

    def categories(self, *, two_player: bool = False) -> tuple[str, ...]:
        """Those that can be played. Two players need three different answers (R19)."""
        return tuple(
            category
            for category, facts in self._facts.items()
            if not two_player or len({wording(fact.answer) for fact in facts}) >= 3
        )

    def top(self, category: str) -> Fact:
        return next(iter(self._pile(category).values()))

    def is_last(self, fact: Fact) -> bool:
        """Whether playing this fact, which is on top, uses up its category."""
        return len(self._pile(fact.question.category)) == 1

    def discard(self, fact: Fact) -> None:
        if fact.question.category in self._facts:
            self._pile(fact.question.category).pop(fact.id, None)

    def rivals(self, fact: Fact) -> tuple[str, ...]:
        """Two other cards' answers (R19), unplayed if possible: a known one is no rival.

        They are from the same era, or a spaceship would give itself away beside a crusade.
        """
        category = fact.question.category
        unplayed = self._pile(category)
        rng = Random(derive_seed(self._seed, "rivals", fact.id, self._shuffles[category]))
        others = shuffled(self._facts[category], rng)
        answers = {wording(fact.answer): fact.answer}
        for other in sorted(
            others, key=lambda one: (one.id not in unplayed, _eras_apart(fact, one))
        ):
            answers.setdefault(wording(other.answer), other.answer)
            if len(answers) == 3:
                break
        return tuple(answers.values())[1:]

    def _pile(self, category: str) -> dict[str, Fact]:
        if not self._piles.get(category):
            self._shuffles[category] += 1
            rng = Random(derive_seed(self._seed, "pile", category, self._shuffles[category]))
            order = shuffled(self._facts[category], rng)
            if self._played_before:
                order.sort(key=lambda fact: fact.id in self._played_before)
            self._piles[category] = {fact.id: fact for fact in order}
        return self._piles[category]


def _eras_apart(fact: Fact, other: Fact) -> int:
    year, others_year = (one.question.year or year_of(one.question) for one in (fact, other))
    if year is None or others_year is None:
        return 0
    return abs(year - others_year) // _YEARS_IN_AN_ERA
