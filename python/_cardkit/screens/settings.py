"""The choices that a game remembers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from _cardkit.errors import PositionError
from _cardkit.opponents.levels import Level
from _cardkit.screens.save_folder import Home, SavedFile
from _cardkit.storage.json_format import from_json, parse_json, to_json
from _cardkit.wording import quoted

VERSION = 2


@dataclass(frozen=True)
class Option:
    """The first value is the default. `since` is the first version of the file that has the option."""

    name: str
    label: str
    values: tuple[str, ...]
    since: int = 1

    def after(self, value: str, step: int = 1) -> str:
        return self.values[(self.values.index(value) + step) % len(self.values)]


LEVEL = Option("level", "Computer's level", tuple(dict.fromkeys(map(str, (Level.EXPERT, *Level)))))
PACE = Option("pace", "Computer's pace", ("steady", "quick", "instant", "slow"))
ONLY_MOVE = Option("only_move", "With only one move", ("ask", "play it"), since=2)
SOUND = Option("sound", "Sound", ("on", "off"))
COLOUR = Option("colour", "Colour", ("on", "off"))
BORDER = Option("border", "Border", ("gold", "red", "magenta", "blue", "cyan", "green", "white"))


class Settings:
    """Two games at once do not change each other's settings; the file has each option's latest choice."""

    def __init__(self, home: Home, options: Sequence[Option]) -> None:
        self.options = {option.name: option for option in options}
        self._kind = f"{home.package} settings"
        self._defaults = {option.name: option.values[0] for option in options}
        self._file = SavedFile(
            home, "settings.json", self._defaults, self._read, lambda chosen: to_json(self._kind, VERSION, chosen)
        )
        self._chosen = dict(self._file.value)

    def __getitem__(self, name: str) -> str:
        return self._chosen[name]

    def is_on(self, name: str) -> bool:
        return self._chosen[name] == "on"

    def choose(self, chosen: Mapping[str, str], *, remember: bool = True) -> None:
        changes = self._checked(chosen)
        self._chosen |= changes
        if remember and changes:
            self._file.update(lambda saved: saved | changes)

    def step(self, name: str, step: int = 1) -> None:
        self.choose({name: self.options[name].after(self[name], step)})

    def _read(self, text: str) -> dict[str, str]:
        stored = parse_json(text)
        version = 1 if isinstance(stored, dict) and stored.get("version") == 1 else VERSION
        names = [name for name, option in self.options.items() if option.since <= version]
        return self._defaults | from_json(text, self._kind, VERSION, names, self._checked)

    def _checked(self, chosen: Mapping[str, Any]) -> dict[str, str]:
        for name, value in chosen.items():
            if value not in (values := self.options[name].values):
                raise PositionError(f"{name} must be one of {', '.join(values)}; not {quoted(value)}")
        return dict(chosen)
