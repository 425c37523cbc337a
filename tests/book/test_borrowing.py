"""Bluffs for a question that no book holds, and for a deck with its own theme or language."""

import json
from random import Random

import pytest

from bluffbot._base.question import Fact, Question
from bluffbot._bots.batch import write_each
from bluffbot._bots.book.borrowing import Borrower
from bluffbot._bots.book.brain import BookBrain
from bluffbot._bots.brain import BrainOptions
from bluffbot._bots.decoy.brain import DecoyBrain
from bluffbot._bots.specs import open_brain
from bluffbot._bots.theme import Theme
from bluffbot._deck.book import Prepared
from bluffbot._deck.load import load_decks
from bluffbot._models.embeddings import shared_embedder
from tests.support.scripted_server import ScriptedServer

SPACE = {
    "apoapsis": "The point of an orbit that is farthest from the planet",
    "regolith": "The loose dust that covers the moon",
    "syzygy": "Three planets or moons in a straight line",
    "bolide": "A very bright meteor that explodes in the sky",
    "magnetar": "A dead star with a huge magnetic field",
}
SPANISH = {
    "zascandil": "Un hombre que se mete en todo y no termina nada",
    "tiquismiquis": "Una persona que se queja de las cosas más pequeñas",
    "correveidile": "Alguien que lleva y trae cuentos de los vecinos",
    "chisgarabís": "Un hombre pequeño que habla mucho y no hace nada",
}


def deck_of(tmp_path, cards):
    path = tmp_path / "own.csv"
    rows = [f"words,{word},{meaning}" for word, meaning in cards.items()]
    path.write_text("\n".join(["category,question,answer", *rows]), encoding="utf-8")
    return path


def borrowed(question, pool, count=1, theme=(), embed=None):
    prepared = [Prepared(lender, text, "model") for lender, text in pool]
    return [b.text for b in Borrower(question, theme, embed).best(prepared, count, (), Random(1))]


def test_a_date_borrows_from_its_own_era_and_season():
    pool = [
        (Question("dates", "June 1, 1995"), "A website sold a used satellite"),
        (Question("dates", "December 24, 1703"), "A Christmas goose escaped from a palace"),
        (Question("dates", "June 3, 1710"), "A duke taxed tall hats"),
    ]
    found = borrowed(Question("dates", "June 9, 1702"), pool, count=3)
    assert found == ["A duke taxed tall hats", "A Christmas goose escaped from a palace"]


def test_borrowed_initials_spell_the_very_letters():
    pool = [
        (Question("initials", "N.O.S."), "Night Owls Society"),
        (Question("initials", "N.S."), "Nibblers of Scones"),
        (Question("initials", "N.O.C."), "Night Owls Club"),
    ]
    found = borrowed(Question("initials", "NOS"), pool, count=3)
    assert sorted(found) == ["Nibblers of Scones", "Night Owls Society"]


def without_models(deck, **options):
    brain = BookBrain(BrainOptions(decks=(str(deck),), **options))
    brain.is_without_models = True
    return brain


def test_a_borrowed_bluff_is_marked_and_does_not_come_round_again(booked, home):
    question, seen = Question("words", "pellowy"), set()
    for _ in range(3):
        brain = without_models(booked, keeps_history=True)
        bluffs = brain.compose(question, [""] * 3, seed=1)
        assert {bluff.source for bluff in bluffs} == {"borrowed"}
        assert seen.isdisjoint(bluffs)
        seen.update(bluffs)
        for bluff in bluffs:
            brain.note_played(bluff)
    repeatable = without_models(booked)
    first = repeatable.compose(question, [""] * 3, seed=1)
    repeatable.note_played(first[0])
    assert seen.issuperset(first) and first == repeatable.compose(question, [""] * 3, seed=1)


def test_a_list_borrows_no_bluff_twice(deck):
    days = [Question("dates", f"May {day}, 1920") for day in range(1, 9)]
    written = write_each(without_models(deck), days, 3, seed=1)
    assert len({bluff.text for bluffs in written for bluff in bluffs.written}) == 24


def test_nothing_is_borrowed_for_a_category_of_the_users_own(deck, monkeypatch):
    deck.write_text("category,question,answer,bluffs\nlore,Who ate it?,Dad,The dog\n")
    monkeypatch.setattr(BookBrain, "_live", DecoyBrain())
    brain = BookBrain(BrainOptions(cards=tuple(load_decks([deck]))))
    assert [b.source for b in brain.compose(Question("lore", "Where is it?"), [""], 1)] == ["live"]


