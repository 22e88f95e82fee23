"""Every fact of an explanation, read back from its words and checked against the true state and what follows."""

import re
from collections import Counter

import pytest

from milesolver import (
    THOUSAND_MILER,
    Car,
    Card,
    FactCode,
    IllegalMoveError,
    PositionError,
    Series,
    State,
    View,
    asmodee,
    dujardin,
    explain,
    games,
    mille_bornes,
)
from milesolver._analysis import explain as _explain
from milesolver._analysis.stakes import Stakes
from tests.facts import assert_values_are_those_told
from tests.milesolver.tables import BOXED, position, rolling

ANSWERS = {
    "out_of_gas": "gas",
    "flat_tire": "spare_tire",
    "accident": "repairs",
    "speed_limit": "end_of_limit",
    "stop": "roll",
}
GUARDS = {
    "extra_tank": ["out_of_gas"],
    "puncture_proof": ["flat_tire"],
    "driving_ace": ["accident"],
    "right_of_way": ["speed_limit", "stop"],
}
NAMES = ["Ann", "Bo", "Cy", "Di"]
UNSEEN = r"(\d+|no) ([\w ]+) cards? (?:is|are) still unseen"


def number(word):
    return 0 if word in ("no", "none") else int(word.replace(",", ""))


def finished(state):
    return state.play("finish") if state.phase == "extend" else state


def ends_after(state, move):
    """Every way to end the hand after the move before another seat moves, by safeties and a card that were in hand."""
    after, held = finished(state.play(move)), state.hands[state.to_move] + state.discards[-1:] * (move.kind == "take")
    keeps_turn = state.phase == "draw" or (move.kind == "play" and move.card.kind == "safety")
    if after.is_over or after.to_move != state.to_move or not keeps_turn:
        return [after] * after.is_over
    after = after.play("draw") if after.phase == "draw" else after
    onward = [one for one in after.legal_moves() if one.kind == "play" and one.card in held]
    return [end for one in onward for end in ends_after(after, one)]


def game_winner(state):
    return state.series.after(finished(state)).winner if state.series and finished(state).is_over else None


def plays(state, name):
    return any(move.kind == "play" and move.card == Card(name) for move in state.legal_moves())


