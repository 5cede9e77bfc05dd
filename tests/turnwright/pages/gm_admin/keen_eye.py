"""A rule that the product has never heard of."""

from typing import Literal

from pydantic import Field

from rules.fields import Model
from rules.numbers import Term
from rules.optional_rule import OptionalRule


class Options(Model):
    bonus: int = Field(1, ge=1, le=5, title="Bonus to attacks")
    style: Literal["hawk", "owl"] = "hawk"


rule = OptionalRule(
    id="keen-eye",
    title="Keen Eye",
    games=("dnd4e",),
    summary="A small bonus to every attack.",
    description="You **rarely** miss.",
    credit="Made for this test.",
    options=Options,
    suggests=("power-recharge",),
)


@rule.modifies("attack")
def keen_eye(game, attack):
    yield Term("Keen eye", rule.options_for(game, attack.subject).bonus)
