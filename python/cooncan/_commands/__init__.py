"""The `cooncan` program."""

from collections.abc import Sequence

from _cardkit.cli.app import run

SUMMARY = "Conquian (Coon Can): check a hand, solve a deal, get advice or play."
# Each command, in the order of the help, and the module that has its function.
COMMANDS = {
    "play": "games",
    "serve": "serve",
    "table": "table",
    "replay": "games",
    "review": "reviews",
    "hindsight": "reviews",
    "check": "holdings",
    "analyze": "holdings",
    "advise": "opponents",
    "solve": "solving",
    "census": "solving",
    "match": "opponents",
    "tournament": "opponents",
    "bench": "bench",
}


def main(arguments: Sequence[str] | None = None) -> None:
    run("cooncan", SUMMARY, COMMANDS, arguments)
