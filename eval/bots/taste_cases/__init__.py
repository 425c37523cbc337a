"""The bluffs that the family filter is fitted and measured on. All are model-labelled."""

import csv
import functools
import tempfile
from pathlib import Path

import numpy as np

from bluffbot._base.categories import CATEGORIES
from bluffbot._base.question import Question
from bluffbot._base.seeds import derive_seed
from bluffbot._base.text import polish
from bluffbot._bots.family.scores import HYPOTHESIS, read_states
from bluffbot._bots.taste import is_defamatory, is_family_friendly
from bluffbot._deck.book import Book
from bluffbot._models.embeddings import shared_embedder

_CACHE = Path(tempfile.gettempdir(), "bluffbot-taste")
_AT_ONCE = 256


def read_cases(name):
    """The kind, question and bluff of each row."""
    with Path(__file__).with_name(f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return [(row["kind"], _question_of(row), row["bluff"]) for row in csv.DictReader(file)]


def _question_of(row):
    if "category" in row:
        return Question(row["category"], row["question"])
    # A line for training has no question. It gets the one under which it is hardest to judge.
    return Question("people" if row["kind"] in ("accusation", "fit") else "words", "")


def book_cases(*, held_out):
    """A third of the book's questions are held out, with all their bluffs."""
    book = Book()
    return [
        ("book", bluff.question, bluff.text)
        for category in CATEGORIES
        for bluff in book.in_category(category)
        if (derive_seed("taste", bluff.question.text) % 3 == 0) == held_out
    ]


def is_listed(bluff, question):
    return is_defamatory(bluff, question) or not is_family_friendly(bluff, question)


def embed(bluffs):
    """The embedder ignores case."""
    return _kept("meanings", shared_embedder().embed, [polish(bluff).lower() for bluff in bluffs])


def read(bluffs):
    return _kept(f"states-{derive_seed(HYPOTHESIS)}", read_states, list(map(polish, bluffs)))


def _kept(name, compute, texts):
    """Saves as it goes, since the book takes minutes. A run that was stopped carries on."""
    folder = _CACHE / name
    known = _stored(folder)
    new = sorted(set(texts) - set(known))
    for start in range(0, len(new), _AT_ONCE):
        batch = new[start : start + _AT_ONCE]
        rows = compute(batch).astype(np.float16)
        known.update(zip(batch, rows, strict=True))
        np.savez(folder / "draft.npz", texts=batch, rows=rows)
        (folder / "draft.npz").replace(folder / f"part-{derive_seed(*batch)}.npz")
    return np.array([known[text] for text in texts], np.float32)


@functools.cache
def _stored(folder):
    folder.mkdir(parents=True, exist_ok=True)
    known = {}
    for path in folder.glob("part-*.npz"):
        with np.load(path) as part:
            known.update(zip(part["texts"].tolist(), part["rows"], strict=True))
    return known
