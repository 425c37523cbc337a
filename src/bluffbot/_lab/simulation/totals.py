"""Sums over games, of a fixed size. They are whole numbers, so their order changes nothing."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from bluffbot._game.scoring import Award, Reason

REASONS: tuple[Reason, ...] = get_args(Reason)

# The columns of a game's row. Each player's points follow, then who won, then from which position.
GAMES, CARDS, ROUNDS, CANCELLED = range(4)
_FIRST_POINTS = 4


@functools.cache
def points_column(player: int, reason: Reason) -> int:
    return _FIRST_POINTS + player * len(REASONS) + REASONS.index(reason)


def win_column(player: int, players: int) -> int:
    return _FIRST_POINTS + players * len(REASONS) + player


def position_column(position: int, players: int) -> int:
    return win_column(players + position, players)


def row_width(players: int) -> int:
    return position_column(players, players)


class GameRecord:
    """One game: a row per card, and one for its outcome."""

    def __init__(self, players: int) -> None:
        self._players = players
        self.questions: list[int] = []
        self.cards: list[list[int]] = []
        self.outcome = [0] * row_width(players)

    def add_card(
        self, question: int, awards: Iterable[Award], *, cancelled: bool, ends_round: bool
    ) -> None:
        row = [0] * len(self.outcome)
        row[CARDS], row[ROUNDS], row[CANCELLED] = 1, int(ends_round), int(cancelled)
        for award in awards:
            row[points_column(int(award.seat), award.reason)] += award.points
        self.questions.append(question)
        self.cards.append(row)

    def end(self, winner: int, position: int) -> None:
        self.outcome[GAMES] = 1
        self.outcome[win_column(winner, self._players)] = 1
        self.outcome[position_column(position, self._players)] = 1


@dataclass(frozen=True)
class Totals:
    products: NDArray[np.int64]  # Each column times each other, summed over games.
    by_question: NDArray[np.int64]  # Each column, summed over the cards that had the question.

    @classmethod
    def of(cls, sides: Sequence[Sequence[GameRecord]], players: int, questions: int) -> "Totals":
        """Each side is the same games under one set of rules. Their columns stand side by side."""
        by_question = np.zeros((len(sides), questions, row_width(players)), np.int64)
        rows = np.zeros((len(sides), len(sides[0]), row_width(players)), np.int64)
        for side, games in enumerate(sides):
            for row, game in zip(rows[side], games, strict=True):
                cards = np.array(game.cards, np.int64)
                np.add.at(by_question[side], game.questions, cards)
                row += cards.sum(axis=0) + game.outcome
        joined = np.hstack([*rows])
        return cls(joined.T @ joined, np.hstack([*by_question]))

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(self.products + other.products, self.by_question + other.by_question)
