"""Builds positions from a user's arguments, and refuses any that cannot be."""

from libc.stdint cimport uint8_t

from common.bits cimport bit, count_bits, lowest, without_lowest
from common.chance cimport Generator, shuffle
from common.returns cimport NOBODY

from .cards cimport (
    cards_text, joined, new_cards, read_card, read_cards, read_optional_cards, read_sequence, read_table, table_text,
)
from .kernel.rules.deck cimport DECK, DECK_SIZE, NO_CARD, Cards
from .kernel.rules.game cimport (
    EXCHANGE, FORCED, GIVE, OFFERED, OVER, UNSEEN, Position, deal_deck, empty_position, first_turner, previous_seat,
    tabled_cards, turn_card, upcard_mask,
)
from .kernel.rules.tables cimport fitting
from .moves cimport Move, word_index

from collections.abc import Iterable, Mapping, Set
from itertools import islice

from _cardkit.arguments import whole_number
from _cardkit.errors import PositionError
from _cardkit.wording import counted, quoted
from cooncan._kinds import Phase
from cooncan._rules import checked_rules

cdef tuple PHASES = tuple(Phase)


cdef Position blank_position(object rules) except *:
    hand_size, players = checked_rules(rules).hand_size, rules.players
    if not (7 <= hand_size <= 10 and 2 <= players <= 4 and hand_size * players < 40):
        raise ValueError(f"these rules were changed after they were checked: {rules!r}")
    return empty_position(rules._for_kernel())


cdef list _by_seat(str name, object values, int players):
    if type(values) not in (list, tuple) and (
        not isinstance(values, Iterable) or isinstance(values, (str, bytes, Mapping, Set))
    ):
        raise TypeError(f"{name} must be a list with one entry for each seat, not {type(values).__name__}")
    cdef list entries = list(islice(values, 100))
    if len(entries) != players:
        raise PositionError(f"{name} must have one entry for each of the {players} seats, not {len(entries)}")
    return entries


cdef int _lay_cards(Position* position, hands, melds, upcard, stock, dead, bint may_be_won) except -1:
    cdef Cards named, holding
    cdef int seat, size
    position.dead = read_optional_cards(dead)
    position.upcard = NO_CARD if upcard is None else read_card(upcard)
    named = joined(position.dead, upcard_mask(position))
    hands = _by_seat("hands", hands, position.rules.players)
    melds = [None] * position.rules.players if melds is None else _by_seat("melds", melds, position.rules.players)
    for seat in range(position.rules.players):
        position.hands[seat], position.tables[seat] = read_cards(hands[seat]), read_table(melds[seat])
        holding = joined(position.hands[seat], position.tables[seat].cards)
        named, size = joined(named, holding), count_bits(holding)
        is_out = size == position.rules.hand_size + 1 and not position.hands[seat]
        if may_be_won and is_out and position.winner == NOBODY:
            position.winner = seat
        elif size != position.rules.hand_size:
            raise PositionError(f"seat {seat}'s hand and melds must total {position.rules.hand_size} cards, not {size}")
    for card in reversed(read_sequence(stock)):
        named = joined(named, bit(card))
        position.stock[position.stock_size] = card
        position.stock_size += 1
    if named != DECK:
        raise PositionError(
            f"all 40 cards must be named, but {cards_text(DECK ^ named)} are missing; cards out of play go in dead"
        )
    return 0


cdef int deal_around(Position* position, object hands, Generator generator) except -1:
    """Deal the hands that are given, and shuffle the other cards for the other seats and the stock."""
    cdef uint8_t[DECK_SIZE] rest
    cdef Cards named = 0, cards
    cdef int count = 0, card
    cdef list given = _by_seat("hands", hands, position.rules.players)
    for seat, hand in enumerate(given):
        if hand is not None:
            cards = read_cards(hand)
            if count_bits(cards) != position.rules.hand_size:
                raise PositionError(
                    f"seat {seat} has {counted(count_bits(cards), 'card')}; each is dealt {position.rules.hand_size}"
                )
            named, given[seat] = joined(named, cards), bytes(map(int, new_cards(cards)))
    for card in range(DECK_SIZE):
        if not named & bit(card):
            rest[count], count = card, count + 1
    shuffle(rest, count, &generator)
    cdef bytes deck = b"", stock = rest[:count]
    for hand in given:
        if hand is None:
            hand, stock = stock[:position.rules.hand_size], stock[position.rules.hand_size:]
        deck += hand
    deck += stock
    deal_deck(position, deck)
    return 0


