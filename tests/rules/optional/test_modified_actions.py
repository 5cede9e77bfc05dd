import pytest

from tests.rules.table import Table

RULE = "modified-actions"
LISTED = """stride crawl drop-prone stand defend focus demoralize feint escape take-cover drink-potion interact search
avert-gaze burrow climb swim fly mount point-out recall-knowledge dash"""


@pytest.fixture
def t(dnd5e):
    dnd5e.rule(RULE)
    return dnd5e


def duel(t, **sheet):
    a, orc = t.character("A", **sheet), t.foe("Orc")
    t.begin(a, orc)
    return a, orc


def act(t, actor, *actions, **fields):
    return [t.do("act", actor=actor, action=action, **fields) for action in actions][-1]


def test_every_listed_action_has_a_button_with_its_text(t):
    a, _ = duel(t)
    offers = [offer for panel in t.controls(a, a).panels if panel.id.startswith(RULE) for offer in panel.offers]
    assert sorted(offer.command["action"] for offer in offers) == sorted(LISTED.split())
    assert all(len(offer.note) > len("Bonus action. ") for offer in offers)
    assert t.offer(a, "Burrow").refusal == "A has no burrow speed."


def test_distances_follow_the_campaigns_unit():
    t = Table("dnd5e", units="metres")
    t.rule(RULE)
    a, _ = duel(t)
    assert ("12 m" in t.offer(a, "Stride").note, "10 m" in t.offer(a, "Demoralize").note) == (True, True)


@pytest.mark.parametrize(
    ("speeds", "actions", "feet"),
    [
        ({"walk": 30}, "stride stride stride", 90),
        ({"walk": 30}, "dash stride stride", 105),
        ({"walk": 25}, "dash", 35),
        ({"walk": 30}, "drop-prone crawl", 15),
        ({"walk": 30, "swim": 40}, "swim climb", 55),
        ({"walk": 30, "burrow": 10, "fly": 60}, "burrow fly", 70),
    ],
)
def test_movement_is_bought_and_can_be_split(t, speeds, actions, feet):
    a, _ = duel(t, speeds=speeds)
    t.refused("move", actor=a, distance=5)
    act(t, a, *actions.split())
    t.do("move", actor=a, distance=5)
    assert t[a]["actions"]["movement"] == feet - 5


def test_bonus_actions_never_pay_for_an_action(t):
    a, _ = duel(t)
    act(t, a, "dash")
    t.refused("act", actor=a, action="dodge")


def test_on_off_overridden_and_switched_in_mid_fight(t):
    a, b = t.character("A"), t.character("B")
    t.rule(RULE, characters={b: {"enabled": False}})
    t.begin(a, b)
    act(t, a, "defend")
    t.rule(RULE, "nobody")
    assert (t[a]["defenses"]["ac"], t[a]["actions"]["bonus"], t[a]["actions"]["movement"]) == (10, 0, 30)
    t.rule(RULE, characters={b: {"enabled": False}})
    assert (t[a]["defenses"]["ac"], t[a]["actions"]["bonus"], t[a]["actions"]["movement"]) == (11, 1, 0)
    t.next()
    t.refused("act", actor=b, action="defend")


def test_a_spell_works_once_a_turn_but_a_weapon_twice(t):
    a, orc = duel(t, attacks=2, powers=[{"name": "Sword", "attack": {}}])
    t.do("cast", actor=a, spell="Hex", cost="bonus")
    t.refused("cast", actor=a, spell="hex", cost="bonus")
    t.do("cast", actor=a, spell="Step", cost="bonus")
    for _ in range(2):
        t.do("attack", actor=a, target=orc, power="Sword")


@pytest.mark.parametrize(("stacks", "total"), [(True, 12), (False, 11)])
def test_focus(t, stacks, total):
    t.rule(RULE, focus_stacks=stacks)
    a, orc = duel(t)
    act(t, a, "focus", "focus")
    assert t.do("attack", actor=a, target=orc, dice=[10])["total"] == total
    t.next()
    assert t[a]["effects"] == []


def test_demoralize_lowers_dcs_does_not_stack_and_immunity_is_personal(t):
    a, b = t.character("A"), t.character("B")
    orc = t.foe("Orc")
    t.begin(a, b, orc)
    assert t.offer(a, "Demoralize").odds[0].chances[0].probability * 400 == 190
    assert t.offer(a, "Demoralize", by=a).odds == []
    for actor in (a, b):
        assert act(t, actor, "demoralize", target=orc, dice=[11, 10])["success"]
        t.next()
    assert t.do("saving_throw", actor=orc, target=a, ability="wis", dc=12, dice=[11])["degree"] == "success"
    assert t.do("roll_save", actor=orc, ability="wis", dice=[10])["total"] == 9


