"""A command that only the API can send is a feature that nobody at the table has."""

import ast
import re

import pytest

from rules.engine.catalogue import rulebook_for, systems
from tests.server import ROOT

IN_A_TEMPLATE = re.compile(r"""data-command='\{"type":"(\w+)"|name="text:type" value="(\w+)\"""")


def nodes(folder, *but):
    files = (path for path in (ROOT / folder).rglob("*.py") if not set(but) & set(path.parts))
    return (node for path in files for node in ast.walk(ast.parse(path.read_text())))


def built_in(folder, *but):
    """The commands that are written there as `{"type": ...}`, which is how offers and buttons are made."""
    pairs = (
        pair
        for node in nodes(folder, *but)
        if isinstance(node, ast.Dict)
        for pair in zip(node.keys, node.values, strict=True)
    )
    return {getattr(value, "value", None) for key, value in pairs if getattr(key, "value", None) == "type"}


@pytest.fixture(scope="module")
def on_a_screen():
    templates = (path.read_text() for path in (ROOT / "templates").rglob("*.*"))
    in_templates = {"".join(found) for text in templates for found in IN_A_TEMPLATE.findall(text)}
    # The books' forms name their command in a bare string.
    in_the_books = {node.value for node in nodes("turnwright/pages/books") if isinstance(node, ast.Constant)}
    return built_in("rules") | built_in("combat") | in_templates | in_the_books


@pytest.mark.parametrize("system", systems())
def test_every_command_is_sent_by_some_button_or_form(system, on_a_screen):
    rulebook = rulebook_for(system)
    # A recipe's buttons are made from its document, by the same code that names its commands.
    coded = {
        name for name, (_, model, _) in rulebook.commands.items() if not model.__module__.startswith("rules.workshop")
    }
    # A healing card sends `play_card`, which does all that `heal_with` does.
    assert {"undo", *coded} - on_a_screen <= {"heal_with"}
