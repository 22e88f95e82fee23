"""Encoding 1 at work: `Draft` for one view, and `Games` for thousands of games."""

from .cars cimport read_rules
from .kernel.encoding cimport Episode
from .moves cimport move_of
from .state cimport View

from milesolver._core.moves import turn_moves
from milesolver._kinds import MoveKind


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


def action_names():
    """What each action does. A target is counted in sides on from the mover's."""
    return tuple([str(move).replace("@", "@+") for move in turn_moves()] + [kind.value for kind in MoveKind][2:])


include "common/environment.pxi"
