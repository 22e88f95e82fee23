"""Games and seats, in SQLite. Every change is committed before it is answered, so a restart loses nothing."""

import secrets
import sqlite3
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

import cooncan
import milesolver

PACKAGES = {"cooncan": cooncan, "milesolver": milesolver}

State = cooncan.State | milesolver.State

SCHEMA = """
CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, package TEXT NOT NULL, state TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS seats (
    game INTEGER NOT NULL REFERENCES games, number INTEGER NOT NULL, name TEXT NOT NULL,
    bot TEXT, token TEXT UNIQUE, invitation TEXT UNIQUE, PRIMARY KEY (game, number)
);
"""


@dataclass(frozen=True)
class Seat:
    """A bot's level, or a person's token, or an invitation that has not been taken up."""

    name: str
    bot: str | None = None
    token: str | None = None
    invitation: str | None = None


@dataclass(frozen=True)
class Game:
    id: int
    package: ModuleType
    state: State
    seats: list[Seat]


def secret() -> str:
    return secrets.token_urlsafe(24)


class Store:
    def __init__(self, path: Path) -> None:
        self.db = sqlite3.connect(path)
        self.db.executescript(SCHEMA)

    def add(self, package: str, state: State, seats: list[Seat]) -> None:
        with self.db:
            game = self.db.execute("INSERT INTO games VALUES (NULL, ?, ?)", (package, state.to_json())).lastrowid
            rows = [(game, number, one.name, one.bot, one.token, one.invitation) for number, one in enumerate(seats)]
            self.db.executemany("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?)", rows)

    def load(self, game: int) -> Game:
        name, state = self.db.execute("SELECT package, state FROM games WHERE id = ?", (game,)).fetchone()
        seats = self.db.execute(
            "SELECT name, bot, token, invitation FROM seats WHERE game = ? ORDER BY number", (game,)
        )
        return Game(game, PACKAGES[name], PACKAGES[name].State.from_json(state), [Seat(*row) for row in seats])

    def save(self, game: int, state: State) -> None:
        with self.db:
            self.db.execute("UPDATE games SET state = ? WHERE id = ?", (state.to_json(), game))

    def find(self, token: str) -> tuple[Game, int] | None:
        """The game and seat that a token opens."""
        row = self.db.execute("SELECT game, number FROM seats WHERE token = ?", (token,)).fetchone()
        return (self.load(row[0]), row[1]) if row else None

    def join(self, invitation: str, name: str) -> str | None:
        """Trade an invitation for a token, once. So whoever sent it cannot use it to look at the friend's hand."""
        token, change = secret(), "UPDATE seats SET token = ?, name = ?, invitation = NULL WHERE invitation = ?"
        with self.db:
            return token if self.db.execute(change, (token, name, invitation)).rowcount else None
