"""Keeps `import` quick: a package loads most of its names at their first use."""

import sys


def load_name(package: str, homes: dict[str, str], name: str) -> object:
    """A package's `__getattr__`. `homes` gives each name's submodule; a submodule is its own home."""
    if name not in homes:
        raise AttributeError(f"module {package!r} has no attribute {name!r}")
    path = f"{package}.{homes[name]}"
    __import__(path)
    value = sys.modules[path] if homes[name] == name else getattr(sys.modules[path], name)
    setattr(sys.modules[package], name, value)
    return value
