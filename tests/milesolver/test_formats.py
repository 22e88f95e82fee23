import json
import pickle
import random
from pathlib import Path

import pytest

from milesolver import PositionError, Rules, Series, State, View, bot, mille_bornes, perft
from milesolver.testing import plain
from tests.milesolver.tables import BOXED, PRESETS, every_preset, names, played_hand, position, rolling

DATA = Path(__file__).parent / "data"
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    3,
    7,
    700,
    1000,
    2**70,
    1.5,
    "",
    "stop",
    "right_of_way",
    "over",
    "respond",
    [],
    {},
]


@every_preset
def test_every_phase_round_trips(rules):
    hand = played_hand(1, rules)
    for state in [*hand[::9], *(state for state in hand if state.phase != "play")]:
        for copy in (State.from_json(state.to_json()), pickle.loads(pickle.dumps(state))):
            assert (copy, hash(copy), plain(copy)) == (state, hash(state), plain(state))
        view = state.view(1)
        assert View.from_json(view.to_json()).to_json() == pickle.loads(pickle.dumps(view)).to_json() == view.to_json()


def test_equality_ignores_the_history():
    state = position("25, 50", "")
    one, two = state.play("play 25").play("play 50"), state.play("play 50").play("play 25")
    assert one == two != state
    assert one.history != two.history


def test_a_long_history_is_stored_and_freed():
    state = State.deal(1, Rules(max_turns=100_000))
    while not state.is_over:
        state = state.play(state.legal_moves()[-1])
    assert len(State.from_json(state.to_json()).history) == 100_000


def test_files_of_version_1_still_open():
    state = State.from_json((DATA / "state-1.json").read_text())
    assert (state.phase, names(state.legal_moves())) == ("respond", ["coup_fourre right_of_way", "pass"])
    assert View.from_json((DATA / "view-1.json").read_text()) == state.view(1)
    assert Series.from_json((DATA / "series-1.json").read_text()) == Series(
        mille_bornes(3), totals=(1200, 350, 2025), hands_played=2
    )


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"version": 5}, "reads up to 4"),
        ({"format": "milesolver view"}, "not a milesolver state"),
        ({"phase": "over", "to_move": None}, "could go on"),
        ({"phase": "extend"}, "phase extend needs"),
        ({"phase": "respond", "attack": {"seat": 1, "hazard": "accident"}}, "does not have the hazard"),
        ({"drawn": "200"}, "drawn card"),
        ({"seed": 5}, "in quotes"),
        ({"history": [[2, "pass"]]}, "seat in the history"),
    ],
)
def test_a_stored_state_is_checked(changes, reason):
    with pytest.raises(PositionError, match=reason):
        State.from_json(json.dumps(json.loads(position("25", "50").to_json()) | changes))


def spoil(value, chance):
    """Change one leaf or branch of a JSON value."""
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if value[key] and isinstance(value[key], dict | list) and chance.random() < 0.8:
        spoil(value[key], chance)
    else:
        value[key] = chance.choice(ODD_VALUES)


def test_damaged_json_is_refused_or_works():
    chance, opened = random.Random(1), 0
    states = [state for rules in PRESETS for state in played_hand(1, rules)[-40::3]]
    states.append(position("100", "25", cars=[rolling(600), rolling()], rules=BOXED).play("play 100"))
    for _ in range(1500):
        value = chance.choice(states)
        value = chance.choice([value, value.view(0)])
        fields = json.loads(value.to_json())
        fields |= {"history": fields["history"][-2:], "version": 1}  # with no events to give the damage away
        fields = {name: field for name, field in fields.items() if name not in ("start", "events")}
        spoil(fields, chance)
        try:
            found = type(value).from_json(json.dumps(fields))
        except ValueError:
            continue
        opened += 1
        state = found.sample(1) if isinstance(found, View) else found
        assert perft(state, 1) == len(state.legal_moves())
        while not state.is_over:
            state = state.play(bot("greedy", 0)(state.view(state.to_move)))
        assert State.from_json(state.to_json()) == state
    assert 50 < opened < 750
