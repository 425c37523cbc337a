import pytest

from bluffbot._game.rules import Rules
from bluffbot._game.state import State


def test_a_replaced_state_differs_in_the_named_fields_alone():
    state = State(Rules(), ("Ann", "Bo"), {"Ann": 0, "Bo": 0}, "Ann")
    changed = state._replace(round=5, dasher="Bo")
    assert type(changed) is State
    assert changed._asdict() == state._asdict() | {"round": 5, "dasher": "Bo"}
    assert (state.round, state.dasher) == (1, "Ann")
    with pytest.raises(KeyError, match="rounds"):
        state._replace(rounds=5)
