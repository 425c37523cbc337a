"""Flags that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

_OTHER_SPECS = (
    "local:HUB_ID_OR_FOLDER, openai:MODEL, python:module:Name, decoy, or a bot in your settings."
)

Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines and nothing else.")]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same result.")
]
Decks = Annotated[
    list[Path] | None,
    typer.Option(
        "--deck",
        metavar="PATH",
        help="A file of questions, a folder of them, or 'builtin'. Repeat it to mix decks.",
    ),
]
Model = Annotated[
    str,
    typer.Option(
        "--model",
        metavar="SPEC",
        help=f"local, book, {_OTHER_SPECS}",
    ),
]
Models = Annotated[
    list[str] | None,
    typer.Option(
        "--model",
        metavar="SPEC",
        help="Repeatable. Default: the embedded model and the bots in your settings.",
    ),
]
BaseUrl = Annotated[
    str | None,
    typer.Option("--base-url", metavar="URL", help="The server for openai:MODEL, ending in /v1."),
]
Language = Annotated[
    str | None,
    typer.Option("--language", metavar="NAME", help="The bluffs' language. Default: the deck's."),
]
Prompts = Annotated[
    Path | None,
    typer.Option("--prompts", metavar="FOLDER", help="Your own prompts and personas."),
]

# The flags of a table, which `play` and `host` share.
TableModel = Annotated[
    str | None,
    typer.Option(
        "--model",
        metavar="SPEC",
        help=f"The bots' model: book (the default, written ahead), local, {_OTHER_SPECS}",
    ),
]
Resume = Annotated[bool, typer.Option("--resume", help="Go on with the last unfinished game.")]
Log = Annotated[
    Path | None,
    typer.Option("--log", metavar="FILE", help="Save the game here, or resume this one."),
]
Level = Annotated[
    Literal["easy", "normal", "hard"],
    typer.Option("--level", help="How believable the book's bluffs are, and how well bots vote."),
]
Skill = Annotated[
    float | None,
    typer.Option("--skill", metavar="0..1", help="How well bots vote: 0 guesses, 1 tries hardest."),
]
Checking = Annotated[
    Literal["strict", "normal", "lenient"],
    typer.Option("--checker", help="How readily the checker calls an answer close."),
]
Bots = Annotated[
    int | None,
    typer.Option(
        "--bots", metavar="N", min=0, max=12, help="How many bots. Default: fill four seats."
    ),
]
Bot = Annotated[
    list[str] | None,
    typer.Option(
        "--bot", metavar="SPEC", help="Seat one more bot, with a model of its own. Repeatable."
    ),
]
Box = Annotated[
    bool, typer.Option("--box", help="A person as dasher types in a card from your own box.")
]
Fast = Annotated[bool, typer.Option("--fast", help="No dramatic pauses.")]

# The rule options.
Finish = Annotated[int, typer.Option("--finish", metavar="N", help="Spaces from START to FINISH.")]
Double = Annotated[
    str, typer.Option("--double", metavar="N,N", help="The DOUBLE SCORE spaces, or none.")
]
Die = Annotated[bool, typer.Option("--die", help="The die picks the category.")]
DasherBluffs = Annotated[
    bool, typer.Option("--dasher-bluffs", help="The dasher bluffs too (up to four players).")
]


def double_spaces(listed: str) -> tuple[int, ...]:
    try:
        return () if listed.lower() == "none" else tuple(map(int, listed.split(",")))
    except ValueError:
        raise typer.BadParameter(
            "use numbers such as 7,13, or none.", param_hint="--double"
        ) from None
