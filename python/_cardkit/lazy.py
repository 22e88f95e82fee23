"""Keeps `import` quick: a package loads each name at its first use, from where its `__init__.pyi` imports it."""

import sys
from collections.abc import Callable


def lazy_exports(package: str, path: str) -> tuple[Callable[[str], object], Callable[[], list[str]], list[str]]:
    """The `__getattr__`, `__dir__` and `__all__` of the package whose `__init__.py` is at `path`."""
    with open(path.rpartition(".")[0] + ".pyi", "rb") as stub:
        lines = [line.split() for line in stub.read().decode().splitlines() if line.startswith("from ")]
    homes = {words[3]: words[1] for words in lines}  # each line is: from HOME import NAME as NAME
    # `testing` needs an extra, so a star import must leave it alone.
    public = sorted(name for name in homes if name not in ("testing", "__version__"))
    names = vars(sys.modules[package])

    def load(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        if homes[name] == package:
            __import__(f"{package}.{name}")
            return sys.modules[f"{package}.{name}"]
        __import__(homes[name])
        return names.setdefault(name, getattr(sys.modules[homes[name]], name))

    return load, lambda: sorted({*names, *public, "__version__"}), public
