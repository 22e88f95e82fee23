"""The critic: a small network that estimates the mover's return with every hand known, and the stock's order not.

Each input is one row of the first layer, so that layer is a sum of about fifty rows. Two layers of rectified units
follow, as `common/network.h` has them.
"""

from libc.stdint cimport int16_t, int64_t, uint8_t

from common.bits cimport lowest_index, without_lowest
from common.network cimport OUTPUTS, SECOND_UNITS, Layers, lay_out, run_plainly

from ..rules.actions cimport playable_by, playable_on
from ..rules.car cimport HALTS, LIMITED, PackedCar
from ..rules.deck cimport FIRST_REMEDY, KINDS, ROLL, Cards, Hand, among, count_in, kinds_in, miles_of
from ..rules.game cimport Position, mover_side, reaches, side_return, top_discard
from ..rules.options cimport rival_of, side_of
from ..vectors cimport WIDE, Vectors
from .policy cimport lead_level, road_level
from .prospects cimport dead_cards, is_of_2014, leading_rival, may_extend, miles_left, miles_to_drive

cdef enum:
    UNIT_BITS = 10  # a unit's 1.0 is 1 << UNIT_BITS, and so is a row's
    LINK_BITS = 9  # the same for the weights of the later layers
    WHOLE = 2000  # the number for a win or, where hands are scored, for a thousand points

# Where each group of inputs starts. Hands have a block each for the mover, the partner, the next side and the side
# after it. Cars have a block for each side, from the mover's.
cdef enum:
    HELD = 0  # 12 * card + 3 * (copies - 1, up to 3) + waiting, playable or dead
    SHORTFALL = 228  # the road that the hand cannot cover, and at 16 that it can finish
    READINESS = 245  # rolling, or how the hand can get the car going
    HAND_INPUTS = 250

cdef enum:
    ROAD = 0  # in steps of 25 miles, up to 1000
    TROUBLES = 41  # 2 * the halt + limited
    LAID = 53  # the set of safeties
    RECORD = 69  # 200s played, up to 2, + 3 if it has moved, + 6 if it extended
    CAR_INPUTS = 81

cdef enum:
    CARS = 4 * HAND_INPUTS
    TO_COME = CARS + 3 * CAR_INPUTS  # 5 * card + how many are still to be drawn
    STOCK = TO_COME + 5 * KINDS
    TABLE = STOCK + 32  # the players, and whether the trip may be extended or four play singly
    LAST_HAND = TABLE + 14  # these two are blocks for a fourth side
    LAST_CAR = LAST_HAND + HAND_INPUTS
    LEAD = LAST_CAR + CAR_INPUTS  # 3 * its level + how late it is; only under the rules of 2014
    TOP_DISCARD = LEAD + 48
    INPUTS = 1782  # TOP_DISCARD + KINDS
    MOST_INPUTS = 96  # of one position

cdef struct CriticWeights:
    int16_t rows[INPUTS][WIDE]
    int16_t links[SECOND_UNITS][WIDE]
    int16_t biases[SECOND_UNITS]
    int16_t outputs[SECOND_UNITS]

cdef struct Critic:
    const int16_t* rows
    const Layers* layers
    const Vectors* vectors

cdef struct Inputs:
    int count
    int16_t rows[MOST_INPUTS]


cdef inline void _note(Inputs* inputs, int row) noexcept nogil:
    inputs.rows[inputs.count] = row
    inputs.count += 1


cdef inline void _note_hand(const Position* position, int seat, int block, Inputs* inputs) noexcept nogil:
    cdef int card, side = side_of(&position.rules, seat), miles_held = 0
    cdef const PackedCar* car = &position.cars[side]
    cdef Hand hand = position.hands[seat]
    cdef int left = miles_to_drive(position, seat, hand), cap = position.rules.max_two_hundreds - car.two_hundreds
    cdef Cards held = kinds_in(hand), rest = held, dead = dead_cards(position, seat)
    cdef Cards playable = playable_by(&position.rules, position.goal, car) | playable_on(
        &position.rules, position.goal, &position.cars[leading_rival(position, side)]
    )
    cdef uint8_t mileage[FIRST_REMEDY]
    while rest:
        card, rest = lowest_index(rest), without_lowest(rest)
        _note(inputs, block + HELD + 12 * card + 3 * min(count_in(hand, card) - 1, 3) + (
            2 if among(card, dead) else 1 if among(card, playable) else 0
        ))
    for card in range(FIRST_REMEDY):
        mileage[card] = count_in(hand, card) * (not among(card, dead))
        miles_held += mileage[card] * miles_of(card)
    if miles_held >= left and reaches(&position.rules, left, mileage, cap):
        _note(inputs, block + SHORTFALL + 16)
    else:
        _note(inputs, block + SHORTFALL + road_level(max(left - miles_held, 0)))
    _note(inputs, block + READINESS + (
        1 + (held >> FIRST_REMEDY & car.troubles & HALTS != 0) + 2 * among(ROLL, held) if car.troubles & HALTS else 0
    ))


