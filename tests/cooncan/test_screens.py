import re
import threading
from functools import partial
from itertools import count

import pytest

from _cardkit.parallel.threads import CancelledError, check_cancelled
from _cardkit.screens.frame import Prompt
from cooncan import STANDARD, Card, CardSet, Record, Series, State, advise, best_melds, mexican, review
from cooncan._screens import play as game_module
from cooncan._screens.bank import Pot
from cooncan._screens.picture import CARD_KEYS, DECKS
from cooncan._screens.play import Play
from cooncan._screens.replay import Replay
from tests.cooncan.records import BLUNDER
from tests.keyboard import home, in_event_loop, playing  # noqa: F401

LIKING = ("out", "force", "hit", "discard", "give", "pass", "decline")


def eager(view):
    """Makes the rarer kinds of move whenever it can."""
    return min(view.legal_moves(), key=lambda move: (LIKING.index(move.kind), sum(map(len, move.melds)), str(move)))


def idle(view):
    """Never melds, so two of these reach a tableau."""
    return min(view.legal_moves(), key=lambda move: (move.kind not in ("pass", "decline"), len(move.melds)))


def rehearse(rules, is_wanted):
    """The first seed at which eager players give a wanted deal, and the person's seat in it."""
    for seed in count():
        state, seat = State.deal(seed, rules), Series.start(seed, rules).seating.index(0)
        while not state.is_over:
            state = state.play(eager(state.view(state.to_move)))
        if is_wanted(state, seat):
            return seed, state


def kinds(state, seat):
    return {move.kind for mover, move in state.history if mover == seat}


@pytest.fixture
def rival(monkeypatch):
    return lambda policy: monkeypatch.setattr(game_module, "bot", lambda level, seed: policy)


def stacked(hand, other, top):
    """A game in which the person leads, with these hands and these cards on top of the stock."""
    named = [Card(card) for card in f"{hand} {other} {top}".split()]
    start = State.from_cards(
        [hand, other], [*top.split(), *(card for card in map(Card, range(40)) if card not in named)]
    )
    game = Play()
    game.bank.begin(Series(dealer=1), start, 10, "greedy", 0)
    game.home.close()
    return Play()


def key_of(game, card):
    return CARD_KEYS[game.numbered_cards().index(Card(str(card)))]


async def key_in(player, move):
    game = player.stage
    if move.kind in ("pass", "decline", "force", "out"):
        await player.press({"pass": "p", "decline": "d", "force": "f", "out": "enter"}[move.kind])
    elif move.kind == "give":
        await player.press(key_of(game, move.card))
    else:
        await player.press("t")
        while game.scene.preview not in (None, move.melds):
            await player.press("down")
        await player.press(*["enter"] * (game.scene.preview is not None))
        await player.press(key_of(game, move.card))
    if "fits another table" in player.prompt:
        target = game.scene.names[move.target or 0]
        await player.press(next(key for key, label in player.choices.items() if label.endswith(target)))


async def play_out(player, policy):
    while not (table := player.stage.bank.table).settled:
        await key_in(player, policy(table.state.view(table.seat)))


@pytest.mark.parametrize(
    ("name", "rules", "own", "others"),
    [
        ("standard for 2", STANDARD, {"discard", "hit", "out", "pass", "force", "decline"}, {"hit"}),
        ("mexican for 4", mexican(4), {"give", "discard", "force"}, {"force", "out"}),
    ],
)
@in_event_loop
async def test_a_whole_deal_by_keys_has_every_kind_of_move(name, rules, own, others, rival, tmp_path):
    seed, end = rehearse(
        rules, lambda end, seat: own <= kinds(end, seat) and others <= kinds(end, (seat + 1) % len(end.hands))
    )
    rival(eager)
    async with playing(Play(seed), game=name) as player:
        await player.press("2", "5", "enter")
        await play_out(player, eager)
        winnings = 25 if "out" in own else -25
        assert f"Pot ${1000 + winnings:,}" in player.screen
        assert player.bells == sum(move.kind in ("hit", "force", "out") for _, move in end.history)
        assert len(player.stage.log) == 1 + len(end.history)
    (path,) = (tmp_path / "home" / "records").iterdir()
    assert Record.read(path).states[-1].history == end.history
    async with playing(Play()) as player:
        assert f"Pot ${1000 + winnings:,}" in player.screen
        assert player.choices["enter"] == "Bet $25"


