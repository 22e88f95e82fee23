"""Encoding 1 at work: `Draft` for one view, and `Games` for thousands of games."""

from .cards cimport new_cards
from .kernel.encoding cimport GIVES, Episode, closed_move, meld_of_action
from .kernel.tables cimport Table
from .moves cimport new_move
from .positions cimport blank_position
from .state cimport View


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


def action_names(rules):
    """What each action does. A target is counted in seats on from the mover's."""
    cdef Episode episode
    cdef int action
    episode.position, episode.laid = blank_position(rules), Table(0, 0)
    names = [f"meld {new_cards(meld_of_action(action))}" for action in range(GIVES)]
    for action in range(GIVES, action_count(&episode)):
        names.append(str(move_closed_by(&episode, action)).replace("@", "@+"))
    return tuple(names)


include "common/environment.pxi"
