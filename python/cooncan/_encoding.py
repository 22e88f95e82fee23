"""Names for the actions and the parts of an observation, which the kernel's `encoding.pxd` lays out."""

from functools import cache

from _cardkit.envs.encoding import Encoding, Field
from cooncan._core.environment import Draft, Games, action_names
from cooncan._core.state import State, View
from cooncan._history.json import table_text
from cooncan._kinds import Phase, Refusal
from cooncan._rules import Rules


@cache
def _action_names(rules: Rules) -> tuple[str, ...]:
    return action_names(rules)


def _fields(rules: Rules) -> list[Field]:
    fields = [Field(name, 40) for name in ("hand", "upcard", "dead", "given", "laid", "laid_links")]
    fields += [Field("phase", len(Phase)), Field("stock_size", 1, 40 - rules.players * rules.hand_size)]
    for seats_on in range(rules.players):
        fields += [Field(f"table_{seats_on}", 40), Field(f"links_{seats_on}", 40)]
        fields += [Field(f"hand_size_{seats_on}", 1, rules.hand_size)]
        fields += [Field(f"{name}_{seats_on}", 1) for name in ("to_move", "giver", "leader", "winner")]
    return fields


def _describe(seen: State | View) -> list[str]:
    if isinstance(seen, State):
        hands, stock_size = [str(hand) or "no cards" for hand in seen.hands], len(seen.stock)
    else:
        hands, stock_size = [f"{size} in hand" for size in seen.hand_sizes], seen.stock_size
        hands[seen.seat] = str(seen.hand) or "no cards"
    heading = [seen.phase, seen.upcard, None if seen.giver is None else f"from seat {seen.giver}"]
    lines = [f"{' '.join(str(word) for word in heading if word is not None)}; {stock_size} in stock"]
    for seat, (hand, table) in enumerate(zip(hands, seen.melds, strict=True)):
        lines.append(f"{'>' if seat == seen.to_move else ' '} seat {seat}: {hand} | {table_text(table) or 'no melds'}")
    return [*lines, f"dead: {seen.dead or 'none'}"]


ENCODING = Encoding("cooncan", State.deal, Draft, Games, _action_names, _fields, _describe, Refusal)
