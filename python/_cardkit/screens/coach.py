"""Advice on a move, and the review of a deal. Both go only by what the player could see."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic

from rich.console import Group
from rich.text import Text

from _cardkit.display.figures import decimals_for, with_error
from _cardkit.opponents.review import FAULTS, Decision, Review, choices_of, summary, verdict
from _cardkit.results import Advice, MoveT
from _cardkit.screens.frame import Page
from _cardkit.screens.stage import WIDTH, Stage

MOST_ADVICE = 12
BAR_WIDTH = 30
FAIRNESS = "Each choice is judged by what could be seen at the time. Moves with no choice are left out."


@dataclass(frozen=True)
class Coach(Generic[MoveT]):
    """`judge` is the game's review of some choices, and `show` sets the scene for a view and a move from it."""

    stage: Stage
    names: Sequence[str]
    judge: Callable[..., Review[Any, MoveT]]
    show: Callable[[Any, MoveT], None]
    lines: int  # that a prompt may take

    async def advise(self, view: Any, advise: Callable[[Any], Sequence[Advice[MoveT]]]) -> MoveT | None:
        """Rank the moves, and let the player look at each. Returns the one that they choose to play."""
        advice = await self.stage.wait_for("The coach is thinking…", partial(advise, view), {"escape": "Back"})
        if not advice:
            return None
        decimals, moves = min(decimals_for(view), 2), [one.move for one in advice[:MOST_ADVICE]]
        rows = [
            f"{one.win:>4.0%} {with_error(one.value, one.error, decimals, sign='+', mark=' ±')}  "
            + self._name(view, one.move)
            for one in advice[:MOST_ADVICE]
        ]

        def show(row: int) -> str:
            self.show(view, moves[row])
            return self._fitted(self.stage.narrator.reasons(view, moves[row], self.names, moves))

        prize = "the game" if getattr(view, "series", None) else "the deal"
        title = f"Coach: chance of {prize}, and {'value' if decimals else 'points ahead'}"
        choices, row = {"enter": "Play it", "y": "Why", "escape": "Back"}, 0
        while True:
            key, row = await self.stage.browse(title, rows, show, choices, also={"c"}, cursor=row)
            if key != "y":
                return moves[row] if key == "enter" else None
            await self._why(view, {"This move": moves[row]} | ({"The first choice": moves[0]} if row else {}), moves)

    async def review(self, end: Any, exits: Mapping[str, str]) -> str:
        """Judge the choices of the seat whose last view is `end`. Returns Esc, or a key among `exits`."""
        choices, done = choices_of(end), [0]

        def bar() -> str:
            filled = BAR_WIDTH * done[-1] // max(len(choices), 1)
            return f" {'█' * filled}{'░' * (BAR_WIDTH - filled)} {done[-1]} of {len(choices)}"

        work = partial(self.judge, choices, done.append, seed=0)  # so that a second look agrees
        review = await self.stage.wait_for("Judging each choice", work, {"escape": "Back"}, progress=bar)
        if review is None:
            return "escape"
        page = Page(Text("\n\n").join([Text("\nThe review", "key"), *map(Text, (FAIRNESS, *summary(review, end)))]))
        onward = {"enter": "Step through the choices"} if review.decisions else {}
        key = await self.stage.ask("", {**onward, **exits, "escape": "Leave"}, cover=page)
        return await self._step_through(review.decisions, exits) if key == "enter" else key

    async def _step_through(self, decisions: Sequence[Decision[Any, MoveT]], exits: Mapping[str, str]) -> str:
        faults = [row for row, one in enumerate(decisions) if one.grade in FAULTS]
        rows = [
            f"{'!' if one.grade in FAULTS else ' '} {one.grade:<8} {self._name(one.view, one.move)}"
            for one in decisions
        ]

        def show(row: int) -> str:
            one = decisions[row]
            self.show(one.view, one.move)
            facts = self.stage.narrator.reasons(
                one.view, one.best, self.names, [one.move] if one.loss else one.view.legal_moves()
            )
            return self._fitted([verdict(one, partial(self._name, one.view), " ± "), *facts])

        choices, row = {"y": "Why", **({"n": "Next fault (!)"} if faults else {}), **exits, "escape": "Leave"}, 0
        while True:
            key, row = await self.stage.browse("The choices made", rows, show, choices, also={"enter"}, cursor=row)
            one = decisions[row]
            if key == "y":
                moves = {"Played": one.move} | ({"The first choice": one.best} if one.loss else {})
                await self._why(one.view, moves, [*moves.values()] if one.loss else one.view.legal_moves())
            elif key == "n":
                row = next((fault for fault in faults if fault > row), faults[0])
            elif key == "enter":
                row = min(row + 1, len(rows) - 1)
            else:
                return key

    async def _why(self, view: Any, moves: Mapping[str, MoveT], rivals: Sequence[MoveT]) -> None:
        page: list[Text] = []
        for heading, move in moves.items():
            page += [Text(), Text.assemble(self.stage.spell(f"{heading}: {self._name(view, move)}"), style="key")]
            page += map(self.stage.spell, self.stage.narrator.reasons(view, move, self.names, rivals))
        await self.stage.read("y", "Facts that set the move apart", Group(*page))

    def _name(self, view: Any, move: MoveT) -> str:
        return self.stage.narrator.propose(view, move, self.names)

    def _fitted(self, sentences: Sequence[str]) -> str:
        """The first sentence, and as many more whole ones as fit the prompt's lines."""
        for count in range(len(sentences), 1, -1):
            text = " ".join(sentences[:count])
            if len(textwrap.wrap(self.stage.spell(text).plain, WIDTH - 4)) <= self.lines:
                return text
        return " ".join(sentences[:1])
