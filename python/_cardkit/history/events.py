"""One thing that happened in a deal, and its text: `[SEAT] KIND [CARDS]`, or `SEAT MOVE`."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, cast

from _cardkit.arguments import short_text, whole_number
from _cardkit.enums import Word
from _cardkit.errors import IllegalMoveError, PositionError
from _cardkit.history.steps import Parts
from _cardkit.wording import counted, quoted, type_name

if TYPE_CHECKING:
    from _cardkit.game import AnyGame

KindT = TypeVar("KindT", bound=Word)
CardT = TypeVar("CardT")
MoveT = TypeVar("MoveT")

_TEXT = re.compile(
    r"[\s\ufeff]*+(?P<seat>[0-9]{1,9}(?![0-9]))?\s*+(?P<rest>(?P<kind>[a-z]++)(?P<cards>.*))", re.I | re.S
)


class BaseEvent(Generic[KindT, CardT, MoveT]):
    """An event of either game."""

    __slots__ = ("_parts",)

    _game: "ClassVar[AnyGame]"
    _parts: tuple[KindT, int | None, tuple[CardT, ...], MoveT | None]

    def __new__(cls, kind: str, *, seat: int | None = None, cards: Any = (), move: MoveT | str | None = None) -> Self:
        game = cls._game
        if not isinstance(kind, str):
            raise TypeError(f"an event's kind must be text, not {type(kind).__name__}")
        if kind not in game.shapes:
            raise PositionError(f"an event's kind must be one of {', '.join(game.shapes)}; not {quoted(kind)}")
        seated, least, most, _ = game.shapes[kind]
        if seated == (seat is None):
            raise PositionError(
                f"'{kind}' needs its seat first, as in '0 {kind}'" if seated else f"'{kind}' has no seat"
            )
        if seat is not None:
            seats = max(filter(None, game.rules_class._OPTIONS["players"].values))
            seat = whole_number("an event's seat", seat, 0, seats - 1, error=PositionError)
        if (move is None) == (kind == "move"):
            raise PositionError("an event of kind move has a move, and no other has")
        found = tuple(sorted(game.read_cards(cards)))
        if found and not least <= len(found) <= most:
            wanted = counted(most, "card") if least == most else f"{least} to {most} cards"
            raise PositionError(f"'{kind}' names {wanted}, not {len(found)}")
        if move is None:
            return cls._of((game.event_kinds(kind), seat, found, None))
        return cls._of_move(seat, move if isinstance(move, game.move_class) else game.move_class.parse(move))

    @classmethod
    def _of(cls, parts: Parts) -> Self:
        """Makes an event with no checks."""
        event = object.__new__(cls)
        event._parts = parts
        return event

    @classmethod
    def _of_move(cls, seat: int | None, move: Any) -> Self:
        return cls._of((cls._game.event_kinds.MOVE, seat, () if move.card is None else (move.card,), move))

    def _blank(self) -> Self:
        return self._of((*self._parts[:2], (), None))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Return the event whose `str` this is. Cards may be in any order and spelling."""
        if not isinstance(text, str):
            raise TypeError(f"an event must be an Event or its text, not {type_name(text)}")
        event: Self = _parsed(cast(Any, cls), short_text(str(text), PositionError))
        return event

    @classmethod
    def _read(cls, text: str) -> Self:
        parts, shapes, moves = _TEXT.fullmatch(text), cls._game.shapes, cls._game.move_kinds
        kind = parts and parts["kind"].lower()
        if parts and kind == "move" and parts["seat"] and parts["cards"].strip().lower() in shapes:
            return cls("move", seat=int(parts["seat"]), move=parts["cards"])
        if not parts or kind == "move" or (kind not in shapes and parts["seat"] is None):
            raise PositionError(f"{quoted(text)} is not an event: write SEAT MOVE, or [SEAT] KIND [CARDS]")
        seat = None if parts["seat"] is None else int(parts["seat"])
        if kind and kind in shapes:
            return cls(kind, seat=seat, cards=parts["cards"].strip().removeprefix(":"))
        try:
            return cls("move", seat=seat, move=parts["rest"])
        except IllegalMoveError as error:
            if not any(kind in (move.partition("_")[0], move.replace("_", "")) for move in moves):
                events = ", ".join(other for other in shapes if other != "move")
                error.args = (f"{quoted(kind)} is not a kind of event ({events}) or of move ({', '.join(moves)})",)
            raise

    @property
    def kind(self) -> KindT:
        """What happened, as an `EventKind`."""
        return self._parts[0]

    @property
    def seat(self) -> int | None:
        """The seat that did it or got the cards, if there is one. For `end`, the seat whose move won."""
        return self._parts[1]

    @property
    def cards(self) -> tuple[CardT, ...]:
        """The cards, in card order: none if they are hidden. For a move, its `card`."""
        return self._parts[2]

    @property
    def move(self) -> MoveT | None:
        """The `Move`, for kind `move`."""
        return self._parts[3]

    def __str__(self) -> str:
        kind, seat, cards, move = self._parts
        if move and str(move) in self._game.shapes:  # a move that has the name of a kind of event
            return f"{seat} move {move}"
        text = move or f"{kind} {self._game.between_cards.join(map(str, cards))}".rstrip()
        return f"{text}" if seat is None else f"{seat} {text}"

    def __repr__(self) -> str:
        return f"Event.parse('{self}')"

    def __eq__(self, other: object) -> bool:
        return self._parts == other._parts if isinstance(other, type(self)) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._parts)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self).parse, (str(self),)


AnyEvent = BaseEvent[Any, Any, Any]


@lru_cache(maxsize=2048)  # the same few texts come again and again, and reading is most of the cost of a stored view
def _parsed(kind: Any, text: str) -> Any:
    return kind._read(text)
