"""Makes up a fight: mostly by pressing the buttons that the rules offer, and partly with commands typed by hand."""

import rules
from rules.engine.catalogue import systems
from rules.workshop.recipes import recipes
from tests.rules.table import Table

SECRET_NAME = "Zzyzx"
DAMAGE_TYPES = ["fire", "cold", "poison"]
STUNT = {"name": "Whirl", "class": "rogue", "level": 3, "usage": "encounter", "versus": "ac", "hit": "2[W] damage."}
UNTIL = ["source_turn_start", "source_turn_end", "target_turn_start", "target_turn_end", "save_ends", "sustained", None]

RIDERS = {
    "dnd4e": "Hit: 2d6+3 damage, and the target is dazed (save ends). Aftereffect: ongoing 5 fire damage (save ends).",
    "dnd5e": "Hit: the target must succeed on a DC 13 Constitution saving throw or be poisoned for 1 minute.",
    "pf2e": "On a hit, the target is frightened 1 and takes 1d4 persistent bleed damage.",
}
FEATURES = {
    "dnd4e": ["Combat Challenge", "Healing Word", "Hunter’s Quarry", "Sneak Attack", "Divine Challenge"],
    "dnd5e": ["Rage", "Bardic Inspiration", "Divine Smite", "Ki", "Stunning Strike", "Second Wind", "Undead Fortitude"],
    "pf2e": ["Rage", "Hunt Prey", "Sneak Attack", "Flurry of Blows", "Retributive Strike", "Battle Medicine", "Grab"],
}
POTIONS = {"dnd4e": "Potion of Healing", "dnd5e": "Potion of Healing", "pf2e": "Healing Potion (Minor)"}


def sheet(random, system, name):
    """It has something of every game, since a bestiary's sheets are not checked against the campaign's."""
    defense, save = random.choice(list(system.defenses)), random.choice(list(system.saves) or ["will"])
    damage = [{"dice": "2d6+3", "damage_types": random.sample(DAMAGE_TYPES, random.randint(0, 2))}]
    burning = {"dice": "1d4", "damage_types": ["fire"], "persistent": True}
    forced = {"ability": save, "dc": 14, "on_success": "half"}
    powers = [
        {"name": "Cut", "attack": {"bonus": 6}, "keywords": ["weapon", "finesse"]},
        {"name": "Gash", "attack": {"bonus": 6}, "text": RIDERS[system.id]},
        {"name": "Bolt", "usage": "encounter", "attack": {"bonus": 5, "versus": defense, "kind": "ranged"}},
        {"name": "Blast", "usage": "daily", "save": forced, "damage": [*damage, burning]},
        {"name": "Breath", "usage": "recharge", "recharge": 5, "attack": {"bonus": 4}, "half_on_miss": True},
        {"name": "Hex", "slot": 1, "save": forced, "keywords": [random.choice(["concentration", "focus", "healing"])]},
        {"name": "Shield", "slot": 1, "cost": system.reaction},
        {"name": "Lash", "attack": {"bonus": 4}, "cost": random.choice(list(system.actions))},
    ]
    return {
        "name": name,
        "max_hp": random.choice([1, 12, 30, 60, 60]),
        "level": random.choice([1, 4, 8, 12]),
        "defenses": {key: random.randint(10, 20) for key in system.defenses},
        "speeds": random.choice([{"walk": 30}, {"walk": 25, "fly": 40}, {"swim": 30}]),
        "resistances": random.choice([{}, {"fire": 5}]),
        "features": random.sample(["Reactive Strike", "Uncanny Dodge", "Stand Still"], 1)
        + random.sample(FEATURES[system.id], 2),
        "starting_treasure": {"coins": {"gp": 20}, "items": {POTIONS[system.id]: 3}},
        "regeneration": random.choice([0, 0, 3]),
        "surges": 3,
        "attacks": random.choice([1, 2]),
        "spell_slots": {"1": 2, "2": 1},
        "shield_hardness": random.choice([0, 5]),
        "legendary_actions": random.choice([0, 0, 0, 2]),
        "legendary_resistances": random.choice([0, 0, 1]),
        "powers": [{"damage": damage, **power} for power in powers],
    }


