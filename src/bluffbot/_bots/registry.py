"""The kinds of bot: one for each module in `kinds`, and one for each installed entry point."""

import functools
import importlib
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import metadata
from typing import TYPE_CHECKING

from bluffbot._bots import kinds
from bluffbot._bots.brain import Brain, BrainOptions
from bluffbot._bots.own import OwnBrain

if TYPE_CHECKING:
    from bluffbot._bots.settings import NamedBot

ENTRY_POINTS = "bluffbot.bots"


@dataclass(frozen=True)
class Kind:
    """What the word at the start of a SPEC stands for."""

    # Gets the bot, whose `argument` is what follows the colon. It must load nothing heavy.
    open: Callable[["NamedBot", BrainOptions], Brain]
    # How an error shows the argument, as in openai:MODEL. Empty if the kind takes none.
    argument: str = ""
    needs_argument: bool = False
    # What is behind such a bot, in a guest's words. None shows the kind's name.
    about: str | None = None
    # False, like its brain's, if it has only stock answers and its votes mean nothing.
    has_model: bool = True
    uses_server: bool = False
    # Its bluffs may have been written before the game, which players must be told.
    writes_ahead: bool = False
    # Its code is not bluffbot's, so a saved game may not name it.
    runs_code: bool = False
    # No bot in the settings may have its name. Otherwise such a bot wins.
    is_reserved: bool = False


@functools.cache
def built_in_kinds() -> Mapping[str, Kind]:
    names = sorted(module.name for module in pkgutil.iter_modules(kinds.__path__))
    return {name: importlib.import_module(f"{kinds.__name__}.{name}").KIND for name in names}


def kind_of(spec: str) -> Kind | None:
    """None unless the SPEC is in one of a kind's forms."""
    name, colon, argument = spec.partition(":")
    kind = built_in_kinds().get(name) or _installed_kinds().get(name)
    if kind is None:
        return None
    is_whole = bool(kind.argument and argument.strip()) if colon else not kind.needs_argument
    return kind if is_whole else None


def spec_forms() -> str:
    """Every form of a SPEC, for an error to list."""
    forms = []
    for name, kind in sorted({**_installed_kinds(), **built_in_kinds()}.items()):
        forms += [] if kind.needs_argument else [name]
        forms += [f"{name}:{kind.argument}"] if kind.argument else []
    return f"{', '.join(forms[:-1])} or {forms[-1]}"


@functools.cache
def _installed_kinds() -> Mapping[str, Kind]:
    """Another package's code is not imported until its bot is opened."""
    return {
        point.name.lower(): Kind(functools.partial(_open, point), "ARGUMENT", runs_code=True)
        for point in metadata.entry_points(group=ENTRY_POINTS)
    }


def _open(point: metadata.EntryPoint, bot: "NamedBot", options: BrainOptions) -> Brain:
    arguments = [bot.argument] if bot.argument else []
    return OwnBrain.built_by(lambda: point.load()(*arguments), bot.model, options)
