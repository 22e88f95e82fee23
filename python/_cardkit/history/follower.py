"""Follows a deal as one seat sees it, an event at a time. `View.from_events`, `review` and `table` rest on it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from _cardkit.arguments import whole_number
from _cardkit.errors import IllegalMoveError, PositionError, naming
from _cardkit.game import AnyGame
from _cardkit.history.events import AnyEvent
from _cardkit.history.origin import Origin
from _cardkit.history.steps import Step
from _cardkit.wording import quoted, type_name

# Refusals that say only that another stage, or another reading of a line, was meant.
_BESIDE_THE_POINT = ("out_of_turn", "wrong_phase", "game_over", "wrong_safety")


class Outcome(NamedTuple):
    """An event, the moves that were assumed before it, and the follower after it."""

    assumed: list[AnyEvent]
    event: AnyEvent
    follower: "Follower"


@dataclass(frozen=True, eq=False)
class Follower:
    """Events that follow from the rules, or show nothing, may be told or left out. It never changes."""

    game: AnyGame
    step: Step  # after the last event told; one told next may belong before those that would follow from it
    _log: list[AnyEvent]  # shared with later followers, which add to it
    _count: int = 0  # of the events in the log that are this one's

    @staticmethod
    def begin(game: AnyGame, rules: Any, seat: Any, series: object = None) -> "Follower":
        step: Any = game.step_class.opening(rules, seat=whole_number("seat", seat, 0))
        return Follower(game, step.in_series(series) if series else step, [])

    def after(self, told: AnyEvent | str, *, stored: bool = False) -> "Follower":
        """Returns the follower after the next event, or refuses that. One that was `stored` passes a `doubt`."""
        game, step, taken = self.game, self.step, []
        event = told if isinstance(told, game.event_class) else game.event_class.parse(told)  # type: ignore[arg-type]
        if event.seat is not None and event.seat >= step.rules.players:
            raise PositionError(
                f"there is no seat {event.seat}: the {step.rules.players} seats count from 0; "
                "if the deal has more players, give its rules"
            )
        while (due := self._due(step, event)) and not self._must_be_told(due):
            step = game.follow(step, due)
            taken.append(due)
            if event.kind == due.kind and event.seat in (None, due.seat):
                if event.cards not in ((), due.cards):
                    raise PositionError(
                        f"seat {step.seat} cannot see those cards, so this is '{due}'"
                        if game.shapes[due.kind].private
                        else f"this can only be '{due}'"
                    )
                break
        else:
            if due and due.kind == "move" and (move := game.implied_move(step, event)):
                return self.after(due._of_move(due.seat, move)).after(event, stored=stored)
            self._check_due(event, due)
            step = game.follow(step, event)
            if not stored and (doubt := game.doubt(step)):
                raise PositionError(doubt) if event.move is None else self._not_held(event, doubt)
            taken.append(game.event_class._of(step.event))
        log, count = self._log, self._count + len(taken)
        if log[self._count : count] != taken:
            log = log if len(log) == self._count else log[: self._count]
            log += taken
        return Follower(game, step, log, count)

    def after_all(self, events: Iterable[AnyEvent | str], *, stored: bool = False) -> "Follower":
        """A refusal gives the event's number, from 1."""
        if isinstance(events, str | bytes) or not isinstance(events, Iterable):
            raise TypeError(f"events must be a list of events or of their texts, not {type_name(events)}")
        follower = self
        for number, event in enumerate(events, 1):
            try:
                follower = follower.after(event, stored=stored)
            except ValueError:
                with naming(f"event {number}, {quoted(str(event))}"):
                    raise
        return follower

    @property
    def expected(self) -> AnyEvent | None:
        """The next event that must be told, with only its kind and seat; None when the deal is over."""
        return self._settled[2]

    @property
    def events(self) -> list[AnyEvent]:
        """All so far, and those that follow from them."""
        return self._log[: self._count] + self._settled[1]

    def view(self) -> Any:
        """Refused unless a move is expected, or the deal is over."""
        log, count, (step, following, due) = self._log, self._count, self._settled
        if due is not None and due.kind != "move":
            raise PositionError(f"the events stop short: next comes {self._described(due)}")
        return step.situation(Origin(events=lambda: log[:count] + following))

    @cached_property
    def assumed(self) -> list[tuple[AnyEvent, "Follower"]]:
        """The next moves that leave no choice, or show nothing, each with the follower after it."""
        found, follower = [], self
        while (due := follower.expected) and due.kind == "move":
            view = follower.view()
            moves = view.legal_moves() if due.seat == view.seat else [self.game.usual_move(view)]
            if len(moves) > 1 or moves[0] is None:
                break
            event = due._of_move(due.seat, moves[0])
            found.append((event, follower := follower.after(event)))
        return found

    @property
    def stages(self) -> list["Follower"]:
        """This follower, and those after each move assumed."""
        return [self, *(follower for _, follower in self.assumed)]

    @cached_property
    def onward(self) -> "Follower | None":
        """The follower of the next deal, if this one is over and its game goes on."""
        series = None if self.expected else self.game.series_after(self.view())
        return None if not series or series.is_over else self.begin(self.game, series.rules, self.step.seat, series)

    def outcomes(self, events: Iterable[AnyEvent], *, stored: bool = False) -> list["Outcome"]:
        """Returns the outcome of each event that could come next. If none could, the most telling refusal is raised.

        An event may tell an assumed move, or overrule it, or begin the next deal.
        """
        found, refusals = [], list[ValueError]()
        for event in events:
            first, stages = len(refusals), self.stages
            if event.kind == "deal" and stages[-1].onward:
                stages.append(stages[-1].onward)
            for count, stage in enumerate(stages):
                try:
                    found.append(
                        Outcome([move for move, _ in self.assumed[:count]], event, stage.after(event, stored=stored))
                    )
                    break
                except ValueError as error:
                    refusals.insert(first, error)
        if not found:
            raise min(refusals, key=lambda error: getattr(error, "code", "out_of_turn") in _BESIDE_THE_POINT)
        return found

    @cached_property
    def _settled(self) -> tuple[Step, list[AnyEvent], AnyEvent | None]:
        step, following = self.step, []
        while (due := self._due(step, None)) and not self._must_be_told(due):
            step = self.game.follow(step, due)
            following.append(due)
        return step, following, due

    def _due(self, step: Step, told: AnyEvent | None) -> AnyEvent | None:
        due = self.game.next_due(step, told)
        return due and self.game.event_class._of((*due[:3], None))

    def _must_be_told(self, due: AnyEvent) -> bool:
        shape = self.game.shapes[due.kind]
        return due.seat == self.step.seat if shape.private else due.kind == "move" or (shape.most > 0 and not due.cards)

    def _check_due(self, event: AnyEvent, due: AnyEvent | None) -> None:
        if due is None and event.kind == "move":
            raise IllegalMoveError("play is over", code=self.game.refusals.GAME_OVER)
        if due is None:
            raise PositionError(f"play is over, and ended with '{self.events[-1]}'")
        if event.kind == due.kind == "move" and event.seat != due.seat:
            reason = f"seat {due.seat} is to move, not seat {event.seat}"
            raise IllegalMoveError(reason, code=self.game.refusals.OUT_OF_TURN, seat=event.seat)
        if (event.kind, event.seat) != (due.kind, due.seat) or not (event.cards or event.move):
            raise PositionError(f"next comes {self._described(due)}")

    def _not_held(self, event: AnyEvent, reason: str) -> IllegalMoveError:
        return IllegalMoveError(reason, code=self.game.refusals.NOT_IN_HAND, card=event.cards[0], seat=event.seat)

    def _described(self, due: AnyEvent) -> str:
        if due.kind == "move":
            return f"a move by seat {due.seat}"
        return f"'{due} {'CARD' if self.game.shapes[due.kind].most == 1 else 'CARDS'}'"