@in_event_loop
async def test_a_tableau_carries_the_stake_and_replay_deals_the_same_cards(rival):
    rival(idle)
    async with playing(Play(1)) as player:
        await player.press("3", "0", "enter")
        first = player.stage.bank.table
        await play_out(player, idle)
        assert "The stake of $30 is carried over" in player.prompt
        await player.press("enter", "f6")
        assert "Replay off" in player.screen
        await player.press("y", "enter")
        again = player.stage.bank.table
        assert (again.deal.record.start, again.seat) == (first.deal.record.start, first.seat)
        assert "Stake $60" in player.screen
        assert "Pot $1,000" in player.screen


@in_event_loop
async def test_bets_outside_the_range_are_refused_with_the_bell():
    async with playing(Play(1)) as player:
        for typed, reason in (("0", "from 1 to 999, not 0"), ("1000", "not 1000"), ("2.5", "whole dollars")):
            await player.press(*typed)
            assert "Bet $" not in player.screen
            await player.press("enter")
            assert reason in player.screen
        assert (player.bells, player.stage.bank.table) == (3, None)
        await player.press("f1", "0", "enter", "up", "up", "down", "7", "backspace", "enter")
        assert (player.bells, player.stage.bank.table.bet) == (3, 20)


@in_event_loop
async def test_quitting_resumes_the_deal_with_its_stake_rules_and_level():
    async with playing(Play(4)) as player:
        await player.press("7", "enter", "p")
        left = player.stage.bank.table
        await player.press("f7", wait=False)
        await player.until(lambda: player.terminal.return_code == 0)
    async with playing(Play(5), game="mexican for 3", level="random") as player:
        assert player.stage.bank.table == left
        assert all(text in player.screen for text in ("Stake $7", "standard rules · greedy", "seed 5"))


@in_event_loop
async def test_chosen_cards_narrow_the_layouts_and_a_draft_is_laid_by_a_pass(rival):
    rival(idle)
    async with playing(stacked("AC 2C 3C 4C 4D 4H 7S KD QH 6D", "5D 7D JD QD 2H 3H 6H JH AS 2S", "KS 5H 5C")) as player:
        game = player.stage
        await player.press("t")
        assert "No legal layout melds K♠" in player.screen
        await player.press("f")
        assert "allows only discard, hit, out, pass" in player.screen
        await player.press(key_of(game, "4C"))
        assert len(game.prompt.cover.rows) == 4
        await player.press(key_of(game, "AC"), "enter")
        assert "(draft)" in player.screen
        assert game.bank.table.state.history == ()
        await player.press("p")
        assert str(game.bank.table.state.history[0][1]) == "pass: AC 2C 3C 4C"
        await player.press("f")
        assert "5♥ does not fit the melds of Computer as they lie" in player.screen
        await player.press("d", "m", key_of(game, "4D"), "enter")
        assert [*map(str, game.scene.draft)] == ["AC 2C 3C", "4C 4D 4H"]
        await player.press("b", "enter", "escape", "u", "1")
        move = game.bank.table.state.history[4][1]
        assert (move.kind, "5C" in move.melds[0]) == ("discard", True)


@in_event_loop
async def test_a_cards_key_adds_it_to_the_layout_shown_and_then_drops_it():
    async with playing(Play(744)) as player:
        await player.press("enter", "t")
        for key, shown in zip("9a88", ("6S 7S JS", "6S 7S JS QS", "6S 7S JS QS", "7S JS QS"), strict=True):
            await player.press(key)
            assert [*map(str, player.stage.scene.preview)] == [shown]


NO_MELDS = "AC 3C 5D 7D KD 2H 4H QH 6S JS", "5C 7C AD 3D QD 6H KH 2S 4S KS"


@in_event_loop
async def test_enter_makes_an_only_move_and_dead_cards_stay_in_sight(rival):
    rival(idle)
    async with playing(stacked(*NO_MELDS, "JC JD")) as player:
        assert player.choices["enter"] == "Pass"
        await player.press("enter")
        assert player.choices["enter"] == "Decline"
        await player.press("enter")
        assert [move.kind for _, move in player.stage.bank.table.state.history] == ["pass", "decline"] * 2
        assert re.search("Dead +J♣ J♦ ", player.screen)


@in_event_loop
async def test_an_option_makes_only_moves_until_there_is_a_choice(rival):
    rival(idle)
    async with playing(stacked(*NO_MELDS, "JC JD 2C"), only_move="play it") as player:
        assert player.prompt == "You turned 2♣. You can meld it."
        assert "enter" not in player.choices


