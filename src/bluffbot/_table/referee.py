"""Asks the checker on the dasher's behalf."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

from bluffbot._base.errors import ModelError
from bluffbot._base.languages import ENGLISH
from bluffbot._base.question import Fact, Question
from bluffbot._checker.open import checker_models, fallback_checker, open_checker
from bluffbot._checker.pair import Pair
from bluffbot._checker.verdict import Checker, Strictness, Verdict
from bluffbot._game.ballot import wording
from bluffbot._game.view import View
from bluffbot._models import hub
from bluffbot._models.pins import MULTILINGUAL_MODEL, PINNED
from bluffbot._table.downloads import downloads
from bluffbot._table.entries import Proposal
from bluffbot._table.notices import Notices
from bluffbot._table.worker import Worker

_CARDS_SAMPLED = 12  # To tell a deck's language before the first card is drawn.


@dataclass(frozen=True)
class Advice:
    """For the dasher's eyes only."""

    proposals: tuple[Proposal, ...]  # One per answer but the dasher's own, the closest first.
    twins: tuple[tuple[str, str], ...]  # Authors whose bluffs say the same in other words.
    failure: str | None = None  # Why only the wording was compared. Empty if the players know.


class Referee:
    def __init__(self, strictness: Strictness) -> None:
        self._checker: Checker = open_checker(strictness)
        self._fallback = fallback_checker(strictness)
        self._given_up: str | None = None
        self._worker = Worker()
        self._may_wait = True  # For a download. Only a repeatable game does.
        self._has_asked_for_multilingual = False
        # Only the worker's thread touches these.
        self._verdicts: dict[tuple[object, ...], Verdict] = {}

    def download(self) -> None:
        self._checker.download()

    def give_up(self, reason: str) -> None:
        """Compares only the wording from now on, and says so."""
        self._checker, self._given_up = self._fallback, reason

    def warm_up(self, notices: Notices, cards: Sequence[Fact], *, may_wait: bool) -> None:
        """Unless it may wait, it compares only the wording until its models are downloaded."""
        full = self._checker
        if isinstance(full, type(self._fallback)):
            return
        self._may_wait = may_wait
        _tell_of_other_revisions(notices)
        self._worker.submit("languages", functools.partial(self._fetch_for, cards))
        missing = [model for model, is_here in checker_models().items() if not is_here]
        if may_wait or not missing:
            self._worker.submit("load", full.load)
            return

        def take_over() -> None:
            full.load()  # First, so that no dasher waits for it.
            self._checker, self._given_up = full, None
            _tell_of_other_revisions(notices)

        self.give_up("")  # The note on the download says why.
        downloads.fetch(missing, take_over, notices)

    def read_ahead(
        self, question: Question, real: str, also: Sequence[str], bluffs: Sequence[str]
    ) -> None:
        """Checks bots' bluffs in idle time. A failure comes again in `advise`, and is told then."""
        check = functools.partial(self._check, self._checker, question, real, also, bluffs)
        self._worker.submit((question, real, *bluffs), check)

    def advise(self, view: View, *, with_twins: bool) -> Advice:
        """`view` is the dasher's, with every bluff in."""

        def job() -> Advice:
            try:
                return self._advise(self._checker, view, with_twins, self._given_up)
            except ModelError as error:
                return self._advise(self._fallback, view, with_twins, str(error))

        return self._worker.submit((view.card_number, with_twins), job, urgent=True).result()

    def stop(self) -> None:
        self._worker.stop()

    def _fetch_for(self, cards: Sequence[Fact]) -> None:
        sample = cards[:: max(1, len(cards) // _CARDS_SAMPLED)]
        if 2 * sum(_is_foreign(card.question, card.answer) for card in sample) > len(sample):
            self._has_multilingual()

    def _has_multilingual(self) -> bool:
        """If not, it starts the download, once."""
        if hub.is_downloaded(MULTILINGUAL_MODEL):
            return True
        if not self._has_asked_for_multilingual:
            self._has_asked_for_multilingual = True
            downloads.start([MULTILINGUAL_MODEL])
        return False

    def _check(
        self,
        checker: Checker,
        question: Question,
        real: str,
        also: Sequence[str],
        bluffs: Sequence[str],
    ) -> list[Verdict]:
        is_in_a_hurry = not self._may_wait and checker is not self._fallback
        if is_in_a_hurry and _is_foreign(question, real) and not self._has_multilingual():
            raise ModelError("The model for cards that are not in English has not arrived.")
        keys = {bluff: (checker, question, real, *also, bluff) for bluff in bluffs}
        if new := [bluff for bluff, key in keys.items() if key not in self._verdicts]:
            for bluff, verdict in zip(new, checker.check(question, real, new, also), strict=True):
                self._verdicts[keys[bluff]] = verdict
        return [self._verdicts[keys[bluff]] for bluff in bluffs]

    def _advise(
        self, checker: Checker, view: View, with_twins: bool, failure: str | None
    ) -> Advice:
        assert view.question is not None and view.real_answer is not None
        authors = [seat for seat in view.positions if seat in view.bluffs]
        bluffs = [view.bluffs[author] for author in authors]
        verdicts = self._check(checker, view.question, view.real_answer, view.also, bluffs)
        proposals = [
            Proposal(author, round(verdict.score, 3), verdict.close, verdict.band, verdict.reason)
            for author, verdict in zip(authors, verdicts, strict=True)
            if author != view.dasher  # H9
        ]
        pairs = checker.find_twins(view.question, bluffs) if with_twins and bluffs else []
        return Advice(
            proposals=tuple(sorted(proposals, key=lambda proposal: -proposal.score)),
            twins=tuple(
                (authors[one], authors[other])
                for one, other in pairs
                if wording(bluffs[one]) != wording(bluffs[other])  # The ballot merges those (H10).
            ),
            failure=failure,
        )


def _tell_of_other_revisions(notices: Notices) -> None:
    for notice in filter(None, map(hub.revision_notice, PINNED)):
        notices.add_once(notice)


def _is_foreign(question: Question, real: str) -> bool:
    return Pair(question, real, "").language != ENGLISH
