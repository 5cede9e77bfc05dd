import pytest

from tests.rules.mechanics.building import duel, play, wounds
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
