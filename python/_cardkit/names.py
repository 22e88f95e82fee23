"""The players' names in a sentence."""

import re

YOU = "You"


def whom(name: str) -> str:
    """A player's name, or a side's, in the middle of a sentence."""
    return re.sub(f"^{YOU}(?=$| &)", "you", name)
