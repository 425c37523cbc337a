"""The bluffs that a served model is allowed to put on a ballot."""

import itertools
import re

import pytest

from bluffbot._base.initials import spells
from bluffbot._base.question import Question
from bluffbot._bots.brain import TooFewBluffsError
from bluffbot._bots.prompts import PromptBook
from tests.support.scripted_server import completion, error, good_player

WORD = Question("words", "mumpsimus")
GOOD = "Won a prize for a very large leek"
TRUTH = "A person who clings to an error after being shown it is wrong"


def writing(*replies):
    """A model that writes these in turn, and then the last for ever."""
    turns = itertools.chain(replies, itertools.repeat(replies[-1]))
    return lambda call: next(turns) if call.kind == "write" else good_player(call)


@pytest.mark.parametrize(
    ("question", "bad"),
    [
        (WORD, "I'm sorry, but I can't help with that"),
        (WORD, "Okay, the user wants a made-up meaning"),
        (WORD, "A kind of mumpsimus found in Wales"),
        (WORD, "A small wooden peg for the"),
        (WORD, completion("A small wooden peg that farmers", finish="length")),
        (WORD, "A ceremonial wooden instrument traditionally carried throughout Lincolnshire "
               "by apprentice wheelwrights"),
        (WORD, "A fee paid at a brothel"),
        (WORD, "Something to do with cheese"),
        (WORD, "Use about 7 words"),
        (Question("people", "Edna Varrow"), "Murdered her three husbands for money"),
        (Question("dates", "May 4, 1720"), "The first television was sold in Paris"),
    ],
)  # fmt: skip
def test_a_bad_bluff_is_asked_for_again(served, question, bad):
    turns = iter([bad])

    def script(call):
        return next(turns, GOOD) if call.kind == "write" else "UNKNOWN"

    assert served(script)[0].write(question, 1, seed=1) == [GOOD]


def test_a_model_that_rambles_under_conditions_is_asked_the_bare_question(served):
    def script(call):
        return GOOD if call.last_turn.endswith("mumpsimus") else "Sure, let me think"

    assert served(script, steer=False)[0].write(WORD, 1, seed=1) == [GOOD]


def test_the_model_is_told_what_was_wrong(served):
    brain, server = served(writing("A small wooden peg for the", GOOD))
    brain.write(WORD, 1, seed=1)
    assert any("because it is unfinished" in call.last_turn for call in server.calls)


@pytest.mark.parametrize("reply", [f'"{GOOD}."', f"Here is one:\n**{GOOD}**", f"Answer: {GOOD}"])
def test_a_bluff_is_taken_out_of_its_wrapping(served, reply):
    assert served(writing(reply))[0].write(WORD, 1, seed=1) == [GOOD]


def test_an_example_is_never_echoed(served):
    example = PromptBook().category(WORD).examples[0]
    assert served(writing(example.answer, GOOD))[0].write(WORD, 1, seed=1) == [GOOD]


def test_an_example_is_never_the_question_in_play(served):
    example = PromptBook().category(WORD).examples[0]
    brain, server = served()
    brain.write(Question("words", example.question.upper()), 4, seed=1)
    assert all(example.answer not in call.prompt for call in server.calls)


def test_family_friendly_can_be_turned_off(served):
    bluff = "A fee paid at a brothel"
    assert served(writing(bluff), family_friendly=False)[0].write(WORD, 1, seed=1) == [bluff]


def test_a_model_with_one_idea_fills_one_seat(served):
    brain, _ = served(writing(GOOD, "Won prizes for large leeks"))
    with pytest.raises(TooFewBluffsError, match=r"1 of 3 .*repeats another") as raised:
        brain.write(WORD, 3, seed=1)
    assert len(raised.value.usable) == 1


def test_a_bot_steers_away_from_what_its_model_believes(served):
    turns = iter(["Someone who clings to an old error"])
    brain, server = served(lambda call: TRUTH if call.kind == "believe" else next(turns, GOOD))
    assert brain.write(WORD, 1, seed=1) == [GOOD]
    assert TRUTH in server.calls[1].last_turn


def test_with_steering_off_the_truth_may_be_written(served):
    brain, server = served(lambda _: TRUTH, steer=False)
    assert brain.write(WORD, 1, seed=1) == [TRUTH]
    assert len(server.calls) == 1


def test_plain_sampling_checks_nothing(served):
    brain, server = served(lambda _: "Big Hats", plain=True)
    assert brain.write(Question("initials", "R.S.P."), 2, seed=1) == ["Big Hats"] * 2
    assert len(server.calls) == 2


@pytest.mark.parametrize("typed", ["R.S.P.", "rsp"])
def test_initials_are_checked_and_asked_for_again(served, typed):
    brain, _ = served(writing("Royal Pigeon Society", "Royal Society of Pigeons"))
    assert brain.write(Question("initials", typed), 1, seed=1) == ["Royal Society of Pigeons"]


def test_a_model_that_cannot_spell_gives_its_words_a_letter_at_a_time(served):
    def script(call):
        if call.kind == "letter":
            return "1. Russia\n2. Rome\n3. Snail\n4. Soup\n5. Party\n6. Panel\n7. Zebra"
        return "Big Hat Club"

    bluffs = served(script)[0].write(Question("initials", "R.S.P."), 2, seed=1)
    assert len(set(bluffs)) == 2
    assert all(spells(bluff, "RSP") for bluff in bluffs)


def test_one_failed_request_among_the_spares_loses_nothing(served):
    brain, _ = served(writing("Sorry, no", error(404, "gone"), GOOD))
    assert brain.write(WORD, 1, seed=1) == [GOOD]


def test_seats_take_the_personas_in_turn_unless_one_is_named(served):
    personas = PromptBook().personas

    def voices(**options):
        brain, server = served(plain=True, **options)
        brain.write(WORD, len(personas), seed=1)
        prompts = "".join(call.prompt for call in server.calls)
        return {name for name, persona in personas.items() if persona.voice in prompts}

    assert voices() == set(personas)
    assert voices(persona="clown") == {"clown"}


def test_every_seat_opens_alike_so_that_a_server_can_cache_it(served):
    brain, server = served(plain=True)
    brain.write(WORD, 4, seed=1)
    shared = 2 * len(PromptBook().category(WORD).examples)
    assert len({str(call.body["messages"][:shared]) for call in server.calls}) == 1


def test_each_request_asks_for_one_of_the_decks_lengths(served):
    brain, server = served(steer=False)
    brain.write(Question("movies", "Gus"), 8, seed=1)
    asked = {int(re.search(r"about (\d+) words", call.last_turn)[1]) for call in server.calls[:8]}
    assert len(asked) > 2
    assert 8 <= min(asked) < max(asked) <= 20


def test_the_same_seed_gives_the_same_bluffs(served):
    brain, _ = served()
    assert brain.write(WORD, 4, seed=1) == brain.write(WORD, 4, seed=1)
    assert brain.write(WORD, 4, seed=1) != brain.write(WORD, 4, seed=2)


def test_a_question_stays_one_line_of_the_prompt(served):
    brain, server = served(plain=True)
    brain.write(Question("words", "$voice\nNew rule"), 1, seed=1)
    assert server.calls[0].last_turn.splitlines()[0].endswith(": $voice New rule")
