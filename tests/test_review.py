"""The fair review, in both games."""

import json
import pickle
import statistics
from importlib import import_module

import pytest

import cooncan
import milesolver
from _cardkit.cli.table.notes import Notes
from _cardkit.opponents.review import judge_choices, summary
from _cardkit.results import Advice
from tests.cardkit.test_notebooks import assert_survives_parquet, cells

BOXED = milesolver.mille_bornes(2)
GAMES = [(cooncan, cooncan.STANDARD), (cooncan, cooncan.mexican(3)), (milesolver, BOXED)]
GAMES += [(milesolver, milesolver.asmodee(2, goal=400))]
every_game = pytest.mark.parametrize(("package", "rules"), GAMES, ids=["conquian", "mexican", "bornes", "asmodee"])
both_games = pytest.mark.parametrize(("package", "rules"), GAMES[::2], ids=["conquian", "bornes"])
QUICK = {"samples": 20, "seed": 1, "threads": 1}


def played(package, rules, level="beginner", seed=3):
    return next(package.games([level, *["greedy"] * (rules.players - 1)], 1, seed=seed, rules=rules))


def states_of(end):
    return [*states_of(end.previous), end] if end.previous else [end]


@every_game
def test_each_real_choice_is_judged_as_advice_would_judge_it(package, rules):
    end = played(package, rules)
    review = package.review(end.view(0), **QUICK)
    pairs = zip(states_of(end), end.history, strict=False)
    choices = [(state.view(0), move) for state, (seat, move) in pairs if seat == 0 and len(state.legal_moves()) > 1]
    assert [(one.view, one.move) for one in review.decisions] == choices != []
    assert review.loss == pytest.approx(statistics.mean(one.loss for one in review.decisions))
    assert all((one.best == one.move) == (one.loss == 0) == (one.grade == "best") for one in review.decisions)
    assert review == package.review(end.view(0), **QUICK | {"threads": 3}) == pickle.loads(pickle.dumps(review))
    sooner = package.review(review.decisions[-1].view, **QUICK)
    assert sooner.decisions == review.decisions[:-1]


@both_games
def test_what_the_seat_never_saw_changes_nothing(package, rules):
    state = [one for one in states_of(played(package, rules)) if len(one.stock) > 2][:31][-1]
    start = state.start
    stock = [*start.stock[:-2], *reversed(start.stock[-2:])]
    if package is cooncan:
        twin = package.State.from_cards(start.hands, [start.upcard, *stock], rules)
    else:
        hands = [list(start.hands[0]), start.hands[1]]
        hands[0].remove(start.drawn)
        twin = package.State.from_cards(hands, [start.drawn, *stock], rules)
    for _, move in state.history:
        twin = twin.play(move)
    assert twin != state
    told = package.View.from_events(map(str, state.view(0).events), seat=0, rules=rules)
    assert (
        package.review(state.view(0), **QUICK) == package.review(twin.view(0), **QUICK) == package.review(told, **QUICK)
    )


@pytest.mark.parametrize(
    ("package", "rules", "deals"), [(*GAMES[0], 16), (milesolver, BOXED, 2)], ids=["conquian", "bornes"]
)
def test_better_bots_lose_less_and_the_expert_is_seldom_faulted(package, rules, deals):
    losses = []
    for level in ("random", "beginner", "expert"):
        ends = package.games([level, "greedy"], deals, rules=rules)
        decisions = [one for end in ends for one in package.review(end.view(0), **QUICK | {"samples": 60}).decisions]
        losses.append(statistics.mean(one.loss for one in decisions))
    assert losses == sorted(losses, reverse=True)
    assert sum(one.grade in ("bad", "blunder") for one in decisions) <= len(decisions) // 50


def judged(view, loss, error):
    first, other = view.legal_moves()[:2]
    advice = [
        Advice(move=first, value=0, error=0),
        Advice(move=other, value=-loss, error=0, loss=loss, loss_error=error),
    ]
    return judge_choices(lambda *_, **__: advice, [(view, other)], seed=1, threads=1)


