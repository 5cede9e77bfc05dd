import pytest

from combat.panels.improvised_action.pasting import read_pasted

BOOK = """Gutter Feint\tRogue Attack 3
You kick muck into your foe's eyes, an encounter it will not forget.
Encounter ✦ Martial, Weapon
Minor Action      Melee weapon
Target: One creature
Attack: Dexterity vs. Will
Hit: 2[W] + Dexterity modifier dam-
age, and you slide the
target 1 square.
Miss: Half damage.
Published in Alley Tales, page 3."""
UNWRAPPED = BOOK.replace("-\n", "").rpartition("\n")[0]


@pytest.mark.parametrize(
    "pasted",
    [
        BOOK,
        BOOK.replace("\n", "\r\n"),
        BOOK.replace("\n", "\n\n").replace("-\n\n", ""),
        BOOK.replace("Gutter Feint\tRogue Attack 3", "Rogue Attack 3\nGutter Feint"),
        BOOK.replace("Gutter Feint\tRogue Attack 3", "Rogue Attack 3Gutter Feint"),
        BOOK.replace("Hit:", "**Hit:**").replace("Attack:", "ATTACK:").replace("✦", "*"),
        UNWRAPPED.replace("\t", " ").replace("\n", " "),
        " ".join(UNWRAPPED.split()),
    ],
    ids=range(8),
)
def test_every_way_of_printing_a_power_reads_the_same(pasted):
    assert read_pasted(pasted) == {
        "name": "Gutter Feint",
        "class_name": "Rogue",
        "category": "attack",
        "level": 3,
        "usage": "encounter",
        "keywords": ["martial", "weapon"],
        "cost": "minor",
        "kind": "melee",
        "versus": "will",
        "attack_ability": "dex",
        "hit": "2[W] + Dexterity modifier damage, and you slide the target 1 square.",
        "miss": "Half damage.",
        "effect": "",
        "notes": "Range: Melee weapon\nTarget: One creature",
    }


def test_a_paragon_path_and_a_daily_power_are_recognised():
    fields = read_pasted(BOOK.replace("Rogue Attack 3", "Alley King Attack 20").replace("Encounter ✦", "Daily ✦"))
    assert (fields["path"], fields["level"], fields["usage"]) == ("Alley King", 20, "daily")


def test_a_second_attack_never_joins_the_hit_line():
    fields = read_pasted(f"{UNWRAPPED}\nSecondary Attack: Dexterity vs. AC\nHit: 1[W] damage.")
    assert fields["hit"].endswith("1 square.")
    assert fields["effect"] == "Secondary Attack: Dexterity vs. AC\nHit: 1[W] damage."
