"""The HTTP interface, and the bots' turns.

The server alone holds each `State`, and a seat is sent only its `View`. Every handler runs on the event loop and does
not wait between loading a game and saving it, so two changes cannot cross. That holds for one process.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from fastapi import FastAPI, Header, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import FileResponse, PlainTextResponse
from pydantic import BaseModel, StringConstraints

import cooncan
import milesolver
from _cardtable import limits
from _cardtable.coach import Coach, decision_shown
from _cardtable.games import PRESETS, Game, Player, preset_of
from _cardtable.limits import RefusedError
from _cardtable.store import Store, secret
from _cardtable.tables import table_for

PAGE = {path.name: path for path in Path(__file__).with_name("page").iterdir()}
# A system's own table may call a script plain text, which a browser will not run.
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".json": "application/json"}
LOCAL = ("127.0.0.1", "localhost")

Opponent = Literal["random", "beginner", "casual", "greedy", "expert", "friend"]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=24, pattern=r"^[^\p{C}]+$")]
Token = Annotated[str, Header(alias="Seat-Token")]
Invitation = Annotated[str, Header(alias="Invitation")]


class NewGame(BaseModel):
    preset: str
    seating: str
    name: Name
    opponents: list[Opponent]
    hints: bool = False


class Joining(BaseModel):
    name: Name


class Moment(BaseModel):
    """How many deals, and how many moves of this one, the player had seen. It stops a second click from counting."""

    deal: int
    turn: int


class Playing(Moment):
    move: str


class Allowing(BaseModel):
    hints: bool


def create_app(
    store: Store,
    *,
    pause: float = 0.8,
    seed: int | None = None,
    hosts: Sequence[str] = (*LOCAL, "testserver"),
    address: str | None = None,
) -> FastAPI:
    """`hosts` are the names that it answers to, and `address` is where a friend can reach it, if one can."""
    coach, bots = Coach(), ThreadPoolExecutor(2)
    thinking: dict[int | None, asyncio.Task[None]] = {}

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        coach.close()

    app = FastAPI(openapi_url=None, lifespan=lifespan)  # the documentation pages would load scripts from elsewhere
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=hosts)
    app.middleware("http")(limits.guard)

    def find(**key: str) -> tuple[Game, int]:
        if (found := store.find(**key)) is None:
            raise RefusedError(404, "no_seat" if "token" in key else "no_invitation", "this link opens no seat")
        return found

    def find_ended(token: str) -> tuple[Game, int]:
        game, player = find(token=token)
        if not game.state.is_over:
            raise RefusedError(409, "not_over", "the deal is not over")
        return game, player

    def find_hosted(token: str) -> Game:
        game, player = find(token=token)
        if player:
            raise RefusedError(403, "not_host", "only the host may do that")
        return game

    def check_moment(game: Game, seen: Moment) -> None:
        if (seen.deal, seen.turn) != (game.deal, len(game.state.history)):
            raise RefusedError(409, "stale", "the game has moved on")

    def check_turn(game: Game, player: int) -> None:
        if game.mover is not game.players[player]:
            code = game.package.Refusal.OUT_OF_TURN if game.mover else game.package.Refusal.GAME_OVER
            raise RefusedError(409, code, "it is not your turn")

    def add(game: Game) -> None:
        if store.played_within(limits.DAY) >= limits.MOST_GAMES:
            raise RefusedError(429, "full", f"{limits.MOST_GAMES} games have been played here in the last day")
        store.save(game)

    def changed(game: Game, player: int, **changes: Any) -> Game:
        players = [replace(one, **changes) if number == player else one for number, one in enumerate(game.players)]
        return replace(game, players=players)

    @app.get("/api/options")
    async def options() -> dict[str, Any]:
        presets = {name: {seating: one.players for seating, one in named.items()} for name, named in PRESETS.items()}
        return {"presets": presets, "opponents": get_args(Opponent), "address": address}

    @app.post("/api/games")
    async def new_game(wish: NewGame) -> dict[str, str]:
        rules, token = PRESETS.get(wish.preset, {}).get(wish.seating), secret()
        if rules is None or len(wish.opponents) != rules.players - 1:
            raise RefusedError(422, "malformed", "the preset, the seating and the opponents must fit api/options")
        players = [Player(wish.name, token=token)]
        for number, kind in enumerate(wish.opponents, 1):
            name = kind.title() if rules.players == 2 else f"{kind.title()} {number}"
            players.append(Player(name, invitation=secret()) if kind == "friend" else Player(name, bot=kind))
        add(Game.begin(rules, players, wish.hints, seed))
        return {"token": token}

    @app.get("/api/invitation")
    async def read_invitation(invitation: Invitation) -> dict[str, str]:
        game, _ = find(invitation=invitation)
        return {"preset": preset_of(game.state.rules), "host": game.players[0].name}

    @app.post("/api/invitation")
    async def join(wish: Joining, invitation: Invitation) -> dict[str, str]:
        """It is traded for a token once, so the host cannot use it to look at a friend's hand unnoticed."""
        token = secret()
        store.save(changed(*find(invitation=invitation), name=wish.name, token=token, invitation=None))
        return {"token": token}

    @app.post("/api/players/{player}/invitation", status_code=204)
    async def invite_again(player: int, token: Token) -> None:
        """The friend's old link works until this one is taken up."""
        game = find_hosted(token)
        if not 0 < player < len(game.players) or game.players[player].bot:
            raise RefusedError(422, "malformed", "that is no friend's place")
        store.save(changed(game, player, invitation=secret()))

    @app.get("/api/table")
    async def table(token: Token) -> dict[str, Any]:
        game, player = find(token=token)
        if game.mover and game.mover.bot and game.id not in thinking:  # so bots also wake after a restart
            thinking[game.id] = asyncio.create_task(play_bots(game))
            thinking[game.id].add_done_callback(lambda _: thinking.pop(game.id))
        return table_for(game, player)

    async def play_bots(game: Game) -> None:
        """A bot thinks in a thread, without the GIL. It takes as long over a forced pass as over a coup fourré."""
        while game.mover and game.mover.bot:
            view = game.state.view()
            choice = asyncio.wrap_future(bots.submit(game.package.bot(game.mover.bot, seed), view))
            move, _ = await asyncio.gather(
                choice, asyncio.sleep(pause / (3 if view.phase in ("respond", "draw") else 1))
            )
            game = store.save(replace(store.load(game.id), state=game.state.play(move)))

    @app.post("/api/moves", status_code=204)
    async def play(wish: Playing, token: Token) -> None:
        game, player = find(token=token)
        check_moment(game, wish)
        check_turn(game, player)
        try:
            store.save(replace(game, state=game.state.play(wish.move)))
        except game.package.IllegalMoveError as error:
            status = 422 if error.code == game.package.Refusal.MALFORMED else 409
            raise RefusedError(status, error.code, str(error)) from None

    @app.post("/api/deals", status_code=204)
    async def next_deal(wish: Moment, token: Token) -> None:
        """It is dealt once every person is ready, so that none loses their review."""
        game, player = find_ended(token)
        check_moment(game, wish)
        game = changed(game, player, ready=True)
        store.save(game.dealt_again(seed) if all(one.ready or one.bot for one in game.players) else game)

    @app.post("/api/hints", status_code=204)
    async def allow_hints(wish: Allowing, token: Token) -> None:
        store.save(replace(find_hosted(token), hints=wish.hints))

    @app.get("/api/hint")
    async def hint(token: Token) -> list[dict[str, Any]]:
        game, player = find(token=token)
        if game.has_guests and not game.hints:
            raise RefusedError(403, "no_hints", "the host has not allowed hints")
        check_turn(game, player)
        return await coach.hint(game.state.view())

    @app.get("/api/review")
    async def review(token: Token) -> dict[str, Any]:
        progress, found = coach.review(*find_ended(token))
        return {"progress": progress, "decisions": found and found.to_dict()["decisions"]}

    @app.get("/api/review/{number}")
    async def decision(number: int, token: Token) -> dict[str, Any]:
        _, found = coach.review(*find_ended(token))
        for one in found.decisions if found else ():
            if len(one.view.history) + 1 == number:
                return decision_shown(one)
        raise RefusedError(409, "stale", "the review has no such move")

    @app.post("/api/review/{number}/game")
    async def try_again(number: int, token: Token) -> dict[str, str]:
        (game, player), fresh = find_ended(token), secret()
        if not 0 < number <= len(game.state.history):
            raise RefusedError(409, "stale", "the deal has no such move")
        add(game.tried_again(player, number - 1, fresh))
        return {"token": fresh}

    @app.get("/api/record", response_class=PlainTextResponse)
    async def record(token: Token) -> str:
        game, _ = find_ended(token)
        names = ["".join(filter(str.isprintable, game.players[player].name)).strip() or "?" for player in game.seating]
        return str(game.package.Record.of(game.state, names=names))

    @app.get("/cards/{deck}/{card}.svg")
    async def picture(deck: Literal["french", "spanish", "miles"], card: str) -> Response:
        try:
            drawn = (
                milesolver.svg(milesolver.Card(card))
                if deck == "miles"
                else cooncan.svg(cooncan.Card(card), suits=deck)
            )
        except cooncan.CardError as error:
            raise RefusedError(404, "malformed", str(error)) from None
        return Response(drawn, media_type="image/svg+xml", headers={"Cache-Control": "max-age=86400"})

    @app.get("/")
    @app.get("/{name}")
    async def page(name: str = "index.html") -> Response:
        if name not in PAGE:
            raise RefusedError(404, "malformed", "there is no such page")
        return FileResponse(PAGE[name], media_type=TYPES[PAGE[name].suffix])

    @app.exception_handler(RefusedError)
    async def refuse(request: Request, error: RefusedError) -> Response:
        return error.response()

    @app.exception_handler(RequestValidationError)
    async def refuse_request(request: Request, error: RequestValidationError) -> Response:
        fault = error.errors()[0]
        return RefusedError(422, "malformed", f"{fault['loc'][-1]}: {fault['msg']}").response()

    @app.exception_handler(sqlite3.OperationalError)
    async def refuse_change(request: Request, error: sqlite3.OperationalError) -> Response:
        return RefusedError(503, "not_saved", str(error)).response()

    return app
