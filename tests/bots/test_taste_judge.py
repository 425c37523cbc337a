"""When the family filter takes a second look, and what it says when it cannot."""

import numpy as np
import pytest

from bluffbot._base.errors import ModelError
from bluffbot._base.question import Question
from bluffbot._bots.brain import BrainOptions
from bluffbot._bots.family.judge import MeaningJudge
from bluffbot._models import hub
from bluffbot._models.entailment import Reader

WORD = Question("words", "mumpsimus")
PERSON = Question("people", "Edna Varrow")
DOUBTFUL = "To hand out opium and syringes"


class Machine:
    """Stands in for the checker's model, and notes what it is given to read."""

    def __init__(self):
        self.is_downloaded, self.is_damaged = True, False
        self.bluffs_read, self.notices = [], []

    def load(self):
        assert self.is_downloaded, "Loading would download it."
        if self.is_damaged:
            raise ModelError("It is damaged.")

    def read(self, passages):
        self.bluffs_read += [passage.premise for passage in passages]
        return np.zeros((len(passages), 4096), np.float32)

    def judge(self, **options):
        return MeaningJudge(BrainOptions(notify=self.notices.append, **options))


@pytest.fixture
def machine(monkeypatch):
    machine = Machine()
    monkeypatch.delenv("BLUFFBOT_TASTE")
    monkeypatch.setattr(hub, "is_downloaded", lambda _: machine.is_downloaded)
    monkeypatch.setattr(Reader, "load", lambda _: machine.load())
    monkeypatch.setattr(Reader, "read", lambda _, passages: machine.read(passages))
    return machine


def ask(judge, question=WORD):
    return judge.find_unfit([DOUBTFUL], np.zeros((1, 384), np.float32), question)[0]


@pytest.mark.parametrize(
    ("is_downloaded", "advice"), [(False, "bluffbot download"), (True, "It is damaged")]
)
def test_one_look_stands_in_and_says_so_once(machine, is_downloaded, advice):
    machine.is_downloaded, machine.is_damaged = is_downloaded, True
    judge = machine.judge()
    assert ask(judge) and ask(judge)
    (notice,) = machine.notices
    assert notice.startswith("Fallback: the family filter") and advice in notice
    assert judge.describe().startswith("meaning") and not machine.bluffs_read


def test_a_model_that_arrives_during_a_game_is_taken_up(machine):
    machine.is_downloaded = False
    judge = machine.judge()
    ask(judge)
    machine.is_downloaded = True
    ask(judge)
    assert machine.bluffs_read == [DOUBTFUL]
    assert judge.describe().startswith("second look")


def test_a_judge_keeps_to_what_a_benchmark_has_recorded(machine):
    machine.is_downloaded = False
    judge = machine.judge()
    recorded = judge.describe()
    machine.is_downloaded = True
    ask(judge)
    assert judge.describe() == recorded and not machine.bluffs_read
    assert len(machine.notices) == 1


@pytest.mark.parametrize("choice", ["quick", "words"])
def test_one_look_that_was_asked_for_is_no_fallback(machine, monkeypatch, choice):
    monkeypatch.setenv("BLUFFBOT_TASTE", choice)
    judge = machine.judge()
    assert ask(judge)
    assert judge.describe().startswith("meaning")
    assert not machine.notices and not machine.bluffs_read


def test_for_adults_only_what_may_accuse_someone_is_read(machine):
    judge = machine.judge(family_friendly=False)
    assert ask(judge, WORD) is None and not machine.bluffs_read
    ask(judge, PERSON)
    assert machine.bluffs_read == [DOUBTFUL]
