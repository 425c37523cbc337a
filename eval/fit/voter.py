"""Fits the bots' voters, whose weights ship in src/bluffbot/_bots/judging/fitted.json.

It sees only the "fit" part of the questions. `python -m eval.bots.voting` measures the result on
the rest.
"""

import argparse
import functools
import itertools
import json
import string
from collections import Counter, defaultdict
from dataclasses import asdict
from random import Random

import numpy as np
from safetensors.numpy import load_file
from scipy.optimize import minimize
from scipy.special import expit, log_expit
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from bluffbot._base.seeds import derive_seed
from bluffbot._base.storage import write_whole
from bluffbot._base.text import stem
from bluffbot._bots.judging.lexicon import Sort, sort_of
from bluffbot._bots.judging.light import wording_clues
from bluffbot._bots.judging.meaning import as_embedded
from bluffbot._bots.judging.order import neighbours
from bluffbot._bots.judging.scales import FITTED_FILE, VERSION, English, Fitted, Scales
from bluffbot._bots.judging.wording import Wording
from bluffbot._deck.load import load_decks
from bluffbot._lab.measures import controls
from bluffbot._models import hub
from bluffbot._models.pins import EMBEDDING_MODEL
from eval.bots.answers import (
    load_ballots,
    load_wordings,
    shuffled_words,
    typed_answers,
    worded_for,
)
from eval.bots.remembering import RememberingBrain
from eval.checker.cases import RememberingEmbedder

SENSIBLE_WRITERS = ("large", "borrowed", "decoy", "casual")
FOLDS = 5
# Each clue, with the sign that its weight must have: 0 for either.
EMPTY = {
    "nothing told": 1, "best word": -1, "worth": -1, "thin story": 1, "airy words": 1,
    "airy excess": 1, "speaks to us": 1, "blanks": 1, "echoed share": 1, "needless echo": 1,
    "whole echo": 1,
}  # fmt: skip
GARBLED = {"disorder": 1, "unknown share": 1, "repeated share": 1}
JUMBLED = {"halting": 1, "disorder": 1}
# A bot's taste rests on so few clues that it can learn no card, and no writer's style.
TASTE = {"length": 0, "commonness": 0, "number": 0}
MODEL_TASTE = {"length": 0, "commonness": 0, "likeness": 1, "prompted": 1, "fluency": 1}
# The language model is slow, and few weights rest on it, so it reads only some of the questions.
QUESTIONS_READ = 60
# How many faulty answers may get by for each sensible one that is taken for faulty.
LENIENCE = {"empty": 1, "garbled": 4}


def sensible_answers():
    """By question and answer, its writer."""
    ballots = load_ballots("fit")
    asked = {ballot.question for ballot in ballots}
    return {
        **dict.fromkeys(typed_answers("fit"), "typed"),
        **{(fact.question, fact.answer): "real" for fact in load_decks() if fact.question in asked},
        **{
            (ballot.question, answer): writer
            for ballot in ballots
            for answer, writer in zip(ballot.answers, ballot.writers, strict=True)
            if writer in SENSIBLE_WRITERS
        },
    }


def empty_answers(questions):
    """Each wording, put to a few questions. Half of the benchmark's are left to test with."""
    by_category = defaultdict(list)
    for question in dict.fromkeys(questions):
        by_category[question.category].append(question)
    ours = load_wordings("empty_answers.toml")
    sets = [ours[kind] for kind in ("echo", "dull", "windy", "order")]
    sets += [{c: some[::2] for c, some in kind.items()} for kind in controls.wordings().values()]
    found = {}
    for wordings, (category, asked) in itertools.product(sets, by_category.items()):
        for place in range(len(worded_for(asked[0], wordings))):
            for question in Random(f"{category}{place}").sample(asked, 3):
                found.setdefault(worded_for(question, wordings)[place], question)
    return [(question, answer) for answer, question in found.items()]


