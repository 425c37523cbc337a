"""Finds bluffs for a question that no book holds, among those written for other questions."""

import functools
import math
import re
import statistics
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from bluffbot._base.categories import traits_of
from bluffbot._base.initials import spells
from bluffbot._base.question import Question
from bluffbot._base.text import words
from bluffbot._base.years import year_of
from bluffbot._bots.screening import key_words, says_the_same
from bluffbot._bots.subject import nearness_to_theme
from bluffbot._bots.taste import is_defamatory, is_out_of_era
from bluffbot._deck.book import Prepared
from bluffbot._deck.giveaways import giveaway

# Gives a row of length 1 for each text, so that a dot product is a cosine.
Embed = Callable[[Sequence[str]], NDArray[np.float32]]

# So many are chosen by cheap signs, and then read for their meaning.
_SHORTLIST = 80
_MOST_ON_A_BALLOT = 24
_MOST_YEARS_APART = 150
# Without this much, the same few bluffs would suit every name.
_CHANCE = 2
# How much further from a deck's subject a bluff may be than the deck's own answers are, in cosine.
_OFF_THEME = 0.12
_PER_PERSON = re.compile(r"\b(?:he|his|him|himself|\w*man|boy|she|her|herself|girl)\b|.\b[A-Z]")
_SEASONAL = re.compile(
    r"\b(?:christmas|santa|easter|halloween|valentine|new year|april fool|thanksgiving|snow|frozen"
    r"|froze|blizzard|heat ?wave|summer|winter|olympic|world cup|world series)",
    re.IGNORECASE,
)
_ADJECTIVE = re.compile(r"(?:ous|ful|ish|ive|al|ic|ent|ose|ile|ed|y)$")
_VERB = re.compile(r"(?:ate|ize|ise|ify|[^aeiou]le)$")

_key_words = functools.lru_cache(maxsize=20_000)(key_words)


