"""How many hit lines Improvised Action rewrites with nothing left to check, and whether any is wrong without a mark.

    python -m benchmarks.rewriting [--show] FILE...

The files are .dnd4e characters and spreadsheets of powers. `--show` prints every line beside its rewriting.
The check shares no code with the rewriter: it walks the printed line word by word, works out the numbers that the
rule's table asks for, and compares them, and all the other words, with the rewritten line.
"""

import os
import re
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import django

from campaign.characters.importers import read_file
from rules.optional.improvised_action.rewriting import Improviser, rewrite

LEVELS = (3, 14, 29)
WEAPON_DIE, ATTACK_BONUS = 7, 99  # No power prints these, so neither can be right by chance.
ABILITIES = {"strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"}
GLUE = {"+", "your", "modifier", "or", ",", "(", ")", "melee", "ranged", "choice"}
DROPPED_WORDS = ABILITIES | GLUE | {"a", "number", "of", "square", "squares", "equal", "to"}
DICE = re.compile(r"(\d*)d(\d+|w)")


def words_of(text: str) -> list[str]:
    return re.findall(r"\d*d(?:\d+|w)\b|\d+|[a-z]+|[^\s\w]", text.lower().replace("[w]", "dw").replace("vs.", "vs"))


def is_number(word: str) -> bool:
    return word.isdigit() or bool(DICE.fullmatch(word))


def sums_in(words: list[str]) -> Iterator[tuple[list[str], list[str], list[str]]]:
    """Each run of numbers and abilities, with the few words before and after it."""
    position = 0
    for inside, group in groupby(words, lambda word: is_number(word) or word in ABILITIES | GLUE):
        run = list(group)
        if inside and any(is_number(word) or word in ABILITIES for word in run):
            yield words[max(0, position - 3) : position], run, words[position + len(run) :][:1]
        position += len(run)


def expected_numbers(printed: str, level: int, attack_ability: str | None) -> list[str]:
    numbers = []
    for before, run, after in sums_in(words_of(printed)):
        dice = [word.replace("w", str(WEAPON_DIE)) for word in run if DICE.fullmatch(word)]
        flats, abilities = [word for word in run if word.isdigit()], ABILITIES.intersection(run)
        if after == ["vs"]:
            numbers.append(str(ATTACK_BONUS))
        elif dice:
            added = sum(map(int, flats)) + (level // 2 if abilities else level // 4)
            numbers += dice + ([str(added)] if added else [])
        elif not abilities:
            numbers += flats
        elif before == ["damage", "equal", "to"] or after == ["damage"]:
            numbers.append(str(sum(map(int, flats)) + max(1, level // 4)))
        elif before[-1:] != ["damage"]:  # There it belongs to the dice before it.
            numbers.append(
                str(sum(map(int, flats)) + sum(2 if each[:3] == attack_ability else 1 for each in abilities))
            )
    return numbers


def other_words(text: str) -> list[str]:
    return [word for word in words_of(text) if not is_number(word) and word not in DROPPED_WORDS]


def disagreement(power: dict[str, Any], level: int) -> str | None:
    line = rewrite(power["hit"], Improviser(level, WEAPON_DIE, power["attack_ability"], ATTACK_BONUS))
    printed = "\n".join(part for part in power["hit"].split("\n") if not part.startswith("Rune of "))
    expected, words = expected_numbers(printed, level, power["attack_ability"]), words_of(line.text)
    if expected != list(filter(is_number, words)):
        return f"at level {level} the numbers should be {expected}"
    if ABILITIES.intersection(words) or other_words(printed) != other_words(line.text):
        return "an ability is left, or other words have changed"
    steps = re.findall(r"Level (\d+): (\S+d\S+)", line.text)
    reached = [*line.text.split()[:1], *(roll for needed, roll in steps if int(needed) <= level)][-1].rstrip(".,")
    if [part.dice for part in line.damage] != ([reached] if DICE.match(reached) else []):
        return f"at level {level} it rolls {[part.dice for part in line.damage]}"
    return None


def encounter_attacks(paths: list[Path]) -> list[dict[str, Any]]:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "turnwright.settings")
    django.setup()  # The next import needs the models.
    from combat.panels.improvised_action.sources import fields_of, is_encounter_attack

    readings = [read_file(path.read_bytes(), system="dnd4e") for path in paths]
    powers = [power for each in readings for power in (each.powers or each.sheets[0].sheet.powers)]
    return [fields_of(power) for power in powers if is_encounter_attack(power)]


def main(paths: list[Path], show: bool) -> None:
    attacks = encounter_attacks(paths)
    powers = [power for power in attacks if power["hit"]]
    marked = wrong = 0
    for power in powers:
        line = rewrite(power["hit"], Improviser(LEVELS[-1], WEAPON_DIE, power["attack_ability"], ATTACK_BONUS))
        if line.to_check or line.unrolled:
            marked += 1
            print(f"Marked, {power['name']}: {' '.join(line.to_check) or 'its damage is not rolled with the attack.'}")
        elif why := next(filter(None, (disagreement(power, level) for level in LEVELS)), None):
            wrong += 1
            print(f"Disagreement, {power['name']}: {why}\n  {power['hit']}\n  {line.text}")
        if show:
            print(f"{power['name']}\n  {power['hit']}\n  {line.text}")
    clean = len(powers) - marked
    print(f"{len(attacks)} encounter attack powers, {len(powers)} with a hit line.")
    print(f"Nothing left to check: {clean} ({clean / len(powers):.1%}). Of those, the check disagrees with {wrong}.")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--show", action="store_true")
    main(**vars(parser.parse_args()))
