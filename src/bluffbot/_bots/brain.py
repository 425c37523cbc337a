"""What a bot is: two methods, and the base class that every kind of bot builds on."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from bluffbot._base.errors import ModelError
from bluffbot._base.question import Fact, Question
from bluffbot._bots.language import warning_of_language
from bluffbot._bots.theme import Theme
from bluffbot._models.server.chat import ChatServer

Level = Literal["easy", "normal", "hard"]
# From 0, a voter who guesses, to 1, one who always takes its favourite answer.
SKILL_AT: Mapping[Level, float] = {"easy": 0.2, "normal": 0.7, "hard": 0.95}

# Written just now, ahead for this very question, ahead for another one, or given to a benchmark.
Source = Literal["live", "book", "borrowed", "file"]


class Bot(Protocol):
    """A bot of your own. It is never told which answer is real."""

    def write(self, question: Question, count: int, seed: int, /) -> Sequence[str]:
        """Exactly `count` bluffs."""

    def weigh(self, question: Question, answers: Sequence[str], seed: int, /) -> Sequence[float]:
        """A weight of 0 or more for each answer: the heavier, the likelier to be real."""


@dataclass(frozen=True)
class Bluff:
    text: str
    source: Source = "live"
    # Who wrote it, if it was written ahead: a model, a person or a file.
    origin: str | None = None


@dataclass(frozen=True)
class BrainOptions:
    base_url: str | None = None
    # Stands in for the server at `base_url`, as a pool of several does in a benchmark.
    server: ChatServer | None = None
    # Limits a server's requests in flight, unless the bot's settings have a limit of their own.
    max_requests: int | None = None
    # A folder whose files stand in for the built-in prompts of the same name.
    prompts: Path | None = None
    # The decks in play, whose books a bot may use. None means the built-in one.
    decks: tuple[str, ...] = ()
    # Those decks' cards, if they are already loaded. No writer is shown the card in play.
    cards: tuple[Fact, ...] = ()
    # The name of the language to write in. Without it, that of the deck is detected.
    language: str | None = None
    # One persona for every bluff. Without it, the bluffs of one call take the personas in turn.
    persona: str | None = None
    # Steer away from what the model believes to be true.
    steer: bool = True
    # One sample per bluff, with no constraint, picking or steering: the benchmark's reference.
    plain: bool = False
    family_friendly: bool = True
    level: Level = "normal"
    # In place of the level's.
    skill: float | None = None
    # False in a run that must be repeatable, which then reads no history and keeps none.
    keeps_history: bool = False
    # Shows a notice, such as that of a fallback. Without it, standard error gets each one once.
    notify: Callable[[str], None] | None = None


class TooFewBluffsError(ModelError):
    """The model works, but too little of what it wrote will do."""

    def __init__(self, message: str, usable: Sequence[Bluff]) -> None:
        super().__init__(message)
        self.usable = usable


class Brain(ABC):
    """A Bot, with all that a table or a benchmark may ask of one.

    A kind of bot overrides `compose` and `weigh`, and whichever defaults do not fit it. Every
    method may raise ModelError, and may be called from any thread.
    """

    # False for a bot whose replies cost nothing and whose votes mean nothing.
    has_model = True
    # Whether `describe` settles its replies, so that they can be kept from one run to the next.
    is_cacheable = True
    # Whether it has a `plain` way of writing, to stand beside it in a benchmark.
    writes_plainly = False
    # Whether an answer costs nothing the second time, so that weighing it early saves time.
    remembers_weights = False
    knows_only_english = True
    # Whether it can play while its models are still on their way. It leaves them alone while
    # its caller has set `is_without_models`.
    can_do_without = False
    is_without_models = False
    server: ChatServer | None = None

    def __init__(self, options: BrainOptions | None = None) -> None:
        self.options = options or BrainOptions()
        self.theme = Theme(self.options.cards, self.options.language)

    @abstractmethod
    def compose(
        self, question: Question, voices: Sequence[str], seed: int, avoid: Collection[str] = ()
    ) -> list[Bluff]:
        """A bluff for each voice, which is a persona's name or empty for any.

        They differ in meaning, and the same seed gives the same ones. A bot that chooses among
        finished bluffs passes over those in `avoid`.
        """

    @abstractmethod
    def weigh(self, question: Question, answers: Sequence[str], seed: int) -> list[float]:
        """How likely each answer is to be the real one. The weights add up to 1."""

    @abstractmethod
    def describe(self) -> Mapping[str, object]:
        """All that determines a reply (model, revision, prompt hash, options), as JSON values."""

    def write(self, question: Question, count: int, seed: int) -> list[str]:
        return [bluff.text for bluff in self.compose(question, [""] * count, seed)]

    @property
    def skill(self) -> float:
        skill = self.options.skill
        return SKILL_AT[self.options.level] if skill is None else skill

    @property
    def tokens_used(self) -> int:
        """Prompt and completion tokens so far."""
        return 0

    @property
    def downloads(self) -> Sequence[str]:
        """The hub ids or folders of the models that it runs in this process, the main one first."""
        return ()

    def has_ready(self, question: Question, count: int) -> bool:
        """Whether it has that many bluffs for the question without running a model."""
        return False

    def language_warning(self, questions: Iterable[Question], count: int, who: str) -> str | None:
        """Says so if it cannot give that many bluffs for each question in that one's language."""
        if not self.knows_only_english:
            return None
        return warning_of_language(
            questions, self.theme.language, lambda question: self.has_ready(question, count), who
        )

    def note_played(self, bluff: Bluff) -> None:  # noqa: B027
        """Tells it that a person has now seen this bluff."""

    def download(self) -> None:  # noqa: B027 (most kinds have nothing to download)
        """Does the first-use work that needs a progress bar. Quick once that is done."""

    def load(self) -> None:  # noqa: B027
        """Gets ready, silently, or finds that it cannot. The other methods load if they must."""
