"""`bluffbot deck prepare`: writes a deck's book."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bluffbot._cli.options import BaseUrl, Json, Language, Model, Prompts, Seed

if TYPE_CHECKING:
    from bluffbot._bots.brain import Brain
    from bluffbot._preparing import Preparation, Tally

_SECONDS_BETWEEN_LINES = 10
_GOES_ON = "What was written is saved, and the same command goes on from there."


def prepare(
    deck: Annotated[Path, typer.Argument(metavar="DECK", help="A deck, or a folder of them.")],
    count: Annotated[int, typer.Option("-n", metavar="N", help="Bluffs for each question.")] = 8,
    model: Model = "local",
    base_url: BaseUrl = None,
    prompts: Prompts = None,
    language: Language = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Write a deck's book: bluffs for every question, ahead of the game."""
    from bluffbot._base.console import print_json, warn
    from bluffbot._base.errors import BluffbotError, ModelError
    from bluffbot._bots.batch import MAX_BLUFFS
    from bluffbot._bots.brain import BrainOptions
    from bluffbot._bots.language import parse_language
    from bluffbot._bots.specs import open_brain
    from bluffbot._deck.files import deck_files
    from bluffbot._deck.load import load_decks
    from bluffbot._preparing import Preparation

    if not 1 <= count <= MAX_BLUFFS:
        raise BluffbotError(f"-n must be from 1 to {MAX_BLUFFS}.")
    if str(deck) == "-":
        raise BluffbotError("A book is kept beside its deck, so name the deck's file.")
    for file in deck_files([deck]):
        facts = load_decks([file])
        options = BrainOptions(
            base_url=base_url,
            prompts=prompts,
            decks=(str(file),),
            cards=tuple(facts),
            language=parse_language(language),
        )
        brain = open_brain(model, options)
        questions = (fact.question for fact in facts)
        if warning := brain.language_warning(questions, count, f"{model} writes"):
            warn(warning)
        try:
            tally = _run(Preparation(file, facts, model.strip(), brain, count, seed), brain)
        except ModelError as error:
            raise ModelError(f"{error}\n{_GOES_ON}") from error
        except KeyboardInterrupt:
            warn(f"Stopped. {_GOES_ON}")
            raise typer.Exit(130) from None
        if as_json:
            counts = {"questions": tally.questions, "added": tally.added, "short": tally.short}
            print_json({"book": str(tally.book), **counts, "tokens": brain.tokens_used})
        else:
            _print_tally(tally, count, brain.tokens_used)


def _run(preparation: "Preparation", brain: "Brain") -> "Tally":
    """Shows a bar at a terminal, and a line now and then anywhere else."""
    import sys
    import time

    from bluffbot._base.console import progress_bar

    bar, next_line = progress_bar(), 0.0
    task = bar.add_task("", total=None)

    def show(tally: "Tally") -> None:
        nonlocal next_line
        doing = f"Writing the book ({tally.added:,} bluffs, {brain.tokens_used:,} tokens)"
        if not bar.disable:
            bar.start()  # Not before, since a download has a bar of its own.
            bar.update(task, description=doing, completed=tally.done, total=tally.to_write)
        elif time.monotonic() >= next_line:
            next_line = time.monotonic() + _SECONDS_BETWEEN_LINES
            print(f"{doing}: {tally.done:,} of {tally.to_write:,} questions", file=sys.stderr)

    try:
        return preparation.run(show)
    finally:
        if not bar.disable:
            bar.stop()


def _print_tally(tally: "Tally", count: int, tokens: int) -> None:
    from bluffbot._base.tabular import source_name
    from bluffbot._deck.summary import counted

    name = source_name(tally.book)
    if not tally.to_write:
        print(f"Nothing to add to {name}: every question has {counted(count, 'bluff')} or more.")
        return
    print(f"Added {counted(tally.added, 'bluff')} to {name}. Tokens used: {tokens:,}")
    if tally.short:
        print(
            f"Still short of {count}: {counted(tally.short, 'question')}. "
            "Run this again, try another --model, or leave the rest to be written in the game."
        )
    if tally.added:
        print("A game with this deck finds the book by itself. You can edit it, a bluff to a line.")
