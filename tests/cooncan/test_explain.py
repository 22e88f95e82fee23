"""Every fact of an explanation, read back from its words and checked against the reference."""

import pickle
import re
from itertools import combinations

import pytest

from cooncan import (
    STANDARD,
    Card,
    CardSet,
    FactCode,
    IllegalMoveError,
    PositionError,
    State,
    View,
    bot,
    distance,
    explain,
    games,
    mexican,
    reference,
)
from cooncan._analysis import explain as _explain
from cooncan._text.story import in_letters
from tests.facts import assert_values_are_those_told

NAMES = ["Ann", "Bo", "Cy"]
CARDS = r"((?:\w[CDHS] ?)+)"


def cards(found):
    return CardSet(found if isinstance(found, str) else [str(card) for card in found])


def pairs_with(card, pool):
    return [pair for pair in combinations(pool, 2) if reference.is_meld(f"{card} {pair[0]} {pair[1]}")]


def checks(state, move):
    """Each wording, and whether what it says is so."""
    seat, after, size = state.to_move, state.play(move), state.rules.hand_size
    view, let_go = state.view(), move.card or state.upcard
    hand, table = after.hands[seat], after.melds[seat]
    holding = CardSet([*hand, *(card for meld in table for card in meld)])
    gone = view.gone | CardSet([let_go])
    unseen = CardSet(
        [*state.stock, *(card for other, held in enumerate(state.hands) if other != seat for card in held)]
    )
    text = str(hand), " / ".join(map(str, table))

    def fitting(melds):
        return cards(reference.fits(" / ".join(map(str, melds))))

    def outs(without):
        return cards(reference.outs(*text, str(without), hand_size=size))

    def needed():
        may_come_back = let_go in fitting(table) and move.target is None and let_go not in after.dead
        return distance(hand, table, view.gone - CardSet([let_go]) if may_come_back else gone, hand_size=size)

    return {
        r"This goes out, and wins": lambda: after.winner == seat,
        rf"This loses: with no cards in hand, (\w+) goes out on {CARDS}": lambda name, card: (
            {str(one.kind) for one in after.legal_moves()} == {"out"}
            and (name, card) == (NAMES[after.to_move], str(let_go))
        ),
        rf"This sleeps {CARDS}: .*": lambda card: card == str(let_go) and let_go in fitting(table),
        rf"It makes (\w+) meld {CARDS}, .*": lambda name, card: (
            (after.phase, NAMES[after.to_move], str(after.upcard)) == ("forced", name, card)
        ),
        r"This leaves you in a ten-card hole.*": lambda: len({card.suit for card in holding}) == 1,
        rf"Taking {CARDS} for {CARDS} would then make a ten-card hole.*": lambda new, old: (
            Card(old) in hand
            and Card(new) not in gone
            and len({card.suit for card in holding ^ cards(f"{new} {old}")}) == 1
        ),
        rf"It leaves (\d+) outs?, (\d+) live: {CARDS}": lambda every, count, live: (
            (int(every), int(count), cards(live)) == (len(outs("")), len(outs(gone)), outs(gone))
        ),
        r"It leaves (\d+) outs?, and none live": lambda every: (int(every), len(outs(gone))) == (len(outs("")), 0),
        r"After it you can never go out.*": lambda: needed() is None,
        rf"After it you can go out only if {CARDS} is forced back on you": lambda card: (
            card == str(let_go) and needed() is not None and distance(hand, table, gone, hand_size=size) is None
        ),
        r"You then need at least (\d+) more cards to go out": lambda count: needed() == int(count),
        rf"{CARDS} fits a meld in front of (\w+)(?:, with only (\d) cards? in hand)?": lambda card, name, held: (
            Card(card) in fitting(after.melds[NAMES.index(name)])
            and int(held or 3) == min(len(after.hands[NAMES.index(name)]), 3)
        ),
        rf"With no cards in hand, (\w+) can go out on {CARDS}": lambda name, card: (
            Card(card) in fitting(after.melds[NAMES.index(name)]) and not after.hands[NAMES.index(name)]
        ),
        rf"{CARDS} fits no other table, and melds with (\d+|no) pairs? of unseen cards": lambda card, count: (
            not any(Card(card) in fitting(melds) for other, melds in enumerate(after.melds) if other != seat)
            and len(pairs_with(card, unseen)) == int(count.replace("no", "0"))
        ),
        rf"{CARDS} can then be pushed onto you": lambda pushes: cards(pushes) == fitting(table) - hand - gone,
        r"No new card can then be pushed onto you": lambda: not fitting(table) - hand - gone,
        rf"It breaks up the meld {CARDS}": lambda meld: reference.is_meld(meld) and let_go in cards(meld) <= view.hand,
        rf"It parts {CARDS} from {CARDS}, .*": lambda card, rest: all(
            any(other in pair for pair in pairs_with(card, ~cards(card))) for other in cards(rest) & view.hand or [None]
        ),
        rf"{CARDS} can make a meld of three with none of your other cards": lambda card: (
            not any(CardSet(pair) & view.hand for pair in pairs_with(card, ~cards(card)))
        ),
        r"It melds with (\d+) pairs? of unseen cards": lambda count: len(pairs_with(let_go, ~view.hand)) == int(count),
    }


