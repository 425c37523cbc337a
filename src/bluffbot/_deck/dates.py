"""Reads a date however it was typed or retyped, and writes it as a card does."""

import calendar
import datetime
import functools
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from bluffbot._base.errors import BluffbotError
from bluffbot._base.years import as_written

DayOrder = Literal["day-first", "month-first"]

# Not calendar.month_name, which follows the machine's locale.
_MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]
_MONTH_NUMBER = {
    name.lower()[:length]: number
    for number, name in enumerate(_MONTHS, start=1)
    for length in range(3, 10)
}
_LAST_JULIAN_YEAR = 1582
# Spreadsheets count days from here. A smaller number than the least may as well be a year.
_SERIAL_ZERO = datetime.date(1899, 12, 30)
_LEAST_SERIAL, _LAST_SERIAL = 2101, 73050
_FIRST_SPREADSHEET_YEAR = 1900

_TIME = re.compile(r"[ t]\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m)? ?(z|utc|[+-]\d\d:?\d\d)?$")
_ERA = re.compile(r"(?<![a-z])(?:(b\.?c\.?(?:e\.?)?)|a\.?d\.?|c\.?e\.?)(?![a-z])")
_FILLER = re.compile(
    r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|the|of)\b"
)
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")
_SERIAL = re.compile(r"(-?[0-9]{1,6})(?:[.,]0+)?")
_ISO = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})")
# Such as "le 1er mars 1902", "12 de septiembre de 1888" and "3 maja 1791 r."
_FOREIGN_DATE = re.compile(
    r"(?:[^\W\d]+,? ){0,2}([0-9]{1,2})(?:er|o|\.|°|e)? (?:de )?([^\W\d]+)\.?,? (?:del? )?"
    r"([0-9]{3,4})(?: [^\W\d]{1,4}\.?)?"
)
_LANGUAGES = ("fi", "cs", "ru", "pl", "da", "nb", "sv", "nl", "pt", "it", "de", "fr", "es")
_HOW = "Write it out, like March 4, 1902."


class AmbiguousDateError(BluffbotError):
    """The order of day and month is not known."""


class Date(NamedTuple):
    """The year is negative before Christ, which datetime.date cannot hold."""

    year: int
    month: int
    day: int

    def __str__(self) -> str:
        return f"{_MONTHS[self.month - 1]} {self.day}, {as_written(self.year)}"

    def exists(self) -> bool:
        if not (self.year and 1 <= self.month <= 12):
            return False
        if self.year > _LAST_JULIAN_YEAR:
            is_leap = calendar.isleap(self.year)
        else:
            is_leap = (self.year + (self.year < 0)) % 4 == 0
        return 1 <= self.day <= calendar.monthrange(2000 if is_leap else 2001, self.month)[1]


def read_date(text: str, order: DayOrder | None = None) -> Date | None:
    """None if the text is no full date, as with "Christmas 1987". It never guesses."""
    return _in_english(text, order) or _in_another_language(text)


def written_out(text: str, order: DayOrder | None = None) -> str | None:
    """The date as a card writes it. One in another language stays in that language."""
    if date := _in_english(text, order):
        return str(date)
    return text if _in_another_language(text) else None


def looks_like_a_date(text: str) -> bool:
    try:
        return not text.isdigit() and read_date(text, "day-first") is not None
    except BluffbotError:
        return not text.isdigit()


def _in_another_language(text: str) -> Date | None:
    found = _FOREIGN_DATE.fullmatch(unicodedata.normalize("NFKC", text).lower())
    month = found and _foreign_months().get(found[2])
    date = Date(int(found[3]), month, int(found[1])) if found and month else None
    return date if date and date.exists() else None


@functools.cache
def _foreign_months() -> dict[str, int]:
    from babel.dates import get_month_names

    return {
        name.lower().removeprefix("de ").rstrip("."): number
        for width in ("abbreviated", "wide")
        for language in _LANGUAGES
        for context in ("stand-alone", "format")
        for number, name in get_month_names(width, context, language).items()
    }


