"""How often the voter `critic` orders two bluffs as the blind readers did, on unseen questions.

The readings are model-labelled.
"""

import argparse
import itertools
from dataclasses import replace

from bluffbot._bots.judging.belief import shipped_belief
from bluffbot._bots.judging.light import weigh_lightly
from eval.bots.agreement import agreement, judged_pairs, mean_of
from eval.bots.answers import critic_ballots, load_ballots
from eval.fit.critic import fit_belief, readings_of, voter_with

WRITERS = ("large", "casual", "decoy", "local")
# Each writer that is left out of the fit in turn, with those too like it to stay in.
LEFT_OUT = {"casual": (), "decoy": (), "local": ("small",)}


def without(writers, ballots):
    """The same ballots, with those writers' bluffs struck from the rankings."""
    return [
        replace(
            ballot,
            rankings={
                reader: [place for place in ranking if ballot.writers[place] not in writers]
                for reader, ranking in ballot.rankings.items()
            },
        )
        for ballot in ballots
    ]


def between_readers(ballots):
    twice = [ballot for ballot in ballots if len(ballot.rankings) > 1]
    for ballot in twice:
        (name, first), (_, second), *_ = ballot.rankings.items()
        weights = [-second.index(place) for place in range(len(second))]
        once = replace(ballot, rankings={name: first})
        yield from judged_pairs([once], lambda _, weights=weights: weights)


def preference(pairs, one, other):
    met = [
        (q, writers[0] == one, accord) for q, writers, accord in pairs if {*writers} == {one, other}
    ]
    readers = mean_of((question, won) for question, won, _ in met)
    critic = mean_of((question, accord if won else 1 - accord) for question, won, accord in met)
    return f"| {one} over {other} | {len(met)} | {readers} | {critic} |"


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    fitted_on, ballots = critic_ballots(), load_ballots("test")
    print(f"Fitted on {len(fitted_on)} ballots, and measured on {len(ballots)} of other questions")
    readings = readings_of(ballots)
    pairs = list(judged_pairs(ballots, voter_with(shipped_belief(), readings)))
    light = judged_pairs(ballots, lambda ballot: weigh_lightly(ballot.question, ballot.answers))
    print("| agrees with a reader | pairs | all | without the controls |")
    print(agreement("another reader", list(between_readers(load_ballots()))))
    print(agreement("critic", pairs))
    for category in sorted({ballot.question.category for ballot in ballots}):
        print(agreement(f"critic on {category}", [p for p in pairs if p[0].category == category]))
    print(agreement("the light voter", list(light)))
    print("| preferred | pairs | by the readers | by critic |")
    for one, other in itertools.combinations(WRITERS, 2):
        print(preference(pairs, one, other))

    print("| on one writer's bluffs | pairs | all | without the controls |", flush=True)
    readings |= readings_of(fitted_on)
    for writer, alike in LEFT_OUT.items():
        belief = fit_belief(without({writer, *alike}, fitted_on), readings)
        unseen = judged_pairs(ballots, voter_with(belief, readings))
        print(agreement(writer, [pair for pair in pairs if writer in pair[1]]))
        print(agreement(f"{writer}, fitted without it", [p for p in unseen if writer in p[1]]))


if __name__ == "__main__":
    main()
