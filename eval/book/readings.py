"""The kept blind readings of the book and of `local`: python -m eval.book.readings [NAME]

Each line of NAME_readings.jsonl is a ballot: its answers, who wrote each, and one reader's ranking
and duds, by letter. Writers that gave the same answer share a place. Intervals count a question
once, however many ballots or readers it had.
"""

import argparse
import itertools
import json
from collections import defaultdict
from pathlib import Path

from bluffbot._lab.intervals import share

# Each reading, and the writers that the others are compared with.
RIVALS = {
    "deck": ["decoy"],
    "new": ["decoy", "local 0.1.0"],
    "larger": ["local"],
    "parts": ["all parts"],
    "examples": ["fixed examples"],
}


def places(ballot: dict, writer: str) -> list[tuple[int, bool]]:
    """For each of the writer's answers: its place in the ranking, and whether it was a dud."""
    return [
        (ballot["ranking"].index(letter), letter in ballot["duds"])
        for letter, answer in zip("ABCDE", ballot["answers"], strict=False)
        if writer in answer["writers"]
    ]


def by_question(ballots: list[dict], outcomes_of) -> str:
    outcomes = defaultdict(list)
    for ballot in ballots:
        outcomes[ballot["question"]] += outcomes_of(ballot)
    counts = [(sum(each), len(each)) for each in outcomes.values() if each]
    return f"{share(counts):.1%}" if counts else "none"


def figures(ballots: list[dict], writer: str, rivals: list[str]) -> str:
    def wins_over(rival: str):
        return lambda ballot: [
            (ours < theirs) + (ours == theirs) / 2
            for (ours, _), (theirs, _) in itertools.product(
                places(ballot, writer), places(ballot, rival)
            )
        ]

    found = [f"over {r} {by_question(ballots, wins_over(r))}" for r in rivals if r != writer]
    duds = by_question(ballots, lambda ballot: [is_dud for _, is_dud in places(ballot, writer)])
    return ", ".join([*found, f"duds {duds}"])


def show(name: str) -> None:
    lines = Path(__file__).with_name(f"{name}_readings.jsonl").read_text(encoding="utf-8")
    ballots = list(map(json.loads, lines.splitlines()))
    print(f"{name}: {len(ballots)} ballots, model-labelled")
    answers = [answer for ballot in ballots for answer in ballot["answers"]]
    for writer in sorted({writer for answer in answers for writer in answer["writers"]}):
        print(f"  {writer}: {figures(ballots, writer, RIVALS[name])}")
        for category in sorted({ballot["category"] for ballot in ballots}):
            some = [ballot for ballot in ballots if ballot["category"] == category]
            print(f"    {category}: {figures(some, writer, RIVALS[name])}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", nargs="?", choices=RIVALS)
    chosen = parser.parse_args().name
    for name in [chosen] if chosen else RIVALS:
        show(name)
