"""The two boxes of 2014, and four cars."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

import milesolver
from milesolver import (
    Car,
    Event,
    IllegalMoveError,
    PositionError,
    Rules,
    Series,
    State,
    View,
    advise,
    asmodee,
    batch,
    bot,
    dujardin,
    equity,
    legal_moves,
    mille_bornes,
    move_values,
    reference,
    solve,
)
from milesolver._weights import PRESETS, path_of
from milesolver.testing import plain, rule_sets
from tests.milesolver.tables import after, names, played_hand, position, rolling

FRENCH, ENGLISH = dujardin(), asmodee()


def both(*hands, moves=(), **fields):
    """The core's state after some moves, which the reference must reach too."""
    state = position(*hands, seed=1, **fields)
    built = {name: getattr(state, name) for name in ("hands", "cars", "stock", "discards", "to_move", "phase", "rules")}
    state, twin = after(state, *moves), after(reference.State.from_position(**plain(built), seed=1), *moves)
    assert (plain(state), plain(state.events)) == (plain(twin), twin.events)
    return state


@pytest.mark.parametrize("rules", [FRENCH, ENGLISH], ids=repr)
def test_a_mended_car_needs_no_roll(rules):
    cars = [Car(0, "out_of_gas"), Car()]
    state = both(
        "gas, 100",
        "25",
        cars=cars,
        stock="50, 50, 75",
        rules=replace(rules, goal=300),
        moves=["play gas", "discard 25"],
    )
    assert "play 100" in names((state.play("draw") if rules.draw_discard else state).legal_moves())


@pytest.mark.parametrize(
    ("miles", "returns"), [((825, 350), (1, -1)), ((600, 600, 400), (0, 0, 0)), ((0, 25, 50, 75), (*[-1 / 3] * 3, 1))]
)
def test_the_sole_leader_wins_when_the_stock_ends(miles, returns):
    cars, rules = list(map(rolling, miles)), dujardin(len(miles))
    end = both(*["gas"] * len(miles), cars=cars, rules=rules, moves=["discard gas"])
    assert (end.is_over, end.returns) == (True, returns)
    assert not any(score.trip for score in end.scores)
    assert State.from_json(end.to_json()).winner == View.from_json(end.view(0).to_json()).winner == end.winner


def test_a_coup_that_finds_the_stock_empty_is_allowed_and_ends_the_game():
    moves = ["play accident @1", "coup_fourre driving_ace"]
    end = both("accident", "driving_ace, 100", cars=[rolling(100), rolling(50)], rules=FRENCH, moves=moves)
    assert (end.winner, names(end.discards), end.cars[1].coups) == (0, ["accident"], 1)


def test_play_goes_on_from_the_maker_of_a_coup():
    moves = ["play accident @2", "coup_fourre driving_ace"]
    state = both("accident", "gas", "driving_ace", "gas", stock="25, 50, 75", rules=dujardin(4), moves=moves)
    assert (state.to_move, names(state.hands[2]), state.play("play 25").to_move) == (2, ["25", "50"], 3)


@pytest.mark.parametrize(
    ("car", "card", "miles"), [(rolling(950), "100", 1050), (Car(900, "flat_tire"), "extra_tank", 1000)]
)
def test_passing_the_goal_wins_and_a_safety_is_miles(car, card, miles):
    end = both(card, "25", cars=[car, Car()], stock="50", rules=ENGLISH, moves=[f"play {card}"])
    assert (end.winner, end.cars[0].miles) == (0, miles)


@pytest.mark.parametrize(("miles", "winner"), [(775, None), (800, 1)])
def test_a_coup_is_worth_200_in_all(miles, winner):
    moves = ["play stop @1", "coup_fourre right_of_way"]
    state = both("stop", "right_of_way", cars=[Car(), rolling(miles)], stock="25, 50", rules=ENGLISH, moves=moves)
    assert (state.winner, state.cars[1].miles) == (winner, miles + 200)
    assert names(state.legal_moves()) == ([] if winner else ["draw", "take"])


def test_an_automatic_safety_can_win_as_it_is_drawn():
    fields = {"cars": [Car(), rolling(900)], "stock": "driving_ace, 25", "rules": Rules(exact=False, safety_miles=100)}
    end = both("gas", "25", **fields, moves=["discard gas"])
    assert names(end.events)[-2:] == ["1 safety driving_ace", "1 end"]
    (advice,) = advise(position("gas", "25", **fields).view(), samples=50, seed=1)
    assert advice.error > 0


def test_a_draw_from_an_empty_stock_shuffles_every_discard():
    fields = {"cars": [rolling(900), Car()], "discards": "100, gas", "phase": "draw", "rules": ENGLISH}
    state = both("25", "50", **fields, moves=["draw"])
    assert (state.discards, len(state.stock), names(state.events)[:2]) == ((), 1, ["0 move draw", "reshuffle"])


