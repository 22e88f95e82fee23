"""Encoding 1 at work: `Draft` for one view, and `Games` for thousands of games."""

from common.chance cimport Generator

from .cars cimport read_rules
from .kernel.bots.levels cimport level_action
from .kernel.bots.policy cimport Policy
from .kernel.rules.encoding cimport Episode, Scratch
from .kernel.rules.game cimport apply_action
from .moves cimport legal_action, move_of, read_move
from .simulation cimport Evaluator
from .state cimport View

from milesolver._core.moves import turn_moves
from milesolver._kinds import MoveKind, Refusal  # no-cython-lint: the included file uses Refusal
from milesolver._weights import evaluator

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
    return move_of(&episode.position, action)


cdef list actions_making(const Episode* episode, object move):
    return [legal_action(&episode.position, read_move(move))]


cdef object set_opponent(Opponent* opponent, int level, object rules):
    """Returns what the opponent points into, for the caller to keep."""
    cdef Evaluator taught = evaluator(rules)
    opponent[0] = Opponent(&taught.weights.policy, level)
    return taught


cdef inline void play_opponent(
    Episode* episode, const Opponent* opponent, Generator* generator, Scratch* scratch
) noexcept nogil:
    apply_action(&episode.position, level_action(&episode.position, opponent.policy, opponent.level, generator))


def action_names():
    """What each action does. A target is counted in sides on from the mover's."""
    return tuple([str(move).replace("@", "@+") for move in turn_moves()] + [kind.value for kind in MoveKind][2:])


include "common/environment.pxi"
