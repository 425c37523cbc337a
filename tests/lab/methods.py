"""What each method gives on fixed cases. To store it anew: python -m tests.lab.methods

Cached replies and merged results are keyed on a method's description, with its METHOD number. So
while the description stays the same, its outputs must too. Models run differently on different
processors, so stand-ins take their place where one bit could change a text.
"""

import contextlib
import json
import os
import sys
import tempfile
import zlib
from pathlib import Path
from unittest import mock

import numpy as np

from bluffbot._base.question import Question
from bluffbot._base.text import words
from bluffbot._bots.judging.belief import shipped_belief
from bluffbot._bots.local import brain as local
from bluffbot._bots.local import pen
from bluffbot._checker.open import fallback_checker, open_checker
from bluffbot._deck.load import load_decks
from bluffbot._lab.bots import Entrant, Workbench
from bluffbot._lab.cache import ReplyCache, fingerprint
from bluffbot._lab.checking import LabChecker
from bluffbot._lab.measures import repeated
from bluffbot._lab.provenance import method_of
from bluffbot._models import hub
from bluffbot._models.embedded.model import LanguageModel
from bluffbot._models.embedded.vocabulary import Vocabulary
from bluffbot._models.embeddings import Embedder
from bluffbot._models.entailment import Reader
from bluffbot._models.pins import LANGUAGE_MODEL
from tests.support.scripted_server import ScriptedServer

STORED = Path(__file__).with_suffix(".json")
# How far a number may move. Only the checker's come from real models.
TOLERANCE = {"checker": 0.08}
USUAL_TOLERANCE = 0.002

# A question, its real answer, and other answers from close to far.
CASES = [
    (
        Question("words", "brindlet"),
        ["A peg that holds a gate shut", "a gate peg", "A peg for a gate", "To mend nets"],
    ),
    (
        Question("people", "Edna Varrow"),
        ["Bred racing snails", "raced snails", "Never bred a snail", "Known for being Edna"],
    ),
    (
        Question("initials", "B.T.A."),
        ["British Toast Academy", "british toast acadamy", "Belgian Tuba Association"],
    ),
    (
        Question("movies", "Harbour Lane", 1948),
        ["A baker inherits a ship", "A ship is left to a baker", "A man does something"],
    ),
    (
        Question("dates", "June 9, 1874"),
        ["A whale blocked a harbour", "A whale got stuck in a port", "Harbour a the blocked"],
    ),
]


