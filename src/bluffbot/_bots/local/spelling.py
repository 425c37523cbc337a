"""Guides a line into a name that spells a set of initials."""

import re

import numpy as np
from wordfreq import zipf_frequency

from bluffbot._base.initials import SKIPPABLE, letters_of
from bluffbot._bots.local.batch import Batch, Lines, Plan, Steps
from bluffbot._bots.screening import key_words
from bluffbot._models.embedded.model import Line
from bluffbot._models.embedded.networks import Floats

_WORD_GOES_ON = r"[a-z]+|'s"
_SMALL_WORD = r" (?:of|for|the|and|in|on|to|with)"
# A name has room for one of these.
_BODIES = key_words(
    "academy alliance association board bureau club coalition committee council federation "
    "foundation group guild institute league order organization party society societies union"
)


class InitialsGuide:
    """A beam search over the tokens that go on spelling the letters.

    One line alone would often walk into a letter that no sensible word can follow with.
    """

    width = 4
    noise = 0.5
    shortlist = 12
    topic_bonus = 1.2
    # Without it, names come out as piles of nouns.
    small_word_bonus = 1.1

    def __init__(self, batch: Batch, plan: Plan) -> None:
        self.prompt, self._batch = plan.prompt, batch
        self._topic = f" {plan.topic.capitalize()}" if plan.topic else ""
        self._topic_tokens = batch.vocabulary.encode(self._topic)
        self._letters = letters_of(batch.question.text)
        self._rng = np.random.default_rng(plan.seed)
        self._merits: dict[tuple[int, ...], float] = {(): 0.0}

    def choose(self, lines: Lines) -> Steps:
        batch = self._batch
        ended, going = [], []
        for line, row in lines:
            written = line.text.split()
            spelt = sum(word not in SKIPPABLE for word in written)
            if spelt == len(self._letters) and self._is_whole(written[-1], row):
                ended.append((line, batch.line_break(row)))
                continue
            tokens = self._options(line, spelt, row)
            for token, score in zip(tokens, row[tokens].tolist(), strict=True):
                merit = self._merits[line.tokens] + score - self._cost(line, token)
                merit += self.noise * self._rng.gumbel()
                self._merits[*line.tokens, token] = merit
                # Without a credit for each letter, lines that dawdle would push out the others.
                piece = batch.vocabulary.pieces[token]
                begun = spelt + (piece.startswith(" ") and piece.strip() not in SKIPPABLE)
                going.append((merit + 3 * begun, line, token))
        going.sort(key=lambda step: -step[0])
        self.width -= len(ended)
        kept = [(line, token) for _, line, token in going[: self.width]]
        # The guides that choose after this one then look elsewhere.
        batch.used_words.update(stem for _, token in kept[:1] for stem in batch.stems(token))
        return ended + kept

    def _is_whole(self, word: str, row: Floats) -> bool:
        # The model alone says whether a word is whole. If the letters had a say, it would stretch
        # a word into nonsense to put off one that it did not expect.
        if word in SKIPPABLE or not word[0].isalpha() or not word.isascii():
            return True
        if f" {word}" == self._topic:
            return True
        return len(word) > 1 and self._batch.chance(row, _WORD_GOES_ON) < 0.5 and _is_word(word)

    def _options(self, line: Line, spelt: int, row: Floats) -> list[int]:
        batch, matching = self._batch, self._batch.vocabulary.matching
        written = line.text.split()
        if line.text.endswith(" "):
            return batch.likeliest(row, matching(re.escape(self._letters[spelt]) + "[a-z]*"), 3)
        for count in range(1, len(self._topic_tokens)):
            if list(line.tokens[-count:]) == self._topic_tokens[:count]:
                return [self._topic_tokens[count]]
        if written and not self._is_whole(written[-1], row):
            return batch.likeliest(row, matching(_WORD_GOES_ON), 2) if len(written[-1]) < 15 else []
        letter = re.escape(self._letters[spelt])
        # The model would rather hedge with a bare letter than commit to a word.
        starts = matching(rf" {letter}[^\W\dA-Z_]+")
        if starts.sum() < 2 * self.shortlist:
            starts = matching(rf" {letter}[^\W\dA-Z_]*")
        if not starts.any():  # A digit is a token apart from its space.
            starts = matching(" ")
        tokens = batch.likeliest(row, starts, self.shortlist)
        tokens += [
            token for token in self._topic_tokens[:1] if starts[token] and token not in tokens
        ]
        if written and written[-1] not in SKIPPABLE:
            tokens += batch.likeliest(row, matching(_SMALL_WORD), 2)
        elif written and written[-1] in ("of", "for"):
            tokens += batch.likeliest(row, matching(" the"), 1)
        return [token for token in tokens if not batch.is_unfit(token)]

    def _cost(self, line: Line, token: int) -> float:
        piece = self._batch.vocabulary.pieces[token]
        if self._batch.stems(token) & key_words(line.text):
            return 8
        if self._batch.stems(token) & _BODIES and key_words(line.text) & _BODIES:
            return 3
        if piece.startswith(" ") and self._topic.startswith(piece) and self._topic not in line.text:
            # The rarer the word, the less the model would choose it unaided.
            return -self.topic_bonus - max(0, 4 - zipf_frequency(self._topic, "en"))
        used = sum(min(self._batch.used_words[stem], 2) for stem in self._batch.stems(token))
        cost = 1.5 * used
        if piece.strip() in SKIPPABLE:
            cost -= self.small_word_bonus
        elif piece.strip().lower() in SKIPPABLE:
            cost += 1  # "Of" is the lazy way to spell an O.
        return cost


def _is_word(word: str) -> bool:
    return zipf_frequency(word, "en") > {2: 5.0, 3: 3.0}.get(len(word), 1.8)
