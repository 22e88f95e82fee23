"""`milesolver play`: hands, whose cards may show, and the game to 5,000."""

from functools import partial
from zlib import crc32

from _cardkit.options import options_text
from _cardkit.screens.activities import change_options, resumed, table_keys
from _cardkit.screens.frame import Page
from _cardkit.screens.saved_deal import seeds
from _cardkit.screens.stage import FunctionKey, RestartError
from milesolver._bots import bot
from milesolver._core.moves import Move
from milesolver._kinds import MoveKind, Phase
from milesolver._screens.move_picker import MovePicker
from milesolver._screens.picture import Scene
from milesolver._screens.room import Room
from milesolver._screens.saved_games import SavedGame, SavedGames
from milesolver._screens.sheet import score_sheet
from milesolver._text.story import ending, side_names


class Play(Room):
    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        self.saved, self._seeds = SavedGames(self.home), seeds(seed)
        self._first_seed = seed  # until it is used
        self._table: SavedGame | None = None  # as shown, which outlasts a finished game's place in the file
        self._at_keyboard: int | None = None

    def heading(self) -> list[str]:
        table = self._table
        alone = table is None or table.people == table.state.rules.players
        name = self.settings["rules"].replace("-", " ").title()  # which house rules may make hard to tell
        return [name, *super().heading()[1:], *([] if alone or not table else [f"{table.deal.level} computer"])]

    def function_keys(self) -> list[FunctionKey]:
        keys = [*super().function_keys(), *table_keys(self, self._change_options)]
        keys.append(FunctionKey("f6", "x", "New game", self._start_again))
        return [*keys, FunctionKey("f3", "t", "Score sheet", self._read_sheet)] if self.rules.scoring else keys

    async def script(self) -> None:
        self._at_keyboard = None
        if self.saved.sit_at(self._kind) and self.saved.table:
            self._start_log(self.saved.table, f"{resumed('game', self._first_seed)} X starts a new game.")
        if not self.saved.table:
            self._begin()
        while (table := self.saved.table) and not table.state.is_over:
            self._play(table, await self._next_move(table))
        assert table
        await self._end_hand(table)
        self._begin()

    @property
    def _kind(self) -> str:
        """Each set of house rules has tables of its own, as each preset has."""
        rules = self.house_rules.rules
        house = "" if rules == self.preset() else f"house{crc32(options_text(rules._stored()).encode()):x}-"
        return house + "-".join(self.settings[name] for name in ("rules", "players", "people"))

    def _begin(self) -> None:
        rules = self.house_rules.rules
        self.saved.begin(rules, int(self.settings["people"]), self.settings["level"], next(self._seeds))
        self._first_seed = None
        assert self.saved.table
        self._start_log(
            self.saved.table,
            f"Drive {'exactly ' * rules.exact}{rules.goal:,} miles. Press ? to learn how, or O for options.",
        )

    def _start_log(self, table: SavedGame, news: str) -> None:
        story = self.narrator.told(table.state.events, table.state.rules, table.deal.record.names)
        self.log = [*story, news]

    async def _next_move(self, table: SavedGame) -> Move:
        state, seat = table.state, table.state.to_move
        assert seat is not None
        name = table.deal.record.names[seat]
        if seat != self._at_keyboard:
            self._at_keyboard = None
        self._show(table)
        if seat >= table.people:
            work = partial(bot(table.deal.level, table.deal.bot_seed), state.view(seat))
            pause = 0 if state.phase in (Phase.RESPOND, Phase.DRAW) else self.pause
            move = await self.wait_for(f"{name} is thinking…", work, {}, pause)
            assert move
            return move
        if table.people > 1 and self._at_keyboard is None:
            other = table.deal.record.names[1 - seat]
            await self.ask(f"It is {name}'s turn. {other}, please look away.", {"enter": f"Show {name}'s hand"})
            self._at_keyboard = seat
            self._show(table)
        return await MovePicker(self).choose()

    def _play(self, table: SavedGame, move: Move) -> None:
        self.saved.play(move)
        after = table.state.play(move)
        self.log += self.narrator.told(after.events, after.rules, table.deal.record.names, len(table.state.events))
        if move.target is not None or move.kind == MoveKind.COUP_FOURRE or after.winner is not None:
            self.ring()

    async def _end_hand(self, table: SavedGame) -> None:
        self.saved.keep_record()
        if table.is_over:
            self.saved.clear()
        self._at_keyboard = None
        self._show(table)
        text, series = ending(table.state, table.deal.record.names), table.next_series
        if series is None:
            await self._linger(table, text, "New game")
            return
        await self._linger(table, text, "Score sheet")
        if series.winner is not None:
            text = f"{side_names(table.state, table.deal.record.names)[series.winner]} won the game."
        await self._linger(table, text, "New game" if series.is_over else "Next hand", Page(score_sheet(table)))

    async def _linger(self, table: SavedGame, text: str, onward: str, cover: Page | None = None) -> None:
        """Waits after a hand for Enter. Each person may have their play reviewed."""
        record = table.deal.record
        reviews = {str(seat + 1): f"Review {record.names[seat]}" for seat in range(table.people)}
        choices = {"enter": onward} | (reviews if table.people > 1 else {"v": "Review your play"})
        while (key := await self.ask(text, choices, cover=cover)) != "enter":
            await self.review_fairly(record, 0 if key == "v" else int(key) - 1)
            self._show(table)

    def _show(self, table: SavedGame) -> None:
        seat = 0 if table.people == 1 else self._at_keyboard
        series = table.next_series
        self._table, self.scene = (
            table,
            Scene(table.state, table.deal.record.names, seat, series.totals if series else ()),
        )

    async def _read_sheet(self) -> None:
        if self._table and self._table.series:
            await self.read("t", "The score so far", score_sheet(self._table))

    async def _start_again(self) -> None:
        choices = {"y": "Yes", "n": "No"}
        if not self.saved.table or await self.ask("Give up this game?", choices, also={"escape", "x"}) == "y":
            if self.saved.table:
                self.saved.keep_record()
                self.saved.clear()
            raise RestartError

    async def _change_options(self) -> None:
        kind = self._kind
        await change_options(self)
        if self._kind != kind:
            raise RestartError
