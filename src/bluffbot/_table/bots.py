"""A table's bots: what their policy draws on, and what the log notes beside each of their moves."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from bluffbot._base.question import Question
from bluffbot._base.seeds import derive_seed
from bluffbot._bots.brain import Bluff
from bluffbot._bots.characters import voices_of
from bluffbot._bots.policy import TRICK_RATE, choose_move
from bluffbot._bots.specs import resolve
from bluffbot._game.moves import Deal, Write
from bluffbot._game.view import View
from bluffbot._table.cast import Cast, Reply
from bluffbot._table.entries import Entry
from bluffbot._table.notices import Notices
from bluffbot._table.referee import Advice

# By SPEC, the seats that it plays.
Roster = Mapping[str, Sequence[str]]


@dataclass
class Bots:
    cast: Cast
    notices: Notices
    seed: int
    draw: Callable[[View], Deal]
    advice: Callable[[], Advice]
    has_people: Callable[[], bool]
    # By card: the bluffs that bots have handed in, and the ideas that people were given.
    _given: dict[int, list[str]] = field(default_factory=dict)
    # Two cards that are prepared at the same time may borrow the same bluff.
    _borrowed: list[str] = field(default_factory=list)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def move(self, view: View, model: str, roster: Roster) -> Entry:
        """The move of the seat whose view this is. Waits for its model."""
        mind = _TableMind(self, model, roster)
        rng = Random(derive_seed(self.seed, "vote", view.card_number, view.seat))
        return Entry(choose_move(view, mind, rng), **mind.notes)

    def bluff(self, view: View, model: str, roster: Roster) -> Reply[Bluff]:
        assert view.seat and view.question
        seats = roster[model]
        batch = self.cast.bluffs(model, view.question, voices_of(seats))
        reply = batch[seats.index(view.seat)]
        # Two SPECs may share a book, and a seat that changes hands changes the batch.
        if reply.value.source != "live" and not self._take(view, reply):
            reply = self._another(view, model, roster, f"again {view.seat}", voices_of([view.seat]))
        if self.has_people():
            self.cast.brain(model).note_played(reply.value)
        return reply

    def idea(self, view: View, model: str, roster: Roster, number: int) -> Reply[str]:
        """A bluff for a person. One from a book is never a bot's, nor an earlier idea."""
        self.cast.warm_up([model])
        reply = self._another(view, model, roster, f"{view.seat} {number}", ("",))
        self.cast.brain(model).note_played(reply.value)
        return Reply(reply.value.text, reply.failure)

    def remember(self, entries: Iterable[Entry], card_number: int, on_card: Iterable[str]) -> None:
        """Takes note of the bluffs that were handed in before the game was resumed."""
        self._given[card_number] = list(on_card)
        # The log does not say where a person's idea came from.
        self._borrowed = [
            entry.move.bluff
            for entry in entries
            if isinstance(entry.move, Write) and (entry.source == "borrowed" or entry.helped)
        ]

    def _another(
        self, view: View, model: str, roster: Roster, purpose: str, voice: tuple[str, ...]
    ) -> Reply[Bluff]:
        assert view.question
        held = self._held_by_bots(view.question, roster)
        for attempt in range(len(view.positions)):
            avoid = (*self._borrowed, *self._given.get(view.card_number, ()), *held)
            asked_for = f"{purpose} {attempt}" if attempt else purpose
            (reply,) = self.cast.bluffs(model, view.question, voice, asked_for, avoid)
            # Two people may ask at the same moment.
            if self._take(view, reply) or reply.value.source == "live":
                break
        return reply

    def _held_by_bots(self, question: Question, roster: Roster) -> list[str]:
        return [
            reply.value.text
            for model, seats in roster.items()
            if resolve(model).kind.writes_ahead
            for reply in self.cast.bluffs(model, question, voices_of(seats))
        ]

    def _take(self, view: View, reply: Reply[Bluff]) -> bool:
        """False if someone already has that bluff."""
        with self._lock:
            given = self._given.setdefault(view.card_number, [])
            bluff = reply.value
            is_borrowed = bluff.source == "borrowed"
            is_free = bluff.text not in (*given, *(self._borrowed if is_borrowed else ()))
            given.append(bluff.text)
            self._borrowed += [bluff.text] if is_borrowed else []
            return is_free


class _TableMind:
    """Serves one move. `notes` say how it came about."""

    trick_rate = TRICK_RATE

    def __init__(self, bots: Bots, model: str, roster: Roster) -> None:
        self._bots, self._model, self._roster = bots, model, roster
        self.skill = bots.cast.brain(model).skill
        self.notes: dict[str, Any] = {}

    def card(self, view: View) -> Deal:
        return self._bots.draw(view)

    def bluff(self, view: View) -> str:
        reply = self._bots.bluff(view, self._model, self._roster)
        self._note_failure(view, f"stock answers stand in for {self._model} this round", reply)
        if reply.value.source != "live":
            self.notes |= {"source": reply.value.source, "origin": reply.value.origin}
        return reply.value.text

    def close_authors(self, view: View) -> list[str]:
        advice = self._bots.advice()
        self.notes = {"fallback": advice.failure is not None, "proposals": advice.proposals}
        return [proposal.author for proposal in advice.proposals if proposal.close]

    def weights(self, view: View) -> list[float]:
        assert view.question
        reply = self._bots.cast.weights(self._model, view.question, view.ballot).result()
        self._note_failure(view, f"{self._model} votes at random this round", reply)
        return reply.value

    def _note_failure(self, view: View, stand_in: str, reply: Reply[Any]) -> None:
        self._bots.notices.add_fallback(view.card_number, stand_in, reply.failure)
        self.notes["fallback"] = reply.failure is not None
