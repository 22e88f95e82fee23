"""The example, through its HTTP interface and in Chromium. Run `make web-test`."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

import cooncan
import milesolver

SEED = 1
PHONE = {"width": 360, "height": 740}
CAN_ACT = "#actions button:enabled, .pick:enabled"
READ_LAYOUTS = """layouts => layouts.map(layout =>
    [...layout.children].map(fan => [...fan.children].map(card => card.src.slice(-6, -4))))"""


class Server:
    def __init__(self, folder, seed=SEED):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}/"
        self.client = httpx.Client(base_url=f"{self.url}api/", trust_env=False)
        self.command = [sys.executable, Path(__file__).with_name("server.py"), f"--port={port}", f"--seed={seed}"]
        self.command.append(f"--database={folder / 'games.sqlite'}")

    def start(self, pause=0):
        self.process = subprocess.Popen([*self.command, f"--pause={pause}"])
        while self.process.poll() is None:
            with suppress(httpx.TransportError):
                return self.client.get("options")
            time.sleep(0.05)
        raise RuntimeError("the server did not start")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def new_game(self, game, rules, *opponents):
        wish = {"game": game, "rules": rules, "name": "Ana", "opponents": opponents}
        return self.client.post("games", json=wish).json()["token"]

    def join(self, host, name):
        wish = {"invitation": self.table(host)["seats"][1]["invitation"], "name": name}
        return self.client.post("seats", json=wish).json()["token"]

    def table(self, token):
        return self.client.get("table", headers={"Seat-Token": token}).json()

    def move(self, token, move, turn):
        headers = {"Seat-Token": token, "Content-Type": "application/json"}
        answer = self.client.post("moves", headers=headers, content=json.dumps({"move": move, "turn": turn}))
        return answer.json()["code"] if answer.is_error else "made"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("web"))
    server.start()
    yield server
    server.kill()


def chromium(playwright):
    return playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"))


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield chromium(playwright)


@pytest.fixture
def visit(browser, server):
    """Opens a page with a profile of its own. No page may raise an error, or ask anything of another site."""
    contexts, faults = [], []

    def visit(url=server.url, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith(server.url) or faults.append(request.url))
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def sit_down(page, name, game=None, rules=None, *opponents):
    page.get_by_label("Your name").fill(name)
    if game:
        page.select_option("[name=game]", label=game)
        page.select_option("[name=rules]", rules)
    for place, opponent in enumerate(opponents):
        page.locator("[name=opponent]").nth(place).select_option(opponent)
    page.get_by_role("button", name="Sit down").click()
    page.wait_for_selector(".hand")
    return page.url.partition("#seat=")[2]


def click_move(page, view, move):
    """Make this move, as a person would."""
    actions = page.locator("#actions")
    page.wait_for_selector(CAN_ACT)
    with page.expect_response("**/api/moves") as sent:
        if isinstance(view, milesolver.View):
            if view.phase == "play":
                page.click(f"#card-{view.hand.index(move.card)}")
            offered = [one for one in view.legal_moves() if view.phase != "play" or one.card == move.card]
            actions.locator("button").nth(offered.index(move)).click()
        elif move.kind == "give":
            page.click(f"#card-{move.card}")
        elif move.melds not in ((), view.melds[view.seat]) and move.kind != "out":
            for card in view.hand & cooncan.CardSet([card for meld in move.melds for card in meld]):
                page.click(f"#card-{card}")
            shown = page.eval_on_selector_all(".layout", READ_LAYOUTS)
            page.locator(".layout").nth(shown.index([[*map(str, meld)] for meld in move.melds])).click()
            ways = [one for one in view.legal_moves() if (one.melds, one.card) == (move.melds, move.card)]
            if move.card:
                page.click(f"#card-{move.card}")
            if len(ways) > 1:
                actions.locator("button").nth(ways.index(move)).click()
        else:
            forces = [one for one in view.legal_moves() if one.kind == "force"]
            label = {"out": "Go out", "force": "Force it on"}.get(move.kind, move.kind)
            actions.locator(".action", has_text=label).nth(forces.index(move) if move in forces else 0).click()
    made = type(move).parse(sent.value.request.post_data_json["move"])
    assert (sent.value.status, made.kind) == (204, move.kind)
    assert made == move or move.kind == "out"


def wait_for_turn(server, token, package, rules):
    """The seat's view once it is to move or the game is over, rebuilt from the events that it is sent."""
    deadline = time.monotonic() + 30
    while not ((sent := server.table(token)["view"])["legal_moves"] or sent["is_over"]):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return package.View.from_events([event["text"] for event in sent["events"]], seat=sent["seat"], rules=rules)


@pytest.mark.parametrize(
    ("package", "game", "name", "rules", "ending"),
    [
        (cooncan, "Conquian", "Mexican for 3", cooncan.mexican(3), "went out|tableau"),
        (milesolver, "Mille Bornes", "Mille Bornes for 4", milesolver.mille_bornes(4), "completed the trip. Points"),
    ],
)
def test_a_whole_game_by_clicks_on_a_phone(package, game, name, rules, ending, server, visit):
    page = visit(viewport=PHONE)
    token, player = sit_down(page, "Ana", game, name), package.bot("greedy")
    while not (view := wait_for_turn(server, token, package, rules)).is_over:
        click_move(page, view, player(view))
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    expect(page.locator("#prompt")).to_contain_text(re.compile(ending))
    log = page.locator("#log p").all_inner_texts()
    assert log[-1] == page.inner_text("#prompt")
    assert not re.search("undefined|null", " ".join(log))
    page.reload()
    expect(page.locator("#log p")).to_have_text(log)


