"""A sheet in the words and order of a printed stat block."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from campaign.characters.sheets.fields import HitDiceField, SlotsField, write_damage, write_speeds
from campaign.characters.sheets.forms import speed_unit
from campaign.characters.sheets.words import costs_of, usages_of, words_of
from campaign.models import Campaign
from campaign.web.typed_fields import PairsField, write_number
from rules import Power, Sheet
from rules.core.saves.saving_throws import is_spell
from rules.engine.catalogue import systems
from rules.mechanics.feature_report import FeatureReport, feature_report
from rules.mechanics.outcomes.rolls import attack_bonus, save_dc
from rules.sheet import ABILITIES, Shape, Trait

Lines = list[tuple[str, str]]

_SPEED_SUFFIX = {"squares": "", "feet": " ft", "metres": " m"}
_COUNTED = (
    "regeneration",
    "fast_healing",
    "surge_bonus",
    "save_bonus",
    "death_save_bonus",
    "action_points",
    "legendary_actions",
    "legendary_resistances",
    "pact_slots",
    "focus_points",
    "shield_hardness",
    "xp",
)


@dataclass(frozen=True)
class PowerCard:
    name: str
    usage: str
    when: str
    """As in “Encounter · Standard action”."""
    summary: str
    """As in “+7 vs AC · 1d8+4”."""
    lines: Lines
    text: str


@dataclass(frozen=True)
class StatBlock:
    name: str
    subtitle: str
    numbers: Lines
    abilities: Lines
    lines: Lines
    traits: list[Trait]
    powers: list[PowerCard]
    powers_title: str
    power_word: str
    features: list[str]
    applied: FeatureReport
    notes: str


def _joined(separator: str, *parts: object) -> str:
    return separator.join(str(part) for part in parts if part)


def _filled(lines: Iterable[tuple[str, object]]) -> Lines:
    return [(label, str(value)) for label, value in lines if value]


def _bonuses(bonuses: Mapping[str, int], labels: Mapping[str, str]) -> str:
    names = [name for name in dict.fromkeys([*labels, *sorted(bonuses)]) if name in bonuses]
    return ", ".join(f"{labels.get(name, name.capitalize())} {bonuses[name]:+}" for name in names)


def _count(sheet: Sheet, name: str) -> str:
    return format(count, "+" if name.endswith("bonus") else ",") if (count := getattr(sheet, name)) else ""


def level_in_words(sheet: Sheet, system: str, *, is_character: bool) -> str:
    word = "Level" if is_character else systems()[system].foe_level_word
    return "Unrated" if sheet.unrated else f"{word} {write_number(sheet.level)}"


def subtitle_of(sheet: Sheet, system: str, *, is_character: bool) -> str:
    level = level_in_words(sheet, system, is_character=is_character)
    if is_character:
        return _joined(" ", level, sheet.ancestry, sheet.class_name)
    rank = "" if sheet.rank == "standard" else sheet.rank
    standing = _joined(" ", level, sheet.adjustment, rank, sheet.role.lower())
    return _joined(" · ", standing, _joined(" ", sheet.size, sheet.creature_type).capitalize())


def numbers_of(sheet: Sheet, system: str) -> Lines:
    defenses = [(label, str(sheet.defenses.get(name, 10))) for name, label in systems()[system].defenses.items()]
    return [("Hit points", str(sheet.max_hp)), *defenses, ("Initiative", f"{sheet.initiative:+}")]


def shape_line(shape: Shape, campaign: Campaign) -> str:
    unit = speed_unit(campaign)
    numbers = f"CR {write_number(shape.level)}", f"{shape.max_hp} HP", f"AC {shape.defenses.get('ac', 10)}"
    attacks = ", ".join(power.name for power in shape.powers if power.attack)
    return _joined(" · ", *numbers, write_speeds(shape.speeds, unit, _SPEED_SUFFIX[unit]), attacks)


def stat_block(sheet: Sheet, campaign: Campaign, *, is_character: bool) -> StatBlock:
    system, words, unit = campaign.system, words_of(campaign.system), speed_unit(campaign)
    spell_attack = f"attack {sheet.spell_attack:+}" if sheet.spell_attack else ""
    lines = [
        ("Speed", write_speeds(sheet.speeds, unit, _SPEED_SUFFIX[unit])),
        (words["surges"], sheet.surges),
        ("Saving throws", _bonuses(sheet.saves, systems()[system].saves)),
        ("Skills", _bonuses(sheet.skills, {})),
        ("Resistances", _joined(", ", PairsField().write(sheet.resistances), sheet.insubstantial and "insubstantial")),
        (words.get("vulnerabilities", "Vulnerabilities"), PairsField().write(sheet.vulnerabilities)),
        ("Immunities", ", ".join(sheet.immunities)),
        (words["attacks"], sheet.attacks > 1 and sheet.attacks),
        ("Class levels", PairsField().write({**sheet.class_levels}).title()),
        ("Hit dice", sheet.hp_dice or HitDiceField().write(sheet.hit_dice)),
        ("Spells", _joined(", ", sheet.spell_dc and f"DC {sheet.spell_dc}", spell_attack)),
        ("Beast shapes", ", ".join(shape.name for shape in sheet.shapes)),
        ("Spell slots", SlotsField().write(sheet.spell_slots)),
        *((words.get(name, name.replace("_", " ").capitalize()), _count(sheet, name)) for name in _COUNTED),
        (words["shield_bonus"], sheet.shield_hardness and f"{sheet.shield_bonus:+}"),
        ("Regeneration stopped by", ", ".join(sheet.regeneration_stopped_by)),
    ]
    return StatBlock(
        name=sheet.name,
        subtitle=subtitle_of(sheet, system, is_character=is_character),
        numbers=numbers_of(sheet, system),
        abilities=[(name.title(), f"{sheet.abilities[name]:+}") for name in ABILITIES if name in sheet.abilities],
        lines=_filled(lines),
        traits=sheet.traits,
        powers=[power_card(power, system, sheet) for power in sheet.powers],
        powers_title=words["powers"],
        power_word=words["power"],
        features=sheet.features,
        applied=feature_report(systems()[system], campaign.edition, sheet),
        notes=sheet.notes,
    )


def power_card(power: Power, system: str, owner: Sheet | None = None, *, in_library: bool = False) -> PowerCard:
    game, words = systems()[system], words_of(system)
    usage = usages_of(system)[power.usage]
    if power.recharge:
        usage = "Recharge 6" if power.recharge == 6 else f"Recharge {power.recharge}–6"
    usage = _joined(" ", usage, power.recharge_when, power.uses > 1 and f"×{power.uses}")
    if power.slot is not None and not power.limited:
        usage = f"{words['slot']} {power.slot}" if power.slot else "Cantrip"
    cost = costs_of(system).get(power.cost or game.main_action, (power.cost or "").capitalize())
    attack = save = ""
    if power.attack:
        # A library power belongs to nobody yet, so it has an ability in place of a bonus.
        unowned = in_library and not power.attack.bonus
        bonus = ABILITIES.get(power.attack_ability or "", "") if unowned else f"{attack_bonus(owner, power):+}"
        versus = game.defenses.get(power.attack.versus, power.attack.versus.capitalize())
        attack = _joined(" ", power.attack.kind.capitalize(), bonus, "vs", versus)
    if power.save:
        ability = game.saves.get(power.save.ability, power.save.ability.capitalize())
        dc = save_dc(owner, power)
        save = f"DC {dc} {ability}" if dc else f"{ability} save"
        save += " for half" if power.save.on_success == "half" else ""
    is_ranked = power.level and is_spell(power)
    level = f"{game.spell_level_word.capitalize()} {power.level}" if is_ranked else power.level
    origin = _joined(" ", power.path or power.class_name, power.category, level)
    damage = ", ".join(write_damage(roll.model_dump()) for roll in power.damage)
    lines = [
        ("From", not in_library and origin),
        (words.get("keywords", "Keywords"), ", ".join(power.keywords)),
        ("Uses up", power.uses_up),
        ("Components", power.components),
        ("Trigger", power.trigger),
        ("Range", power.range),
        ("Target", power.target),
        ("Duration", power.duration),
        ("Hit", power.hit),
        ("Heals", power.healing),
        ("Critical hit", power.critical_dice and f"+{power.critical_dice}"),
        ("Miss", power.miss or (power.half_on_miss and "Half damage.")),
        ("Critical success", power.save and power.save.critical_success),
        ("Critical failure", power.save and power.save.critical_failure),
        ("Effect", power.effect),
        ("Source", power.source),
    ]
    return PowerCard(
        name=power.name,
        usage=power.usage,
        when=_joined(" · ", usage, _joined(" ", cost, power.count > 1 and f"×{power.count}")),
        summary=_joined(" · ", in_library and origin, attack, save, damage, in_library and power.source),
        lines=_filled(lines),
        text=power.text,
    )
