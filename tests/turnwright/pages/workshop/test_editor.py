from urllib.parse import urlencode

import pytest
from django.conf import settings

from campaign.homebrew.models import OwnRule
from rules.engine.catalogue import systems
from rules.workshop.recipes import recipes
from tests.rules.workshop.building import change, counter, when
from tests.turnwright.pages.workshop.pages import Editor

SOUND = "Nothing is wrong with it."


@pytest.fixture
def editor(as_gm, url):
    return Editor(as_gm, url("new"))


def test_a_rule_is_written_in_sentences_and_stored_under_its_own_names(editor, t):
    editor["title"] = "Beginner’s Luck"
    editor.do("add counters")
    editor["Counter 1, name"] = "Luck"
    editor.do("add options")
    editor["Option 1, name"] = "Luck per fight"
    editor.do("add triggers")
    editor["Trigger 1, outcome 1, who"] = "each party member"
    editor["Trigger 1, outcome 1, amount"] = " luck  PER fight"
    assert editor.do("save").status_code == 302
    row = OwnRule.objects.get()
    assert row.rule_id == "x-beginners-luck"
    gain = change("gain", "@luck_per_fight", "luck", whom="party")
    assert row.document["triggers"] == [{"key": "encounter_ends", "outcomes": [gain]}]


@pytest.mark.parametrize("recipe", recipes())
def test_a_copy_of_a_recipe_comes_through_the_editor_unchanged(as_gm, url, recipe):
    Editor(as_gm, url("copy", recipe)).do("save")
    original = recipes()[recipe]
    assert OwnRule.objects.get().read() == original.model_copy(update={"title": f"{original.title} (copy)"})


def test_every_new_part_and_every_kind_of_outcome_starts_out_working(editor):
    for section in ("triggers", "buttons", "counters", "modifiers", "tables", "options", "tables-0-rows"):
        editor.do(f"add {section}")
        assert SOUND in editor.text, section
    for box in ("Trigger 1, outcome 1, what happens", "Trigger 1, when"):
        for choice in list(editor.choices[editor.names[box]]):
            editor[box] = choice
            assert SOUND in editor.text, choice


def test_a_fault_is_named_and_marked_and_nothing_typed_is_lost(editor):
    editor.do("add buttons")
    editor["Button 1, name"] = "<b>Shout</b>"
    editor["Button 1, outcome 1, amount"] = "lots"
    assert editor.do("save").status_code == 400
    assert "Name of the rule: This is needed." in editor.text
    assert "Button 1, outcome 1, amount: “lots” is not a whole number" in editor.text
    assert 'aria-label="Button 1, outcome 1, amount" list="number-names" aria-invalid="true"' in editor.response.text
    assert (editor["Button 1, name"], editor["Button 1, outcome 1, amount"]) == ("<b>Shout</b>", "lots")
    assert "<b>Shout" not in editor.response.text
    assert not OwnRule.objects.exists()


def test_a_loop_is_caught_on_saving(editor):
    editor["title"] = "Spiral"
    editor.do("add counters")
    editor.do("add triggers")
    editor["Trigger 1, when"] = "a counter rises to a value"
    editor.do("add triggers-0-outcomes")
    editor["Trigger 1, outcome 2, what happens"] = "loses"
    assert editor.do("save").status_code == 400
    assert "Trigger 1: This would set itself off for ever: Points rises to 1 → Points rises to 1." in editor.text


def test_a_number_follows_its_counter_through_any_renaming_but_not_a_removal(editor):
    for order in ("add counters", "add counters", "add modifiers"):
        editor.do(order)
    editor["Modifier 1, amount"] = "minus points 2"
    for half_typed in ("Points", "", "7", "Strain"):
        editor["Counter 2, name"] = half_typed
    assert (editor["Modifier 1, amount"], SOUND in editor.text) == ("minus Strain", True)
    editor.do("remove counters-1")
    assert "Modifier 1, amount: “minus Strain” is not a whole number" in editor.text


