"""Finds the stat blocks in a text, and the game that they are for."""

from campaign.characters.importers.games import check_game
from campaign.characters.importers.limits import check_count
from campaign.characters.importers.reading import ImportResult, Unreadable
from campaign.characters.importers.text import dnd4e, dnd5e, pf2e
from campaign.characters.importers.text.lines import lines_of
from campaign.characters.importers.text.mangling import LOST_BREAKS, has_numbers_together, what_it_lost

MOST_CHARACTERS = 1_000_000
_MOST_LINES = 100_000
_FEW_LINES = 3
_MOST_LINES_IN_A_BLOCK = 600
_MOST_CHARACTERS_IN_A_BLOCK = 30_000
# 5e is last, since the other games have lines for AC and hit points too.
_GAMES = {"dnd4e": ("4e text", dnd4e), "pf2e": ("Pathfinder text", pf2e), "dnd5e": ("5e text", dnd5e)}
_NEEDED = {
    "dnd4e": "a line such as “Level 5 Soldier”, hit points and four defenses",
    "dnd5e": "a name, then a line for Armor Class (or AC) and one for Hit Points (or HP)",
    "pf2e": "a line such as “Creature 3”, then Perception, AC with three saves, and HP",
}


def read_text(text: str, system: str | None) -> ImportResult | None:
    """None if it holds no stat block."""
    if len(text) > MOST_CHARACTERS or text.count("\n") > _MOST_LINES:
        return None
    lines = lines_of(text)
    for game, (name, reader) in _GAMES.items():
        if not (starts := sorted(set(reader.starts(lines)))):
            continue
        check_game(name, game, system)
        check_count(len(starts))
        reading = ImportResult(name)
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
            block, length = [], 0
            for line in lines[start:end][:_MOST_LINES_IN_A_BLOCK]:
                length += len(line.text)
                block += [line] if length <= _MOST_CHARACTERS_IN_A_BLOCK else []
            if len(block) < end - start:
                reading.skip(f"{lines[start].text[:80]}: it runs on so long that only its first part was read.")
            with reading.entry(lines[start].text):
                if lost := what_it_lost(block):
                    raise Unreadable(f"it has {lost}")
                reader.read(block, reading)
        return reading
    return None


def no_stat_block(text: str, system: str | None) -> Unreadable:
    if len(text) > MOST_CHARACTERS or text.count("\n") > _MOST_LINES:
        return Unreadable("This text has over a million characters or 100,000 lines. Take a part of it at a time.")
    lines = text.strip().splitlines()
    if len(lines) <= _FEW_LINES and any(map(has_numbers_together, lines)):
        return Unreadable(f"This text has {LOST_BREAKS}")
    if has_numbers_together(text) and (lost := what_it_lost(lines_of(text))):
        return Unreadable(f"This text has {lost}")
    needed = f" It needs {_NEEDED[system]}." if system in _NEEDED else ""
    return Unreadable(f"No stat block was found in this text.{needed}")
