"""`explain`: the facts about a move, in a player's words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from _cardkit.opponents.bots import checked_view
from _cardkit.opponents.reasons import Fact, setting_apart
from _cardkit.wording import counted, seat_names, whom
from milesolver._analysis.stakes import Stakes
from milesolver._core.cards import Card
from milesolver._core.moves import Move
from milesolver._core.simulation import useless_cards
from milesolver._core.state import State, View
from milesolver._kinds import FactCode as Code
from milesolver._kinds import MoveKind, Phase, Status
from milesolver._text.notation import HAZARDS, MILEAGE, REMEDIES, SAFETIES
from milesolver._text.story import title

REMEDY_FOR = {hazard: str(Card(hazard).remedy) for hazard in HAZARDS}
HAZARD_FOR = {remedy: hazard for hazard, remedy in REMEDY_FOR.items()}
SAFETY_FOR = {hazard: str(Card(hazard).safety) for hazard in HAZARDS}
# The facts that count unseen hazards and remedies, and those that count unseen mileage.
COUNTING = (
    (Code.CARDS_LEFT, Code.NEEDS_ROLL, Code.REMEDIES_UNSEEN, Code.KEEPS_SAFETY, Code.GIVES_UP_COUP, Code.NO_THREATS),
    (Code.MILEAGE_LEFT,),
)


def explain(view: View, move: Move | str) -> list[Fact]:
    """Return a few `Fact`s that set a legal move apart from the others, in a player's words, the weightiest first.

    They tell of a finish or a shutout at stake, a rival near the goal, a safety in hand, and what is still unseen. Each
    comes from the view alone. Raises `IllegalMoveError` as `State.play` does, and `PositionError` if another seat is
    to move.

    >>> cars = [Car(825, "rolling"), Car(500, "rolling")]
    >>> view = View.from_table("100, 75, 50, gas, stop, roll, roll", cars, discards="")
    >>> (fact,) = explain(view, "play 100")
    >>> fact, fact.code, fact.values
    ('It leaves 75 miles, and your hand makes that exactly: 75.', 'exact_finish', {'miles': 75, 'cards': ('75',)})
    """
    checked_view(view, View)
    return reasons(view, move, seat_names(view.rules.players, view.seat))


def reasons(view: View, move: Move | str, names: Sequence[str], rivals: Iterable[Move] | None = None) -> list[Fact]:
    """`explain`, with the players' names, and against these `rivals` alone if they are given."""
    stakes = Stakes(view, names)
    return setting_apart(
        view, move, lambda one: stakes.of_ending(one) or [*stakes.of(one), *_Facts(view, one, stakes.sides)], rivals
    )


def _can_play(state: State, card: Card | None) -> bool:
    return any(move.kind == MoveKind.PLAY and move.card == card for move in state.legal_moves())


