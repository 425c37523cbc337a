"""The first screen, from which a newcomer learns the rules."""

from collections.abc import Iterator, Mapping

from rich.console import Console, Group
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from bluffbot._base.text import clean
from bluffbot._bots.characters import character_of
from bluffbot._bots.registry import built_in_kinds
from bluffbot._game.view import View
from bluffbot._table.setup import book_note
from bluffbot._terminal.board import coloured, names

_HOW_TO_PLAY = (
    "Each round one player, the dasher, reads out an obscure question. Everyone else invents an "
    "answer. The bluffs are shuffled with the real answer, and you vote for the one you believe."
)
_POINTS = (
    ("fooling", "for each player your bluff fools"),
    ("finding", "for voting for the real answer"),
    ("close", "for writing something close to the real answer"),
    ("dasher", "for the dasher, if nobody finds the real answer"),
)
_HOW_TWO_PLAY = (
    "Take turns as the dasher, who reads out an obscure question and three answers. One is real; "
    "two belong to other cards. The other player guesses."
)
_POINTS_FOR_TWO = (
    ("finding", "for a right guess"),
    ("two_player_dasher", "for the dasher, after a wrong one"),
)


def welcome(view: View, models: Mapping[str, str | None], console: Console) -> Panel:
    two_player = len(models) == 2
    points = Table.grid(padding=(0, 2))
    for feat, deed in _POINTS_FOR_TWO if two_player else _POINTS:
        points.add_row(Text(f"  +{getattr(view.rules.points, feat)}", "bold green"), deed)
    goal = f"A point is a space, and the first to space {view.rules.finish} wins."
    if any(space < view.rules.finish for space in view.rules.double):
        goal += " Land on DOUBLE SCORE and your next round counts twice."
    rules = Group(_HOW_TWO_PLAY if two_player else _HOW_TO_PLAY, "", points, "", goal, "")
    return Panel(
        Group(rules, *_seating(view, models, console)),
        title=Text("bluffbot", "bold"),
        subtitle=Text("Ctrl-C stops. Every move is saved.", "dim"),
        padding=(1, 2),
        width=console.width,
    )


def _seating(view: View, models: Mapping[str, str | None], console: Console) -> Iterator[Text]:
    if people := tuple(seat for seat in models if models[seat] is None):
        yield Text.assemble("People: ", names(view, people))
    for model in dict.fromkeys(filter(None, models.values())):
        yield Text(f"Bots ({about}):" if (about := _about(model)) else "Bots:")
        for character in (character_of(seat) for seat in models if models[seat] == model):
            face = "" if console.options.ascii_only else f"{character.face} "
            name = coloured(view, character.name)
            yield Text.assemble("  ", face, name, (f" {character.about}".rstrip(), "dim"))
    if note := book_note(models):
        yield Text(note, "dim")


def _about(model: str) -> str:
    """What is behind a bot, in a guest's words."""
    name, _, argument = clean(model).partition(":")
    kind = built_in_kinds().get(name)
    if kind is None or kind.about is None:
        return name
    return ": ".join(filter(None, [kind.about, argument]))
