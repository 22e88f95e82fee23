"""What a release promises. Lines may be added to the pinned files, but never changed or removed."""

import enum
import inspect
import json
import re
import subprocess
import sys
import typing
from importlib import import_module
from pathlib import Path

import pytest

import cooncan
import milesolver

TESTS = Path(__file__).parent
PACKAGES = pytest.mark.parametrize("package", [cooncan, milesolver], ids=["cooncan", "milesolver"])


def pinned(package, name):
    return (TESTS / package.__name__ / "data" / name).read_text("utf-8")


def signature(value):
    """State and View are made by their methods, so their constructors are not promised."""
    is_situation = any(value in (package.State, package.View) for package in (cooncan, milesolver))
    return inspect.Signature() if is_situation else inspect.signature(value)


def describe(path, value):
    """A line for each name and each parameter, so that an addition changes no other line."""
    yield path
    if inspect.ismodule(value):
        for name in value.__all__:
            if not inspect.ismodule(member := getattr(value, name)):
                yield from describe(f"{path}.{name}", member)
        return
    if isinstance(value, enum.EnumType):
        yield from (f"{path}.{word.name} = {word.value}" for word in value)
        return
    if typing.is_typeddict(value):
        yield from (f"{path}[{key}]" for key in value.__annotations__)
        return
    if typing.get_origin(value):  # a type, such as Bot
        return
    if not callable(value) or (inspect.isclass(value) and issubclass(value, Exception)):
        return
    for place, parameter in enumerate(signature(value).parameters.values()):
        if not parameter.name.startswith("_") and parameter.name != "self":
            where = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else place
            yield f"{path} {where} {parameter.replace(annotation=parameter.empty)}"
    if inspect.isclass(value):
        for name in {*dir(value), *getattr(value, "__dataclass_fields__", ())}:
            if not name.startswith("_") and not (issubclass(value, str) and hasattr(str, name)):
                yield from describe(f"{path}.{name}", getattr(value, name, None))


def interface(package, run):
    name = package.__name__
    for module in (name, *(f"{name}.{part}" for part in ("batch", "envs", "reference", "testing"))):
        yield from describe(module, import_module(module))
    for command in re.findall(r"^  (\w+) ", run(name, "--help").out.partition("Commands:")[2], re.M):
        for flag in re.findall(r"^  (--[\w-]+)", run(name, command, "--help").out, re.M):
            yield f"{name} {command} {flag}"


@PACKAGES
def test_names_signatures_and_flags(package, run):
    promised, found = set(pinned(package, "interface.txt").splitlines()), set(interface(package, run))
    by_keyword = {re.sub(r" \d+ ", " keyword ", line, count=1) for line in found}  # a parameter may gain a place
    without_default = {line.partition("=")[0] for line in found | by_keyword if " = " not in line}  # or a default
    assert sorted(promised - found - by_keyword - without_default) == [], "these were promised"
    assert sorted(found - promised) == [], "these are newly public: add them to interface.txt, or make them private"


@PACKAGES
def test_seeds_deal_what_they_always_have(package):
    for line in map(json.loads, pinned(package, "deals.jsonl").splitlines()):
        state = package.State.deal(line["seed"], eval(line["rules"], presets(package)))
        for _ in range(line["moves"]):  # far enough, in Thousand Miler, to reach a reshuffle
            state = state.play(state.legal_moves()[-1])
        assert [" ".join(map(str, cards)) for cards in (*state.hands, state.stock)] == line["cards"]


def presets(package):
    return {name: getattr(package, name) for name in package.__all__}


def test_batch_deals_what_it_always_has():
    holdings, upcards = cooncan.batch.deal(2, seed=1, start=5)
    assert (holdings.tolist(), upcards.tolist()) == ([4333784864, 277060782672], [26, 35])


@PACKAGES
@pytest.mark.parametrize("kind", ["State", "View", "Series"])
@pytest.mark.parametrize("version", [1, 2])
def test_stored_json_opens_whole(package, kind, version):
    text = pinned(package, f"{kind.lower()}-{1 if kind == 'Series' else version}.json")
    stored, written = json.loads(text), json.loads(getattr(package, kind).from_json(text).to_json())
    assert written.pop("version") >= stored.pop("version")
    assert {name: written[name] for name in stored} == stored


@pytest.mark.parametrize("kind", ["State", "View"])
def test_version_3_keeps_the_series_and_the_last_reshuffle(kind):
    text = pinned(milesolver, f"{kind.lower()}-3.json")
    opened = getattr(milesolver, kind).from_json(text)
    assert json.loads(opened.to_json()) == json.loads(text)
    assert (opened.series.totals, len(opened._reshuffled) > 0) == ((4400, 4250), True)


@pytest.mark.parametrize("kind", ["State", "View"])
def test_version_4_keeps_the_cards_taken(kind):
    text = pinned(milesolver, f"{kind.lower()}-4.json")
    opened = getattr(milesolver, kind).from_json(text)
    assert json.loads(opened.to_json()) == json.loads(text)
    assert (opened.phase, opened.rules, len(opened.taken[1]) > 0) == ("draw", milesolver.asmodee(4), True)


@pytest.mark.parametrize(("package", "version"), [(cooncan, 1), (milesolver, 1), (milesolver, 2)])
def test_a_stored_record_opens_whole(package, version):
    text = pinned(package, f"record-{version}.txt")
    assert str(package.Record.parse(text)) == text


@PACKAGES
def test_import_loads_nothing_heavy(package):
    script = f"import sys, {package.__name__}; {package.__name__}.State.deal(1).legal_moves(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    other = "milesolver" if package is cooncan else "cooncan"
    assert {"numpy", "click", "narwhals", "rich", "textual", other}.isdisjoint(loaded)
