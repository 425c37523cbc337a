"""The default model, with its adapter and its ranker."""

import numpy as np
import pytest

from bluffbot._base.question import Question
from bluffbot._bots.brain import BrainOptions
from bluffbot._bots.local.brain import LocalBrain
from bluffbot._bots.local.pen import adapter_digest
from bluffbot._bots.local.prompting import writing_prompt
from bluffbot._bots.local.ranker import quality, staleness
from bluffbot._lab.measures import flaws
from bluffbot._models import hub
from bluffbot._models.pins import LANGUAGE_MODEL

pytestmark = pytest.mark.slow

# Nothing was fitted on these: a question, a line that makes sense, and one that does not.
PAIRS = [
    (Question("words", "brindlet"), "A peg that holds a gate shut", "A hole that has no hole"),
    (
        Question("people", "Edna Varrow"),
        "Invented a kettle that whistles a hymn",
        "Made a horse that could be used as a song",
    ),
    (
        Question("dates", "June 9, 1874"),
        "Belgium banned pigeon racing on Sundays",
        "A train was given to the weather by a hat",
    ),
    (
        Question("movies", "Harbour Lane", 1948),
        "A shy baker inherits a ship and its unruly crew",
        "A man who is a street has to find out who is not the street",
    ),
    (
        Question("family", "What did Dad lose on holiday?"),
        "His reading glasses",
        "The holiday of a holiday",
    ),
]


@pytest.fixture(scope="module")
def brain():
    brain = LocalBrain()
    brain.download()
    return brain


def reading(brain, model, question, text):
    prompt = writing_prompt(brain.book.category(question), question, None)
    return model.read(prompt, [f" {text}\n"])[0]


def test_the_ranker_prefers_sense(brain):
    def rated(question, text):
        scores, values = reading(brain, brain.pen().model, question, text)
        return quality(text, scores, values[:-1])

    leads = [rated(question, good) - rated(question, bad) for question, good, bad in PAIRS]
    assert min(leads) > 0.2


def test_a_word_that_the_model_overuses_costs_a_line():
    stale = "A baker was fined for selling warm bread"
    assert staleness(stale, "dates") > 0.2
    assert staleness("A baker sold warm bread", "dates") == staleness(stale, "family") == 0


def test_it_writes_with_the_adapter_and_votes_without(brain):
    question, text = PAIRS[1][:2]
    voting, writing = (
        reading(brain, model, question, text).log_probabilities
        for model in (brain.language_model(), brain.pen().model)
    )
    assert np.abs(voting - writing).mean() > 0.2
    assert LocalBrain(None, BrainOptions(plain=True)).pen().model is brain.language_model()
    bluffs = brain.write(question, 3, seed=1)
    assert [flaws(question, bluff) for bluff in bluffs] == [[]] * 3


def test_only_the_default_model_gets_the_adapter_by_name_or_in_a_folder(brain, small_model):
    folder = str(hub.download(LANGUAGE_MODEL, progress=False))
    assert brain.describe()["adapter"] == adapter_digest(folder) is not None
    assert LocalBrain(small_model).describe()["adapter"] is None
