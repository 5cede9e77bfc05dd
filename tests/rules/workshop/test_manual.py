import json
import re
from pathlib import Path

from rules.workshop.document import Button, Option, RuleDocument
from tests.rules.table import Table
from tests.rules.workshop.building import adopt

MANUAL = (Path(__file__).parents[3] / "docs" / "workshop.md").read_text("utf-8")


def test_the_manuals_rule_file_works():
    (source,) = re.findall(r"```json\n(.*?)```", MANUAL, re.DOTALL)
    t = Table("pf2e")
    adopt(t, json.loads(source), "x-true-grit")
    ann = t.character("Ann", level=3)
    t.do("damage", target=ann, amount=20)
    t.do("x-true-grit:dig", by=ann, actor=ann)
    assert (t[ann]["hp"], t.has(ann, "x-true-grit:grit")) == (23, 1)


def test_the_manual_names_every_field_of_the_file():
    fields = {name for model in (RuleDocument, Button, Option) for name in model.model_fields}
    assert [name for name in fields if f"`{name}`" not in MANUAL] == []
