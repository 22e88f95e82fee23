"""Grades a seat's choices by what each cost, given only what that seat could see."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypedDict, TypeVar

from _cardkit.arguments import seed_or_entropy
from _cardkit.chance import child_seed
from _cardkit.display.figures import decimals_for, with_error
from _cardkit.display.notebooks import html_table
from _cardkit.enums import Word
from _cardkit.errors import PositionError
from _cardkit.opponents.advice import Effort
from _cardkit.results import Advice, MoveT
from _cardkit.wording import counted

ViewT = TypeVar("ViewT")

NOISE = 2  # standard errors


class Grade(Word):
    """How a choice is judged, by its loss less twice the error of that loss. Best first."""

    BEST = "best"
    """No other move was judged better."""
    GOOD = "good"
    """It lost little, or nothing that can be told from noise."""
    DOUBTFUL = "doubtful"
    """It lost at least 0.04, or 30 points in a scored hand by itself."""
    BAD = "bad"
    """It lost at least 0.08, or 70 points."""
    BLUNDER = "blunder"
    """It lost at least 0.16, or 150 points."""


FAULTS = (Grade.DOUBTFUL, Grade.BAD, Grade.BLUNDER)
LEAST_LOSSES = (0.04, 0.08, 0.16)
LEAST_POINTS = (30, 70, 150)


class DecisionDict(TypedDict):
    """What `Decision.to_dict` gives."""

    number: int
    seat: int
    move: str
    best: str
    loss: float
    error: float
    grade: str
    win: float


@dataclass(frozen=True, kw_only=True)
class Decision(Generic[ViewT, MoveT]):
    """One choice that a seat made, as `review` judges it."""

    view: ViewT
    """The seat's view as it was then."""
    move: MoveT
    """The move that was made."""
    best: MoveT
    """The move that `advise` puts first, or `move` if that is as good."""
    loss: float
    """The expected return that `move` gave up."""
    error: float
    """The standard error of `loss`."""
    grade: Grade
    """The `Grade` of the choice."""
    win: float = field(default=0.0, repr=False)
    """The seat's chance to win after `move`, as `Advice` has it."""

    def to_dict(self) -> DecisionDict:
        """Return one row of a table. In place of the view, it has the seat and the move's `number`, from 1."""
        view: Any = self.view
        return DecisionDict(
            number=len(view.history) + 1,
            seat=view.seat,
            move=str(self.move),
            best=str(self.best),
            loss=self.loss,
            error=self.error,
            grade=self.grade.value,
            win=self.win,
        )


class ReviewDict(TypedDict):
    """What `Review.to_dict` gives."""

    decisions: list[DecisionDict]
    loss: float


@dataclass(frozen=True, kw_only=True)
class Review(Generic[ViewT, MoveT]):
    """A seat's play in one deal, as `review` judges it. A notebook shows it as a table."""

    decisions: tuple[Decision[ViewT, MoveT], ...]
    """A `Decision` for each move where the seat had a choice, in order."""
    loss: float
    """The mean loss a decision, or 0 if there was none."""

    def to_dict(self) -> ReviewDict:
        """Return the attributes as plain data."""
        return ReviewDict(decisions=[one.to_dict() for one in self.decisions], loss=self.loss)

    def _repr_html_(self) -> str:
        decimals = decimals_for(self.decisions[0].view) if self.decisions else 3
        rows = [
            (
                one.move,
                one.to_dict()["number"],
                one.grade,
                *((one.best, cost(one, mark=" ± ")) if one.loss else ("", "")),
            )
            for one in self.decisions
        ]
        caption = f"Loss a decision: {self.loss:.{decimals}f}"
        return html_table(["move", "number", "grade", "best", "loss"], rows, caption)


def choices_of(view: Any) -> list[tuple[Any, Any]]:
    """Each earlier view in which the view's seat had more than one move, with the move that it made."""
    earlier = view._earlier_views()
    if not earlier and (view.history or not any(event.kind == "deal" for event in view.events)):
        raise PositionError("a review needs every event since the deal, and this view begins later or has none stored")
    return [(then, move) for then, move in earlier if len(then.legal_moves()) > 1]


