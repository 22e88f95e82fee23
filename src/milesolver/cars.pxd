from .kernel.rules.car cimport PackedCar
from .kernel.rules.options cimport Options


cdef class Car:
    cdef PackedCar packed


cdef Car wrap_car(const PackedCar* packed)
cdef int read_rules(object rules, Options* options) except -1
cdef int read_cars(object cars, PackedCar* packed, int least, int most) except -1
cdef int read_goal(const Options* rules, object goal) except -1
cdef int check_car(const PackedCar* car, int side, const Options* rules, int goal, bint arrived) except -1
cdef int check_copies(const int* counts, const PackedCar* cars, int sides, bint short_deck) except -1
