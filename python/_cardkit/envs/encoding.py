"""A game as numbered actions and rows of bytes, which is all that the environments know of it."""

import importlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from _cardkit.arguments import whole_number
from _cardkit.errors import IllegalMoveError
from _cardkit.wording import quoted

if TYPE_CHECKING:
    from _cardkit.envs.template import Draft as Draft
    from _cardkit.envs.template import Games
else:
    Draft = Games = Any

VERSION = 1
RENDER_MODES = ("ansi", "human")
GYM_METADATA = {"render_modes": list(RENDER_MODES), "render_fps": 1}


class Field(NamedTuple):
    """Some bytes of an observation."""

    name: str
    size: int
    most: int = 1


@dataclass(frozen=True)
class Encoding:
    """One game's actions and observations. It travels to other processes with a bot, so its functions must pickle."""

    name: str
    deal: Callable[[int | None, Any], Any]  # (seed, rules) -> State
    draft: Callable[[Any, tuple[int, ...]], Draft]
    games: Callable[[int, Any, str | None], Games]  # (count, rules, opponent)
    action_names: Callable[[Any], tuple[str, ...]]  # these two take the rules
    fields: Callable[[Any], list[Field]]
    describe: Callable[[Any], list[str]]  # a state or a view, as lines of text
    codes: Callable[[str], Any] = str  # the game's `Refusal`; the first release pickled none

    def slices(self, rules: Any) -> dict[str, slice]:
        found, start = {}, 0
        for field in self.fields(rules):
            found[field.name] = slice(start, start + field.size)
            start += field.size
        return found

    def highest(self, rules: Any) -> NDArray[np.uint8]:
        """The most that each byte of an observation can be."""
        return np.array([field.most for field in self.fields(rules) for _ in range(field.size)], np.uint8)

    def observe(self, view: Any, after: Iterable[object]) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
        begun: tuple[int, ...] = ()
        draft = self.draft(view, begun)
        for action in after:
            begun += (self.checked_action(draft, action, view.rules),)
            if draft.move(begun[-1]) is not None:
                raise self.refuse(
                    "malformed", f"action {begun[-1]} closes the move: play it, and observe the next view"
                )
            draft = self.draft(view, begun)
        return np.frombuffer(draft.observation(), np.uint8), np.frombuffer(draft.mask(), np.bool_)

    def checked_action(self, draft: Draft, action: object, rules: Any) -> int:
        number = action_number(action)
        if not draft.allows(number):
            raise self.refusal(number, draft.legal_actions(), rules)
        return number

    def refuse(self, code: str, message: str) -> IllegalMoveError:
        return IllegalMoveError(message, code=self.codes(code))

    def refusal(self, action: int, legal: Sequence[int], rules: Any, place: str = "") -> IllegalMoveError:
        names = self.action_names(rules)
        if not 0 <= action < len(names):
            return self.refuse(
                "malformed", f"{place}there is no action {quoted(action)}: they run from 0 to {len(names) - 1}"
            )
        choices = ", ".join(f"{choice} ({names[choice]})" for choice in legal) or "none"
        reason = f"action {action} ({names[action]}) is not legal here; the legal ones are {choices}"
        return self.refuse("not_listed", place + reason)

    def text(self, seen: Any, actions: Sequence[int]) -> str:
        """A state or a view, and the actions so far of the move."""
        lines = self.describe(seen)
        if actions:
            lines.append("so far: " + ", ".join(self.action_names(seen.rules)[action] for action in actions))
        return "\n".join(lines)


def action_number(action: object) -> int:
    if isinstance(action, np.ndarray) and action.ndim:
        raise TypeError(f"an action must be an int, not an array of shape {action.shape}")
    if isinstance(action, int) and not isinstance(action, bool):
        return action  # however far out of range
    return whole_number("an action", action, -(2**63))


def check_version(encoding: object) -> None:
    if whole_number("encoding", encoding, 1) > VERSION:
        raise ValueError(f"this release has no encoding {quoted(encoding)}; its newest is {VERSION}")


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {quoted(mode)}")
    return mode


def rendered(text: str, mode: str | None) -> str | None:
    """Mode "human" prints the text, and any other returns it."""
    if mode != "human":
        return text
    print(text, end="\n\n")
    return None


def load_adapter(module: str, extra: str, version: int = VERSION) -> ModuleType:
    """Import the adapter for a framework, or say which extra it needs."""
    check_version(version)
    try:
        return importlib.import_module(f"_cardkit.envs.{module}")
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f'{error.name} is not installed; get it with: pip install "cooncan[{extra}]"', name=error.name
        ) from error
