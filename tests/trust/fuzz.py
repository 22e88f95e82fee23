"""`make fuzz FUZZ="SECONDS [TARGET ...]"`: atheris on the parsers, in a process for each core.

The core must be built with clang's coverage and sanitizers, as `make fuzz` builds it. A fault's input is saved in
build/fuzz; give that file in place of SECONDS to run it again.
"""

import os
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import atheris

FOLDER = Path("build/fuzz")


def environment():
    """The sanitizers and libFuzzer must be loaded before Python is, and libFuzzer looks for the mutator then."""
    libraries = [Path(atheris.path(), "asan_with_fuzzer.so"), find_spec("atheris.custom_mutator").origin]
    return os.environ | {
        "LD_PRELOAD": " ".join(map(str, libraries)),
        "ASAN_OPTIONS": "detect_leaks=0:malloc_context_size=0:quarantine_size_mb=64",  # Python frees little at exit
        "PYTHONMALLOC": "malloc",
    }


def main(*arguments):
    is_replay = bool(arguments) and Path(arguments[0]).is_file()
    command = [sys.executable, "-m", "tests.trust.fuzz_worker", *arguments]
    workers = [subprocess.Popen(command, env=environment()) for _ in range(1 if is_replay else os.cpu_count())]
    try:
        while None in (statuses := [worker.poll() for worker in workers]) and not any(statuses):
            time.sleep(0.2)
    finally:
        for worker in workers:
            worker.kill()
            worker.wait()
    sys.exit(int(any(statuses)))


if __name__ == "__main__":
    main(*sys.argv[1:])
