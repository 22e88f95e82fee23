"""`cooncan play`: bets, deals and their settlement."""

from dataclasses import replace
from functools import partial

from rich.console import RenderableType

from _cardkit.screens.activities import change_options, resumed, table_keys
from _cardkit.screens.saved_deal import seeds
from _cardkit.screens.stage import FunctionKey, RestartError
from cooncan._bots import bot
from cooncan._core.cards import CardSet
from cooncan._core.moves import Move
from cooncan._core.state import State
from cooncan._game import GAME
from cooncan._kinds import MoveKind
from cooncan._rules import Rules
from cooncan._screens.bank import Bank, SavedGame, name_of
from cooncan._screens.instructions import instructions
from cooncan._screens.move_picker import MovePicker
from cooncan._screens.picture import Melds, Scene
from cooncan._screens.room import Room
from cooncan._series import MAX_BET, Series
from cooncan._text.story import ending, story, told

ROUND_BETS = (1, 2, 5, 10, 20, 50, 100, 200, 500, MAX_BET)
REVIEWS = {"v": "Review your play", "h": "Hindsight"}


class Play(Room):
    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        self.bank, self.demo = Bank(self.home), False
        self._seeds = seeds(seed)
        self._seed = next(self._seeds)
        self._draft: Melds | None = None
        if table := self._in_play:
            self.log = [*story(table.deal.record, table.seat), resumed("deal" if table.bet else "demo", seed)]

    def heading(self) -> list[str]:
        table = self._in_play
        level = table.deal.level if table else self.settings["level"]
        notes = [f"{GAME.name_of(self._rules).replace('mexican', 'Mexican')} rules", f"{level} computer"]
        return ["Conquian", *notes, *(["demo"] if self.demo else [])]

    def instructions(self) -> RenderableType:
        return instructions(self._rules, self.home)

    def function_keys(self) -> list[FunctionKey]:
        return [
            *super().function_keys(),
            *table_keys(self, self._change_options),
            FunctionKey("f2", "w", "Demo off" if self.demo else "Demo on", self._switch_demo),
            self.switch("f3", "g", "autosort"),
            replace(self.switch("f6", "r", "replay"), action=self._switch_replay),
        ]

    async def script(self) -> None:
        if not self._in_play:
            await self._begin()
        while (table := self._in_play) and not table.state.is_over:
            self._show(table)
            if move := await self._next_move(table):
                self._play(table, move)
        await self._settle()

    @property
    def _in_play(self) -> SavedGame | None:
        return self.bank.table if self.bank.table and not self.bank.table.settled else None

    @property
    def _rules(self) -> Rules:
        return self._in_play.state.rules if self._in_play else self.house_rules.rules

    async def _begin(self) -> None:
        series = self.bank.series_under(self.house_rules.rules, self._seed)
        start, last = State.deal(self._seed, series.rules), self.bank.table
        self._show_empty(series)
        again = last and last.state.rules == series.rules and self.settings.is_on("replay") and not self.demo
        text, choices = "Play the last deal again, with the same cards and seats?", {"y": "Yes", "n": "No, a new deal"}
        if last and again and await self.ask(text, choices, also={"enter", "escape"}) == "y":
            start, series = last.deal.record.start, replace(series, dealer=last.series.dealer)
        bet = 0 if self.demo else await self._take_bet(series)
        self.bank.begin(series, start, bet, self.settings["level"], self._seed)
        self._seed, self._draft = next(self._seeds), None
        self.log = [f"{name_of(series.dealer, series.rules)} dealt."]

    async def _take_bet(self, series: Series) -> int:
        typed, last = "", self.bank.table
        carried = f"${series.carried:,} is carried over. " if series.carried else ""
        if not self.log:
            self.log = ["Be first to meld all your cards and one more. Press ? to learn how."]
        while True:
            self._show_empty(series)
            shown = typed or str(self.bank.pot.bet)
            fault = _bet_fault(series, shown)
            choices = {"escape": "Clear"} if fault else {"enter": f"Bet ${int(shown)}"}
            choices |= {"up": "More", "down": "Less"} | (REVIEWS if last else {})
            text = f"{carried}Type your bet, from $1 to ${MAX_BET}: ${typed}▁"
            key = await self.ask(text, choices, also={*"0123456789.,-", "backspace", "escape", "enter"})
            if key in REVIEWS and last:
                await self._review(last, key)
            elif key in ("up", "down"):
                typed = str(_round_bet(int(shown) if shown.isdigit() else 0, up=key == "up"))
            elif key != "enter":
                typed = {"backspace": typed[:-1], "escape": ""}.get(key, typed + key)[:9]
            elif fault:
                self.refuse(fault)
                typed = ""
            else:
                return int(shown)

    async def _next_move(self, table: SavedGame) -> Move | None:
        """The mover's move, or None if the player broke in to arrange their melds."""
        seat, turn = table.state.to_move, MovePicker(self)
        assert seat is not None
        try:
            if seat == table.seat and not self.demo:
                return await turn.choose()
            work = partial(bot(table.deal.level, table.deal.bot_seed), table.state.view(seat))
            name = "The computer, playing for you," if seat == table.seat else table.deal.record.names[seat]
            way_out = {"m": "Meld or rearrange"} if turn.can_arrange and not self.demo else {}
            move = await self.wait_for(f"{name} is thinking…", work, way_out, self.pause)
            return move or await turn.arrange(CardSet())
        finally:
            self._draft = turn.draft

    def _play(self, table: SavedGame, move: Move) -> None:
        self.bank.play(move)
        self.log.append(told(table.state.play(move).view(table.seat).events, table.deal.record.names)[-1])
        if table.state.to_move == table.seat and move.kind not in (MoveKind.DECLINE, MoveKind.FORCE):
            self._draft = None
        if move.kind in (MoveKind.HIT, MoveKind.FORCE, MoveKind.OUT):
            self.ring()

    async def _settle(self) -> None:
        table, loans = self._in_play, self.bank.pot.loans
        assert table
        self.bank.settle()
        self._draft = None
        text = f"{ending(table.state, table.deal.record.names)} {_money_news(table)}"
        if (loan := self.bank.pot.loans - loans) > 0:
            text += f" Your pot ran out, so the banker lends you ${loan:,}."
        self._show(table)
        if self.demo:
            await self.wait_for(text, lambda: None, {"enter": "Next deal"}, 3 * self.pause)
            return
        while (key := await self.ask(text, {"enter": "Next deal", **REVIEWS})) in REVIEWS:
            await self._review(table, key)
            self._show(table)

    async def _review(self, table: SavedGame, key: str) -> None:
        record = table.deal.record
        await (self.review_fairly(record, table.seat) if key == "v" else self.look_back(record, judged=True))

    def _show(self, table: SavedGame) -> None:
        """Set the scene. Hands are open only when nothing can be gained by seeing them."""
        open_hands = table.state.is_over or (self.demo and not table.bet)
        names, money = table.deal.record.names, self._money(table.stake)
        self.scene = Scene(names, table.seat, table.state, open_hands, money, None if self.demo else self._draft)

    def _show_empty(self, series: Series) -> None:
        names = [name_of(player, series.rules) for player in range(series.rules.players)]
        self.scene = Scene(names, 0, money=self._money(series.carried), hand_size=series.rules.hand_size)

    def _money(self, stake: int) -> list[str]:
        pot = self.bank.pot
        return [f"Stake ${stake:,}", f"Pot ${pot.dollars:,}", *([f"Loan ${pot.loans:,}"] if pot.loans else [])]

    def _switch_demo(self) -> None:
        self.demo = not self.demo
        raise RestartError

    def _switch_replay(self) -> None:
        self.settings.step("replay")
        if self.scene.state is None:
            raise RestartError

    async def _change_options(self) -> None:
        await change_options(self)
        if self.scene.state is None:
            raise RestartError


def _bet_fault(series: Series, text: str) -> str | None:
    if not text.isdigit():
        return f"the bet must be in whole dollars, from 1 to {MAX_BET}, not {text}"
    try:
        series.stake(int(text))
    except ValueError as error:
        return str(error)
    return None


def _round_bet(bet: int, *, up: bool) -> int:
    if up:
        return min((other for other in ROUND_BETS if other > bet), default=MAX_BET)
    return max((other for other in ROUND_BETS if other < bet), default=1)


def _money_news(table: SavedGame) -> str:
    if not table.bet:
        return "A demo has no stake."
    if table.state.winner is None:
        return f"The stake of ${table.stake:,} is carried over."
    return f"You {'win' if table.winnings > 0 else 'lose'} ${abs(table.winnings):,}."
