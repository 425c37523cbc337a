"""What each line is shown: examples, the question, and perhaps a word to be about."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from wordfreq import zipf_frequency

from bluffbot._base.categories import traits_of
from bluffbot._base.initials import letters_of
from bluffbot._base.question import Fact, Question
from bluffbot._base.text import clean, words
from bluffbot._base.years import as_written, year_of
from bluffbot._bots.prompts import CategoryPrompt, Example, Persona
from bluffbot._bots.taste import is_out_of_era
from bluffbot._models.embedded.model import Prompt

_FEWEST_EXAMPLES = 4
_COMMONEST_SUBJECT = 5.0  # On the Zipf scale, just above "moon".
_ROOM = 2400  # Characters of examples, well within a prompt's limit of tokens.


def draw_topics(pool: Sequence[str], question: Question, count: int, rng: Random) -> list[str]:
    """Up to `count` of those that fit the question."""
    topics = [topic for topic in pool if not is_out_of_era(topic, question)]
    if traits_of(question.category).is_initials:
        letters = letters_of(question.text)
        # The last letter is usually the Club or the Society.
        topics = [topic for topic in topics if topic[0].upper() in letters[:-1]]
    return rng.sample(topics, min(count, len(topics)))


def subjects_of(cards: Sequence[Fact]) -> str:
    """The less common words of their answers, with spaces between them."""
    said = dict.fromkeys(word for card in cards for word in words(card.answer) if word.isalpha())
    return " ".join(word for word in said if 0 < zipf_frequency(word, "en") < _COMMONEST_SUBJECT)


def disguise(question: Question) -> str:
    """A title with the question's flavour, from which a model cannot recall the answer."""
    text = question.text
    if traits_of(question.category).is_word:
        return (text[len(text) // 2 :] + text[: len(text) // 2]).lower() + "le"
    if traits_of(question.category).is_person:
        *given, surname = text.split() or [text]
        return " ".join([*given[:1], f"{surname[:1]}."])
    if traits_of(question.category).is_title:
        return replace(question, text="Untitled").title
    if year := year_of(question):
        return f"June 31, {as_written(year)}"  # Nothing ever happened on it.
    return question.title


def writing_prompt(
    category: CategoryPrompt,
    question: Question,
    persona: Persona | None,
    cue: str | None = None,
    title: str | None = None,
) -> Prompt:
    """A `cue` is a topic, or a voice that the adapter knows. `title` stands in for the question."""
    own = persona.examples_for(question) if persona else ()
    examples = category.examples
    # A persona with many examples leaves less room for the category's.
    while len(examples) > _FEWEST_EXAMPLES and len(category.show([*examples, *own])) > _ROOM:
        examples = examples[:-1]
    if persona and (persona.topics or category.topics):
        # Some examples name their topic and some do not, so one cached prefix serves both ways.
        first = category.show(examples[::2]) + _with_topics(category, examples[1::2])
        second = _with_topics(category, own)
    else:
        first, second = category.show(examples), category.show(own)
    prefix = (f"{category.intro}\n\n{first}", *filter(None, [second]))
    return Prompt(prefix, category.ask(title or question.title, cue))


def _with_topics(category: CategoryPrompt, examples: Sequence[Example]) -> str:
    return "".join(
        f"{category.ask(title, rarest_word(answer))} {clean(answer)}\n\n"
        for title, answer in examples
    )


def rarest_word(answer: str) -> str | None:
    return min(words(answer), key=lambda word: zipf_frequency(word, "en"), default=None)
