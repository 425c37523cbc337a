"""Fits `critic` to the blind readings. It ships in src/bluffbot/_bots/judging/belief.npz.

It is a Bradley-Terry model of the pairs in the readers' rankings, on the "fit" part of the
questions. Without --save it prints the agreement in five folds of those, by which its settings
were chosen. `python -m eval.bots.readers` measures the result on the other questions.
"""

import argparse
import io
import itertools

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from bluffbot._base.seeds import derive_seed
from bluffbot._base.storage import write_whole
from bluffbot._bots.judging.belief import BELIEF_FILE, VERSION, Belief, passage_for
from eval.bots.agreement import agreement, judged_pairs
from eval.bots.answers import critic_ballots
from eval.checker.cases import RememberingReader

FOLDS = 5
RIDGE = 2.0
# A pair of these writers counts ten times. They meet seldom, and without this the fit learns to
# shun stock answers so well that it likes a small model's muddled ones as much.
STRESSED, STRESS = {"decoy", "local"}, 10


def readings_of(ballots):
    """By question and answer, what the entailment model makes of them."""
    answers = list(dict.fromkeys((b.question, answer) for b in ballots for answer in b.answers))
    passages = list(itertools.starmap(passage_for, answers))
    return dict(zip(answers, RememberingReader().read(passages), strict=True))


def voter_with(belief, readings):
    def weigh(ballot):
        read = [readings[ballot.question, answer] for answer in ballot.answers]
        return belief.weigh(ballot.question, ballot.answers, read)

    return weigh


def fit_belief(ballots, readings):
    places, pairs, counts = {}, [], []
    for ballot in ballots:
        own = [places.setdefault((ballot.question, text), len(places)) for text in ballot.answers]
        for ranking in ballot.rankings.values():
            for pair in itertools.combinations(ranking, 2):
                pairs.append([own[at] for at in pair])
                counts.append(STRESS if {ballot.writers[at] for at in pair} == STRESSED else 1)
    better, worse = np.array(pairs).T
    counts = counts / np.mean(counts)
    rows = np.array([readings[answer] for answer in places])
    spread = rows.std(axis=0) * rows.shape[1] ** 0.5
    rows -= rows.mean(axis=0)
    rows /= spread
    categories = sorted({question.category for question, _ in places})
    # Which sets of weights count for each answer: the shared one, and its category's.
    applies = np.array([[True, *(q.category == each for each in categories)] for q, _ in places])
    shape = (1 + len(categories), rows.shape[1])

    def loss(flat):
        scores = (rows @ flat.reshape(shape).astype(np.float32).T * applies).sum(1, dtype=float)
        leads = scores[better] - scores[worse]
        pulls = counts * expit(-leads)
        slopes = np.bincount(worse, pulls, len(rows)) - np.bincount(better, pulls, len(rows))
        gradient = (slopes[:, None] * applies).T.astype(np.float32) @ rows
        return RIDGE * flat @ flat / 2 - counts @ log_expit(leads), RIDGE * flat + gradient.ravel()

    start = np.zeros(shape).ravel()
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x
    shared, *added = best.reshape(shape).astype(np.float32) / spread
    return Belief(shared, dict(zip(categories, added, strict=True)))


def cross_validated_pairs(ballots, readings):
    def fold_of(ballot):
        return derive_seed("cv", ballot.question.text) % FOLDS

    for fold in range(FOLDS):
        belief = fit_belief([ballot for ballot in ballots if fold_of(ballot) != fold], readings)
        unseen = [ballot for ballot in ballots if fold_of(ballot) == fold]
        yield from judged_pairs(unseen, voter_with(belief, readings))


def save(belief):
    file = io.BytesIO()
    weights = [belief.shared, *belief.by_category.values()]
    np.savez(file, version=VERSION, categories=[*belief.by_category], weights=weights)
    write_whole(BELIEF_FILE, file.getvalue())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--save", action="store_true", help="Replace the shipped weights.")
    arguments = parser.parse_args()
    ballots = critic_ballots()
    readings = readings_of(ballots)
    if arguments.save:
        save(fit_belief(ballots, readings))
    else:
        print("| agrees with a reader | pairs | all | without the controls |")
        print(agreement("in five folds", list(cross_validated_pairs(ballots, readings))))


if __name__ == "__main__":
    main()
