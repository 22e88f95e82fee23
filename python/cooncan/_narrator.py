"""Conquian in words, as the commands and the screens ask for them."""

from collections.abc import Callable, Sequence

from rich.text import Text

from _cardkit.errors import IllegalMoveError
from _cardkit.narrator import Narrator
from _cardkit.wording import counted, whom
from cooncan._analysis import explain
from cooncan._core.cards import Card
from cooncan._core.moves import Move
from cooncan._core.state import View
from cooncan._game import GAME, Event
from cooncan._rules import Rules
from cooncan._text import story
from cooncan._text.refusals import reason
from cooncan._text.story import sign, signs, table_signs


class ConquianNarrator(Narrator[View, Move]):
    """`face` shows a card."""

    game = GAME
    propose, ending, reasons = staticmethod(story.propose), staticmethod(story.ending), staticmethod(explain.reasons)

    def __init__(self, face: Callable[[Card], Text]) -> None:
        self._face = face

    def told(self, events: Sequence[Event], rules: Rules, names: Sequence[str], since: int = 0) -> list[str]:
        return story.told(events, names, since)

    def position(self, view: View, names: Sequence[str]) -> list[str]:
        held = [counted(size, "card") for size in view.hand_sizes]
        held[view.seat] = signs(view.hand) or "nothing"
        lines = [
            f"{name}: {hand} in hand; {table_signs(melds) or 'nothing'} melded"
            for name, hand, melds in zip(names, held, view.melds, strict=True)
        ]
        upcard = f"Upcard {sign(view.upcard)}; " if view.upcard else ""
        return [*lines, f"{upcard}{view.stock_size} in the stock; dead: {signs(view.dead) or 'none'}"]

    def refusal(self, error: ValueError, names: Sequence[str]) -> str:
        return (
            reason(error, sign, lambda seat: whom(names[seat])) if isinstance(error, IllegalMoveError) else str(error)
        )

    def spell(self, line: str) -> Text:
        return story.spell(line, self._face)
