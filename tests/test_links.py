import re

import pytest

from tests.server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
LINK = re.compile(r"""(?:\]\(|src=")(?!https?:)([^)"]+)""")
SOURCE_PATH = re.compile(r"`((?:benchmarks|campaign|combat|rules|scripts|static|tests|turnwright)/[a-z0-9_./-]*)`")
EXAMPLES = {"rules/optional/grit.py"}


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_path_in_the_manual_leads_somewhere(page):
    prose = prose_of(page)
    assert [link for link in LINK.findall(prose) if not resolves(page, link)] == []
    assert [path for path in SOURCE_PATH.findall(prose) if path not in EXAMPLES and not (ROOT / path).exists()] == []


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= {ROOT / link for link in LINK.findall(prose_of(PAGES[0]))}
