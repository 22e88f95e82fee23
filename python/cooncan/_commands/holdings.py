"""`check` and `analyze`: questions about one holding, typed or read from a file."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import click

from _cardkit.cli import options as common
from _cardkit.cli.inputs import answer_rows, refuse_beside
from _cardkit.cli.output import console, note, print_json
from _cardkit.errors import PositionError, SearchLimitError
from _cardkit.input.position_files import Columns
from _cardkit.wording import counted
from cooncan._commands import options
from cooncan._commands.options import Notation, Painter
from cooncan._core import melds as core
from cooncan._core.cards import Card, CardSet
from cooncan._core.melds import kernel
from cooncan._rules import Rules
from cooncan._text.headings import HEADINGS
from cooncan._text.notation import refusals_in

OTHER_TABLES = ("opponent_melds", "opponent2_melds")  # their cards are gone too
MOST_TAKES_SHOWN, MOST_CHOICES_SHOWN = 12, 5
FRESH_SAMPLES = 4000  # for each chance to be within about 0.01

Report = dict[str, Any]


class Holding(NamedTuple):
    hand: CardSet
    melds: tuple[CardSet, ...]
    upcard: Card | None
    gone: CardSet
    size: int


holding_options = common.together(
    options.holding,
    common.file,
    common.number("--hand-size", "Cards in hand and melds together: 7 to 10.", default=10),
    options.notation,
    common.as_json,
)


@click.command(epilog=options.HAND_HELP)
@holding_options
def check(file: str | None, hand_size: int, notation: Notation, as_json: bool, **typed: Any) -> None:
    """Say whether a hand goes out on the upcard, and how."""
    show = _print_verdict if as_json else _Screen(notation).verdict
    _answer(typed, file, Columns(HEADINGS, ["hand", "upcard"], ["melds"]), notation, hand_size, _verdict, show)


@click.command(epilog=options.HAND_HELP)
@holding_options
@common.text("--gone", "CARDS", "Cards that cannot come: dead, or on other tables.")
@click.option(
    "--chances/--no-chances", default=None, help="Simulate a fresh hand's chances.  [default: unless there is a file]"
)
@common.number("--draws", "Give the exact chance to go out within so many upcards, with no opponent.")
@common.text("--seconds", "SECONDS", "Give up on those odds after this long.", type=float, default=20.0)
def analyze(
    file: str | None,
    hand_size: int,
    notation: Notation,
    as_json: bool,
    chances: bool | None,
    draws: int | None,
    seconds: float,
    **typed: Any,
) -> None:
    """Show a holding's melds, outs and distance.

    It also lists the ways to take an upcard, and gives a fresh hand's chances.
    """
    show = _print_report if as_json else _Screen(notation).analysis
    columns = Columns(HEADINGS, ["hand"], ["melds", "upcard", "gone", *OTHER_TABLES])
    report = partial(_analysis, chances=file is None if chances is None else chances, draws=draws, seconds=seconds)
    _answer(typed, file, columns, notation, hand_size, report, show)
    if chances and (typed["melds"] or typed["upcard"] or typed["gone"]):
        note("Only a fresh hand, with no melds, upcard or gone cards, gets chances: try advise.")
    if file is None and not as_json:
        console().print(f"{'Kernel':<10}{kernel()}", style="dim")


def _answer(
    typed: dict[str, Any],
    file: str | None,
    columns: Columns,
    notation: Notation,
    hand_size: int,
    report: Callable[[Holding], Report],
    show: Callable[[Report], None],
) -> None:
    def read(cells: dict[str, Any]) -> Holding:
        hand, melds = notation.cards(cells["hand"]), core.Arrangement(notation.melds(cells.get("melds"))).melds
        upcard, gone = notation.card(cells.get("upcard")), notation.cards(cells.get("gone"))
        for table in OTHER_TABLES:
            for meld in notation.melds(cells.get(table)):
                gone |= meld
        return Holding(hand, melds, upcard, gone, size)

    def answer(cells: dict[str, Any]) -> Report:
        if notation is Notation.EN:
            return report(Holding(*parts, size) if (parts := core.plain_position(cells)) else read(cells))
        with refusals_in(notation):
            return report(read(cells))

    size = Rules(hand_size=hand_size).hand_size
    if file is not None:
        refuse_beside("--file", typed)
        answer_rows(file, columns, answer, show)
    elif not typed["hand"] and typed["melds"] is None:
        raise ValueError('give a hand, such as "6H" --melds "AC 2C 3C 4C 5C 6C 7C JC QC" --upcard 6D, or --file')
    else:
        show(answer(typed | {"hand": " ".join(typed["hand"])}))


def _verdict(holding: Holding) -> Report:
    hand, melds, upcard, _, size = holding
    if upcard is None:
        raise PositionError("the upcard is missing")
    ways = core.winning_partitions(hand, melds, upcard, hand_size=size)
    return {"can_go_coon_can": bool(ways), "partitions": ways, "hand": hand, "melds": melds, "upcard": upcard}


def _analysis(holding: Holding, *, chances: bool, draws: int | None, seconds: float) -> Report:
    hand, melds, gone, size = holding.hand, holding.melds, holding.gone, holding.size
    outs, distance = core.outs(hand, melds, gone, hand_size=size), core.distance(hand, melds, gone, hand_size=size)
    takes = None if holding.upcard is None else core.layouts(hand, melds, holding.upcard, hand_size=size)
    upcards = [] if holding.upcard is None else [holding.upcard]
    unseen = ~CardSet([*hand, *(card for meld in melds for card in meld), *gone, *upcards])
    return {
        "hand": hand,
        "melds": melds,
        "upcard": holding.upcard,
        "gone": gone,
        "grouped": min(core.layouts(hand, melds, hand_size=size), key=_tidiness),
        "outs": outs,
        "unseen": len(unseen),
        "chance": len(outs & unseen) / len(unseen) if unseen else 0.0,
        "distance": distance,
        "hopeless": distance is None,
        "ten_card_hole": size == 10 and core.is_ten_card_hole(hand, melds),
        "fits": core.fits(melds) - hand - gone,
        "can_go_coon_can": None if takes is None else any(not take.unmatched for take in takes),
        "takes": None if takes is None else sorted(takes, key=_tidiness),
        "chances": _chances(holding) if chances and not (melds or gone or upcards) else None,
        **({} if draws is None else _odds(holding, draws, seconds)),
    }


def _odds(holding: Holding, draws: int, seconds: float) -> Report:
    """With an upcard, the odds are those of the best choice about it, over the draws that follow."""
    from cooncan._analysis.odds import choices, odds

    hand, melds, gone, size = holding.hand, holding.melds, holding.gone, holding.size
    limits: dict[str, Any] = {"draws": draws, "hand_size": size, "seconds": seconds}
    try:
        found = None if holding.upcard is None else choices(hand, melds, holding.upcard, gone, **limits)
        best = found[0].odds if found else odds(hand, melds, gone, **limits)
    except SearchLimitError as error:
        raise SearchLimitError(f"{error}; each draw fewer takes about a quarter as much") from None
    return {"draws": draws, "odds": float(best), "fraction": str(best), "choices": found}


def _chances(holding: Holding) -> Report:
    """Estimates a fresh hand's chances in each of two seats, from a fixed seed so that the answer never varies."""
    from cooncan._analysis.advice import equity

    rules = Rules(hand_size=holding.size)
    return {
        role: equity(holding.hand, seat=seat, rules=rules, samples=FRESH_SAMPLES, seed=0).to_dict()
        for seat, role in enumerate(["leader", "dealer"])
    }


