"""The docstrings: that the stubs have them too, and that their examples run."""

import ast
import doctest
from importlib import import_module

import pytest

import cooncan
import milesolver
from tools.copy_docstrings import SOURCES, STUBS, public_definitions


def examples():
    """Each docstring that has an example. Those of compiled names are found in the stubs."""
    for path in sorted([*SOURCES.rglob("*.py"), *STUBS]):
        source = path.read_text("utf-8")
        module = ".".join(path.relative_to(SOURCES).with_suffix("").parts).removesuffix(".__init__")
        for node in ast.walk(ast.parse(source)) if ">>>" in source else ():
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and ">>>" in str(node.value.value):
                yield pytest.param(module, str(path), node.lineno, node.value.value, id=f"{module}:{node.lineno}")


@pytest.mark.examples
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
