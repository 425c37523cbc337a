"""A state and a move give a new state and events, or an IllegalMove."""

from random import Random

from bluffbot._base.question import MAX_ANSWER_LENGTH
from bluffbot._base.text import clean
from bluffbot._game import hearings
from bluffbot._game.ballot import make_ballot, wording
from bluffbot._game.events import (
    Asked,
    BallotRead,
    CameClose,
    Event,
    Moved,
    Revealed,
    Voted,
    Won,
    Wrote,
)
from bluffbot._game.moves import (
    Appeal,
    Deal,
    IllegalMove,
    Judge,
    Laugh,
    Move,
    Redraw,
    Review,
    Settle,
    Vote,
    WatcherLaugh,
    WatcherMove,
    Write,
)
from bluffbot._game.reveal import reveal_of
from bluffbot._game.rules import EDITION
from bluffbot._game.scoring import Award, close_awards, points_of, reveal_awards
from bluffbot._game.start import begin_card
from bluffbot._game.state import Card, Option, Phase, State
from bluffbot._game.turns import (
    open_categories,
    usable_categories,
    voters,
    waiting_for,
    without,
    writers,
)


def play(
    state: State, move: Move | WatcherMove, rng: Random, edition: int = EDITION
) -> tuple[State, list[Event]]:
    """A saved move names the `edition` of the rulings under which it was played."""
    if state.phase is Phase.OVER:
        raise IllegalMove(f"The game is over: {state.winner} has won.")
    if isinstance(move, WatcherMove):
        return _watch(state, move), []
    if move.seat not in state.positions:
        raise IllegalMove(f'"{move.seat}" is not at this table.')
    events: list[Event] = []
    card = state.card
    if isinstance(move, Deal):
        return _deal(state, move, rng, events), events
    if card is None:
        raise IllegalMove(f"{state.dasher} has yet to draw a card.")
    match move:
        case Write():
            state = _write(state, card, move, rng, events, edition)
        case Vote():
            state = _vote(state, card, move, events)
        case Review():
            state = _review(state, card, move, rng, events)
        case Settle():
            state = _settle(state, card, move, rng, events)
        case Laugh():
            state = _laugh(state, card, move)
        case Appeal():
            state = hearings.appeal(state, card, move, events, edition)
        case Redraw():
            state = hearings.redraw(state, card, move, rng, events)
        case Judge():
            state = hearings.judge(state, card, move, rng, events)
    return state, events


def _require_turn(state: State, seat: str, phase: Phase, action: str) -> None:
    if state.phase is not phase:
        raise IllegalMove(f"This is not the time to {action}.")
    waiting = waiting_for(state)
    if seat not in waiting:
        raise IllegalMove(f"{seat} cannot {action} now. We are waiting for {', '.join(waiting)}.")


def _deal(state: State, move: Deal, rng: Random, events: list[Event]) -> State:
    _require_turn(state, move.seat, Phase.DEAL, "draw a card")
    question = move.fact.question
    if question.category not in open_categories(state):
        raise IllegalMove(f"The category must be one of: {', '.join(open_categories(state))}.")
    answers = 3 if state.two_player else 1
    different = {wording(answer) for answer in (move.fact.answer, *move.rivals)} - {""}
    if len(different) != answers or len(move.rivals) != answers - 1:
        raise IllegalMove(
            "Two players need three different answers."
            if state.two_player
            else "A card needs its one real answer."
        )
    events.append(Asked(question))
    if move.last:  # H12
        used_up = state.used_up | {question.category}
        shuffled_again = used_up.issuperset(usable_categories(state))
        state = state._replace(used_up=frozenset() if shuffled_again else used_up)
    if state.two_player:  # R19
        ballot = make_ballot(move.fact, {}, move.rivals, rng)
        return _read_ballot(state, Card(move.fact), ballot, events)
    return state._replace(phase=Phase.WRITE, card=Card(move.fact, writers(state)))


def _accepted(state: State, card: Card, author: str, bluff: str) -> str:
    if len(bluff) > MAX_ANSWER_LENGTH:
        raise IllegalMove(
            f"That is {len(bluff)} characters long, and a bluff has {MAX_ANSWER_LENGTH} at most."
        )
    if author == state.dasher and wording(bluff) == wording(card.fact.answer):  # H9
        raise IllegalMove("The dasher's bluff cannot be the real answer.")
    return clean(bluff) if wording(bluff) else ""


def _write(
    state: State, card: Card, move: Write, rng: Random, events: list[Event], edition: int
) -> State:
    _require_turn(state, move.seat, Phase.WRITE, "write a bluff")
    bluff = _accepted(state, card, move.seat, move.bluff)
    events.append(Wrote(move.seat))
    card = card._replace(
        bluffs={**card.bluffs, move.seat: bluff}, yet_to_write=without(card.yet_to_write, move.seat)
    )
    if card.yet_to_write:
        return state._replace(card=card)
    if edition > 1 and not any(card.bluffs.values()):  # H11
        return hearings.draw_again(state, card, "no bluffs", rng, events)
    state = state._replace(phase=Phase.REVIEW, card=card)
    return hearings.end_request(state, card, rng, events) if card.redraw_asker else state


