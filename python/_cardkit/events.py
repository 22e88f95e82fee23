"""One thing that happened in a deal, and its text: `[SEAT] KIND [CARDS]`, or `SEAT MOVE`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from importlib import import_module
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

from _cardkit.arguments import short_text, whole_number
from _cardkit.enums import Word
from _cardkit.errors import IllegalMoveError, PositionError
from _cardkit.wording import counted, quoted, type_name

KindT = TypeVar("KindT", bound=Word)
CardT = TypeVar("CardT")
MoveT = TypeVar("MoveT")

_TEXT = re.compile(
    r"[\s\ufeff]*+(?P<seat>[0-9]{1,9}(?![0-9]))?\s*+(?P<deed>(?P<kind>[a-z]++)(?P<rest>.*))", re.I | re.S
)


class BaseEvent(Generic[KindT, CardT, MoveT]):
    """Each game supplies the class variables, and the reading of its cards."""

    __slots__ = ("_cards", "_kind", "_move", "_seat")

    _MOVE: ClassVar[Any]
    _KINDS: ClassVar[Any]
    _SHAPES: ClassVar[
        dict[str, tuple[bool | None, int, int]]
    ]  # by kind: has it a seat (None: may), least and most cards
    _PRIVATE: ClassVar[tuple[str, ...]]  # the kinds whose cards only their own seat sees
    _LAST_SEAT: ClassVar[int]
    _BETWEEN_CARDS: ClassVar[str]

    _kind: KindT
    _seat: int | None
    _cards: tuple[CardT, ...]
    _move: MoveT | None

    def __new__(cls, kind: str, *, seat: int | None = None, cards: Any = (), move: MoveT | str | None = None) -> Self:
        if not isinstance(kind, str):
            raise TypeError(f"an event's kind must be text, not {type(kind).__name__}")
        if kind not in cls._SHAPES:
            raise PositionError(f"an event's kind must be one of {', '.join(cls._SHAPES)}; not {quoted(kind)}")
        seated, least, most = cls._SHAPES[kind]
        if seated == (seat is None):
            raise PositionError(
                f"'{kind}' needs its seat first, as in '0 {kind}'" if seated else f"'{kind}' has no seat"
            )
        if seat is not None:
            seat = whole_number("an event's seat", seat, 0, cls._LAST_SEAT, error=PositionError)
        if (move is None) == (kind == "move"):
            raise PositionError("an event of kind move has a move, and no other has")
        found = tuple(sorted(cls._read_cards(cards)))
        if found and not least <= len(found) <= most:
            wanted = counted(most, "card") if least == most else f"{least} to {most} cards"
            raise PositionError(f"'{kind}' names {wanted}, not {len(found)}")
        if move is None:
            return cls._make(cls._KINDS(kind), seat, found)
        return cls._of_move(seat, move if isinstance(move, cls._MOVE) else cls._MOVE.parse(move))

    @classmethod
    def _make(cls, kind: KindT, seat: int | None, cards: tuple[CardT, ...] = (), move: MoveT | None = None) -> Self:
        """With no checks."""
        event = object.__new__(cls)
        event._kind, event._seat, event._cards, event._move = kind, seat, cards, move
        return event

    @classmethod
    def _of_move(cls, seat: int | None, move: Any) -> Self:
        return cls._make(cls._KINDS.MOVE, seat, () if move.card is None else (move.card,), move)

    @staticmethod
    def _read_cards(cards: Any) -> Iterable[Any]:
        raise NotImplementedError

    @classmethod
    def parse(cls, text: str) -> Self:
        """Return the event whose `str` this is. Cards may be in any order and spelling."""
        if not isinstance(text, str):
            raise TypeError(f"an event must be an Event or its text, not {type_name(text)}")
        event: Self = _parsed(cast(Any, cls), short_text(str(text), PositionError))
        return event

    @classmethod
    def _read(cls, text: str) -> Self:
        parts = _TEXT.fullmatch(text)
        kind = parts and parts["kind"].lower()
        if not parts or kind == "move" or (kind not in cls._SHAPES and parts["seat"] is None):
            raise PositionError(f"{quoted(text)} is not an event: write SEAT MOVE, or [SEAT] KIND [CARDS]")
        seat = None if parts["seat"] is None else int(parts["seat"])
        if kind in cls._SHAPES:
            return cls(kind, seat=seat, cards=parts["rest"].strip().removeprefix(":"))
        try:
            return cls("move", seat=seat, move=parts["deed"])
        except IllegalMoveError as error:
            moves = import_module(cls._KINDS.__module__).MoveKind
            if not any(kind in (move.partition("_")[0], move.replace("_", "")) for move in moves):
                events = ", ".join(other for other in cls._SHAPES if other != "move")
                error.args = (f"{quoted(kind)} is not a kind of event ({events}) or of move ({', '.join(moves)})",)
            raise

    @property
    def kind(self) -> KindT:
        """What happened, as an `EventKind`."""
        return self._kind

    @property
    def seat(self) -> int | None:
        """The seat that did it or got the cards, if there is one. For `end`, the seat whose move won."""
        return self._seat

    @property
    def cards(self) -> tuple[CardT, ...]:
        """The cards, in card order: none if they are hidden. For a move, its `card`."""
        return self._cards

    @property
    def move(self) -> MoveT | None:
        """The `Move`, for kind `move`."""
        return self._move

    def __str__(self) -> str:
        deed = self._move or f"{self._kind} {self._BETWEEN_CARDS.join(map(str, self._cards))}".rstrip()
        return f"{deed}" if self._seat is None else f"{self._seat} {deed}"

    def __repr__(self) -> str:
        return f"Event.parse('{self}')"

    def _parts(self) -> tuple[object, ...]:
        return self._kind, self._seat, self._cards, self._move

    def __eq__(self, other: object) -> bool:
        return self._parts() == other._parts() if isinstance(other, type(self)) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._parts())

    def __reduce__(self) -> tuple[object, ...]:
        return type(self).parse, (str(self),)


@lru_cache(maxsize=2048)  # the same few texts come again and again, and reading is most of the cost of a stored view
def _parsed(kind: Any, text: str) -> Any:
    return kind._read(text)
