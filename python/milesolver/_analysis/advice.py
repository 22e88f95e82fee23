"""`advise` and `equity`: what moves and positions are worth with the other hands hidden."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, SupportsIndex

from _cardkit.arguments import whole_number
from _cardkit.display.figures import AdviceList, in_points
from _cardkit.opponents.advice import Effort, Scale, Trial, rank_moves, weigh_position
from _cardkit.opponents.bots import check_view_or_hand, checked_view
from _cardkit.results import Advice, Equity
from milesolver._analysis.endings import sure_ends
from milesolver._core.cards import Card, to_cards
from milesolver._core.moves import Move
from milesolver._core.search import CHECKED, game_values, move_values
from milesolver._core.simulation import WHOLE_RETURN, Sampler
from milesolver._core.state import State, View
from milesolver._rules import THOUSAND_MILER, Rules, checked_rules
from milesolver._weights import correction, evaluator, game_chances, is_taught

USUAL_SAMPLES = 6000
CHUNK = 64  # samples
TURNS = 8  # of the seat's own, before the critic judges a line
TO_THE_END = 0
TABLE_ERROR = 0.01  # of a value from the table of a game's chances, which rests on a sample of hands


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

    In a hand with a `series`, a value is the chance to win the game less the chance to lose it.

    >>> cars = [Car(900, "rolling"), Car(500, "rolling")]
    >>> view = View.from_table("100, 25, gas, stop, 50, roll, 75", cars, discards="")
    >>> best = advise(view, samples=100, seed=1)[0]
    >>> str(best.move), best.value, best.error
    ('play 100', 1.0, 0.0)
    """
    effort = Effort(samples, seconds, seed, threads)
    return rank_moves(_trial(view), effort) if checked_view(view, View).to_move == view.seat else AdviceList()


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
    """Return a seat's expected return, and its chances to win, draw and lose. In a series they are of the game.

    For the seat to move, that is the value of the move that `advise` puts first, taken from other samples.

    `view` is any seat's, to move or not. It may also be six cards just dealt to `seat`, which is the first to play, 0,
    unless given, under `rules`, which are `THOUSAND_MILER` unless given. Where hands are scored, a win is a return
    above 0. The other arguments are as for `advise`.

    >>> equity("right_of_way, 200, 200, 200, 100, stop", samples=500, seed=1).win > 0.7
    True
    """
    effort = Effort(samples, seconds, seed, threads)
    check_view_or_hand(view, View, seat, rules)
    if isinstance(view, View):
        return weigh_position(_trial(view), effort)
    rules = checked_rules(THOUSAND_MILER if rules is None else rules)
    seat = whole_number("seat", 0 if seat is None else seat, 0, rules.players - 1)
    hand = to_cards(view)
    dealt = State.deal(0, rules, hands=[hand if other == seat else None for other in range(rules.players)])  # checks it
    simulate = partial(evaluator(rules).play_opening, rules, seat, hand)
    return weigh_position(_sampled(moves=[None], simulate=simulate, scale=scale_of(dealt.view(seat))), effort)


_sampled = partial(Trial[Any], usual=lambda count: USUAL_SAMPLES, chunk=lambda count: CHUNK)


def _trial(view: View) -> Trial[Any]:
    world, proved, assured = view.sample(0), dict[Any, float](), dict[Any, float]()
    moves = list(dict.fromkeys([*preferences(view), *view.legal_moves()])) if view.to_move == view.seat else []
    if view.is_over:
        proved[None] = _value(world, view.seat)
    elif is_open_endgame(view):
        proved.update(exact_values(view).items() if moves else [(None, -max(exact_values(view).values()))])
    for move, end in ({} if proved else sure_ends(view, world)).items():
        value = _value(end, view.seat)
        is_best = value == 1 and not in_points(view)
        (proved if is_best or world.play(move).is_over else assured)[move] = value
    simulate = partial(sampler(view).try_moves, turns=TURNS if is_taught(view.rules) else TO_THE_END)
    return _sampled(moves=moves or [None], simulate=simulate, scale=scale_of(view), proved=proved, assured=assured)


def _value(end: State, seat: int) -> float:
    return game_chances(end.rules).value(end, seat) if end.series else end.returns[seat]


def sampler(view: View) -> Sampler:
    return Sampler(evaluator(view.rules), view, game_chances(view.rules) if view.series else None)


def exact_values(view: View) -> Mapping[Move, float]:
    """The mover's, in an open endgame."""
    return game_values(view.sample(0), game_chances(view.rules)) if view.series else move_values(view.sample(0))


def preferences(view: View) -> dict[Move, float]:
    """Return how `greedy` rates the moves that it weighs, best first. A seat that is not to move gets none.

    A rating is a logarithm of odds, so only the gaps between them mean anything. The first move is `greedy`'s.

    >>> view = State.deal(2).view()
    >>> next(iter(preferences(view))) == bot("greedy")(view)
    True
    """
    worths = evaluator(view.rules).worths(view) if checked_view(view, View).to_move == view.seat else {}
    return dict(sorted(worths.items(), key=lambda pair: -pair[1]))


def is_open_endgame(view: View) -> bool:
    """Two players and no stock: every unseen card is in the other hand, so values are exact."""
    rules = view.rules
    return rules.players == 2 and not rules.reshuffle and view.stock_size == 0 and not rules._unchecked(CHECKED)


def scale_of(view: View) -> Scale:
    if view.series:
        return Scale(unit=WHOLE_RETURN, lost=-1, table_error=TABLE_ERROR)
    if view.rules.scoring:
        return Scale(unit=WHOLE_RETURN // 1000, correction=partial(correction, view.rules, view.stock_size))
    return Scale(unit=WHOLE_RETURN, lost=-1 / (view.rules._sides - 1))
