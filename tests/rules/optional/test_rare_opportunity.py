import pytest

from rules import Sheet
from rules.errors import NotYours
from rules.optional.rare_opportunity import rule
from rules.state import Override

PROVOCATIONS = {
    "moves": {"type": "move", "distance": 5},
    "shoots": {"type": "attack", "kind": "ranged"},
    "gestures": {"type": "cast", "spell": "Hex", "components": "VS"},
    "speaks": {"type": "cast", "spell": "Hex", "components": "V"},
    "is pushed": {"type": "move", "how": "forced"},
    "teleports": {"type": "move", "how": "teleport"},
}


@pytest.fixture
def t(dnd5e):
    dnd5e.rule(rule.id, "everyone")
    return dnd5e


def asked(t):
    return [(prompt["creature"], prompt["name"]) for prompt in t.prompts("reaction")]


def facing(t, *guards, **sheet):
    orc = t.foe("Orc", **sheet)
    t.begin(orc, *guards)
    for guard in guards:
        t.do("set_reach", creature=guard, within=[orc])
    return orc


@pytest.mark.parametrize(
    ("cls", "reaction", "prey", "set_off_by"),
    [
        ("Paladin", "attack-of-opportunity", False, ["moves", "shoots", "gestures"]),
        ("ranger", "disrupt-prey", True, ["moves", "shoots", "gestures"]),
        ("ranger", "disrupt-prey", False, []),
        ("monk", "stand-still", False, ["moves"]),
        ("assassin", "opportune-backstab", False, []),
    ],
)
def test_what_sets_each_off(t, cls, reaction, prey, set_off_by):
    a = t.character("A", cls=cls, level=8)
    t.do("learn_reaction", by=a, actor=a, reaction=reaction)
    orc, found = facing(t, a), []
    if prey:
        t.do("mark_prey", by=a, actor=a, target=orc)
    for name, command in PROVOCATIONS.items():
        t.do(actor=orc, **command, **({"target": a} if name == "shoots" else {}))
        found += [name] * asked(t).count((a, reaction))
        t.undo()
    assert found == set_off_by


def test_a_ranged_spell_is_one_event_and_an_ally_sets_off_nothing(t):
    knight, friend = t.character("K", cls="knight"), t.character("F")
    orc = facing(t, knight, powers=[{"name": "Ray", "slot": 0, "components": "S", "attack": {"kind": "ranged"}}])
    t.do("set_reach", creature=knight, within=[orc, friend])
    t.do("attack", actor=orc, target=friend, power="Ray")
    t.do("cast", actor=friend, spell="Ward", cost="reaction")
    assert asked(t) == [(knight, "attack-of-opportunity")]
    assert (len(t.picture(knight).prompts[0].offers), t.picture(friend).prompts[0].offers) == (2, [])


def test_backstab_needs_a_target_that_is_still_up(t):
    rogue, ally = t.character("R", cls="rogue", level=8), t.character("A")
    t.rule(rule.id, characters={rogue: {"options": {"counts_as": "Trickster"}}})
    t.do("learn_reaction", actor=rogue, reaction="opportune-backstab")
    orc = facing(t, rogue)
    for damage, expected in ((40, []), (39, [(rogue, "opportune-backstab")])):
        t.do("attack", actor=ally, target=orc, outcome="hit", damage=damage, cost="free")
        assert asked(t) == expected
        t.undo()


@pytest.mark.parametrize(
    ("sheet", "may"),
    [
        ({"cls": "barbarian", "level": 6}, True),
        ({"cls": "dragoon", "level": 5}, False),
        ({"cls": "bard", "level": 6}, False),
        ({"cls": "bard", "level": 6, "features": ["blade & flourish"]}, True),
        ({"cls": "Paladin 6 / Wizard 2", "level": 8}, True),
        ({"cls": "Paladin 2 / Wizard 6", "level": 8}, False),
        ({"cls": "fusilier", "level": 20}, False),
        ({"cls": "monk", "level": 20}, False),
    ],
)
def test_who_can_learn_and_the_ledger_records_it(t, sheet, may):
    a = t.character("A", **sheet)
    (t.do if may else t.refused)("learn_reaction", actor=a, reaction="attack-of-opportunity")
    assert [line.change for line in t.ledger(a, "skill_points_spent")] == [1] * may


def test_foes_have_none_unless_given_one(t):
    a, plain, taught = t.character("A"), t.foe("Plain"), t.foe("Taught")
    own = {rule.id: {"options": {"reaction": "stand-still"}}}
    bred = t.do("add_creature", sheet={"name": "Bred", "max_hp": 9}, rules=own)["id"]
    t.refused("learn_reaction", NotYours, by=a, actor=taught, reaction="stand-still")
    t.do("learn_reaction", actor=taught, reaction="attack-of-opportunity")
    t.begin(a)
    t.do("move", actor=a, leaves_reach_of=[plain, taught, bred])
    assert (asked(t), t.view(a)["prompts"]) == ([(taught, "attack-of-opportunity"), (bred, "stand-still")], [])


def test_on_off_overridden_and_switched_in_mid_fight(t):
    monk, wizard = t.character("M", cls="monk", level=4), t.character("W", cls="wizard")
    t.do("learn_reaction", actor=monk, reaction="stand-still")
    orc, usual = facing(t, monk, wizard), "opportunity-attack"
    for applies_to, characters, expected in (
        ("nobody", {}, [(monk, usual), (wizard, usual)]),
        ("party", {}, [(monk, "stand-still")]),
        ("party", {wizard: {"enabled": False}}, [(wizard, usual), (monk, "stand-still")]),
    ):
        t.rule(rule.id, applies_to, characters)
        t.do("move", actor=orc, leaves_reach_of=[monk, wizard])
        assert asked(t) == expected
        t.undo()


def test_the_survey_gives_the_share_and_suggests_tough_physical_foes():
    bestiary = [(Sheet(name=f"Brute {n}", level=n, max_hp=10), Override()) for n in range(18)]
    bestiary += [(Sheet(name="Lich", level=21, max_hp=135, abilities={"int": 5}), Override())]
    bestiary += [(Sheet(name="Guard", max_hp=11), Override(options={"reaction": "stand-still"}))]
    survey = rule.survey(bestiary)
    assert survey.sentence.startswith("1 of 20 (5%) has a reaction: within")
    assert survey.candidates == [17, 16]
