"""One test for each rule and ruling. `test_twins` checks that the reference plays the same."""

import pytest

from milesolver import (
    THOUSAND_MILER,
    Car,
    IllegalMoveError,
    PositionError,
    Rules,
    Series,
    State,
    legal_moves,
    mille_bornes,
    reference,
    score,
)
from milesolver.testing import plain
from tests.milesolver.tables import BOXED, after, names, played_hand, position, rolling


@pytest.mark.parametrize(
    ("move", "car", "rival", "reason"),
    [
        ("play 100", Car(), Car(), "100 needs a rolling car, and this one is stopped"),
        ("play 100", rolling(limited=True), Car(), "100 is over the speed limit of 50"),
        ("play 100", rolling(625), Car(), "100 would make 725 miles, past the goal of 700"),
        ("play 200", rolling(400, two_hundreds=2), Car(), "a car may play 2 of them"),
        ("play roll", Car(status="accident"), Car(), "roll needs a stopped car, and this one has had an accident"),
        ("play gas", Car(status="flat_tire"), Car(), "gas mends out_of_gas, and the car has a flat tire"),
        ("play end_of_limit", Car(), Car(), "needs a speed limit"),
        ("play stop @1", Car(), Car(status="out_of_gas"), "side 1 is out of gas"),
        ("play stop @1", Car(), Car(safeties="right_of_way"), "side 1 is safe from stop: it has right_of_way"),
        ("play speed_limit @1", Car(), Car(limited=True), "already under a speed limit"),
        ("play stop @0", rolling(), rolling(), "the mover's own"),
        ("play stop @2", rolling(), rolling(), "there is no side 2"),
        ("discard 25", Car(), Car(), "there is no 25 in the hand"),
        ("finish", Car(), Car(), "one play or one discard"),
    ],
)
def test_an_illegal_move_says_why(move, car, rival, reason):
    state = position("100, 200, roll, gas, end_of_limit, stop, speed_limit", "50", cars=[car, rival])
    with pytest.raises(IllegalMoveError, match=reason):
        state.play(move)


@pytest.mark.parametrize(("played", "kinds"), [(1, ["play", "discard"]), (2, ["discard"])])
def test_the_cap_on_200s_needs_no_game(played, kinds):
    moves = legal_moves("200", rolling(400, two_hundreds=played), Car(), mille_bornes(2))
    assert [move.kind for move in moves] == kinds


def test_moves_come_in_the_documented_order():
    moves = legal_moves("stop, driving_ace, 25, 25, speed_limit", rolling(), [Car(), rolling()], mille_bornes(3))
    assert ", ".join(names(moves)) == (
        "play 25, play driving_ace, play speed_limit @1, play speed_limit @2, play stop @2, "
        "discard 25, discard driving_ace, discard speed_limit, discard stop"
    )


@pytest.mark.parametrize(
    ("rules", "card", "safeties", "status"),
    [
        (THOUSAND_MILER, "gas", "", "rolling"),
        (BOXED, "gas", "", "stopped"),
        (BOXED, "gas", "right_of_way", "rolling"),
        (BOXED, "extra_tank", "", "stopped"),
        (mille_bornes(2, safety_restarts=True), "extra_tank", "", "rolling"),
        (BOXED, "right_of_way", "", "out_of_gas"),
    ],
)
def test_mending(rules, card, safeties, status):
    state = position(card, "25", cars=[Car(status="out_of_gas", safeties=safeties), Car()], rules=rules)
    assert state.play(f"play {card}").cars[0].status == status


def test_a_drawn_safety_is_laid_and_replaced():
    cars, stock = [rolling(), Car(status="accident")], "driving_ace, extra_tank, 50, " + "100, " * 10
    state = position("25", "75", cars=cars, stock=stock, rules=THOUSAND_MILER).play("play 25")
    assert state.cars[1] == rolling(safeties="driving_ace, extra_tank")
    assert (names(state.hands[1]), str(state.drawn), state.to_move) == (["50", "75"], "50", 1)


def test_discards_come_back_and_played_cards_do_not():
    cars = [rolling(900), Car()]
    state = position("25, 75", "gas", cars=cars, discards="roll, stop", rules=THOUSAND_MILER).play("play 25")
    assert sorted(names([state.drawn, *state.stock])) == ["roll", "stop"]
    assert state.discards == ()


def test_the_game_is_drawn_when_no_car_can_make_the_goal_exactly():
    state = position("25, 100", "50", cars=[rolling(925), rolling(975)], rules=THOUSAND_MILER)
    assert not state.play("play 25").is_over
    stuck = position("25, 100", "75", cars=[rolling(925), rolling(975)], rules=THOUSAND_MILER).play("play 25")
    assert (stuck.phase, stuck.winner, stuck.returns) == ("over", None, (0, 0))


def test_three_sides_without_scoring_share_the_loss():
    state = position("25", "", "", cars=[rolling(975), Car(), Car()], rules=Rules(players=3))
    assert state.play("play 25").returns == (1, -0.5, -0.5)


def test_a_safety_gives_another_turn():
    state = position("driving_ace", "25", stock="50, 75").play("play driving_ace")
    assert (state.to_move, str(state.drawn)) == (0, "50")


