"""`serve`, which is the same command in both programs. It can be imported without the `web` extra."""

from importlib.util import find_spec
from pathlib import Path

import click

from _cardkit.arguments import MAX_SEED
from _cardkit.cli.options import number, text


@click.command()
@text("--host", "ADDRESS", "Listen here; 0.0.0.0 lets in other machines.", default="127.0.0.1")
@number("--port", "0 takes any that is free.", 0, 65535, default=8000)
@text("--database", "FILE", "Keep the games here.", type=click.Path(path_type=Path), default="games.sqlite")
@text("--pause", "SECONDS", "The least that the computer takes over a move.", type=click.FloatRange(0), default=0.8)
@number("--seed", "Deal the same cards in every game, for tests.", 0, MAX_SEED // 2)
def serve(host: str, port: int, database: Path, pause: float, seed: int | None) -> None:
    """Play both games in a browser, with friends and a coach."""
    if not all(map(find_spec, ("fastapi", "uvicorn"))):
        raise ValueError('the browser table needs an extra: pip install "cooncan[web]"')
    from _cardtable import launch

    launch.serve(host, port, database, pause, seed)
