"""The errors that both packages export."""


class CardError(ValueError):
    """Text or a number that names no card."""


class PositionError(ValueError):
    """Cards that cannot lie that way, or stored text that describes no position."""


class IllegalMoveError(ValueError):
    """A move that is malformed, or that the rules do not allow here."""


class SearchLimitError(RuntimeError):
    """A search ran out of time or memory before it had the exact answer."""


def adopt_errors(package: str) -> None:
    """Has tracebacks name the errors as those of the first package imported. Both export the same classes."""
    for error in (CardError, PositionError, IllegalMoveError, SearchLimitError):
        if error.__module__ == __name__:
            error.__module__ = package
