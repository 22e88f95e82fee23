"""What one player is sent of a game. It comes from their view, so nothing hidden is in it until the deal is over."""

from dataclasses import asdict
from typing import Any

import cooncan
import milesolver
from _cardtable.games import BET, Game, preset_of


def table_for(game: Game, player: int) -> dict[str, Any]:
    """`players` and the rows of the `sheet` go by player, and all else by seat."""
    state, series = game.state, game.next_series
    players = [
        {
            "name": one.name,
            "bot": one.bot,
            "seated": bool(one.bot or one.token),
            "ready": bool(one.ready),
            "invitation": None if player else one.invitation,
        }
        for one in game.players
    ]
    return {
        "game": game.package.__name__,
        "preset": preset_of(state.rules),
        "rules": asdict(state.rules),
        "you": player,
        "players": players,
        "seating": game.seating,
        "deal": game.deal,
        "hints": game.hints or not game.has_guests,
        "sheet": game.whole_sheet,
        "pot": series.stake(BET) if isinstance(series, cooncan.Series) else None,
        "champion": series.winner if isinstance(series, milesolver.Series) else None,
        "hands": [list(map(str, hand)) for hand in state.hands] if state.is_over else None,
        **seen(state.view(game.seating.index(player))),
    }


def seen(view: Any) -> dict[str, Any]:
    return {"view": view.to_dict(), "barred": _barred(view) if isinstance(view, milesolver.View) else []}


def _barred(view: milesolver.View) -> list[dict[str, Any]]:
    """Each play of a card in hand that the rules refuse, with the code that says why."""
    if view.to_move != view.seat or view.phase != milesolver.Phase.PLAY:
        return []
    world, found = view.sample(0), []
    rivals = [side for side in range(len(view.cars)) if side != view.seat % len(view.cars)]
    for card in sorted(set(view.hand)):
        for side in rivals if card.kind == milesolver.CardKind.HAZARD else [None]:
            try:
                world.play(milesolver.Move("play", card=card, target=side))
            except milesolver.IllegalMoveError as error:
                found.append({"card": str(card), "side": side, "code": error.code})
    return found
