"""The stage of both `play` and `replay`: how it looks, and stepping through a record."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from _cardkit.errors import PositionError
from _cardkit.screens.activities import step_through
from _cardkit.screens.canvas import Area, Canvas
from _cardkit.screens.coach import Coach
from _cardkit.screens.save_folder import Home
from _cardkit.screens.settings import BORDER, COLOUR, LEVEL, ONLY_MOVE, PACE, SOUND, Option
from _cardkit.screens.stage import Stage
from _cardkit.wording import YOU
from cooncan._analysis.hindsight import HINDSIGHT, remarks, review
from cooncan._analysis.review import judge
from cooncan._core.cards import Card
from cooncan._core.moves import Move
from cooncan._core.state import View
from cooncan._game import GAME
from cooncan._narrator import ConquianNarrator
from cooncan._records import Record
from cooncan._rules import Rules
from cooncan._screens.picture import DECKS, Picture, Scene
from cooncan._text.story import ending, story

GAMES = ("standard for 2", "standard for 3", "mexican for 2", "mexican for 3", "mexican for 4")


class Room(Stage):
    OPTIONS = (
        Option("game", "Rules of next deal", GAMES),
        LEVEL,
        PACE,
        Option("suits", "Suits", tuple(DECKS)),
        Option("autosort", "Autosort", ("on", "off")),
        Option("outs", "Show your outs", ("off", "on")),
        ONLY_MOVE,
        Option("replay", "Replay", ("off", "on")),
        SOUND,
        COLOUR,
        BORDER,
    )
    FELT = "#0d4429"

    def __init__(self) -> None:
        super().__init__(Home("cooncan"))
        self.scene = Scene((YOU, "Computer"), 0)
        self.narrator = ConquianNarrator(lambda card: DECKS[self.settings["suits"]].face(card))

    def preset(self, **options: Any) -> Rules:
        name, _, players = self.settings["game"].split()
        return GAME.presets[name](players=int(players), **options)

    def draw_table(self, canvas: Canvas, area: Area, *, with_panel: bool) -> Area:
        deck = DECKS[self.settings["suits"]]
        autosort, with_outs = self.settings.is_on("autosort"), self.settings.is_on("outs")
        return Picture(canvas, self.scene, deck, autosort).draw(area, with_panel, with_outs)

    def numbered_cards(self) -> list[Card]:
        return self.scene.cards(self.settings.is_on("autosort"))[: self.scene.numbered]

    def coach(self, names: Sequence[str], show: Callable[[View, Move], None]) -> Coach[Move]:
        return Coach(self, names, judge, show, lines=3)

    async def review_fairly(self, record: Record, seat: int) -> None:
        """The seat's choices, with the other hands face down as they were. Hindsight is a key away."""
        end, money = record.states[-1].view(seat), self.scene.money

        def show(view: View, move: Move) -> None:
            self.scene = Scene(record.names, seat, record.states[len(view.history)], money=money).showing(move)

        if await self.coach(record.names, show).review(end, {"h": "Hindsight"}) == "h":
            await self.look_back(record, judged=True)

    async def look_back(self, record: Record, *, judged: bool) -> None:
        """Step through a deal with every hand open. If `judged`, the moves that changed the result are marked."""
        title, marks, lines = "Moves", {}, [*story(record), ending(record.states[-1], record.names)]
        if judged:
            try:
                verdicts = await self.wait_for("Solving the deal…", partial(review, record), {"escape": "Back"})
            except PositionError as error:
                self.refuse(f"no move is marked: {error}")
            else:
                if verdicts is None:
                    return
                title, marks = "Hindsight, all cards known", remarks(record, verdicts)
                changes = f"Moves that changed the exact result: {sum(one.changed for one in verdicts)}."
                await self.ask(f"{HINDSIGHT} {changes}", {"enter": "Step through the deal"}, also={"escape"})
        seat, money = record.names.index(YOU) if YOU in record.names else 0, self.scene.money

        def show(index: int) -> None:
            self.scene = Scene(record.names, seat, record.states[index], open_hands=True, money=money)

        await step_through(self, title, lines, show, marks)
