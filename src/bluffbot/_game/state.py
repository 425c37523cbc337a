"""All there is to know about a game. Never changed in place, and never shown to a seat."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from bluffbot._base.question import Fact
from bluffbot._game.records import quick_to_replace
from bluffbot._game.rules import Rules


class Phase(StrEnum):
    DEAL = "deal"
    WRITE = "write"
    REVIEW = "review"
    VOTE = "vote"
    REVEAL = "reveal"
    OVER = "over"


_FACE_UP = (Phase.REVEAL, Phase.OVER)


# These are named tuples because the simulator makes millions of them.
class Option(NamedTuple):
    """A line of the ballot. The real answer, and another card's under R19, have no authors."""

    text: str
    authors: tuple[str, ...] = ()
    real: bool = False


@quick_to_replace
class Card(NamedTuple):
    """The card in play, and what has happened to it."""

    fact: Fact
    yet_to_write: tuple[str, ...] = ()
    bluffs: Mapping[str, str] = {}
    close: tuple[str, ...] = ()
    ballot: tuple[Option, ...] = ()
    yet_to_vote: tuple[str, ...] = ()  # In the order of R6.
    votes: Mapping[str, int | None] = {}
    laughs: frozenset[tuple[str, int]] = frozenset()
    may_appeal: tuple[str, ...] = ()
    appellant: str | None = None
    upheld: tuple[str, ...] = ()
    redraw_asker: str | None = None
    redraw_refused: tuple[str, ...] = ()  # Those who asked in vain.
    jury: tuple[str, ...] = ()  # Those yet to answer the appellant, or whoever asks to redraw.
    agreed: bool = False  # One of the jury has said yes.
    watcher_votes: Mapping[str, int] = {}
    watcher_laughs: frozenset[tuple[str, int]] = frozenset()

    @property
    def cancelled(self) -> bool:  # R11
        return len(self.close) > 1


@quick_to_replace
class State(NamedTuple):
    rules: Rules
    players: tuple[str, ...]
    positions: Mapping[str, int]
    dasher: str
    phase: Phase = Phase.DEAL
    round: int = 1
    card_number: int = 0  # Cards begun. Runs ahead of the round when a card is cancelled (H6).
    die: int | None = None
    card: Card | None = None
    doubled: frozenset[str] = frozenset()
    doubled_next: frozenset[str] = frozenset()
    laughs: Mapping[str, int] = {}
    winner: str | None = None
    used_up: frozenset[str] = frozenset()  # Categories with no unplayed question (H12).

    @property
    def face_up(self) -> bool:
        return self.phase in _FACE_UP

    @property
    def two_player(self) -> bool:
        return len(self.players) == 2

    @property
    def clockwise(self) -> tuple[str, ...]:
        """From the dasher's left round to the dasher (H3)."""
        left = self.players.index(self.dasher) + 1
        return self.players[left:] + self.players[:left]
