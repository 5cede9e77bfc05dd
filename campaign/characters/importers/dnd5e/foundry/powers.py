"""An actor's weapons, features and spells."""

from collections.abc import Iterator

from campaign.characters.importers.building import Fields
from campaign.characters.importers.dnd5e import stat_block
from campaign.characters.importers.dnd5e.actions import limits_in
from campaign.characters.importers.dnd5e.foundry import rolls
from campaign.characters.importers.dnd5e.foundry.actor import Actor
from campaign.characters.importers.dnd5e.foundry.text import description
from campaign.characters.importers.dnd5e.spells import spell
from campaign.characters.importers.reading import ImportResult
from campaign.characters.importers.records import at, whole
from campaign.characters.importers.scaling import in_steps

_COSTS = {"action": "action", "bonus": "bonus", "reaction": "reaction", "legendary": "legendary", "mythic": "legendary"}
_COMPONENTS = {"vocal": "V", "somatic": "S", "material": "M"}
_DURATIONS = {"inst": "Instantaneous", "perm": "Permanent", "spec": "Special", "disp": "Until dispelled"}
_ROLLED = ("attack", "save", "damage", "healing")


def _cost(item: Fields) -> str | None:
    return _COSTS.get(at(rolls.main_activity(item), "activation.type"))


def _numbers(actor: Actor, item: Fields, *, two_hands: bool = False) -> Fields:
    found = rolls.numbers(actor, item, rolls.main_activity(item), two_hands=two_hands)
    return {name: value for name, value in found.items() if name != "unrolled"}


def of_character(actor: Actor, item: Fields) -> Iterator[Fields]:
    """A weapon has a card for each grip. A feature has one if it takes an action or has uses."""
    limits, numbers = rolls.limits(actor, item), _numbers(actor, item)
    if item["type"] == "weapon" and "attack" in numbers:
        yield {"name": item["name"], **numbers}
        if "versatile" in numbers["keywords"]:
            yield {"name": f"{item['name']} (two hands)", **_numbers(actor, item, two_hands=True)}
        if len(at(item, "system.activities", {})) > 1 and "unarmed" not in numbers["keywords"]:
            actor.unread.append(f"the other uses of {item['name']}")
    elif item["type"] == "feat" and (_cost(item) or limits):
        yield {
            "name": item["name"],
            "cost": _cost(item) or "none",
            "text": description(actor, item),
            **limits,
            **numbers,
        }


def with_creature_powers(actor: Actor, sheet: Fields, reading: ImportResult) -> Fields:
    """Reads the powers as any stat block's, and then gives them the numbers that Foundry would roll."""
    items = actor.of_type("weapon", "feat")
    entries = reading.each(f"A feature of {sheet['name']}", items, lambda item: (item, _entry(actor, item)))
    budget = f"It can take {actor.number('resources.legact.max') or 3} legendary actions."
    sheet = stat_block.with_abilities(sheet, [entry for _, entry in entries], reading, budget)
    powers = {(power["name"].removesuffix(" (legendary)"), power["cost"]): power for power in reversed(sheet["powers"])}
    for item, entry in entries:
        if power := powers.get((limits_in(entry.name)[0], entry.cost)):
            numbers = _numbers(actor, item)
            if numbers.get("damage") or not power.keys() & set(_ROLLED):
                power |= numbers
            elif "save" in numbers and "save" in power and numbers["save"]["dc"]:
                power["save"]["dc"] = numbers["save"]["dc"]
    return sheet | {"legendary_resistances": actor.number("resources.legres.max") or sheet.get("legendary_resistances")}


def _entry(actor: Actor, item: Fields) -> stat_block.Entry:
    limits, cost = rolls.limits(actor, item), _cost(item)
    notes = {"recharge": f"Recharge {limits.get('recharge')}", "daily": f"{limits.get('uses')}/Day"}
    note = (notes | {"encounter": f"{limits.get('uses')}/Short Rest"}).get(limits.get("usage", ""), "")
    if cost == "legendary" and (count := whole(rolls.main_activity(item), "activation.value", 1)) > 1:
        note = f"Costs {count} Actions"
    return stat_block.entry(item["name"], description(actor, item), cost, note)


def is_castable(actor: Actor, item: Fields) -> bool:
    """A character that has prepared some of its spells cannot cast the others."""
    prepares = actor.is_character and any(_is_prepared(each) for each in actor.of_type("spell"))
    return not prepares or _is_prepared(item) or _method(item) != "spell" or not at(item, "system.level")


def _method(item: Fields) -> str:
    method = at(item, "system.method") or at(item, "system.preparation.mode") or "spell"
    return "spell" if method == "prepared" else str(method)


def _is_prepared(item: Fields) -> bool:
    return bool(at(item, "system.prepared") or at(item, "system.preparation.prepared"))


def _scaling(item: Fields, power: Fields) -> dict[str, list[str]]:
    """For a spell whose text gives no dice."""
    activity = rolls.main_activity(item)
    part: Fields = next(iter(at(activity, "damage.parts", [])), activity.get("healing", {}))
    base = [each["dice"] for each in power.get("damage", [])] or list(filter(None, [power.get("healing")]))
    every = {"whole": 1, "half": 2}.get(at(part, "scaling.mode"))
    if not (base and every and part.get("denomination") and whole(part, "scaling.number", 1)):
        return {}
    steps = [f"{whole(part, 'scaling.number', 1)}d{part['denomination']}", *[None] * (len(base) - 1)]
    if power["level"]:
        return in_steps(base, steps, power["level"], every, 9)
    return dict(zip(("5", "11", "17"), in_steps(base, steps, 0, 1, 3).values(), strict=True))


def spell_cards(actor: Actor, item: Fields) -> list[Fields]:
    """A spell with free uses has a card for them, and another for slots if it can take those too."""
    system, tags = item["system"], at(item, "system.properties", [])
    kind, units = at(system, "activation.type", "action"), at(system, "duration.units", "")
    time = kind if kind in _COSTS else f"{at(system, 'activation.value', at(system, 'activation.cost', ''))} {kind}"
    marks = [tag for tag in ("concentration", "ritual") if tag in tags]
    power = spell(item["name"], whole(system, "level", 0), description(actor, item), time=time, tags=marks)
    length, reach = at(system, "duration.value"), at(system, "range.value")
    power |= {
        "components": "".join(letter for name, letter in _COMPONENTS.items() if name in tags),
        "duration": f"{length} {units}{'' if length == 1 else 's'}" if length else _DURATIONS.get(units),
        "range": f"{reach} {at(system, 'range.units', '')}" if reach else at(system, "range.units", "").title(),
    }
    if not power.keys() & set(_ROLLED):
        power |= {part: value for part, value in _numbers(actor, item).items() if part in _ROLLED}
        power["scaling"] = _scaling(item, power)
    limits, takes_slots = rolls.limits(actor, item), _method(item) in ("spell", "pact", "always")
    free = [power | limits | {"slot": 0}] if limits or not takes_slots else []
    return [*([power] if takes_slots and (power["level"] or not limits) else []), *free]
