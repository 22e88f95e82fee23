"""A deal at a table, as saved after every move."""

import os
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Generic, Self, TypeVar

from _cardkit.arguments import MAX_SEED, checked_seed, seed_or_entropy
from _cardkit.chance import child_seed
from _cardkit.errors import PositionError
from _cardkit.screens.save_folder import Home
from _cardkit.screens.settings import LEVEL
from _cardkit.storage.json_format import exact_fields
from _cardkit.storage.records import BaseRecord
from _cardkit.wording import quoted

T = TypeVar("T")
RecordT = TypeVar("RecordT", bound=BaseRecord[Any, Any])


def _new_name() -> str:
    return f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(3).hex()}"


@dataclass(frozen=True)
class Deal(Generic[RecordT]):
    """`name` is its record's file. The level and seed are kept so that quitting cannot change the computer's play."""

    record: RecordT
    level: str
    seed: int
    name: str

    @classmethod
    def begin(cls, record: RecordT, level: str, seed: int) -> Self:
        return cls(record, level, seed, _new_name())

    @property
    def bot_seed(self) -> int:
        return child_seed(self.seed, len(self.record.moves))

    def after(self, move: object) -> Self:
        record = self.record
        return replace(self, record=type(record)(record.start, (*record.moves, move), names=record.names))

    def keep_record(self, home: Home) -> None:
        home.retry()
        home.keep_record(self.name, str(self.record))

    def to_fields(self) -> dict[str, str]:
        return {"name": self.name, "level": self.level, "seed": str(self.seed), "record": str(self.record)}

    @classmethod
    def from_fields(cls, fields: object, kind: type[RecordT]) -> Self:
        found = exact_fields("a deal", fields, ("name", "level", "seed", "record"))
        if found["level"] not in LEVEL.values:
            raise PositionError(f"{quoted(found['level'])} is not a level")
        seed = checked_seed(int(_matching("a seed", found["seed"], "[0-9]{1,20}")))
        return cls(kind.parse(found["record"]), found["level"], seed, _file_name(found["name"]))


def seeds(first: int | None) -> Iterator[int]:
    """The seeds of one run's deals: counted up from the player's, or each drawn afresh."""
    return (seed_or_entropy(None) if first is None else (first + number) & MAX_SEED for number in count())


def read_tables(tables: object, read: Callable[[object], T]) -> dict[str, T]:
    if not isinstance(tables, dict):
        raise PositionError(f"the tables must be a JSON object, not {quoted(tables)}")
    return {_file_name(name): read(table) for name, table in tables.items()}


def _file_name(name: object) -> str:
    return _matching("a name", name, "[a-z0-9-]{1,60}")


def _matching(what: str, text: object, pattern: str) -> str:
    if not isinstance(text, str) or not re.fullmatch(pattern, text):
        raise PositionError(f"{quoted(text)} is not {what} that the game writes")
    return text
