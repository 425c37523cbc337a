"""What a user's own deck is like, so that bluffs can be like it. It comes from the other cards."""

import functools
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from bluffbot._base.categories import traits_of
from bluffbot._base.question import MAX_ANSWER_LENGTH, Fact, Question
from bluffbot._base.seeds import derive_seed
from bluffbot._bots.forms import ANY, opening_of
from bluffbot._bots.language import ENGLISH, detect_language
from bluffbot._bots.prompts import CategoryPrompt, Example
from bluffbot._deck.format import is_derived, question_key, text_key

_FEWEST_CARDS = 3
_MOST_CARDS = 30
_EXAMPLES = 10
_SHORTEST_AIM = 10


class Theme:
    def __init__(
        self, cards: Sequence[Fact], language: str | None = None, *, are_own: bool = False
    ) -> None:
        """`language` stands in for what would be detected.

        Unless they all `are_own`, the user's cards are told from the built-in ones by their ids.
        """
        self._language = language
        self._languages: dict[str, str] = {}
        self._built_in: set[Question] = set()
        self._by_category: dict[str, list[Fact]] = {}
        for card in cards:
            if are_own or is_derived(card.id):
                self._by_category.setdefault(card.question.category, []).append(card)
            else:
                self._built_in.add(card.question)
        # In one fixed order, so that most questions get the same prompt and a model reads it once.
        for held in self._by_category.values():
            held.sort(key=_place)

    @functools.cached_property
    def digest(self) -> str | None:
        """For a brain's description. None with no deck of the user's own."""
        cards = [
            (card.question.title, card.answer, *card.also)
            for held in sorted(self._by_category.values(), key=lambda held: _place(held[0]))
            for card in held
        ]
        return f"{derive_seed(repr(cards)):x}" if cards else None

    def cards_beside(self, question: Question) -> list[Fact]:
        """Some cards of its category, or none if there are too few to go by.

        The card in play is never among them, nor another with an answer that it accepts.
        """
        if not (held := self._like(question)):
            return []
        others = without_spoilers(held, self._asking.get(_asked(question), ()))[:_MOST_CARDS]
        return others if len(others) >= _FEWEST_CARDS else []

    def language(self, question: Question) -> str:
        """That of the deck's cards in its category. A rare word or a name says nothing of it."""
        if question in self._built_in:
            return ENGLISH
        if self._language:
            return self._language
        category, cards = question.category, self._like(question)
        has_sentences = not traits_of(category).is_standard
        if not cards:
            return detect_language([question.text]) if has_sentences else ENGLISH
        if category not in self._languages:
            asked = [card.question.text for card in cards] if has_sentences else []
            self._languages[category] = detect_language([*asked, *(card.answer for card in cards)])
        return self._languages[category]

    def _like(self, question: Question) -> list[Fact]:
        """The first cards of its category, with one to spare for the card in play."""
        if question in self._built_in:
            return []
        return self._by_category.get(question.category, [])[: _MOST_CARDS + 1]

    @functools.cached_property
    def _asking(self) -> dict[str, list[Fact]]:
        asking: dict[str, list[Fact]] = {}
        for held in self._by_category.values():
            for card in held:
                asking.setdefault(_asked(card.question), []).append(card)
        return asking


def without_spoilers(cards: Iterable[Fact], in_play: Collection[Fact]) -> list[Fact]:
    """The cards that neither ask what one in play asks, nor have an answer that it accepts."""
    asked = {_asked(card.question) for card in in_play}
    real = {text_key(answer) for card in in_play for answer in (card.answer, *card.also)}
    return [
        card
        for card in cards
        if _asked(card.question) not in asked and text_key(card.answer) not in real
    ]


def themed(prompt: CategoryPrompt, cards: Sequence[Fact]) -> CategoryPrompt:
    """The prompt with those cards' examples, lengths and openings in place of its own."""
    if not cards:
        return prompt
    lengths = [min(max(len(card.answer), _SHORTEST_AIM), MAX_ANSWER_LENGTH) for card in cards]
    firsts = [opening_of(card.answer) for card in cards]
    # A first word that only one card has is part of that card's answer, not of the deck's voice.
    openings = [word if firsts.count(word) > 1 and word.isalpha() else ANY for word in firsts]
    return prompt.model_copy(
        update={
            "examples": tuple(Example(c.question.title, c.answer) for c in cards[:_EXAMPLES]),
            "lengths": tuple(lengths),
            "openings": tuple(openings),
            "forms": (),
            "other_openings": (),
            "topics": "",
        }
    )


def _asked(question: Question) -> str:
    """A film may be asked without its year."""
    return question_key(replace(question, year=None))


def _place(card: Fact) -> int:
    return derive_seed("theme", card.question.text)
