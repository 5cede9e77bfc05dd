"""A power's hit, miss and effect lines, with the improviser's level in place of abilities."""

import re
from dataclasses import dataclass, field

from rules.dice import MAX_DICE, MAX_LENGTH, Formula
from rules.optional.improvised_action.amounts import ABILITY, Amount, amounts_in
from rules.optional.improvised_action.riders import without_riders
from rules.sheet import DamageRoll

ATTACK_ABILITY, OTHER_ABILITY = 2, 1

_OPENING = re.compile(
    r"(?i)(?:(?:the|each) (?:target|creature) takes |you deal |deal )?(?:(?:\w+ ){0,3}damage equal to )?"
)
_HIGHER_LEVEL = re.compile(r"(?i)(?:\blevel (\d{1,2}):|increase (?:the )?damage to) ?(?:attack bonus[^.]*\. )?$")
_MOST_PARTS = 4
_LATER = re.compile("(?i)ongoing|persistent")
_QUALIFIED = re.compile(
    r"(?i) (?:ongoing|persistent)|(?:(?: (?!damage)\S+){0,6} damage)? "
    r"(?:if|unless|when|whenever|for each|per(?! attack)|at the|each time|instead|to (?!the target))\b"
)
_ATTACK_LINE = re.compile(rf"(?i)(?:{ABILITY}|highest ability modifier)(?: ?\+ ?\d)? vs\.? (?=AC|Fort|Ref|Will)")
_UNREAD = re.compile(
    rf"(?i)(?<!attack )\bmod(?:ifier)?s?\b|\[W\]|\ddW\b|\b{ABILITY}(?![ -](?:checks?|based|attacks?))"
    r"|\b(?:enhancement|proficiency) bonus|attack bonus increases|\b(?:class feature|pact boon)"
)


@dataclass(frozen=True)
class Improviser:
    level: int
    weapon_die: int
    attack_ability: str | None
    attack_bonus: int
    attacks: bool = True
    """False for a power with no attack roll, where no ability is the attack's."""


@dataclass
class Rewritten:
    text: str = ""
    damage: list[DamageRoll] = field(default_factory=list)
    """What the line opens with. Damage further on has conditions, which the table judges."""
    to_check: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    unrolled: bool = False
    """It has dice of damage, but does not open with any."""


def rewrite(printed: str, who: Improviser) -> Rewritten:
    tidy = "\n".join(" ".join(line.split()) for line in printed.replace("＋", "+").splitlines())
    text, dropped, doubtful = without_riders(tidy)
    line = Rewritten(
        dropped=dropped, to_check=[f"“{label}” may be a class build. If so, ignore it." for label in doubtful]
    )
    text = _ATTACK_LINE.sub(f"{who.attack_bonus:+} vs. ", text)
    position, leading, unread = 0, True, ""
    for amount in amounts_in(text):
        between, position = text[position : amount.start], amount.end
        value = _value(amount, who)
        unread += f"{between} "
        if value is None:
            line.to_check.append(f"“{amount.printed}” is left as written: work it out at the table.")
        elif amount.times and amount.use == "damage" and amount.modifiers:
            line.to_check.append(f"“{amount.printed}” is read as {value}.")
        if value is not None and amount.use == "damage":
            roll = DamageRoll(dice=str(value), damage_types=amount.damage_types)
            before, after = line.text + between, text[position:]
            leading = leading and _opens(line, before, between, amount.noun + after)
            if leading:
                line.damage.append(roll)
            elif line.damage and _has_reached(who.level, before, after):
                line.damage[0] = DamageRoll(
                    dice=roll.dice, damage_types=roll.damage_types or line.damage[0].damage_types
                )
            elif not line.damage and amount.dice:
                line.unrolled = True
        plain = value is None or not (amount.dice or amount.modifiers)
        line.text += between + (amount.printed if plain else f"{value}{amount.noun}")
    line.text += text[position:]
    line.text = re.sub(r"(?i)\b(?:a number of )?squares equal to (\d+)\b(?! ?[+-]| plus)", _squares, line.text)
    line.text = re.sub(r"\b1 squares\b", "1 square", line.text)
    left = dict.fromkeys(found[0] for found in _UNREAD.finditer(unread + text[position:]))
    line.to_check += [f"“{words}” is left as written: work it out at the table." for words in left]
    return line


def _squares(found: re.Match[str]) -> str:
    return "1 square" if found[1] == "1" else f"{found[1]} squares"


def _opens(line: Rewritten, before: str, between: str, after: str) -> bool:
    """Whether this damage is dealt at once and in every case."""
    opening = re.fullmatch(r",? (?:plus|and|\+) ", between) if line.damage else _OPENING.fullmatch(before)
    return (
        bool(opening) and len(line.damage) < _MOST_PARTS and not _LATER.search(between) and not _QUALIFIED.match(after)
    )


def _has_reached(level: int, before: str, after: str) -> bool:
    """For “Level 11: 2d6 damage” and “Increase damage to 2d6 at 11th level”."""
    higher = _HIGHER_LEVEL.search(before[-80:])
    needed = higher and (higher[1] or "".join(re.findall(r"^ at (\d{1,2})", after)))
    return bool(needed and int(needed) <= level)


def _value(amount: Amount, who: Improviser) -> Formula | None:
    """None if it cannot be read with confidence."""
    groups = tuple((count, who.weapon_die if sides is None else sides) for count, sides in amount.dice)
    if not groups and not amount.modifiers:
        return Formula((), amount.flat)
    added = _for_damage(amount, who.level) if amount.use == "damage" else _for_anything_else(amount, who)
    doubled = amount.times in ("twice", "double") and not groups and not amount.flat
    if added is None or amount.use == "unclear" or (amount.times and not doubled):
        return None
    value = Formula(groups, amount.flat + added * (2 if doubled else 1))
    rollable = all(count and sides for count, sides in groups) and sum(count for count, _ in groups) <= MAX_DICE
    return value if rollable and len(str(value)) <= MAX_LENGTH else None


def _for_damage(amount: Amount, level: int) -> int:
    if not amount.dice:
        return max(1, level // 4)
    return level // 2 if amount.modifiers else level // 4


def _for_anything_else(amount: Amount, who: Improviser) -> int | None:
    total = 0
    for modifier in map(str.lower, amount.modifiers):
        if "secondary" in modifier:
            total += OTHER_ABILITY
        elif "ability" in modifier:
            total += ATTACK_ABILITY
        elif who.attack_ability:
            total += ATTACK_ABILITY if re.search(rf"\b{who.attack_ability}", modifier) else OTHER_ABILITY
        elif not who.attacks:
            total += OTHER_ABILITY
        else:
            return None
    return total