cdef inline void _note_car(const Position* position, int side, int block, Inputs* inputs) noexcept nogil:
    cdef const PackedCar* car = &position.cars[side]
    cdef int halt = 1 + lowest_index(car.troubles & HALTS) if car.troubles & HALTS else 0
    _note(inputs, block + ROAD + min(miles_left(position, side) // 25, 40))
    _note(inputs, block + TROUBLES + 2 * halt + (car.troubles & LIMITED != 0))
    _note(inputs, block + LAID + car.safeties)
    _note(inputs, block + RECORD + min(car.two_hundreds, 2) + 3 * (car.miles > 0) + 6 * (position.extended_by == side))


cdef inline void list_inputs(const Position* position, Inputs* inputs) noexcept nogil:
    cdef int seat, card, steps, block, count, own = mover_side(position), sides = position.rules.sides
    cdef bint comes_round = position.rules.reshuffle and not position.rules.draw_discard  # before most games end
    inputs.count = 0
    for seat in range(position.rules.players):
        steps = side_of(&position.rules, seat) - own
        steps += sides if steps < 0 else 0
        block = <int>HAND_INPUTS * (steps + (seat != position.to_move)) if steps < 3 else <int>LAST_HAND
        _note_hand(position, seat, block, inputs)
    for steps in range(sides):
        block = <int>(CARS + CAR_INPUTS * steps) if steps < 3 else <int>LAST_CAR
        _note_car(position, rival_of(&position.rules, own, steps), block, inputs)
    for card in range(KINDS):
        count = position.unplayed[card] if comes_round else position.hidden[card]
        for seat in range(position.rules.players):
            count -= count_in(position.hands[seat], card)
        if count:  # remedies and mileage are plentiful, so they count in twos
            _note(inputs, TO_COME + 5 * card + min((count + 1) // 2 if card <= ROLL else count, 5) - 1)
    count = position.stock_size
    _note(inputs, STOCK + (count if count < 10 else min(10 + (count - 10) // 4, 31)))
    _note(inputs, TABLE + 2 * position.rules.players + (may_extend(position) | position.rules.singly))
    if is_of_2014(&position.rules):
        _note(inputs, LEAD + 3 * lead_level(position, own) + (count < 20) + (count < 6))
    if position.rules.draw_discard and position.discard_count:
        _note(inputs, TOP_DISCARD + top_discard(position))


cdef inline int return_unit(const Position* position) noexcept nogil:
    """The number for a return of 1: a win or, where hands are scored, a point."""
    return WHOLE // 1000 if position.rules.scoring else WHOLE


cdef inline int banked(const Position* position, int side) noexcept nogil:
    """A side's return if the hand ended here, with `WHOLE` for its measure."""
    return <int>(side_return(position, side) * return_unit(position))


cdef inline Critic open_critic(const CriticWeights* weights, Layers* room, const Vectors* vectors) noexcept nogil:
    lay_out(room, vectors != NULL, WIDE, &weights.links[0][0], weights.biases, 1 << LINK_BITS, weights.outputs, 1)
    return Critic(&weights.rows[0][0], room, vectors)


cdef inline int estimate(const Position* position, const Critic* critic, Inputs* inputs) noexcept nogil:
    """The mover's expected return. Leaves the position's inputs in `inputs`."""
    cdef int64_t to_gain[OUTPUTS]
    list_inputs(position, inputs)
    if critic.vectors:
        critic.vectors.run_layers(critic.rows, inputs.rows, inputs.count, critic.layers, to_gain)
    else:
        run_plainly(WIDE, critic.rows, inputs.rows, inputs.count, critic.layers, to_gain)
    cdef int value = banked(position, mover_side(position)) + to_gain[0] * WHOLE // (1 << UNIT_BITS + 2 * LINK_BITS)
    return value if position.rules.scoring else max(-WHOLE, min(value, WHOLE))
