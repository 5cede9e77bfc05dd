import pytest

from campaign.accounts.founding import create_campaign
from campaign.characters.bestiary import add_entry
from campaign.models import Campaign
from campaign.play.reading import open_scene, table_of
from rules import GM, Sheet


def test_a_repeated_tap_counts_once(fight, as_gm):
    form = {"amount": "12 fire", "is_damage": "on", "list:targets": [fight.asha], "key": "once"}
    replies = [fight.tap(as_gm, {"type": "damage"}, **form) for _ in range(2)]
    assert {reply["Turnwright-Revision"] for reply in replies} == {replies[0]["Turnwright-Revision"]}
    assert fight.seen(fight.asha).numbers.hp == 28


def test_what_belongs_to_a_turn_never_lands_in_a_later_one(fight, as_player):
    fight.do("next_turn")
    jab = {"type": "attack", "actor": fight.asha, "power": "Jab", "target": fight.ogre}
    daze = {"type": "add_effect", "target": fight.ogre, "condition": "dazed", "until": "this_turn_end"}
    for command, form in [(jab, {}), (jab, {"insist": "on"}), (daze, {})]:
        reply = fight.tap(as_player, command, during="1", **form)
        assert reply.status_code == 409
        assert "Ask the GM" not in reply.text


@pytest.mark.parametrize("fields", [{"type": "damage", "amount": 3}, {"type": "add_effect", "condition": "prone"}])
def test_what_belongs_to_no_turn_lands_late(fight, as_gm, fields):
    fight.do("next_turn")
    assert fight.tap(as_gm, fields | {"target": fight.ogre}, during="1").status_code == 200


def test_the_gm_overrules_a_refusal_and_a_player_asks(fight, campaign, as_gm, as_player):
    jab = {"type": "attack", "actor": fight.asha, "power": "Jab", "target": fight.ogre, "outcome": "hit"}
    assert fight.tap(as_player, jab).status_code == 200
    assert "Ask the GM" in fight.tap(as_player, jab).text
    assert "Do it anyway" in fight.tap(as_gm, jab).text

    fight.tap(as_player, jab, insist="on")
    assert [prompt.kind for prompt in open_scene(campaign).picture(GM).prompts] == ["approval"]
    assert fight.seen(fight.ogre).numbers.hp == 8637
    fight.tap(as_gm, jab, insist="on")
    assert fight.seen(fight.ogre).numbers.hp == 8632


def test_the_grid_is_one_command(fight, campaign, as_gm):
    before = table_of(campaign).revision
    form = {
        "list:targets": [fight.ogre, fight.lurker],
        f"roll/{fight.ogre}": "2",
        f"text:each.{fight.lurker}.outcome": "hit",
        f"number:each.{fight.lurker}.damage_total": "9",
        "gives/effects": "dazed",
        "gives/miss_effects": "slowed",
        "until": "save_ends",
    }
    fight.tap(as_gm, {"type": "attack", "actor": fight.asha, "power": "Jab"}, **form)
    ogre, lurker = fight.seen(fight.ogre), fight.seen(fight.lurker)
    assert (ogre.numbers.hp, ogre.conditions) == (8642, {"slowed": 1})
    assert (lurker.numbers.hp, lurker.conditions) == (21, {"dazed": 1})
    assert table_of(campaign).revision == before + 1


def test_foes_come_from_the_gms_own_bestiary_with_their_rule_settings(fight, campaign, as_gm, as_player, stranger):
    entry = add_entry(campaign, Sheet(name="Mire Newt", max_hp=9))
    entry.rule_settings = {"power-recharge": {"enabled": False}}
    entry.save()
    foreign = add_entry(create_campaign(stranger, "Elsewhere", "dnd4e"), Sheet(name="Mire Secret", max_hp=9))
    found = as_gm.get(f"{fight.address}foes/", {"name": "mire"}).text
    assert "Mire Newt" in found
    assert "Mire Secret" not in found

    def add(client, chosen):
        return fight.tap(client, {"type": "add_creature"}, entry=chosen.pk, max_hp="", **{"number:count": "2"})

    assert [add(as_gm, foreign).status_code, add(as_player, entry).status_code] == [404, 403]
    add(as_gm, entry)
    newts = [each for each in table_of(campaign).document["creatures"].values() if "Newt" in each.get("label", "")]
    assert [each["rules"] for each in newts] == [entry.rule_settings] * 2


@pytest.mark.parametrize(
    ("command", "form", "message"),
    [
        ([], {}, "out of date"),
        ({"type": "damage"}, {"amount": "5", "needs": "list:targets"}, "Choose a target"),
        ({"type": "set_initiative"}, {"number:value": "high"}, "“high” is not a whole number"),
        ({"type": "roll_initiative"}, {"roll": "21"}, "no face 21"),
        ({"type": "add_creature"}, {"name": "Imp", "max_hp": ""}, "name and hit points"),
        ({"type": "heal"}, {"amount": "<b>"}, "&lt;b&gt;"),
    ],
)
def test_bad_input_says_what_is_wrong_and_changes_nothing(fight, campaign, as_gm, command, form, message):
    before = table_of(campaign).revision
    reply = fight.tap(as_gm, command, **form)
    assert reply.status_code == 400
    assert message in reply.text
    assert table_of(campaign).revision == before


@pytest.mark.parametrize(("typed", "added"), [("newt", ["Newt"]), ("quee", ["Newt Queen"]), ("new", [])])
def test_a_name_alone_adds_the_one_creature_that_it_can_mean(fight, campaign, as_gm, typed, added):
    for name in ("Newt", "Newt Queen"):
        add_entry(campaign, Sheet(name=name, max_hp=9))
    fight.tap(as_gm, {"type": "add_creature"}, name=typed, max_hp="")
    names = [each.name for each in open_scene(campaign).picture(GM).creatures.values()]
    assert [name for name in names if "Newt" in name] == added


def test_a_prompt_can_be_answered_as_the_turn_moves_on(fight, as_player):
    prompt = fight.do("call_check", creatures=[fight.asha], skill="stealth").result["results"][fight.asha]["prompt"]
    fight.do("next_turn")
    assert fight.tap(as_player, {"type": "answer", "prompt": prompt}, during="1").status_code == 200


def test_a_save_card_takes_real_damage_and_its_condition_the_chosen_duration(fight, campaign, as_gm):
    Campaign.objects.filter(pk=campaign.pk).update(system="dnd5e", edition="2014")
    campaign.refresh_from_db()
    save = {"type": "saving_throw", "target": fight.ogre, "ability": "con", "dc": 30, "damage": "2d6"}
    fight.tap(as_gm, save, until="save_ends", roll="2", **{"text:condition": "poisoned", "number:damage_total": "42"})
    assert fight.seen(fight.ogre).numbers.hp == 8600
    assert [each["until"] for each in table_of(campaign).document["creatures"][fight.ogre]["effects"]] == ["save_ends"]


def test_between_fights_a_foe_starts_an_encounter_and_a_companion_does_not(fight, campaign, as_gm):
    def add(name, **form):
        return fight.tap(as_gm, {"type": "add_creature"}, name=name, max_hp="9", key=name, **form).status_code

    fight.do("end_encounter")
    assert [add("Mule", **{"check:lasting": "on"}), add("Horde", **{"number:count": "999"})] == [200, 400]
    assert not table_of(campaign).document.get("encounter")
    assert [add("Hog"), add("Hog")] == [200, 200]
    assert len(table_of(campaign).document["encounter"]["order"]) == 3
