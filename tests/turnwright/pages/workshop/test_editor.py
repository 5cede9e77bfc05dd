import pytest
from django.conf import settings

from campaign.homebrew.models import OwnRule
from rules.workshop.recipes import recipes
from tests.rules.workshop.building import change, counter, when
from tests.turnwright.pages.editor_page import SOUND, Editor

TRIGGER, OPTION, BUTTON, PART = "When something happens…", "Add an option", "Add a button", "Add a part"


@pytest.fixture
def editor(as_gm, url):
    return Editor(as_gm, url("new"))


def test_a_rule_is_written_in_sentences_and_stored_under_its_own_names(editor, t):
    editor["title"] = "Beginner’s Luck"
    editor.press(TRIGGER, "Gain points", OPTION)
    editor["Counter 1, name"] = "Luck"
    editor["Option 1, name"] = "Luck per fight"
    editor["Trigger 1, when"] = "an encounter ends"
    editor["Trigger 1, outcome 1, who"] = "each party member"
    editor["Trigger 1, outcome 1, amount"] = " luck  PER fight + half their level"
    assert editor.do("save").status_code == 302
    row = OwnRule.objects.get()
    assert row.rule_id == "x-beginners-luck"
    gain = {"kind": "gain", "whom": "party", "amount": "@luck_per_fight + (their.level / 2)", "resource": "luck"}
    assert row.document["mechanics"] == [
        {"kind": "trigger", "when": "encounter_ends", "then": [gain], "key": "encounter_ends"},
        {"kind": "counter", "key": "luck", "label": "Luck"},
    ]


@pytest.mark.parametrize("recipe", recipes())
def test_a_copy_of_a_recipe_comes_through_the_editor_unchanged(campaign, as_gm, url, recipe):
    original = recipes()[recipe]
    campaign.system = next(iter(original.games), campaign.system)
    campaign.save()
    editor = Editor(as_gm, url("copy", recipe))
    shown = [text for name, text in editor.fields.items() if name[:7] in ("mechani", "buttons")]
    assert [text for text in shown if "@" in text or "their." in text] == []
    editor.do("save")
    assert OwnRule.objects.get().read() == original.model_copy(update={"title": f"{original.title} (copy)"})


def test_a_fault_is_named_beside_its_box_and_nothing_typed_is_lost(editor):
    editor.press(BUTTON, "Healing")
    editor["Button 1, name"] = "<b>Shout</b>"
    editor["Button 1, outcome 1, amount"] = "their level + lots"
    assert editor.do("save").status_code == 400
    assert "Name of the rule: This is needed." in editor.text
    assert "Button 1, outcome 1, amount: “their level + lots” cannot be read: no number is called “lots”" in editor.text
    assert 'aria-invalid="true" aria-describedby="buttons-0-then-0-amount-fault"' in editor.response.text
    assert (editor["Button 1, name"], editor["Button 1, outcome 1, amount"]) == ("<b>Shout</b>", "their level + lots")
    assert "<b>Shout" not in editor.response.text
    assert not OwnRule.objects.exists()


def test_a_loop_is_caught_on_saving(editor):
    editor["title"] = "Spiral"
    editor.press("A counter", PART, TRIGGER, "Gain points", "Add an outcome to trigger 1", "Lose points")
    editor["Trigger 1, when"] = "a counter rises to …"
    assert editor.do("save").status_code == 400
    assert "Trigger 1: This would set itself off for ever: Points rises to 1 → Points rises to 1." in editor.text


def test_a_number_follows_its_counter_through_any_renaming_but_not_a_removal(editor):
    editor.press("A counter", PART, "A counter", PART, "A standing bonus or penalty")
    editor["Modifier 1, amount"] = "1 minus points 2"
    for half_typed in ("Points", "", "7", "Strain"):
        editor["Counter 2, name"] = half_typed
    assert (editor["Modifier 1, amount"], SOUND in editor.text) == ("1 - Strain", True)
    editor.press("Counter 2: remove")
    assert "Modifier 1, amount: “1 - Strain” cannot be read" in editor.text
    editor["Counter 1, name"] = "Strain"
    assert SOUND in editor.text


def test_a_folded_clause_is_opened_and_outcomes_are_reordered(editor):
    editor["title"] = "Smite"
    editor.press(TRIGGER, "Damage", "Add an outcome to trigger 1", "Healing")
    editor.press("Trigger 1, outcome 2: more", "Move it up")
    editor.press("Trigger 1: more", "Only if", "It is melee, a spell, fire, a certain action…")
    editor.press("Trigger 1, requirement 1: more", "Or something else")
    editor["Trigger 1, requirement 1, which 2"] = "another keyword, or a card’s name…"
    for half_typed in ("fire", "Firearm, bomb"):
        editor["Trigger 1, requirement 1, which 2"] = half_typed
    editor.do("save")
    (trigger,) = OwnRule.objects.get().document["mechanics"]
    assert [each["kind"] for each in trigger["then"]] == ["heal", "damage"]
    assert trigger["only_if"] == [{"kind": "tag", "among": ["melee", "firearm", "bomb"]}]