def checks(state, move, later):
    """Each wording, and whether what it says is so. `later` is the cards that this seat went on to play."""
    seat, after, card = state.to_move, state.play(move), str(move.card)
    side = seat % len(state.cars)
    car, others = after.cars[side], [hand for other, hand in enumerate(state.hands) if other != seat]
    unseen = Counter(str(one) for cards in (state.stock, *others) for one in cards)
    kept, left = Counter(map(str, state.hands[seat])) - Counter([card]), after.goal - car.miles

    def counts(count, name):
        return unseen[str(Card(name))] == number(count)

    def threats(safety):
        return sum(unseen[hazard] for hazard in GUARDS[str(Card(safety))])

    every_end = [end for one in state.legal_moves() for end in ends_after(state, one)]

    def rival(name):
        return after.cars[NAMES.index(name)]

    def chance():
        samples = [state.view().sample(seed) for seed in range(150)]
        safety = next(Card(safety) for safety, hazards in GUARDS.items() if card in hazards)
        return sum(any(safety in hand for hand in one.hands[move.target :: len(one.cars)]) for one in samples) / 1.5

    return {
        r"This completes the trip, and wins": lambda: after.returns[seat] == 1,
        r"This completes the trip, with a return of (\S+) points": lambda total: (
            number(total) == round(after.returns[seat])
        ),
        r"It makes no coup fourré.*": lambda: car.coups == state.cars[side].coups and move.kind == "pass",
        r"The trip goes on to 1,000, with (\d+) cards? left to draw": lambda size: (
            (after.goal, int(size)) == (1000, len(state.stock))
        ),
        r"It keeps ([\w ]+) for a coup fourré, with (\d+) such hazards? unseen": lambda safety, count: (
            kept[str(Card(safety))] and threats(safety) == int(count)
        ),
        r"You can never use ([\w ]+) in this hand": lambda name: Card(name) == move.card not in later,
        r"It keeps ([\w ]+), which you can never use": lambda names: all(
            kept[str(Card(name))] and Card(name) not in later for name in names.split(" and ")
        ),
        rf"It leaves you (\d+|no) ([\w ]+) in hand, and {UNSEEN}": lambda held, name, count, other: (
            kept[card] == number(held)
            and counts(count, other)
            and card == str(Card(name)) in (str(Card(other)), ANSWERS.get(str(Card(other))))
        ),
        r"It scores (\d+) points": lambda points: after.scores[side].total - state.scores[side].total == int(points),
        r"It gives you (?:another|the) turn": lambda: after.to_move == seat,
        r"It gives up the chance of a coup fourré, with (\d+) such hazards? unseen": lambda count: (
            threats(card) == int(count)
        ),
        r"No hazard that it answers is still unseen": lambda: threats(card) == 0,
        r"It gets your car rolling": lambda: car.status == "rolling" != state.cars[side].status,
        rf"To answer it, {UNSEEN}": lambda count, name: counts(count, name) and Card(name) == Card(ANSWERS[card]),
        r"([\w ]+) is not among the unseen cards.*": lambda name: (
            counts("no", name) and card in GUARDS[str(Card(name))]
        ),
        r"If the unseen cards lie at random, the chance of a coup fourré is (\d+)%": lambda share: (
            abs(chance() - int(share)) < 17
        ),
        r"It lifts your speed limit": lambda: state.cars[side].limited > car.limited,
        rf"You then need a Roll: you hold (\d+|none), and {UNSEEN}": lambda held, count, name: (
            car.status == "stopped" and kept["roll"] == number(held) and counts(count, name)
        ),
        r"It reaches the goal, and you .*": lambda: after.phase == "extend",
        r"It leaves (\d+) miles, and your hand makes that exactly: (.*)": lambda miles, way: (
            int(miles) == left == sum(map(int, way.split(" + ")))
            and Counter(way.split(" + ")) <= kept
            and car.two_hundreds + way.count("200") <= (state.rules.max_two_hundreds or 4)
        ),
        r"It leaves (\d+) miles, and (\d+) unseen cards? would finish": lambda miles, count: (
            int(miles) == left and counts(count, miles)
        ),
        r"Of the (\d+)s, you keep (\d+|no) more, with (\d+|none) still unseen": lambda name, held, count: (
            name == card and kept[card] == number(held) and counts(count, name)
        ),
        r"It leaves (\S+) miles to go, with (\S+) in hand": lambda miles, held: (
            number(miles) == left
            and 0 <= sum(int(one) for one in kept.elements() if one.isdigit()) - number(held) <= 200 * kept["200"]
        ),
        r"You hold ([\w ]+), which answers ([\w ]+) without ([\w ]+)": lambda safety, hazard, remedy: (
            kept[str(Card(safety))]
            and str(Card(hazard)) in GUARDS[str(Card(safety))]
            and ANSWERS[str(Card(hazard))] == card == str(Card(remedy))
        ),
        r"The reshuffle showed that the other hands hold at least (\d) ([\w ]+) cards?": lambda count, name: (
            sum(hand.count(Card(name)) for hand in others) >= int(count)
        ),
        r"This wins the game|It (?:reaches the goal|keeps the turn), and finishing wins the game": lambda: (
            side in map(game_winner, ends_after(state, move))
        ),
        r"Completing the trip now would lose the game to (\w+).*": lambda name: (
            {game_winner(end) for end in every_end if end.winner == side} == {NAMES.index(name)}
        ),
        r"This loses the game to (\w+).*": lambda name: game_winner(after) == NAMES.index(name) != side,
        r"It passes up a move that wins the game": lambda: (
            side != game_winner(after) and side in map(game_winner, every_end)
        ),
        r"It passes up completing the trip now(?:, for (\S+) points)?": lambda points: any(
            end.winner == side and end.returns[seat] == number(points or "1") for end in every_end
        ),
        r"It plays your first miles, .*": lambda: state.cars[side].miles == 0 < car.miles,
        r"It holds back (\w+).*, only (\d+) miles from the goal": lambda name, miles: (
            move.target == NAMES.index(name) and state.goal - rival(name).miles == int(miles)
        ),
        r"It leaves (\w+).* rolling, only (\d+) miles from the goal": lambda name, miles: (
            rival(name).status == "rolling" and state.goal - rival(name).miles == int(miles)
        ),
        r"It halts (\w+).* before the first mile, .*": lambda name: (
            rival(name).status != "rolling" and not rival(name).miles
        ),
        r"It leaves (\w+).* rolling with no miles yet, .*": lambda name: (
            rival(name).status == "rolling" and not rival(name).miles
        ),
        r"This ends the game, and (?:you win as the nearest|the win goes to (\w+)|(nobody) wins.*)": lambda name, tie: (
            after.is_over and after.winner == (None if tie else NAMES.index(name) if name else side)
        ),
        r"It leaves you (?:(\d+) miles (ahead|behind)|level with the leader), .* it has (\d+) cards?": (
            lambda miles, way, stock: (
                int(stock) == len(state.stock)
                and car.miles - max(other.miles for other in after.cars[:side] + after.cars[side + 1 :])
                == int(miles or 0) * (-1 if way == "behind" else 1)
            )
        ),
        r"It gives your car (\d+) miles": lambda miles: car.miles - state.cars[side].miles == int(miles),
        r"It leaves (\d+) miles, and your hand has enough: (.*)": lambda miles, way: (
            int(miles) == left <= sum(map(int, way.split(" + "))) and Counter(way.split(" + ")) <= kept
        ),
        r"It lets (\w+) take ([\w ]+) and play it at once": lambda name, what: (
            NAMES[after.to_move] == name and plays(after.play("take"), what)
        ),
        r"It lets (\w+) take ([\w ]+) and complete the trip with it": lambda name, what: (
            after.play("take").play(f"play {what}").winner == NAMES.index(name)
        ),
        r"You can then complete the trip, .*": lambda: side in [end.winner for end in ends_after(state, move)],
        r"It leaves ([\w ]+) on the discards, .*": lambda name: (
            move.kind == "draw" and state.discards[-1] == Card(name)
        ),
        r"It takes ([\w ]+), which you can play at once": lambda name: plays(after, name),
        r"It takes ([\w ]+), which you can never use": lambda name: after.drawn == Card(name) not in later,
        r"It takes ([\w ]+), which you cannot play yet; you hold (\d+|no) more": lambda name, held: (
            not plays(after, name) and kept[str(Card(name))] == number(held)
        ),
        r"([\w ]+) was taken by (\w+), and answers it": lambda what, name: (
            Card(what) in state.hands[NAMES.index(name)] and Card(what) in (move.card.remedy, move.card.safety)
        ),
        r"It gives up the bonus for a safe trip": lambda: (state.cars[side].two_hundreds, car.two_hundreds) == (0, 1),
    }


