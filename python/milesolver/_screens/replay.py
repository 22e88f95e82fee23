"""`milesolver replay`."""

from rich.console import RenderableType

from _cardkit.screens.activities import REPLAY_KEYS, step_through
from _cardkit.screens.frame import instructions
from milesolver._records import Record
from milesolver._screens.picture import Scene
from milesolver._screens.room import Room
from milesolver._text.story import ending, story


class Replay(Room):
    def __init__(self, record: Record) -> None:
        super().__init__()
        self.record = record

    def heading(self) -> list[str]:
        return [*super().heading(), "replay, with the mover's hand"]

    def instructions(self) -> RenderableType:
        return instructions(("Stepping through a record", REPLAY_KEYS))

    async def script(self) -> None:
        lines = [*story(self.record), ending(self.record.states[-1], self.record.names)]
        await step_through(self, "Moves", lines, self._show, {})
        await self.leave()

    def _show(self, index: int) -> None:
        state, chosen = self.record.states[index], [move.card for move in self.record.moves[index : index + 1]]
        self.scene = Scene(state, self.record.names, state.to_move, chosen=chosen)