def _tidiness(way: core.Arrangement) -> tuple[int, int]:
    return way.points, len(way.melds)


def _print_report(report: Report) -> None:
    print_json({name: _as_json(value) for name, value in report.items()})


def _print_verdict(report: Report) -> None:
    """`_print_report` at a fraction of its cost, for long files. The codes of cards need no escapes."""
    wins, ways, hand, melds, upcard = report.values()
    tables = ", ".join([_listed(way) for way in ways]) if ways else ""
    sys.stdout.write(
        f'{{"can_go_coon_can": {"true" if wins else "false"}, "partitions": [{tables}], '
        f'"hand": "{hand!s}", "melds": {_listed(melds)}, "upcard": "{upcard!s}"}}\n'
    )


def _listed(melds: tuple[CardSet, ...]) -> str:
    return '["' + '", "'.join(map(str, melds)) + '"]' if melds else "[]"


def _as_json(value: object) -> object:
    if isinstance(value, Card | CardSet):
        return str(value)
    if hasattr(value, "odds"):
        return value.to_dict()  # type: ignore[attr-defined]
    if isinstance(value, core.Arrangement):
        return {"melds": _as_json(value.melds), "unmatched": str(value.unmatched), "points": value.points}
    return [_as_json(item) for item in value] if isinstance(value, list | tuple) else value