def test_the_most_dead_cards_fit_their_line():
    cards = CardSet(card for card in map(Card, range(40)) if card.rank >= 4)
    assert len(cards) == len(State.deal(1, mexican()).stock)
    assert DECKS["spanish"].line(cards, 64).plain == "  ".join(f"{suit} 5 6 7 10 11 12" for suit in "boce")


@in_event_loop
async def test_outs_are_an_option():
    game = stacked("KH KS 7S JS QS 6C 7C JC QC KC", "AC 2C AD 2D 4H 5H AS 2S 7D JD", "3H")
    async with playing(game) as player:
        assert "Outs" not in player.screen
        game.settings.step("outs")
        assert re.search("Outs +5♣ K♦ 6♠ ", str(game.draw(80, 24)))


@in_event_loop
async def test_the_ten_card_hole_is_warned_of_before_and_after(rival):
    rival(idle)
    async with playing(stacked("AC 2C 3C 4C 5C 6C 7C JC QC 3H", "5D 7D JD AD 2H KH 6H JH AS 2S", "KC")) as player:
        game = player.stage
        assert "9 of one suit: beware the ten-card hole" in player.screen
        await player.press("t", "enter")
        await player.press(key_of(game, "3H"))
        assert "ten-card hole: you could never go out" in player.prompt
        await player.press("n")
        assert game.bank.table.state.history == ()
        await player.press("t", "enter")
        await player.press(key_of(game, "3H"), "y")
        assert "Ten-card hole: a whole suit can never go out" in player.screen


@in_event_loop
async def test_a_long_row_of_a_list_is_wrapped_and_never_cut(monkeypatch):
    monkeypatch.setattr("cooncan._screens.move_picker.advise", partial(advise, samples=8, seed=0))
    async with playing(stacked("AC 2C 3C 4D 5D 6D JH QH KH 7S", "5C 7C AD 3D QD 6H 2H 2S 4S KS", "4C")) as player:
        await player.press("c")
        for row in player.stage.prompt.cover.rows:
            panel = "".join(line[29:79] for line in player.screen.splitlines()[4:10])
            assert player.stage.spell(row).plain.replace(" ", "") in panel.replace(" ", "")
            await player.press("down")
        assert max(map(len, player.stage.prompt.cover.rows)) > 40


@in_event_loop
async def test_the_mouse_alone_plays_a_turn_and_a_fitting_card_need_not_hit(rival):
    rival(eager)
    game = stacked("AC 2C 7H KD QH 6D 5S 4S JS 4H", "5D 5H 2S KS 2H 3D 6H JH AS 7D", "5C 4C")
    for move in ("pass", "discard KS: 5C 5D 5H", "decline"):
        game.bank.play(move)
    assert game.bank.table.state.upcard == Card("4C")
    async with playing(game) as player:
        await player.click("Sound off")
        assert "Sound on" in player.screen
        for text in ("4♥", "Yes", "5♠", "Discard it"):
            await player.click(text)
        assert str(game.bank.table.state.history[3][1]) == "discard 5S: 4C 4H 4S"


def opening():
    return stacked("AC 2C 4C 4D 4H 7S KD QH 6D JS", "5D 7D JD QD 2H 3H 6H JH AS 2S", "3C")


def remembered(name):
    game = Play()
    game.home.close()
    return game.settings[name]


@pytest.mark.parametrize(
    ("keys", "name", "before", "after", "kept"),
    [
        ("f1 s", "sound", "Sound off", "Sound on", "off"),
        ("f3 g", "autosort", "sort off", "sort on", "off"),
        ("f6 r", "replay", "Replay on", "Replay off", "on"),
    ],
)
@in_event_loop
async def test_either_key_turns_a_toggle_and_it_is_remembered(keys, name, before, after, kept):
    async with playing(opening()) as player:
        assert before in player.screen
        for key, legend in zip([*keys.split(), keys.split()[0]], (after, before, after), strict=True):
            await player.press(key)
            assert legend in player.screen
    assert remembered(name) == kept


@in_event_loop
async def test_autosort_puts_the_best_melds_first():
    async with playing(opening()) as player:
        game, hand = player.stage, player.stage.bank.table.state.hands[0]
        assert game.numbered_cards()[:3] == [*best_melds(hand).melds[0]]
        await player.press("f3")
        assert game.numbered_cards()[:10] == [*hand]


