"""The parts that every Pathfinder format has, once its own layout is peeled off."""

import re
from collections.abc import Iterable

from campaign.characters.importers.building import Fields

SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}
SKILLS = {
    "athletics": "str",
    **dict.fromkeys(["acrobatics", "stealth", "thievery"], "dex"),
    **dict.fromkeys(["arcana", "crafting", "occultism", "society"], "int"),
    **dict.fromkeys(["perception", "medicine", "nature", "religion", "survival"], "wis"),
    **dict.fromkeys(["deception", "diplomacy", "intimidation", "performance"], "cha"),
}
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_NOT_A_TYPE = ("amphibious", "aquatic", "chaotic", "evil", "good", "lawful", "holy", "unholy", "mindless")


def creature_type(traits: Iterable[str]) -> str:
    return ", ".join(trait for trait in traits if trait not in _NOT_A_TYPE)


def damage_kind(name: str) -> str:
    return name.replace("-", " ").removesuffix(" damage")


def susceptibility(
    kind: str, amount: int, exceptions: Iterable[str] = (), doubled: Iterable[str] = ()
) -> dict[str, int]:
    """A resistance or weakness. Of `doubled`, only “non-magical” can be told from the damage."""
    kinds, but = [damage_kind(kind)], [damage_kind(each) for each in exceptions]
    if kinds == ["physical"] and any(each in _PHYSICAL for each in but):
        kinds = [each for each in _PHYSICAL if each not in but]
        but = [each for each in but if each not in _PHYSICAL]
    amounts = {" except ".join(filter(None, [each, " or ".join(but)])): amount for each in kinds}
    if "non-magical" in doubled:
        amounts |= {f"{each} except {' or '.join([*but, 'magical'])}": 2 * amount for each in kinds}
    return amounts


def healing(details: str) -> Fields:
    """From what follows the hit points."""
    fast = re.search(r"fast healing (\d{1,3})", details)
    regeneration = re.search(r"regeneration (\d{1,3})(?: \(deactivated by ([^)]*)\))?", details)
    stopped_by = re.split(r",? or |,? and |, ", regeneration[2]) if regeneration and regeneration[2] else []
    return {
        "fast_healing": fast and int(fast[1]),
        "regeneration": regeneration and int(regeneration[1]),
        "regeneration_stopped_by": stopped_by,
    }


def cooldown(text: str) -> Fields:
    wait = re.search(r"again for (\d+d\d+ rounds)", text)
    return {"usage": "recharge", "recharge_when": f"after {wait[1]}"} if wait else {}


def spell_cost(time: str) -> Fields:
    """A range such as “1 to 3” counts as its lowest. A spell that takes minutes costs no action."""
    if re.fullmatch(r"[123]( (to|or) [23])?", time):
        return {"cost": "action", "count": int(time[0])}
    return {"cost": time if time in ("reaction", "free") else "none"}


def trained(level: int, proficiency: int | None) -> int:
    """`proficiency` is 2 for trained, up to 8 for legendary."""
    return level + proficiency if proficiency else 0
