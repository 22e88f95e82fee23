"""The table's HTTP interface."""

import json
import mimetypes
import shutil
import socket
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

import cooncan
import milesolver
from _cardtable import coach, launch, limits
from _cardtable.games import PRESETS
from _cardtable.server import create_app
from _cardtable.store import Store
from tests.web.tables import SEED, Api

DATA = Path(__file__).with_name("data")


@pytest.fixture
def database(tmp_path):
    return tmp_path / "games.sqlite"


@pytest.fixture
def api(database):
    with TestClient(create_app(Store(database), pause=0, seed=SEED)) as client:
        yield Api(client)


def finish_together(api, tokens, package, rules):
    """Two people play the first deal."""
    state, player = package.State.deal(SEED, rules), package.bot("greedy")
    while not state.is_over:
        move = player(state.view())
        assert api.move(tokens[state.to_move], move, len(state.history)) == "done"
        state = state.play(move)
    return state


@pytest.mark.parametrize(("preset", "illegal"), [("standard", "decline"), ("thousand_miler", "extend")])
def test_a_seat_gets_only_its_view_and_a_refused_move_changes_nothing(preset, illegal, api):
    package = cooncan if preset == "standard" else milesolver
    host, state = api.new_game(preset, "2", "friend"), package.State.deal(SEED, PRESETS[preset]["2"])
    assert api.table(api.table(host)["players"][1]["invitation"]) == "no_seat"
    guest, move = api.join(host, "Bo"), state.legal_moves()[-1]
    assert (api.move(guest, move, 0), api.move(host, illegal, 0)) == ("out_of_turn", "wrong_phase")
    assert {api.move(host, text, 0) for text in ("", "dance", "discard 9X", "\ud800", "x" * 2000)} == {"malformed"}
    assert (api.move("guess", move, 0), api.move(host, move, 0, deal=1)) == ("no_seat", "stale")
    assert [api.move(host, move, turn) for turn in (1, 0, 0)] == ["stale", "done", "stale"]
    for seat, token in enumerate((host, guest)):
        table = api.table(token)
        assert (table["view"], table["hands"]) == (state.play(move).view(seat).to_dict(), None)
        assert not {host, guest} & set(json.dumps(table).split('"'))
        assert {api.ask(token, path) for path in ("record", "review", "review/1")} == {"not_over"}
        assert api.ask(token, "review/1/game", {}) == api.deal_again(token) == "not_over"


@pytest.mark.parametrize(
    "change",
    [
        *({"name": name} for name in (" ", "\ud800", "a\x00", "x" * 25)),
        *({"opponents": opponents} for opponents in ([], ["ghost"])),
        {"preset": "chess"},
        {"seating": "5"},
    ],
)
def test_a_wrong_request_is_refused_with_a_code(change, api):
    wish = {"preset": "standard", "seating": "2", "name": "Ana", "opponents": ["casual"]}
    assert api.ask("", "games", wish | change) == "malformed"


def test_every_preset_can_be_played(api):
    for preset, seatings in api.ask("", "options")["presets"].items():
        for seating, players in seatings.items():
            table, view = api.turn(api.new_game(preset, seating, *["beginner"] * (players - 1)))
            assert (table["preset"], view.rules) == (preset, PRESETS[preset][seating])


def test_conquian_keeps_its_pot_and_turns_its_seats(api):
    token, series = api.new_game("mexican", "3", "greedy", "casual"), cooncan.Series(cooncan.mexican(3), dealer=2)
    for deal in range(5):
        table = api.play_deal(token)
        assert (table["deal"], table["seating"]) == (deal, list(series.seating))
        end = cooncan.Record.parse(api.ask(token, "record")).states[-1]
        series = series.settle(end, 10)
        assert table["hands"] == [list(map(str, hand)) for hand in end.hands]
        assert (tuple(map(sum, zip(*table["sheet"], strict=True))), table["pot"]) == (series.balances, series.stake(10))
        assert api.deal_again(token) == "done"
    assert any(series.balances)


def test_a_game_goes_to_5000_and_then_another_begins(api):
    token = api.new_game("mille_bornes", "2+2", "beginner", "greedy", "beginner")
    while (table := api.play_deal(token))["champion"] is None:
        api.deal_again(token)
    totals = list(map(sum, zip(*table["sheet"], strict=True)))
    assert totals[table["champion"]] == max(totals) >= 5000
    assert totals[:2] == totals[2:]
    api.deal_again(token)
    assert (api.table(token)["sheet"], api.table(token)["view"]["series"]["totals"]) == ([], [0, 0])