def constructed(hands, melds, upcard, phase):
    used = CardSet(" ".join([*hands, *(table.replace("/", "") for table in melds), upcard]))
    fields = {"stock": list(~used), "dead": None, "to_move": 0, "giver": 1 if phase == "offered" else None}
    return State.from_position(hands=hands, melds=melds, upcard=upcard, phase=phase, **fields)


def positions():
    other = "AD 3D 5D 7D QD 2S 4S JS KS AH"
    yield constructed(["QC 6H", other], ["AC 2C 3C 4C 5C 6C 7C JC", ""], "KC", "drawn")
    yield constructed(["QC 6H", other], ["AC 2C 3C 4C 5C 6C 7C JC", ""], "KH", "drawn")
    yield constructed([other, ""], ["", "AC 2C 3C / 4H 5H 6H 7H / KC KD KH"], "4C", "offered")
    for rules, deals in [(STANDARD, 5), (mexican(3), 2)]:
        for state in games(["casual"] * rules.players, deals, rules=rules):
            while state := state.previous:
                yield state


def test_every_fact_is_true_and_every_kind_of_fact_comes_up():
    met, codes = set(), set()
    for state in positions():
        moves = state.legal_moves()
        for move in moves[:: len(moves) // 8 + 1]:
            wordings = checks(state, move)
            for signed in _explain._facts(state.view(), move, NAMES):
                assert_values_are_those_told(signed, fact := in_letters(signed), {"seat": NAMES})
                codes.add(signed.code)
                ((wording, found),) = [(one, found) for one in wordings if (found := re.fullmatch(one, fact[:-1]))]
                assert wordings[wording](*found.groups()), (fact, state, move)
                met.add(wording)
    assert (set(wordings) - met, set(FactCode) - codes) == (set(), set())


def test_only_facts_that_tell_moves_apart_are_given():
    view = View.from_table("4C 5D 6D 7H JH KS KD", ["AC 2C 3C", None], "KH", phase="drawn", dead="4D")
    for move in view.legal_moves():
        assert 1 <= len(explain(view, move)) <= 4
        assert explain(view, move) == explain(view, str(move))
    one, two = (f"discard {card}: AC 2C 3C / KD KH KS" for card in ("7H", "JH"))
    facts = _explain.reasons(view, one, NAMES, [move for move in view.legal_moves() if str(move) == two])
    assert not any("pushed onto you" in fact for fact in facts)
    assert any(
        "pushed onto you" in fact for fact in _explain._facts(view, view.sample(0).play(one).history[-1][1], NAMES)
    )


def test_a_rival_about_to_go_out_is_the_first_reason():
    melds = ["AC 2C 3C", "4H 5H 6H / 2S 3S 4S 5S 6S 7S"]
    view = View.from_table("4C 5D 6D 7H JH KS KD", melds, "KH", phase="drawn", dead="4D")
    fact = explain(view, "discard 7H: AC 2C 3C / KD KH KS")[0]
    assert (fact.code, fact.values) == ("fits_table", {"card": "7H", "seat": 1, "held": 1})
    twin = pickle.loads(pickle.dumps(fact))
    assert (twin, twin.code, twin.values) == (
        "7H fits a meld in front of Opponent, with only 1 card in hand.",
        fact.code,
        fact.values,
    )


def test_what_cannot_be_explained():
    state = State.deal(1)
    with pytest.raises(IllegalMoveError):
        explain(state.view(0), "decline")
    with pytest.raises(PositionError, match="seat 0 is to move"):
        explain(state.view(1), "pass")
    with pytest.raises(TypeError, match="View"):
        explain(state, "pass")


def test_a_slept_card_may_still_win():
    state, player = State.deal(10), bot("random", 10)
    for _ in range(36):
        state = state.play(player(state.view()))
    move = "pass: 6C 6D 6H 6S / JD JH JS / AH 2H 3H"
    assert "After it you can go out only if 4H is forced back on you." in explain(state.view(), move)
    assert [str(one.kind) for one in state.play(move).play("force @" + str(state.to_move)).legal_moves()] == ["out"]


def test_a_declined_card_is_slept_just_when_the_next_seat_can_force_it_back():
    found = set()
    for state in games(["casual"] * 3, 20, rules=mexican(3)):
        while state := state.previous:
            if "decline" in map(str, state.legal_moves()):
                after = state.play("decline")
                comes_back = after.upcard == state.upcard and f"force @{state.to_move}" in map(str, after.legal_moves())
                facts = _explain._facts(state.view(), after.history[-1][1], NAMES)
                found.add((comes_back, any(fact.code == "sleeps" for fact in facts)))
    assert found == {(False, False), (True, True)}