def garbled_answers(sensible):
    rng = Random(0)
    found = [(question, shuffled_words(text)) for question, text in sensible if text.count(" ") > 3]
    for question, text in rng.sample(list(sensible), len(sensible) // 8):
        sizes = [rng.randint(5, 9) for _ in range(rng.randint(1, 4))]
        mashed = " ".join("".join(rng.choices(string.ascii_lowercase, k=size)) for size in sizes)
        stuck = " ".join([max(text.split(), key=len)] * rng.randint(3, 6))
        found += [(question, mashed), (question, stuck)]
    return found


def fit_neighbours(wordings):
    rng = Random(0)
    lines = [wording.said for wording in wordings if len(wording.said) > 2]
    mixed = [rng.sample(line, len(line)) for line in lines * 4]
    shapes = DictVectorizer()
    counts = shapes.fit_transform(Counter(neighbours(line)) for line in (*lines, *mixed))
    model = LogisticRegression(C=0.1, max_iter=500, class_weight="balanced", fit_intercept=False)
    model.fit(counts, [0] * len(lines) + [1] * len(mixed))
    weights = zip(shapes.feature_names_, model.coef_[0], strict=True)
    return {pair: round(weight, 2) for pair, weight in weights if abs(weight) >= 0.08}


@functools.cache
def word_vectors():
    """The embedding model's own vector for each whole word that it knows."""
    folder = hub.download(EMBEDDING_MODEL)
    places = json.loads((folder / "tokenizer.json").read_text("utf-8"))["model"]["vocab"]
    rows = load_file(folder / "model.safetensors")["embeddings.word_embeddings.weight"]
    rows = normalize(rows - rows.mean(axis=0))
    return {word: rows[at] for word, at in places.items() if word.isascii() and word.isalpha()}


def fit_abstract_stems(sound, empty):
    """The words that are more like the vague ones than like those of sensible answers."""
    vectors = word_vectors()
    concrete = {word for wording in sound for word in wording.telling}
    vague = {word for wording in empty for word in wording.telling} - concrete
    vague |= {word for word in vectors if sort_of(word) is Sort.VAGUE}
    known = sorted((concrete | vague) & vectors.keys())
    model = LogisticRegression(C=3, max_iter=500, class_weight="balanced")
    model.fit([vectors[word] for word in known], [word in vague for word in known])
    by_stem = defaultdict(list)
    for word, chance in zip(vectors, model.predict_proba([*vectors.values()])[:, 1], strict=True):
        if len(word) > 3 and sort_of(word) is Sort.TELLING:
            by_stem[stem(word)].append(chance)
    return frozenset(root for root, chances in by_stem.items() if np.mean(chances) > 0.55)


def fit_english(sound, empty):
    return English(fit_neighbours(sound), fit_abstract_stems(sound, empty))


def table(clues, names):
    return np.array([[row[name] for name in names] for row in clues], dtype=float)


def solve(loss, signs):
    """The weights that minimise a loss, which gives its value and its gradient."""
    bounds = [(0 if sign > 0 else None, 0 if sign < 0 else None) for sign in signs]
    return minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds, method="L-BFGS-B").x


def logistic_loss(rows, counts, ridge):
    """For rows that should each score above 0."""

    def loss(weights):
        scores = rows @ weights
        value = -counts @ log_expit(scores) + ridge * weights @ weights / 2
        return value, -(counts * expit(-scores)) @ rows + ridge * weights

    return loss


def named(names, weights):
    return {name: round(float(w), 3) for name, w in zip(names, weights, strict=True) if w}


def fit_fault(sound, faulty, signs, lenience):
    rows = table([{**row, "constant": 1} for row in (*sound, *faulty)], [*signs, "constant"])
    rows[: len(sound)] *= -1
    counts = np.repeat([lenience * len(faulty) / len(sound), 1], [len(sound), len(faulty)])
    weights = solve(logistic_loss(rows, counts, 0.3), [*signs.values(), 0])
    return named([*signs, "constant"], weights)


def fit_taste(tables, signs):
    """Prefers the real answer, on condition that casual bluffs do as well as a large model's."""
    gaps = {
        pair: np.vstack(
            [
                table([one], signs) - table([other], signs)
                for by_writer in tables
                for one, other in itertools.product(*(by_writer[writer] for writer in pair))
            ]
        )
        for pair in (("real", "large"), ("real", "casual"), ("real", "borrowed"))
    }
    rows = np.vstack(list(gaps.values()))
    counts = np.concatenate([np.full(len(gap), len(tables) / len(gap)) for gap in gaps.values()])
    lean = np.mean(
        [
            table(by_writer["casual"], signs).mean(0) - table(by_writer["large"], signs).mean(0)
            for by_writer in tables
            if by_writer["casual"] and by_writer["large"]
        ],
        axis=0,
    )
    plain = logistic_loss(rows, counts, 1.0)

    def loss(weights):
        value, gradient = plain(weights)
        bias = 30 * len(tables) * lean @ weights
        return value + bias * (lean @ weights) / 2, gradient + bias * lean

    return named(signs, solve(loss, signs.values()))


class Material:
    """The answers that the faults and the taste are fitted on, taken apart."""

    def __init__(self):
        sensible = sensible_answers()
        self.writers = {Wording.of(*key): writer for key, writer in sensible.items()}
        self.sound = _lawful(sensible)
        self.empty = _lawful(empty_answers(question for question, _ in sensible))
        self.garbled = _lawful(garbled_answers(sensible))

    def tables(self, clues):
        """For each question with a real answer, its answers' clues by writer."""
        found = defaultdict(lambda: defaultdict(list))
        for wording in self.sound:
            if wording in clues:
                found[wording.question][self.writers[wording]].append(clues[wording])
        return [by_writer for by_writer in found.values() if by_writer["real"]]

    def fault(self, kind, clues, signs):
        sound, faulty = (
            [clues[wording] for wording in some if wording in clues]
            for some in (self.sound, getattr(self, kind))
        )
        return fit_fault(sound, faulty, signs, LENIENCE[kind])