def test_a_tie_fails_and_the_target_is_immune_for_100_rounds(t):
    a, orc = duel(t)
    assert not act(t, a, "demoralize", target=orc, dice=[10, 10])["success"]
    t.next(2 * 99)
    t.refused("act", actor=a, action="demoralize", target=orc)
    t.next(2)
    act(t, a, "demoralize", target=orc)


def test_a_feint_helps_one_melee_attack_on_that_target(t):
    a, orc = duel(t, skills={"athletics": 1})
    other = t.foe("Other")
    act(t, a, "feint", target=orc, dice=[10, 10])
    attacks = [(other, "melee"), (orc, "ranged"), (orc, "melee"), (orc, "melee")]
    totals = [t.do("attack", actor=a, target=at, kind=kind, cost="free", dice=[3, 17])["total"] for at, kind in attacks]
    assert totals == [3, 3, 17, 3]


@pytest.mark.parametrize(("die", "free", "feet", "barred"), [(12, 1, 0, 1), (20, 1, 5, 1), (3, 0, 0, 0), (2, 0, 0, 1)])
def test_escape(t, die, free, feet, barred):
    a, orc = duel(t, skills={"acrobatics": 2 if die == 20 else 0})
    t.do("add_effect", target=a, condition="grappled", source=orc)
    assert act(t, a, "escape", dc=12, dice=[die])["success"] == free
    assert (t[a]["conditions"] == {}, t[a]["actions"]["movement"]) == (free, feet)
    assert bool(t.offer(a, "Escape").refusal) == barred


@pytest.mark.parametrize("ending", ["stride", "attack", "sleep", "leave-cover"])
def test_cover_adds_once_and_ends(t, ending):
    a, orc = duel(t)
    act(t, a, "take-cover", "take-cover")
    assert (t[a]["defenses"]["ac"], t.do("roll_save", actor=a, ability="dex", dice=[10])["total"]) == (12, 12)
    t.next(2)
    act(t, a, "take-cover", choice="three-quarters")
    assert t[a]["defenses"]["ac"] == 15
    if ending == "attack":
        t.do("attack", actor=a, target=orc)
    elif ending == "sleep":
        t.do("add_effect", target=a, condition="unconscious")
    else:
        act(t, a, ending)
    assert t[a]["defenses"]["ac"] == 10


@pytest.mark.parametrize(("how", "total", "struck"), [("fully", None, 17), ("partly", 17, 3)])
def test_averting_the_gaze(t, how, total, struck):
    a = t.character("A")
    medusa = t.foe("Medusa", powers=[{"name": "Stony Gaze", "cost": "none", "save": {"ability": "con", "dc": 14}}])
    t.begin(a, medusa)
    act(t, a, "avert-gaze", choice=how)
    save = t.do("saving_throw", actor=medusa, target=a, power="Stony Gaze", dice=[3, 17])
    assert (save["total"], save["degree"]) == (total, "success")
    assert t.do("attack", actor=medusa, target=a, cost="free", dice=[3, 17])["total"] == struck
    t.next(2)
    assert t[a]["effects"] == []


@pytest.mark.parametrize(("features", "falls"), [([], True), (["Hover"], False)])
def test_a_turn_in_the_air_without_flying(t, features, falls):
    a, _ = duel(t, speeds={"fly": 60}, features=features)
    act(t, a, "fly", choice="up")
    assert t[a]["actions"]["movement"] == 30
    t.next(2)
    assert t.prompts("fall") == []
    t.next()
    assert bool(t.prompts("fall")) is falls
    if falls:
        t.answer("fall", height=20, dice=[3, 4])
        assert (t[a]["hp"], t[a]["conditions"]) == (33, {"prone": 1})


def test_searching_tells_only_the_gm_who_is_found(t):
    a, _ = duel(t)
    t.foe("Lurker", hidden=True, skills={"stealth": 4})
    act(t, a, "search", dice=[14])
    assert ("Lurker" in t.said(), "Stealth" in t.said(a)) == (True, False)


def test_a_potion_heals(t):
    a, _ = duel(t)
    t.do("damage", target=a, amount=20)
    act(t, a, "drink-potion", choice="2d4+2", dice=[1, 4])
    assert (t[a]["hp"], t[a]["actions"]["bonus"]) == (27, 1)