@dataclass(frozen=True)
class Borrower:
    """`theme` are the answers of the deck's other cards, if the deck is a user's own."""

    question: Question
    theme: Sequence[str]
    embed: Embed | None

    def best(
        self, pool: Sequence[Prepared], count: int, avoid: Collection[str], rng: Random
    ) -> list[Prepared]:
        """Up to `count` that fit, the best first. They differ in meaning, and from `avoid`."""
        # The last of them are this ballot's. The others only must not come again.
        taken, beside = set(avoid), list(avoid)[-_MOST_ON_A_BALLOT:]
        pool = [bluff for bluff in pool if bluff.text not in taken]
        signs = self._signs(pool)
        fits = {
            bluff: sign + _CHANCE * rng.random() for bluff, sign in zip(pool, signs, strict=True)
        }
        shortlist: list[Prepared] = []
        for bluff in sorted(fits, key=fits.__getitem__, reverse=True):
            if len(shortlist) >= max(_SHORTLIST, 2 * count) or fits[bluff] == -math.inf:
                break
            if self._can_serve(bluff.text):
                shortlist.append(bluff)
        if self.embed and shortlist:
            for bluff, nearness in zip(
                shortlist, self._nearness(shortlist, self.embed), strict=True
            ):
                fits[bluff] += nearness
        found: list[Prepared] = []
        for bluff in sorted(shortlist, key=fits.__getitem__, reverse=True):
            if len(found) == count or fits[bluff] == -math.inf:
                break
            others = (*beside, *(other.text for other in found))
            if not any(says_the_same(bluff.text, o, self.question) for o in others):
                found.append(bluff)
        return found

    def _can_serve(self, text: str) -> bool:
        question = self.question
        # A user's own deck may ask about the people at the table.
        is_unkind = bool(self.theme) and is_defamatory(text, question)
        return not (giveaway(question, text) or is_out_of_era(text, question) or is_unkind)

    def _signs(self, pool: Sequence[Prepared]) -> list[float]:
        """How well each fits by all that costs little to tell. Minus infinity rules one out."""
        lenders = list(dict.fromkeys(bluff.question for bluff in pool))
        kinship = dict(zip(lenders, self._kinship(lenders), strict=True))
        asked = key_words(self.question.text)
        subjects = key_words(" ".join(self.theme))
        lengths = [math.log(len(answer)) for answer in self.theme]
        usual = statistics.fmean(lengths) if lengths else 0
        leeway = statistics.pstdev(lengths) + 0.2 if lengths else math.inf
        signs = []
        for bluff in pool:
            sign = kinship[bluff.question] + self._suits(bluff) + 0.35 * (bluff.believable or 3)
            if sign > -math.inf:
                said = _key_words(bluff.text)
                sign += 0.8 * bool(said & asked) + 0.2 * min(len(said & subjects), 3)
                sign -= max(0, abs(math.log(len(bluff.text)) - usual) - leeway) * 2
            signs.append(sign)
        return signs

    def _kinship(self, lenders: Sequence[Question]) -> list[float]:
        """How like each of the other questions this one is: in era, and in sound or sense."""
        kinship = np.zeros(len(lenders))
        traits = traits_of(self.question.category)
        if self.embed and lenders and not (traits.is_date or traits.is_initials):
            rows = _embedded_once(self.embed, tuple(lender.text for lender in lenders))
            kinship += 4 * (rows @ self.embed([self.question.text])[0])
        if (year := _year(self.question)) is not None:
            # A decade matters less the longer ago it was.
            era = max(4, (2030 - year) / 15) * (1 if traits.is_date else 4)
            for place, other in enumerate(map(_year, lenders)):
                apart = _MOST_YEARS_APART / 2 if other is None else abs(other - year)
                kinship[place] -= (
                    apart / era if apart <= max(_MOST_YEARS_APART, 6 * era) else math.inf
                )
        return [float(each) for each in kinship]

    def _suits(self, bluff: Prepared) -> float:
        """Less for what ties a bluff to the question that it was written for."""
        question, text = self.question, bluff.text
        traits = traits_of(question.category)
        if traits.is_initials:
            return 0 if spells(text, question.text) else -math.inf
        if traits.is_date:
            is_same_month = words(question.text)[:1] == words(bluff.question.text)[:1]
            return -2.0 * (not is_same_month and bool(_SEASONAL.search(text)))
        if traits.is_person:
            # A country or a "she" may not go with this name.
            return -1.0 * bool(_PER_PERSON.search(text))
        if traits.is_word:
            return -1.0 * (_part_of_speech(question.text) != _part_defined(text))
        return 0

    def _nearness(self, shortlist: Sequence[Prepared], embed: Embed) -> list[float]:
        rows = embed([bluff.text for bluff in shortlist])
        nearness = np.zeros(len(shortlist))
        if not traits_of(self.question.category).is_date:
            nearness += 5 * (rows @ embed([self.question.text])[0])
        if self.theme:
            on_theme, usual = nearness_to_theme(rows, embed(self.theme))
            nearness += np.where(on_theme < usual - _OFF_THEME, -math.inf, 4 * on_theme)
        return [float(each) for each in nearness]


@functools.lru_cache(maxsize=16)
def _embedded_once(embed: Embed, texts: tuple[str, ...]) -> NDArray[np.float32]:
    return embed(texts)


def _year(question: Question) -> int | None:
    return question.year or year_of(question)


def _part_of_speech(word: str) -> str:
    word = word.lower()
    if word.startswith("to ") or _VERB.search(word):
        return "verb"
    return "adjective" if _ADJECTIVE.search(word) else "noun"


def _part_defined(definition: str) -> str:
    first = definition.partition(" ")[0].lower()
    if first == "to":
        return "verb"
    is_adjective = first in ("too", "having", "prone", "fond", "able") or _ADJECTIVE.search(first)
    return "adjective" if is_adjective else "noun"