def test_a_game_is_drawn_once_no_car_could_reach_the_goal():
    for miles, is_over in ((775, False), (750, True)):
        fields = {"cars": [rolling(miles), Car()], "stock": "driving_ace", "rules": ENGLISH}
        assert both("25, gas", "gas", **fields, moves=["discard gas"]).is_over == is_over


def test_a_card_taken_is_known_until_one_like_it_leaves():
    fields = {"stock": "25, 50, 75, 75, 75, 75, 200, 200", "discards": "100", "phase": "draw", "rules": ENGLISH}
    state = both("100, gas", "roll, roll", cars=[rolling(500), rolling(500)], **fields, moves=["take", "discard gas"])
    for view in (state.view(1), View.from_json(state.view(1).to_json())):
        assert names(view.taken[0]) == ["100"]
        samples = [*map(view.sample, range(30)), *view.samples(30, seed=1)]
        assert all("100" in names(sample.hands[0]) for sample in samples)
    assert after(state, "draw", "discard roll", "draw", "play 100").taken == ((), ())


def test_samples_keep_to_what_was_taken_and_reshuffled():
    views = [
        state.view(0)
        for seed in range(6)
        for state in played_hand(seed, asmodee(4), 0.6)[::25]
        if any(state.taken[1:]) and "reshuffle" in names(state.events)
    ]
    assert len(views) > 10
    for view in views:
        for sample in [view.sample(1), *view.samples(3, seed=1)]:
            assert sample.view(0) == view
            assert not any(Counter(cards) - Counter(hand) for cards, hand in zip(view.taken, sample.hands, strict=True))
            assert not Counter(sample.stock) - Counter(view._reshuffled)


def test_the_choice_of_draw_follows_from_the_event_after_it():
    dealt = ["1 deal 25, 50, 100, roll, gas, stop", "0 discard 200"]
    for told in (["1 take"], ["1 take 200"], ["1 move take"], ["1 move take", "1 take 200"]):
        assert names(View.from_events([*dealt, *told], seat=1, rules=ENGLISH).taken[1]) == ["200"]
    assert str(View.from_events([*dealt, "1 draw 75"], seat=1, rules=ENGLISH).drawn) == "75"
    assert Event.parse("1 move draw").move.kind == "draw"
    with pytest.raises(PositionError, match="this can only be '1 take 200'"):
        View.from_events([*dealt, "1 take 75"], seat=1, rules=ENGLISH)
    with pytest.raises(IllegalMoveError, match="the turn begins with draw"):
        View.from_events([*dealt, "1 play roll"], seat=1, rules=ENGLISH)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"players": 6, "singly": True}, "six cannot play singly"),
        ({"nearest_wins": True}, "cannot go with reshuffle"),
        ({"nearest_wins": True, "reshuffle": False, "scoring": True}, "cannot go with scoring"),
        ({"exact": False, "scoring": True}, "scoring needs an exact goal"),
        ({"exact": False, "goal": 700, "extension": True}, "an extension needs an exact goal"),
        ({"safety_miles": 100}, "need exact off"),
        ({"exact": False, "coup_miles": 110}, "multiples of 25"),
        ({"exact": False, "safety_miles": 250}, "could make this goal in the deal"),
        ({"draw_discard": True, "reshuffle": False}, "needs reshuffle"),
    ],
)
def test_options_that_make_no_game_are_refused(options, reason):
    with pytest.raises(ValueError, match=reason):
        Rules(**options)


def test_seating():
    seated = [dujardin(3), asmodee(4), asmodee(4, singly=False), dujardin(6), Rules(singly=True)]
    assert [len(State.deal(1, rules).cars) for rules in seated] == [3, 4, 2, 3, 2]
    assert Rules(singly=True) == Rules()


def test_a_car_must_have_its_safeties_miles():
    car = Car(275, "rolling", safeties="extra_tank, driving_ace", coups=1)
    with pytest.raises(PositionError, match="its safeties and its 200s alone make 300"):
        legal_moves("25", car, Car(), ENGLISH)
    with pytest.raises(PositionError, match=r"row 20: .* alone make 300"):
        batch.legal_moves(*batch.encode(["25"] * 21, [[Car(), Car()]] * 20 + [[car, Car()]]), ENGLISH)


@pytest.mark.usefixtures("each_kernel")
def test_a_fourth_car_has_its_columns_and_actions_after_the_others():
    rules, cars = dujardin(4), [Car(), Car(), Car(), rolling()]
    for rows in (1, 70):
        masks = batch.legal_moves(*batch.encode(["stop"] * rows, [cars] * rows), rules)
        assert np.nonzero(masks)[1].tolist() == [42, 47] * rows
        assert names(batch.decode(masks)[-1]) == ["play stop @3", "discard stop"]
    assert batch.FOUR_CAR_MOVES[:43] == batch.MOVES
    usual, most = (milesolver.envs.VectorEnv(1, rules).action_names for rules in (Rules(), asmodee(4)))
    assert (most[:47], most[51:]) == (usual, ("play stop @+3", "draw", "take"))


