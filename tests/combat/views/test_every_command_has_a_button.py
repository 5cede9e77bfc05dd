"""A command that only the API can send is a feature that nobody at the table has."""

import pytest
from django.urls import reverse

import rules
from campaign.characters.bestiary import add_entry
from campaign.models import Campaign
from combat.encounters.models import Group, PreparedEncounter
from rules.engine.catalogue import rulebook_for, systems
from rules.workshop.recipes import recipes
from tests.campaign.play.playing import Playing
from tests.combat.views.pressing import Presser

JAB = {"name": "Jab", "attack": {"bonus": 5}, "damage": [{"dice": "1d6"}], "keywords": ["weapon", "finesse"]}
HERO = {
    "class": "ranger",
    "level": 5,
    "surges": 5,
    "hit_dice": {"d8": 5},
    "focus_points": 1,
    "spell_slots": {"1": 2},
    "skills": {"athletics": 5, "stealth": 5},
    "features": ["Sneak Attack"],
    "powers": [JAB, JAB | {"name": "Lunge", "usage": "encounter"}],
}
OGRE = {"name": "Ogre", "max_hp": 200, "level": 3, "role": "Brute", "legendary_actions": 1, "powers": [JAB]}
STUNT = {"name": "Whirl", "class": "rogue", "level": 1, "versus": "ac", "hit": "2[W] damage."}
# A card's button sends `play_card`, which does all that `heal_with` does. 5e has no delaying or sustaining.
NO_BUTTON = {"dnd4e": {"heal_with"}, "dnd5e": {"heal_with", "delay", "resume", "sustain"}, "pf2e": {"heal_with"}}


@pytest.fixture(params=sorted(systems()))
def t(request, campaign, gm):
    Campaign.objects.filter(pk=campaign.pk).update(system=request.param)
    campaign.refresh_from_db()
    return Playing(campaign, gm)


def test_every_command_is_sent_by_pressing_a_button(t, player, as_gm, as_player):
    """Brings the table to each state in which some button first appears, and presses all that it sees there."""
    system, commands = t.campaign.system, rulebook_for(t.campaign.system).commands

    def address(name):
        return reverse(name, args=[t.campaign.pk])

    def press(*pages, stat_blocks=()):
        addresses = [*map(address, pages), *(f"{address('combat:stat_block')}?creature={key}" for key in stat_blocks)]
        presser.press_all(as_gm, *map(as_gm.get, addresses))

    def where_possible(type, **fields):
        if type in commands.keys() - NO_BUTTON[system]:
            t.do(type, **fields)

    def go_to_turn_of(creature):
        while t.view()["encounter"]["turn"] != creature:
            t.do("next_turn")

    asha, bram = t.character("Asha", player, **HERO), t.character("Bram", **HERO)
    presser = Presser(t.campaign, asha)
    entry = add_entry(t.campaign, rules.Sheet.model_validate(OGRE))
    Group.objects.create(encounter=PreparedEncounter.objects.create(campaign=t.campaign, name="Ford"), entry=entry)
    for rule in rules.optional_rules(system):
        if rule.id not in recipes():
            t.rule(rule.id)
    t.do("gain_treasure", coins={"gp": 50})
    t.do("award_xp", amount=20_000)
    t.do("damage", target=asha, amount=5)
    press("combat:table", "books:home", "books:party", "books:treasure", "encounters:list", stat_blocks=[asha])

    t.do("start_session")
    t.do("start_challenge")
    press("combat:table", "books:end_session")

    t.do("end_encounter")
    t.do("start_prepared", foes=[{"sheet": OGRE, "count": 2}, {"sheet": OGRE, "wave": 2}])
    ogre, runaway = (key for key, each in t.view()["creatures"].items() if each["name"].startswith("Ogre"))
    press("combat:table", stat_blocks=[asha, ogre])

    t.begin(bram, asha, ogre, runaway)
    presser.press_all(as_player, as_player.get(address("combat:table")))
    t.do("withdraw", creature=runaway)
    where_possible("delay", actor=bram)
    go_to_turn_of(asha)
    t.do("add_zone", actor=asha, name="Fog", overrule=True)
    t.do("add_effect", target=asha, source=asha, name="Ward", until="sustained")
    t.do("add_effect", target=bram, name="Hex", until="save_ends")
    t.do("engage", actor=asha, target=ogre)
    where_possible("inspire", target=asha)
    where_possible("learn_reaction", actor=asha, reaction="disrupt-prey")
    press("combat:table", stat_blocks=[asha, bram, ogre])
    if system == "dnd4e":
        t.do("keep_draft", actor=asha, power=STUNT)
        builder = f"{address('combat:improvised_action:pick')}?actor={asha}"
        presser.press_all(as_gm, as_gm.post(builder, {"draft": "Whirl"}))

    t.do("call_check", skill="athletics")
    t.do("hide", creature=ogre)
    press("combat:table", stat_blocks=[ogre])

    t.do("reveal", creature=ogre)
    t.do("add_effect", target=ogre, condition="prone")
    t.do("play_card", actor=asha, card="Lunge", target=ogre, outcome="hit", effects=[{"condition": "deafened"}])
    press("combat:table", stat_blocks=[asha])

    t.do("ready", actor=asha, overrule=True)
    t.do("next_turn")
    press(stat_blocks=[asha])

    go_to_turn_of(asha)
    press(stat_blocks=[asha])
    where_possible("save_action", actor=asha)
    t.do("next_turn")
    go_to_turn_of(asha)
    press(stat_blocks=[asha])

    t.do("end_encounter")
    if system == "pf2e":
        t.do("adjust", target=asha, resource="focus_points", change=-1)
    t.do("damage", target=bram, amount=40)
    press(stat_blocks=[asha, bram])
    t.do("damage", target=bram, amount=400)
    press("books:party")

    # A recipe's buttons are made from its document, by the same code that names its commands.
    coded = {name for name, (_, model, _) in commands.items() if not model.__module__.startswith("rules.workshop")}
    unsent = [f"{name}: {presser.refusals.get(name, 'no button')}" for name in coded - presser.sent - NO_BUTTON[system]]
    assert not unsent, "\n".join(unsent)