class _Facts:
    """What one move does with the cards. Only what is public, or in the seat's hand, is read from the sample."""

    def __init__(self, view: View, move: Move, sides: Sequence[str]) -> None:
        self.view, self.move, self.card, self.sides = view, move, str(move.card), sides
        self.unseen = Counter(map(str, view.unseen))
        self.kept = Counter(map(str, view.hand)) - Counter([self.card])
        sure = all(card.miles for card in view._guessed or ())
        self.useless = {str(card) for card in useless_cards(view) if sure or str(card) not in REMEDIES}
        self.side, self.after = view.rules._side_of(view.seat), view.sample(0).play(move)

    def __iter__(self) -> Iterator[Fact]:
        """Where the played cards are a guess, so is any count of the unseen ones."""
        unsure = {code for card in self.view._guessed or () for code in COUNTING[bool(card.miles)]}
        return (fact for fact in self._all() if fact.code not in unsure)

    def _all(self) -> Iterator[Fact]:
        kind, goal, stock = self.move.kind, self.after.goal, self.view.stock_size
        if kind in (MoveKind.DRAW, MoveKind.TAKE):
            yield self._draw()
            return
        if kind == MoveKind.DISCARD:
            yield from (*self._feeds(), *self._discard())
        elif kind == MoveKind.PASS:
            yield Fact("It makes no coup fourré, so the hazard stays on your car.", Code.NO_COUP)
        elif kind == MoveKind.EXTEND:
            told = f"The trip goes on to {goal:,}, with {counted(stock, 'card')} left to draw."
            yield Fact(told, Code.EXTENDS, goal=goal, stock=stock)
        elif self.card in SAFETIES:
            yield from self._safety()
        elif self.card in HAZARDS:
            yield from self._attack()
        elif self.card in REMEDIES:
            yield from self._remedy()
        yield from self._road()
        for safety in SAFETIES:
            if self.kept[safety] and (threats := self._threats(safety)):
                told = f"It keeps {title(safety)} for a coup fourré, with {counted(threats, 'such hazard')} unseen."
                yield Fact(told, Code.KEEPS_SAFETY, safety=safety, threats=threats)

    def _stock_of(self, card: str) -> str:
        count = self.unseen[card]
        return f"{count or 'no'} {title(card)} {'cards are' if count > 1 else 'card is'} still unseen"

    def _threats(self, safety: str) -> int:
        return sum(self.unseen[hazard] for hazard in HAZARDS if SAFETY_FOR[hazard] == safety)

    def _known(self, card: str) -> Iterator[Fact]:
        """Unseen copies beyond those that were reshuffled cannot be in the stock."""
        reshuffled = list(map(str, self.view._reshuffled))
        if reshuffled and (count := self.unseen[card] - reshuffled.count(card)) > 0:
            told = f"The reshuffle showed that the other hands hold at least {counted(count, f'{title(card)} card')}."
            yield Fact(told, Code.KNOWN_HELD, card=card, count=count)

    def _draw(self) -> Fact:
        top = self.view.discards[-1]
        card, name, kept = str(top), title(top), self.view.hand.count(top)
        if self.move.kind == MoveKind.DRAW:
            return Fact(f"It leaves {name} on the discards, for a card from the stock.", Code.LEAVES_DISCARD, card=card)
        if _can_play(self.after, top):
            return Fact(f"It takes {name}, which you can play at once.", Code.TAKES_PLAYABLE, card=card)
        if top in useless_cards(self.after.view(self.view.seat)):
            return Fact(f"It takes {name}, which you can never use.", Code.TAKES_USELESS, card=card)
        told = f"It takes {name}, which you cannot play yet; you hold {kept or 'no'} more."
        return Fact(told, Code.TAKES_FOR_LATER, card=card, kept=kept)

    def _feeds(self) -> Iterator[Fact]:
        if self.after.phase == Phase.DRAW and _can_play(taken := self.after.play(Move(MoveKind.TAKE)), self.move.card):
            side = self.view.rules._side_of(self.after.to_move or 0)
            wins = self.card not in HAZARDS and taken.play(Move(MoveKind.PLAY, card=self.card)).winner == side
            use = "complete the trip with it" if wins else "play it at once"
            told = f"It lets {whom(self.sides[side])} take {title(self.card)} and {use}."
            yield Fact(told, Code.FEEDS_TRIP if wins else Code.FEEDS_NEXT, side=side, card=self.card)

    def _discard(self) -> Iterator[Fact]:
        card, hazard = self.card, HAZARD_FOR.get(self.card, self.card)
        if card in self.useless:
            yield Fact(f"You can never use {title(card)} in this hand.", Code.USELESS_CARD, card=card)
            return
        if covered := card in REMEDIES and self.kept[SAFETY_FOR[hazard]]:
            told = f"You hold {title(SAFETY_FOR[hazard])}, which answers {title(hazard)} without {title(card)}."
            yield Fact(told, Code.SAFETY_IN_HAND, card=card, safety=SAFETY_FOR[hazard])
        if useless := tuple(other for other in self.kept if other in self.useless):
            told = f"It keeps {' and '.join(map(title, useless))}, which you can never use."
            yield Fact(told, Code.KEEPS_USELESS, cards=useless)
        kept, unseen = self.kept[card], self.unseen[hazard]
        if card in MILEAGE:
            told = f"Of the {card}s, you keep {kept or 'no'} more, with {unseen or 'none'} still unseen."
            yield Fact(told, Code.MILEAGE_LEFT, card=card, kept=kept, unseen=unseen)
        elif not covered:
            yield from self._known(hazard) if card in REMEDIES else ()
            told = f"It leaves you {kept or 'no'} {title(card)} in hand, and {self._stock_of(hazard)}."
            yield Fact(told, Code.CARDS_LEFT, card=card, kept=kept, hazard=hazard, unseen=unseen)

    def _safety(self) -> Iterator[Fact]:
        before, after, laid = self.view.scores[self.side], self.after.scores[self.side], self.move.kind == MoveKind.PLAY
        if self.after.cars[self.side].status == Status.ROLLING != self.view.cars[self.side].status:
            yield Fact("It gets your car rolling.", Code.GETS_ROLLING)
        if miles := after.miles - before.miles:
            yield Fact(f"It gives your car {miles} miles.", Code.ADDS_MILES, miles=miles)
        if self.view.rules.scoring:
            points = after.safeties + after.coups - before.safeties - before.coups
            yield Fact(f"It scores {points} points.", Code.SCORES, points=points)
        if laid and (threats := self._threats(self.card)):
            told = f"It gives up the chance of a coup fourré, with {counted(threats, 'such hazard')} unseen."
            yield Fact(told, Code.GIVES_UP_COUP, threats=threats)
        elif laid:
            yield Fact("No hazard that it answers is still unseen.", Code.NO_THREATS)
        if self.after.to_move == self.view.seat:
            yield Fact(f"It gives you {'another' if laid else 'the'} turn.", Code.GIVES_TURN)

    def _attack(self) -> Iterator[Fact]:
        rules, remedy, safety = self.view.rules, REMEDY_FOR[self.card], SAFETY_FOR[self.card]
        target = self.move.target or 0
        taken = [str(card) for cards in self.view.taken[target :: rules._sides] for card in cards]
        for answer in (safety, remedy):
            if answer in taken:
                told = f"{title(answer)} was taken by {whom(self.sides[target])}, and answers it."
                yield Fact(told, Code.KNOWN_TAKEN, side=target, card=answer)
            else:
                yield from self._known(answer)
        told = f"To answer it, {self._stock_of(remedy)}."
        yield Fact(told, Code.REMEDIES_UNSEEN, remedy=remedy, unseen=self.unseen[remedy])
        if not self.unseen[safety]:
            told = f"{title(safety)} is not among the unseen cards, so there can be no coup fourré."
            yield Fact(told, Code.COUP_IMPOSSIBLE, safety=safety)
        elif not rules.auto_safeties and not self.view._reshuffled and not any(self.view.taken):
            chance = sum(self.view.hand_sizes[self.move.target :: rules._sides]) / self.unseen.total()
            told = f"If the unseen cards lie at random, the chance of a coup fourré is {chance:.0%}."
            yield Fact(told, Code.COUP_CHANCE, chance=chance)

    def _remedy(self) -> Iterator[Fact]:
        if self.card == "end_of_limit":
            yield Fact("It lifts your speed limit.", Code.LIFTS_LIMIT)
        elif self.after.cars[self.side].status == Status.ROLLING:
            yield Fact("It gets your car rolling.", Code.GETS_ROLLING)
        else:
            told = f"You then need a Roll: you hold {self.kept['roll'] or 'none'}, and {self._stock_of('roll')}."
            yield Fact(told, Code.NEEDS_ROLL, kept=self.kept["roll"], unseen=self.unseen["roll"])

    def _road(self) -> Iterator[Fact]:
        car, cap = self.after.cars[self.side], self.view.rules.max_two_hundreds
        left = self.after.goal - car.miles
        cards = [int(card) for card in reversed(MILEAGE) for _ in range(self.kept[card])]
        spare = cards.count(200) - (len(cards) if cap is None else cap - car.two_hundreds)
        cards = cards[max(spare, 0) :]
        ways = (way for size in range(1, len(cards) + 1) for way in combinations(cards, size))
        exact = self.view.rules.exact
        way = tuple(map(str, next((way for way in ways if sum(way) == left or (sum(way) > left and not exact)), ())))
        if not left:
            yield Fact("It reaches the goal, and you then choose whether to finish or to extend.", Code.REACHES_GOAL)
        elif way and not exact:
            told = f"It leaves {left} miles, and your hand has enough: {' + '.join(way)}."
            yield Fact(told, Code.ENOUGH_IN_HAND, miles=left, cards=way)
        elif way:
            told = f"It leaves {left} miles, and your hand makes that exactly: {' + '.join(way)}."
            yield Fact(told, Code.EXACT_FINISH, miles=left, cards=way)
        elif exact and str(left) in MILEAGE and (left != 200 or cap != car.two_hundreds) and not self.view._guessed:
            told = f"It leaves {left} miles, and {counted(self.unseen[str(left)], 'unseen card')} would finish."
            yield Fact(told, Code.ONE_CARD_FINISH, miles=left, unseen=self.unseen[str(left)])
        else:
            told = f"It leaves {left:,} miles to go, with {sum(cards):,} in hand."
            yield Fact(told, Code.MILES_LEFT, miles=left, held=sum(cards))
        if self.card == "200" and self.move.kind == MoveKind.PLAY and self.view.rules.scoring and car.two_hundreds == 1:
            yield Fact("It gives up the bonus for a safe trip.", Code.GIVES_UP_SAFE_TRIP)
