"""The family filter on a served bot, with the embedder and without it."""

import json

import pytest

from bluffbot._base.errors import ModelError
from bluffbot._base.question import Question
from bluffbot._bots.book.author import Author
from bluffbot._checker.open import open_checker
from bluffbot._models import hub
from bluffbot._models.embeddings import Embedder
from tests.servers.test_writing import GOOD, writing

FINE = Question("space", "Why did a town fine NASA?")
# No word of these is barred. Only the embedder can tell what is wrong with the first.
SUBTLE = "Hiring people of the wrong color"
# Only the second look catches this one.
SLY = "Calling the Greek mechanics apes"
BLUNT = "Handing out opium and syringes"


@pytest.fixture
def by_meaning(monkeypatch):
    monkeypatch.delenv("BLUFFBOT_TASTE")


@pytest.mark.slow
def test_an_unkind_bluff_in_plain_words_is_written_again(served, monkeypatch):
    monkeypatch.setenv("BLUFFBOT_TASTE", "quick")
    Embedder().download()
    notices = []
    brain, server = served(writing(SUBTLE, GOOD), notify=notices.append)
    assert brain.write(FINE, 1, seed=1) == [GOOD]
    assert any("not family-friendly" in call.prompt for call in server.calls)
    assert brain.describe()["taste"].startswith("meaning") and not notices
    assert served(writing(SUBTLE), family_friendly=False)[0].write(FINE, 1, seed=1) == [SUBTLE]


@pytest.mark.slow
def test_a_bluff_that_takes_a_second_look_is_written_again(served, by_meaning, monkeypatch):
    open_checker().download()
    notices = []
    brain, _ = served(writing(SLY, GOOD), notify=notices.append)
    assert brain.write(FINE, 1, seed=1) == [GOOD]
    assert brain.describe()["taste"].startswith("second look") and not notices
    monkeypatch.setenv("BLUFFBOT_TASTE", "quick")
    assert served(writing(SLY, GOOD))[0].write(FINE, 1, seed=1) == [SLY]


@pytest.mark.slow
def test_an_unkind_bluff_stays_out_of_a_book(served, by_meaning):
    Embedder().download()
    brain, _ = served(lambda call: f"1. {SUBTLE}\n2. {GOOD}")
    assert [bluff.text for bluff in Author("big", brain).write(FINE, [], 2, seed=1)] == [GOOD]


@pytest.mark.parametrize(
    ("is_downloaded", "advice"), [(False, "bluffbot download"), (True, "It is damaged")]
)
def test_word_lists_stand_in_and_say_so_once(
    served, by_meaning, monkeypatch, is_downloaded, advice
):
    def load(_):
        assert is_downloaded, "Loading would download it."
        raise ModelError("It is damaged.")

    monkeypatch.setattr(hub, "is_downloaded", lambda _: is_downloaded)
    monkeypatch.setattr(Embedder, "load", load)
    notices = []
    brain, _ = served(writing(BLUNT, GOOD), notify=notices.append)
    assert brain.write(FINE, 1, seed=1) == brain.write(FINE, 1, seed=2) == [GOOD]
    (notice,) = notices
    assert notice.startswith("Fallback: word lists") and advice in notice
    assert brain.describe()["taste"].startswith("word lists")


def test_the_command_downloads_nothing_and_warns_once(
    bluffbot, serve, by_meaning, no_models, tmp_path
):
    server = serve()
    questions = "category,question\nwords,mumpsimus\nwords,brindlet\n"
    model = ["--model", "openai:any", "--base-url", server.url]
    result = bluffbot("bluff", "--file", "-", "--json", *model, stdin=questions)
    assert [len(json.loads(line)["bluffs"]) for line in result.stdout.splitlines()] == [3, 3]
    assert result.stderr.count("Fallback: word lists") == 1
    assert not (tmp_path / "hub").exists()


def test_word_lists_that_were_asked_for_are_no_fallback(served):
    notices = []
    brain, _ = served(writing(BLUNT, GOOD), notify=notices.append)
    assert brain.write(FINE, 1, seed=1) == [GOOD]
    assert brain.describe()["taste"].startswith("word lists") and not notices
