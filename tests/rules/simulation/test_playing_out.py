import pytest

import rules
from rules.simulation import verdicts
from rules.simulation.plan import Plan
from rules.simulation.report import Difference, Figure, chance, findings, telling_logs
from rules.simulation.series import LANES, Batch, play_lane
from tests.rules.table import Table

JAB = {"name": "Jab", "attack": {"bonus": 5}, "damage": [{"dice": "3"}]}
FENCER = {"max_hp": 1, "defenses": {"ac": 15}, "powers": [JAB]}
POST = {"name": "Post", "max_hp": 60}


def attack(name, dice, **fields):
    return {"name": name, "attack": {"bonus": 10}, "damage": [{"dice": dice}], **fields}


def played(t, *foes, runs=4, **fields):
    plan = Plan(
        system=t.system,
        table=t.document,
        characters=t.characters,
        copied_sheets=t.copied_sheets,
        settings=t.settings,
        foes=[{"sheet": foe} for foe in foes],
        runs=runs,
        **fields,
    )
    totals = [Batch() for _ in plan.rulebooks()]
    for batches in (each for lane in range(LANES) for each in play_lane(plan, lane)):
        for total, batch in zip(totals, batches, strict=True):
            total.add(batch)
    return totals


def story(series):
    return " ".join(text for _, text in telling_logs(series[-1])["typical"])


def spending(report):
    return {each.what: each.figure.value for each in report.spent}


def test_a_duel_has_its_exact_odds_within_the_stated_margin():
    t = Table("dnd5e")
    hero = t.character("Ansa", initiative=30, **FENCER)
    report = findings(played(t, {"name": "Rival", **FENCER}, runs=300)).result
    wins = 0.55 / (1 - 0.45**2)
    assert report.wins.value == pytest.approx(wins, abs=report.wins.margin)
    assert report.rounds.value == pytest.approx(1 / (1 - 0.45**2), abs=report.rounds.margin)
    assert report.characters[hero].dropped.value == pytest.approx(1 - report.wins.value)
    assert sum(each.value for each in report.spread.values()) == pytest.approx(1)


def test_a_margin_is_not_zero_for_what_never_happened():
    assert chance(0, 100).margin == pytest.approx(0.037, abs=0.001)
    assert chance(250, 500).margin == pytest.approx(0.0437, abs=0.0005)


def test_a_tiny_change_does_not_read_as_minus_zero():
    tiny = Figure(value=-0.04, margin=0.03)
    rounds = Difference(label="Rounds", subject="rounds", is_chance=False, before=tiny, after=tiny, change=tiny)
    assert verdicts.change_in_words(rounds) == "under 0.1"


