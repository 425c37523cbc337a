"""Times a table whose people are not all at one keyboard: its timer, its pauses and its reveals.

It sets no alarm itself. A face calls `follow` after every change, and again at `next_alarm`.
"""

import contextlib
import time
from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass, field

from bluffbot._game.events import AppealDecided, Event
from bluffbot._game.moves import IllegalMove, Judge, Settle
from bluffbot._game.state import Phase
from bluffbot._game.view import View
from bluffbot._table.absent import Unsent, move_for
from bluffbot._table.referee import Advice
from bluffbot._table.table import Table

BEAT_SECONDS = 1.0
SECONDS_TO_GET_READY = 15
_BEATS_PER_REVEALED_ANSWER = 4
_EXTRA_TURNS_FOR_THE_TRUTH = 0.4
_BEATS_FOR_BOTS_SCORES = 8
_BEATS_BEFORE_A_BOT_DRAWS = 4  # The tokens are moving.
_BEATS_BEFORE_A_BOT_VOTES = 1.5
_BEATS_FOR_THE_AUDIENCE = 15


@dataclass(frozen=True)
class Company:
    """Who is there just now."""

    present: Set[str] = frozenset()  # Seats that a connected person plays.
    audience: Set[str] = frozenset()  # Names of watchers who may vote.
    has_screen: bool = False  # A shared screen is on.


@dataclass
class CardNotes:
    """What goes on around the card in play. The log holds none of it."""

    number: int
    unsent: Unsent = field(default_factory=Unsent)
    advice: Advice | None = None
    typing_a_card: bool = False  # From a box.
    ballot_read_at: float | None = None
    revealed_at: float | None = None
    told_at: float = 0.0  # When the last answer has been unmasked.
    ready: set[str] = field(default_factory=set)
    appellants: list[str] = field(default_factory=list)  # Yet to be heard.
    appeals: list[AppealDecided] = field(default_factory=list)


