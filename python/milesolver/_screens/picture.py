"""Draws the race: a field for each side, the hand between them, and the bar of safeties."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from rich.text import Text

from _cardkit.screens.canvas import DASHED, HEAVY, ROUND, Area, Canvas, shortened
from milesolver._core.cards import Card
from milesolver._core.cars import Car
from milesolver._core.state import State
from milesolver._kinds import Status
from milesolver._text.notation import HAZARDS, MILEAGE, REMEDIES, SAFETIES
from milesolver._text.story import side_names, title

CARD_KEYS = "1234567"
SIGNS_WIDTH = 28
SIDE_COLOURS = ("cyan", "gold", "magenta", "green")

# Each card's picture, and its name in two lines of eight.
FACES = {
    **{miles: ("»" * (rank + 1), miles, "miles") for rank, miles in enumerate(MILEAGE)},
    "gas": ("E▮▮▮▮F", "Gas", ""),
    "spare_tire": ("(◎)", "Spare", "Tire"),
    "repairs": (">══<", "Repairs", ""),
    "end_of_limit": ("(//)", "End of", "Limit"),
    "roll": ("○○●", "Roll", ""),
    "extra_tank": ("★ ▮▮ ★", "Extra", "Tank"),
    "puncture_proof": ("★ ◎ ★", "Puncture", "Proof"),
    "driving_ace": ("★ A ★", "Driving", "Ace"),
    "right_of_way": ("★ ▲ ★", "Right", "of Way"),
    "out_of_gas": ("E▯▯▯▯F", "Out of", "Gas"),
    "flat_tire": ("_(x)_", "Flat", "Tire"),
    "accident": ("▶╳◀", "Accident", ""),
    "speed_limit": ("(!)", "Speed", "Limit"),
    "stop": ("●○○", "Stop", ""),
}
KINDS = {
    card: (word, ink)
    for cards, word, ink in (
        (MILEAGE, "", "ink.blue"),
        (REMEDIES, "remedy", "ink.green"),
        (SAFETIES, "safety", "ink.gold"),
        (HAZARDS, "hazard", "ink.red"),
    )
    for card in cards
}
CAR = (" ▄█▀█▄ ", "▀O▀▀▀O▀")


@dataclass(frozen=True)
class Scene:
    """`seat` is the one whose hand shows, if any does. `actions` says what a card's key will do."""

    state: State
    names: Sequence[str]
    seat: int | None
    totals: Sequence[int] = ()
    actions: Mapping[Card, str] | None = None
    chosen: Collection[Card | None] = ()

    @property
    def hand(self) -> dict[str, Card]:
        """The cards in hand, by the key that plays each. The card just drawn is always the seventh."""
        if self.seat is None:
            return {}
        view = self.state.view(self.seat)
        held = list(view.hand)
        if view.drawn is None:
            return dict(zip(CARD_KEYS, held, strict=False))
        held.remove(view.drawn)
        return dict(zip(CARD_KEYS, held, strict=False)) | {CARD_KEYS[-1]: view.drawn}


