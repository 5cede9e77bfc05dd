"""The conditions of 4e. Their numbers are applied in `attack_modifiers`, `action_limits` and `resistances`."""

from rules.system import Condition

_ALL = (
    Condition("blinded", "Grants combat advantage and gets none; −5 to melee and ranged attacks", usually="save_ends"),
    Condition("dazed", "Grants combat advantage; one action a turn, and none on others’ turns", usually="save_ends"),
    Condition("deafened", "−10 to Perception", usually="save_ends"),
    Condition("dominated", "Grants combat advantage; its master picks its one action", usually="save_ends"),
    Condition("dying", "Makes a death save at the end of each turn", implies=("unconscious",)),
    Condition("grabbed", "Held until it escapes or the grabber cannot act", implies=("immobilized",), fleeting=True),
    Condition(
        "granting-combat-advantage",
        "Attacks against it have +2",
        usually="source_turn_end",
        aliases=("combat-advantage", "grants-combat-advantage", "ca"),
    ),
    Condition("helpless", "Grants combat advantage, and is open to a coup de grace", usually="save_ends"),
    Condition("immobilized", "Cannot move itself, except by teleport", usually="save_ends", aliases=("immobilised",)),
    Condition("insubstantial", "Takes half damage", helpful=True, usually="source_turn_end"),
    Condition("marked", "−2 to attacks that leave out the marker", usually="source_turn_end", fleeting=True),
    Condition("petrified", "Resists 20 of all damage", implies=("unconscious",)),
    Condition("prone", "−2 to attacks; grants combat advantage in melee; +2 defenses at range", fleeting=True),
    Condition("removed-from-play", "Takes no actions, and cannot be attacked", usually="save_ends"),
    Condition("restrained", "Grants combat advantage; −2 to attacks; cannot move or be moved", usually="save_ends"),
    Condition("slowed", "Speed 2", usually="save_ends"),
    Condition("stunned", "Grants combat advantage, and takes no actions", usually="save_ends"),
    Condition("surprised", "Grants combat advantage, and takes no actions in the surprise round", fleeting=True),
    Condition("unconscious", "−5 to all defenses, and takes no actions", implies=("helpless", "prone")),
    Condition("weakened", "Its attacks deal half damage", usually="save_ends"),
)
CONDITIONS = {condition.id: condition for condition in _ALL}

CANNOT_ACT = ("unconscious", "stunned", "surprised", "removed-from-play")
HAS_ONE_ACTION = ("dominated", "dazed")
CANNOT_FLANK = (*CANNOT_ACT, *HAS_ONE_ACTION)
CANNOT_MOVE = ("restrained", "grabbed", "immobilized")
GRANTS_ADVANTAGE = (
    *HAS_ONE_ACTION,
    "helpless",
    "stunned",
    "surprised",
    "blinded",
    "restrained",
    "granting-combat-advantage",
)
