"""`cooncan.native`, called from Python, Numba and Cython."""

import shlex
import subprocess
import sys
import sysconfig

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cooncan
from cooncan import Card, CardSet, batch, native
from cooncan.testing import positions

HOLDING = CardSet("KH KS 7S JS QS 6C 7C JC QC KC").mask
USER = """
from cooncan.native cimport can_go_coon_can, distance, is_meld, outs, points

def ask(unsigned long long holding, int upcard):
    cdef long long[5] found
    with nogil:
        found[0], found[1], found[2] = can_go_coon_can(holding, upcard), outs(holding, 0), points(holding)
        found[3], found[4] = distance(holding, 0, 0), is_meld(7)
    return found
"""


@given(st.integers(7, 10).flatmap(lambda size: positions(hand_size=size)))
def test_the_answers_are_the_scalar_calls(position):
    hand, melds, upcard, gone, size = vars(position).values()
    table, lost = CardSet(sum(melds, ())).mask, CardSet(gone).mask
    holding = CardSet(hand).mask | table
    assert native.can_go_coon_can(holding, int(Card(upcard))) == cooncan.can_go_coon_can(
        hand, melds, upcard, hand_size=size
    )
    assert native.outs(holding, lost) == cooncan.outs(hand, melds, gone, hand_size=size).mask
    assert native.distance(holding, table, lost) == (
        cooncan.distance(hand, melds, gone, hand_size=size) or batch.HOPELESS
    )
    assert native.points(holding) == cooncan.best_melds(CardSet.from_mask(holding)).points
    assert native.is_meld(table) == cooncan.is_meld(CardSet.from_mask(table))


def test_bad_input_gives_minus_one():
    stray, held = 1 << 40, int(Card("KH"))
    found = [
        native.can_go_coon_can(*pair) for pair in ((HOLDING, -1), (HOLDING, 40), (HOLDING, held), (63, 9), (2047, 20))
    ]
    found += [native.outs(HOLDING, 1 << held), native.outs(HOLDING, stray), native.outs(-1, 0)]
    found += [
        native.distance(HOLDING, 7, 0),
        native.distance(HOLDING, 1 << held, 0),
        native.distance(HOLDING, 0, HOLDING),
    ]
    found += [native.points(stray), native.points(2**21 - 1), native.is_meld(stray | 7)]
    assert set(found) == {-1}


def test_numba_calls_them():
    numba = pytest.importorskip("numba")

    @numba.njit(nogil=True)
    def ask(holdings, upcards):
        found = np.empty((5, len(holdings)), np.int64)
        for row, holding in enumerate(holdings):
            found[0, row], found[1, row] = native.can_go_coon_can(holding, upcards[row]), native.outs(holding, 0)
            found[2, row], found[3, row] = native.points(holding), native.distance(holding, 0, 0)
            found[4, row] = native.is_meld(holding & 1023)
        return found

    sets = batch.winning_sets()[::20]
    holdings = np.concatenate([sets & (sets - 1), batch.deal(2000, seed=1)[0]])
    upcards = np.concatenate([np.bitwise_count((sets & -sets) - 1), batch.deal(2000, seed=1)[1]])
    expected = [
        batch.can_go_coon_can(holdings, upcards),
        *(call(holdings) for call in (batch.outs, batch.points, batch.distance)),
    ]
    expected.append(list(map(cooncan.is_meld, batch.decode(holdings & 1023))))
    assert np.array_equal(ask(holdings, upcards), expected)


@pytest.mark.skipif(sys.platform != "linux", reason="it calls the compiler as Linux has it")
def test_cython_cimports_them_from_the_installed_package(tmp_path):
    pytest.importorskip("Cython")
    (tmp_path / "user.pyx").write_text(USER)
    compiler = *shlex.split(sysconfig.get_config_var("CC")), "-shared", "-fPIC", f"-I{sysconfig.get_path('include')}"
    subprocess.run([sys.executable, "-m", "cython", "-3", "user.pyx"], cwd=tmp_path, check=True)
    subprocess.run([*compiler, "user.c", "-o", "user.so"], cwd=tmp_path, check=True)
    printed = subprocess.check_output(
        [sys.executable, "-c", f"import user; print(user.ask({HOLDING}, 4))"], cwd=tmp_path
    )
    assert printed.decode().strip() == str([1, CardSet("5C KD 6S").mask, 0, 1, 1])
