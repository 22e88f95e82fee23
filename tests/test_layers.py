"""Holds every import, in Python and in Cython, to the layers that docs/architecture.md shows."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
GAMES = ("cooncan", "milesolver")
TREES = {
    "python": "",
    "src/common": "common",
    "src/cooncan_core": "cooncan._core",
    "src/milesolver": "milesolver._core",
}
VOCABULARY = {"_kinds", "_rules", "_score", "_history.unseen"}
VOCABULARY |= {f"_text.{name}" for name in ("dicts", "headings", "notation", "refusals", "spellings")}

# What each layer may import, besides its own modules.
BENEATH = {
    "_cardtable": {"API"},
    "screens and commands": {"API", "reference", "bindings", "vocabulary", "_cardkit"},
    "API": {"reference", "bindings", "vocabulary", "_cardkit"},
    "reference": {"vocabulary", "_cardkit"},
    "bindings": {"kernels", "common", "vocabulary", "_cardkit"},
    "kernels": {"common"},
    "vocabulary": {"_cardkit"},
    "common": {"_cardkit"},
    "_cardkit": {"common"},
}

FROM = re.compile(r"^ *from +([\w.]+) +c?import +(\([^)]*\)|.*)", re.M)
PLAIN = re.compile(r"^ *c?import +([\w.]+)", re.M)
INCLUDE = re.compile(r'^include "(.*)"', re.M)
# The calls upward, each imported when it is made: for a value's picture, to the game for all else, and to serve.
CALLS_UP = re.compile(
    r"^    def _repr_svg_\(.*\n(?:        .*\n|\n)*|^ +from (?:\w+\._game import GAME|_cardtable import launch)$", re.M
)
NOT_RUN = re.compile(r'(?s:""".*?""")|#.*|^if TYPE_CHECKING:.*\n(?: .*\n|\n)*', re.M)


def layer(module):
    top, part, inner, *_ = [*module.split("."), "", ""]
    if top not in GAMES:
        return top
    if part in ("_core", "_weights"):  # `_weights` only loads a file into a compiled evaluator
        return "kernels" if inner == "kernel" else "bindings"
    if part in ("_screens", "_commands", "_bench", "__main__"):
        return "screens and commands"
    return "vocabulary" if {part, f"{part}.{inner}"} & VOCABULARY else "reference" if part == "reference" else "API"


def imports(source, folder):
    """Each name that a file imports, in full, even inside a function. `folder` is the package that it lies in."""
    code = CALLS_UP.sub("", NOT_RUN.sub("", source))
    yield from PLAIN.findall(code)
    for origin, names in FROM.findall(code):
        if dots := len(origin) - len(origin.lstrip(".")):
            origin = ".".join(filter(None, [*folder[: len(folder) + 1 - dots], origin[dots:]]))
        yield from (f"{origin}.{name}" for name in re.findall(r"(\w+)(?: +as +\w+)?", names))
    for path in INCLUDE.findall(code):
        yield from imports((ROOT / "src" / path).read_text("utf-8"), folder)


@pytest.fixture(scope="module")
def graph():
    """Each of our modules, with those that it imports. A .pyx and its .pxd are one module."""
    named = {}
    for tree, package in TREES.items():
        for path in (ROOT / tree).rglob("*"):
            if path.suffix in (".py", ".pyx", ".pxd"):
                parts = [*filter(None, package.split(".")), *path.relative_to(ROOT / tree).with_suffix("").parts]
                if package == "common" and path.suffix == ".pyx":
                    parts[:1] = "_cardkit", "_core"
                module = ".".join(parts).removesuffix(".__init__")
                named.setdefault(module, set()).update(imports(path.read_text("utf-8"), parts[:-1]))

    def home(name):
        return name if name in named or not name else home(name.rpartition(".")[0])

    return {module: set(map(home, names)) - {"", module} for module, names in named.items()}


def test_every_layer_and_way_of_importing_is_seen(graph):
    assert set(map(layer, graph)) == set(BENEATH)
    assert {"cooncan._core.kernel.rules.deck", "common.bits", "_cardkit.errors"} <= graph["cooncan._core.cards"]
    source = 'from ..a cimport (b,\n  c as d)\ndef f():\n    """from x import y"""\n    import e.f  # import g\n'
    assert sorted(imports(source, ["p", "q"])) == ["e.f", "p.a.b", "p.a.c"]


def test_a_layer_imports_only_those_beneath_it(graph):
    upward = [
        f"{module} ({layer(module)}) imports {other} ({layer(other)})"
        for module, others in graph.items()
        for other in others
        if layer(other) not in {layer(module), *BENEATH[layer(module)]}
    ]
    assert upward == []


def test_the_games_never_import_each_other(graph):
    for game, rival in (GAMES, GAMES[::-1]):
        used = {other for module, others in graph.items() if module.startswith(game) for other in others}
        assert [other for other in used if other.startswith(rival)] == []


def test_the_browser_table_uses_only_public_names(graph):
    used = {other for module, others in graph.items() if layer(module) == "_cardtable" for other in others}
    assert {other for other in used if layer(other) != "_cardtable"} == set(GAMES)


def test_there_are_no_cycles(graph):
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)  # a cycle raises, and is named
