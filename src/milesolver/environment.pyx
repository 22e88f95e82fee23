"""Many games at once: encoding 1 at work in `Draft` and `Games`, and the loops of `batch.States`."""

from libc.stdint cimport int16_t
from libc.string cimport memcpy

from common.bits cimport bit, lowest_index
from common.chance cimport Generator

from .cars cimport read_rules
from .kernel.bots.levels cimport level_action
from .kernel.bots.policy cimport Policy
from .kernel.rules.actions cimport DRAW_STOCK, HAZARD_KINDS, numbered_action, public_actions
from .kernel.rules.deck cimport KINDS, Hand, count_in
from .kernel.rules.encoding cimport Episode, Scratch
from .kernel.rules.game cimport Position, apply_action
from .moves cimport legal_action, move_of, read_move
from .positions cimport set_series
from .simulation cimport Evaluator
from .state cimport State, View, new_state

from milesolver._core.moves import turn_moves
from milesolver._kinds import MoveKind, Refusal  # no-cython-lint: the included file uses Refusal
from milesolver._weights import evaluator

ctypedef int16_t Held
HELD_TYPE, HELD_SHAPE = "int16", (KINDS,)  # a hand is its count of each card

cdef struct Opponent:
    const Policy* policy
    int level


cdef int set_rules(Episode* episode, object rules) except -1:
    return read_rules(rules, &episode.position.rules)


cdef int set_view(Episode* episode, object view) except -1:
    """Returns the view's seat."""
    if type(view) is not View:
        raise TypeError(f"expected a milesolver.View, not {type(view).__module__}.{type(view).__name__}")
    episode.position = (<View>view).position
    return view.seat


cdef object move_closed_by(const Episode* episode, int action):
    return move_of(&episode.position, numbered_action(action, DRAW_STOCK))


cdef list actions_making(const Episode* episode, object move):
    return [lowest_index(public_actions(bit(legal_action(&episode.position, read_move(move))), DRAW_STOCK))]


cdef object set_opponent(Opponent* opponent, int level, object rules):
    """Returns what the opponent points into, for the caller to keep."""
    cdef Evaluator taught = evaluator(rules)
    opponent[0] = Opponent(&taught.networks.policy, level)
    return taught


cdef inline void play_opponent(
    Episode* episode, const Opponent* opponent, Generator* generator, Scratch* scratch
) noexcept nogil:
    apply_action(&episode.position, level_action(&episode.position, opponent.policy, opponent.level, generator))


cdef inline void write_hand(Hand hand, Held* cells) noexcept:
    cdef int card
    for card in range(KINDS):
        cells[card] = count_in(hand, card)


cdef int set_state(Position* position, State state) except -1:
    position[0] = state.position
    return set_series(position, None)


cdef object state_of(const Position* position, object rules):
    cdef State state = new_state(rules, None, None)
    state.position = position[0]
    return state


cdef inline int play_checked(Position* position, object move) except -1:
    apply_action(position, legal_action(position, read_move(move)))
    return 0


def action_names():
    """What each action of any rules does. A target is counted in sides on from the mover's."""
    turns, others = [str(move).replace("@", "@+") for move in turn_moves()], [kind.value for kind in MoveKind][2:]
    usual = len(turns) - HAZARD_KINDS
    return (*turns[:usual], *others[:4], *turns[usual:], *others[4:])


def widened(bytes block not None, rules):
    """Rows of layout 1, which had three cars, as today's."""
    cdef Position position
    cdef const char* row
    cdef list rows = []
    memset(&position, 0, sizeof(position))
    read_rules(rules, &position.rules)
    for start in range(0, len(block) - 415, 416):
        row = <const char*>block + <Py_ssize_t>start
        memcpy(&position, row, 72)  # the hands and the cars
        memcpy(&position.generator, row + 72, 320)  # up to the options
        rows.append((<char*>&position)[:sizeof(position)])
    return b"".join(rows)


include "common/environment.pxi"
include "common/states.pxi"
