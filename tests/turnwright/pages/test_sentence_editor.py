"""Every block of the language, with no list of them here."""

from copy import deepcopy
from types import SimpleNamespace
from typing import Literal

import pytest
from django.template.loader import render_to_string
from pydantic import ValidationError

from rules.block import Mechanic
from rules.engine.catalogue import systems
from rules.mechanics.formulas import NUMBERS, HowMuch
from rules.mechanics.language import ConditionName, OutcomeBlock, Outcomes
from rules.workshop.document import Button, RuleDocument
from tests.scraping import forms_in, text_of
from turnwright.pages.sentence_editor import menus
from turnwright.pages.sentence_editor.changes import list_id
from turnwright.pages.sentence_editor.drafts import draft_of
from turnwright.pages.sentence_editor.editing import Editing, resources_of
from turnwright.pages.sentence_editor.slots import slots_of
from turnwright.pages.sentence_editor.typed_formulas import FormulaWords


def editing(system, start, form=None):
    campaign = SimpleNamespace(system=system, edition="")
    return Editing(RuleDocument, start, form or {}, campaign, resources_of(campaign, []))


def page_of(edit):
    writer, root = edit.writer([], {}), edit.draft
    groups = (writer.group(root, root.slots[name]) for name in ("mechanics", "buttons", "options"))
    drawn = "".join(render_to_string("sentence_editor/group.html", {"group": group}) for group in groups)
    return SimpleNamespace(text=f"<form>{drawn}</form>")


def everything_in(system):
    """Drafts that between them have each starter and each kind of block, with each clause opened in turn."""
    waiting, seen = [(editing(system, {"title": "All"}), ())], set()
    while waiting:
        edit, new_place = waiting.pop()
        for node in (each for each in edit.draft.walk() if each.path[: len(new_place)] == new_place):
            orders = {(node.model, name): f"say {node.id} {name}" for name in menus.additions(node) if node.path}
            forms = {key: {"do": order} for key, order in orders.items()}
            for slot in (each for each in node.slots.values() if each.name in node.values or not node.path):
                if slot.holds == "parts":
                    for words in [each.words for each in menus.starters(edit.vocabulary, slot)] or [""]:
                        forms[slot.part, words] = {"do": f"add {list_id(node, slot)} {words}"}
                elif slot.holds == "block":
                    forms |= {each: {node.id_of(slot): each.kind} for each in edit.vocabulary.blocks(slot.part)}
            for key in [key for key in forms if key not in seen]:
                seen.add(key)
                changed = editing(system, deepcopy(edit.draft.values), forms[key])
                waiting.append((changed, node.path))
                yield changed


@pytest.mark.parametrize("system", systems())
def test_every_block_and_clause_starts_out_working_and_comes_through_unchanged(system):
    used, broken = set(), []
    for edit in everything_in(system):
        used |= {node.model for node in edit.draft.walk()}
        try:
            document = RuleDocument.model_validate(edit.body)
        except ValidationError as error:
            broken.append((edit.order, error.errors()[0]["loc"], error.errors()[0]["msg"]))
            continue
        page = page_of(editing(system, draft_of(document)))
        assert "_" not in text_of(page), edit.order
        sent_back = editing(system, draft_of(document), forms_in(page)[0].data)
        assert RuleDocument.model_validate(sent_back.body) == document, edit.order
    assert not broken, "\n".join(map(str, broken))
    vocabulary = edit.vocabulary
    families = {slot.part for model in used for slot in slots_of(model).values() if slot.is_family}
    assert {Mechanic, OutcomeBlock} < families
    assert {each for family in families for each in vocabulary.blocks(family)} - used == set()


@pytest.mark.parametrize("system", systems())
def test_no_line_of_a_menu_has_a_gap_in_it(system):
    vocabulary = editing(system, {}).vocabulary
    lists = (slots_of(RuleDocument)["mechanics"], slots_of(Button)["then"], slots_of(Button)["only_if"])
    lines = [each.words for slot in lists for each in menus.starters(vocabulary, slot)]
    assert [each for each in lines if " …" in each] == []


def test_a_block_that_someone_adds_appears_with_no_further_work(monkeypatch):
    monkeypatch.setattr(OutcomeBlock, "family", dict(OutcomeBlock.family))

    class Curse(OutcomeBlock):
        kind = "curse"
        sentence = "{whom} is cursed with {condition} for {nights} nights[, and then {afterwards}]"

        condition: ConditionName
        nights: HowMuch = 1
        afterwards: Outcomes = []
        moon: Literal["new_moon", "full_moon"] = "new_moon"

    start = {"title": "Hex", "buttons": [{"key": "hex", "label": "Hex", "then": []}]}
    edit = editing("dnd5e", start, {"do": "add buttons-0-then-list Someone is cursed with … for … nights"})
    edit = editing("dnd5e", edit.draft.values, {"do": "say buttons-0-then-0 moon"})
    form = forms_in(page_of(edit))[0]
    typed = {
        form.names["Button 1, outcome 1, nights"]: "their level",
        form.names["Button 1, outcome 1, moon"]: "full_moon",
    }
    (button,) = RuleDocument.model_validate(editing("dnd5e", edit.draft.values, form.data | typed).body).buttons
    assert button.then == [Curse(condition="blinded", nights="their.level", moon="full_moon")]


def test_only_this_games_words_are_offered():
    def offered(system):
        outcomes = [{"kind": "gain", "resource": "xp"}, {"kind": "effect", "condition": "prone"}, {"kind": "action"}]
        trigger = {"kind": "trigger", "when": {"kind": "hits"}, "then": outcomes}
        return text_of(page_of(editing(system, {"mechanics": [trigger]}, {"do": "menu mechanics-0-then-list"})))

    marks = (
        "Healing surges",
        "Spend a healing surge",
        "a minor action",
        "Inspiration",
        "a bonus action",
        "Hero points",
    )
    marks += ("clumsy", "takes a short rest")
    assert {system: [mark for mark in marks if mark in offered(system)] for system in systems()} == {
        "dnd4e": ["Healing surges", "Spend a healing surge", "a minor action", "takes a short rest"],
        "dnd5e": ["Inspiration", "a bonus action", "takes a short rest"],
        "pf2e": ["Hero points", "clumsy"],
    }


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("1d8 + their level", "1d8 + their.level"),
        ("1D8+Level", "1d8+level"),
        ("2d6 plus my Strength modifier", "2d6 + str"),
        ("Wisdom", "wis"),
        ("half the damage", "(damage / 2)"),
        ("a quarter of the target's maximum hit points", "(target.max_hp / 4)"),
        ("minus Luck", "- @luck"),
        ("−2 × luck per fight", "-2 * @per_fight"),
        ("1d6 for each Luck", "1d6 * @luck"),
        ("the higher of (1, Charisma)", "max (1, cha)"),
        ("my level[1: 1d10, 5: 2d10]", "level[1: 1d10, 5: 2d10]"),
    ],
)
def test_a_formula_is_read_as_people_type_it(typed, stored):
    assert FormulaWords({"luck": "Luck", "per_fight": "Luck per fight"}).read(typed) == stored


def test_every_number_reads_back_as_it_is_shown():
    words = FormulaWords({"luck": "Luck"})
    owned = [name for name, number in NUMBERS.items() if number.of and name != "round"]
    for formula in [*NUMBERS, *(f"{whose}.{name}" for whose in ("their", "target") for name in [*owned, "@luck"])]:
        assert words.read(words.show(f"1d4 + {formula}")) == f"1d4 + {formula}"
