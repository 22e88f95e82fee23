"""Lists and dicts that a program printed into a cell, such as `['6H', 'AC']`. Nothing is evaluated."""

import re
from typing import Any

MAX_DEPTH = 6
YES_WORDS = ("true", "t", "yes", "y", "on", "x", "✓", "✔", "oui", "vrai", "ja", "wahr", "si", "verdadero")
NO_WORDS = ("false", "f", "no", "n", "off", "non", "faux", "nein", "falsch", "falso")

_OPENING = r"[\[{]|(?:Card|CardSet|Car|set|frozenset|np\.\w{1,8})?\("
_START = re.compile(rf"\s*+(?:{_OPENING})")
_TOKEN = re.compile(
    rf"""[\s,]*+(?:(?P<opening>{_OPENING})|(?P<closing>[])}}])"""
    r"""|(?:(?P<quoted>'[^']*+'|"[^"]*+"|‘[^’]*+’|“[^”]*+”)|(?P<bare>[^][(){},:="']++(?:'[^][(){},:="']++)*+))"""
    r"""\s*+(?P<key>[:=])?)"""
)
_WORDS = {"true": True, "false": False, "none": None, "null": None, "nan": None}


class _Key(str):
    __slots__ = ()


def printed_value(text: str) -> Any:
    """The list or dict, or the text inside `Card(...)`. Any other text is returned as it is."""
    if not _START.match(text):
        return text
    open_groups: list[tuple[str, list[Any]]] = [("", [])]
    place, end = 0, len(text.rstrip())
    while place < end:
        if not (token := _TOKEN.match(text, place)) or len(open_groups) > MAX_DEPTH:
            return text
        place = token.end()
        if token["opening"]:
            open_groups.append((token["opening"], []))
        elif token["closing"]:
            opening, items = open_groups.pop()
            if opening[-1:] + token["closing"] not in ("[]", "()", "{}") or (group := _group(opening, items)) is None:
                return text
            open_groups[-1][1].append(group)
        elif len(open_groups) == 1:
            return text
        else:
            word = token["quoted"][1:-1] if token["quoted"] else token["bare"].strip()
            open_groups[-1][1].extend([_Key(word)] if token["key"] else [word] if token["quoted"] else _bare(word))
    found = open_groups[0][1]
    return text if len(open_groups) > 1 else found[0] if len(found) == 1 else found


def _bare(word: str) -> list[Any]:
    if re.fullmatch(r"(?:[0-9]{1,9}+(?:\.0?)?+(?:\s++|\Z))++", word):  # NumPy prints no commas
        return [int(number.partition(".")[0]) for number in word.split()]
    return [_WORDS.get(word.lower(), word)]


def _group(opening: str, items: list[Any]) -> Any:
    """None if keys and values do not pair off."""
    are_keys = [type(item) is _Key for item in items]
    if not any(are_keys):
        return items[0] if len(opening) > 1 and len(items) == 1 and opening != "Car(" else items
    fields = {str(key): value for key, value in zip(items[::2], items[1::2], strict=False)}
    return fields if are_keys == [True, False] * len(fields) else None
