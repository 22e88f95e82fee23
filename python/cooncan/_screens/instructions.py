"""The help page."""

from rich.console import RenderableType

from _cardkit.cli.output import printable
from _cardkit.screens import frame
from _cardkit.screens.activities import function_key_help
from _cardkit.screens.save_folder import Home
from cooncan._rules import Rules


def instructions(rules: Rules, home: Home) -> RenderableType:
    size = ("seven", "eight", "nine", "ten")[rules.hand_size - 7]
    hole = (
        " The trap is to collect one whole suit. It is a perfect run, but no card extends it and none is left to make "
        "a set, so it can never go out. That is the ten-card hole. The table warns you from the eighth card of a suit."
    )
    return frame.instructions(
        (
            "The aim",
            f"You hold {size} cards. Be first to lay all {size} and one more in melds: that is going out, or going "
            "coon can. A meld is three or four of a rank, or three or more in a row in one suit. The deck has no 8, 9 "
            "or 10, so the order is A 2 3 4 5 6 7 J Q K.",
        ),
        (
            "Your turn",
            "One card is face up: you turned it from the stock, or it is offered to you. This upcard never enters "
            "your hand. Either meld it at once and discard, or let it go. The keys that you can use are always shown "
            "under the table, and a click on a key or a card does the same.",
        ),
        (
            "",
            {
                "Enter": "Go out, or make your only move, or let go of an upcard that you cannot use. Under Options, "
                "an only move can be made for you.",
                "T": "Take the upcard: choose one of the legal layouts, then a discard.",
                "U": "Auto: take the upcard, with your melds arranged for you.",
                "P": "Pass a card that you turned. It is offered to the next player.",
                "D": "Decline an offered card. When all have, it is dead and a new one is turned.",
                "F": "Force the upcard onto another player's melds.",
                "M": "Meld from your hand or rearrange your melds, without the upcard. This is a draft until you "
                "next take or pass.",
                "1…9 A B": "Choose a card by the key on its lower edge. It is added to the layout shown, and a "
                "second press drops it.",
                "Esc": "Go back a step. Nothing counts until you discard or go out.",
            },
        ),
        (
            "Hitting and forcing",
            "Cards on your table stay there, but you may regroup them. A card fits a table if it can be added to one "
            "meld as it lies. Instead of discarding, you can hit an opponent with a card that fits: they must use it "
            "and discard, which may wreck their hand. If they pass or discard a card that fits their own melds, they "
            "have slept it, and you can force it back. Take care: a player with no cards in hand goes out on it.",
        ),
        (
            "Outs and the ten-card hole" if size == "ten" else "Outs",
            f"{size.title()} melded cards do not win: you need one more. Your outs are the cards that would give it to "
            f"you at once, and Options can show them under the dead cards, below your hand.{hole * (size == 'ten')}",
        ),
        (
            "Strategy",
            {
                "Look ahead": "Before you wait for a card, see that it is not dead or on another table.",
                "Lay little": "A meld in your hand still counts when you go out, and nobody can hit it. What you "
                "lay stays laid.",
                "Borrow": "A set of four or a long run can spare a card for a new meld, so it has outs that a "
                "bare three lacks.",
                "Hit": "A player who is hit must discard, and may have to break up the pair they were waiting on.",
                "Mind gifts": "Your discard is offered to the next player, and one that fits your own melds can be "
                "forced back on you.",
            },
        ),
        (
            "Stakes",
            "The computer is the banker. Bet $1 to $999 on each deal; Enter repeats the last bet. If the stock runs "
            "out, the deal is a tableau and its stake is added to the next. Your pot starts at $1,000. When it runs "
            "out the banker lends you $1,000, and the loan stays on show.",
        ),
        (
            "After a deal",
            "V grades each choice that you had by what it cost, given only what you could see then. H steps through "
            "the deal with every hand open, and marks the moves that changed the exact result. That is hindsight: a "
            "marked move may have been the right one.",
        ),
        (
            "Keys at any time",
            function_key_help(
                {
                    "F2  W": "Demo: watch the computer play both hands. A deal that you have bet on keeps its stake; "
                    "later ones have none.",
                    "F3  G": "Autosort: group your hand for the fewest unmatched points.",
                    "F6  R": "Replay: before each deal, offer the last one again.",
                }
            ),
        ),
        (
            "Mexican rules and Spanish suits",
            "Choose these, or house rules, under Options. Mexican rules deal eight cards to as many as four players. "
            "Each player first gives a card to the next, and a card just turned may be forced. The Spanish suits are "
            "oros, copas, espadas and bastos, shown by their initials, and 10, 11 and 12 follow the 7.",
        ),
        (
            "Saved files",
            f"Your pot is in {printable(str(home.folder / 'pot.json'))}\nDelete that file to start again with $1,000. "
            "Each deal is kept in the records folder beside it, for `cooncan replay`, `review` and `hindsight`.",
        ),
        (
            "History",
            "Conquian comes from Mexico, and its name from ¿con quién?, “with whom?”. It is the oldest known rummy. "
            "Coon Can is its historical name in the United States, where R. F. Foster gave it a book in 1913. These "
            "rules are those of the 1992 program Tommy's Coon Can.",
        ),
    )
