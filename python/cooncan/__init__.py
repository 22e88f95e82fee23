"""Conquian (Coon Can): exact melds, the whole game, a solver, advice and opponents."""

from _cardkit.errors import CardError, IllegalMoveError, PositionError, SearchLimitError
from _cardkit.lazy import load_name as _load_name
from cooncan._core.cards import Card, CardSet
from cooncan._core.melds import (
    Arrangement,
    best_melds,
    can_go_coon_can,
    distance,
    fits,
    is_meld,
    is_ten_card_hole,
    layouts,
    outs,
    partitions,
    winning_partitions,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _cardkit.results import Advice, MatchResult, Solution
    from cooncan import batch, envs, reference
    from cooncan._advice import advise
    from cooncan._bots import bot, match
    from cooncan._core.batch import kernel
    from cooncan._core.moves import Move
    from cooncan._core.state import State, perft
    from cooncan._core.view import View
    from cooncan._kinds import MoveKind, Phase
    from cooncan._records import Record
    from cooncan._rules import STANDARD, Rules, mexican
    from cooncan._search import move_values, solve
    from cooncan._series import Series
else:

    def __getattr__(name):
        return _load_name(__name__, _HOMES, name)

    def __dir__():
        return sorted({*globals(), *__all__})


_HOMES = {
    "Advice": "_advice",
    "MatchResult": "_bots",
    "Move": "_core.moves",
    "MoveKind": "_kinds",
    "Phase": "_kinds",
    "Record": "_records",
    "Rules": "_rules",
    "STANDARD": "_rules",
    "Series": "_series",
    "Solution": "_search",
    "State": "_core.state",
    "View": "_core.view",
    "advise": "_advice",
    "batch": "batch",
    "bot": "_bots",
    "envs": "envs",
    "kernel": "_core.batch",
    "match": "_bots",
    "mexican": "_rules",
    "move_values": "_search",
    "perft": "_core.state",
    "reference": "reference",
    "solve": "_search",
    "testing": "testing",
}

__all__ = [
    "STANDARD",
    "Advice",
    "Arrangement",
    "Card",
    "CardError",
    "CardSet",
    "IllegalMoveError",
    "MatchResult",
    "Move",
    "MoveKind",
    "Phase",
    "PositionError",
    "Record",
    "Rules",
    "SearchLimitError",
    "Series",
    "Solution",
    "State",
    "View",
    "advise",
    "batch",
    "best_melds",
    "bot",
    "can_go_coon_can",
    "distance",
    "envs",
    "fits",
    "is_meld",
    "is_ten_card_hole",
    "kernel",
    "layouts",
    "match",
    "mexican",
    "move_values",
    "outs",
    "partitions",
    "perft",
    "reference",
    "solve",
    "winning_partitions",
]
