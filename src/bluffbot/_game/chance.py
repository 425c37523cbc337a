"""Dice and shuffles.

They call `random()` alone, the one method whose results Python promises never to change, so that a
saved game replays on any later version.
"""

from bisect import bisect
from collections.abc import Iterable
from itertools import accumulate
from random import Random
from typing import TypeVar

T = TypeVar("T")


def roll(rng: Random) -> int:
    return int(rng.random() * 6) + 1


def weighted(weights: Iterable[float], rng: Random) -> int:
    """The index of one weight, drawn in proportion to them."""
    *bounds, total = accumulate(weights)
    return bisect(bounds, rng.random() * total)


def shuffled(items: Iterable[T], rng: Random) -> list[T]:
    return sorted(items, key=lambda _: rng.random())
