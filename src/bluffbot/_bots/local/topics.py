"""What each candidate is shown: examples, the question, and a word to be about.

Left alone, a small model writes the same few dull answers for every question, or the truth.
"""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from wordfreq import zipf_frequency

from bluffbot._base.categories import traits_of
from bluffbot._base.initials import letters_of
from bluffbot._base.question import Fact, Question
from bluffbot._base.text import clean, words
from bluffbot._base.years import as_written, year_of
from bluffbot._bots.forms import Form
from bluffbot._bots.prompts import CategoryPrompt, Example, Persona
from bluffbot._bots.taste import is_out_of_era
from bluffbot._models.embedded.model import Prompt

# Topics drawn for each one that is kept. More would match a form better, and repeat sooner.
_TOPICS_DRAWN = 4
_FEWEST_EXAMPLES = 4
_COMMONEST_SUBJECT = 5.0  # On the Zipf scale, just above "moon".
_ROOM = 2400  # Characters of examples, well within a prompt's limit of tokens.


def draw_topics(
    pool: Sequence[str], question: Question, form: Form, count: int, rng: Random
) -> list[str | None]:
    """None stands for a topic where the pool has too few that fit the question."""
    topics = [topic for topic in pool if not is_out_of_era(topic, question)]
    if traits_of(question.category).is_initials:
        letters = letters_of(question.text)
        # The last letter is usually the Club or the Society.
        topics = [topic for topic in topics if topic[0].upper() in letters[:-1]]
    drawn = rng.sample(topics, min(_TOPICS_DRAWN * count, len(topics)))
    # A topic is usually its bluff's rarest word.
    kept = sorted(drawn, key=form.rarest_gap)[:count]
    if kept and form.lacks("", "'") and traits_of(question.category).is_word:
        # A short line has no room for an apostrophe unless it sets out to have one.
        kept[0] = kept[0] + ("'" if kept[0].endswith("s") else "'s")
    return [*kept, *[None] * (count - len(kept))]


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
    topic: str | None = None,
    title: str | None = None,
) -> Prompt:
    """Some examples name their topic and some do not, so one cached prefix serves both ways."""
    own = persona.examples_for(question) if persona else ()
    examples = category.examples
    # A persona with many examples leaves less room for the category's.
    while len(examples) > _FEWEST_EXAMPLES and len(category.show([*examples, *own])) > _ROOM:
        examples = examples[:-1]
    plain, with_topics = examples[::2], examples[1::2]
    parts = [f"{category.intro}\n\n{category.show(plain)}"]
    if persona:
        parts += [_show(category, with_topics), _show(category, own)]
    return Prompt(tuple(filter(None, parts)), category.ask(title or question.title, topic))


def _show(category: CategoryPrompt, examples: Sequence[Example]) -> str:
    return "".join(
        f"{category.ask(title, _rarest_word(answer))} {clean(answer)}\n\n"
        for title, answer in examples
    )


def _rarest_word(answer: str) -> str | None:
    return min(words(answer), key=lambda word: zipf_frequency(word, "en"), default=None)
