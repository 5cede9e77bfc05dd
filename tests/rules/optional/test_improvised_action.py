import pytest

RULE = "improvised-action"
FAN = {
    "name": "Cinder Fan",
    "class": "wizard",
    "level": 1,
    "keywords": ["arcane", "implement"],
    "versus": "reflex",
    "attack_ability": "int",
    "hit": "2d6 + Intelligence modifier fire damage.",
}


@pytest.fixture
def t(dnd4e):
    dnd4e.rule(RULE)
    return dnd4e


def fight(t, cls="fighter", level=3, reflex=10, **foe):
    hero = t.character("Jarvin", cls, level=level)
    orc = t.foe("Orc", **{"max_hp": 200, "defenses": {"reflex": reflex, "ac": 10}, **foe})
    t.begin(hero, orc)
    return hero, orc


def improvise(t, hero, orc, natural=15, by=None, weapon_die=None, **power):
    return t.do("improvise", by, actor=hero, target=orc, natural=natural, weapon_die=weapon_die, power=FAN | power)


@pytest.mark.parametrize(
    ("cls", "level", "power", "bonus"),
    [
        ("wizard", 3, {}, 4),
        ("wizard", 3, {"level": 3}, 2),
        ("warlock", 3, {}, 0),
        ("invoker", 3, {}, 0),
        ("fighter", 3, {}, -2),
        ("fighter/wizard", 3, {}, -2),
        ("wizard", 10, {"level": 13}, 7),
        ("wizard", 10, {"level": 23}, 5),
        ("wizard", 11, {"level": 23}, 8),
        ("wizard", 3, {"keywords": ["weapon", "implement"]}, 6),
        ("wizard", 3, {"keywords": [], "versus": "ac"}, 6),
        ("wizard", 3, {"keywords": []}, 4),
        ("slayer", 3, {"class": "fighter"}, 4),
        ("wizard", 6, {"path": "Ash Scholar", "level": 11}, 1),
        ("fighter", 12, {"class": "fighter", "path": "Brawler King", "level": 11}, 11),
        ("rogue", 12, {"class": "fighter", "path": "Brawler King", "level": 11}, 7),
        ("rogue", 12, {"class": "any martial class", "path": "Brawler King", "level": 11}, 11),
    ],
)
def test_the_attack_bonus(t, cls, level, power, bonus):
    result = improvise(t, *fight(t, cls, level), **power)
    assert (result["attack_bonus"], result["total"]) == (bonus, 15 + bonus)


def test_your_own_path_can_count_as_your_class(t):
    t.rule(RULE, own_path_is_class=True)
    assert improvise(t, *fight(t, "wizard", 6), path="Ash Scholar", level=11)["attack_bonus"] == 3


def test_situational_modifiers_apply(t):
    hero, orc = fight(t)
    t.do("add_effect", target=orc, condition="dazed")
    assert improvise(t, hero, orc)["total"] == 15 - 2 + 2


@pytest.mark.parametrize(
    ("natural", "reflex", "outcome", "hp"), [(20, 19, "miss", 200), (20, 18, "critical", 187), (1, -5, "miss", 200)]
)
def test_natural_rolls(t, natural, reflex, outcome, hp):
    hero, orc = fight(t, reflex=reflex)
    assert (improvise(t, hero, orc, natural)["outcome"], t[orc]["hp"]) == (outcome, hp)


@pytest.mark.parametrize(("cls", "damage"), [("avenger", "2d10+1"), ("bard", "2d8+1"), ("rogue", "2d6+1")])
def test_the_weapon_die_follows_the_powers_class(t, cls, damage):
    assert improvise(t, *fight(t), **{"class": cls}, hit="2[W] + Strength modifier damage.")["damage"] == damage


def test_only_the_gm_names_another_die(t):
    hero, orc = fight(t)
    fields = {"actor": hero, "target": orc, "weapon_die": 4, "power": FAN | {"hit": "1[W] damage."}}
    assert "Only the GM" in t.refused("improvise", by=hero, **fields)
    assert t.do("improvise", **fields)["damage"] == "1d4"


@pytest.mark.parametrize(
    ("lines", "rank", "dealt"),
    [
        ({"hit": "10 damage.", "miss": "Half damage."}, "standard", 5),
        ({"miss": "Intelligence modifier fire damage."}, "standard", 3),
        ({"miss": "Intelligence modifier fire damage."}, "minion", 0),
        ({"effect": "The target takes 4 + Wisdom modifier damage."}, "standard", 7),
        ({"hit": "", "versus": None, "category": "attack", "effect": "The target takes 6 damage."}, "standard", 6),
        ({"effect": "The target takes 6 damage if it moves."}, "standard", 0),
    ],
)
def test_miss_and_effect_lines_deal_their_damage(t, lines, rank, dealt):
    hero, orc = fight(t, level=12, rank=rank)
    improvise(t, hero, orc, natural=1, **lines)
    assert t[orc]["max_hp"] - t[orc]["hp"] == dealt


@pytest.mark.parametrize("point_buys_action", [False, True])
def test_it_costs_the_encounters_action_point_and_the_action(t, point_buys_action):
    t.rule(RULE, point_buys_action=point_buys_action)
    hero, orc = fight(t)
    t.do("adjust", target=hero, resource="action_points", change=1)
    improvise(t, hero, orc, by=hero)
    assert (t.has(hero, "action_points"), t[hero]["actions"]["standard"]) == (1, point_buys_action)
    t.next(2)
    assert "already spent an action point" in t.refused("improvise", actor=hero, target=orc, power=FAN)
    assert "already spent an action point" in t.refused("act", actor=hero, action="action-point")


