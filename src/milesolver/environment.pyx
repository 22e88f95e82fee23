"""Encoding 1 at work: `Draft` for one view, and `Games` for thousands of games."""

from common.bits cimport count_bits, nth_index
from common.chance cimport Generator, below

from .cars cimport read_rules
from .kernel.actions cimport Actions
from .kernel.encoding cimport Episode, Scratch
from .kernel.game cimport apply_action, legal_actions
from .moves cimport legal_action, move_of, read_move
from .state cimport View

from milesolver._core.moves import turn_moves
from milesolver._kinds import MoveKind, Refusal

cdef struct Opponent:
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
    return move_of(&episode.position, action)


cdef list actions_making(const Episode* episode, object move):
    return [legal_action(&episode.position, read_move(move))]


cdef int set_opponent(Opponent* opponent, object level, object rules) except -1:
    if level != "random":
        raise ValueError(f"{level} cannot play inside the step")
    return 0


cdef inline void play_opponent(
    Episode* episode, const Opponent* opponent, Generator* generator, Scratch* scratch
) noexcept nogil:
    cdef Actions actions = legal_actions(&episode.position)
    cdef int count = count_bits(actions)
    apply_action(&episode.position, nth_index(actions, below(generator, count) if count > 1 else 0))


def action_names():
    """What each action does. A target is counted in sides on from the mover's."""
    return tuple([str(move).replace("@", "@+") for move in turn_moves()] + [kind.value for kind in MoveKind][2:])


include "common/environment.pxi"
