import pytest

from cooncan import Record, SearchLimitError, State, bot, mexican, move_values
from cooncan._analysis import hindsight as _hindsight
from cooncan._text.story import spell, story
from tests.cooncan.records import BLUNDER


def played(start, player):
    state = start
    while not state.is_over:
        state = state.play(player(state.view(state.to_move)))
    return Record(start, [move for _, move in state.history])


def test_the_marks_are_the_moves_that_are_worth_less_than_the_best(run):
    marks = 0
    for seed in range(4):
        record = played(State.deal(seed, mexican(2)), bot("random", seed))
        (found,) = run("cooncan", "hindsight", "-", "--json", stdin=str(record).encode()).json
        for state, move, verdict in zip(record.states[:-1], record.moves, found["moves"], strict=True):
            values = {str(other): value for other, value in move_values(state).items()}
            assert (verdict["before"], verdict["after"]) == (max(values.values()), values[str(move)])
            assert values.get(verdict["better"]) == (
                None if verdict["before"] == verdict["after"] else verdict["before"]
            )
            marks += verdict["better"] is not None
    assert marks


def test_the_printed_review_says_that_it_is_hindsight(run):
    record = Record(BLUNDER.start, BLUNDER.moves, names=["[b]Ann", "Bo"])
    lines = run("cooncan", "hindsight", "-", stdin=str(record).encode()).out.splitlines()
    assert "hindsight, with all cards known" in lines[0]
    assert lines[3] == "!  1 [b]Ann turned K♠ and passed it."
    assert "turned a win into a loss for [b]Ann. Better: go out" in lines[4]
    assert lines[-2:] == ["Bo won the deal.", "1 move changed the result."]


def test_a_search_that_runs_out_of_time_is_not_passed_off_as_a_verdict(run, monkeypatch):
    def too_slow(state, seconds):
        raise SearchLimitError

    monkeypatch.setattr(_hindsight, "solve", too_slow)
    out = run("cooncan", "hindsight", "-", stdin=str(BLUNDER).encode()).out
    assert "0 moves changed the result, and 2 moves could not be judged" in out


def test_three_players_have_no_exact_review(run):
    outcome = run("cooncan", "hindsight", "-", stdin=str(Record(State.deal(0, mexican(3)))).encode())
    assert (outcome.status, "two players" in outcome.err) == (2, True)


@pytest.mark.parametrize("seat", range(3))
def test_the_log_of_an_exchange_shows_only_ones_own_two_cards(seat):
    start = State.deal(0, mexican(3))
    gifts, named = [min(hand) for hand in start.hands], []
    for line in story(Record(start, [f"give {card}" for card in gifts]), seen_by=seat):
        spell(line, lambda card: named.append(card) or "")
    assert named == [gifts[seat], gifts[seat - 1]]
