"""`expert` against the computer player of `mille`, from BSD games, through a pseudo-terminal.

The bot sees what a person would: the screen. `mille` deals, referees and scores. It takes no seed, so no two runs
are alike.
"""

import json
import os
import select
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType

from _cardkit.harness import Figure, Result, Skipped, find_peer
from benchmarks.matches import mean_and_interval
from milesolver import Car, Card, Move, View, bot, mille_bornes

RULES = mille_bornes(2, safety_restarts=True)
GAMES = 103  # of two hands, bar a few that end after one
PATIENCE = 30  # seconds
MOST_STALLS = 3

SAFETY_AGAINST = {
    "out_of_gas": "extra_tank",
    "flat_tire": "puncture_proof",
    "accident": "driving_ace",
    "speed_limit": "right_of_way",
    "stop": "right_of_way",
}
SLOTS = "p123456"
COLUMNS = (slice(0, 20), slice(20, 40))  # ours, and the computer's


class Screen:
    """A running `mille`, and where its screen shows each thing."""

    def __init__(self, terminal: int, pyte: ModuleType) -> None:
        self._terminal, self._screen = terminal, pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        self._await(">>:Move:")
        self.press("w")  # the full score sheet

    def press(self, keys: str) -> None:
        """Type keys, and wait until the computer has replied. Being asked to confirm `q` shows that it has."""
        answered = self.prompt
        os.write(self._terminal, f"{keys}q".encode())
        self._await(*{"Really?", "Extension?", "Another hand?", "Another game?"} - {answered})
        if self.prompt == "Really?":
            os.write(self._terminal, b"n")
            self._await(">>:Move:")

    def _await(self, *prompts: str) -> None:
        while self.prompt not in prompts:
            if not select.select([self._terminal], [], [], PATIENCE)[0]:
                raise TimeoutError("mille has stopped answering:\n" + "\n".join(self._screen.display))
            self._stream.feed(os.read(self._terminal, 1 << 16))

    def _text(self, row: int, columns: slice) -> str:
        line = self._screen.buffer[row]
        return "".join(line[column].data for column in range(80)[columns]).strip()

    def _card(self, row: int, columns: slice) -> str | None:
        name = self._text(row, columns).strip("* ")
        return str(Card(name)) if name else None

    @property
    def prompt(self) -> str:
        question, mark, _ = self._text(10, COLUMNS[1]).partition("?")
        return question + mark

    @property
    def hand_is_over(self) -> bool:
        return self.prompt.startswith("Another")

    @property
    def slots(self) -> list[str | None]:
        return [self._card(row, slice(2, 20)) for row in range(6, 13)]

    @property
    def stock_size(self) -> int:
        return int(self._text(6, COLUMNS[1]))

    @property
    def last_move(self) -> tuple[str, str | None]:
        """The computer's: its kind and its card."""
        return self._text(11, COLUMNS[1]).lower(), self._card(12, COLUMNS[1])

    def points(self, line: str) -> list[int]:
        row = next(text for row in range(16) if (text := self._text(row, slice(41, 80))).startswith(line))
        return [int(number) for number in row.removeprefix(line).split()[:2]]

    def car(self, side: int, two_hundreds: int) -> Car:
        battle, speed = self._card(14, COLUMNS[side]), self._card(16, COLUMNS[side])
        safeties = [card for row in range(4) if (card := self._card(row, COLUMNS[side]))]
        status = battle if battle in ("roll", "out_of_gas", "flat_tire", "accident") else "stopped"
        miles, coups = self.points("Milestones Played")[side], self.points("Each Coup Fourre")[side] // 300
        return Car(miles, status, speed == "speed_limit", safeties, two_hundreds, coups)


