"""The words of the rules. The core relies on the order of `Phase` and `MoveKind`."""

from _cardkit.enums import Word


class Phase(Word):
    """The point that a turn has reached. A phase equals its word, as in `state.phase == "play"`."""

    PLAY = "play"
    """The mover has drawn, and plays or discards a card."""
    RESPOND = "respond"
    """The mover's side was just attacked, and may answer with a coup fourré."""
    EXTEND = "extend"
    """The mover's car has reached the goal, and may finish or extend the trip."""
    OVER = "over"
    """The hand has ended."""


class MoveKind(Word):
    """What a `Move` does. A kind equals its word, as in `move.kind == "play"`."""

    PLAY = "play"
    """Play a card on one's own car, or a hazard on another."""
    DISCARD = "discard"
    """Put a card on the discard pile."""
    COUP_FOURRE = "coup_fourre"
    """Answer a hazard with its safety."""
    PASS = "pass"
    """Let a hazard stand."""
    FINISH = "finish"
    """End the hand at the goal."""
    EXTEND = "extend"
    """Raise the goal to 1000 for everyone."""


class Status(Word):
    """Whether a `Car` is rolling, and if not, why not. A status equals its word."""

    ROLLING = "rolling"
    """It may play mileage."""
    STOPPED = "stopped"
    """It needs a `roll`."""
    OUT_OF_GAS = "out_of_gas"
    """It needs `gas`."""
    FLAT_TIRE = "flat_tire"
    """It needs a `spare_tire`."""
    ACCIDENT = "accident"
    """It needs `repairs`."""


class EventKind(Word):
    """What an `Event` tells of."""

    DEAL = "deal"
    """A seat was dealt its hand."""
    DRAW = "draw"
    """A seat drew a card."""
    SAFETY = "safety"
    """A seat laid a safety automatically, on being dealt it or drawing it."""
    MOVE = "move"
    """A seat made a move."""
    RESHUFFLE = "reshuffle"
    """The discards became a new stock."""
    END = "end"
    """The hand ended."""


class Refusal(Word):
    """Why a move was refused: the `code` of an `IllegalMoveError`."""

    MALFORMED = "malformed"
    """The text or the parts make no move in any position."""
    GAME_OVER = "game_over"
    """The hand is over."""
    OUT_OF_TURN = "out_of_turn"
    """Another seat is to move."""
    WRONG_PHASE = "wrong_phase"
    """The phase has no move of this kind."""
    NOT_LISTED = "not_listed"
    """An environment's mask, or the reference's list of moves, rules it out. They give no finer reason."""
    NOT_IN_HAND = "not_in_hand"
    """The mover does not hold the card."""
    WRONG_SAFETY = "wrong_safety"
    """The safety of a coup fourré does not answer the hazard."""
    OWN_SIDE = "own_side"
    """A hazard is aimed at the mover's own side."""
    NO_SUCH_SIDE = "no_such_side"
    """A hazard is aimed at a side that is not in the game."""
    NOT_ROLLING = "not_rolling"
    """Mileage needs a rolling car."""
    PAST_GOAL = "past_goal"
    """The miles would pass the goal."""
    OVER_LIMIT = "over_limit"
    """The card is over the speed limit."""
    OVER_CAP = "over_cap"
    """The car has played all the 200s that it may."""
    NOTHING_TO_MEND = "nothing_to_mend"
    """The car does not have the hazard that the remedy mends."""
    NOT_STOPPED = "not_stopped"
    """A `roll` needs a stopped car."""
    NOT_LIMITED = "not_limited"
    """An `end_of_limit` needs a speed limit."""
    PROTECTED = "protected"
    """The car attacked has the safety."""
    ALREADY_HALTED = "already_halted"
    """The car attacked is not rolling."""
    ALREADY_LIMITED = "already_limited"
    """The car attacked is under a speed limit."""
