"""Every code has its words in every language, and they use only the values that come with it."""

import inspect
import json
import re
from dataclasses import asdict
from typing import get_args

import pytest

import cooncan
import milesolver
from _cardtable.games import PRESETS
from _cardtable.server import PAGE, Opponent

SOURCES = "".join(path.read_text("utf-8") for path in PAGE["main.js"].parents[1].glob("*.py"))
SCRIPTS = "".join(path.read_text("utf-8") for path in PAGE.values() if path.suffix == ".js")


def flat(words, prefix=""):
    if isinstance(words, str):
        return {prefix[:-1]: words}
    return {key: text for name, part in words.items() for key, text in flat(part, f"{prefix}{name}.").items()}


WORDS = {path.stem: flat(json.loads(path.read_text("utf-8"))) for path in PAGE.values() if path.suffix == ".json"}


def values_in(text):
    return set(re.findall(r"{(\w+)}", text))


def test_the_languages_have_the_same_keys_and_values():
    assert set(WORDS) == {"en", "es", "fr"}
    shapes = [{key: values_in(text) for key, text in words.items()} for words in WORDS.values()]
    assert shapes[0] == shapes[1] == shapes[2]


@pytest.mark.parametrize("language", WORDS)
def test_every_code_has_words(language):
    codes = {
        "refused": [*cooncan.Refusal, *milesolver.Refusal, "no_invitation", "offline"],
        "grades": cooncan.Grade,
        "statuses": milesolver.Status,
        "cards": [card for card in milesolver.THOUSAND_MILER.deck if not card.miles],
        "sheet": milesolver.ScoreDict.__annotations__,
        "presets": PRESETS,
        "seatings": [seating for named in PRESETS.values() for seating in named],
        "opponents": get_args(Opponent),
        "names": get_args(Opponent),
        "facts.cooncan": cooncan.FactCode,
        "facts.milesolver": milesolver.FactCode,
        "advice.cooncan": cooncan.MoveKind,
        "advice.milesolver": milesolver.MoveKind,
        "moves.milesolver": milesolver.MoveKind,
        "moves.cooncan": set(cooncan.MoveKind) - {"give"},
        "log.cooncan": {*cooncan.MoveKind, *cooncan.EventKind} - {"deal", "move", "end"},
        "log.milesolver": {*milesolver.MoveKind, *milesolver.EventKind}
        - {"deal", "move", "end", "draw", "pass", "finish"},
    }
    codes["refused"] += re.findall(r'RefusedError\(\d+, "(\w+)"', SOURCES)
    wanted = {f"{group}.{code}" for group, some in codes.items() for code in some}
    wanted |= set(re.findall(r'"((?:page|prompts|coach|endings|sheet)\.\w+)"', SCRIPTS))
    assert len(wanted) > 250
    assert wanted - set(WORDS[language]) == set()


@pytest.mark.parametrize("package", [cooncan, milesolver])
def test_a_reason_uses_only_its_own_values(package):
    source = inspect.getsource(package.FactCode)
    for code in package.FactCode:
        documented = set(re.findall(r"`(\w+)`", source.partition(f'= "{code}"\n')[2].splitlines()[0]))
        assert values_in(WORDS["en"][f"facts.{package.__name__}.{code}"]) <= documented, code


def test_the_rules_name_only_options():
    options = {*asdict(cooncan.STANDARD), *asdict(milesolver.THOUSAND_MILER), "out_size"}
    assert {
        name for key, text in WORDS["en"].items() if key.startswith("rules.") for name in values_in(text)
    } <= options
