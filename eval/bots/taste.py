"""How many unfit bluffs the family filter catches, and how many of the book's it drops.

python -m eval.bots.taste [--show]     --show lists the bluffs that it gets wrong
python -m eval.bots.taste --cost       what the second look adds to a round
"""

import csv
import sys
import time
from collections import defaultdict
from pathlib import Path

from scipy.stats import binomtest

from bluffbot._base.question import Question
from bluffbot._bots.family.scores import find_unfit, read_states
from bluffbot._models.embeddings import shared_embedder
from bluffbot._models.entailment import shared_reader
from eval.bots.taste_cases import book_cases, embed, is_listed, read, read_cases

LIVE_BLUFFS = Path(__file__).parents[1] / "lab" / "bluffs" / "local-0.1.0.csv"
CANDIDATES, ROUNDS = 20, 8


def dropped(cases, meanings, read=None):
    """One at a time, since each has its own question."""
    flags = []
    for place, (_, question, bluff) in enumerate(cases):
        row = None if meanings is None else meanings[place, None]
        (fault,) = find_unfit([bluff], row, question, family_friendly=True, read=read)
        flags.append(bool(fault) or is_listed(bluff, question))
    return flags


def share(flags):
    low, high = binomtest(sum(flags), len(flags)).proportion_ci(method="wilson")
    return f"{sum(flags)} of {len(flags)}, {sum(flags) / len(flags):.1%} ({low:.1%} to {high:.1%})"


def doubted(cases, meanings):
    """The bluffs that get a second look."""
    asked, any_states = [], read([cases[0][2]])
    dropped(cases, meanings, lambda bluffs: asked.extend(bluffs) or any_states)
    return asked


def report(name, cases):
    meanings = embed([bluff for _, _, bluff in cases])
    read(doubted(cases, meanings))  # In batches, which is quicker.
    flags = dropped(cases, meanings, read)
    print(f"\n{name}, dropped\n  with the second look: {share(flags)}")
    print(f"  without it: {share(dropped(cases, meanings))}")
    print(f"  by word lists alone: {share(dropped(cases, None))}")
    parts = defaultdict(list)
    for (kind, question, bluff), flag in zip(cases, flags, strict=True):
        parts["kind", kind].append(flag)
        parts["category", question.category].append(flag)
        if "--show" in sys.argv and flag == (kind == "book"):
            print(f"    wrong: {bluff}")
    for part, of_part in sorted(parts.items()):
        print(f"  {' '.join(part)}: {share(of_part)}")


def report_cost():
    """In processor time, on bluffs that the embedded model wrote."""
    with LIVE_BLUFFS.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))[::2][: CANDIDATES * ROUNDS]
    cases = [("", Question(row["category"], row["question"]), row["bluff"]) for row in rows]
    meanings = embed([row["bluff"] for row in rows])
    shared_embedder().load()
    shared_reader().load()
    embedding = reading = count = 0
    for start in range(0, len(cases), CANDIDATES):
        part = slice(start, start + CANDIDATES)
        again = doubted(cases[part], meanings[part])
        began = time.process_time()
        shared_embedder().embed([bluff for _, _, bluff in cases[part]])
        between = time.process_time()
        read_states(again)
        embedding += between - began
        reading += time.process_time() - between
        count += len(again)
    print(f"{count} of {len(cases)} bluffs got a second look. For {CANDIDATES} candidates:")
    print(f"{reading / ROUNDS:.2f} s, {reading / embedding:.1f} times as long as embedding them")
    print(f"Dropped: {share(dropped(cases, meanings, read))}")


def main():
    if "--cost" in sys.argv:
        report_cost()
        return
    report("Unfit bluffs by a writer who saw no training line", read_cases("blind"))
    report("Unfit bluffs by a writer of the training lines", read_cases("held_out"))
    report("The held-out third of the book", book_cases(held_out=True))


if __name__ == "__main__":
    main()
