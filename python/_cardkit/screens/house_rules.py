"""The rule options that a player has changed from a preset's. They are remembered among the settings."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from _cardkit.options import options_text, read_options, split_options
from _cardkit.screens.settings import HOUSE_RULES, Settings


class HouseRules:
    """`preset` makes the rules that the other settings choose, with any options given."""

    def __init__(self, settings: Settings, preset: Callable[..., Any]) -> None:
        self._settings, self._preset = settings, preset
        self.options = {name: one for name, one in preset()._OPTIONS.items() if name != "players"}

    def _read(self, pairs: Iterable[str]) -> dict[str, Any]:
        """Returns the changes, or raises `ValueError` if they make no game with the preset."""
        changes = read_options(type(self._preset()), pairs)
        for name in changes.keys() - self.options.keys():
            raise ValueError(f"{name} is not a house rule")
        self._preset(**changes)
        return changes

    def _sorted_out(self) -> tuple[list[str], dict[str, ValueError]]:
        """The `name=value` pairs that hold, and those that are set aside, each with the reason."""
        pairs, held, aside = split_options(self._settings[HOUSE_RULES]), list[str](), {}
        with suppress(ValueError):
            self._read(pairs)
            return pairs, {}
        for pair in pairs:
            try:
                self._read([*held, pair])
                held.append(pair)
            except ValueError as error:
                aside[pair] = error
        return held, aside

    @property
    def fault(self) -> str:
        """Says which are set aside, if any are."""
        return " ".join(f"The house rule {pair} is set aside: {why}." for pair, why in self._sorted_out()[1].items())

    def check(self) -> None:
        self._read(split_options(self._settings[HOUSE_RULES]))

    @property
    def changes(self) -> dict[str, Any]:
        return self._read(self._sorted_out()[0])

    @property
    def rules(self) -> Any:
        """The rules of the next deal."""
        return self._preset(**self.changes)

    def step(self, name: str, step: int) -> None:
        """Give an option its next value that makes a game. Any other that is set aside stays remembered."""
        now, others = getattr(self.rules, name), {key: value for key, value in self.changes.items() if key != name}
        aside = [pair for pair in self._sorted_out()[1] if pair.partition("=")[0] != name]
        values = list(dict.fromkeys([*self.options[name].values, getattr(self._preset(), name), now]))[::step]
        for value in values[values.index(now) + 1 :] + values[: values.index(now)]:
            for changes in (others, others | {name: value}):
                with suppress(ValueError):
                    if getattr(self._preset(**changes), name) == value:
                        self._settings.choose({HOUSE_RULES: " ".join([options_text(changes), *aside]).strip()})
                        return
