"""Modifiers and policies, which count for as long as their requirements hold."""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rules.block import Mechanic
from rules.core.effects import modifiers
from rules.core.policies import POLICIES
from rules.dice import Formula
from rules.fields import Phrase, Word
from rules.game import Game
from rules.mechanics import carried
from rules.mechanics.action_names import ACTIONS, action_kind, action_size
from rules.mechanics.formulas import HowMuch
from rules.mechanics.house_rule import HouseRule
from rules.mechanics.language import ActionName, Names, Requirements, unmet
from rules.mechanics.occasion import Occasion
from rules.mechanics.reentry import unless_under_way
from rules.numbers import Quantity, Stage, Term
from rules.policy import Policy
from rules.state import Creature

QUANTITIES: dict[str, tuple[str, str]] = {}
"""Those that a modifier can change, each with its words, and its game if it has only one."""
_OF_THE_TARGET = (
    *("defense", "save", "damage_after_a_save", "damage_taken", "total_damage_taken"),
    *("automatic_failure", "degrees_spared", "degrees_raised"),
)
_BY_GROUP = {group: name for name, group in modifiers.GROUPS.items()}
_STAGES: dict[str, Stage] = {"percent": "scale", "set": "override", "at_most": "limit"}


def weighing(occasion: Occasion, quantity: Quantity, holder: Creature) -> Occasion:
    """Of a defense, a save or damage taken, the subject is the target. Of anything else, the other creature is."""
    attacker, target = quantity.other, quantity.subject
    aimed: Creature | None = target
    if quantity.name not in _OF_THE_TARGET:
        attacker, aimed = target, attacker
    return Occasion(
        occasion.name,
        occasion.me,
        (holder,),
        (aimed,) if aimed else (),
        attacker,
        quantity.tags | quantity.means | {quantity.name, quantity.key},
        occasion.values,
        effect=occasion.effect,
        rule=occasion.rule,
    )


class Standing(Mechanic):
    """A subclass gives `uses`, as (`modifies` or `against`, a quantity's name), with `reaches` and `term`."""

    only_if: Requirements = []
    name: Phrase = ""

    def reaches(self, game: Game, quantity: Quantity) -> bool:
        raise NotImplementedError

    def term(self, game: Game, occasion: Occasion, quantity: Quantity) -> Term | None:
        raise NotImplementedError

    def terms(self, game: Game, base: Occasion, quantity: Quantity, holder: Creature) -> list[Term]:
        def work() -> list[Term]:
            occasion = weighing(base, quantity, holder)
            term = None if unmet(game, occasion, self.only_if) else self.term(game, occasion, quantity)
            return [term] if term else []

        return unless_under_way(quantity.name, work, []) if self.reaches(game, quantity) else []

    def install(self, rule: HouseRule) -> None:
        def terms(side: str, game: Game, quantity: Quantity) -> list[Term]:
            holder = _holder(side, quantity)
            return self.terms(game, rule.occasion(holder), quantity, holder)

        uses: Any = self.uses
        for side, name in uses:
            rule.modifies(name, against=side == "against")(partial(terms, side))


class StandingModifier(Standing):
    """With `against`, it changes what others roll against its holder."""

    kind = "modifier"
    sentence = "[if {only_if}, ]{to}[ {against}]: {how}[ {amount}][ ({type})]"
    choices = {
        "how": {"add": "add", "percent": "scale to this many per cent:", "set": "set to", "at_most": "at most"},
        "against": {False: "of its holder", True: "against its holder"},
    }

    to: Annotated[list[Word], Field(min_length=1, max_length=20), Names("stats")]
    how: Literal["add", "percent", "set", "at_most", "advantage", "disadvantage"] = "add"
    amount: HowMuch = 0
    type: Word | None = None
    against: bool = False

    @cached_property
    def uses(self) -> Sequence[Hashable]:
        named = (_BY_GROUP.get(each, each) for each in self.to)
        names = {name for each in named for name in ([each] if each in QUANTITIES else modifiers.GROUPS)}
        return [("against" if self.against else "modifies", name) for name in sorted(names)]

    def words_for(self, name: str) -> str | None:
        known = (
            QUANTITIES.get(_BY_GROUP.get(each, each), (each.upper() if each == "ac" else each,)) for each in self.to
        )
        return ", ".join(words for words, *_ in known) if name == "to" else super().words_for(name)

    def reaches(self, game: Game, quantity: Quantity) -> bool:
        return any(modifiers.is_named(each, quantity) for each in self.to)

    def term(self, game: Game, occasion: Occasion, quantity: Quantity) -> Term | None:
        label, effect, rule = self.name or occasion.name, occasion.effect, occasion.rule.id if occasion.rule else None
        if self.how in ("advantage", "disadvantage"):
            return Term(label, stage=self.how, effect=effect, rule=rule)
        amount = occasion.formula(game, self.amount)
        if self.how != "add":
            value = Fraction(amount.average, 100) if self.how == "percent" else amount.average
            return Term(label, value, _STAGES[self.how], effect=effect, rule=rule)
        flat, dice = (0, amount) if amount.groups else (amount.flat, None)
        return Term(label, flat, type=self.type, dice=dice, effect=effect, rule=rule) if amount != Formula() else None


