"""The words of the rules. The core numbers them in this order."""

from _cardkit.enums import Word


class MoveKind(Word):
    """What a `Move` does. A kind equals its word, as in `move.kind == "pass"`."""

    GIVE = "give"
    """Choose a card for the next seat, in the exchange."""
    DISCARD = "discard"
    """Meld the upcard, and offer a card from hand to the next seat."""
    HIT = "hit"
    """Meld the upcard, and push a card from hand onto another table that it fits."""
    OUT = "out"
    """Meld the upcard and every card held, and win."""
    PASS = "pass"
    """Leave the card just turned, perhaps laying melds. It is offered to the next seat."""
    FORCE = "force"
    """Push the upcard onto another table that it fits."""
    DECLINE = "decline"
    """Leave an offered card."""


class Phase(Word):
    """The point that a turn has reached. A phase equals its word, as in `state.phase == "drawn"`."""

    EXCHANGE = "exchange"
    """Each seat chooses a card to give, before the first is turned."""
    DRAWN = "drawn"
    """The mover has just turned the upcard."""
    OFFERED = "offered"
    """Another seat passed or discarded the upcard."""
    FORCED = "forced"
    """The upcard was pushed onto the mover's table, and must be melded."""
    OVER = "over"
    """The deal has ended."""


class EventKind(Word):
    """What an `Event` tells of."""

    DEAL = "deal"
    """A seat was dealt its hand."""
    RECEIVE = "receive"
    """A seat got its card in the exchange."""
    TURN = "turn"
    """A seat turned a card from the stock."""
    MOVE = "move"
    """A seat made a move."""
    DEAD = "dead"
    """Cards went out of play."""
    END = "end"
    """The deal ended."""


class Refusal(Word):
    """Why a move was refused: the `code` of an `IllegalMoveError`."""

    MALFORMED = "malformed"
    """The text or the parts make no move in any position."""
    GAME_OVER = "game_over"
    """The deal is over."""
    OUT_OF_TURN = "out_of_turn"
    """Another seat is to move."""
    WRONG_PHASE = "wrong_phase"
    """The phase has no move of this kind."""
    NOT_LISTED = "not_listed"
    """An environment's mask, or the reference's list of moves, rules it out. They give no finer reason."""
    BAD_MELDS = "bad_melds"
    """What is laid is not melds, or names a card twice."""
    NOT_IN_HAND = "not_in_hand"
    """A card that is given up or laid is not the mover's."""
    LAYS_PASSED_CARD = "lays_passed_card"
    """A pass melds the upcard."""
    LIFTS_TABLE = "lifts_table"
    """A card on the table is left out of the melds."""
    LEAVES_UPCARD = "leaves_upcard"
    """The upcard is taken, but is in none of the melds."""
    GIVES_LAID = "gives_laid"
    """A card is both melded and given up."""
    KEEPS_CARDS = "keeps_cards"
    """Going out would leave cards in hand."""
    NO_SUCH_SEAT = "no_such_seat"
    """The target is the mover, or is not at the table."""
    DOES_NOT_FIT = "does_not_fit"
    """The card pushed does not fit the target's melds."""
