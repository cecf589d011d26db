"""The code in the README and the API page runs, and every link leads somewhere."""

import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_readme_session():
    failed, tried = doctest.testfile(str(ROOT / "README.md"), module_relative=False)
    assert tried and not failed


def test_the_api_page(needs_module):
    needs_module("numpy")
    blocks = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S
    )
    assert len(blocks) >= 4
    exec("\n".join(blocks), {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(
        r"```.*?```|\n    [^\n]*|`[^`\n]*`", "x", page.read_text("utf-8"), flags=re.S
    )
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            slugs = [
                re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
            ]
            assert anchor in slugs, f"{path}#{anchor}"


def test_the_running_page(needs_module):
    needs_module("numpy")
    page = (ROOT / "docs/running.md").read_text("utf-8")
    (block,) = re.findall(r"```python\n(.*?)```", page, re.S)
    exec(block, {})


def test_the_passes_page():
    page = (ROOT / "docs/passes.md").read_text("utf-8")
    (block,) = re.findall(r"```python\n(.*?)```", page, re.S)
    names = {}
    exec(block, names)
    assert "arith.muli" not in str(names["module"])
