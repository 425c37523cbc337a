"""A brain with no model: it draws made-up answers from a pool and votes at random.

Other brains fall back on it, so it reads only the built-in pools and never fails.
"""

import hashlib
import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence
from random import Random

from bluffbot._base.categories import CATEGORIES, traits_of
from bluffbot._base.initials import letters_of
from bluffbot._base.question import Question
from bluffbot._base.seeds import derive_seed
from bluffbot._base.text import words
from bluffbot._base.years import year_of
from bluffbot._bots.brain import Bluff, Brain
from bluffbot._bots.decoy.names import spell_names
from bluffbot._bots.decoy.pools import read_pool
from bluffbot._bots.taste import is_out_of_era

# Goes up whenever the same pools and seed would give other bluffs or weights.
METHOD = 2


class DecoyBrain(Brain):
    has_model = False
    is_cacheable = False

    def compose(
        self, question: Question, voices: Sequence[str], seed: int, avoid: Collection[str] = ()
    ) -> list[Bluff]:
        rng = Random(derive_seed("decoy", seed, question.category, question.text))
        if traits_of(question.category).is_initials:
            bluffs = spell_names(letters_of(question.text) or "ABC", len(voices), rng)
            return list(map(Bluff, bluffs))
        pool = _shuffled_for_ever(_pool_for(question), rng)
        return list(map(Bluff, itertools.islice(pool, len(voices))))

    def weigh(self, question: Question, answers: Sequence[str], seed: int) -> list[float]:
        rng = Random(derive_seed("decoy vote", seed, question.category, question.text))
        draws = [1 - rng.random() for _ in answers]
        return [draw / sum(draws) for draw in draws]

    def describe(self) -> Mapping[str, object]:
        pools = repr([read_pool(name) for name in (*CATEGORIES, "other")])
        digest = hashlib.sha256(pools.encode()).hexdigest()[:16]
        return {"model": "decoy", "method": METHOD, "prompts": digest}


def _shuffled_for_ever(pool: Sequence[str], rng: Random) -> Iterator[str]:
    while True:
        yield from rng.sample(pool, len(pool))


def _pool_for(question: Question) -> Sequence[str]:
    if traits_of(question.category).is_date:
        eras, year = read_pool(question.category), year_of(question)
        events = [event for era in eras if _holds(era, year) for event in eras[era]]
        pool = [event for event in events if not is_out_of_era(event, question)]
    else:
        pool = read_pool(question.category if question.category in CATEGORIES else "other")[""]
    asked = f" {' '.join(words(question.text))} "
    return [answer for answer in pool if asked not in f" {' '.join(words(answer))} "]


def _holds(era: str, year: int | None) -> bool:
    """An era is "any", or a span such as "1800-1899"."""
    first, _, last = era.partition("-")
    return era == "any" or (year is not None and int(first) <= year <= int(last))
