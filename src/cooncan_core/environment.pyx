"""Encoding 1 at work: `Draft` for one view, and `Games` for thousands of games."""

from .cards cimport new_cards
from .encoding cimport GIVES, Episode, closed_move, meld_of_action
from .moves cimport new_move
from .positions cimport blank_position
from .view cimport View


cdef int set_rules(Episode* episode, object rules) except -1:
    episode.position = blank_position(rules)
    return 0


cdef int set_view(Episode* episode, object view) except -1:
    """Returns the view's seat."""
    if type(view) is not View:
        raise TypeError(f"expected a cooncan.View, not {type(view).__module__}.{type(view).__name__}")
    episode.position = (<View>view).position
    return view.seat


cdef object move_closed_by(const Episode* episode, int action):
    return new_move(closed_move(episode, action))


def melds():
    """Every meld, in the order of their actions."""
    return [new_cards(meld_of_action(action)) for action in range(GIVES)]


include "common/environment.pxi"
