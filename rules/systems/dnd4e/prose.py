"""How 4e and Orcus word their cards, for `rules.mechanics.reader`."""

from rules.mechanics.reader.vocabulary import Vocabulary
from rules.mechanics.reader.words import USER

_SURGE = r"(?:can |may )?spends? a healing surge"
_ITS_VALUE = (
    r"(?: (?:and|to) (?:heals?|regains?) (?:hit points equal to )?(?:your|their|its) surge value(?: in hit points)?)"
)
_ALLIES = r"(?:all|your|all your) allies(?: in sight)?"
_EVERYONE = rf"(?:(?:you and )?{_ALLIES}|all (?:creatures|enemies|attackers))"
_HAS_THE_EDGE = r"(?:gains?|have|has) combat advantage against the target\b"
_TO_ITS_MAKER = {
    "kind": "effect",
    "note": "Grants combat advantage only to the user of this power.",
    "mechanics": [
        {
            "kind": "modifier",
            "to": ["attack"],
            "against": True,
            "how": "add",
            "amount": 2,
            "only_if": [{"kind": "side", "who": "attacker", "side": "me"}, {"kind": "not", "of": ["combat_advantage"]}],
        }
    ],
}

PROSE = Vocabulary(
    stats={
        "defense": [("defenses", None)],
        "skill check": [("checks", None)],
        "damage rolls of basic attacks using a weapon": [("damage", "basic")],
        "damage rolls of basic attack": [("damage", "basic")],
        "attack rolls of basic attacks using a weapon": [("attack", "basic")],
        "attack rolls with weapon power": [("attack", "weapon")],
        "endure": [("endurance", None)],
        "endure check": [("endurance", None)],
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
        (r"\bincorporeal\b", "insubstantial"),
        (r"\bremoved from play\b", "removed-from-play"),
        (r"(?<=damage) \(\+(\dd\d+ damage if [^()]+)\)", r" plus \1"),
        (r"(?<=damage) \((\dd\d+ ?\+ ?\d+) vs\.? (\w+ target)\)", r", or \1 against a \2"),
        (r"\beyesight\b", "sight"),
        (r"\b(creatures|enemies|allies) (start|begin|end)n?ing their turns?\b", r"\1 that \2 their turn"),
        (r"^(Until the (?:start|end) of (?:the encounter|your next turn)) (?=you |the target )", r"\1, "),
        (r"\badds? (your \w+ modifier) to (?!the )([a-z ]{2,30}?)(?= until)", r"gain a bonus to \2 equal to \1"),
        (r"^(Until [^,]{5,60}, )(?=gain )", r"\1you "),
        (r"\b(daz|immobiliz|dominat)es? (it|the target)\b", r"render \2 \1ed"),
        (r"\b(slow|weaken|blind|deafen|restrain)s? (it|the target)\b", r"render \2 \1ed"),
        (r"\bstuns? (it|the target)\b", r"render \1 stunned"),
        (r"^If the target fails its first save(?: against this power)?, ", "First Failed Save: "),
        (r"\b(?:(?:is|are|becomes?) )?rattled\b", "takes a -2 penalty to attack rolls"),
        (rf"\b(?:you and {_ALLIES}) {_HAS_THE_EDGE}", "the target grants combat advantage"),
        (rf"(?<!if )\b(?:you|{USER}) {_HAS_THE_EDGE}", "the target grants you combat advantage"),
        (rf"\bgrants? you and {_ALLIES} combat advantage", "grants combat advantage"),
        (
            rf"(?<!n't )(?<!not )\bgrants? combat advantage(?: to {_EVERYONE})?(?= until| \(| and |,|\.|$)",
            "is granting-combat-advantage",
        ),
        (r"\b(?:you )?mark the target\b", "the target is marked"),
        (rf"\b(?:(?:you|{USER}) )?(?:grab|grapple)s? the target\b", "the target is grabbed"),
        (
            r"\b(resistance|vulnerable|vulnerability) to ([a-z]+(?: and [a-z]+)?)(?: damage)? (\d+)\b(?! ?\+)",
            r"\1 \3 to \2 damage",
        ),
        (r"(?<=all defenses) \(AC, Fortitude, Reflex,? and Will\)|(?<=grabbed) \(until escape\)", ""),
        (r"\bto the ((?:attack|damage) rolls of)\b", r"to \1"),
    ),
    open_ended=frozenset({"prone", "grabbed"}),
    lasting_keywords=frozenset({"stance", "form", "rage"}),
    has_effect_lines=True,
    ignored_lines=(
        r"(?:primary )?(?:attack|requirements?|prerequisites?|targets?|trigger):|.{1,120}: [+-]\d+(?:, \S+ damage)?$"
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
        r"must (?:make a )?save or fall prone": {
            "kind": "saving_throw",
            "failure": [{"kind": "effect", "condition": "prone", "independent": True}],
        },
        r"grants? (?:you|{user}) combat advantage": _TO_ITS_MAKER,
        r"grants? combat advantage to (?:you|{user})(?= until| \(|$)": _TO_ITS_MAKER,
    },
    requirements={
        r"you have combat advantage(?: against (?:the target|it))?"
        r"|(?:the target|it) (?:grants you combat advantage|is granting.combat.advantage(?: to you)?)": {
            "kind": "combat_advantage"
        }
    },
)
