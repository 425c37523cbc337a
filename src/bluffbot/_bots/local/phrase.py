"""Guides a line into one plain phrase of a given form."""

import re

import numpy as np

from bluffbot._base.categories import traits_of
from bluffbot._bots.forms import ANY, OTHER
from bluffbot._bots.local.batch import Batch, Lines, Plan, Steps
from bluffbot._bots.screening import is_unfinished, key_words
from bluffbot._models.embedded.model import Line
from bluffbot._models.embedded.networks import Floats
from bluffbot._models.embedded.vocabulary import TokenSet

_END = r"\.?\n.*|\."
_NOT_OTHER = "An?|The|To|This|That|It|He|She|I|In|On|One|Was|Is|Who|Which|Young|Man"
_OPEN_CHOICES = {ANY: r" [A-Z][A-Za-z]*", OTHER: rf" (?!(?:{_NOT_OTHER})$)[A-Z][a-z]+"}
_PLAIN = r" ?[^\W\d_]+|'[st]|[-,']"
_IN_ABBREVIATION = re.compile(r"\b(?:[B-HJ-Z]|Mrs?|Dr|St|No)$")
_BANNED = 1e4


class PhraseGuide:
    """Samples one line, and offers it wherever it could end."""

    temperature = 0.5
    # A token under this share of the likeliest one's probability is where sense breaks down.
    floor = 0.2
    reuse_cost = 1.0
    shortlist = 32

    def __init__(self, batch: Batch, plan: Plan) -> None:
        self.prompt, self._batch, self._form = plan.prompt, batch, plan.form
        self._topic = key_words(plan.topic or "")
        self._asked = key_words(batch.question.text)
        self._rng = np.random.default_rng(plan.seed)
        named = plan.form.named_openings + (["An"] if "A" in plan.form.openings else [])
        spelt = [batch.vocabulary.encode(f" {word}") for word in named]
        # By its first token, which the model chooses. The rest of the word follows from that.
        self._openings = {tokens[0]: tokens for tokens in spelt}

    def choose(self, lines: Lines) -> Steps:
        ((line, row),) = lines
        if not line.tokens:
            return [(line, self._open(line, row))]
        opening = self._openings.get(line.tokens[0], [])
        if len(line.tokens) < len(opening):
            return [(line, opening[len(line.tokens)])]
        batch, progress = self._batch, len(line.text) / self._form.length
        is_open = is_unfinished(line.text) or _IN_ABBREVIATION.search(line.text)
        could_end = 0.0 if is_open else batch.chance(row, _END)
        steps = [(line, batch.line_break(row))] if could_end > 0.1 else []
        # The longer the line has got, the more readily it stops.
        if steps and could_end > np.interp(progress, [0.5, 0.8, 1.0], [0.9, 0.7, 0.2]):
            return steps
        if len(line.text) > self._form.length + (15 if steps else 30):
            return steps
        tokens = batch.likeliest(row, self._allowed(line.text), self.shortlist)
        scores = row[tokens] - self._costs(line, tokens)
        # With nowhere likely to go, whatever came next would be nonsense.
        if scores.max() < -7:
            return steps
        return [*steps, (line, self._sample(tokens, scores))]

    def _open(self, line: Line, row: Floats) -> int:
        tokens = list(self._openings)
        if not tokens:
            allowed = self._batch.vocabulary.matching(_OPEN_CHOICES[self._form.openings[0]])
            tokens = self._batch.likeliest(row, allowed, self.shortlist)
        # Flattened, or the model's few favourites would open every bluff.
        return self._sample(tokens, 0.5 * row[tokens] - self._costs(line, tokens))

    def _sample(self, tokens: list[int], scores: Floats) -> int:
        noisy = scores / self.temperature + self._rng.gumbel(size=len(tokens))
        return tokens[np.argmax(np.where(scores > scores.max() + np.log(self.floor), noisy, -1e9))]

    def _allowed(self, text: str) -> TokenSet:
        matching = self._batch.vocabulary.matching
        if text.endswith(" "):
            return matching(r"\d+")
        allowed = matching(_PLAIN)
        if _IN_ABBREVIATION.search(text):
            return allowed | matching(r"\.")
        # After "in", a number would be a year.
        if text.endswith(" in"):
            return allowed
        return allowed | matching(r" ?\d+" if re.search(r"\d,?$", text) else r" \d*")

    def _costs(self, line: Line, tokens: list[int]) -> Floats:
        said = key_words(line.text)
        return np.array([self._cost(line, token, said) for token in tokens], np.float32)

    def _cost(self, line: Line, token: int, said: set[str]) -> float:
        batch = self._batch
        if batch.is_unfit(token):
            return _BANNED
        stems = batch.stems(token)
        if stems & said or (
            stems & self._asked and not traits_of(batch.question.category).is_title
        ):
            return 4
        # A line that opens with its topic merely describes it, and forgets the question.
        if len(line.tokens) < 2 and self._is_topic(token):
            return 6 if traits_of(batch.question.category).is_person else 2.5
        return sum(self.reuse_cost * min(batch.used_words[stem], 2) for stem in stems - self._topic)

    def _is_topic(self, token: int) -> bool:
        start = self._batch.vocabulary.pieces[token].strip().lower()[:3]
        return len(start) > 1 and any(topic.startswith(start) for topic in self._topic)
