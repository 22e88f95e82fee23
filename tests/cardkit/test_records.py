import os
import pickle
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cooncan
import milesolver
from cooncan import Record

STARTS = [
    (cooncan, cooncan.State.deal(1)),
    (cooncan, cooncan.State.deal(2, cooncan.mexican(4))),
    (milesolver, milesolver.State.deal(0, milesolver.Rules(players=6))),
    (milesolver, milesolver.State.deal(4)),
    (milesolver, milesolver.Series(milesolver.mille_bornes(3), hands_played=2).deal(5)),
]


def fixture(package):
    return Path(__file__).parents[1] / package.__name__ / "data" / "record-1.txt"


TEXT = fixture(cooncan).read_text()


@pytest.mark.parametrize(("package", "start"), STARTS)
def test_a_record_reads_back_at_any_point_of_a_deal(package, start, tmp_path):
    choose, states = random.Random(0).choice, [start]
    while not states[-1].is_over:
        states.append(states[-1].play(choose(states[-1].legal_moves())))
    for length in (0, 2, len(states) - 1):
        record = package.Record(start, [str(move) for _, move in states[length].history])
        record.write(tmp_path / "deal.txt")
        again = package.Record.read(tmp_path / "deal.txt")
        assert again == record == pickle.loads(pickle.dumps(record))
        assert hash(again) == hash(record)
        assert again.states == tuple(states[: length + 1])
    assert os.listdir(tmp_path) == ["deal.txt"]


@pytest.mark.parametrize(("package", "seed", "moves", "winner"), [(cooncan, 3, 19, 1), (milesolver, 6, 99, 0)])
def test_the_first_format_still_opens(package, seed, moves, winner):
    record = package.Record.read(fixture(package))
    assert (record.start, record.names) == (package.State.deal(seed), ("You", "Computer"))
    assert (len(record.moves), record.states[-1].winner) == (moves, winner)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_as_a_person_saves_it(encoding, tmp_path):
    typed = TEXT.replace("You", "José").replace("moves:", "\n# the play\nMoves :  ").replace("hand 0", " Hand\t0")
    typed = typed.replace("hand_size=10 players=2", "hand_size = 10,").replace("result: seat 1 wins", "")
    (tmp_path / "deal.txt").write_bytes(typed.replace("\n", "\r\n").encode(encoding))
    expected = Record.parse(TEXT)
    assert Record.read(tmp_path / "deal.txt") == Record(expected.start, expected.moves, names=["José", "Computer"])


@pytest.mark.parametrize(
    ("package", "old", "new", "cause"),
    [
        (cooncan, "record 1", "record 2", "version 2; this release reads up to 1"),
        (cooncan, "cooncan", "milesolver", "starts with 'cooncan record 1'"),
        (cooncan, "players=2", "players=two", "players must be a whole number"),
        (cooncan, "players=2", "seats=2", "unknown option, 'seats', which may be a newer release's"),
        (cooncan, "name 1", "name 0", "line 4: 'name 0' appears twice"),
        (cooncan, "name 1", "name 2", "line 4: 'name 2' does not belong"),
        (cooncan, "You", "\x1b[2J", r"printable characters, not '\\x1b"),
        (cooncan, " 7D 4C\n", "\n", "4C 7D are missing"),
        (cooncan, "moves:", "", "expected 'key: value' or 'moves:'"),
        (cooncan, "1 decline", "0 decline", "line 11: seat 1 is to move"),
        (cooncan, "discard JC", "discard KS", "line 17: .* you do not hold KS"),
        (
            cooncan,
            "1 out:",
            "# 1 out:",
            "given as 'seat 1 wins', but the moves lead to 'unfinished'; is the record cut short",
        ),
        (milesolver, ", gas, 50\n", ", 50\n", "lacks gas"),
        (milesolver, "drawn: 100", "drawn: 200", "not in the hand"),
        (milesolver, "seed:", "# seed:", "no 'seed:' line"),
    ],
)
def test_a_faulty_record_is_refused_with_its_cause(package, old, new, cause):
    with pytest.raises(ValueError, match=cause):
        package.Record.parse(fixture(package).read_text().replace(old, new, 1))


@pytest.mark.parametrize("package", [cooncan, milesolver])
@given(place=st.floats(0, 1), cut=st.integers(0, 6), extra=st.text("0123 \n:=,@/#KHé\x00", max_size=3))
def test_a_changed_record_is_refused_or_sound(package, place, cut, extra):
    text = fixture(package).read_text()
    at = int(place * len(text))
    try:
        record = package.Record.parse(text[:at] + extra + text[at + cut :])
    except ValueError:
        return
    assert package.Record.parse(str(record)) == record


@pytest.mark.parametrize(("package", "start"), STARTS)
def test_a_record_starts_from_a_deal_and_checks_its_moves(package, start):
    with pytest.raises(package.PositionError, match="starts from a deal"):
        package.Record(start.play(start.legal_moves()[0]))
    with pytest.raises(package.IllegalMoveError, match="move 1: "):
        package.Record(start, ["decline" if package is cooncan else "finish"])
    with pytest.raises(package.PositionError, match="one name for each"):
        package.Record(start, names=["alone"])
    with pytest.raises(TypeError, match="State"):
        package.Record(start.view(0))


def test_a_failed_write_leaves_the_old_record(tmp_path, monkeypatch):
    def full(handle):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "deal.txt").write_text(TEXT)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space left.*deal\.txt"):
        Record(cooncan.State.deal(0)).write(path)
    assert (os.listdir(tmp_path), path.read_text()) == (["deal.txt"], TEXT)


@pytest.mark.parametrize(
    ("package", "key", "value"),
    [
        *((cooncan, key, "8S") for key in ("rules", "hand 1", "stock")),
        (cooncan, "stock", " ".join(map(str, ~cooncan.CardSet()))),
        (cooncan, "name 1", "x" * 50),
        *((milesolver, key, "8S") for key in ("rules", "hand 1", "stock", "drawn", "first", "seed")),
    ],
    ids=range(11),
)
def test_a_fault_in_the_heading_names_its_line(package, key, value):
    lines = str(package.Record(package.State.deal(1))).splitlines()
    (place,) = (place for place, line in enumerate(lines) if line.startswith(f"{key}:"))
    lines[place] = f"{key}: {value}"
    with pytest.raises(ValueError, match=f"^line {place + 1}: "):
        package.Record.parse("\n".join(lines))