def seated(system, random, seed):
    """A party of three, with a random choice of the game's optional rules. The same arguments give the same table."""
    edition = random.choice(list(systems()[system].editions) or [""])
    table = Table(
        system, seed, edition=edition, approve_players=random.random() < 0.2, open_rolls=random.random() < 0.5
    )
    for name in ("Ada", "Bo", "Cy"):
        role = random.choice(["knight", "paladin", "ranger", "monk", "trickster"])
        table.character(cls=role, **sheet(random, table.rulebook.system, name))
    shipped = [rule for rule in rules.optional_rules(system) if rule.id in recipes()]
    for rule in [rule for rule in rules.optional_rules(system) if rule not in shipped] + random.sample(shipped, 6):
        table.rule(rule.id, *rule_setting(random))
    return table


def rule_setting(random):
    """Whom a rule applies to, and one character's override."""
    applies_to = random.choice(["everyone", "everyone", "party", "chosen", "nobody"])
    return applies_to, {"pc0": {"enabled": random.random() < 0.7}}


def next_command(table, picture, random, played):
    """A command, and the character whose player sends it or None for the GM. `played` counts what has worked so far."""
    if not picture.encounter and random.random() < 0.85:
        return _between_fights(table, random, played), None
    if picture.encounter and len(picture.creatures) < 6:
        hidden = random.random() < 0.5
        foe = sheet(random, table.rulebook.system, SECRET_NAME if hidden else "Orc")
        foe["rank"] = random.choice(["minion", "standard", "elite", "solo"])
        friend = {"side": "ally", "controller": "pc0", "shares_turn": random.random() < 0.5, "lasting": True}
        return {
            "type": "add_creature",
            "sheet": foe,
            "hidden": hidden,
            **(friend if random.random() < 0.1 else {}),
        }, None
    chance = random.random()
    if chance < 0.16:
        return {"type": "next_turn"}, None
    if chance < 0.36:
        return _typed(table, picture, random), random.choice([None, None, "pc0"])
    if chance < 0.44:
        return _filled(_rarest(picture.offers, played, random), picture, random), None
    if chance < 0.56 and picture.prompts:
        return _filled(random.choice(random.choice(picture.prompts).offers), picture, random), None
    return _pressed(table, picture, random, played)


def kind_of(command):
    return "potion" if command.get("card") in POTIONS.values() else command.get("action") or command["type"]


def _between_fights(table, random, played):
    one, other = random.sample(sorted(table.characters), 2)
    potion = POTIONS[table.rulebook.system.id]
    commands = [
        {"type": "pass_time", "minutes": random.choice([1, 10, 480])},
        {"type": "rest", "kind": random.choice(["short", "long"])},
        {"type": "gain_treasure", "holder": one, "coins": {"gp": 7}, "items": {potion: 1}},
        {"type": "spend_treasure", "holder": one, "coins": {"sp": 13}},
        {"type": "give_treasure", "holder": one, "to": other, "items": {potion: 1}},
        {"type": "play_card", "actor": one, "card": potion},
        {"type": "level_up", "character": one, "milestone": True},
    ]
    if random.random() < 0.25:
        return {"type": "start_encounter"}
    return random.choices(commands, [1 / (1 + played[kind_of(each)]) ** 2 for each in commands])[0]


def _rarest(offers, played, random):
    """Most likely one that is seldom played, so that a short fight still reaches the odd corners."""
    weights = [(0.02 if offer.refusal else 1) / (1 + played[kind_of(offer.command)]) ** 2 for offer in offers]
    return random.choices(offers, weights)[0]


def _pressed(table, picture, random, played):
    acting = picture.encounter and picture.encounter.turn
    creature = acting if acting and random.random() < 0.6 else random.choice(list(picture.creatures.values()))
    struck = table.document.get("slots", {}).get("last_blow", {}).get("damaged", [])
    if struck and struck[0] in picture.creatures and random.random() < 0.4:
        creature = picture.creatures[struck[0]]
    by = creature.id if creature.is_character and random.random() < 0.6 else None
    controls = table.controls(creature.id, by)
    groups = (
        [card.follow_ups for card in controls.cards] * 4
        + [group.offers for group in (*controls.cards, *controls.panels)]
        + [controls.end_turn]
    )
    groups += [panel.offers for panel in controls.panels if panel.urgent] * 8
    offers = random.choice([offers for offers in groups if offers])
    offer = _rarest(offers if random.random() < 0.5 else [each for group in groups for each in group], played, random)
    command = _filled(offer, table.picture(by) if by else picture, random)
    return command | ({"overrule": True} if not by and random.random() < 0.1 else {}), by