@pytest.mark.slow
def test_a_space_quiz_borrows_no_squirrel_stew():
    pool = [
        (Question("words", "hobbock"), "A thin stew of squirrel and barley"),
        (Question("words", "drivet"), "The shadow of a moon on the rings of a planet"),
    ]
    found = borrowed(
        Question("words", "albedo"), pool, 2, [*SPACE.values()], shared_embedder().embed
    )
    assert found == ["The shadow of a moon on the rings of a planet"]


def test_a_theme_comes_from_the_other_cards_and_leaves_built_in_questions_alone(tmp_path):
    cards = load_decks([deck_of(tmp_path, SPACE), "builtin"])
    theme = Theme(cards)
    beside = {card.answer for card in theme.cards_beside(Question("words", "Bolide"))}
    assert beside == set(SPACE.values()) - {SPACE["bolide"]}
    assert theme.cards_beside(cards[-1].question) == []


def test_no_card_of_a_large_deck_is_shown_one_that_gives_its_answer_away():
    cards = [
        Fact(
            str(n), Question("movies", f"Film {n}", 1950), f"Plot {n % 9}", also=(f"plot {n % 7}.",)
        )
        for n in range(200)
    ]
    theme = Theme(cards, are_own=True)
    for n, card in enumerate(cards):
        for asked in (card.question, Question("movies", card.question.text)):
            shown = {other.answer for other in theme.cards_beside(asked)}
            assert len(shown) > 3 and not shown & {f"Plot {n % 9}", f"Plot {n % 7}"}


def test_a_served_bot_is_told_an_ancient_year_with_its_era():
    with ScriptedServer(lambda call: "A shepherd sold the same bridge twice") as server:
        brain = open_brain("openai:any", BrainOptions(base_url=server.url, steer=False))
        brain.write(Question("dates", "March 15, 44 BC"), 1, 1)
    assert any("could have happened in 44 BC." in call.prompt for call in server.calls)


@pytest.mark.parametrize(("language", "told"), [(None, "Spanish"), ("Catalan", "Catalan")])
def test_a_served_bot_sees_the_decks_other_cards_and_is_told_its_language(tmp_path, language, told):
    cards = tuple(load_decks([deck_of(tmp_path, SPANISH)]))
    with ScriptedServer(lambda call: "Una barca vieja para cruzar el río") as server:
        options = BrainOptions(base_url=server.url, cards=cards, language=language, steer=False)
        brain = open_brain("openai:any", options)
        assert brain.write(cards[0].question, 1, 1) == ["Una barca vieja para cruzar el río"]
    assert brain.language_warning([cards[0].question], 1, "it writes") is None
    assert not any(cards[0].answer in call.prompt for call in server.calls)
    prompt = server.calls[-1].prompt
    assert all(card.answer in prompt for card in cards[1:])
    assert f"Write it in {told}." in prompt and "soap" not in prompt


def test_everything_warns_before_english_bluffs_meet_a_spanish_deck(bluffbot, tmp_path):
    deck = deck_of(tmp_path, SPANISH)
    offline = {"HF_HOME": str(tmp_path / "none"), "HF_HUB_OFFLINE": "1"}
    check = ["deck", "check", deck]
    bluff = ["bluff", "--file", deck, "--model", "decoy"]
    play = ["play", "--deck", deck, "--watch", "--finish", 1, "--json"]
    (tmp_path / "copy").mkdir()
    copy = deck_of(tmp_path / "copy", SPANISH)
    prepare = ["deck", "prepare", copy, "--model", "decoy", "-n", 1]
    for command in (check, bluff, play, prepare):
        result = bluffbot(*command, env=offline)
        assert result.returncode == 0 and "These questions are in Spanish" in result.stderr
    assert "Spanish" not in bluffbot(*bluff, "--language", "en").stderr
    lines = [
        {"category": "words", "question": word, "bluff": f"Un gato con {n}{place} patas"}
        for place, word in enumerate(SPANISH)
        for n in range(3)
    ]
    header = {"format": "bluffbot-book", "version": 1}
    deck.with_name("own.book.jsonl").write_text("\n".join(map(json.dumps, [header, *lines])))
    assert "Spanish" not in bluffbot(*check).stderr
