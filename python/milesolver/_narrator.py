"""The mileage games in words, as the commands and the screens ask for them."""

from collections.abc import Sequence

from _cardkit.errors import IllegalMoveError
from _cardkit.narrator import Narrator
from _cardkit.wording import YOU
from milesolver._analysis import explain
from milesolver._core.cars import Car
from milesolver._core.moves import Move
from milesolver._core.state import View
from milesolver._game import GAME, Event
from milesolver._kinds import MoveKind
from milesolver._rules import Rules
from milesolver._text import story
from milesolver._text.refusals import reason
from milesolver._text.story import side_names, title


class MileageNarrator(Narrator[View, Move]):
    game = GAME
    propose, reasons = staticmethod(story.propose), staticmethod(explain.reasons)

    def told(self, events: Sequence[Event], rules: Rules, names: Sequence[str], since: int = 0) -> list[str]:
        """A coup fourré that was not made goes without saying, and so does a draw from the stock."""
        before, after = _worth_telling(events[:since]), _worth_telling(events[since:])
        return list(filter(None, story.told(before + after, rules, names, len(before))))

    def position(self, view: View, names: Sequence[str]) -> list[str]:
        cars = [f"{name}: {_car(car)}" for name, car in zip(side_names(view, names), view.cars, strict=True)]
        piles = f"Goal {view.goal:,}; {view.stock_size} in the stock; {len(view.discards)} discarded"
        if view.rules.draw_discard and view.discards:
            piles += f", with {title(view.discards[-1])} on top"
        series = GAME.series_after(view) if view.is_over else view.series
        totals = [story.standing(series, names)] if series else []
        return [*cars, f"Your hand: {', '.join(map(title, view.hand)) or 'nothing'}", piles, *totals]

    def ending(self, view: View, names: Sequence[str]) -> str:
        points = [f"{name} {score.total:,}" for name, score in zip(side_names(view, names), view.scores, strict=True)]
        return story.ending(view, names) + (f" Points: {'; '.join(points)}." if view.rules.scoring else "")

    def refusal(self, error: ValueError, names: Sequence[str]) -> str:
        if not isinstance(error, IllegalMoveError):
            return str(error)
        return reason(error, title, lambda side: "your car" if names[side] == YOU else f"{names[side]}'s car")


def _worth_telling(events: Sequence[Event]) -> list[Event]:
    return [event for event in events if not event.move or event.move.kind not in (MoveKind.PASS, MoveKind.DRAW)]


def _car(car: Car) -> str:
    limited = ["under a speed limit"] if car.limited else []
    return ", ".join([f"{car.miles:,} miles", car.status.replace("_", " "), *limited, *map(title, car.safeties)])
