"""What can be added, and how it starts. A block that is not named here is offered after those that are."""

from dataclasses import dataclass

from rules.block import Block, Mechanic
from rules.core.words import capital
from rules.mechanics.language import OutcomeBlock, Price, Requirement
from rules.mechanics.sentences import GAP
from turnwright.pages.sentence_editor import words
from turnwright.pages.sentence_editor.drafts import Node, Values
from turnwright.pages.sentence_editor.slots import Clause, Slot, clauses_of
from turnwright.pages.sentence_editor.vocabulary import Vocabulary, gist


@dataclass(frozen=True)
class Starter:
    words: str
    values: Values
    """A field that is given here shows at once, even if it is empty."""
    is_common: bool = True


def _common(text: str, kind: str, **values: object) -> Starter:
    return Starter(text, {"kind": kind, **values})


def _rare(text: str, kind: str, **values: object) -> Starter:
    return Starter(text, {"kind": kind, **values}, is_common=False)


_DAMAGE = [{"amount": "1d6", "damage_types": []}]
_ONCE = [{"kind": "once_per", "span": "encounter"}]
_STARTERS: dict[type[Block], list[Starter]] = {
    Mechanic: [
        _common("When something happens…", "trigger", when={"kind": "hits"}),
        _common("A standing bonus or penalty", "modifier", to=["attack"], amount=1),
        _common("Change a base rule", "policy"),
        _common("A reroll", "after_roll", prices=_ONCE),
        _common("A counter", "counter", maximum=None),
        _common("A roll table", "table", rows=[{"at_least": 1, "text": "Nothing much"}, {"at_least": 11}]),
        _rare("Add to a roll after seeing it", "after_roll", how="add", amount="1d4", prices=_ONCE),
        _rare("Standing advantage or disadvantage", "modifier", to=["attack"], how="advantage"),
        _rare("A card to play", "card", then=[]),
        _rare("An extra to tick on a card", "extra", damage=_DAMAGE),
        _rare("More or fewer actions", "actions"),
        _rare("Extra damage that needs no tick", "rider", damage=_DAMAGE),
        _rare("A reaction to a hit", "reaction"),
        _rare("An addition to the card as it is read", "addition"),
        _rare("An aura", "aura", mechanics=[]),
        _rare("Change a resource’s maximum", "limit"),
        _rare("Forbid an action", "forbid", only_if=[]),
        _rare("A circumstance to tick on an attack", "situation", label="High ground"),
        _rare("Stay at 1 hit point in place of dropping", "last_stand", prices=_ONCE),
        _rare("Pay for spells with points", "slots_from_points"),
    ],
    OutcomeBlock: [
        _common("Damage", "damage", amount="1d6", damage_types=[]),
        _common("Healing", "heal", amount="1d6"),
        _common("A condition", "effect", condition="prone", until="target_turn_end"),
        _common("A bonus or penalty", "effect", modifiers=[{"to": "attack", "amount": 2}], until="target_turn_end"),
        _common("Gain points", "gain"),
        _common("Lose points", "lose"),
        _common("A saving throw", "save", dc=None, failure=[]),
        _common("A reminder", "remind"),
        _common("Let them choose whether, or whom", "offer", name="Take it", aim=None, then=[]),
        _rare("An attack", "attack", damage=_DAMAGE, hit=[]),
        _rare("An attack with one of the sheet’s weapons", "strike"),
        _rare("A skill check", "check", dc=15, success=[]),
        _rare("Ongoing damage", "effect", ongoing=[{"amount": 5, "damage_types": []}], until="save_ends"),
        _rare("Temporary hit points", "temp_hp", amount=5),
        _rare("Spend a healing surge", "surge"),
        _rare("A named effect", "effect", name="Blessing", until="encounter_end"),
        _rare("End an effect", "end_effect", name=None, condition=None),
        _rare("Raise or lower a condition", "change_condition"),
        _rare("Set points", "set"),
        _rare("An extra action", "action"),
        _rare("Regain a power", "power"),
        _rare("Roll on a table", "roll"),
        _rare("Ask a player or the GM", "prompt"),
        _rare("A choice of several", "choose"),
        _rare("Refill points", "refill"),
        _rare("Spend hit dice", "hit_dice"),
        _rare("Drop to 0 hit points, or die", "drop"),
        _rare("Become stable", "stabilise"),
        _rare("Offer a melee attack", "offer_attack"),
        _rare("Take one of the game’s actions", "act"),
        _rare("Fix the next d20", "fix_die"),
        _rare("Only the first time for each", "first_time", then=[]),
        _rare("A saving throw against 10", "saving_throw"),
        _rare("A zone", "zone", until="encounter_end", mechanics=[]),
    ],
    Requirement: [
        _common("It is melee, a spell, fire, a certain action…", "tag"),
        _common("Someone has a condition", "condition"),
        _common("Someone is bloodied", "bloodied"),
        _common("Compare two numbers", "number", value="level"),
        _common("It is not so that…", "not"),
        _rare("Someone has an effect", "effect"),
        _rare("Someone is up, dying or dead", "state"),
        _rare("It is someone’s turn", "own_turn"),
        _rare("Someone is an ally or an enemy", "side"),
        _rare("Someone’s rank, size, type or class", "sheet"),
        _rare("The attack has advantage", "edge"),
        _rare("The save fails badly", "failed_by"),
        _rare("Someone is immune to something", "immune", to="fire"),
        _rare("Someone has a feature", "feature"),
        _rare("The weapon has a mastery", "mastery"),
        _rare("In certain rounds", "rounds", last=None),
        _rare("Any one of several", "any"),
        _rare("All of several", "all"),
    ],
    Price: [
        _common("Points", "spend"),
        _common("A spell slot", "slot"),
        _rare("An action", "action"),
        _rare("A use of a power", "use"),
        _common("Once a turn, a fight or a day", "once_per"),
    ],
}
_COMMON_ON_A_CARD = {"card", "extra", "trigger", "modifier", "attack", "save", "damage", "heal", "effect", "remind"}


