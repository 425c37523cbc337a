"""How every bot turns its view into a move, at a table and in the simulator."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from bluffbot._base.question import MAX_ANSWER_LENGTH
from bluffbot._game.ballot import wording
from bluffbot._game.chance import weighted
from bluffbot._game.moves import Deal, Judge, Move, Review, Vote, Write
from bluffbot._game.state import Phase
from bluffbot._game.view import View

# How often a bot votes for its own bluff, to draw the later voters after it (R15).
TRICK_RATE = 0.05
# With this skill, a bot votes in proportion to its weights.
IN_PROPORTION = 0.5


class Mind(Protocol):
    """What a seat draws on: models at a table, and their stored replies in the simulator."""

    @property
    def skill(self) -> float: ...

    @property
    def trick_rate(self) -> float: ...

    def card(self, view: View) -> Deal:
        """The next card, in one of the categories that are open."""

    def bluff(self, view: View) -> str: ...

    def close_authors(self, view: View) -> Sequence[str]:
        """Whose answers the checker calls close."""

    def weights(self, view: View) -> Sequence[float]:
        """How likely each answer on the ballot is to be the real one."""


def choose_move(view: View, mind: Mind, rng: Random) -> Move:
    """The move of the seat that has this view, when the game is waiting for it."""
    seat, phase = view.seat, view.phase
    assert seat is not None
    if phase is Phase.VOTE:
        weights = mind.weights(view)
        return Vote(seat, cast_vote(weights, view.own_option, mind.skill, rng, mind.trick_rate))
    if phase is Phase.WRITE:
        bluff = mind.bluff(view)
        # A bluffing dasher that hits the truth has to pass (H9).
        is_real = view.real_answer is not None and wording(bluff) == wording(view.real_answer)
        return Write(seat, bluff if is_playable(bluff) and not is_real else "")
    if phase is Phase.REVIEW:
        close = tuple(author for author in mind.close_authors(view) if author != seat)  # H9
        return Review(seat, close, open_to_appeal=True)
    if phase is Phase.DEAL:
        return mind.card(view)
    # A juror left during an appeal. Bots have no say in those, so this one abstains.
    return Judge(seat, agree=None)


def is_playable(bluff: str) -> bool:
    """Whether the game would put it on a ballot, flaws and all."""
    return len(bluff) <= MAX_ANSWER_LENGTH and bool(wording(bluff))


def cast_vote(
    weights: Sequence[float],
    own: int | None,
    skill: float,
    rng: Random,
    trick_rate: float = TRICK_RATE,
) -> int:
    """The index of the answer that a bot votes for. `own` is the index of its own bluff.

    At skill 0 it guesses, at 0.5 it votes in proportion to the weights, and at 1 it always takes
    the heaviest answer that it did not write.
    """
    others, weights = list(range(len(weights))), list(weights)
    if own is not None:
        del others[own], weights[own]
        if not others or (skill < 1 and rng.random() < trick_rate):
            return own
    if skill <= 0 or (heaviest := max(weights)) <= 0:
        return rng.choice(others)
    if skill >= 1:
        return rng.choice([others[at] for at, weight in enumerate(weights) if weight == heaviest])
    if skill != IN_PROPORTION:
        sharpness = skill / (1 - skill)
        weights = [(weight / heaviest) ** sharpness for weight in weights]
    return others[weighted(weights, rng)]
