"""The deck questions that a model can answer: python -m eval.deck.known [--model ID]

The model's likeliest answer is written for every question. Where that is anywhere near the real
one, five more are sampled, and the question is known if the checker calls most of them close.
Prints one id a line. Answers are kept in the cache folder, so a stopped run goes on.
"""

import argparse
import json
import sys

from bluffbot._base.seeds import derive_seed
from bluffbot._base.storage import cache_folder, write_whole
from bluffbot._bots.forms import ANY, Form
from bluffbot._bots.local.batch import Batch, Plan
from bluffbot._bots.local.brain import LocalBrain
from bluffbot._bots.local.phrase import PhraseGuide
from bluffbot._bots.local.prompting import writing_prompt
from bluffbot._bots.local.unguided import BeliefGuide
from bluffbot._checker.open import open_checker
from bluffbot._deck.load import load_decks
from bluffbot._models.embeddings import shared_embedder

SCREEN_COSINE = 0.5
SAMPLES = 5
LINES_AT_ONCE = 30


def likeliest(batch, prompt, fact):
    return [BeliefGuide(batch, prompt)]


def sampled(batch, prompt, fact):
    plans = [
        Plan(prompt, None, Form((ANY,), len(fact.answer)), derive_seed(fact.id, turn))
        for turn in range(SAMPLES)
    ]
    # A batch each, so that the samples do not avoid each other's words.
    return [PhraseGuide(Batch(batch.question, batch.vocabulary), plan) for plan in plans]


def answers(brain, facts, guides_for):
    """Each fact's answers from the guides."""
    name = derive_seed(brain.model, guides_for.__name__)
    path = cache_folder() / f"deck-known-{name}.json"
    kept = json.loads(path.read_bytes()) if path.exists() else {}
    model = brain.language_model()
    missing = [fact.question for fact in facts if repr(fact.question) not in kept]
    fact_of = {fact.question: fact for fact in facts}
    while missing:
        batch = []
        while missing and len(batch) < LINES_AT_ONCE:
            question = missing.pop()
            prompt = writing_prompt(brain.book.category(question), question, None)
            guides = guides_for(Batch(question, model.vocabulary), prompt, fact_of[question])
            batch += [(question, guide) for guide in guides]
        written, _ = model.write([guide for _, guide in batch], 24)
        for (question, _), lines in zip(batch, written, strict=True):
            kept.setdefault(repr(question), []).extend(line.text.strip() for line in lines)
        write_whole(path, json.dumps(kept))
    return [kept[repr(fact.question)] for fact in facts]


def known_facts(brain, deck):
    beliefs = [belief for (belief,) in answers(brain, deck, likeliest)]
    embed = shared_embedder().embed
    cosines = (embed(beliefs) * embed([fact.answer for fact in deck])).sum(axis=1)
    checker = open_checker()
    suspects = [
        fact
        for fact, belief, cosine in zip(deck, beliefs, cosines, strict=True)
        if cosine > SCREEN_COSINE
        and checker.check(fact.question, fact.answer, [belief])[0].band != "not close"
    ]
    return [
        fact
        for fact, said in zip(suspects, answers(brain, suspects, sampled), strict=True)
        if sum(verdict.close for verdict in checker.check(fact.question, fact.answer, said))
        > SAMPLES / 2
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="A hub id or a folder. Without it, the default model.")
    brain, deck = LocalBrain(parser.parse_args().model), list(load_decks())
    brain.download()
    known = known_facts(brain, deck)
    print(*(fact.id for fact in known), sep="\n")
    print(f"{brain.model} knows {len(known)} of {len(deck)} questions.", file=sys.stderr)
