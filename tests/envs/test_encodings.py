import hashlib
import itertools
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cooncan
import cooncan.testing
import milesolver
from tests.envs.games import PRESETS, eager, encoding_of, under, under_all_rules, walk


def paths(view, actions=()):
    """Every way to a whole move, as `(actions, move)`."""
    draft = encoding_of(view.rules).draft(view, actions)
    assert draft.legal_actions(), f"a dead end after {actions} in {view}"
    assert np.flatnonzero(draft.mask()).tolist() == draft.legal_actions()
    for action in draft.legal_actions():
        if (move := draft.move(action)) is None:
            yield from paths(view, (*actions, action))
        else:
            yield (*actions, action), move


def names_for(state, move):
    """The actions of a move, worked out from the words of the manual."""
    if isinstance(state, cooncan.State):
        melds = [f"meld {meld}" for meld in move.melds if meld not in state.melds[state.to_move]]
        card, places = move.card, state.rules.players
    else:
        melds, card, places = [], None if move.kind == "coup_fourre" else move.card, len(state.cars)
    target = None if move.target is None else f"@+{(move.target - state.to_move) % places}"
    return melds, " ".join(str(word) for word in (move.kind, card, target) if word is not None)


def check_paths(state):
    names = encoding_of(state.rules).action_names(state.rules)
    found = [([names[action] for action in actions], move) for actions, move in paths(state.view(state.to_move))]
    expected = []
    for move in state.legal_moves():
        melds, closing = names_for(state, move)
        expected += [([*order, closing], move) for order in itertools.permutations(melds)]
    assert sorted(found, key=str) == sorted(expected, key=str)


@under_all_rules
def test_actions_reach_the_legal_moves_and_no_others(rules):
    for seed in range(3):
        for state, actions, action in walk(rules, seed, eager(seed)):
            if action is not None and not actions:
                check_paths(state)


@given(st.sampled_from([cooncan.STANDARD, cooncan.mexican(4)]).flatmap(cooncan.testing.states))
def test_actions_reach_the_moves_of_rare_positions(state):
    if not state.is_over:
        check_paths(state)


def facing(hand, melds, upcard, phase="drawn"):
    view = cooncan.View.from_table(hand, [melds, "JH QH KH"], upcard, phase=phase, dead="")
    return view.sample(0)


@pytest.mark.parametrize("phase", ["drawn", "offered"])
@pytest.mark.parametrize(
    ("hand", "melds", "upcard"),
    [
        ("AC 2C 3C 4C 5C 6C 7C JC QC KC", "", "KD"),
        ("7H", "AC 2C 3C / 4C 5C 6C / 7C JC QC", "KC"),
        ("4D 4H 7H", "AC 2C 3C 4C 5C 6C 7C", "4S"),
        ("AC AD AH 2C 2D 2H 3C 3D 3H 3S", "", "2S"),
        ("3S", "AC AD AH / 2C 2D 2H / 3C 3D 3H", "AS"),
    ],
)
def test_actions_split_join_and_recast_melds(hand, melds, upcard, phase):
    check_paths(facing(hand, melds, upcard, phase))


def test_meld_numbers_follow_the_manual():
    ranks, suits = "A234567JQK", "CDHS"
    runs = [
        [rank + suit for rank in ranks[low:high]] for suit in suits for low in range(8) for high in range(low + 3, 11)
    ]
    sets = [[rank + suit for suit in suits if suit != missing] for rank in ranks for missing in [*suits, None]]
    names = encoding_of(cooncan.STANDARD).action_names(cooncan.STANDARD)
    assert names[:194] == tuple("meld " + " ".join(meld) for meld in runs + sets)


def flags(chosen, among):
    return [int(item in chosen) for item in among]


def card_flags(cards):
    return flags(set(map(int, cards)), range(40))


def table_planes(melds):
    runs = [list(meld) for meld in melds if len({card.suit for card in meld}) == 1]
    return card_flags(itertools.chain(*melds)), card_flags(card for run in runs for card in run[1:])


def conquian_fields(state, view, begun):
    seats = [(view.seat + steps) % view.rules.players for steps in range(view.rules.players)]
    gifts = [move.card for seat, move in view.history if move.kind == "give" and seat == view.seat]
    holder = view.seat if view.phase == "exchange" else seats[1]
    laid, laid_links = table_planes([cooncan.CardSet(name.removeprefix("meld ")) for name in begun])
    fields = {
        "hand": card_flags(view.hand),
        "upcard": card_flags([] if view.upcard is None else [view.upcard]),
        "dead": card_flags(view.dead),
        "given": card_flags(gift for gift in gifts if gift in state.hands[holder]),
        "laid": laid,
        "laid_links": laid_links,
        "phase": flags([view.phase], ["exchange", "drawn", "offered", "forced", "over"]),
        "stock_size": [view.stock_size],
    }
    for steps, seat in enumerate(seats):
        fields[f"table_{steps}"], fields[f"links_{steps}"] = table_planes(view.melds[seat])
        fields[f"hand_size_{steps}"] = [view.hand_sizes[seat]]
        for name, who in {"to_move": view.to_move, "giver": view.giver, "leader": 0, "winner": state.winner}.items():
            fields[f"{name}_{steps}"] = [int(seat == who)]
    return fields


