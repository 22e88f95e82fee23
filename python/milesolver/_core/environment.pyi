from typing import Self, final

from _cardkit.envs import template
from _cardkit.envs.template import deal_rows as deal_rows
from _cardkit.envs.template import finish_rows as finish_rows
from _cardkit.envs.template import pack_state as pack_state
from _cardkit.envs.template import play_rows as play_rows
from _cardkit.envs.template import read_hands as read_hands
from _cardkit.envs.template import read_turns as read_turns
from _cardkit.envs.template import unpack_state as unpack_state
from _cardkit.opponents.levels import Level
from milesolver._core.state import View
from milesolver._rules import Rules

@final
class Draft(template.Draft):
    def __new__(cls, view: View, actions: tuple[int, ...] = ()) -> Self: ...

@final
class Games(template.Games):
    def __new__(cls, count: int, rules: Rules, opponent: str | None = None) -> Self: ...

def widened(block: bytes, rules: Rules) -> bytes: ...
def action_names() -> tuple[str, ...]: ...

RANKS: dict[Level, int]

ROW_WORDS: int
HELD_TYPE: str
HELD_SHAPE: tuple[int, ...]
