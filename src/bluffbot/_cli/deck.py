"""`bluffbot deck`: checks, prints and imports cards."""

import enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bluffbot._cli.options import Json
from bluffbot._cli.prepare import prepare

if TYPE_CHECKING:
    from bluffbot._base.question import Fact
    from bluffbot._deck.reading import Hints, Problem

_USUAL_BOTS = 3

deck = typer.Typer(help="Check, list and import cards, and write their book.", no_args_is_help=True)

Paths = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[PATH]...",
        help="Tables, lists, xlsx, JSON or YAML files, folders, or 'builtin' (the default).",
        show_default=False,
    ),
]


class Dates(enum.StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


Category = Annotated[
    str | None,
    typer.Option("--category", metavar="NAME", help="The category of rows that give none."),
]
DayOrder = Annotated[
    Dates | None, typer.Option("--dates", help="How to read a date such as 3/4/1902.")
]
Columns = Annotated[
    str | None,
    typer.Option(
        "--columns",
        metavar="NAMES",
        help="The columns in their order (answer,skip,question), or by the file's own headings "
        "(question=Riddle,answer=Punchline).",
    ),
]
Language = Annotated[
    str, typer.Option("--language", metavar="CODE", help="Which to take, if a file has several.")
]


def _hints(
    category: str | None, dates: Dates | None, columns: str | None, language: str
) -> "Hints":
    from bluffbot._deck.categories import parse_category
    from bluffbot._deck.reading import Hints

    category = None if category is None else parse_category(category)
    return Hints(category, dates.value if dates else None, columns, language)


def _as_data(problem: "Problem") -> dict[str, object]:
    return {"place": problem.place, "kind": problem.kind, "message": problem.message}


@deck.command("check")
def check_deck(
    paths: Paths = None,
    strict: Annotated[
        bool,
        typer.Option("--strict", help="Also ask for sources and style, as of the built-in deck."),
    ] = False,
    category: Category = None,
    dates: DayOrder = None,
    columns: Columns = None,
    language: Language = "en",
    as_json: Json = False,
) -> None:
    """Find duplicates, wrong initials, impossible dates and giveaways, in a deck and its book."""
    from bluffbot._base.console import print_json, warn
    from bluffbot._base.errors import BluffbotError
    from bluffbot._deck.check import check_decks
    from bluffbot._deck.summary import counted, summarise

    report = check_decks(paths, _hints(category, dates, columns, language), strict=strict)
    for problem in report.problems:
        if as_json:
            print_json(_as_data(problem))
        else:
            print(problem)
    for note in report.notes:
        if as_json:
            print_json({**_as_data(note), "note": True})
        else:
            print(f"Note: {note}")
    if 0 < len(report.unsourced) < len(report.facts):
        warn(
            f"The source is missing for {counted(len(report.unsourced), 'question')}, first at "
            f"{report.unsourced[0]}. Your own deck needs none; --strict lists them all."
        )
    if report.own:
        _warn_of_language(paths or [], report.own)
    if report.problems:
        raise BluffbotError(f"Found {counted(len(report.problems), 'problem')}.")
    typer.echo(f"No problems in {summarise(report.facts)}", err=as_json)


def _warn_of_language(paths: list[Path], cards: "list[Fact]") -> None:
    """Unless the deck's book has enough for the default bots, who otherwise write in English."""
    from bluffbot._base.console import warn
    from bluffbot._base.errors import BluffbotError
    from bluffbot._bots.language import warning_of_language
    from bluffbot._bots.theme import Theme
    from bluffbot._deck.book import Book

    try:
        book = Book(paths, cards)
    except BluffbotError:
        return  # A book that cannot be read is among the problems already.
    if warning := warning_of_language(
        (card.question for card in cards),
        Theme(cards, are_own=True).language,
        lambda question: book.has(question, _USUAL_BOTS),
        "the default bots write",
    ):
        warn(warning)


deck.command("prepare")(prepare)


@deck.command("list")
def list_deck(
    paths: Paths = None,
    category: Category = None,
    dates: DayOrder = None,
    columns: Columns = None,
    language: Language = "en",
    as_json: Json = False,
) -> None:
    """Print a deck's questions with their real answers."""
    from bluffbot._base.console import print_json
    from bluffbot._deck.format import as_line
    from bluffbot._deck.load import load_decks

    facts = load_decks(paths, _hints(category, dates, columns, language))
    width = max(len(fact.question.category) for fact in facts)
    for fact in facts:
        if as_json:
            print_json(as_line(fact))
        else:
            print(f"{fact.question.category:{width}}  {fact.question.title}: {fact.answer}")


@deck.command("import")
def import_file(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="A deck, a dictionary's folder, or 'wordnet' or 'gcide'."
        ),
    ],
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="PATH", help="Where to write. Default: NAME.jsonl, here."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace that file if it exists.")] = False,
    category: Category = None,
    dates: DayOrder = None,
    columns: Columns = None,
    language: Language = "en",
    skip_unplayable: Annotated[
        bool,
        typer.Option(
            "--skip-unplayable", help='Leave out true-or-false and "which of these" questions.'
        ),
    ] = False,
    skip_invalid: Annotated[
        bool, typer.Option("--skip-invalid", help="Leave out rows that cannot be read, and go on.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Turn a file, or a dictionary's rare words, into a deck in bluffbot's format."""
    import shlex

    from bluffbot._base.console import as_typed, print_json
    from bluffbot._base.tabular import source_name
    from bluffbot._deck.importing import import_deck
    from bluffbot._deck.summary import counted, summarise

    hints = _hints(category, dates, columns, language)
    target, made = import_deck(
        file,
        out,
        hints,
        overwrite=force,
        skip_unplayable=skip_unplayable,
        skip_invalid=skip_invalid,
    )
    if as_json:
        lists = {"left_out": made.left_out, "notes": made.notes}
        remarks = {key: list(map(_as_data, listed)) for key, listed in lists.items() if listed}
        print_json({"file": str(target), "questions": len(made.facts), **remarks})
        return
    for problem in made.left_out:
        print(f"Left out {problem}")
    for note in made.notes:
        print(f"Note: {note}")
    if unplayable := sum(note.kind == "unplayable" for note in made.notes):
        print(f"--skip-unplayable would leave out {counted(unplayable, 'question')}.")
    fewer = f" Left out: {counted(len(made.left_out), 'row')}." if made.left_out else ""
    print(f"Wrote {source_name(target)}: {summarise(made.facts)}{fewer}")
    print(as_typed(f"Play it with: bluffbot play --deck {shlex.quote(source_name(target))}"))
