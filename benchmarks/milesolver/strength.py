"""The bots against the fixed `racer`, and against each other. Tuning never uses these deals."""

import time
from collections.abc import Iterator

from benchmarks.harness import Figure, Result
from benchmarks.milesolver.racer import racer
from milesolver import THOUSAND_MILER, MatchResult, Move, Rules, View, bot, match, mille_bornes
from milesolver._advice import by_appeal

SEED = 2026

# Rules, deals, and the least margin over `racer` that the project accepts.
AGAINST_RACER = [(THOUSAND_MILER, 400, 0.20), (mille_bornes(2), 800, 250)]
AGAINST_GREEDY = [(THOUSAND_MILER, 150), *((mille_bornes(players), 100) for players in (2, 3, 4, 6))]


class TimedExpert:
    """Counts processor time over the moves where there was a choice."""

    def __init__(self) -> None:
        self.seconds, self.choices = 0.0, 0

    def reset(self, seed: int) -> None:
        self._expert = bot("expert", seed)

    def __call__(self, view: View) -> Move:
        started = time.process_time()
        move = self._expert(view)
        self.seconds += time.process_time() - started
        self.choices += len(view.legal_moves()) > 1
        return move


def policy_alone(view: View) -> Move:
    return by_appeal(view)[0]


def measure() -> Iterator[Result]:
    for rules, deals, floor in AGAINST_RACER:
        yield expert_against("racer", rules, deals, floor)
        for name, player in (("the expert's policy alone", policy_alone), ("greedy", "greedy")):
            yield _figure(f"{name} against racer", rules, 4000, match(player, racer, 4000, seed=SEED, rules=rules))
    for rules, deals in AGAINST_GREEDY:
        yield expert_against("greedy", rules, deals, 0)
        yield _figure("greedy against random", rules, 400, match("greedy", "random", 400, seed=SEED, rules=rules))


def expert_against(name: str, rules: Rules, deals: int, floor: float) -> Figure:
    expert = TimedExpert()
    result = match(expert, racer if name == "racer" else name, deals, seed=SEED, rules=rules)
    note = f"; {1000 * expert.seconds / expert.choices:.1f} ms a move; floor {floor:+g}" + " MISSED" * (
        result.mean < floor
    )
    return _figure(f"expert against {name}", rules, deals, result, note)


def _figure(name: str, rules: Rules, deals: int, result: MatchResult, note: str = "") -> Figure:
    mean, low, high = (f"{value:+.{0 if rules.scoring else 3}f}" for value in (result.mean, *result.interval))
    title = "Thousand Miler" if rules == THOUSAND_MILER else repr(rules)
    return Figure(f"{title}, {name}, {deals:,} deals", f"{mean} ({low} to {high}){note}")
