"""The nineteen kinds of card, and a hand in one word."""

from libc.stdint cimport uint32_t, uint64_t

from common.bits cimport count_bits

# A remedy, its safety and its hazard lie the same distance into their groups. That distance is the `Trouble`.
cdef enum:
    MILES_25, MILES_50, MILES_75, MILES_100, MILES_200
    GAS, SPARE_TIRE, REPAIRS, END_OF_LIMIT, ROLL
    EXTRA_TANK, PUNCTURE_PROOF, DRIVING_ACE, RIGHT_OF_WAY
    OUT_OF_GAS, FLAT_TIRE, ACCIDENT, SPEED_LIMIT, STOP
    KINDS

cdef enum:
    NO_CARD = -1
    FIRST_REMEDY = 5
    FIRST_SAFETY = 10
    FIRST_HAZARD = 14
    DECK_SIZE = 106
    DECK_MILES = 3500
    HAND_SIZE = 6  # before the draw

ctypedef uint32_t Cards  # a set of kinds: bit `card`

cdef enum:
    MILEAGE = 0x1F
    REMEDIES = 0x1F << 5
    SAFETIES = 0xF << 10
    HAZARDS = 0x1F << 14
    ALL_KINDS = 0x7FFFF

# A count from 0 to 7 for each kind, sliced into planes: bit `card` holds its ones, bit `21 + card` its twos and
# bit `42 + card` its fours. The kinds held are then the union of the planes.
ctypedef uint64_t Hand


cdef inline Cards only(int card) noexcept nogil:
    return (<Cards>1) << card


cdef inline bint among(int card, Cards cards) noexcept nogil:
    return cards >> card & 1


cdef inline int miles_of(int card) noexcept nogil:
    """What a mileage card is worth."""
    return 25 * (0x84321 >> 4 * card & 0xF)


cdef inline Cards mileage_up_to(int miles) noexcept nogil:
    return only((miles >= 25) + (miles >= 50) + (miles >= 75) + (miles >= 100) + (miles >= 200)) - 1


cdef inline int safety_against(int hazard) noexcept nogil:
    return RIGHT_OF_WAY if hazard == STOP else hazard - FIRST_HAZARD + FIRST_SAFETY


cdef inline int copies(int card, bint short_deck) noexcept nogil:
    """How many of a card the deck has: a hex digit each, from the right."""
    if card >= FIRST_HAZARD:
        return (0x54333 >> 4 * (card - FIRST_HAZARD) & 0xF) - short_deck
    return 0x1111E66664CAAAULL >> 4 * card & 0xF


cdef inline Hand _lane(int card) noexcept nogil:
    return (<Hand>0x40000200001ULL) << card


cdef inline Cards kinds_in(Hand hand) noexcept nogil:
    return (hand | hand >> 21 | hand >> 42) & ALL_KINDS


cdef inline int count_in(Hand hand, int card) noexcept nogil:
    cdef Hand lane = hand >> card & _lane(0)
    return (lane | lane >> 20 | lane >> 40) & 7


cdef inline Hand keeping(Hand hand, Cards kinds) noexcept nogil:
    return hand & _lane(0) * kinds


cdef inline int count_among(Hand hand, Cards kinds) noexcept nogil:
    return count_bits(hand & kinds) + 2 * count_bits(hand >> 21 & kinds) + 4 * count_bits(hand >> 42 & kinds)


cdef inline Hand with_card(Hand hand, int card) noexcept nogil:
    """The hand with one more of a card. Ones fill the gaps between its bits, so that a carry crosses them."""
    cdef Hand lane = _lane(card)
    return hand & ~lane | ((hand | ~lane) + only(card)) & lane


cdef inline Hand without_card(Hand hand, int card) noexcept nogil:
    cdef Hand lane = _lane(card)
    return hand & ~lane | ((hand & lane) - only(card)) & lane
