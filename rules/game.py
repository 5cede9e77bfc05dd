"""The table while one command works on it. Every hook receives this, and reaches the other rules through it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from rules.command import Command
from rules.dice import Dice
from rules.effect import Effect
from rules.engine.agenda import Agenda
from rules.engine.past import Past
from rules.engine.reaction_change import How, ReactionChange
from rules.engine.seating import load_table
from rules.errors import Malformed, NotYours, Objection, Refusal, Unknown
from rules.events import PARTY, Event, LedgerChange
from rules.numbers import Explained, Number, Quantity, Term, work_out
from rules.offers import Input
from rules.optional_rule import OptionalRule
from rules.policy import Policy
from rules.resource import Resource
from rules.rule import RESOURCES, SET_ASIDE, Rule, Supply
from rules.rulebook import Rulebook
from rules.secrecy import Secret, gm_reading, players_reading, veil
from rules.sheet import Sheet
from rules.state import Creature, Document, Encounter, Table
from rules.triggers import Activity, Trigger
from rules.view.cache import memoized
from rules.viewer import GM, Viewer

MAX_CASCADE_DEPTH = 24
MAX_TRIGGERS = 20_000

T = TypeVar("T")

_NO_COMMAND = Command(type="look")


@dataclass(slots=True)
class _Running:
    """Every hook is called inside one, and a generator would cost four times as much."""

    rules: list[Rule]
    rule: Rule

    def __enter__(self) -> None:
        self.rules.append(self.rule)

    def __exit__(self, *error: object) -> None:
        self.rules.pop()


class Game:
    def __init__(
        self,
        table: Document | Table,
        rulebook: Rulebook,
        sender: Viewer = GM,
        dice: Dice | None = None,
        past: Past | None = None,
    ) -> None:
        self.table = table if isinstance(table, Table) else load_table(table, rulebook)
        """One that was given open is changed in place."""
        self.rulebook, self.system = rulebook, rulebook.system
        self.sender, self.dice, self.past = sender, dice or Dice(), past
        self.command = _NO_COMMAND
        self.roll_terms: list[Term] = []
        """What this command adds to its own d20 rolls."""
        self.events: list[Event] = []
        self.ledger: list[LedgerChange] = []
        self.copied_sheets: dict[str, Sheet] = {}
        self.replaces: str | None = None
        self.rolled_in_secret = False
        """If so, a player who sent the command is not given its result."""
        self.overruled: list[str] = []
        self.happened: list[Trigger] = []
        self.reaction_changes: list[ReactionChange] = []
        self.recall: Callable[..., Any] | None = None
        """Answers `memoized` questions, while the table is only being looked at."""
        self.credits: list[list[str | int]] = []
        self.agenda = Agenda()
        self.read_once: dict[str, tuple[Any, Any]] = {}
        """By slot: what was stored there, and what was made of it."""
        self._running: list[Rule] = []

    @property
    def creatures(self) -> dict[str, Creature]:
        return self.table.creatures

    @property
    def characters(self) -> list[Creature]:
        return [creature for creature in self.creatures.values() if creature.is_character and not creature.retired]

    @property
    def party(self) -> list[Creature]:
        """The living characters who are at this session."""
        return [c for c in self.characters if c.alive and c.id not in self.table.absent]

    @property
    def encounter(self) -> Encounter:
        if not self.table.encounter:
            raise Refusal("No encounter is running.")
        return self.table.encounter

    @property
    def combatants(self) -> list[Creature]:
        return [self.creatures[each] for each in self.table.encounter.order] if self.table.encounter else []

    @property
    def acting(self) -> Creature | None:
        """Whose turn it is."""
        return self.creatures.get(self.table.encounter.turn or "") if self.table.encounter else None

    @memoized
    def is_acting(self, creature: Creature) -> bool:
        return self.acting is creature

    @memoized
    def is_turn_of(self, creature: Creature) -> bool:
        acting = self.acting
        return acting is creature or (acting is not None and self.leader_of(creature) is acting)

    def leader_of(self, creature: Creature) -> Creature | None:
        """The character whose turn a companion shares, while that character takes turns."""
        leader = self.creatures.get(creature.controller or "") if creature.shares_turn else None
        order = self.table.encounter.order if self.table.encounter else []
        return leader if leader and leader.alive and leader.id in order and creature.id in order else None

    def creature(self, creature_id: str) -> Creature:
        """For an id that the sender gave: a hidden one answers like an unknown one."""
        creature = self.creatures.get(creature_id)
        if not creature or not self.sender.sees(creature):
            raise Unknown("That creature is not at the table.")
        return creature

    def controlled(self, creature_id: str) -> Creature:
        creature = self.creature(creature_id)
        if not self.sender.controls(creature):
            raise NotYours(f"{creature} is not yours to play.")
        return creature

    def effects(self, creature: Creature) -> list[Effect]:
        """Those that count: an optional rule's effects sleep while it is off."""
        return [effect for effect in creature.effects if not effect.rule or self._is_awake(effect, creature)]

    def resources(self, creature: Creature) -> list[Resource]:
        held = self.rulebook.resources
        kept = [resource for rule, resource in held if resource.held_by(creature) and rule.applies(self, creature)]
        kept += [each for each in self.gather(RESOURCES, creature) if all(each.id != other.id for other in kept)]
        aside = self.gather(SET_ASIDE, creature)
        return [each for each in kept if each.id not in aside] if aside else kept

    def terms(self, quantity: Quantity, *, own_only: bool = False) -> Iterator[Term]:
        for kind, holder in (("modifies", quantity.subject), ("against", None if own_only else quantity.other)):
            for rule, hook in self.rulebook.hooks.get((kind, quantity.name), ()):
                if holder and rule.applies(self, holder):
                    terms = hook(self, quantity)
                    yield from (replace(term, rule=rule.id) for term in terms) if rule.id else terms

    def number(self, quantity: Quantity, *terms: Term) -> Number:
        return self.sum([*terms, *self.terms(quantity)])

    def sum(self, terms: Iterable[Term]) -> Number:
        return work_out(terms, self.system.stacking_group)

    def gather(self, supply: Supply[T], creature: Creature) -> list[T]:
        hooks = self.rulebook.hooks.get(("supplies", supply), ())
        return [each for rule, hook in hooks if rule.applies(self, creature) for each in hook(self, creature)]

    def supplier(self, supply: Supply[T], creature: Creature, which: Callable[[T], bool]) -> Rule:
        """The last rule that supplies such a thing, to credit it with what follows."""
        hooks = reversed(self.rulebook.hooks["supplies", supply])
        return next(r for r, hook in hooks if r.applies(self, creature) and any(map(which, hook(self, creature))))

    def policy(self, policy: Policy[T], about: Quantity) -> T:
        return self.ruling(policy, about)[1]

    def crediting(self, policy: Policy[Any], about: Quantity) -> AbstractContextManager[None]:
        """What is told meanwhile is credited to the rule that sets this policy, if one does."""
        rule, _ = self.ruling(policy, about)
        return self.running(rule) if rule else nullcontext()

    def credit(self, rule: Rule | None, changed: str, unit: str = "", amount: int = 0) -> None:
        """Notes that an optional rule's policy changed something, by that amount. The next log line keeps it."""
        if rule and rule.id and (amount or not unit):
            self.credits.append([rule.id, changed, unit, amount])

    def keep_credits(self, event: Event) -> None:
        if self.credits:
            event.secrets["credits"], self.credits = [*event.secrets.get("credits", ()), *self.credits], []

    def situations(self, creature: Creature) -> dict[str, str]:
        """The circumstances that its attack can be ticked as."""
        adding = (rule for rule in self.rulebook.with_situations if rule.applies(self, creature))
        return {**self.system.situations, **{key: label for rule in adding for key, label in rule.situations.items()}}

    def check_situations(self, names: Iterable[str]) -> None:
        added = (key for rule in self.rulebook.with_situations for key in rule.situations)
        if unknown := set(names).difference(self.system.situations, self.system.house_situations, added):
            raise Malformed(f"{self.system.title} has no situation called “{min(unknown)}”.")

    def ruling(self, policy: Policy[T], about: Quantity) -> tuple[Rule | None, T]:
        """With the rule that sets it, if one does."""
        for rule, hook in reversed(self.rulebook.hooks.get(("sets", policy), ())):
            if rule.applies(self, about.subject) and (value := hook(self, about)) is not None:
                return rule, value
        return None, policy.usual(self.system)

    def added_inputs(self, of: type[Command] | str, creature: Creature) -> list[Input]:
        """What other rules add to the form of a command, or of a kind of prompt."""
        return [
            each
            for rule, extension in self.rulebook.extensions(of)
            if extension.inputs and rule.applies(self, creature)
            for each in extension.inputs(self, creature)
        ]

    def objection(self, attempt: Command | Activity) -> str | None:
        """The first reason that any rule has against it."""
        subject = attempt.creature if isinstance(attempt, Activity) else self.creatures.get(attempt.subject or "")
        for kind in type(attempt).__mro__:
            for rule, hook in self.rulebook.hooks.get(("checks", kind), ()):
                if (not subject or rule.applies(self, subject)) and (reason := hook(self, attempt)):
                    return f"{reason} ({rule.title})" if isinstance(rule, OptionalRule) else str(reason)
        return None

    def forbid(self, reason: str | None) -> None:
        """Refuses the command if there is a reason, unless the GM has overruled it."""
        if reason and not self.command.overrule:
            raise Objection(reason)
        if reason and reason not in self.overruled:
            self.overruled.append(reason)
            self.tell("overruled", f"The GM overruled: {reason}", gm_only=True)

    def trigger(self, trigger: Trigger, only_for: Collection[str] | None = None) -> None:
        """`only_for` names the optional rules that hear of it, if not all rules do."""
        self.happened.append(trigger)
        if len(self._running) > MAX_CASCADE_DEPTH or len(self.happened) > MAX_TRIGGERS:
            titles = dict.fromkeys(getattr(rule, "title", "") for rule in self._running if rule.id)
            raise Refusal(f"Rules keep setting each other off ({' → '.join(titles)}), so nothing was done.")
        for rule, hook in self.rulebook.hooks.get(("on", type(trigger)), ()):
            for creature in trigger.concerned:
                if rule.applies(self, creature) and (only_for is None or rule.id in only_for):
                    with self.running(rule):
                        hook(self, creature, trigger)
        for rule, hook in self.rulebook.hooks.get(("watches", type(trigger)), ()):
            if only_for is None or rule.id in only_for:
                with self.running(rule):
                    hook(self, trigger)

    def running(self, rule: Rule) -> AbstractContextManager[None]:
        """Events told meanwhile are credited to this rule."""
        return _Running(self._running, rule)

    @contextmanager
    def own_dice(self) -> Iterator[None]:
        """For a roll that the command's sender did not ask for: their dice and modifiers are not for it."""
        command, terms = self.command, self.roll_terms
        self.command, self.roll_terms = Command(type=command.type, private=command.private), []
        self.dice.give(())
        try:
            yield
        finally:
            self.command, self.roll_terms = command, terms

    def take_reaction_changes(self, how: tuple[How, ...], *creatures: Creature | None) -> list[ReactionChange]:
        """The reactions of these kinds that wait for any of these creatures. Each is given out once."""
        ids = {creature.id for creature in creatures if creature}
        taken = [c for c in self.reaction_changes if c.how in how and c.creature in ids and c.roll is None]
        self.reaction_changes = [change for change in self.reaction_changes if change not in taken]
        return taken

    def tell(
        self,
        type: str,
        text: str,
        about: Creature | None = None,
        *,
        numbers: Sequence[Explained] = (),
        gm_only: bool = False,
        announce: bool = False,
        **data: Any,
    ) -> Event:
        """Writes a log line. Players get none about a hidden creature, and no data that is `Secret` or names one."""
        gm_only = gm_only or self.command.private or bool(about and about.hidden)
        rule = self._running[-1].id if self._running else None
        event = Event(type=type, text=text, numbers=list(numbers), gm_only=gm_only, announce=announce, rule=rule)
        for name, value in ({"creature": about} | data).items():
            if isinstance(value, Creature):
                value = Secret(value.id) if value.hidden else value.id
            if isinstance(value, Secret):
                event.secrets[name] = value.value
            elif isinstance(value, str) and gm_reading(value) != value:
                event.data[name], event.secrets[name] = players_reading(value), gm_reading(value)
            elif value is not None:
                event.data[name] = value
        self.keep_credits(event)
        self.events.append(event)
        return event

    def record(
        self, creature: Creature | None, resource: str, change: int, balance: int, reason: str, *, secret: bool = False
    ) -> None:
        """Writes a ledger line. Only characters have a ledger, and the party, which is None."""
        if not creature or creature.is_character:
            holder = creature.id if creature else PARTY
            reason = veil(reason, "The GM") if self.command.private else reason
            self.ledger.append(LedgerChange(holder, resource, change, balance, reason, self.table.session, secret))

    def _is_awake(self, effect: Effect, bearer: Creature) -> bool:
        rule = self.rulebook.optional_rule(effect.rule or "")
        involved: Iterable[Creature | None] = (bearer, self.creatures.get(effect.source or ""))
        return rule is not None and any(each and rule.applies(self, each) for each in involved)
