"""`advise` and `equity`: what moves and positions are worth, with the other hands hidden."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, SupportsIndex

from _cardkit.arguments import whole_number
from _cardkit.display.figures import AdviceList
from _cardkit.opponents.advice import Effort, Scale, Trial, rank_moves, weigh_position
from _cardkit.opponents.bots import check_view_or_hand, checked_view
from _cardkit.results import Advice, Equity
from cooncan._analysis.search import CHECKED, move_values
from cooncan._core.cards import Card, CardSet
from cooncan._core.moves import Move
from cooncan._core.simulation import UNIT, Sampler
from cooncan._core.state import State, View
from cooncan._kinds import MoveKind, Phase
from cooncan._rules import STANDARD, Rules, checked_rules
from cooncan._weights import correction, evaluator

OUTCOMES = 100  # the lambda_ that counts only how samples end: the network overrates its own favourite moves a little
USUAL_LINES = 6500  # samples followed, over all the moves: about half a second of one core
CHUNK_LINES = 50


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
    """Return a seat's expected return, and its chances to win, draw and lose.

    For the seat to move, that is the value of the move that `advise` puts first, taken from other samples.

    `view` is any seat's, to move or not. It may also be a hand just dealt to `seat`, which is the leader, 0, unless
    given, under `rules`, which are `STANDARD` unless given. The other arguments are as for `advise`.

    >>> hand = "AC 2C 3C 5D 6D 7D JH JS 4H KS"
    >>> equity(hand, samples=500, seed=1).win > 0.5 > equity(hand, seat=1, samples=500, seed=1).lose
    True
    """
    effort = Effort(samples, seconds, seed, threads)
    check_view_or_hand(view, View, seat, rules)
    if isinstance(view, View):
        return weigh_position(_trial(view), effort)
    rules = checked_rules(STANDARD if rules is None else rules)
    seat = whole_number("seat", 0 if seat is None else seat, 0, rules.players - 1)
    return weigh_position(_sampled([None], Sampler(evaluator(), CardSet(view), (seat, rules)), rules, {}), effort)


def preferences(view: View) -> dict[Move, float]:
    """Return how `greedy` rates the moves that it weighs, best first. A seat that is not to move gets none.

    A rating is the return that its network expects. It keeps the best ten, and the first is the move that it makes.

    >>> view = State.deal(2).view()
    >>> next(iter(preferences(view))) == bot("greedy")(view)
    True
    """
    if checked_view(view, View).to_move != view.seat:
        return {}
    return evaluator().shortlist(view) or {(move := evaluator().choose(view)): evaluator().worths(view)[move]}


def _trial(view: View) -> Trial[Any]:
    worths, world = evaluator().worths(view), view.sample(0)
    moves = sorted(worths, key=lambda move: -worths[move])
    proved: dict[Any, float]
    if view.is_over:
        proved = {None: view.returns[view.seat]}
    elif is_open(view):
        proved = dict(move_values(world)) if moves else {None: -max(move_values(world).values())}
    else:
        ends = {move: after for move in moves if is_settled(after := world.play(move))}
        proved = {move: _played_out(after).returns[view.seat] for move, after in ends.items()}
    return _sampled(moves or [None], sampler(view), view.rules, proved)


def _sampled(moves: Sequence[Any], deals: Sampler, rules: Rules, proved: Mapping[Any, float]) -> Trial[Any]:
    return Trial(
        moves=moves,
        simulate=partial(deals.try_moves, OUTCOMES),
        scale=Scale(unit=UNIT, lost=-1 / (rules.players - 1), correction=correction if rules.players == 2 else None),
        proved=proved,
        usual=lambda count: min(USUAL_LINES // count, 4000),
        chunk=lambda count: max(CHUNK_LINES // count, 1),
    )


def _played_out(settled: State) -> State:
    return settled if settled.is_over else settled.play(settled.legal_moves()[0])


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
