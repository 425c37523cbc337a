"""A book: bluffs written ahead of time for a deck, kept apart from its real answers."""

import hashlib
import itertools
import json
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bluffbot._base.categories import CATEGORIES
from bluffbot._base.errors import BluffbotError
from bluffbot._base.question import MAX_ANSWER_LENGTH, MAX_QUESTION_LENGTH, Fact, Question
from bluffbot._base.storage import require_version, shipped
from bluffbot._base.tabular import read_text, source_name
from bluffbot._base.text import clean
from bluffbot._deck.categories import category_name
from bluffbot._deck.files import deck_files, is_builtin
from bluffbot._deck.format import question_key, text_key
from bluffbot._deck.typed import parse_question

FORMAT = "bluffbot-book"
VERSION = 1
HEADER = json.dumps({"format": FORMAT, "version": VERSION}) + "\n"
MAX_BYTES = 200_000_000
_NO_WORDING = " -,;:.!?()\"'\u2018\u2019\u201c\u201d\u2026\u2013\u2014"

Origin = Literal["model", "person", "file"]


@dataclass(frozen=True, slots=True)
class Prepared:
    """A bluff in a book."""

    question: Question
    text: str
    origin: Origin
    persona: str = ""
    believable: int | None = None  # From 1 to 5, by a second reader.
    by: str = ""  # The SPEC or the person that wrote it.


class _Line(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True)

    category: Annotated[str, Field(min_length=1)]
    question: Annotated[str, Field(min_length=1, max_length=MAX_QUESTION_LENGTH)]
    year: int | None = None
    bluff: Annotated[str, Field(min_length=1, max_length=MAX_ANSWER_LENGTH)]
    persona: str = ""
    believable: Annotated[int, Field(ge=1, le=5)] | None = None
    origin: Origin = "person"  # bluffbot always writes one, so a line without it was typed in.
    by: str = ""


class Book:
    """The built-in book, the books beside some decks, and the bluffs in those decks' own rows.

    It is looked up by the question alone, and holds no real answer.
    """

    def __init__(self, decks: Sequence[Path | str] = (), cards: Iterable[Fact] = ()) -> None:
        self._by_question: dict[str, dict[str, Prepared]] = {}
        self._lock = threading.Lock()
        # The built-in book is read a question at a time, so that the first card need not wait.
        self._unparsed: dict[str, list[str]] = {}
        self._unread = {name: shipped("cards") / "book" / f"{name}.jsonl" for name in CATEGORIES}
        for card in cards:
            typed = (bluff for bluff in card.bluffs if not _is_a_pass(bluff))
            self._add(Prepared(card.question, bluff, "file") for bluff in typed)
        for deck in deck_files(decks) if decks else ():
            if not is_builtin(deck):
                self._add(bluff for _, bluff in read_book(book_path(deck)))

    def bluffs_for(self, question: Question) -> list[Prepared]:
        """A film that is asked without its year has the bluffs of the only film of that name."""
        with self._lock:
            self._index_built_in(question.category)
            key = question_key(question)
            if key not in self._by_question and question.year is None:
                namesakes = [other for other in self._by_question if other.startswith(key)]
                key = namesakes[0] if len(namesakes) == 1 else key
            self._parse_built_in(key)
            return list(self._by_question.get(key, {}).values())

    def has(self, question: Question, count: int) -> bool:
        return len(self.bluffs_for(question)) >= count

    def in_category(self, category: str) -> list[Prepared]:
        with self._lock:
            self._read_built_in(category)
            bluffs = (bluff for held in self._by_question.values() for bluff in held.values())
            return [bluff for bluff in bluffs if bluff.question.category == category]

    def digest(self) -> str:
        with self._lock:
            for category in CATEGORIES:
                self._read_built_in(category)
            held = sorted(repr(list(bluffs.values())) for bluffs in self._by_question.values())
        return hashlib.sha256("".join(held).encode()).hexdigest()[:16]

    def _read_built_in(self, category: str) -> None:
        self._index_built_in(category)
        for key in [key for key in self._unparsed if key.startswith(f"{category}\n")]:
            self._parse_built_in(key)

    def _index_built_in(self, category: str) -> None:
        """Sorts its lines by question. `deck check` has been over them, so they need no checks."""
        # A new category has no book until `deck prepare` writes it.
        if (path := self._unread.pop(category, None)) and path.exists():
            lines = path.read_text(encoding="utf-8").splitlines()[1:]
            for _, group in itertools.groupby(lines, key=lambda line: line.partition('"bluff"')[0]):
                listed = list(group)
                key = question_key(_built_in_bluff(listed[0]).question)
                self._by_question.setdefault(key, {})
                self._unparsed.setdefault(key, []).extend(listed)

    def _parse_built_in(self, key: str) -> None:
        self._add(map(_built_in_bluff, self._unparsed.pop(key, ())))

    def _add(self, bluffs: Iterable[Prepared]) -> None:
        question: Question | None = None
        held: dict[str, Prepared] = {}
        for bluff in bluffs:
            if bluff.question != question:
                question = bluff.question
                held = self._by_question.setdefault(question_key(question), {})
            held.setdefault(text_key(bluff.text), bluff)


