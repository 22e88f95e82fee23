"""The plain twin of `src/common/chance.pxd`, for the references and for splitting a seed among jobs."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

WORD = 2**64
GAMMA = 0x9E3779B97F4A7C15


def _scramble(word: int) -> int:
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB % WORD
    return word ^ word >> 31


class Generator:
    """SplitMix64. `state` starts as the seed."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def next_word(self) -> int:
        self.state = (self.state + GAMMA) % WORD
        return _scramble(self.state)

    def below(self, bound: int) -> int:
        while True:
            number, remainder = divmod((self.next_word() >> 32) * bound, 2**32)
            if remainder >= 2**32 % bound:
                return number

    def shuffled(self, cards: Iterable[T]) -> list[T]:
        deck = list(cards)
        for place in range(len(deck) - 1):
            pick = place + self.below(len(deck) - place)
            deck[place], deck[pick] = deck[pick], deck[place]
        return deck


def child_seed(seed: int, index: int) -> int:
    """The seed of item `index` of a job, so that results do not depend on how the job is split."""
    return Generator(_scramble(seed) + index * GAMMA).next_word()


def seed_from_cards(hands: Iterable[Iterable[object]], stock: Iterable[object]) -> int:
    """A seed that the same cards always give, and that no seat can work out from those that it sees."""
    from hashlib import sha256

    text = repr([*(sorted(map(str, hand)) for hand in hands), list(map(str, stock))])
    return int.from_bytes(sha256(text.encode()).digest()[:8], "little")
