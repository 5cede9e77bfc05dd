"""4e's names for things."""

SKILLS = {
    "acrobatics": "dex",
    "arcana": "int",
    "athletics": "str",
    "bluff": "cha",
    "diplomacy": "cha",
    "dungeoneering": "wis",
    "endurance": "con",
    "heal": "wis",
    "history": "int",
    "insight": "wis",
    "intimidate": "cha",
    "nature": "wis",
    "perception": "wis",
    "religion": "int",
    "stealth": "dex",
    "streetwise": "cha",
    "thievery": "dex",
}

DAMAGE_TYPES = ("acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder")
