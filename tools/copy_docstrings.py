"""Copies the docstrings of the public compiled names into their stubs, where editors and the manual read them.

Build first: the docstrings are taken from the compiled modules.
"""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

SOURCES = Path(__file__).parents[1] / "python"
STUBS = sorted(SOURCES.glob("[!_]*/_core/*.pyi"))

Definition = ast.ClassDef | ast.FunctionDef


def public_definitions(stub: Path, source: str) -> Iterator[tuple[Definition, str | None]]:
    """Yield each public class, member and function in a stub, with the docstring that it has at run time."""
    package = import_module(stub.parents[1].name)
    module = import_module(f"{package.__name__}._core.{stub.stem}")
    exported = [getattr(package, name) for name in package.__all__]
    exported += [base for value in exported if inspect.isclass(value) for base in value.__mro__]
    for node in ast.parse(source).body:
        if isinstance(node, Definition) and any(getattr(module, node.name, None) is value for value in exported):
            value = getattr(module, node.name)
            yield node, _docstring(value)
            for member in node.body:
                if isinstance(member, ast.FunctionDef) and not member.name.startswith("_"):
                    yield member, _docstring(getattr(value, member.name))


def _docstring(value: object) -> str | None:
    return value.__doc__ and inspect.cleandoc(value.__doc__).rstrip()


def with_docstrings(stub: Path) -> str:
    """Return the text of a stub, with each docstring that differs put right."""
    source = stub.read_text("utf-8")
    lines = source.splitlines()
    for node, text in reversed(list(public_definitions(stub, source))):
        if not text or text == ast.get_docstring(node):
            continue
        quoted = '"""' + text.replace("\\", "\\\\") + ("\n" if "\n" in text else "") + '"""'
        new = textwrap.indent(quoted, " " * (node.col_offset + 4)).splitlines()
        first = node.body[0]
        start = min(part.lineno for part in (first, *getattr(first, "decorator_list", ()))) - 1
        if ast.get_docstring(node) is not None:
            lines[start : first.end_lineno] = new
        elif ": ..." in lines[start] and isinstance(first, ast.Expr):
            lines[start : start + 1] = [lines[start].replace(": ...", ":"), *new]
        else:
            lines[start:start] = [*new, ""]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for path in STUBS:
        if (fresh := with_docstrings(path)) != path.read_text("utf-8"):
            path.write_text(fresh, "utf-8")
            print(path.relative_to(SOURCES.parent))