class _Screen:
    def __init__(self, notation: Notation) -> None:
        self.out, self.paint, self.shown = console(), Painter.of(notation), 0

    def verdict(self, report: Report) -> None:
        if report["partitions"]:
            self._print("yes: " + "  or  ".join(map(self.paint.plain_melds, report["partitions"])))
            return
        cards = [*report["hand"], *(card for meld in report["melds"] for card in meld), report["upcard"]]
        best = core.best_melds(cards)
        left = self.paint.plain_cards(best.unmatched)
        melded = self.paint.plain_melds(best.melds) + " leaves " if best.melds else "nothing melds in "
        self._print(f"no: {melded}{left}")

    def analysis(self, report: Report) -> None:
        if self.shown:
            print()
        self.shown += 1
        paint, grouped, upcard = self.paint, report["grouped"], report["upcard"]
        self._line("Hand", paint.plain_cards(report["hand"]))
        self._line("Table", paint.plain_melds(report["melds"]))
        melded = paint.plain_melds(grouped.melds) + "; " if grouped.melds else ""
        self._line(
            "Grouped",
            melded,
            "unmatched ",
            paint.plain_cards(grouped.unmatched),
            f" ({counted(grouped.points, 'point')})",
        )
        hits = round(report["chance"] * report["unseen"])
        besides = "besides the upcard, " if hits < len(report["outs"]) else ""
        odds = f" ({besides}{hits} of the {report['unseen']} unseen cards: {report['chance']:.1%})"
        self._line("Outs", paint.plain_cards(report["outs"]), odds if report["outs"] else "")
        if report["ten_card_hole"]:
            self._line("Hole", "a ten-card hole: all melded, and no card can join it")
        if report["hopeless"]:
            self._line("Distance", "hopeless: no sequence of takes goes out")
        else:
            self._line("Distance", f"{counted(report['distance'], 'upcard')} from going out")
        self._line("Pushable", paint.plain_cards(report["fits"]))
        for role, worth in (report["chances"] or {}).items():
            self._line(f"As {role}", "wins {win:.0%}, draws {draw:.0%}, loses {lose:.0%}".format_map(worth))
        if upcard is not None:
            self._takes(upcard, report["takes"])
        if "odds" in report:
            within = counted(report["draws"], "upcard" if upcard is None else "more upcard")
            self._line(
                "Odds", f"{report['odds']:.2%} to go out within {within}, with no opponent: {report['fraction']}"
            )
            self._choices(report["choices"] or [])

    def _choices(self, choices: list[Any]) -> None:
        """The best few, and passing wherever it ranks."""
        shown = [one for place, one in enumerate(choices) if place < MOST_CHOICES_SHOWN or one.move.kind == "pass"]
        for choice in shown:
            move = choice.move
            action = move.kind if move.card is None else f"discard {self.paint.plain_cards([move.card])}"
            laid = "" if move.kind == "pass" else f": {self.paint.plain_melds(move.melds)}"
            self._line("", f"{float(choice.odds):7.2%}  {action}{laid}")
        if left_out := len(choices) - len(shown):
            self._line("", f"and {left_out} more; --json lists them all")

    def _takes(self, upcard: Card, takes: list[core.Arrangement]) -> None:
        verdict = f" can be taken in {counted(len(takes), 'way')}" if takes else " cannot be taken"
        self._line("Upcard", self.paint.plain_cards([upcard]), verdict)
        for take in takes[:MOST_TAKES_SHOWN]:
            rest = ["; discard from ", self.paint.plain_cards(take.unmatched)] if take.unmatched else [": out!"]
            self._line("", self.paint.plain_melds(take.melds), *rest)
        if len(takes) > MOST_TAKES_SHOWN:
            self._line("", f"and {len(takes) - MOST_TAKES_SHOWN} more; --json lists them all")

    def _line(self, label: str, *parts: str) -> None:
        self._print(f"{label:<10}{''.join(parts)}")

    def _print(self, line: str) -> None:
        """Prints an answer. At a terminal, its first word and any going out are bold."""
        if not self.out.is_terminal:
            print(line)
            return
        text = self.paint.coloured(line)
        text.highlight_regex(r"^\w+|: out!$", "bold")
        self.out.print(text)
