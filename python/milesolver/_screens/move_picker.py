"""Turns a player's keys into one move. Everything on offer comes from the engine's legal moves."""

from dataclasses import replace

from _cardkit.errors import IllegalMoveError
from _cardkit.screens.activities import plays_itself
from _cardkit.wording import YOU
from milesolver._analysis.advice import advise
from milesolver._core.cards import Card
from milesolver._core.moves import Move
from milesolver._core.state import View
from milesolver._kinds import MoveKind, Phase
from milesolver._rules import EXTENDED_GOAL
from milesolver._screens.picture import CARD_KEYS
from milesolver._screens.room import Room
from milesolver._text.notation import HAZARDS, SAFETIES
from milesolver._text.story import side_names, title


class MovePicker:
    """Asks a player for one move, starting from the room's scene, which shows their hand."""

    def __init__(self, room: Room) -> None:
        assert room.scene is not None
        assert room.scene.seat is not None
        self.room, self.scene, self.state, self.seat = room, room.scene, room.scene.state, room.scene.seat
        self.moves, self.names = self.state.legal_moves(), self.scene.names
        self.address = "" if self.names[self.seat] == YOU else f"{self.names[self.seat]}: "

    async def choose(self) -> Move:
        if self.moves == [Move("pass")]:
            return self.moves[0]
        if len(self.moves) == 1 and await plays_itself(self.room, f"{self.address}{self._news()}You have one move."):
            return self.moves[0]
        while True:
            self.room.scene = self.scene
            if move := await (self._play() if self.state.phase == Phase.PLAY else self._decide()):
                return move

    async def _play(self) -> Move | None:
        playable = {move.card: "play" for move in self.moves if move.kind == MoveKind.PLAY and move.card}
        if not playable:
            return await self._discard(f"{self._news()}Nothing can be played. ", way_back=False)
        self.room.scene = replace(self.scene, actions=playable)
        hint = " A safety gives another turn." if any(str(card) in SAFETIES for card in playable) else ""
        text = f"{self.address}{self._news()}Press a card's number to play it.{hint}"
        key = await self.room.ask(text, {"d": "Discard a card"}, also={*self.scene.hand, "c"})
        if key == "c":
            return await self._coach()
        return await (self._discard("", way_back=True) if key == "d" else self._use(self.scene.hand[key]))

    def _news(self) -> str:
        seat, last = self.state.history[-1] if self.state.history else (None, Move("pass"))
        again = seat == self.seat and last.kind != MoveKind.DISCARD and str(last.card) in SAFETIES
        verb = "took" if last.kind == MoveKind.TAKE else "drew"
        drawn = f"You {verb} {title(self.state.drawn)}. " if self.state.drawn else ""
        return "Your safety gives you another turn. " * again + drawn

    async def _discard(self, news: str, *, way_back: bool) -> Move | None:
        self.room.scene = replace(self.scene, actions=dict.fromkeys(self.scene.hand.values(), "drop"))
        choices = {"escape": "Back"} if way_back else {}
        if len(self.moves) == 1:
            choices["enter"] = f"Discard {title(self.moves[0].card)}"
        text = f"{self.address}{news}Press a card's number to discard it."
        key = await self.room.ask(text, choices, also={*self.scene.hand, "c"})
        if key in ("c", "enter"):
            return await self._coach() if key == "c" else self.moves[0]
        return None if key == "escape" else Move("discard", card=self.scene.hand[key])

    async def _use(self, card: Card) -> Move | None:
        plays = [move for move in self.moves if move.kind == MoveKind.PLAY and move.card == card]
        if len(plays) > 1:
            self.room.scene = replace(self.scene, chosen=[card])
            keyed, sides = dict(zip(CARD_KEYS, plays, strict=False)), side_names(self.state, self.names)
            choices = {key: sides[move.target or 0] for key, move in keyed.items()} | {"escape": "Back"}
            return keyed.get(await self.room.ask(f"Play {title(card)} on whom?", choices))
        if not plays:
            self.room.refuse("; ".join(self._reasons(card)))
        return plays[0] if plays else None

    def _reasons(self, card: Card) -> list[str]:
        """Why the engine refuses this card, on each side that it might be meant for."""
        rivals = [side for side in range(len(self.state.cars)) if side != self.state.rules._side_of(self.seat)]
        reasons = []
        for target in rivals if str(card) in HAZARDS else [None]:
            try:
                self.state.play(Move("play", card=card, target=target))
            except IllegalMoveError as error:
                reasons.append(self.room.narrator.refusal(error, self.names))
        return reasons

    async def _decide(self) -> Move | None:
        """A coup fourré, an extension, or where to draw from."""
        moves = {move.kind: move for move in self.moves}
        if coup := moves.get(MoveKind.COUP_FOURRE):
            hazard = next(move.card for _, move in reversed(self.state.history) if move.target is not None)
            self.room.scene = replace(self.scene, chosen=[coup.card])
            text = f"You hold {title(coup.card)}. Answer {title(hazard)} with a coup fourré?"
            offers = {"y": ("Yes, coup fourré", coup), "n": ("No, keep it", moves[MoveKind.PASS])}
        elif self.state.phase == Phase.DRAW:
            top = title(self.state.discards[-1])
            text = f"{self._news()}Draw from the stock, or take {top} from the discards?"
            offers = {"enter": ("Draw", moves[MoveKind.DRAW]), "y": (f"Take {top}", moves[MoveKind.TAKE])}
        else:
            text = f"You have made {self.state.goal:,} miles. Extend the trip to {EXTENDED_GOAL:,}?"
            offers = {"y": ("Yes, extend", moves[MoveKind.EXTEND]), "n": ("No, finish and win", moves[MoveKind.FINISH])}
        key = await self.room.ask(self.address + text, {key: label for key, (label, _) in offers.items()}, also={"c"})
        return await self._coach() if key == "c" else offers[key][1]

    async def _coach(self) -> Move | None:
        def show(view: View, move: Move) -> None:
            self.room.scene = replace(self.scene, chosen=[move.card])

        return await self.room.coach(self.names, show).advise(self.state.view(self.seat), advise)
