"""Hints and reviews. They are worked out in threads of their own, so that no move waits for one."""

import asyncio
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import Any

from _cardtable.games import Game, package_of
from _cardtable.limits import MOST_HINTS, MOST_REVIEWS, RefusedError
from _cardtable.tables import seen

HINT_SECONDS = 0.7
HINTED_MOVES = 3
SAMPLES = 1500  # for each choice that is reviewed, but no more than the next in all
MOST_SAMPLES = 60_000
KEPT_REVIEWS = 50


class Coach:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(MOST_HINTS + MOST_REVIEWS)
        self._hints, self._closed = 0, False
        self._reviews: dict[object, Future[Any]] = {}  # oldest first
        self._progress: dict[object, float] = {}

    async def hint(self, view: Any) -> list[dict[str, Any]]:
        if self._hints >= MOST_HINTS:
            raise RefusedError(429, "busy", "too many hints are being worked out")
        self._hints += 1
        try:
            return await asyncio.wrap_future(self._threads.submit(_best_moves, view))
        finally:
            self._hints -= 1

    def review(self, game: Game, player: int) -> tuple[float, Any]:
        """Begins the review of a finished deal, or looks in on it: the share that is done, and the `Review` or None."""
        key, view = (game.id, game.deal, player), game.state.view(game.seating.index(player))

        def report(done: int, choices: int) -> None:
            if self._closed:
                raise CancelledError
            self._progress[key] = done / choices

        if key not in self._reviews:
            if sum(not work.done() for work in self._reviews.values()) >= MOST_REVIEWS:
                raise RefusedError(429, "busy", "too many reviews are being worked out")
            for old in [old for old, work in self._reviews.items() if work.done()][:-KEPT_REVIEWS]:
                del self._reviews[old], self._progress[old]
            turns, self._progress[key] = 1 + sum(seat == view.seat for seat, _ in view.history), 0
            effort = {"samples": min(SAMPLES, MOST_SAMPLES // turns), "seed": 0, "threads": 1}
            self._reviews[key] = self._threads.submit(game.package.review, view, progress=report, **effort)
        work = self._reviews[key]
        return (1, work.result()) if work.done() else (self._progress[key], None)

    def close(self) -> None:
        self._closed = True
        self._threads.shutdown(cancel_futures=True)


def _best_moves(view: Any) -> list[dict[str, Any]]:
    advice = package_of(view.rules).advise(view, seconds=HINT_SECONDS, threads=1)
    return [_explained(view, one.move) | {"win": one.win, "lose": one.lose} for one in advice[:HINTED_MOVES]]


def decision_shown(decision: Any) -> dict[str, Any]:
    """The table as the player saw it, with the move made and the best."""
    view = decision.view
    return seen(view) | {"made": _explained(view, decision.move), "best": _explained(view, decision.best)}


def _explained(view: Any, move: Any) -> dict[str, Any]:
    facts = package_of(view.rules).explain(view, move)
    return {"move": move.to_dict(), "reasons": [{"code": fact.code, "values": fact.values} for fact in facts]}
