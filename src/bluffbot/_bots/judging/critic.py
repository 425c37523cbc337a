"""A brain that only votes, as the readers of blind ballots did. It is the benchmark's voter."""

from collections.abc import Collection, Mapping, Sequence

from bluffbot._base.errors import ModelError
from bluffbot._base.question import Question
from bluffbot._bots.brain import Bluff, Brain, BrainOptions
from bluffbot._bots.judging.belief import Floats, belief_digest, passage_for, shipped_belief
from bluffbot._bots.judging.scales import fit_digest
from bluffbot._models import hub
from bluffbot._models.entailment import Passage, shared_reader

# Goes up whenever the same fit would give other weights.
METHOD = 2


class CriticBrain(Brain):
    def __init__(self, options: BrainOptions | None = None) -> None:
        super().__init__(options)
        self.reader = shared_reader()
        self._last_ballot: dict[Passage, Floats] = {}

    @property
    def downloads(self) -> Sequence[str]:
        return (self.reader.model,)

    def download(self) -> None:
        self.reader.download()

    def load(self) -> None:
        self.reader.load()

    def compose(
        self, question: Question, voices: Sequence[str], seed: int, avoid: Collection[str] = ()
    ) -> list[Bluff]:
        raise ModelError("critic only votes. To write bluffs, use book, local or openai:MODEL.")

    def weigh(self, question: Question, answers: Sequence[str], seed: int) -> list[float]:
        passages = [passage_for(question, answer) for answer in answers]
        # A benchmark puts the same real answer on one ballot after another.
        known = self._last_ballot
        new = [passage for passage in dict.fromkeys(passages) if passage not in known]
        known = known | dict(zip(new, self.reader.read(new), strict=True))
        self._last_ballot = {passage: known[passage] for passage in passages}
        return shipped_belief().weigh(question, answers, [known[each] for each in passages])

    def describe(self) -> Mapping[str, object]:
        return {
            "model": "critic",
            "reader": self.reader.model,
            "revision": hub.revision(self.reader.model),
            "method": METHOD,
            "votes": fit_digest(),
            "belief": belief_digest(),
        }
