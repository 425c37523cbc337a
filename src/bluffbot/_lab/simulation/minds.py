"""What the policy of a simulated seat draws on: the stock of the card in play, and chance."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from bluffbot._base.question import Fact
from bluffbot._bots.policy import IN_PROPORTION, TRICK_RATE
from bluffbot._game.ballot import wording
from bluffbot._game.moves import Deal
from bluffbot._game.piles import Piles
from bluffbot._game.view import View
from bluffbot._lab.simulation.scripts import Skills


@dataclass(frozen=True)
class Player:
    source: str  # Whose bluffs and preferences in the stock it draws on.
    skill: float = 0.0
    script: Skills | None = None


@dataclass(frozen=True)
class Stock:
    """What was worked out once for a question."""

    fact: Fact
    bluffs: Mapping[str, Sequence[str]] = field(default_factory=dict)  # By source.
    close: frozenset[str] = frozenset()
    rivals: Sequence[str] = ()  # Other cards' answers, for two players.
    # By source, then by an answer's wording. A source with none votes at random.
    weights: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    # By the wording of a scripted player's bluff: its weight, where the real answer's is 1.
    pulls: Mapping[str, float] = field(default_factory=dict)


class Supply:
    """Deals one game's cards, and keeps what is left of the stock for the card in play."""

    def __init__(self, stocks: Mapping[str, Stock], piles: Piles, rng: Random) -> None:
        self._stocks, self._piles, self.rng = stocks, piles, rng

    def deal(self, view: View) -> Deal:
        fact = self._piles.top(self.rng.choice(view.categories))
        is_last = self._piles.is_last(fact)
        self._piles.discard(fact)
        self.stock = self._stocks[fact.id]
        self.unused = {source: list(bluffs) for source, bluffs in self.stock.bluffs.items()}
        rivals = self.rng.sample(self.stock.rivals, 2) if self.stock.rivals else ()
        return Deal(view.dasher, fact, tuple(rivals), last=is_last)


class StockMind:
    """A bot, whose model's replies are in the stock."""

    trick_rate = TRICK_RATE

    def __init__(self, player: Player, supply: Supply) -> None:
        self._source, self._supply, self.skill = player.source, supply, player.skill

    def card(self, view: View) -> Deal:
        return self._supply.deal(view)

    def bluff(self, view: View) -> str:
        """Seats that share a source draw different bluffs."""
        pool = self._supply.unused[self._source]
        return pool.pop(self._supply.rng.randrange(len(pool))) if pool else ""

    def close_authors(self, view: View) -> list[str]:
        close = self._supply.stock.close
        return [author for author, bluff in view.bluffs.items() if bluff in close]

    def weights(self, view: View) -> list[float]:
        stock = self._supply.stock
        if not (weights := stock.weights.get(self._source)):
            return [1.0] * len(view.ballot)
        if not stock.pulls:
            return [weights[wording(answer)] for answer in view.ballot]
        real = weights[wording(stock.fact.answer)]
        return [
            real * stock.pulls[answer] if answer in stock.pulls else weights[answer]
            for answer in map(wording, view.ballot)
        ]


class ScriptedMind(StockMind):
    """A player with set skills. Only those skills know the real answer."""

    trick_rate = 0.0

    def __init__(self, player: Player, supply: Supply, skills: Skills) -> None:
        super().__init__(player, supply)
        self._skills, self.skill = skills, IN_PROPORTION

    def bluff(self, view: View) -> str:
        if view.seat != view.dasher and self._supply.rng.random() < self._skills.truth:
            return self._supply.stock.fact.answer
        return super().bluff(view)

    def weights(self, view: View) -> list[float]:
        stock, find = self._supply.stock, self._skills.find
        answers, pulls = list(map(wording, view.ballot)), stock.pulls
        weights = [pulls.get(answer, 1.0) for answer in answers]
        if find is None:
            return weights
        real = answers.index(wording(stock.fact.answer))
        weights[real] = 0.0
        if view.own_option is not None:
            weights[view.own_option] = 0.0
        if not any(weights):  # No bluff draws it, so all draw it alike.
            weights = [float(at not in (real, view.own_option)) for at in range(len(weights))]
        total = sum(weights) or 1.0
        shares = [(1 - find) * (weight / total) for weight in weights]
        shares[real] = find
        return shares


def mind_of(player: Player, supply: Supply) -> StockMind:
    return (
        ScriptedMind(player, supply, player.script) if player.script else StockMind(player, supply)
    )
