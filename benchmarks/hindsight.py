"""`expert`'s results with the luck of the stock taken out. It needs the practice games, which `make test` builds.

Where `expert` departs from `greedy`, both moves are played out by `greedy` with the real hands and many orders of the
stock. On average, what `greedy` would score from a position plus the later gains is just what is really scored.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import cooncan
import milesolver
from _cardkit.chance import child_seed

ORDERS = {cooncan: 64, milesolver: 200}  # of the stock


class Turn(NamedTuple):
    state: Any  # before the move
    move: Any
    gains: NDArray  # to each seat, over `greedy`'s move


def package_of(rules: Any) -> Any:
    return cooncan if isinstance(rules, cooncan.Rules) else milesolver


def hindsight(state: Any, move: Any, seed: int) -> NDArray:
    """Each seat's mean return if `greedy` plays on after this move. In a series it is of the game."""
    package = package_of(state.rules)
    weights, practice = (import_module(f"{package.__name__}.{name}") for name in ("_weights", "_core.practice"))
    if package is cooncan:
        return np.array(practice.hindsight(weights.evaluator(), state, move, seed, ORDERS[package]))
    chances = weights.game_chances(state.rules) if state.series else None
    return np.array(practice.hindsight(weights.evaluator(state.rules), state, move, seed, ORDERS[package], chances))


def play(state: Any, seed: int, players: Mapping[int, Callable[[Any], Any]]) -> Iterator[Turn]:
    """One deal, with these players by seat and `greedy` in the rest."""
    greedy = package_of(state.rules).bot("greedy")
    while not state.is_over:
        view, orders = state.view(), child_seed(seed, 1 + len(state.history))
        plain, gains = greedy(view), np.zeros(state.rules.players)
        if (move := players.get(view.seat, greedy)(view)) != plain:
            gains = hindsight(state, move, orders) - hindsight(state, plain, orders)
        yield Turn(state, move, gains)
        state = state.play(move)


def with_experts(rules: Any, seed: int, seats: Iterable[int]) -> Iterator[Turn]:
    package = package_of(rules)
    return play(package.State.deal(seed, rules), seed, dict.fromkeys(seats, package.bot("expert", child_seed(seed, 0))))


def prospect(turns: Sequence[Turn], seed: int) -> float:
    """What the first turn's mover may expect of a deal that went on by these turns."""
    state, move, _ = turns[0]
    return float(sum((turn.gains for turn in turns[1:]), hindsight(state, move, seed))[state.to_move])


def lead(rules: Any, seed: int, game: int) -> float:
    """`expert`'s gains in one game against `greedy`. It takes each side in turn, so `greedy`'s own share comes to 0."""
    sides = import_module(f"{package_of(rules).__name__}._game").GAME.sides(rules)
    turns = with_experts(rules, child_seed(seed, game), range(game % sides, rules.players, sides))
    return float(sum(turn.gains[game % sides] for turn in turns))
