"""Finds the bots that users name on a command line, as `module:function` or `path.py:function`."""

import importlib
import os
import sys
import threading
import traceback
from collections.abc import Callable
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import module_from_spec, spec_from_file_location
from operator import attrgetter
from types import ModuleType

from _cardkit.opponents.games import Bot, own_copy
from _cardkit.wording import quoted, type_name

_IMPORTING = threading.Lock()


def find_bot(built_in: Callable[[str], Bot], shared: bool, command_process: int, name: str) -> Bot:
    """The bot of this name, or `module:function`. Each worker finds it for itself, and can say if it cannot."""
    if ":" not in name:
        try:
            return built_in(name)
        except ValueError as error:
            raise ValueError(f"{error}, or give your own as module:function") from None
    path, _, attribute = name.rpartition(":")
    folder, module = os.path.split(path.removesuffix(".py"))
    if not module or not attribute:
        raise ValueError(f"give your own bot as module:function, such as mybot:play, not {quoted(name)}")
    try:
        with _IMPORTING:
            found = attrgetter(attribute)(_load(os.path.abspath(folder), module, path != module))
        bot: Bot = found() if isinstance(found, type) else found
    except Exception as error:
        fault = f"{place_of(error)}{type(error).__name__}: {error}"
        where = "" if os.getpid() == command_process else " on a Dask worker"
        raise ValueError(f"cannot load the bot {quoted(name)}{where}: {fault}") from None
    if not callable(bot):
        raise ValueError(
            f"{quoted(name)} is not a bot: a bot is a function from a view to a move, not {type_name(bot)}"
        )
    try:
        return own_copy(bot, quoted(name)) if shared and bot is found else bot
    except TypeError as error:
        raise ValueError(f"{error}, with --threads 1") from None


class _Folders:
    """Those that bots came from. Two may have modules of the same names, as two versions of a bot do.

    Each bot gets its own as it loads. A later import cannot tell whose is meant, so as a finder this refuses it.
    """

    def __init__(self) -> None:
        self.paths: list[str] = []
        self.modules: set[str] = set()  # that came from them
        self.loading = False

    def is_shared(self, module: str) -> bool:
        return sum(_is_in(folder, module) for folder in self.paths) > 1

    def forget_shared(self) -> None:
        for module in [*filter(self.is_shared, self.modules)]:
            self.modules.remove(module)
            sys.modules.pop(module, None)

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if not self.loading and self.is_shared(name):
            raise ImportError(f"two bots have a module {name}, so each must import it at the top of its file")


_FOLDERS = _Folders()


def _is_in(folder: str, module: str) -> bool:
    return PathFinder.find_spec(module.partition(".")[0], [folder]) is not None


@cache
def _load(folder: str, name: str, is_path: bool) -> ModuleType:
    importlib.invalidate_caches()
    if folder not in _FOLDERS.paths:
        _FOLDERS.paths.append(folder)
        _FOLDERS.forget_shared()
    if len(_FOLDERS.paths) > 1 and _FOLDERS not in sys.meta_path:
        sys.meta_path.insert(0, _FOLDERS)
    sys.path.insert(0, folder)  # as `python -m` does
    before, file, _FOLDERS.loading = set(sys.modules), os.path.join(folder, f"{name}.py"), True
    try:
        if name in _FOLDERS.modules and _is_in(folder, name):
            return sys.modules[name]
        if os.path.isfile(file) and (spec := spec_from_file_location(f"{name}_" if name in before else name, file)):
            sys.modules[spec.name] = module = module_from_spec(spec)  # beside any library of the same name
            spec.loader.exec_module(module)  # type: ignore[union-attr]
            return module
        if is_path and not _is_in(folder, name):
            raise FileNotFoundError(f"there is no file {file}")
        return importlib.import_module(name)
    finally:
        _FOLDERS.loading = False
        _FOLDERS.modules.update(module for module in set(sys.modules) - before if _is_in(folder, module))
        _FOLDERS.forget_shared()


def place_of(error: BaseException | None) -> str:
    """The line of the user's bot, or of their module, that an error came out of."""
    for frame, line in traceback.walk_tb(error.__traceback__ if error else None):
        if frame.f_globals.get("__name__", "").partition(".")[0] not in ("_cardkit", "importlib"):
            return f"{frame.f_code.co_filename}, line {line}: "
    return ""
