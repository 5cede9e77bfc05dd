import pytest

HOLD = {"name": "Hold", "slot": 2, "keywords": ["concentration"], "save": {"ability": "wis", "dc": 15}}


@pytest.fixture
def holding(t):
    mage, orc = t.character("Mage", max_hp=100, powers=[HOLD], saves={"con": 2}), t.foe("Orc")
    t.do("saving_throw", actor=mage, target=orc, power="Hold", condition="restrained", dice=[2])
    assert t[orc]["conditions"] == {"restrained": 1}
    return mage, orc


def test_each_wound_asks_and_a_failure_ends_the_spell(t, holding):
    mage, orc = holding
    t.do("temp_hp", target=mage, amount=50)
    for amount in (3, 31, 70):
        t.do("damage", target=mage, amount=amount)
    first, second, _ = prompts = t.prompts("concentration")
    assert [prompt["dc"] for prompt in prompts] == [10, 15, 35]
    assert t.do("answer", prompt=first["id"], dice=[8])["success"]
    assert not t.do("answer", prompt=second["id"], dice=[12])["success"]
    assert (t[orc]["conditions"], t[mage]["conditions"], t.prompts("concentration")) == ({}, {}, [])


@pytest.mark.parametrize(
    "command",
    [
        {"type": "add_effect", "condition": "stunned"},
        {"type": "damage", "amount": 100},
        {"type": "cast", "spell": "Fog", "concentration": True},
    ],
)
def test_what_ends_it_without_a_save(t, holding, command):
    mage, orc = holding
    t.do(**command, **{"actor" if command["type"] == "cast" else "target": mage})
    assert t[orc]["conditions"] == {}


def test_a_sustained_effect_lasts_as_long_as_concentration(t):
    a, b = t.character("A"), t.character("B")
    t.begin(a, b)
    t.do("add_effect", target=b, source=a, name="Bless", until="sustained")
    t.next(6)
    assert [effect["name"] for effect in t[b]["effects"]] == ["Bless"]
    t.do(by=a, **t.offer(a, "Stop concentrating").command)
    assert t[b]["effects"] == []


def test_the_dc_stops_at_30_in_2024(revised):
    a = revised.character("A", max_hp=100)
    revised.do("cast", actor=a, spell="Fog", concentration=True)
    revised.do("damage", target=a, amount=70)
    assert revised.prompts("concentration")[0]["dc"] == 30
