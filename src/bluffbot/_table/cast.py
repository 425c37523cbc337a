"""The brains behind a table's bots, with decoys standing in when one fails."""

import functools
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic, TypeVar

from bluffbot._base.errors import ModelError
from bluffbot._base.question import Question
from bluffbot._base.seeds import derive_seed
from bluffbot._base.text import clean, tidy
from bluffbot._bots.batch import write_or_make_up
from bluffbot._bots.brain import Brain, BrainOptions
from bluffbot._bots.specs import open_brain, resolve
from bluffbot._table.setup import Setup
from bluffbot._table.worker import Worker

T = TypeVar("T")

DECOY = "decoy"
_FOR_BOTS = "bots"


@dataclass(frozen=True)
class Reply(Generic[T]):
    """`failure` says why a stand-in made this reply."""

    value: T
    failure: str | None = None


class Cast:
    """Bots with the same SPEC share a brain, and write their bluffs in one batch."""

    def __init__(self, setup: Setup) -> None:
        self._seed = setup.seed
        self._options = BrainOptions(
            base_url=setup.base_url,
            prompts=Path(setup.prompts) if setup.prompts else None,
        )
        if setup.skill is not None:
            self._options = replace(self._options, skill=setup.skill)
        self._decoy = open_brain(DECOY)
        self._brains: dict[str, Brain] = {}
        self._embedded: set[str] = set()
        # Each model has two workers, so that a vote never queues behind the next card's bluffs.
        self._writers: dict[str, Worker] = {}
        self._voters: dict[str, Worker] = {}

    def brain(self, model: str) -> Brain:
        if model not in self._brains:
            if resolve(model).is_embedded:
                self._embedded.add(model)
            self._writers.setdefault(model, Worker())
            self._voters.setdefault(model, Worker())
            self._brains.setdefault(model, open_brain(model, self._options))
        return self._brains[model]

    def warm_up(self, models: Iterable[str]) -> None:
        for model in models:
            load = self.brain(model).load
            # A failure to load comes again at the first bluff, and is reported then.
            self._writers[model].submit("load", load)

    def prepare(
        self, model: str, question: Question, count: int, *, in_play: bool
    ) -> Future[list[Reply[str]]]:
        prepared = self._write(model, question, count, _FOR_BOTS, urgent=in_play)
        # A server that was down when this card was first prepared may be back by now.
        if in_play and prepared.done() and all(bluff.failure for bluff in prepared.result()):
            self._writers[model].forget((question, count, _FOR_BOTS))
            prepared = self._write(model, question, count, _FOR_BOTS, urgent=True)
        return prepared

    def read_ahead(self, model: str, question: Question, bluffs: Sequence[str]) -> None:
        """The embedded model remembers each answer's weight, which makes the vote quick."""
        if model in self._embedded:
            answers = tuple(tidy(bluff, question.category) for bluff in bluffs)
            weigh = functools.partial(self.brain(model).weigh, question, answers, self._seed)
            self._voters[model].submit((question, answers), weigh)

    def bluffs(
        self, model: str, question: Question, count: int, purpose: str = _FOR_BOTS
    ) -> list[Reply[str]]:
        return self._write(model, question, count, purpose, urgent=True).result()

    def weights(
        self, model: str, question: Question, ballot: Sequence[str]
    ) -> Future[Reply[list[float]]]:
        seed = derive_seed(self._seed, "weigh", question.title, *ballot)
        job = self._attempt(model, lambda brain: brain.weigh(question, ballot, seed))
        return self._voters[model].submit(seed, job, urgent=True)

    def token_report(self) -> list[str]:
        return [
            f"Tokens used by {clean(model)}: {brain.tokens_used:,}"
            for model, brain in self._brains.items()
            if brain.tokens_used
        ]

    def stop(self) -> None:
        for worker in (*self._writers.values(), *self._voters.values()):
            worker.stop()

    def _write(
        self, model: str, question: Question, count: int, purpose: str, *, urgent: bool
    ) -> Future[list[Reply[str]]]:
        # Seeded by the question, so that a bluff is the same whether prepared early or not.
        seed = derive_seed(self._seed, model, question.category, question.title, purpose)
        attempt = self._attempt(model, lambda brain: write_or_make_up(brain, question, count, seed))

        def job() -> list[Reply[str]]:
            reply = attempt()
            written = [Reply(bluff, reply.failure) for bluff in reply.value.written]
            return written + [Reply(decoy, reply.value.failure) for decoy in reply.value.decoys]

        return self._writers[model].submit((question, count, purpose), job, urgent=urgent)

    def _attempt(self, model: str, job: Callable[[Brain], T]) -> Callable[[], Reply[T]]:
        brain = self.brain(model)

        def attempt() -> Reply[T]:
            try:
                return Reply(job(brain))
            except ModelError as error:
                return Reply(job(self._decoy), failure=str(error))

        return attempt
