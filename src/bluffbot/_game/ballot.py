"""Turns answers into a ballot on which nothing gives the real one away (R5)."""

import functools
import re
from collections.abc import Iterable, Mapping
from random import Random

from bluffbot._base.question import Fact
from bluffbot._base.text import polish, tidy
from bluffbot._game.chance import shuffled
from bluffbot._game.state import Option

_tidy = functools.lru_cache(maxsize=16384)(tidy)


@functools.lru_cache(maxsize=16384)
def wording(answer: str) -> str:
    """Equal for answers that differ only in case, spacing or punctuation. Empty for a pass."""
    bare = re.sub(r"""[-,;:.!?()"]""", " ", polish(answer).casefold().replace("'", ""))
    return " ".join(bare.split())


def make_ballot(
    fact: Fact, bluffs: Mapping[str, str], rivals: Iterable[str], rng: Random
) -> tuple[Option, ...]:
    category = fact.question.category
    authors_by_wording: dict[str, list[str]] = {}
    for author, bluff in bluffs.items():
        authors_by_wording.setdefault(wording(bluff), []).append(author)  # H10
    options = [Option(_tidy(fact.answer, category), real=True)]
    for rival in rivals:
        options.append(Option(_tidy(rival, category)))
    for authors in authors_by_wording.values():
        options.append(Option(_tidy(bluffs[authors[0]], category), tuple(authors)))
    return tuple(shuffled(options, rng))
