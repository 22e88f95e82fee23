"""Runs checks in another process, where a crash, a hang or a cap on memory cannot take the suite with it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SANITIZED = os.environ.get("COONCAN_CHECKED") == "1"
TIMEOUT = 300  # seconds: only a hang takes so long

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, pipes and limits")


def start_python(*arguments, environment=None, **options):
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"} | (environment or {})
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [sys.executable, "-X", "faulthandler", *arguments]
    return subprocess.Popen(command, cwd=Path(__file__).parents[2], env=environment, **streams | options)


def finish(process):
    """Its status, output and errors."""
    try:
        out, err = process.communicate(timeout=TIMEOUT)
    finally:
        process.kill()
    return process.returncode, out, err.decode(errors="replace")


def run_module(name, *arguments):
    """The lines printed by a module of this folder, which must succeed."""
    status, out, err = finish(start_python("-m", f"tests.trust.{name}", *arguments))
    assert status == 0, f"{out.decode()[-500:]}\n{err}"
    return out.decode().splitlines()
