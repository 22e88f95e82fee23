"""The `milesolver` program."""

from collections.abc import Sequence

from _cardkit.cli.app import run

SUMMARY = "Thousand Miler and Mille Bornes: list moves, keep score, get advice or play."
# Each command, in the order of the help, and the module that has its function.
COMMANDS = {
    "play": "games",
    "serve": "serve",
    "table": "table",
    "replay": "games",
    "review": "reviews",
    "moves": "positions",
    "score": "positions",
    "solve": "solving",
    "advise": "opponents",
    "match": "opponents",
    "tournament": "opponents",
    "bench": "bench",
}


def main(arguments: Sequence[str] | None = None) -> None:
    run("milesolver", SUMMARY, COMMANDS, arguments)
