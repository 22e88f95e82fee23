"""A game in words, for the commands and the screens."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic

from rich.text import Text

from _cardkit.game import AnyGame, MoveT, ViewT


class Narrator(ABC, Generic[ViewT, MoveT]):
    """`names` are the players', by seat. A line may hold signs for cards, until it is spelled."""

    game: ClassVar[AnyGame]

    @abstractmethod
    def told(self, events: Sequence[Any], rules: Any, names: Sequence[str], since: int = 0) -> list[str]:
        """A line for each move among the events from `since` on, with what came of it."""

    @abstractmethod
    def position(self, view: ViewT, names: Sequence[str]) -> list[str]:
        """All that the view shows."""

    @abstractmethod
    def propose(self, view: ViewT, move: MoveT, names: Sequence[str], /) -> str:
        """A move that has not been made."""

    @abstractmethod
    def reasons(
        self, view: ViewT, move: MoveT, names: Sequence[str], rivals: Sequence[MoveT] | None = None
    ) -> Sequence[str]:
        """What sets a move apart from some others, or from all."""

    @abstractmethod
    def ending(self, view: ViewT, names: Sequence[str], /) -> str:
        """How the deal ended."""

    @abstractmethod
    def refusal(self, error: ValueError, names: Sequence[str]) -> str:
        """Why something was refused, in the words of the table."""

    def spell(self, line: str) -> Text:
        return Text(line)
