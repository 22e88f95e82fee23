"""The stage of both `play` and `replay`."""

from collections.abc import Callable, Sequence
from typing import Any

from rich.console import RenderableType

from _cardkit.screens.canvas import Area, Canvas
from _cardkit.screens.coach import Coach
from _cardkit.screens.save_folder import Home
from _cardkit.screens.settings import BORDER, COLOUR, LEVEL, ONLY_MOVE, PACE, SOUND, Option
from _cardkit.screens.stage import Stage
from milesolver._analysis.review import judge
from milesolver._core.moves import Move
from milesolver._core.state import View
from milesolver._game import GAME
from milesolver._narrator import MileageNarrator
from milesolver._records import Record
from milesolver._rules import THOUSAND_MILER, Rules
from milesolver._screens.instructions import instructions
from milesolver._screens.picture import Picture, Scene
from milesolver._text.story import title


class Room(Stage):
    OPTIONS = (
        Option("rules", "Rules", tuple(GAME.presets)),
        Option("players", "Players", ("2", "3", "4", "6")),
        Option("people", "People at keyboard", ("1", "2")),
        LEVEL,
        PACE,
        ONLY_MOVE,
        SOUND,
        COLOUR,
        BORDER,
    )
    FELT = "#16222e"

    def __init__(self) -> None:
        super().__init__(Home("milesolver"))
        self.scene: Scene | None = None
        self.narrator = MileageNarrator()

    def preset(self, **options: Any) -> Rules:
        return GAME.presets[self.settings["rules"]](players=int(self.settings["players"]), **options)

    @property
    def rules(self) -> Rules:
        return self.scene.state.rules if self.scene else THOUSAND_MILER

    def heading(self) -> list[str]:
        house = ["house rules"] if GAME.name_of(self.rules) == "house" else []
        stock = [f"{len(self.scene.state.stock)} in stock"] if self.scene else []
        if self.scene and self.rules.draw_discard and self.scene.state.discards:
            stock.append(f"top discard {title(self.scene.state.discards[-1])}")
        return [
            "Thousand Miler" if self.rules.auto_safeties and not self.rules.scoring else "Mille Bornes",
            *house,
            *stock,
        ]

    def draw_table(self, canvas: Canvas, area: Area, *, with_panel: bool) -> Area:
        return Picture(canvas, self.scene).draw(area, with_panel) if self.scene else area

    def instructions(self) -> RenderableType:
        return instructions(self.rules, self.home)

    def coach(self, names: Sequence[str], show: Callable[[View, Move], None]) -> Coach[Move]:
        return Coach(self, names, judge, show, lines=2)

    async def review_fairly(self, record: Record, seat: int) -> None:
        end = record.states[-1].view(seat)

        def show(view: View, move: Move) -> None:
            self.scene = Scene(record.states[len(view.history)], record.names, seat, chosen=[move.card])

        await self.coach(record.names, show).review(end, {})
