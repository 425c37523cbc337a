"""Printing. Markup is off everywhere, so that users' text stays text."""

import json
import os
import re

from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    ProgressColumn,
    TextColumn,
    TimeRemainingColumn,
)

from bluffbot._base.text import clean

_COMMAND_IN_A_HINT = re.compile(r'(?:(?<=: )|(?<="))bluffbot(?= [a-z]+)')


def make_console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def as_typed(hint: str) -> str:
    """The hint, with each bluffbot command as this user would type it. run.py says how."""
    command = os.environ.get("BLUFFBOT_COMMAND", "bluffbot")
    return _COMMAND_IN_A_HINT.sub(lambda _: command, hint)


def warn(message: str) -> None:
    lines = "\n".join(clean(line) for line in as_typed(message).splitlines())
    make_console(stderr=True).print(lines, style="yellow", soft_wrap=True)


def print_json(line: object) -> None:
    """One line of JSON, in ASCII so that any pipe can carry it."""
    print(json.dumps(line), flush=True)


def progress_bar(amount: ProgressColumn | None = None) -> Progress:
    """A bar on standard error, which shows only at a terminal. `amount` stands in for "3/10"."""
    console = make_console(stderr=True)
    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        amount or MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )
