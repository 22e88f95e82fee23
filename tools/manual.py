"""MkDocs hooks that make a site of pages which are written to be read as plain Markdown."""

import re
from pathlib import Path
from typing import Any

import griffe
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

ROOT = Path(__file__).parents[1]
EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.M)


def on_config(config: MkDocsConfig) -> None:
    """Make the menu from the README's table of pages, and the reference pages."""
    table = (ROOT / "README.md").read_text("utf-8").partition("## The manual")[2]
    pages = [{title: path} for title, path in re.findall(r"\[(.*?)\]\((?:docs/)?([\w-]+\.md)\)", table)]
    modules = sorted(path.stem for path in (ROOT / "docs" / "reference").glob("*.md"))
    config.nav = [{"Home": "index.md"}, *pages, {"Reference": [{name: f"reference/{name}.md"} for name in modules]}]


def on_files(files: Files, config: MkDocsConfig) -> None:
    """Bring in the pages and examples that lie outside docs/."""
    for source in ROOT.glob("*.md"):
        page = source.name.replace("README", "index")
        files.append(File.generated(config, page, content=source.read_text("utf-8").replace("](docs/", "](")))
    for path in (ROOT / "examples").glob("*.py"):
        files.append(File.generated(config, f"examples/{path.name}", abs_src_path=str(path)))


def on_page_markdown(markdown: str, page: Page, **_: Any) -> str:
    """Give a reference page its names in place of its note, and point links at the files brought in."""
    if page.file.src_uri.startswith("reference/"):
        names = sorted(_exports(Path(page.file.src_uri).stem))
        return markdown[markdown.index(":::") :].strip() + f"\n    options: {{members: {names or 'null'}}}"
    return markdown.replace("](../", "](")


def on_page_content(html: str, page: Page, **_: Any) -> None:
    """Fail if a public name is missing from its package's page."""
    package = Path(page.file.src_uri).stem
    if missing := [name for name in _exports(package) if f'id="{package}.{name}"' not in html]:
        raise PluginError(f"the reference for {package} lacks {', '.join(missing)}")


def _exports(package: str) -> list[str]:
    """The names that a package's stub imports, but for its modules, which have pages of their own."""
    stub = ROOT / "python" / package / "__init__.pyi"
    imports = re.findall(r"^from (\S+) import ([a-zA-Z]\w*)", stub.read_text("utf-8"), re.M) if stub.exists() else []
    return [name for home, name in imports if home != package]


class Docstrings(griffe.Extension):
    """Readies the docstrings and constructors for the reference pages."""

    def on_package(self, *, pkg: griffe.Module, **_: Any) -> None:
        self._tidy(pkg)

    def _tidy(self, thing: griffe.Object) -> None:
        """Fence the examples, and show a compiled class's `__new__` as its constructor."""
        if thing.docstring:
            thing.docstring.value = EXAMPLE.sub(r"```pycon\n\g<0>\n```", thing.docstring.value)
        if isinstance(new := thing.members.get("__new__"), griffe.Function):
            thing.set_member("__init__", griffe.Function("__init__", parameters=new.parameters))
        for member in thing.members.values():
            if isinstance(member, griffe.Object):
                self._tidy(member)
