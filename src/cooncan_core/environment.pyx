"""Many games at once: encoding 1 at work in `Draft` and `Games`, and the loops of `batch.States`."""

from libc.stdint cimport int64_t

from common.chance cimport Generator

from .cards cimport new_cards
from .kernel.bots.network cimport Network
from .kernel.rules.deck cimport Cards
from .kernel.rules.encoding cimport GIVES, Episode, Scratch, action_of_meld, closed_move, closing_action, meld_of_action
from .kernel.rules.game cimport Play, Position, make_move
from .kernel.rules.tables cimport Table, first_meld, has_meld, without_meld
from .moves cimport legal_move, new_move
from .positions cimport blank_position
from .simulation cimport Evaluator, choose_by_level
from .state cimport State, View, new_state

from cooncan._kinds import Refusal  # no-cython-lint: the included file uses Refusal
from cooncan._weights import evaluator

ctypedef int64_t Held
HELD_TYPE, HELD_SHAPE = "int64", ()  # a hand is its mask

cdef struct Opponent:
    const Network* network
    int level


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


cdef list actions_making(const Episode* episode, object move):
    cdef Play play = legal_move(&episode.position, move).play
    cdef Table table = play.table
    cdef Cards meld
    cdef list actions = [closing_action(&episode.position, play)]
    while table.cards:
        meld = first_meld(table)
        table = without_meld(table, meld)
        if not has_meld(episode.position.tables[episode.position.to_move], meld):
            actions.append(action_of_meld(meld))
    return sorted(actions)


cdef object set_opponent(Opponent* opponent, int level, object rules):
    """Returns what the opponent points into, for the caller to keep."""
    cdef Evaluator weights = evaluator()
    opponent[0] = Opponent(&weights.values, level)
    return weights


cdef inline void play_opponent(
    Episode* episode, const Opponent* opponent, Generator* generator, Scratch* scratch
) noexcept nogil:
    cdef Play play = choose_by_level(&episode.position, opponent.network, opponent.level, generator, scratch.moves)
    make_move(&episode.position, play)


cdef inline void write_hand(Cards hand, Held* cells) noexcept:
    cells[0] = hand


cdef int set_state(Position* position, State state) except -1:
    position[0] = state.position
    return 0


cdef object state_of(const Position* position, object rules):
    return new_state(position, rules, None)


cdef inline int play_checked(Position* position, object move) except -1:
    make_move(position, legal_move(position, move).play)
    return 0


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
include "common/states.pxi"
