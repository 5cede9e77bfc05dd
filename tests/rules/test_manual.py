import re
from pathlib import Path

import pytest

import rules
from tests.rules.table import Table

DOCS = Path(__file__).parents[2] / "docs"


def test_the_manuals_example_rule_works():
    (source,) = re.findall(r"```python\n(.*?)```", (DOCS / "adding-a-rule.md").read_text("utf-8"), re.DOTALL)
    exec(source, module := {"__name__": "grit"})
    t = Table("dnd4e", optional_rules=[module["rule"]])
    t.rule("grit", toughness=7)
    t.begin(a := t.character("A"))
    assert t.offer(a, "Dig in").refusal
    t.do("damage", target=a, amount=20)
    t.do(**t.offer(a, "Dig in").command, by=a)
    assert (t[a]["temp_hp"], [line.balance for line in t.ledger(a, "grit")]) == (7, [1, 0])


@pytest.mark.parametrize("rule", rules.optional_rules(), ids=lambda rule: rule.id)
def test_the_manual_has_each_rules_rulings_and_credit(rule):
    page = " ".join((DOCS / "house-rules.md").read_text("utf-8").split())
    assert [text for text in (rule.title, rule.summary, rule.credit, *rule.rulings) if text not in page] == []