def _filled(offer, picture, random):
    command = dict(offer.command)
    for field in offer.inputs:
        if field.required or random.random() < 0.4:
            ids = list(field.choices or picture.creatures)
            command[field.name] = {
                "count": random.randint(field.minimum, max(field.minimum, field.maximum or 3)),
                "number": random.randint(1, min(12, field.maximum or 12)),
                "check": random.random() < 0.5,
                "dice": "1d8+2",
                "choice": random.choice(ids),
                "one_of": random.choice(ids),
                "any_of": random.sample(ids, 1),
                "creature": random.choice(ids),
                "creatures": random.sample(ids, random.randint(1, min(3, len(ids)))),
            }.get(field.kind, field.default or "Something odd")
    if offer.rolls:
        command |= random.choice([{}, {}, {"total": random.randint(1, 30)}, {"natural": random.choice([1, 20])}])
    if offer.situations and random.random() < 0.3:
        command["situation"] = [random.choice(list(offer.situations))]
    return command


def _typed(table, picture, random):
    one, other = (random.choice(list(picture.creatures)) for _ in range(2))
    amount, condition = random.randint(0, 25), random.choice(list(table.rulebook.system.conditions))
    effect = {"type": "add_effect", "target": one, "source": other, "until": random.choice(UNTIL)}
    effects = [each.id for creature in picture.creatures.values() for each in creature.effects]
    acting = picture.encounter.turn.id if picture.encounter and picture.encounter.turn else other
    resources = [resource.id for _, resource in table.rulebook.resources]
    fix = {"type": "amend", "entry": str(max(1, len(table.steps) - random.randint(0, 4)))}
    return random.choice(
        [
            {"type": "damage", "target": one, "amount": amount, "damage_types": [random.choice(DAMAGE_TYPES)]},
            {"type": "damage", "targets": list(dict.fromkeys([one, other])), "roll": "3d6", "knock_out": amount > 20},
            {"type": "heal", "target": one, "amount": amount},
            {"type": "temp_hp", "target": one, "amount": amount},
            effect | {"condition": condition},
            effect | {"ongoing": {"amount": 5, "damage_types": ["fire"]}},
            effect | {"modifiers": [{"to": "attack", "dice": "1d4"}, {"to": "defenses", "amount": -2}], "rounds": 2},
            {"type": "remove_effect", "effect": random.choice(effects or ["none"])},
            {"type": "attack", "actor": one, "target": other, "bonus": 8, "damage": "2d6", "cost": "free"},
            {"type": "adjust", "target": one, "resource": random.choice(resources), "change": random.choice([-1, 1])},
            {"type": "set_initiative", "creature": one, "value": amount},
            {"type": "reorder", "creature": one, "before": other},
            {"type": "ask_gm", "command": {"type": "attack", "actor": "pc0", "target": one, "damage": "1d6"}},
            {"type": random.choice(["end_session", "end_encounter"])},
            {"type": "set_side", "creature": one, "side": random.choice(["ally", "foe", "neutral"])},
            {"type": random.choice(["remove_creature", "hide"]), "creature": one},
            {"type": random.choice(["set_absent", "retire"]), "character": one},
            {
                "type": "raise_dead",
                "character": max(table.characters, key=lambda pc: picture.creatures[pc].state == "dead"),
            },
            {"type": "improvise", "actor": "pc0", "target": one, "power": STUNT, "overrule": amount > 5},
            {"type": "add_effect", "target": one, "source": acting, "name": "Ward", "until": "sustained"},
            fix | random.choice([{"amount": amount}, {"target": one}, {"cancel": True}]),
            fix | {"amount": amount},
        ]
    )
