import pytest

from bluffbot._base.question import Question
from bluffbot._base.years import as_written, year_of
from bluffbot._bots.taste import is_out_of_era
from bluffbot._deck.dates import read_date
from bluffbot._deck.load import load_decks


@pytest.mark.parametrize(
    ("text", "year"),
    [
        ("March 4, 1902", 1902),
        ("July 20, 802", 802),
        ("August 24, 79 AD", 79),
        ("24 August AD 79", 79),
        ("March 15, 44 BC", -44),
        ("September 12, 490 b.c.e.", -490),
        ("3 maja 1791 r.", 1791),
        ("The BBC's Christmas of 1987", 1987),
        ("Christmas Eve", None),
        ("March 15", None),
    ],
)
def test_a_date_shows_its_year(text, year):
    assert year_of(Question("dates", text)) == year
    assert year_of(Question("movies", text, 1950)) is None


@pytest.mark.parametrize("year", [-490, -44, 79, 802, 1902])
def test_a_year_reads_back_as_it_is_written(year):
    text = f"March 15, {as_written(year)}"
    assert year_of(Question("dates", text)) == read_date(text).year == year


@pytest.mark.parametrize("date", ["March 15, 44 BC", "May 2, 490 BC", "August 24, 79 AD"])
def test_an_ancient_date_has_pharaohs_and_no_telephones(date):
    assert is_out_of_era("The first telephone rang", Question("dates", date))
    assert not is_out_of_era("A pharaoh lost his sandal", Question("dates", date))


@pytest.mark.parametrize(
    ("date", "bluff"),
    [
        ("March 15, 44 BC", "A senator was late for the Senate"),
        ("May 2, 490 BC", "A runner from Marathon got lost"),
        ("August 24, 79 AD", "A camel train was raced round the Circus Maximus"),
        ("April 13, 1314", "The king railed against football"),
        ("June 1, 1565", "A ship's pilot mistook Florida for a whale"),
        ("June 1, 1662", "Scientists tried to train a flea"),
        ("June 1, 1752", "The president of a college got an electric shock"),
        ("September 5, 1774", "The Congress lost its only pen"),
    ],
)
def test_what_was_already_there_fits_its_era(date, bluff):
    assert not is_out_of_era(bluff, Question("dates", date))


@pytest.mark.parametrize(
    "bluff", ["A train was late", "A pilot fell asleep", "A monk tried to train a robot"]
)
def test_a_modern_sense_is_still_out_of_place(bluff):
    assert is_out_of_era(bluff, Question("dates", "June 1, 1565"))


def test_no_real_event_is_out_of_its_era():
    assert [fact.id for fact in load_decks() if is_out_of_era(fact.answer, fact.question)] == []
