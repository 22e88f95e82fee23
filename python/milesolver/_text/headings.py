"""The headings of the mileage games' files of positions and data frames."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from _cardkit.errors import PositionError
from _cardkit.input.headings import Headings, bare
from _cardkit.wording import quoted

CAR_FIELDS = ("miles", "status", "limited", "safeties", "two_hundreds", "coups")
# Each car's column, and its fields' prefix.
CARS = {"car": "", "opponent": "opponent_", "opponent2": "opponent2_", "opponent3": "opponent3_"}
CAR_COLUMNS = (*CARS, *(prefix + field for prefix in CARS.values() for field in CAR_FIELDS))

_SURE = dict.fromkeys([*CAR_COLUMNS, "goal", "rules", "players", "winner", "stock_empty", "extended_by"], "") | {
    "hand": "cards",
    "car": "car1",
    "opponent": "car2",
    "opponent2": "car3",
    "opponent3": "car4",
    "miles": "distance, km, mileage",
    "limited": "speed limit, limit",
    "safeties": "safety",
    "two_hundreds": "200s",
}
_LOOSE = {
    "hand": "my hand, main",
    "car": "my car",
    "miles": "kms, bornes",
    "status": "state",
    "limited": "speed limited, is limited",
    "safeties": "bottes",
    "coups": "coup, coups fourres, coups fourrés",
    "goal": "target",
    "rules": "ruleset, variant",
    "players": "number of players, num players, n players",
    "extended_by": "extender",
}
# Each spelling of a car's field. It may have its owner before it, as in `my miles` and `opp_state`.
_FIELDS = {
    bare(other): field
    for field in CAR_FIELDS
    for other in f"{field},{_SURE[field]},{_LOOSE.get(field, '')}".split(",")
    if other
}
_OWN = {
    field: ",".join(
        owner + other for owner in ("", "my", "own", "car", "mycar") for other in _FIELDS if _FIELDS[other] == field
    )
    for field in CAR_FIELDS
}
_PLACES = {"first": 1, "1st": 1, "one": 1, "a": 1, "second": 2, "2nd": 2, "two": 2, "b": 2}
_PLACES |= {"third": 3, "3rd": 3, "three": 3, "c": 3, "fourth": 4, "4th": 4, "four": 4, "d": 4}


class _CarHeadings(Headings):
    """`opponent1`, `opp_miles` and `miles of the second opponent` are read too, and a car with no place is refused."""

    def meaning(self, heading: object) -> str | None:
        if name := super().meaning(heading):
            return name
        place, part = _opponent_in(heading)
        if place not in (1, 2, 3):
            return None
        car, prefix = list(CARS.items())[place]
        return prefix + part if part else car

    def check(self, headings: Iterable[Any], names: Sequence[str | None]) -> None:
        for heading in headings:
            if _opponent_in(heading)[0] not in (None, 1, 2, 3) or re.fullmatch("car[05-9]", bare(heading)):
                raise PositionError(
                    f"the column {quoted(heading)} has no place: there are at most four cars, "
                    "'car', 'opponent' (or 'opponent1'), 'opponent2' and 'opponent3'"
                )
        super().check(headings, names)


HEADINGS = _CarHeadings(_SURE, _LOOSE | _OWN)


def _opponent_in(heading: object) -> tuple[int | None, str | None]:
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
        rf"(?:(?P<part_first>{parts})(?:of)?(?:the)?)?(?P<before>first|1st|second|2nd|third|3rd|fourth|4th)?"
        r"(?:opponent|oppo?|rival|adversaire)(?P<after>[0-9]{1,3}?|one|two|three|four|[abcd])??s?(?:car)?"
        rf"(?:(?P<part>{parts})?(?P<last>[0-9])?)"
    )
