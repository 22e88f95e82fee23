"""Draws the table: each seat's hand and melds, the stock and the upcard."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rich.text import Text

from _cardkit.screens.canvas import DASHED, HEAVY, ROUND, Area, Canvas, shortened
from _cardkit.wording import YOU
from cooncan._core.cards import Card, CardSet
from cooncan._core.melds import best_melds, is_ten_card_hole, outs
from cooncan._core.moves import Move
from cooncan._core.state import State
from cooncan._kinds import Phase
from cooncan._text.notation import RANKS, SPANISH_RANKS, SPANISH_SUITS

CARD_KEYS = "123456789ab"
MARGIN = 12  # columns for the labels
NOTES = 2  # rows under the hand
NEAR_A_HOLE = 8  # cards of one suit

Melds = tuple[CardSet, ...]


@dataclass(frozen=True)
class Deck:
    ranks: Sequence[str]
    suits: str
    colours: tuple[str, ...]

    def face(self, card: Card) -> Text:
        return Text(self.ranks[card.rank] + self.suits[card.suit], self.colours[card.suit])

    def line(self, cards: CardSet, width: int) -> Text:
        """The cards' faces or, if those are too wide, each suit and then its ranks."""
        if (faces := Text(" ").join(map(self.face, cards))).cell_len <= width:
            return faces or Text("none", "dim")
        ranks = ([self.ranks[card.rank] for card in cards if card.suit == suit] for suit in range(4))
        suits = zip(self.suits, ranks, self.colours, strict=True)
        return Text("  ").join(Text(" ".join([suit, *held]), colour) for suit, held, colour in suits if held)


DECKS = {
    "french": Deck(RANKS, "♣♦♥♠", ("black", "red", "red", "black")),
    "spanish": Deck(SPANISH_RANKS, SPANISH_SUITS.lower(), ("green", "gold", "red", "blue")),  # 1O would read as ten
}


@dataclass(frozen=True)
class Scene:
    """The table from `seat`, before the cards are dealt if `state` is None.

    `draft` is the player's melds as they mean to lay them, and `preview` a layout that they are looking at.
    `numbered` is how many cards, in the order of `cards`, show their keys.
    """

    names: Sequence[str]
    seat: int
    state: State | None = None
    open_hands: bool = False
    money: Sequence[str] = ()
    draft: Melds | None = None
    preview: Melds | None = None
    numbered: int = 0
    hand_size: int = 10  # shown face down before the deal
    chosen: CardSet = field(default_factory=CardSet)

    @property
    def melds(self) -> Melds:
        return self.draft or (self.state.melds[self.seat] if self.state else ())

    def showing(self, move: Move) -> "Scene":
        """Returns the scene with the melds that the move lays, and the card that it gives up."""
        return replace(self, draft=None, preview=move.melds or None, chosen=CardSet([move.card] if move.card else []))

    def hand(self, autosort: bool) -> list[CardSet]:
        return grouped(self.state.hands[self.seat] - union(self.melds), autosort) if self.state else []

    def cards(self, autosort: bool) -> list[Card]:
        """Lists the cards in the order of their keys: the hand, the melds, the upcard."""
        cards = [card for group in (*self.hand(autosort), *self.melds) for card in group]
        upcard = self.state.upcard if self.state else None
        return cards if upcard is None or upcard in cards else [*cards, upcard]


def union(melds: Sequence[CardSet]) -> CardSet:
    return CardSet.from_mask(sum(meld.mask for meld in melds))


def in_hole(state: State, seat: int) -> bool:
    """Whether the seat is in a ten-card hole, under any rules, and at any point of a deal."""
    can_be = state.rules.hand_size == len(RANKS) and not state.is_over
    return can_be and is_ten_card_hole(state.hands[seat], state.melds[seat])


def grouped(hand: CardSet, autosort: bool) -> list[CardSet]:
    """Autosort puts the melds first, and then each unmatched card alone."""
    best = best_melds(hand if autosort else ())
    return [*best.melds, *(CardSet([card]) for card in hand - union(best.melds))]


