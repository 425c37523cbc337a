"""The family filter as a bot uses it: with the models that are here, and no download."""

import functools
import os
import threading
from collections.abc import Sequence

from bluffbot._base.console import warn
from bluffbot._base.errors import ModelError
from bluffbot._base.question import Question
from bluffbot._bots.brain import BrainOptions
from bluffbot._bots.family.scores import Rows, find_unfit, read_states, taste_digest
from bluffbot._bots.language import ENGLISH
from bluffbot._bots.theme import Theme
from bluffbot._models import hub
from bluffbot._models.embeddings import Embedder, shared_embedder
from bluffbot._models.entailment import Reader, shared_reader

_WORDS_ALONE = "word lists alone check that bluffs are in good taste, and they miss more."
_ONE_LOOK = "the family filter is without the checker's model, and misses more."
_warn_once = functools.cache(warn)


class _Wanted:
    """A model that the filter uses if it is on this machine and loads."""

    def __init__(self, model: Embedder | Reader, *, is_declined: bool) -> None:
        self._model = model
        self._is_here = False if is_declined else None
        self._why_not: str | None = None
        self._has_told = False
        self._lock = threading.Lock()

    def load(self, *, settle: bool = False) -> bool:
        """Until settled, a missing model is looked for again: a game downloads as it plays."""
        with self._lock:
            if self._is_here is None and hub.is_downloaded(self._model.model):
                try:
                    self._model.load()
                    self._is_here, self._why_not = True, None
                except ModelError as error:
                    self._is_here, self._why_not = False, str(error)
            elif self._is_here is None:
                self._why_not = 'A game downloads what it lacks, and so does "bluffbot download".'
                self._is_here = False if settle else None
            return bool(self._is_here)

    def tell_if_missing(self, options: BrainOptions, consequence: str) -> None:
        with self._lock:
            if self._has_told or not self._why_not:
                return
            self._has_told, notice = True, f"Fallback: {consequence} {self._why_not}"
        (options.notify or _warn_once)(notice)


class MeaningJudge:
    """For a writer that has embedded its bluffs, and writes in English."""

    def __init__(self, options: BrainOptions) -> None:
        self._options = options
        self._reader = _Wanted(shared_reader(), is_declined=_choice() in ("quick", "words"))

    def find_unfit(
        self, bluffs: Sequence[str], meanings: Rows, question: Question
    ) -> list[str | None]:
        """Why each bluff will not do, or None."""
        read = read_states if self._reader.load() else None
        self._reader.tell_if_missing(self._options, _ONE_LOOK)
        is_family = self._options.family_friendly
        return find_unfit(bluffs, meanings, question, family_friendly=is_family, read=read)

    def describe(self) -> str:
        """What judges. That stays so from now on, since results are kept under it."""
        return f"{'second look' if self._reader.load(settle=True) else 'meaning'} {taste_digest()}"


class TasteJudge:
    """For a writer on a server, which must also work without the embedder."""

    def __init__(self, options: BrainOptions, theme: Theme) -> None:
        self._options, self._theme = options, theme
        self._embedder = _Wanted(shared_embedder(), is_declined=_choice() == "words")
        self._by_meaning = MeaningJudge(options)

    def load(self) -> None:
        self._embedder.load()

    def find_unfit(self, bluffs: Sequence[str], question: Question) -> list[str | None]:
        """Why each bluff will not do, or None."""
        # The weights were fitted to English, and would drop other languages at random.
        if not bluffs or self._theme.language(question) != ENGLISH:
            return [None] * len(bluffs)
        if self._embedder.load():
            return self._by_meaning.find_unfit(bluffs, shared_embedder().embed(bluffs), question)
        self._embedder.tell_if_missing(self._options, _WORDS_ALONE)
        return find_unfit(bluffs, None, question, family_friendly=self._options.family_friendly)

    def describe(self) -> str:
        """What judges. That stays so from now on, since results are kept under it."""
        if self._embedder.load(settle=True):
            return self._by_meaning.describe()
        return f"word lists {taste_digest()}"


def _choice() -> str | None:
    return os.environ.get("BLUFFBOT_TASTE")
