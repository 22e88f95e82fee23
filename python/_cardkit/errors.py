"""The errors that both packages export."""

from _cardkit.old_names import moved_names

__getattr__ = moved_names(__name__)

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from typing import Any

    from _cardkit.enums import Word


class CardError(ValueError):
    """Text or a number that names no card."""


class PositionError(ValueError):
    """Cards that cannot lie that way, or stored text that describes no position."""


class IllegalMoveError(ValueError):
    """A move that is malformed, or that the rules do not allow here. A program can tell why from its `code`."""

    code: "Word"
    """The reason, as a `Refusal`."""
    card: "Any"
    """The `Card` at fault, or None. Where there are several, it is the lowest."""
    seat: int | None
    """The seat at fault, or the one that the move was aimed at (in the mileage games, the side); or None."""

    def __init__(
        self, *args: object, code: "Any" = "malformed", card: object = None, seat: int | None = None, **facts: object
    ) -> None:
        super().__init__(*args)
        self.code, self.card, self.seat, self._facts = code, card, seat, facts


class NewerFormatError(PositionError):
    """Stored by a later release."""


class SearchLimitError(RuntimeError):
    """A search ran out of time or memory before it had the exact answer."""


class naming:
    """Within it, the message of a `ValueError` gains the place where it arose."""

    def __init__(self, place: str) -> None:
        self._place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, ValueError):
            error.args = (f"{self._place}: {error}",)
