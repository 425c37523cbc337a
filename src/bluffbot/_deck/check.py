"""Finds what is wrong with a deck, row by row."""

import datetime
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bluffbot._base.categories import traits_of
from bluffbot._base.errors import BluffbotError
from bluffbot._base.initials import spells
from bluffbot._base.question import Fact
from bluffbot._base.tabular import source_name
from bluffbot._deck.book_check import STRAY, check_book
from bluffbot._deck.categories import mistyped_category
from bluffbot._deck.dates import read_date
from bluffbot._deck.files import deck_files, is_builtin
from bluffbot._deck.format import full_sources, question_key, text_key
from bluffbot._deck.giveaways import giveaway
from bluffbot._deck.reading import Entry, Hints, Problem, read_deck
from bluffbot._deck.unplayable import has_loose_initials, why_unplayable

# The kind of a problem, and its message.
_Fault = tuple[str, str]

_DICTIONARY_VOICE = re.compile(
    r"[;()\[\]]|^(?:n|v|adj|adv)\. |\b(?:esp|obs|cf|e\.g|i\.e)\.|\bof or (?:relating|pertaining)\b"
    r"|^any of (?:various|several|numerous)\b",
    re.IGNORECASE,
)


@dataclass
class Report:
    facts: list[Fact] = field(default_factory=list)
    own: list[Fact] = field(default_factory=list)  # Those that are not built in.
    problems: list[Problem] = field(default_factory=list)
    # Worth a look, but no fault.
    notes: list[Problem] = field(default_factory=list)
    # Places without a source, in decks that need none (H14).
    unsourced: list[str] = field(default_factory=list)


def check_decks(
    paths: Sequence[Path | str] | None, hints: Hints | None = None, *, strict: bool = False
) -> Report:
    """With `strict`, every deck is held to the standard of the built-in one."""
    report, repeats = Report(), Repeats()
    files = deck_files(paths)
    for file in files:
        builtin, first = is_builtin(file), len(report.facts)
        try:
            for result in read_deck(file, hints or Hints()):
                if isinstance(result, Problem):
                    report.problems.append(result)
                    continue
                fact = result.fact
                report.problems += repeats.of(result, file, answers=strict or builtin)
                report.problems += faults_of(result)
                if strict or builtin:
                    faults = _below_standard(fact, builtin=builtin)
                    report.problems += [Problem(result.place, *fault) for fault in faults]
                elif not full_sources(fact):
                    report.unsourced.append(result.place)
                report.notes += notes_on(result)
                report.facts.append(fact)
        except BluffbotError as error:
            if len(files) == 1:
                raise
            report.problems.append(Problem(source_name(file), "unreadable", str(error)))
        report.own += [] if builtin else report.facts[first:]
        for found in check_book(file, report.facts[first:]):
            is_note = found.kind == STRAY and not (strict or builtin)
            (report.notes if is_note else report.problems).append(found)
    return report


class Repeats:
    """Remembers where each question was first asked."""

    def __init__(self) -> None:
        self._first_places: dict[tuple[str, str], str] = {}

    def of(self, entry: Entry, file: Path | None = None, *, answers: bool = False) -> list[Problem]:
        """With a `file`, an id that it repeats counts too."""
        fact = entry.fact
        keys = [("question", fact.question.text, question_key(fact.question))]
        if file and fact.id:
            keys.append(("id", fact.id, f"{file}\n{fact.id}"))
        if answers:
            keys.append(("answer", fact.answer, text_key(fact.answer)))
        for part, text, key in keys:
            if first := self._first_places.get((part, key)):
                message = f'The {part} "{text}" is a duplicate of {first}.'
                return [Problem(entry.place, "duplicate", message)]
            self._first_places[part, key] = entry.place
        return []


def faults_of(entry: Entry) -> list[Problem]:
    """What no deck may hold."""
    return [Problem(entry.place, *fault) for fault in _faults(entry.fact)]


def notes_on(entry: Entry) -> list[Problem]:
    """What a user's deck may hold, though it plays less well."""
    fact, text = entry.fact, entry.fact.question.text
    if reason := why_unplayable(fact):
        return [Problem(entry.place, "unplayable", f'"{text}" cannot be bluffed: {reason}.')]
    if has_loose_initials(fact):
        message = f"{text} is not one letter for each word, so the bots' bluffs cannot match it."
        return [Problem(entry.place, "initials", message)]
    return []


def _faults(fact: Fact) -> Iterator[_Fault]:
    traits, text = traits_of(fact.question.category), fact.question.text
    if traits.is_initials and not spells(fact.answer, text) and not has_loose_initials(fact):
        yield "initials", f'The initials {text} do not match "{fact.answer}".'
    if traits.is_date:
        today = datetime.date.today()
        if not (date := read_date(text)):
            yield "date", f'"{text}" is not a full date. Give its day, month and year.'
        elif date > (today.year, today.month, today.day):
            yield "date", f'"{text}" is an impossible date: it has not come yet.'
    if repeated := giveaway(fact.question, fact.answer):
        yield "giveaway", f'The answer gives itself away: it repeats "{repeated}".'
    if meant := mistyped_category(category := fact.question.category):
        yield "category", f'"{category}" plays as a category of its own. Is it "{meant}"?'


def _below_standard(fact: Fact, *, builtin: bool) -> Iterator[_Fault]:
    question = fact.question
    if has_loose_initials(fact):
        yield "initials", f'The initials {question.text} do not match "{fact.answer}".'
    if not full_sources(fact):
        yield "sources", "The source is missing. List where the fact was checked."
    if traits_of(question.category).is_title and not question.year:
        yield "year", "The film's year is missing."
    if voice := _DICTIONARY_VOICE.search(fact.answer):
        yield "giveaway", f'The answer gives itself away: no player would write "{voice[0]}".'
    if builtin and not re.fullmatch(rf"{question.category}-\d{{3,}}", fact.id):
        yield "id", f"The id must look like {question.category}-001."
