import doctest
import re
from pathlib import Path

import pytest

import garou_desk

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_python_examples_run():
    results = [doctest.testfile(str(page), module_relative=False, encoding="utf-8") for page in PAGES]
    assert sum(result.attempted for result in results) >= 5
    assert sum(result.failed for result in results) == 0


def test_the_public_api_is_what_the_manual_lists():
    section = (ROOT / "docs/command-line.md").read_text(encoding="utf-8").split("## Python")[1]
    assert sorted(re.findall(r"^\| `(\w+)", section, re.MULTILINE)) == sorted(garou_desk.__all__)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    assert page is PAGES[0] or f"(docs/{page.name})" in PAGES[0].read_text(encoding="utf-8")
