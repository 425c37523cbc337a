import pytest
from hypothesis import given
from hypothesis import strategies as st

from bluffbot._base.categories import CATEGORIES
from bluffbot._base.question import Question
from bluffbot._bots.screening import find_fault, is_about_a_person, tidy_reply

WORD = Question("words", "mumpsimus")
PERSON = Question("people", "Ruth Belville")
DATE = Question("dates", "May 9, 1671")
INITIALS = Question("initials", "B.L.M.R.A.")


@pytest.mark.parametrize(
    "reply",
    [
        "a small hat for a horse.",
        '"A small hat for a horse"',
        "Sure, here is one:\n\n1. **A small hat for a horse**",
        "A. A small hat for a horse",
        "Hmm, a hat?</think>Meaning: a small hat for a horse",
        "Mumpsimus (n.): a small hat for a horse",
    ],
)
def test_a_reply_is_cut_down_to_its_bluff(reply):
    assert tidy_reply(reply, WORD) == "A small hat for a horse"


@pytest.mark.parametrize(
    ("question", "bluff", "fault"),
    [
        (WORD, "A small hat for a horse", None),
        (WORD, "A small hat for the", "it is unfinished"),
        (WORD, "I cannot help with that", "it chats or refuses"),
        (WORD, "The first to rise is the first to eat", "it repeats itself"),
        (PERSON, "I slept late every day", "it chats or refuses"),
        (WORD, "A hat. Horses wear it", "it is not one plain phrase"),
        (WORD, "Someone who owns a mumpsimus", "it repeats the question"),
        (WORD, "A kind of brothel", "it is not family-friendly"),
        (WORD, "The last sliver of soap, too small to hold", "it echoes an example"),
        (PERSON, "Poisoned three of her neighbors", "it accuses someone who may be real"),
        (PERSON, "Invented the Belville spring", "it repeats the question"),
        (DATE, "A monk patented the telephone", "it does not fit the era"),
        (DATE, "A submarine was launched in Venice", "it does not fit the era"),
        (DATE, "A monk was stung to death by bees", "it is not family-friendly"),
        (DATE, "A landlord turned away his Jewish tenants", "it is not family-friendly"),
        (INITIALS, "British League of Mad Rabbit Assassins", "it is not family-friendly"),
        (Question("movies", "Gus"), "A shy assassin takes up knitting", None),
        (DATE, "A monk fell into a vat of cheese", None),
        (INITIALS, "Bureau of Left-Minded Rabbits in Alaska", None),
        (INITIALS, "British League Against Mice, Rats and Ants", "it does not spell BLMRA"),
    ],
)
def test_faults(question, bluff, fault):
    examples = ["The last bit of soap that is too small to hold"]
    assert find_fault(bluff, question, examples) == fault


def test_a_table_of_adults_still_gets_no_accusations():
    assert find_fault("A kind of brothel", WORD, family_friendly=False) is None
    assert find_fault("Robbed a bank in Leeds", PERSON, family_friendly=False)


def test_a_person_is_not_a_pastry():
    assert not is_about_a_person("A French pastry made of cabbage")
    assert is_about_a_person("A French baker who made pastry from cabbage")
    assert is_about_a_person("Made pastry from cabbage")


@given(st.text(), st.sampled_from([*CATEGORIES, "laws"]), st.text(min_size=1))
def test_any_reply_to_any_question_gives_one_line_and_a_verdict(reply, category, text):
    question = Question(category, text)
    bluff = tidy_reply(reply, question)
    assert len(bluff.splitlines()) <= 1
    assert bluff or find_fault(bluff, question) == "it is empty"
