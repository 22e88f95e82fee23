"""`batch.States`, beside the private loop that `expert` samples with."""

from collections.abc import Iterator

from _cardkit.harness import Ratio, Result, seconds_each
from cooncan import Record, bot, games
from cooncan._analysis.advice import OUTCOMES, sampler

SAMPLES = 400


def measure() -> Iterator[Result]:
    """`expert` plays each sample twice, the second time with the stock reversed, so here each is played twice too."""
    views = [Record.of(end).states[8].view() for end in games(["greedy"] * 2, 12) if len(end.history) > 8]
    turns = [(view, bot("greedy")(view)) for view in views]

    def public() -> None:
        for view, move in turns:
            deals = view.samples(SAMPLES, seed=1)
            for _ in range(2):
                deals.play(move).play_out(threads=1)

    def private() -> None:
        for view, move in turns:
            sampler(view).try_moves(OUTCOMES, [move], 1, 0, SAMPLES)

    ours, peer = (seconds_each(work, SAMPLES * len(turns), 3) for work in (public, private))
    yield Ratio("a sample, dealt and played out twice", ours, "expert's own loop", peer)
