"""Fills in prompts/book/book.toml for a large model, and reads its replies."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from string import Template

from bluffbot._base.categories import traits_of
from bluffbot._base.initials import letters_of
from bluffbot._base.question import Fact, Question
from bluffbot._base.text import clean
from bluffbot._base.years import year_of
from bluffbot._bots.prompts import PromptBook, _PromptFile

STRIKES = ("close", "true", "dud", "unkind", "harm", "twin")
_RATINGS = ("1", "2", "3", "4", "5")
# A first word that fewer cards have is no habit of the deck's.
_CARDS_FOR_AN_OPENING = 3
_NUMBERED = re.compile(r"\W*(\d{1,2})[.):*]*\s+(.+)")
_MARK = re.compile(r"(\d{1,2})\s*[=:]\s*(\w+)")
_NAME_OR_NUMBER = re.compile(r"\d|\s[A-Z]")


class _Wording(_PromptFile):
    write: str
    family_friendly: str
    language: str
    review: str


@dataclass(frozen=True)
class Order:
    """What one bluff is to be like. `like` points to one of the examples, and gives its shape."""

    persona: str
    like: str = ""


class BookPrompts(PromptBook):
    def __init__(self, folder: Path | None = None, *, family_friendly: bool = True) -> None:
        super().__init__(folder)
        self._wording = self._parse("book/book.toml", _Wording)
        self._taste = self._wording.family_friendly if family_friendly else ""

    def orders(
        self,
        question: Question,
        examples: Sequence[Fact],
        count: int,
        rng: Random,
        persona: str | None = None,
    ) -> list[Order]:
        """Every persona in turn, or that one alone, each pointing to one of the examples."""
        personas = [persona.lower()] if persona else list(self.personas)
        first = rng.randrange(len(personas))
        likes = _likes(examples)
        places = sorted(
            range(len(examples)),
            key=lambda place: (_distance(question, examples[place].question), rng.random()),
        )
        near = [likes[place] for place in places[: max(count, len(places) // 3)]] or [""]
        rng.shuffle(near)
        return [
            Order(personas[(first + turn) % len(personas)], near[turn % len(near)])
            for turn in range(count)
        ]

    def write(
        self,
        orders: Mapping[Question, Sequence[Order]],
        examples: Sequence[Fact],
        language: str = "English",
    ) -> str:
        """The questions are of one category. `examples` are those that the orders were made for."""
        first = next(iter(orders))
        assert not any(fact.question in orders for fact in examples)
        cards = [(fact.question.title, fact.answer) for fact in examples]
        shown = enumerate(cards or self.category(first).examples, start=1)
        voices = {order.persona for listed in orders.values() for order in listed}
        return _fill(
            self._wording.write,
            first,
            examples="\n".join(
                f"{number}. {clean(title)}: {clean(answer)}" for number, (title, answer) in shown
            ),
            taste=self._taste,
            language=Template(self._wording.language).safe_substitute(language=language),
            personas="\n".join(f"{name}: {self.persona(name).voice}" for name in sorted(voices)),
            questions="\n".join(
                f"# {clean(question.title)}\n"
                + "; ".join(
                    f"{number} {order.persona} {order.like}".strip()
                    for number, order in enumerate(listed, start=1)
                )
                for question, listed in orders.items()
            ),
        )

    def review(self, bluffs: Mapping[Fact, Sequence[str]]) -> str:
        """The facts are of one category."""
        lines = []
        for fact, listed in bluffs.items():
            lines += [f"# {clean(fact.question.title)}", f"True answer: {clean(fact.answer)}"]
            lines += [f"{number} {clean(bluff)}" for number, bluff in enumerate(listed, start=1)]
        return _fill(self._wording.review, next(iter(bluffs)).question, questions="\n".join(lines))


def read_bluffs(reply: str) -> dict[int, str]:
    """The answers to one question, by the number of their order."""
    lines = (_NUMBERED.fullmatch(line) for line in reply.splitlines() if not line.startswith("#"))
    return {int(line[1]): line[2] for line in lines if line}


def read_marks(reply: str) -> dict[int, int | str]:
    """For one question's bluffs, by number: a rating, or one of STRIKES."""
    marks = "\n".join(line for line in reply.lower().splitlines() if not line.startswith("#"))
    return {
        int(number): mark if mark in STRIKES else int(mark)
        for number, mark in _MARK.findall(marks)
        if mark in (*STRIKES, *_RATINGS)
    }


def _distance(question: Question, other: Question) -> int:
    """A card of a like era, or with about as many letters, is the better one to follow."""
    if traits_of(question.category).is_initials:
        return abs(len(letters_of(question.text)) - len(letters_of(other.text)))
    years = [asked.year or year_of(asked) for asked in (question, other)]
    return abs(years[0] - years[1]) if years[0] and years[1] else 0


def _likes(examples: Sequence[Fact]) -> list[str]:
    openings = Counter(fact.answer.split()[0] for fact in examples)
    likes = []
    for number, fact in enumerate(examples, start=1):
        first, *rest = fact.answer.split()
        opening = first if openings[first] >= _CARDS_FOR_AN_OPENING else "any"
        named = " name" if _NAME_OR_NUMBER.search(fact.answer) else ""
        # The letters of initials settle an answer's shape.
        is_initials = traits_of(fact.question.category).is_initials
        shape = "" if is_initials else f", {len(rest) + 1} {opening}{named}"
        likes.append(f"like {number}{shape}")
    return likes


def _fill(template: str, question: Question, **values: str) -> str:
    return Template(template).safe_substitute(
        values, category=clean(question.category), ask=question.ask
    )
