"""How a bot writes, rules and votes at a table. It sees its own seat's view and nothing else."""

from collections.abc import Sequence
from random import Random

from bluffbot._base.seeds import derive_seed
from bluffbot._bots.voting import cast_vote
from bluffbot._game.ballot import wording
from bluffbot._game.moves import Review, Vote, Write
from bluffbot._game.view import View
from bluffbot._table.cast import Cast
from bluffbot._table.entries import Entry
from bluffbot._table.notices import Notices
from bluffbot._table.referee import Advice


class Bots:
    def __init__(self, cast: Cast, notices: Notices, seed: int) -> None:
        self._cast, self._notices, self._seed = cast, notices, seed

    def write(self, view: View, model: str, sharing: Sequence[str]) -> Entry:
        """`sharing` are the seats that this model writes for, in one batch."""
        assert view.seat and view.question
        written = self._cast.bluffs(model, view.question, len(sharing))[sharing.index(view.seat)]
        bluff = written.value
        if view.real_answer and wording(bluff) == wording(view.real_answer):
            bluff = ""  # A bluffing dasher that hits the truth has to pass (H9).
        stand_in = f"decoys stand in for {model} this round"
        self._notices.add_fallback(view.card_number, stand_in, written.failure)
        return Entry(Write(view.seat, bluff), fallback=bool(written.failure))

    def review(self, view: View, advice: Advice) -> Entry:
        close = tuple(proposal.author for proposal in advice.proposals if proposal.close)
        review = Review(view.dasher, close, open_to_appeal=True)
        return Entry(review, fallback=bool(advice.failure), proposals=advice.proposals)

    def vote(self, view: View, model: str) -> Entry:
        assert view.seat and view.question
        weights = self._cast.weights(model, view.question, view.ballot).result()
        rng = Random(derive_seed(self._seed, "vote", view.card_number, view.seat))
        skill = self._cast.brain(model).options.skill
        option = cast_vote(weights.value, view.own_option, skill, rng)
        stand_in = f"{model} votes at random this round"
        self._notices.add_fallback(view.card_number, stand_in, weights.failure)
        return Entry(Vote(view.seat, option), fallback=bool(weights.failure))
