"""The manual's shell examples and links. Its Python examples run as doctests."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    example
    for page in PAGES
    for block in re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.S)
    for example in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.M)
]


@pytest.mark.parametrize(("command", "output"), EXAMPLES, ids=[" ".join(line.split()[:2]) for line, _ in EXAMPLES])
def test_a_command_runs_and_prints_what_is_shown(run, command, output):
    outcome = run(*shlex.split(command))
    assert (outcome.status, outcome.err) == (0, "")
    assert outcome.out == output if output else outcome.out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_sources_that_the_architecture_names_exist():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    for heading, folder in (("## The Conquian kernels", "cooncan_core"), ("## The mileage kernels", "milesolver")):
        named = re.findall(r"`(\w+\.(?:pxd|pyx|h))`", page.split(heading)[1].split("\n## ")[0])
        assert len(named) > 5
        assert [name for name in named if not any((ROOT / "src" / folder).rglob(name))] == []