def test_another_base_rule_brings_its_own_choices(editor):
    editor.press("Change a base rule")
    for policy in list(editor.choices[editor.names["Base rule 1, base rule"]]):
        editor["Base rule 1, base rule"] = policy
        assert SOUND in editor.text, policy
        assert "_" not in editor["Base rule 1, new rule"]


def test_a_base_rule_asks_what_it_is_about_and_for_a_number_only_where_it_needs_them(editor):
    editor.press("Change a base rule")
    editor["Base rule 1, base rule"] = "An activity"
    editor["Base rule 1, requirement 1, which"] = "Second wind"
    editor["Base rule 1, requirement 1, which"] = "a potion"
    editor["Base rule 1, base rule"] = "A reroll"
    assert [name for name in editor.names if "which" in name or "amount" in name] == []
    editor["Base rule 1, new rule"] = "keeps the new die, which counts as at least"
    assert editor["Base rule 1, amount"] == "1"
    editor["Base rule 1, new rule"] = "keeps the higher die"
    assert "Base rule 1, amount" not in editor.names


def test_a_counter_that_was_made_for_a_box_goes_when_the_box_names_another(editor):
    editor.press("Add a button", "Gain points")
    assert editor["Counter 1, name"] == "Points"
    editor["Button 1, outcome 1, counter"] = "Action points"
    assert "Counter 1, name" not in editor.names
    assert SOUND in editor.text


def test_renaming_a_counter_keeps_its_value_and_the_old_log(t, write, as_gm, url):
    hero = t.character("Hero")
    rule = write(
        counters=[counter("new_1", label="Luck")], triggers=[when("session_starts", change("gain", 2, "new_1"))]
    )
    t.rule(rule)
    t.do("start_session")
    editor = Editor(as_gm, url("edit", rule))
    editor["Counter 1, name"] = "Fortune"
    editor["title"] = "Fortune’s wheel"
    editor.do("save")
    assert t[hero]["resources"][f"{rule}:new_1"] == 2
    said = [event.text for entry in t.log() for event in entry.events]
    assert said[0] == "House rule was changed in the workshop. It is now called Fortune’s wheel."
    assert "Hero’s Luck: +2, now 2." in said


def test_the_second_of_two_edits_is_warned_before_it_replaces_the_first(write, as_gm, url):
    rule = write()
    first, second = (Editor(as_gm, url("edit", rule)) for _ in range(2))
    first["summary"], second["summary"] = "First.", "Second."
    first.do("save")
    assert (second.do("save").status_code, OwnRule.objects.get().document["summary"]) == (409, "First.")
    assert "changed elsewhere" in second.text
    assert (second.do("save").status_code, OwnRule.objects.get().document["summary"]) == (302, "Second.")


def test_the_longest_rule_fits_in_one_request(write, as_gm, url):
    effect = {"kind": "effect", "name": "Hex", "stat": "ac", "amount": "@level", "condition": "dazed"}
    triggers = [when("drops", *[effect] * 8, key=f"t{n}", first_in="day") for n in range(30)]
    buttons = [{"key": f"b{n}", "label": f"B{n}", "outcomes": [effect] * 8} for n in range(12)]
    editor = Editor(as_gm, url("edit", write(triggers=triggers, buttons=buttons)))
    assert 1000 < len(editor.fields) < settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
    assert editor.do("save").status_code == 302


def test_the_odds_beside_a_table_follow_the_draft_and_its_rows_are_kept_in_order(editor):
    editor["title"] = "Omens"
    editor.press("A roll table", "Add a row to table 1")
    editor["Table 1, dice"] = "2d6"
    editor["Table 1, row 3, at least"] = "3"
    editor["Table 1, row 3, text"] = "A raven"
    assert "Nothing much 2.8% A raven 88.9% Something happens 8.3%" in editor.text
    editor.do("save")
    assert [row["at_least"] for row in OwnRule.objects.get().document["mechanics"][0]["rows"]] == [1, 3, 11]


def test_a_draft_outlives_a_rule_that_another_tab_deleted(as_gm, url, write):
    rule = write(counters=[counter("luck")])
    editor = Editor(as_gm, url("edit", rule))
    as_gm.post(url("delete", rule))
    editor["title"] = "Second thoughts"
    assert editor.do("save").status_code == 409
    assert "was deleted after you opened it" in editor.text and editor["title"] == "Second thoughts"
    assert editor.do("save").status_code == 302
    assert str(OwnRule.objects.get(deleted=False)) == "Second thoughts"
