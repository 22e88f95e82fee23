"""A whole hand, turn by turn."""

import copy
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice

from _cardkit.arguments import checked_seed, seed_or_entropy, whole_number
from _cardkit.chance import Generator, seed_from_cards
from _cardkit.errors import IllegalMoveError, PositionError
from milesolver._kinds import Refusal
from milesolver._rules import THOUSAND_MILER, Rules
from milesolver._text.notation import MILEAGE, SAFETIES, listed, move_text, split_move
from milesolver.reference._pieces import (
    NEW_CAR,
    SAFETY_FOR,
    Car,
    Cards,
    check_copies,
    check_no_safety,
    deck_of,
    driven,
    in_order,
    read_cards,
    read_cars_in_play,
    read_goal,
    require,
    side_count,
    two_hundreds_allowed,
)
from milesolver.reference._turns import after_card, score, turn_moves


class State:
    """The twin of `milesolver.State`. Make one with `deal`, `from_cards` or `from_position`.

    `rules`, `hands`, `cars`, `stock`, `discards`, `played`, `drawn`, `taken`, `goal`, `phase`, `to_move`, `winner`,
    `extended_by` and `history` mean what they do there. A state never changes once it has been handed out.
    """

    _taken: tuple[tuple[int, str], ...] = ()  # each seat and card

    def __init__(self, rules: Rules, hands: Iterable[object], stock: object, seed: int | None) -> None:
        self._deck = deck_of(rules)
        self.rules = rules
        self.hands = tuple(in_order(read_cards(hand)) for hand in listed("hands", hands))
        require(len(self.hands) == rules.players, f"these rules have {rules.players} players, not {len(self.hands)}")
        self.cars = tuple(dict(NEW_CAR) for _ in range(side_count(rules)))
        self.stock = read_cards(stock)
        self.discards: Cards = ()
        self.played: Cards = ()
        self.drawn: str | None = None
        self.goal = rules.goal
        self.phase = "play"
        self.to_move: int | None = 0
        self.winner: int | None = None
        self.extended_by: int | None = None
        self.history: tuple[tuple[int, str], ...] = ()
        self.events: tuple[str, ...] = ()
        self._seed = seed_from_cards(self.hands, self.stock) if seed is None else checked_seed(seed)
        self._turns = 0
        self._attack: tuple[int, str, Car] = (0, "", {})  # in phase respond: attacker, hazard, and the car before it

    @classmethod
    def deal(
        cls, seed: int | None = None, rules: Rules = THOUSAND_MILER, *, hands: Iterable[object] | None = None
    ) -> "State":
        """Return the deal that the core makes from this seed."""
        generator = Generator(seed_or_entropy(seed))
        whole = deck_of(rules)
        given = [None] * rules.players if hands is None else listed("hands", hands)
        cards = [None if hand is None else read_cards(hand) for hand in given]
        deck = iter(generator.shuffled(in_order((whole - Counter(chain(*filter(None, cards)))).elements())))
        dealt = [tuple(islice(deck, 6)) if hand is None else hand for hand in cards]
        return cls.from_cards(dealt, list(deck), rules, seed=generator.state)

    @classmethod
    def from_cards(
        cls, hands: Iterable[object], stock: object, rules: Rules = THOUSAND_MILER, *, seed: int | None = None
    ) -> "State":
        """Return an opening, from six cards a hand and the rest of the deck in drawing order."""
        state = cls(rules, hands, stock, seed)
        require(all(len(hand) == 6 for hand in state.hands), "each seat is dealt six cards")
        require(Counter(chain(*state.hands, state.stock)) == state._deck, "the cards named are not the whole deck")
        for seat, hand in enumerate(state.hands):
            state._note(seat, "deal", ", ".join(hand))
        for seat, hand in enumerate(state.hands):
            for card in hand:
                if rules.auto_safeties and card in SAFETIES:
                    state._note(seat, "safety", card)
                    state._play_card(seat, card, seat)
                    state._draw(seat)
        state._begin_turn(0)
        return state

    @classmethod
    def from_position(
        cls,
        *,
        hands: Iterable[object],
        cars: Iterable[Car],
        stock: object,
        discards: object = (),
        to_move: int = 0,
        goal: int | None = None,
        extended_by: int | None = None,
        rules: Rules = THOUSAND_MILER,
        seed: int | None = None,
        phase: str = "play",
    ) -> "State":
        """Return a position in phase `play`, after the draw. Cards that are named nowhere have been played."""
        state = cls(rules, hands, stock, seed)
        state.to_move = whole_number("to_move", to_move, 0, rules.players - 1, error=PositionError)
        state.discards, state.phase = read_cards(discards), str(phase)
        require(
            phase == "play" or (phase == "draw" and rules.draw_discard and state.discards), f"no phase {phase} here"
        )
        state.goal = read_goal(1000 if goal is None and extended_by is not None else goal, rules)
        state.cars = read_cars_in_play(cars, rules, state.goal)
        if extended_by is not None or state.goal != rules.goal:
            callers = [side for side, car in enumerate(state.cars) if car["miles"] >= rules.goal]
            if extended_by is not None:
                named = whole_number("extended_by", extended_by, 0, error=PositionError)
                callers = [side for side in callers if side == named]
            require(len(callers) == 1, "extended_by must name a side that has made the first goal")
            state.extended_by = callers[0]

        for seat, hand in enumerate(state.hands):
            has_drawn = seat == to_move and phase == "play"
            require(1 <= len(hand) <= 7 if has_drawn else len(hand) <= 6, f"seat {seat} has {len(hand)} cards")
        check_no_safety(chain(*state.hands, state.discards), rules)
        check_copies(state._unplayed(), state.cars, state._deck)
        laid = [safety for car in state.cars for safety in car["safeties"]]
        state.played = in_order((state._deck - Counter([*state._unplayed(), *laid])).elements())
        miles_played = sum(int(card) for card in state.played if card in MILEAGE)
        require(sum(driven(car, rules) for car in state.cars) <= miles_played, "more was driven than was played")
        return state

    @property
    def taken(self) -> tuple[Cards, ...]:
        """For each seat, the cards that everyone knows it to hold."""
        seats = range(self.rules.players)
        return tuple(in_order(card for taker, card in self._taken if taker == seat) for seat in seats)

    @property
    def is_over(self) -> bool:
        """Whether the hand has ended."""
        return self.phase == "over"

    @property
    def scores(self) -> tuple[dict[str, int], ...]:
        """Each side's score sheet so far."""
        extended_by = self.extended_by if self.is_over else None
        arrived = next((side for side in [self.winner] if side is not None and self._has_arrived(side)), None)
        return score(self.cars, winner=arrived, stock_empty=not self.stock, extended_by=extended_by)

    @property
    def returns(self) -> tuple[float, ...]:
        """What the hand is worth to each seat: 0 until it is over."""
        sides = len(self.cars)
        if not self.is_over:
            points = [0] * sides
        elif self.rules.scoring:
            points = [sheet["total"] for sheet in self.scores]
        else:
            points = [int(side == self.winner) for side in range(sides)]
        margins = [own - (sum(points) - own) / (sides - 1) for own in points]
        return tuple(margins[self._side(seat)] for seat in range(self.rules.players))

    def legal_moves(self) -> list[str]:
        """Return the text of each of the mover's choices, in the core's order."""
        if self.to_move is None:
            return []
        hand = self.hands[self.to_move]
        if self.phase == "extend":
            return ["finish", "extend"]
        if self.phase == "draw":
            return ["draw", "take"]
        if self.phase == "respond":
            safety = SAFETY_FOR[self._attack[1]]
            return [f"coup_fourre {safety}", "pass"] if safety in hand else ["pass"]
        return turn_moves(hand, self.cars, self._side(self.to_move), self.rules, self.goal)

    def play(self, move: str) -> "State":
        """Return the state after a move. Raises `IllegalMoveError` if it is not among the legal ones."""
        kind, card, target = split_move(str(move) if hasattr(move, "kind") else move)
        text, seat = move_text(kind, card, target), self.to_move
        if seat is None or text not in self.legal_moves():
            raise IllegalMoveError(f"'{text}' is not legal here", code=Refusal.NOT_LISTED)
        state = copy.copy(self)
        state.history += ((seat, text),)
        state._note(seat, f"move {text}" if self.phase == "draw" else text)
        state.drawn = None
        if kind == "pass":
            state._ask_after(seat, self._side(seat))
        elif kind == "finish":
            state._win(seat)
        elif kind == "draw":
            state._draw_for_turn(seat)
        elif kind == "take":
            state._take_discard(seat)
        elif kind == "extend":
            state.goal, state.extended_by = 1000, self._side(seat)
            state._begin_turn(seat + 1)
        elif kind == "coup_fourre":
            state._make_coup(seat)
        else:
            state._take_turn(seat, kind, str(card), target)
        return state

    def _note(self, *words: object) -> None:
        self.events += (" ".join(map(str, words)),)

    def _side(self, seat: int) -> int:
        return seat % len(self.cars)

    def _has_arrived(self, side: int) -> bool:
        return bool(self.cars[side]["miles"] >= self.goal)

    def _unplayed(self) -> Cards:
        return tuple(chain(*self.hands, self.stock, self.discards))

    def _set_hand(self, seat: int, cards: Iterable[str]) -> None:
        self.hands = (*self.hands[:seat], in_order(cards), *self.hands[seat + 1 :])

    def _set_car(self, side: int, car: Car) -> None:
        self.cars = (*self.cars[:side], car, *self.cars[side + 1 :])

    def _give_up(self, seat: int, card: str) -> None:
        hand = list(self.hands[seat])
        hand.remove(card)
        self._set_hand(seat, hand)
        self._taken = tuple((Counter(self._taken) - Counter([(seat, card)])).elements())

    def _play_card(self, seat: int, card: str, target: int) -> None:
        self._give_up(seat, card)
        self._set_car(self._side(target), after_card(self.cars[self._side(target)], card, self.rules))
        if card not in SAFETIES:
            self.played = in_order([*self.played, card])

    def _take_turn(self, seat: int, kind: str, card: str, target: int | None) -> None:
        self._turns += 1
        side, cars_before = self._side(seat), self.cars
        if kind == "discard":
            self._give_up(seat, card)
            self.discards += (card,)
        else:
            self._play_card(seat, card, side if target is None else target)

        if self._has_arrived(side):
            if self.rules.extension and self.extended_by is None:
                self.phase = "extend"
            else:
                self._win(seat)
        elif target is not None and not self.rules.auto_safeties:
            self._attack = (seat, card, cars_before[target])
            self._ask_after(seat, target)
        else:
            self._begin_turn(seat if kind == "play" and card in SAFETIES else seat + 1)

    def _ask_after(self, seat: int, side: int) -> None:
        attacker, players = self._attack[0], self.rules.players
        seats = [(attacker + step) % players for step in range(players)]
        if waiting := [other for other in seats[seats.index(seat) + 1 :] if self._side(other) == side]:
            self.phase, self.to_move = "respond", waiting[0]
        else:
            self._begin_turn(attacker + 1)

    def _make_coup(self, seat: int) -> None:
        _, hazard, car = self._attack
        extra = self.rules.coup_miles - self.rules.safety_miles
        self._set_car(self._side(seat), car | {"coups": car["coups"] + 1, "miles": car["miles"] + extra})
        self._play_card(seat, SAFETY_FOR[hazard], seat)
        if self.rules.discard_cancelled:
            self.played = in_order((Counter(self.played) - Counter([hazard])).elements())
            self.discards += (hazard,)
        if self._has_arrived(self._side(seat)):
            return self._win(seat)
        self._draw(seat)
        return self._begin_turn(seat)

    def _take_discard(self, seat: int) -> None:
        self.discards, self.drawn, self.phase = self.discards[:-1], self.discards[-1], "play"
        self._set_hand(seat, [*self.hands[seat], self.drawn])
        self._taken += ((seat, self.drawn),)
        self._note(seat, "take", self.drawn)

    def _draw(self, seat: int) -> str | None:
        if not self.stock and self.rules.reshuffle and self.discards:
            self._note("reshuffle")
            generator = Generator(self._seed)
            self.stock, self.discards = tuple(generator.shuffled(self.discards)), ()
            self._seed = generator.state
        if not self.stock:
            return None
        card, self.stock = self.stock[0], self.stock[1:]
        self._set_hand(seat, [*self.hands[seat], card])
        self._note(seat, "draw", card)
        if self.rules.auto_safeties and card in SAFETIES:
            self._note(seat, "safety", card)
            self._play_card(seat, card, seat)
            return None if self._has_arrived(self._side(seat)) else self._draw(seat)
        return card

    def _begin_turn(self, first: int) -> None:
        rules = self.rules
        if rules.reshuffle and (self._turns >= rules.max_turns or not any(map(self._can_arrive, self.cars))):
            self._end(None, None)
        elif not (self.stock or rules.reshuffle or rules.play_out):
            self._run_out()
        elif rules.draw_discard and self.discards:
            self.phase, self.to_move = "draw", first % rules.players
        else:
            self._draw_for_turn(first)

    def _draw_for_turn(self, first: int) -> None:
        for step in range(self.rules.players):
            seat = (first + step) % self.rules.players
            self.drawn = self._draw(seat)
            if self._has_arrived(self._side(seat)):
                return self._win(seat)
            if self.hands[seat]:
                self.phase, self.to_move = "play", seat
                return None
        return self._run_out()

    def _can_arrive(self, car: Car) -> bool:
        mileage = Counter(int(card) for card in self._unplayed() if card in MILEAGE)
        mileage[200] = min(mileage[200], two_hundreds_allowed(self.rules) - car["two_hundreds"])
        if not self.rules.exact:
            worth = max(self.rules.safety_miles, self.rules.coup_miles)
            laid = sum(worth for card in self._unplayed() if card in SAFETIES)
            return bool(car["miles"] + sum(mileage.elements()) + laid >= self.goal)
        reached = {car["miles"]}
        for miles in mileage.elements():
            reached |= {total + miles for total in reached if total + miles <= self.goal}
        return self.goal in reached

    def _run_out(self) -> None:
        miles = [car["miles"] for car in self.cars]
        leader = miles.index(max(miles)) if self.rules.nearest_wins and miles.count(max(miles)) == 1 else None
        self._end(leader, leader)

    def _win(self, seat: int) -> None:
        self._end(self._side(seat), seat)

    def _end(self, winner: int | None, seat: int | None) -> None:
        self._note("end" if seat is None else f"{seat} end")
        self.phase, self.to_move, self.winner = "over", None, winner


def perft(state: State, depth: int) -> int:
    """Return how many sequences of exactly `depth` legal moves there are."""
    if whole_number("depth", depth, 0) == 0:
        return 1
    moves = state.legal_moves()
    return len(moves) if depth == 1 else sum(perft(state.play(move), depth - 1) for move in moves)
