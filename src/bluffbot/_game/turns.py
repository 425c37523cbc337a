"""Whose move it is, and which categories are open to the dasher."""

import functools

from bluffbot._base.categories import CATEGORIES, traits_of
from bluffbot._game.state import Card, Phase, State


def waiting_for(state: State) -> tuple[str, ...]:
    """The seats whose move the game needs now."""
    card = state.card
    if card is None:
        return (state.dasher,)
    if card.yet_to_write:
        return card.yet_to_write
    if card.yet_to_vote:
        return card.yet_to_vote if state.rules.secret_votes else card.yet_to_vote[:1]  # R6
    return () if state.winner else card.jury or (state.dasher,)


def writers(state: State) -> tuple[str, ...]:
    return state.clockwise if state.rules.dasher_bluffs else state.clockwise[:-1]  # R4, R18


def voters(state: State, card: Card) -> tuple[str, ...]:
    return tuple([seat for seat in state.clockwise[:-1] if seat not in card.close])  # R6, R10


def without(seats: tuple[str, ...], seat: str) -> tuple[str, ...]:
    place = seats.index(seat)
    return seats[:place] + seats[place + 1 :]


def is_time_to_redraw(state: State) -> bool:
    """Until the last bluff is in (H16), or with two players until the guess."""
    return state.phase is (Phase.VOTE if state.two_player else Phase.WRITE)


def usable_categories(state: State) -> tuple[str, ...]:
    categories = state.rules.categories
    return _without_initials(categories) if state.two_player else categories  # R19


@functools.lru_cache(maxsize=64)
def _without_initials(categories: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(category for category in categories if not traits_of(category).is_initials)


def open_categories(state: State) -> tuple[str, ...]:
    """The dasher picks on a 6, and when the die names a category that is not in play."""
    in_play = usable_categories(state)
    if state.used_up:  # H12
        in_play = tuple(category for category in in_play if category not in state.used_up)
    if state.die is not None and state.die <= len(CATEGORIES):  # R17
        rolled = CATEGORIES[state.die - 1]
        if rolled in in_play:
            return (rolled,)
    return in_play
