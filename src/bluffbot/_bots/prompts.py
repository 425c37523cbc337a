"""The prompt files: the built-in ones, and the user's, which stand in for them or add to them."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
)

from bluffbot._base.errors import BluffbotError
from bluffbot._base.question import MAX_ANSWER_LENGTH, Question
from bluffbot._base.storage import require_version, settings_folder, shipped
from bluffbot._base.tabular import read_text
from bluffbot._base.text import clean, words
from bluffbot._base.toml import parse_toml
from bluffbot._bots.characters import CHARACTERS

VERSION = 1
MAX_FILE_BYTES = 64_000
MAX_EXAMPLES = 20

_CHARACTERS_VOICES = {character.voice for character in CHARACTERS}
_Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=400)]

_Opening = Annotated[str, StringConstraints(pattern=r"^(?:[A-Z][a-z]*|other|any)$")]
_Length = Annotated[int, Field(ge=10, le=MAX_ANSWER_LENGTH)]
_Zipf = Annotated[float, Field(ge=0, le=8)]
_Marks = Annotated[str, StringConstraints(pattern=r"^[-,'9]*$")]
_CapitalisedWords = Annotated[
    tuple[Annotated[str, StringConstraints(pattern=r"^\p{Lu}[\p{L}']{0,29}$")], ...],
    BeforeValidator(lambda listed: listed.split() if isinstance(listed, str) else listed),
]


class Example(NamedTuple):
    question: _Line
    answer: _Line


_Examples = Annotated[tuple[Example, ...], Field(max_length=MAX_EXAMPLES)]


class _PromptFile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    version: int


class CategoryPrompt(_PromptFile):
    """A list of questions and answers that a model is to continue."""

    intro: _Line
    question_label: _Line
    answer_label: _Line
    examples: _Examples
    lengths: Annotated[tuple[_Length, ...], Field(min_length=1)] = (30, 45, 60)
    openings: Annotated[tuple[_Opening, ...], Field(min_length=1)] = ("any",)
    # In place of those two. Of each form, only the opening and the length are used.
    forms: tuple[tuple[_Opening, _Length, _Zipf, _Zipf, _Marks], ...] = ()
    other_openings: _CapitalisedWords = ()
    # Beside those of each persona.
    topics: str = ""

    @property
    def longest(self) -> int:
        return max([form[1] for form in self.forms] or self.lengths)

    def ask(self, title: str, cue: str | None = None) -> str:
        label = f"{self.answer_label} ({clean(cue)})" if cue else self.answer_label
        # `clean` leaves one line, so a question cannot pose as further entries of the list.
        return f"{self.question_label}: {clean(title)}\n{label}:"

    def show(self, examples: Iterable[Example]) -> str:
        return "".join(f"{self.ask(title)} {clean(answer)}\n\n" for title, answer in examples)


class Persona(_PromptFile):
    """`voice` describes the player, and `examples` show its answers, by category."""

    voice: _Line
    # Words to build bluffs around, with spaces between them.
    topics: str = ""
    examples: dict[str, _Examples] = {}

    def examples_for(self, question: Question) -> tuple[Example, ...]:
        return _not_in_play(self.examples.get(question.category, ()), question)


_File = TypeVar("_File", bound=_PromptFile)


class PromptBook:
    """Looks in `folder`, then in prompts/ beside the user's settings, then in the built-in one."""

    def __init__(self, folder: Path | None = None) -> None:
        if folder is not None and not folder.is_dir():
            raise BluffbotError(f"{folder} is not a folder of prompts. Check the path.")
        self._files = {
            path.relative_to(root).as_posix().lower(): path
            for root in (shipped("prompts"), settings_folder() / "prompts", folder)
            if root is not None
            for pattern in ("*.*", "*/*.*")
            for path in root.glob(pattern)
            if path.is_file() and not path.name.startswith(".")
        }
        categories = self._parse_all("categories", CategoryPrompt)
        self._categories = {_file_name(name): prompt for name, prompt in categories.items()}
        self.personas = self._parse_all("personas", Persona)

    def read(self, name: str) -> str:
        """The text of a file such as "chat/write.txt"."""
        path = self._files.get(name)
        if path is None:
            raise BluffbotError(f"There is no prompt file {name}. Reinstall bluffbot.")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise BluffbotError(f"{path} is over {MAX_FILE_BYTES:,} bytes. Shorten it.")
        return read_text(path)

    def category(self, question: Question) -> CategoryPrompt:
        """The prompt for the question's category, less any example that is this very question."""
        prompt = self._categories.get(_file_name(question.category), self._categories["other"])
        changes: dict[str, object] = {"examples": _not_in_play(prompt.examples, question)}
        if _file_name(question.category) not in self._categories:
            changes["intro"] = f"{prompt.intro} The topic is {clean(question.category)}."
        return prompt.model_copy(update=changes)

    def persona(self, name: str) -> Persona:
        if name.lower() not in self.personas:
            raise BluffbotError(
                f'There is no persona "{name}". Use {", ".join(self.personas)}, or add a file to '
                f"{settings_folder() / 'prompts' / 'personas'}."
            )
        return self.personas[name.lower()]

    def cast(self, voices: Sequence[str], seed: int, only: str | None = None) -> list[Persona]:
        """A persona for each bluff: `only` that one, or the one it names, or all of them in turn.

        A user who has added personas wants to hear them, so those always go in turn.
        """
        if only is not None:
            return [self.persona(only)] * len(voices)
        personas = list(self.personas.values())
        named = self.personas if self.personas.keys() <= _CHARACTERS_VOICES else {}
        return [
            named.get(voice, personas[(seed + turn) % len(personas)])
            for turn, voice in enumerate(voices)
        ]

    def example_answers(self, question: Question) -> list[str]:
        """Every answer that a prompt for this category may show, and no bluff may echo."""
        prompt = self._categories.get(_file_name(question.category), self._categories["other"])
        own = [persona.examples.get(question.category, ()) for persona in self.personas.values()]
        return [example.answer for examples in (prompt.examples, *own) for example in examples]

    def digest(self, *folders: str) -> str:
        """A hash of the categories, the personas and any further `folders`, such as "chat"."""
        wanted = tuple(f"{folder}/" for folder in ("categories", "personas", *folders))
        names = sorted(name for name in self._files if name.startswith(wanted))
        texts = [(name, self.read(name).splitlines()) for name in names]
        return hashlib.sha256(repr(texts).encode()).hexdigest()[:16]

    def _parse_all(self, folder: str, shape: type[_File]) -> dict[str, _File]:
        return {
            Path(name).stem: self._parse(name, shape)
            for name in sorted(self._files)
            if name.startswith(f"{folder}/") and name.endswith(".toml")
        }

    def _parse(self, name: str, shape: type[_File]) -> _File:
        path = self._files[name]
        try:
            fields = parse_toml("\n".join(self.read(name).splitlines()), path)
            require_version(path, fields.get("version"), VERSION)
            return shape.model_validate(fields)
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"]))
            raise BluffbotError(f'{path}, "{place}": {fault["msg"]}.') from error


def _file_name(category: str) -> str:
    """The same for "Space oddities", space-oddities.toml and space_oddities.toml."""
    return " ".join(words(category)) or category


def _not_in_play(examples: Iterable[Example], question: Question) -> tuple[Example, ...]:
    in_play = {"".join(words(question.text)), "".join(words(question.title))}
    return tuple(
        example
        for example in examples
        if "".join(words(example.question.partition(" (")[0])) not in in_play
    )
