"""`Move`, and the reason why one is refused."""

cimport cython

from common.bits cimport bit
from common.returns cimport NOBODY

from .cards cimport (
    card_names, card_or_none, cards_text, meld_names, new_cards, new_melds, plain_card, read_card, read_table,
    table_text,
)
from .kernel.rules.deck cimport NO_CARD, Cards
from .kernel.rules.game cimport (
    DISCARD, DOES_NOT_FIT, FORCE, GIVE, GIVES_LAID, HIT, KEEPS_CARDS, LAYS_UNHELD, LEAVES_UPCARD, LEGAL, LIFTS_TABLE,
    MAX_PLAYERS, NOT_IN_HAND, NO_SUCH_SEAT, OVER, PASS, WRONG_PHASE, Fault, Play, Position, allows, find_fault,
    lays_table, same_play, upcard_mask,
)

from _cardkit.arguments import whole_number
from _cardkit.errors import CardError, IllegalMoveError, PositionError
from _cardkit.wording import quoted
from cooncan._kinds import MoveKind, Phase, Refusal
from cooncan._text.notation import split_move
from cooncan._text.refusals import malformed, refusal

cdef tuple KINDS = tuple(MoveKind), WORDS = tuple([kind.value for kind in MoveKind]), PHASES = tuple(Phase)
cdef dict CODES = {
    NOT_IN_HAND: Refusal.NOT_IN_HAND,
    LAYS_UNHELD: Refusal.NOT_IN_HAND,
    LIFTS_TABLE: Refusal.LIFTS_TABLE,
    LEAVES_UPCARD: Refusal.LEAVES_UPCARD,
    GIVES_LAID: Refusal.GIVES_LAID,
    KEEPS_CARDS: Refusal.KEEPS_CARDS,
    DOES_NOT_FIT: Refusal.DOES_NOT_FIT,
}
cdef tuple BARE_DICTS = tuple([dict(text=word, kind=word, melds=None, card=None, target=None) for word in WORDS])
cdef object BLANK = object()  # as an argument: the caller is this module, and will fill in the fields


@cython.final
@cython.freelist(64)
cdef class Move:
    """Move(kind, *, melds=None, card=None, target=None)\n--\n
    One choice by one seat.

    `melds` is the mover's whole table afterwards, `card` the card given up, and `target` the seat pushed. A `pass` with
    no melds leaves them as they lie. `str(move)` is the text that `Move.parse` and `State.play` read. Raises
    `IllegalMoveError` if the parts do not suit the kind.

    >>> print(Move("hit", melds="4c 2c 3c", card="KD", target=1))
    hit KD @1: 2C 3C 4C
    """

    def __cinit__(self, kind, *, melds=None, card=None, target=None):
        if kind is not BLANK:
            self.play = _read_play(kind, melds, card, target)

    @staticmethod
    def parse(text):
        """Return the move written as `KIND [CARD] [@TARGET][: MELD / MELD]`, with cards in any order and spelling."""
        if type(text) is str and text in BARE_MOVES:
            return BARE_MOVES[text]
        kind, card, target, melds = _split_printed(text) or split_move(text)
        return Move(kind, melds=melds, card=card, target=target)

    @property
    def kind(self):
        """What the move does, as a `MoveKind`."""
        return KINDS[self.play.kind]

    @property
    def melds(self):
        """The mover's table after a `discard`, `hit`, `out` or `pass`. Empty for the other kinds."""
        return new_melds(self.play.table)

    @property
    def card(self):
        """The card given up in a `give`, `discard` or `hit`. None otherwise, and in a gift that is hidden."""
        return card_or_none(self.play.card)

    @property
    def target(self):
        """The seat that a `hit` or `force` pushes a card onto, or None."""
        return None if self.play.target == NOBODY else self.play.target

    def to_dict(self):
        """Return the move's `text` and its parts, as plain values."""
        cdef dict found = (<dict>BARE_DICTS[self.play.kind]).copy()
        found["text"], found["melds"] = self._text(), meld_names(self.play.table)
        if self.play.card != NO_CARD:
            found["card"] = card_names(bit(self.play.card))[0]
        if self.play.target != NOBODY:
            found["target"] = self.play.target
        return found

    def __eq__(self, other):
        return same_play(self.play, (<Move>other).play) if type(other) is Move else NotImplemented

    def __hash__(self):
        return hash((self.play.table.cards, self.play.table.links, self.play.kind, self.play.card, self.play.target))

    def __str__(self):
        return self._text()

    cdef str _text(self):
        cdef str text = WORDS[self.play.kind]
        if self.play.card != NO_CARD:
            text += f" {cards_text(bit(self.play.card))}"
        if self.play.target != NOBODY:
            text += f" @{self.play.target}"
        return f"{text}: {table_text(self.play.table)}" if self.play.table.cards else text

    def __repr__(self):
        return f"Move.parse('{self}')"

    def __reduce__(self):
        return Move.parse, (str(self),)


