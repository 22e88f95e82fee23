"""The facts that most often decide a choice: a game, a trip or a shutout at stake, and a rival near the goal."""

from collections.abc import Iterator, Sequence

from _cardkit.opponents.reasons import Fact
from _cardkit.wording import counted, whom
from milesolver._analysis.endings import sure_ends
from milesolver._core.moves import Move
from milesolver._core.state import State, View
from milesolver._kinds import FactCode as Code
from milesolver._kinds import MoveKind, Phase, Status
from milesolver._text.notation import MILEAGE
from milesolver._text.story import side_names

NEAR = 200  # miles from the goal: what one card can be worth
LATE = 16  # cards in the stock


def _is_trip(end: State) -> bool:
    return end.winner is not None and end.cars[end.winner].miles >= end.goal


class Stakes:
    """What hangs on a seat's choice. No hidden card can change how a move ends a hand, so any sample will tell."""

    def __init__(self, view: View, names: Sequence[str]) -> None:
        self.view, self.side, self.sides = view, view.rules._side_of(view.seat), side_names(view, names)
        self.world = view.sample(0)
        self.ends = sure_ends(view, self.world)

    def of_ending(self, move: Move) -> list[Fact]:
        """All that there is to say of a move that completes the trip or settles the game; else nothing."""
        facts, after, winner = [], self.world.play(move), self._game_winner(move)
        if winner == self.side:
            how = "reaches the goal" if after.phase == Phase.EXTEND else "keeps the turn"
            how = "This wins the game." if after.is_over else f"It {how}, and finishing wins the game."
            facts.append(Fact(how, Code.WINS_GAME))
        elif winner is not None and after.is_over:
            facts.append(Fact(f"This loses the game to {whom(self.sides[winner])}.", Code.LOSES_GAME, side=winner))
        if move in self.ends and after.is_over and not _is_trip(after) and after.rules.nearest_wins:
            who = "nobody wins, since the lead is shared"
            if after.winner is not None:
                who = (
                    "you win as the nearest"
                    if after.winner == self.side
                    else f"the win goes to {whom(self.sides[after.winner])}"
                )
            facts.append(Fact(f"This ends the game, and {who}.", Code.WINS_AS_NEAREST, side=after.winner))
        elif move in self.ends and _is_trip(after):
            points = self._points(after)
            margin = ", and wins" if points is None else f", with a return of {points:+,.0f} points"
            facts.append(Fact(f"This completes the trip{margin}.", Code.COMPLETES_TRIP, points=points))
        return facts

    def of(self, move: Move) -> Iterator[Fact]:
        trips = {other: end for other, end in self.ends.items() if _is_trip(end)}
        best = max(trips, key=lambda other: trips[other].returns[self.view.seat], default=None)
        if self.side in map(self._game_winner, self.ends):
            yield Fact("It passes up a move that wins the game.", Code.PASSES_UP_GAME)
        elif best and (winner := self._game_winner(best)) is not None:
            told = f"Completing the trip now would lose the game to {whom(self.sides[winner])}."
            yield Fact(told, Code.TRIP_WOULD_LOSE, side=winner)
        elif best and move not in trips:
            points = self._points(trips[best])
            worth = "" if points is None else f", for {points:+,.0f} points"
            yield Fact(f"It passes up completing the trip now{worth}.", Code.PASSES_UP_TRIP, points=points)
        elif best and not self.view.rules.scoring:
            yield Fact("You can then complete the trip, before anyone else moves.", Code.LEADS_TO_TRIP)
        if self.view.phase == Phase.PLAY and move not in self.ends:
            for side in range(len(self.sides)):
                yield from self._own_car(move) if side == self.side else self._rival(move, side)
            yield from self._lead(move)

    def _lead(self, move: Move) -> Iterator[Fact]:
        if self.view.rules.nearest_wins and (stock := self.view.stock_size) <= LATE:
            miles = [car.miles for car in self.view.cars]
            own = miles.pop(self.side) + ((move.kind == MoveKind.PLAY and move.card and move.card.miles) or 0)
            lead = own - max(miles)
            place = f"{abs(lead)} miles {'ahead' if lead > 0 else 'behind'}" if lead else "level with the leader"
            told = f"It leaves you {place}, and the nearest wins when the stock ends: it has {counted(stock, 'card')}."
            yield Fact(told, Code.LEAD, miles=lead, stock=stock)

    def _own_car(self, move: Move) -> Iterator[Fact]:
        drives = move.kind == MoveKind.PLAY and str(move.card) in MILEAGE
        if drives and self.view.rules.scoring and not self.view.cars[self.side].miles:
            yield Fact("It plays your first miles, so you cannot be shut out.", Code.AVOIDS_SHUTOUT)

    def _rival(self, move: Move, side: int) -> Iterator[Fact]:
        car, rules, name = self.view.cars[side], self.view.rules, whom(self.sides[side])
        left, attacked = self.view.goal - car.miles, move.target == side
        halted = attacked and str(move.card) != "speed_limit"
        if car.status != Status.ROLLING:
            return
        if left <= NEAR and (halted or (attacked and left > rules.speed_limit)):
            yield Fact(
                f"It holds back {name}, only {left} miles from the goal.", Code.HOLDS_BACK, side=side, miles=left
            )
        elif left <= NEAR:
            told = f"It leaves {name} rolling, only {left} miles from the goal."
            yield Fact(told, Code.LEAVES_NEAR, side=side, miles=left)
        elif rules.scoring and not car.miles and halted:
            told = f"It halts {name} before the first mile, which keeps a shutout in reach."
            yield Fact(told, Code.KEEPS_SHUTOUT, side=side)
        elif rules.scoring and not car.miles:
            told = f"It leaves {name} rolling with no miles yet, so a shutout may slip away."
            yield Fact(told, Code.RISKS_SHUTOUT, side=side)

    def _points(self, end: State) -> float | None:
        return end.returns[self.view.seat] if end.rules.scoring else None

    def _game_winner(self, move: Move) -> int | None:
        return self.view.series.after(self.ends[move]).winner if self.view.series and move in self.ends else None
