import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cooncan
from _cardkit.screens.save_folder import Home
from cooncan._screens.bank import Bank, Pot
from cooncan._screens.play import Play as Conquian
from milesolver._screens.play import Play as MilleBornes
from milesolver._screens.saved_games import read_games, write_games
from tests.cooncan.records import BLUNDER
from tests.keyboard import home  # noqa: F401

TESTS = Path(__file__).parents[1]


class Killed(BaseException):
    pass


def lose(bank, bet):
    bank.begin(cooncan.Series(dealer=1), BLUNDER.start, bet, "greedy", 0)
    finish(bank)


def finish(bank):
    for move in BLUNDER.moves[len(bank.table.deal.record.moves) :]:
        bank.play(move)
    bank.settle()


def next_start():
    with closing(Home("cooncan")) as folder:
        return Bank(folder), folder


def full_disk(handle):
    raise OSError(28, "No space left on device")


@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize("survived", range(1, 5))
def test_a_kill_at_any_write_settles_the_deal_exactly_once(call, survived, monkeypatch):
    syncs_folder = call == "fsync" and os.name != "nt"  # a second call for each write
    real, calls = getattr(os, call), iter(range(2 * survived - 1 if syncs_folder else survived))

    def mortal(*arguments):
        if next(calls, None) is None:
            raise Killed
        return real(*arguments)

    with closing(Home("cooncan")) as folder, monkeypatch.context() as patch:
        patch.setattr(os, call, mortal)
        with pytest.raises(Killed):
            lose(Bank(folder), 30)
    bank, folder = next_start()
    if not bank.table.settled:
        finish(bank)
    assert (next_start()[0].pot.dollars, folder.notices) == (970, [])
    assert [cooncan.Record.read(path) for path in folder.records.glob("*.txt")] == [BLUNDER]


def test_a_full_disk_is_reported_and_the_save_is_made_later(monkeypatch):
    with closing(Home("cooncan")) as folder:
        bank = Bank(folder)
        lose(bank, 5)
        before = bank.path.read_bytes()
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full_disk)
            lose(bank, 20)
            lose(bank, 100)
        assert (bank.pot.dollars, bank.path.read_bytes(), len(folder.unsaved)) == (875, before, 3)
        assert all("No space left" in notice for notice in folder.notices)
    assert (next_start()[0].pot.dollars, len([*folder.records.iterdir()]), folder.unsaved) == (875, 3, {})


def test_two_games_at_once_have_their_own_deals_and_one_pot():
    with closing(Home("cooncan")) as one, closing(Home("cooncan")) as other, ThreadPoolExecutor(2) as pool:
        banks = Bank(one), Bank(other)
        list(pool.map(lambda bank, bet: [lose(bank, bet) for _ in range(5)], banks, (1, 10)))
        banks[1].begin(cooncan.Series(), cooncan.State.deal(7), 77, "random", 7)
    bank, folder = next_start()
    assert (bank.pot.dollars, len([*folder.records.iterdir()])) == (945, 10)
    assert bank.table == banks[1].table, "the unfinished deal is the one taken up"


@pytest.mark.parametrize("text", [b"", b'{"format": "cooncan pot", "ver', b"\xff\x00\x00\x07", b"[]"])
def test_a_damaged_file_is_kept_aside(text, home):  # noqa: F811
    home.mkdir()
    for number in (1, 2):
        (home / "pot.json").write_bytes(text)
        bank, folder = next_start()
        assert (home / f"pot.json.damaged-{number}").read_bytes() == text
        assert f"kept as pot.json.damaged-{number}" in folder.notices[0]
    lose(bank, 1)
    assert next_start()[0].pot.dollars == 999


def test_a_newer_file_is_left_alone(home):  # noqa: F811
    home.mkdir()
    (home / "pot.json").write_text(text := '{"format": "cooncan pot", "version": 2, "gold": 5}')
    bank, folder = next_start()
    lose(bank, 1)
    assert (bank.pot.dollars, bank.path.read_text()) == (999, text)
    assert "newer release" in folder.notices[0]


def test_a_folder_that_cannot_be_made_does_not_stop_play(home):  # noqa: F811
    home.write_text("a file")
    bank, folder = next_start()
    lose(bank, 1)
    assert (bank.pot.dollars, home.read_text()) == (999, "a file")
    assert "cannot be saved" in folder.notices[0]


def test_deleting_the_file_resets_the_pot():
    lose(bank := next_start()[0], 50)
    bank.path.unlink()
    assert next_start()[0].pot == Pot()


