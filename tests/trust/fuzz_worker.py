"""One process of `fuzz.py`. They share what they find through the corpus folder."""

import gc
import os
import sys
from pathlib import Path
from random import Random
from types import FunctionType

import atheris

from cooncan._core import cards
from tests.trust.damage import damaged
from tests.trust.fuzz import FOLDER
from tests.trust.targets import TARGETS

MAX_INPUT = 50_000  # bytes


def run_one(data):
    """The first line names the target."""
    name, _, text = data.partition(b"\n")
    if target := TARGETS.get(name.decode("latin-1")):
        target.accepts(text)


def mutate(data, most, seed):
    name, _, text = data.partition(b"\n")
    random = Random(seed)
    text = atheris.Mutate(text, most) if random.random() < 0.3 else damaged(text, random)
    return (name + b"\n" + text)[:most]


def instrument(names):
    """The Python half, function by function, since the import hook of atheris passes over an editable install."""
    for name in names:
        TARGETS[name].accepts(TARGETS[name].good_inputs()[0])  # loads the lazy modules
    for function in [value for value in gc.get_objects() if type(value) is FunctionType]:
        package = function.__globals__.get("__name__", "").partition(".")[0]
        if package in ("_cardkit", "cooncan", "milesolver") and "<locals>" not in function.__code__.co_qualname:
            atheris.instrument_func(function)


def main(seconds="300", *names):
    os.environ.pop("LD_PRELOAD", None)  # or the program that names the frames of a fault would load it, and fail
    if Path(seconds).is_file():
        return run_one(Path(seconds).read_bytes())
    if b"__sanitizer_cov_8bit_counters_init" not in Path(cards.__file__).read_bytes():
        sys.exit("the core was built without coverage, so the fuzzer could not see into it; use make fuzz")
    if unknown := set(names) - set(TARGETS):
        sys.exit(f"there is no target {min(unknown)!r}; choose from {', '.join(TARGETS)}")
    corpus = FOLDER / ("+".join(names) or "all")
    corpus.mkdir(parents=True, exist_ok=True)
    for name in names or TARGETS:
        for number, sample in enumerate(TARGETS[name].good_inputs()):
            (corpus / f"{name}-{number}").write_bytes(f"{name}\n".encode() + sample)
    options = {"max_total_time": int(seconds), "max_len": MAX_INPUT, "timeout": 60, "artifact_prefix": f"{FOLDER}/"}
    arguments = [sys.argv[0], *(f"-{name}={value}" for name, value in options.items()), str(corpus)]
    instrument(names or TARGETS)
    atheris.Setup(arguments, run_one, custom_mutator=mutate)
    return atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
