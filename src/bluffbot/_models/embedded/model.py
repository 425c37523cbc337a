"""Samples and scores lines of text. One copy of each model serves the whole process."""

import threading
import weakref
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from bluffbot._models import hub
from bluffbot._models.embedded.convert import can_convert, converted_folder, read_config
from bluffbot._models.embedded.networks import Floats, Network, OnnxNetwork
from bluffbot._models.embedded.shape import Shape
from bluffbot._models.embedded.tree import Branch, Cutting, Tree, values_by_token
from bluffbot._models.embedded.unconverted import TransformersNetwork
from bluffbot._models.embedded.vocabulary import Vocabulary

MAX_PREFIX_BYTES = 300_000_000
_PREFIX_TOKENS_AT_ONCE = 64


class Prompt(NamedTuple):
    """`prefix` is worked out once and remembered, part by part. `ending` is new each time."""

    prefix: tuple[str, ...]
    ending: str


@dataclass(frozen=True, eq=False)
class Line:
    """A line of text, or the start of one."""

    tokens: tuple[int, ...] = ()
    # One for each token, and in a finished line one more for its end.
    log_probabilities: tuple[float, ...] = ()
    text: str = ""
    # In a finished line, as in a Reading.
    values: Floats | None = None


class Reading(NamedTuple):
    log_probabilities: Floats
    # Attention's values, by token, layer and channel: a linear view of each layer's hidden state.
    values: Floats


class Guide(Protocol):
    """Writes after one prompt."""

    @property
    def prompt(self) -> Prompt: ...

    def choose(self, lines: Sequence[tuple[Line, Floats]]) -> Sequence[tuple[Line, int]]:
        """Takes its lines with their next token's log-probabilities, and says how they go on.

        A line that it leaves out is given up, and one that it names twice forks.
        """


def log_softmax(logits: Floats) -> Floats:
    shifted: Floats = logits - logits.max(axis=-1, keepdims=True)
    for row in np.ndindex(shifted.shape[:-1]):  # One row fits in the processor's cache.
        shifted[row] -= np.log(np.exp(shifted[row]).sum())
    return shifted


