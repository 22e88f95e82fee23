"""The weights of the bots' networks, which `benchmarks/cooncan/train.py` writes, and the correction fitted to them."""

import sys
import zlib
from functools import cache
from pathlib import Path

from cooncan._core.simulation import Evaluator

FILE = Path(__file__).with_name("weights.bin")  # little-endian `int16`, as `Evaluator` takes them, through zlib
DOUBT = 0.1  # the share of a small lead in the samples that `expert`'s results lack; `benchmarks.corrections` fits it


def unpack(weights: bytes) -> Evaluator:
    if sys.byteorder == "big":
        swapped = bytearray(weights)
        swapped[::2], swapped[1::2] = weights[1::2], weights[::2]
        weights = bytes(swapped)
    return Evaluator(weights)


@cache
def evaluator() -> Evaluator:
    """Threads that ask at once may each read the file, and any of their answers will do."""
    return unpack(zlib.decompress(FILE.read_bytes()))


def correction_term(mean: float) -> float:
    """What `DOUBT` multiplies. It is 0 for a sure win, draw or loss, and keeps values in their order."""
    return -mean * (1 - mean**2)


def correction(mean: float, spread: float) -> float:
    """What `expert`'s results add to the mean of these weights' samples, with two players."""
    return DOUBT * correction_term(mean)
