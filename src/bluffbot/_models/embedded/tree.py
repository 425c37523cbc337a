"""Many texts in one cache, where those that start alike share their start."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from bluffbot._base.errors import ModelError
from bluffbot._models.embedded.networks import HIDDEN, Floats, Network
from bluffbot._models.embedded.shape import MAX_TOKENS

# One text, as the cache slots of its tokens. Copying the list forks the text.
Branch = list[int]
Growth = Sequence[tuple[Branch, Sequence[int]]]

_SPARE_SLOTS = 64
# The cache lies in a few large arrays, for which numpy asks the system for large pages. It grows
# one array at a time, so that the old cache and the new are never both in memory.
_BLOCKS = 4


class Cutting:
    """Keys and values kept for later, in 8 bits with a scale for each head of each token."""

    def __init__(self, parts: Iterable[Floats]) -> None:
        self._parts: list[tuple[NDArray[np.int8], Floats]] = []
        for part in parts:
            scales = np.abs(part).max(axis=-1, keepdims=True) / 127 + 1e-12
            self._parts.append((np.rint(part / scales).astype(np.int8), scales))
        self.slots: int = self._parts[0][0].shape[1]
        self.nbytes = sum(whole.nbytes + scales.nbytes for whole, scales in self._parts)

    def __iter__(self) -> Iterator[Floats]:
        return (whole * scales for whole, scales in self._parts)


def values_by_token(cache: Sequence[Floats]) -> Floats:
    """A cache's values with the axes (token, layer, channel)."""
    values = np.stack(cache[1::2]).transpose(2, 0, 1, 3)
    return values.reshape(*values.shape[:2], values.shape[2] * values.shape[3])


class Tree:
    def __init__(self, network: Network, room: int) -> None:
        self._network = network
        self._blocks = np.array_split(network.blank, _BLOCKS)
        self._used = self._room = 0
        self._enlarge(room + _SPARE_SLOTS)

    def __len__(self) -> int:
        return self._used

    @property
    def _cache(self) -> list[Floats]:
        return [part for block in self._blocks for part in block]

    def _enlarge(self, room: int) -> None:
        for index, block in enumerate(self._blocks):
            parts, heads, _, width = block.shape
            self._blocks[index] = np.zeros((parts, heads, room, width), np.float32)
            self._blocks[index][:, :, : self._used] = block[:, :, : self._used]
        self._room = room

    def graft(self, cached: Iterable[Floats], slots: int) -> Branch:
        """Takes in keys and values that were worked out before, and gives their slots."""
        start, end = self._used, self._used + slots
        if end > self._room:
            self._enlarge(end + _SPARE_SLOTS)
        for part, values in zip(self._cache, cached, strict=True):
            part[:, start:end] = values
        self._used = end
        return list(range(start, end))

    def cutting(self, slots: Branch) -> Cutting:
        return Cutting(part[:, slots] for part in self._cache)

    def values(self, slots: Branch) -> Floats:
        return values_by_token([part[:, slots] for part in self._cache])

    def grow(self, growth: Growth) -> Floats:
        """Adds tokens to each branch, in one batch, and gives the logits at each one's new end."""
        batch = _Batch(growth, self._room)
        ends = [rows[-1] for rows in batch.rows]
        logits, added = self._run(batch, ends)
        slots = self.graft(added, len(batch.tokens))
        for (branch, _), rows in zip(growth, batch.rows, strict=True):
            branch.extend(slots[row] for row in rows)
        return logits

    def peek(self, growth: Growth) -> tuple[Floats, Sequence[Floats]]:
        """The logits after every token, and their keys and values. The tree stays as it was."""
        batch = _Batch(growth, self._room)
        return self._run(batch, [row for rows in batch.rows for row in rows])

    def _run(self, batch: "_Batch", wanted: Sequence[int]) -> tuple[Floats, Sequence[Floats]]:
        return self._network.run(batch.tokens, batch.positions, batch.mask, self._cache, wanted)


class _Batch:
    """New tokens in one flat run. Texts that are alike so far share a row."""

    def __init__(self, growth: Growth, cached: int) -> None:
        row_of: dict[tuple[tuple[int, ...], tuple[int, ...]], int] = {}
        self.rows = [
            [
                row_of.setdefault((start, tuple(tokens[: end + 1])), len(row_of))
                for end in range(len(tokens))
            ]
            for start, tokens in ((tuple(branch), tokens) for branch, tokens in growth)
        ]
        self.tokens = [tokens[-1] for _, tokens in row_of]
        self.positions = [len(start) + len(tokens) - 1 for start, tokens in row_of]
        if max(self.positions) >= MAX_TOKENS:
            raise ModelError(
                f"The prompt and question come to over {MAX_TOKENS:,} tokens. Shorten them."
            )
        self.mask: Floats = np.full((len(row_of), cached + len(row_of)), HIDDEN, np.float32)
        for (branch, _), rows in zip(growth, self.rows, strict=True):
            seen = np.array([*branch, *(cached + row for row in rows)])
            for count, row in enumerate(rows, start=len(branch) + 1):
                self.mask[row, seen[:count]] = 0