def _built_in_bluff(text: str) -> Prepared:
    line = _Line.model_validate_json(text)
    question = Question(line.category, line.question, line.year)
    return Prepared(question, line.bluff, line.origin, line.persona, line.believable, line.by)


def book_path(deck: Path) -> Path:
    """Where a deck's book is, if it has one: party.book.jsonl for party.csv."""
    if is_builtin(deck):
        return deck.parent / "book" / deck.name
    return deck.with_name(f"{deck.stem}.book.jsonl")


def read_book(path: Path) -> Iterator[tuple[str, Prepared]]:
    """Each bluff, after its place in the file. No file is an empty book."""
    for place, result in read_lines(path):
        if isinstance(result, str):
            raise BluffbotError(f"{place}: {result}")
        yield place, result


def read_lines(path: Path) -> Iterator[tuple[str, Prepared | str]]:
    """Each line's place, and its bluff or what is wrong with it."""
    name = source_name(path)
    if not path.exists():
        return
    if path.stat().st_size > MAX_BYTES:
        raise BluffbotError(f"{name} is over {MAX_BYTES // 10**6} MB. Split the deck and its book.")
    lines = [line for line in enumerate(read_text(path).split("\n"), start=1) if line[1].strip()]
    if lines:
        _check_header(name, lines[0][1])
    questions: dict[tuple[str, str, int | None], Question] = {}
    for number, text in lines[1:]:
        result: Prepared | str
        try:
            line = _Line.model_validate_json(text)
            if _is_a_pass(line.bluff):
                raise BluffbotError('"bluff" is blank, or only punctuation.')
            asked = (line.category, line.question, line.year)
            if asked not in questions:
                category = category_name(line.category)
                questions[asked] = parse_question(category, line.question, str(line.year or ""))
            result = Prepared(
                questions[asked],
                clean(line.bluff),
                line.origin,
                line.persona.lower(),
                line.believable,
                line.by,
            )
        except ValidationError as error:
            result = _explained(error)
        except BluffbotError as error:
            result = str(error)
        yield f"{name}, line {number}", result


def as_lines(bluffs: Iterable[Prepared]) -> str:
    lines = (
        {
            "category": bluff.question.category,
            "question": bluff.question.text,
            "year": bluff.question.year,
            "bluff": bluff.text,
            "persona": bluff.persona,
            "believable": bluff.believable,
            "origin": bluff.origin,
            "by": bluff.by,
        }
        for bluff in bluffs
    )
    given = ({key: value for key, value in line.items() if value} for line in lines)
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in given)


def _is_a_pass(bluff: str) -> bool:
    """No ballot would take it."""
    return not clean(bluff).strip(_NO_WORDING)


def _check_header(name: str, line: str) -> None:
    try:
        header = json.loads(line)
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise BluffbotError(f"{name} is not a book of bluffs. Its first line must be {HEADER[:-1]}")
    require_version(name, header.get("version"), VERSION)


def _explained(error: ValidationError) -> str:
    fault = error.errors()[0]
    if not fault["loc"]:
        return "This is not one JSON object. Look for a missing comma, brace or straight quote."
    key = clean(str(fault["loc"][0]))[:40]
    if fault["type"] == "extra_forbidden":
        return f'"{key}" is not a key of a book. Use {", ".join(_Line.model_fields)}.'
    return f'"{key}": {fault["msg"]}.'
