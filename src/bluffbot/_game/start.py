"""Seats the players and finds the first dasher."""

from collections.abc import Sequence
from random import Random

from bluffbot._base.errors import BluffbotError
from bluffbot._base.text import clean
from bluffbot._game.chance import roll
from bluffbot._game.events import CardBegan, Event, Rolled
from bluffbot._game.rules import (
    MAX_NAME_LENGTH,
    MAX_PLAYERS,
    MAX_PLAYERS_FOR_DASHER_BLUFF,
    MIN_PLAYERS,
    Rules,
)
from bluffbot._game.state import Phase, State
from bluffbot._game.turns import open_categories


def new_game(
    players: Sequence[str], rules: Rules, rng: Random, first_dasher: str | None = None
) -> tuple[State, list[Event]]:
    """Every token on START. The players roll, unless the first dasher is already known."""
    _check_table(players, rules)
    events: list[Event] = []
    contenders = list(players) if first_dasher is None else [first_dasher]
    while len(contenders) > 1:  # R2, H2
        rolls = {player: roll(rng) for player in contenders}
        events.append(Rolled(rolls))
        contenders = [player for player in rolls if rolls[player] == max(rolls.values())]
    if contenders[0] not in players:
        raise BluffbotError(f'The first dasher, "{first_dasher}", is not one of the players.')
    state = State(rules, tuple(players), dict.fromkeys(players, 0), dasher=contenders[0])
    if not open_categories(state):
        raise BluffbotError(
            "The deck has no category to play. Two players need one other than initials, with "
            "three different answers or more."
        )
    return begin_card(state, rng, events), events


def begin_card(state: State, rng: Random, events: list[Event]) -> State:
    die = roll(rng) if state.rules.die else None
    events.append(CardBegan(state.round, state.dasher, die))
    return state._replace(phase=Phase.DEAL, card=None, die=die, card_number=state.card_number + 1)


def _check_table(players: Sequence[str], rules: Rules) -> None:
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise BluffbotError(
            f"A game seats {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(players)}."
        )
    if rules.dasher_bluffs and len(players) > MAX_PLAYERS_FOR_DASHER_BLUFF:
        raise BluffbotError(
            f"The dasher may bluff only with {MAX_PLAYERS_FOR_DASHER_BLUFF} players or fewer, "
            f"and this game has {len(players)}."
        )
    taken = set()
    for name in players:
        if not name or name != clean(name) or len(name) > MAX_NAME_LENGTH:
            raise BluffbotError(
                f'"{name[:40]}" cannot be a name. Use 1 to {MAX_NAME_LENGTH} plain characters.'
            )
        if name.casefold() in taken:
            raise BluffbotError(f'Two players are called "{name}". Give each their own name.')
        taken.add(name.casefold())
