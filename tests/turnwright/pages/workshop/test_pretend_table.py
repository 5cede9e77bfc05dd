from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from rules.engine.catalogue import systems
from rules.mechanics.events import When
from rules.workshop.recipes import recipes
from tests.turnwright.pages.editor_page import Editor
from turnwright.pages.pretend_table.fight import PretendTable
from turnwright.pages.workshop.editor import trial_of

WORKED = {"kind": "remind", "text": "It worked"}
COUNTER = {"kind": "counter", "key": "luck", "label": "Luck", "start": 1}
FIELDS = {"counter_rises": {"counter": "luck", "reaches": 2}, "counter_falls": {"counter": "luck", "reaches": 0}}
FIELDS["gets_condition"] = {"condition": "prone"}


def table_for(system, *mechanics, document=None, **form):
    member = SimpleNamespace(campaign_id="c", campaign=SimpleNamespace(system=system, edition="", units="feet"))
    stored = document or {"mechanics": [COUNTER, *mechanics]}
    return PretendTable(member, QueryDict(urlencode(form, True)), stored, lambda each: trial_of(system, each))


def said_after(table, *names):
    for name in names:
        table.form = QueryDict(urlencode({"do": f"move {name}"}))
        table.play()
    return table.refusal or " ".join(text for text, _ in table.log[0])


def is_shown(system, trigger):
    """Whether a move that is in view sets it off, at once or after a first step."""
    for before in ([], ["Time: Start fight"], ["Time: Start session"], ["Hero: Is healed", "Hero: Drops"]):
        table = table_for(system, trigger)
        if before:
            said_after(table, *before)
        start = table.table
        for move in [each for each in table.moves() if not each.is_folded]:
            table.table, table.refusal = start, ""
            if WORKED["text"] in said_after(table, move.name):
                return True
    return False


@pytest.mark.parametrize("system", systems())
def test_every_event_has_a_move_in_view(system):
    lacking = {
        "enters",
        {"pf2e": "short_rest", "dnd4e": "saves"}.get(system),
        "milestone" if system != "dnd4e" else None,
    }
    triggers = {
        kind: {"kind": "trigger", "when": {"kind": kind, **FIELDS.get(kind, {})}, "then": [WORKED]}
        for kind in When.family.keys() - lacking
    }
    triggers["defeated"]["who"] = "foe"
    assert [kind for kind, trigger in sorted(triggers.items()) if not is_shown(system, trigger)] == []


@pytest.mark.parametrize("who", ["ally", "enemy"])
@pytest.mark.parametrize("event", ["hits", "is_missed", "drops", "healed"])
def test_so_has_an_allys_and_an_enemys(who, event):
    assert is_shown("dnd5e", {"kind": "trigger", "when": event, "who": who, "then": [WORKED]})


@pytest.mark.parametrize("system", systems())
def test_no_move_is_refused_at_a_fresh_table(system):
    table = table_for(system)
    start, refused = table.table, {}
    for move in table.moves():
        table.table, table.refusal = start, ""
        said_after(table, move.name)
        refused |= {move.name: table.refusal} if table.refusal else {}
    assert refused == {}


def test_what_a_requirement_looks_for_can_be_ticked_or_brought_about():
    only_if = [
        {"kind": "tag", "among": ["fire"]},
        {"kind": "sheet", "who": "target", "line": "rank", "among": ["solo"]},
        {"kind": "condition", "who": "target", "condition": "prone"},
    ]
    trigger = {"kind": "trigger", "when": "hits", "only_if": only_if, "then": [WORKED]}
    assert "It worked" not in said_after(table_for("dnd4e", trigger), "Hero: Hits")
    assert "It worked" in said_after(table_for("dnd4e", trigger), "Ogre: Is prone", "Hero: Hits")
    for ticked in ("fire", "solo"):
        table = table_for("dnd4e", trigger, **{"pretend-offered": ["fire", "solo"], "pretend-ticked": ticked})
        assert "It worked" not in said_after(table, "Ogre: Is prone", "Hero: Hits")


def test_it_presses_buttons_outlasts_a_fault_and_leaves_the_campaign_alone(t, as_gm, url):
    editor, before = Editor(as_gm, url("copy", "table-luck")), t.view()
    spend = urlencode({"command": '{"type": "x-pretend:spend_luck", "actor": "hero"}'})
    editor.press("Start session")
    editor["Button 1, cost"] = "?"
    editor.do("", pressed=spend)
    assert "how it last worked" in editor.text
    assert "Hero’s Luck: -1, now 2." in editor.text
    editor.press("Start again")
    assert "now 2" not in editor.text
    assert t.view() == before


def in_view(table):
    return [each.name for each in table.moves() if not each.is_folded]


def test_an_action_that_a_rule_names_has_a_move_with_its_new_price():
    only_if = [{"kind": "tag", "among": ["second-wind"]}]
    table = table_for("dnd4e", {"kind": "policy", "policy": "action_cost", "choice": "minor", "only_if": only_if})
    assert "Hero: Second wind (minor)" in in_view(table)
    assert "regains 10" in said_after(table, "Hero: Takes 12 damage", "Hero: Second wind (minor)")


def test_a_rule_about_death_saves_is_not_mistaken_for_one_about_attacks():
    bonus = {"kind": "modifier", "to": ["attack"], "amount": 50, "only_if": [{"kind": "tag", "among": ["death"]}]}
    assert "misses" in said_after(table_for("dnd5e", bonus), "Hero: Misses")


@pytest.mark.parametrize("system", systems())
def test_healing_dice_have_a_move(system):
    table = table_for(system, {"kind": "policy", "policy": "healing_dice", "choice": "maximum"})
    (potion,) = [name for name in in_view(table) if "potion" in name]
    assert "regains 10" in said_after(table, potion)


@pytest.mark.parametrize(
    ("recipe", "move", "said"),
    [
        ("hero-point-on-critical", "Hero: Rolls a 20", "Hero points: +1"),
        ("automatic-bonus-progression", "Hero: Attacks", "+1 "),
        ("massive-damage", "Hero: Is bloodied", "save against Massive damage"),
        ("many-action-points", "Hero: Action point (free)", "spends an action point"),
        ("max-plus-roll-crits", "Hero: Rolls a 20", "on 1 critical hit"),
    ],
)
def test_a_recipe_shows_by_a_move_in_view(recipe, move, said):
    document = recipes()[recipe]
    table = table_for(document.games[0], document=document.stored())
    assert move in in_view(table)
    assert said in said_after(table, move)
