"""Move generation and play, on one thread."""

import random
from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np

from _cardkit.harness import (
    NO_OPENSPIEL,
    Figure,
    Ratio,
    Result,
    find_peer,
    gin_rummy_step_seconds,
    random_step_seconds,
    require_agreement,
    seconds_each,
    show_seconds,
)
from milesolver import (
    THOUSAND_MILER,
    Car,
    Card,
    Move,
    Rules,
    State,
    asmodee,
    batch,
    bot,
    dujardin,
    legal_moves,
    mille_bornes,
    perft,
    reference,
)
from milesolver._core.state import POSITION_BYTES

PRESETS = {"Thousand Miler": THOUSAND_MILER, "Mille Bornes": mille_bornes(2)}
BOXES = {repr(rules): rules for box in (dujardin, asmodee) for rules in (box(2), box(4))}
POSITIONS = 5000
PERFT_DEPTH = 5

Row = tuple[tuple[Card, ...], tuple[Car, ...], int]  # the mover's hand, the cars with theirs first, and the goal


def measure() -> Iterator[Result]:
    yield from _random_games()
    for name, rules in (PRESETS | BOXES).items():
        yield _legal_moves(name, rules)
        yield _batch(name, rules)
        yield _perft(name, rules)
    yield Figure("the position struct", f"{POSITION_BYTES} bytes")
    yield _early_and_late()


def _random_games() -> Iterator[Result]:
    if not (pyspiel := find_peer("pyspiel")):
        yield NO_OPENSPIEL
        return
    peer = gin_rummy_step_seconds(pyspiel)
    for name, rules in PRESETS.items():
        ours = random_step_seconds(partial(State.deal, rules=rules), 1000)
        yield Ratio(f"{name}: a random step from Python", ours, "OpenSpiel gin_rummy", peer, floor=10)


def _turns(rules: Rules) -> Iterator[State]:
    """Turns from hands between `greedy` and `random`, so that cars of every sort come up."""
    players = bot("greedy", 1), bot("random", 1)
    for seed in range(POSITIONS):
        state = State.deal(seed, rules)
        while state.to_move is not None:
            if state.phase == "play":
                yield state
            state = state.play(players[state.to_move == 1 and seed % 4 == 0](state.view(state.to_move)))


@cache
def positions(rules: Rules) -> list[Row]:
    return [
        (state.view().hand, state.cars[state.to_move :] + state.cars[: state.to_move], state.goal)
        for state, _ in zip(_turns(rules), range(POSITIONS), strict=False)
    ]


def by_reference(rows: list[Row], rules: Rules) -> Callable[[], list[list[str]]]:
    """A call that asks the reference about every row."""
    plain = [(tuple(map(str, hand)), [car._fields() for car in cars], goal) for hand, cars, goal in rows]
    return lambda: [reference.legal_moves(hand, cars[0], cars[1:], rules, goal=goal) for hand, cars, goal in plain]


def _legal_moves(name: str, rules: Rules) -> Ratio:
    rows = positions(rules)
    theirs = by_reference(rows, rules)

    def ours() -> list[list[Move]]:
        return [legal_moves(hand, cars[0], cars[1:], rules, goal=goal) for hand, cars, goal in rows]

    require_agreement("legal_moves", [list(map(str, moves)) for moves in ours()], theirs())
    peer = seconds_each(theirs, POSITIONS, repeats=3)
    return Ratio(f"{name}: legal_moves", seconds_each(ours, POSITIONS), "reference", peer)


def _batch(name: str, rules: Rules) -> Ratio:
    rows = positions(rules)
    hands, cars, goals = zip(*rows, strict=True)
    ours = partial(batch.legal_moves, *batch.encode(hands, cars), rules, goal=np.array(goals), threads=1)
    theirs = by_reference(rows, rules)
    require_agreement("batch.legal_moves", [list(map(str, moves)) for moves in batch.decode(ours())], theirs())
    peer = seconds_each(theirs, POSITIONS, repeats=1)
    return Ratio(f"{name}: batch.legal_moves", seconds_each(ours, POSITIONS, repeats=50), "reference", peer)


def _perft(name: str, rules: Rules) -> Ratio:
    ours = partial(perft, State.deal(1, rules), PERFT_DEPTH)
    theirs = partial(reference.perft, reference.State.deal(1, rules), PERFT_DEPTH)
    require_agreement("perft", lines := ours(), theirs())
    peer = seconds_each(theirs, lines, repeats=3)
    return Ratio(f"{name}: perft, a line", seconds_each(ours, lines, repeats=20), "reference", peer, floor=300)


def _early_and_late() -> Figure:
    chance, states = random.Random(1), [State.deal(1, Rules(max_turns=2000))]
    while len(states) < 1000:
        states.append(
            states[-1].play(chance.choice([move for move in states[-1].legal_moves() if move.kind == "discard"]))
        )

    def cost(state: State) -> str:
        moves = state.legal_moves()[-1:] * 100_000
        return show_seconds(seconds_each(lambda: all(map(state.play, moves)), len(moves), repeats=9))

    return Figure("play", f"{cost(states[0])} on turn 1, and {cost(states[-1])} on turn 1,000")
