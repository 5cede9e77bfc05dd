"""The architecture's promises that no import contract can hold."""

import re

import pytest

import rules
from rules.engine.catalogue import systems
from tests.server import ROOT


def sources(*folders):
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*"))
    texts = (path for path in paths if path.suffix in (".py", ".html", ".jinja", ".css", ".js"))
    return {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in texts}


@pytest.fixture(scope="module")
def product():
    return sources("campaign", "combat", "rules", "static", "templates", "turnwright")


@pytest.mark.parametrize("rule", rules.optional_rules(), ids=lambda rule: rule.id)
def test_only_an_optional_rules_own_files_name_it(product, rule):
    name = re.compile(rule.id.replace("-", "[-_]") + r"\b")
    others = (path for path in product if not path.startswith("rules/optional/") and not name.search(path))
    assert [path for path in others if name.search(product[path])] == []


def test_the_core_names_no_game():
    assert [path for path, text in sources("rules/core").items() if any(game in text for game in systems())] == []


def test_only_cleaned_markdown_is_marked_safe(product):
    unescaped = [path for path, text in product.items() if re.search(r"mark_safe|\|safe|autoescape off", text)]
    assert unescaped == ["campaign/journal/markdown.py"]
