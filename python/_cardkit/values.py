"""What keeps a frozen dataclass frozen."""

from dataclasses import fields
from functools import wraps
from typing import Any, TypeVar

T = TypeVar("T")


def built_once(kind: type[T]) -> type[T]:
    """Has a second call of `__init__` change nothing, as with a tuple. Others may share the value, or hash it."""
    build, first = kind.__init__, fields(kind)[0].name  # type: ignore[arg-type]

    @wraps(build)
    def build_once(self: T, *arguments: Any, **options: Any) -> None:
        if first not in vars(self):
            build(self, *arguments, **options)

    kind.__init__ = build_once  # type: ignore[method-assign,assignment]
    return kind
