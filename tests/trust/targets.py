"""Every parser, with good input to damage. `test_parsers.py` and `fuzz.py` both drive them."""

import io
import json
import pickle
import random
import re
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import cooncan
import milesolver
from _cardkit.cli.table.notes import Notes
from _cardkit.screens.save_folder import Home
from _cardkit.screens.settings import Settings
from _cardkit.storage.json_format import MAX_JSON, parse_json
from _cardkit.storage.text_files import read_whole
from cooncan._commands.holdings import analyze, check
from cooncan._screens.bank import Pot
from milesolver._commands.positions import moves, score
from milesolver._screens.saved_games import read_games, write_games
from tests.trust.uses import use
from tests.typist import greedy_game, typed

MAX_MESSAGE = 600  # characters

RULES = {
    cooncan: [cooncan.STANDARD, cooncan.mexican(2), cooncan.mexican(4), cooncan.Rules(players=3)],
    milesolver: [
        milesolver.THOUSAND_MILER,
        milesolver.Rules(players=3, max_turns=30),
        milesolver.mille_bornes(2),
        milesolver.mille_bornes(2, goal=200),
        milesolver.mille_bornes(6),
        milesolver.dujardin(3),
        milesolver.asmodee(4, max_turns=120),
    ],
}


@dataclass(frozen=True)
class Target:
    read: Callable[[bytes], object]
    samples: Callable[[], list[str | bytes]]
    use: Callable[[object], object] = use
    refusals: tuple[type[Exception], ...] = (ValueError,)

    def good_inputs(self):
        return [sample.encode() if isinstance(sample, str) else sample for sample in self.samples()]

    def accepts(self, data):
        """Raises unless the bytes are refused with a short reason, or give a sound value."""
        try:
            value = self.read(data)
        except self.refusals as error:
            if isinstance(error, ValueError) and not 0 < len(str(error)) <= MAX_MESSAGE:
                raise AssertionError(f"the refusal has {len(str(error))} characters") from error
            return False
        self.use(value)
        return True


def _text(read):
    def read_text(data):
        try:
            text = data.decode(errors="surrogatepass")
        except UnicodeDecodeError:
            text = data.decode("latin-1")
        return read(text)

    return read_text


def _file(read):
    return lambda data: read(read_whole(io.BytesIO(data), MAX_JSON))


def _stored(package, name):
    return (Path(__file__).parents[1] / package.__name__ / "data" / name).read_bytes()


@cache
def records(package):
    found = []
    for seed, rules in enumerate(RULES[package] * 2):
        start = state = package.State.deal(seed, rules)
        player = package.bot("greedy" if seed % 3 else "random", seed)
        while not state.is_over:
            state = state.play(player(state.view(state.to_move)))
        found.append(package.Record(start, [move for _, move in state.history]))
    return found


@cache
def states(package):
    """From each deal: the first and last state in each phase, and the last few."""
    found = []
    for record in records(package):
        for order in (record.states, reversed(record.states)):
            found += {state.phase: state for state in order}.values()
        found += record.states[-4:-1]
    return list(dict.fromkeys(found))


def views(package):
    chance = random.Random(0)
    return [state.view(chance.randrange(state.rules.players)) for state in states(package)]


def series(package):
    if package is cooncan:
        return [cooncan.Series(), cooncan.Series(rules=cooncan.mexican(3), carried=5, balances=(7, -7, 0), deals=2)]
    return [milesolver.Series(), milesolver.Series(milesolver.mille_bornes(6), totals=(4900, 0, 25), hands_played=3)]


def values(package):
    """One of each class that checks its own pickles."""
    state = records(package)[0].states[-3]
    shared = [state, state.view(0), state.legal_moves()[-1], state.rules, series(package)[1], records(package)[1]]
    if package is cooncan:
        return [*shared, cooncan.Card("7C"), cooncan.CardSet("AC KS"), cooncan.best_melds("AC 2C 3C KS")]
    return [*shared, milesolver.Card("roll"), milesolver.Car(425, "accident", True, ["extra_tank"], 1, 1)]


class _Pickled:
    def __init__(self, *reduced):
        self.reduced = reduced

    def __reduce__(self):
        return self.reduced


def _pickles(package):
    """Only the arguments are damaged: other damage to a pickle can run any code, and is not ours to refuse."""
    reduced = cache(lambda: {type(value).__name__: value.__reduce__() for value in values(package)})

    def read(data):
        match _text(parse_json)(data):
            case {"class": str(name), "arguments": list(arguments)} if name in reduced():
                return pickle.loads(pickle.dumps(_Pickled(reduced()[name][0], tuple(map(unwritten, arguments)))))
        raise ValueError("not a pickle")

    def written(value):
        return {"bytes": list(value)} if isinstance(value, bytes) else {"rules": value._stored()}

    def unwritten(value):
        match value:
            case {"bytes": list(numbers)}:
                return bytes(numbers)
            case {"rules": options}:
                return package.Rules._from_stored(options)
        return value

    def samples():
        rows = ({"class": name, "arguments": arguments} for name, (_, arguments) in reduced().items())
        return [json.dumps(row, default=written) for row in rows]

    return Target(read, samples, refusals=(ValueError, TypeError))


