import contextlib
import json
import shutil
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bluffbot._base.categories import CATEGORIES
from bluffbot._base.errors import BluffbotError
from bluffbot._base.initials import spells
from bluffbot._base.question import Question
from bluffbot._bots.local.prompting import draw_topics, writing_prompt
from bluffbot._bots.prompts import PromptBook
from bluffbot._deck.load import load_decks

SAMPLES = Path(__file__).parent.parent / "samples"


def book_with(folder, content):
    (folder / "personas").mkdir(parents=True, exist_ok=True)
    (folder / "personas" / "pirate.toml").write_bytes(content)
    return PromptBook(folder)


def text_of(book, question, persona, topic=None):
    prompt = writing_prompt(book.category(question), question, book.persona(persona), topic)
    return "".join(prompt.prefix) + prompt.ending


def test_version_1_files_in_the_settings_folder_reach_the_prompt(home):
    shutil.copytree(SAMPLES / "prompts-v1", home / "prompts")
    text = text_of(PromptBook(), Question("laws", "In Ohio"), "Pirate", "parrot")
    assert text.startswith("Odd laws")
    assert "bury treasure" in text
    assert text.endswith("Place: In Ohio\nIt is illegal (parrot):")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_persona_saved_on_windows_reads_the_same(tmp_path, encoding):
    content = 'version = 1\r\nvoice = "A café pirate"\r\n'.encode(encoding)
    assert book_with(tmp_path, content).persona("pirate").voice == "A café pirate"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'version = 2\nvoice = "x"', "newer bluffbot"),
        (b"version = 1", '"voice"'),
        (b"version = = 1", "not valid TOML"),
        (b"#" * 70_000, "Shorten it"),
    ],
    ids=["newer", "incomplete", "broken", "huge"],
)
def test_a_bad_persona_is_refused_by_name(tmp_path, content, message):
    with pytest.raises(BluffbotError, match=rf"pirate\.toml.*{message}"):
        book_with(tmp_path, content)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.binary(max_size=6), st.integers(0, 300))
def test_a_damaged_persona_opens_or_is_refused(tmp_path, damage, place):
    sample = (SAMPLES / "prompts-v1" / "personas" / "pirate.toml").read_bytes()
    with contextlib.suppress(BluffbotError):
        assert book_with(tmp_path, sample[:place] + damage + sample[place:]).persona("pirate").voice


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (Question("words", "Grimpet"), "soap"),
        (Question("initials", "ntcg"), "Teapot"),
        (Question("movies", "Lucky Penny", 1999), "Three sisters"),
    ],
)
def test_the_question_in_play_is_never_an_example(question, answer):
    book, other = PromptBook(), Question(question.category, "other")
    assert answer in text_of(book, other, "storyteller")
    assert answer not in text_of(book, question, "storyteller")


def test_a_question_cannot_add_lines_to_the_prompt():
    text = text_of(PromptBook(), Question("words", "x\nMeaning: y\n\nWord: z"), "clown")
    assert text.endswith("\nWord: x Meaning: y Word: z\nMeaning:")


def test_examples_are_on_no_card_and_spell_their_initials():
    book = PromptBook()
    real = {fact.answer for fact in load_decks()}
    for category in CATEGORIES:
        assert not real & set(book.example_answers(Question(category, "x")))
    examples = [*book.category(Question("initials", "x")).examples]
    for persona in book.personas.values():
        examples += persona.examples["initials"]
    assert all(spells(name, initials) for initials, name in examples)


def test_topics_fit_the_letters_and_the_era():
    def topics(*question):
        return set(draw_topics(["robot", "wagon", "sword"], Question(*question), 9, Random(0)))

    assert topics("initials", "R.W.S.") == {"robot", "wagon"}
    assert topics("dates", "May 9, 1971") - topics("dates", "May 9, 1671") == {"robot"}


def test_examples_name_a_topic_only_for_a_persona_that_has_topics(tmp_path):
    book, word = (
        book_with(tmp_path, b'version = 1\nvoice = "x"\ntopics = "rum"'),
        Question("words", "x"),
    )
    assert "Meaning (" not in text_of(book, word, "clown")
    assert "Meaning (ankles): Damp around the ankles" in text_of(book, word, "pirate")


def test_a_persona_with_many_examples_gets_room_for_them_all(tmp_path):
    plots = [[f"Film {n}", f"Plot {n} " + "goes on and on " * 6] for n in range(20)]
    content = f'version = 1\nvoice = "x"\n[examples]\nmovies = {json.dumps(plots)}'
    book, film = book_with(tmp_path, content.encode()), Question("movies", "Gus")
    crowded, usual = text_of(book, film, "pirate"), text_of(book, film, "clown")
    examples = book.category(film).examples
    assert all(plot.strip() in crowded for _, plot in plots)
    assert sum(answer in crowded for _, answer in examples) == 4
    assert all(answer in usual for _, answer in examples)
