"""The bots that a saved room names may bring code, or may have left the settings."""

import sys

import pytest

from bluffbot._base.errors import BluffbotError
from bluffbot._bots import specs
from bluffbot._table.opening import resume_table
from bluffbot._table.setup import Setup, seat_players
from bluffbot._table.table import Table
from bluffbot._web.opening import new_room, rehearse, saved_room
from bluffbot._web.room_file import save_room
from bluffbot._web.snapshot import players

OWN = "python:parrot_of_a_room:Parrot"
PARROT = """
class Parrot:
    def write(self, question, count, seed):
        return ["A cracker"] * count

    def weigh(self, question, answers, seed):
        return [1] * len(answers)
"""


@pytest.fixture
def settings(home):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text('[bots.Gus]\nmodel = "decoy"\n')
    return home / "settings.toml"


def save(deck, bot, *, has_begun):
    log = deck.with_name("game.jsonl")
    room = new_room(Setup((), face="host", model="decoy", decks=(str(deck),)), log, 0, [bot]).room
    save_room(room, log)
    if has_begun:
        seats = seat_players(["Ann", "Bo"], [bot], 1)
        table = Table.new(Setup(seats, face="host", model="decoy", decks=(str(deck),)), log)
        table.start()
        table.close()
    return log


@pytest.mark.parametrize("has_begun", [False, True])
def test_code_runs_only_when_it_is_named_again(deck, monkeypatch, has_begun):
    deck.with_name("parrot_of_a_room.py").write_text(PARROT)
    monkeypatch.syspath_prepend(deck.parent)
    monkeypatch.setattr(specs, "_on_the_command_line", {OWN})
    log = save(deck, OWN, has_begun=has_begun)
    sys.modules.pop("parrot_of_a_room", None)
    specs._on_the_command_line.clear()
    with pytest.raises(BluffbotError, match=f"add --bot {OWN}"):
        rehearse(saved_room(log, None, None, None), None)
    assert "parrot_of_a_room" not in sys.modules
    specs.permit_code([OWN])
    opened = saved_room(log, None, None, None)
    assert OWN in rehearse(opened, None).models_needed()
    if opened.table:
        opened.table.close()


@pytest.mark.parametrize("has_begun", [False, True])
def test_another_model_takes_the_seat_of_a_bot_that_left_the_settings(deck, settings, has_begun):
    log = save(deck, "Gus", has_begun=has_begun)
    settings.unlink()
    with pytest.raises(BluffbotError, match=r'"Gus".*add --model'):
        saved_room(log, None, None, None)
    opened = saved_room(log, None, "decoy", None)
    assert opened.room.bots == ["decoy"]
    if has_begun:
        opened.table.close()
        table = resume_table("host", log)
        table.close()
        assert table.models["Gus"] == "decoy"


def test_a_game_under_way_outlasts_a_slip_in_the_settings(settings):
    with specs.settings_held():
        bot = specs.resolve("Gus")
        settings.write_text("[bots")
        assert specs.resolve("Gus") == bot and specs.resolve("book").kind.writes_ahead
    with pytest.raises(BluffbotError, match=r"settings\.toml"):
        specs.resolve("Gus")


def test_a_named_bot_with_no_model_is_shown_as_a_simple_one(deck, settings):
    setup = Setup((), face="host", model="book", decks=(str(deck),))
    room = new_room(setup, deck.with_name("game.jsonl"), 1, ["Gus"]).room
    listed = players(room, None, set(), None)
    assert sorted((one["name"] == "Gus", one["decoy"]) for one in listed) == [
        (False, False),
        (True, True),
    ]