def _in_english(text: str, order: DayOrder | None) -> Date | None:
    readings = _readings(text)
    possible = {way: date for way, date in readings.items() if date.exists()}
    if readings and not possible:
        raise BluffbotError(f'"{text}" is an impossible date: there is no such day.')
    if len(set(possible.values())) < 2:
        return next(iter(possible.values()), None)
    if order is None:
        raise AmbiguousDateError(
            f'The date "{text}" is ambiguous: it could be {possible["month-first"]} or '
            f'{possible["day-first"]}. Write out the month, or use "deck import --dates day-first" '
            "(or month-first)."
        )
    return possible[order]


def order_shown_by(texts: Iterable[str]) -> DayOrder | None:
    """The order that dates such as 25/12/1950 show, if they agree and another date needs it."""
    shown: set[DayOrder] = set()
    needed = False
    for possible in map(_in_figures, texts):
        needed |= len(set(possible.values())) == 2
        if len(possible) == 1:
            shown.update(possible)
    return shown.pop() if needed and len(shown) == 1 else None


def iso_date(text: str) -> Date | None:
    """The form in which the table reader hands over a spreadsheet's date cell."""
    iso = _ISO.fullmatch(text)
    return date if iso and (date := Date(*map(int, iso.groups()))).exists() else None


def swap_warnings(texts: Sequence[str]) -> dict[str, str]:
    """A message for each text in a workbook that shows that its date cells may be swapped.

    A spreadsheet set to the other order reads 04/03/1962 as April 3, and leaves 25/12/1950 text.
    """
    cells = list(filter(None, map(iso_date, texts)))
    doubtful = [cell for cell in cells if cell.day != cell.month]
    if not doubtful or any(cell.day > 12 for cell in cells):
        return {}
    return {
        text: f'The spreadsheet did not take "{text}" for a date, so in those that it did take, '
        f"such as {doubtful[0]}, day and month are ambiguous. Check them, and write out this month."
        for text in texts
        if len(possible := _in_figures(text)) == 1
        and all(date.year >= _FIRST_SPREADSHEET_YEAR for date in possible.values())
    }


def _in_figures(text: str) -> dict[DayOrder, Date]:
    """What a date such as 3/4/1902 may mean. Empty for any other text."""
    try:
        readings = _readings(text)
    except BluffbotError:
        return {}
    return {way: date for way, date in readings.items() if len(readings) == 2 and date.exists()}


def _readings(text: str) -> dict[DayOrder, Date]:
    """The dates that the text may mean. Only figures with the year last give two."""
    plain = _TIME.sub("", unicodedata.normalize("NFKC", text).lower().lstrip("'"))
    if serial := _SERIAL.fullmatch(plain):
        return {"month-first": _from_serial(text, int(serial[1]))}
    era = _ERA.search(plain)
    plain = _FILLER.sub(" ", _ORDINAL.sub("", _ERA.sub(" ", plain)))
    parts = re.findall(r"[0-9]+|[^\W0-9_]+", plain)
    months = [_MONTH_NUMBER[part] for part in parts if part in _MONTH_NUMBER]
    figures = [part for part in parts if re.fullmatch("[0-9]{1,4}", part)]
    if len(parts) != 3 or len(months) > 1 or len(months) + len(figures) != 3:
        return {}
    year_is_first = len(figures[0]) > 2
    year_text = figures.pop(0 if year_is_first else -1)
    if len(year_text) < 3 and not era:
        raise BluffbotError(f'The date "{text}" is ambiguous: its year has no century. {_HOW}')
    year = -int(year_text) if era and era[1] else int(year_text)
    first, second = [*months, *map(int, figures)]
    if months or year_is_first:
        return {"month-first": Date(year, first, second)}
    return {"month-first": Date(year, first, second), "day-first": Date(year, second, first)}


def _from_serial(text: str, days: int) -> Date:
    if not _LEAST_SERIAL <= days <= _LAST_SERIAL:
        raise BluffbotError(
            f'The date "{text}" is ambiguous: it could be a year, or a spreadsheet\'s number for '
            f"a day. {_HOW}"
        )
    date = _SERIAL_ZERO + datetime.timedelta(days)
    return Date(date.year, date.month, date.day)
