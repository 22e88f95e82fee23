import re
from dataclasses import replace
from functools import partial
from itertools import count

import pytest

from _cardkit.screens.frame import Prompt
from _cardkit.screens.palette import palette
from _cardkit.screens.save_folder import Home
from milesolver import THOUSAND_MILER, Move, Record, Series, State, asmodee, dujardin, explain, mille_bornes, review
from milesolver._analysis.review import judge
from milesolver._screens import play as game_module
from milesolver._screens.instructions import instructions
from milesolver._screens.picture import Scene
from milesolver._screens.play import Play
from milesolver._screens.replay import Replay
from milesolver._text.story import title
from tests.keyboard import home, in_event_loop, playing  # noqa: F401

LIKING = ("coup_fourre", "extend", "finish", "play", "pass", "discard", "draw", "take")
SAFETIES = ("extra_tank", "puncture_proof", "driving_ace", "right_of_way")


def eager(view):
    """Plays its longest mileage, keeps safeties for a coup fourré, and extends the trip only from seat 0."""

    def dislike(move):
        if move.kind == "take" and view.discards[-1].miles == 100 and len(view.history) < 40:
            return False, 0, 0
        kept = move.kind in ("play", "discard") and str(move.card) in SAFETIES
        miles = int(str(move.card)) if str(move.card).isdigit() else 0
        return (
            kept or (move.kind == "extend" and view.seat > 0),
            LIKING.index(move.kind),
            miles * (move.kind != "play" or -1),
        )

    return min(view.legal_moves(), key=dislike)


def played_out(state):
    while not state.is_over:
        state = state.play(eager(state.view(state.to_move)))
    return state


def rehearse(rules, wanted, seats=(0,), most=60):
    """The first seed at which eager players give a short hand in which these seats make the wanted kinds of move."""
    for seed in count():
        end = played_out(State.deal(seed, rules))
        if len(end.history) <= most and wanted <= {move.kind for seat, move in end.history if seat in seats}:
            return seed, end


@pytest.fixture(autouse=True)
def rival(monkeypatch):
    monkeypatch.setattr(game_module, "bot", lambda level, seed: eager)


def shown_hand(screen):
    """The names on the cards, left to right, as read from an 80 by 24 screen."""
    rows = screen.splitlines()[7:9]
    return [" ".join(" ".join(row[3 + 11 * place : 11 + 11 * place] for row in rows).split()) for place in range(7)]


def face(card):
    return f"{card} miles" if str(card).isdigit() else title(card)


async def key_in(player, move):
    if move.kind in ("play", "discard"):
        key = str(shown_hand(player.screen).index(face(move.card)) + 1)
        await player.press(*["d"] * (move.kind == "discard" and "d" in player.choices), key)
        if "on whom" in player.prompt:
            await player.press(next(key for key, name in player.choices.items() if name == f"Rival {move.target}"))
    elif move.kind in ("draw", "take"):
        await player.press("enter" if move.kind == "draw" else "y")
    else:
        await player.press("y" if move.kind in ("coup_fourre", "extend") else "n")


async def play_out(player):
    while (table := player.stage.saved.table) and not table.state.is_over:
        view = table.state.view(0)
        assert view.drawn is None or shown_hand(player.screen)[6] == face(view.drawn)
        await key_in(player, eager(view))


def only_record(tmp_path):
    (path,) = tmp_path.glob("home/records/*.txt")
    return Record.read(path)


@in_event_loop
async def test_a_whole_game_of_thousand_miler_by_keys(tmp_path):
    seed, end = rehearse(THOUSAND_MILER, {"play", "discard"}, most=40)
    async with playing(Play(seed)) as player:
        await play_out(player)
        assert player.prompt == f"{['You', 'Computer'][end.winner]} completed the trip of 1,000 miles."
        assert only_record(tmp_path).states[-1].history == end.history
        assert all(title(safety) in player.screen.splitlines()[14] for car in end.cars for safety in car.safeties)
        await player.press("enter")
        assert player.stage.saved.table.deal.record.start == State.deal(seed + 1)


@in_event_loop
async def test_mille_bornes_has_its_prompts_and_a_score_that_lasts(tmp_path):
    seed, end = rehearse(mille_bornes(3), {"play", "discard", "coup_fourre", "extend"}, most=80)
    async with playing(Play(seed), rules="mille-bornes", players="3") as player:
        await play_out(player)
        assert only_record(tmp_path).states[-1].history == end.history
        await player.press("enter")
        totals = [f"{score.total:,}" for score in end.scores]
        assert re.search(" +".join(["Game to 5,000", *totals]), player.screen)
        await player.press("enter")
    async with playing(Play(), rules="mille-bornes", players="3") as player:
        assert player.stage.saved.table.deal.record.start.to_move == 1
        await player.press("f3")
        assert re.search(" +".join(["Earlier hands", *totals]), player.screen)


