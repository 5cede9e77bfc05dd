"""Who is living, undead or neither, which decides what vitality, void and spirit do to them."""

from rules.mechanics.by_name import listings
from rules.sheet import Sheet

_UNDEAD_ANCESTRIES = ("skeleton", "dhampir")
_VOID_HEALING = {"void healing", "negative healing", "basic undead benefits", *_UNDEAD_ANCESTRIES}


def has_void_healing(sheet: Sheet) -> bool:
    """The undead have it, and a few of the living."""
    if "undead" in sheet.creature_type.lower() or any(each in sheet.ancestry.lower() for each in _UNDEAD_ANCESTRIES):
        return True
    return any(name.lower() in _VOID_HEALING for name, _ in listings(sheet))


def is_construct(sheet: Sheet) -> bool:
    """An automaton or a poppet with a class has the trait, but lives."""
    return "construct" in sheet.creature_type.lower() and not sheet.class_name


def why_unharmed(sheet: Sheet, damage_type: str) -> str | None:
    """Stat blocks leave these out of their immunities."""
    if damage_type == "vitality" and not has_void_healing(sheet):
        return "Vitality harms only the undead"
    if damage_type == "void" and (has_void_healing(sheet) or is_construct(sheet)):
        return "Void harms only the living"
    if damage_type == "spirit" and is_construct(sheet):
        return "A construct has no spirit"
    return None
