"""Turns a player's keys into one move. Everything on offer comes from the engine's legal moves."""

from dataclasses import replace
from typing import Any

from _cardkit.errors import IllegalMoveError
from _cardkit.screens.activities import plays_itself
from cooncan._analysis.advice import advise
from cooncan._core.cards import Card, CardSet
from cooncan._core.melds import best_melds, distance, layouts
from cooncan._core.moves import Move
from cooncan._core.state import State, View
from cooncan._kinds import MoveKind, Phase
from cooncan._screens.picture import CARD_KEYS, Melds, in_hole, union
from cooncan._screens.room import Room
from cooncan._text.story import sign, signs, table_signs

TAKES = (MoveKind.DISCARD, MoveKind.HIT, MoveKind.OUT)
ALL = len(CARD_KEYS)
_NONE = CardSet()
_BY_KEYS = "A card's key adds it; again, drops it."


class MovePicker:
    """Asks a player for one move, starting from the room's scene. `draft` is their melds as they mean to lay them."""

    def __init__(self, room: Room) -> None:
        assert room.scene.state is not None
        self.room, self.scene, self.state, self.draft = room, room.scene, room.scene.state, room.scene.draft
        self.names, self.view = self.scene.names, self.state.view(self.scene.seat)
        self.table, self.moves = self.view.melds[self.view.seat], self.view.legal_moves()
        self.upcard = CardSet([] if self.view.upcard is None else [self.view.upcard])
        self.takes: dict[Melds, list[Move]] = {}
        for move in self.moves:
            if move.kind in TAKES:
                self.takes.setdefault(move.melds, []).append(move)

    @property
    def can_arrange(self) -> bool:
        return self.view.phase != Phase.EXCHANGE and bool(self._tables(CardSet(), may_take=False))

    async def choose(self) -> Move:
        if len(self.moves) == 1 and await plays_itself(self.room, self._situation()):
            return self.moves[0]
        while True:
            self._show(numbered=ALL)
            move = await (self._give() if self.view.phase == Phase.EXCHANGE else self._play())
            if move is None:
                continue
            try:
                after = self.state.play(move)
            except IllegalMoveError as error:
                self.room.refuse(self.room.narrator.refusal(error, self.names))
            else:
                if await self._dares(move, after):
                    return move

    async def arrange(self, chosen: CardSet, *, may_take: bool = False) -> Move | None:
        """Offer the layouts that meld the chosen cards. One with the upcard leads to a move; any other is a draft."""
        tables = self._tables(chosen, may_take, kept=union(self.draft or ()))
        if not tables:
            self._refuse_layout(chosen)
            return None
        while True:
            key, row = await self._browse(tables, chosen)
            if key == "escape":
                return None
            if key == "enter" and tables[row] in self.takes:
                return await self._finish(tables[row])
            if key == "enter":
                self.draft = None if tables[row] == self.table else tables[row]
                return None
            if not (card := self._card_at(key)):
                continue
            wanted, dropped = chosen ^ card, chosen & card
            if found := self._tables(wanted, may_take, kept=union(tables[row]) - dropped, dropped=dropped):
                chosen, tables = wanted, found
            elif wanted:
                self._refuse_layout(wanted)
            else:
                return None

    async def _dares(self, move: Move, after: State) -> bool:
        """A move into a ten-card hole must be confirmed, if there is any other."""
        seat = self.view.seat
        if len(self.moves) == 1 or in_hole(self.state, seat) or not in_hole(after, seat):
            return True
        self.room.scene = self.scene.showing(move)
        text = "That leaves you one whole suit, a ten-card hole: you could never go out."
        return await self.room.ask(text, {"y": "Play it anyway", "n": "Back"}, also={"escape"}) == "y"

    async def _give(self) -> Move | None:
        receiver = self.names[(self.view.seat + 1) % len(self.names)]
        key = await self.room.ask(f"Choose a card to give to {receiver}: {self._keys()}.", {}, also={*CARD_KEYS, "c"})
        if key == "c":
            return await self._coach()
        return next((Move("give", card=card) for card in self._card_at(key)), None)

    async def _play(self) -> Move | None:
        kinds = {move.kind for move in self.moves}
        forces = [move for move in self.moves if move.kind == MoveKind.FORCE]
        leaving = "Decline" if MoveKind.DECLINE in kinds else "Pass"
        only = self.moves[0] if len(self.moves) == 1 else None
        if MoveKind.OUT in kinds:
            obvious = "Go out"
        elif only and self.takes:
            obvious = f"Use it and discard {sign(only.card)}"
        else:
            obvious = "" if self.takes or forces else leaving
        offers = {
            "enter": (self.room.spell(obvious).plain, obvious),
            "t": ("Take", self.takes),
            "u": ("Auto", self.takes),
            "p": ("Pass", MoveKind.PASS in kinds),
            "d": ("Decline", MoveKind.DECLINE in kinds),
            "f": (f"Force it on {self.names[forces[0].target or 0]}" if len(forces) == 1 else "Force it", forces),
            "m": ("Meld or rearrange", self.can_arrange),
        }
        choices = {key: label for key, (label, offered) in offers.items() if offered}
        key = await self.room.ask(self._situation(), choices, also={*"tupdfmc", *CARD_KEYS})
        if key == "c":
            return await self._coach()
        if key == "enter" and only:
            return only
        if key in ("p", "d") or (key == "enter" and not self.takes):
            return Move("decline") if MoveKind.DECLINE in kinds else Move("pass", melds=self.draft)
        if key == "f":
            self._show(chosen=self.upcard)
            return await self._pick(forces or [Move("force", target=(self.view.seat - 1) % len(self.names))])
        if key in ("enter", "u") and self.takes:
            return await self._finish(min(self.takes, key=self._shortfall))
        if key in ("t", "u"):
            one_way = len(self.takes) == 1
            return await (self._finish(*self.takes) if one_way else self.arrange(self.upcard, may_take=True))
        if key == "m":
            return await self.arrange(CardSet())
        card = self._card_at(key)
        return await self.arrange(card, may_take=True) if card else None

    async def _finish(self, melds: Melds) -> Move | None:
        """Asks for the card to give up, once the melds are chosen."""
        moves = self.takes[melds]
        if moves[0].kind == MoveKind.OUT:
            return moves[0]
        hits = CardSet({move.card for move in moves if move.kind == MoveKind.HIT and move.card is not None})
        while True:
            self._show(draft=melds, numbered=len(self.view.hand - union(melds)), chosen=self.upcard)
            text = f"Choose a card to discard: {self._keys()}." + (f" You can hit with {signs(hits)}." if hits else "")
            choices = {"enter": "Discard it"} if len(moves) == 1 else {}
            key = await self.room.ask(text, choices | {"escape": "Back"}, also={*CARD_KEYS, "c"})
            if key == "enter":
                return moves[0]
            if key in ("escape", "c"):
                return await self._coach() if key == "c" else None
            if card := self._card_at(key):
                self._show(draft=melds, chosen=card)
                if move := await self._pick([move for move in moves if move.card is not None and move.card in card]):
                    return move

    async def _pick(self, moves: list[Move]) -> Move | None:
        """Ask how to get rid of one card: by a discard, or a push onto one seat or another."""
        if len(moves) == 1:
            return moves[0]
        pushes = [move for move in moves if move.target is not None]
        keyed = dict(zip("h" if len(pushes) == 1 else "123", pushes, strict=False))
        verbs = {MoveKind.HIT: "Hit", MoveKind.FORCE: "Force it on"}
        choices = {key: f"{verbs[move.kind]} {self.names[move.target or 0]}" for key, move in keyed.items()}
        if moves[0].kind == MoveKind.DISCARD:
            keyed["d"], choices["d"] = moves[0], "Discard it"
        text = f"{sign(moves[0].card or self.view.upcard)} fits another table. Whoever is pushed must use it."
        return keyed.get(await self.room.ask(text, choices | {"escape": "Back"}))

    async def _coach(self) -> Move | None:
        def show(view: View, move: Move) -> None:
            self.room.scene = self.scene.showing(move)

        return await self.room.coach(self.names, show).advise(self.view, advise)

    async def _browse(self, tables: list[Melds], chosen: CardSet) -> tuple[str, int]:
        def show(row: int) -> str:
            self._show(preview=tables[row], numbered=ALL, chosen=chosen)
            if tables[row] in self.takes:
                effect = "go out" if self.takes[tables[row]][0].kind == MoveKind.OUT else "take the upcard"
                return f"Lay these melds and {effect}? {_BY_KEYS}"
            return f"Set these out, to be laid when you next take or pass? {_BY_KEYS}"

        rows = [f"{'take' if melds in self.takes else 'lay '} {table_signs(melds) or 'nothing'}" for melds in tables]
        return await self.room.browse("Layouts", rows, show, {"enter": "Yes", "escape": "Back"}, also=CARD_KEYS)

    def _tables(self, chosen: CardSet, may_take: bool, kept: CardSet = _NONE, dropped: CardSet = _NONE) -> list[Melds]:
        """The layouts that meld the chosen cards.

        First come those without the `dropped` card, and then those that go out, keep most of `kept`, meld the chosen
        cards together, take the upcard and lay fewest.
        """
        found = layouts(self.view.hand, self.table, hand_size=self.view.rules.hand_size)
        tables = [layout.melds for layout in found if layout.melds != (self.draft or self.table)]
        if may_take or chosen & self.upcard:
            tables += self.takes

        def order(melds: Melds) -> tuple[object, ...]:
            cards, together = union(melds), any(chosen <= meld for meld in melds)
            goes_out, takes = len(cards) > self.view.rules.hand_size, melds in self.takes
            return bool(dropped & cards), not goes_out, len(kept - cards), not together, not takes, len(cards)

        return sorted((melds for melds in tables if chosen <= union(melds)), key=order)

    def _shortfall(self, melds: Melds) -> tuple[int, int, int]:
        """Ranks melds for Auto: by the takes needed after the best discard, then unmatched points, then cards."""
        hand, gaps = self.view.hand - union(melds), []
        for card in hand:
            given = CardSet([card])
            gaps.append(distance(hand - given, melds, self.view.gone | given, hand_size=self.view.rules.hand_size))
        return min((gap or ALL for gap in gaps), default=0), best_melds(hand).points, len(hand)

    def _situation(self) -> str:
        upcard, history = sign(self.view.upcard), self.view.history
        if self.view.phase == Phase.FORCED:
            return f"{self.names[history[-1][0]]} pushed {upcard} onto your melds, and you must use it."
        source = "You turned" if self.view.giver is None else f"{self.names[self.view.giver]} offers you"
        return f"{source} {upcard}. " + ("You can meld it." if self.takes else "It makes no meld for you.")

    def _refuse_layout(self, chosen: CardSet) -> None:
        self.room.refuse(
            f"no legal layout melds {signs(chosen)}" if chosen else "you have nothing to meld or rearrange"
        )

    def _keys(self) -> str:
        last = CARD_KEYS[len(self.room.numbered_cards()) - 1].upper()
        return "press 1, or click it" if last == "1" else f"press 1 to {last}, or click it"

    def _card_at(self, key: str) -> CardSet:
        """The card that shows this key, or none."""
        place = CARD_KEYS.index(key)
        cards: list[Card] = self.room.numbered_cards()[place : place + 1]
        if not cards:
            self.room.refuse(f"no card has the key {key.upper()}")
        return CardSet(cards)

    def _show(self, **changes: Any) -> None:
        self.room.scene = replace(replace(self.scene, draft=self.draft), **changes)
