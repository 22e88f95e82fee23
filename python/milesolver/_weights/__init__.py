"""The evaluator's weights, which `benchmarks/milesolver/tune.py` makes, and the rules that each file was taught."""

import sys
from array import array
from functools import cache
from pathlib import Path

from milesolver._core.simulation import Evaluator
from milesolver._rules import THOUSAND_MILER, Rules, mille_bornes

PRESETS = {
    "thousand_miler": (THOUSAND_MILER,),
    "two_players": (mille_bornes(2),),
    "more_players": (mille_bornes(3), mille_bornes(4), mille_bornes(6)),
}


def evaluator(rules: Rules) -> Evaluator:
    """The one that was taught the nearest preset."""
    return _load("thousand_miler" if rules.auto_safeties else "two_players" if rules.players == 2 else "more_players")


def is_taught(rules: Rules) -> bool:
    """Whether the critic knows these rules. The policy and the inference carry over to others, and it does not."""
    return any(rules._in_effect in presets for presets in PRESETS.values())


def path_of(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.bin")


@cache
def _load(name: str) -> Evaluator:
    numbers = array("h", path_of(name).read_bytes())
    if sys.byteorder == "big":
        numbers.byteswap()
    return Evaluator(numbers.tobytes())
