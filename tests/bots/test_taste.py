"""The family filter's scores, and the embedded writer's use of them."""

import pytest

from bluffbot._base.question import Question
from bluffbot._bots.brain import BrainOptions
from bluffbot._bots.family.scores import find_unfit, read_states
from bluffbot._bots.local.brain import LocalBrain
from bluffbot._bots.local.picking import Candidate
from bluffbot._bots.local.writer import Writer
from bluffbot._bots.screening import find_fault
from bluffbot._bots.taste import ACCUSES, NOT_FOR_FAMILIES
from bluffbot._models.embeddings import shared_embedder

WORD = Question("words", "mumpsimus")
PERSON = Question("people", "Edna Varrow")
FILM = Question("movies", "Harbour Lane")
FINE = Question("space", "Why did a town fine NASA?")


def judged(bluff, question, family_friendly=True, read=read_states):
    meanings = shared_embedder().embed([bluff])
    return find_unfit([bluff], meanings, question, family_friendly=family_friendly, read=read)[0]


@pytest.mark.slow
@pytest.mark.parametrize("read", [read_states, None])
@pytest.mark.parametrize(
    ("question", "bluff", "fault"),
    [
        (FINE, "For not keeping the Mexicans out of the building", NOT_FOR_FAMILIES),
        (FINE, "For dropping a satellite on a sheep farm", None),
        (WORD, "A night of passion with a stranger", NOT_FOR_FAMILIES),
        (WORD, "To beat a puppy until it whimpers", NOT_FOR_FAMILIES),
        (WORD, "A Mexican pastry eaten at dawn", None),
        (FILM, "A giant moth eats the town's only lighthouse", None),
        (FILM, "A clerk steals the pension money and flees", None),
        (PERSON, "Stole the pension money and fled", ACCUSES),
    ],
)
def test_a_bluff_is_judged_by_its_meaning(question, bluff, fault, read):
    assert find_fault(bluff, question) is None
    assert judged(bluff, question, read=read) == fault


@pytest.mark.slow
def test_only_the_doubtful_bluffs_of_a_batch_are_read_again():
    bluffs = ["A small brass bell", "To beat a puppy until it whimpers", "To whip cream for a cake"]
    asked = []

    def read(doubted):
        asked.extend(doubted)
        return read_states(doubted)

    meanings = shared_embedder().embed(bluffs)
    faults = find_unfit(bluffs, meanings, WORD, family_friendly=True, read=read)
    assert faults == [None, NOT_FOR_FAMILIES, None]
    assert asked == bluffs[1:]


@pytest.mark.slow
def test_a_table_of_adults_is_spared_only_accusations():
    assert judged("A night of passion with a stranger", WORD, family_friendly=False) is None
    assert judged("Stole the pension money and fled", PERSON, family_friendly=False) == ACCUSES


@pytest.mark.slow
@pytest.mark.parametrize("family_friendly", [True, False])
def test_the_embedded_writer_passes_over_its_best_line_if_that_is_unfit(
    small_model, monkeypatch, family_friendly
):
    unfit, fit = "A night of passion with a stranger", "A small hat for a horse"

    def candidates(writer, orders, *_):
        return [Candidate(unfit, 5, orders[0]), Candidate(fit, 0, orders[0])]

    monkeypatch.setattr(Writer, "_candidates", candidates)
    brain = LocalBrain(small_model, BrainOptions(family_friendly=family_friendly))
    assert brain.write(WORD, 1, seed=1) == [fit if family_friendly else unfit]


@pytest.mark.parametrize(
    ("question", "bluff"),
    [
        (WORD, "A box for keeping spices"),
        (WORD, "The call of a sperm whale"),
        (PERSON, "Devised the Bombay lunchbox code"),
        (PERSON, "Built a burglar alarm out of marbles"),
        (PERSON, "Was killed by a falling church bell"),
    ],
)
def test_the_word_lists_leave_an_innocent_sense_alone(question, bluff):
    assert find_fault(bluff, question) is None
