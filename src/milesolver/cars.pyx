"""`Car` and `score`, and the checks on cars and rules that come from users."""

cimport cython
from libc.string cimport memcmp, memcpy, memset

from common.bits cimport count_bits, lowest_index
from common.returns cimport NOBODY

from .cards cimport card_at, name_of, read_cards
from .kernel.rules.car cimport BREAKDOWNS, HALTS, LIMITED, STOPPED, PackedCar
from .kernel.rules.deck cimport DECK_MILES, FIRST_HAZARD, FIRST_SAFETY, KINDS, SAFETIES, among, copies, only
from .kernel.rules.faults cimport (
    AUTOMATIC_COUP, BEYOND_GOAL, GUARDED_HAZARD, ODD_MILES, SAFETIES_UNCOUNTED, TOO_FEW_MILES, TOO_MANY_200S,
    TOO_MANY_COUPS, Fault, car_fault, count_shown, driven_miles, give_way, rules_fault,
)
from .kernel.rules.options cimport EXTENDED_GOAL, MAX_SEATS, MAX_SIDES, Options, laid_at_once
from .kernel.rules.scoring cimport score_side

from _cardkit.arguments import flag, whole_number
from _cardkit.errors import PositionError
from _cardkit.wording import counted
from milesolver._kinds import Status
from milesolver._text.notation import listed, read_status
from milesolver._rules import checked_rules
from milesolver._score import Score

cdef dict HALT_OF = {
    Status.ROLLING: 0, Status.STOPPED: STOPPED, Status.OUT_OF_GAS: 1, Status.FLAT_TIRE: 2, Status.ACCIDENT: 4
}
cdef dict STATUS_OF = {halt: status for status, halt in HALT_OF.items()}
cdef int[2][KINDS] DECKS = [[copies(card, is_short) for card in range(KINDS)] for is_short in range(2)]


@cython.final
cdef class Car:
    """Car(miles=0, status='stopped', limited=False, safeties=(), two_hundreds=0, coups=0)\n--\n
    What lies in front of one side: its miles, its troubles and its safeties.

    Raises `PositionError` for a car that cannot be, except that `right_of_way` simply cancels a stop and a limit.

    >>> Car(300, "stopped", safeties="right of way")
    Car(miles=300, status='rolling', safeties=('right_of_way',))
    """

    def __cinit__(self, miles=0, status="stopped", limited=False, safeties=(), two_hundreds=0, coups=0):
        cdef PackedCar* car = &self.packed
        cdef int safety
        car.miles = whole_number("miles", miles, 0, DECK_MILES, error=PositionError)
        car.troubles = HALT_OF[read_status(status)] | (LIMITED if flag("limited", limited) else 0)
        car.two_hundreds = whole_number("two_hundreds", two_hundreds, 0, 4, error=PositionError)
        car.coups = whole_number("coups", coups, 0, 4, error=PositionError)
        for safety in read_cards(() if safeties is None else safeties):
            if not among(safety, SAFETIES):
                raise PositionError(f"{name_of(safety)} is not a safety")
            if among(safety - FIRST_SAFETY, car.safeties):
                raise PositionError(f"the car has {name_of(safety)} twice; the deck has one")
            car.safeties |= only(safety - FIRST_SAFETY)
        give_way(car)
        _refuse_car(car, car_fault(car))

    @property
    def miles(self):
        """The miles made so far, with any that the rules give for safeties."""
        return self.packed.miles

    @property
    def status(self):
        """The `Status` that says whether the car is rolling, and if not, why not."""
        return STATUS_OF[self.packed.troubles & HALTS]

    @property
    def limited(self):
        """Whether the car is under a speed limit."""
        return self.packed.troubles & LIMITED != 0

    @property
    def safeties(self):
        """The safeties laid, in card order."""
        cdef int place
        return tuple([card_at(FIRST_SAFETY + place) for place in range(4) if among(place, self.packed.safeties)])

    @property
    def two_hundreds(self):
        """How many of the car's mileage cards are 200s."""
        return self.packed.two_hundreds

    @property
    def coups(self):
        """How many of the safeties were laid as a coup fourré."""
        return self.packed.coups

    def to_dict(self):
        """Return the attributes as plain values."""
        from milesolver._text.dicts import car_dict

        return car_dict(self)

    def _fields(self):
        """The arguments that make this car, as plain values."""
        return {
            "miles": self.miles,
            "status": self.status.value,
            "limited": self.limited,
            "safeties": tuple(map(str, self.safeties)),
            "two_hundreds": self.two_hundreds,
            "coups": self.coups,
        }

    def __repr__(self):
        shown = [f"{name}={value!r}" for name, value in self._fields().items() if value or name == "miles"]
        return f"Car({', '.join(shown)})"

    def __eq__(self, other):
        if not isinstance(other, Car):
            return NotImplemented
        return memcmp(&self.packed, &(<Car>other).packed, sizeof(PackedCar)) == 0

    def __hash__(self):
        return hash((<char*>&self.packed)[:sizeof(PackedCar)])

    def _repr_svg_(self):
        from milesolver._pictures import svg
        return svg(self)

    def __reduce__(self):
        return Car, tuple(self._fields().values())


