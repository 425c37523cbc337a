"""`bluffbot bluff`: bluffs for any question."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bluffbot._cli.options import BaseUrl, Json, Language, Model, Prompts, Seed

if TYPE_CHECKING:
    from bluffbot._base.question import Question
    from bluffbot._base.tabular import Row
    from bluffbot._bots.batch import Bluffs
    from bluffbot._bots.brain import Brain

MAX_ROWS = 100_000
_ROWS_FOR_A_LANGUAGE = 30
_MARKS = {"live": "", "book": " (from the book)", "borrowed": " (borrowed from the book)"}
_WITHOUT_A_MODEL = "To get made-up answers with no model at all, use --model decoy."


def bluff(
    category: Annotated[
        str | None,
        typer.Option(
            "--category", metavar="C", help="words, people, initials, movies, dates, or your own."
        ),
    ] = None,
    question: Annotated[
        str | None,
        typer.Option("--question", metavar="Q", help="The word, name, initials, title or date."),
    ] = None,
    file: Annotated[
        str | None,
        typer.Option(
            "--file", metavar="F", help="A table of category and question, or - for standard input."
        ),
    ] = None,
    count: Annotated[int, typer.Option("-n", metavar="N", help="Bluffs for each question.")] = 3,
    model: Model = "local",
    base_url: BaseUrl = None,
    persona: Annotated[
        str | None,
        typer.Option("--persona", metavar="NAME", help="One voice for all, such as scholar."),
    ] = None,
    prompts: Prompts = None,
    decks: Annotated[
        list[Path] | None,
        typer.Option("--deck", metavar="PATH", help="The deck that the questions are from."),
    ] = None,
    language: Language = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Write bluffs for any question, such as one from a box."""
    import secrets

    from bluffbot._base.console import make_console, warn
    from bluffbot._base.errors import BluffbotError, ModelError
    from bluffbot._bots.batch import MAX_BLUFFS, write_each
    from bluffbot._bots.brain import BrainOptions
    from bluffbot._bots.language import ENGLISH, detect_language, parse_language
    from bluffbot._bots.specs import open_brain, resolve
    from bluffbot._deck.load import load_decks

    if not 1 <= count <= MAX_BLUFFS:
        raise BluffbotError(f"-n must be from 1 to {MAX_BLUFFS}.")
    asked, answers = _gather(category, question, file)
    detected = detect_language(answers) if answers else ENGLISH
    if not asked:
        warn("The file has no questions below its header.")
    options = BrainOptions(
        base_url=base_url,
        prompts=prompts,
        decks=tuple(map(str, [*(decks or ()), *([file] if file and file != "-" else [])])),
        cards=tuple(load_decks(decks)) if decks else (),
        language=parse_language(language) or (None if detected == ENGLISH else detected),
        persona=persona,
        keeps_history=seed is None,
    )
    brain = open_brain(model, options)
    has_book = resolve(model).kind.writes_ahead
    questions = [parsed for _, _, parsed in asked]
    if warning := brain.language_warning(questions, count, f"{model} writes"):
        warn(warning)
    seed = secrets.randbits(32) if seed is None else seed
    try:
        if not all(brain.has_ready(parsed, count) for parsed in questions):
            _download(brain)
        written = write_each(brain, questions, count, seed)
        for place, typed, parsed in asked:
            try:
                bluffs = next(written)
            except ModelError as error:
                raise ModelError(f"{place}{error}") from error
            if bluffs.decoys:
                warn(f"{place}{bluffs.failure} Decoys (stock answers) make up the rest.")
            for shown in bluffs.written:
                if shown.source == "borrowed":
                    brain.note_played(shown)
            if as_json:
                _print_record(typed, parsed, bluffs, has_book=has_book)
            else:
                _print_bluffs(parsed, bluffs, with_heading=file is not None)
    except ModelError as error:
        advice = "" if "--model decoy" in str(error) else f"\n{_WITHOUT_A_MODEL}"
        raise ModelError(f"{error}{advice}") from error
    finally:
        if brain.server and brain.tokens_used:
            used = f"Tokens used: {brain.tokens_used:,}{brain.server.dropped_note}"
            make_console(stderr=True).print(used, style="dim")


def _download(brain: "Brain") -> None:
    from bluffbot._base.console import warn
    from bluffbot._base.errors import ModelError

    try:
        brain.download()
    except ModelError as error:
        if not brain.can_do_without:
            raise
        warn(f"Fallback: the book stands alone, without the language model. {error}")
        brain.is_without_models = True


def _gather(
    category: str | None, question: str | None, file: str | None
) -> "tuple[list[tuple[str, str, Question]], list[str]]":
    """Each question's place, text and meaning. All are checked before a model is loaded.

    Then a few real answers, if the file has them. They serve only to tell its language.
    """
    import itertools

    from bluffbot._base.errors import BluffbotError
    from bluffbot._base.tabular import read_rows, source_name
    from bluffbot._deck.categories import parse_category
    from bluffbot._deck.typed import parse_question

    if file is None:
        if category is None or question is None:
            raise BluffbotError(
                "Give --category and --question, or --file. For example: "
                "bluffbot bluff --category words --question mumpsimus"
            )
        return [("", question, parse_question(parse_category(category), question))], []
    if question is not None:
        raise BluffbotError("Give --question or --file, not both.")
    required = ["question"] if category else ["category", "question"]
    optional = ["category", "year", "answer"] if category else ["year", "answer"]
    rows = list(itertools.islice(read_rows(file, required, optional), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise BluffbotError(f"{source_name(file)} has over {MAX_ROWS:,} rows. Split it.")
    asked = [(f"{row.place}: ", row["question"], _parse_row(row, category)) for row in rows]
    return asked, [row["answer"] for row in rows[:_ROWS_FOR_A_LANGUAGE] if row["answer"]]


def _parse_row(row: "Row", category: str | None) -> "Question":
    from bluffbot._base.errors import BluffbotError
    from bluffbot._deck.categories import parse_category
    from bluffbot._deck.typed import parse_question

    category = row["category"] or category or ""
    try:
        return parse_question(parse_category(category), row["question"], row["year"])
    except BluffbotError as error:
        raise row.error(error) from error


def _print_record(typed: str, question: "Question", bluffs: "Bluffs", *, has_book: bool) -> None:
    from bluffbot._base.console import print_json

    sources = [bluff.source for bluff in bluffs.written]
    counts = {"borrowed": sources.count("borrowed"), "decoys": len(bluffs.decoys)}
    print_json(
        {
            "question": typed,
            "category": question.category,
            "bluffs": [*(bluff.text for bluff in bluffs.written), *bluffs.decoys],
            **({"from_book": sources.count("book")} if has_book else {}),
            **{name: count for name, count in counts.items() if count},
        }
    )


def _print_bluffs(question: "Question", bluffs: "Bluffs", *, with_heading: bool) -> None:
    from bluffbot._base.text import clean

    lines = [
        *(clean(bluff.text) + _MARKS[bluff.source] for bluff in bluffs.written),
        *(f"{decoy} (decoy)" for decoy in bluffs.decoys),
    ]
    if with_heading:
        print(f"{question.title} ({question.category})", *lines, sep="\n  ", flush=True)
    else:
        print(*lines, sep="\n")