cdef Position read_opening(object hands, object stock, object dead, object rules) except *:
    cdef Position position = blank_position(rules)
    _lay_cards(&position, hands, None, None, stock, dead, False)
    if not position.stock_size:
        raise PositionError("the deal must leave a stock")
    if first_turner(&position) != NOBODY:
        turn_card(&position, first_turner(&position))
    return position


cdef int _read_seat(const Position* position, str name, object seat) except -1:
    return whole_number(name, seat, 0, position.rules.players - 1, error=PositionError)


cdef Position read_position(hands, melds, upcard, stock, dead, phase, to_move, giver, rules) except *:
    cdef Position position = blank_position(rules)
    position.phase = word_index(PHASES, phase, "phase", PositionError)
    phase = PHASES[position.phase]
    if (upcard is None) != (position.phase in (EXCHANGE, OVER)):
        raise PositionError(f"phase {phase} needs an upcard" if upcard is None else f"phase {phase} has no upcard")
    if (to_move is None) != (position.phase == OVER):
        raise PositionError(f"to_move cannot be {quoted(to_move)} in phase {phase}")
    if giver is not None and position.phase != OFFERED:
        raise PositionError(f"there is no giver in phase {phase}")
    position.to_move = NOBODY if to_move is None else _read_seat(&position, "to_move", to_move)
    _lay_cards(&position, hands, melds, upcard, stock, dead, position.phase == OVER)

    if position.phase == OFFERED:
        position.giver = (
            previous_seat(&position, position.to_move) if giver is None else _read_seat(&position, "giver", giver)
        )
        if position.giver == position.to_move:
            raise PositionError(f"seat {position.giver} cannot be offered its own card")
    elif position.phase == FORCED and not fitting(position.tables[position.to_move]) & upcard_mask(&position):
        raise PositionError(
            f"{cards_text(upcard_mask(&position))} cannot be forced: it does not fit "
            f"{table_text(position.tables[position.to_move]) or 'an empty table'}"
        )
    elif position.phase == EXCHANGE and not position.rules.exchange:
        raise PositionError("these rules have no exchange")
    elif position.phase == EXCHANGE and (tabled_cards(&position) or not position.stock_size):
        raise PositionError("the exchange comes first, with nothing melded and a stock to draw from")
    elif position.phase == OVER and position.winner == NOBODY and position.stock_size:
        raise PositionError("the deal is not over: nobody has gone out, and the stock is not empty")
    return position


cdef Position read_seen_position(seat, hand, melds, upcard, dead, phase, to_move, giver, rules) except *:
    """A position that agrees with what `seat` sees. The unseen cards are put wherever there is room."""
    cdef Position blank = blank_position(rules)
    cdef int viewer = _read_seat(&blank, "seat", seat), other
    cdef Cards own = read_cards(hand), gone = read_optional_cards(dead), cards
    cdef Cards seen = joined(joined(own, gone), 0 if upcard is None else bit(read_card(upcard)))
    cdef list hands = [], tables = []
    melds = [None] * blank.rules.players if melds is None else _by_seat("melds", melds, blank.rules.players)
    for other in range(blank.rules.players):
        blank.tables[other] = read_table(melds[other])
        seen = joined(seen, blank.tables[other].cards)
        tables.append(table_text(blank.tables[other]))
    cdef Cards unseen = DECK ^ seen
    for other in range(blank.rules.players):
        cards = own if other == viewer else 0
        while other != viewer and count_bits(cards | blank.tables[other].cards) < blank.rules.hand_size:
            if not unseen:
                raise PositionError(f"{counted(count_bits(DECK ^ seen), 'unseen card')} cannot fill the other hands")
            cards, unseen = cards | lowest(unseen), without_lowest(unseen)
        hands.append(new_cards(cards))
    return read_position(hands, tables, upcard, new_cards(unseen), new_cards(gone), phase, to_move, giver, rules)


cdef object read_history(Position* position, object history):
    """Notes the gifts in the position, and returns the other moves as a past. Moves are not replayed."""
    cdef Move move
    cdef int given = 0
    cdef object past = None
    for seat, move in history:
        if type(seat) is not int or not 0 <= seat < position.rules.players:
            seat = _read_seat(position, "a seat in the history", seat)
        if move.play.kind != GIVE:
            past = past, seat, move
        elif position.rules.exchange and past is None and seat == given:
            position.gifts[given] = UNSEEN if move.play.card == NO_CARD else move.play.card
            given += 1
        else:
            raise PositionError(f"'{move}' is out of place in the history")
    if position.phase == EXCHANGE and (past is not None or given != position.to_move):
        raise PositionError(f"in the exchange, seat {position.to_move} moves after one give by each earlier seat")
    if position.phase != EXCHANGE and 0 < given < position.rules.players:
        raise PositionError("the history holds only part of the exchange")
    return past