@in_event_loop
async def test_four_cars_and_the_english_box_by_keys(tmp_path):
    seed, end = rehearse(asmodee(4), {"play", "draw", "take"}, most=170)
    async with playing(Play(seed), rules="asmodee", players="4") as player:
        assert player.screen.count("of 1,000") == 4
        await play_out(player)
        assert only_record(tmp_path).states[-1].history == end.history
        assert "completed the trip" in player.prompt


@pytest.mark.parametrize(
    ("rules", "said", "unsaid"),
    [
        (asmodee(4), ["at least 1,000", "top discard", "as 100 miles, or 200", "Each of the four"], "exactly"),
        (dujardin(2), ["exactly 1,000", "the game ends", "the most miles wins"], "top discard"),
    ],
)
def test_the_instructions_teach_the_rules_in_force(rules, said, unsaid):
    with palette(None).capture() as printed:
        palette(None).print(instructions(rules, Home("milesolver")))
    text = " ".join(printed.get().split())
    assert [words for words in [*said, unsaid] if words in text] == said


@in_event_loop
async def test_partners_win_the_game_at_5000():
    game = Play()
    game.saved.sit_at("mille-bornes-4-1")
    for seed in count():
        game.saved.begin(mille_bornes(4), 1, "greedy", seed)
        table = game.saved.table
        record = Record(
            table.state, [move for _, move in played_out(table.state).history], names=table.deal.record.names
        )
        game.saved._save(replace(table, deal=replace(table.deal, record=record)))
        if game.saved.table.is_over:
            break
    series = game.saved.table.next_series
    async with playing(game, rules="mille-bornes", players="4") as player:
        await player.press("enter")
        assert player.prompt == f"{['You & Partner', 'Rival 1 & Rival 2'][series.winner]} won the game."
        assert max(series.totals) >= 5000
        await player.press("enter")
        assert game.saved.table.series == Series(mille_bornes(4))


@in_event_loop
async def test_two_people_never_see_a_hand_out_of_turn(tmp_path):
    seed, end = rehearse(mille_bornes(2), {"coup_fourre", "finish", "pass"}, seats=(1,), most=40)
    game, frames = Play(seed), []
    async with playing(game, rules="mille-bornes", people="2") as player:
        redraw, looking = player.terminal.redraw, None

        def watch():
            frames.append((looking, game.scene.state, shown_hand(str(game.draw(80, 24)))))
            redraw()

        player.terminal.redraw = watch
        while not (state := game.saved.table.state).is_over:
            if "look away" in player.prompt:
                assert player.prompt.startswith(f"It is Player {state.to_move + 1}'s turn.")
                looking = state.to_move
                await player.press("enter")
            else:
                await key_in(player, eager(state.view(state.to_move)))
    assert only_record(tmp_path).states[-1].history == end.history
    for seat, state, hand in frames:
        cards = sorted(name for name in hand if name.strip("░ "))
        assert cards == (sorted(map(face, state.hands[seat])) if seat == state.to_move and cards else [])
    assert {seat for seat, state, _ in frames if seat == state.to_move} == {0, 1}


@in_event_loop
async def test_refusals_the_coach_the_options_and_the_help():
    seed = next(seed for seed in count() if {"100", "accident", "roll"} <= {*map(str, State.deal(seed).hands[0])})
    async with playing(Play(seed)) as player:
        game = player.stage
        await player.click("100")
        assert "100 needs a rolling car, and this one is stopped" in player.screen
        await player.click("Accident")
        assert "Computer's car is" in player.screen
        assert player.bells == 2

        await player.press("f4")
        assert len(game.prompt.cover.rows) == len(State.deal(seed).legal_moves())
        await player.press("y")
        facts = [explain(State.deal(seed).view(0), move)[0] for move in State.deal(seed).legal_moves()]
        assert any(fact[:70] in player.screen for fact in facts)
        await player.press("escape", "end", "enter")
        left = game.saved.table
        assert left.state.history

        await player.press("f9", "enter", "escape", "question_mark")
        assert "Drive exactly 700 miles" in player.screen
        await player.press("escape", "o", "left", "escape")
        assert game.saved.table == left
        await player.press("f6", "n")
        assert game.saved.table == left
        await player.press("x", "y")
        assert not game.saved.table.state.history


