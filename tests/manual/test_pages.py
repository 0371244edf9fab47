"""The manual stays true to the product."""

import re

import pytest

from bot._ui.commands import COMMANDS
from tests.manual.pages import PAGES, ROOT


def test_every_command_is_explained_and_not_just_listed():
    manual = "\n".join(text for page, text in PAGES.items() if page.name != "commands.md")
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


def test_both_readmes_give_the_same_commands_figures_and_pages():
    def facts(name):
        text = PAGES[ROOT / name]
        tables = "".join(line for line in text.splitlines() if line.startswith("|"))
        blocks = re.findall(r"```sh\n(.*?)```", text, re.DOTALL)
        return blocks, set(re.findall(r"\d[\d,.]*\d", tables)), set(re.findall(r"docs/[\w-]+\.md", text))

    assert facts("README.zh-TW.md") == facts("README.md")


def test_the_readme_leads_to_every_page():
    assert [page.name for page in ROOT.glob("docs/*.md") if page.name not in PAGES[ROOT / "README.md"]] == []
