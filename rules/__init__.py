"""The three games and their optional rules, in plain Python. The names in `__all__` last from release to release."""

from rules.dice import Dice
from rules.engine.applying import Outcome, apply
from rules.engine.catalogue import optional_rules, rulebook_for
from rules.errors import Malformed, NotYours, Objection, Refusal, RulesError, Stale, Unknown
from rules.optional_rule import OptionalRule, RuleSetting
from rules.rulebook import Rulebook
from rules.sheet import Power, Sheet
from rules.state import new_table
from rules.view.public_table import public_table
from rules.view.scene import Scene
from rules.viewer import GM, ONLOOKER, Viewer

__all__ = [
    "GM",
    "ONLOOKER",
    "Dice",
    "Malformed",
    "NotYours",
    "Objection",
    "OptionalRule",
    "Outcome",
    "Power",
    "Refusal",
    "RuleSetting",
    "Rulebook",
    "RulesError",
    "Scene",
    "Sheet",
    "Stale",
    "Unknown",
    "Viewer",
    "apply",
    "new_table",
    "optional_rules",
    "public_table",
    "rulebook_for",
]
