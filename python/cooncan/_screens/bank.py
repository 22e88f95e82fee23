"""`pot.json`: the pot, and each table's deal. They share a file so that one write settles a deal, exactly once."""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from _cardkit.arguments import flag, whole_number
from _cardkit.errors import PositionError
from _cardkit.screens.save_folder import Home, SavedFile
from _cardkit.screens.saved_deal import Deal, read_tables
from _cardkit.storage.json_format import exact_fields, from_json, to_json
from _cardkit.wording import YOU
from cooncan._core.moves import Move
from cooncan._core.state import State
from cooncan._records import Record
from cooncan._rules import Rules
from cooncan._series import MAX_BET, Series

FIRST_POT = LOAN = 1000
FIRST_BET = 10
PLAYER = 0  # the person's number in the series

_FORMAT, _VERSION = "cooncan pot", 1
_MOST = 10**18


@dataclass(frozen=True)
class SavedGame:
    """The deal in play or, once `settled`, the last one. `series` is as the deal found it. A demo has a bet of 0."""

    series: Series
    deal: Deal[Record]
    bet: int
    settled: bool = False

    @property
    def state(self) -> State:
        return self.deal.record.states[-1]

    @property
    def seat(self) -> int:
        return self.series.seating.index(PLAYER)

    @property
    def stake(self) -> int:
        return self.series.stake(self.bet) if self.bet else 0

    @property
    def next_series(self) -> Series:
        return self.series.settle(self.state, self.bet) if self.bet and self.state.is_over else self.series

    @property
    def winnings(self) -> int:
        return self.next_series.balances[PLAYER] - self.series.balances[PLAYER]


@dataclass(frozen=True)
class Pot:
    """`loans` is all that the banker has lent, and `bet` the last one made."""

    dollars: int = FIRST_POT
    loans: int = 0
    bet: int = FIRST_BET
    tables: dict[str, SavedGame] = field(default_factory=dict)

    def paid(self, winnings: int) -> "Pot":
        dollars = self.dollars + winnings
        loan = 0 if dollars > 0 else (-dollars // LOAN + 1) * LOAN
        return replace(self, dollars=dollars + loan, loans=self.loans + loan)

    def to_json(self) -> str:
        tables = {
            name: vars(table) | {"series": json.loads(table.series.to_json()), "deal": table.deal.to_fields()}
            for name, table in self.tables.items()
        }
        return to_json(_FORMAT, _VERSION, vars(self) | {"tables": tables})

    @staticmethod
    def from_json(text: str) -> "Pot":
        def build(found: dict[str, Any]) -> Pot:
            return Pot(
                whole_number("dollars", found["dollars"], 1, _MOST),
                whole_number("loans", found["loans"], 0, _MOST),
                whole_number("the bet", found["bet"], 1, MAX_BET),
                read_tables(found["tables"], _read_table),
            )

        return from_json(text, _FORMAT, _VERSION, ("dollars", "loans", "bet", "tables"), build)


class Bank:
    """This game's share of the file: one table, and the pot that it has in common with any other game."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._file = SavedFile(home, "pot.json", Pot(), Pot.from_json, Pot.to_json)
        self.path, tables = self._file.path, self.pot.tables
        waiting = sorted(tables, key=lambda name: (tables[name].settled, not tables[name].next_series.carried))
        self._name = home.claim_table("table", waiting)
        self._file.sync()
        self.table = self.pot.tables.get(self._name)

    @property
    def pot(self) -> Pot:
        return self._file.value

    def series_under(self, rules: Rules, seed: int) -> Series:
        """The series for the next deal. A carried stake survives a change of rules."""
        series = self.table.next_series if self.table else None
        if series and series.rules == rules:
            return series
        return replace(Series.start(seed, rules), carried=series.carried if series else 0)

    def begin(self, series: Series, start: State, bet: int, level: str, seed: int) -> None:
        names = [name_of(player, series.rules) for player in series.seating]
        self._save(SavedGame(series, Deal.begin(Record(start, names=names), level, seed), bet))

    def play(self, move: Move) -> None:
        assert self.table
        self._save(replace(self.table, deal=self.table.deal.after(move)))

    def settle(self) -> None:
        """The record is written first. After a kill in between, the deal is resumed at its end and settled then."""
        assert self.table
        self.table.deal.keep_record(self._home)
        self._save(replace(self.table, settled=True), self.table.winnings)

    def _save(self, table: SavedGame, winnings: int = 0) -> None:
        self.table = table
        self._file.update(
            lambda pot: replace(pot.paid(winnings), bet=table.bet or pot.bet, tables=pot.tables | {self._name: table})
        )


def name_of(player: int, rules: Rules) -> str:
    return YOU if player == PLAYER else "Computer" if rules.players == 2 else f"Computer {player}"


def _read_table(fields: object) -> SavedGame:
    found = exact_fields("a table", fields, ("series", "deal", "bet", "settled"))
    series, deal = Series.from_json(json.dumps(found["series"])), Deal.from_fields(found["deal"], Record)
    table = SavedGame(
        series, deal, whole_number("the bet", found["bet"], 0, MAX_BET), flag("settled", found["settled"])
    )
    if table.state.rules != series.rules or (table.settled and not table.state.is_over):
        raise PositionError("a table does not agree with its deal")
    if max(series.carried, series.deals, *map(abs, series.balances)) > 10**12:
        raise PositionError("a table's sums are beyond any that play could reach")
    return table