def positions():
    for rules, deals in [(BOXED, 6), (mille_bornes(4), 1), (THOUSAND_MILER, 1), (dujardin(3), 2), (asmodee(), 4)]:
        for state in games(["casual"] * rules.players, deals, rules=rules):
            later = {seat: set() for seat in range(rules.players)}
            while state.previous:
                (seat, move), state = state.history[-1], state.previous
                later[seat] |= {move.card} if move.kind == "play" else set()
                yield state, later[seat]
    yield position("100, gas", "25", cars=[rolling(900), rolling()], stock="50", rules=THOUSAND_MILER), set()
    yield position("75, gas", "25", cars=[rolling(500), rolling(550)], rules=dujardin()), set()
    offered = position("25", "stop", stock="100, " * 8, discards="roll", phase="draw", rules=asmodee(goal=500))
    yield offered.play("take").play("discard 25").play("draw"), set()
    yield position("200, gas", "25", cars=[rolling(), rolling(900)], stock="50", rules=asmodee()), set()
    close = position("100, stop", "25", cars=[rolling(600), rolling(650)], stock="50, 25")
    for totals in (4400, 4000), (3000, 4900):
        yield close._with_series(Series(totals=totals)), set()
        yield close._with_series(Series(totals=totals)).play("play 100"), set()
    hands, cars = ["stop, 25", "roll, 100"], [rolling(950), rolling(100)]
    yield position(*hands, cars=cars, discards="25, " * 8, to_move=1, rules=THOUSAND_MILER).play("discard 100"), set()