cdef tuple _split_printed(object text):
    """`split_move` of a move just as `str` writes it; None for any other."""
    if type(text) is not str or len(<str>text) > 100 or not text.isascii():
        return None
    head, _, melds = (<str>text).partition(":")
    head, at, target = (<str>head).partition(" @")
    kind, _, card = (<str>head).partition(" ")
    if kind not in WORDS or (card and plain_card(card) == NO_CARD) or (at and target not in ("0", "1", "2", "3")):
        return None
    return kind, card or None, int(target) if at else None, melds or None


cdef Move new_move(Play play):
    cdef Move move = Move.__new__(Move, BLANK)
    move.play = play
    return move


cdef int word_index(tuple words, object word, str name, object error) except -1:
    if type(word) is str and word in words:
        return words.index(word)
    if not isinstance(word, str):
        raise TypeError(f"{name} must be text, not {type(word).__name__}")
    if word.strip().lower() not in words:
        raise error(f"{name} must be one of {', '.join(words)}; not {quoted(word)}")
    return words.index(word.strip().lower())


cdef Play _read_play(kind, melds, card, target) except *:
    cdef Play play
    play.kind = word_index(WORDS, kind, "a move's kind", malformed)
    play.card = NO_CARD if card is None else read_card(card)
    play.target = NOBODY
    if target is not None:
        play.target = whole_number("target", target, 0, MAX_PLAYERS - 1, error=malformed)
    try:
        play.table = read_table(melds)
    except CardError as error:
        raise malformed(str(error)) from None
    except PositionError as error:
        raise IllegalMoveError(str(error), code=Refusal.BAD_MELDS) from None

    kind = KINDS[play.kind]
    if play.table.cards and not lays_table(play.kind):
        raise malformed(f"'{kind}' leaves the table as it is, so it takes no melds")
    # A give may lack its card: that is how another seat sees it.
    if play.kind != GIVE and (card is not None) != (play.kind in (DISCARD, HIT)):
        raise malformed(f"'{kind}' needs the card given up" if card is None else f"'{kind}' takes no card")
    if (target is not None) != (play.kind in (HIT, FORCE)):
        raise malformed(f"'{kind}' needs a target, as in @1" if target is None else f"'{kind}' takes no target")
    return play


cdef dict BARE_MOVES = {kind.value: Move(kind) for kind in (MoveKind.PASS, MoveKind.DECLINE)}  # most of any game


cdef Move legal_move(const Position* position, object move):
    """The move as `list_moves` would give it, if it is legal."""
    cdef Move checked = move if type(move) is Move else Move.parse(move)
    cdef Play play = checked.play
    if play.kind == PASS and not play.table.cards and position.phase != OVER:
        play.table = position.tables[position.to_move]
        checked = new_move(play)
    cdef Fault fault = find_fault(position, play)
    if fault != LEGAL:
        raise _refusal(position, checked, fault)
    return checked


cdef object _refusal(const Position* position, Move move, Fault fault):
    """Why a move is refused, in words that use nothing hidden from the mover."""
    if position.phase == OVER:
        return refusal(Refusal.GAME_OVER, move, (), None)
    cdef Play play = move.play
    cdef Cards hand = position.hands[position.to_move], table = position.tables[position.to_move].cards
    cdef Cards upcard = upcard_mask(position), laid = play.table.cards
    cdef Cards cards = upcard if play.card == NO_CARD else bit(play.card)
    if fault == WRONG_PHASE:
        kinds = ", ".join([KINDS[kind] for kind in range(len(KINDS)) if allows(position, kind)])
        return refusal(Refusal.WRONG_PHASE, move, (), None, phase=PHASES[position.phase], kinds=kinds)
    if fault == NO_SUCH_SEAT:
        return refusal(Refusal.NO_SUCH_SEAT, move, (), move.target, players=position.rules.players)
    if fault == NOT_IN_HAND and play.card == NO_CARD:
        return malformed(f"cannot play '{move}': name the card to give")
    code = CODES[fault]
    if fault == LAYS_UNHELD and play.kind == PASS and laid & upcard:
        code = Refusal.LAYS_PASSED_CARD
    elif fault == LAYS_UNHELD:
        cards = laid & ~(hand | table | upcard)
    elif fault == LIFTS_TABLE:
        cards = table & ~laid
    elif fault == LEAVES_UPCARD:
        cards = upcard
    elif fault == KEEPS_CARDS:
        cards = hand & ~laid
    return refusal(code, move, tuple(new_cards(cards)), move.target if fault == DOES_NOT_FIT else None)
