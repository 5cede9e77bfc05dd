"""Sheets and rules at the stated limits, for tests that count work and benchmarks that time it."""

from rules.core.creatures import MAX_CREATURES

MOST_POWERS = 400
GROUPS_OF_FOES = [50, 50, 50, MAX_CREATURES - 151]
"""With one character, they fill a table."""


def long_sheet(name):
    attack = {"attack": {"bonus": 9}, "damage": [{"dice": "1d10+5"}], "hit": "1d10 + 5 damage, and you shift 1."}
    return {"name": name, "max_hp": 40, "powers": [{"name": f"Power {n}", **attack} for n in range(MOST_POWERS)]}


def _rule(title, **parts):
    counters = [{"key": "grit", "label": "Grit", "start": 20}]
    return {"format": "turnwright-rule", "version": 1, "title": title, "counters": counters, **parts}


def small_rule(number):
    return _rule(f"Small {number}", buttons=[{"key": "spend", "label": "Spend grit", "counter": "grit"}])


def rule_of_long_tables(number, results=100):
    """Twelve buttons, which each roll on 100 rows with a bonus for every extra point."""
    rows = [{"at_least": 6 * row + number, "text": f"Result {row % results}"} for row in range(100)]
    roll = {"counter": "grit", "table": "fate", "per_extra": 1}
    buttons = [{"key": f"roll_{n}", "label": f"Roll {n}", "bonus": 13 * n, **roll} for n in range(12)]
    tables = [{"key": "fate", "label": "Fate", "dice": "6d100", "rows": rows}]
    return _rule(f"Long {number}", buttons=buttons, tables=tables)
