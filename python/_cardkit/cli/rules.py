"""`--rules`, `--players` and `--set`, which every command that takes rules reads in the same way."""

from collections.abc import Callable, Mapping
from typing import Any

from _cardkit.cli import options
from _cardkit.game import AnyGame, Game
from _cardkit.input.headings import bare
from _cardkit.options import RulesT, read_options
from _cardkit.wording import folded, quoted

_FLAGS = ("players", "hand_size")  # rule options that may have a flag of their own


def changes_option(game: AnyGame) -> Callable[..., Any]:
    names = ", ".join(game.rules_class._OPTIONS)
    return options.text("--set", "OPTION=VALUE", f"Change one rule: {names}.", multiple=True)


def rule_options(game: AnyGame, *, players: bool = True, usual: str = "default") -> Callable[..., Any]:
    count = options.number("--players", f"{game.rules_class._OPTIONS['players'].help}.  [{usual}: 2]")
    names = options.text("--rules", "NAME", f"{' or '.join(game.presets)}.  [{usual}: {next(iter(game.presets))}]")
    return options.together(names, *[count] * players, changes_option(game))


def is_chosen(typed: Mapping[str, Any]) -> bool:
    return any(typed.get(name) not in (None, ()) for name in ("rules", "set", *_FLAGS))


def read_preset(game: AnyGame, name: str | None) -> str:
    """The preset's own name, from any spelling of it. None is the default."""
    for preset in game.presets:
        if name is None or bare(folded(name)) == bare(preset):
            return preset
    raise ValueError(f"there are no rules called {quoted(name)}: choose {' or '.join(game.presets)}")


def read_changes(game: AnyGame, typed: Mapping[str, Any]) -> dict[str, Any]:
    flags = [f"{name}={typed[name]}" for name in _FLAGS if typed.get(name) is not None]
    known = game.rules_class._OPTIONS
    for change in typed.get("set", ()):
        name, _, value = change.partition("=")
        if name.strip().lower().replace("-", "_") not in known or not value.strip():
            fault = f"there is no option {quoted(name)}" if value.strip() else f"{quoted(change)} has no value"
            raise ValueError(f"--set takes OPTION=VALUE, and {fault}; the options are {', '.join(known)}")
    return read_options(game.rules_class, [*flags, *typed.get("set", ())])


def read_rules(game: Game[RulesT, Any, Any, Any], typed: Mapping[str, Any], **unless_given: Any) -> RulesT:
    """Makes the rules from the values of a command's options."""
    return game.presets[read_preset(game, typed.get("rules"))](**unless_given | read_changes(game, typed))
