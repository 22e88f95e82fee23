"""Turns one package's .pyx files into C, for the build: transpile.py PACKAGE FILE... -- CYTHON_OPTION...

One process does them all, since Cython takes longer to warm up than to translate a module. A C file that would come out
the same is left alone, so that it is not compiled again.
"""

import gc
import io
import os
import runpy
import sys
from contextlib import redirect_stderr
from pathlib import Path


def transpile(source: Path, module: str, options: list[str]) -> None:
    """Write MODULE.c in the working folder. On an error, Cython prints it and exits."""
    target, fresh = Path(f"{module}.c"), Path(f"{module}.new.c")
    sys.argv = ["cython", *options, "--module-name", module, str(source), "-o", str(fresh)]
    try:
        with redirect_stderr(remarks := io.StringIO()):
            runpy.run_module("cython", run_name="__main__")
    finally:
        sys.stderr.write(remarks.getvalue())
    if remarks.getvalue() and os.environ.get("COONCAN_STRICT"):
        sys.exit("with COONCAN_STRICT, Cython's warnings and performance hints are errors")
    if target.exists() and target.read_bytes() == fresh.read_bytes():
        fresh.unlink()
    else:
        fresh.replace(target)


if __name__ == "__main__":
    gc.set_threshold(100_000)  # Cython keeps nearly all that it makes
    split = sys.argv.index("--")
    (package, *files), cython_options = sys.argv[1:split], sys.argv[split + 1 :]
    for path in map(Path, files):
        transpile(path, f"{package}._core.{path.stem}", cython_options)
