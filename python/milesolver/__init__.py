"""Thousand Miler and Mille Bornes: exact rules, an endgame solver, advice and opponents."""

from _cardkit.errors import CardError, IllegalMoveError, PositionError, SearchLimitError
from _cardkit.lazy import load_name as _load_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _cardkit.results import Advice, MatchResult, Solution
    from milesolver import batch, envs, reference
    from milesolver._advice import advise
    from milesolver._bots import bot, match
    from milesolver._core.cards import Card
    from milesolver._core.cars import Car, score
    from milesolver._core.moves import Move
    from milesolver._core.positions import legal_moves
    from milesolver._core.search import move_values, solve
    from milesolver._core.state import State, perft
    from milesolver._core.view import View
    from milesolver._kinds import MoveKind, Phase, Status
    from milesolver._records import Record
    from milesolver._rules import THOUSAND_MILER, Rules, mille_bornes
    from milesolver._score import Score
    from milesolver._series import Series
else:

    def __getattr__(name):
        return _load_name(__name__, _HOMES, name)

    def __dir__():
        return sorted({*globals(), *__all__})


_HOMES = {
    "Advice": "_advice",
    "Car": "_core.cars",
    "Card": "_core.cards",
    "MatchResult": "_bots",
    "Move": "_core.moves",
    "MoveKind": "_kinds",
    "Phase": "_kinds",
    "Record": "_records",
    "Rules": "_rules",
    "Score": "_score",
    "Series": "_series",
    "Solution": "_core.search",
    "State": "_core.state",
    "Status": "_kinds",
    "THOUSAND_MILER": "_rules",
    "View": "_core.view",
    "advise": "_advice",
    "batch": "batch",
    "bot": "_bots",
    "envs": "envs",
    "legal_moves": "_core.positions",
    "match": "_bots",
    "mille_bornes": "_rules",
    "move_values": "_core.search",
    "perft": "_core.state",
    "reference": "reference",
    "score": "_core.cars",
    "solve": "_core.search",
    "testing": "testing",
}

__all__ = [
    "THOUSAND_MILER",
    "Advice",
    "Car",
    "Card",
    "CardError",
    "IllegalMoveError",
    "MatchResult",
    "Move",
    "MoveKind",
    "Phase",
    "PositionError",
    "Record",
    "Rules",
    "Score",
    "SearchLimitError",
    "Series",
    "Solution",
    "State",
    "Status",
    "View",
    "advise",
    "batch",
    "bot",
    "envs",
    "legal_moves",
    "match",
    "mille_bornes",
    "move_values",
    "perft",
    "reference",
    "score",
    "solve",
]
