"""The core and the reference, side by side."""

import json
import random
from collections import Counter
from itertools import chain, pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import milesolver
from milesolver import IllegalMoveError, Rules, State, perft, reference
from milesolver._text.notation import CARD_NAMES, HAZARDS, SAFETIES
from milesolver.testing import _lively_move, plain, positions, rule_sets, states
from tests.milesolver.tables import PRESETS, every_preset, played_hand

VECTORS = [json.loads(line) for line in (Path(__file__).parent / "data/perft.jsonl").read_text().splitlines()]
EVERY_MOVE = [
    *(f"discard {card}" for card in CARD_NAMES),
    *(f"play {card}" for card in CARD_NAMES if card not in HAZARDS),
    *(f"play {card} @{side}" for card in HAZARDS for side in range(4)),
    *(f"coup_fourre {card}" for card in SAFETIES),
    *("pass", "finish", "extend", "draw", "take"),
]
PRESET_NAMES = ("mille_bornes", "dujardin", "asmodee")
any_rules = st.sampled_from(PRESETS) | rule_sets()


def assert_same(core, twin):
    assert plain(core.legal_moves()) == twin.legal_moves()
    for name in ("phase", "to_move", "hands", "cars", "drawn", "taken", "goal", "winner", "returns"):
        assert plain(getattr(core, name)) == getattr(twin, name), name


class SideBySide(RuleBasedStateMachine):
    @initialize(rules=any_rules, seed=st.integers(0, 2**64 - 1))
    def deal(self, rules, seed):
        self.core, self.twin = State.deal(seed, rules), reference.State.deal(seed, rules)
        self.chance = random.Random(seed)
        self.deck = self.all_cards()
        assert self.deck.total() == (101 if rules.short_deck else 106)

    def all_cards(self):
        core = self.core
        return Counter(chain(*core.hands, core.stock, core.discards, core.played, *(car.safeties for car in core.cars)))

    def play(self, move):
        self.core, self.twin = self.core.play(move), self.twin.play(str(move))
        assert_same(self.core, self.twin)

    @rule(choice=st.integers(0, 20))
    def any_move(self, choice):
        if moves := self.core.legal_moves():
            self.play(moves[choice % len(moves)])

    @rule(count=st.sampled_from([20, 5, 40]))
    def race_on(self, count):
        for _ in range(count):
            if not self.core.is_over:
                self.play(_lively_move(self.core, self.chance, 0.95))

    @rule()
    def every_other_move_is_refused(self):
        for move in set(EVERY_MOVE) - set(self.twin.legal_moves()):
            with pytest.raises(IllegalMoveError):
                self.core.play(move)

    @invariant()
    def agree_and_conserve(self):
        assert plain(self.core) == plain(self.twin)
        assert self.all_cards() == self.deck
        assert all(car.miles <= self.core.goal for car in self.core.cars) or not self.core.rules.exact
        assert plain(self.core.events) == self.twin.events
        assert bool(self.core.legal_moves()) != self.core.is_over


TestSideBySide = SideBySide.TestCase
TestSideBySide.settings = settings(max_examples=90, stateful_step_count=16)


def events(before, state):
    move = state.history[-1][1]
    yield move.kind
    if len(state.stock) > len(before.stock):
        yield "reshuffle"
    if state.phase == before.phase == "play" and (state.to_move - before.to_move) % state.rules.players > 1:
        yield "seat skipped"
    if state.is_over:
        if state.winner is None:
            yield "drawn" if state.rules.reshuffle else "played out"
        elif (miles := state.cars[state.winner].miles) != state.goal:
            yield "nearest" if miles < state.goal else "past the goal"
        yield from (line for sheet in plain(state.scores) for line, points in sheet.items() if points)
        if any(sheet.safeties == 700 for sheet in state.scores):
            yield "all four"


def test_the_twins_agree_on_hands_that_reach_every_rare_rule():
    rare = {"coup_fourre", "pass", "extend", "finish", "reshuffle", "drawn", "played out", "seat skipped", "all four"}
    rare |= {"safeties", "coups", "trip", "delayed", "safe_trip", "shutout", "extension"}
    rare |= {"draw", "take", "nearest", "past the goal"}
    for rules in [*PRESETS, Rules(goal=2000, max_turns=400)]:
        seen = set()
        for seed in range(25):
            hand = played_hand(seed, rules)
            if new := {event for pair in pairwise(hand) for event in events(*pair)} - seen:
                seen |= new
                twin = reference.State.deal(seed, rules)
                for state, (_, move) in zip(hand[1:], hand[-1].history, strict=True):
                    twin = twin.play(str(move))
                    assert_same(state, twin)
                assert plain(hand[-1]) == plain(twin)
        rare -= seen
    assert not rare


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["rules"])
def test_perft_matches_the_known_counts(vector):
    rules = eval(vector["rules"], {name: getattr(milesolver, name) for name in ("THOUSAND_MILER", *PRESET_NAMES)})
    state = State.from_cards(vector["hands"], vector["stock"], rules)
    assert [perft(state, depth) for depth in range(7)] == [1, *vector["perft"]]
    assert reference.perft(reference.State.from_cards(vector["hands"], vector["stock"], rules), 3) == vector["perft"][2]


@given(any_rules.flatmap(positions))
def test_legal_moves_agree(arguments):
    assert plain(milesolver.legal_moves(**arguments)) == reference.legal_moves(**plain(arguments))


@settings(max_examples=60)
@given(any_rules.flatmap(states).filter(lambda state: state.phase == "play"))
def test_any_turn_can_be_rebuilt_in_both(state):
    names = ("hands", "cars", "stock", "discards", "to_move", "goal", "extended_by", "rules")
    fields = {name: getattr(state, name) for name in names}
    core, twin = State.from_position(**fields, seed=5), reference.State.from_position(**plain(fields), seed=5)
    assert core.played == state.played
    assert core.legal_moves() == state.legal_moves()
    move = twin.legal_moves()[0]
    assert plain(core.play(move)) == plain(twin.play(move))


@every_preset
def test_a_hand_of_nothing_but_discards_ends(rules):
    state = State.deal(3, rules)
    while not state.is_over:
        state = state.play(state.legal_moves()[-1])
    cards = len(rules.deck) - 6 * rules.players * (not rules.play_out)
    assert sum(move.kind == "discard" for _, move in state.history) == (1000 if rules.reshuffle else cards)
    assert state.winner is None
