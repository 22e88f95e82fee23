"""Type-checks the Python examples of the README and the manual, strictly, as a user's own program would be."""

import doctest
import re
import sys
import tempfile
from pathlib import Path

from mypy import api

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def program(page: str) -> str:
    """A page's examples, each on the line where the page has it. Those that show a wrong type are left out."""
    lines = [""] * (page.count("\n") + 1)
    for example in doctest.DocTestParser().get_examples(page):
        if not (example.exc_msg or "").startswith("TypeError"):
            source = example.source.splitlines()
            lines[example.lineno : example.lineno + len(source)] = source
    for block in re.finditer(r"^```python\n(?!>>>)(.*?)^```", page, re.MULTILINE | re.DOTALL):
        first, source = page.count("\n", 0, block.start(1)), block[1].splitlines()
        lines[first : first + len(source)] = source
    return "\n".join(lines)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        pages = {str(Path(folder, f"page_{number}.py")): page for number, page in enumerate(PAGES)}
        for path, page in pages.items():
            Path(path).write_text(program(page.read_text("utf-8")), "utf-8")
        # A page may use one name for a value of each game.
        options = ["--strict", "--allow-redefinition-new", "--local-partial-types", "--follow-imports=silent"]
        report, trouble, status = api.run([*options, "--config-file", str(ROOT / "pyproject.toml"), *pages])
    for path, page in pages.items():
        report = report.replace(path, str(page.relative_to(ROOT)))
    print(report + trouble, end="")
    return status


if __name__ == "__main__":
    sys.exit(main())