def test_a_coup_fourre_by_a_partner():
    state = position("flat_tire", "25", "25", "puncture_proof", stock="50, 75, 100", rules=mille_bornes(4))
    state = state.play("play flat_tire @1")
    assert (state.phase, state.to_move, names(state.legal_moves())) == ("respond", 1, ["pass"])
    state = state.play("pass")
    assert (state.to_move, names(state.legal_moves())) == (3, ["coup_fourre puncture_proof", "pass"])
    assert state.play("pass").to_move == 1
    state = state.play("coup_fourre puncture_proof")
    assert state.cars[1] == rolling(safeties="puncture_proof", coups=1)
    assert (state.phase, state.to_move, names(state.hands[3])) == ("play", 3, ["50", "75"])


def test_a_seat_with_no_cards_is_skipped_but_still_responds():
    state = position("25, stop", "").play("play 25")
    assert state.to_move == 0
    state = state.play("play stop @1")
    assert (state.phase, state.to_move) == ("respond", 1)
    assert (state.play("pass").phase, state.play("pass").returns) == ("over", (25, -25))


def test_the_extension():
    state = position("100, 200, 100", "25", cars=[rolling(600), rolling(100)]).play("play 100")
    assert state.play("finish").scores[0].total == 700 + 400 + 300 + 300
    state = state.play("extend")
    assert (state.goal, state.to_move, state.extended_by) == (1000, 1, 0)
    assert [sheet.extension for sheet in after(state, "play 25", "play 200", "play 100").scores] == [200, 0]
    assert [sheet.extension for sheet in after(state, "play 25", "play 200", "discard 100").scores] == [0, 200]


@pytest.mark.parametrize(
    ("car", "ending", "total"),
    [
        (rolling(1000, safeties="extra_tank, driving_ace", two_hundreds=1, coups=2), {"winner": 0}, 2200),
        (rolling(1000, safeties="extra_tank, driving_ace, right_of_way"), {"winner": 0, "stock_empty": True}, 2300),
        (rolling(350, safeties="extra_tank, driving_ace", coups=1), {}, 850),
    ],
)
def test_the_rulebook_scores(car, ending, total):
    sheets = score([car, Car(25)], **ending)
    assert sheets[0].total == total
    assert plain(sheets) == reference.score(plain([car, Car(25)]), **ending)


def test_a_shutout_counts_for_each_side_with_no_miles():
    assert score([Car(700), Car(), Car()], winner=0)[0].shutout == 1000


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"hands": ["200, 200, 200", "200"], "cars": [Car(200, two_hundreds=1), Car()]}, "5 of 200, counting the cars"),
        ({"stock": "extra_tank", "cars": [Car(safeties="extra_tank"), Car()]}, "2 of extra_tank"),
        ({"discards": "accident, accident, accident"}, "the deck has 2"),
        ({"hands": ["extra_tank", ""], "rules": THOUSAND_MILER}, "automatically"),
        ({"hands": ["", "25"]}, "1 to 7"),
        ({"hands": ["25", "roll," * 7]}, "at most 6"),
        ({"hands": ["25"]}, "2 players"),
        ({"cars": [Car()]}, "2 sides"),
        ({"cars": [Car(700), Car()]}, "already at the goal"),
        ({"cars": [Car(600, two_hundreds=3), Car()]}, "the cap is 2"),
        ({"cars": [Car(750), Car(750)], "goal": 1000}, "which side extended"),
        ({"extended_by": 0}, "short of 700"),
        ({"goal": 900}, "race to 700"),
        ({"to_move": 2}, "to_move"),
        ({"cars": [Car(675), Car(675)], "stock": "100," * 12 + "75," * 10 + "200," * 4}, "played come to 700"),
    ],
)
def test_a_position_that_cannot_be(changes, reason):
    fields = {"hands": ["25", "25"], "cars": [Car(), Car()], "stock": "", "rules": BOXED} | changes
    with pytest.raises(PositionError, match=reason):
        State.from_position(**fields)
    with pytest.raises(PositionError):
        reference.State.from_position(**plain(fields))


def test_an_opening_must_name_the_whole_deck():
    with pytest.raises(PositionError, match="whole deck"):
        State.from_cards(["25," * 6, "50," * 6], "roll")


def test_a_seed_always_gives_the_same_deal():
    state = State.deal(1)
    assert ", ".join(names(state.hands[0])) == "gas, gas, repairs, repairs, roll, roll, stop"


def test_a_series_passes_the_first_turn_and_ends_at_5000():
    series, starters = Series(mille_bornes(3)), []
    while not series.is_over:
        state = series.deal(series.hands_played)
        starters.append(state.to_move)
        while not state.is_over:
            state = state.play(state.legal_moves()[0])
        before, series = series, series.after(state)
        assert [new - old for new, old in zip(series.totals, before.totals, strict=True)] == [
            sheet.total for sheet in state.scores
        ]
        assert Series.from_json(series.to_json()) == series
    assert starters[:4] == [0, 1, 2, 0]
    assert max(before.totals) < 5000 <= series.totals[series.winner] == max(series.totals)
    with pytest.raises(PositionError, match="series is over"):
        series.deal()


def test_a_tied_series_plays_another_hand():
    assert not Series(totals=(5200, 5200)).is_over


def test_a_series_takes_only_finished_hands_under_its_rules():
    with pytest.raises(PositionError, match="not over"):
        Series().after(State.deal(1, BOXED))
    with pytest.raises(PositionError, match="played under"):
        Series().after(played_hand(1, mille_bornes(4))[-1])
    with pytest.raises(PositionError, match="no scoring"):
        Series(THOUSAND_MILER)
