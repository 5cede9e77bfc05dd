"""Small turns of phrase for the boards' templates."""

from collections import Counter

from rules.view.picture import SeenCreature

MOST_DOTS = 3


def row_pips(creature: SeenCreature, urgent: bool = False) -> list[tuple[str, str]]:
    """What a row has room for: each short name with its dots, or with its number if they are many."""
    totals: Counter[str] = Counter()
    for pips in creature.numbers.resources if creature.numbers else ():
        if pips.as_pips and not pips.quiet and pips.urgent == urgent:
            totals[pips.short] += pips.value
    return [(name, "●" * total if 0 < total <= MOST_DOTS else str(total)) for name, total in totals.items() if total]


def effect_tags(creature: SeenCreature) -> list[tuple[str, str, bool]]:
    """Each is (name, when it ends, whether it harms), as short as a row needs: repeats are counted."""
    own_turn = f"{creature.name}’s next turn"
    tags = Counter(
        (each.name, each.ends.replace(f"of {own_turn}", "of next turn"), each.harmful) for each in creature.effects
    )
    return [(f"{name} ×{times}" if times > 1 else name, ends, harmful) for (name, ends, harmful), times in tags.items()]


def with_until(ends: str) -> str:
    """A moment such as “next rest” needs the word, and a span such as “3 rounds” does not."""
    return f"until the {ends}" if ends.startswith(("end of", "start of", "next ")) else ends


def stem_and_number(name: str) -> tuple[str, str]:
    """A long name is cut short before its number, which is what tells goblins apart."""
    stem, _, number = name.rpartition(" ")
    return (stem, f" {number}") if stem and number.isdecimal() else (name, "")
