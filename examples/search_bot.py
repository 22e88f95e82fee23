"""A search bot for Mille Bornes, on public names alone: `milesolver match examples/search_bot.py:choose greedy ...`.

It guesses the hidden cards, makes each of greedy's likeliest moves in every guess, and lets greedy play them all out.
"""

import milesolver
from milesolver import Move, View

SAMPLES = 1200
MOST_MOVES = 4
TRUST = 4  # points for each unit of greedy's rating, so that a move must do clearly better to displace its favourite


def choose(view: View) -> Move:
    liked = dict(list(milesolver.preferences(view).items())[:MOST_MOVES])
    if view.phase != "respond" and len(liked) == 1:  # greedy would finish the trip, but waiting may score more
        liked |= {move: max(liked.values()) for move in view.legal_moves() if move not in liked}
    if len(liked) == 1:
        return next(iter(liked))
    deals = view.samples(SAMPLES, seed=len(view.history))

    def worth(move: Move) -> float:
        return float(deals.play(move).play_out(threads=1)[:, view.seat].mean()) + TRUST * liked[move]

    return max(liked, key=worth)


if __name__ == "__main__":
    print(milesolver.match(choose, "greedy", 200, rules=milesolver.mille_bornes(2)))
