"""The game."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, TypeVar

from _cardkit.arguments import seed_or_entropy, whole_number
from _cardkit.chance import Generator
from _cardkit.errors import CardError, IllegalMoveError, PositionError
from cooncan._kinds import MoveKind, Phase, Refusal
from cooncan._rules import STANDARD, Rules, checked_rules
from cooncan._text.notation import split_move
from cooncan._text.refusals import malformed
from cooncan.reference._cards import (
    DECK,
    Cards,
    Table,
    cards_of,
    fitting,
    ordered,
    read_card,
    read_cards,
    read_sequence,
    read_table,
    refuse_repeats,
    tables_from,
)

T = TypeVar("T")


@dataclass(frozen=True)
class _Move:
    kind: str
    melds: Table = ()
    card: str | None = None
    target: int | None = None

    def __str__(self) -> str:
        words = [self.kind, self.card, None if self.target is None else f"@{self.target}"]
        melds = " / ".join(map(" ".join, self.melds))
        return " ".join(filter(None, words)) + (melds and f": {melds}")


@dataclass(frozen=True, kw_only=True)
class State:
    """The twin of `cooncan.State`. Make one with `deal`, `from_cards` or `from_position`.

    `rules`, `hands`, `melds`, `stock`, `dead`, `phase`, `to_move`, `upcard`, `giver` and `history` mean what they do
    there, with cards and moves as text.
    """

    rules: Rules
    hands: tuple[Cards, ...]
    melds: tuple[Table, ...]
    stock: Cards
    dead: Cards
    phase: Phase
    to_move: int | None
    upcard: str | None = None
    giver: int | None = None
    history: tuple[tuple[int, str], ...] = field(default=(), compare=False)
    events: tuple[str, ...] = field(default=(), compare=False)
    """The text of each event."""
    _gifts: Cards = ()  # chosen, but not yet handed over

    @staticmethod
    def deal(seed: int | None = None, rules: Rules = STANDARD, *, hands: Any = None) -> "State":
        """Return the deal that the core makes from this seed."""
        given = [None] * checked_rules(rules).players if hands is None else _by_seat(hands, rules)
        given = [None if hand is None else read_cards(hand) for hand in given]
        named = cards_of(filter(None, given))
        deck = iter(Generator(seed_or_entropy(seed)).shuffled(card for card in DECK if card not in named))
        hands = [list(islice(deck, rules.hand_size)) if hand is None else hand for hand in given]
        return State.from_cards(hands, list(deck), rules)

    @staticmethod
    def from_cards(hands: Any, stock: Any, rules: Rules = STANDARD, *, dead: Any = None) -> "State":
        """Return the opening of a deal, with `hands` by seat and `stock` in drawing order."""
        state = State._build(hands, None, None, stock, dead, Phase.EXCHANGE, 0, None, rules)
        _require(bool(state.stock), "the deal must leave a stock")
        for seat, hand in enumerate(state.hands):
            state = state._noting(seat, "deal", *hand)
        state = state._noting("dead", *state.dead) if state.dead else state
        return state if rules.exchange else state._turn_card(0)

    @staticmethod
    def from_position(
        *, hands: Any, melds: Any, upcard: Any, stock: Any, dead: Any, phase: str, to_move: int | None,
        giver: int | None = None, rules: Rules = STANDARD,
    ) -> "State":  # fmt: skip
        """Return any position but the middle of an exchange. All 40 cards must be named."""
        last_seat = checked_rules(rules).players - 1
        if not isinstance(phase, str):
            raise TypeError(f"phase must be text, not {type(phase).__name__}")
        _require(phase.strip().lower() in tuple(Phase), f"there is no phase {phase!r}")
        phase = Phase(phase.strip().lower())
        _require((upcard is None) == (phase in ("exchange", "over")), f"upcard cannot be {upcard} in phase {phase}")
        _require((to_move is None) == (phase == "over"), f"to_move cannot be {to_move} in phase {phase}")
        _require(giver is None or phase == "offered", f"there is no giver in phase {phase}")
        if to_move is not None:
            to_move = whole_number("to_move", to_move, 0, last_seat, error=PositionError)
            if phase == "offered":
                giver = (to_move - 1) % rules.players if giver is None else giver
                giver = whole_number("giver", giver, 0, last_seat, error=PositionError)
                _require(giver != to_move, "a seat cannot be offered its own card")
        state = State._build(hands, melds, upcard, stock, dead, phase, to_move, giver, rules)
        if phase == "forced":
            _require(state.upcard in fitting(state.melds[state._mover]), "a forced card must fit the mover's table")
        if phase == "exchange":
            _require(rules.exchange, "these rules have no exchange")
            _require(to_move == 0, "from_position cannot build the middle of an exchange")
            _require(not any(state.melds) and bool(state.stock), "the exchange comes first")
        if phase == "over":
            _require(state.winner is not None or not state.stock, "the deal is not over")
        return state

    @staticmethod
    def _build(
        hands: Any, melds: Any, upcard: Any, stock: Any, dead: Any, phase: Phase, to_move: int | None,
        giver: int | None, rules: Rules,
    ) -> "State":  # fmt: skip
        state = State(
            rules=checked_rules(rules),
            hands=tuple(map(read_cards, _by_seat(hands, rules))),
            melds=((),) * rules.players if melds is None else tuple(map(read_table, _by_seat(melds, rules))),
            upcard=None if upcard is None else read_card(upcard),
            stock=read_sequence(stock),
            dead=() if dead is None else read_cards(dead),
            phase=phase,
            to_move=to_move,
            giver=giver,
        )
        groups = [*state.hands, *map(cards_of, state.melds), state.stock, state.dead, {state.upcard or ""} - {""}]
        refuse_repeats(*groups)
        for seat, hand in enumerate(state.hands):
            size = len(hand) + len(cards_of(state.melds[seat]))
            has_won = phase == "over" and seat == state.winner and not hand
            _require(size == rules.hand_size + has_won, f"seat {seat}'s hand and melds must total {rules.hand_size}")
        _require(cards_of(groups) == set(DECK), "all 40 cards must be named")
        return state

    @property
    def is_over(self) -> bool:
        """Whether the deal has ended."""
        return self.phase == "over"

    @property
    def winner(self) -> int | None:
        """The seat that went out, or None if none has."""
        return next((s for s, table in enumerate(self.melds) if len(cards_of(table)) > self.rules.hand_size), None)

    @property
    def returns(self) -> tuple[float, ...]:
        """Each seat's return: 1 for the winner, with the others sharing -1. All 0 while nobody has won."""
        if self.winner is None:
            return (0.0,) * self.rules.players
        return tuple(1.0 if seat == self.winner else -1 / (self.rules.players - 1) for seat in range(len(self.hands)))

    def legal_moves(self) -> list[str]:
        """Return the text of each of the mover's choices, in the core's order."""
        return [str(move) for move in sorted(self._moves(), key=lambda move: list(MoveKind).index(MoveKind(move.kind)))]

    def play(self, move: Any) -> "State":
        """Return the state after a move. Raises `IllegalMoveError` if it is not among the legal ones."""
        kind, card, target, melds = split_move(str(move) if hasattr(move, "kind") else move)
        try:
            table = read_table(melds)
        except CardError as error:
            raise malformed(str(error)) from None
        except PositionError as error:
            raise IllegalMoveError(str(error), code=Refusal.BAD_MELDS) from None
        if kind == "pass" and not table and not self.is_over:
            table = self.melds[self._mover]
        wanted = _Move(kind, table, None if card is None else DECK[card], target)
        if wanted not in self._moves():
            raise IllegalMoveError(f"'{wanted}' is not a legal move here", code=Refusal.NOT_LISTED)
        return replace(
            self._noting(self._mover, wanted)._after(wanted), history=(*self.history, (self._mover, str(wanted)))
        )

    @property
    def _mover(self) -> int:
        assert self.to_move is not None
        return self.to_move

    def _noting(self, *words: object) -> "State":
        return replace(self, events=(*self.events, " ".join(map(str, words))))

    def _next(self, seat: int) -> int:
        return (seat + 1) % self.rules.players

    def _moves(self) -> Iterator[_Move]:
        if self.phase == "exchange":
            yield from (_Move("give", card=card) for card in self.hands[self._mover])
        if self.upcard is None:
            return
        hand, laid = set(self.hands[self._mover]), cards_of(self.melds[self._mover])
        fits = {seat: fitting(table) for seat, table in enumerate(self.melds) if seat != self._mover}
        for table in tables_from(hand | laid | {self.upcard}, laid | {self.upcard}):
            left = ordered(hand - cards_of(table))
            if not left:
                yield _Move("out", table)
            yield from (_Move("discard", table, card) for card in left)
            if self.phase != "forced":
                yield from (_Move("hit", table, card, seat) for seat in fits for card in left if card in fits[seat])
        if self.phase == "drawn":
            yield from (_Move("pass", table) for table in tables_from(hand | laid, laid))
        if self.phase == "offered" or (self.phase == "drawn" and self.rules.force_drawn):
            yield from (_Move("force", target=seat) for seat in fits if self.upcard in fits[seat])
        if self.phase == "offered":
            yield _Move("decline")

    def _after(self, move: _Move) -> "State":
        state, mover, card = self, self._mover, move.card or self.upcard
        assert card is not None
        if move.kind in ("discard", "hit", "out", "pass"):
            hand = ordered(set(self.hands[mover]) - cards_of(move.melds) - {card})
            state = replace(self, hands=_put(self.hands, mover, hand), melds=_put(self.melds, mover, move.melds))
        match move.kind:
            case "give":
                return self._give(card)
            case "discard" | "pass":
                return replace(state, phase=Phase.OFFERED, to_move=self._next(mover), upcard=card, giver=mover)
            case "hit" | "force":
                return replace(state, phase=Phase.FORCED, to_move=move.target, upcard=card, giver=None)
            case "out":
                return state._end()
            case _ if self._next(mover) != self.giver:
                return replace(self, to_move=self._next(mover))
        return replace(self._noting("dead", card), dead=ordered([*self.dead, card]))._turn_card(
            self._next(self._next(mover))
        )

    def _give(self, card: str) -> "State":
        gifts = (*self._gifts, card)
        if len(gifts) < self.rules.players:
            return replace(self, _gifts=gifts, to_move=len(gifts))
        hands = tuple(ordered({*hand, gifts[seat - 1]} - {gifts[seat]}) for seat, hand in enumerate(self.hands))
        state = replace(self, _gifts=(), hands=hands)
        for seat in range(self.rules.players):
            state = state._noting(seat, "receive", gifts[seat - 1])
        return state._turn_card(0)

    def _turn_card(self, seat: int) -> "State":
        if not self.stock:
            return self._end()
        state = self._noting(seat, "turn", self.stock[0])
        return replace(state, phase=Phase.DRAWN, to_move=seat, upcard=self.stock[0], stock=self.stock[1:], giver=None)

    def _end(self) -> "State":
        state = self._noting("end") if self.winner is None else self._noting(self.winner, "end")
        return replace(state, phase=Phase.OVER, to_move=None, upcard=None, giver=None)


def perft(state: State, depth: int) -> int:
    """Return how many sequences of exactly `depth` legal moves there are."""
    if whole_number("depth", depth, 0, 500) == 0:
        return 1
    return sum(perft(state._after(move), depth - 1) for move in state._moves())


def _require(condition: bool, complaint: str) -> None:
    if not condition:
        raise PositionError(complaint)


def _by_seat(values: Iterable[Any], rules: Rules) -> list[Any]:
    if isinstance(values, str | bytes | dict | set | frozenset):
        raise TypeError(f"expected a list with one entry for each seat, not {type(values).__name__}")
    entries = list(values)
    _require(len(entries) == rules.players, f"expected one entry for each of the {rules.players} seats")
    return entries


def _put(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return *values[:seat], value, *values[seat + 1 :]