def test_a_seed_repeats_and_another_does_not():
    t = Table("pf2e")
    t.character("Ansa", powers=[attack("Cut", "2d8")])
    first, again, other = (played(t, POST, seed=seed)[0].fights for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("system", ["dnd4e", "dnd5e", "pf2e"])
def test_a_seed_gives_the_same_fights_whatever_the_characters_ids(system):
    def logs(*ids):
        t = Table(system)
        for key, name in zip(ids, ["Ansa", "Bo"], strict=True):
            t.characters[key] = rules.Sheet(name=name, max_hp=20, powers=[attack("Cut", "2d8")])
        foe = {"name": "Rival", "max_hp": 30, "powers": [attack("Club", "1d8")]}
        return played(t, foe, foe, runs=12, assumptions={"foes": "spread"})[0].logs

    assert logs("0", "z") == logs("y", "1")


def test_a_fight_that_cannot_end_is_a_draw_in_round_30():
    t = Table("dnd5e")
    t.character("Ansa")
    report = findings(played(t, POST, runs=1)).result
    assert (report.draws.value, report.rounds.value) == (1, 30)
    assert verdicts.verdict(report).startswith("Neither side can finish it")


def test_the_party_is_as_it_stands_or_rested_and_a_running_fight_is_left_out():
    t = Table("pf2e")
    hero = t.character("Ansa", powers=[attack("Cut", "40")])
    t.foe("Old foe")
    t.do("damage", target=hero, amount=30)
    hurt, rested = (findings(played(t, POST, rested=each)).result for each in (False, True))
    assert (hurt.hp_left.value, rested.hp_left.value) == (10, 40)
    assert {each.who for each in hurt.dealt} == {"Ansa", "Post"}
    t.do("damage", target=hero, amount=10)
    with pytest.raises(rules.Refusal, match="Nobody in the party is on their feet"):
        played(t, POST)


def test_a_limited_power_is_spent_where_it_pays_and_kept_where_it_does_not():
    t = Table("dnd5e")
    t.character("Ansa", powers=[attack("Cut", "10"), attack("Ruin", "30", usage="daily"), {"name": "Whistle"}])
    big, small = (findings(played(t, {**POST, "max_hp": hp})).result for hp in (60, 5))
    assert (spending(big), spending(small)) == ({"Ruin": 1}, {})
    assert (big.unused["Ansa"], small.unused["Ansa"]) == (["Whistle"], ["Ruin", "Whistle"])
    assert not findings(played(t, POST, assumptions={"dailies": False})).result.spent


def test_an_attack_that_costs_nothing_is_left_to_the_table():
    t = Table("dnd5e")
    t.character("Ansa", powers=[attack("Cut", "10"), attack("Parting Shot", "20", cost="free")])
    assert findings(played(t, POST)).result.unused == {"Ansa": ["Parting Shot"]}


def test_two_attacks_in_an_action_beat_one_larger_spell():
    t = Table("dnd5e")
    t.character("Ansa", attacks=2, powers=[attack("Cut", "10"), attack("Spark", "14", slot=0)])
    assert findings(played(t, POST)).result.unused["Ansa"] == ["Spark"]


def test_the_party_focuses_fire_and_an_area_catches_as_many_as_assumed():
    t = Table("dnd4e")
    blast = attack("Blast", "9", attack={"bonus": 30, "kind": "area"})
    t.character("Ansa", powers=[attack("Cut", "20", attack={"bonus": 30}), blast])
    foes = [{**POST, "name": name, "max_hp": 200} for name in ("Oak", "Elm", "Ash")]
    few, many = (story(played(t, *foes, runs=1, assumptions={"area": area})) for area in (2, 3))
    assert "Blast" not in few
    assert sum(f"hits {name}" in few.split(" dies")[0] for name in ("Oak", "Elm", "Ash")) == 1
    assert "Cut" not in many.split(" dies")[0]


def test_the_fallen_are_healed_and_an_extra_is_added():
    t = Table("dnd5e")
    sting = {"name": "Sting", "mechanics": [{"kind": "extra", "damage": [{"amount": 7}], "prices": ["once_per"]}]}
    t.character(
        "Ansa", powers=[attack("Cut", "4"), {"name": "Mend", "healing": "12", "usage": "daily"}], traits=[sting]
    )
    bram = t.character("Bram", powers=[attack("Cut", "8")], initiative=-30)
    t.do("damage", target=bram, amount=40)
    told = story(played(t, POST))
    assert "Bram regains 12 hit points and wakes" in told
    assert "Ansa adds Sting" in told


def test_melee_goes_through_the_front_line_if_that_is_assumed():
    t = Table("dnd5e")
    t.character("Ansa", max_hp=500, powers=[attack("Cut", "20")])
    guard = {"name": "Guard", "max_hp": 60, "powers": [attack("Pike", "1")]}
    archer = {"name": "Archer", "max_hp": 10, "powers": [attack("Bow", "9", attack={"kind": "ranged"})]}
    free, lined = (story(played(t, guard, archer, assumptions={"reach": reach})) for reach in ("anyone", "front"))
    assert free.index("Archer dies") < free.index("Guard dies")
    assert lined.index("Guard dies") < lined.index("Archer dies")


def test_recharge_rolls_show_in_the_results():
    t = Table("dnd4e")
    t.character("Ansa", powers=[attack("Cut", "3"), attack("Ruin", "30", usage="encounter")])
    series = played(t, POST, runs=16, compare={"power-recharge": {"applies_to": "party"}})
    found = findings(series)
    assert spending(found.compared)["Recharge points"] > 0.9
    assert spending(found.compared)["Ruin"] > spending(found.result)["Ruin"] == 1
    assert found.compared.rounds.value < found.result.rounds.value


def test_the_action_pool_shows_in_the_results():
    t = Table("pf2e")
    t.character(
        "Ansa",
        powers=[{"name": "Spark", "count": 2, "save": {"ability": "reflex", "dc": 40}, "damage": [{"dice": "4"}]}],
    )
    series = played(t, POST, compare={"action-pool": {"applies_to": "party"}})
    assert "draws 1 action from the pool" in story(series)
    assert "It moves the number of rounds from 8.0 to 6.0" in verdicts.comparison(findings(series))


def test_a_rule_that_never_comes_into_play_changes_nothing():
    t = Table("dnd5e")
    t.character("Ansa", **FENCER)
    found = findings(played(t, {"name": "Rival", **FENCER}, runs=20, compare={"tiered-saves": {"applies_to": "party"}}))
    assert found.compared.spread == found.result.spread
    assert verdicts.comparison(found).startswith("It changes nothing")


def test_death_saves_are_not_something_that_the_party_spends():
    t = Table("dnd5e")
    t.character("Ansa", max_hp=4, powers=[JAB])
    t.character("Bram", max_hp=200, powers=[JAB, {"name": "Mend", "healing": "4", "cost": "bonus"}])
    report = findings(played(t, {**POST, "max_hp": 20, "powers": [attack("Maul", "4")]}, runs=12)).result
    assert not [what for what in spending(report) if "eath saves" in what]


def test_a_foe_attacks_a_druid_whose_beast_takes_the_damage():
    t = Table("dnd5e")
    hog = {"name": "Hog", "max_hp": 50, "level": 0, "powers": [JAB]}
    druid = t.character("Oda", "druid", level=2, features=["Wild Shape"], shapes=[hog])
    t.do("play_card", actor=druid, card="Wild Shape")
    ogre = {"name": "Ogre", "max_hp": 9, "powers": [attack("Club", "5")]}
    assert "off beast hit points" in story(played(t, ogre))
