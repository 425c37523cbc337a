"""The language that bluffs must be in, and the warning for bots that cannot write it."""

from collections.abc import Callable, Iterable

from bluffbot._base.errors import BluffbotError
from bluffbot._base.question import Question
from bluffbot._base.text import clean

ENGLISH = "English"
UNKNOWN = "the language of the question"
# For whoever is at the computer.
HOW_TO_WRITE_IT = (
    " Use a model on a server (--model openai:MODEL), now or to write the deck's book with "
    '"bluffbot deck prepare".'
)
_LONGEST_NAME = 30
_NAMES = dict(
    pair.split("=")
    for pair in """
    ar=Arabic bg=Bulgarian bn=Bengali ca=Catalan cs=Czech da=Danish de=German el=Greek en=English
    es=Spanish fa=Persian fi=Finnish fr=French he=Hebrew hi=Hindi hu=Hungarian id=Indonesian
    it=Italian ja=Japanese ko=Korean nb=Norwegian nl=Dutch pl=Polish pt=Portuguese ro=Romanian
    ru=Russian sv=Swedish ta=Tamil tr=Turkish uk=Ukrainian ur=Urdu vi=Vietnamese zh=Chinese
    """.split()  # noqa: SIM905
)


def parse_language(typed: str | None) -> str | None:
    """A language's name, from its name or its code."""
    if typed is None:
        return None
    name = _NAMES.get(clean(typed).lower().replace("_", "-").partition("-")[0], clean(typed))
    if not 2 < len(name) <= _LONGEST_NAME or not name.replace(" ", "").isalpha():
        shown = name[:_LONGEST_NAME]
        raise BluffbotError(f'"{shown}" is not a language. Give one such as Spanish, or es.')
    return name.title()


def detect_language(texts: Iterable[str]) -> str:
    from bluffbot._base.languages import language_of

    return _NAMES.get(language_of(" ".join(texts)), UNKNOWN)


def warning_of_language(
    questions: Iterable[Question],
    language_of: Callable[[Question], str],
    is_in_a_book: Callable[[Question], bool],
    who: str,
) -> str | None:
    """For bots that write only English, if a question needs bluffs in another language.

    `who` ends in its verb, as in "the default bots write".
    """
    for question in questions:
        if (language := language_of(question)) != ENGLISH and not is_in_a_book(question):
            named = "not in English" if language == UNKNOWN else f"in {language}"
            return (
                f"These questions are {named}, and {who} only English, so the real answer will "
                f"stand out.{HOW_TO_WRITE_IT}"
            )
    return None
