"""The year of a date question, which is negative before Christ."""

import re

from bluffbot._base.categories import traits_of
from bluffbot._base.question import Question

_BEFORE_CHRIST = re.compile(r"\b(\d{1,4}) ?B\.? ?C(?:\.?E)?\b", re.IGNORECASE)
# Without its era, a number of one or two figures is a day, or a year with no century.
_SINCE = re.compile(
    r"\bA\.?D\.? ?(\d{1,4})$|\b(\d{1,4}) ?(?:A\.?D|C\.?E)\b|\b(\d{3,4})\b", re.IGNORECASE
)


def year_of(question: Question) -> int | None:
    """None for any other question, and for a date that shows no year."""
    if not traits_of(question.category).is_date:
        return None
    if found := _BEFORE_CHRIST.search(question.text):
        return -int(found[1])
    years = _SINCE.findall(question.text)
    return int("".join(years[-1])) if years else None


def as_written(year: int) -> str:
    """As on a card: 44 BC, 79 AD or 1902."""
    return f"{-year} BC" if year < 0 else f"{year} AD" if year < 100 else str(year)