def test_two_browsers_share_a_game_across_a_restart(server, visit):
    names, pages = ["<img src=x onerror=alert(1)>"[:24], "<b>Bo</b> & 李"], [visit()]
    sit_down(pages[0], names[0], "Conquian", "Standard for 2", "friend")
    invitation = pages[0].get_by_label("Send this link").input_value()
    pages.append(visit(invitation))
    sit_down(pages[1], names[1])
    state, player = cooncan.State.deal(SEED), cooncan.bot("greedy")
    while not state.is_over:
        if len(state.history) == 5:
            server.kill()
            expect(pages[0].get_by_role("alert")).to_have_text("The server cannot be reached.")
            server.start()
            expect(pages[0].get_by_role("alert")).to_be_hidden()
            pages[1].reload()
        move = player(state.view())
        click_move(pages[state.to_move], state.view(), move)
        state = state.play(move)
    for seat, page in enumerate(pages):
        expect(page.locator("#prompt")).to_have_text(f"{names[state.winner]} went out, and wins.")
        expect(page.locator(".name bdi")).to_have_text([names[1 - seat], names[seat]])
        expect(page.locator(".hand img")).to_have_count(len(state.hands[seat]))
    late = visit(invitation)
    late.get_by_label("Your name").fill("Cy")
    late.keyboard.press("Enter")
    expect(late.get_by_role("alert")).to_contain_text("has been used")


def test_the_keyboard_alone_plays(server, visit):
    page = visit()
    expect(page.get_by_label("Your name")).to_be_focused()
    for key in ("A", "Tab", "ArrowDown", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    hand = milesolver.State.deal(SEED, milesolver.mille_bornes()).hands[0]
    expect(page.locator("#card-0")).to_be_focused()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    while page.evaluate("document.activeElement.textContent") != "Discard":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#log p").first).to_have_text(re.compile(f"A discarded {str(hand[1]).replace('_', ' ')}"))
    expect(page.locator(":focus")).to_be_enabled()


@pytest.mark.parametrize(
    ("package", "name", "rules", "illegal"),
    [
        (cooncan, "Standard for 2", cooncan.STANDARD, "decline"),
        (milesolver, "Thousand Miler for 2", milesolver.THOUSAND_MILER, "extend"),
    ],
)
def test_a_seat_gets_only_its_view_and_a_refused_move_changes_nothing(package, name, rules, illegal, server):
    host, state = server.new_game(package.__name__, name, "friend"), package.State.deal(SEED, rules)
    invitation = server.table(host)["seats"][1]["invitation"]
    assert server.table(invitation)["code"] == "no_seat"
    guest = server.join(host, "Bo")
    move = str(state.legal_moves()[-1])
    assert server.move(guest, move, 0) == "out_of_turn"
    assert server.move(host, illegal, 0) == "wrong_phase"
    assert {server.move(host, text, 0) for text in ("", "dance", "discard 9X", "\ud800", "x" * 100_000)} == {
        "malformed"
    }
    assert server.move("guess", move, 0) == "no_seat"
    assert [server.move(host, move, turn) for turn in (1, 0, 0)] == ["stale", "made", "stale"]
    for seat, token in enumerate((host, guest)):
        table = server.table(token)
        assert table.keys() == {"game", "view", "seats", "cars"}
        assert table["view"] == state.play(move).view(seat).to_dict()
        assert table["seats"] == [{"name": name, "invitation": None} for name in ("Ana", "Bo")]


@pytest.mark.parametrize(
    "change",
    [{"name": " "}, {"name": "\ud800"}, {"rules": "Chess"}, {"opponents": []}, {"opponents": ["ghost"]}, {"game": 1}],
)
def test_a_wrong_request_is_refused_with_a_code(change, server):
    wish = json.dumps({"game": "cooncan", "rules": "Standard for 2", "name": "Ana", "opponents": ["casual"]} | change)
    answer = server.client.post("games", content=wish, headers={"Content-Type": "application/json"})
    assert (answer.status_code, answer.json()["code"]) == (422, "malformed")


def test_text_that_is_no_move_is_a_wrong_request_and_not_a_conflict(server):
    headers = {"Seat-Token": server.new_game("cooncan", "Standard for 2", "friend")}
    for move, status in (("give ZZ", 422), ("dance", 422), ("decline", 409)):
        assert server.client.post("moves", headers=headers, json={"move": move, "turn": 0}).status_code == status


def test_each_side_has_its_own_colour_and_a_partner_is_labelled(server, visit):
    token = server.new_game("milesolver", "Mille Bornes for 6", *["friend"] * 5)
    assert len(set(server.table(token)["cars"])) == 3
    plates = visit(f"{server.url}#seat={token}").locator(".name", has_text="partner")
    expect(plates.locator("bdi")).to_have_text("Friend 3")


def test_every_opponent_plays_and_a_bot_cut_off_by_a_restart_plays_on(server):
    server.kill()
    server.start(pause=600)
    levels = [kind for kind in server.client.get("options").json()["opponents"] if kind != "friend"]
    token, rules = server.new_game("milesolver", "Thousand Miler for 6", *levels), milesolver.Rules(players=6)
    assert server.move(token, server.table(token)["view"]["legal_moves"][-1]["text"], 0) == "made"
    assert server.table(token)["view"]["to_move"] == 1
    server.kill()
    server.start()
    assert [seat for seat, _ in wait_for_turn(server, token, milesolver, rules).history] == [0, 1, 2, 3, 4, 5]