def _lawful(answers):
    wordings = (Wording.of(question, answer) for question, answer in answers)
    return [wording for wording in dict.fromkeys(wordings) if not wording.breaks_a_rule]


def fold_of(wording):
    return derive_seed("fold", *wording.own) % FOLDS


def outside(fold, wordings):
    return [wording for wording in wordings if fold_of(wording) != fold]


def fit_light(material):
    """What it knows of English, each answer's clues, and the light voter's scales."""
    everything = [*material.sound, *material.empty, *material.garbled]
    clues = {}
    # Each answer is read with a fit that has not seen it, as in a game.
    for fold in range(FOLDS):
        english = fit_english(*(outside(fold, some) for some in (material.sound, material.empty)))
        clues |= {w: wording_clues(w, english) for w in everything if fold_of(w) == fold}
    faults = {
        "empty": material.fault("empty", clues, EMPTY),
        "garbled": material.fault("garbled", clues, GARBLED),
    }
    scales = Scales(faults, fit_taste(material.tables(clues), TASTE))
    return fit_english(material.sound, material.empty), clues, scales


def embedded(wordings):
    """The embeddings of the answers, and the cosine of each with its question's."""
    embedder = RememberingEmbedder()
    said = embedder.embed([as_embedded(wording) for wording in wordings])
    asked = embedder.embed([wording.question.text for wording in wordings])
    return said, (said * asked).sum(axis=1)


def fit_emptiness(material):
    """A probe for empty answers, and each answer's clues from a probe that has not seen it."""
    wordings = [*material.sound, *material.empty]
    rows, likeness = embedded(wordings)
    is_empty = np.arange(len(wordings)) >= len(material.sound)
    folds = np.array([fold_of(wording) for wording in wordings])

    def probe(seen):
        model = LogisticRegression(C=3, max_iter=500, class_weight="balanced")
        return model.fit(rows[seen], is_empty[seen]).coef_[0]

    unseen = np.array([probe(folds != fold) for fold in range(FOLDS)])[folds]
    clues = {
        wording: {"emptiness": score, "likeness": cosine}
        for wording, score, cosine in zip(wordings, (rows * unseen).sum(1), likeness, strict=True)
    }
    return probe(folds >= 0), clues


def read_by_model(material):
    """For some questions: a few sound answers, and one with its words shuffled."""
    by_question = defaultdict(lambda: defaultdict(list))
    for wording in material.sound:
        by_question[wording.question][material.writers[wording]].append(wording)
    whole = [some for some in by_question.values() if some["casual"] and len(some["large"]) > 1]
    return [
        (
            [*some["real"], *some["large"][:2], *some["casual"][:1], *some["borrowed"][:1]],
            Wording.of(some["large"][1].question, shuffled_words(some["large"][1].text)),
        )
        for some in whole[:QUESTIONS_READ]
    ]


def fit_local(material, clues, faults):
    brain, sound, jumbled = RememberingBrain(), {}, []
    for wordings, shuffled in read_by_model(material):
        *read, last = brain.clues(shuffled.question, [w.text for w in (*wordings, shuffled)])
        sound |= {w: own | clues[w] for w, own in zip(wordings, read, strict=True)}
        jumbled += [last] if shuffled.can_be_jumbled else []
    # The model tells the order of words far better than their shapes do.
    faults = {
        "empty": faults["empty"],
        "garbled": {name: w for name, w in faults["garbled"].items() if name != "disorder"},
        "jumbled": fit_fault([*sound.values()], jumbled, JUMBLED, LENIENCE["garbled"]),
    }
    return Scales(faults, fit_taste(material.tables(sound), MODEL_TASTE))


def save(fitted):
    stored = {
        "version": VERSION,
        "scales": {name: asdict(scales) for name, scales in fitted.scales.items()},
        "probes": {name: np.round(probe, 3).tolist() for name, probe in fitted.probes.items()},
        "neighbours": fitted.english.neighbours,
        "abstract stems": " ".join(sorted(fitted.english.abstract_stems)),
    }
    lines = (f"{json.dumps(name)}: {json.dumps(part)}" for name, part in stored.items())
    write_whole(FITTED_FILE, "{\n" + ",\n".join(lines) + "\n}\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--save", action="store_true", help="Replace the shipped weights.")
    arguments = parser.parse_args()
    material = Material()
    english, clues, light = fit_light(material)
    emptiness, meanings = fit_emptiness(material)
    close = {wording: clues[wording] | meaning for wording, meaning in meanings.items()}
    faults = {**light.faults, "empty": material.fault("empty", close, EMPTY | {"emptiness": 1})}
    scales = {"light": light, "local": fit_local(material, close, faults)}
    for name, each in scales.items():
        print(name, json.dumps(asdict(each), indent=1))
    if arguments.save:
        save(Fitted(english, {"emptiness": emptiness}, scales))


if __name__ == "__main__":
    main()
