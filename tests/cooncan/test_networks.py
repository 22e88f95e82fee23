import zlib

import numpy as np
import pytest

from cooncan import State, _weights
from cooncan._core.simulation import Evaluator

WEIGHTS = zlib.decompress(_weights.FILE.read_bytes())


@pytest.fixture
def train():
    pytest.importorskip("cooncan._core.practice")
    return pytest.importorskip("benchmarks.cooncan.train")


def test_the_file_is_small_and_its_size_is_checked():
    assert _weights.FILE.stat().st_size < 1_000_000
    with pytest.raises(ValueError, match=f"must take {len(WEIGHTS)} bytes"):
        Evaluator(WEIGHTS[:-2])


def test_the_facts_fill_their_rows_and_no_more(train):
    lessons = np.empty((2, len(train.ANY_RULES), 100, 2, train.practice.FACTS), np.int16)
    for rules, values, hands in zip(train.ANY_RULES, *lessons, strict=True):
        train.practice.value_lessons(_weights.evaluator(), rules, 1, 0.5, values, np.empty((100, 2, 2), np.float32))
        train.practice.hand_lessons(_weights.evaluator(), rules, 1, hands)
    for some, rows in zip(lessons, train.practice.ROWS, strict=True):
        assert rows - 15 <= some.max() < rows
        assert (some[..., -1] == -1).all()


def test_training_repeats_from_a_seed(train):
    def trained(seed):
        progress = train.start(seed, 4)
        train.train(progress, float("inf"))
        return progress.packed()

    weights = trained(1)
    assert weights == trained(1) != train.start(1, 4).packed()
    assert _weights.unpack(weights).choose(State.deal(1).view(0)) in State.deal(1).legal_moves()
