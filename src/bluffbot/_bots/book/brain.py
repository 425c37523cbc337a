"""A brain that takes its bluffs from the book, borrows what fits, and writes the rest."""

import functools
from collections.abc import Collection, Mapping, Sequence
from random import Random

from bluffbot._base.categories import traits_of
from bluffbot._base.errors import ModelError
from bluffbot._base.question import Question
from bluffbot._base.seeds import derive_seed
from bluffbot._bots.book.choosing import choose
from bluffbot._bots.book.seen import Seen
from bluffbot._bots.brain import Bluff, Brain, BrainOptions, Source, TooFewBluffsError
from bluffbot._bots.judging.light import weigh_lightly
from bluffbot._bots.judging.scales import fit_digest
from bluffbot._bots.prompts import PromptBook
from bluffbot._deck.book import Book, Prepared
from bluffbot._deck.format import text_key
from bluffbot._models.pins import EMBEDDING_MODEL, LANGUAGE_MODEL

# Goes up whenever the same book, seed and model would give other bluffs or weights.
METHOD = 4
# Borrowed for each bluff that is wanted, so that the level and the voices have a choice.
_BORROWED_PER_BLUFF = 3


class BookBrain(Brain):
    """It votes on what a ballot says. The book has no part in that."""

    remembers_weights = True
    can_do_without = True

    def __init__(self, options: BrainOptions | None = None) -> None:
        super().__init__(options)
        prompts = PromptBook(self.options.prompts)
        if self.options.persona is not None:
            prompts.persona(self.options.persona)
        self.book = Book(self.options.decks, self.options.cards)
        self._seen = Seen(self.options.keeps_history)

    @functools.cached_property
    def _live(self) -> Brain:
        from bluffbot._bots.local.brain import LocalBrain

        return LocalBrain(None, self.options)

    @property
    def tokens_used(self) -> int:
        return self._live.tokens_used if "_live" in vars(self) else 0

    @property
    def downloads(self) -> Sequence[str]:
        return LANGUAGE_MODEL, EMBEDDING_MODEL

    def download(self) -> None:
        self._live.download()

    def load(self) -> None:
        self._live.load()

    def has_ready(self, question: Question, count: int) -> bool:
        return self.book.has(question, count)

    def note_played(self, bluff: Bluff) -> None:
        if bluff.source != "live":
            self._seen.add(bluff.text)

    def compose(
        self, question: Question, voices: Sequence[str], seed: int, avoid: Collection[str] = ()
    ) -> list[Bluff]:
        if persona := self.options.persona:
            voices = [persona.lower()] * len(voices)
        rng = Random(derive_seed("book", seed, question.category, question.title))
        filled: dict[int, Bluff] = {}

        def lacking() -> dict[int, str]:
            return {seat: voice for seat, voice in enumerate(voices) if seat not in filled}

        def taken() -> list[str]:
            return [*avoid, *(bluff.text for bluff in filled.values())]

        def fill_from(prepared: Sequence[Prepared], *, is_borrowed: bool) -> None:
            seats = lacking()
            chosen = choose(prepared, list(seats.values()), self.options.level, rng)
            for seat, bluff in zip(seats, chosen, strict=True):
                if bluff:
                    source: Source = "borrowed" if is_borrowed else "book"
                    filled[seat] = Bluff(bluff.text, source, bluff.origin)

        fill_from(self._own_bluffs(question, len(voices), avoid), is_borrowed=False)
        try:
            if seats := lacking():
                fill_from(self._borrowed(question, len(seats), taken(), rng), is_borrowed=True)
            if seats := lacking():
                written = self._written(question, list(seats.values()), seed, taken())
                filled |= zip(seats, written, strict=True)
        except TooFewBluffsError as error:
            raise TooFewBluffsError(str(error), [*filled.values(), *error.usable]) from error
        except ModelError as error:
            raise TooFewBluffsError(str(error), list(filled.values())) from error
        return [filled[seat] for seat in range(len(voices))]

    def _own_bluffs(self, question: Question, count: int, avoid: Collection[str]) -> list[Prepared]:
        """Those that the user has not seen, unless they are too few."""
        taken = set(map(text_key, avoid))
        free = [b for b in self.book.bluffs_for(question) if text_key(b.text) not in taken]
        fresh = [bluff for bluff in free if bluff.text not in self._seen]
        return fresh if len(fresh) >= count else free

    def _borrowed(
        self, question: Question, count: int, avoid: Collection[str], rng: Random
    ) -> list[Prepared]:
        from bluffbot._bots.book.borrowing import Borrower
        from bluffbot._models.embeddings import shared_embedder

        # In a category of the user's own, one question's answer makes no sense for another.
        if not traits_of(question.category).is_standard:
            return []
        pool = [
            bluff
            for bluff in self.book.in_category(question.category)
            if bluff.text not in self._seen and bluff.question != question
        ]
        theme = [card.answer for card in self.theme.cards_beside(question)]
        embed = None if self.is_without_models else shared_embedder().embed
        return Borrower(question, theme, embed).best(pool, _BORROWED_PER_BLUFF * count, avoid, rng)

    def _written(
        self, question: Question, voices: Sequence[str], seed: int, avoid: Collection[str]
    ) -> list[Bluff]:
        if self.is_without_models:
            raise ModelError("The book has too few bluffs for this question, and no model is here.")
        return self._live.compose(question, voices, seed, avoid)

    def weigh(self, question: Question, answers: Sequence[str], seed: int) -> list[float]:
        if self.is_without_models:
            return weigh_lightly(question, answers)
        return self._live.weigh(question, answers, seed)

    def describe(self) -> Mapping[str, object]:
        return {
            "model": "book",
            "book": self.book.digest(),
            "theme": self.theme.digest,
            "method": METHOD,
            "votes": fit_digest(),
            "level": self.options.level,
            "persona": self.options.persona,
            "live": None if self.is_without_models else dict(self._live.describe()),
        }
