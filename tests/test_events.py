"""Events in both games: for every seat at every move, under mixed rules."""

import gc
import json
import pickle
import random
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cooncan
import milesolver
from _cardkit.history.follower import Follower
from cooncan import mexican
from cooncan.testing import plain as plain_conquian
from milesolver import Rules, mille_bornes
from milesolver._text.notation import CARD_NAMES, SAFETIES
from milesolver.testing import plain as plain_miles

CONQUIAN = [cooncan.STANDARD, mexican(2), mexican(3), mexican(4, hand_size=7), cooncan.Rules(players=3)]
MILES = [
    milesolver.THOUSAND_MILER,
    Rules(players=4, goal=2700, max_turns=150),
    Rules(players=3, reshuffle=False),
    Rules(goal=1800, max_turns=140),
    mille_bornes(2),
    mille_bornes(2, goal=200),
    mille_bornes(3, reshuffle=True, max_turns=130, goal=2700),
    mille_bornes(6),
]
MILES += [milesolver.dujardin(4), milesolver.asmodee(3, max_turns=200)]
GAMES = [(cooncan, rules) for rules in CONQUIAN] + [(milesolver, rules) for rules in MILES]
every_game = pytest.mark.parametrize(("package", "rules"), GAMES, ids=[repr(rules) for _, rules in GAMES])
both = pytest.mark.parametrize("package", [cooncan, milesolver], ids=["cooncan", "milesolver"])
APPEAL = {"hit": 2, "force": 2, "out": 3, "coup_fourre": 3, "play": 2, "discard": 1}


def played(state, seed):
    """Every state of a lively game, in which safeties are mostly kept for a coup fourré."""
    chance, states = random.Random(seed), [state]

    def appeal(move):
        kept = move.kind != "coup_fourre" and str(move.card) in SAFETIES
        return APPEAL.get(move.kind, 0) - 2 * kept + 1.3 * chance.random()

    while moves := states[-1].legal_moves():
        states.append(states[-1].play(max(moves, key=appeal)))
    return states


def texts(value):
    return [str(event) for event in value.events]


def follower_of(package, rules, seat):
    return Follower.begin(import_module(f"{package.__name__}._game").GAME, rules, seat)


def same(one, other):
    return one.to_json() == other.to_json() and one == other


@every_game
def test_a_follower_sees_what_the_seat_sees_at_every_move(package, rules):
    states = played(package.State.deal(rules.players, rules), 1)
    for seat in range(rules.players):
        follower, known = follower_of(package, rules, seat), ()
        for state in states:
            view = state.view(seat)
            events = view.events
            assert events[: len(known)] == known
            follower = follower.after_all(events[len(known) :])
            rebuilt, known = follower.view(), events
            assert (rebuilt, rebuilt.history, rebuilt.events) == (view, view.history, events)
            assert getattr(rebuilt, "drawn", None) == getattr(view, "drawn", None)
        assert follower.expected is None
        assert same(package.View.from_events(texts(view), seat=seat, rules=rules), view)
        assert [package.Event.parse(str(event)) for event in events] == list(events)


@every_game
def test_events_that_follow_or_show_nothing_may_be_left_out(package, rules):
    for seed in range(3):
        for state in played(package.State.deal(seed, rules), seed)[::-29]:
            view = state.view(seed % rules.players)
            needed = [e for e in view.events if e.move or (e.cards and e.kind != "dead")]
            rebuilt = package.View.from_events(needed, seat=view.seat, rules=rules)
            assert (rebuilt, rebuilt.history) == (view, view.history)
            assert sorted(texts(rebuilt)) == sorted(texts(view))


@every_game
def test_the_reference_gives_the_same_events(package, rules):
    for seed in range(2):
        end, twin = played(package.State.deal(seed, rules), seed)[-1], package.reference.State.deal(seed, rules)
        for _, move in end.history:
            twin = twin.play(str(move))
        assert (plain_conquian if package is cooncan else plain_miles)(end.events) == twin.events


def test_the_games_played_here_have_every_kind_of_event_and_move():
    for package in (cooncan, milesolver):
        ends = [played(p.State.deal(r.players, r), 1)[-1] for p, r in GAMES if p is package]
        events = [event for end in ends for event in end.events]
        assert {event.kind for event in events} == set(package.EventKind)
        assert len(set(package.MoveKind) - {event.move.kind for event in events if event.move}) <= 1


@every_game
def test_hidden_cards_cannot_be_reached_from_a_view(package, rules):
    for number, state in enumerate(played(package.State.deal(5, rules), 5)[::13]):
        view = state.view(number % rules.players)
        twin = view.sample(number).view(view.seat)
        assert (twin.events, twin.to_dict(), pickle.dumps(twin)) == (view.events, view.to_dict(), pickle.dumps(view))
        assert gc.get_referents(view) == []
        sample = view.sample(1)
        assert (sample.events, sample.start, sample.previous) == (view.events, None, None)


