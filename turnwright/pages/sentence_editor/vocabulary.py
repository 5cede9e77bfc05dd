"""What a box offers: this game's conditions, actions and resources, and the draft's own counters and tables."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from rules import Rulebook, new_table
from rules.block import Block
from rules.core.attacks.attack_rolls import EXACT
from rules.core.degrees import DEGREES
from rules.core.effects import modifiers
from rules.core.policies import POLICIES
from rules.core.turns.acts import named_actions
from rules.game import Game
from rules.mechanics.action_names import ACTIONS, OWN_NAMES
from rules.mechanics.formulas import NUMBERS
from rules.mechanics.kinds import standing
from rules.mechanics.language import Whom
from rules.mechanics.sentences import CLAUSE, GAP
from rules.sheet import Sheet
from rules.system import System
from turnwright.pages.sentence_editor import words
from turnwright.pages.sentence_editor.drafts import Node
from turnwright.pages.sentence_editor.slots import Slot, slots_of
from turnwright.pages.sentence_editor.typed_formulas import FormulaWords

NEW, OTHER = "+", "?"
"""The choice of a counter or a table that is yet to be made, and of a word that is not on the list."""
RARELY = "Less often"

_COMMON_BLOCKS = {
    "them", "me", "target", "attacker", "other_allies", "party", "foes",
    "hits", "misses", "critical_hit", "is_hit", "damaged", "bloodied", "drops", "defeated", "natural_1", "natural_20",
    "turn_starts", "turn_ends", "round_starts", "encounter_starts", "encounter_ends", "long_rest", "session_starts",
}  # fmt: skip
_OTHER_TAGS = {"death": "a death save", "initiative": "initiative", "rerolled": "a reroll", "move": "a move"}
_OTHER_TAGS |= {"potion": "a potion", "self": "on oneself", "short": "a short rest", "long": "a long rest"}
_OTHER_TAGS |= {"provoked": "an opportunity attack", "ready": "readying an action", "sustain": "sustaining an effect"}
_OWN_TAGS = {
    "dnd4e": {"at-will": "an at-will power", "encounter": "an encounter power", "daily": "a daily power"},
    "dnd5e": {"concentration": "concentration", "hit die": "a hit die"},
    "pf2e": {"hero-point": "a hero point’s reroll", "manipulate": "a manipulate action"},
}
_ROLLS = {"weapon": "with a weapon", "spell": "a spell", "attack": "an attack", "save": "a save", "check": "a check"}
_RESULTS = {"hit": "a hit", "miss": "a miss", "critical": "a critical hit", EXACT: "a hit that only equals the defense"}
_RESULTS |= {"saved": "a save that is made", "succeeded": "any success", "failed": "any failure"}
_FOR_RULES = ("holders", "has_rule", "limit", "situation", "slots_from_points")

Groups = dict[str, dict[Any, str]]
"""Choices by heading. The first heading is empty."""


def gist(block: type[Block]) -> str:
    """Its sentence without the optional clauses, and with its gaps left open."""
    text = CLAUSE.sub("", block.sentence).strip() or CLAUSE.sub(r"\1", block.sentence)
    stand_ins = {"whom": "someone", "who": "someone", "counter": "a counter"}
    return " ".join(GAP.sub(lambda gap: stand_ins.get(gap[1], "…"), text).split()).strip(",;: ")


@cache
def actions_of(system: System) -> dict[str, str]:
    """The labels of the named actions that any character has, by id."""
    game = Game(new_table(), Rulebook(system, characters={"anyone": Sheet(name="Anyone", max_hp=1)}))
    return {key: each.label for key, each in sorted(named_actions(game, game.creatures["anyone"]).items())}


@dataclass
class Vocabulary:
    system: System
    resources: Mapping[str, str]
    """The game's, and those that sheets bring, by id."""
    draft: Node
    is_a_rule: bool
    _blocks: dict[type[Block], list[type[Block]]] = field(default_factory=dict)

    def own(self, kind: str) -> dict[str, str]:
        """The draft's counters or tables. Options have no kind."""
        return {key: label for (each, key), label in self._own.items() if each == kind}

    @cached_property
    def _own(self) -> dict[tuple[str, str], str]:
        named = (node for node in self.draft.walk() if "key" in node.values and "label" in node.slots)
        return {
            (node.kind or str(node.path[0]), node.values["key"]): node.values.get("label", "").strip() or "(no name)"
            for node in named
        }

    @cached_property
    def formulas(self) -> FormulaWords:
        own = self.own("counter") | self.own("options")
        valued = {key.replace("-", "_"): each.label for key, each in self.system.conditions.items() if each.valued}
        return FormulaWords(own | {key: label for key, label in {**valued, **self.resources}.items() if key not in own})

    def blocks(self, base: type[Block]) -> list[type[Block]]:
        if base not in self._blocks:
            self._blocks[base] = [each for each in base.family.values() if issubclass(each, base) and self._has(each)]
        return self._blocks[base]

    def suggestions(self) -> list[str]:
        """For a formula's box."""
        names = [f"@{key}" for key in self.own("counter") | self.own("options")] + ["level", "their.level"]
        names += [f"@{key}" for key, each in self.system.conditions.items() if each.valued]
        names += [name for name, number in NUMBERS.items() if not self._is_another_games(number.of)]
        return list(dict.fromkeys(map(self.formulas.show, names)))

    def _is_another_games(self, code: object) -> bool:
        package = getattr(getattr(code, "func", code), "__module__", "").split(".")
        return package[:2] == ["rules", "systems"] and package[2] != self.system.id

    def _has(self, block: type[Block]) -> bool:
        if self._is_another_games(block):
            return False
        lacking = {
            "short_rest": "short" not in self.system.rests,
        } | dict.fromkeys(_FOR_RULES, not self.is_a_rule)
        needed = (slot.names for slot in slots_of(block).values() if slot.is_needed)
        return not lacking.get(block.kind) and (bool(self.system.saves) or "saves" not in needed)

    def choices(self, node: Node, slot: Slot) -> Groups:
        """Empty for a box to type in."""
        if slot.holds == "block":
            found = {each.kind: gist(each) for each in self.blocks(slot.part)}
            found |= {kind: text for kind, text in words.WHOM.get(node.setting, {}).items() if slot.part is Whom}
            common = {kind: text for kind, text in found.items() if kind in _COMMON_BLOCKS}
            return {"": common, RARELY: {kind: text for kind, text in found.items() if kind not in common}}
        if slot.names == "actions" or ACTIONS.keys() <= slot.choices.keys():
            return {"": self._actions(slot)}
        if (node.kind, slot.name) == ("policy", "policy"):
            return {"": {id: policy.title for id, policy in POLICIES.items() if policy.choices(self.system)}}
        if (node.kind, slot.name) == ("policy", "choice") and (policy := POLICIES.get(node.values.get("policy", ""))):
            return {"": {id: each.words for id, each in policy.choices(self.system).items()}}
        if (node.kind, slot.name) == ("act", "action"):
            return {"": actions_of(self.system)}
        if (node.kind, node.values.get("line"), slot.name) == ("sheet", "rank", "among"):
            return {"": dict(slots_of(Sheet)["rank"].choices)}
        if slot.holds in ("choice", "word"):
            listed = self._listed(node, slot) if slot.holds == "word" else {}
            return listed or ({"": {key: text for key, text in slot.choices.items() if key is not None}})
        return {}

    def words_for(self, slot: Slot, value: Any) -> str:
        """For a value that the box does not offer, such as a condition of another game."""
        if slot.holds == "block":
            return gist(slot.part.family[value])
        if slot.names == "actions" and value in self.system.actions:
            return self._action(value)
        return slot.choices.get(value) or words.plain(value)

    def _listed(self, node: Node, slot: Slot) -> Groups:
        system = self.system
        match slot.names:
            case "conditions":
                return {"": {key: each.label.lower() for key, each in sorted(system.conditions.items())}}
            case "damage_types":
                return {"": {each: each for each in sorted(system.damage_types)} | {OTHER: "another…"}}
            case "defenses" | "saves":
                return {"": dict(system.saves if slot.names == "saves" else system.defenses)}
            case "resources":
                own = self.own("counter")
                others = {key: label for key, label in self.resources.items() if key not in own}
                if node.kind == "limit":
                    others |= {each.id: each.label for _, each in Rulebook(system).resources if each.derived}
                return {"": own | {NEW: "a new counter…"}, system.title: others}
            case "tables":
                return {"": self.own("table") | {NEW: "a new table…"}}
            case "stats":
                return self._stats(standing.QUANTITIES if node.kind == "modifier" else modifiers.QUANTITIES)
            case "skills":
                return {"": {each: each.title() for each in system.skills} | {OTHER: "another…"}}
            case "tags":
                return self.tags
        return {}

    def _stats(self, quantities: Iterable[str]) -> Groups:
        system, known = self.system, ((each, *standing.QUANTITIES[each]) for each in quantities)
        general = {modifiers.GROUPS.get(each, each): text for each, text, game in known if game in ("", system.id)}
        general |= {"death": "death saves"} if system.forgets_death_failures else {}
        # An ability's name stands for its saves and its checks alike.
        saves = {key: f"{name} saves and checks" if len(key) == 3 else name for key, name in system.saves.items()}
        return {"": general | dict(system.defenses) | saves, "Skills": {each: each.title() for each in system.skills}}

    @cached_property
    def tags(self) -> Groups:
        system = self.system
        degrees = {each: f"a {words.plain(each)}" for each in DEGREES}
        return {
            "": {each: each for each in system.attack_kinds} | _ROLLS | {OTHER: "another keyword, or a card’s name…"},
            "Result": _RESULTS | degrees,
            "Situation": {key: label.lower() for key, label in system.situations.items()} | self.own("situation"),
            "Action": actions_of(system),
            "Other": _OTHER_TAGS | _OWN_TAGS.get(system.id, {}),
            "Its cost": {f"paid with {kind}": f"paid with {self._action(kind)}" for kind in system.actions},
            "Skill": {each: each.title() for each in system.skills},
            "Save": {key: f"a {name} save" for key, name in system.saves.items() if len(key) > 3},
            "Damage type": {each: each for each in sorted(system.damage_types)},
            "Damage from a save": {f"{key} save": f"from a {name} save" for key, name in system.saves.items()},
        }

    def _action(self, kind: str) -> str:
        label = self.system.actions[kind].label.lower()
        if self.system.actions[kind].is_distance:
            return "a move"
        return words.with_article(label if label.endswith("action") else f"{label} action")

    def _actions(self, slot: Slot) -> dict[Any, str]:
        """Under the names that serve every game, so that a rule can be shared."""
        system = self.system
        kinds = {"main": system.main_action}
        kinds |= {name: kind for name, own in OWN_NAMES.items() for kind in own if kind in system.actions}
        kinds["reaction"] = system.reaction
        if slot.name == "cost":
            kinds |= {kind: kind for kind in system.actions if kind not in kinds.values()}
        more = {key: text for key, text in slot.choices.items() if key is not None and key not in ACTIONS}
        free = {"free": "a free action"} if slot.name == "cost" else {}
        return {name: self._action(kind) for name, kind in kinds.items()} | free | more