def _table(read, *samples):
    """A position given as keyword arguments."""
    return Target(
        lambda data: read(**_text(parse_json)(data)),
        lambda: list(map(json.dumps, samples)),
        refusals=(ValueError, TypeError),
    )


def _cooncan_table(*, rules, **table):
    return cooncan.View.from_table(**table, rules=cooncan.Rules(**rules))


def _milesolver_table(*, rules, cars, **table):
    cars = [milesolver.Car(**car) for car in cars]
    return milesolver.View.from_table(**table, cars=cars, rules=milesolver.mille_bornes(**rules))


def _events(package):
    """A seat's events, one a line, under a line with the seat and the rules' place in `RULES`."""

    def read(text):
        heading, *lines = text.split("\n")
        if not (found := re.fullmatch("([0-9]) ([0-9])", heading)) or int(found[2]) >= len(RULES[package]):
            raise ValueError("no seat and rules")
        return package.View.from_events(lines, seat=int(found[1]), rules=RULES[package][int(found[2])])

    def samples():
        return [
            "\n".join([f"{view.seat} {RULES[package].index(view.rules)}", *map(str, view.events)])
            for view in views(package)
        ]

    def use_view(view):
        assert package.View.from_events(view.events, seat=view.seat, rules=view.rules) == view
        use(view)

    return Target(_text(read), samples, use_view)


def _typed(package):
    """The lines typed into `table`, which must leave a file that can be read. A line that is not taken is a refusal."""

    def read(data):
        with TemporaryDirectory() as folder:
            path, errors = Path(folder, "deal.txt"), io.StringIO()
            with _standard_input(data), redirect_stdout(io.StringIO()), redirect_stderr(errors):
                import_module(f"{package.__name__}._commands.table").table.main(
                    [str(path), "--samples=2", "--seed=0", "--threads=1"], standalone_mode=False
                )
            kept = path.read_text("utf-8")
        try:
            notes = Notes.parse(import_module(f"{package.__name__}._game").GAME, kept)
        except ValueError as error:
            raise AssertionError("the table cannot read its own file") from error
        if errors.getvalue():
            raise ValueError(errors.getvalue().splitlines()[0])
        return notes.last_view()

    def samples():
        seen = [greedy_game(package, RULES[package][0], seed).view(0) for seed in range(2)]
        lines = [typed(package, view)[:8] for view in seen]
        return ["\n".join(lines[0]), "\n".join([*lines[1], "show", "undo", "log"])]

    return Target(read, samples)


def _kept_view(package, text):
    return Notes.parse(import_module(f"{package.__name__}._game").GAME, text).last_view()


def _standard_input(data):
    return patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), "utf-8", "surrogateescape"))


def _rows(command, *samples):
    """A command's file of positions. The value is what it prints."""

    def read(data):
        with _standard_input(data), redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()):
            command.main(["--file", "-", "--json"], standalone_mode=False)
        return out.getvalue()

    def encodings():
        return [*samples, samples[0].encode("utf-16"), samples[0].replace(",", ";").replace("\n", "\r")]

    return Target(read, encodings, lambda out: [json.loads(line) for line in out.splitlines()])


def _settings(package):
    """Through a real folder. A file that is set aside, with a notice, counts as refused."""
    options = import_module(f"{package.__name__}._screens.room").Room.OPTIONS

    def read(data):
        with TemporaryDirectory() as folder:
            home = Home(package.__name__)
            home.folder = Path(folder)
            (home.folder / "settings.json").write_bytes(data)
            settings = Settings(home, options)
            assert data in [path.read_bytes() for path in home.folder.glob("settings.json*")]
        if home.notices:
            raise ValueError(home.notices[0].replace(folder, ""))
        return settings

    def use_settings(settings):
        return [option.after(settings[option.name]) for option in options]

    return Target(read, lambda: [_stored(package, f"settings-{version}.json") for version in (1, 2)], use_settings)


def _use_pot(pot):
    assert Pot.from_json(pot.to_json()) == pot
    for table in pot.tables.values():
        assert pot.paid(table.winnings - table.stake).dollars > 0
        use(table.next_series)
        use(table.deal.record)


def _use_games(tables):
    assert read_games(write_games(tables)) == tables
    for table in tables.values():
        assert table.is_over <= table.state.is_over
        use(table.deal.record)


