"""Games and seats, in SQLite. Every change is committed before it is answered, so a restart loses nothing."""

import json
import secrets
import sqlite3
import time
from dataclasses import astuple, replace
from pathlib import Path

import cooncan
import milesolver
from _cardtable.games import Game, Player, first_series

# The script that makes each version of the database from the one before. Version 1 was written with no number.
VERSIONS = [
    """
    CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, package TEXT NOT NULL, state TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS seats (
        game INTEGER NOT NULL REFERENCES games, number INTEGER NOT NULL, name TEXT NOT NULL,
        bot TEXT, token TEXT UNIQUE, invitation TEXT UNIQUE, PRIMARY KEY (game, number)
    );
    """,
    """
    ALTER TABLE games ADD series TEXT;
    ALTER TABLE games ADD sheet TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE games ADD deal INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD hints INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD touched REAL NOT NULL DEFAULT 0;
    ALTER TABLE seats ADD ready INTEGER NOT NULL DEFAULT 0;
    """,
]
PATIENCE = 0.2  # seconds to wait for another writer, during which nobody is served


def secret() -> str:
    return secrets.token_urlsafe(24)


class Store:
    """It may be made in one thread and used in another, but by one at a time."""

    def __init__(self, path: Path) -> None:
        self.db = sqlite3.connect(path, PATIENCE, check_same_thread=False)
        (version,) = self.db.execute("PRAGMA user_version").fetchone()
        if version > len(VERSIONS):
            raise sqlite3.DatabaseError(f"it has version {version}; this release reads up to {len(VERSIONS)}")
        self.db.execute("PRAGMA journal_mode = WAL")  # so that no reader holds up a move
        self.db.executescript(f"BEGIN; {''.join(VERSIONS[version:])} PRAGMA user_version = {len(VERSIONS)}; COMMIT;")

    def save(self, game: Game) -> Game:
        """Returns the game with its `id`."""
        series = game.series and game.series.to_json()
        row = game.package.__name__, game.state.to_json(), series, json.dumps(game.sheet), game.deal, game.hints
        with self.db:
            written = self.db.execute(
                "REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (game.id, *row, time.time())
            )
            seats = [(written.lastrowid, number, *astuple(player)) for number, player in enumerate(game.players)]
            self.db.executemany("REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)", seats)
        return replace(game, id=written.lastrowid)

    def load(self, game: int | None) -> Game:
        _, name, text, series, sheet, deal, hints, _ = self._rows("* FROM games WHERE id = ?", game).fetchone()
        package = cooncan if name == "cooncan" else milesolver
        seats = self._rows("name, bot, token, invitation, ready FROM seats WHERE game = ? ORDER BY number", game)
        state = package.State.from_json(text)
        series = package.Series.from_json(series) if series else first_series(state.rules)
        return Game(game, [Player(*row) for row in seats], state, series, json.loads(sheet), deal, bool(hints))

    def find(self, *, token: str | None = None, invitation: str | None = None) -> tuple[Game, int] | None:
        """The game and the player that a secret is for."""
        row = self._rows("game, number FROM seats WHERE token = ? OR invitation = ?", token, invitation).fetchone()
        return (self.load(row[0]), row[1]) if row else None

    def played_within(self, seconds: float) -> int:
        """How many games have changed so lately."""
        return int(self._rows("count(*) FROM games WHERE touched > ?", time.time() - seconds).fetchone()[0])

    def _rows(self, what: str, *values: object) -> sqlite3.Cursor:
        return self.db.execute(f"SELECT {what}", values)
