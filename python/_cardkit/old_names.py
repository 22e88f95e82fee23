"""The names in released pickles that have since moved."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from types import ModuleType

# old module: (today's module, {old name: today's name}). Any name not listed is as it was.
MOVED: dict[str, tuple[str, dict[str, str]]] = {
    "_cardkit.aec": ("_cardkit.envs.pettingzoo_env", {}),
    "_cardkit.bots": ("_cardkit.opponents.bots", {}),
    "_cardkit.encodings": ("_cardkit.envs.encoding", {}),
    "_cardkit.errors": ("_cardkit.errors", {"_move_card_error": "IllegalMoveError"}),
    "_cardkit.frames": ("_cardkit.errors", {"MissingValueError": "PositionError"}),
    "_cardkit.policies": ("_cardkit.envs.policy_bot", {}),
    "_cardkit.spiel": ("_cardkit.envs.openspiel_game", {}),
    "_cardkit.vector": ("_cardkit.envs.vector", {}),
    "cooncan._core.batch": ("cooncan", {"kernel": "kernel"}),
}
for _package in ("cooncan", "milesolver"):
    # These were all public, and their package knows where they are now.
    MOVED |= {
        f"{_package}._{old}": (_package, {}) for old in ("advice", "contests", "dicts", "explain", "review", "search")
    }
    MOVED[f"{_package}._bots"] = _package, {"match": "match"}
    MOVED[f"{_package}._core.state"] = _package, {"Event": "Event", "_from_json": "State.from_json"}
    MOVED[f"{_package}._core.view"] = _package, {"_from_json": "View.from_json"}


def moved_names(module: str, *, is_gone: bool = False) -> "Callable[[str], object]":
    """The `__getattr__` of a module that has lost the names listed for it, or that `is_gone` and has lost them all."""

    def find(name: str) -> object:
        from importlib import import_module
        from operator import attrgetter

        home, names = MOVED[module]
        if name.startswith("__") or not (is_gone or name in names):
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return attrgetter(names.get(name, name))(import_module(home))

    return find


class OldModules:
    """The last finder on `sys.meta_path`, and its own loader: it makes an old module when a pickle asks for it."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        from importlib.machinery import ModuleSpec

        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: "ModuleSpec") -> None:
        return None

    def exec_module(self, module: "ModuleType") -> None:
        vars(module)["__getattr__"] = moved_names(module.__name__, is_gone=True)
