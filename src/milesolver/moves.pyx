"""`Move`, its passage to and from the core's actions, and why a move is refused."""

cimport cython
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.ref cimport Py_INCREF

from common.bits cimport count_bits, lowest_index, without_lowest
from common.returns cimport NOBODY

from .cards cimport card_at, name_of, read_card
from .cars cimport wrap_car
from .kernel.rules.actions cimport (
    ALREADY_HALTED, ALREADY_LIMITED, BAR_COUNT, COUP_FOURRE, DISCARDS, HAZARD_KINDS, NOTHING_TO_MEND, NOT_ROLLING,
    OVER_CAP, OVER_LIMIT, PASS, PAST_GOAL, PROTECTED, TURN_ACTIONS, Actions, Bar, barred, card_of, is_attack,
    numbered_action, target_of,
)
from .kernel.rules.car cimport PackedCar
from .kernel.rules.deck cimport (
    END_OF_LIMIT, FIRST_HAZARD, FIRST_REMEDY, KINDS, NO_CARD, ROLL, among, kinds_in, miles_of, safety_against,
)
from .kernel.rules.game cimport DRAWING, EXTENDING, OVER, PLAYING, RESPONDING, Position, legal_actions, mover_side
from .kernel.rules.options cimport MAX_SIDES, Options, side_of

from _cardkit.errors import IllegalMoveError
from _cardkit.wording import type_name
from milesolver._kinds import MoveKind, Phase, Refusal
from milesolver._text.notation import check_move, move_text, split_move
from milesolver._text.refusals import refusal

# In the order of `MoveKind`. From the coup fourre on, that is also the order of the actions.
cdef enum:
    PLAY_KIND, DISCARD_KIND, COUP_KIND, PASS_KIND, FINISH_KIND, EXTEND_KIND, DRAW_KIND, TAKE_KIND, MOVE_KINDS

cdef tuple KINDS_OF_MOVE = tuple(MoveKind)
cdef tuple PHASES = tuple(Phase)
cdef tuple PHASE_OF = (PLAYING, PLAYING, RESPONDING, RESPONDING, EXTENDING, EXTENDING, DRAWING, DRAWING)  # by kind
cdef dict CODES = {
    NOT_ROLLING: Refusal.NOT_ROLLING,
    PAST_GOAL: Refusal.PAST_GOAL,
    OVER_LIMIT: Refusal.OVER_LIMIT,
    OVER_CAP: Refusal.OVER_CAP,
    NOTHING_TO_MEND: Refusal.NOTHING_TO_MEND,
    PROTECTED: Refusal.PROTECTED,
    ALREADY_HALTED: Refusal.ALREADY_HALTED,
    ALREADY_LIMITED: Refusal.ALREADY_LIMITED,
}


@cython.final
@cython.no_gc
cdef class Move:
    """Move(kind, *, card=None, target=None)\n--\n
    One choice by one seat.

    A `play`, `discard` or `coup_fourre` has a `card`, and the play of a hazard has a `target`. `str(move)` is the text
    that `Move.parse` and `State.play` read. Raises `IllegalMoveError` if the parts do not suit the kind.

    >>> print(Move("play", card="Feu Rouge", target=1))
    play stop @1
    """

    def __cinit__(self, kind, *, card=None, target=None):
        self._card = NO_CARD if card is None else read_card(card)
        kind, target = check_move(kind, None if card is None else name_of(self._card), target)
        self._kind = KINDS_OF_MOVE.index(kind)
        self._target = NOBODY if target is None else target

    @staticmethod
    def parse(text):
        """Return the move written as `KIND [CARD] [@TARGET]`, such as `play stop @1`."""
        if type(text) is str and text in BY_TEXT:
            return BY_TEXT[text]
        kind, card, target = split_move(text)
        return Move(kind, card=card, target=target)

    @property
    def kind(self):
        """What the move does, as a `MoveKind`."""
        return KINDS_OF_MOVE[self._kind]

    @property
    def card(self):
        """The card of a `play`, `discard` or `coup_fourre`, or None."""
        return card_at(self._card)

    @property
    def target(self):
        """The side that a hazard is played on, or None."""
        return None if self._target == NOBODY else self._target

    def to_dict(self):
        """Return the move's `text` and its parts, as plain values."""
        from milesolver._text.dicts import move_dict

        return move_dict(self)

    def __str__(self):
        return TEXTS[_code(self._kind, self._card, self._target)]

    def __repr__(self):
        return f"Move.parse({str(self)!r})"

    def __format__(self, spec):
        return format(str(self), spec)

    def __eq__(self, other):
        return hash(self) == hash(other) if isinstance(other, Move) else NotImplemented

    def __hash__(self):
        return _code(self._kind, self._card, self._target)

    def __reduce__(self):
        return _parse, (str(self),)


def _parse(text):
    return Move.parse(text)


cdef inline int _code(int kind, int card, int target) noexcept nogil:
    return (kind * (KINDS + 1) + card + 1) * (MAX_SIDES + 1) + target + 1


# There are few moves, so each is made once. These lists are indexed by `_code`.
cdef list MOVES = [None] * _code(MOVE_KINDS, NO_CARD, NOBODY)
cdef list TEXTS = list(MOVES)
cdef dict BY_TEXT = {}


