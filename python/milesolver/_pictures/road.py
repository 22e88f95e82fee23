"""One car on its road, with its hazards and safeties."""

from _cardkit.display.drawing import BLUE, GOLD, INK, PAPER, at, box, disc, line, shape, tag, titled, words
from _cardkit.wording import counted
from milesolver._core.cars import Car
from milesolver._kinds import Status
from milesolver._pictures.faces import SIGNS, card_name, colour_of

ROAD_WIDTH, ROAD_HEIGHT = 736, 160
_START, _FINISH = 100, 690  # of the car's nose
_PAINTS = ("#ff6b57", "#5ab0ff", GOLD, "#6fdc8c")  # by side
_STATUS_SIGNS = {Status.ROLLING: "roll", Status.STOPPED: "stop"}  # the others are named as their hazards
_CHEQUERS = box(0, 0, 16, 56, 0, PAPER) + shape("".join(f"M{row % 2 * 8} {row * 8}h8v8h-8z" for row in range(7)), INK)


def road(car: Car, goal: int, side: int = 0) -> str:
    signs = [_STATUS_SIGNS.get(car.status, car.status.value), *["speed_limit"] * car.limited]
    left = 22 + 68 * len(signs)
    nose = _START + (_FINISH - _START) * min(car.miles / goal, 1)
    return "".join(
        [
            box(0, 0, ROAD_WIDTH, ROAD_HEIGHT, 14, "#26303c"),
            *(at(46 + 68 * place, 44, _badge(name)) for place, name in enumerate(signs)),
            words(left, 42, f"{car.miles:,} of {goal:,}", 32, bold=True),
            words(left, 70, _condition(car), 21),
            *(at(690 - 68 * place, 44, _badge(str(card))) for place, card in enumerate(reversed(car.safeties))),
            box(14, 90, ROAD_WIDTH - 28, 56, 6, "#59626e"),
            tag("path", d="M26 118H680", stroke="#c9ccd2", stroke_width=3, stroke_dasharray="16 20"),
            at(_FINISH, 90, _CHEQUERS),
            at(nose, 132, _car(_PAINTS[side])),
            words(680, 108, _tally(car), 16, anchor="end") if nose < 400 else words(24, 108, _tally(car), 16),
        ]
    )


def car_in_words(car: Car, goal: int) -> str:
    parts = [f"{car.miles:,} of {goal:,} miles", _condition(car), *map(card_name, car.safeties), _tally(car)]
    return ", ".join(filter(None, parts))


def _condition(car: Car) -> str:
    return car.status.replace("_", " ") + ", speed limit" * car.limited


def _tally(car: Car) -> str:
    coups = "1 coup fourré" if car.coups == 1 else f"{car.coups} coups fourrés"
    return ", ".join(
        [coups] * bool(car.coups) + [f"{counted(car.two_hundreds, 'card')} of 200"] * bool(car.two_hundreds)
    )


def _badge(name: str) -> str:
    ring = disc(0, 0, 30, PAPER, stroke=colour_of(name), stroke_width=4)
    return titled(card_name(name), ring, at(0, 0, SIGNS[name], scale=0.74))


def _car(paint: str) -> str:
    """A car seen from the side, with its nose at the origin."""
    body = shape("M-78 0V-13Q-77-19-68-20L-58-33H-33L-21-20Q-1-18 0-9V0Z", paint, INK)
    windows = shape("M-62-20-56-29H-47V-20ZM-44-20V-29H-35L-27-20Z", "#e3f1ff", BLUE)
    wheels = "".join(disc(x, 1, 8.5, INK) + disc(x, 1, 3.5, PAPER) for x in (-60, -18))
    return body + windows + wheels + line("M-5-11h2", PAPER, 4)