cdef int _refuse_car(const PackedCar* car, Fault fault) except -1:
    cdef int place
    if fault == ODD_MILES:
        raise PositionError(f"a car cannot have {car.miles} miles: every card is a multiple of 25")
    if fault == TOO_FEW_MILES:
        raise PositionError(f"a car with {car.two_hundreds} of the 200s cannot have only {car.miles} miles")
    if fault == GUARDED_HAZARD:
        place = lowest_index(car.troubles & BREAKDOWNS)
        raise PositionError(f"a car with {name_of(FIRST_SAFETY + place)} cannot have {name_of(FIRST_HAZARD + place)}")
    if fault == TOO_MANY_COUPS:
        raise PositionError(
            f"{counted(car.coups, 'coup')} would need as many safeties, and the car has {count_bits(car.safeties)}"
        )
    return 0


cdef dict known_cars = {}  # a game shows the same few cars again and again


cdef Car wrap_car(const PackedCar* packed):
    cdef bytes key = (<const char*>packed)[:sizeof(PackedCar)]
    cdef Car car = known_cars.get(key)
    if car is None:
        if len(known_cars) >= 4096:
            known_cars.clear()
        car = Car()
        car.packed = packed[0]
        known_cars[key] = car
    return car


@cython.final
@cython.internal
cdef class _KnownRules:
    cdef object rules  # kept alive, so that no other object takes its id
    cdef Options options


cdef dict known_rules = {}  # by id. An entry is whole before it is put here.


cdef int read_rules(object rules, Options* options) except -1:
    cdef object key = <size_t><void*>rules
    cdef _KnownRules known = known_rules.get(key)
    if known is None:
        known = _KnownRules.__new__(_KnownRules)
        known.rules = rules
        _pack_rules(rules, &known.options)
        if len(known_rules) >= 64:
            known_rules.clear()
        known_rules[key] = known
    options[0] = known.options
    return 0


cdef int _pack_rules(object rules, Options* options) except -1:
    players, sides = checked_rules(rules).players, rules._sides
    # Python can always get round a frozen class, and these size arrays.
    is_seated = 2 <= sides <= MAX_SIDES and players in (sides, 2 * sides) and players <= MAX_SEATS
    if not (is_seated and 0 < rules.goal <= DECK_MILES and rules._farthest <= DECK_MILES):
        raise ValueError("the rules were changed after they were checked")
    most = 4 if rules.max_two_hundreds is None else rules.max_two_hundreds
    options[0] = rules._for_kernel() | {"sides": sides, "singly": sides == MAX_SIDES, "max_two_hundreds": most}
    return 0


cdef int read_cars(object cars, PackedCar* packed, int least, int most) except -1:
    """Copy the cars, and return how many there are."""
    cdef tuple items = cars if type(cars) is tuple and len(<tuple>cars) <= MAX_SIDES else tuple(listed("cars", cars))
    cdef int side
    for car in items:
        if not isinstance(car, Car):
            raise TypeError(f"a car must be a Car, not {type(car).__name__}")
    if not least <= len(items) <= most:
        wanted = f"these rules have {most}" if least == most else f"there can be {least} to {most}"
        raise PositionError(f"got {counted(len(items), 'car')}, but {wanted} sides")
    for side in range(len(items)):
        packed[side] = (<Car>items[side]).packed
    return len(items)


cdef int read_goal(const Options* rules, object goal) except -1:
    if goal is None:
        return rules.goal
    cdef int miles = whole_number("goal", goal, 0, DECK_MILES, error=PositionError)
    if miles != rules.goal and not (rules.extension and miles == EXTENDED_GOAL):
        extended = f", or {EXTENDED_GOAL} once extended" if rules.extension else " and have no extension"
        raise PositionError(f"the goal cannot be {miles}: these rules race to {rules.goal}{extended}")
    return miles


cdef inline int _overshoot(const Options* rules) noexcept:
    return 0 if rules.exact else max(200, rules.safety_miles, rules.coup_miles) - 25