@pytest.mark.parametrize("rules", [FRENCH, dujardin(play_out=True), dujardin(exact=False, safety_miles=100)], ids=repr)
def test_the_french_endgame_is_solved(rules):
    def minimax(state):
        if state.is_over:
            return state.returns[0]
        return (min if state.to_move else max)(minimax(state.play(move)) for move in state.legal_moves())

    values = set()
    for seed in range(60):
        late = [state for state in played_hand(seed, rules, 0.6) if not state.is_over]
        state = late[-min(len(late), 4)]
        if len(state.stock) <= 3:
            sign = -1 if state.to_move else 1
            assert move_values(state) == {move: sign * minimax(state.play(move)) for move in state.legal_moves()}
            values.add(solve(state).value)
    assert values >= {-1, 1}


@pytest.mark.parametrize(("rules", "reason"), [(ENGLISH, "reshuffle"), (dujardin(4), "two players")])
def test_what_cannot_be_solved_is_refused(rules, reason):
    with pytest.raises(PositionError, match=reason):
        solve(State.deal(1, rules))


@pytest.mark.parametrize("level", ["greedy", "expert"])
def test_the_bots_know_these_games(level):
    player = bot(level, 1)
    last = position("75, stop, gas", "25", cars=[rolling(500), rolling(550)], rules=FRENCH)
    assert str(player(last.view())) == "play 75"
    halted = View.from_table("driving_ace, extra_tank, gas", [Car(800), Car(500)], discards="", rules=ENGLISH)
    assert player(halted).card.kind == "safety"
    for top, kind in (("roll", "take"), ("gas", "draw")):
        cars = [Car(100, safeties="extra_tank"), Car()]
        view = View.from_table("100, 100, 75, 200, 50, 75", cars, discards=top, rules=ENGLISH, phase="draw")
        assert player(view).kind == kind


@pytest.mark.parametrize(("car", "top"), [(Car(900), "driving_ace"), (rolling(975), "25")])
def test_a_win_on_the_discards_is_taken_and_proved(car, top):
    view = View.from_table("gas, gas, repairs, stop", [car, rolling(300)], discards=top, rules=ENGLISH, phase="draw")
    assert {str(bot(level, 1)(view)) for level in ("beginner", "casual", "greedy", "expert")} == {"take"}
    best = advise(view, samples=30, seed=1)[0]
    assert (str(best.move), best.value, best.error) == ("take", 1, 0)


def test_the_weights_are_small():
    assert sum(path_of(name).stat().st_size for name in PRESETS) < 1_500_000


def test_four_cars_can_play_a_scored_game():
    rules = mille_bornes(4, singly=True)
    level, ahead = Series(rules), Series(rules, totals=(4000, 1000, 2000, 1000))
    chances = [equity(series.deal(2).view(), samples=200, seed=1).win for series in (level, ahead)]
    assert 0.15 < chances[0] < 0.4 < 0.75 < chances[1]


@given(rule_sets().map(lambda rules: replace(rules, max_turns=min(rules.max_turns, 150))))
@settings(max_examples=60)
def test_a_seat_can_follow_and_store_a_game_under_any_rules(rules):
    end = played_hand(5, rules)[-1]
    view = end.view(1)
    followed = View.from_events(names(view.events), seat=1, rules=rules)
    assert followed.to_json() == view.to_json() == View.from_json(view.to_json()).to_json()
    assert milesolver.Record.parse(str(milesolver.Record.of(end))).states[-1] == State.from_json(end.to_json()) == end


def test_the_commands(run, tmp_path):
    cars = ["--opponent", "0", "--opponent", "0", "--opponent", "100, rolling"]
    listed = run("milesolver", "moves", "stop", *cars, "--rules", "dujardin", "--players", 4, "--json")
    assert listed.json[0]["moves"] == ["play stop @3", "discard stop"]
    hand = "100, 100, 75, 200, 50, 75"
    effort = ["--samples", 4000, "--seed", 1]
    advised = run("milesolver", "advise", hand, "--discards", "roll", "--rules", "asmodee", *effort, "--json")
    assert '"move": "take"' in advised.out.partition('"move": "draw"')[0]
    solved = run(
        "milesolver", "solve", "25", "--other-hand", "50", "--status", "rolling", "--rules", "dujardin", "--json"
    )
    assert solved.json[0]["value"] == 1

    lines = [hand, "25", "x 25", "take", "x gas", "50", "x 50", "x roll", "take roll", "roll", "log"]
    path = tmp_path / "hand.txt"
    told = run("milesolver", "table", path, "--rules", "asmodee", "--samples", 20, stdin="\n".join(lines).encode())
    assert (told.status, told.err) == (0, "")
    assert "took 25 from the discards" in told.out
    assert "You took Roll from the discards" in told.out
    assert run("milesolver", "review", path, "--samples", 20).status == 0