class Clock:
    """`beat` is the length of a dramatic pause. `tell` is given every move's events."""

    def __init__(
        self,
        table: Table,
        beat: float,
        tell: Callable[[list[Event]], None],
        now: Callable[[], float] = time.time,
    ) -> None:
        self.notes = CardNotes(table.view().card_number)
        self.seconds_per_answer = beat * _BEATS_PER_REVEALED_ANSWER
        self.deadline: float | None = None
        self.bots_play_on = False  # Though every person has left their seat.
        self._table, self._beat, self._tell, self._now = table, beat, tell, now
        self._company = Company()
        self._set_for: tuple[str, float | None] | None = None

    @property
    def is_paused(self) -> bool:
        """Every person has handed their seat to a bot."""
        step = self._table.step
        had_people = any(owner.model is None for owner in step.credits.owners.values())
        return had_people and not (step.people or step.state.winner or self.bots_play_on)

    @property
    def is_telling(self) -> bool:
        """The answers are being unmasked, one by one."""
        return self._now() < self.notes.told_at

    @property
    def next_alarm(self) -> float | None:
        return self.notes.told_at if self.is_telling else self.deadline

    def step_name(self, view: View) -> str:
        """Changes whenever the table starts to wait for something new."""
        turn = len(view.votes) if view.phase is Phase.VOTE and not view.rules.secret_votes else 0
        if view.phase is Phase.REVEAL:
            turn = 2 * len(self.notes.appeals) + bool(view.appellant)
        return f"{view.card_number}.{view.phase}.{turn}"

    def note(self, events: list[Event]) -> None:
        """Takes the events of a move that the face played."""
        self.notes.appeals += [event for event in events if isinstance(event, AppealDecided)]
        self._tell(events)

    def follow(self, company: Company, timer: int) -> None:
        """Makes the moves that are due, and sets the deadline. `timer` is 0 for none."""
        self._company = company
        self.bots_play_on &= not self._table.people
        self._keep_notes()
        if self.deadline is not None and self._now() >= self.deadline:
            self._time_is_up()
        self._hear_an_appeal()
        self._excuse_absent_jurors()
        if self._is_everyone_ready():
            self._settle()
        self._keep_notes()
        self._set_deadline(timer)

    def appeal(self, seat: str) -> None:
        """It is heard once everyone has seen the reveal, and after any earlier one."""
        if not self._table.view(seat).may_appeal:
            self._table.appeal(seat)  # Raises, with the reason.
        if seat not in self.notes.appellants:
            self.notes.appellants.append(seat)

    def stop_waiting(self, seats: Iterable[str]) -> None:
        """Moves for these seats, or takes the reveal one stage on."""
        view = self._table.view()
        if view.phase is Phase.REVEAL and not view.appellant:
            if self.is_telling:
                self.notes.told_at = self._now()
            elif not self.notes.appellants:
                self._settle()
            return
        for seat in seats:
            now = self._table.view()
            if now.phase is view.phase and seat in now.waiting_for:
                self.note(move_for(self._table, seat, self.notes.unsent, self.notes.advice))

    def hand_in_for(self, seat: str) -> None:
        """Before a bot moves in the seat, so that its person's work is not lost."""
        if self.notes.unsent.holds_a_move(self._table.view(seat)):
            self.stop_waiting([seat])

    def pause_before_a_bot(self) -> float:
        view = self._table.view()
        if view.phase is Phase.DEAL:
            return self._beat * _BEATS_BEFORE_A_BOT_DRAWS
        if view.phase is Phase.VOTE and not view.rules.secret_votes:
            return self._beat * _BEATS_BEFORE_A_BOT_VOTES
        return 0

    def is_audience_voting(self) -> bool:
        """Bots are quick, and would end the vote before a watcher had read the ballot."""
        state, read_at = self._table.step.state, self.notes.ballot_read_at
        if state.phase is not Phase.VOTE or state.card is None:
            return False
        if set(state.card.yet_to_vote) & set(self._table.people):
            return False
        waited = 0 if read_at is None else self._now() - read_at
        all_voted = self._company.audience <= state.card.watcher_votes.keys()
        return not all_voted and waited < self._beat * _BEATS_FOR_THE_AUDIENCE

    def _keep_notes(self) -> None:
        view = self._table.view()
        if view.card_number != self.notes.number:
            self.notes = CardNotes(view.card_number)
        if view.ballot and self.notes.ballot_read_at is None:
            self.notes.ballot_read_at = self._now()
        if view.reveal and self.notes.revealed_at is None:
            turns = sum(bool(option.real or option.voters) for option in view.reveal.options)
            telling = (turns + _EXTRA_TURNS_FOR_THE_TRUTH) * self.seconds_per_answer
            self.notes.revealed_at = self._now()
            if turns and view.phase is Phase.REVEAL:
                self.notes.told_at = self.notes.revealed_at + telling

    def _settle(self) -> None:
        self.note(self._table.play(Settle(self._table.view().dasher)))

    def _hear_an_appeal(self) -> None:
        while self.notes.appellants and not (self.is_telling or self._table.view().appellant):
            self.notes.ready.clear()
            self.note(self._table.appeal(self.notes.appellants.pop(0)))

    def _excuse_absent_jurors(self) -> None:
        """Once everyone present has answered, or at once for a juror whose seat a bot took."""
        card = self._table.step.state.card
        if card is None or self._company.present & set(card.jury):
            return
        for seat in card.jury:
            if card.agreed or seat not in self._table.people:
                with contextlib.suppress(IllegalMove):  # A bot's move has just ended the hearing.
                    self.note(self._table.play(Judge(seat, agree=None)))

    def _is_everyone_ready(self) -> bool:
        view, notes, company = self._table.view(), self.notes, self._company
        if view.phase is not Phase.REVEAL or view.appellant or notes.appellants or self.is_paused:
            return False
        others_are_watching = self.is_telling and (company.has_screen or bool(company.audience))
        return bool(notes.ready) and company.present <= notes.ready and not others_are_watching

    def _set_deadline(self, timer: int) -> None:
        view = self._table.view()
        step, seconds = self.step_name(view), self._time_allowed(view, timer)
        if (step, seconds) != self._set_for:
            self._set_for = (step, seconds)
            self.deadline = None if seconds is None else self._now() + seconds

    def _time_allowed(self, view: View, timer: int) -> float | None:
        people = self._table.people
        if self.is_paused or self.is_telling:
            return None
        if view.phase is Phase.REVEAL and not view.appellant:
            if not people:
                return self._beat * _BEATS_FOR_BOTS_SCORES
            return SECONDS_TO_GET_READY if self.notes.ready else timer or None
        is_typing = self.notes.typing_a_card and view.dasher in self._company.present
        if not timer or (view.phase is Phase.DEAL and is_typing):
            return None
        if not set(view.waiting_for) & set(people):
            return None
        return timer / 2 if view.phase is Phase.VOTE else timer

    def _time_is_up(self) -> None:
        view, people = self._table.view(), self._table.people
        is_same_step = self._set_for is not None and self._set_for[0] == self.step_name(view)
        self._set_for = None
        # When the Wi-Fi drops for everyone, the clock starts again rather than play on alone.
        if is_same_step and (self._company.present or not people):
            self.stop_waiting([seat for seat in view.waiting_for if seat in people])
            self._keep_notes()