def _shared(package):
    def stored(some, *older):
        return lambda: [*(value.to_json() for value in some(package)), *(_stored(package, name) for name in older)]

    def seen():
        return sorted({str(event) for view in views(package)[::4] for event in view.events})[::3]

    def played():
        return sorted({str(move) for record in records(package) for move in record.moves})

    return {
        "move": Target(_text(package.Move.parse), played),
        "event": Target(_text(package.Event.parse), seen),
        "events": _events(package),
        "state": Target(_text(package.State.from_json), stored(states, "state-1.json")),
        "view": Target(_text(package.View.from_json), stored(views, "view-1.json")),
        "series": Target(_text(package.Series.from_json), stored(series)),
        "record": Target(_file(package.Record.parse), lambda: list(map(str, records(package)))),
        "table-lines": _typed(package),
        "table-file": Target(_file(partial(_kept_view, package)), lambda: [_stored(package, "table-1.txt")]),
        "pickle": _pickles(package),
        "settings": _settings(package),
    }


_HOLDINGS = (
    'hand,melds,upcard\n6H,"AC 2C 3C 4C 5C 6C 7C JC QC",6D\n"KH KS",7S JS QS / 6C 7C JC QC KC,KD\n',
    '{"hand": ["KH", 39], "melds": ["7S JS QS", "6C 7C JC QC KC"], "upcard": "KD", "gone": "AC"}\n',
    '[{"hand": [{"rank": 12, "suit": "Copas"}, "SK"],\n "melds": "7S JS QS / 6C 7C JC QC KC", "upcard": "🃎"}]',
    """hand;melds;upcard;discards\n['KH', 'KS'];[['7S', 'JS', 'QS'], ['6C 7C JC QC KC']];♢K;nan\n""",
)
_CARDS = ["AC 2C,3c;4D-5H", "ace of spades and as de oros", "7♣J♣Q♣", "S7 ♢K clubs-4 🂡, roi de cœur"]
_CARDS += ["[Card('KS'), {'rank': 7, 'suit': 'copas'}, 19]"]
_CARS = [
    {"miles": 425, "status": "rolling", "two_hundreds": 1},
    {"miles": 150, "safeties": ["driving_ace"], "coups": 1},
]

_COONCAN = {
    **_shared(cooncan),
    "card": Target(_text(cooncan.Card), lambda: ["7C", "jack of clubs", "K♥️", "10-Oros", "Oros_1"]),
    "cards": Target(_text(cooncan.CardSet), lambda: _CARDS),
    "spanish-cards": Target(
        _text(partial(cooncan.CardSet, notation="es")), lambda: ["10O 7C 12E", "rey de copas y 1B"]
    ),
    "melds": Target(_text(cooncan.Arrangement), lambda: ["AC 2C 3C / 4D 4H 4S | 7S JS QS KS", "K♣ K♦ K♥"]),
    "table": _table(
        _cooncan_table,
        {
            **{"hand": "KH KS", "melds": ["7S JS QS / 6C 7C JC QC KC", "AD 2D 3D"], "upcard": "4D", "dead": "AS 2S"},
            **{"phase": "offered", "giver": 1, "rules": {"players": 2, "exchange": False, "force_drawn": True}},
        },
    ),
    "check": _rows(check, *_HOLDINGS),
    "analyze": _rows(analyze, *_HOLDINGS),
    "pot": Target(_file(Pot.from_json), lambda: [_stored(cooncan, "pot-1.json")], _use_pot),
}
_MILESOLVER = {
    **_shared(milesolver),
    "card": Target(_text(milesolver.Card), lambda: ["roll", "Panne d'essence", "100 km", "Véhicule prioritaire"]),
    "cards": Target(
        _text(lambda cards: milesolver.Car(safeties=cards)),
        lambda: ["Citerne，AS_VOLANT", "['extra_tank', Card('right of way')]"],
    ),
    "table": _table(
        _milesolver_table,
        {
            **{"hand": "roll, 100, stop, gas, 25, 25, 200", "cars": _CARS, "discards": ["50", "accident"]},
            **{"played": None, "extended_by": None, "rules": {"players": 2, "goal": 700, "reshuffle": False}},
        },
    ),
    "moves": _rows(
        moves,
        'hand,miles,status,limited,opponent,rules\n"roll, 100, stop",300,rolling,no,"350, go, 1x200",mille bornes\n',
        json.dumps({"hand": ["roll", 100], "car": _CARS[0], "opponent": [25, "limited"], "players": 2, "goal": 1000}),
        json.dumps({"hand": "stop", "miles": 50.0, "limited": True, "safeties": "extra tank", "rules": "Mille Bornes"}),
        "hand;miles;state;limited;opp1\n['100', 50];3,00E+02;rolling;1.0;Car(miles=25, status='rolling')\n",
    ),
    "score": _rows(
        score,
        'car,opponent,winner,stock_empty,extended_by\n"1000, driving ace, 1x200, 1 coup",350,0,yes,0\n',
        json.dumps({"car": _CARS[0], "opponent": _CARS[1], "winner": 0, "stock_empty": True, "extended_by": None}),
    ),
    "games": Target(_file(read_games), lambda: [_stored(milesolver, "games-1.json")], _use_games),
}

TARGETS = {f"cooncan-{name}": target for name, target in _COONCAN.items()}
TARGETS |= {f"milesolver-{name}": target for name, target in _MILESOLVER.items()}
