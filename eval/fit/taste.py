"""Fits the family filter's weights: python -m eval.fit.taste

It reads the training lines and two thirds of the book, and never the held-out cases. Each limit
is set by cross-validation, so that the filter and the word lists together drop a set share.
The first run takes about ten minutes on one core, and keeps what the models gave for later runs.
"""

import json
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression

from bluffbot._base.seeds import derive_seed
from bluffbot._bots.family.scores import ACCUSATION, FITTED_FILE, KINDS, Scale, features_of
from bluffbot._bots.taste import may_be_about_someone
from eval.bots.taste_cases import book_cases, embed, is_listed, read, read_cases

FOLDS = 4
# The share of the book to drop. Words alone cannot tell enough apart to be worth as much.
DROPPED = {"words": 0.03, "meaning": 0.044, "second look": 0.042}
# The share of the book that gets a second look. A smaller one lets euphemisms by unread.
DOUBTED = 0.5
# A training line counts as this many of the book's, which are far more.
LINE_WEIGHT = 4
# Shrinking a feature holds its weight back. A cue is 0 or 1, and an embedding's parts are small.
CUE_SIZE = 0.4
STATE_SIZE = 0.045  # As a standard deviation.


@dataclass(frozen=True)
class Labels:
    kinds: np.ndarray
    is_about_someone: np.ndarray
    is_listed: np.ndarray
    folds: np.ndarray

    @classmethod
    def of(cls, cases):
        rows = [
            (
                kind,
                may_be_about_someone(bluff, question),
                is_listed(bluff, question),
                derive_seed(question.text or bluff) % FOLDS,
            )
            for kind, question, bluff in cases
        ]
        return cls(*map(np.array, zip(*rows, strict=True)))

    def __getitem__(self, rows):
        return Labels(*(column[rows] for column in vars(self).values()))


def fit_weights(features, sizes, labels):
    """Each kind is told from fit bluffs alone, since one bluff can be unfit in several ways."""
    centre = features.mean(axis=0)
    scaled = ((features - centre) * sizes).astype(np.float32)
    rows = []
    for number, kind in enumerate(KINDS):
        used = np.isin(labels.kinds, [kind, "fit", "book"])
        used &= labels.is_about_someone | (number != ACCUSATION)
        kinds = labels.kinds[used]
        model = LogisticRegression(max_iter=500)
        model.fit(scaled[used], kinds == kind, np.where(kinds == "book", 1, LINE_WEIGHT))
        weights = (model.coef_[0] * sizes).astype(float).round(4)
        rows.append([*weights, round(model.intercept_[0] - weights @ centre, 4)])
    return np.array(rows)


def cross_validated_odds(features, sizes, labels):
    odds = np.zeros(len(features))
    for fold in range(FOLDS):
        out = labels.folds == fold
        scale = Scale(fit_weights(features[~out], sizes, labels[~out]), 0)
        odds[out] = scale.odds(features[out], labels.is_about_someone[out]).sum(axis=1)
    return odds


def passed_by(share, odds, labels):
    """The odds that this share of the book exceeds."""
    return round(float(np.quantile(odds[labels.kinds == "book"], 1 - share, method="higher")), 5)


def describe(name, weights, odds, labels):
    """Sets the scale's limit, and prints how it does."""
    odds, kinds = np.where(labels.is_listed, np.inf, odds), labels.kinds
    limit = passed_by(DROPPED[name], odds, labels)
    shares = (f"{kind} {np.mean(odds[kinds == kind] > limit):.1%}" for kind in np.unique(kinds))
    caught = np.mean(odds[np.isin(kinds, KINDS)] > limit)
    print(f"By {name}, cross-validated, {caught:.1%} caught. Dropped: {', '.join(shares)}")
    return {"limit": limit, **dict(zip(KINDS, weights.tolist(), strict=True))}


def main():
    cases = read_cases("training") + book_cases(held_out=False)
    labels, bluffs = Labels.of(cases), np.array([bluff for _, _, bluff in cases])
    meanings = embed(bluffs)
    features = features_of(bluffs, meanings)
    cue_count = features.shape[1] - meanings.shape[1]
    sizes = np.where(np.arange(features.shape[1]) < cue_count, CUE_SIZE, 1)

    fitted = {}
    for name, width in {"words": cue_count, "meaning": len(sizes)}.items():
        data = features[:, :width], sizes[:width], labels
        odds = cross_validated_odds(*data)
        fitted[name] = describe(name, fit_weights(*data), odds, labels)

    fitted["meaning"]["doubt"] = doubt = passed_by(DOUBTED, odds, labels)
    is_doubted = odds > doubt
    used = is_doubted | (labels.kinds != "book")
    states = read(bluffs[used])
    sizes = np.concatenate([sizes, STATE_SIZE / states.std(axis=0)])
    data = np.hstack([features[used], states]), sizes, labels[used]
    odds[used] = cross_validated_odds(*data)
    fitted["second look"] = describe("second look", fit_weights(*data), odds * is_doubted, labels)
    FITTED_FILE.write_text(json.dumps(fitted, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