def test_two_deals_that_differ_in_a_hidden_hand_look_alike():
    for package, own, moves in [
        (cooncan, "AC 2C 3C 4C 5C 6C 7C JC", ["give AC"]),
        (milesolver, "25, 25, 50, roll, gas, stop", []),
    ]:
        rules = mexican() if package is cooncan else mille_bornes()
        seat = int(package is milesolver)
        states = [package.State.deal(seed, rules, hands=[own, None][:: 1 - 2 * seat]) for seed in (1, 2)]
        for move in moves:
            states = [state.play(move) for state in states]
        assert states[0].events != states[1].events
        assert states[0].view(seat).to_dict() == states[1].view(seat).to_dict()


@every_game
def test_start_previous_and_events_survive_storage(package, rules):
    states = played(package.State.deal(2, rules), 2)
    for number in (0, 1, rules.players + 1, len(states) - 1):
        state = states[number]
        for copy in (state, pickle.loads(pickle.dumps(state))):
            assert same(copy.start, states[0])
            assert same(copy.previous, states[number - 1]) if number else copy.previous is None
            assert copy.events == state.events
        assert package.View.from_json(state.view(1).to_json()).events == state.view(1).events
    record = package.Record.of(states[-1], names="ABCDEF"[: rules.players].replace("", " ").split())
    assert (record.states, record.states[-1].events) == (tuple(states), states[-1].events)
    reread = package.Record.parse(str(record)).states[-1].view(1)
    assert package.View.from_events(reread.events, seat=1, rules=rules) == states[-1].view(1)


