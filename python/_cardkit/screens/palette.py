"""The look of each role, in colour and without. A role never carries a meaning that the text lacks."""

from functools import cache

from rich.console import Console
from rich.theme import Theme

_ROLES = {
    "dim": ("#9db5a8", "dim"),
    "strong": ("bold #ffffff", "bold"),
    "key": ("bold #ffd75f", "bold"),
    "alert": ("bold #ffffff on #af2020", "bold reverse"),
    "inverse": ("reverse", "reverse"),
    "legend": ("#d0d0d0 on #121212", "none"),
    "card": ("#8a8a8a on #fffdf5", "none"),
    "chosen": ("#000000 on #ffe27a", "reverse"),
    "back": ("#87afff on #1f3f8f", "none"),
    # Ink on a card.
    "ink.black": ("bold #101010", "bold"),
    "ink.red": ("bold #d00000", "bold"),
    "ink.green": ("bold #007a29", "bold"),
    "ink.blue": ("bold #0047c2", "bold"),
    "ink.gold": ("bold #a86400", "bold"),
    "ink.key": ("#5f5f87", "none"),
    # Light on the table.
    "black": ("bold #ffffff", "bold"),
    "red": ("bold #ff8080", "bold"),
    "green": ("bold #5fe87f", "bold"),
    "blue": ("bold #87b7ff", "bold"),
    "gold": ("bold #ffd75f", "bold"),
    "magenta": ("bold #ff87ff", "bold"),
    "cyan": ("bold #5fe8e8", "bold"),
    "white": ("bold #ffffff", "bold"),
}


@cache
def palette(felt: str | None) -> Console:
    """A console that knows the roles as styles. `felt` is the table's colour, or None for no colour at all."""
    styles = {role: looks[felt is None] for role, looks in _ROLES.items()}
    theme = Theme(styles | {"felt": "none" if felt is None else f"#e8efe9 on {felt}"})
    return Console(theme=theme, markup=False, emoji=False, highlight=False, legacy_windows=False)
