"""A game in progress, as the terminal and the phones both drive it."""

import threading
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Self

from bluffbot._base.errors import BluffbotError
from bluffbot._game.events import Asked, BallotRead, Event
from bluffbot._game.moves import (
    Appeal,
    Deal,
    IllegalMove,
    Move,
    Redraw,
    Review,
    WatcherMove,
    Write,
)
from bluffbot._game.state import Phase
from bluffbot._game.view import View, view_for
from bluffbot._table.bots import Bots
from bluffbot._table.cast import Cast, Reply
from bluffbot._table.dealer import Dealer
from bluffbot._table.downloads import downloads
from bluffbot._table.entries import Entry, Reseat, entry_line, header_line
from bluffbot._table.log import LogWriter, SavedGame
from bluffbot._table.notices import Notices
from bluffbot._table.prefetch import prefetch
from bluffbot._table.referee import Advice, Referee
from bluffbot._table.replay import Step, first_step, last_step, next_step
from bluffbot._table.saves import new_log_path
from bluffbot._table.setup import Setup, book_note


class Table:
    """Make one with `new` or `resume`, then `start` it.

    A face shows views, sends people's moves to `play`, calls `play_bot` while it returns events,
    and ends each reveal by playing Settle for the dasher. Any thread may call any method. Only
    `play_bot`, `advice` and `suggest` wait for a model.
    """

    def __init__(self, setup: Setup, log: LogWriter, saved: SavedGame | None = None) -> None:
        self._lock = threading.RLock()
        self._notices = Notices()
        self._dealer = Dealer(setup, self._notices.add)
        categories = self._dealer.categories()
        if saved is None:
            setup = replace(setup, rules=replace(setup.rules, categories=categories))
        elif missing := [name for name in setup.rules.categories if name not in categories]:
            raise BluffbotError(
                f"This game's deck no longer has the category {missing[0]}. "
                "Name a deck that has it with --deck."
            )
        self.setup = setup
        self._step = last_step(saved) if saved else first_step(setup)
        # The roll for first dasher. Empty when a game is resumed.
        self.opening: list[Event] = [] if saved else self._step.events
        for entry in saved.entries if saved else ():
            if isinstance(entry.move, Deal):
                self._dealer.discard(entry.move.fact)
        self.cast = Cast(setup, self._dealer.cards, self._notices)
        self._bots = Bots(
            self.cast,
            self._notices,
            setup.seed,
            self._bots_card,
            self.advice,
            lambda: bool(self.people),
        )
        if saved:
            state = self._step.state
            on_card = state.card.bluffs.values() if state.card else ()
            self._bots.remember(saved.entries, state.card_number, on_card)
        self.referee = Referee(setup.strictness)
        self._log = log
        self._has_header = saved is not None
        self._started = False
        self._suggestions: Counter[tuple[int, str]] = Counter()
        self._advice_given: dict[int, Advice] = {}

    @classmethod
    def new(cls, setup: Setup, log_path: Path | None = None) -> Self:
        if setup.box and len(setup.seats) == 2:
            raise BluffbotError("A physical box needs three players or more. Add a bot.")
        table = cls(setup, LogWriter.new(log_path) if log_path else LogWriter(new_log_path()))
        for model in (*table.models_needed(), setup.model):
            table.cast.brain(model)  # A mistyped SPEC is refused before anything is saved.
        return table

    @classmethod
    def resume(cls, saved: SavedGame) -> Self:
        return cls(saved.setup, LogWriter.resume(saved), saved)

    def start(self) -> None:
        """Saves the game, loads the models in the background and prepares the first card."""
        with self._lock:
            self._started = True
            self._save_header()
            self._prepare()
            self.warm_up()

    def warm_up(self) -> None:
        """Loads the models in the background, and downloads any that a game can begin without."""
        self.cast.warm_up(self._step.bots_by_model)
        if self.needs_checker:
            self.referee.warm_up(self._notices, self._dealer.cards, may_wait=self.setup.seeded)

    def language_warning(self) -> str | None:
        """Says so if the bots cannot write in the deck's language. With two players none writes."""
        return self.cast.language_warning(self._step.bots_by_model) if self.needs_checker else None

    def download_note(self) -> str | None:
        """How far the models have come, while they are on their way. Fit for everyone to see."""
        return downloads.note()

    def book_note(self) -> str | None:
        """Says which bots' bluffs were written ahead of time. Fit for everyone to see."""
        return book_note(self.models)

    def close(self) -> None:
        self.cast.stop()
        self.referee.stop()
        self._log.close()

    @property
    def log_path(self) -> Path:
        return self._log.path

    @property
    def is_saved(self) -> bool:
        return self._has_header and not self._log.is_behind

    @property
    def step(self) -> Step:
        """The game as it stands. It holds every secret: build a screen from `view`."""
        return self._step

    @property
    def models(self) -> Mapping[str, str | None]:
        """By seat: a bot's SPEC, or None for a person."""
        return self._step.models

    @property
    def people(self) -> tuple[str, ...]:
        return self._step.people

    @property
    def needs_checker(self) -> bool:
        return not self._step.state.two_player

    def models_needed(self) -> list[str]:
        return list(self._step.bots_by_model)

    def view(self, seat: str | None = None) -> View:
        return view_for(self._step.state, seat)

    def take_notices(self) -> list[str]:
        """What went wrong since the last call, such as a fallback. Fit for everyone to see."""
        return self._notices.take()

    def play(self, move: Move | WatcherMove) -> list[Event]:
        """A person's move, or Settle."""
        with self._lock:
            card_number = self._step.state.card_number
            entry = Entry(move)
            if isinstance(move, Write):
                entry = Entry(move, helped=(card_number, move.seat) in self._suggestions)
            elif isinstance(move, Review) and (advice := self._advice_given.get(card_number)):
                entry = Entry(move, fallback=advice.failure is not None, proposals=advice.proposals)
            return self._record(entry)

    def draw(self, seat: str, category: str) -> list[Event]:
        """The dasher draws the next card of the deck."""
        with self._lock:
            if category not in self.setup.rules.categories:
                raise IllegalMove("The deck has no such category.")
            return self.play(self._dealer.draw(seat, category))

    def appeal(self, seat: str) -> list[Event]:
        return self.play(Appeal(seat, jury=tuple(name for name in self.people if name != seat)))

    def redraw(self, seat: str) -> list[Event]:
        """The dasher draws again, or a person asks the other people whether a bot should (H16)."""
        with self._lock:
            dasher = self._step.state.dasher
            if seat != dasher and dasher in self.people:
                raise IllegalMove("Only the dasher can draw again. Ask them.")
            others = tuple(name for name in self.people if name != seat)
            return self.play(Redraw(seat, jury=() if seat == dasher else others))

    def reseat(self, seat: str, model: str | None, name: str | None = None) -> None:
        """Hands a seat to a bot or, with no model, to a person. A newcomer gives their `name`."""
        with self._lock:
            if model is not None:
                self.cast.brain(model)
            self._record(Entry(Reseat(seat, model, name)))

    def replace_model(self, old: str, new: str) -> None:
        with self._lock:
            for seat in self._step.bots_by_model.get(old, []):
                self.reseat(seat, new)
            if self.setup.model == old:
                self.setup = replace(self.setup, model=new)

    def advice(self) -> Advice:
        """What the checker proposes to the dasher."""
        state = self._step.state
        if state.phase is not Phase.REVIEW:
            raise IllegalMove("This is not the time to check the answers.")
        dasher = state.dasher
        advice = self.referee.advise(view_for(state, dasher), with_twins=dasher in self.people)
        with self._lock:
            self._advice_given = {state.card_number: advice}
        stand_in = "the checker compared only the wording"
        self._notices.add_fallback(state.card_number, stand_in, advice.failure)
        return advice

    def suggest(self, seat: str) -> Reply[str]:
        """A bluff for a person who is stuck. Each call gives a new one."""
        with self._lock:
            view = self.view(seat)
            if view.question is None or view.phase is not Phase.WRITE:
                raise IllegalMove("This is not the time to write a bluff.")
            self._suggestions[view.card_number, seat] += 1
            number, bots = self._suggestions[view.card_number, seat], self._step.bots_by_model
        return self._bots.idea(view, self.setup.model, bots, number)

    def waiting_bot(self) -> str | None:
        """A bot whose move it is. Ending the reveal is the face's job, so that is no bot's move."""
        step = self._step
        view = view_for(step.state, None)
        if view.phase is Phase.REVEAL and view.appellant is None:
            return None
        return next((seat for seat in view.waiting_for if step.models[seat]), None)

    def play_bot(self) -> list[Event] | None:
        """Plays one bot's move, waiting for its model. None if it is no bot's turn."""
        with self._lock:
            seat = self.waiting_bot()
            if seat is None:
                return None
            view, model, bots = self.view(seat), self.models[seat], self._step.bots_by_model
        assert model is not None
        try:
            entry = self._bots.move(view, model, bots)
        except IllegalMove:
            return []  # A person took the seat and moved on.
        with self._lock:
            now = self.view(seat)
            overtaken = (now.card_number, now.phase) != (view.card_number, view.phase)
            if overtaken or seat not in now.waiting_for or self.models[seat] is None:
                return []
            return self._record(entry)

    def _bots_card(self, view: View) -> Deal:
        with self._lock:
            category = self._dealer.bots_pick(view.categories, view.card_number)
            return self._dealer.draw(view.dasher, category)

    def _record(self, entry: Entry) -> list[Event]:
        self._step = next_step(self._step, entry, self.setup.seed)
        self._save_header()
        self._save(entry_line(entry))
        if isinstance(entry.move, Deal):
            self._dealer.discard(entry.move.fact)
            if self.people:
                self._dealer.remember(entry.move.fact)
        events = self._step.events
        if isinstance(entry.move, Reseat) or any(isinstance(e, Asked | BallotRead) for e in events):
            self._prepare()
        return events

    def _save_header(self) -> None:
        if not self._has_header:
            self._has_header = True
            self._save(header_line(self.setup))

    def _save(self, line: str) -> None:
        if notice := self._log.append(line):
            self._notices.add(notice)

    def _prepare(self) -> None:
        if self._started:
            prefetch(self._step, self.cast, self.referee, self._dealer, box=self.setup.box)