@pytest.mark.parametrize(("winnings", "dollars", "loans"), [(-999, 1, 0), (-1000, 1000, 1000), (-3500, 500, 3000)])
def test_an_empty_pot_takes_a_loan(winnings, dollars, loans):
    assert Pot().paid(winnings) == Pot(dollars, loans)


def test_a_carried_stake_outlasts_a_change_of_rules():
    bank, start = next_start()[0], cooncan.State.deal(0)
    bank.begin(cooncan.Series(), start, 12, "random", 0)
    while not (state := bank.table.state).is_over:
        bank.play("pass" if state.phase == "drawn" else "decline")
    bank.settle()
    assert next_start()[0].series_under(cooncan.mexican(3), 0).stake(1) == 13


def opened(game, package, folder):
    folder.mkdir()
    for path in (TESTS / package / "data").glob("*-1.json"):
        shutil.copy(path, folder / path.name.replace("-1", ""))
    return game()


def test_the_first_formats_of_conquian_still_open(home):  # noqa: F811
    game = opened(Conquian, "cooncan", home)
    with closing(game.home):
        assert (game.home.notices, game.settings["suits"], game.bank.pot.dollars) == ([], "spanish", 975)
        assert (game.bank.table.stake, game.bank.table.seat, len(game.bank.table.state.history)) == (40, 1, 5)


@pytest.mark.parametrize(("package", "kind"), [("cooncan", Conquian), ("milesolver", MilleBornes)])
@pytest.mark.parametrize(("version", "only_move"), [(1, "ask"), (2, "play it")])
def test_settings_of_every_version_open_whole(package, kind, version, only_move, home):  # noqa: F811
    home.mkdir()
    stored = json.loads(
        Path(shutil.copy(TESTS / package / f"data/settings-{version}.json", home / "settings.json")).read_text()
    )
    game = kind()
    with closing(game.home):
        assert (game.home.notices, game.settings["only_move"]) == ([], only_move)
        game.settings.choose({"border": "blue"})
        assert (
            json.loads((home / "settings.json").read_text()).items()
            >= (stored | {"version": 2, "border": "blue"}).items()
        )


@pytest.mark.parametrize(("package", "kind"), [("cooncan", Conquian), ("milesolver", MilleBornes)])
def test_settings_edited_by_hand(package, kind, home):  # noqa: F811
    home.mkdir()
    edited = {"level": "Greedy", "Pace": " QUICK", "sound": False, "color": "Off", "border": "puce", "volume": 3}
    (home / "settings.json").write_text(json.dumps({"format": f"{package} settings", "version": 1, **edited}))
    game = kind()
    with closing(game.home):
        chosen = [game.settings[name] for name in ("level", "pace", "sound", "colour", "border")]
        assert chosen == ["greedy", "quick", "off", "off", "gold"]
        (notice,) = game.home.notices
        assert "'puce' is not one of gold" in notice
        assert "no setting 'volume'" in notice
        game.settings.choose({"pace": "slow"})
        saved = json.loads((home / "settings.json").read_text())
        assert [saved[name] for name in ("level", "pace", "border", "volume")] == ["greedy", "slow", "puce", 3]


def test_the_first_formats_of_mille_bornes_still_open(home):  # noqa: F811
    game = opened(MilleBornes, "milesolver", home)
    with closing(game.home):
        game.saved.sit_at("mille-bornes-2-1")
        assert (game.home.notices, game.settings["pace"]) == ([], "quick")
        assert (game.saved.table.series.totals, len(game.saved.table.state.history)) == ((1500, 575), 6)


@pytest.mark.parametrize(
    ("name", "read", "write"),
    [
        ("cooncan/data/pot-1.json", Pot.from_json, Pot.to_json),
        ("milesolver/data/games-1.json", read_games, write_games),
    ],
)
@given(data=st.data(), value=st.sampled_from([None, True, -1, 0, 3, 10**30, 1.5, "", "../x", [], [1], {}, {"a": 1}]))
def test_a_changed_field_is_refused_or_sound(name, read, write, data, value):
    whole = json.loads((TESTS / name).read_text())
    fields, key = whole, data.draw(st.sampled_from([*whole, *["tables"] * 12]))
    while isinstance(fields[key], dict) and data.draw(st.integers(0, 7)):
        fields, key = fields[key], data.draw(st.sampled_from([*fields[key]]))
    fields[key], found = value, None
    with suppress(ValueError):
        found = read(json.dumps(whole))
    assert found is None or read(write(found)) == found
