"""How this game writes its sheets."""

from rules.sheet_style import PROSE_LINES, Section, SheetStyle

SHEETS = SheetStyle(
    shared_fields="skills__perception regeneration_stopped_by fast_healing shield_bonus shield_hardness "
    "spell_attack spell_dc spell_modifier spell_slots focus_points",
    character_fields="",
    foe_fields="adjustment",
    power_sections=[
        Section("What it is", ["name", "cost", "count", "usage", "uses", "keywords", "text"]),
        Section(
            "Attack or saving throw, damage and healing",
            ["attack__bonus", "attack__kind", "save__ability", "save__dc", "save__on_success", "damage", "healing"],
        ),
        Section("Spell", ["slot", "duration"], folded=True),
        Section("Range, trigger and effects", PROSE_LINES, folded=True),
        Section(
            "Recharge and the rest",
            ["recharge", "recharge_when", "critical_dice", "save__critical_success", "save__critical_failure"],
            folded=True,
        ),
    ],
    usages={"at-will": "At will", "encounter": "Per encounter", "daily": "Per day", "recharge": "Recharge"},
    words={
        "power": "Strike, action or spell",
        "powers": "Strikes, actions and spells",
        "ancestry": "Ancestry",
        "vulnerabilities": "Weaknesses",
        "keywords": "Traits",
        "usage": "Frequency",
        "slot": "Spell rank",
    },
    hints={
        "resistances": "As in fire 5, physical except silver or magical 10.",
        "vulnerabilities": "As in cold iron 5, area 5.",
        "spell_slots": "From the first rank up: 4, 3, 2.",
        "immunities": "As in fire, mental, paralyzed, critical hits.",
        "keywords": "With commas, as in agile, deadly d8, fatal d12, incapacitation.",
    },
)
