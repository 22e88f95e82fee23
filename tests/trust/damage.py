"""Small faults in good input. They get past the first checks, where random bytes would not."""

import json
import re

# ruff: noqa: SIM905
SCRAPS = [
    *"0 1 -1 2 3 6 7 8 10 25 40 200 255 256 700 1000 65536 4294967296 18446744073709551616 1.5 1e999 NaN".split(),
    *"AC KS 10C ♣ oros roll stop right_of_way give out hit pass over none null true".split(),
    *"\"'\\/|,;:@#=-[]{} \t\r\n\0\x1b\ufeff\ud800é٣²ﷺİ",
    "9" * 5000,
    "",
]
VALUES = [
    *(None, True, False, -1, 0, 1, 2, 3, 4, 5, 6, 7, 25, 700, 975, 1000, 256, 2**16, 2**31, 2**64, 10**400, 0.5, 1e999),
    *("", " ", "0", "AC", "AC 2C 3C", "roll", "driving_ace", "\ud800", [], [[]], [None], [0, 0], {}, {"": 0}),
    *"exchange drawn offered forced over play respond extend rolling stopped accident give pass".split(),
]


def damaged(data, random):
    """The bytes with up to three faults."""
    for _ in range(random.choice((1, 1, 1, 2, 3))):
        data = random.choice((_in_bytes, _in_words, _in_words, _in_json, _in_json, _in_json))(data, random)
    return data


def _in_bytes(data, random):
    place = random.randint(0, len(data))
    return data[:place] + random.randbytes(random.randint(0, 2)) + data[place + random.choice((0, 1, 9, len(data))) :]


def _in_words(data, random):
    """A swap or a move keeps every card, so it often gives a position that is valid but strange."""
    parts = re.split(rb"(\w+)", data)
    if len(parts) == 1:
        return data + _encoded(random.choice(SCRAPS))
    one, other = (random.randrange(1, len(parts), 2) for _ in range(2))
    match random.randrange(5):
        case 0:
            parts[one], parts[other] = parts[other], parts[one]
        case 1:
            parts[one], parts[other] = b"", parts[other] + b" " + parts[one]
        case 2:
            parts[one] = parts[other]
        case 3:
            parts[random.randrange(len(parts))] = _encoded(random.choice(SCRAPS))
        case 4:
            lines = data.splitlines(keepends=True)
            return b"".join(lines[: random.randint(0, len(lines))] + lines[random.randint(0, len(lines)) :])
    return b"".join(parts)


def _in_json(data, random):
    try:
        root = [json.loads(data)]
    except (ValueError, RecursionError):
        return _in_words(data, random)
    (holder, key), (other, other_key) = _some_place(root, random), _some_place(root, random)
    value, copy = holder[key], json.loads(json.dumps(other[other_key]))
    match random.randrange(5):
        case 0 if holder is not root:
            del holder[key]
        case 1:
            holder[key] = copy
        case 2 | 3 if isinstance(value, bool):
            holder[key] = not value
        case 2 | 3 if isinstance(value, int):
            holder[key] = value + random.choice((-25, -1, 1, 25))
        case 2 | 3 if isinstance(value, list):
            holder[key] = value[: random.randint(0, len(value))] + value[random.randint(0, len(value)) :]
        case 2 | 3 if isinstance(value, str):
            holder[key] = _in_words(_encoded(value), random).decode(errors="replace")
        case _:
            holder[key] = random.choice(VALUES)
    return json.dumps(root[0]).encode()


def _some_place(root, random):
    """Each field is as likely as the next, however long a list it holds."""
    holder, key = root, 0
    while (
        isinstance(inner := holder[key], list | dict) and inner and random.random() < (0.98 if holder is root else 0.6)
    ):
        holder, key = inner, random.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
    return holder, key


def _encoded(text):
    return text.encode(errors="surrogatepass")
