import pytest

from tests.rules.mechanics.building import duel
from tests.rules.table import Table


@pytest.mark.parametrize(
    ("system", "ends"), [("dnd4e", "next extended rest"), ("dnd5e", "next long rest"), ("pf2e", "next night’s rest")]
)
def test_an_effect_names_the_rest_that_ends_it_as_its_game_does(system, ends):
    t = Table(system)
    ansa, _ = duel(t)
    t.do("add_effect", target=ansa, name="Weary", until="long_rest")
    assert [each.ends for each in t.picture().creatures[ansa].effects] == [ends]
