"""Conquian and Mille Bornes in a browser. Run `make web`, or `python server.py` with FastAPI and uvicorn installed.

The server alone holds each `State`, and a seat is sent only its `View`. Every handler runs on the event loop and does
not wait between loading a game and saving it, so two moves cannot cross. That holds for one process.
"""

import argparse
import asyncio
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import uvicorn
from fastapi import FastAPI, Header, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, StringConstraints
from store import PACKAGES, Game, Seat, Store, secret

import cooncan
import milesolver

RULES: dict[str, dict[str, cooncan.Rules | milesolver.Rules]] = {
    "cooncan": {
        **{f"Standard for {n}": cooncan.Rules(players=n) for n in (2, 3)},
        **{f"Mexican for {n}": cooncan.mexican(n) for n in (2, 3, 4)},
    },
    "milesolver": {
        **{f"Mille Bornes for {n}": milesolver.mille_bornes(n) for n in (2, 3, 4, 6)},
        **{f"Thousand Miler for {n}": milesolver.Rules(players=n) for n in (2, 3, 4, 6)},
    },
}

Opponent = Literal["random", "beginner", "casual", "greedy", "expert", "friend"]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=24)]
Token = Annotated[str, Header(alias="Seat-Token")]


class NewGame(BaseModel):
    game: Literal["cooncan", "milesolver"]
    rules: str
    name: Name
    opponents: list[Opponent]


class Joining(BaseModel):
    invitation: Annotated[str, StringConstraints(max_length=100)]
    name: Name


class Playing(BaseModel):
    move: str
    turn: int  # how many moves the player had seen


class RefusedError(Exception):
    """Its arguments are the HTTP status, a code and a message."""


def create_app(store: Store, pause: float, seed: int | None) -> FastAPI:
    app = FastAPI(openapi_url=None)  # the documentation pages would load scripts from elsewhere
    thinking: dict[int, asyncio.Task[None]] = {}

    @app.get("/api/options")
    async def options() -> dict[str, Any]:
        players = {game: {name: rules.players for name, rules in named.items()} for game, named in RULES.items()}
        return {"players": players, "opponents": get_args(Opponent)}

    @app.post("/api/games")
    async def new_game(wish: NewGame) -> dict[str, str]:
        if (rules := RULES[wish.game].get(wish.rules)) is None:
            raise RefusedError(422, "malformed", f"the rules must be one of: {', '.join(RULES[wish.game])}")
        if len(wish.opponents) != rules.players - 1:
            raise RefusedError(422, "malformed", f"{wish.rules} needs {rules.players} players in all")
        token = secret()
        seats = [Seat(wish.name, token=token)]
        for number, kind in enumerate(wish.opponents, 1):
            name = kind.title() if rules.players == 2 else f"{kind.title()} {number}"
            seats.append(Seat(name, invitation=secret()) if kind == "friend" else Seat(name, bot=kind))
        store.add(wish.game, PACKAGES[wish.game].State.deal(seed, rules), seats)
        return {"token": token}

    @app.post("/api/seats")
    async def join(wish: Joining) -> dict[str, str]:
        if (token := store.join(wish.invitation, wish.name)) is None:
            raise RefusedError(404, "no_seat", "this invitation is wrong, or has been used")
        return {"token": token}

    @app.get("/api/table")
    async def table(token: Token) -> dict[str, Any]:
        game, seat = find(token)
        if game.id not in thinking:  # so bots also wake after a restart
            thinking[game.id] = asyncio.create_task(play_bots(game))
            thinking[game.id].add_done_callback(lambda _: thinking.pop(game.id))
        view = game.state.view(seat)
        cars = []
        if isinstance(view, milesolver.View):
            cars = [milesolver.svg(car, goal=view.goal, side=side) for side, car in enumerate(view.cars)]
        seats = [{"name": one.name, "invitation": one.invitation if seat == 0 else None} for one in game.seats]
        return {"game": game.package.__name__, "view": view.to_dict(), "seats": seats, "cars": cars}

    @app.post("/api/moves", status_code=204)
    async def play(wish: Playing, token: Token) -> None:
        game, seat = find(token)
        if wish.turn != len(game.state.history):
            raise RefusedError(409, "stale", "the game has moved on")
        if game.state.to_move not in (seat, None):
            raise RefusedError(409, game.package.Refusal.OUT_OF_TURN, "it is not your turn")
        try:
            store.save(game.id, game.state.play(wish.move))
        except game.package.IllegalMoveError as error:
            status = 422 if error.code == game.package.Refusal.MALFORMED else 409
            raise RefusedError(status, error.code, str(error)) from None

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

    def find(token: str) -> tuple[Game, int]:
        if (found := store.find(token)) is None:
            raise RefusedError(404, "no_seat", "no seat has this link")
        return found

    async def play_bots(game: Game) -> None:
        """Nobody else can move meanwhile, since it is a bot's turn. A bot thinks in a thread, without the GIL."""
        state = game.state
        while state.to_move is not None and (level := game.seats[state.to_move].bot):
            bot = game.package.bot(level, seed)
            move, _ = await asyncio.gather(asyncio.to_thread(bot, state.view()), asyncio.sleep(pause))
            state = state.play(move)
            store.save(game.id, state)

    @app.exception_handler(RefusedError)
    async def refuse(request: Request, error: RefusedError) -> Response:
        status, code, message = error.args
        return JSONResponse({"code": code, "message": message}, status)

    @app.exception_handler(RequestValidationError)
    async def refuse_request(request: Request, error: RequestValidationError) -> Response:
        fault = error.errors()[0]
        return await refuse(request, RefusedError(422, "malformed", f"{fault['loc'][-1]}: {fault['msg']}"))

    app.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
    return app


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve Conquian and Mille Bornes on 127.0.0.1.")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--database", type=Path, default=Path("games.sqlite"))
    parser.add_argument("--pause", type=float, default=0.8, help="the least seconds that a bot takes for a move")
    parser.add_argument("--seed", type=int, help="deal the same cards in every game, for tests")
    options = parser.parse_args()
    app = create_app(Store(options.database), options.pause, options.seed)
    uvicorn.run(app, host="127.0.0.1", port=options.port, access_log=False)


if __name__ == "__main__":
    main()
