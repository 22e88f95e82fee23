"""The modules that released pickles name, and that have since moved."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType

# old module: (today's module, {old name: today's name})
MOVED = {
    "_cardkit.aec": ("_cardkit.envs.pettingzoo_env", {"CardEnv": "CardEnv"}),
    "_cardkit.bots": ("_cardkit.opponents.bots", {"RandomBot": "RandomBot"}),
    "_cardkit.encodings": ("_cardkit.envs.encoding", {"Encoding": "Encoding"}),
    "_cardkit.frames": ("_cardkit.errors", {"MissingValueError": "PositionError"}),
    "_cardkit.policies": ("_cardkit.envs.policy_bot", {"PolicyBot": "PolicyBot"}),
    "_cardkit.spiel": ("_cardkit.envs.openspiel_game", {"CardState": "CardState"}),
    "_cardkit.vector": ("_cardkit.envs.vector", {"Step": "Step"}),
    "cooncan._core.view": ("cooncan._core.state", {"View": "View"}),
    "milesolver._core.view": ("milesolver._core.state", {"View": "View", "_from_json": "View.from_json"}),
}


class OldModules:
    """The last finder on `sys.meta_path`, and its own loader: it makes an old module when a pickle asks for it."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        if name not in MOVED:
            return None
        from importlib.machinery import ModuleSpec

        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: "ModuleSpec") -> None:
        return None

    def exec_module(self, module: "ModuleType") -> None:
        from operator import attrgetter

        home, names = MOVED[module.__name__]
        __import__(home)
        for old, new in names.items():
            setattr(module, old, attrgetter(new)(sys.modules[home]))
