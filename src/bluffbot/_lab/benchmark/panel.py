"""The voters: how each one voted, whether it is qualified, and whose votes make the headline."""

from collections.abc import Sequence
from dataclasses import dataclass

from bluffbot._base.categories import traits_of
from bluffbot._bots.registry import built_in_kinds
from bluffbot._lab.benchmark.results import STRANGER, SURFACE, Member, Results, Trial
from bluffbot._lab.intervals import Estimate, share
from bluffbot._lab.measures.fooling import Weights, found
from bluffbot._lab.measures.qualification import Qualification, qualify
from bluffbot._lab.measures.surface import surface_weights


@dataclass(frozen=True)
class Voter:
    name: str
    qualification: Qualification
    # Another card's initials give themselves away by their letters, so this is the harder test.
    prefers_real_without_initials: Estimate | None
    correct_guess_rate: Estimate | None
    also_writes: bool
    picked_for: list[str]  # The writers whose bluffs were picked or trained with it.
    failed: int


class Panel:
    def __init__(self, results: Results) -> None:
        self._results = results
        self._surface: dict[tuple[int, str], Weights] = {}
        for writer in (*(member.name for member in results.plan.writers), STRANGER):
            self._train_surface_voter(writer)
        models = [self._voter(member) for member in results.plan.voters]
        self.voters = [*models, self._voter(Member(name=SURFACE, role="voter"))]
        # One panel for every writer, or their figures could not be compared.
        best = max(map(_standing, models))
        self.counted = [voter.name for voter in models if _standing(voter) == best]
        self.qualification = self._qualify(self.counted, results.trials)

    def ballots(self, trial: Trial, writer: str, voters: Sequence[str]) -> list[Weights]:
        """The weights of those voters whose votes did not fail."""
        entry = trial.entries.get(writer)
        cast: dict[str, Weights | None] = {SURFACE: self._surface.get((trial.number, writer))}
        cast |= {voter: vote.weights for voter, vote in entry.votes.items()} if entry else {}
        return [weights for voter in voters if (weights := cast.get(voter))]

    def _train_surface_voter(self, writer: str) -> None:
        trials = [
            trial
            for trial in self._results.trials
            if writer in trial.entries and trial.entries[writer].ballot
        ]
        weighed = surface_weights([(trial.fact, trial.entries[writer].ballot) for trial in trials])
        for trial, weights in zip(trials, weighed, strict=False):
            self._surface[trial.number, writer] = weights

    def _qualify(self, voters: Sequence[str], trials: Sequence[Trial]) -> Qualification:
        return qualify(
            {
                kind: [self.ballots(trial, name, voters) for trial in trials]
                for name, kind in self._results.plan.controls.items()
            },
            [self.ballots(trial, STRANGER, voters) for trial in trials],
        )

    def _voter(self, member: Member) -> Voter:
        name, trials, rows = member.name, self._results.trials, self._results.plan.writers
        writers = [row.name for row in rows if row.role == "writer"]
        guesses = [
            found([ballot for writer in writers for ballot in self.ballots(trial, writer, [name])])
            for trial in trials
        ]
        without_initials = [trial for trial in trials if not traits_of(trial.category).is_initials]
        model = member.about.get("model")
        return Voter(
            name,
            self._qualify([name], trials),
            self._qualify([name], without_initials).prefers_real,
            share(guesses),
            also_writes=_is_a_model(model) and any(row.about.get("model") == model for row in rows),
            picked_for=[row.name for row in rows if name in row.picked_with],
            failed=sum(
                name in entry.votes and entry.votes[name].weights is None
                for trial in trials
                for entry in trial.entries.values()
            ),
        )


def _is_a_model(named: object) -> bool:
    """A description's "model" is a kind's name, or else that of a model which a kind runs."""
    kind = built_in_kinds().get(str(named))
    return kind.has_model if kind else named is not None


def _standing(voter: Voter) -> tuple[bool, bool, bool, bool]:
    has_voted = voter.correct_guess_rate is not None
    return has_voted, not voter.picked_for, voter.qualification.qualified, not voter.also_writes
