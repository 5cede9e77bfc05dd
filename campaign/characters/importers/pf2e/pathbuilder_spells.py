"""A Pathbuilder character's spells. The file has only their names, so the power library fills them in."""

from collections import Counter

from campaign.characters.importers.building import Fields
from campaign.characters.importers.pf2e.stat_block import trained
from campaign.characters.importers.records import at, whole
from campaign.characters.importers.values import number

_MOST_FOCUS_POINTS = 3


def _numbers(build: Fields, modifier: int, proficiency: int) -> Fields:
    attack = modifier + trained(build["level"], proficiency)
    return {"attack": attack, "dc": 10 + attack, "modifier": modifier}


def _casters(build: Fields, abilities: dict[str, int]) -> list[tuple[Fields, Fields]]:
    """Each list of spells, with the numbers that it is cast with."""
    casters = [
        (caster, _numbers(build, abilities.get(caster.get("ability"), 0), whole(caster, "proficiency", 0)))
        for caster in build.get("spellCasters") or []
    ]
    for tradition in (each for each in (build.get("focus") or {}).values() if isinstance(each, dict)):
        for ability, known in tradition.items():
            lists = [{"spellLevel": 0, "list": known.get("focusCantrips")}]
            lists.append({"spellLevel": 1, "list": known.get("focusSpells")})
            numbers = _numbers(build, abilities.get(ability, 0), whole(known, "proficiency", 0))
            casters.append(({"magicTradition": "focus", "spells": lists}, numbers))
    return casters


def spellcasting(build: Fields, abilities: dict[str, int]) -> Fields:
    slots: Counter[str] = Counter()
    casters = _casters(build, abilities)
    for caster, _ in casters:
        per_day = [] if caster.get("innate") else caster.get("perDay") or []
        slots.update({str(rank): number(count) or 0 for rank, count in enumerate(per_day) if rank})
    focus = build.get("focusPoints") or at(build, "focus.focusPoints")
    focus = focus or sum(whole(caster, "focusPoints", 0) for caster, _ in casters)
    numbers = {f"spell_{name}": value for name, value in casters[0][1].items()} if casters else {}
    return {"spell_slots": dict(+slots), "focus_points": min(_MOST_FOCUS_POINTS, focus), **numbers}


def spells(build: Fields, abilities: dict[str, int]) -> list[Fields]:
    """One card for each name. A spell that is listed at several ranks takes a slot of the lowest, or any higher."""
    cards: dict[str, Fields] = {}
    casters = _casters(build, abilities)
    for caster, numbers in casters:
        lists = [*(caster.get("spells") or []), *(caster.get("prepared") or [])]
        for each in sorted(lists, key=lambda each: whole(each, "spellLevel")):
            card = _cost(caster, whole(each, "spellLevel")) | {"caster": None if numbers == casters[0][1] else numbers}
            for name in each.get("list") or []:
                cards.setdefault(name, card)
    return [{"name": name, "count": 2, **card} for name, card in cards.items()]


def _cost(caster: Fields, rank: int) -> Fields:
    if not rank:
        return {"slot": 0, "keywords": ["spell", "cantrip"]}
    if caster.get("magicTradition") == "focus":
        return {"keywords": ["spell", "focus"]}
    return {"slot": rank, "keywords": ["spell"], "usage": "daily" if caster.get("innate") else None}