def starters(vocabulary: Vocabulary, slot: Slot) -> list[Starter]:
    """Empty where a list holds one kind of part."""
    if not slot.is_family:
        return []
    kinds = {each.kind: each for each in vocabulary.blocks(slot.part)}
    known = [each for each in _STARTERS.get(slot.part, []) if each.values["kind"] in kinds]
    if not vocabulary.is_a_rule and slot.part in (Mechanic, OutcomeBlock):
        known = [Starter(each.words, each.values, each.values["kind"] in _COMMON_ON_A_CARD) for each in known]
    named = {each.values["kind"] for each in known}
    return known + [_rare(capital(gist(block)), kind) for kind, block in kinds.items() if kind not in named]


def additions(node: Node) -> dict[str, str]:
    """What a sentence could say besides, by the field that opens it."""
    found: dict[str, str] = {}
    for clause in clauses_of(node.model):
        slots = [node.slots[gap] for gap in clause.gaps]
        if not node.shows(clause):
            found |= {
                slot.name: words.INVITATIONS.get((node.kind, slot.name)) or _invitation(clause, slot)
                for slot in slots[:1]
            }
            continue
        for slot in (each for each in slots if each.stored_as == "list" and not each.part):
            if 0 < len(node.value(slot)) < slot.most:
                found[slot.name] = "or something else" if slot.name == "among" else f"one more: {slot.label}"
    # A base rule's number comes and goes with the choice that needs it.
    found.pop("amount" if node.kind == "policy" else "", None)
    return {name: capital(text) for name, text in found.items()}


def _invitation(clause: Clause, slot: Slot) -> str:
    if slot.default is False and slot.choices[True] != words.plain(True):
        return slot.choices[True]
    said = GAP.sub("…", clause.text).replace("… …", "…").strip(" .,;:()").removeprefix("and ")
    is_telling = len(said.replace("…", "").split()) > 1 and not clause.text.startswith(f" ({slot.label}:")
    return said if is_telling else slot.label
