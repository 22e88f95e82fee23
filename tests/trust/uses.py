"""What it means for a value to be sound: every method works, and it survives being stored."""

import copy
import json
import pickle
import random
from contextlib import suppress
from importlib import import_module

import cooncan
import milesolver


def package_of(value):
    return import_module(type(value).__module__.partition(".")[0])


def use(value):
    """Any public value."""
    assert repr(value).encode()
    str(value).encode()
    for name in dir(value):
        if not name.startswith("_"):
            getattr(value, name)
    for twin in (pickle.loads(pickle.dumps(value)), copy.copy(value), copy.deepcopy(value)):
        assert twin == value
        assert hash(twin) == hash(value)
    if further := _FURTHER.get(type(value).__name__):
        further(value)


def _use_state(state):
    package, chance = package_of(state), random.Random(0)
    assert package.perft(state, 2) == sum(len(state.play(move).legal_moves()) for move in state.legal_moves())
    for seat in range(state.rules.players):
        _use_sight(state.view(seat))
    if not state.is_over:
        _use_turn(state.view(state.to_move))
    if not state.is_over and state.rules.players == 2 and len(state.stock) < 6 and not _reshuffles(state):
        with suppress(package.SearchLimitError):
            solution = package.solve(state, seconds=1)
            assert max(package.move_values(state, seconds=1).values()) == solution.value
            assert _after(state, solution.line).returns[state.to_move] == solution.value
    for step in range(60):
        if state.is_over:
            break
        state = state.play(chance.choice(state.legal_moves()))
        if step < 2 or state.is_over:
            assert package.State.from_json(state.to_json()) == state
    assert len(state.returns) == state.rules.players


def _use_view(view):
    _use_sight(view)
    _use_state(view.sample(1))


def _use_sight(view):
    assert view.sample(0).view(view.seat) == view
    assert type(view).from_json(view.to_json()) == view


def _use_turn(view):
    package, moves = package_of(view), view.legal_moves()
    first_legal = package.envs.policy_bot(lambda observation, mask: mask.argmax())
    assert package.bot("greedy", 0)(view) in moves
    assert first_legal(view) in moves
    assert {advice.move for advice in package.advise(view, samples=2, seed=0, threads=1)} == set(moves)


def _reshuffles(state):
    return getattr(state.rules, "reshuffle", False)


def _after(state, moves):
    for move in moves:
        state = state.play(move)
    return state


def _use_move(move):
    assert type(move).parse(str(move)) == move
    state = package_of(move).State.deal(1)
    with suppress(cooncan.IllegalMoveError):
        assert state.play(move) in [state.play(legal) for legal in state.legal_moves()]


def _use_event(event):
    assert type(event).parse(str(event)) == event
    assert json.loads(json.dumps(event.to_dict()))["text"] == str(event)


def _use_cards(cards):
    assert cooncan.CardSet(str(cards)) == cooncan.CardSet(list(cards)) == cooncan.CardSet.from_mask(cards.mask) == cards
    if len(cards) <= 20:
        assert bool(cooncan.partitions(cards)) == (not cooncan.best_melds(cards).unmatched)


def _use_rules(rules):
    _use_state(package_of(rules).State.deal(0, rules))


def _use_series(series):
    state = package_of(series).State.deal(0, series.rules)
    while not state.is_over:
        state = state.play(state.legal_moves()[0])
    if isinstance(series, cooncan.Series):
        assert series.settle(state, 999).deals == series.deals + 1
    elif not series.is_over:
        assert series.deal(0).rules == series.rules
        assert series.after(state).hands_played == series.hands_played + 1


def _use_record(record):
    story = import_module(f"{package_of(record).__name__}._text.story")
    assert len(list(story.story(record))) == len(record.moves)
    assert story.ending(record.states[-1], record.names)
    _use_state(record.states[-1])


_FURTHER = {
    "Car": lambda car: milesolver.score([car]),
    "CardSet": _use_cards,
    "Event": _use_event,
    "Move": _use_move,
    "Record": _use_record,
    "Rules": _use_rules,
    "Series": _use_series,
    "State": _use_state,
    "View": _use_view,
}
