"""How 4e and Orcus word their cards, for `rules.mechanics.reader`."""

from rules.mechanics.reader.vocabulary import Vocabulary
from rules.mechanics.reader.words import USER

_SURGE = r"(?:can |may )?spends? a healing surge"
_ITS_VALUE = (
    r"(?: (?:and|to) (?:heals?|regains?) (?:hit points equal to )?(?:your|their|its) surge value(?: in hit points)?)"
)

PROSE = Vocabulary(
    stats={
        "defense": [("defenses", None)],
        "skill check": [("checks", None)],
        "damage rolls of basic attacks using a weapon": [("damage", "basic")],
        "damage rolls of basic attack": [("damage", "basic")],
        "attack rolls of basic attacks using a weapon": [("attack", "basic")],
        "basic attack roll": [("attack", "basic")],
    },
    synonyms=(
        (r"\bimmobile\b", "immobilized"),
        (r"\bgrappled\b", "grabbed"),
        (r"\b(?:controlled|under your control)\b", "dominated"),
        (r"\bstaggered\b", "bloodied"),
        (r"\brecovery value\b", "surge value"),
        (r"\b(spends?|loses?) (?:a|1|one) recovery\b", r"\1 a healing surge"),
        (r"\bspend one of your recoveries\b", "spend a healing surge"),
        (r"\badds? (your \w+ modifier) to (damage)(?: rolls)?(?= until)", r"gain a bonus to \2 equal to \1"),
        (r"^If the target fails its first save(?: against this power)?, ", "First Failed Save: "),
        (r"\b(?:(?:is|are|becomes?) )?rattled\b", "takes a -2 penalty to attack rolls"),
        (
            r"\bgrants? combat advantage(?: to you and (?:all|your) allies)?(?= until| \(| and |,|\.|$)",
            "is granting-combat-advantage",
        ),
        (r"\b(?:you )?mark the target\b", "the target is marked"),
        (rf"\b(?:(?:you|{USER}) )?(?:grab|grapple)s? the target\b", "the target is grabbed"),
        (r"\b(resistance|vulnerable|vulnerability) to (all|[a-z]+) damage (\d+)\b", r"\1 \3 to \2 damage"),
        (r"(?<=all defenses) \(AC, Fortitude, Reflex,? and Will\)|(?<=grabbed) \(until escape\)", ""),
        (r"\bto the ((?:attack|damage) rolls of)\b", r"to \1"),
    ),
    open_ended=frozenset({"prone", "grabbed"}),
    lasting_keywords=frozenset({"stance", "form", "rage"}),
    has_effect_lines=True,
    ignored_lines=(
        r"(?:primary )?(?:attack|requirements?|prerequisites?|targets?|trigger):|.{1,120}: [+-]\d+, \S+ damage$"
        r"|you assume the [a-z' ]+ stance\.$"
    ),
    outcomes={
        rf"{_SURGE}{_ITS_VALUE}(?: plus | \+ ?)(?P<amount>{{amount}})(?= and|,|$)": {"kind": "surge"},
        rf"{_SURGE} and regains? (?:an additional )?(?P<amount>{{amount}}) (?:additional|extra) hit points": {
            "kind": "surge"
        },
        rf"{_SURGE} and regains? an additional (?P<amount>{{amount}}) hit points": {"kind": "surge"},
        rf"{_SURGE}(?:{_ITS_VALUE}|(?!,? (?:and|but) ))": {"kind": "surge"},
        r"regains? hit points as if (?:it|they|he or she|you) had spent a healing surge": {
            "kind": "heal",
            "amount": "their.surge_value",
        },
        r"loses? a healing surge": {"kind": "lose", "resource": "surges"},
    },
)
