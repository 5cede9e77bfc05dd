"""The game's words."""

from rules.game import Game
from rules.state import Creature
from rules.system import ActionKind, Condition

_SKILLS_BY_ABILITY = {
    "str": ("athletics",),
    "dex": ("acrobatics", "sleight of hand", "stealth"),
    "int": ("arcana", "history", "investigation", "nature", "religion"),
    "wis": ("animal handling", "insight", "medicine", "perception", "survival"),
    "cha": ("deception", "intimidation", "performance", "persuasion"),
}
SKILLS = {skill: ability for ability, skills in _SKILLS_BY_ABILITY.items() for skill in skills}

DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)

SITUATIONS = {
    "advantage": "Advantage",
    "disadvantage": "Disadvantage",
    "ally-near": "Ally beside the target",
    "cover": "Half cover",
    "three-quarters-cover": "Three-quarters cover",
    "point-blank": "Shooting within 5 ft",
    "at-reach": "Melee beyond 5 ft",
    "magical": "Magic weapon",
}

ACTIONS = (
    ActionKind("action", "Action"),
    ActionKind("bonus", "Bonus action"),
    ActionKind("reaction", "Reaction", usable="any_turn"),
    ActionKind("movement", "Movement", budget=0, is_distance=True),
    ActionKind("legendary", "Legendary action", budget=0, usable="any_turn"),
    ActionKind("lair", "Lair action", budget=0, usable="any_turn"),
)

_DEFENSELESS = "Fails Strength and Dexterity saves, and is attacked with advantage"

CONDITIONS = (
    Condition("blinded", "Attacks with disadvantage, is attacked with advantage, and fails checks that need sight"),
    Condition("charmed", "Cannot attack or harm the charmer, who has advantage on social checks"),
    Condition(
        "concentrating", "Damage forces a Constitution save to keep the spell", helpful=True, usually="long_rest"
    ),
    Condition("deafened", "Fails checks that need hearing"),
    Condition("exhaustion", "Levels add up, and the sixth kills", valued=True, aliases=("exhausted",)),
    Condition("frightened", "Disadvantage on attacks and checks while the source is in sight, and cannot approach it"),
    Condition("grappled", "Speed 0. Ends if the grappler is incapacitated or out of reach", fleeting=True),
    Condition("incapacitated", "No actions or reactions. Ends concentration"),
    Condition("invisible", "Attacks with advantage, and is attacked with disadvantage", helpful=True),
    Condition(
        "paralyzed",
        f"Cannot act, move or speak. {_DEFENSELESS}. Hits from within 5 ft are critical",
        implies=("incapacitated",),
        usually="save_ends",
        aliases=("paralysed",),
    ),
    Condition("petrified", f"Cannot act or move. {_DEFENSELESS}. Resists all damage", implies=("incapacitated",)),
    Condition("poisoned", "Disadvantage on attacks and checks"),
    Condition(
        "prone",
        "Crawls, and attacks with disadvantage. Is attacked with advantage from within 5 ft, otherwise disadvantage",
        fleeting=True,
    ),
    Condition("restrained", "Speed 0. Disadvantage on attacks and Dexterity saves. Is attacked with advantage"),
    Condition("stunned", f"Cannot act. {_DEFENSELESS}", implies=("incapacitated",), usually="target_turn_end"),
    Condition("surprised", "2014: loses its first turn. 2024: disadvantage on initiative", usually="encounter_end"),
    Condition(
        "unconscious",
        f"Cannot act or move, and drops what it holds. {_DEFENSELESS}. Hits from within 5 ft are critical",
        implies=("incapacitated", "prone"),
    ),
)


def is_2024(game: Game) -> bool:
    return game.rulebook.edition == "2024"


def proficiency(creature: Creature) -> int:
    return 2 + (max(1, int(creature.sheet.level)) - 1) // 4
