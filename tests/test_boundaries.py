"""The architecture's promises that no import contract can hold."""

import ast
import re
from collections import Counter

import pytest

import rules
from rules.engine.catalogue import rulebook_for, systems
from rules.workshop.recipes import recipes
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
    # A recipe is a file, which the demo switches on as a GM would.
    allowed = "turnwright/pages/demo/" if rule.id in recipes() else "rules/optional/"
    others = (path for path in product if not path.startswith(allowed) and not name.search(path))
    assert [path for path in others if name.search(product[path])] == []


def words_of_one_game():
    """The games' names, and each condition and resource that only one of them has."""
    words = Counter(
        word
        for game, system in systems().items()
        for word in {
            *system.conditions,
            *(resource.id for _, resource in rulebook_for(game, optional_rules=()).resources),
        }
    )
    own = [rf'"{word}"' for word, games in words.items() if games == 1 and word != "hidden"]  # Any foe can be hidden.
    return re.compile("|".join([*systems(), r"\b[45]e\b", "Pathfinder", r"[Ll]egendary\w*", *own]))


def code_of(text):
    """Without comments and docstrings, which may give a game as an example."""
    tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return ast.unparse(tree).replace("'", '"')


@pytest.mark.parametrize(
    "code", ['x = game.system.id == "pf2e"', "x = has('off-guard')", 'spend("surges")', "x.legendary"]
)
def test_one_games_words_are_caught(code):
    assert words_of_one_game().search(code_of(code))


def test_the_core_names_no_game():
    pattern = words_of_one_game()
    found = {path: set(pattern.findall(code_of(text))) for path, text in sources("rules/core").items()}
    released_field = {"rules/core/saves/resisting.py": {"legendary_resistance"}}
    assert {path: words for path, words in found.items() if words} == released_field


def test_only_cleaned_markdown_is_marked_safe(product):
    unescaped = [path for path, text in product.items() if re.search(r"mark_safe|\|safe|autoescape off", text)]
    assert unescaped == ["campaign/journal/markdown.py"]