def test_the_first_turn_passes_on_in_a_race_and_the_next_deal_waits_for_all(api):
    tokens = [api.new_game("dujardin", "2", "friend")]
    tokens.append(api.join(tokens[0], "Bo"))
    end = finish_together(api, tokens, milesolver, milesolver.dujardin())
    assert (api.deal_again(tokens[0]), api.table(tokens[1])["deal"]) == ("done", 0)
    api.deal_again(tokens[1])
    table = api.table(tokens[1])
    assert (table["view"]["seat"], table["sheet"]) == (0, [[int(end.winner == side) for side in (0, 1)]])


def test_an_invitation_names_the_game_and_can_be_issued_again(api):
    host = api.new_game("asmodee", "3", "friend", "casual")
    first = api.table(host)["players"][1]["invitation"]
    assert api.ask(first, "invitation") == {"preset": "asmodee", "host": "Ana"}
    lost = api.join(host, "Bo")
    assert api.ask(first, "invitation", {"name": "Cy"}) == "no_invitation"
    again = [api.ask(token, f"players/{player}/invitation", {}) for token, player in [(lost, 1), (host, 2), (host, 1)]]
    assert again == ["not_host", "malformed", "done"]
    assert [player["invitation"] for player in api.table(lost)["players"]] == [None] * 3
    assert (api.table(api.join(host, "Bo"))["you"], api.table(lost)) == (1, "no_seat")


def test_hints_between_people_are_for_the_host_to_allow(api):
    host = api.new_game("standard", "2", "friend")
    guest = api.join(host, "Bo")
    assert (api.ask(host, "hint"), api.ask(guest, "hints", {"hints": True})) == ("no_hints", "not_host")
    assert (api.ask(host, "hints", {"hints": True}), api.ask(guest, "hint")) == ("done", "out_of_turn")
    best, view = api.ask(host, "hint")[0], cooncan.State.deal(SEED).view()
    assert 0 < best["win"] < 1
    assert [fact["code"] for fact in best["reasons"]] == [
        fact.code for fact in cooncan.explain(view, best["move"]["text"])
    ]


def test_a_review_shows_the_table_as_it_was_and_the_deal_can_be_tried_again(api):
    token = api.new_game("mille_bornes", "2", "greedy")
    api.play_deal(token, "beginner")
    decisions = api.until(token, "review", lambda review: review["decisions"])["decisions"]
    worst = max(decisions, key=lambda decision: decision["loss"])
    number, states = worst["number"], milesolver.Record.parse(api.ask(token, "record")).states
    shown = api.ask(token, f"review/{number}")
    assert shown["view"] == states[number - 1].view(0).to_dict()
    assert (shown["made"]["move"]["text"], shown["best"]["move"]["text"]) == (worst["move"], worst["best"])
    again = api.ask(token, f"review/{number}/game", {})["token"]
    assert api.table(again)["view"] == shown["view"]
    assert (api.move(again, worst["best"], number - 1), api.table(token)["view"]["is_over"]) == ("done", True)


def test_thinking_is_limited_and_holds_up_no_move(api, monkeypatch):
    release, begun = threading.Event(), threading.Semaphore(0)

    def slowly(*arguments, progress=lambda done, choices: None, **effort):
        progress(1, 4)
        begun.release()
        release.wait(60)
        return []

    ended = [api.new_game("standard", "2", "random") for _ in range(limits.MOST_REVIEWS + 1)]
    list(map(api.play_deal, ended))
    monkeypatch.setattr(coach, "_best_moves", slowly)
    monkeypatch.setattr(cooncan, "review", slowly)
    token = api.new_game("standard", "2", "expert")
    with ThreadPoolExecutor() as pool:
        try:
            hints = [pool.submit(api.ask, token, "hint") for _ in range(limits.MOST_HINTS)]
            reviews = [api.ask(one, "review") for one in ended]
            assert all(begun.acquire(timeout=60) for _ in range(limits.MOST_HINTS + limits.MOST_REVIEWS))
            assert (api.ask(token, "hint"), reviews[-1]) == ("busy", "busy")
            assert api.ask(ended[0], "review") == {"progress": 0.25, "decisions": None}
            assert api.move(token, "pass", 0) == "done"
            assert len(api.turn(token)[1].history) > 1
        finally:
            release.set()
    assert [hint.result() for hint in hints] == [[]] * limits.MOST_HINTS


def test_the_games_of_a_day_are_limited_and_none_is_lost(api, monkeypatch):
    monkeypatch.setattr(limits, "MOST_GAMES", 2)
    tokens = [api.new_game("standard", "2", "friend") for _ in range(2)]
    wish = {"preset": "standard", "seating": "2", "name": "Ana", "opponents": ["casual"]}
    assert api.ask("", "games", wish) == "full"
    monkeypatch.setattr(limits, "DAY", -1)
    assert "token" in api.ask("", "games", wish)
    assert [api.move(token, "pass", 0) for token in tokens] == ["done"] * 2


