"""The weights of the bots' networks, read at first use. `benchmarks/cooncan/train.py` writes the file."""

import sys
import zlib
from functools import cache
from pathlib import Path

from cooncan._core.simulation import Evaluator

FILE = Path(__file__).with_name("weights.bin")  # little-endian `int16`, as `Evaluator` takes them, through zlib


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
