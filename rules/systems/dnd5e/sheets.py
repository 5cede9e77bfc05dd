"""How this game writes its sheets."""

from rules.sheet_style import PROSE_LINES, Section, SheetStyle

SHEETS = SheetStyle(
    shared_fields="attacks proficient_saves regeneration_stopped_by "
    "spell_attack spell_dc spell_modifier spell_slots pact_slots",
    character_fields="hit_dice class_levels",
    foe_fields="xp hp_dice legendary_actions legendary_resistances",
    power_sections=[
        Section("What it is", ["name", "cost", "usage", "uses", "keywords", "text"]),
        Section(
            "Attack or saving throw, damage and healing",
            ["attack__bonus", "attack__kind", "save__ability", "save__dc", "save__on_success", "damage", "healing"],
        ),
        Section("Spell", ["slot", "duration", "components"], folded=True),
        Section("Range, trigger and effects", PROSE_LINES, folded=True),
        Section("Recharge and the rest", ["recharge", "recharge_when", "count", "critical_dice"], folded=True),
    ],
    usages={"at-will": "At will", "encounter": "Per short rest", "daily": "Per long rest", "recharge": "Recharge"},
    words={"power": "action or spell", "powers": "Actions and spells", "creature_level": "Challenge rating"},
    hints={
        "resistances": "As in fire, cold.",
        "vulnerabilities": "As in fire, cold.",
        "keywords": "With commas, as in weapon, thrown, concentration.",
    },
    resistances_have_amounts=False,
)
