"""Builds the turns of a chat from prompts/chat/chat.toml, the categories and the personas."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Annotated

from pydantic import Field

from bluffbot._base.categories import traits_of
from bluffbot._base.initials import letters_of
from bluffbot._base.question import Question
from bluffbot._base.text import clean, words
from bluffbot._base.years import as_written, year_of
from bluffbot._bots.language import ENGLISH
from bluffbot._bots.prompts import CategoryPrompt, Persona, PromptBook, _PromptFile
from bluffbot._bots.theme import Theme, themed

# In the deck's answers, with the space that follows. A model counts words better than characters.
_CHARACTERS_PER_WORD = 5.3

_Case = tuple[str, str, str, str]


class Wording(_PromptFile):
    write: str
    family_friendly: str
    character: str
    spell: str
    length: str
    era: str
    avoid: str
    theme: str
    # These two have defaults, since a user's file may be older than they are.
    language: str = "Write it in $language."
    subject: str = "Keep to the subject and the voice of the answers so far."
    retry: str
    believe: str
    letter: str
    letter_kinds: tuple[str, str, str]
    rate: str
    rate_one: str
    rate_retry: str
    rate_examples: tuple[_Case, ...]
    length_pairs: Annotated[tuple[_Case, ...], Field(max_length=50)]
    themes: Annotated[tuple[str, ...], Field(min_length=1)]


@dataclass(frozen=True)
class Order:
    """What one bluff is to be like."""

    persona: Persona
    # Without a length, the question is asked just as the examples are.
    characters: int | None = None
    theme: str | None = None
    avoid: Sequence[str] = ()


class ChatPrompts(PromptBook):
    def __init__(
        self, folder: Path | None, *, family_friendly: bool, theme: Theme | None = None
    ) -> None:
        super().__init__(folder)
        self.theme = theme or Theme(())
        self.wording = self._parse("chat/chat.toml", Wording)
        self._taste = self.wording.family_friendly if family_friendly else ""
        lines = ("character", "spell", "length", "era", "avoid", "theme", "retry", "subject")
        self._instructions = {
            run
            for line in lines
            for run in _runs_of_words(re.sub(r"\$\w+", "0", getattr(self.wording, line)))
        }

    def category(self, question: Question) -> CategoryPrompt:
        """A user's own deck lends its other cards, in place of our made-up ones."""
        return themed(super().category(question), self.theme.cards_beside(question))

    def longest(self, question: Question) -> int:
        """A terse deck asks for short bluffs, but a long one still beats a stock answer."""
        return max(self.category(question).longest, super().category(question).longest)

    def example_answers(self, question: Question) -> list[str]:
        lent = [card.answer for card in self.theme.cards_beside(question)]
        return [*super().example_answers(question), *lent]

    def write(self, question: Question, order: Order) -> list[str]:
        """The examples are turns of the chat, which even a small model then follows."""
        category = self.category(question)
        rules = _fill(
            self.wording.write,
            intro=category.intro,
            taste=self._taste,
        )
        turns = []
        has_theme = bool(self.theme.cards_beside(question))
        personas = () if has_theme else order.persona.examples_for(question)
        for title, answer in (*category.examples, *personas):
            turns += [f"{category.question_label}: {clean(title)}", clean(answer)]
        asked = f"{category.question_label}: {clean(question.title)}"
        turns.append("\n".join([asked, *self._conditions(question, order)]))
        # All that comes before is the same for every seat, so a server can read it just once.
        own = 2 * len(category.examples)
        turns[own] = f"{_fill(self.wording.character, voice=order.persona.voice)}\n\n{turns[own]}"
        return _opened_with(rules, turns)

    def _conditions(self, question: Question, order: Order) -> list[str]:
        wording, lines = self.wording, []
        if order.avoid:
            lines.append(_fill(wording.avoid, answers="; ".join(map(_quoted, order.avoid))))
        if self.theme.cards_beside(question):
            lines.append(wording.subject)
        elif order.theme:
            lines.append(_fill(wording.theme, theme=order.theme))
        if order.characters and (year := year_of(question)):
            lines.append(_fill(wording.era, year=as_written(year)))
        if traits_of(question.category).is_initials:
            letters = letters_of(question.text)
            lines.append(_fill(wording.spell, count=len(letters), letters=", ".join(letters)))
        elif order.characters:
            lines.append(
                _fill(wording.length, count=round(order.characters / _CHARACTERS_PER_WORD))
            )
        if (language := self.theme.language(question)) != ENGLISH:
            lines.append(_fill(wording.language, language=language))
        return lines

    def is_parroted(self, bluff: str) -> bool:
        """Whether it gives back an instruction, as a small model will."""
        return not self._instructions.isdisjoint(_runs_of_words(bluff))

    def retry(self, turns: Sequence[str], bluff: str, fault: str) -> list[str]:
        return [*turns, bluff, _fill(self.wording.retry, fault=fault)]

    def believe(self, question: Question) -> list[str]:
        return [_fill(self.wording.believe, ask=question.ask, title=clean(question.title))]

    def letter(self, letter: str, kind: str) -> list[str]:
        return [_fill(self.wording.letter, letter=letter, kind=kind)]

    def rate(self, question: Question, answer: str, *, insist: bool = False) -> list[str]:
        turns = []
        for category, title, example, rating in self.wording.rate_examples:
            if title.casefold() not in (question.text.casefold(), question.title.casefold()):
                turns += [self._rate_one(Question(category, title), example), rating]
        asked = self._rate_one(question, answer)
        turns.append(f"{self.wording.rate_retry}\n{asked}" if insist else asked)
        return _opened_with(self.wording.rate, turns)

    def _rate_one(self, question: Question, answer: str) -> str:
        title = clean(question.title)
        return _fill(self.wording.rate_one, ask=question.ask, title=title, answer=_quoted(answer))


def _fill(template: str, **values: object) -> str:
    return Template(template).safe_substitute(values).strip()


def _runs_of_words(text: str) -> set[tuple[str, ...]]:
    said = ["0" if word.isdigit() else word for word in words(text)]
    return {tuple(said[start : start + 4]) for start in range(len(said) - 3)}


def _quoted(text: str) -> str:
    """One line that cannot close its own quotes."""
    return json.dumps(clean(text), ensure_ascii=False)


def _opened_with(rules: str, turns: Sequence[str]) -> list[str]:
    """The rules go in the first turn, since some models take no system message."""
    return [f"{rules}\n\n{turns[0]}", *turns[1:]]
