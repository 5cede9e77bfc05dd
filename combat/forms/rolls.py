"""The box beside every roll: a real die, or the total as it was called out."""

from combat.forms.fields import Body, whole_number
from rules import Malformed


def read_roll(typed: str, *, is_total: bool, natural: str = "") -> Body:
    """Any numbers after the first are more dice, in order: other d20s, then damage."""
    numbers = [whole_number(each, "The roll") for each in typed.replace(",", " ").split()]
    face = {"natural": whole_number(natural, "The roll")} if natural else {}
    if not numbers:
        return face
    first, *rest = numbers
    if is_total:
        return {"total": first, **face} | ({"dice": rest} if rest else {})
    if not 1 <= first <= 20:
        raise Malformed(f"A d20 has no face {first}. If that is the total, switch the box to Total.")
    return face or ({"dice": numbers} if rest else {"natural": first})


def read_rolls_in_a_row(typed: str, *, is_total: bool, natural: str = "") -> Body:
    """For a card that makes several attacks: one number for each."""
    rolls = [read_roll(each, is_total=is_total) for each in typed.replace(",", " ").split()]
    if len(rolls) < 2:
        return read_roll(typed, is_total=is_total, natural=natural)
    return (
        {"totals": [each["total"] for each in rolls]} if is_total else {"naturals": [each["natural"] for each in rolls]}
    )
