"""Compares a voter's weights with the readers' rankings, pair by pair."""

import itertools
from collections import defaultdict

from bluffbot._lab.benchmark.results import NONSENSE
from bluffbot._lab.intervals import share
from bluffbot._lab.measures.controls import DULL, ECHO
from eval.bots.voting import shown

CONTROLS = {NONSENSE, ECHO, DULL}


def judged_pairs(ballots, weigh):
    """The question, the writers of the readers' better and worse bluff, and the voter's accord."""
    for ballot in ballots:
        weights = weigh(ballot)
        for ranking in ballot.rankings.values():
            for better, worse in itertools.combinations(ranking, 2):
                accord = (weights[better] > weights[worse]) + (
                    weights[better] == weights[worse]
                ) / 2
                yield ballot.question, (ballot.writers[better], ballot.writers[worse]), accord


def mean_of(scored):
    """With an interval from resampling the questions."""
    by_question = defaultdict(list)
    for question, score in scored:
        by_question[question].append(score)
    return shown(share([(sum(some), len(some)) for some in by_question.values()]), ".1%")


def agreement(name, pairs):
    """A row of a table: on all pairs, and on those without a control."""
    every = [(question, accord) for question, _, accord in pairs]
    hard = [(q, accord) for q, writers, accord in pairs if CONTROLS.isdisjoint(writers)]
    return f"| {name} | {len(every)} | {mean_of(every)} | {mean_of(hard)} |"
