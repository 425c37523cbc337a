"""Trains the default model's adapter on the book: python -m eval.fit.adapter

It is a LoRA on the upper half of the layers, trained for one epoch on the most believable bluffs
for the deck's tuning questions, and on own_questions.txt. No real answer is trained on, and no
question that `bench` holds out. It takes about 30 minutes on one core.
"""

import argparse
import itertools
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import torch
from safetensors.torch import save_file
from transformers import AutoModelForCausalLM

from bluffbot._base.question import Question
from bluffbot._bots.local.pen import ADAPTER
from bluffbot._bots.local.prompting import rarest_word
from bluffbot._bots.prompts import PromptBook
from bluffbot._deck.book import Book
from bluffbot._deck.load import load_decks
from bluffbot._lab.questions import in_split
from bluffbot._models import hub
from bluffbot._models.embedded.vocabulary import Vocabulary
from bluffbot._models.pins import LANGUAGE_MODEL

OWN_QUESTIONS = Path(__file__).with_name("own_questions.txt")
RANK, FIRST_LAYER, LEARNING_RATE, WARM_UP = 4, 16, 2e-3, 10
BLUFFS_PER_QUESTION, LEAST_BELIEVABLE = 5, 3
TOKENS_PER_STEP, EXAMPLES_SHOWN = 400, 2
# The share of bluffs whose cue is their rarest word, which teaches it to take a topic.
WITH_TOPIC = 0.15


@dataclass
class Step:
    """Many texts in one row. Those that start alike share their start, as they do in play."""

    tokens: list[int] = field(default_factory=list)
    seen: list[list[int]] = field(default_factory=list)
    # The place of a token, and the token that should follow it.
    targets: list[tuple[int, int]] = field(default_factory=list)

    def add(self, branch: list[int], tokens: list[int]) -> list[int]:
        for token in tokens:
            branch = [*branch, len(self.tokens)]
            self.tokens.append(token)
            self.seen.append(branch)
        return branch

    def teach(self, branch: list[int], tokens: list[int]) -> None:
        places = self.add(branch, tokens[:-1])[-len(tokens) :]
        self.targets += zip(places, tokens, strict=True)

    def loss(self, model) -> torch.Tensor:
        mask = torch.full((len(self.tokens), len(self.tokens)), -1e9)
        for place, seen in enumerate(self.seen):
            mask[place, seen] = 0
        places, wanted = map(torch.tensor, zip(*self.targets, strict=True))
        logits = model(
            torch.tensor([self.tokens]),
            attention_mask=mask[None, None],
            position_ids=torch.tensor([[len(seen) - 1 for seen in self.seen]]),
            logits_to_keep=places,
            use_cache=False,
        ).logits
        return torch.nn.functional.cross_entropy(logits[0], wanted)


def lessons() -> dict[Question, list[tuple[str, str]]]:
    """Each question's bluffs, with their personas."""
    book, found = Book((), ()), {}
    for fact in in_split(load_decks(), "tuning"):
        best = sorted(book.bluffs_for(fact.question), key=lambda bluff: -bluff.believable)
        found[fact.question] = [
            (bluff.text, bluff.persona)
            for bluff in best[:BLUFFS_PER_QUESTION]
            if bluff.believable >= LEAST_BELIEVABLE
        ]
    for line in OWN_QUESTIONS.read_text(encoding="utf-8").splitlines():
        question, *bluffs = line.split("|")
        found[Question("other", question)] = [(bluff, "") for bluff in bluffs]
    return found


def steps_of(vocabulary: Vocabulary, rng: Random) -> list[Step]:
    prompts, steps, open_steps = PromptBook(), [], {}
    taught = list(lessons().items())
    for question, bluffs in rng.sample(taught, len(taught)):
        category = prompts.category(question)
        step, start = open_steps.get(question.category, (None, None))
        if step is None or len(step.tokens) > TOKENS_PER_STEP:
            steps.append(step := Step())
            shown = category.show(rng.sample(category.examples, EXAMPLES_SHOWN))
            start = step.add([], vocabulary.encode(f"{category.intro}\n\n{shown}"))
            open_steps[question.category] = step, start
        by_cue = defaultdict(list)
        for text, persona in bluffs:
            by_cue[rarest_word(text) if rng.random() < WITH_TOPIC else persona].append(text)
        label = vocabulary.encode(category.ask(question.title))[:-1]  # Without its colon.
        asked = step.add(start, label)
        for cue, texts in by_cue.items():
            cued = vocabulary.encode(category.ask(question.title, cue))[len(label) :]
            branch = step.add(asked, cued)
            for text in texts:
                step.teach(branch, vocabulary.encode(f" {text}\n"))
    return rng.sample(steps, len(steps))


def attach_adapter(model) -> dict[str, torch.Tensor]:
    """Adds `rows @ down.T @ up.T` to each projection of the upper layers."""
    weights = {}
    layers = itertools.islice(enumerate(model.model.layers), FIRST_LAYER, None)
    for number, layer in layers:
        for name, part in layer.named_modules(prefix=f"layers.{number}"):
            if isinstance(part, torch.nn.Linear):
                down = (
                    torch.randn(RANK, part.in_features) / part.in_features**0.5
                ).requires_grad_()
                up = torch.zeros(part.out_features, RANK, requires_grad=True)
                part.register_forward_hook(
                    lambda _, rows, out, down=down, up=up: out + rows[0] @ down.T @ up.T
                )
                weights |= {f"{name}.weight.down": down, f"{name}.weight.up": up}
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ADAPTER)
    out = parser.parse_args().out
    torch.manual_seed(0)
    source = hub.download(LANGUAGE_MODEL)
    model = AutoModelForCausalLM.from_pretrained(source, dtype=torch.float32).requires_grad_(False)
    steps = steps_of(Vocabulary(source, model.config.vocab_size), Random(0))
    weights = attach_adapter(model)
    optimizer = torch.optim.AdamW(weights.values(), LEARNING_RATE, (0.9, 0.98), weight_decay=0)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda done: min((done + 1) / WARM_UP, 1 - done / len(steps))
    )
    started = time.monotonic()
    for done, step in enumerate(steps, start=1):
        loss = step.loss(model)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        minutes = (time.monotonic() - started) / 60
        print(f"step {done} of {len(steps)}: loss {loss.item():.2f}, {minutes:.1f} min", flush=True)
    halves = {name: weight.detach().half() for name, weight in weights.items()}
    save_file(halves, out, {"version": "1", "model": LANGUAGE_MODEL})


if __name__ == "__main__":
    main()
