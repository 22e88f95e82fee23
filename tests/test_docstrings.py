"""The docstrings: that every public name has one, that the stubs have them too, and that their examples run."""

import ast
import doctest
import inspect
import re
from enum import EnumType
from functools import cache
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import is_typeddict

import pytest

import cooncan
import milesolver
from _cardkit import errors
from tools.copy_docstrings import SOURCES, STUBS, public_definitions


def is_docstring(node):
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)


def examples():
    """Each docstring that has an example. Those of compiled names are found in the stubs."""
    for path in sorted([*SOURCES.rglob("*.py"), *STUBS]):
        source = path.read_text("utf-8")
        module = ".".join(path.relative_to(SOURCES).with_suffix("").parts).removesuffix(".__init__")
        for node in ast.walk(ast.parse(source)) if ">>>" in source else ():
            if is_docstring(node) and ">>>" in node.value.value:
                yield pytest.param(module, str(path), node.lineno, node.value.value, id=f"{module}:{node.lineno}")


@pytest.mark.parametrize(("module", "path", "line", "text"), list(examples()))
def test_an_example_gives_what_it_shows(module, path, line, text):
    package = milesolver if module.startswith("milesolver") else cooncan
    names = {name: getattr(package, name) for name in package.__all__} | vars(import_module(module))
    names |= {"cooncan": cooncan, "milesolver": milesolver}
    example = doctest.DocTestParser().get_doctest(text, names, module, path, line - 1)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    report = []
    failed, tried = runner.run(example, out=report.append)
    assert tried > 0
    assert not failed, "".join(report)


def test_the_stubs_have_the_docstrings_of_the_compiled_names():
    found = [(stub, *pair) for stub in STUBS for pair in public_definitions(stub, stub.read_text("utf-8"))]
    assert len(found) > 100
    stale = [f"{stub}: {node.name}" for stub, node, text in found if ast.get_docstring(node) != text]
    assert stale == [], "build, and run tools/copy_docstrings.py"


def test_a_compiled_constructor_shows_the_signature_in_its_stub():
    checked = []
    for stub in STUBS:
        for node, _ in public_definitions(stub, stub.read_text("utf-8")):
            for method in node.body:
                if getattr(method, "name", "") == "__new__":
                    for argument in ast.walk(method.args):
                        argument.annotation = None
                    declared = ast.unparse(method.args).partition(", ")[2]
                    shown = inspect.signature(getattr(import_module(stub.parents[1].name), node.name))
                    bare = [one.replace(annotation=one.empty) for one in shown.parameters.values()]
                    assert str(inspect.Signature(bare)) == f"({declared})"
                    checked.append(node.name)
    assert {"Card", "CardSet", "Car", "Move"} <= set(checked)


def public_names():
    """Each public name, with its value and the module that exports it."""
    for package in (cooncan, milesolver):
        modules = [getattr(package, name) for name in package.__all__ if inspect.ismodule(getattr(package, name))]
        for module in (package, *modules, package.testing):
            yield module.__name__, module, module
            yield from ((f"{module.__name__}.{name}", getattr(module, name), module) for name in module.__all__)


@cache
def described_in_place(path):
    """The constants, fields and enum members in a file that have a docstring on the line after them."""
    names = set()
    tree = ast.parse(Path(path).read_text("utf-8"))
    for scope in (tree, *(node for node in tree.body if isinstance(node, ast.ClassDef))):
        for node, after in pairwise(scope.body):
            if isinstance(node, ast.Assign | ast.AnnAssign) and is_docstring(after):
                target = node.target if isinstance(node, ast.AnnAssign) else node.targets[0]
                names.add((getattr(scope, "name", None), ast.unparse(target)))
    return names


def undescribed_members(kind):
    """A field or an enum's member has no `__doc__`, so it may be named in its class's docstring instead."""
    for base in kind.__mro__:
        if not base.__module__.startswith(("cooncan", "milesolver", "_cardkit")) or is_typeddict(base):
            continue
        words = base.__members__ if isinstance(base, EnumType) else {}
        for name in {*vars(base), *vars(base).get("__annotations__", ()), *words}:
            member = inspect.getattr_static(kind, name, None)
            if name.startswith("_"):
                continue
            if name not in words and hasattr(member, "__get__") and not inspect.ismemberdescriptor(member):
                described = inspect.getdoc(getattr(kind, name))
            else:
                described = re.search(rf"`({name}|{words.get(name, name)})`", f"{kind.__doc__} {base.__doc__}") or (
                    "._core." not in base.__module__ and (base.__name__, name) in described_in_place(source_of(base))
                )
            if not described:
                yield name


def source_of(kind):
    return errors.__file__ if issubclass(kind, Exception) else inspect.getfile(kind)


def test_every_public_name_and_member_is_described():
    missing, names = [], list(public_names())
    for path, value, module in names:
        if inspect.ismodule(value) or inspect.isclass(value) or inspect.isroutine(value):
            if not value.__doc__ or value.__doc__.startswith(f"{value.__name__}("):  # what a dataclass makes up
                missing.append(path)
            if inspect.isclass(value):
                missing += [f"{path}.{name}" for name in undescribed_members(value)]
        else:
            name, files = path.rpartition(".")[2], Path(module.__file__).parent.rglob("*.py")
            if not any(
                (None, name) in described_in_place(file) for file in [*files, *SOURCES.glob("_cardkit/**/*.py")]
            ):
                missing.append(path)
    assert len(names) > 100
    assert sorted(missing) == []
