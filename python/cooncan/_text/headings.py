"""The headings of Conquian's files of positions and data frames."""

from _cardkit.input.headings import Headings

HEADINGS = Headings(
    {
        "hand": "hands",
        "melds": "meld, table",
        "upcard": "upcards",
        "gone": "dead",
        "opponent_melds": "",
        "opponent2_melds": "",
    },
    loose={
        "hand": "cards, my hand, hand cards, in hand, mano",
        "melds": "my melds, own melds, melded, laid, laid down, table melds, mesa",
        "upcard": "up, face up, face-up card, turned, turned card",
        "gone": "discards, discarded, discard pile, dead cards, gone cards, out of play, descartes",
        "opponent_melds": "opponent1 melds, opponent's melds, opp melds, their melds, other melds, rival melds, "
        "opponent table, opponent's table, their table",
        "opponent2_melds": "opp2 melds, opponent2 table",
    },
)
