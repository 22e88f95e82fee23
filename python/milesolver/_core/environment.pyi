from typing import Self, final

from _cardkit.envs import template
from _cardkit.opponents.levels import Level
from milesolver._core.state import View
from milesolver._rules import Rules

@final
class Draft(template.Draft):
    def __new__(cls, view: View, actions: tuple[int, ...] = ()) -> Self: ...

@final
class Games(template.Games):
    def __new__(cls, count: int, rules: Rules, opponent: str | None = None) -> Self: ...

def action_names() -> tuple[str, ...]: ...

RANKS: dict[Level, int]
