"""Bots that play from a book, and a game that begins before its models have come."""

import json
import statistics
import threading
from concurrent.futures import Future
from types import SimpleNamespace

import pytest

from bluffbot._base.errors import BluffbotError, ModelError
from bluffbot._base.question import Question
from bluffbot._bots.book.brain import BookBrain
from bluffbot._bots.brain import BrainOptions
from bluffbot._bots.characters import CHARACTERS, stock_names, voices_of
from bluffbot._bots.decoy.brain import DecoyBrain
from bluffbot._bots.prompts import PromptBook
from bluffbot._bots.specs import open_brain
from bluffbot._checker.open import fallback_checker
from bluffbot._deck.book import Prepared
from bluffbot._game.moves import Vote, Write
from bluffbot._game.state import Phase
from bluffbot._table.downloads import OFFLINE, THREAD_NAME, _Downloads
from bluffbot._table.log import read_log
from bluffbot._table.readiness import get_ready
from bluffbot._table.setup import Seat, Setup, book_note
from bluffbot._table.table import Table
from tests.support.tables import new_table, play_until

GRIMPET = Question("words", "grimpet")


@pytest.fixture(autouse=True)
def live(monkeypatch):
    """Stands in for the embedded model."""
    brain = DecoyBrain()
    monkeypatch.setattr(BookBrain, "_live", brain)
    unread = SimpleNamespace(embed=None)
    monkeypatch.setattr("bluffbot._models.embeddings.shared_embedder", lambda: unread)
    monkeypatch.setattr("bluffbot._table.referee.open_checker", fallback_checker)
    return brain


def picks(deck, spec, voice, **options):
    brain = open_brain(spec, BrainOptions(decks=(str(deck),), **options))
    held = {bluff.text: bluff for bluff in brain.book.bluffs_for(GRIMPET)}
    return [held[brain.compose(GRIMPET, [voice], seed)[0].text] for seed in range(100)]


def moves(table, kind):
    return [entry for entry in read_log(table.log_path).entries if isinstance(entry.move, kind)]


def ann_must_write(view):
    return view.phase is Phase.WRITE and view.waiting_for == ("Ann",)


def test_a_harder_level_plays_more_believable_bluffs_and_votes_better(booked):
    levels = ["book:easy", "book", "book:hard"]
    ratings = [statistics.mean(b.believable for b in picks(booked, spec, "")) for spec in levels]
    assert ratings[0] < 1.5 < 3 < ratings[1] < 4.5 < ratings[2]
    easy, normal, hard = (open_brain(spec).skill for spec in levels)
    assert easy < normal == 0.7 < hard
    assert open_brain("book:hard", BrainOptions(skill=0.1)).skill == 0.1
    with pytest.raises(BluffbotError, match="names no level"):
        open_brain("book:fiendish")


def test_a_bot_keeps_to_its_voice(booked):
    assert {bluff.persona for bluff in picks(booked, "book", "scholar")} == {"scholar"}
    assert {bluff.persona for bluff in picks(booked, "book", "", persona="clown")} == {"clown"}


def test_every_character_has_a_face_and_a_voice_and_a_table_hears_different_ones():
    assert len({character.face for character in CHARACTERS}) == len(CHARACTERS)
    assert {character.voice for character in CHARACTERS} == set(PromptBook().personas)
    for seed in range(20):
        assert len(set(voices_of(list(stock_names(seed))[:4]))) == 4


def test_what_the_book_lacks_is_never_called_the_books(booked):
    brain = open_brain("book", BrainOptions(decks=(str(booked),)))
    bluffs = brain.compose(GRIMPET, [""] * 11, seed=1)
    assert len({bluff.text for bluff in bluffs}) == 11
    assert [bluff.source for bluff in bluffs].count("book") == 9


def test_the_book_has_no_part_in_a_vote(booked):
    ballot = ["a goose of size 0", "the true sense of number 0", "a ladder of size 0"]
    for is_without_models in (False, True):
        brains = [BookBrain(BrainOptions(decks=(str(booked),))), BookBrain()]
        for brain in brains:
            brain.is_without_models = is_without_models
        assert brains[0].weigh(GRIMPET, ballot, 1) == brains[1].weigh(GRIMPET, ballot, 1)


def test_the_log_and_the_first_screen_say_what_was_written_ahead(booked):
    table = new_table(model="book", decks=(str(booked),))
    play_until(table)
    by_seat = {(e.move.seat == "Ann", e.source, e.origin) for e in moves(table, Write)}
    assert by_seat == {(True, None, None), (False, "book", "model")}
    assert "The bots will play bluffs from a book, written ahead of time" in table.book_note()
    assert book_note({"Ann": None, "Bo": "decoy", "Cy": "book"}).startswith("Cy will")
    assert book_note({"Ann": None, "Bo": "decoy", "Cy": "local"}) is None


def test_a_persons_ideas_come_from_the_book_and_are_never_a_bots(booked):
    table = new_table(model="book", decks=(str(booked),), bots=("Fibber", "Hokum", "Piffle"))
    play_until(table, lambda view: view.phase is Phase.WRITE and "Ann" in view.waiting_for)
    ideas = [table.suggest("Ann").value for _ in range(6)]
    play_until(table, ann_must_write)
    handed_in = list(table.step.state.card.bluffs.values())
    assert len(handed_in) == 2
    assert len({*ideas, *handed_in}) == 8
    assert all("of size" in idea for idea in ideas)


