"""The evaluator's three parts, and a line of play by them.

`benchmarks/milesolver/tune.py` learns the parts together. Run it again after any change to what they read.
"""

from ..rules.game cimport OVER, PLAYING, Position, apply_action
from ..rules.options cimport side_of
from ..vectors cimport PolicyWeights
from .critic cimport Critic, CriticWeights, Inputs, banked, estimate
from .inference cimport Inference
from .policy cimport Policy, policy_action

cdef enum:
    TO_THE_END = 0  # as a number of turns
    LONGEST_LINE = 2000  # moves; a simulated game that has stalled is judged as it stands

# A weights file is this struct, as little-endian 16-bit numbers, compressed by zlib.
cdef struct Weights:
    PolicyWeights policy
    Inference inference
    CriticWeights critic

cdef struct Networks:  # weights, as one code path uses them
    Policy policy
    Critic critic


cdef inline int look_ahead(Position* position, const Networks* networks, int seat, int turns) noexcept nogil:
    """Play by the policy until `seat` has its turn so many times, and give its return there, as the critic counts."""
    cdef Inputs inputs
    for _ in range(LONGEST_LINE):
        if position.phase == OVER:
            break
        if position.to_move == seat and position.phase == PLAYING:
            turns -= 1
            if turns == 0:
                return estimate(position, &networks.critic, &inputs)
        apply_action(position, policy_action(position, &networks.policy))
    return banked(position, side_of(&position.rules, seat))
