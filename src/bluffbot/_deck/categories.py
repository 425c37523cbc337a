"""The names of the categories, as people type them."""

import functools
import unicodedata

from rapidfuzz.distance import OSA

from bluffbot._base.categories import CATEGORIES
from bluffbot._base.errors import BluffbotError
from bluffbot._base.text import clean, polish, words

MAX_CATEGORY_LENGTH = 80

_NAMES = {
    "words": ("word", "weird words", "definition", "definitions"),
    "people": ("person", "persons", "peculiar people"),
    "initials": ("initial", "incredible initials", "acronym", "acronyms"),
    "movies": ("movie", "marvelous movies", "film", "films"),
    "dates": ("date",),
}
_CATEGORY_OF = {
    name: category for category in CATEGORIES for name in (category, *_NAMES.get(category, ()))
}
_TRANSLATIONS = {
    "words": "palabras palabra mots mot wörter wort parole parola palavras woorden słowa ord",
    "people": "personas personajes personnes personnages personen persone pessoas mensen osoby",
    "initials": "siglas iniciales sigles initiales abkürzungen initialen sigle afkortingen skróty",
    "movies": "películas peliculas filme filmes filmy filmer",
    "dates": "fechas fecha daten datum datas data datums daty",
}
_CHOICES = f"{', '.join(CATEGORIES[:-1])} or {CATEGORIES[-1]}"
_EVERYDAY_WORD = 3.0  # On wordfreq's Zipf scale: once in a million words.


def standard_category(text: str) -> str | None:
    """The one of the five categories that the text names, if any."""
    return _CATEGORY_OF.get(" ".join(words(unicodedata.normalize("NFKC", text[:200]))))


def translated_category(text: str) -> str | None:
    """The one of the five that a word in another European language names, if any."""
    return next((it for it, names in _TRANSLATIONS.items() if text.lower() in names.split()), None)


@functools.lru_cache(maxsize=256)
def category_name(text: str) -> str:
    """One of the five categories, or the user's own name in lower case."""
    if category := standard_category(text):
        return category
    name = polish(unicodedata.normalize("NFKC", clean(text)[: 2 * MAX_CATEGORY_LENGTH])).lower()
    if not name:
        raise BluffbotError(f"The category is empty. Use {_CHOICES}, or a name of your own.")
    if len(name) > MAX_CATEGORY_LENGTH:
        raise BluffbotError(
            f'"{clean(text)[:40]}..." is too long for a category. '
            f"Shorten it to {MAX_CATEGORY_LENGTH} characters."
        )
    return name


def parse_category(text: str) -> str:
    """As `category_name`, but refuses a typo of one of the five."""
    name = category_name(text)
    if meant := mistyped_category(name):
        raise BluffbotError(
            f'"{clean(text)}" is not a category. Use {_CHOICES}, or a name of your own that is '
            f'less like them. Did you mean "{meant}"?'
        )
    return name


@functools.lru_cache(maxsize=256)
def mistyped_category(name: str) -> str | None:
    """The one of the five that a name misses by a slip of the finger, if any."""
    if name in CATEGORIES:
        return None
    for spelt in (*CATEGORIES, "movie", "films", "acronyms"):
        if OSA.distance(name, spelt) <= (2 if len(spelt) > 7 else 1):
            from wordfreq import zipf_frequency

            # "Swords" and "worlds" are meant as they stand, but "moves" has lost a letter.
            lost_a_letter = len(name) < len(spelt) and spelt in CATEGORIES
            if lost_a_letter or zipf_frequency(name, "en") < _EVERYDAY_WORD:
                return _CATEGORY_OF[spelt]
    return None