class MoreActions(Standing):
    kind = "actions"
    sentence = "[if {only_if}, ]add {amount} to the count of {action} each turn"
    choices = {"action": ACTIONS}
    uses = (("modifies", "actions"),)

    action: ActionName = "main"
    amount: HowMuch = 1

    def reaches(self, game: Game, quantity: Quantity) -> bool:
        return quantity.key == action_kind(game, self.action)

    def term(self, game: Game, occasion: Occasion, quantity: Quantity) -> Term | None:
        amount = occasion.number(game, self.amount) * action_size(game, quantity.subject, quantity.key)
        return Term(self.name or occasion.name, amount) if amount else None


class SetPolicy(Mechanic):
    """A choice that the campaign's game lacks leaves the base rule as it is."""

    kind = "policy"
    sentence = "{policy} {choice}[ {amount}][, if {only_if}]"
    choices = {"policy": {id: policy.title.lower() for id, policy in POLICIES.items()}}

    policy: Word
    choice: Word
    amount: HowMuch | None = None
    only_if: Requirements = []

    @model_validator(mode="after")
    def _is_known(self) -> Self:
        if self.policy not in POLICIES:
            raise ValueError(f"No base rule is called “{self.policy}”. Choose from {', '.join(POLICIES)}")
        return self

    @cached_property
    def uses(self) -> Sequence[Hashable]:
        return (POLICIES[self.policy],)

    def value(self, game: Game, base: Occasion, about: Quantity) -> Any:
        chosen = POLICIES[self.policy].choices(game.system).get(self.choice)
        occasion = weighing(base, about, about.subject)
        if not chosen or unmet(game, occasion, self.only_if):
            return None
        return chosen.at(occasion.number(game, 1 if self.amount is None else self.amount))

    @property
    def lacks_its_number(self) -> bool:
        chosen = POLICIES[self.policy].choices(None).get(self.choice)
        return bool(chosen and chosen.for_number and self.amount is None)

    def words_for(self, name: str) -> str | None:
        if name != "choice":
            return super().words_for(name)
        chosen = POLICIES[self.policy].choices(None).get(self.choice)
        return chosen.words if chosen else None

    def install(self, rule: HouseRule) -> None:
        rule.sets(POLICIES[self.policy])(lambda game, about: self.value(game, rule.occasion(about.subject), about))


def _holder(side: str, quantity: Quantity) -> Creature:
    return quantity.other if side == "against" and quantity.other else quantity.subject


def _carried_terms(side: str, game: Game, quantity: Quantity) -> Iterator[Term]:
    holder = _holder(side, quantity)
    for each in carried.carried(game, holder, (side, quantity.name)):
        if isinstance(each.mechanic, Standing):
            yield from each.mechanic.terms(game, each.occasion(game, holder), quantity, holder)


def _carried_policy(policy: Policy[Any], game: Game, about: Quantity) -> Any:
    for each in reversed(carried.carried(game, about.subject, policy)):
        if isinstance(each.mechanic, SetPolicy):
            value = each.mechanic.value(game, each.occasion(game, about.subject), about)
            if value is not None:
                return value
    return None


def modifiable(quantity: str, words: str, game: str = "") -> str:
    """Lets modifiers change a quantity."""
    QUANTITIES[quantity] = words, game
    carried.rule.modifies(quantity)(partial(_carried_terms, "modifies"))
    carried.rule.modifies(quantity, against=True)(partial(_carried_terms, "against"))
    return quantity


for _quantity, _words in {
    "attack": "attack rolls",
    "damage": "damage rolls",
    "defense": "all defenses",
    "save": "saving throws",
    "check": "checks",
    "initiative": "initiative",
    "speed": "speed",
    "dc": "save DCs",
    "max_hp": "maximum hit points",
    "damage_after_a_save": "damage from a save, before resistance",
    "damage_taken": "damage taken, of each type",
    "total_damage_taken": "damage taken from one blow",
    "damage_dealt": "all damage dealt, before resistance",
    "weapon_dice": "the number of an attack’s dice",
    "healing": "healing received",
    "degrees_spared": "the degrees by which a save or a defense goes better",
    "degrees_raised": "the degrees by which one result of a save is raised",
    "automatic_failure": "saves that fail with no roll",
    "actions": "actions",
    "cost": "the actions that something costs",
}.items():
    modifiable(_quantity, _words)
modifiable("attacks_in_an_action", "the attacks in one action", "dnd5e")
modifiable("flat_check", "flat checks", "pf2e")
for _policy in POLICIES.values():
    if not _policy.for_the_table:
        carried.rule.sets(_policy)(partial(_carried_policy, _policy))
