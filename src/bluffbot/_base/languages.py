"""Tells which language a card is in, by how common its words are in each."""

import functools
from array import array
from bisect import bisect_left
from collections.abc import Sequence

from bluffbot._base.frequency import zipf_frequency
from bluffbot._base.text import words

ENGLISH = "en"
UNKNOWN = "und"  # Not English, and not one that the word lists know.

_LATIN = "ca cs da de es fi fr hu id it nb nl pl pt ro sv tr vi"
_NOT_LATIN = "ar bg bn el fa he hi ru ta uk ur"
# On the Zipf scale, where 3 is once in a million words and 6 once in a thousand.
_RAREST_KEPT = 3.3
_EVERYDAY_ENGLISH = 4.2
# How much commoner the words must be in another language: in all, and on average. A name or a
# dish such as "chili con carne" stays under the first.
_LEAD, _LEAD_PER_WORD = 4.5, 0.6


@functools.lru_cache(maxsize=256)
def language_of(text: str) -> str:
    """A code such as "es". Text that gives too little to go on counts as English."""
    said = [word for word in words(text) if not word[0].isdigit()]
    if not said:
        return ENGLISH
    if not is_latin(" ".join(said)):
        fits = {code: _fit(said, code) for code in _NOT_LATIN.split()}
        best = max(fits, key=fits.__getitem__)
        return best if fits[best] > _fit(said, UNKNOWN) else UNKNOWN
    known = [zipf_frequency(word, ENGLISH) for word in said]
    # Most cards stop here, and load no other language's list.
    if 3 * sum(each >= _EVERYDAY_ENGLISH for each in known) > 2 * len(said) or min(known) >= 3:
        return ENGLISH
    fits = {code: _fit(said, code) for code in _LATIN.split()}
    best = max(fits, key=fits.__getitem__)
    lead = fits[best] - sum(max(each, _RAREST_KEPT - 1) for each in known)
    return best if lead >= max(_LEAD, _LEAD_PER_WORD * len(said)) else ENGLISH


def is_latin(text: str) -> bool:
    """Whether most letters and digits of a text are in the Latin script."""
    letters = [char for char in text if char.isalnum()]
    return 2 * sum(char < "\u0250" or "\u1e00" <= char < "\u1f00" for char in letters) > len(
        letters
    )


def common_words(language: str) -> dict[str, float]:
    """A language's common words with their Zipf frequencies. The whole list would be far larger."""
    if language == UNKNOWN:
        return {}
    import wordfreq

    # The lists are bands of words, a hundredth of a Zipf step apart, from 9 down.
    bands = wordfreq.read_cBpack(wordfreq.available_languages("small")[language])
    kept = bands[: round(100 * (9 - _RAREST_KEPT))]
    return {word: 9 - place / 100 for place, band in enumerate(kept) for word in band}


@functools.cache
def _hashed_words(language: str) -> tuple[Sequence[int], Sequence[float]]:
    """The common words' hashes in order, and their frequencies.

    One English answer with rare words is compared with every language. As dictionaries, their
    lists would take seven times the memory.
    """
    import numpy as np

    common = common_words(language)
    hashes = np.fromiter(map(hash, common), np.int64)
    frequencies = np.fromiter(common.values(), np.float64)
    order = hashes.argsort()
    return array("q", hashes[order].tobytes()), array("d", frequencies[order].tobytes())


def _frequency(word: str, language: str) -> float:
    hashes, frequencies = _hashed_words(language)
    place = bisect_left(hashes, hash(word))
    is_common = place < len(hashes) and hashes[place] == hash(word)
    return frequencies[place] if is_common else _RAREST_KEPT - 1


def _fit(said: Sequence[str], language: str) -> float:
    # The lists hold "l" and "espace" apart.
    return sum(_frequency(word.rpartition("'")[2], language) for word in said)
