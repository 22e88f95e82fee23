"""Instructions a row on ARM64, counted under QEMU. Build first, with `OPTIMIZE=-O3 STEP=build .ci/arm`."""

import os
import pickle
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from _cardkit.harness import Figure, Result, Skipped, require_agreement
from benchmarks.batches import arrays_of, calls

ROWS = 100_000
ROOT = Path(__file__).parents[1]
HOME = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "cooncan/arm")
SITE = ROOT / "build/platforms/arm"
KERNELS = ("neon", "portable")

# The plugin prints a count at each getppid. The first call of a job builds its tables, and is not counted.
GUEST = f"""
import os, pickle, sys
answers = []
for call in pickle.load(sys.stdin.buffer):
    for os.environ["COONCAN_KERNEL"] in {KERNELS}:
        answers.append(call()), os.getppid(), call(), os.getppid()
pickle.dump(answers, open(sys.argv[1], "wb"))
"""


def measure() -> Iterator[Result]:
    if not SITE.exists():
        yield Skipped("ARM64", "OPTIMIZE=-O3 STEP=build .ci/arm")
        return
    jobs = calls(ROWS)
    with tempfile.TemporaryDirectory() as folder:
        plugin, answers = Path(folder, "count.so"), Path(folder, "answers")
        subprocess.check_call(["cc", "-O2", "-shared", "-fPIC", "-o", plugin, ROOT / "benchmarks/count_instructions.c"])
        emulator = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", "-plugin", plugin, HOME / "python/bin/python3.11"]
        printed = subprocess.check_output(
            [*emulator, "-c", GUEST, answers],
            input=pickle.dumps(list(jobs.values())),
            env={"PYTHONPATH": f"{SITE}:{HOME / 'packages'}", "PATH": os.environ["PATH"], "OPENBLAS_NUM_THREADS": "1"},
        )
        theirs, counts = iter(pickle.loads(answers.read_bytes())), iter(printed.split()[1::2])
    for name, call in jobs.items():
        for kernel in KERNELS:
            require_agreement(f"{name}, {kernel}", _as_bytes(next(theirs)), _as_bytes(call()))
            yield Figure(f"{name}, {kernel}", f"{int(next(counts)) / ROWS:.1f} instructions a row")


def _as_bytes(answer: object) -> list[bytes]:
    return [array.tobytes() for array in arrays_of(answer)]
