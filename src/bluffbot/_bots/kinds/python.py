"""`python:module:Name`: a user's own class, from Python's path or the current folder."""

import pkgutil
import re
import sys
from pathlib import Path

from bluffbot._base.errors import BluffbotError
from bluffbot._bots.brain import Brain, BrainOptions
from bluffbot._bots.own import OwnBrain
from bluffbot._bots.registry import Kind
from bluffbot._bots.settings import NamedBot


def _open(bot: NamedBot, options: BrainOptions) -> Brain:
    if not re.fullmatch(r"[\w.]+(?<!\.py):[\w.]+", bot.argument):
        raise BluffbotError(
            f'"{bot.model}" must name a module and a class in it. '
            "For the class Windbag in mybot.py, use python:mybot:Windbag."
        )
    # Last, so that no file here can stand in for a library.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    return OwnBrain.built_by(lambda: pkgutil.resolve_name(bot.argument)(), bot.model, options)


KIND = Kind(
    _open, "module:Name", needs_argument=True, about="a program of your own", runs_code=True
)