def test_a_counter_can_be_made_where_it_is_needed_and_outcomes_reordered(editor):
    editor.do("add buttons")
    editor["Button 1, counter"] = "a new counter…"
    assert editor["Button 1, counter"] == editor["Counter 1, name"] == "Points"
    editor.do("add buttons-0-outcomes")
    editor.do("raise buttons-0-outcomes-1")
    assert [editor[f"Button 1, outcome {n}, what happens"] for n in (1, 2)] == ["gains", "gets the effect"]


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
    effect = {
        "kind": "effect",
        "name": "Hex",
        "stat": "ac",
        "amount": "@level",
        "condition": "dazed",
        "until": "rounds",
    }
    triggers = [when("drops", *[effect] * 8, key=f"t{n}", first_in="day") for n in range(30)]
    buttons = [{"key": f"b{n}", "label": f"B{n}", "outcomes": [effect] * 5} for n in range(5)]
    editor = Editor(as_gm, url("edit", write(triggers=triggers, buttons=buttons)))
    assert 1000 < len(editor.fields) < settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
    assert editor.do("save").status_code == 302


@pytest.mark.parametrize("system", ["dnd4e", "dnd5e", "pf2e"])
def test_each_move_in_the_sandbox_sets_off_its_trigger_and_leaves_the_campaign_alone(t, write, as_gm, url, system):
    t.campaign.system = system
    t.campaign.save()
    moves = {
        "Start session": ("session_starts", {}),
        "Start fight": ("encounter_starts", {}),
        "Rolls a 1": ("natural_1", {}),
        "Rolls a 20": ("critical_hit", {}),
        "Next turn": ("turn_ends", {}),
        "Next round": ("round_starts", {"from_round": 2}),
        "Solo foe falls": ("defeated", {"rank": "solo"}),
        "Is bloodied": ("bloodied", {}),
        "Drops": ("drops", {}),
        "Dies": ("dies", {}),
        "End fight": ("encounter_ends", {}),
        **{label: (f"{kind}_rest", {}) for kind, label in systems()[system].rests.items()},
        "End session": ("session_ends", {}),
    }
    say = {"kind": "prompt", "whom": "party"}
    rule = write(triggers=[when(event, say | {"text": f"{move}!"}, **more) for move, (event, more) in moves.items()])
    editor, before = Editor(as_gm, url("edit", rule)), t.view()
    for move in moves:
        assert f"Friend: {move}!" not in editor.text
        editor.do(f"move {move}")
        assert f"Friend: {move}!" in editor.text
    assert t.view() == before


def test_the_sandbox_presses_buttons_and_outlasts_a_fault(as_gm, url):
    editor = Editor(as_gm, url("copy", "table-luck"))
    spend = urlencode({"command": '{"type": "x-sandbox:spend_luck", "actor": "hero"}'})
    editor.do("", pressed=spend)
    assert 'class="notice error">Hero has too little Luck.' in editor.response.text
    editor.do("move Start session")
    editor["Button 1, cost"] = "?"
    editor.do("", pressed=spend)
    assert "as it last worked" in editor.text
    assert "Hero’s Luck: -1, now 2." in editor.text
    editor.do("start again")
    assert "now 2" not in editor.text


def test_the_odds_beside_a_table_follow_the_draft(editor):
    editor.do("add tables")
    editor["Table 1, dice"] = "2d6"
    assert "Nothing much 91.7% Something good 8.3%" in editor.text


def test_a_draft_outlives_a_rule_that_another_tab_deleted(as_gm, url, write):
    rule = write(counters=[counter("luck")])
    editor = Editor(as_gm, url("edit", rule))
    as_gm.post(url("delete", rule))
    editor["title"] = "Second thoughts"
    assert editor.do("save").status_code == 409
    assert "was deleted after you opened it" in editor.text and editor["title"] == "Second thoughts"
    assert editor.do("save").status_code == 302
    assert str(OwnRule.objects.get(deleted=False)) == "Second thoughts"
