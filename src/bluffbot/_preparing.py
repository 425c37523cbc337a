"""Writes a deck's book for `deck prepare`. What is saved stays, so a new run only adds the rest."""

import contextlib
import functools
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from bluffbot._base.console import warn
from bluffbot._base.errors import BluffbotError, ModelError
from bluffbot._base.locks import WriteLock
from bluffbot._base.question import Fact
from bluffbot._base.seeds import derive_seed
from bluffbot._base.storage import write_whole
from bluffbot._base.tabular import read_text, source_name
from bluffbot._bots.book.author import Author
from bluffbot._bots.brain import Brain
from bluffbot._bots.screening import says_the_same
from bluffbot._bots.theme import without_spoilers
from bluffbot._checker.open import fallback_checker, open_checker
from bluffbot._checker.verdict import Checker
from bluffbot._deck.book import HEADER, Book, Prepared, as_lines, book_path, read_book
from bluffbot._deck.book_check import fault_in
from bluffbot._deck.format import question_key, text_key
from bluffbot._models.server.traffic import in_order

_EXAMPLES = 40
_TRIES = 3
# Beyond those wanted, since some will be struck out.
_SPARE = 2
# The whole file is replaced at each save, so a long one is saved less often.
_WORK_PER_SAVE = 20


@dataclass
class Tally:
    book: Path
    questions: int
    to_write: int  # The questions that had too few bluffs at the start.
    done: int = 0
    added: int = 0
    short: int = 0  # The questions that still have too few.


class Preparation:
    def __init__(
        self,
        deck: Path,
        facts: Sequence[Fact],
        spec: str,
        brain: Brain,
        count: int,
        seed: int | None,
    ) -> None:
        self._deck, self._facts, self._count = deck, facts, count
        self._brain, self._author = brain, Author(spec, brain)
        self._seed = secrets.randbits(32) if seed is None else seed
        self._path = book_path(deck)
        self._by_category: dict[str, list[Fact]] = {}
        for fact in facts:
            self._by_category.setdefault(fact.question.category, []).append(fact)

    def run(self, on_progress: Callable[[Tally], None]) -> Tally:
        with self._alone():
            book = Book([self._deck], self._facts)
            held = {fact: book.bluffs_for(fact.question) for fact in self._different_questions()}
            wanting = [fact for fact, bluffs in held.items() if len(bluffs) < self._count]
            tally = Tally(self._path, len(held), len(wanting))
            if wanting:
                self._fill(wanting, held, tally, on_progress)
            return tally

    def _fill(
        self,
        wanting: Sequence[Fact],
        held: dict[Fact, list[Prepared]],
        tally: Tally,
        on_progress: Callable[[Tally], None],
    ) -> None:
        self._brain.download()
        self._brain.load()
        checker = self._checker()
        used = {text_key(bluff.text) for _, bluff in read_book(self._path)}
        jobs = (functools.partial(self._page, fact, held[fact], checker, used) for fact in wanting)
        unsaved: list[Prepared] = []
        next_save = 0.0
        on_progress(tally)
        try:
            for fact, page in zip(wanting, self._results(jobs), strict=True):
                # Another question that was written at the same time may have had the same idea.
                new = [bluff for bluff in page if text_key(bluff.text) not in used]
                used.update(text_key(bluff.text) for bluff in new)
                unsaved += new
                if (started := time.monotonic()) >= next_save:
                    self._save(unsaved)
                    next_save = started + _WORK_PER_SAVE * (time.monotonic() - started)
                tally.done += 1
                tally.added += len(new)
                tally.short += len(held[fact]) + len(new) < self._count
                on_progress(tally)
        finally:
            self._save(unsaved)

    def _page(
        self, fact: Fact, held: Sequence[Prepared], checker: Checker, used: set[str]
    ) -> list[Prepared]:
        question, page = fact.question, list[Prepared]()
        for attempt in range(_TRIES):
            if (wanted := self._count - len(held) - len(page)) <= 0:
                break
            seed = derive_seed(self._seed, question_key(question), len(held), attempt)
            drafts: list[Prepared] = []
            for bluff in self._author.write(
                question, self._examples(fact, seed), wanted + _SPARE, seed
            ):
                others = (other.text for other in (*held, *page, *drafts))
                is_twin = any(says_the_same(bluff.text, other, question) for other in others)
                if not (is_twin or text_key(bluff.text) in used or fault_in(bluff.text, fact)):
                    drafts.append(bluff)
            texts = [bluff.text for bluff in drafts]
            verdicts = checker.check(question, fact.answer, texts, fact.also)
            false = [
                bluff for bluff, verdict in zip(drafts, verdicts, strict=True) if not verdict.close
            ]
            page += self._author.read_over(fact, false)[:wanted]
        return page

    def _examples(self, fact: Fact, seed: int) -> list[Fact]:
        cards = self._by_category[fact.question.category]
        return without_spoilers(Random(seed).sample(cards, min(len(cards), _EXAMPLES)), [fact])

    def _different_questions(self) -> Iterable[Fact]:
        return {question_key(fact.question): fact for fact in self._facts}.values()

    def _results(self, jobs: Iterable[Callable[[], list[Prepared]]]) -> Iterator[list[Prepared]]:
        """In order. A server works on several at once."""
        server = self._brain.server
        return in_order(jobs, server.limits.max_requests) if server else (job() for job in jobs)

    def _checker(self) -> Checker:
        """A server's model reads its own bluffs over, so the checker's need not be downloaded."""
        if self._brain.downloads:
            try:
                checker = open_checker()
                checker.download()
                return checker
            except ModelError as error:
                warn(f"Fallback: bluffs that are close to the truth are found by wording. {error}")
        return fallback_checker()

    def _save(self, unsaved: list[Prepared]) -> None:
        """Reads the file again each time, so that an edit made meanwhile is kept."""
        if unsaved:
            text = read_text(self._path).rstrip() if self._path.exists() else ""
            write_whole(self._path, (f"{text}\n" if text else HEADER) + as_lines(unsaved))
            unsaved.clear()

    @contextlib.contextmanager
    def _alone(self) -> Iterator[None]:
        lock = WriteLock(self._path)
        if not lock.take():
            name = source_name(self._path)
            raise BluffbotError(f"Another bluffbot is writing {name}. Let it finish.")
        try:
            yield
        finally:
            lock.release()
