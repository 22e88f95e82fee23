"""The built-in opponents, and matches between any two."""

from collections.abc import Callable
from concurrent.futures import Executor

from _cardkit.advice import rank_moves
from _cardkit.arguments import seed_or_entropy
from _cardkit.chance import Generator
from _cardkit.errors import PositionError, quoted
from _cardkit.matches import Game, play_match
from _cardkit.results import MatchResult
from milesolver._advice import CHUNK, checked_view, is_open_endgame, policy_for, simulator
from milesolver._core.moves import Move
from milesolver._core.simulation import greedy_move, sensible_moves
from milesolver._core.state import State
from milesolver._core.view import View
from milesolver._rules import THOUSAND_MILER, Rules

Bot = Callable[[View], Move]


class _Bot:
    name: str

    def __init__(self, seed: int | None) -> None:
        self.reset(seed)

    def reset(self, seed: int | None) -> None:
        self._generator = Generator(seed_or_entropy(seed))

    def __call__(self, view: View) -> Move:
        moves = checked_view(view).legal_moves()
        if not moves:
            problem = "the hand is over" if view.to_move is None else f"seat {view.to_move} is to move"
            raise PositionError(f"seat {view.seat} has no move: {problem}")
        return moves[0] if len(moves) == 1 else self._choose(view)

    def _choose(self, view: View) -> Move:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"bot({self.name!r})"


class _Random(_Bot):
    name = "random"

    def _choose(self, view: View) -> Move:
        moves = view.legal_moves()
        return moves[self._generator.below(len(moves))]


class _Greedy(_Bot):
    name = "greedy"

    def _choose(self, view: View) -> Move:
        return greedy_move(view)


class _Expert(_Bot):
    """Simulates the moves that its policy likes, dropping the weaker half of them after each round."""

    name = "expert"

    BUDGET = 100_000  # simulated moves for one choice
    MOST_SAMPLES = 2000  # in one round
    MOST_MOVES = 4
    REACH = 160  # how far behind the best appeal a move is still simulated

    def _choose(self, view: View) -> Move:
        policy = policy_for(view.rules)
        appeals = policy.appeals(view)
        moves = sorted(sensible_moves(view), key=appeals.__getitem__, reverse=True)
        if len(moves) > 1 and is_open_endgame(view):
            return self._ranked(view, moves, 2)[0]
        moves = [move for move in moves[: self.MOST_MOVES] if appeals[moves[0]] - appeals[move] <= self.REACH]
        if len(moves) == 1:
            return moves[0]
        lines = self.BUDGET // (policy.line_length(view) + 4)
        if len(moves) > 2:
            lines //= 2
            challenger = next(move for move in self._ranked(view, moves, lines // len(moves)) if move != moves[0])
            moves = [moves[0], challenger]
        return self._ranked(view, moves, lines // 2)[0]

    def _ranked(self, view: View, moves: list[Move], samples: int) -> list[Move]:
        advice = rank_moves(
            moves,
            simulator(view, moves),
            samples=None,
            seconds=None,
            seed=self._generator.next_word(),
            threads=1,
            usual_samples=min(max(samples, 2), self.MOST_SAMPLES),
            chunk=4 * CHUNK,
        )
        return [one.move for one in advice]


_BOTS = {kind.name: kind for kind in (_Random, _Greedy, _Expert)}


def bot(name: str, seed: int | None = None) -> Bot:
    """`random`, `greedy` or `expert`: a function from a view to a move. The same seed gives the same games."""
    if not isinstance(name, str):
        raise TypeError(f"a bot's name must be text, not {type(name).__name__}")
    if name not in _BOTS:
        raise ValueError(f"there is no bot {quoted(name)}: choose from {', '.join(_BOTS)}")
    return _BOTS[name](seed)


def match(
    a: Bot | str,
    b: Bot | str,
    deals: int,
    *,
    seed: int = 0,
    rules: Rules = THOUSAND_MILER,
    executor: Executor | None = None,
) -> MatchResult:
    """Play each deal with `a` on each side in turn and `b` on the rest. The result is `a`'s."""
    return play_match(game_under(rules), a, b, deals, seed=seed, executor=executor)


def game_under(rules: Rules) -> Game:
    return Game(deal=_deal, bot=bot, rules=rules, sides=len(_deal(0, rules).cars))


def _deal(seed: int, rules: Rules) -> State:
    return State.deal(seed, rules)
