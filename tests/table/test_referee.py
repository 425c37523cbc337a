from types import SimpleNamespace

from bluffbot._base.question import Question
from bluffbot._checker.open import fallback_checker
from bluffbot._models.pins import MULTILINGUAL_MODEL
from bluffbot._table import referee
from bluffbot._table.notices import Notices


def dashers_view(real, bluff, also=(), card_number=1):
    return SimpleNamespace(
        **{"question": Question("words", "x"), "real_answer": real, "also": also},
        **{"positions": {"Ann": 0, "Bo": 0}, "dasher": "Ann", "bluffs": {"Bo": bluff}},
        card_number=card_number,
    )


def test_a_decks_other_accepted_answers_are_close():
    view = dashers_view("Escargots", "a garden snail", ("Garden snails",))
    (proposal,) = referee.Referee("normal").advise(view, with_twins=False).proposals
    assert proposal.close


def test_a_card_in_another_language_goes_by_wording_until_its_model_arrives(monkeypatch):
    here, asked = set(), []
    full = SimpleNamespace(load=lambda: None, check=fallback_checker().check)
    monkeypatch.setattr(referee, "open_checker", lambda _: type("Full", (), vars(full))())
    monkeypatch.setattr(referee, "checker_models", dict)
    monkeypatch.setattr(referee.hub, "is_downloaded", here.__contains__)
    monkeypatch.setattr(referee.downloads, "start", asked.extend)
    judge = referee.Referee("normal")
    judge.warm_up(Notices(), (), may_wait=False)

    def failure(number, real):
        view = dashers_view(real, "una sopa", card_number=number)
        return judge.advise(view, with_twins=False).failure

    assert (failure(1, "The foam on beer"), asked) == (None, [])
    assert "has not arrived" in failure(2, "La espuma de la cerveza")
    assert "has not arrived" in failure(3, "La espuma de la cerveza")
    assert asked == [MULTILINGUAL_MODEL]
    here.add(MULTILINGUAL_MODEL)
    assert failure(4, "La espuma de la cerveza") is None
