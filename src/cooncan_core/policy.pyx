"""`Policy`: a set of weights, and the moves that they choose."""

cimport cython

from common.chance cimport child_seed

from .game cimport OVER, Position, deal_cards, make_move
from .moves cimport Move, new_move
from .positions cimport blank_position
from .view cimport View


@cython.final
cdef class Policy:
    def __cinit__(self, weights):
        """The numbers of the `Weights` struct, in its order."""
        cdef int* numbers = <int*>&self.weights
        cdef int i, count = sizeof(Weights) // sizeof(int)
        if len(weights) != count or not all([abs(weight) < 1 << 15 for weight in weights]):
            raise ValueError(f"a policy takes {count} weights, each of 16 bits")
        for i in range(count):
            numbers[i] = weights[i]

    def choose(self, View view not None):
        if view.position.to_move != view.seat:
            raise ValueError("this seat is not to move")
        return new_move(greedy_play(&view.position, &self.weights))

    def worths(self, View view not None):
        """Of each legal move."""
        cdef list moves = view.legal_moves()
        if not moves:
            return {}
        cdef Outlook outlook = look(&view.position, &self.weights)
        return {move: play_worth(&outlook, (<Move>move).play) for move in moves}

    def margin(self, Policy other not None, rules, unsigned long long seed, int deals):
        """Wins less losses against `other`, with each deal played from each seat. For tuning."""
        cdef Position start = blank_position(rules), position
        cdef int deal, seat, margin = 0
        with nogil:
            for deal in range(deals):
                deal_cards(&start, child_seed(seed, deal))
                for seat in range(start.players):
                    position = start
                    while position.phase != OVER:
                        make_move(
                            &position,
                            greedy_play(&position, &self.weights if position.to_move == seat else &other.weights),
                        )
                    margin += 0 if position.winner < 0 else start.players - 1 if position.winner == seat else -1
        return margin
