"""`batch.States`, beside the private loop that `expert` samples with."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from _cardkit.harness import Ratio, Result, require_agreement, seconds_each
from milesolver import Record, bot, games, mille_bornes
from milesolver._analysis.advice import TO_THE_END, sampler, scale_of

SAMPLES = 1000


def measure() -> Iterator[Result]:
    views = [Record.of(end).states[20].view() for end in games(["greedy"] * 2, 12, rules=mille_bornes(2))]
    turns = [(view, bot("greedy")(view)) for view in views]

    def public() -> list[Any]:
        return [view.samples(SAMPLES, 1).play(move).play_out(threads=1)[:, view.seat] for view, move in turns]

    def private() -> list[Any]:
        rows = (sampler(view).try_moves([move], 1, 0, SAMPLES, turns=TO_THE_END) for view, move in turns)
        return [np.frombuffer(row, np.int32) / scale_of(views[0]).unit for row in rows]

    require_agreement("States", np.array_equal(public(), private()), True)
    ours, peer = (seconds_each(work, SAMPLES * len(turns)) for work in (public, private))
    yield Ratio("Mille Bornes: a sample, dealt and played out", ours, "expert's own loop", peer)
