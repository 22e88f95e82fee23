"""Builds every class that a user can reach in the wrong ways, and uses the result. Any error will do, but no crash."""

import copy
import gc
import inspect
import pickle
from contextlib import suppress
from dataclasses import fields, is_dataclass
from importlib import import_module
from pkgutil import iter_modules

import cooncan
import milesolver
from tests.trust.targets import states, values

ODD_NUMBERS = (-1, 0, 1, 3, 5, 255, 2**31 - 1, None)


def compiled_classes(package):
    core = import_module(f"{package.__name__}._core")
    modules = [import_module(f"{core.__name__}.{found.name}") for found in iter_modules(core.__path__)]
    kinds = {kind for module in modules for kind in vars(module).values() if isinstance(kind, type)}
    compiled = {kind for kind in kinds if kind.__module__.startswith(core.__name__)}
    assert {package.Card, package.Move, package.State, package.View} <= compiled
    return sorted(compiled, key=repr)


def whole_values(package):
    state, env = package.State.deal(1), package.envs.VectorEnv(2)
    made = [package.bot(name, 0) for name in ("random", "beginner", "greedy", "expert")]
    made += [state.events[0], env, env.reset(), package.envs.policy_bot(lambda observation, mask: mask.argmax())]
    made += [package.advise(state.view(0), samples=2)[0], package.match("random", "random", 2)]
    made += [standings := package.tournament(["random", "greedy"], 2), standings.ratings["random"]]
    review = package.review(next(package.games(["random"] * 2, 1)).view(0), samples=1, threads=1)
    made += [review, review.decisions[0], package.equity(state.view(0), samples=2)]
    made += cooncan.choices(state.hands[0], None, state.upcard, draws=1)[:1] if package is cooncan else []
    made.append(package.batch.States.deal(2, 0))
    made += package.explain(state.view(0), state.legal_moves()[0])[:1]
    endgame = [one for one in states(package) if one.rules.players == 2 and not one.stock and not one.is_over][-1]
    return [*values(package), *made, package.solve(endgame), *getattr(state, "scores", ())[:1]]


def poke(package, value):
    """Every method, with no argument and with likely ones; then the value as an argument."""
    state = package.State.deal(1)
    calls = [repr, str, hash, len, list, copy.copy, copy.deepcopy, pickle.dumps, state.play, lambda one: one == one]
    calls += [lambda one: package.perft(one, 2), lambda one: package.solve(one, seconds=0.01)]
    calls += [lambda one: package.advise(one, samples=2), package.bot("greedy"), package.Record]
    for call in calls:
        with suppress(Exception):
            call(value)
    for name in dir(value):
        for arguments in () if name.startswith("_") or name in ("read", "write") else ((), (0,), (state,), ([0, 0],)):
            with suppress(Exception):
                getattr(value, name)(*arguments)
    with suppress(Exception):
        play_under(package, value)


def play_under(package, rules):
    state = package.State.deal(1, rules)
    for _ in range(3):
        view = state.view(state.to_move)
        state = state.play(package.bot("greedy")(view))
    package.advise(view, samples=1, threads=1)
    env = package.envs.VectorEnv(2, rules)
    step = env.reset()
    for _ in range(20):
        step = env.step(step.action_masks.argmax(axis=1))


def half_built(kind):
    """By `__new__` alone: of the class, and of a class of the user's own."""
    for make in (lambda: kind.__new__(kind), lambda: object.__new__(kind), lambda: type("Mine", (kind,), {})()):
        with suppress(TypeError):
            yield make()


def built_again(value):
    """A frozen dataclass takes a second `__init__`, and keeps the new fields even when it refuses them."""
    options = list(inspect.signature(type(value)).parameters) if is_dataclass(value) else ["count"]
    for option in options if type(value).__name__ in ("Rules", "VectorEnv") else options[:1]:
        for number in ODD_NUMBERS:
            twin = copy.copy(value)
            kept = {field.name: getattr(value, field.name) for field in fields(value)} if is_dataclass(value) else {}
            with suppress(Exception):
                twin.__init__(**kept | {option: number})
            yield twin


def main():
    for package in (cooncan, milesolver):
        whole = whole_values(package)
        for kind in dict.fromkeys([*compiled_classes(package), *map(type, whole)]):
            print(package.__name__, kind.__name__, flush=True)
            for value in half_built(kind):
                poke(package, value)
        for value in whole:
            print(package.__name__, type(value).__name__, "again", flush=True)
            for twin in built_again(value):
                poke(package, twin)
    gc.collect()


if __name__ == "__main__":
    main()
