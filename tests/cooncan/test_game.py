import json
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import cooncan
from cooncan import STANDARD, IllegalMoveError, Move, PositionError, Rules, State, batch, mexican, reference
from cooncan.testing import plain, rule_sets, states
from tests.cooncan.known import MELD_MASKS, table_of, vectors

CLUBS = "AC 2C 3C 4C 5C 6C 7C JC QC KC"
any_state = rule_sets().flatmap(states)


class SideBySide(RuleBasedStateMachine):
    @initialize(state=any_state)
    def start(self, state):
        self.core, self.twin, self.seen = state, plain(state), []

    @rule(pick=st.integers(0, 10**6), kind=st.sampled_from(["hit", "force", "discard", "pass", "decline"]))
    def play(self, pick, kind):
        if moves := self.core.legal_moves():
            self.seen += moves[pick % 3 :: 3]
            moves = [move for move in moves if move.kind == kind] or moves
            move = moves[pick % len(moves)]
            self.core, self.twin = self.core.play(move), self.twin.play(str(move))

    @invariant()
    def agree(self):
        assert plain(self.core) == self.twin
        assert plain(self.core.legal_moves()) == self.twin.legal_moves()
        for name in ("history", "winner", "returns", "is_over"):
            assert plain(getattr(self.core, name)) == getattr(self.twin, name)

    @invariant()
    def only_listed_moves_are_accepted(self):
        legal = set(self.core.legal_moves())
        for move in self.seen[-40:]:
            if move in legal or (move.kind == "pass" and not move.melds and self.core.phase == "drawn"):
                assert self.core.play(move).history[-1][1] in legal
            else:
                with pytest.raises(IllegalMoveError):
                    self.core.play(move)


TestSideBySide = SideBySide.TestCase
TestSideBySide.settings = settings(max_examples=60, stateful_step_count=20)


@pytest.mark.parametrize("vector", vectors("perft.jsonl"), ids=lambda vector: vector["rules"])
def test_perft(vector):
    rules = eval(vector["rules"], {"STANDARD": STANDARD, "mexican": mexican})
    state = State.from_cards(vector["hands"], vector["stock"], rules, dead=vector.get("dead"))
    assert [cooncan.perft(state, depth) for depth in range(len(vector["perft"]) + 1)] == [1, *vector["perft"]]
    assert reference.perft(plain(state), 2) == vector["perft"][1]


@given(st.integers(0, 2**64 - 1), rule_sets())
def test_a_seed_deals_the_same_in_the_reference(seed, rules):
    assert plain(State.deal(seed, rules)) == reference.State.deal(seed, rules)


@given(any_state)
def test_states_and_moves_survive_text_json_and_pickle(state):
    for twin in (State.from_json(state.to_json()), pickle.loads(pickle.dumps(state))):
        assert (twin, hash(twin), twin.history) == (state, hash(state), state.history)
    moves = state.legal_moves()
    assert len(set(moves)) == len(moves)
    for move in moves[::7]:
        assert Move.parse(str(move)) == pickle.loads(pickle.dumps(move)) == eval(repr(move)) == move
        assert Move(move.kind, melds=move.melds, card=move.card, target=move.target) == move


@given(any_state.filter(lambda state: state.phase != "exchange"))
def test_any_position_can_be_built_and_equality_ignores_history(state):
    names = ("hands", "melds", "upcard", "stock", "dead", "phase", "to_move", "giver", "rules")
    fields = {name: getattr(state, name) for name in names}
    built = State.from_position(**fields)
    assert (built, hash(built), built.history) == (state, hash(state), ())
    assert reference.State.from_position(**plain(fields)) == plain(state)
    assert all(state.play(move) != state for move in state.legal_moves()[:3])


def test_a_hit_into_a_ten_card_hole():
    state = table_of(["5D 6D KC 2H 4H 6H JH AS 3S 5S", "KH"], [None, CLUBS[:-3]], "7D", stock="KD KS 6S")
    state = state.play("hit KC @1: 5D 6D 7D")
    assert {(move.kind, str(move.card)) for move in state.legal_moves()} == {("discard", "KH")}
    state = state.play(f"discard KH: {CLUBS}")
    assert cooncan.is_ten_card_hole(state.hands[1], state.melds[1])
    assert cooncan.distance(state.hands[1], state.melds[1]) is None


