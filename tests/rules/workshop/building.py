import rules
from rules.workshop.checking import read_rule
from rules.workshop.interpreter import interpret


def document(**parts):
    return {"format": "turnwright-rule", "version": 1, "title": "House rule", **parts}


def adopt(table, parts, rule_id="x-rule", applies_to="party"):
    """Adopting an id again edits that rule."""
    offered = table.campaign.get("optional_rules", rules.optional_rules(table.system))
    rule = interpret(rule_id, read_rule(document(**parts)), (table.system,))
    table.campaign["optional_rules"] = (*(each for each in offered if each.id != rule_id), rule)
    table.rule(rule_id, applies_to)
    return rule


def counter(key, **fields):
    return {"key": key, "label": key.capitalize(), **fields}


def when(event, *outcomes, key=None, **fields):
    return {"key": key or event, "event": event, "outcomes": list(outcomes), **fields}


def change(kind, amount, counter, **fields):
    return {"kind": kind, "amount": amount, "counter": counter, **fields}