cdef void _make_moves():
    for kind in KINDS_OF_MOVE:
        for card in [None] + [name_of(index) for index in range(KINDS)]:
            for target in (None, *range(MAX_SIDES)):
                try:
                    move = Move(kind, card=card, target=target)
                except IllegalMoveError:
                    continue
                TEXTS[hash(move)] = move_text(kind, card, target)
                MOVES[hash(move)] = BY_TEXT[str(move)] = move


_make_moves()


cdef Move read_move(object move):
    if isinstance(move, Move):
        return <Move>move
    if not isinstance(move, str):
        raise TypeError(f"a move must be a Move or text, not {type_name(move)}")
    return Move.parse(move)


cdef inline int _code_of(const Position* position, int action) noexcept nogil:
    if action >= PASS:
        return _code(action - PASS + PASS_KIND, NO_CARD, NOBODY)
    if action == COUP_FOURRE:
        return _code(COUP_KIND, safety_against(position.hazard), NOBODY)
    if is_attack(action):
        return _code(PLAY_KIND, card_of(action), target_of(&position.rules, mover_side(position), action))
    return _code(DISCARD_KIND if action >= DISCARDS else PLAY_KIND, card_of(action), NOBODY)


cdef Move move_of(const Position* position, int action):
    """The move that an action means for the seat to move."""
    return <Move>MOVES[_code_of(position, action)]


def turn_moves():
    """The move of each column of a batch's mask, for side 0 of four."""
    cdef Position position
    cdef int action
    position.to_move, position.rules.sides = 0, MAX_SIDES
    return tuple([move_of(&position, numbered_action(action, TURN_ACTIONS)) for action in range(TURN_ACTIONS)])


cdef list list_moves(const Position* position):
    cdef Actions actions = legal_actions(position)
    cdef int place, count = count_bits(actions)
    cdef list moves = PyList_New(count)
    for place in range(count):
        move = MOVES[_code_of(position, lowest_index(actions))]
        Py_INCREF(move)
        PyList_SET_ITEM(moves, place, move)
        actions = without_lowest(actions)
    return moves


cdef int action_of(const Options* rules, int side, Move move) noexcept:
    """The action that a side's move stands for, if it is legal."""
    if move._kind >= COUP_KIND:
        return move._kind - COUP_KIND + COUP_FOURRE
    if move._kind == DISCARD_KIND:
        return DISCARDS + move._card
    if move._target == NOBODY:
        return move._card
    return move._card + HAZARD_KINDS * min(max(side_of(rules, move._target + rules.sides - side) - 1, 0), MAX_SIDES - 2)


cdef int legal_action(const Position* position, Move move) except -1:
    """The action of a legal move. Any other is refused with the reason."""
    cdef int action = action_of(&position.rules, mover_side(position), move)
    if (legal_actions(position) >> action & 1
            and _code_of(position, action) == _code(move._kind, move._card, move._target)):
        return action
    raise _refusal(position, move)


cdef object _refusal(const Position* position, Move move):
    if position.phase == OVER:
        return refusal(Refusal.GAME_OVER, None, None)
    if position.phase != PHASE_OF[move._kind]:
        facts = dict(phase=PHASES[position.phase], kind=move.kind, hazard=card_at(position.hazard), goal=position.goal)
        return refusal(Refusal.WRONG_PHASE, None, None, **facts)
    if position.phase == RESPONDING and move._card != safety_against(position.hazard):
        return refusal(Refusal.WRONG_SAFETY, move.card, None, hazard=card_at(position.hazard))
    if not among(move._card, kinds_in(position.hands[position.to_move])):
        return refusal(Refusal.NOT_IN_HAND, move.card, None)
    if move._target == mover_side(position):
        return refusal(Refusal.OWN_SIDE, move.card, move.target)
    if move._target >= position.rules.sides:
        return refusal(Refusal.NO_SUCH_SIDE, move.card, move.target)
    return _bar_refusal(position, move)


cdef object _bar_refusal(const Position* position, Move move):
    cdef const PackedCar* car = &position.cars[mover_side(position) if move._target == NOBODY else move._target]
    cdef int bar = 0, card = move._card
    while bar < BAR_COUNT - 1 and not among(card, barred(<Bar>bar, &position.rules, position.goal, car)):
        bar += 1
    code, facts = CODES[bar], {"status": wrap_car(car).status}
    if bar == PAST_GOAL:
        facts.update(miles=car.miles + miles_of(card), goal=position.goal)
    elif bar == OVER_LIMIT or bar == OVER_CAP:
        facts.update(limit=position.rules.speed_limit, cap=position.rules.max_two_hundreds)
    elif bar == NOTHING_TO_MEND:
        code = Refusal.NOT_STOPPED if card == ROLL else Refusal.NOT_LIMITED if card == END_OF_LIMIT else code
        facts.update(hazard=card_at(card - FIRST_REMEDY + FIRST_HAZARD))
    elif bar == PROTECTED:
        facts.update(safety=card_at(safety_against(card)))
    return refusal(code, move.card, move.target, **facts)