def test_a_slept_king_is_forced_back():
    state = table_of(["AD 3D 5D 7D 2H 4H 6H", "AS 2S 4S 5S 7S JS AH 3H 5H 7H"], ["7C JC QC", None], "KC").play("pass")
    assert plain(state.legal_moves()) == ["force @0", "decline"]
    state = state.play("force @0")
    assert (state.phase, state.to_move, str(state.upcard), state.giver) == ("forced", 0, "KC", None)
    assert {move.kind for move in state.legal_moves()} == {"discard"}
    assert plain(state.history[0]) == (0, "pass: 7C JC QC")


def test_a_hit_on_an_empty_hand_loses():
    tables = [None, "AC 2C 3C / 4D 4H 4S / 7H JH QH KH"]
    state = table_of(["5D 6D 4C 2H 6H AS 3S 5S 7S KS", ""], tables, "7D").play("hit 4C @1: 5D 6D 7D")
    assert {move.kind for move in state.legal_moves()} == {"out"}
    end = state.play(state.legal_moves()[0])
    assert (end.winner, end.returns, end.to_move, end.upcard, end.legal_moves()) == (1, (-1, 1), None, None, [])


def test_a_tableau():
    state = State.deal(5)
    while not state.is_over:
        state = state.play("pass" if state.phase == "drawn" else "decline")
    assert (state.winner, state.returns, len(state.dead), len(state.history)) == (None, (0, 0), 20, 40)


def test_gifts_move_at_once_after_the_last():
    start = state = State.deal(3, mexican(3))
    gifts = [min(hand) for hand in start.hands]
    for gift in gifts:
        assert (state.hands, state.upcard, len(state.stock)) == (start.hands, None, 16)
        state = state.play(Move("give", card=gift))
    assert [list(hand - old) for hand, old in zip(state.hands, start.hands, strict=True)] == [
        [gifts[i]] for i in (2, 0, 1)
    ]
    assert (state.phase, state.to_move, state.upcard) == ("drawn", 0, start.stock[0])
    assert start.play(start.legal_moves()[0]) != start.play(start.legal_moves()[1])


def sample_turn():
    return table_of(["5D 6D KC 2H 3H 4H JS", "AS 3S 5S 7S AH 6H JH"], ["AC 2C 3C", "KD KH KS"], "7D")


def test_move_text_in_any_order_and_spelling():
    typed = sample_turn().play(" HIT king of clubs @ 1 : 7♦ 5d,6D | 3c-2c-1c")
    assert str(typed.history[0][1]) == "hit KC @1: AC 2C 3C / 5D 6D 7D"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("decline", "phase drawn allows only discard, hit, out, pass$"),
        ("force @1", "phase drawn allows only"),
        ("discard AS: AC 2C 3C / 5D 6D 7D", "you do not hold AS"),
        ("discard JS: AC 2C 3C / 4D 5D 6D 7D", "you do not hold 4D"),
        ("discard JS: 5D 6D 7D", "AC 2C 3C must stay on the table"),
        ("discard JS: AC 2C 3C / 2H 3H 4H", "the upcard, 7D, must be in"),
        ("discard 5D: AC 2C 3C / 5D 6D 7D", "5D cannot be both"),
        ("out: AC 2C 3C / 5D 6D 7D / 2H 3H 4H", "KC JS would stay in hand"),
        ("pass: AC 2C 3C / 5D 6D 7D", "a pass leaves the upcard"),
        ("hit JS @1: AC 2C 3C / 5D 6D 7D", "JS does not fit"),
        ("hit KC @0: AC 2C 3C / 5D 6D 7D", "another of the 2 seats"),
        ("hit KC @2: AC 2C 3C / 5D 6D 7D", "another of the 2 seats"),
        ("hit KC: AC 2C 3C / 5D 6D 7D", "needs a target"),
        ("discard: AC 2C 3C / 5D 6D 7D", "needs the card"),
        ("discard JS: AC 2C 3C / 5D 7D", "5D 7D is not a meld"),
        ("pass JS", "takes no card"),
        ("pass @1", "takes no target"),
        ("decline: AC 2C 3C", "takes no melds"),
        ("knock", "kind must be one of"),
        ("", "is not a move"),
    ],
)
def test_an_illegal_move_says_why(move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        sample_turn().play(move)
    with pytest.raises(IllegalMoveError):
        plain(sample_turn()).play(move)


@pytest.mark.parametrize("engine", [cooncan, reference], ids=["core", "reference"])
@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"stock": "4C"}, "all 40 cards must be named"),
        ({"upcard": "5D"}, "5D appears twice"),
        ({"upcard": None}, "upcard"),
        ({"hands": ["5D"]}, "each of the 2 seats"),
        ({"melds": [None, "KD KH KS"]}, "seat 0's hand and melds must total 10"),
        ({"phase": "forced"}, "fit"),
        ({"phase": "offered", "giver": 0}, "its own card"),
        ({"phase": "waiting"}, "phase"),
        ({"giver": 1}, "no giver"),
        ({"to_move": 2}, "to_move"),
        ({"to_move": None}, "to_move"),
        ({"phase": "over", "to_move": None, "upcard": None, "dead": "7D"}, "not over"),
        ({"phase": "exchange", "upcard": None, "dead": "7D"}, "no exchange"),
        ({"phase": "exchange", "upcard": None, "dead": "7D", "rules": Rules(exchange=True)}, "comes first"),
    ],
)
def test_impossible_positions(engine, change, reason):
    state = sample_turn()
    names = ("hands", "melds", "upcard", "stock", "dead", "phase", "to_move")
    with pytest.raises(PositionError, match=reason):
        engine.State.from_position(**{name: plain(getattr(state, name)) for name in names} | change)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"version": 3}, "reads up to 2"),
        ({"format": "cooncan view"}, "not a cooncan state"),
        ({"dead": "AC"}, "AC appears twice"),
        ({"to_move": "0"}, "damaged"),
        ({"colour": 1}, "unknown field"),
        ({"history": [[0]]}, "pairs"),
        ({"history": [[5, "decline"]]}, "seat in the history"),
        ({"history": [[0, "give AC"]]}, "out of place"),
    ],
)
def test_damaged_json(change, reason):
    with pytest.raises(PositionError, match=reason):
        State.from_json(json.dumps(json.loads(sample_turn().to_json()) | change))