def _review(state: State, card: Card, move: Review, rng: Random, events: list[Event]) -> State:
    _require_turn(state, move.seat, Phase.REVIEW, "check the answers")
    # In seat order, so that who finished writing first changes nothing.
    bluffs = {seat: card.bluffs[seat] for seat in state.clockwise if card.bluffs.get(seat)}
    for author in (*move.close, *move.mended):
        if author not in bluffs:
            raise IllegalMove(f"{author} has no answer on this card.")
    if state.dasher in move.close:  # H9
        raise IllegalMove("The dasher's own bluff is never a close answer.")
    for author, text in move.mended.items():
        bluffs[author] = _accepted(state, card, author, text)
        if not bluffs[author]:
            raise IllegalMove(f"Mending cannot take {author}'s answer away.")

    # The real answer word for word is close whatever the dasher says: it cannot stand twice.
    real = wording(card.fact.answer)
    close = tuple([seat for seat in bluffs if seat in move.close or wording(bluffs[seat]) == real])
    standing = {seat: bluff for seat, bluff in bluffs.items() if seat not in close}
    may_appeal = tuple([seat for seat in standing if move.open_to_appeal and seat != state.dasher])
    card = card._replace(bluffs=bluffs, close=close, may_appeal=may_appeal)
    if close:
        events.append(CameClose(close, card.cancelled))
    for author in close:  # R10, R11
        state = _move_token(state, author, close_awards(state, author), events)
        if state.winner:  # H7
            events.append(Revealed(reveal_of(state, card)))
            return _end_game(state, card, author, events)
    if card.cancelled:
        return _reveal(state, card, events)
    return _read_ballot(state, card, make_ballot(card.fact, standing, (), rng), events)


def _read_ballot(
    state: State, card: Card, ballot: tuple[Option, ...], events: list[Event]
) -> State:
    events.append(BallotRead(tuple([option.text for option in ballot])))
    card = card._replace(ballot=ballot, yet_to_vote=voters(state, card))
    return state._replace(phase=Phase.VOTE, card=card)


def _require_option(card: Card, option: int) -> None:
    if not 0 <= option < len(card.ballot):
        raise IllegalMove(f"The ballot has answers 1 to {len(card.ballot)}.")


def _vote(state: State, card: Card, move: Vote, events: list[Event]) -> State:
    _require_turn(state, move.seat, Phase.VOTE, "vote")
    if move.option is not None:
        _require_option(card, move.option)
    events.append(Voted(move.seat, None if state.rules.secret_votes else move.option))
    card = card._replace(
        votes={**card.votes, move.seat: move.option},
        yet_to_vote=without(card.yet_to_vote, move.seat),
    )
    if card.yet_to_vote:
        return state._replace(card=card)
    if card.redraw_asker:  # H16: with two players, the guess ends the request.
        card = card._replace(redraw_asker=None, jury=())
    return _reveal(state, card, events)


def _reveal(state: State, card: Card, events: list[Event]) -> State:
    events.append(Revealed(reveal_of(state, card)))
    return state._replace(phase=Phase.REVEAL, card=card)


def _laugh(state: State, card: Card, move: Laugh) -> State:
    if not card.ballot:
        raise IllegalMove("There is no ballot to laugh at.")
    _require_option(card, move.option)
    if move.seat in card.ballot[move.option].authors:
        raise IllegalMove("No laughing at your own jokes.")
    if (move.seat, move.option) in card.laughs:
        raise IllegalMove("You have already laughed at that one.")
    return state._replace(card=card._replace(laughs=card.laughs | {(move.seat, move.option)}))


def _watch(state: State, move: WatcherMove) -> State:  # H17
    card = state.card
    if card is None or not card.ballot:
        raise IllegalMove("There is no ballot yet.")
    if move.watcher != clean(move.watcher):
        raise IllegalMove("A watcher's name is plain text.")
    _require_option(card, move.option)
    if isinstance(move, WatcherLaugh):
        if (move.watcher, move.option) in card.watcher_laughs:
            raise IllegalMove("You have already laughed at that one.")
        laughs = card.watcher_laughs | {(move.watcher, move.option)}
        return state._replace(card=card._replace(watcher_laughs=laughs))
    if state.phase is not Phase.VOTE:
        raise IllegalMove("Too late to vote.")
    votes = {**card.watcher_votes, move.watcher: move.option}
    return state._replace(card=card._replace(watcher_votes=votes))


def _settle(state: State, card: Card, move: Settle, rng: Random, events: list[Event]) -> State:
    if card.appellant:
        raise IllegalMove(f"{card.appellant}'s appeal comes first.")
    _require_turn(state, move.seat, Phase.REVEAL, "move the tokens")
    if card.laughs or card.watcher_laughs:
        laughs = dict(state.laughs)
        for _, option in sorted((*card.laughs, *card.watcher_laughs)):
            for author in card.ballot[option].authors:
                laughs[author] = laughs.get(author, 0) + 1
        state = state._replace(laughs=laughs)
    for seat, awards in reveal_awards(state, card).items():
        state = _move_token(state, seat, awards, events)
        if state.winner:
            return _end_game(state, card, seat, events)
    if not card.cancelled:  # R14, H5, H6
        state = state._replace(
            dasher=state.clockwise[0],
            round=state.round + 1,
            doubled=state.doubled_next,
            doubled_next=frozenset(),
        )
    return begin_card(state, rng, events)


def _move_token(state: State, seat: str, awards: tuple[Award, ...], events: list[Event]) -> State:
    if not awards:  # H4: staying on a space is no landing.
        return state
    start = state.positions[seat]
    end = min(start + points_of(awards), state.rules.finish)  # H1
    won = end == state.rules.finish
    landed_on_double = not won and end in state.rules.double
    events.append(Moved(seat, start, end, awards, landed_on_double))
    return state._replace(
        positions={**state.positions, seat: end},
        doubled_next=state.doubled_next | {seat} if landed_on_double else state.doubled_next,
        winner=seat if won else None,
    )


def _end_game(state: State, card: Card, winner: str, events: list[Event]) -> State:
    events.append(Won(winner, state.positions))
    return state._replace(phase=Phase.OVER, card=card)
