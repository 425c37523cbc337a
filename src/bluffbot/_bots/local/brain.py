"""A brain on the embedded model."""

import threading
from collections import OrderedDict
from collections.abc import Collection, Mapping, Sequence

from bluffbot._base.question import Question
from bluffbot._base.seeds import derive_seed
from bluffbot._bots.brain import Bluff, Brain, BrainOptions
from bluffbot._bots.family.judge import MeaningJudge
from bluffbot._bots.judging.meaning import read_closely
from bluffbot._bots.judging.scales import Clues, fit_digest, shipped_fit
from bluffbot._bots.judging.wording import Wording
from bluffbot._bots.local import judge
from bluffbot._bots.local.pen import Pen, adapter_digest, load_pen, prepare_pen
from bluffbot._bots.local.ranker import ranker_digest
from bluffbot._bots.local.writer import Writer
from bluffbot._bots.prompts import PromptBook
from bluffbot._models import hub
from bluffbot._models.copies import fingerprint
from bluffbot._models.embedded.model import LanguageModel, Prompt, load_model, prepare
from bluffbot._models.embedded.networks import Floats
from bluffbot._models.embeddings import shared_embedder
from bluffbot._models.pins import EMBEDDING_MODEL, LANGUAGE_MODEL

DEFAULT_MODEL = LANGUAGE_MODEL
# Goes up whenever the same seed and prompts would give other bluffs or weights.
METHOD = 4
_ANSWERS_REMEMBERED = 512


class LocalBrain(Brain):
    """`model` is a hub id or a folder. Brains on one model share its weights."""

    writes_plainly = True
    remembers_weights = True

    def __init__(self, model: str | None = None, options: BrainOptions | None = None) -> None:
        super().__init__(options)
        self.model = model or DEFAULT_MODEL
        self.book = PromptBook(self.options.prompts)
        if self.options.persona is not None:
            self.book.persona(self.options.persona)
        self._digest = self.book.digest()
        self._loaded: LanguageModel | None = None
        self._pen: Pen | None = None
        self._taste = MeaningJudge(self.options)
        self.embedder = shared_embedder()
        self._clues: OrderedDict[tuple[Question, str], Clues] = OrderedDict()
        self._tokens_used = 0
        self._lock = threading.Lock()

    @property
    def tokens_used(self) -> int:
        """Tokens read and written so far, not counting the cached start of a prompt."""
        return self._tokens_used

    @property
    def downloads(self) -> Sequence[str]:
        return self.model, EMBEDDING_MODEL

    def download(self) -> None:
        prepare(self.model)
        prepare_pen(self.model)
        self.embedder.download()

    def load(self) -> None:
        self.language_model()
        self.pen()
        if not self.options.plain:
            self.embedder.load()

    def language_model(self) -> LanguageModel:
        """The one that votes. It never has the adapter, which would favour the book's bluffs."""
        if self._loaded is None:
            self._loaded = load_model(self.model)
        return self._loaded

    def pen(self) -> Pen:
        if self._pen is None:
            is_plain = self.options.plain
            self._pen = Pen(self.language_model(), False, 1) if is_plain else load_pen(self.model)
        return self._pen

    def compose(
        self, question: Question, voices: Sequence[str], seed: int, avoid: Collection[str] = ()
    ) -> list[Bluff]:
        if not voices:
            return []
        writer = Writer(
            self.pen(),
            self._taste,
            self.book,
            self.options,
            question,
            self.theme.cards_beside(question),
        )
        write = writer.write_plainly if self.options.plain else writer.write
        try:
            bluffs = write(voices, derive_seed(seed, question.category, question.title))
            return list(map(Bluff, bluffs))
        finally:
            with self._lock:
                self._tokens_used += writer.tokens_used

    def weigh(self, question: Question, answers: Sequence[str], seed: int) -> list[float]:
        """Needs no seed. An answer that was weighed before for this question costs nothing."""
        return shipped_fit().scales["local"].weigh(self.clues(question, answers))

    def clues(self, question: Question, answers: Sequence[str]) -> list[Clues]:
        texts = [judge.as_read(answer, question) for answer in answers]
        with self._lock:
            known = {
                text: self._clues[question, text]
                for text in texts
                if (question, text) in self._clues
            }
        known |= self._judge(question, sorted(set(texts) - set(known)))
        return [known[text] for text in texts]

    def _judge(self, question: Question, texts: list[str]) -> dict[str, Clues]:
        if not texts:
            return {}
        wordings = [Wording.of(question, text) for text in texts]
        scores = self._score(judge.prompts_for(self.book, question), texts)
        close = read_closely(wordings, self.embedder, shipped_fit())
        judged: dict[str, Clues] = {
            text: clues | judge.model_clues(wording, self._pieces(text), score)
            for text, wording, clues, score in zip(texts, wordings, close, scores, strict=True)
        }
        with self._lock:
            self._tokens_used += sum(score.size for score in scores)
            self._clues.update({(question, text): clues for text, clues in judged.items()})
            while len(self._clues) > _ANSWERS_REMEMBERED:
                self._clues.popitem(last=False)
        return judged

    def _score(self, prompts: Sequence[Prompt], texts: Sequence[str]) -> list[Floats]:
        return self.language_model().score(prompts, texts)

    def _pieces(self, text: str) -> list[str]:
        vocabulary = self.language_model().vocabulary
        return [vocabulary.pieces[token] for token in vocabulary.encode(text)]

    def describe(self) -> Mapping[str, object]:
        source = hub.download(self.model, progress=False)
        return {
            "model": self.model,
            "revision": hub.revision(self.model) or fingerprint(source),
            "method": METHOD,
            "votes": fit_digest(),
            "prompts": self._digest,
            "theme": self.theme.digest,
            "persona": self.options.persona,
            "steer": self.options.steer,
            "plain": self.options.plain,
            "family_friendly": self.options.family_friendly,
            "adapter": None if self.options.plain else adapter_digest(self.model),
            "ranker": None if self.options.plain else ranker_digest(),
            "taste": None if self.options.plain else self._taste.describe(),
        }
