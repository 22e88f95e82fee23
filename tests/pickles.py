"""Pins what a release pickles. `python -m tests.pickles N`, run with that release, writes each `pickles-N.jsonl`."""

import base64
import json
import pickle
import sys
from dataclasses import fields, is_dataclass
from operator import attrgetter
from pathlib import Path

import cooncan
import cooncan.testing
import milesolver
import milesolver.testing

LEVELS = ("random", "beginner", "casual", "greedy", "expert")
ERRORS = ("CardError", "IllegalMoveError", "PositionError", "SearchLimitError")


def first_legal(observation, mask):
    return int(mask.argmax())


def played(package, rules, moves):
    state = package.State.deal(5, rules)
    for _ in range(moves):
        state = state.play(state.legal_moves()[0])
    return state


def values(package):
    """Those that any release makes alike, so that a loaded one must equal a new one."""
    rules = cooncan.mexican(3) if package is cooncan else milesolver.mille_bornes(3)
    state = played(package, rules, 9)
    plain = package.reference.State.deal(5, rules)
    found = {
        "rules": rules,
        "state": state,
        "view": state.view(1),
        "move": state.legal_moves()[0],
        "kind": state.legal_moves()[0].kind,
        "phase": state.phase,
        "event": state.events[-1],
        "event kind": state.events[-1].kind,
        "sample": state.view(1).sample(1).view(1),
        "record": package.Record(played(package, rules, 0), [move for _, move in state.history], names=["A", "B", "C"]),
        "series": package.Series(rules=rules),
        "reference state": plain.play(plain.legal_moves()[0]),
    }
    if package is cooncan:
        return found | {
            "card": cooncan.Card("7C"),
            "cards": cooncan.CardSet("AC KS"),
            "arrangement": cooncan.best_melds("AC 2C 3C KS"),
            "reference arrangement": cooncan.reference.best_melds("AC 2C 3C KS"),
            "position": cooncan.testing.Position(hand=("AC",), melds=(), upcard="2C", gone=(), hand_size=10),
        }
    car = milesolver.Car(425, "accident", True, ["extra_tank"], 1, 1)
    return found | {"card": milesolver.Card("roll"), "car": car, "status": car.status, "score": state.scores[0]}


def results(package):
    """Those whose figures are not promised, so that a loaded one is held to the fields that were stored with it."""
    state = package.State.deal(5, cooncan.STANDARD if package is cooncan else milesolver.mille_bornes(2))
    advice = package.advise(state.view(0), samples=20, seed=1)[0]
    equity = package.equity(state.view(0), samples=20, seed=1)
    review = package.review(played(package, state.rules, 4).view(0), samples=20, seed=1)
    standings = package.tournament(["greedy", "random"], 4)
    while len(state.stock) > 16 * (package is cooncan):
        state = state.play(state.legal_moves()[-1])
    return {
        "advice": advice,
        "equity": equity,
        "review": review,
        "decision": review.decisions[0],
        "standings": standings,
        "rating": standings.ratings["greedy"],
        "solution": package.solve(state),
        "match": package.match("greedy", "random", 4),
        "step": package.envs.VectorEnv(1).reset(),
    }


def begun_env(package):
    env = package.envs.aec_env()
    env.reset(seed=5)
    for _ in range(5):
        env.step(first_legal(None, env.last()[0]["action_mask"]))
    return env


def begun_gym(package):
    env = package.envs.gym_env(render_mode="ansi")
    env.step(first_legal(None, env.reset(seed=5)[1]["action_mask"]))
    return env


def refused(package):
    try:
        package.State.deal(5).play("decline" if package is cooncan else "finish")
    except package.IllegalMoveError as error:
        return error


def public(package):
    """Every public class and function, by its name in the package."""
    found = {name: getattr(package, name) for name in package.__all__}
    for part in ("batch", "envs", "reference", "testing"):
        found |= {f"{part}.{name}": attrgetter(f"{part}.{name}")(package) for name in getattr(package, part).__all__}
    return {name: value for name, value in found.items() if callable(value) and _pickles(value)}


def _pickles(value):
    try:
        return pickle.loads(pickle.dumps(value)) == value
    except (pickle.PicklingError, AttributeError):  # as Hypothesis's composite strategies do not
        return False


def begun_openspiel(package):
    import pyspiel

    package.envs.register_openspiel()
    state = pyspiel.load_game(f"python_{package.__name__}").new_initial_state()
    for _ in range(30):
        state.apply_action(state.legal_actions()[-1])
    return state


def shown(value):
    return {field.name: repr(getattr(value, field.name)) for field in fields(value)} if is_dataclass(value) else {}


def main(version):
    from tests.pickles import first_legal  # by a name that the tests can load

    for package in (cooncan, milesolver):
        made = values(package) | results(package) | {name: getattr(package, name)("why") for name in ERRORS}
        made |= {f"bot {name}": package.bot(name, 3) for name in LEVELS}
        made |= {"policy_bot": package.envs.policy_bot(first_legal), "aec_env": begun_env(package)}
        made |= {"openspiel state": begun_openspiel(package), "openspiel game": begun_openspiel(package).get_game()}
        made |= {"gym_env": begun_gym(package), "refusal": refused(package)}
        made |= {f"name {name}": value for name, value in public(package).items()}
        rows = (
            {"name": name, "pickle": base64.b64encode(pickle.dumps(value)).decode()}
            | ({"fields": shown(value)} if name in results(package) else {})
            for name, value in made.items()
        )
        path = Path(__file__).parent / package.__name__ / "data" / f"pickles-{version}.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))


if __name__ == "__main__":
    main(int(sys.argv[1]))
