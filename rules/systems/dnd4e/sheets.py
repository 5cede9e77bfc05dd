"""How this game writes its sheets."""

from rules.sheet_style import PROSE_LINES, Section, SheetStyle

SHEETS = SheetStyle(
    shared_fields="role surges save_bonus insubstantial",
    character_fields="power_source surge_bonus death_save_bonus",
    foe_fields="rank xp action_points",
    power_sections=[
        Section("The power", ["name", "usage", "cost", "keywords"]),
        Section("Attack and damage", ["attack__bonus", "attack__versus", "attack__kind", "damage", "half_on_miss"]),
        Section("What it says", [*PROSE_LINES, "text"]),
        Section("Uses, recharge and critical hits", ["uses", "recharge", "recharge_when", "critical_dice"], True),
        Section("Where it comes from", ["class", "level", "category", "path", "attack_ability", "item"], True),
    ],
    usages={"at-will": "At-will", "encounter": "Encounter", "daily": "Daily", "recharge": "Recharge"},
    words={"text": "Special"},
)
