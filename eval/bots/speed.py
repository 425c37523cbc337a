"""A round's four bluffs and its vote, against a baseline round: python -m eval.bots.speed

Each question is timed on the baseline and on our models in turn, so that a busy spell on the
machine slows them all.
"""

import argparse
import time
from collections import Counter, defaultdict

from bluffbot._base.categories import CATEGORIES
from bluffbot._base.question import Question
from bluffbot._bots.local.brain import DEFAULT_MODEL, LocalBrain
from bluffbot._bots.local.judge import prompts_for
from bluffbot._bots.local.prompting import writing_prompt
from bluffbot._deck.load import load_decks
from bluffbot._lab.questions import in_split, pick_questions
from bluffbot._models.embeddings import shared_embedder
from eval.baseline import load_baseline, time_round

spent = Counter()


def clock(owner, method, part):
    """Adds the time of each call to `spent`."""
    call = getattr(owner, method)

    def timed(*arguments):
        start = time.perf_counter()
        result = call(*arguments)
        spent[part] += time.perf_counter() - start
        return result

    setattr(owner, method, timed)


def warmed_up(model):
    brain = LocalBrain(model)
    brain.download()
    brain.load()
    start = time.perf_counter()
    for question in (Question(category, "ABC") for category in CATEGORIES):
        shown, personas = brain.book.category(question), brain.book.personas.values()
        for persona in personas:
            brain.pen().model.remember(writing_prompt(shown, question, persona).prefix)
        for prompt in prompts_for(brain.book, question):
            brain.language_model().remember(prompt.prefix)
    seconds = (time.perf_counter() - start) / len(CATEGORIES)
    print(f"{model}: a category's prompts take {seconds:.1f} s, once")
    clock(brain.pen().model.network, "run", "network")
    return brain


def play_round(brain, fact):
    spent.clear()
    tokens, start = brain.tokens_used, time.perf_counter()
    bluffs = brain.write(fact.question, 4, seed=0)
    measured = Counter(spent, write=time.perf_counter() - start, tokens=brain.tokens_used - tokens)
    start = time.perf_counter()
    brain.weigh(fact.question, [fact.answer, *bluffs], seed=0)
    return measured + Counter(vote=time.perf_counter() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=5)
    parser.add_argument("--also", nargs="*", default=[], metavar="MODEL")
    arguments = parser.parse_args()
    count = arguments.questions
    facts = pick_questions(in_split(load_decks(), "held-out"), count, seed=0)
    brains = [warmed_up(model) for model in (DEFAULT_MODEL, *arguments.also)]
    shared_embedder().embed(["The first call is slow"])
    clock(shared_embedder(), "embed", "embeddings")
    baseline, totals = 0.0, defaultdict(Counter)
    for fact in facts:
        baseline += time_round(*load_baseline(), fact.question)
        for brain in brains:
            totals[brain.model] += play_round(brain, fact)
    print(f"A baseline round: {baseline / count:.2f} s, the mean of {count} questions")
    for model, total in totals.items():
        write = total["write"]
        print(
            f"{model}: four bluffs in {write / count:.2f} s, {baseline / write:.1f} times as fast "
            f"({total['tokens'] / count:.0f} tokens; network {total['network'] / write:.0%}, "
            f"embeddings {total['embeddings'] / write:.0%}); "
            f"all votes on five answers in {total['vote'] / count:.2f} s"
        )


if __name__ == "__main__":
    main()
