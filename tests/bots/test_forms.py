import math
import shutil
import statistics
from pathlib import Path
from random import Random

import pytest

from bluffbot._base.categories import CATEGORIES
from bluffbot._base.errors import BluffbotError
from bluffbot._base.question import Question
from bluffbot._bots.forms import Form, draw_form
from bluffbot._bots.prompts import PromptBook
from bluffbot._deck.load import load_decks
from bluffbot._lab.questions import in_split

SAMPLES = Path(__file__).parent.parent / "samples"
HEAD = 'version = 1\nintro = "x"\nquestion_label = "Q"\nanswer_label = "A"\nexamples = []\n'


def drawn(book, question, count=600):
    category, rng = book.category(question), Random(0)
    return [draw_form(category, question, rng) for _ in range(count)]


def book_with(folder, lines):
    (folder / "categories").mkdir()
    (folder / "categories" / "laws.toml").write_text(HEAD + lines, encoding="utf-8")
    return PromptBook(folder)


@pytest.mark.parametrize("category", CATEGORIES)
def test_the_lengths_are_those_of_the_deck(category):
    facts = in_split(load_decks(), "tuning")
    real = [math.log(len(fact.answer)) for fact in facts if fact.question.category == category]
    aimed = [math.log(form.length) for form in drawn(PromptBook(), Question(category, "x"))]
    spread = statistics.stdev(real)
    assert statistics.mean(aimed) == pytest.approx(statistics.mean(real), abs=0.4 * spread)
    assert statistics.stdev(aimed) == pytest.approx(spread, rel=0.35)


def test_a_category_of_your_own_gives_its_lengths_and_openings(home):
    shutil.copytree(SAMPLES / "prompts-v1", home / "prompts")
    forms = drawn(PromptBook(), Question("laws", "In Ohio"))
    assert set(forms) == {Form(("To",), 25), Form(("To",), 40)}


def test_a_category_of_your_own_can_give_whole_forms(tmp_path):
    book = book_with(tmp_path, 'forms = [["other", 30, 5, 3.5, ",9"]]\nother_openings = "Élan"')
    assert set(drawn(book, Question("laws", "x"))) == {Form(("Élan",), 30)}


@pytest.mark.parametrize(
    ("line", "place"),
    [
        ('forms = [["A", 30]]', "forms.0.2"),
        ('forms = [["A", 0, 5, 3, ""]]', "forms.0.1"),
        ('forms = [["A", 30, nan, 3, ""]]', "forms.0.2"),
        ('forms = [["A", 30, 5, 3, "?"]]', "forms.0.4"),
        ('other_openings = "Sold (bought"', "other_openings.1"),
    ],
)
def test_a_bad_form_is_refused_by_its_place(tmp_path, line, place):
    with pytest.raises(BluffbotError, match=rf'laws\.toml, "{place}"'):
        book_with(tmp_path, line)


def test_an_opening_fits_the_era():
    def openings(date):
        return {
            word for form in drawn(PromptBook(), Question("dates", date)) for word in form.openings
        }

    assert "Texas" in openings("May 9, 1971") - openings("May 9, 1371")
