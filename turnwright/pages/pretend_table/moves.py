"""What can be made to happen at the pretend table. The moves that the draft has a use for come first."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from rules.core.attacks.defenses import defense
from rules.core.cards import powers
from rules.core.damage import health
from rules.core.space.zones import zones
from rules.core.turns import actions
from rules.core.turns.acts import named_actions
from rules.game import Game
from rules.mechanics.events import GetsCondition
from rules.mechanics.kinds.cards import Card, hand
from rules.mechanics.kinds.extras import Extra
from rules.mechanics.outcomes.rolls import Attack, Save
from rules.mechanics.requirements.creatures import HasCondition, HasEffect
from rules.state import Creature
from rules.triggers import Activity
from turnwright.pages.pretend_table.cast import DEFENSE, FOE_NAME, FRIEND, HERO, POTION, WEAPON, Cast, foe
from turnwright.pages.pretend_table.wanted import ANY_ROLL, actions_about, events_about, needs_a_session

DEADLY, FOE_HP = 1000, 200
CARDS, TIME = "Play it", "Time"

Command = dict[str, Any]


@dataclass(frozen=True)
class Move:
    """`commands` are sent in order. In them, None stands for the foe, or the effect, that was just added."""

    label: str
    commands: list[Command]
    events: str = ""
    """The kinds of `When` that it is there to show. With none, it is always in view."""
    group: str = ""
    is_folded: bool = False

    @property
    def name(self) -> str:
        return f"{self.group}: {self.label}"


@dataclass
class Moves:
    game: Game
    cast: Cast
    fight: list[Command] = field(init=False)
    """What must happen first for there to be a fight, and a foe in it."""

    def __post_init__(self) -> None:
        self.foe = next(
            (each for each in self.game.creatures.values() if each.name.startswith(FOE_NAME) and each.alive), None
        )
        self.foe_id = self.foe.id if self.foe else None
        self.fight = [] if self.foe else [foe(FOE_NAME, FOE_HP), _initiative(None, 10)]
        if not self.game.table.encounter:
            places = [_initiative(HERO, 20), _initiative(FRIEND, 15)]
            self.fight = [{"type": "start_encounter"}, *self.fight, *places, {"type": "next_turn"}]
        if not self.game.table.session and needs_a_session(self.cast.trial):
            self.fight.insert(0, {"type": "start_session"})

    def all(self) -> Iterator[Move]:
        yield from (replace(move, group=CARDS) for move in self._cards())
        yield from (replace(move, group=TIME) for move in self._time())
        for who in (HERO, FRIEND, None):
            creature, wanted = self.game.creatures[who] if who else self.foe, events_about(self.cast.trial, who)
            name = creature.name if creature and who else FOE_NAME
            for move in self._rolls(who) + self._fortunes(creature, who):
                is_folded = wanted.isdisjoint(move.events.split()) if move.events else False
                yield replace(move, group=name, is_folded=is_folded)

    def _cards(self) -> Iterator[Move]:
        trial, hero = self.cast.trial, self.game.creatures[HERO]
        names = {trial.name, *(each.name for each in trial.blocks if isinstance(each, Card))}
        situation = self.cast.blow["situation"]
        playing = {"type": "play_card", "actor": HERO, "cost": "none", "ask": False, "situation": situation}
        for each in {each.power.name: each for each in hand(self.game, hero) if each.power.name in names}.values():
            name, card = each.power.name, each.card
            aimed = playing | {"card": name, "target": FRIEND if card.aim == "allies" else self.foe_id}
            # A spent use is given back first, so that the card can be tried again.
            before = [*self.fight, *([_adjust(HERO, f"power:{name}", 1)] if hero.uses_spent.get(name) else [])]
            yield Move("Roll it" if name == trial.name and card.lead else name, [*before, aimed])
            for label, result in self._results(card).items():
                yield Move(label if name == trial.name else f"{name}: {label}", [*before, aimed | {"called": [result]}])
        for name in dict.fromkeys(each.name or trial.name for each in trial.blocks if isinstance(each, Extra)):
            hit = playing | {"card": WEAPON, "target": self.foe_id, "extras": [name], "called": ["hit"]}
            if "potion" in trial.words:
                yield Move(
                    f"A potion: {name}", [*self.fight, playing | {"card": POTION, "target": HERO, "extras": [name]}]
                )
            else:
                yield Move(f"A hit with {name}", [*self.fight, hit])

    def _results(self, card: Card) -> dict[str, str]:
        if isinstance(card.lead, Attack):
            return {"Hit": "hit", "Critical hit": "critical", "Miss": "miss"}
        if not isinstance(card.lead, Save):
            return {}
        critical = {"Critical failure": "critical_failure"} if card.lead.critical_failure else {}
        return {"Failed save": "failure", **critical, "Successful save": "success"}

    def _time(self) -> Iterator[Move]:
        game = self.game
        session = "end" if game.table.session else "start"
        yield Move(f"{session.capitalize()} session", [{"type": f"{session}_session"}])
        if not game.table.encounter:
            yield Move("Start fight", self.fight)
            yield from (Move(label, [{"type": "rest", "kind": kind}]) for kind, label in game.system.rests.items())
            yield Move("An hour passes", [{"type": "pass_time", "minutes": 60}])
            yield Move("A day passes", [{"type": "pass_time", "minutes": 24 * 60}])
            return
        yield Move("End fight", [{"type": "end_encounter"}])
        yield Move("Next turn", [{"type": "next_turn"}])
        living = [each for each in game.combatants if each.alive]
        acting = next((at for at, each in enumerate(living) if game.is_turn_of(each)), 0)
        yield Move("Next round", [{"type": "next_turn"}] * (len(living) - acting))

    def _rolls(self, who: str | None) -> list[Move]:
        game, blow, die = self.game, self.cast.blow, self.cast.dials["die"]
        me, other = (who, self.foe_id) if who else (self.foe_id, HERO)
        attack = {"type": "attack", "bonus": 6, "damage": "1d8+3", "cost": "none", **blow}
        armed = {"power": WEAPON} if who == HERO else {}
        mine, theirs = attack | armed | {"actor": me, "target": other}, attack | {"actor": other, "target": me}
        opponent = game.creatures.get(other or "")
        guard = defense(game, opponent, "ac", None).total if opponent else DEFENSE
        act = {"type": "act", "actor": me, "cost": game.system.main_action, "overrule": True}
        spell = {"type": "cast", "actor": me, "spell": "A spell", "slot": 1 if who else 0, "overrule": True}
        found = [
            Move("Attacks", [mine], f"attacks rolls {ANY_ROLL}"),
            Move("Hits", [mine | {"natural": 14}], "hits succeeds result deals_damage"),
            Move("Only just hits", [mine | {"total": guard}], "exact"),
            Move("Misses", [mine | {"natural": 3}], "misses fails result"),
            Move(f"Rolls {'an' if die in (8, 11, 18) else 'a'} {die}", [mine | {"natural": die}], "rolls uses:policy"),
            Move("Rolls a 20", [mine | {"natural": 20}], f"critical_hit natural_20 result succeeds {ANY_ROLL}"),
            Move("Rolls a 1", [mine | {"natural": 1}], "natural_1 result fails"),
            Move("Is hit", [theirs | {"natural": 16}], f"is_hit is_attacked {ANY_ROLL}"),
            Move("Is missed", [theirs | {"natural": 3}], "is_missed"),
            Move("Makes a check", [{"type": "check", "actor": me, "skill": "athletics", "dc": 15}], ANY_ROLL),
            Move("Takes an action", [act], "acts"),
        ]
        if who:
            felling = [foe("Goblin", 5), mine | {"target": None, "natural": 14, "damage": "12"}]
        else:
            felling = [mine | {"natural": 16, "damage": str(max(0, health.hp(game, game.creatures[HERO])) + 7)}]
        found.append(Move(f"Fells {'a goblin' if who else 'Hero'}, with 7 to spare", felling, "fells"))
        if saves := game.system.saves:
            ability = next((each for each in saves if {each, f"{each} save"} & set(self.cast.tags)), next(iter(saves)))
            save = {"type": "saving_throw", "target": me, "ability": ability, "dc": 13, "damage": "2d6", "ask": False}
            save |= {"on_success": "half", "damage_types": blow["damage_types"], "keywords": blow["keywords"]}
            found += [
                Move("Makes a save", [save | {"dice": [18]}], f"saves {ANY_ROLL}"),
                Move("Fails a save", [save | {"dice": [4]}], "saves"),
                Move("Casts a spell", [spell], "acts"),
            ]
        else:
            dazed = {"type": "add_effect", "target": me, "condition": "dazed", "until": "save_ends"}
            found.append(Move("Rolls a saving throw", [dazed, {"type": "grant_save", "effect": None}], "saves"))
        return [replace(move, commands=[*self.fight, *move.commands]) for move in found]

    def _fortunes(self, creature: Creature | None, who: str | None) -> list[Move]:
        if creature and not creature.alive:
            return []
        game, me, found = self.game, creature.id if creature else None, list[Move]()
        hp, most = (health.hp(game, creature), health.max_hp(game, creature)) if creature else (FOE_HP, FOE_HP)
        damage = self.cast.dials["damage"]
        harm = {"type": "damage", "target": me, "damage_types": self.cast.blow["damage_types"]}
        for label, left, events in (
            (f"Takes {damage} damage", hp - damage, f"damaged {ANY_ROLL}"),
            ("Is bloodied", most // 2, "bloodied damaged uses:bloodied"),
            ("Drops", 0, "drops uses:state" if who else "drops defeated"),
            ("Dies", -DEADLY, "dies"),
        ):
            if hp > left:
                found.append(
                    Move(label, [harm | {"amount": hp + (creature.temp_hp if creature else 0) - left}], events)
                )
        wound = [harm | {"amount": 10}] if hp == most else []
        found.append(Move("Is healed", [*wound, {"type": "heal", "target": me, "amount": 10}], "healed wakes"))
        if creature and who == HERO:
            potion = {"type": "play_card", "actor": me, "card": POTION, "target": me}
            price = actions.price_label(game, _drinking(game, creature)).lower()
            found.append(Move(f"Drinks a healing potion ({price})", [*self.fight, *wound, potion], "potion"))
        found.append(Move("Gains 5 temporary hit points", [{"type": "temp_hp", "target": me, "amount": 5}], "temp_hp"))
        found += self._asked_about(me)
        if creature:
            found += self._belongings(creature)
        if creature and who:
            found += self._named_actions(creature)
            found += self._career(creature)
        return found if who else [replace(move, commands=[*self.fight, *move.commands]) for move in found]

    def _asked_about(self, me: str | None) -> Iterator[Move]:
        blocks, giving = self.cast.trial.blocks, {"type": "add_effect", "target": me}
        conditions = {each.condition: max(1, each.at_least) for each in blocks if isinstance(each, HasCondition)}
        conditions = {each.condition: 1 for each in blocks if isinstance(each, GetsCondition)} | conditions
        valued = (key for key, each in self.game.system.conditions.items() if each.valued)
        conditions = {key: 1 for key in valued if key in self.cast.trial.resources} | conditions
        for condition, value in conditions.items():
            yield Move(f"Is {condition}", [giving | {"condition": condition, "value": value}])
        for name in dict.fromkeys(each.name for each in blocks if isinstance(each, HasEffect)):
            yield Move(f"Gets {name}", [giving | {"name": name, "source": HERO}])

    def _named_actions(self, creature: Creature) -> Iterator[Move]:
        """Those that the draft asks about, each with what it costs under the draft."""
        game, asked = self.game, actions_about(self.cast.trial)
        for action in named_actions(game, creature).values():
            if not asked.isdisjoint({action.id, *action.tags}):
                act: Command = {
                    "type": "act",
                    "actor": creature.id,
                    "action": action.id,
                    "overrule": creature.id != HERO,
                }
                for each in (each for each in action.inputs if each.required):
                    aimed = FRIEND if "allies" in each.aimed_at else self.foe_id
                    act[each.name] = aimed if each.kind == "creature" else each.default or next(iter(each.choices), 15)
                price = actions.price_label(game, action.activity(creature))
                yield Move(
                    f"{action.label} ({price.lower()})", [*self.fight, act], "" if creature.id == HERO else "acts"
                )

    def _career(self, creature: Creature) -> Iterator[Move]:
        level_up = {"type": "level_up", "character": creature.id, "milestone": True}
        yield Move("Gains a level", [level_up], "levels_up")
        if any(each.kind == "milestone" for each in self.cast.trial.blocks) and not self.game.table.encounter:
            fights = [{"type": "start_encounter"}, {"type": "end_encounter"}] * 2
            yield Move("Fights twice, for a milestone", fights, "milestone")

    def _belongings(self, creature: Creature) -> Iterator[Move]:
        game, me, trial = self.game, creature.id, self.cast.trial
        if creature.state == "dying":
            yield Move("Rolls a death save", [{"type": "death_save", "actor": me, "overrule": True}])
        if limited := [each.name for each in creature.sheet.powers if each.limited]:
            yield Move("Spends powers", [_adjust(me, f"power:{name}", -1) for name in limited], "uses:power")
        for _, effect, zone in zones(game):
            if me not in zone.inside:
                yield Move(f"Enters {effect.name}", [{"type": "set_zone", "zone": effect.id, "creature": me}])
        for each in game.resources(creature):
            if each.id in trial.resources and not each.derived:
                events = "" if me == HERO else "counter_rises counter_falls"
                yield from (
                    Move(f"{sign}1 {each.label}", [_adjust(me, each.id, change)], events)
                    for sign, change in (("+", 1), ("−", -1))
                )


def _drinking(game: Game, hero: Creature) -> Activity:
    return powers.activity(game, hero, powers.find_power(hero, POTION))


def _initiative(creature: str | None, value: int) -> Command:
    return {"type": "set_initiative", "creature": creature, "value": value}


def _adjust(creature: str, resource: str, change: int) -> Command:
    return {"type": "adjust", "target": creature, "resource": resource, "change": change}
