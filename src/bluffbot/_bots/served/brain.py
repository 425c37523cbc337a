"""A brain on an OpenAI-compatible server."""

from collections.abc import Collection, Mapping, Sequence

from bluffbot._base.question import Question
from bluffbot._base.seeds import derive_seed
from bluffbot._bots.brain import Bluff, Brain, BrainOptions
from bluffbot._bots.family.judge import TasteJudge
from bluffbot._bots.served.prompts import ChatPrompts
from bluffbot._bots.served.voter import Voter
from bluffbot._bots.served.writer import Draft
from bluffbot._models.server.chat import ChatServer

# Goes up whenever the same prompts and replies would give other bluffs or weights.
METHOD = 4


class ServedBrain(Brain):
    """Everything it returns came from the model. When it cannot do that, it raises ModelError."""

    writes_plainly = True
    knows_only_english = False
    server: ChatServer

    def __init__(self, server: ChatServer, options: BrainOptions) -> None:
        super().__init__(options)
        self.server = server
        self._prompts = ChatPrompts(
            options.prompts, family_friendly=options.family_friendly, theme=self.theme
        )
        if options.persona is not None:
            self._prompts.persona(options.persona)
        self._digest = self._prompts.digest("chat")
        self._voter = Voter(server, self._prompts)
        self._taste = TasteJudge(options, self.theme)

    @property
    def tokens_used(self) -> int:
        return self.server.tokens_used

    def load(self) -> None:
        self.server.probe()
        if not self.options.plain:
            self._taste.load()

    def compose(
        self, question: Question, voices: Sequence[str], seed: int, avoid: Collection[str] = ()
    ) -> list[Bluff]:
        if not voices:
            return []
        seed = derive_seed(seed, question.category, question.title)
        draft = Draft(self.server, self._prompts, self._taste, self.options, question, voices, seed)
        return list(map(Bluff, draft.plain() if self.options.plain else draft.checked()))

    def weigh(self, question: Question, answers: Sequence[str], seed: int) -> list[float]:
        """A rating is not left to chance, so the seed changes nothing."""
        return self._voter.weigh(question, answers)

    def describe(self) -> Mapping[str, object]:
        return {
            "model": f"openai:{self.server.model}",
            "server": self.server.address.url,
            "method": METHOD,
            "prompts": self._digest,
            "theme": self.theme.digest,
            "language": self.options.language,
            "persona": self.options.persona,
            "steer": self.options.steer,
            "plain": self.options.plain,
            "family_friendly": self.options.family_friendly,
            "taste": None if self.options.plain else self._taste.describe(),
        }