CARDS = [
    *("25", "50", "75", "100", "200", "gas", "spare_tire", "repairs", "end_of_limit", "roll"),
    *("extra_tank", "puncture_proof", "driving_ace", "right_of_way"),
    *("out_of_gas", "flat_tire", "accident", "speed_limit", "stop"),
]


def counts(cards):
    names = list(map(str, cards))
    return [names.count(card) for card in CARDS]


def mille_fields(state, view, begun):
    rules, sides = view.rules, len(view.cars)
    seats = [(view.seat + steps) % rules.players for steps in range(rules.players)]
    padding = [0] * (6 - rules.players)
    turns = [(seat, move) for seat, move in view.history if move.kind in ("play", "discard")]
    attacker, hazard = (turns[-1][0], str(turns[-1][1].card)) if view.phase == "respond" else (None, None)
    fields = {
        "hand": counts(view.hand),
        "discards": counts(view.discards),
        "unseen": counts(itertools.chain(state.stock, *(state.hands[seat] for seat in seats[1:]))),
        "phase": flags([view.phase], ["play", "respond", "extend", "over"]),
        "hazard": flags([hazard], CARDS[14:]),
        "stock_size": [view.stock_size],
        "goal": [view.goal // 25],
        "turns_left": [min(rules.max_turns - len(turns), 255) if rules.reshuffle else 0],
        "hand_sizes": [view.hand_sizes[seat] for seat in seats] + padding,
        "to_move": flags([view.to_move], seats) + padding,
        "attacker": flags([attacker], seats) + padding,
    }
    for steps, side in enumerate(seat % sides for seat in seats[:sides]):
        car = view.cars[side]
        troubles = [car.status, "limited" if car.limited else None]
        block = {
            "miles": [car.miles // 25],
            "troubles": flags(troubles, ["out_of_gas", "flat_tire", "accident", "limited", "stopped"]),
            "safeties": counts(car.safeties)[10:14],
            "two_hundreds": [car.two_hundreds],
            "coups": [car.coups],
            "extended": [int(side == view.extended_by)],
            "winner": [int(side == state.winner)],
        }
        fields |= {f"{name}_{steps}": values for name, values in block.items()}
    if rules.draw_discard:
        fields |= {"drawing": [int(view.phase == "draw")], "top_discard": counts(view.discards[-1:])}
        fields |= {f"taken_{on}": counts(view.taken[(view.seat + on) % rules.players]) for on in range(rules.players)}
    return fields


@under_all_rules
def test_an_observation_says_what_the_manual_says(rules):
    encoding = encoding_of(rules)
    expect = conquian_fields if isinstance(rules, cooncan.Rules) else mille_fields
    most = [field.most for field in encoding.fields(rules) for _ in range(field.size)]
    for seed in range(2):
        for step, (state, actions, _) in enumerate(walk(rules, seed, eager(seed))):
            for seat in {step % rules.players, state.winner or 0 if state.is_over else state.to_move}:
                begun = actions if seat == state.to_move else ()
                draft = encoding.draft(state.view(seat), begun)
                row = list(draft.observation())
                expected = expect(state, state.view(seat), [encoding.action_names(rules)[action] for action in begun])
                assert {name: row[part] for name, part in encoding.slices(rules).items()} == expected
                assert row == list(itertools.chain(*expected.values()))
                assert np.less_equal(row, most).all()
                assert any(draft.mask()) == (seat == state.to_move)


PINS = [
    *("2ff5af09feb5", "8e620f9afa4e", "07294741d366", "d9d9f40756a9"),
    *("86b34209b8c1", "b5c939c4fb41", "04bab994dea7", "583dc3dc431f", "51c07480f63a"),
]


@under(PRESETS)
def test_encoding_1_never_changes(rules):
    """Trained policies depend on every byte. A change needs a new version, beside this one."""
    encoding = encoding_of(rules)
    digest = hashlib.sha256("\n".join([*encoding.action_names(rules), *encoding.slices(rules)]).encode())
    picks = itertools.cycle([0, 0, -1, 0, 0, 7, 0])
    for seed in range(12):
        for state, actions, _ in walk(rules, seed, lambda legal: legal[next(picks) % len(legal)]):
            draft = encoding.draft(state.view(state.to_move or 0), actions)
            digest.update(draft.observation() + draft.mask())
    assert digest.hexdigest()[:12] == PINS[PRESETS.index(rules)]


def test_the_core_refuses_actions_that_begin_no_move():
    for state in (cooncan.State.deal(1), milesolver.State.deal(1)):
        draft, view = encoding_of(state.rules).draft, state.view(0)
        for action in (-1, 10**6, draft(view).legal_actions()[-1]):
            with pytest.raises(cooncan.IllegalMoveError, match="does not begin a move"):
                draft(view, (action,))
        with pytest.raises(cooncan.IllegalMoveError, match="not legal"):
            draft(state.view(1)).move(draft(view).legal_actions()[0])


def test_the_manual_places_each_field():
    manual = (Path(__file__).parents[2] / "docs" / "environments.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| (\d+) \| (\d+) \| `(\w+)` \|", manual, re.MULTILINE)
    assert listed == [
        (str(part.start), str(part.stop - part.start), name)
        for rules in (cooncan.STANDARD, milesolver.THOUSAND_MILER)
        for name, part in encoding_of(rules).slices(rules).items()
        if not name.endswith("_1")
    ]
