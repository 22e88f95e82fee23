"""The columns of cars in a file of positions, under the many headings that people give them."""

import re
from collections.abc import Sequence
from functools import cache

from _cardkit.cli.columns import Columns, bare
from _cardkit.storage.text_files import FileError
from _cardkit.wording import quoted
from milesolver._commands.cells import CAR_FIELDS, CARS

ALIASES = {"cards": "hand", "distance": "miles", "km": "miles", "200s": "two_hundreds", "mileage": "miles"}
ALIASES |= {"speed limit": "limited", "limit": "limited", "safety": "safeties"}
_PARTS = {"state": "status", "kms": "miles", "bornes": "miles", "speed limited": "limited", "is limited": "limited"}
_PARTS |= {"bottes": "safeties", "coup": "coups", "coups fourres": "coups", "coups fourrés": "coups"}
_OTHERS = {"my hand": "hand", "main": "hand", "my car": "car", "target": "goal", "ruleset": "rules", "variant": "rules"}
_OTHERS |= {"number of players": "players", "num players": "players", "n players": "players", "extender": "extended_by"}

_SPELLINGS = {name: name for name in CAR_FIELDS} | ALIASES | _PARTS
_FIELDS = {bare(other): name for other, name in _SPELLINGS.items() if name in CAR_FIELDS}
_PLACES = {"first": 1, "1st": 1, "one": 1, "a": 1, "second": 2, "2nd": 2, "two": 2, "b": 2}
_PLACES |= {"third": 3, "3rd": 3, "three": 3, "c": 3}


class CarColumns(Columns):
    """`opponent1`, `opp_miles` and `miles of the second opponent` are read too, and a car with no place is refused."""

    def meaning(self, heading: str) -> str | None:
        if name := super().meaning(heading):
            return name
        place, part = _opponent_in(heading)
        if place not in (1, 2):
            return None
        car, prefix = list(CARS.items())[place]
        return prefix + part if part else car

    def check(self, line: int, headings: Sequence[str], names: Sequence[str | None]) -> None:
        for heading in headings:
            if _opponent_in(heading)[0] not in (None, 1, 2):
                raise FileError(
                    f"line {line}: the column {quoted(heading)} has no place: there are at most two opponents, "
                    "'opponent' (or 'opponent1') and 'opponent2'"
                )
        super().check(line, headings, names)


def car_columns(required: str, optional: Sequence[str]) -> Columns:
    own = {owner + other: name for owner in ("", "my", "own", "car") for other, name in _FIELDS.items()}
    # Only on a score sheet, where no side is the mover, are the cars simply numbered.
    numbered = dict(zip(("car2", "car3"), list(CARS)[1:], strict=True)) if required == "car" else {}
    aliases = ALIASES | ({"car1": "car"} if numbered else {})
    never_missing = ["car", "opponent"] if required == "car" else ["miles"]
    return CarColumns([required], optional, aliases, own | numbered | _OTHERS, ["player", "card"], never_missing)


def _opponent_in(heading: str) -> tuple[int | None, str | None]:
    """Which opponent a heading is about, counting from 1, and which part of its car."""
    found = _opponent_heading().fullmatch(bare(heading))
    if not found or (found["part"] and found["part_first"]):
        return None, None
    number = found["before"] or found["after"] or found["last"] or "1"
    return _PLACES.get(number) or int(number), _FIELDS.get(found["part"] or found["part_first"])


@cache
def _opponent_heading() -> re.Pattern[str]:
    parts = "|".join(_FIELDS)
    return re.compile(
        rf"(?:(?P<part_first>{parts})(?:of)?(?:the)?)?(?P<before>first|1st|second|2nd|third|3rd)?"
        r"(?:opponent|oppo?|rival|adversaire)(?P<after>[0-9]{1,3}?|one|two|three|[abc])??s?(?:car)?"
        rf"(?:(?P<part>{parts})?(?P<last>[0-9])?)"
    )
