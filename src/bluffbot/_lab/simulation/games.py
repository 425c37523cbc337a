"""Plays games from a stock of bluffs and preferences. No model runs here."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from bluffbot._base.errors import BluffbotError
from bluffbot._base.question import Fact
from bluffbot._base.seeds import derive_seed
from bluffbot._bots.policy import choose_move
from bluffbot._game.chance import shuffled
from bluffbot._game.engine import play
from bluffbot._game.events import Revealed
from bluffbot._game.moves import Settle
from bluffbot._game.piles import Piles
from bluffbot._game.rules import EDITION, Rules
from bluffbot._game.start import new_game
from bluffbot._game.state import State
from bluffbot._game.turns import waiting_for
from bluffbot._game.view import view_for
from bluffbot._lab.simulation.minds import Player, Stock, Supply, mind_of
from bluffbot._lab.simulation.totals import GameRecord, Totals

# Bots that always pass would draw again for ever (H11). The first edition lets them vote instead.
_MOVES_BEFORE_A_BARE_BALLOT = 200
_MOST_CARDS_WITH_NO_POINT = 2000


@dataclass(frozen=True)
class Match:
    players: Sequence[Player]
    stocks: Sequence[Stock]
    rules: Rules
    seed: int
    versus: Rules | None = None  # Each game is played again under these, on the same draws.

    @functools.cached_property
    def facts(self) -> list[Fact]:
        return [stock.fact for stock in self.stocks]

    def play(self, numbers: range) -> Totals:
        """A game depends on its number alone, so any split among workers gives the same sum."""
        places = {stock.fact.id: place for place, stock in enumerate(self.stocks)}
        stocks = {stock.fact.id: stock for stock in self.stocks}
        sides = [
            [_Game(self, rules, number, stocks, places).finish() for number in numbers]
            for rules in filter(None, (self.rules, self.versus))
        ]
        return Totals.of(sides, len(self.players), len(self.stocks))

    def seating(self, number: int) -> list[int]:
        """The players from the first dasher on. Each order is rotated through every position."""
        block, turn = divmod(number, len(self.players))
        order = shuffled(range(len(self.players)), Random(derive_seed(self.seed, "seats", block)))
        return order[turn:] + order[:turn]


class _Game:
    """Seats are named by their player's number."""

    def __init__(
        self,
        match: Match,
        rules: Rules,
        number: int,
        stocks: Mapping[str, Stock],
        places: Mapping[str, int],
    ) -> None:
        self._places = places
        self._seed = derive_seed(match.seed, "game", number)
        self._rng = Random(self._seed)
        piles = Piles(match.facts, derive_seed(match.seed, "cards", number))
        self._supply = Supply(stocks, piles, self._rng)
        self._minds = {
            str(seat): mind_of(match.players[seat], self._supply) for seat in match.seating(number)
        }
        seats = list(self._minds)
        self._state: State = new_game(seats, rules, self._rng, first_dasher=seats[0])[0]
        self._record = GameRecord(len(seats))

    def finish(self) -> GameRecord:
        cards = idle = 0
        while self._state.winner is None:
            cards += 1
            # Other rules may take more draws for a card. The next card's are the same again.
            self._rng.seed(self._seed + cards)
            before = self._state.positions
            self._play_card()
            idle = idle + 1 if self._state.positions == before else 0
            if idle >= _MOST_CARDS_WITH_NO_POINT:
                raise BluffbotError(
                    f"Nobody scored on {idle:,} cards in a row, so a game would never end. Give "
                    "points for something that these players do."
                )
        winner = self._state.winner
        self._record.end(int(winner), position=self._state.players.index(winner))
        return self._record

    def _play_card(self) -> None:
        state, rng, moves = self._state, self._rng, 0
        while not state.face_up:
            seat = waiting_for(state)[0]
            move = choose_move(view_for(state, seat), self._minds[seat], rng)
            moves += 1
            edition = EDITION if moves < _MOVES_BEFORE_A_BARE_BALLOT else 1
            state, events = play(state, move, rng, edition)
        # The points are taken from the reveal, since the tokens behind a winner never move.
        (reveal,) = [event.reveal for event in events if isinstance(event, Revealed)]
        self._record.add_card(
            self._places[self._supply.stock.fact.id],
            reveal.paid + reveal.awards,
            cancelled=reveal.cancelled,
            ends_round=not reveal.cancelled or state.winner is not None,
        )
        self._state = state if state.winner else play(state, Settle(state.dasher), rng)[0]
