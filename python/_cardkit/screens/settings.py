"""The choices that a game remembers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from _cardkit.errors import PositionError
from _cardkit.opponents.levels import Level
from _cardkit.options import options_text
from _cardkit.screens.save_folder import Home, SavedFile
from _cardkit.storage.json_format import from_json, parse_json, to_json
from _cardkit.wording import quoted

VERSION = 2
HOUSE_RULES = "house_rules"  # the one setting that is free text; it is stored only if there are any
MOST_FAULTS = 3  # in one notice

_OTHER_WORDS = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off", "color": "colour"}


@dataclass(frozen=True)
class Option:
    """The first value is the default, which is also what a file without the option means."""

    name: str
    label: str
    values: tuple[str, ...]

    def after(self, value: str, step: int = 1) -> str:
        return self.values[(self.values.index(value) + step) % len(self.values)]

    def read(self, stored: object) -> str | None:
        """The value that a person who edited the file meant, if it is one."""
        word = _plain(str(stored))
        return next((value for value in self.values if _plain(value) in (word, _OTHER_WORDS.get(word))), None)


LEVEL = Option("level", "Computer's level", tuple(dict.fromkeys(map(str, (Level.EXPERT, *Level)))))
PACE = Option("pace", "Computer's pace", ("steady", "quick", "instant", "slow"))
ONLY_MOVE = Option("only_move", "With only one move", ("ask", "play it"))
SOUND = Option("sound", "Sound", ("on", "off"))
COLOUR = Option("colour", "Colour", ("on", "off"))
BORDER = Option("border", "Border", ("gold", "red", "magenta", "blue", "cyan", "green", "white"))


class Settings:
    """Two games at once do not change each other's settings; the file has each option's latest choice."""

    def __init__(self, home: Home, options: Sequence[Option]) -> None:
        self.options = {option.name: option for option in options}
        self._kind = f"{home.package} settings"
        defaults = {option.name: option.values[0] for option in options}
        # What cannot be read stays in the file, for its writer to mend.
        self._file: SavedFile[dict[str, Any]] = SavedFile(
            home, "settings.json", {}, self._read, lambda saved: to_json(self._kind, VERSION, defaults | saved)
        )
        self._chosen, faults = defaults | {HOUSE_RULES: ""}, []
        for name, value in self._file.value.items():
            if name == HOUSE_RULES:
                self._chosen[name] = options_text(value) if isinstance(value, dict) else str(value or "")
            elif name not in self.options:
                faults.append(f"there is no setting {quoted(name)}")
            elif value in (values := self.options[name].values):
                self._chosen[name] = value
            else:
                faults.append(f"{name} is {values[0]} for now, as {quoted(value)} is not one of {', '.join(values)}")
        if faults:
            more = f" (and {len(faults) - MOST_FAULTS} more)" if len(faults) > MOST_FAULTS else ""
            home.tell(f"In {self._file.path}, {'; '.join(faults[:MOST_FAULTS])}{more}. The other settings hold.")

    def __getitem__(self, name: str) -> str:
        return self._chosen[name]

    def is_on(self, name: str) -> bool:
        return self._chosen[name] == "on"

    def choose(self, chosen: Mapping[str, str], *, remember: bool = True) -> None:
        changes = self._checked(chosen)
        self._chosen |= changes
        if remember and changes:
            self._file.update(lambda saved: {key: value for key, value in (saved | changes).items() if value != ""})

    def step(self, name: str, step: int = 1) -> None:
        self.choose({name: self.options[name].after(self[name], step)})

    def _read(self, text: str) -> dict[str, Any]:
        stored = parse_json(text)
        keys = stored.keys() - {"format", "version"} if isinstance(stored, dict) else ()
        fields = from_json(text, self._kind, VERSION, keys, dict)
        names = {_plain(name): name for name in (*self.options, HOUSE_RULES)}
        saved: dict[str, Any] = {}
        for key, value in fields.items():
            name = names.get(_OTHER_WORDS.get(_plain(key), _plain(key)), key)
            name = key if name != key and (name in fields or name in saved) else name
            saved[name] = (name in self.options and self.options[name].read(value)) or value
        return saved

    def _checked(self, chosen: Mapping[str, Any]) -> dict[str, str]:
        for name, value in chosen.items():
            if name != HOUSE_RULES and value not in (values := self.options[name].values):
                raise PositionError(f"{name} must be one of {', '.join(values)}; not {quoted(value)}")
        return dict(chosen)


def _plain(word: str) -> str:
    return "".join(filter(str.isalnum, word.casefold()))
