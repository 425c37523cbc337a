"""What the people decide among themselves when a bot is the dasher: an appeal (H15), or whether
to draw again (H16). Either takes at least one yes, and no objection."""

from random import Random

from bluffbot._game.events import AppealDecided, Event, Redrawn, RedrawRefused
from bluffbot._game.moves import Appeal, IllegalMove, Judge, Redraw, RedrawReason
from bluffbot._game.scoring import gains_by_appeal
from bluffbot._game.start import begin_card
from bluffbot._game.state import Card, Phase, State
from bluffbot._game.turns import is_time_to_redraw


def appeal(state: State, card: Card, move: Appeal, events: list[Event], edition: int) -> State:
    if state.phase is not Phase.REVEAL or move.seat not in card.may_appeal:
        raise IllegalMove("An author may appeal once, at the reveal, against a bot dasher.")
    if card.appellant:
        raise IllegalMove(f"{card.appellant}'s appeal comes first.")
    if edition > 1 and not gains_by_appeal(state, card, move.seat):
        raise IllegalMove(f"An appeal would gain {move.seat} no points.")
    may_appeal = tuple(seat for seat in card.may_appeal if seat != move.seat)
    card = _with_jury(state, card, move)._replace(may_appeal=may_appeal, appellant=move.seat)
    return state._replace(card=card if card.jury else _end_appeal(card, move.seat, True, events))


def redraw(state: State, card: Card, move: Redraw, rng: Random, events: list[Event]) -> State:
    exposed = move.reason == "exposed" and move.seat == state.dasher
    if not (is_time_to_redraw(state) or (exposed and state.phase is not Phase.REVEAL)):
        raise IllegalMove("It is too late to draw again.")
    if move.seat == state.dasher:
        return draw_again(state, card, move.reason, rng, events)
    if card.redraw_asker:
        raise IllegalMove(f"{card.redraw_asker} has already asked for another card.")
    if move.seat in card.redraw_refused:
        raise IllegalMove("The table has chosen to keep this card.")
    card = _with_jury(state, card, move)._replace(redraw_asker=move.seat)
    return state._replace(card=card) if card.jury else draw_again(state, card, "known", rng, events)


def judge(state: State, card: Card, move: Judge, rng: Random, events: list[Event]) -> State:
    if move.seat not in card.jury:
        raise IllegalMove(f"There is no appeal for {move.seat} to judge.")
    jury = () if move.agree is False else tuple(seat for seat in card.jury if seat != move.seat)
    card = card._replace(jury=jury, agreed=card.agreed if move.agree is None else move.agree)
    if jury:
        return state._replace(card=card)
    if card.appellant:
        return state._replace(card=_end_appeal(card, card.appellant, card.agreed, events))
    return end_request(state, card, rng, events)


def end_request(state: State, card: Card, rng: Random, events: list[Event]) -> State:
    """Decides a request to draw again, on what has been said so far."""
    assert card.redraw_asker is not None
    if card.agreed:
        return draw_again(state, card, "known", rng, events)
    events.append(RedrawRefused(card.redraw_asker))
    refused = (*card.redraw_refused, card.redraw_asker)
    return state._replace(card=card._replace(redraw_asker=None, jury=(), redraw_refused=refused))


def draw_again(
    state: State, card: Card, reason: RedrawReason, rng: Random, events: list[Event]
) -> State:
    """The same dasher goes on with a new card, in the same round (H11, H16)."""
    events.append(Redrawn(card.fact.question, reason))
    return begin_card(state, rng, events)


def _with_jury(state: State, card: Card, move: Appeal | Redraw) -> Card:
    if move.seat in move.jury or not set(move.jury) <= set(state.players):
        raise IllegalMove("The jury is made of the other players.")
    return card._replace(jury=move.jury, agreed=False)


def _end_appeal(card: Card, appellant: str, upheld: bool, events: list[Event]) -> Card:
    events.append(AppealDecided(appellant, upheld))
    card = card._replace(appellant=None, jury=())
    return card._replace(upheld=(*card.upheld, appellant)) if upheld else card
