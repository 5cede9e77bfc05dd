"""Pathfinder's names for things."""

from rules.system import Condition

SAVES = {"fortitude": "Fortitude", "reflex": "Reflex", "will": "Will"}

SKILL_ABILITIES = {
    "acrobatics": "dex",
    "arcana": "int",
    "athletics": "str",
    "crafting": "int",
    "deception": "cha",
    "diplomacy": "cha",
    "intimidation": "cha",
    "lore": "int",
    "medicine": "wis",
    "nature": "wis",
    "occultism": "int",
    "perception": "wis",
    "performance": "cha",
    "religion": "wis",
    "society": "int",
    "stealth": "dex",
    "survival": "wis",
    "thievery": "dex",
}

PHYSICAL = ("bludgeoning", "piercing", "slashing")
ENERGY = ("acid", "cold", "electricity", "fire", "force", "sonic", "vitality", "void")
DAMAGE_TYPES = (*PHYSICAL, *ENERGY, "bleed", "mental", "poison", "precision", "spirit")
OTHER_TYPE_NAMES = {"b": "bludgeoning", "p": "piercing", "s": "slashing", "positive": "vitality", "negative": "void"}

SITUATIONS = {
    "flanking": "Flanking",
    "lesser-cover": "Lesser cover",
    "cover": "Cover",
    "greater-cover": "Greater cover",
    "agile": "Agile",
    "nonlethal": "Nonlethal",
    "magical": "Magical",
    "area": "Area",
}

_CONDITIONS = (
    Condition("blinded", "All terrain is difficult; -4 Perception; targeting needs a flat check, DC 11"),
    Condition("clumsy", "Penalty to AC, Reflex, and attacks and skills that use Dexterity", valued=True),
    Condition("concealed", "Targeting it needs a flat check, DC 5", helpful=True, fleeting=True),
    Condition("confused", "Attacks at random; no reactions, Delay or Ready", ("off-guard",), fleeting=True),
    Condition("controlled", "Another creature chooses its actions"),
    Condition("dazzled", "Targeting anything needs a flat check, DC 5", fleeting=True),
    Condition("deafened", "-2 to initiative; auditory actions need a flat check, DC 5"),
    Condition("doomed", "Dies at a dying value that much lower; drops by 1 each night", valued=True),
    Condition("drained", "Penalty to Fortitude; loses its level in hit points per point", valued=True),
    Condition("dying", "Makes a recovery check each turn, and dies at 4", ("unconscious",), valued=True),
    Condition("encumbered", "Clumsy 1, and slower", ("clumsy",)),
    Condition("enfeebled", "Penalty to attacks, damage and skills that use Strength", valued=True),
    Condition("fascinated", "-2 to Perception and skills; concentrates only on the subject", fleeting=True),
    Condition("fatigued", "-1 to AC and saves, until a night’s rest"),
    Condition("fleeing", "Spends every action on getting away; no Delay or Ready", fleeting=True),
    Condition("frightened", "Penalty to all checks and DCs; drops by 1 as its turn ends", valued=True, fleeting=True),
    Condition("grabbed", "Manipulate actions need a flat check, DC 5", ("off-guard", "immobilized"), fleeting=True),
    Condition(
        "hidden", "Targeting it needs a flat check, DC 11; its targets are off-guard", helpful=True, fleeting=True
    ),
    Condition("immobilized", "No move actions", fleeting=True),
    Condition("invisible", "Undetected by sight", ("undetected",), helpful=True),
    Condition(
        "off-guard", "-2 to AC", usually="source_turn_start", fleeting=True, aliases=("flat-footed", "flatfooted")
    ),
    Condition("paralyzed", "Only actions of the mind", ("off-guard",), aliases=("paralysed",)),
    Condition("petrified", "Cannot act or sense; AC 9 and Hardness 8"),
    Condition("prone", "-2 to attacks; can move only to Crawl or Stand", ("off-guard",), fleeting=True),
    Condition("quickened", "One more action each turn", helpful=True, fleeting=True, aliases=("hasted",)),
    Condition("restrained", "No attack or manipulate action but Escape", ("off-guard", "immobilized"), fleeting=True),
    Condition("sickened", "Penalty to all checks and DCs; cannot eat or drink; can retch to lower it", valued=True),
    Condition("slowed", "Regains that many fewer actions", valued=True, usually="target_turn_end", fleeting=True),
    Condition("stunned", "Cannot act until it has lost that many actions", valued=True, fleeting=True),
    Condition("stupefied", "Penalty to Will, spells and mental skills; casting needs a flat check", valued=True),
    Condition(
        "unconscious",
        "Cannot act; -4 to AC, Perception and Reflex",
        ("blinded", "off-guard", "prone"),
        fleeting=True,
    ),
    Condition("undetected", "Attackers guess its square, then make a flat check, DC 11", helpful=True, fleeting=True),
    Condition("wounded", "Added to dying when it next drops", valued=True),
)
CONDITIONS = {condition.id: condition for condition in _CONDITIONS}