class Hand:
    """One hand, with the cards that have gone by, which the screen does not keep."""

    def __init__(self, screen: Screen, player: Callable[[View], Move]) -> None:
        self.screen, self.player = screen, player
        self.discards: list[str] = []
        self.played: tuple[list[str], list[str]] = ([], [])
        self.history: list[tuple[int, str]] = []
        self.extended_by: int | None = None
        self.out_of_cards = False
        self.computer_cards = 6

    def margin(self, *, we_start: bool) -> int:
        if not we_start:
            self._follow_computer()
        while not self.screen.hand_is_over and not self.out_of_cards:
            self._take_turn()
        if not self.screen.hand_is_over:
            self._let_computer_finish()
        ours, theirs = self.screen.points("Hand Total")
        return ours - theirs

    def _take_turn(self) -> None:
        if self.screen.stock_size:
            self.screen.press("p")
        if self.screen.hand_is_over:
            return
        view = self._view()
        move, self.computer_cards = self.player(view), view.hand_sizes[1]
        self._use("u" if move.kind == "play" else "d", str(move.card))
        self._note(0, move.kind, str(move.card))
        if self.screen.prompt == "Extension?":
            extending = self.player(view.sample(0).play(move).view(0)).kind == "extend"
            self.extended_by = 0 if extending else None
            self.screen.press("y" if extending else "n")
        if str(move.card) not in SAFETY_AGAINST.values() and self.computer_cards:
            self.computer_cards -= 1
            self._follow_computer()

    def _let_computer_finish(self) -> None:
        """`mille` goes on showing a player's last card after it has gone. Discarding that passes the turn."""
        for _ in range(self.computer_cards):
            if not self.screen.hand_is_over:
                self.screen.press("d6 ")

    def _follow_computer(self) -> None:
        if self.screen.hand_is_over:
            return
        kind, card = self.screen.last_move
        if card is None:  # it has run out of cards
            return
        self._note(1, kind, card)
        if self.extended_by is None and self.screen.points("Milestones Played")[1] >= RULES.goal:
            self.extended_by = 1
        if kind == "play" and card in SAFETY_AGAINST and SAFETY_AGAINST[card] in self.screen.slots:
            self._use("u", SAFETY_AGAINST[card])  # a coup fourré, which no bot lets pass
            self.history.append((0, f"coup_fourre {SAFETY_AGAINST[card]}"))

    def _use(self, key: str, card: str) -> None:
        before = self.screen.slots
        self.out_of_cards = not self.screen.stock_size and len(list(filter(None, before))) == 1
        self.screen.press(f"{key}{SLOTS[before.index(card)]} ")
        if self.screen.slots == before and self.screen.prompt != "Extension?" and not self.out_of_cards:
            raise SystemExit(f"mille refused {card}, so the two programs disagree about the position")

    def _note(self, seat: int, kind: str, card: str) -> None:
        target = 1 - seat if kind == "play" and card in SAFETY_AGAINST else None
        self.history.append((seat, str(Move(kind, card=card, target=target))))
        if card not in SAFETY_AGAINST.values():
            (self.played[seat] if kind == "play" else self.discards).append(card)

    def _view(self) -> View:
        view = View.from_table(
            filter(None, self.screen.slots),
            [self.screen.car(side, self.played[side].count("200")) for side in (0, 1)],
            discards=self.discards,
            played=self.played[0] + self.played[1],
            extended_by=self.extended_by,
            rules=RULES,
        )
        if view.stock_size != self.screen.stock_size:
            raise SystemExit(f"lost count of the cards: {view.stock_size} in stock, not {self.screen.stock_size}")
        return with_history(view, self.history)


def with_history(view: View, history: list[tuple[int, str]]) -> View:
    """The screen does not show every event, so this goes through version 1 of the format, which has only moves."""
    fields = json.loads(view.to_json()) | {"version": 1, "history": history}
    del fields["events"]
    return View.from_json(json.dumps(fields))


@contextmanager
def running(program: str, pyte: ModuleType) -> Iterator[Screen]:
    ours, theirs = os.openpty()
    environment = {"TERM": "vt100", "LINES": "24", "COLUMNS": "80"}
    with subprocess.Popen([program], stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as process:
        try:
            yield Screen(ours, pyte)
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def play_game(program: str, pyte: ModuleType, player: Callable[[View], Move]) -> Iterator[int]:
    """Our margins in a new game's first two hands: we start one and the computer the other."""
    with running(program, pyte) as screen:
        yield Hand(screen, player).margin(we_start=True)
        if screen.hand_is_over:  # it may not notice that every card has gone
            screen.press("y")
            yield Hand(screen, player).margin(we_start=False)


def measure() -> Iterator[Result]:
    program, pyte = shutil.which("mille") or shutil.which("mille", path="/usr/games"), find_peer("pyte")
    if not (program and pyte):
        yield Skipped("mille", "apt install bsdgames, and pip install pyte")
        return
    margins: list[int] = []
    stalls = 0
    for game in range(GAMES):
        try:
            margins += play_game(program, pyte, bot("expert", game))
        except TimeoutError:  # now and then it hangs as the last cards go
            if (stalls := stalls + 1) > MOST_STALLS:
                raise
    mean, low, high = mean_and_interval(margins)
    yield Figure(
        f"expert against mille, {len(margins)} hands",
        f"{mean:+.0f} points a hand ({low:+.0f} to {high:+.0f}); "
        f"ahead in {sum(margin > 0 for margin in margins)}; {stalls} left out where it hung",
    )
