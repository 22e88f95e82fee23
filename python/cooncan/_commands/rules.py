"""The options that choose the rules. They are apart from the rest, so that `check` need not load the whole game."""

from _cardkit.cli.options import number, together
from _cardkit.cli.rules import rule_options
from cooncan._game import GAME

_hand_size = number("--hand-size", "7 to 10, if not the rule set's own.")
for_two = together(rule_options(GAME, players=False), _hand_size)
for_any = together(rule_options(GAME), _hand_size)