@pytest.mark.parametrize("options", [{"hand_size": 6}, {"players": 5}, {"players": 4}, {"exchange": 1}])
def test_impossible_rules(options):
    with pytest.raises((ValueError, TypeError)):
        Rules(**options)


def test_no_eleven_cards_overflow_the_fixed_arrays():
    """A card in no meld adds no table, so it is enough to try every union of melds."""
    shifts = np.arange(0, 40, 10)
    unions = frontier = np.zeros(1, np.int64)
    while len(frontier):
        grown = (frontier[:, None] | MELD_MASKS).ravel()
        grown = grown[np.bitwise_count(grown) <= 11]
        with_suits_sorted = (np.sort(grown[:, None] >> shifts & 1023) << shifts).sum(axis=1)
        frontier = np.setdiff1d(with_suits_sorted, unions)
        unions = np.concatenate([unions, frontier])
    most = 0
    for cards in batch.decode(unions):
        *holding, upcard = [*cards, *list(~cards)[: 11 - len(cards)]]
        most = max(most, len(cooncan.layouts(holding)) + len(cooncan.layouts(holding, None, upcard)))
    assert most == 158  # MAX_TABLES, from which MAX_MOVES follows


@pytest.mark.parametrize(
    ("hands", "tables", "count"),
    [
        (["7S"], ["2D 3D 4D / JD JH JS / 2S 3S 4S"], 607),
        (["6H", "6S"], ["2D 3D 4D / 5D 5H 5S / 2H 3H 4H", "7D 7H 7S / JD JH JS / 2S 3S 4S"], 705),
    ],
)
def test_the_most_moves_that_a_search_found(hands, tables, count):
    upcard = "5C" if len(hands) == 1 else "4C"
    hand = "AC 2C 3C 4C 5C 6C 7C JC AD AH AS".replace(upcard, "")
    state = table_of([hand, *hands], [None, *tables], upcard, rules=Rules(players=1 + len(hands), force_drawn=True))
    assert plain(state.legal_moves()) == plain(state).legal_moves()
    assert len(state.legal_moves()) == count


@pytest.mark.parametrize(
    ("hand", "melds", "ways"),
    [
        ("KD 2H", "AC 2C 3C 4C 5C / 7D 7H 7S", 1),
        ("KD 2H 5H QS", "AC 2C 3C 4C 5C 6C", 2),  # a run that can split
        ("KD 2H 5H", "AC 2C 3C 4C / 4D 4H 4S", 2),  # a card that can change melds
        ("KD 2H 5H QS 3D 7S 4C", "AC 2C 3C", 2),  # a card in hand that melds
    ],
)
def test_a_pass_may_lay_each_table_that_the_cards_allow(hand, melds, ways):
    state = table_of([hand, "7C JC QC KC AD 2D 5D AH AS 2S"], [melds, None], "JH")
    passes = [str(move) for move in state.legal_moves() if move.kind == "pass"]
    assert passes == [move for move in plain(state).legal_moves() if move.startswith("pass")]
    assert len(passes) == ways
