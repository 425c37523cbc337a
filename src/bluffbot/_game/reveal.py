"""A finished card, turned face up."""

from collections.abc import Mapping
from dataclasses import dataclass

from bluffbot._base.question import Fact
from bluffbot._game.scoring import Award, close_awards, reveal_awards
from bluffbot._game.state import Card, State


@dataclass(frozen=True, slots=True)
class RevealedOption:
    text: str
    authors: tuple[str, ...]
    real: bool
    voters: tuple[str, ...]
    laughs: int  # The audience's too.
    watchers: tuple[str, ...] = ()  # Those of the audience who voted for it (H17).


@dataclass(frozen=True, slots=True)
class Reveal:
    fact: Fact
    options: tuple[RevealedOption, ...]  # In ballot order. Empty if it never came to a vote.
    bluffs: Mapping[str, str]  # By author, the close ones too.
    close: tuple[str, ...]
    cancelled: bool
    awards: tuple[Award, ...]  # In the order in which the tokens will move.
    paid: tuple[Award, ...] = ()  # For the close answers, whose tokens have moved already.


def reveal_of(state: State, card: Card) -> Reveal:
    laughed_at = [option for _, option in (*card.laughs, *card.watcher_laughs)]
    voters, watchers = _by_option(card.votes), _by_option(card.watcher_votes)
    options = [
        RevealedOption(*option, voters.get(at, ()), laughed_at.count(at), watchers.get(at, ()))
        for at, option in enumerate(card.ballot)
    ]
    bluffs = {author: bluff for author, bluff in card.bluffs.items() if bluff}
    awards = sum(reveal_awards(state, card).values(), ())
    paid: tuple[Award, ...] = ()
    for author in card.close:
        paid += close_awards(state, author)
        if author == state.winner and not card.ballot:  # H7
            break
    return Reveal(card.fact, tuple(options), bluffs, card.close, card.cancelled, awards, paid)


def _by_option(votes: Mapping[str, int | None]) -> dict[int | None, tuple[str, ...]]:
    voters: dict[int | None, tuple[str, ...]] = {}
    for voter, option in votes.items():
        voters[option] = (*voters.get(option, ()), voter)
    return voters
