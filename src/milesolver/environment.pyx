"""Encoding 1 at work: `Draft` for one view, and `Games` for thousands of games."""

from .cars cimport read_rules
from .encoding cimport Episode
from .moves cimport move_of
from .view cimport View


cdef int set_rules(Episode* episode, object rules) except -1:
    return read_rules(rules, &episode.game.rules)


cdef int set_view(Episode* episode, object view) except -1:
    """Returns the view's seat."""
    if type(view) is not View:
        raise TypeError(f"expected a milesolver.View, not {type(view).__module__}.{type(view).__name__}")
    episode.game = (<View>view).game
    return view.seat


cdef object move_closed_by(const Episode* episode, int action):
    return move_of(&episode.game, action)


include "common/environment.pxi"
