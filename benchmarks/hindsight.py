"""`expert`'s results with the luck of the stock taken out. It needs the practice games, which `make test` builds.

Where `expert` departs from `greedy`, both moves are played out by `greedy` with the real hands and many orders of the
stock. On average, what `greedy` would score from a position plus the later gains is just what is really scored.
"""

from collections.abc import Container, Iterator, Sequence
from importlib import import_module
from typing import Any, NamedTuple

import cooncan
import milesolver
from _cardkit.chance import child_seed

ORDERS = {cooncan: 64, milesolver: 200}  # of the stock


class Turn(NamedTuple):
    state: Any  # before the move
    move: Any
    gain: float  # to the mover, over `greedy`'s move


def package_of(rules: Any) -> Any:
    return cooncan if isinstance(rules, cooncan.Rules) else milesolver


def hindsight(state: Any, move: Any, seed: int) -> float:
    """The mover's mean return if `greedy` plays on after this move."""
    package = package_of(state.rules)
    weights, practice = (import_module(f"{package.__name__}.{name}") for name in ("_weights", "_core.practice"))
    evaluator = weights.evaluator() if package is cooncan else weights.evaluator(state.rules)
    return float(practice.hindsight(evaluator, state, move, seed, ORDERS[package]))


def play(rules: Any, seed: int, experts: Container[int]) -> Iterator[Turn]:
    """One game, with `expert` in these seats and `greedy` in the rest."""
    package = package_of(rules)
    state, greedy = package.State.deal(seed, rules), package.bot("greedy")
    expert = package.bot("expert", child_seed(seed, 0))
    while not state.is_over:
        view, orders = state.view(state.to_move), child_seed(seed, 1 + len(state.history))
        plain = greedy(view)
        move = expert(view) if view.seat in experts else plain
        gain = 0 if move == plain else hindsight(state, move, orders) - hindsight(state, plain, orders)
        yield Turn(state, move, gain)
        state = state.play(move)


def prospect(turns: Sequence[Turn], seed: int) -> float:
    """What the first turn's mover may expect of a two-player game that went on by these turns."""
    state, move, _ = turns[0]
    gains = sum(turn.gain if turn.state.to_move == state.to_move else -turn.gain for turn in turns[1:])
    return hindsight(state, move, seed) + gains


def lead(rules: Any, seed: int, game: int) -> float:
    """`expert`'s gains in one game against `greedy`. It takes each side in turn, so `greedy`'s own share comes to 0."""
    sides = import_module(f"{package_of(rules).__name__}._game").GAME.sides(rules)
    return sum(turn.gain for turn in play(rules, child_seed(seed, game), range(game % sides, rules.players, sides)))