class _StandInNetwork:
    """Likes common tokens, with a twist that depends on the last token and its position."""

    runtime = "stand-in"
    blank = np.zeros((64, 5, 0, 64), np.float32)  # As the default model's, which the ranker reads.
    token_count = 49152

    def __init__(self):
        self._ids = np.arange(self.token_count, dtype=np.int64)
        # The last term breaks ties, which processors sort differently.
        self._usual = -1.5 * np.floor(np.log2(self._ids // 64 + 4.5)) - self._ids / 2**18

    def run(self, tokens, positions, mask, cache, wanted):
        twists = [
            (self._ids + 1) * (7919 * tokens[row] + 104_729 * positions[row] + 1) % 1009 / 128
            for row in wanted
        ]
        logits = (self._usual + np.array(twists)).astype(np.float32)
        values = (np.outer(np.array(tokens) + 1, np.arange(1, 65)) % 17 / 17 - 0.5).astype(
            np.float32
        )
        return logits, np.broadcast_to(values, (64, 5, *values.shape))


def _bag_of_words(self, texts):
    rows = np.full((len(texts), 384), 0.01, np.float32)
    for row, text in zip(rows, texts, strict=True):
        row[[zlib.crc32(word.encode()) % len(row) for word in words(text)]] = 1
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


@contextlib.contextmanager
def _stand_ins():
    source = hub.download(LANGUAGE_MODEL, progress=False)
    network = _StandInNetwork()
    model = LanguageModel(network, Vocabulary(source, network.token_count))
    with (
        mock.patch.multiple(local, load_model=lambda _: model, prepare=lambda _: None),
        mock.patch.dict(os.environ, BLUFFBOT_TASTE="quick"),
        mock.patch.multiple(pen, load_model=lambda *_: model, prepare=lambda *_: None),
        mock.patch.multiple(Embedder, embed=_bag_of_words, load=lambda _: None),
    ):
        yield


def _without_places(about):
    """A model's revision and a server's port may change with no edit of ours."""
    return {
        name: _without_places(part) if isinstance(part, dict) else part
        for name, part in method_of(about).items()
        if name not in ("server", "revision", "models")
    }


def _bot(spec, folder, writes=True, **options):
    with contextlib.closing(ReplyCache(folder / "replies.sqlite")) as cache:
        bot = Entrant(spec, Workbench(cache, **options))
        outputs = {
            question.title: {
                "bluffs": bot.write(question, 2, seed=1).reply if writes else None,
                "weights": bot.weigh(question, answers, seed=1).reply,
            }
            for question, answers in CASES
        }
        return {"about": _without_places(bot.about), "outputs": outputs}


def _decoy(folder):
    return _bot("decoy", folder)


def _local(folder):
    with _stand_ins():
        return _bot("local", folder)


def _hashed_readings(self, passages):
    places = np.arange(len(shipped_belief().shared))
    codes = [zlib.crc32(" ".join(passage).encode()) for passage in passages]
    return [(places * code % 1009 / 1009 - 0.5).astype(np.float32) for code in codes]


def _critic(folder):
    with mock.patch.multiple(Reader, read=_hashed_readings, load=lambda _: None):
        return _bot("critic", folder, writes=False)


def _book(folder):
    deck = folder / "deck.jsonl"
    cards = [
        {"category": question.category, "question": question.title, "answer": real}
        | {"bluffs": [f"Big Tin Ants {number}" for number in range(6)]}
        for question, (real, *_) in CASES
    ]
    deck.write_text("\n".join(map(json.dumps, cards)), encoding="utf-8")
    with _stand_ins():
        return _bot("book", folder, decks=(str(deck),), cards=tuple(load_decks([deck])))


def _openai(folder):
    with ScriptedServer() as server, mock.patch.dict(os.environ, BLUFFBOT_TASTE="words"):
        found = _bot("openai:any", folder, base_urls=[server.url])
    requests = sorted({json.dumps(call.body, sort_keys=True) for call in server.calls})
    found["outputs"]["requests"] = fingerprint(requests)[:16]
    return found


def _checker(folder):
    by_meaning, by_wording = open_checker(), fallback_checker()
    outputs = {
        question.title: {
            "by meaning": [one.score for one in by_meaning.check(question, real, others)],
            "by wording": [one.close for one in by_wording.check(question, real, others)],
            "repeated": repeated(question, [real, *others], by_wording),
        }
        for question, (real, *others) in CASES
    }
    about = LabChecker(Workbench(), needs_models=False).about
    return {"about": _without_places(about), "outputs": outputs}


METHODS = {
    "decoy": _decoy,
    "local": _local,
    "book": _book,
    "critic": _critic,
    "openai": _openai,
    "checker": _checker,
}


def measure(name):
    """As it would be read back from JSON."""
    with tempfile.TemporaryDirectory() as folder:
        found = json.dumps(METHODS[name](Path(folder)), default=lambda number: number.item())
    return json.loads(found, parse_float=lambda number: round(float(number), 4))


def has_changed(name, stored, found):
    """Whether the outputs differ."""

    def differ(before, now):
        if isinstance(before, float) and isinstance(now, float):
            return abs(before - now) > TOLERANCE.get(name, USUAL_TOLERANCE)
        if isinstance(before, dict) and isinstance(now, dict):
            return differ([*before.items()], [*now.items()])
        if isinstance(before, list | tuple) and isinstance(now, list | tuple):
            return len(before) != len(now) or any(map(differ, before, now))
        return before != now

    return differ(stored["outputs"], found["outputs"])


def store():
    stored = json.loads(STORED.read_text(encoding="utf-8")) if STORED.exists() else {}
    stale = []
    for name in METHODS:
        found = measure(name)
        if name not in stored or stored[name]["about"] != found["about"]:
            stored[name] = found
        elif has_changed(name, stored[name], found):
            stale.append(name)
    STORED.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")
    if stale:
        sys.exit(f"These now give other outputs, so raise their METHOD first: {', '.join(stale)}")


if __name__ == "__main__":
    store()
