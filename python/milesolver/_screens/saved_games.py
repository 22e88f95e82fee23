"""`games.json`: every unfinished game, each under the name of its rules and players."""

import json
from dataclasses import dataclass, replace

from _cardkit.arguments import whole_number
from _cardkit.errors import PositionError
from _cardkit.screens.save_folder import Home, SavedFile
from _cardkit.screens.saved_deal import Deal, read_tables
from _cardkit.storage.json_format import exact_fields, from_json, to_json
from _cardkit.wording import YOU
from milesolver._core.moves import Move
from milesolver._core.state import State
from milesolver._records import Record
from milesolver._rules import Rules
from milesolver._series import Series

_FORMAT, _VERSION = "milesolver games", 1


@dataclass(frozen=True)
class SavedGame:
    """A hand, and the series as the hand found it, if the rules keep score. People have the first seats."""

    series: Series | None
    deal: Deal[Record]
    people: int

    @property
    def state(self) -> State:
        return self.deal.record.states[-1]

    @property
    def next_series(self) -> Series | None:
        return self.series.after(self.state) if self.series and self.state.is_over else self.series

    @property
    def is_over(self) -> bool:
        series = self.next_series
        return series.is_over if series else self.state.is_over


class SavedGames:
    """This game's share of the file: one table at a time."""

    def __init__(self, home: Home) -> None:
        self._home, self._kind, self._name = home, "", ""
        self._file: SavedFile[dict[str, SavedGame]] = SavedFile(home, "games.json", {}, read_games, write_games)
        self.table: SavedGame | None = None

    def sit_at(self, kind: str) -> bool:
        """Move to a table of this kind, where an unfinished game may be waiting. False if already at one."""
        if kind == self._kind:
            return False
        self._file.sync()
        waiting = [name for name in self._file.value if name.startswith(f"{kind}-")]
        self._kind, self._name = kind, self._home.claim_table(kind, waiting)
        self._file.sync()
        self.table = self._file.value.get(self._name)
        return True

    def begin(self, rules: Rules, people: int, level: str, seed: int) -> None:
        """The next hand of the game at this table, or the first of a new one."""
        series = Series(rules) if rules.scoring else None
        if self.table and not self.table.is_over:
            series = self.table.next_series
        start = series.deal(seed) if series else State.deal(seed, rules)
        self._save(SavedGame(series, Deal.begin(Record(start, names=_names(start, people)), level, seed), people))

    def play(self, move: Move) -> None:
        assert self.table
        self._save(replace(self.table, deal=self.table.deal.after(move)))

    def keep_record(self) -> None:
        assert self.table
        self.table.deal.keep_record(self._home)

    def clear(self) -> None:
        name, self.table = self._name, None
        self._file.update(lambda tables: {other: table for other, table in tables.items() if other != name})

    def _save(self, table: SavedGame) -> None:
        name, self.table = self._name, table
        self._file.update(lambda tables: tables | {name: table})


def write_games(tables: dict[str, SavedGame]) -> str:
    fields = {
        name: {
            "series": table.series and json.loads(table.series.to_json()),
            "deal": table.deal.to_fields(),
            "people": table.people,
        }
        for name, table in tables.items()
    }
    return to_json(_FORMAT, _VERSION, {"tables": fields})


def read_games(text: str) -> dict[str, SavedGame]:
    return from_json(text, _FORMAT, _VERSION, ("tables",), lambda found: read_tables(found["tables"], _read_table))


def _read_table(fields: object) -> SavedGame:
    found = exact_fields("a table", fields, ("series", "deal", "people"))
    series = None if found["series"] is None else Series.from_json(json.dumps(found["series"]))
    table = SavedGame(series, Deal.from_fields(found["deal"], Record), whole_number("people", found["people"], 1, 2))
    if series and (series.is_over or series.rules != table.state.rules or max(series.totals) > 10**6):
        raise PositionError("a table's series does not agree with its hand")
    record = table.deal.record  # which has no series of its own, if it is of version 1
    record = Record(record.start._with_series(series), record.moves, names=record.names)
    return replace(table, deal=replace(table.deal, record=record))


def _names(start: State, people: int) -> list[str]:
    players, sides = start.rules.players, len(start.cars)
    if people == 2:
        return [f"{'Player' if seat < people else 'Computer'} {seat + 1}" for seat in range(players)]
    rivals = (f"Rival {number}" for number in range(1, players))
    others = ["Partner" if seat == sides else next(rivals) for seat in range(1, players)]
    return [YOU, *(others if players > 2 else ["Computer"])]
