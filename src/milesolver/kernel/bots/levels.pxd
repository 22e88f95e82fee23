"""The bots below `expert`. The weak ones are the policy with a person's faults, and read no more than it does."""

from common.bits cimport bit, count_bits, lowest_index, nth_index, without_lowest
from common.chance cimport Generator, below
from common.levels cimport BEGINNER, GREEDY, RANDOM

from ..rules.actions cimport COUP_FOURRE, DISCARDS, PASS, TAKE_DISCARD, Actions, is_attack
from ..rules.deck cimport SAFETIES, Cards
from ..rules.game cimport Position, legal_actions
from ..vectors cimport ONE, Menu
from .policy cimport Policy, policy_action, weigh_actions
from .prospects cimport dead_cards, sensible_actions

cdef struct Faults:
    int vagueness  # moves whose worths are closer than this get confused
    int missed_plays  # the percentage of chances to play on its own car that it overlooks
    int missed_attacks  # and of chances to play a hazard or a coup fourre, or to take a discard
    bint hasty  # lays a safety at once, with no thought of a coup fourre


cdef inline int faulty_action(
    const Position* position, const Policy* policy, Faults faults, Generator* generator
) noexcept nogil:
    cdef Cards dead = dead_cards(position, position.to_move)
    cdef Actions actions = sensible_actions(position, dead)
    cdef int index, action, missed, worth, best = lowest_index(actions), most = -(1 << 30)
    cdef Menu menu
    if actions == bit(COUP_FOURRE):
        return PASS if <int>below(generator, 100) < faults.missed_attacks else COUP_FOURRE
    if faults.hasty and actions & SAFETIES:
        return lowest_index(actions & SAFETIES)
    if without_lowest(actions):
        weigh_actions(position, policy, dead, actions, &menu)
        for index in range(menu.count):
            action = menu.choices[index].action
            missed = 0 if action >= DISCARDS else faults.missed_plays
            missed = faults.missed_attacks if is_attack(action) or action == TAKE_DISCARD else missed
            if not missed or <int>below(generator, 100) >= missed:
                worth = menu.choices[index].worth + <int>below(generator, faults.vagueness)
                if worth > most:
                    best, most = action, worth
    return best


cdef inline int level_action(
    const Position* position, const Policy* policy, int level, Generator* generator
) noexcept nogil:
    """A lone legal action draws nothing from the generator."""
    if level == GREEDY:
        return policy_action(position, policy)
    cdef Actions actions = legal_actions(position)
    if not without_lowest(actions):
        return lowest_index(actions)
    if level == RANDOM:
        return nth_index(actions, below(generator, count_bits(actions)))
    if level == BEGINNER:
        return faulty_action(position, policy, Faults(16 * ONE, 35, 75, True), generator)
    return faulty_action(position, policy, Faults(10 * ONE, 6, 25, False), generator)
