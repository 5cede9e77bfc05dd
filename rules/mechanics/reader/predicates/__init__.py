"""What a clause says of its subject. Importing a module adds its patterns, and the first pattern that fits is used."""

from rules.mechanics.reader.predicates import conditions, damage, healing, modifiers, unenforced

__all__ = ["conditions", "damage", "healing", "modifiers", "unenforced"]
