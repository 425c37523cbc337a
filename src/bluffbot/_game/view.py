"""What a seat may know. Screens, phones and prompts are built from this alone."""

from collections.abc import Mapping
from typing import NamedTuple

from bluffbot._base.question import Question
from bluffbot._game.reveal import Reveal, reveal_of
from bluffbot._game.rules import Rules
from bluffbot._game.scoring import gains_by_appeal
from bluffbot._game.state import Phase, State
from bluffbot._game.turns import is_time_to_redraw, open_categories, waiting_for


class View(NamedTuple):
    seat: str | None  # None for a watcher or a shared screen.
    rules: Rules
    positions: Mapping[str, int]  # In seat order.
    doubled: frozenset[str]
    laughs: Mapping[str, int]  # Up to the last settled card.
    round: int
    card_number: int
    phase: Phase
    dasher: str
    waiting_for: tuple[str, ...]
    winner: str | None
    die: int | None
    categories: tuple[str, ...]  # Those the dasher may pick now.
    question: Question | None = None
    real_answer: str | None = None  # The dasher's alone, until the reveal.
    also: tuple[str, ...] = ()  # Other accepted answers. The dasher's alone.
    bluffs: Mapping[str, str] = {}  # By author: one's own. The dasher sees all, once all are in.
    close: tuple[str, ...] = ()
    ballot: tuple[str, ...] = ()
    own_option: int | None = None
    own_laughs: tuple[int, ...] = ()
    votes: Mapping[str, int | None] = {}  # One's own alone, while they are secret.
    reveal: Reveal | None = None
    may_appeal: bool = False
    appellant: str | None = None
    may_redraw: bool = False  # The dasher may, and the others may ask a bot dasher to (H16).
    redraw_asker: str | None = None
    jury: tuple[str, ...] = ()  # Those yet to answer the appellant, or the redraw's asker.


class WatcherView(NamedTuple):
    """What one of the audience knows, besides the view that every watcher has."""

    vote: int | None = None
    laughs: tuple[int, ...] = ()


def view_for(state: State, seat: str | None) -> View:
    # In the order of the fields: the simulator makes a view for every move, and keywords are slow.
    board = (
        seat,
        state.rules,
        state.positions,
        state.doubled,
        state.laughs,
        state.round,
        state.card_number,
        state.phase,
        state.dasher,
        waiting_for(state),
        state.winner,
        state.die,
    )
    card = state.card
    if card is None:
        return View(*board, open_categories(state))
    face_up, is_dasher = state.face_up, seat == state.dasher
    sees_all = face_up or is_dasher  # R4
    real_answer = card.fact.answer if sees_all else None
    also = card.fact.also if is_dasher else ()
    if sees_all and not card.yet_to_write:  # H16
        bluffs = {author: bluff for author, bluff in card.bluffs.items() if bluff}
    else:
        bluffs = {seat: card.bluffs[seat]} if seat and card.bluffs.get(seat) else {}
    ballot, own_option = [], None
    for number, option in enumerate(card.ballot):
        ballot.append(option.text)
        if seat in option.authors:
            own_option = number
    own_laughs = tuple(sorted(at for who, at in card.laughs if who == seat)) if card.laughs else ()
    if face_up or not state.rules.secret_votes:
        votes = card.votes
    else:
        votes = {seat: card.votes[seat]} if seat and seat in card.votes else {}
    reveal = reveal_of(state, card) if face_up else None
    may_appeal = (
        seat in card.may_appeal
        and state.phase is Phase.REVEAL
        and gains_by_appeal(state, card, seat)
    )
    may_ask = seat is not None and not card.redraw_asker and seat not in card.redraw_refused
    may_redraw = is_time_to_redraw(state) and (is_dasher or may_ask)
    return View(
        *board,
        (),  # No category is open once a card is drawn.
        card.fact.question,
        real_answer,
        also,
        bluffs,
        card.close,
        tuple(ballot),
        own_option,
        own_laughs,
        votes,
        reveal,
        may_appeal,
        card.appellant,
        may_redraw,
        card.redraw_asker,
        card.jury,
    )


def watcher_view(state: State, watcher: str) -> WatcherView:
    if state.card is None:
        return WatcherView()
    laughs = sorted(option for name, option in state.card.watcher_laughs if name == watcher)
    return WatcherView(state.card.watcher_votes.get(watcher), tuple(laughs))
