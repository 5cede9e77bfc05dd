from fractions import Fraction

import pytest

from rules import Dice, Malformed
from rules.dice import Formula


@pytest.mark.parametrize(
    ("typed", "tidy"), [(" 2 D 6 + 3", "2d6+3"), ("d8−1", "1d8-1"), ("4+1d4+1", "1d4+5"), (7, "7")]
)
def test_dice_are_read_as_people_type_them(typed, tidy):
    assert str(Formula.parse(typed)) == tidy


@pytest.mark.parametrize("typed", ["", "2d", "d0", "2d6+", "1d6 3", "201d6", "1d1001", "1+" * 60 + "1", "fire"])
def test_what_is_not_dice_is_explained(typed):
    with pytest.raises(ValueError, match=r"(?i)dice|die"):
        Formula.parse(typed)


def test_real_dice_come_first_and_must_have_that_face():
    dice = Dice()
    dice.give([6, 1, 21])
    assert dice.roll(Formula.parse("2d6+3")).total == 10
    with pytest.raises(Malformed, match="no face 21"):
        dice.die(20)


def test_chances_are_exact():
    assert Formula.parse("2d6").chances()[7] == Fraction(1, 6)
