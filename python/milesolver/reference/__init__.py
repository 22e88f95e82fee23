"""The rules again, in plain Python, to check the core against. Nothing here calls compiled code.

A card is its canonical name, cards are a tuple of names, a car or a score is a dict, and a move is its text.
"""

from milesolver.reference._game import State, perft
from milesolver.reference._turns import legal_moves, score

__all__ = ["State", "legal_moves", "perft", "score"]
