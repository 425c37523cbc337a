"""The length and the first word that a bluff aims at.

Each bluff draws its own. If all of them aimed at the average, the real answer would be the odd one.
"""

from dataclasses import dataclass
from random import Random

from bluffbot._base.question import Question
from bluffbot._base.text import words
from bluffbot._bots.prompts import CategoryPrompt
from bluffbot._bots.taste import is_out_of_era

ANY, OTHER = "any", "other"
# Enough that one suits the question, and so few that the model's favourite is seldom among them.
_OPENINGS_OFFERED = 3


@dataclass(frozen=True)
class Form:
    # First words to choose from, or just ANY or OTHER. "A" stands for "An" too.
    openings: tuple[str, ...]
    length: int  # In characters.

    @property
    def named_openings(self) -> list[str]:
        return [word for word in self.openings if word not in (ANY, OTHER)]


def draw_form(category: CategoryPrompt, question: Question, rng: Random) -> Form:
    if category.forms:
        opening, length, *_ = rng.choice(category.forms)
    else:
        opening, length = rng.choice(category.openings), rng.choice(category.lengths)
    pool = category.other_openings if opening == OTHER else ()
    fitting = [word for word in pool if not is_out_of_era(word, question)]
    offered = rng.sample(fitting, min(len(fitting), _OPENINGS_OFFERED))
    return Form(tuple(offered) or (opening,), length)


def opening_of(text: str) -> str:
    first = next(iter(words(text)), "").capitalize()
    return "A" if first == "An" else first
