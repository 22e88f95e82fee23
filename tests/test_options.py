"""What follows from a field of `Rules`: storage, `--set`, house rules, and the solvers' refusals."""

import json
import pickle
from dataclasses import dataclass
from importlib import import_module

import pytest
from hypothesis import find, settings

import cooncan
import milesolver
from _cardkit.cli import launch
from _cardkit.options import BaseRules, described, option, options_text
from _cardkit.screens.terminal import Terminal
from _cardkit.storage.headings import read_rules
from _cardkit.strategies import rule_sets_of
from cooncan._screens.play import Play as Conquian
from milesolver._screens.play import Play as Mileage
from tests.keyboard import home, in_event_loop, playing  # noqa: F401

each_package = pytest.mark.parametrize("package", [cooncan, milesolver], ids=["cooncan", "milesolver"])


@described
@dataclass(frozen=True, kw_only=True)
class Later(BaseRules):
    """Rules with two options that their first release lacked."""

    players: int = option(2, "2 to 4", 2, 4)
    jokers: bool = option(False, "whether there are any")
    cap: int | None = option(None, "the most", 1, 3)

    _ALWAYS_STORED = ("players",)


def test_a_later_option_is_stored_only_where_it_is_used():
    assert Later()._stored() == {"players": 2}
    assert options_text(Later(jokers=True, cap=3)._stored()) == "players=2 jokers=true cap=3"
    assert read_rules(Later, "Jokers = yes, cap=none") == Later(jokers=True)


def test_checks_help_and_strategies_follow_from_the_fields():
    with pytest.raises(ValueError, match="cap must be from 1 to 3"):
        Later(cap=4)
    assert "`jokers`: whether there are any." in Later.__doc__
    found = find(rule_sets_of(Later), lambda rules: rules.jokers and rules.cap == 3, settings=settings(database=None))
    assert found == Later(jokers=True, cap=3)


def stored_values(package):
    rules = package.Rules(players=3) if package is cooncan else package.Rules(players=3, scoring=True)
    state = package.State.deal(1, rules)
    return state, state.view(0), package.Series.start(1, rules) if package is cooncan else package.Series(rules)


@each_package
def test_a_missing_option_has_its_default(package):
    for value in stored_values(package):
        fields = json.loads(value.to_json())
        fields["rules"] = {name: one for name, one in fields["rules"].items() if one != getattr(package.Rules, name)}
        assert len(fields["rules"]) <= 2
        assert type(value).from_json(json.dumps(fields)) == value


@each_package
def test_an_unknown_option_is_a_newer_releases(package):
    for value in stored_values(package):
        fields = json.loads(value.to_json())
        fields["rules"]["jokers"] = True
        with pytest.raises(package.PositionError, match="unknown option, 'jokers', which may be a newer release's"):
            type(value).from_json(json.dumps(fields))
    with pytest.raises(package.PositionError, match="'players_'"):
        pickle.loads(pickle.dumps(package.Rules(), 0).replace(b"players", b"players_"))


@pytest.mark.parametrize(
    ("package", "module", "rules", "name"),
    [
        (cooncan, "_analysis.search", cooncan.Rules(force_drawn=True), "force_drawn"),
        (milesolver, "_core.search", milesolver.mille_bornes(2), "short_deck"),
    ],
)
def test_a_solver_refuses_an_option_that_it_was_not_checked_against(package, module, rules, name, monkeypatch):
    search = import_module(f"{package.__name__}.{module}")
    monkeypatch.setattr(search, "CHECKED", tuple(set(search.CHECKED) - {name}))
    for solver in (package.solve, package.move_values):
        with pytest.raises(package.PositionError, match=f"not been checked against the option {name}"):
            solver(package.State.deal(1, rules), seconds=5)


def test_set_changes_a_preset(run):
    (typed,) = run("cooncan", "solve", "--seed", 1, "--json", "--set", "Hand-Size=8", "--set", "exchange = on").json
    line = cooncan.solve(cooncan.State.deal(1, cooncan.Rules(hand_size=8, exchange=True))).line
    assert typed["line"] == list(map(str, line))
    assert "the options are hand_size, players" in run("cooncan", "census", "--set", "jokers=2").err
    assert "'hand_size' is given twice" in run("cooncan", "census", "--set", "hand_size=8", "--hand-size", 9).err


@pytest.fixture
def play(run, monkeypatch):
    """Runs `play` as far as the first screen. Gives the rules of its next deal, or else its message."""
    started = []
    monkeypatch.setattr(launch, "check_screens", lambda: None)
    monkeypatch.setattr(Terminal, "run", lambda terminal: started.append(terminal.stage.house_rules.rules))

    def start(package, *arguments):
        outcome = run(package, "play", *arguments)
        return outcome.err if outcome.status else started.pop()

    return start


def test_play_remembers_house_rules_until_a_preset_is_chosen(play):
    house = milesolver.mille_bornes(3, goal=450)
    assert play("milesolver", "--rules", "mille-bornes", "--set", "goal=450", "--set", "players=3") == house
    assert play("milesolver") == play("milesolver", "--level", "casual") == house
    assert "cannot be made exactly" in play("milesolver", "--set", "goal=451")
    assert play("milesolver") == house
    assert play("milesolver", "--set", "reshuffle=yes") == milesolver.mille_bornes(3, reshuffle=True)
    assert play("milesolver", "--rules", "mille-bornes") == play("milesolver") == milesolver.mille_bornes(2)


def test_four_can_play_conquian_with_fewer_cards(play):
    assert "leave no stock" in play("cooncan", "--players", 4)
    assert play("cooncan", "--players", 4, "--set", "hand_size=7") == cooncan.Rules(players=4, hand_size=7)
    assert "must be a whole number, not 'none'" in play("cooncan", "--set", "hand_size=none")


@in_event_loop
async def test_a_house_rule_that_makes_no_game_is_set_aside_and_kept():
    stage = Conquian(1)
    async with playing(stage, game="mexican for 4", house_rules="hand_size=10 exchange=no") as player:
        await player.press("o", "up")
        assert player.prompt == "The house rule hand_size=10 is set aside: 4 hands of 10 cards leave no stock."
        await player.press("enter", "up", "enter", "escape", "escape", "enter")
        assert stage.bank.table.state.rules == cooncan.mexican(4, exchange=False, force_drawn=False)
        assert stage.settings["house_rules"] == "exchange=false force_drawn=false hand_size=10"


@in_event_loop
async def test_the_options_screen_changes_any_rule():
    stage = Conquian(1)
    async with playing(stage) as player:
        await player.press("o", "up", "enter")
        assert all(name in player.screen for name in ("hand_size", "exchange", "force_drawn"))
        await player.press("enter", "down", "enter", "down", "enter", "enter", "escape")
        assert "hand_size=7 exchange=true" in player.screen
        await player.press("escape", "enter")
        assert stage.bank.table.state.rules == cooncan.Rules(hand_size=7, exchange=True)
        assert "house rules" in player.screen
        await player.press("question_mark")
        assert "You hold seven cards." in player.screen


@in_event_loop
async def test_each_set_of_house_rules_keeps_its_own_game():
    stage = Mileage(1)
    async with playing(stage) as player:
        usual = stage.saved.table
        await player.press("o", "up", "enter", "enter", "escape", "escape")
        assert stage.saved.table.state.rules == milesolver.Rules(goal=700)
        await player.press("o", "up", "enter", "left", "escape", "escape")
        assert stage.saved.table == usual
