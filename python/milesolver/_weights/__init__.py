"""The weights that `benchmarks/milesolver/tune.py` makes, the rules that each was taught, and what is fitted to it."""

import sys
import zlib
from array import array
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from milesolver._core.simulation import Evaluator, GameChances
from milesolver._rules import THOUSAND_MILER, Rules, asmodee, dujardin, mille_bornes

PRESETS = {
    "thousand_miler": (THOUSAND_MILER,),
    "two_players": (mille_bornes(2),),
    "more_players": (mille_bornes(3), mille_bornes(4), mille_bornes(6)),
    # A rule set is listed once for each share of the practice that it gets.
    **{
        box.__name__: (box(2), box(4), box(3), box(2), box(4), box(4, singly=False), box(2), box(6))
        for box in (dujardin, asmodee)
    },
}


# How `expert`'s points differ from the samples of these weights, as `benchmarks.corrections` fits it. With two players:
STRETCH = 0.04  # of the value: the seat that leads has more to gain from skill
CAUTION = 0.75  # points for each card drawn: a real hand improves faster than a guessed one
MODESTY = 33  # points, with three players: each seat takes the other two for weaker than they are
OPEN_SPREAD = 500  # points; all fade away as the samples come closer together than this
FULL_STOCK = 88

LONG_GAME = 500  # turns; hardly a game gets so far, so a higher limit changes nothing that the critic knows


def evaluator(rules: Rules) -> Evaluator:
    """The one that was taught the nearest preset."""
    return _load(_nearest(rules))


def is_taught(rules: Rules) -> bool:
    """Whether the critic knows how these rules play. Only the policy and the inference carry over to others."""
    if rules.max_turns >= LONG_GAME and rules._differs("max_turns"):
        rules = replace(rules, max_turns=Rules.max_turns)
    return rules._in_effect in PRESETS[_nearest(rules)]


@lru_cache(maxsize=16)
def game_chances(rules: Rules) -> GameChances:
    """The table of chances to win a series, which takes about a tenth of a second to work out."""
    return GameChances(evaluator(rules), rules)


def correction_terms(mean: float, spread: float, stock_size: int) -> dict[str, float]:
    """What each constant multiplies, given the samples' mean return and its standard deviation."""
    openness = min(spread / OPEN_SPREAD, 1)
    return {"STRETCH": openness * mean, "CAUTION": openness * min(stock_size - FULL_STOCK, 0), "MODESTY": -openness}


def correction(rules: Rules, stock_size: int, mean: float, spread: float) -> float:
    """What `expert`'s points add to the samples' mean. With reshuffles, the stock does not tell how many were drawn."""
    terms = correction_terms(mean, spread, FULL_STOCK if rules.reshuffle else stock_size)
    if _nearest(rules) == "two_players":
        return STRETCH * terms["STRETCH"] + CAUTION * terms["CAUTION"]
    return MODESTY * terms["MODESTY"] if rules.players == 3 and not rules.auto_safeties else 0.0


def _nearest(rules: Rules) -> str:
    """`is_of_2014` in `prospects.pxd` must hold just where one of the first two is chosen."""
    if rules.draw_discard or not rules.exact:
        return "asmodee"
    if rules.nearest_wins:
        return "dujardin"
    return "thousand_miler" if rules.auto_safeties else "two_players" if rules.players == 2 else "more_players"


def path_of(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.bin")


def numbers(name: str) -> bytes:
    """A file's weights, in this machine's order of bytes."""
    found = array("h", zlib.decompress(path_of(name).read_bytes()))
    if sys.byteorder == "big":
        found.byteswap()
    return found.tobytes()


@cache
def _load(name: str) -> Evaluator:
    return Evaluator(numbers(name))
