"""The rule options that a player has changed from a preset's. They are remembered among the settings."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from _cardkit.options import options_text, read_options, split_options
from _cardkit.screens.settings import HOUSE_RULES, Settings


class HouseRules:
    """`preset` makes the rules that the other settings choose, with any options given."""

    def __init__(self, settings: Settings, preset: Callable[..., Any]) -> None:
        self._settings, self._preset = settings, preset
        self.options = {name: one for name, one in preset()._OPTIONS.items() if name != "players"}

    def check(self) -> dict[str, Any]:
        """The changes. Raises `ValueError` if they make no game with the preset."""
        changes = read_options(type(self._preset()), split_options(self._settings[HOUSE_RULES]))
        for name in changes.keys() - self.options.keys():
            raise ValueError(f"{name} is not a house rule")
        self._preset(**changes)
        return changes

    @property
    def fault(self) -> str:
        """Why they are set aside, if they are."""
        try:
            self.check()
        except ValueError as error:
            return f"The house rules are set aside: {error}."
        return ""

    @property
    def changes(self) -> dict[str, Any]:
        return {} if self.fault else self.check()

    @property
    def rules(self) -> Any:
        """The rules of the next deal."""
        return self._preset(**self.changes)

    def step(self, name: str, step: int) -> None:
        """Give an option its next value that makes a game."""
        now, others = getattr(self.rules, name), {key: value for key, value in self.changes.items() if key != name}
        values = list(dict.fromkeys([*self.options[name].values, getattr(self._preset(), name), now]))[::step]
        for value in values[values.index(now) + 1 :] + values[: values.index(now)]:
            for changes in (others, others | {name: value}):
                with suppress(ValueError):
                    if getattr(self._preset(**changes), name) == value:
                        self._settings.choose({HOUSE_RULES: options_text(changes)})
                        return
