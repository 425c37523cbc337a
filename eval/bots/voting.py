"""Which answers draw a bot's vote: a large model's, a casual one, the real one, or an empty one.

Nothing was fitted on these questions or wordings. Each ballot has three good answers and the one
on trial, whose votes are given over those of a large model's bluff on the same ballots.
"""

import argparse
import csv
import itertools
from collections import defaultdict
from dataclasses import dataclass, field
from random import Random

import numpy as np

from bluffbot._base.categories import traits_of
from bluffbot._base.question import Question
from bluffbot._bots.brain import SKILL_AT
from bluffbot._bots.decoy.pools import read_pool
from bluffbot._bots.judging.light import weigh_lightly
from bluffbot._deck.book import Book
from bluffbot._deck.load import load_decks
from bluffbot._lab.intervals import share
from bluffbot._lab.measures import controls
from bluffbot._lab.measures.fooling import fool_ratio_of
from bluffbot._lab.questions import in_split, pick_questions
from eval.bots.answers import FOLDER, load_ballots, load_wordings, shuffled_words, worded_for
from eval.bots.remembering import RememberingBrain

OWN_QUESTIONS = 8
LIMIT = 1 / 3


@dataclass
class Table:
    question: Question
    # The real answer, and two of a large model's bluffs.
    good: list[str]
    others: dict[str, list[str]] = field(default_factory=dict)


def built_in_tables():
    answers = defaultdict(lambda: defaultdict(list))
    for ballot in load_ballots("test"):
        for answer, writer in zip(ballot.answers, ballot.writers, strict=True):
            answers[ballot.question][writer].append(answer)
    real = {fact.question: fact.answer for fact in load_decks()}
    return [
        Table(question, [real[question], *by_writer["large"][:2]], by_writer)
        for question, by_writer in answers.items()
        if question in real and len(by_writer["large"]) > 1
    ]


def book_tables(count):
    """Cards that are on no ballot of the readings, each with two bluffs from the built-in book."""
    book, read = Book(), {ballot.question for ballot in load_ballots()}
    unread = [fact for fact in in_split(load_decks(), "held-out") if fact.question not in read]
    tables = []
    for fact in pick_questions(unread, count, seed=0):
        bluffs = Random(fact.id).sample(book.bluffs_for(fact.question), 2)
        tables.append(Table(fact.question, [fact.answer, *(bluff.text for bluff in bluffs)]))
    return tables


def own_tables():
    """Questions of a user's own, which have no real answer: stock answers are the good ones."""
    with (FOLDER.with_name("book") / "new_questions.csv").open(encoding="utf-8") as file:
        asked = [Question(row["category"], row["question"]) for row in csv.DictReader(file)]
    own = [question for question in asked if not traits_of(question.category).is_standard]
    pool = read_pool("other")[""]
    return [Table(question, [*pool[at::OWN_QUESTIONS][:3]]) for at, question in enumerate(own)][
        :OWN_QUESTIONS
    ]


def worded_trials(tables, by_category):
    """Each wording once, put to the questions that it suits in turn."""
    categories = sorted({table.question.category for table in tables})
    trials = []
    for at, category in enumerate(categories):
        shared = {"any": by_category.get("any", [])[at :: len(categories)]}
        suited = [table for table in tables if table.question.category == category]
        count = len(worded_for(suited[0].question, by_category | shared))
        for place, table in zip(range(count), itertools.cycle(suited)):
            trials.append((table, worded_for(table.question, by_category | shared)[place]))
    return trials


def all_trials(tables, with_controls):
    trials = {
        "casual": [(table, bluff) for table in tables for bluff in table.others["casual"][:1]],
        "nonsense": [
            (table, shuffled_words(table.good[1]))
            for table in tables[::2]
            if table.good[1].count(" ") > 2
        ],
    }
    names = [table for table in tables if traits_of(table.question.category).is_initials]
    trials["misspelt initials"] = [(one, other.good[1]) for one, other in itertools.pairwise(names)]
    everywhere = [*tables, *own_tables()]
    for kind, by_category in load_wordings("unseen_answers.toml").items():
        trials[kind] = worded_trials(everywhere, by_category)
    for kind, by_category in controls.wordings().items() if with_controls else ():
        unseen = {category: some[1::2] for category, some in by_category.items()}
        trials[f"{kind} control"] = worded_trials(everywhere, unseen)
    return trials


def votes(weights, skill):
    """Each answer's chance of the vote of a bot that wrote none of them, as in `cast_vote`."""
    sharpened = (np.array(weights) / max(weights)) ** (skill / (1 - skill))
    return sharpened / sharpened.sum()


def shown(estimate, form):
    return f"{estimate.value:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"


def report(weigh, trials, with_misses):
    print(f"| answer | ballots | {' | '.join(SKILL_AT)} | over a third, at normal |")
    for kind, some in trials.items():
        ballots = [weigh(table.question, [*table.good, answer]) for table, answer in some]
        ratios = []
        for skill in SKILL_AT.values():
            cast = [votes(weights, skill) for weights in ballots]
            duels = [(each[3], each[3] + each[1:3].mean()) for each in cast]
            ratios.append(shown(fool_ratio_of(duels), ".2f"))
        usual = [votes(weights, SKILL_AT["normal"]) for weights in ballots]
        over = [a for (_, a), v in zip(some, usual, strict=True) if v[3] > LIMIT * v[1:3].mean()]
        print(f"| {kind} | {len(some)} | {' | '.join(ratios)} | {len(over)} |")
        if with_misses and kind != "casual":
            print("".join(f"    {answer}\n" for answer in over), end="")


def report_finding(weigh, tables):
    ballots = [weigh(table.question, table.good) for table in tables]
    found = (share([(votes(w, skill)[0], 1) for w in ballots]) for skill in SKILL_AT.values())
    print(f"| real, of three | {len(tables)} | {' | '.join(shown(f, '.0%') for f in found)} | |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="A hub id or a folder. Without it, the default model.")
    parser.add_argument("--cards", type=int, default=150, help="To find the real answer on.")
    parser.add_argument("--light", action="store_true", help="The voter that needs no model.")
    parser.add_argument("--controls", action="store_true", help="Add the benchmark's wordings.")
    parser.add_argument("--misses", action="store_true", help="List what drew too many votes.")
    arguments = parser.parse_args()
    brain, tables = RememberingBrain(arguments.model), built_in_tables()

    def weigh(question, answers):
        if arguments.light:
            return weigh_lightly(question, answers)
        return brain.weigh(question, answers, seed=0)

    report(weigh, all_trials(tables, arguments.controls), arguments.misses)
    report_finding(weigh, book_tables(arguments.cards))


if __name__ == "__main__":
    main()