@pytest.mark.parametrize("key", ["f10", "e"])
@in_event_loop
async def test_the_border_changes_colour(key):
    async with playing(opening()) as player:
        colour = player.terminal.board.render_line(1)._segments[0].style.color
        await player.press(key)
        assert player.terminal.board.render_line(1)._segments[0].style.color != colour
    assert remembered("border") == "red"


@pytest.mark.parametrize("key", ["f5", "question_mark"])
@in_event_loop
async def test_the_instructions_end_with_where_the_pot_is_kept(key):
    async with playing(opening()) as player:
        await player.press(key, "end")
        assert "oldest known rummy" in player.screen
        assert str(player.stage.bank.path) in re.sub("[│┊█ \n]", "", player.screen)


@pytest.mark.parametrize("key", ["f9", "o"])
@in_event_loop
async def test_the_options_change_the_suits(key):
    async with playing(opening()) as player:
        await player.press(key, "down", "down", "down", "enter", "escape")
        assert "10e" in player.screen


@pytest.mark.parametrize(("coach", "log"), [("f4", "f8"), ("c", "l")])
@in_event_loop
async def test_the_coach_plays_its_advice_and_the_log_shows_it(coach, log):
    async with playing(opening(), suits="spanish") as player:
        await player.press(coach)
        best = advise(player.stage.bank.table.state.view(0), samples=500)[0]
        chance, value, *_ = player.stage.prompt.cover.rows[0].split()
        assert abs(float(value) - best.value) < 0.25
        assert abs(int(chance.removesuffix("%")) / 100 - best.win) < 0.15
        await player.press("enter", log)
        assert re.search("You (took|turned) 3b.*The log", player.screen, re.DOTALL)


@pytest.mark.parametrize(("demo", "leave"), [("f2", "f7"), ("W", "q")])
@in_event_loop
async def test_quitting_after_a_demo_counts_only_the_deal_that_was_bet_on(demo, leave, tmp_path):
    async with playing(opening()) as player:
        await player.press(demo, wait=False)
        await player.until(lambda: len([*tmp_path.glob("home/records/*.txt")]) >= 2)
        await player.press(demo)
        assert "Demo on" in player.screen
        await player.press(leave, wait=False)
        await player.until(lambda: player.terminal.return_code == 0)
    after = Play()
    assert after.bank.table.next_series.deals == 1
    assert after.bank.pot.dollars == 1000 + after.bank.table.next_series.balances[0]
    after.home.close()


@in_event_loop
async def test_keys_answer_while_the_computer_thinks_and_quitting_stops_it(rival):
    started, stopped = threading.Event(), threading.Event()

    def endless(view):
        started.set()
        try:
            while not stopped.wait(0.01):
                check_cancelled()
        except CancelledError:
            stopped.set()

    rival(endless)
    async with playing(stacked("AC 2C 3C 4D 5H 7S KD QH 6D JS", "5D 7D JD QD 2H 3H 6H JH AS 2S", "KS")) as player:
        await player.press("p", "f1", wait=False)
        await player.until(started.is_set)
        assert "Sound on" in player.screen
        await player.press("m", wait=False)
        await player.until(lambda: "Layouts" in player.screen and stopped.is_set())
        started.clear(), stopped.clear()
        await player.press("enter", wait=False)
        await player.until(started.is_set)
        assert "(draft)" in player.screen
        await player.press("q", wait=False)
    await player.until(stopped.is_set)


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (118, 24), (160, 50)])
@pytest.mark.parametrize("game", ["standard for 2", "standard for 3", "mexican for 4"])
@in_event_loop
async def test_all_that_a_player_may_see_is_in_sight_and_nothing_else(size, game):
    async with playing(Play(2), game=game, size=size, suits="spanish") as player:
        await player.press("enter")
        stage = player.stage
        while not (table := stage.bank.table).state.is_over:
            stage._show(table)
            stage.prompt, stage.log = Prompt(), []
            screen, state = str(stage.draw(*size)), table.state
            words = set(re.findall(r"\w+", screen))
            seen = {
                *state.hands[table.seat],
                state.upcard,
                *state.dead,
                *(card for melds in state.melds for meld in melds for card in meld),
            }
            assert {card for card in map(Card, range(40)) if DECKS["spanish"].face(card).plain in words} == seen - {
                None
            }
            assert screen.count(" in hand") == len(state.hands) - 1
            assert {str(len(state.stock)), "Stake", "Pot"} <= words
            for _ in range(5):
                if not (state := stage.bank.table.state).is_over:
                    stage.bank.play(eager(state.view(state.to_move)))