def test_two_specs_that_share_a_book_never_play_the_same_bluff(booked, home):
    home.mkdir()
    (home / "settings.toml").write_text('[bots.Twin]\nmodel = "book:hard"\n')
    seats = tuple(Seat(f"Bot {n}", ["Twin", "book:hard"][n % 2]) for n in range(7))
    table = Table.new(Setup(seats, seed=1, seeded=True, decks=(str(booked),)))
    table.start()
    play_until(table, lambda view: view.phase is Phase.VOTE)
    assert len(table.view().ballot) == 7


def test_a_resumed_game_goes_on_as_it_would_have_and_borrows_nothing_twice(deck, monkeypatch):
    lent = [Prepared(GRIMPET, f"A goose of size {size}", "model") for size in range(40)]

    def borrow(brain, question, count, avoid, rng):
        return [bluff for bluff in lent if bluff.text not in avoid][:count]

    def bluffs_of_five_rounds(stop_at):
        table = new_table((), ("Bo", "Cy", "Di"), model="book", decks=(str(deck),), finish=99)
        play_until(table, lambda view: view.round == stop_at)
        table.close()
        table = Table.resume(read_log(table.log_path))
        play_until(table, lambda view: view.round == 6)
        table.close()
        return [entry.move.bluff for entry in moves(table, Write) if entry.source == "borrowed"]

    monkeypatch.setattr(BookBrain, "_borrowed", borrow)
    resumed = bluffs_of_five_rounds(stop_at=3)
    assert len(set(resumed)) == len(resumed) == 10
    assert resumed == bluffs_of_five_rounds(stop_at=6)


def test_a_users_own_bot_named_book_wins(home):
    home.mkdir()
    (home / "settings.toml").write_text('[bots.book]\nmodel = "decoy"\n')
    assert isinstance(open_brain("book"), DecoyBrain)
    assert book_note({"Ann": None, "Bo": "book", "Cy": "book"}) is None


@pytest.fixture
def download(monkeypatch):
    """No model is here, and the test says when and how their download ends."""
    future, fresh = Future(), _Downloads()
    monkeypatch.setattr("bluffbot._models.hub.is_downloaded", lambda model: False)
    monkeypatch.setattr("bluffbot._models.hub.download_in_background", lambda *_: future)
    for module in ("cast", "table"):
        monkeypatch.setattr(f"bluffbot._table.{module}.downloads", fresh)

    def end(error=None):
        future.set_exception(error) if error else future.set_result(None)
        for thread in threading.enumerate():
            if thread.name == THREAD_NAME:
                thread.join(timeout=30)

    return end


def test_a_game_begins_before_its_models_come_and_they_take_over(booked, download):
    table = new_table(model="book", decks=(str(booked),), seeded=False)
    get_ready(table, None)
    play_until(table, lambda view: view.phase is Phase.REVEAL)
    assert "Downloading the language models" in table.download_note()
    early = [entry.fallback for entry in moves(table, Vote) if entry.move.seat != "Ann"]
    download()
    play_until(table)
    flags = [entry.fallback for entry in moves(table, Vote) if entry.move.seat != "Ann"]
    assert early and all(early) and not any(flags[len(early) :])
    assert (table.download_note(), table.take_notices()) == (None, [])


def test_with_no_network_the_game_goes_on_and_says_so_once(booked, download):
    table = new_table(model="book", decks=(str(booked),), seeded=False)
    download(ModelError("No network."))
    play_until(table)
    assert table.take_notices() == [OFFLINE]
    assert not any(entry.fallback for entry in moves(table, Write))


def test_models_that_come_and_will_not_load_are_done_without(booked, download, live, monkeypatch):
    def load():
        raise ModelError("The file is damaged.")

    monkeypatch.setattr(live, "load", load)
    table = new_table(model="book", decks=(str(booked),), seeded=False)
    download()
    play_until(table)
    assert table.take_notices() == [OFFLINE]
    assert {entry.fallback for entry in moves(table, Vote) if entry.move.seat != "Ann"} == {True}


def test_a_game_with_a_seed_waits_for_its_models(booked, download, live, monkeypatch):
    waited = []
    monkeypatch.setattr(live, "download", lambda: waited.append(True))
    table = new_table(model="book", decks=(str(booked),))
    get_ready(table, None)
    play_until(table)
    assert waited and table.download_note() is None
    assert not any(entry.fallback for entry in moves(table, Vote))


def test_bluff_counts_what_came_from_the_book_and_needs_no_model_for_it(bluffbot, booked, tmp_path):
    no_models = {"HF_HOME": str(tmp_path / "none"), "HF_HUB_OFFLINE": "1"}
    asked = ["bluff", "--model", "book", "--file", booked, "-n", 4]
    result = bluffbot(*asked, "--json", env=no_models)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(line["from_book"], len(line["bluffs"])) for line in lines] == [(4, 4)] * 4
    assert result.stderr == ""
    assert bluffbot(*asked, env=no_models).stdout.count("(from the book)") == 16


def test_a_simulation_with_no_network_goes_on_with_the_book_and_says_so(bluffbot, tmp_path):
    no_models = {"HF_HOME": str(tmp_path / "none"), "HF_HUB_OFFLINE": "1"}
    seats = ["--seat", "book"] * 3
    result = bluffbot("simulate", *seats, "--games", 2, "--questions", 5, env=no_models)
    assert result.returncode == 0
    assert "book played without its language model" in result.stdout + result.stderr
