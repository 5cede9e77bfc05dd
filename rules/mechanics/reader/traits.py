"""Traits that act by themselves: auras, and what hurts whoever hits their bearer."""

from rules.mechanics.reader.blocks import Builder
from rules.mechanics.reader.clauses import Context, Data
from rules.mechanics.reader.effects import Effects
from rules.mechanics.reader.grammar import Sentence
from rules.mechanics.reader.passage import Passage
from rules.mechanics.reader.requirements import none_of, tagged
from rules.mechanics.reader.scaling import Growth
from rules.mechanics.reader.subjects import Subject
from rules.mechanics.reader.words import LONGEST_SENTENCE, plain_words, sentences, tidy
from rules.mechanics.reader.zones import WHO, opening, whom_it_affects
from rules.sheet import Power, Trait

_AURA = r"[^.:]{0,60}?\baura \d{1,2}[:;.]? "
_INSIDE = rf"{WHO} (?:(?:with)?in the aura (?P<rest>.*)|(?P<first>.*) while (?:they are |it is )?(?:with)?in the aura)"
_TOUCHES = (
    r"(?:a|any) creature that (?:touches (?:it|the [a-z -]+?) or )?hits (?:it|the [a-z -]+?) with a melee attack"
    r"(?P<near> while within 5 feet of it)? takes (?P<amount>\d{1,2}d\d{1,2}|\d{1,2}) (?P<type>{type}) damage"
)


def read_trait(context: Context, trait: Trait) -> tuple[list[Data], list[str]]:
    """Its mechanics, and the sentences that they leave out."""
    text = tidy(trait.text)
    heading = context.match(_AURA, text.lower())
    first, *rest = sentences(text[heading.end() :] if heading else text) or [""]
    if len(first) > LONGEST_SENTENCE:
        return [], [text]
    plain = plain_words(context.system, first)
    if found := context.whole(_TOUCHES, plain.lower()):
        far = context.system.prose.beyond_touch if found["near"] else None
        needs = [tagged("melee"), *([none_of(tagged(far))] if far else [])]
        harm = {"kind": "damage", "whom": "attacker", "amount": found["amount"], "damage_types": [found["type"]]}
        return [{"kind": "trigger", "when": "is_hit", "only_if": needs, "then": [harm]}], rest
    if standing := _standing(context, plain):
        return [{"kind": "aura", "mechanics": standing}], rest
    return _each_turn(context, trait, [first, *rest]) or ([], [text] if text else [])


def _standing(context: Context, text: str) -> list[Data]:
    if not (found := context.whole(_INSIDE, text.lower())):
        return []
    clauses = Sentence(context, found["rest"] or found["first"], "them", Subject("them", 0)).read()
    if any(each.kind != "effect" or set(each.data) != {"modifiers"} or each.lasts or each.only_if for each in clauses):
        return []
    modifiers = [modifier for each in clauses for modifier in each.data["modifiers"]]
    if any(each.get("against") or each.get("dice") for each in modifiers):
        return []
    return [
        {"kind": "modifier", "to": [each["to"]], "how": each.get("edge") or "add", "amount": each.get("amount", 0)}
        | {
            "type": each.get("type"),
            "only_if": [*whom_it_affects(found), *([tagged(each["only"])] if each["only"] else [])],
        }
        for each in modifiers
    ]


def _each_turn(context: Context, trait: Trait, told: list[str]) -> tuple[list[Data], list[str]] | None:
    passage = Passage(context)
    if not opening(passage, plain_words(context.system, told[0])):
        return None
    passage.read(" ".join(told))
    if not (zone := passage.zone):
        return None
    zone.data["aura"] = True
    power = Power(name=trait.name)
    growth = Growth(context, power)
    builder = Builder(context, power, growth, Effects(context, growth, None))
    made = builder.outcomes(passage.steps)
    triggers = [each for each in made if each["kind"] == "trigger"]
    return ([{"kind": "aura", "mechanics": triggers}], builder.unread) if triggers else None
