"""Matches and tournaments. Each deal is played from every side, which cancels much of the luck."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import combinations, islice, permutations

from _cardkit.arguments import whole_number
from _cardkit.opponents.estimates import Returns
from _cardkit.opponents.games import MAX_DEALS, MAX_PLAYERS, Bot, Contest, Entrants, chunk_size
from _cardkit.opponents.standings import Rating, Standings
from _cardkit.parallel.executors import spread
from _cardkit.results import MatchResult
from _cardkit.wording import quoted, type_name

Pair = tuple[int, int]  # a player who takes each side in turn, and the one who has the rest
Report = Callable[[int], object]


@dataclass
class _Score:
    """One player's results against another."""

    returns: Returns = field(default_factory=Returns)
    wins: int = 0
    losses: int = 0

    def add(self, games: Sequence[float]) -> Fraction:
        """Count one deal, and return its mean."""
        mean = sum(map(Fraction, games), Fraction()) / len(games)
        self.returns.add(mean, max(1, *map(abs, games)))
        self.wins += sum(value > 0 for value in games)
        self.losses += sum(value < 0 for value in games)
        return mean

    def result(self, contest: Contest) -> MatchResult:
        returns, draws = self.returns, self.returns.count * contest.sides - self.wins - self.losses
        return MatchResult(
            mean=returns.mean,
            interval=returns.interval(*contest.bounds),
            wins=self.wins,
            losses=self.losses,
            draws=draws,
        )


@dataclass
class _Tally:
    deals: int = 0
    scores: defaultdict[Pair, _Score] = field(default_factory=partial(defaultdict, _Score))
    ratings: defaultdict[int, Returns] = field(default_factory=partial(defaultdict, Returns))

    def merge(self, other: "_Tally") -> None:
        self.deals += other.deals
        for pair, score in other.scores.items():
            self.scores[pair].returns.merge(score.returns)
            self.scores[pair].wins += score.wins
            self.scores[pair].losses += score.losses
        for player, returns in other.ratings.items():
            self.ratings[player].merge(returns)


def _from_each_side(entrants: Entrants, bots: Sequence[Bot], deal: int, a: int, b: int) -> list[float]:
    contest, returns = entrants.contest, []
    for side in range(contest.sides):
        seating = [a if seat % contest.sides == side else b for seat in range(contest.rules.players)]
        returns.append(entrants.play(bots, deal, seating, {a: f"{side} a", b: f"{side} b"}).returns[side])
    return returns


def _match_chunk(entrants: Entrants, start: int, stop: int) -> _Tally:
    bots, tally = entrants.bots(), _Tally(stop - start)
    for deal in range(start, stop):
        tally.scores[0, 1].add(_from_each_side(entrants, bots, deal, 0, 1))
    return tally


def _widest_margin(contest: Contest) -> float:
    return (contest.bounds[1] - contest.bounds[0]) / 2


def _tournament_chunk(entrants: Entrants, start: int, stop: int) -> _Tally:
    """Ratings are worked out deal by deal, since the matches share their deals, and so their luck."""
    bots, tally, widest = entrants.bots(), _Tally(stop - start), _widest_margin(entrants.contest)
    for deal in range(start, stop):
        margins, largest = [Fraction()] * len(bots), [1.0] * len(bots)
        for a, b in combinations(range(len(bots)), 2):
            ours = _from_each_side(entrants, bots, deal, a, b)
            # With two sides, `b` against `a` is the same games.
            theirs = [-value for value in ours] if len(ours) == 2 else _from_each_side(entrants, bots, deal, b, a)
            margin = (tally.scores[a, b].add(ours) - tally.scores[b, a].add(theirs)) / 2
            for player, gain in ((a, margin), (b, -margin)):
                margins[player] += gain
                largest[player] = max(largest[player], *map(abs, ours + theirs))
        for player, margin in enumerate(margins):
            tally.ratings[player].add(margin / len(bots), min(largest[player], widest) * (len(bots) - 1) / len(bots))
    return tally


def _play(
    chunk: Callable[[int, int], _Tally], deals: int, executor: Executor | None, threads: int, report: Report | None
) -> _Tally:
    deals, whole = whole_number("deals", deals, 1, MAX_DEALS), _Tally()

    def collect(part: _Tally) -> None:
        whole.merge(part)
        if report:
            report(whole.deals)

    spread(chunk, deals, chunk_size(deals), collect, executor=executor, threads=threads)
    return whole


def play_match(
    contest: Contest,
    a: Bot | str,
    b: Bot | str,
    deals: int,
    *,
    seed: int,
    executor: Executor | None,
    threads: int = 1,
    report: Report | None = None,
) -> MatchResult:
    """`threads` counts only without an executor. `report` hears how many deals are done."""
    entrants = Entrants(contest, (a, b), ("player a", "player b"), seed, executor, threads)
    return _play(partial(_match_chunk, entrants), deals, executor, threads, report).scores[0, 1].result(contest)


def play_tournament(
    contest: Contest,
    players: Mapping[str, Bot | str] | Iterable[str],
    deals: int,
    *,
    seed: int,
    executor: Executor | None,
    threads: int = 1,
    report: Report | None = None,
) -> Standings:
    """The other arguments are as for `play_match`."""
    named = _by_name(players)
    names, titles = list(named), [f"player {quoted(name)}" for name in named]
    entrants = Entrants(contest, tuple(named.values()), titles, seed, executor, threads)
    tally = _play(partial(_tournament_chunk, entrants), deals, executor, threads, report)
    order = sorted(tally.ratings, key=lambda player: (-tally.ratings[player].total, player))
    most = _widest_margin(contest) * (len(names) - 1) / len(names)
    ratings = [
        Rating(value=tally.ratings[one].mean, interval=tally.ratings[one].interval(-most, most)) for one in order
    ]
    return Standings(
        tuple((names[one], rating) for one, rating in zip(order, ratings, strict=True)),
        tuple(((names[a], names[b]), tally.scores[a, b].result(contest)) for a, b in permutations(order, 2)),
    )


def _by_name(players: Mapping[str, Bot | str] | Iterable[str]) -> Mapping[str, Bot | str]:
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise TypeError(f"players must be a dict from names to bots, not {type_name(players)}")
    names = list(islice(players, MAX_PLAYERS + 1))
    if len(names) > MAX_PLAYERS:
        raise ValueError(f"there are too many players; the limit is {MAX_PLAYERS:,}")
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f"each player needs a name that is text, as in {{'mine': my_bot}}, not {quoted(name)}")
    if len(names) < 2:
        raise ValueError(f"a tournament needs at least 2 players, not {len(names)}")
    if (commonest := Counter(names).most_common(1)[0])[1] > 1:
        raise ValueError(f"{quoted(commonest[0])} is entered twice")
    return players if isinstance(players, Mapping) else {name: name for name in names}