cdef int check_car(const PackedCar* car, int side, const Options* rules, int goal, bint arrived) except -1:
    """Refuse a car that these rules cannot produce. Unless it has `arrived`, it must be short of the goal."""
    cdef Fault fault = rules_fault(car, rules, goal + _overshoot(rules) if arrived else goal - 1)
    if fault == BEYOND_GOAL:
        place = "past" if car.miles > goal else "already at"
        extended = rules.extension and car.miles < EXTENDED_GOAL
        hint = f"; if the trip was extended, give a goal of {EXTENDED_GOAL}" if extended else ""
        raise PositionError(f"car {side} has {car.miles} miles, so it is {place} the goal of {goal}{hint}")
    if fault == TOO_MANY_200S:
        raise PositionError(f"car {side} has {car.two_hundreds} of the 200s; the cap is {rules.max_two_hundreds}")
    if fault == SAFETIES_UNCOUNTED:
        least = car.miles - driven_miles(car, rules) + 200 * car.two_hundreds
        raise PositionError(f"car {side} has {car.miles} miles, but its safeties and its 200s alone make {least}")
    if fault == AUTOMATIC_COUP:
        raise PositionError(f"car {side} has a coup fourré, which needs rules such as those of Mille Bornes")
    return 0


cdef int check_copies(const int* counts, const PackedCar* cars, int sides, bint short_deck) except -1:
    """Refuse more of any card, between `counts` and the cars, than the deck has."""
    cdef int seen[KINDS]
    cdef int card, side, signs = 0
    memcpy(seen, counts, sizeof(seen))
    for side in range(sides):
        count_shown(&cars[side], seen)
    for card in range(KINDS):
        signs |= DECKS[short_deck != 0][card] - seen[card]
    for card in range(KINDS if signs < 0 else 0):
        if seen[card] > copies(card, short_deck):
            on_cars = ", counting the cars" if seen[card] > counts[card] else ""
            raise PositionError(
                f"there are {seen[card]} of {name_of(card)}{on_cars}; the deck has {copies(card, short_deck)}"
            )
    return 0


def score(cars, *, winner=None, stock_empty=False, extended_by=None):
    """Return a `Score` for each side's car at the end of a hand.

    `winner` is the side that completed the trip, and `extended_by` the one that extended it. No goal is known here, so
    the trip's bonuses go only to a side that you name. `stock_empty` earns that side the bonus for a delayed trip.

    >>> won = Car(1000, safeties="extra tank, driving ace", two_hundreds=1, coups=2)
    >>> [sheet.total for sheet in score([won, Car(350)], winner=0)]
    [2200, 350]
    """
    cdef PackedCar packed[MAX_SIDES]
    cdef int counts[KINDS]
    cdef int side, sides = read_cars(cars, packed, 1, MAX_SIDES), first = NOBODY, caller = NOBODY
    cdef bint delayed = flag("stock_empty", stock_empty)
    memset(counts, 0, sizeof(counts))
    check_copies(counts, packed, sides, False)
    if winner is not None:
        first = whole_number("winner", winner, 0, sides - 1, error=PositionError)
        for side in range(sides):
            if not packed[first].miles or side != first and packed[side].miles >= packed[first].miles:
                raise PositionError(f"side {first} cannot have won with {packed[first].miles} miles: it is not ahead")
    if extended_by is not None:
        caller = whole_number("extended_by", extended_by, 0, sides - 1, error=PositionError)
        if not packed[caller].miles:
            raise PositionError(f"side {caller} cannot have extended the trip with no miles")
        if first != NOBODY and packed[first].miles != EXTENDED_GOAL:
            raise PositionError(f"an extended trip is won at {EXTENDED_GOAL} miles, not {packed[first].miles}")
        for side in range(sides):
            if packed[side].miles > EXTENDED_GOAL:
                raise PositionError(f"car {side} has {packed[side].miles} miles, past the goal of {EXTENDED_GOAL}")
    return tuple([Score(**score_side(packed, sides, side, first, delayed, caller)) for side in range(sides)])


def full_deck(rules):
    """The deck of these rules, in card order."""
    cdef Options options
    cdef int card
    read_rules(rules, &options)
    return tuple([card_at(card) for card in range(KINDS) for _ in range(copies(card, options.short_deck))])


def automatic_cards(rules):
    """The cards that these rules lay as soon as they are drawn."""
    cdef Options options
    cdef int card
    read_rules(rules, &options)
    return tuple([card_at(card) for card in range(KINDS) if among(card, laid_at_once(&options))])
