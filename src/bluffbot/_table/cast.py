"""The brains behind a table's bots, at work in the background, with stand-ins when one fails."""

import functools
from collections.abc import Collection, Iterable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from bluffbot._base.errors import ModelError
from bluffbot._base.question import MAX_ANSWER_LENGTH, Fact, Question
from bluffbot._base.seeds import derive_seed
from bluffbot._base.text import clean, tidy
from bluffbot._bots.batch import Bluffs, write_or_make_up
from bluffbot._bots.brain import Bluff, Brain, BrainOptions
from bluffbot._bots.policy import is_playable
from bluffbot._bots.specs import open_brain, require_permitted
from bluffbot._table.downloads import OFFLINE, downloads
from bluffbot._table.notices import Notices
from bluffbot._table.setup import Setup
from bluffbot._table.worker import Worker

T = TypeVar("T")

DECOY = "decoy"
_FOR_BOTS = "bots"


@dataclass(frozen=True)
class Reply(Generic[T]):
    """`failure` says why a stand-in made this reply. It is empty if the players know already."""

    value: T
    failure: str | None = None


class Cast:
    """Bots with the same SPEC share a brain, and write their bluffs in one batch."""

    def __init__(self, setup: Setup, cards: Sequence[Fact], notices: Notices) -> None:
        self._seed, self._notices = setup.seed, notices
        self._may_change_models = not setup.seeded
        self._options = BrainOptions(
            base_url=setup.base_url,
            prompts=Path(setup.prompts) if setup.prompts else None,
            decks=setup.decks,
            cards=tuple(cards),
            language=setup.language,
            level=setup.level,
            skill=setup.skill,
            keeps_history=not setup.seeded,
            notify=notices.add_once,
        )
        self._decoy = open_brain(DECOY)
        self._brains: dict[str, Brain] = {}
        # Each model has two workers, so that a vote never queues behind the next card's bluffs.
        self._writers: dict[str, Worker] = {}
        self._voters: dict[str, Worker] = {}
        self._warmed: set[str] = set()

    def brain(self, model: str) -> Brain:
        if model not in self._brains:
            require_permitted(model)
            self._writers.setdefault(model, Worker())
            self._voters.setdefault(model, Worker())
            self._brains.setdefault(model, open_brain(model, self._options))
        return self._brains[model]

    def warm_up(self, models: Iterable[str]) -> None:
        """Loads each model in the background. A bot that can plays on while its own downloads."""
        for model in set(models) - self._warmed:
            self._warmed.add(model)
            brain = self.brain(model)
            may_wait = brain.can_do_without and self._may_change_models
            if may_wait and (missing := downloads.missing(brain.downloads)):
                brain.is_without_models = True
                downloads.fetch(missing, functools.partial(_take_up_models, brain), self._notices)
            elif not brain.is_without_models:
                # A failure to load comes again at the first vote, and is reported then.
                worker = self._voters if brain.can_do_without else self._writers
                worker[model].submit("load", brain.load)

    def language_warning(self, roster: Mapping[str, Sequence[str]]) -> str | None:
        """For a deck in a language that some of these bots can neither write nor find in a book."""
        questions = [card.question for card in self._options.cards]
        warnings = (
            self.brain(model).language_warning(questions, len(seats), "some of the bots write")
            for model, seats in roster.items()
        )
        return next(filter(None, warnings), None)

    def do_without_models(self, brain: Brain) -> None:
        brain.is_without_models = True
        self._notices.add_once(OFFLINE)

    def prepare(
        self, model: str, question: Question, voices: tuple[str, ...], *, in_play: bool
    ) -> Future[list[Reply[Bluff]]]:
        prepared = self._write(model, question, voices, _FOR_BOTS, urgent=in_play)
        # A server that was down when this card was first prepared may be back by now.
        if in_play and prepared.done() and all(bluff.failure for bluff in prepared.result()):
            self._writers[model].forget((question, voices, _FOR_BOTS))
            prepared = self._write(model, question, voices, _FOR_BOTS, urgent=True)
        return prepared

    def read_ahead(self, model: str, question: Question, bluffs: Sequence[str]) -> None:
        """Weighs answers early on a model that remembers them, which makes the vote quick."""
        brain = self.brain(model)
        if brain.remembers_weights and not brain.is_without_models:
            answers = tuple(tidy(bluff, question.category) for bluff in bluffs)
            weigh = functools.partial(brain.weigh, question, answers, self._seed)
            self._voters[model].submit((question, answers), weigh)

    def bluffs(
        self,
        model: str,
        question: Question,
        voices: tuple[str, ...],
        purpose: str = _FOR_BOTS,
        avoid: Collection[str] = (),
    ) -> list[Reply[Bluff]]:
        return self._write(model, question, voices, purpose, avoid, urgent=True).result()

    def weights(
        self, model: str, question: Question, ballot: Sequence[str]
    ) -> Future[Reply[list[float]]]:
        seed = derive_seed(self._seed, "weigh", question.title, *ballot)
        brain = self.brain(model)

        def job() -> Reply[list[float]]:
            try:
                failure = "" if brain.is_without_models else None
                return Reply(brain.weigh(question, ballot, seed), failure)
            except ModelError as error:
                if not brain.can_do_without or brain.is_without_models:
                    return Reply(self._decoy.weigh(question, ballot, seed), str(error))
            self.do_without_models(brain)
            return job()

        return self._voters[model].submit(seed, job, urgent=True)

    def token_report(self) -> list[str]:
        return [
            f"Tokens used by {clean(model)}: {brain.tokens_used:,}"
            + (brain.server.dropped_note if brain.server else "")
            for model, brain in self._brains.items()
            if brain.tokens_used
        ]

    def stop(self) -> None:
        for worker in (*self._writers.values(), *self._voters.values()):
            worker.stop()

    def _write(
        self,
        model: str,
        question: Question,
        voices: tuple[str, ...],
        purpose: str,
        avoid: Collection[str] = (),
        *,
        urgent: bool,
    ) -> Future[list[Reply[Bluff]]]:
        # Seeded by the question, so that a bluff is the same whether prepared early or not.
        seed = derive_seed(self._seed, model, question.category, question.title, purpose)
        brain = self.brain(model)

        def job() -> list[Reply[Bluff]]:
            try:
                bluffs = write_or_make_up(brain, question, voices, seed, avoid)
                # Bots that always passed would draw again for ever (H11).
                if not all(is_playable(bluff.text) for bluff in bluffs.written):
                    raise ModelError(f"A bluff needs 1 to {MAX_ANSWER_LENGTH} characters.")
            except ModelError as error:
                bluffs = Bluffs((), self._decoy.write(question, len(voices), seed), str(error))
            decoys = [Reply(Bluff(decoy), bluffs.failure) for decoy in bluffs.decoys]
            return [*map(Reply, bluffs.written), *decoys]

        return self._writers[model].submit((question, voices, purpose), job, urgent=urgent)


def _take_up_models(brain: Brain) -> None:
    brain.load()  # First, so that no vote waits for it.
    brain.is_without_models = False
