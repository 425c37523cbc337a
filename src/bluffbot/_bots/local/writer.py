"""Writes a round's bluffs on the embedded model: candidates in one batch, then the best of them."""

from collections import Counter
from collections.abc import Sequence
from random import Random

import numpy as np

from bluffbot._base.categories import traits_of
from bluffbot._base.initials import letters_of
from bluffbot._base.question import Fact, Question
from bluffbot._base.seeds import derive_seed
from bluffbot._bots.brain import Bluff, BrainOptions, TooFewBluffsError
from bluffbot._bots.characters import CHARACTERS
from bluffbot._bots.family.judge import MeaningJudge
from bluffbot._bots.forms import ANY, Form, draw_form
from bluffbot._bots.local.batch import Batch, Plan
from bluffbot._bots.local.pen import Pen
from bluffbot._bots.local.phrase import PhraseGuide
from bluffbot._bots.local.picking import Candidate, Order, Picker
from bluffbot._bots.local.prompting import disguise, draw_topics, subjects_of, writing_prompt
from bluffbot._bots.local.ranker import quality, staleness
from bluffbot._bots.local.spelling import InitialsGuide
from bluffbot._bots.local.unguided import BeliefGuide, PlainGuide
from bluffbot._bots.prompts import Persona, PromptBook
from bluffbot._bots.screening import find_fault, is_about_a_person, key_words, tidy_reply
from bluffbot._bots.theme import themed
from bluffbot._models.embedded.model import Guide, Line
from bluffbot._models.embedded.networks import Floats

# On the ranker's scale: enough that a line on a topic that the user asked for usually wins.
TOPIC_BONUS = 0.6
MAX_RETRIES = 8
BLUFFS_PER_BATCH = 6
PLAIN_TOKENS = 24
PHRASE_TOKENS = 26


