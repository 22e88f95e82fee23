"""An evening at one table: who sits there, the deal in play, and the score that runs from deal to deal."""

from dataclasses import dataclass, replace
from types import ModuleType
from typing import Any

import cooncan
import milesolver
from milesolver import asmodee, dujardin, mille_bornes

BET = 10  # on each deal of Conquian

Rules = cooncan.Rules | milesolver.Rules

_PAIRS = {"2": 2, "3": 3, "2+2": 4, "2+2+2": 6}

# By name, and then by seating. Partners are joined by a plus.
PRESETS: dict[str, dict[str, Rules]] = {
    "standard": {str(players): cooncan.Rules(players=players) for players in (2, 3)},
    "mexican": {str(players): cooncan.mexican(players) for players in (2, 3, 4)},
    "mille_bornes": {seating: mille_bornes(players) for seating, players in _PAIRS.items()},
    **{
        box.__name__: {"2": box(2), "3": box(3), "4": box(4), "2+2": box(4, singly=False), "2+2+2": box(6)}
        for box in (dujardin, asmodee)
    },
    "thousand_miler": {seating: milesolver.Rules(players=players) for seating, players in _PAIRS.items()},
}


def package_of(rules: Rules) -> ModuleType:
    return cooncan if isinstance(rules, cooncan.Rules) else milesolver


def preset_of(rules: Rules) -> str:
    return next(name for name, seatings in PRESETS.items() if rules in seatings.values())


def first_series(rules: Rules) -> cooncan.Series | milesolver.Series | None:
    """The host plays first. A race that is only won or lost needs no series."""
    if isinstance(rules, cooncan.Rules):
        return cooncan.Series(rules, dealer=rules.players - 1)
    return milesolver.Series(rules) if rules.scoring else None


@dataclass(frozen=True)
class Player:
    """A bot has its level. A person has a token, or an invitation to trade for one, or both if invited again."""

    name: str
    bot: str | None = None
    token: str | None = None
    invitation: str | None = None
    ready: bool = False  # for the next deal


@dataclass(frozen=True)
class Game:
    """Players keep their numbers, with the host at 0, while their seats may turn from deal to deal."""

    id: int | None
    players: list[Player]
    state: Any
    series: Any  # as this deal found it
    sheet: list[list[int]]  # what each earlier deal of the series gave each player
    deal: int = 0  # how many came before
    hints: bool = False  # whether the host allows them between people

    @staticmethod
    def begin(rules: Rules, players: list[Player], hints: bool, seed: int | None) -> "Game":
        series = first_series(rules)
        return Game(None, players, _dealt(rules, series, seed), series, [], hints=hints)

    @property
    def package(self) -> ModuleType:
        return package_of(self.state.rules)

    @property
    def seating(self) -> list[int]:
        """The player in each seat. A scored game passes the first turn on by itself; otherwise the players move."""
        if isinstance(self.series, cooncan.Series):
            return list(self.series.seating)
        count, turned = len(self.players), 0 if self.series else self.deal
        return [(seat + turned) % count for seat in range(count)]

    @property
    def mover(self) -> Player | None:
        return None if self.state.is_over else self.players[self.seating[self.state.to_move]]

    @property
    def has_guests(self) -> bool:
        return sum(not player.bot for player in self.players) > 1

    @property
    def next_series(self) -> Any:
        """The series with this deal counted, if it is over."""
        if not (self.state.is_over and self.series):
            return self.series
        return self.series.settle(self.state, BET) if self.package is cooncan else self.series.after(self.state)

    @property
    def whole_sheet(self) -> list[list[int]]:
        """The sheet with this deal, if it is over: each player's money, points or wins."""
        state, seats = self.state, [self.seating.index(player) for player in range(len(self.players))]
        if not state.is_over:
            return self.sheet
        if self.package is cooncan:
            row = [now - then for now, then in zip(self.next_series.balances, self.series.balances, strict=True)]
        elif self.series:
            row = [state.scores[seat % len(state.cars)].total for seat in seats]
        else:
            row = [int(state.returns[seat] > 0) for seat in seats]
        return [*self.sheet, row]

    def dealt_again(self, seed: int | None) -> "Game":
        """After a game to 5,000, a new one begins."""
        series, sheet, deal = self.next_series, self.whole_sheet, self.deal + 1
        if isinstance(series, milesolver.Series) and series.is_over:
            series, sheet = first_series(self.state.rules), []
        state = _dealt(self.state.rules, series, None if seed is None else seed + deal)
        players = [replace(player, ready=False) for player in self.players]
        return replace(self, players=players, state=state, series=series, sheet=sheet, deal=deal)

    def tried_again(self, player: int, moves: int, token: str) -> "Game":
        """A new game from this one after so many moves, with the computer in every other place."""
        state = self.state.start
        for _, move in self.state.history[:moves]:
            state = state.play(move)
        players = [Player(other.name, other.bot or "expert") for other in self.players]
        players[player] = Player(self.players[player].name, token=token)
        return replace(self, id=None, players=players, state=state)


def _dealt(rules: Rules, series: object, seed: int | None) -> Any:
    return series.deal(seed) if isinstance(series, milesolver.Series) else package_of(rules).State.deal(seed, rules)