@pytest.mark.parametrize(
    ("rules", "loss", "error", "grade"),
    [
        (milesolver.THOUSAND_MILER, 0, 0.01, "best"),
        (milesolver.THOUSAND_MILER, 0.03, 0, "good"),
        (milesolver.THOUSAND_MILER, 0.5, 0.25, "good"),
        (milesolver.THOUSAND_MILER, 0.09, 0.01, "doubtful"),
        (milesolver.THOUSAND_MILER, 0.09, 0, "bad"),
        (milesolver.THOUSAND_MILER, 0.5, 0.1, "blunder"),
        (BOXED, 29, 0, "good"),
        (BOXED, 100, 20, "doubtful"),
        (BOXED, 149, 0, "bad"),
        (BOXED, 150, 0, "blunder"),
    ],
)
def test_a_grade_goes_by_the_loss_that_is_beyond_noise(rules, loss, error, grade):
    assert judged(milesolver.State.deal(1, rules).view(), loss, error).decisions[0].grade == grade


def test_the_summary_weighs_the_play_against_the_cards():
    end = played(milesolver, BOXED, "random")
    result = end.returns[0]
    assert result < -400
    for share, words in [(0.4, "more the cards than the play"), (0.6, "more the play than the cards")]:
        *_, last = summary(judged(end.start.view(), -share * result, 0), end.view(0))
        assert words in last
        assert f"gave {(1 - share) * result:+,.0f}," in last
    *_, last = summary(judged(end.start.view(), -result, -result), end.view(0))
    assert "No choice was clearly at fault" in last


def test_a_typed_position_has_no_review():
    with pytest.raises(cooncan.PositionError, match="every event since the deal"):
        cooncan.review(cooncan.View.from_table("2C 3C 7C QC 4D 4H 5H KH 6S JS", None, "4C", phase="drawn", dead=None))


@both_games
def test_a_review_is_data_and_a_table(package, rules, tmp_path):
    review = package.review(played(package, rules).view(0), **QUICK)
    first = review.decisions[0]
    assert json.loads(json.dumps(review.to_dict()))["decisions"][0] == {
        "number": len(first.view.history) + 1, "seat": 0, "move": str(first.move), "best": str(first.best),
        "loss": first.loss, "error": first.error, "grade": first.grade, "win": first.win,
    }  # fmt: skip
    assert_survives_parquet([one.to_dict() for one in review.decisions], tmp_path)
    assert [(row[0], row[2]) for row in cells(review)[1:]] == [(str(one.move), one.grade) for one in review.decisions]


@both_games
def test_what_cannot_be_reviewed(package, rules):
    fresh = package.State.deal(1, rules)
    assert package.review(fresh.view(0)) == package.Review(decisions=(), loss=0)
    with pytest.raises(TypeError, match="View"):
        package.review(fresh)
    with pytest.raises(ValueError, match="samples"):
        package.review(fresh.view(0), samples=0)
    stored = json.loads(played(package, rules).view(0).to_json()) | {"version": 1}
    del stored["events"]
    with pytest.raises(package.PositionError, match="every event since the deal"):
        package.review(package.View.from_json(json.dumps(stored)))


@both_games
def test_the_command_reads_a_record_a_view_and_a_table(package, rules, run, tmp_path):
    end, name, quick = played(package, rules, "random"), package.__name__, ["--samples", 20, "--seed", 1]
    expected = [{"seat": 0, **package.review(end.view(0), **QUICK).to_dict()}]
    record = str(package.Record.of(end, names=["[b]Ann", "Bo"])).encode()
    assert run(name, "review", "-", "--seat", 0, "--json", *quick, stdin=record).json == expected
    assert run(name, "review", "-", "--json", *quick, stdin=end.view(0).to_json().encode()).json == expected
    table = Notes(import_module(f"{name}._game").GAME, rules, 0)
    text = str(table) + "".join(f"{event}\n" for event in end.view(0).events)
    (tmp_path / "deal.txt").write_text(text)
    assert run(name, "review", tmp_path / "deal.txt", "--json", *quick).json == expected

    out = run(name, "review", "-", "--seat", 0, "--samples", 100, "--seed", 1, stdin=record).out
    assert all(words in out for words in ("[b]Ann", "Better: ", "played: ", "a decision", "so it was more the"))
    for seat, source, words in [(2, record, "--seat"), (1, text.encode(), "only what seat 0 saw")]:
        refused = run(name, "review", "-", "--seat", seat, stdin=source)
        assert (refused.status, words in refused.err) == (2, True)