@pytest.mark.parametrize("change", [{"usage": "daily"}, {"usage": "at-will"}, {"category": "utility"}])
def test_only_encounter_attack_powers_qualify(t, change):
    hero, orc = fight(t)
    assert "Only encounter attack" in t.refused("improvise", actor=hero, target=orc, power=FAN | change)
    assert "Only encounter attack" in t.refused("keep_draft", actor=hero, power=FAN | change)


def test_the_gm_can_bar_a_character(t):
    hero, orc = fight(t)
    t.do(**t.offer(hero, "Bar from improvising").command)
    assert "barred" in t.refused("improvise", actor=hero, target=orc, power=FAN)
    t.do(**t.offer(hero, "Lift the bar").command)
    assert improvise(t, hero, orc)["outcome"] == "hit"


@pytest.mark.parametrize(("level", "warns"), [(3, True), (6, True), (7, False)])
def test_a_repeat_warns_and_never_blocks(t, level, warns):
    hero, orc = fight(t)
    assert improvise(t, hero, orc)["warning"] is None
    t.do("end_encounter")
    t.do("rest", kind="long")
    t.characters[hero] = t.characters[hero].model_copy(update={"level": level})
    orc = t.foe("Orc", max_hp=200)
    t.begin(hero, orc)
    warning = improvise(t, hero, orc, name="cinder fan")["warning"]
    assert warning == ("Jarvin already improvised cinder fan at level 3. Consider learning it." if warns else None)


def test_a_draft_waits_for_the_turn_and_is_used_up(t):
    hero, orc = fight(t)
    t.next()
    t.do("keep_draft", by=hero, actor=hero, power=FAN)
    assert t.offer(hero, "Improvise Cinder Fan", by=hero).refusal
    t.next()
    offer = t.offer(hero, "Improvise Cinder Fan", by=hero)
    assert (offer.refusal, offer.note, offer.odds) == (None, "-2 vs Reflex, 2d6+1 fire", [])
    assert t.offer(hero, "Improvise Cinder Fan").odds[0].chances[0].percent == 45
    t.do(**offer.command, by=hero, target=orc)
    assert [offer for panel in t.controls(hero, hero).panels if panel.id == RULE for offer in panel.offers] == []


def test_on_off_overridden_and_switched_in_mid_fight(dnd4e):
    t = dnd4e
    hero, other = t.character("Jarvin", level=3), t.character("Skilly", level=3)
    orc = t.foe("Orc", max_hp=200)
    t.begin(hero, other, orc)
    assert "Improvised Action" in t.refused("improvise", actor=hero, target=orc, power=FAN)

    t.rule(RULE, characters={other: {"enabled": False}})
    t.do("keep_draft", actor=hero, power=FAN)
    assert "Improvised Action" in t.refused("keep_draft", actor=other, power=FAN)

    t.rule(RULE, characters={hero: {"enabled": False}})
    assert RULE not in [panel.id for panel in t.controls(hero).panels]

    t.rule(RULE, characters={other: {"options": {"point_buys_action": True}}})
    t.do(**t.offer(hero, "Improvise Cinder Fan").command, target=orc)
    assert t[hero]["actions"]["standard"] == 0
    t.next()
    improvise(t, other, orc)
    assert t[other]["actions"]["standard"] == 1


def test_a_stunt_takes_real_damage_and_conditions(t):
    hero, orc = fight(t)
    t.do("improvise", actor=hero, target=orc, natural=15, power=FAN, damage_total=31, effects=[{"condition": "dazed"}])
    assert (t[orc]["hp"], t[orc]["conditions"]) == (169, {"dazed": 1})


def test_the_gm_who_approves_a_stunt_sees_its_card(t):
    t.campaign["approve_players"] = True
    hero, orc = fight(t)
    improvise(t, hero, orc, by=hero, effect="You push the target 1 square.")
    assert t.prompts("approval")[0]["text"] == (
        "Jarvin asks: improvise Cinder Fan (-2 vs Reflex. Hit: 2d6+1 fire damage. "
        "Effect: You push the target 1 square) on Orc."
    )
    assert (t.has(hero, "action_points"), t[orc]["hp"]) == (1, 200)


def test_a_stunt_that_would_be_refused_never_waits_for_approval(t):
    t.campaign["approve_players"] = True
    hero, orc = fight(t)
    t.do("act", actor=hero, action="action-point")
    assert "no action point" in t.refused("improvise", by=hero, actor=hero, target=orc, power=FAN)


@pytest.mark.parametrize(("natural", "conditions"), [(15, {"dazed": 1}), (2, {"slowed": 1})])
def test_a_stunt_applies_the_riders_of_its_result(t, natural, conditions):
    hero, orc = fight(t)
    lines = {
        "hit": "1d6 damage, and the target is dazed (save ends).",
        "miss": "The target is slowed until the end of your next turn.",
        "effect": "You gain temporary hit points equal to your Intelligence modifier.",
    }
    improvise(t, hero, orc, natural, **lines)
    assert (t[orc]["conditions"], t[hero]["temp_hp"]) == (conditions, 2)
