"""`Move`, and the reason why one is refused."""

cimport cython

from common.bits cimport bit
from common.returns cimport NOBODY

from .cards cimport card_or_none, cards_text, new_melds, read_card, read_table, table_text
from .kernel.deck cimport NO_CARD, Cards
from .kernel.game cimport (
    DISCARD, DOES_NOT_FIT, FORCE, GIVE, GIVES_LAID, HIT, KEEPS_CARDS, LAYS_UNHELD, LEAVES_UPCARD, LEGAL, LIFTS_TABLE,
    MAX_PLAYERS, NOT_IN_HAND, NO_SUCH_SEAT, OVER, PASS, WRONG_PHASE, Fault, Play, Position, allows, find_fault,
    lays_table, same_play, upcard_mask,
)

from _cardkit.arguments import whole_number
from _cardkit.errors import IllegalMoveError, PositionError
from _cardkit.wording import quoted
from cooncan._kinds import MoveKind, Phase
from cooncan._notation import split_move

cdef tuple KINDS = tuple(MoveKind), PHASES = tuple(Phase)
cdef object BLANK = object()  # as an argument: the caller is this module, and will fill in the fields


@cython.final
@cython.freelist(64)
cdef class Move:
    """`melds` is the mover's table afterwards, `card` the card given up, and `target` the seat pushed."""

    def __cinit__(self, kind, *, melds=None, card=None, target=None):
        if kind is not BLANK:
            self.play = _read_play(kind, melds, card, target)

    @staticmethod
    def parse(text):
        """Read `KIND [CARD] [@TARGET][: MELD / MELD]`, with cards in any order and spelling."""
        kind, card, target, melds = split_move(text)
        return Move(kind, melds=melds, card=card, target=target)

    @property
    def kind(self):
        return KINDS[self.play.kind]

    @property
    def melds(self):
        return new_melds(self.play.table)

    @property
    def card(self):
        return card_or_none(self.play.card)

    @property
    def target(self):
        return None if self.play.target == NOBODY else self.play.target

    def __eq__(self, other):
        return same_play(self.play, (<Move>other).play) if type(other) is Move else NotImplemented

    def __hash__(self):
        return hash((self.play.table.cards, self.play.table.links, self.play.kind, self.play.card, self.play.target))

    def __str__(self):
        return "".join([
            self.kind,
            "" if self.card is None else f" {self.card}",
            "" if self.target is None else f" @{self.target}",
            f": {table_text(self.play.table)}" if self.play.table.cards else "",
        ])

    def __repr__(self):
        return f"Move.parse('{self}')"

    def __reduce__(self):
        return Move.parse, (str(self),)


cdef Move new_move(Play play):
    cdef Move move = Move.__new__(Move, BLANK)
    move.play = play
    return move


cdef int word_index(tuple words, object word, str name, object error) except -1:
    if not isinstance(word, str):
        raise TypeError(f"{name} must be text, not {type(word).__name__}")
    if word.strip().lower() not in words:
        raise error(f"{name} must be one of {', '.join(words)}; not {quoted(word)}")
    return words.index(word.strip().lower())


cdef Play _read_play(kind, melds, card, target) except *:
    cdef Play play
    play.kind = word_index(KINDS, kind, "a move's kind", IllegalMoveError)
    play.card = NO_CARD if card is None else read_card(card)
    play.target = NOBODY
    if target is not None:
        play.target = whole_number("target", target, 0, MAX_PLAYERS - 1, error=IllegalMoveError)
    try:
        play.table = read_table(melds)
    except PositionError as error:
        raise IllegalMoveError(str(error)) from None

    kind = KINDS[play.kind]
    if play.table.cards and not lays_table(play.kind):
        raise IllegalMoveError(f"'{kind}' leaves the table as it is, so it takes no melds")
    # A give may lack its card: that is how another seat sees it.
    if play.kind != GIVE and (card is not None) != (play.kind in (DISCARD, HIT)):
        raise IllegalMoveError(f"'{kind}' needs the card given up" if card is None else f"'{kind}' takes no card")
    if (target is not None) != (play.kind in (HIT, FORCE)):
        raise IllegalMoveError(f"'{kind}' needs a target, as in @1" if target is None else f"'{kind}' takes no target")
    return play


cdef Move legal_move(const Position* position, object move):
    """The move as `list_moves` would give it, if it is legal."""
    cdef Move checked = move if type(move) is Move else Move.parse(move)
    cdef Play play = checked.play
    if play.kind == PASS and not play.table.cards and position.phase != OVER:
        play.table = position.tables[position.to_move]
        checked = new_move(play)
    cdef Fault fault = find_fault(position, play)
    if fault != LEGAL:
        raise IllegalMoveError(f"cannot play '{checked}': {_reason(position, play, fault)}")
    return checked


cdef str _reason(const Position* position, Play play, Fault fault):
    """Uses nothing that the mover cannot see."""
    if position.phase == OVER:
        return "the deal is over"
    cdef Cards hand = position.hands[position.to_move], table = position.tables[position.to_move].cards
    cdef Cards upcard = upcard_mask(position), laid = play.table.cards
    card = cards_text(upcard if play.card == NO_CARD else bit(play.card))
    if fault == WRONG_PHASE:
        kinds = [KINDS[kind] for kind in range(len(KINDS)) if allows(position, kind)]
        return f"phase {PHASES[position.phase]} allows only {', '.join(kinds)}"
    if fault == NOT_IN_HAND:
        return "name the card to give" if play.card == NO_CARD else f"{card} is not in your hand"
    if fault == LAYS_UNHELD and play.kind == PASS and laid & upcard:
        return f"a pass leaves the upcard, {card}, so it cannot be melded"
    if fault == LAYS_UNHELD:
        return f"you do not hold {cards_text(laid & ~(hand | table | upcard))}"
    if fault == LIFTS_TABLE:
        return f"{cards_text(table & ~laid)} must stay on the table, in melds"
    if fault == LEAVES_UPCARD:
        return f"the upcard, {cards_text(upcard)}, must be in one of the melds"
    if fault == GIVES_LAID:
        return f"{card} cannot be both melded and given up"
    if fault == KEEPS_CARDS:
        return f"going out needs every card melded, but {cards_text(hand & ~laid)} would stay in hand"
    if fault == NO_SUCH_SEAT:
        return f"the target must be another of the {position.players} seats, counted from 0"
    assert fault == DOES_NOT_FIT
    return f"{card} does not fit the melds of seat {play.target} as they lie"
