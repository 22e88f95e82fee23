"""The JSON envelope of everything that users store: `{"format": ..., "version": ..., ...}`."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate
from typing import Any, TypeVar

from _cardkit.errors import NewerFormatError, PositionError
from _cardkit.wording import quoted

T = TypeVar("T")

MAX_JSON = 10_000_000  # characters: room for the events of the longest game that the rules allow
MAX_NESTING = 20  # lists and objects, one inside another

_RECORD = re.compile(r"\w{1,20} record [0-9]")
_ALL_BUT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^][{}"]++)++', re.DOTALL)


def to_json(kind: str, version: int, fields: Mapping[str, object]) -> str:
    return json.dumps({"format": kind, "version": version, **fields})


def parse_json(text: str) -> Any:
    """`json.loads`, with every failure a `PositionError` and no key lost to a repeat."""
    if len(text) > MAX_JSON:
        raise PositionError(f"the JSON is {len(text):,} characters long; the limit is {MAX_JSON:,}")
    if _nests_too_deeply(text):
        raise PositionError(f"the JSON is nested too deeply; the limit is {MAX_NESTING} levels")
    try:
        return json.loads(text.removeprefix("\ufeff"), object_pairs_hook=_unique_keys)
    except ValueError as error:
        raise PositionError(f"not valid JSON: {error}") from None


def from_json(
    text: str,
    kind: str,
    version: int,
    names: Iterable[str],
    build: Callable[[dict[str, Any]], T],
    added: Mapping[str, int] | None = None,
) -> T:
    """Open the envelope and call `build` on its fields, which must be exactly `names`.

    `added` gives further fields, with the version that first had each. In an earlier version they count as None.

    A wrong type inside the text is a fault of the text, so a `TypeError` from `build` becomes a `PositionError`.
    """
    if not isinstance(text, str):
        raise TypeError(f"JSON text must be a str, not {type(text).__name__}")
    if _RECORD.match(text):
        raise PositionError(f"this is not a {kind}: it is a deal's record, which `replay` and `Record` read")
    fields = parse_json(text)
    if not isinstance(fields, dict) or "format" not in fields:
        raise PositionError(f"this is not a {kind}: it has no 'format' field")
    if (found := fields.pop("format")) != kind:
        raise PositionError(f"this is not a {kind}: its format is {quoted(found)}")
    found = fields.pop("version", None)
    if type(found) is not int or found < 1:
        raise PositionError(f"the {kind} has no valid version: found {quoted(found)}")
    if found > version:
        raise NewerFormatError(f"the {kind} has version {quoted(found)}; this release reads up to {version}")
    try:
        later = [name for name, since in (added or {}).items() if since <= found]
        return build(dict.fromkeys(added or ()) | exact_fields(f"the {kind}", fields, [*names, *later]))
    except TypeError as error:
        raise PositionError(f"the {kind} is damaged: {error}") from None


def exact_fields(what: str, fields: object, names: Iterable[str]) -> dict[str, Any]:
    """A JSON object with no field missing and none unknown."""
    if not isinstance(fields, dict):
        raise PositionError(f"{what} must be a JSON object, not {quoted(fields)}")
    if (expected := set(names)) == fields.keys():
        return fields
    if missing := expected - fields.keys():
        raise PositionError(f"{what} lacks the field {quoted(min(missing))}")
    raise PositionError(f"{what} has an unknown field, {quoted(min(fields.keys() - expected))}")


def _nests_too_deeply(text: str) -> bool:
    """Asked before reading, since Python's reader overflows the stack in a program with a high recursion limit."""
    if text.count("[") + text.count("{") - text.count("], [") <= MAX_NESTING:  # one list after another goes no deeper
        return False
    steps = (1 if bracket in "[{" else -1 for bracket in _ALL_BUT_BRACKETS.sub("", text))
    return MAX_NESTING + 1 in accumulate(steps)


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise ValueError(f"the key {quoted(key)} appears twice")
        fields[key] = value
    return fields
