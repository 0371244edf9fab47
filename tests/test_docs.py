"""The manual stays true to the product."""

import re
from pathlib import Path

import pytest

from bot._ui.commands import COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = {page: page.read_text("utf-8") for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))}


def test_every_command_is_in_the_manual():
    manual = "\n".join(PAGES.values())
    assert [name for name in COMMANDS if name != "help" and not re.search(f"`/{name}[` ]", manual)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", PAGES[page]):
        linked = (page.parent / target).resolve() if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", PAGES[linked], re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_the_engine_example_runs():
    [example] = re.findall(r"```python\n(.*?)```", PAGES[ROOT / "docs/architecture.md"], re.DOTALL)
    names = {}
    exec(example, names)
    assert names["hand"].waiting == ()


def test_ci_runs_the_readmes_test_command():
    [command] = (line for line in PAGES[ROOT / "README.md"].splitlines() if line.endswith("pytest"))
    assert command in (ROOT / ".ci/run").read_text("utf-8")
