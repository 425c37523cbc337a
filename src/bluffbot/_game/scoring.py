"""Who earns what on a card. This is the only copy of the scoring."""

import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from bluffbot._game.state import Card, State

Reason = Literal["fooling", "finding", "close", "dasher", "double"]


@dataclass(frozen=True, slots=True)
class Award:
    seat: str
    points: int
    reason: Reason


# The same few awards come up on every card, and finding one is quicker than making it.
_award = functools.lru_cache(maxsize=1024)(Award)


def points_of(awards: Iterable[Award]) -> int:
    return sum([award.points for award in awards])


def close_awards(state: State, seat: str) -> tuple[Award, ...]:
    return _awards(state, seat, {"close": state.rules.points.close})


def reveal_awards(state: State, card: Card) -> dict[str, tuple[Award, ...]]:
    """What seats earn once the votes are in, in the order in which their tokens move (R13).

    A close answer has been paid by then.
    """
    points = state.rules.points
    fooled, finders = _count_votes(card)
    earned = {}
    for seat in state.clockwise:
        feats: dict[Reason, int] = {}
        if seat in fooled:
            feats["fooling"] = fooled[seat] * points.fooling
        if seat in finders:
            feats["finding"] = points.finding
        if seat == state.dasher and card.ballot and not finders:  # H6, H7
            feats["dasher"] = points.two_player_dasher if state.two_player else points.dasher
        if seat in card.upheld:  # H15
            feats = {"close": points.close}
        if feats:
            earned[seat] = _awards(state, seat, feats)
    return earned


def _count_votes(card: Card) -> tuple[dict[str, int], list[str]]:
    """How many voters each author fooled, and who found the real answer."""
    fooled: dict[str, int] = {}
    finders = []
    for voter, vote in card.votes.items():
        if vote is None:
            continue
        option = card.ballot[vote]
        if option.real:
            finders.append(voter)
        elif voter not in option.authors:  # R15, H10
            for author in option.authors:
                fooled[author] = fooled.get(author, 0) + 1
    return fooled, finders


def gains_by_appeal(state: State, card: Card, seat: str) -> bool:  # H15
    earned = points_of(reveal_awards(state, card).get(seat, ()))
    claimed = points_of(close_awards(state, seat))
    return earned < min(claimed, state.rules.finish - state.positions[seat])


def positions_after(
    positions: Mapping[str, int], awards: Iterable[Award], finish: int
) -> dict[str, int]:
    """Where a reveal's awards will take the tokens. None moves after the winner's (R13)."""
    moved = dict(positions)
    for award in awards:
        if finish not in moved.values():
            moved[award.seat] = min(moved[award.seat] + award.points, finish)
    return moved


def _awards(state: State, seat: str, feats: dict[Reason, int]) -> tuple[Award, ...]:
    if seat in state.doubled:  # R12, H5
        feats = {**feats, "double": sum(feats.values())}
    # H4: no move is no landing.
    return tuple([_award(seat, points, reason) for reason, points in feats.items() if points])
