"""Thousand Miler and Mille Bornes: exact rules, an endgame solver, advice and opponents."""

from _cardkit.errors import CardError, IllegalMoveError, PositionError, SearchLimitError
from _cardkit.lazy import load_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from milesolver._core.cards import Card
    from milesolver._core.cars import Car, score
    from milesolver._core.moves import Move
    from milesolver._core.position import legal_moves
    from milesolver._core.state import State, perft
    from milesolver._core.view import View
    from milesolver._kinds import MoveKind, Phase, Status
    from milesolver._rules import THOUSAND_MILER, Rules, mille_bornes
    from milesolver._score import Score
    from milesolver._series import Series
else:

    def __getattr__(name):
        return load_name(__name__, _HOMES, name)

    def __dir__():
        return sorted({*globals(), *__all__})


_HOMES = {
    "Car": "_core.cars",
    "Card": "_core.cards",
    "Move": "_core.moves",
    "MoveKind": "_kinds",
    "Phase": "_kinds",
    "Rules": "_rules",
    "Score": "_score",
    "Series": "_series",
    "State": "_core.state",
    "Status": "_kinds",
    "THOUSAND_MILER": "_rules",
    "View": "_core.view",
    "legal_moves": "_core.position",
    "mille_bornes": "_rules",
    "perft": "_core.state",
    "reference": "reference",
    "score": "_core.cars",
    "testing": "testing",
}

__all__ = [
    "THOUSAND_MILER",
    "Car",
    "Card",
    "CardError",
    "IllegalMoveError",
    "Move",
    "MoveKind",
    "Phase",
    "PositionError",
    "Rules",
    "Score",
    "SearchLimitError",
    "Series",
    "State",
    "Status",
    "View",
    "legal_moves",
    "mille_bornes",
    "perft",
    "score",
]
