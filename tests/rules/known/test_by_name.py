import pytest

from rules import Sheet
from rules.engine.catalogue import systems
from rules.mechanics.feature_report import feature_report
from rules.mechanics.known_files import read_entry
from tests.rules.mechanics.building import block, duel, play, trait, wounds
from tests.rules.table import Table

AS_A_POWER = {"name": "Second Wind", "usage": "encounter", "cost": "bonus"}


@pytest.mark.parametrize(
    ("sheet", "healed"),
    [
        ({"features": ["Second Wind"]}, 6),
        ({"features": ["second wind [5e]"]}, 6),
        ({"features": ["Second Wind"], "powers": [AS_A_POWER], "traits": [{"name": "Second Wind"}]}, 6),
        ({"features": ["Second Wind"], "class_levels": {"fighter": 2, "rogue": 3}}, 3),
        ({"features": ["Second Wind"], "cls": "Rogue (Thief) 4 / Fighter 1"}, 2),
    ],
)
def test_a_name_is_enough_and_counts_once_at_its_class_level(sheet, healed):
    t = Table("dnd5e")
    hero, _ = duel(t, {"level": 5, **sheet})
    t.do("damage", target=hero, amount=20)
    play(t, hero, "Second Wind")
    assert wounds(t, hero) == 20 - healed
    t.next(2)
    t.refused("play_card", actor=hero, card="Second Wind")


def test_the_report_tells_the_applied_from_the_unknown():
    taught = trait("Lucky Boots", block("modifier", to=["speed"], amount=5))
    features = ["Rage", "Fighting Style: Archery", "Lucky Boots", "Knitting"]
    sheet = Sheet.model_validate({"name": "A", "max_hp": 9, "class": "any", "features": features, "traits": [taught]})
    report = feature_report(systems()["dnd5e"], "", sheet)
    assert [each.name for each in report.known] == ["Rage", "Archery"]
    assert (report.read, report.unknown) == (["Lucky Boots"], ["Knitting"])


def test_a_fault_in_a_file_names_its_entry():
    with pytest.raises(ValueError, match=r"own\.yaml, Roar: .*level_of_doom"):
        read_entry(
            "own.yaml", "traits", {"name": "Roar", "mechanics": [block("modifier", to=["ac"], amount="level_of_doom")]}
        )