def test_a_long_request_is_refused_before_it_is_sent(server):
    for length in ("Content-Length: 1500000", "Transfer-Encoding: chunked"):
        with socket.create_connection(("127.0.0.1", server.port), 30) as line:
            line.sendall(f"POST /api/moves HTTP/1.1\r\nHost: 127.0.0.1\r\n{length}\r\n\r\n".encode())
            assert line.recv(12) == b"HTTP/1.1 413"


def test_the_host_is_checked_and_a_policy_is_sent(server):
    assert server.client.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
    for path in ("/", "/api/table", "/nothing"):
        assert "default-src 'self'" in server.client.get(path).headers["Content-Security-Policy"]


def test_a_script_is_a_script_whatever_the_system_says(api, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert api.client.get("/main.js").headers["Content-Type"].startswith("text/javascript")


def test_another_process_may_read_the_database_and_a_writer_loses_no_move(api, database):
    token = api.new_game("standard", "2", "friend")
    guest = api.join(token, "Bo")
    with closing(sqlite3.connect(database, isolation_level=None)) as other:
        other.execute("BEGIN")
        other.execute("SELECT * FROM games").fetchall()
        assert api.move(token, "pass", 0) == "done"
        other.executescript("BEGIN IMMEDIATE")
        assert api.move(guest, "decline", 1) == "not_saved"
    assert api.move(guest, "decline", 1) == "done"


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_database_opens_with_its_links(version, database):
    shutil.copy(DATA / f"games-{version}.sqlite", database)
    with closing(sqlite3.connect(database)) as old:
        stored = [json.loads(text)["history"] for (text,) in old.execute("SELECT state FROM games ORDER BY id")]
    with TestClient(create_app(Store(database), pause=0)) as client:
        api = Api(client)
        for number, history in enumerate(stored, 1):
            table, view = api.turn(f"host-{number}")
            assert (len(view.history), view.seat, table["players"][0]["name"]) == (len(history), 0, "Ana")
        assert api.table("guest-1")["view"]["seat"] == 1
        assert api.table(api.ask("invitation-1", "invitation", {"name": "Cy"})["token"])["view"]["seat"] == 2
        (points,) = api.table("host-2")["sheet"]
        assert (api.deal_again("host-2"), api.table("host-2")["view"]["series"]["totals"]) == ("done", points)
        assert api.play_deal("host-3")["view"]["is_over"]


def test_a_newer_database_or_another_file_is_left_alone(run, database):
    with closing(sqlite3.connect(database)) as newer:
        newer.execute("PRAGMA user_version = 99")
    for reason in ("it has version 99", "not a database"):
        before = database.read_bytes()
        outcome = run("milesolver", "serve", "--port", 0, "--database", database)
        assert (outcome.status, reason in outcome.err, database.read_bytes()) == (2, True, before)
        database.write_text("some notes of the user's" * 10)


def test_the_link_for_friends_has_this_machines_address(database, monkeypatch, capsys):
    class Listener(socket.socket):
        def getsockname(self):
            return "0.0.0.0", 8000

    served = []
    monkeypatch.setattr(socket, "create_server", lambda address: Listener())
    monkeypatch.setattr(launch, "own_address", lambda: "192.168.1.20")
    monkeypatch.setattr(
        launch.uvicorn, "Server", lambda config: SimpleNamespace(run=lambda _: served.append(config.app))
    )
    launch.serve("0.0.0.0", 8000, database, 0, None)
    assert "http://192.168.1.20:8000/" in capsys.readouterr().out
    assert (
        TestClient(served[0], "http://192.168.1.20:8000").get("/api/options").json()["address"]
        == "http://192.168.1.20:8000/"
    )
    assert TestClient(served[0], "http://elsewhere.example").get("/").status_code == 400


def test_fifty_tables_at_once_lose_no_move(server):
    def play(number):
        token, made = server.new_game(["standard", "dujardin"][number % 2], "2", "greedy"), []
        for _ in range(6):
            if not (view := server.turn(token)[1]).is_over:
                made.append(view.legal_moves()[-1])
                assert server.move(token, made[-1], len(view.history)) == "done"
        return [move for seat, move in server.turn(token)[1].history if seat == 0] == made

    with ThreadPoolExecutor(50) as pool:
        assert list(pool.map(play, range(50))) == [True] * 50


def test_every_opponent_plays_and_a_bot_cut_off_by_a_restart_plays_on(server):
    server.kill()
    server.start(pause=600)
    levels = [kind for kind in server.ask("", "options")["opponents"] if kind != "friend"]
    token = server.new_game("thousand_miler", "2+2+2", *levels)
    assert server.move(token, server.table(token)["view"]["legal_moves"][-1]["text"], 0) == "done"
    assert server.table(token)["view"]["to_move"] == 1
    server.kill()
    server.start()
    assert [seat for seat, _ in server.turn(token)[1].history] == [0, 1, 2, 3, 4, 5]
