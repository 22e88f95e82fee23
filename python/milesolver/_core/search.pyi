from _cardkit.parallel.deadline import Deadline
from _cardkit.results import Solution
from milesolver._core.moves import Move
from milesolver._core.simulation import GameChances
from milesolver._core.state import State

CHECKED: tuple[str, ...]

def solve(state: State, *, seconds: float | None = None, memory_mb: int = 64) -> Solution[Move]:
    """Return the `Solution` of an endgame with all cards known: the mover's exact return, and best play.

    It needs two players and no reshuffle, and the work nearly doubles with each card in the stock. Raises
    `SearchLimitError` after `seconds`. Too little `memory_mb` only makes it slower.

    >>> cars, rules = [Car(600, "rolling"), Car(650, "rolling")], mille_bornes(2)
    >>> solve(State.from_position(hands=["stop, 100", "right of way, 50"], cars=cars, stock="", rules=rules)).value
    1050
    """

def move_values(state: State, *, seconds: float | None = None, memory_mb: int = 64) -> dict[Move, int]:
    """Return the mover's exact return after each legal move, as a dict. It takes what `solve` takes."""

def game_values(state: State, chances: GameChances) -> dict[Move, float]: ...
def movers_value(state: State, deadline: Deadline) -> int: ...
