"""`explain`: the facts about a move, in a player's words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from _cardkit.opponents.bots import checked_view
from _cardkit.opponents.reasons import setting_apart
from _cardkit.wording import counted, seat_names
from milesolver._core.moves import Move
from milesolver._core.simulation import useless_cards
from milesolver._core.state import View
from milesolver._kinds import MoveKind, Status
from milesolver._text.notation import HAZARDS, MILEAGE, REMEDIES, SAFETIES
from milesolver._text.story import title

# The three lists are in step, but for right of way, which answers the last two hazards.
REMEDY_FOR = dict(zip(HAZARDS, REMEDIES, strict=True))
HAZARD_FOR = dict(zip(REMEDIES, HAZARDS, strict=True))
SAFETY_FOR = dict(zip(HAZARDS, (*SAFETIES, SAFETIES[-1]), strict=True))


def explain(view: View, move: Move | str) -> list[str]:
    """Return a few facts that set a legal move apart from the others, in a player's words.

    They tell of cards that can never be used, how many of a hazard or remedy are still unseen, the miles that finish
    exactly, and the chance of a coup fourré. Each comes from the view alone. Raises `IllegalMoveError` as `State.play`
    does, and `PositionError` if another seat is to move.

    >>> cars = [Car(825, "rolling"), Car(500, "rolling")]
    >>> view = View.from_table("100, 75, 50, gas, stop, roll, roll", cars, discards="")
    >>> explain(view, "play 100")
    ['It leaves 75 miles, and your hand makes that exactly: 75.']
    """
    checked_view(view, View)
    return reasons(view, move, seat_names(view.rules.players, view.seat))


def reasons(view: View, move: Move | str, names: Sequence[str], rivals: Iterable[Move] | None = None) -> list[str]:
    """`explain`, against these `rivals` alone if they are given. No fact needs the players' `names`."""
    return setting_apart(view, move, lambda one: list(_Facts(view, one)), rivals)


class _Facts:
    """All that is worth saying of one move. Only what is public, or in the seat's hand, is read from the sample."""

    def __init__(self, view: View, move: Move) -> None:
        before = view.sample(0)
        others = [hand for seat, hand in enumerate(before.hands) if seat != view.seat]
        self.view, self.move, self.card = view, move, str(move.card)
        self.unseen = Counter(str(card) for cards in (before.stock, *others) for card in cards)
        self.kept = Counter(map(str, view.hand)) - Counter([self.card])
        self.useless = set(map(str, useless_cards(view)))
        self.side, self.after = view.rules._side_of(view.seat), before.play(move)

    def __iter__(self) -> Iterator[str]:
        kind, scored = self.move.kind, self.view.rules.scoring
        if self.after.winner is not None:
            margin = f", with a return of {self.after.returns[self.view.seat]:+,.0f} points" if scored else ", and wins"
            yield f"This completes the trip{margin}."
            return
        if kind == MoveKind.DISCARD:
            yield from self._discard()
        elif kind == MoveKind.PASS:
            yield "It makes no coup fourré, so the hazard stays on your car."
        elif kind == MoveKind.EXTEND:
            yield f"The trip goes on to {self.after.goal:,}, with {counted(self.view.stock_size, 'card')} left to draw."
        elif self.card in SAFETIES:
            yield from self._safety()
        elif self.card in HAZARDS:
            yield from self._attack()
        elif self.card in REMEDIES:
            yield from self._remedy()
        yield from self._road()
        for safety in SAFETIES:
            if self.kept[safety] and (threats := self._threats(safety)):
                yield f"It keeps {title(safety)} for a coup fourré, with {counted(threats, 'such hazard')} unseen."

    def _stock_of(self, card: str) -> str:
        count = self.unseen[card]
        return f"{count or 'no'} {title(card)} {'cards are' if count > 1 else 'card is'} still unseen"

    def _threats(self, safety: str) -> int:
        return sum(self.unseen[hazard] for hazard in HAZARDS if SAFETY_FOR[hazard] == safety)

    def _discard(self) -> Iterator[str]:
        if self.card in self.useless:
            yield f"You can never use {title(self.card)} in this hand."
            return
        if useless := [title(card) for card in self.kept if card in self.useless]:
            yield f"It keeps {' and '.join(useless)}, which you can never use."
        if self.card in MILEAGE:
            kept, unseen = self.kept[self.card] or "no", self.unseen[self.card] or "none"
            yield f"Of the {self.card}s, you keep {kept} more, with {unseen} still unseen."
            return
        left = f"It leaves you {self.kept[self.card] or 'no'} {title(self.card)} in hand"
        yield f"{left}, and {self._stock_of(HAZARD_FOR.get(self.card, self.card))}."

    def _safety(self) -> Iterator[str]:
        before, after = self.view.scores[self.side], self.after.scores[self.side]
        if self.view.rules.scoring:
            yield f"It scores {after.safeties + after.coups - before.safeties - before.coups} points."
        if self.after.to_move == self.view.seat:
            yield f"It gives you {'another' if self.move.kind == MoveKind.PLAY else 'the'} turn."
        if self.move.kind == MoveKind.PLAY:
            threats = self._threats(self.card)
            if threats:
                yield f"It gives up the chance of a coup fourré, with {counted(threats, 'such hazard')} unseen."
            else:
                yield "No hazard that it answers is still unseen."
        if self.after.cars[self.side].status == Status.ROLLING != self.view.cars[self.side].status:
            yield "It gets your car rolling."

    def _attack(self) -> Iterator[str]:
        rules, safety = self.view.rules, SAFETY_FOR[self.card]
        yield f"To answer it, {self._stock_of(REMEDY_FOR[self.card])}."
        if not self.unseen[safety]:
            yield f"{title(safety)} is not among the unseen cards, so there can be no coup fourré."
        elif not rules.auto_safeties:
            held = sum(self.view.hand_sizes[self.move.target :: rules._sides])
            yield f"If the unseen cards lie at random, the chance of a coup fourré is {held / self.unseen.total():.0%}."

    def _remedy(self) -> Iterator[str]:
        status = self.after.cars[self.side].status
        if self.card == "end_of_limit":
            yield "It lifts your speed limit."
        elif status == Status.ROLLING:
            yield "It gets your car rolling."
        else:
            yield f"You then need a Roll: you hold {self.kept['roll'] or 'none'}, and {self._stock_of('roll')}."

    def _road(self) -> Iterator[str]:
        car, cap = self.after.cars[self.side], self.view.rules.max_two_hundreds
        left = self.after.goal - car.miles
        cards = [int(card) for card in reversed(MILEAGE) for _ in range(self.kept[card])]
        spare = cards.count(200) - (len(cards) if cap is None else cap - car.two_hundreds)
        cards = cards[max(spare, 0) :]
        ways = (way for size in range(1, len(cards) + 1) for way in combinations(cards, size) if sum(way) == left)
        if not left:
            yield "It reaches the goal, and you then choose whether to finish or to extend."
        elif way := next(ways, None):
            yield f"It leaves {left} miles, and your hand makes that exactly: {' + '.join(map(str, way))}."
        elif str(left) in MILEAGE and (left != 200 or cap != car.two_hundreds):
            yield f"It leaves {left} miles, and {counted(self.unseen[str(left)], 'unseen card')} would finish."
        else:
            yield f"It leaves {left:,} miles to go, with {sum(cards):,} in hand."
        if self.card == "200" and self.move.kind == MoveKind.PLAY and self.view.rules.scoring and car.two_hundreds == 1:
            yield "It gives up the bonus for a safe trip."