class Writer:
    """Writes for one question."""

    def __init__(
        self,
        pen: Pen,
        taste: MeaningJudge,
        book: PromptBook,
        options: BrainOptions,
        question: Question,
        cards: Sequence[Fact] = (),
    ) -> None:
        """`cards` are others from a user's own deck, which the bluffs are to be like."""
        self._pen, self._model, self._taste, self._cards = pen, pen.model, taste, cards
        self._book, self._options, self._question = book, options, question
        self._category = themed(book.category(question), cards)
        self._examples = [*book.example_answers(question), *(card.answer for card in cards)]
        self._is_initials = traits_of(question.category).is_initials
        self._belief: str | None = None
        self._retries = 0
        self.tokens_used = 0

    def write_plainly(self, voices: Sequence[str], seed: int) -> list[str]:
        batch = Batch(self._question, self._model.vocabulary)
        prompts = [
            writing_prompt(self._category, self._question, persona)
            for persona in self._personas(voices, seed)
        ]
        guides = [
            PlainGuide(batch, prompt, PLAIN_TOKENS, derive_seed(seed, turn))
            for turn, prompt in enumerate(prompts)
        ]
        written, self.tokens_used = self._model.write(guides, PLAIN_TOKENS)
        return [tidy_reply(line.text, self._question) for (line,) in written]

    def write(self, voices: Sequence[str], seed: int) -> list[str]:
        rng, count = Random(seed), len(voices)
        personas = self._personas(voices, seed)
        orders = [Order(persona, self._form(rng).length) for persona in personas]
        theme = [card.answer for card in self._cards]
        for attempt in range(MAX_RETRIES + count // 2):
            self._retries = max(0, attempt - (count - 1) // BLUFFS_PER_BATCH)
            wanted = [order for order in orders if order.bluff is None][:BLUFFS_PER_BATCH]
            if not wanted:
                break
            picked = [order.bluff for order in orders if order.bluff]
            candidates = self._candidates(wanted, picked, rng)
            picker = Picker(self._question, self._belief, self._retries, self._is_unfit, theme)
            picker.fill(wanted, candidates, picked)
        bluffs = [order.bluff for order in orders if order.bluff]
        if len(bluffs) < count:
            raise TooFewBluffsError(
                f"The model found only {len(bluffs)} of {count} bluffs for "
                f'"{self._question.text}". Ask for fewer, or choose another model.',
                list(map(Bluff, bluffs)),
            )
        return bluffs

    def _personas(self, voices: Sequence[str], seed: int) -> list[Persona]:
        """A deck's subjects take the place of a persona's, or a space quiz would get squirrels."""
        personas = self._book.cast(voices, seed, self._options.persona)
        if not self._cards:
            return personas
        # A question in the user's own words has its subject, and another card's would not fit it.
        needs_subject = traits_of(self._question.category).is_standard
        changes = {"topics": subjects_of(self._cards) if needs_subject else "", "examples": {}}
        return [persona.model_copy(update=changes) for persona in personas]

    def _candidates(self, orders: list[Order], picked: list[str], rng: Random) -> list[Candidate]:
        """One batch of valid candidates. The first batch also finds the model's belief."""
        used_words = Counter(word for text in picked for word in key_words(text))
        used_words.update(dict.fromkeys(key_words(self._belief or ""), 2))
        batch = Batch(
            self._question, self._model.vocabulary, self._options.family_friendly, used_words
        )
        plans = [
            (order, plan) for order in orders for plan in self._plans(order, len(orders) == 1, rng)
        ]
        kind = InitialsGuide if self._is_initials else PhraseGuide
        guides: list[Guide] = [kind(batch, plan) for _, plan in plans]
        if self._options.steer and self._belief is None:
            guides.append(BeliefGuide(batch, writing_prompt(self._category, self._question, None)))
        letters = len(letters_of(self._question.text)) if self._is_initials else 0
        written, used = self._model.write(guides, max(PHRASE_TOKENS, 5 * letters))
        self.tokens_used += used
        if len(written) > len(plans):
            self._belief = written.pop()[0].text.strip()
        candidates = [
            self._rated(line, order, plan)
            for (order, plan), lines in zip(plans, written, strict=True)
            for line in lines
        ]
        return [candidate for candidate in candidates if self._is_valid(candidate.bluff)]

    def _plans(self, order: Order, is_alone: bool, rng: Random) -> list[Plan]:
        question, count = self._question, self._pen.lines_per_bluff
        # A name is a beam search, which is several lines in itself.
        count = (count // 2 if self._is_initials else count) * (1 + is_alone)
        pool = f"{order.persona.topics} {self._category.topics}".split()
        # A topic costs a line some of its sense, so the others go without.
        topics = dict(enumerate(draw_topics(pool, question, (count + 1) // 2, rng)))
        plans = []
        for turn in range(count):
            # A model that knows the answer keeps coming back to it, unless the question is hidden.
            is_hidden = self._retries > 0 or (traits_of(question.category).is_person and turn > 0)
            title = disguise(question) if self._options.steer and is_hidden else question.title
            cue = topics.get(turn) or self._voice(order.persona)
            prompt = writing_prompt(self._category, question, order.persona, cue, title)
            form = Form(self._form(rng).openings if self._retries < 2 else (ANY,), order.length)
            plans.append(Plan(prompt, topics.get(turn), form, rng.getrandbits(63)))
        return plans

    def _form(self, rng: Random) -> Form:
        return draw_form(self._category, self._question, rng)

    def _voice(self, persona: Persona) -> str | None:
        """The persona's name, if the adapter was trained on it in this category."""
        is_known = self._pen.is_adapted and traits_of(self._question.category).is_standard
        known = (each.voice for each in CHARACTERS) if is_known else ()
        return next((name for name in known if self._book.personas[name] is persona), None)

    def _rated(self, line: Line, order: Order, plan: Plan) -> Candidate:
        bluff = tidy_reply(line.text, self._question)
        scores = np.array(line.log_probabilities, np.float32)
        merit = quality(bluff, scores, line.values if self._pen.is_adapted else None)
        merit -= staleness(bluff, self._question.category)
        # A deck's words are only a way to its subject, which the picker judges by meaning.
        is_on_topic = not self._cards and bool(key_words(bluff) & key_words(plan.topic or ""))
        return Candidate(bluff, merit + TOPIC_BONUS * is_on_topic, order)

    def _is_unfit(self, bluff: str, meaning: Floats) -> bool:
        return any(self._taste.find_unfit([bluff], meaning[None], self._question))

    def _is_valid(self, bluff: str) -> bool:
        if traits_of(self._question.category).is_person and not is_about_a_person(bluff):
            return False
        is_family = self._options.family_friendly
        return not find_fault(bluff, self._question, self._examples, family_friendly=is_family)