class Picture:
    def __init__(self, canvas: Canvas, scene: Scene) -> None:
        self.canvas, self.scene, self.state = canvas, scene, scene.state
        self.sides = side_names(scene.state, scene.names)

    def draw(self, area: Area, with_panel: bool) -> Area:
        """Returns the room underneath."""
        rivals = len(self.sides) - 1
        room = area.height - (4 if with_panel else 0)
        rival_height = 4 if room >= 10 + 4 * rivals else 2
        spare = room - 10 - rival_height * rivals
        card_height = 7 if spare >= 4 else 5
        gap = max(min((spare - 2) // (rivals + 4), 1 if with_panel else 2), 0)
        around_hand = max(gap, spare >= 2)
        y = area.y + gap
        self._field(area.rows(y, 4), 0)
        y += 4 + around_hand
        self._hand(area.rows(y, card_height))
        y += card_height + around_hand
        for side in range(1, rivals + 1):
            (self._field if rival_height == 4 else self._field_in_brief)(area.rows(y, rival_height), side)
            y += rival_height + gap
        self._safeties(area.rows(y, 1))
        return area.inset(top=y + 1 + gap - area.y)

    def _field(self, area: Area, side: int) -> None:
        car, road = self.state.cars[side], area.inset(left=SIGNS_WIDTH)
        self._light(Area(area.x, area.y, 8, 4), car)
        hazard = FACES[car.status] if car.status in HAZARDS else None
        self._sign(Area(area.x + 8, area.y, 12, 4), hazard and (hazard[0], title(car.status)), ("no", "hazard"))
        limit = ("LIMIT", str(self.state.rules.speed_limit)) if car.limited else None
        self._sign(Area(area.x + 20, area.y, 7, 4), limit, ("no", "limit"))
        self._heading(road, side)
        self._road(road.inset(top=1), side, CAR)

    def _field_in_brief(self, area: Area, side: int) -> None:
        car, rolling = self.state.cars[side], self.state.cars[side].status == Status.ROLLING
        self.canvas.put(area.x, area.y, "○● GO" if rolling else "●○ STOP", "green" if rolling else "red")
        if car.status in HAZARDS:
            self.canvas.put(area.x + 8, area.y, f" {FACES[car.status][0]} {title(car.status)} ", "alert")
        if car.limited:
            self.canvas.put(area.x + 8, area.y + 1, f" LIMIT {self.state.rules.speed_limit} ", "alert")
        road = area.inset(left=SIGNS_WIDTH)
        self._heading(road, side)
        self._road(road.inset(top=1), side, ())

    def _light(self, area: Area, car: Car) -> None:
        rolling = car.status == Status.ROLLING
        self.canvas.box(area, "green" if rolling else "red")
        self.canvas.put(area.x + 1, area.y + 1, *(("○", "dim") if rolling else ("● STOP", "red")))
        self.canvas.put(area.x + 1, area.y + 2, *(("● GO", "green") if rolling else ("○", "dim")))

    def _sign(self, area: Area, lines: Sequence[str] | None, otherwise: Sequence[str]) -> None:
        role = "alert" if lines else "dim"
        self.canvas.box(area, role, HEAVY if lines else DASHED)
        for y, line in enumerate(lines or otherwise, area.y + 1):
            self.canvas.centre(area, y, line, role)

    def _heading(self, area: Area, side: int) -> None:
        car, mover = self.state.cars[side], self.state.to_move
        figures = f"{car.miles:,} of {self.state.goal:,}"
        if self.scene.totals:
            figures = f"score {self.scene.totals[side]:,} · {figures}"
        moving = mover is not None and self.state.rules._side_of(mover) == side
        name = shortened(Text(self.sides[side]), area.width - len(figures) - 1)
        self.canvas.put(area.x, area.y, name, f"{SIDE_COLOURS[side]} inverse" if moving else SIDE_COLOURS[side])
        self.canvas.put(area.right - len(figures), area.y, figures, "strong")

    def _road(self, area: Area, side: int, body: Sequence[str]) -> None:
        """Draw a side's road, with the car's nose at its miles, and a post every hundred up to the flag."""
        car, goal, colour = self.state.cars[side], self.state.goal, SIDE_COLOURS[side]
        start, flag, y = area.x + len(CAR[0]) - 1, area.right - 3, area.bottom - 1

        def column(miles: int) -> int:
            return start + min(miles, goal) * (flag - start) // goal

        nose = column(car.miles)
        self.canvas.put(area.x, y, "─" * area.width, "dim")
        for miles in range(0, goal, 100):
            self.canvas.put(column(miles), y, "┬", "dim")
        self.canvas.put(area.x, y, "━" * (nose - area.x + 1), colour)
        self.canvas.fill(Area(flag + 1, area.y, 2, max(len(body), 1)), "strong", "▚")
        for row, line in enumerate(body, area.y):
            self.canvas.put(nose - len(line) + 1, row, line, colour)
        if not body:
            self.canvas.put(nose - 2, y, "O█O", colour)
        elif car.status == Status.ROLLING and nose - len(CAR[0]) > area.x:
            self.canvas.put(nose - len(CAR[0]) - 1, area.y + 1, "≡", "dim")

    def _hand(self, area: Area) -> None:
        pitch, hand = min((area.width + 1) // len(CARD_KEYS), 13), self.scene.hand
        left = area.x + (area.width + 1 - pitch * len(CARD_KEYS)) // 2
        for place, key in enumerate(CARD_KEYS):
            slot = Area(left + pitch * place, area.y, pitch - 1, area.height)
            if key in hand:
                self._card(slot, hand[key], key)
            elif self.scene.seat is None and key != CARD_KEYS[-1] and not self.state.is_over:
                self.canvas.box(slot, "back")
                self.canvas.fill(slot.inset(1, 1, 1, 1), "back", "░")
            else:
                self.canvas.box(slot, "dim", DASHED)

    def _card(self, area: Area, card: Card, key: str) -> None:
        chosen, (kind, ink) = card in self.scene.chosen, KINDS[str(card)]
        paper = "chosen" if chosen else "card"
        self.canvas.box(area, paper, HEAVY if chosen else ROUND)
        self.canvas.centre(area, area.y, kind, f"{paper} ink.key")
        for y, line in enumerate(FACES[str(card)], area.y + (area.height - 3) // 2):
            self.canvas.centre(area, y, line, f"{paper} {ink}")
        action = (self.scene.actions or {}).get(card)
        label, role = (f" {key} {action} ", "ink.black") if action else (f" {key} ", "ink.key")
        self.canvas.centre(area, area.bottom - 1, label, f"{paper} {role}")
        if self.scene.actions is not None:
            self.canvas.clickable(area, key)

    def _safeties(self, area: Area) -> None:
        """Draw the bar of safeties. A side is named by its first player, so that all four fit."""
        laid = [[title(card) for card in car.safeties] for car in self.state.cars]
        owners = [(self.scene.names[side], cards) for side, cards in enumerate(laid) if cards]
        text = " │ ".join(f"{name}: {', '.join(cards)}" for name, cards in owners) or "none is out"
        if len(text) > area.width - 4:
            text = " │ ".join(f"{name}: {', '.join(card.split()[-1] for card in cards)}" for name, cards in owners)
        text = f" ★ Safeties │ {text}" if len(text) <= area.width - 15 else f" ★ {text}"
        self.canvas.fill(area, "inverse")
        self.canvas.put(area.x, area.y, shortened(Text(text), area.width), "inverse")
