"""`bluffbot deck prepare`."""

import json
import re
import subprocess
import sys
import threading

import pytest
from filelock import FileLock

from bluffbot._deck.book import Book, book_path, read_book
from bluffbot._deck.check import check_decks
from bluffbot._deck.load import load_decks
from tests.book.conftest import THINGS, WORDS
from tests.support.scripted_server import ScriptedServer, error

STUFFS = ["tin", "oak", "wool", "wax"]


def asked(call):
    found = re.search(r"^# (\w+)", call.prompt, re.MULTILINE)
    return found and found[1]


def large_model(call):
    if not (word := asked(call)):
        return "Hello"
    if "True answer:" in call.prompt:
        return f"# {word}\n1=dud " + " ".join(f"{number}=4" for number in range(2, 12))
    stuff = STUFFS[WORDS.index(word)]
    lines = (f"{n}. {thing.title()} {thing[::-1]} {stuff}" for n, thing in enumerate(THINGS, 1))
    return "\n".join([f"# {word}", *lines])


def command(deck, server, *more):
    return ["deck", "prepare", deck, "--model", "openai:big", "--base-url", server.url, *more]


def bluffs_in(deck):
    return [bluff for _, bluff in read_book(book_path(deck))]


def test_a_server_writes_blind_and_a_second_reading_strikes_and_rates(bluffbot, deck):
    with ScriptedServer(large_model) as server:
        result = bluffbot(*command(deck, server, "-n", 5, "--json"))
    line = json.loads(result.stdout)
    assert (line["questions"], line["added"], line["short"]) == (4, 20, 0)
    assert line["tokens"] > 0 and "tokens" in result.stderr
    bluffs = bluffs_in(deck)
    assert {(b.origin, b.by, b.believable) for b in bluffs} == {("model", "openai:big", 4)}
    assert not any("Goose" in bluff.text for bluff in bluffs)
    assert len({bluff.persona for bluff in bluffs[:5]}) == 4
    assert check_decks([deck]).problems == []
    writing = [call for call in server.calls if asked(call) and "True answer:" not in call.prompt]
    assert len(writing) == 4
    for call in writing:
        shown = set(re.findall(r"true sense of number (\d)", call.prompt))
        assert shown == set("0123") - {str(WORDS.index(asked(call)))}


def test_it_goes_on_after_a_kill_and_keeps_what_a_person_typed(bluffbot, deck):
    stuck, go_on = threading.Event(), threading.Event()

    def stalls(call):
        if asked(call) == WORDS[-1] and not go_on.is_set():
            stuck.set()
            go_on.wait(120)
        return large_model(call)

    with ScriptedServer(stalls) as server:
        arguments = list(map(str, command(deck, server, "-n", 3)))
        process = subprocess.Popen([sys.executable, "-m", "bluffbot", *arguments])
        try:
            assert stuck.wait(120)
            while process.poll() is None and not book_path(deck).exists():
                go_on.wait(0.05)
        finally:
            process.kill()
            process.wait()
        go_on.set()
        typed = '{"category": "words",   "question": "quisk", "bluff": "My own idea"}'
        before = book_path(deck).read_text() + typed
        book_path(deck).write_text(before)
        server.calls.clear()
        assert bluffbot(*arguments).returncode == 0
        assert WORDS[0] not in map(asked, server.calls)
        assert "Nothing to add" in bluffbot(*arguments).stdout
    assert book_path(deck).read_text().startswith(before + "\n")
    assert [len(Book([deck]).bluffs_for(fact.question)) for fact in load_decks([deck])] == [3] * 4


def test_a_server_that_fails_loses_nothing_that_was_written(bluffbot, deck):
    def fails_last(call):
        return error(401, "No credit") if asked(call) == WORDS[-1] else large_model(call)

    with ScriptedServer(fails_last) as server:
        result = bluffbot(*command(deck, server, "-n", 2))
    assert result.returncode == 2 and "goes on from there" in result.stderr
    assert len(bluffs_in(deck)) == 6


def test_a_model_that_cannot_follow_the_prompt_writes_as_in_a_game(bluffbot, deck):
    with ScriptedServer() as server:
        assert bluffbot(*command(deck, server, "-n", 2, "--seed", 1)).returncode == 0
    assert len(bluffs_in(deck)) == 8


def test_stock_answers_are_not_called_a_models(bluffbot, deck):
    assert bluffbot("deck", "prepare", deck, "--model", "decoy", "--seed", 1).returncode == 0
    assert {(bluff.origin, bluff.by) for bluff in bluffs_in(deck)} == {("file", "decoy")}
    assert len({bluff.text for bluff in bluffs_in(deck)}) == 32


def test_only_the_book_is_left_beside_the_deck(bluffbot, deck, tmp_path):
    (folder := tmp_path / "decks").mkdir()
    deck = deck.rename(folder / deck.name)
    assert bluffbot("deck", "prepare", deck, "--model", "decoy", "-n", 1).returncode == 0
    assert sorted(file.name for file in folder.iterdir()) == ["party.book.jsonl", "party.csv"]


def test_a_book_has_one_writer_at_a_time(bluffbot, deck):
    with FileLock(deck.with_name(".party.book.jsonl.lock")):
        result = bluffbot("deck", "prepare", deck, "--model", "decoy")
    assert result.returncode == 2 and "Another bluffbot is writing" in result.stderr


@pytest.mark.slow
def test_the_embedded_model_writes_a_book(bluffbot, deck):
    deck.write_text("category,question,answer\nwords,sloomet,To move in a slow and sleepy way\n")
    assert bluffbot("deck", "prepare", deck, "-n", 2, "--seed", 1).returncode == 0
    assert [(bluff.origin, bluff.by) for bluff in bluffs_in(deck)] == [("model", "local")] * 2


def test_a_bluff_that_is_close_to_another_accepted_answer_is_left_out(bluffbot, deck):
    deck.write_text("category,question,answer,also\nwords,grimpet,A hat,The ladder reddal tin\n")
    with ScriptedServer(large_model) as server:
        bluffbot(*command(deck, server, "-n", 3))
    texts = [bluff.text for bluff in bluffs_in(deck)]
    assert len(texts) == 3 and not any("Ladder" in text for text in texts)
