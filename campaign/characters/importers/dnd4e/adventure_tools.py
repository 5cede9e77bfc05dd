"""D&D 4e Adventure Tools monsters (.monster)."""

from xml.etree.ElementTree import Element

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd4e import phrases
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.values import dice, modifier, number, tidy


def read(root: Element, reading: ImportResult) -> None:
    with reading.entry(tidy(root.findtext("Name")) or "The monster"):
        reading.add(_monster(root))


def _value(parent: Element, path: str) -> int | None:
    found = parent.find(path)
    return None if found is None else number(found.get("FinalValue"))


def _named(parent: Element, path: str = ".") -> str:
    return tidy(parent.findtext(f"{path}/ReferencedObject/Name")).lower()


def _numbers(root: Element, path: str) -> dict[str, int]:
    return {tidy(each.findtext("Name")).lower(): _value(each, ".") or 0 for each in root.iterfind(f"{path}/Values/*")}


def _susceptibilities(root: Element, path: str) -> tuple[dict[str, int], list[str]]:
    worded = (
        f"{_value(each, 'Amount') or ''} {_named(each).strip('0')} {tidy(each.findtext('Details'))}"
        for each in root.iterfind(f"{path}/*")
    )
    return phrases.susceptibilities(";".join(worded))


def _monster(root: Element) -> Fields:
    resistances, odd_resistances = _susceptibilities(root, "Resistances")
    weaknesses, odd_weaknesses = _susceptibilities(root, "Weaknesses")
    traits = [_trait(trait) for trait in root.iterfind("Powers/MonsterTrait")]
    odd = {"Resist": odd_resistances, "Vulnerable": odd_weaknesses}
    speeds = {_named(each) or "other": _value(each, "Speed") for each in root.iterfind("Speeds/*")}
    return {
        "name": tidy(root.findtext("Name")),
        "level": number(root.findtext("Level")),
        "role": _named(root, "Role"),
        "rank": phrases.RANKS.get(_named(root, "GroupRole")),
        "size": _named(root, "Size").title(),
        "creature_type": f"{_named(root, 'Origin')} {_named(root, 'Type')}",
        "max_hp": _value(root, "HitPoints"),
        "initiative": _value(root, "Initiative"),
        "action_points": _value(root, "ActionPoints"),
        "xp": _value(root, "Experience"),
        "regeneration": _value(root, "Regeneration"),
        "save_bonus": _value(root, "SavingThrows/MonsterSavingThrow"),
        "speeds": {mode: 5 * far for mode, far in {"walk": _value(root, "LandSpeed/Speed"), **speeds}.items() if far},
        "defenses": _numbers(root, "Defenses"),
        "abilities": {name[:3]: modifier(score) for name, score in _numbers(root, "AbilityScores").items()},
        "skills": _numbers(root, "Skills"),
        "resistances": resistances,
        "vulnerabilities": weaknesses,
        "insubstantial": "insubstantial" in odd_resistances,
        "immunities": list(filter(None, map(_named, root.iterfind("Immunities/*")))),
        "traits": traits + [{"name": name, "text": ", ".join(words)} for name, words in odd.items() if words],
        "powers": [_power(power) for power in root.iterfind("Powers/MonsterPower")],
    }


def _trait(trait: Element) -> Fields:
    aura = _value(trait, "Range")
    name = tidy(trait.findtext("Name")) + (f" (aura {aura})" if aura else "")
    return {"name": name, "text": tidy(trait.findtext("Details"))}


def _line(attack: Element, path: str) -> str:
    """The program leaves a default damage expression on powers that make no attack."""
    rolls = attack.find("AttackBonuses/*") is not None
    text = tidy(attack.findtext(f"{path}/Description"))
    expression = tidy(attack.findtext(f"{path}/Damage/Expression")) if rolls or "damage" in text[:30] else ""
    later = [
        f"{tidy(entry.findtext('Name'))}: {_line(entry, '.')}"
        for kind in ("Aftereffects", "Sustains", "FailedSavingThrows")
        for entry in attack.iterfind(f"{path}/{kind}/*")
    ]
    later += [f"Secondary attack: {_summary(each)}" for each in attack.iterfind(f"{path}/Attacks/MonsterAttack")]
    return tidy("\n".join([f"{expression} {text}", *later]))


def _summary(attack: Element) -> str:
    bonus = _value(attack, "AttackBonuses/*")
    roll = "" if bonus is None else f"{bonus:+} vs. {tidy(attack.findtext('AttackBonuses//DefenseName'))}"
    return "; ".join(filter(None, [roll, _line(attack, "Hit"), _line(attack, "Effect")]))


def _power(power: Element) -> Fields:
    first, *others = power.findall("Attacks/MonsterAttack") or [Element("MonsterAttack")]
    reach = tidy(f"{power.findtext('Type', '').removeprefix('Basic')} {first.findtext('Range', '')}")
    hit, miss = _line(first, "Hit"), _line(first, "Miss")
    details = tidy(power.findtext("UsageDetails"))
    frequency = phrases.usage(f"{tidy(power.findtext('Usage'))} {details}")
    notes = [tidy(power.findtext("Requirements")), details if frequency["usage"] != "recharge" else ""]
    keywords = list(filter(None, map(_named, power.iterfind("Keywords/*"))))
    fields = {
        "name": tidy(power.findtext("Name")),
        **frequency,
        "cost": phrases.cost(tidy(power.findtext("Action"))),
        "keywords": keywords
        + phrases.timing(tidy(power.findtext("Action")))
        + (["basic"] if tidy(power.findtext("IsBasic")) == "true" else []),
        "range": reach,
        "target": tidy(first.findtext("Targets")),
        "trigger": tidy(power.findtext("Trigger")),
        "hit": hit,
        "miss": miss,
        "half_on_miss": phrases.halves(miss),
        "effect": _line(first, "Effect"),
        "text": tidy("\n".join([*notes, *(f"Secondary attack: {_summary(other)}" for other in others)])),
    }
    if (bonus := _value(first, "AttackBonuses/*")) is not None:
        versus = phrases.defense(tidy(first.findtext("AttackBonuses//DefenseName"))) or "ac"
        fields["attack"] = {"bonus": bonus, "versus": versus, "kind": phrases.attack_kind(reach)}
        roll = dice(first.findtext("Hit/Damage/Expression"))
        fields["damage"] = phrases.damage(hit) or ([{"dice": roll}] if roll else [])
    return fields
