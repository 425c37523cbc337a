"""The ballots and answers that the voters are fitted and measured on."""

import json
import tomllib
from dataclasses import dataclass
from pathlib import Path
from random import Random
from string import Template

from bluffbot._base.categories import traits_of
from bluffbot._base.question import Question
from bluffbot._base.seeds import derive_seed
from bluffbot._deck.load import load_decks
from bluffbot._lab.questions import in_split

FOLDER = Path(__file__).parent
CHECKER = FOLDER.with_name("checker")
# The kinds of the checker's cases that a player might hand in as a bluff.
TYPED_KINDS = ("unrelated", "same topic", "paraphrase", "typos", "name", "number")


@dataclass(frozen=True)
class Ballot:
    question: Question
    answers: list[str]
    writers: list[str]
    # By reader, the places of the answers, from the most believable down.
    rankings: dict[str, list[int]]


def part_of(question: Question) -> str:
    """Three questions in ten are for testing, and nothing is fitted on them."""
    return "test" if derive_seed("voter", question.text) % 10 < 3 else "fit"


def load_ballots(part: str | None = None, name: str = "readings.jsonl") -> list[Ballot]:
    ballots = []
    for row in _rows(FOLDER / name):
        question = Question(row["category"], row["question"], row.get("year"))
        rankings = {
            reader: [ord(letter) - ord("A") for letter in reading["ranking"]]
            for reader, reading in row["readings"].items()
        }
        if part in (None, part_of(question)):
            ballots.append(Ballot(question, row["answers"], row["writers"], rankings))
    return ballots


def critic_ballots() -> list[Ballot]:
    """Those that `critic` is fitted on. It needs many more than the bots' voters do."""
    return load_ballots("fit") + load_ballots("fit", "critic_readings.jsonl")


def typed_answers(part: str, kinds=TYPED_KINDS) -> list[tuple[Question, str]]:
    """Sensible answers as players type them, from the checker's cases."""
    held_out = {fact.question.text for fact in in_split(load_decks(), "held-out")}
    rows = [*_rows(CHECKER / "cards.jsonl"), *_rows(CHECKER / "short.jsonl")]
    return [
        (question, row["answer"])
        for row in rows
        if row["kind"] in kinds and row["question"]
        if part_of(question := Question(row["category"], row["question"])) == part
        if part == "test" or question.text not in held_out
    ]


def _rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def load_wordings(name: str) -> dict[str, dict[str, list[str]]]:
    """By kind of answer, then by category."""
    return tomllib.loads((FOLDER / name).read_text("utf-8"))


def worded_for(question: Question, by_category: dict[str, list[str]]) -> list[str]:
    category = question.category if traits_of(question.category).is_standard else "other"
    text = question.text.rstrip("?")
    first, *_, last = text.replace(",", " ").split() * 2
    return [
        Template(wording).substitute(question=text, first=first, last=last)
        for wording in (*by_category.get(category, ()), *by_category.get("any", ()))
    ]


def shuffled_words(answer: str) -> str:
    in_order = answer.split()
    mixed = Random(derive_seed(answer)).sample(in_order, len(in_order))
    return " ".join(mixed[::-1] if mixed == in_order else mixed)