def judge_choices(
    advise: Callable[..., Sequence[Advice[MoveT]]],
    choices: Sequence[tuple[ViewT, MoveT]],
    report: Callable[[int], object] = lambda done: None,
    *,
    usual: Callable[[int], int] | None = None,
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Review[ViewT, MoveT]:
    """`report` is told how many choices have been judged. `usual` gives the samples for each of so many choices."""
    Effort(samples, None, seed, threads)  # refuses bad arguments even where there is nothing to judge
    samples = samples or (usual(len(choices)) if usual and choices else None)
    root, decisions = seed_or_entropy(seed), list[Decision[ViewT, MoveT]]()
    for number, (view, move) in enumerate(choices):
        advice = advise(view, samples=samples, seed=child_seed(root, number), threads=threads)
        (made,) = (one for one in advice if one.move == move)
        best, error = (advice[0].move, made.loss_error) if made.loss else (move, 0.0)
        grade = _grade(made.loss, error, LEAST_LOSSES if decimals_for(view) else LEAST_POINTS)
        decisions.append(
            Decision(view=view, move=move, best=best, loss=made.loss, error=error, grade=grade, win=made.win)
        )
        report(len(decisions))
    return Review(decisions=tuple(decisions), loss=sum(one.loss for one in decisions) / max(len(decisions), 1))


def _grade(loss: float, error: float, least: Sequence[float]) -> Grade:
    faults = [grade for grade, limit in zip(FAULTS, least, strict=True) if loss - NOISE * error >= limit]
    return faults[-1] if faults else Grade.GOOD if loss else Grade.BEST


def cost(decision: Decision[Any, Any], mark: str = " +/- ") -> str:
    return with_error(decision.loss, decision.error, decimals_for(decision.view), mark=mark)


def verdict(decision: Decision[Any, MoveT], name: Callable[[MoveT], str], mark: str = " +/- ") -> str:
    """A decision in words. `name` words a move that could have been made."""
    if decision.grade == Grade.BEST:
        return "Best."
    unit = "" if decimals_for(decision.view) else " points"
    if decision.loss <= NOISE * decision.error:
        return f"Good: too close to call against {name(decision.best)}."
    return f"{decision.grade.title()}: it lost {cost(decision, mark)}{unit}. Better: {name(decision.best)}."


def summary(review: Review[Any, Any], end: Any) -> Iterator[str]:
    """The grades, the loss and, if the seat's last view `end` is of a finished deal, what decided it."""
    if not review.decisions:
        yield "There was no real choice to make."
        return
    decimals, grades = decimals_for(end), [one.grade for one in review.decisions]
    unit, lost = "" if decimals else " points", review.loss * len(grades)
    tally = ", ".join(f"{grades.count(grade)} {grade}" for grade in Grade if grade in grades)
    yield f"{counted(len(grades), 'choice')}: {tally}."
    yield f"The loss was {review.loss:.{decimals or 1}f}{unit} a decision, and {lost:,.{decimals}f} in all."
    if end.is_over:
        result, in_series = end.returns[end.seat], getattr(end, "series", None)
        told = f"The result was {result:+z,.{decimals and 2}f}{unit}."
        if in_series:
            told = f"Losses are of the game, from -1 to +1. The hand gave {result:+z,.0f} points."
        if not any(grade in FAULTS for grade in grades):
            credit = "so the play deserves credit" if result > 0 else "so it was more the cards than the play"
            yield f"{told} No choice was clearly at fault, {credit}."
            return
        if in_series:
            yield told
            return
        cause = "play than the cards" if lost >= abs(result + lost) else "cards than the play"
        yield (
            f"{told} Apart from that loss, the cards and the others' play gave {result + lost:+z,.{decimals and 2}f}, "
            f"so it was more the {cause}."
        )
