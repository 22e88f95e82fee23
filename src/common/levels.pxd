"""The bots that need no search, in the order of `_cardkit.opponents.levels.Level`."""

cdef enum:
    RANDOM, BEGINNER, CASUAL, GREEDY
