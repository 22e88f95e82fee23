"""`advise` and `equity`: what moves and positions are worth with the other hands hidden."""

from collections.abc import Iterable
from functools import partial
from typing import SupportsIndex

from _cardkit.arguments import whole_number
from _cardkit.opponents.advice import Effort, Scale, Simulate, always, rank_moves, weigh_position
from _cardkit.opponents.bots import check_view_or_hand, checked_view
from _cardkit.results import Advice, Equity
from milesolver._core.cards import Card, to_cards
from milesolver._core.moves import Move
from milesolver._core.search import CHECKED, move_values
from milesolver._core.simulation import WHOLE_RETURN, Sampler
from milesolver._core.state import State, View
from milesolver._rules import THOUSAND_MILER, Rules, checked_rules
from milesolver._weights import PRESETS, evaluator, is_taught

USUAL_SAMPLES = 6000
CHUNK = 64  # samples
TURNS = 8  # of the seat's own, before the critic judges a line
TO_THE_END = 0

# How `expert`'s results in `mille_bornes(2)` differ from the samples', as `benchmarks.corrections` fits it.
STRETCH = 0.03  # of the value: the seat that leads has more to gain from skill
CAUTION = 0.7  # points for each card drawn: a real hand improves faster than a guessed one
OPEN_SPREAD = 500  # points; both fade away as the samples come closer together than this
FULL_STOCK = 88


def advise(
    view: View,
    *,
    samples: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> list[Advice[Move]]:
    """Return every legal move with the seat's expected return, by falling value.

    Each move is tried in the same `samples` deals of the unseen cards, which favour hands that fit what their owners
    have done. With `samples` and `seed` the answer is the same for any number of `threads`. With `seconds` it stops on
    time, and with neither it takes 6,000 samples. A seat that is not to move gets an empty list.

    >>> cars = [Car(900, "rolling"), Car(500, "rolling")]
    >>> view = View.from_table("100, 25, gas, stop, 50, roll, 75", cars, discards="")
    >>> best = advise(view, samples=100, seed=1)[0]
    >>> str(best.move), best.value, best.error
    ('play 100', 1.0, 0.0)
    """
    effort = Effort(samples, seconds, seed, threads)
    moves = checked_view(view, View).legal_moves()
    if moves:
        moves = list(dict.fromkeys([*worths(view), *moves]))
    scale = scale_of(view.rules, view.stock_size)
    if moves and is_open_endgame(view):
        exact = move_values(view.sample(0))
        simulate, proved = always([scale.unit * exact[move] for move in moves]), moves
    else:
        turns = TURNS if is_taught(view.rules) else TO_THE_END
        simulate = partial(Sampler(evaluator(view.rules), view).try_moves, moves, turns=turns, anchored=True)
        proved = [move for move in moves if _completes_trip(view, move)]
    return rank_moves(moves, simulate, effort, scale, usual=USUAL_SAMPLES, chunk=CHUNK, proved=proved)


def equity(
    view: View | str | Iterable[Card | str | SupportsIndex],
    *,
    seat: int | None = None,
    rules: Rules | None = None,
    samples: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Equity:
    """Return a seat's expected return, and its chances to win, draw and lose, in play as good as `greedy`'s.

    The next move is `greedy`'s too, so where that is a mistake, the first value from `advise` is higher.

    `view` is any seat's, to move or not. It may also be six cards just dealt to `seat`, which is the first to play, 0,
    unless given, under `rules`, which are `THOUSAND_MILER` unless given. Where hands are scored, a win is a return
    above 0. The other arguments are as for `advise`.

    >>> equity("right_of_way, 200, 200, 200, 100, stop", samples=500, seed=1).win > 0.7
    True
    """
    effort = Effort(samples, seconds, seed, threads)
    check_view_or_hand(view, View, seat, rules)
    if not isinstance(view, View):
        rules = checked_rules(THOUSAND_MILER if rules is None else rules)
        seat = whole_number("seat", 0 if seat is None else seat, 0, rules.players - 1)
        hand = to_cards(view)
        State.deal(0, rules, hands=[hand if other == seat else None for other in range(rules.players)])  # checks it
        simulate: Simulate = partial(evaluator(rules).play_opening, rules, seat, hand)
        scale, proved = scale_of(rules, FULL_STOCK), False
    else:
        scale, value = scale_of(view.rules, view.stock_size), _proved_value(view)
        simulate, proved = Sampler(evaluator(view.rules), view).play_on, value is not None
        if value is not None:
            simulate = always([scale.unit * figure for figure in (value, value > 0, value < 0)])
    return weigh_position(simulate, effort, scale, usual=2 * USUAL_SAMPLES, chunk=CHUNK, proved=proved)


def worths(view: View) -> dict[Move, float]:
    """How much the policy likes each move that it considers, best first."""
    return dict(sorted(evaluator(view.rules).worths(view).items(), key=lambda pair: -pair[1]))


def is_open_endgame(view: View) -> bool:
    """Two players and no stock: every unseen card is in the other hand, so values are exact."""
    rules = view.rules
    return rules.players == 2 and not rules.reshuffle and view.stock_size == 0 and not rules._unchecked(CHECKED)


def correction_terms(mean: float, spread: float, stock_size: int) -> tuple[float, float]:
    """What `STRETCH` and `CAUTION` multiply, given the samples' mean return and its standard deviation."""
    openness = min(spread / OPEN_SPREAD, 1)
    return openness * mean, openness * (stock_size - FULL_STOCK)


def scale_of(rules: Rules, stock_size: int) -> Scale:
    def correction(mean: float, spread: float) -> float:
        lead, drawn = correction_terms(mean, spread, stock_size)
        return STRETCH * lead + CAUTION * drawn

    if rules.scoring:
        fitted = rules._in_effect in PRESETS["two_players"]
        return Scale(unit=WHOLE_RETURN // 1000, swing=1000, correction=correction if fitted else None)
    return Scale(unit=WHOLE_RETURN, swing=2, bounds=(-1 / (rules._sides - 1), 1.0))


def _proved_value(view: View) -> float | None:
    if view.to_move is None:
        return view.sample(0).returns[view.seat]
    if is_open_endgame(view):
        return max(move_values(view.sample(0)).values()) * (1 if view.to_move == view.seat else -1)
    if not view.rules.scoring and any(_completes_trip(view, move) for move in view.legal_moves()):
        return 1
    return None


def _completes_trip(view: View, move: Move) -> bool:
    """No hidden card can change what that is worth."""
    return view.sample(0).play(move).winner is not None