@every_game
def test_a_sample_that_is_played_on_can_be_stored_from_every_seat(package, rules):
    states = played(package.State.deal(3, rules), 3)
    for origin in (states[1], states[len(states) * 3 // 4]):
        end = played(origin.view(0).sample(1), 4)[-1]
        assert (end.start, end.previous.play(end.history[-1][1])) == (None, end)
        for value in (end, end.view(0), end.view(1)):
            assert same(type(value).from_json(value.to_json()), value)
        with pytest.raises(ValueError, match="deal is not known"):
            package.Record.of(end)


@every_game
def test_earlier_views_come_in_one_pass(package, rules):
    states = played(package.State.deal(4, rules), 4)
    view = states[-1].view(1)
    moves = [event.move for event in view.events if event.move]
    for source in (view, package.View.from_json(view.to_json())):
        pairs = source._earlier_views()
        assert pairs == [(state.view(1), move) for state, move in zip(states[:-1], moves, strict=True)]
        assert same(pairs[5][0], states[5].view(1))


def test_any_seat_may_be_first_in_a_series():
    series = milesolver.Series(mille_bornes(3, auto_safeties=True), hands_played=2)
    for seed in range(12):
        for state in played(series.deal(seed), seed)[:3]:
            assert same(milesolver.State.from_json(state.to_json()), state)
            for view in map(state.view, range(3)):
                followed = milesolver.View.from_events(view.events, seat=view.seat, rules=view.rules)
                assert same(followed.with_series(series), view)


def test_cards_set_aside_before_the_deal_are_an_event():
    deal = cooncan.State.deal(1)
    state = cooncan.State.from_cards(deal.hands, deal.stock[:3], dead=[deal.upcard, *deal.stock[3:]])
    view = played(state, 1)[-1].view(0)
    assert [event.kind for event in view.events[:4]] == ["deal", "deal", "dead", "turn"]
    assert same(cooncan.View.from_events(view.events, seat=0), view)


def test_a_built_position_is_its_own_start():
    cars = [milesolver.Car(300, "rolling"), milesolver.Car()]
    built = milesolver.State.from_position(
        hands=["75", ""], cars=cars, stock="driving_ace", rules=Rules(reshuffle=False)
    )
    end = built.play("play 75")
    assert texts(end) == ["0 play 75", "1 draw driving_ace", "1 safety driving_ace", "end"]
    assert texts(end.view(0))[1] == "1 draw"
    for copy in (end, pickle.loads(pickle.dumps(end))):
        assert (copy.start, copy.previous, copy.events, built.events) == (built, built, end.events, ())


@both
@pytest.mark.parametrize("kind", ["State", "View"])
def test_stored_files(package, kind):
    old, new = (
        getattr(package, kind).from_json((Path(__file__).parent / package.__name__ / "data" / name).read_text())
        for name in (f"{kind.lower()}-1.json", f"{kind.lower()}-2.json")
    )
    assert [(event.seat, event.move) for event in old.events] == list(old.history)
    assert new.events[0].kind == "deal"
    if kind == "State":
        assert (old.start, old.previous, package.State.from_json(old.to_json()).start) == (None, None, None)
        assert old.play(old.legal_moves()[0]).previous == old
        assert new.start == package.State.deal(7, new.rules)


@both
def test_stored_events_are_checked(package):
    state, other = (played(package.State.deal(seed), 1)[8] for seed in (1, 2))
    view, shown = state.view(0), texts(state)
    for value, changes, reason in [
        (view, {"events": shown}, "cannot see"),
        (view, {"events": texts(view)[:3]}, "not those of the history"),
        (view, {"events": [texts(other)[0], *texts(view)[1:]]}, "event|do not lead"),
        (view, {"events": ["0 fly"]}, "event 1"),
        (view, {"events": [5]}, "list of texts"),
        (view, {"version": 1}, "unknown field"),
        (state, {name: json.loads(other.to_json())[name] for name in ("start", "events")}, "history"),
        (state, {"events": texts(state.start)[::-1]}, "not those of the deal"),
        (state, {"events": None}, "list of texts"),
    ]:
        with pytest.raises(ValueError, match=reason):
            type(value).from_json(json.dumps(json.loads(value.to_json()) | changes))


HAND = "0 deal AC 2C 3C 5D 5H 7H JS QS KD KH"
EIGHT = "0 deal AC 2C 3C 5D 5H 7H JS QS"
SIX = "0 deal 25, 50, 200, roll, gas, stop"


@pytest.mark.parametrize(
    ("rules", "events", "reason"),
    [
        (cooncan.STANDARD, [], "stop short: next comes '0 deal CARDS'"),
        (cooncan.STANDARD, [HAND], "stop short: next comes '0 turn CARD'"),
        (cooncan.STANDARD, [EIGHT], "event 1, .*a hand is 10 cards, not 8; .*other rules"),
        (cooncan.STANDARD, [HAND, "1 deal 4C 5C 6C 7C JC QC KC AD 2D 3D"], "event 2, .*cannot see"),
        (cooncan.STANDARD, [HAND, "0 turn AC"], "event 2, .*AC is in the hand of seat 0"),
        (cooncan.STANDARD, [HAND, "3 turn 4C"], "there is no seat 3"),
        (cooncan.STANDARD, [HAND, "0 turn 4D", "1 pass"], "event 3, .*seat 0 is to move"),
        (cooncan.STANDARD, [HAND, "0 turn 4D", "0 pass", "1 decline", "dead 4H"], "can only be 'dead 4D'"),
        (cooncan.STANDARD, [HAND, "0 turn 4D", "0 pass", "1 decline", "1 turn 4D"], "4D is dead"),
        (cooncan.STANDARD, [HAND, "0 turn 4D", "0 pass", "1 discard KC: 3D 4D 5D"], "5D is in the hand of seat 0"),
        (cooncan.STANDARD, [HAND, "0 turn 4D", "0 pass", "1 out: 2D 3D 4D"], "8 cards would stay in hand"),
        (mexican(), [EIGHT, "0 give AC", "1 give KH"], "cannot see that card"),
        (mexican(), [EIGHT, "0 give AC", "1 give", "0 receive KH", "0 turn AC"], "AC is in the hand of seat 1"),
        (
            mexican(),
            [
                EIGHT,
                "0 give AC",
                "1 give",
                "0 receive KH",
                "0 turn 4S",
                "0 pass",
                "1 out: AS 2S 3S 4S 5S 6S / JC QC KC",
            ],
            "takes 8 cards from the hand of seat 1, which has 8, and one is AC",
        ),
        (Rules(), [SIX], "stop short: next comes '0 draw CARD'"),
        (Rules(), ["0 deal 200, 200, 200, 200, 200, 25"], "the deck has 4 of 200"),
        (Rules(), [SIX, "0 draw 25", "0 play 25"], "event 3, .*needs a rolling car"),
        (Rules(), [SIX, "0 draw 25", "1 safety extra_tank"], "next comes a move by seat 0"),
        (Rules(), [SIX, "1 safety roll"], "roll is not a safety"),
        (Rules(), [SIX, "1 safety extra_tank", "0 draw extra_tank"], "accounted for"),
        (Rules(), [SIX, "0 draw 25", "0 play roll", "1 play extra_tank"], "as soon as it is drawn"),
        (Rules(max_turns=1), [SIX, "0 draw 25", "0 play roll", "1 play roll"], "event 4, .*play is over"),
    ],
)
def test_an_impossible_event_is_refused_with_its_number(rules, events, reason):
    package = cooncan if isinstance(rules, cooncan.Rules) else milesolver
    with pytest.raises(ValueError, match=reason):
        package.View.from_events(events, seat=0, rules=rules)


@every_game
def test_changed_events_are_refused_or_give_a_sound_view(package, rules):
    chance, opened = random.Random(1), 0
    events = played(package.State.deal(1, rules), 1)[-1].view(0).events
    for _ in range(60):
        changed = list(events[: chance.randrange(3, len(events) + 1)])
        place = chance.randrange(max(len(changed) - 6, 0), len(changed))
        changed[place : place + chance.randrange(2)] = [chance.choice(events)] * chance.randrange(2)
        try:
            view = package.View.from_events(changed, seat=0, rules=rules)
        except ValueError:
            continue
        opened += 1
        assert package.State.from_json(view.sample(1).to_json()).view(0) == view
    assert 0 < opened < 60


def test_the_stock_cannot_run_out_with_a_safety_unseen():
    follower = follower_of(milesolver, Rules(players=3, reshuffle=False), 0).after(SIX)
    while due := follower.expected:
        for card in sorted(CARD_NAMES, key=SAFETIES.__contains__):
            with suppress(ValueError):
                follower = follower.after(f"{due.seat} {'discard' if due.kind == 'move' else due.kind} {card}")
                break
        else:
            pytest.fail(f"nothing can follow {follower.events[-1]}")
    assert sum(len(car.safeties) for car in follower.view().cars) == 4


@every_game
def test_a_deal_around_given_hands(package, rules):
    usual = package.State.deal(9, rules)
    assert package.State.deal(9, rules, hands=[None] * rules.players).events == usual.events
    hands = [None] * (rules.players - 1) + [usual.events[0].cards]
    one, two = (package.State.deal(seed, rules, hands=hands) for seed in (1, 2))
    assert one.events[rules.players - 1].cards == two.events[rules.players - 1].cards == hands[-1]
    assert one.stock != two.stock
    named = [hand and list(map(str, hand)) for hand in hands]
    assert package.reference.State.deal(1, rules, hands=named).events == tuple(texts(one))
    with pytest.raises(package.PositionError, match="seat 0 has 2 cards"):
        package.State.deal(1, rules, hands=[hands[-1][:2], *hands[1:]])


@both
def test_a_view_knows_the_result_and_the_mover_is_the_default(package):
    rules = mexican() if package is cooncan else replace(mille_bornes(), goal=200)
    *states, end = played(package.State.deal(1, rules), 1)
    assert all(state.view() == state.view(state.to_move) and not state.view().is_over for state in states)
    for name in ("is_over", "winner", "returns", *(["scores"] if package is milesolver else [])):
        assert getattr(end.view(1), name) == getattr(end, name)
    with pytest.raises(ValueError, match="name a seat"):
        end.view()


@pytest.mark.parametrize(
    ("text", "reason"),
    [("", "not an event"), ("pass", "not an event"), ("turn 7C", "needs its seat"), ("0 dead 7C", "has no seat"),
     ("0 turn 7C 6C", "names 1 card, not 2"), ("9 end", "from 0 to 3"), ("0 move pass", "not an event")],
)  # fmt: skip
def test_text_that_is_no_event(text, reason):
    with pytest.raises(ValueError, match=reason):
        cooncan.Event.parse(text)


@pytest.mark.parametrize(
    ("package", "text"), [(cooncan, "0 turns AC"), (milesolver, "0 drew roll"), (milesolver, "0 deals 25, 50")]
)
def test_an_unknown_kind_is_refused_with_those_of_events_and_of_moves(package, text):
    with pytest.raises(package.IllegalMoveError, match=r"not a kind of event \(deal, .* or of move \(.*discard"):
        package.Event.parse(text)


@pytest.mark.parametrize(("package", "other"), [(cooncan, milesolver), (milesolver, cooncan)])
def test_a_value_of_the_other_game_is_named_with_its_package(package, other):
    state = other.State.deal(1)
    for kind, call in {
        "Move": lambda: package.State.deal(1).play(state.legal_moves()[0]),
        "Card": lambda: package.Card(next(iter(state.hands[0]))),
        "Event": lambda: package.View.from_events(state.view(0).events, seat=0),
        "State": lambda: package.Record.of(state),
    }.items():
        with pytest.raises(TypeError, match=f"not {other.__name__}.{kind}"):
            call()


@settings(max_examples=25)
@given(st.data())
@both
def test_views_are_rebuilt_under_any_mix_of_rules(package, data):
    rules = data.draw(package.testing.rule_sets().filter(lambda rules: getattr(rules, "max_turns", 0) <= 200))
    state = data.draw(package.testing.states(rules))
    assert same(pickle.loads(pickle.dumps(state)), state)
    for view in map(state.view, range(rules.players)):
        assert same(package.View.from_events(view.events, seat=view.seat, rules=rules), view)
