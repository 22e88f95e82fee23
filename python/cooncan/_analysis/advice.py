"""`advise` and `equity`: what moves and positions are worth, with the other hands hidden."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import SupportsIndex

from _cardkit.arguments import whole_number
from _cardkit.opponents.advice import Effort, Scale, always, rank_moves, weigh_position
from _cardkit.opponents.bots import check_view_or_hand, checked_view
from _cardkit.results import Advice, Equity
from cooncan._analysis.search import CHECKED, move_values
from cooncan._core.cards import Card, CardSet
from cooncan._core.moves import Move
from cooncan._core.simulation import UNIT, Sampler
from cooncan._core.state import State, View
from cooncan._kinds import MoveKind, Phase
from cooncan._rules import STANDARD, Rules, checked_rules
from cooncan._weights import evaluator

OUTCOMES = 100  # the lambda_ that counts only how samples end: the network overrates its own favourite moves a little
USUAL_LINES = 6500  # samples followed, over all the moves: about half a second of one core
CHUNK_LINES = 50
DOUBT = 0.1  # the share of a small lead in the samples that `expert`'s results lack; `benchmarks.corrections` fits it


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
    time, and with neither it takes about half a second of one core. A seat that is not to move gets an empty list.

    >>> view = View.from_table("6H", ["AC 2C 3C 4C 5C 6C 7C JC QC", None], "6D", phase="offered", dead="KS 2H")
    >>> best = advise(view, samples=100, seed=1)[0]
    >>> str(best.move), best.value, best.error
    ('out: AC 2C 3C 4C 5C / 6C 6D 6H / 7C JC QC', 1.0, 0.0)
    """
    effort = Effort(samples, seconds, seed, threads)
    worths = evaluator().worths(checked_view(view, View))
    moves, scale = sorted(worths, key=lambda move: -worths[move]), scale_of(view.rules)
    if moves and is_open(view):
        values = move_values(view.sample(0))
        known = always([values[move] * UNIT for move in moves])
        return rank_moves(moves, known, effort, scale, usual=1, chunk=1, proved=values)
    count, world = max(len(moves), 1), view.sample(0)
    return rank_moves(
        moves,
        partial(sampler(view).try_moves, OUTCOMES, moves),
        effort,
        scale,
        usual=min(USUAL_LINES // count, 4000),
        chunk=max(CHUNK_LINES // count, 1),
        proved={move for move in moves if is_settled(world.play(move))},
    )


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

    `view` is any seat's, to move or not. It may also be a hand just dealt to `seat`, which is the leader, 0, unless
    given, under `rules`, which are `STANDARD` unless given. The other arguments are as for `advise`.

    >>> hand = "AC 2C 3C 5D 6D 7D JH JS 4H KS"
    >>> equity(hand, samples=500, seed=1).win > 0.5 > equity(hand, seat=1, samples=500, seed=1).lose
    True
    """
    effort = Effort(samples, seconds, seed, threads)
    check_view_or_hand(view, View, seat, rules)
    if not isinstance(view, View):
        rules = checked_rules(STANDARD if rules is None else rules)
        seat = whole_number("seat", 0 if seat is None else seat, 0, rules.players - 1)
        deals, proved = Sampler(evaluator(), CardSet(view), (seat, rules)), False
    elif view.phase != Phase.OVER and is_open(view):
        value = max(move_values(view.sample(0)).values()) * (UNIT if view.to_move == view.seat else -UNIT)
        known = always([value, max(value, 0), max(-value, 0)])
        return weigh_position(known, effort, scale_of(view.rules), usual=1, chunk=1, proved=True)
    else:
        deals, rules = sampler(view), view.rules
        proved = view.phase == Phase.OVER or any(move.kind == MoveKind.OUT for move in view.legal_moves())
    follow, scale = partial(deals.try_position, OUTCOMES), scale_of(rules)
    found = weigh_position(follow, effort, scale, usual=USUAL_LINES // 2, chunk=CHUNK_LINES, proved=proved)
    return _with_chances_to_match(found) if scale.correction else found


def correction_term(mean: float) -> float:
    """What `DOUBT` multiplies. It is 0 for a sure win, draw or loss, and keeps values in their order."""
    return -mean * (1 - mean**2)


def scale_of(rules: Rules) -> Scale:
    def correction(mean: float, spread: float) -> float:
        return DOUBT * correction_term(mean)

    return Scale(unit=UNIT, swing=2, correction=correction if rules == STANDARD else None)


def _with_chances_to_match(found: Equity) -> Equity:
    """What the correction took from the favoured outcome goes to the other two, in proportion to their chances."""
    lead = abs(found.win - found.lose)
    if lead in (0, 1):
        return found
    growth = (1 - abs(found.value)) / (1 - lead)
    upset = growth * min(found.win, found.lose)
    win, lose = upset + max(found.value, 0), upset + max(-found.value, 0)
    return replace(found, win=win, draw=growth * found.draw, lose=lose)


def sampler(view: View) -> Sampler:
    return Sampler(evaluator(), view, view._earlier_views())


def is_open(view: View) -> bool:
    """Whether every seat can tell where every card is, so that the exact solver applies."""
    rules = view.rules
    return rules.players == 2 and not view.stock_size and view.phase != Phase.EXCHANGE and not rules._unchecked(CHECKED)


def is_settled(state: State) -> bool:
    """Whether the deal is over, or the mover has no card in hand and must go out. No hidden card can change that."""
    if state.to_move is None:
        return True
    return not state.hands[state.to_move] and all(move.kind == MoveKind.OUT for move in state.legal_moves())