class Picture:
    def __init__(self, canvas: Canvas, scene: Scene, deck: Deck, autosort: bool) -> None:
        self.canvas, self.scene, self.deck, self.autosort = canvas, scene, deck, autosort
        self.keys = dict(zip(scene.cards(autosort)[: scene.numbered], CARD_KEYS, strict=False))
        self.melds = scene.melds if scene.preview is None else scene.preview
        self.is_yours = scene.names[scene.seat] == YOU
        self.width, self.height = 5, 3

    def draw(self, area: Area, with_panel: bool, with_outs: bool) -> Area:
        """Returns the room beside the upcard."""
        players = len(self.scene.names)
        rivals = [(self.scene.seat + step) % players for step in range(1, players)]
        bands = players + 2
        self.width = 7 if area.width >= 92 else 5
        self.height = 5 if area.height >= 6 * bands + NOTES else 3
        rival_height = self.height if area.height >= 4 * bands + NOTES else 1
        spare = area.height - 3 * self.height - len(rivals) * (rival_height + (rival_height > 1)) - 3 - NOTES
        spare -= rival_height == 1
        stretch = max(min(spare - 3, 12 if with_panel else 4), 0)
        y = area.y + max(spare - stretch, 0) // 2
        for rival in rivals:
            self._rival(area.rows(y, rival_height), rival)
            y += rival_height + (rival_height > 1)
        y -= rival_height > 1
        middle = area.rows(y, self.height + 2 + stretch)
        x = self._middle(area.rows(y + 1 + stretch // 2, self.height))
        self._own_melds(area.rows(middle.bottom, self.height))
        self._own_hand(area.rows(middle.bottom + self.height + 1, self.height))
        self._notes(area.rows(middle.bottom + 2 * self.height + 1, NOTES), with_outs)
        return middle.inset(left=x - area.x + 2, top=stretch > 1, bottom=stretch > 1)

    def _rival(self, area: Area, seat: int) -> None:
        state = self.scene.state
        hand, melds = (state.hands[seat], state.melds[seat]) if state else (CardSet(), ())
        note = f"{len(hand)} in hand" if state else "the banker" if len(self.scene.names) == 2 else ""
        self._label(area, self.scene.names[seat], note, seat=seat)
        x = area.x + MARGIN
        if area.height == 1:
            self._rival_in_brief(x, area.y, hand, melds)
            return
        if self.scene.open_hands:
            x = self._fan(x, area.y, [card for group in grouped(hand, self.autosort) for card in group])
        else:
            x = self._backs(x, area.y, len(hand) if state else self.scene.hand_size)
        if melds:
            x = self.canvas.put(x + 2 * bool(hand), area.y + area.height // 2, "melds ", "dim")
        for meld in melds:
            x = self._fan(x, area.y, [*meld]) + 2

    def _rival_in_brief(self, x: int, y: int, hand: CardSet, melds: Melds) -> None:
        if self.scene.open_hands:
            x = self.canvas.put(x, y, Text(" ").join(map(self.deck.face, hand)))
        elif self.scene.state:
            x = self.canvas.put(self.canvas.put(x, y, "▒" * len(hand), "back"), y, f" {len(hand)} in hand", "dim")
        for meld in melds:
            x = self.canvas.put(x + 2, y, "[", "card")
            for place, card in enumerate(meld):
                x = self.canvas.put(x, y, " " * (place > 0) + self.deck.face(card).plain, f"card {self._ink(card)}")
            x = self.canvas.put(x, y, "]", "card")

    def _middle(self, area: Area) -> int:
        state, top = self.scene.state, area.y + (area.height - 3) // 2
        for y, line in enumerate(self.scene.money, top):
            self.canvas.put(area.x, y, line, "gold" if y == top else "strong")
        stock = self._place(area.x + max([MARGIN, *(len(line) + 1 for line in self.scene.money)]), area.y)
        upcard = self._place(stock.right + 2, area.y)
        if state and not state.stock:
            self.canvas.box(stock, "dim", DASHED)
        else:
            self._back(stock)
        self.canvas.centre(stock, top + 1, f"{len(state.stock) if state else 40:^3}", "back strong")
        self.canvas.centre(stock, area.bottom, "stock", "dim")
        if state and state.upcard is not None and state.upcard not in union(self.melds):
            self._card(upcard, state.upcard)
        else:
            self.canvas.box(upcard, "dim", DASHED)
        forced = state is not None and state.phase == Phase.FORCED
        self.canvas.put(upcard.x, area.bottom, "forced" if forced else "upcard", "alert" if forced else "dim")
        return upcard.right + 1

    def _own_melds(self, area: Area) -> None:
        laid = self.scene.state.melds[self.scene.seat] if self.scene.state else ()
        self._label(area, "Your melds" if self.is_yours else "Melds", "(draft)" * (self.melds != laid), seat=None)
        x = area.x + MARGIN
        if not self.melds:
            self.canvas.box(Area(x, area.y, self.width + 8, area.height), "dim", DASHED)
        for meld in self.melds:
            x = self._fan(x, area.y, [*meld]) + 2

    def _own_hand(self, area: Area) -> None:
        self._label(area, "Your hand" if self.is_yours else self.scene.names[self.scene.seat], "", seat=self.scene.seat)
        x = area.x + MARGIN
        self._backs(x, area.y, 0 if self.scene.state else self.scene.hand_size)
        for group in self.scene.hand(self.autosort):
            for card in group:
                if card not in union(self.melds):
                    self._card(self._place(x, area.y), card)
                x += self.width
            x += 1

    def _notes(self, area: Area, with_outs: bool) -> None:
        """The dead cards, and what stands between the holding and going out."""
        if (state := self.scene.state) is None:
            return
        dead = self.deck.line(state.dead, area.width - MARGIN)
        self.canvas.put(area.x, area.y, "Dead", "dim")
        self.canvas.put(min(area.x + MARGIN, area.right - dead.cell_len), area.y, dead)
        if state.is_over:
            return
        view, x, y = state.view(self.scene.seat), area.x + MARGIN, area.y + 1
        melds, size = view.melds[view.seat], view.rules.hand_size
        if with_outs:
            self.canvas.put(area.x, y, "Outs", "dim")
            live = outs(view.hand, melds, view.gone, hand_size=size)
            x = self.canvas.put(x, y, self.deck.line(live, area.width - MARGIN)) + 2
        longest = max(sum(card.suit == suit for card in view.hand | union(melds)) for suit in range(4))
        if in_hole(state, view.seat):
            self.canvas.put(x, y, " Ten-card hole: a whole suit can never go out ", "alert")
        elif size == len(RANKS) and longest >= NEAR_A_HOLE:
            self.canvas.put(x, y, f"{longest} of one suit: beware the ten-card hole", "gold")

    def _label(self, area: Area, name: str, note: str, *, seat: int | None) -> None:
        y = area.y + (area.height - 1) // 2
        moving = self.scene.state is not None and seat is not None and self.scene.state.to_move == seat
        self.canvas.put(area.x, y, shortened(Text(name), MARGIN - 1), "strong inverse" if moving else "strong")
        if area.height > 1:
            self.canvas.put(area.x, y + 1, note, "dim")

    def _place(self, x: int, y: int) -> Area:
        return Area(x, y, self.width, self.height)

    def _ink(self, card: Card) -> str:
        return f"ink.{self.deck.colours[card.suit]}"

    def _fan(self, x: int, y: int, cards: Sequence[Card]) -> int:
        """Overlapping cards. Returns the column after them."""
        for place, card in enumerate(cards):
            self._card(self._place(x + 4 * place, y), card, covered=card != cards[-1])
        return x + 4 * (len(cards) - 1) + self.width if cards else x

    def _backs(self, x: int, y: int, count: int) -> int:
        for place in range(count):
            self._back(self._place(x + 2 * place, y))
        return x + 2 * (count - 1) + self.width if count else x

    def _back(self, area: Area) -> None:
        self.canvas.box(area, "back")
        self.canvas.fill(area.inset(1, 1, 1, 1), "back", "░")

    def _card(self, area: Area, card: Card, *, covered: bool = False) -> None:
        chosen, face = card in self.scene.chosen, self.deck.face(card).plain
        paper = "chosen" if chosen else "card"
        ink = f"{paper} {self._ink(card)}"
        self.canvas.box(area, paper, HEAVY if chosen else ROUND)
        self.canvas.put(area.x + 1, area.y + 1, face, ink)
        if area.height > 3 and not covered:
            self.canvas.centre(area, area.y + 2, self.deck.suits[card.suit], ink)
            self.canvas.put(area.right - 1 - len(face), area.bottom - 2, face, ink)
        if key := self.keys.get(card):
            self.canvas.put(
                area.x + (2 if covered else area.width // 2), area.bottom - 1, key.upper(), f"{paper} ink.key"
            )
            self.canvas.clickable(area, key)
