"""The help page, for the rules in play."""

from rich.console import RenderableType

from _cardkit.cli.output import printable
from _cardkit.screens import frame
from _cardkit.screens.activities import function_key_help
from _cardkit.screens.save_folder import Home
from milesolver._rules import Rules

_AUTOMATIC_SAFETIES = (
    "Safeties",
    "A safety is laid for you as soon as you draw it. It mends its hazard and keeps it off for good. With Right of "
    "Way you never need a Roll. The bar under the cars shows who has which.",
)
_PLAYED_SAFETIES = (
    "Safeties and the coup fourré",
    "A safety mends its hazard, keeps it off for good, and gives you another turn. With Right of Way you never "
    "need a Roll. If you hold the safety when its hazard is played on you, you are offered a coup fourré: the "
    "hazard is undone, and the turn is yours. The bar under the cars shows who has which.",
)
_POINTS = {
    "1": "for each mile",
    "100": "for each safety, and 300 more for all four",
    "300": "more for each coup fourré",
    "400": "for the trip; 300 more with the stock empty (delayed action), 300 with no 200 (safe trip), and "
    "500 for each rival with no miles (shutout)",
    "200": "for an extension: to its caller if they finish, otherwise to their rivals",
}
_HOLDING_SAFETIES = {
    "Lie in wait": "A safety in hand can make a coup fourré, for 300 more. But it scores nothing if it is still there "
    "when the hand ends."
}


def instructions(rules: Rules, home: Home) -> RenderableType:
    most = f"only {rules.max_two_hundreds}" if rules.max_two_hundreds else "none"
    points = {figure: text for figure, text in _POINTS.items() if not (rules.auto_safeties and "coup" in text)}
    cap = "" if rules.max_two_hundreds is None else f" A car may play {most} of the 200s."
    restart = "and then needs a Roll" if rules.roll_after_remedy else "and rolls at once"
    return frame.instructions(
        (
            "The aim",
            f"Drive {'exactly' if rules.exact else 'at least'} {rules.goal:,} miles before anyone else. "
            f"Your car starts at a red light: play a Roll, and then mileage cards.{cap} "
            "Each turn you draw, into place 7, and then play or discard one card."
            + " You may take the top discard in place of a card from the stock."
            * rules.draw_discard,
        ),
        (
            "",
            {
                "1…7": "Play that card, or click it. Those that can be played say so.",
                "D": "Discard: press D, then the card's number. When nothing can be played, the number is enough.",
                "Enter": "Make your only move. Under Options, it can be made for you.",
            },
        ),
        (
            "Hazards",
            f"Play a hazard on a rival's rolling car to halt it. It is mended by the remedy, {restart}. A Speed Limit "
            f"can be played on a halted car too, and allows no card over {rules.speed_limit}.",
        ),
        (
            "",
            {
                "hazard": "remedy         safety",
                "Out of Gas": "Gas            Extra Tank",
                "Flat Tire": "Spare Tire     Puncture Proof",
                "Accident": "Repairs        Driving Ace",
                "Speed Limit": "End of Limit   Right of Way",
                "Stop": "Roll           Right of Way",
            },
        ),
        _safeties(rules),
        ("The end", _the_end(rules)),
        *([("", points)] if rules.scoring else []),
        (
            "Strategy",
            {
                "Shed waste": "A remedy is useless once you have its safety, and so is a hazard once every rival "
                "has the safety against it. Discard those first.",
                "Count": "The deck has at most three each of Out of Gas, Flat Tire and Accident. When they have all "
                "been played, spare remedies for them are dead weight.",
            }
            | {tip: text for tip, (text, holds) in _tips(rules).items() if holds}
            | (_HOLDING_SAFETIES if rules.scoring and not rules.auto_safeties else {}),
        ),
        (
            "After a hand",
            "The review grades each choice that you had by what it cost, given only what you could see then.",
        ),
        (
            "Keys at any time",
            function_key_help(
                {"F3  T": "The score sheet, in Mille Bornes.", "F6  X": "Give up this game and start a new one."}
            ),
        ),
        (
            "Other games",
            "Under Options you can choose Thousand Miler, classic Mille Bornes, or a box of 2014: Dujardin's in French "
            "or Asmodee's in English. There are house rules too, more players, and two people at one keyboard. "
            "The game that you leave is kept until you come back to it.",
        ),
        (
            "Saved files",
            f"They are in {printable(str(home.folder))}\nEach hand is kept in the records folder there, for "
            "`milesolver replay FILE`.",
        ),
        (
            "History",
            "Edmond Dujardin published Mille Bornes, “a thousand milestones”, in France in 1954. It follows the "
            "American game Touring, of 1906, and adds the coup fourré. Thousand Miler is a simpler form, from a disk "
            "magazine of 1987.",
        ),
    )


def _safeties(rules: Rules) -> tuple[str, str]:
    heading, text = _AUTOMATIC_SAFETIES if rules.auto_safeties else _PLAYED_SAFETIES
    coup = "" if rules.auto_safeties else f", or {rules.coup_miles} as a coup fourré"
    if rules.safety_miles or (rules.coup_miles and coup):
        text += f" A safety also counts as {rules.safety_miles} miles{coup}, even on a halted car."
    return heading, text


def _tips(rules: Rules) -> dict[str, tuple[str, bool]]:
    """Each, and whether it holds under these rules."""
    return {
        "Land exactly": ("Keep the small miles that your finish needs. They also move you under a limit.", rules.exact),
        "Lead": ("Watch the stock. As it runs out, miles now beat a plan to finish.", rules.nearest_wins),
        "Mind the pile": (
            "The next player may take your discard, so keep a remedy that they need.",
            rules.draw_discard,
        ),
    }


def _the_end(rules: Rules) -> str:
    return " ".join(
        [
            "The first to arrive may win the hand or extend the trip to 1,000."
            if rules.extension
            else "The first car to make the goal wins.",
            "When the stock runs out the discards are shuffled into a new one. If no car can make the goal with the "
            "miles that are left, the game is drawn."
            if rules.reshuffle
            else f"When the stock runs out, {'the hands are played out' if rules.play_out else 'the game ends'}.",
            *(["If no car has arrived by then, the one with the most miles wins."] if rules.nearest_wins else []),
            "Each of the four has a car." if rules.singly else "Partners, where there are any, share a car.",
            *(["The game is to 5,000 points:"] if rules.scoring else []),
        ]
    )