class LanguageModel:
    """Holds no state that changes a result, so any thread may call it at any time."""

    # People wait for a vote but not for the next card's bluffs, so writing gives way, on any model.
    _scoring = threading.RLock()

    def __init__(self, network: Network, vocabulary: Vocabulary) -> None:
        self.network = network
        self.vocabulary = vocabulary
        self._prefixes: OrderedDict[tuple[str, ...], Cutting] = OrderedDict()
        self._prefix_lock = threading.RLock()

    def write(self, guides: Sequence[Guide], max_tokens: int) -> tuple[list[list[Line]], int]:
        """Each guide's lines that reached a line break, and the tokens used. All in one batch."""
        tree, branches, logits, used = self._plant([guide.prompt for guide in guides])
        finished: list[list[Line]] = [[] for _ in guides]
        going = [(place, Line(), branch) for place, branch in enumerate(branches)]
        for step in range(max_tokens + 1):
            rows = log_softmax(logits[:, : len(self.vocabulary.pieces)])
            state = {
                line: (branch, row) for (_, line, branch), row in zip(going, rows, strict=True)
            }
            grown = []
            for place, guide in enumerate(guides):
                own = [(line, state[line][1]) for owner, line, _ in going if owner == place]
                for line, token in guide.choose(own) if own else ():
                    branch, row = state[line]
                    longer = self._extended(line, token, float(row[token]))
                    if longer.tokens == line.tokens:
                        own_slots = branch[len(branch) - len(line.tokens) :]
                        finished[place].append(replace(longer, values=tree.values(own_slots)))
                    else:
                        grown.append((place, longer, list(branch)))
            going = grown
            if not going or step == max_tokens:
                break
            self._give_way()
            logits = tree.grow([(branch, line.tokens[-1:]) for _, line, branch in going])
            used += len(going)
        return finished, used

    def _give_way(self) -> None:
        with self._scoring:
            pass

    def _extended(self, line: Line, token: int, log_probability: float) -> Line:
        scores = (*line.log_probabilities, log_probability)
        last, line_break, _ = self.vocabulary.pieces[token].partition("\n")
        if line_break:
            return Line(line.tokens, scores, line.text + last)
        tokens = (*line.tokens, token)
        return Line(tokens, scores, self.vocabulary.decode(list(tokens)))

    def score(self, prompts: Sequence[Prompt], texts: Sequence[str]) -> list[Floats]:
        """For each text, the log-probability of each token (columns) after each prompt (rows).

        Each text runs alone, so its score owes nothing to the others or to their order.
        """
        with self._scoring:
            tree, branches, first, _ = self._plant(prompts)
            scores = []
            for text in texts:
                tokens = self.vocabulary.encode(text)
                logits = first[:, None]
                if len(tokens) > 1:
                    rest, _ = tree.peek([(branch, tokens[:-1]) for branch in branches])
                    logits = np.hstack([logits, rest.reshape(len(prompts), len(tokens) - 1, -1)])
                scores.append(log_softmax(logits)[:, range(len(tokens)), tokens])
            return scores

    def read(self, prompt: Prompt, texts: Sequence[str]) -> list[Reading]:
        """What the model makes of each text after the prompt. Each runs alone, and is not empty."""
        with self._scoring:
            tree, (branch,), first, _ = self._plant([prompt])
            readings = []
            for text in texts:
                tokens = self.vocabulary.encode(text)
                rest, added = tree.peek([(branch, tokens)])
                scores = log_softmax(np.vstack([first, rest[:-1]]))[range(len(tokens)), tokens]
                readings.append(Reading(scores, values_by_token(added)))
            return readings

    def _plant(self, prompts: Sequence[Prompt]) -> tuple[Tree, list[Branch], Floats, int]:
        """A tree of the prompts, with each one's branch and next logits, and the tokens read."""
        endings = [self.vocabulary.encode(prompt.ending) for prompt in prompts]
        tree, branches = self._tree_of([prompt.prefix for prompt in prompts], 0)
        known = len(tree)
        logits = tree.grow(list(zip(branches, endings, strict=True)))
        return tree, branches, logits, len(tree) - known

    def _tree_of(self, prefixes: Sequence[tuple[str, ...]], room: int) -> tuple[Tree, list[Branch]]:
        starts = [[prefix[: end + 1] for end in range(len(prefix))] for prefix in prefixes]
        cached = {start: self.remember(start) for chain in starts for start in chain}
        tree = Tree(self.network, room + sum(part.slots for part in cached.values()))
        slots = {start: tree.graft(part, part.slots) for start, part in cached.items()}
        return tree, [[slot for start in chain for slot in slots[start]] for chain in starts]

    def remember(self, prefix: tuple[str, ...]) -> Cutting:
        """The keys and values of the prefix's last part."""
        with self._prefix_lock:
            if prefix in self._prefixes:
                self._prefixes.move_to_end(prefix)
                return self._prefixes[prefix]
        opening = self.vocabulary.opening if len(prefix) == 1 else []
        tokens = opening + self.vocabulary.encode(prefix[-1])
        tree, (branch,) = self._tree_of([prefix[:-1]], len(tokens))
        known = len(branch)
        for start in range(0, len(tokens), _PREFIX_TOKENS_AT_ONCE):
            self._give_way()
            tree.grow([(branch, tokens[start : start + _PREFIX_TOKENS_AT_ONCE])])
        cached = tree.cutting(branch[known:])
        with self._prefix_lock:
            self._prefixes[prefix] = cached
            while sum(part.nbytes for part in self._prefixes.values()) > MAX_PREFIX_BYTES:
                self._prefixes.popitem(last=False)
        return cached


# Weak, so that a benchmark gets the memory back when it is done with a model.
_loaded = weakref.WeakValueDictionary[tuple[Path, Path | None], LanguageModel]()


def prepare(model: str, adapter: Path | None = None) -> None:
    """Downloads and converts what is missing, with progress on standard error."""
    source = hub.download(model)
    if can_convert(source):
        with hub.loading(model):
            converted_folder(model, source, adapter, progress=True)


def load_model(model: str, adapter: Path | None = None) -> LanguageModel:
    """The model with this hub id or folder. While anyone holds it, everyone gets the same copy.

    Only a model that can be converted takes an `adapter`.
    """
    source = hub.download(model, progress=False).resolve()
    with hub.loading(model):
        if (loaded := _loaded.get((source, adapter))) is None:
            network: Network
            if can_convert(source):
                folder = converted_folder(model, source, adapter, progress=False)
                network = OnnxNetwork(folder, Shape.of(read_config(source)))
            else:
                network = TransformersNetwork.load(source)
            vocabulary = Vocabulary(source, network.token_count)
            loaded = _loaded[source, adapter] = LanguageModel(network, vocabulary)
        return loaded
