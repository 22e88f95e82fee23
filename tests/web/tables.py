"""A client of the table's HTTP interface, and a real server on 127.0.0.1 for it to talk to."""

import json
import os
import shutil
import subprocess
import sys
import time

import httpx

from _cardtable.games import PRESETS, package_of

SEED = 1


class Api:
    def __init__(self, client):
        self.client = client

    def ask(self, token, path, body=None):
        """The answer, or the code of a refusal."""
        headers = {"Seat-Token": token, "Invitation": token, "Content-Type": "application/json"}
        method, content = ("GET", None) if body is None else ("POST", json.dumps(body))
        answer = self.client.request(method, f"/api/{path}", headers=headers, content=content)
        if answer.is_error:
            return answer.json()["code"]
        return "done" if answer.status_code == 204 else answer.text if path == "record" else answer.json()

    def new_game(self, preset, seating, *opponents, **more):
        wish = {"preset": preset, "seating": seating, "name": "Ana", "opponents": opponents}
        return self.ask("", "games", wish | more)["token"]

    def join(self, host, name, player=1):
        return self.ask(self.table(host)["players"][player]["invitation"], "invitation", {"name": name})["token"]

    def table(self, token):
        return self.ask(token, "table")

    def move(self, token, move, turn, deal=0):
        return self.ask(token, "moves", {"move": str(move), "turn": turn, "deal": deal})

    def until(self, token, path, is_done):
        deadline = time.monotonic() + 90
        while not is_done(answer := self.ask(token, path)):
            assert time.monotonic() < deadline
            time.sleep(0.005)
        return answer

    def turn(self, token):
        """The table once the player is to move or the deal is over, and the view rebuilt from the events in it."""
        table = self.until(token, "table", lambda table: table["view"]["legal_moves"] or table["view"]["is_over"])
        package, sent = package_of(PRESETS[table["preset"]]["2"]), table["view"]
        events = [event["text"] for event in sent["events"]]
        return table, package.View.from_events(events, seat=sent["seat"], rules=package.Rules(**table["rules"]))

    def play_deal(self, token, level="greedy"):
        """Plays against the computer to the end, and returns the table."""
        while not (found := self.turn(token))[1].is_over:
            table, view = found
            move = package_of(view.rules).bot(level, len(view.history))(view)
            assert self.move(token, move, len(view.history), table["deal"]) == "done"
        return found[0]

    def deal_again(self, token):
        table = self.table(token)
        return self.ask(token, "deals", {"deal": table["deal"], "turn": len(table["view"]["history"])})


class Server(Api):
    def __init__(self, folder, seed=SEED, program="cooncan"):
        self.port = 0
        self.command = [sys.executable, "-m", program, "serve", f"--seed={seed}", f"--database={folder}/games.sqlite"]

    def start(self, pause=0):
        """On any free port at first, and on the same one afterwards."""
        command = [*self.command, f"--pause={pause}", f"--port={self.port}"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url = self.process.stdout.readline().split()[-1]
        self.port, self.client = httpx.URL(self.url).port, httpx.Client(base_url=self.url, trust_env=False, timeout=60)
        self.ask("", "options")

    def kill(self):
        self.client.close()
        self.process.kill()
        self.process.communicate()


def chromium(playwright):
    return playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"))
