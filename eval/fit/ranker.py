"""Fits the ranker that picks among the embedded model's lines: python -m eval.fit.ranker [--save]

ranker_ratings.jsonl has the default model's lines for questions that are in neither the deck nor
eval/book/new_questions.csv, written with and without the adapter. Models that did not know how a
line was written rated it from 1 (garbled) to 5 (could be on the card, and is fun). Each line is
read again after the prompt that it had, which takes 17 minutes on one core. A ridge
regression then predicts how far its rating lies from its question's mean.

The words that its best lines use far more often than the book does are then given a cost.
"""

import argparse
import json
import math
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold, cross_val_predict

from bluffbot._base.categories import CATEGORIES, traits_of
from bluffbot._bots.local.pen import ADAPTER
from bluffbot._bots.local.prompting import disguise, writing_prompt
from bluffbot._bots.local.ranker import FITTED, inner_clues, surface_clues
from bluffbot._bots.prompts import PromptBook
from bluffbot._bots.screening import key_words
from bluffbot._deck.book import Book
from bluffbot._deck.typed import parse_question
from bluffbot._models.embedded.model import load_model
from bluffbot._models.pins import LANGUAGE_MODEL

RATINGS = Path(__file__).with_name("ranker_ratings.jsonl")
# The few surface clues are stretched, so that the penalty spares them.
PENALTY, SURFACE_STRETCH = 5000, 5
KEPT_OF_TEN = 2
# A habit is a word in this share of the better lines, and this many times its share of the book's.
HABIT_SHARE, HABIT_RATIO = 0.04, 2
HABIT_COST = 0.15  # In points of rating, for each factor of e in that ratio.


def clues_of(pages: list[dict]) -> tuple[np.ndarray, np.ndarray]:
    """The surface clues and the inner ones, with a row for each line."""
    book, surface, inner = PromptBook(), [], []
    models = {False: load_model(LANGUAGE_MODEL), True: load_model(LANGUAGE_MODEL, ADAPTER)}
    for page in pages:
        question = parse_question(page["category"], page["question"])
        title = disguise(question) if traits_of(question.category).is_person else None
        for text, voice, _ in page["lines"]:
            cue = voice if page["adapted"] else None
            prompt = writing_prompt(
                book.category(question), question, book.persona(voice), cue, title
            )
            (reading,) = models[page["adapted"]].read(prompt, [f" {text}\n"])
            surface.append(surface_clues(text, reading.log_probabilities))
            inner.append(inner_clues(reading.values[:-1]))
    return np.array(surface), np.array(inner)


def habits_of(category: str, bluffs: list[str]) -> dict[str, float]:
    def shares(texts: list[str]) -> dict[str, float]:
        counts = Counter(word for text in texts for word in key_words(text))
        return {word: count / len(texts) for word, count in sorted(counts.items())}

    usual = shares([bluff.text for bluff in Book((), ()).in_category(category)])
    ratios = {
        word: share / max(usual.get(word, 0), HABIT_SHARE / 10)
        for word, share in shares(bluffs).items()
        if share >= HABIT_SHARE
    }
    return {
        word: round(HABIT_COST * math.log(ratio), 2)
        for word, ratio in ratios.items()
        if ratio >= HABIT_RATIO
    }


def fit(pages: list[dict], surface: np.ndarray, inner: np.ndarray) -> dict:
    """Prints how well each set of weights does on questions that it was not fitted on."""
    asked = np.array([number for number, page in enumerate(pages) for _ in page["lines"]])
    ratings = np.array([rating for page in pages for *_, rating in page["lines"]], float)
    rows_of = [np.flatnonzero(asked == number) for number in range(len(pages))]

    def centred(values: np.ndarray) -> np.ndarray:
        return values - np.array([values[rows].mean(axis=0) for rows in rows_of])[asked]

    def report(name: str, kept: np.ndarray) -> None:
        good, garbled = np.mean(kept >= 4), np.mean(kept == 1)
        print(f"{name}: mean rating {kept.mean():.2f}, good {good:.0%}, garbled {garbled:.0%}")

    report(f"all {len(ratings)} lines", ratings)
    weights = {}
    for name, clues in [("any model", surface), ("default model", np.hstack([surface, inner]))]:
        clues = centred(clues)
        scales = 1 / clues.std(axis=0)
        scales[: surface.shape[1]] *= SURFACE_STRETCH
        ridge, known = Ridge(PENALTY, fit_intercept=False), (clues * scales, centred(ratings))
        guessed = cross_val_predict(ridge, *known, groups=asked, cv=GroupKFold(5))
        best = [rows[np.argsort(-guessed[rows])[:KEPT_OF_TEN]] for rows in rows_of]
        report(f"the best {KEPT_OF_TEN}, by the weights for {name}", ratings[np.concatenate(best)])
        weights[name] = [float(f"{weight:.3g}") for weight in ridge.fit(*known).coef_ * scales]
    better = {category: [] for category in CATEGORIES}
    for page, rows in zip(pages, rows_of, strict=True):
        order = np.argsort(-guessed[rows])[: 2 * KEPT_OF_TEN]
        better.get(page["category"], []).extend(page["lines"][place][0] for place in order)
    habits = {category: habits_of(category, bluffs) for category, bluffs in better.items()}
    return {"version": 1, "habits": habits, "weights": weights}


def save(fitted: dict) -> None:
    FITTED.write_text(json.dumps(fitted) + "\n", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--save", action="store_true", help="Rewrite the shipped weights.")
    wants_saving = parser.parse_args().save
    pages = list(map(json.loads, RATINGS.read_text(encoding="utf-8").splitlines()))
    fitted = fit(pages, *clues_of(pages))
    if wants_saving:
        save(fitted)