def test_every_fact_is_true_and_every_kind_of_fact_comes_up():
    met, codes = set(), set()
    for state, later in positions():
        for move in state.legal_moves():
            wordings = checks(state, move, later)
            stakes = Stakes(state.view(), NAMES[: state.rules.players])
            for fact in stakes.of_ending(move) or [
                *stakes.of(move),
                *_explain._Facts(state.view(), move, stakes.sides),
            ]:
                assert_values_are_those_told(fact, fact, {"side": NAMES})
                codes.add(fact.code)
                ((wording, found),) = [(one, found) for one in wordings if (found := re.fullmatch(one, fact[:-1]))]
                assert wordings[wording](*found.groups()), (fact, state, move)
                met.add(wording)
    assert (set(wordings) - met, set(FactCode) - codes) == (set(), set())


def test_no_fact_counts_cards_that_were_only_guessed():
    hand, cars = "100, 200, 100, 75, stop, roll, gas", [rolling(600), rolling(300)]
    view = View.from_table(hand, cars, discards="", stock_size=20, rules=BOXED)
    facts = [fact for move in view.legal_moves() for fact in explain(view, move)]
    assert [fact for fact in facts if "unseen" in fact.values or "never" in fact] == [] != facts


def test_what_is_at_stake_comes_first():
    hand, cars = "100, 100, 200, repairs, driving ace, gas, roll", [Car(0, "flat_tire"), Car()]
    fact = explain(View.from_table(hand, cars, discards="", rules=BOXED), "discard repairs")[0]
    assert (fact.code, fact.values) == ("safety_in_hand", {"card": "repairs", "safety": "driving_ace"})
    for miles, attack, neglect in (0, "keeps_shutout", "risks_shutout"), (600, "holds_back", "leaves_near"):
        cars = [rolling(100), rolling(miles)]
        view = View.from_table("flat tire, 100, 50, gas, roll, 25, 25", cars, discards="", stock_size=60, rules=BOXED)
        assert [explain(view, move)[0].code for move in ("play flat tire @1", "play 100")] == [attack, neglect]


def test_a_fact_that_holds_for_every_move_is_left_out():
    cars = [rolling(100, safeties="extra_tank"), rolling()]
    view = position("gas, spare_tire, driving_ace, 100", "25", cars=cars, stock="accident, flat_tire").view(0)
    assert explain(view, "discard gas")[0] == "You can never use Gas in this hand."
    rival = [move for move in view.legal_moves() if str(move) == "discard spare_tire"]
    assert _explain.reasons(view, "discard gas", NAMES[:2], rival) == ["You can never use Gas in this hand."]


def test_what_cannot_be_explained():
    state = State.deal(1)
    with pytest.raises(IllegalMoveError):
        explain(state.view(0), "extend")
    with pytest.raises(PositionError, match="seat 0 is to move"):
        explain(state.view(1), "pass")
    with pytest.raises(TypeError, match="View"):
        explain(state, "pass")