@pytest.mark.parametrize(("people", "key", "seat"), [(1, "v", 0), (2, "2", 1)])
@in_event_loop
async def test_each_persons_play_is_reviewed_after_a_hand(people, key, seat, monkeypatch):
    monkeypatch.setattr("milesolver._screens.room.judge", partial(judge, samples=8))
    seed, end = rehearse(mille_bornes(2), {"play"}, most=40)
    game = Play()
    game.saved.sit_at(f"mille-bornes-2-{people}")
    game.saved.begin(mille_bornes(2), people, "greedy", seed)
    for _, move in end.history:
        game.saved.play(move)
    decisions = review(end.view(seat).with_series(Series()), samples=8, seed=0).decisions
    async with playing(game, rules="mille-bornes", people=str(people)) as player:
        await player.press(key)
        assert f"{len(decisions)} choices:" in player.screen
        await player.press("enter", "end")
        assert [row[2:].split()[0] for row in game.prompt.cover.rows] == [one.grade for one in decisions]
        assert sorted(filter(None, shown_hand(player.screen))) == sorted(map(face, decisions[-1].view.hand))
        await player.press("escape")
        assert (player.choices["enter"], game.scene.state) == ("Score sheet", end)


@in_event_loop
async def test_a_number_discards_when_nothing_can_be_played():
    seed = next(seed for seed in count() if {move.kind for move in State.deal(seed).legal_moves()} == {"discard"})
    async with playing(Play(seed)) as player:
        assert "Nothing can be played" in player.prompt
        await player.press("7")
        assert player.stage.saved.table.state.history[0] == (0, Move("discard", card=State.deal(seed).drawn))


@in_event_loop
async def test_the_screen_says_that_a_safety_gives_another_turn():
    safety = Move.parse("play driving_ace")
    seed = next(seed for seed in count() if safety in State.deal(seed, mille_bornes()).legal_moves())
    async with playing(Play(seed), rules="mille-bornes") as player:
        assert "A safety gives another turn" in player.prompt
        await key_in(player, safety)
        assert player.prompt.startswith("Your safety gives you another turn.")


@pytest.mark.parametrize("only_move", ["ask", "play it"])
@in_event_loop
async def test_the_last_card_goes_by_enter_or_unasked(only_move):
    game = Play()
    game.saved.sit_at("mille-bornes-2-1")
    game.saved.begin(mille_bornes(), 1, "greedy", 1)
    state, moves = game.saved.table.state, []
    while len(state.hands[0]) > 1 or state.to_move or len(state.legal_moves()) > 1:
        moves.append(state.legal_moves()[-1])
        state = state.play(moves[-1])
    table = game.saved.table
    game.saved._save(replace(table, deal=replace(table.deal, record=Record(table.state, moves, names=["You", "B"]))))
    async with playing(game, rules="mille-bornes", only_move=only_move) as player:
        assert game.saved.table.state.is_over == (only_move == "play it")
        await player.press("enter")
        assert game.saved.table.state.history[len(moves)] == (0, *state.legal_moves())


@pytest.mark.parametrize("size", [(80, 24), (100, 32), (160, 50)])
@pytest.mark.parametrize("rules", [mille_bornes(2), mille_bornes(6), dujardin(4)], ids=repr)
@in_event_loop
async def test_replay_pictures_each_car(size, rules):
    start = State.deal(3, rules)
    record = Record(start, [move for _, move in played_out(start).history])
    async with playing(Replay(record), size=size) as player:
        await player.press("f5")
        assert "Stepping through a record" in player.screen
        await player.press("escape", "end", "up")
        assert player.stage.scene.state == record.states[-2]
        for index, state in [*enumerate(record.states)][::4]:
            player.stage.scene = Scene(state, record.names, None)
            player.stage.prompt = Prompt()
            screen = str(player.stage.draw(*size))
            assert screen.count("● GO") == sum(car.status == "rolling" for car in state.cars), index
            assert screen.count("LIMIT") == sum(car.limited for car in state.cars)
            for hazard in ("out_of_gas", "flat_tire", "accident"):
                assert screen.count(title(hazard)) == sum(car.status == hazard for car in state.cars)
            assert all(f"{car.miles:,} of {state.goal:,}" in screen for car in state.cars)
