"""Waiting and memory in a game played in real time: python -m eval.bots.table

One scripted person takes 20 s to write and 5 s to vote, against three bots.
The person reads no reveal and, as dasher, picks and reviews at once, which leaves the bots the
least idle time. With --convert, measures the model's first-use conversion instead. Unix only.
"""

import argparse
import os
import resource
import sys
import tempfile
import time

from bluffbot._base.seeds import derive_seed
from bluffbot._game.moves import Review, Settle, Vote, Write
from bluffbot._game.state import Phase
from bluffbot._table.setup import Setup, seat_players
from bluffbot._table.table import Table

WRITING_SECONDS, VOTING_SECONDS = 20, 5


def peak_gigabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e9


def play_round(table):
    """The seconds that the person waited, and those spent thinking."""
    number, thought, began = table.view().round, 0.0, time.perf_counter()

    def think(seconds):
        nonlocal thought
        time.sleep(seconds)
        thought += seconds

    while (view := table.view("Ann")).round == number and not view.winner:
        if view.phase is Phase.WRITE and "Ann" in view.waiting_for:
            think(WRITING_SECONDS)
            table.play(Write("Ann", f"A thing that Ann made up for card {view.card_number}"))
        elif table.play_bot() is not None:
            continue
        elif view.phase is Phase.DEAL:
            table.draw("Ann", view.categories[derive_seed(number) % len(view.categories)])
        elif view.phase is Phase.REVIEW:
            table.advice()
            table.play(Review("Ann"))
        elif view.phase is Phase.VOTE:
            think(VOTING_SECONDS)
            table.play(Vote("Ann", 0))
        else:
            table.play(Settle(view.dasher))
    return time.perf_counter() - began - thought, thought


def measure_game(spec, rounds):
    seats = seat_players(["Ann"], [spec] * 3, seed=1)
    table = Table.new(Setup(seats, seed=1, seeded=True, model=spec))
    table.cast.brain(spec).download()
    table.start()
    played = []
    while len(played) < rounds and not table.view().winner:
        dasher = table.view().dasher
        played.append(play_round(table))
        print(f"Round {len(played)}, dasher {dasher}: waited {played[-1][0]:.1f} s", flush=True)
    table.close()
    if notices := table.take_notices():
        sys.exit(f"Not a fair measurement: {notices}")
    waited, thought = map(sum, zip(*played[1:], strict=True))
    print(f"After the first round, waiting is {waited / (waited + thought):.1%} of the game")
    print(f"Peak memory: {peak_gigabytes():.2f} GB")


def measure_conversion():
    from bluffbot._bots.local.brain import DEFAULT_MODEL
    from bluffbot._bots.local.pen import prepare_pen
    from bluffbot._models import hub
    from bluffbot._models.embedded.model import prepare

    hub.download(DEFAULT_MODEL)
    start = time.perf_counter()
    prepare(DEFAULT_MODEL)
    prepare_pen(DEFAULT_MODEL)
    print(f"Converted in {time.perf_counter() - start:.0f} s, within {peak_gigabytes():.2f} GB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="local", metavar="SPEC")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--convert", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BLUFFBOT_HOME"] = folder
        if arguments.convert:
            os.environ["HF_ASSETS_CACHE"] = folder
            measure_conversion()
        else:
            measure_game(arguments.model, arguments.rounds)
