"""What each way of handing the library cards, or a game, costs. All must give the same answers."""

import io
import pickle
import tempfile
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from itertools import starmap
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import cooncan
import milesolver
from _cardkit.harness import Figure, Result, require_agreement, seconds_each, show_seconds
from cooncan import Card, batch
from cooncan._bench.melds import HANDS, make_mixes
from cooncan._commands import main
from milesolver._bench.moves import PRESETS, positions

ROWS = 100_000
GAMES = 200


def timed(name: str, work: Callable[[], Any], expected: Any, unit: str = "row") -> Figure:
    require_agreement(name, list(work()), list(expected))
    return Figure(name, f"{show_seconds(seconds_each(work, len(expected)))} a {unit}")


def one_at_a_time() -> Iterator[Result]:
    mix = make_mixes()["thirds"]
    wins, suits = batch.can_go_coon_can(mix.holdings, mix.upcards)[:HANDS], str.maketrans("CDHS", "♣♦♥♠")
    for name, call, rows in [
        ("CardSet and Card", cooncan.can_go_coon_can, mix.objects()),
        ("text", cooncan.can_go_coon_can, mix.text()),
        ("text with symbols", cooncan.can_go_coon_can, [[one.translate(suits) for one in row] for row in mix.text()]),
        ("ints, as a batch", batch.can_go_coon_can, np.c_[mix.holdings, mix.upcards][:HANDS].tolist()),
    ]:
        yield timed(f"can_go_coon_can on {name}", lambda call=call, rows=rows: list(starmap(call, rows)), wins)

    def check(path: Path) -> list[bool]:
        with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
            main(["check", "--file", str(path), "--json"])
        return [line.startswith('{"can_go_coon_can": true') for line in printed.getvalue().splitlines()]

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands.csv")
        path.write_text("\n".join(map(",".join, [("hand", "melds", "upcard"), *mix.text()])))
        yield timed("cooncan check --file", lambda: check(path), wins)


def encoded() -> Iterator[Result]:
    masks = make_mixes()["thirds"].holdings[:ROWS]
    flags, sets = masks[:, None] >> np.arange(40) & 1, batch.decode(masks)
    for name, hands in {
        "a frame of indexes": pd.DataFrame(np.nonzero(flags)[1].reshape(ROWS, -1)),
        "a frame of 0s and 1s": pd.DataFrame(flags, columns=[str(Card(index)) for index in range(40)]),
        "a column of text": pd.Series(map(str, sets)),
        "a list of text": list(map(str, sets)),
        "a list of CardSets": sets,
    }.items():
        yield timed(f"batch.encode of {name}", lambda hands=hands: batch.encode(hands), masks)

    hands, cars, _ = zip(*positions(PRESETS["Mille Bornes"]), strict=True)
    seconds = seconds_each(lambda: milesolver.batch.encode(hands, cars), len(hands))
    yield Figure("milesolver.batch.encode", f"{show_seconds(seconds)} a row")


def stored(package: Any, rules: Any) -> Iterator[Result]:
    ends = list(package.games(["greedy"] * 2, GAMES, seed=1, rules=rules))
    name, pickled, texts = package.__name__, pickle.dumps(ends), [end.to_json() for end in ends]
    yield timed(f"{name}: pickle.loads", lambda: pickle.loads(pickled), ends, "game")
    yield timed(f"{name}: from_json", lambda: list(map(package.State.from_json, texts)), ends, "game")
    winners = [end.winner for end in ends]
    yield timed(f"{name}: to_dict", lambda: [end.view(0).to_dict()["winner"] for end in ends], winners, "game")


def measure() -> Iterator[Result]:
    yield from one_at_a_time()
    yield from encoded()
    yield from stored(cooncan, cooncan.STANDARD)
    yield from stored(milesolver, milesolver.mille_bornes(2))
