"""`cooncan replay`."""

from rich.console import RenderableType

from _cardkit.screens.activities import REPLAY_KEYS
from _cardkit.screens.frame import instructions
from _cardkit.screens.stage import FunctionKey, RestartError
from cooncan._records import Record
from cooncan._screens.room import Room

_REVIEW_KEYS = {
    "F4 V": "The review: mark the moves that changed the exact result, in hindsight.",
    "N": "The next marked move.",
}


class Replay(Room):
    def __init__(self, record: Record) -> None:
        super().__init__()
        self.record, self._judged = record, False

    def heading(self) -> list[str]:
        return ["Conquian", "replay"]

    def function_keys(self) -> list[FunctionKey]:
        review = FunctionKey("f4", "v", "Review off" if self._judged else "Review on", self._switch_review)
        return [*super().function_keys(), self.switch("f3", "g", "autosort"), review]

    def instructions(self) -> RenderableType:
        return instructions(("Stepping through a record", REPLAY_KEYS | _REVIEW_KEYS))

    async def script(self) -> None:
        await self.look_back(self.record, judged=self._judged)
        if not self._judged:
            await self.leave()
        self._judged = False

    def _switch_review(self) -> None:
        self._judged = not self._judged
        raise RestartError