@in_event_loop
async def test_no_color_leaves_no_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(Play(1)) as player:
        await player.press("enter")
        styles = {segment.style for y in range(24) for segment in player.terminal.board.render_line(y)}
        assert {(style.color, style.bgcolor) for style in styles} == {(None, None)}
        assert "Border" not in player.screen


@in_event_loop
async def test_hindsight_marks_the_move_that_threw_the_deal_away():
    game = Play()
    game.bank.begin(Series(dealer=1), BLUNDER.start, 999, "greedy", 0)
    game.bank._file.update(lambda pot: Pot(dollars=400, tables=pot.tables))
    for move in BLUNDER.moves:
        game.bank.play(move)
    async with playing(game) as player:
        assert "You lose $999. Your pot ran out, so the banker lends you $1,000." in player.prompt
        assert "Pot $401" in player.screen
        assert "Loan $1,000" in player.screen
        await player.press("h")
        assert "hindsight, with all cards known" in player.prompt
        await player.press("enter", "end", "n")
        assert "turned a win into a loss for you. Better: go out" in player.prompt
        await player.press("escape", "enter")
        assert "bet" in player.prompt


@in_event_loop
async def test_the_fair_review_comes_first_and_hindsight_is_a_key_away():
    game = Play()
    game.bank.begin(Series(dealer=1), BLUNDER.start, 10, "greedy", 0)
    for move in BLUNDER.moves:
        game.bank.play(move)
    (decision,) = review(BLUNDER.states[-1].view(0), seed=0).decisions
    async with playing(game, suits="spanish") as player:
        await player.press("v")
        assert "1 choice: 1 blunder." in player.screen
        await player.press("enter", "n")
        assert player.prompt.startswith(f"Blunder: it lost {decision.loss:.3f} ±")
        assert "Better: go out" in player.prompt
        assert (game.scene.state.view(0), game.scene.open_hands) == (decision.view, False)
        await player.press("y")
        assert re.search("Played: pass 12e.*The first choice: go out.*This goes out, and wins", player.screen, re.S)
        await player.press("escape", "h")
        assert "hindsight, with all cards known" in player.prompt


@in_event_loop
async def test_a_review_shows_its_progress_and_can_be_left(monkeypatch):
    stopped = threading.Event()

    def judge(choices, report, seed):
        report(1)
        try:
            while not stopped.wait(0.01):
                check_cancelled()
        except CancelledError:
            stopped.set()

    monkeypatch.setattr("cooncan._screens.room.judge", judge)
    game = Play()
    game.bank.begin(Series(dealer=1), BLUNDER.start, 10, "greedy", 0)
    for move in BLUNDER.moves:
        game.bank.play(move)
    async with playing(game) as player:
        await player.press("v", wait=False)
        await player.until(lambda: "█ 1 of 1" in player.screen)
        await player.press("escape")
        await player.until(stopped.is_set)
        assert player.choices["enter"] == "Next deal"


@pytest.mark.parametrize("level", ["beginner", "casual"])
@in_event_loop
async def test_the_gentler_levels_play_and_are_saved(level):
    async with playing(Play(4), level=level) as player:
        await player.press("enter", "p")
        assert len(player.stage.bank.table.state.history) > 1
    async with playing(Play()) as player:
        assert f"{level} computer" in player.screen


@in_event_loop
async def test_replay_steps_through_a_record_and_shows_names_as_text():
    record = Record(BLUNDER.start, BLUNDER.moves, names=["[red]JS[/]", "李 :smile:"])
    async with playing(Replay(record)) as player:
        assert "[red]JS[/] turned K♠" in player.screen
        await player.press("right", "enter")
        assert player.stage.scene.state == record.states[2]
        assert "李 :smile: won the deal" in player.prompt
        await player.press("v", "enter")
        assert "turned a win into a loss" in player.prompt
        await player.press("escape", "escape", wait=False)
        await player.until(lambda: player.terminal.return_code == 0)


@in_event_loop
async def test_trouble_with_a_file_is_shown_as_text(tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "pot.json").write_text('{"format": "[b]\\u001b[2J"}')
    async with playing(Play(), size=(200, 24)) as player:
        assert "\x1b" not in player.screen
        assert all(text in player.screen for text in ("damaged", "[b]\\x1b[2J", "kept"))
        await player.press("enter")
        assert "Pot $1,000" in player.screen
