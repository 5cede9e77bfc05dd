import pytest

from rules.core.party.experience import experience_of
from rules.state import Defeat

FOURTH, FIFTH, REVISED, PATHFINDER = (
    experience_of(*game) for game in [("dnd4e",), ("dnd5e",), ("dnd5e", "2024"), ("pf2e",)]
)


def foe(level, rank="standard", xp=None):
    return Defeat(creature="c", name="Foe", level=level, rank=rank, xp=xp)


@pytest.mark.parametrize(
    ("game", "creature", "xp"),
    [
        (FOURTH, foe(2, "minion"), 31),
        (FOURTH, foe(6, "minion"), 63),
        (FOURTH, foe(11, "elite"), 1200),
        (FOURTH, foe(30, "solo"), 95000),
        (FOURTH, foe(41), 126000),
        (FOURTH, foe(5, xp=0), 0),
        (FIFTH, foe(0), 10),
        (FIFTH, foe(0.125), 25),
        (FIFTH, foe(17), 18000),
        (FIFTH, foe(35), 155000),
        (PATHFINDER, foe(0), 0),
        (PATHFINDER, foe(1), 10),
        (PATHFINDER, foe(9), 160),
        (PATHFINDER, foe(11), 320),
    ],
)
def test_what_a_foe_is_worth_to_a_level_5_party(game, creature, xp):
    assert game.worth(creature, [5] * 4) == xp


@pytest.mark.parametrize(
    ("game", "foes", "party", "label"),
    [
        (FOURTH, [foe(2)] * 5, [5] * 5, "Trivial"),
        (FOURTH, [foe(3)] * 5, [5] * 5, "Easy"),
        (FOURTH, [foe(6)] * 5, [5] * 5, "Standard"),
        (FOURTH, [foe(9, "solo")], [5] * 5, "Hard"),
        (FOURTH, [foe(10, "solo")], [5] * 5, "Extreme"),
        (FOURTH, [foe(1)] * 3, [1] * 5, "Easy"),
        (FOURTH, [foe(1), foe(9)], [1, 9], "Standard"),
        (FIFTH, [], [1] * 6, "Trivial"),
        (FIFTH, [foe(1)], [1] * 4, "Medium"),
        (FIFTH, [foe(0.25)] * 4, [1] * 4, "Deadly"),
        (FIFTH, [foe(1), *[foe(0.5)] * 3], [3, 3, 3, 2], "Hard"),
        (FIFTH, [foe(10)], [1] * 4, "Beyond deadly"),
        (REVISED, [foe(0.25)] * 4, [1] * 4, "Low"),
        (REVISED, [foe(0.25)] * 5, [1] * 4, "Moderate"),
        (REVISED, [foe(2)], [1] * 4, "Beyond high"),
        (PATHFINDER, [foe(3)], [3] * 4, "Trivial"),
        (PATHFINDER, [foe(3)] * 2, [2, 3, 3, 4], "Moderate"),
        (PATHFINDER, [foe(6)], [3] * 6, "Moderate"),
        (PATHFINDER, [foe(7)], [3] * 4, "Extreme"),
        (PATHFINDER, [foe(8)], [3] * 4, "Beyond extreme"),
    ],
)
def test_difficulty(game, foes, party, label):
    assert game.difficulty(foes, party).band.label == label


@pytest.mark.parametrize(
    ("foes", "party", "counted"), [(1, 6, 100), (1, 2, 300), (2, 4, 600), (7, 5, 3500), (15, 1, 15000)]
)
def test_the_2014_rules_count_a_crowd_for_extra(foes, party, counted):
    difficulty = FIFTH.difficulty([foe(1)] * foes, [3] * party)
    assert (difficulty.xp, difficulty.counted) == (200 * foes, counted)


@pytest.mark.parametrize(("game", "each"), [(FOURTH, 90), (FIFTH, 420), (PATHFINDER, 96)])
def test_each_characters_award(game, each):
    assert game.award([foe(3)] * 3, [3] * 5) == each
    assert game.award([foe(3)], []) == 0


@pytest.mark.parametrize(
    ("game", "level", "began", "ends"),
    [
        (FOURTH, 2, 1000, 2250),
        (FOURTH, 30, 1_000_000, None),
        (FIFTH, 1, 0, 300),
        (FIFTH, 3, 900, 2700),
        (PATHFINDER, 4, 0, 1000),
        (PATHFINDER, 20, 0, None),
    ],
)
def test_where_a_level_begins_and_ends(game, level, began, ends):
    assert (game.began_at(level), game.next_level_at(level)) == (began, ends)


@pytest.mark.parametrize(("edition", "label"), [("remaster", "Low"), ("legacy", "Moderate")])
def test_the_remasters_low_budget_changes_by_20_for_each_character(edition, label):
    assert experience_of("pf2e", edition).difficulty([foe(5)] * 2, [5] * 5).band.label == label


@pytest.mark.parametrize("game", [FOURTH, FIFTH, REVISED, PATHFINDER])
def test_an_unrated_foe_is_left_out_of_the_gauge_unless_it_has_xp(game):
    stranger, party = foe(1).model_copy(update={"unrated": True}), [2, 2, 2, 2]
    alone, joined = game.difficulty([foe(2)], party), game.difficulty([foe(2), stranger], party)
    assert (joined.counted, game.award([stranger], party)) == (alone.counted, 0)
    assert joined.remarks[0].startswith("Not counted: 1 foe with no ")
    assert game.difficulty([stranger.model_copy(update={"xp": 50})], party).xp == 50
